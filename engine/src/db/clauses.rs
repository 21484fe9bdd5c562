//! The clauses of one predicate, under the logical update view.
//!
//! A call sees the clauses that were alive in its generation. An erased clause is freed at once unless a suspended
//! call can see it; suspended calls end in the reverse order of their start, so a stack of them tells exactly when.

use super::Cursor;
use super::facts::is_row;
use super::index::{Chain, END, Index, Key, Link};
use super::sieve::Sieve;
use crate::code::Source;
use crate::term::big::Check;
use crate::term::{Cell, Record, Result};

const ALIVE: u64 = u64::MAX;
/// An index is built in runs of this many clauses, between which a limit can stop it.
const CLAUSES_PER_CHECK: usize = 1 << 10;

#[derive(Clone)]
pub struct Clause {
    /// The head's arguments, then the body.
    pub record: Record,
    pub source: Source,
    /// Rises along the predicate, and tells a clause from those that had its slot before.
    pub order: i64,
    died: u64,
}

impl Clause {
    /// Clauses added at the front count down from zero.
    fn born(&self) -> u64 {
        self.order.unsigned_abs()
    }

    #[inline(always)]
    pub(super) fn is_alive_in(&self, generation: u64) -> bool {
        self.born() <= generation && generation < self.died
    }
}

#[derive(Clone)]
pub struct Clauses {
    pub(super) slots: Vec<Clause>,
    free: Vec<u32>,
    pub(super) all: Chain,
    pub(super) links: Vec<Link>,
    pub(super) indexes: Vec<Index>,
    /// The calls that no index has served well.
    pub(super) long_calls: std::cell::Cell<u32>,
    pub(super) arity: usize,
    alive: usize,
    rules: usize,
    /// The living facts of constants.
    pub(super) rows: usize,
    /// Only while all the living clauses are such.
    pub(super) sieve: Option<Box<Sieve>>,
    pub(super) generation: u64,
    /// The generation of each suspended call, and how many clauses were in `erased` when it began.
    readers: Vec<(u64, usize)>,
    erased: Vec<u32>,
    record_bytes: usize,
}

impl Clauses {
    pub fn new(arity: usize) -> Clauses {
        let (slots, free, links, indexes, readers, erased) = Default::default();
        Clauses {
            slots,
            free,
            all: Chain::EMPTY,
            links,
            indexes,
            long_calls: 0.into(),
            arity,
            alive: 0,
            rules: 0,
            rows: 0,
            sieve: None,
            generation: 0,
            readers,
            erased,
            record_bytes: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.alive
    }

    pub fn rules(&self) -> usize {
        self.rules
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        const CLAUSE_BYTES: usize = size_of::<Clause>() + size_of::<Link>();
        let sieve = self.sieve.as_ref().map_or(0, |sieve| sieve.bytes());
        sieve + self.record_bytes + self.all.len as usize * (CLAUSE_BYTES + self.indexes.len() * Index::CLAUSE_BYTES)
    }

    #[inline]
    pub fn get(&self, slot: u32) -> &Clause {
        &self.slots[slot as usize]
    }

    /// Whether the slot still holds the living clause of this order.
    pub fn holds(&self, slot: u32, order: i64) -> bool {
        self.slots.get(slot as usize).is_some_and(|clause| clause.order == order && clause.died == ALIVE)
    }

    /// The living clauses in order, with their slots.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Clause)> {
        self.chained().map(|slot| (slot, self.get(slot))).filter(|(_, clause)| clause.died == ALIVE)
    }

    /// Every record that a call may still see.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.chained().map(|slot| &self.get(slot).record)
    }

    fn chained(&self) -> impl Iterator<Item = u32> {
        let some = |slot: u32| (slot != END).then_some(slot);
        std::iter::successors(some(self.all.first), move |&slot| some(self.links[slot as usize].next))
    }

    #[inline]
    pub fn add(&mut self, cells: &[Cell], source: Source, at_front: bool) -> u32 {
        self.generation += 1;
        let order = if at_front { -(self.generation as i64) } else { self.generation as i64 };
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Clause { record: Record::default(), source, order, died: 0 });
            self.slots.len() as u32 - 1
        });
        let clause = &mut self.slots[slot as usize];
        clause.record.replace(cells);
        (clause.source, clause.order, clause.died) = (source, order, ALIVE);
        self.all.insert(&mut self.links, slot, at_front);
        self.indexes.iter_mut().for_each(|index| index.insert(cells, slot, at_front));
        let is_row = is_row(cells, self.arity);
        self.sieve.take_if(|sieve| !is_row || !sieve.insert(cells, slot, at_front));
        self.rows += usize::from(is_row);
        self.alive += 1;
        self.rules += usize::from(cells[self.arity] != Cell::TRUE);
        self.record_bytes += size_of_val(cells);
        slot
    }

    /// Does nothing to a clause that is erased already.
    #[inline]
    pub fn erase(&mut self, slot: u32) {
        let clause = &mut self.slots[slot as usize];
        if clause.died != ALIVE {
            return;
        }
        self.generation += 1;
        clause.died = self.generation;
        self.sieve.iter_mut().for_each(|sieve| sieve.remove(clause.record.cells(), slot));
        self.rows -= usize::from(self.rows == self.alive || is_row(clause.record.cells(), self.arity));
        self.alive -= 1;
        self.rules -= usize::from(clause.record.cells()[self.arity] != Cell::TRUE);
        if self.is_seen(slot) { self.erased.push(slot) } else { self.release(slot) }
    }

    #[inline]
    fn is_seen(&self, slot: u32) -> bool {
        self.readers.last().is_some_and(|&(generation, _)| self.get(slot).born() <= generation)
    }

    fn release(&mut self, slot: u32) {
        let record = &mut self.slots[slot as usize].record;
        self.all.remove(&mut self.links, slot);
        self.indexes.iter_mut().for_each(|index| index.remove(record.cells(), slot));
        self.record_bytes -= record.bytes();
        // A few small records are kept for the next assert to write into.
        if self.free.len() > 64 || record.bytes() > 256 {
            *record = Record::default();
        }
        self.free.push(slot);
    }

    /// Notes that a call with this cursor waits in a choice point.
    #[inline]
    pub fn suspend(&mut self, cursor: &Cursor) {
        self.readers.push((cursor.generation, self.erased.len()));
    }

    /// Notes that the newest suspended call is over.
    #[inline]
    pub fn finish(&mut self) {
        let Some((_, first)) = self.readers.pop() else { return };
        let mut kept = first;
        for at in first..self.erased.len() {
            let slot = self.erased[at];
            if self.is_seen(slot) {
                self.erased[kept] = slot;
                kept += 1;
            } else {
                self.release(slot);
            }
        }
        self.erased.truncate(kept);
    }

    pub fn finish_all(&mut self) {
        (0..self.readers.len()).for_each(|_| self.finish());
    }

    /// An index of the clauses as they are now.
    pub fn index_on(&self, key: Key, check: Check) -> Result<Index> {
        let mut index = Index::new(key, self.arity);
        for (count, slot) in (1usize..).zip(self.chained()) {
            index.insert(self.get(slot).record.cells(), slot, false);
            if count.is_multiple_of(CLAUSES_PER_CHECK) {
                check()?;
            }
        }
        Ok(index)
    }

    pub fn add_index(&mut self, index: Index) {
        self.indexes.push(index);
    }
}
