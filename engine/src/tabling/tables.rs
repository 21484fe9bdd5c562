//! The tables: one for each variant of a call, with its answers.

use super::schedule::Position;
use super::terms::{Terms, hash_of, spread};
use super::transfer::Transfer;
use super::well_founded::Truth;
use crate::code::PredId;
use crate::term::{Cell, Store};
use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// It holds until the next sweep.
pub type TableId = u32;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Evaluating(Position),
    Complete,
    /// No new call finds it. An old one may still be reading its answers.
    Dropped,
}

pub struct Table {
    pub pred: PredId,
    pub state: State,
    arity: u32,
    /// The values in an answer: one for each variable of the call, and then the aggregated arguments.
    pub(super) width: u32,
    pub(super) count: u32,
    /// Once it is complete, the answers after so many are undefined.
    pub(super) true_count: u32,
    /// The call's values, and then the answers'. Most tables of a function fit without an allocation.
    pub(super) cells: SmallVec<[Cell; 4]>,
}

impl Table {
    pub fn call(&self) -> &[Cell] {
        &self.cells[..self.arity as usize]
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub(super) fn place_of(&self, answer: u32) -> std::ops::Range<usize> {
        let start = self.arity as usize + answer as usize * self.width as usize;
        start..start + self.width as usize
    }

    #[inline]
    pub fn answer(&self, answer: u32) -> &[Cell] {
        &self.cells[self.place_of(answer)]
    }

    /// For a complete table. The first answer is as true as any, and one past the last is false.
    #[inline]
    pub fn truth(&self, answer: u32) -> Truth {
        match answer {
            _ if answer < self.true_count => Truth::True,
            _ if answer < self.count => Truth::Undefined,
            _ => Truth::False,
        }
    }

    fn hash(&self) -> u32 {
        hash_of(self.pred.0.into(), self.call())
    }
}

/// A predicate's tables by one argument of their calls. It is made when somebody asks, and kept until a sweep.
#[derive(Default)]
struct Selection {
    ids: FxHashMap<Option<Cell>, SmallVec<[TableId; 4]>>,
    tables_seen: usize,
}

#[derive(Default)]
pub struct Tables {
    pub transfer: Transfer,
    pub all: Vec<Table>,
    /// Those that have not been dropped, each with its hash.
    index: HashTable<(TableId, u32)>,
    selections: FxHashMap<(PredId, usize), Selection>,
    /// What the cells of calls, and of complete tables' answers, take.
    cell_bytes: usize,
    bytes_after_sweep: usize,
}

impl std::ops::Index<TableId> for Tables {
    type Output = Table;

    #[inline]
    fn index(&self, id: TableId) -> &Table {
        &self.all[id as usize]
    }
}

impl std::ops::IndexMut<TableId> for Tables {
    #[inline]
    fn index_mut(&mut self, id: TableId) -> &mut Table {
        &mut self.all[id as usize]
    }
}

impl Tables {
    /// Places and counts are numbers of 32 bits, which reach this far.
    pub const MOST_BYTES: u64 = 16 << 30;

    /// A table that was begun under other modes may have answers of another width.
    #[inline]
    pub fn find(&self, pred: PredId, call: &[Cell], width: usize) -> Option<TableId> {
        let hash = hash_of(pred.0.into(), call);
        let fits = |table: &Table| table.pred == pred && table.width as usize == width && table.call() == call;
        let is_same = |&(id, own): &(TableId, u32)| own == hash && fits(&self[id]);
        self.index.find(spread(hash), is_same).map(|&(id, _)| id)
    }

    pub(super) fn add(&mut self, pred: PredId, call: &[Cell], width: usize, position: Position) -> TableId {
        let (arity, width, state) = (call.len() as u32, width as u32, State::Evaluating(position));
        self.cell_bytes += size_of_val(call);
        self.enter(Table { pred, state, arity, width, count: 0, true_count: 0, cells: SmallVec::from_slice(call) })
    }

    fn enter(&mut self, table: Table) -> TableId {
        let (id, hash) = (self.all.len() as TableId, table.hash());
        if table.state != State::Dropped {
            self.index.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        }
        self.all.push(table);
        id
    }

    pub(super) fn complete(&mut self, id: TableId) {
        let table = &mut self.all[id as usize];
        table.state = State::Complete;
        table.cells.shrink_to_fit();
        self.cell_bytes += size_of_val(&table.cells[table.arity as usize..]);
    }

    pub(super) fn drop_table(&mut self, id: TableId) {
        if let Ok(entry) = self.index.find_entry(spread(self[id].hash()), |&(own, _)| own == id) {
            entry.remove();
        }
        self[id].state = State::Dropped;
    }

    /// Drops a table that will never be complete, and that nothing reads.
    pub(super) fn discard(&mut self, id: TableId) {
        self.drop_table(id);
        let table = &mut self[id];
        (table.cells, table.count) = (SmallVec::from_slice(table.call()), 0);
    }

    /// Those that have not been dropped, oldest first.
    pub fn ids(&self) -> Vec<TableId> {
        let mut ids: Vec<TableId> = self.index.iter().map(|&(id, _)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// Those of a predicate whose calls have this ground value at a position, or one that is not ground.
    pub fn ids_with(&mut self, pred: PredId, position: usize, value: Cell) -> Vec<TableId> {
        let Tables { all, transfer, selections, .. } = self;
        let selection = selections.entry((pred, position)).or_default();
        for (id, table) in (0..).zip(&*all).skip(selection.tables_seen).filter(|(_, table)| table.pred == pred) {
            let key = Some(table.call()[position]).filter(|&own| transfer.terms.summary(own).is_ground);
            selection.ids.entry(key).or_default().push(id);
        }
        selection.tables_seen = all.len();
        let mut found = Vec::new();
        for key in [Some(value), None] {
            if let Some(ids) = selection.ids.get_mut(&key) {
                ids.retain(|id| all[*id as usize].state != State::Dropped);
                found.extend_from_slice(ids);
            }
        }
        found
    }

    pub fn has_dropped(&self) -> bool {
        self.index.len() < self.all.len()
    }

    /// A sweep reads all the tables and the stack, so it waits until they have grown by as much.
    pub fn wants_sweep(&self, stack_bytes: usize) -> bool {
        self.bytes() > 2 * self.bytes_after_sweep + stack_bytes
    }

    /// Frees the dropped tables but those that are being `read`, and the terms that only they had. Gives `read` their
    /// new numbers. No table may be under evaluation.
    pub fn sweep(&mut self, read: &mut [TableId]) {
        let mut old_terms = std::mem::take(&mut self.transfer.terms);
        let (old_tables, mut kept) = (std::mem::take(&mut self.all), read.to_vec());
        kept.sort_unstable();
        self.transfer.forget_copies();
        (self.index, self.selections, self.cell_bytes) = Default::default();
        let mut new_ids = Vec::with_capacity(old_tables.len());
        for (id, mut table) in (0..).zip(old_tables) {
            new_ids.push(self.all.len() as TableId);
            if table.state != State::Dropped || kept.binary_search(&id).is_ok() {
                let terms: &mut Terms = &mut self.transfer.terms;
                table.cells.iter_mut().for_each(|value| *value = terms.adopt(&mut old_terms, *value));
                self.cell_bytes += size_of_val(&table.cells[..]);
                self.enter(table);
            }
        }
        read.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        self.bytes_after_sweep = self.bytes();
    }
}

impl Store for Tables {
    fn bytes(&self) -> usize {
        let selected: usize = self.selections.values().map(|selection| selection.ids.capacity()).sum();
        let indexes = self.index.allocation_size() + selected * size_of::<(Option<Cell>, SmallVec<[TableId; 4]>)>();
        self.transfer.bytes() + size_of_val(&self.all[..]) + indexes + self.cell_bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        visit(self.transfer.terms.cells());
        self.all.iter().for_each(|table| visit(&table.cells));
        true
    }
}
