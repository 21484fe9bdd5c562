//! The clauses of one predicate, under the logical update view.
//!
//! A call sees the clauses that were alive in its generation. An erased clause is freed at once unless a suspended
//! call can see it; suspended calls end in the reverse order of their start, so a stack of them tells exactly when.

use super::index::{Chain, END, Index, Key, Link};
use crate::code::Source;
use crate::term::{Cell, Heap, Record, key_in};

const ALIVE: u64 = u64::MAX;
/// Fewer clauses than this are scanned.
const MIN_INDEXED: u32 = 8;
/// A bucket this short ends the search for a better index.
const SHORT: u32 = 4;
/// A bucket longer than this calls for a deep index.
const LONG: u32 = 24;
const MAX_INDEXES: usize = 12;
/// How many leading arguments are compared and indexed.
const KEYED: usize = 8;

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
}

/// The arguments of a call, and the keys of the leading ones.
pub struct Goal<'a> {
    heap: &'a [Cell],
    args: &'a [Cell],
    /// A bit for each leading argument that is bound.
    bound: u32,
    keys: [Cell; KEYED],
}

impl<'a> Goal<'a> {
    /// The arguments must be followed.
    #[inline(always)]
    pub fn new(heap: &'a Heap, args: &'a [Cell]) -> Goal<'a> {
        let mut goal = Goal { heap: heap.cells(), args, bound: 0, keys: [Cell::NIL; KEYED] };
        for (at, &arg) in args.iter().enumerate().take(KEYED) {
            if let Some(key) = heap.key(arg) {
                goal.keys[at] = key;
                goal.bound |= 1 << at;
            }
        }
        goal
    }

    #[inline(always)]
    fn bound_positions(&self) -> impl Iterator<Item = usize> + use<> {
        let mut rest = self.bound;
        std::iter::from_fn(move || {
            let at = (rest != 0).then(|| rest.trailing_zeros() as usize % KEYED)?;
            rest &= rest - 1;
            Some(at)
        })
    }

    #[inline(always)]
    fn may_match(&self, clause: &[Cell]) -> bool {
        self.bound_positions().all(|at| {
            let (own, wanted) = (clause[at], self.keys[at]);
            own == wanted || !own.is_immediate() && key_in(clause, own).is_none_or(|key| key == wanted)
        })
    }
}

/// A call's place among the clauses. It always rests on clauses that the call can see and may match.
#[derive(Clone, Copy)]
pub struct Cursor {
    generation: u64,
    keyed: u32,
    wild: u32,
    /// Where the keyed chain ended when the call began. Stopping there spares a cache miss on its link.
    last: u32,
    index: Option<u8>,
}

impl Cursor {
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.keyed == END && self.wild == END
    }

    #[inline(always)]
    fn after(&self, slot: u32, links: &[Link]) -> u32 {
        if slot == self.last { END } else { links[slot as usize].next }
    }
}

pub struct Clauses {
    slots: Vec<Clause>,
    free: Vec<u32>,
    all: Chain,
    links: Vec<Link>,
    indexes: Vec<Index>,
    arity: usize,
    alive: usize,
    rules: usize,
    generation: u64,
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
            arity,
            alive: 0,
            rules: 0,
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
        self.record_bytes + self.all.len as usize * (CLAUSE_BYTES + self.indexes.len() * Index::CLAUSE_BYTES)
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

    /// Starts a call on the shortest chain that holds all its candidates, building an index if that helps.
    #[inline(always)]
    pub fn start(&mut self, goal: &Goal) -> Cursor {
        let mut cursor =
            Cursor { generation: self.generation, keyed: self.all.first, wild: END, last: self.all.last, index: None };
        let mut length = self.all.len;
        if length >= MIN_INDEXED {
            for at in goal.bound_positions() {
                self.try_index(Key::Top(at), goal.keys[at].0, &mut cursor, &mut length);
                if length <= SHORT {
                    break;
                }
            }
            if length > LONG && goal.bound != 0 {
                self.try_deep_index(goal, &mut cursor, length);
            }
        }
        cursor.keyed = self.seek(cursor.keyed, &cursor, goal);
        if cursor.wild != END {
            cursor.wild = self.seek(cursor.wild, &cursor, goal);
        }
        cursor
    }

    fn try_deep_index(&mut self, goal: &Goal, cursor: &mut Cursor, mut length: u32) {
        let is_ground =
            |at: &usize| goal.args[*at].is_immediate() || Key::Deep(1 << at).of(goal.heap, goal.args).is_some();
        let mask = goal.bound_positions().filter(is_ground).fold(0u32, |mask, at| mask | 1 << at);
        let adds_nothing =
            mask == 0 || mask.is_power_of_two() && goal.args[mask.trailing_zeros() as usize].is_immediate();
        if !adds_nothing && let Some(hash) = Key::Deep(mask).of(goal.heap, goal.args) {
            self.try_index(Key::Deep(mask), hash, cursor, &mut length);
        }
    }

    #[inline(always)]
    fn try_index(&mut self, key: Key, value: u64, cursor: &mut Cursor, length: &mut u32) {
        let Some(at) = self.indexes.iter().position(|index| index.key == key).or_else(|| self.build_index(key)) else {
            return;
        };
        let (keyed, wild) = (self.indexes[at].bucket(value), self.indexes[at].wild);
        if keyed.len + wild.len < *length {
            *length = keyed.len + wild.len;
            (cursor.keyed, cursor.last, cursor.wild) = (keyed.first, keyed.last, wild.first);
            cursor.index = Some(at as u8);
        }
    }

    #[cold]
    fn build_index(&mut self, key: Key) -> Option<usize> {
        (self.indexes.len() < MAX_INDEXES).then(|| {
            let mut index = Index::new(key);
            self.chained().for_each(|slot| index.insert(self.get(slot).record.cells(), slot, false));
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }

    #[inline(always)]
    fn links(&self, cursor: &Cursor) -> &[Link] {
        cursor.index.map_or(&self.links, |index| &self.indexes[index as usize].links)
    }

    #[inline(always)]
    fn seek(&self, mut slot: u32, cursor: &Cursor, goal: &Goal) -> u32 {
        let links = self.links(cursor);
        while let Some(clause) = self.slots.get(slot as usize) {
            if goal.may_match(clause.record.cells())
                && clause.born() <= cursor.generation
                && cursor.generation < clause.died
            {
                break;
            }
            slot = cursor.after(slot, links);
        }
        slot
    }

    /// Takes the next candidate and looks ahead, so that the last one leaves the cursor spent.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor, goal: &Goal) -> Option<u32> {
        let takes_wild =
            cursor.wild != END && (cursor.keyed == END || self.get(cursor.wild).order < self.get(cursor.keyed).order);
        let slot = if takes_wild { cursor.wild } else { cursor.keyed };
        if slot == END {
            return None;
        }
        let following = self.seek(cursor.after(slot, self.links(cursor)), cursor, goal);
        *(if takes_wild { &mut cursor.wild } else { &mut cursor.keyed }) = following;
        Some(slot)
    }
}
