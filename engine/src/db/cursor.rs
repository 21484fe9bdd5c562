//! Finding the clauses that may match a call.

use super::Clauses;
use super::index::{Chain, END, Index, Key, Link};
use super::paths::{self, Path, Reading, Subject};
use crate::bits::set_bits;
use crate::term::{Cell, Heap, Pending, key_in};

/// Fewer clauses than this are scanned.
const MIN_INDEXED: u32 = 8;
/// A bucket this short ends the search for a better index.
const SHORT: u32 = 4;
/// A bucket longer than this calls for an index that looks deeper.
const LONG: u32 = 24;
/// Of the indexes of each kind.
const MAX_INDEXES: usize = 12;
/// How many leading arguments are compared, and indexed at once.
const KEYED: usize = 8;
/// Of the calls that are left with a long bucket, one in so many looks for paths that would split it.
const LONG_CALLS_PER_SURVEY: u32 = 64;
/// It looks at this many clauses from each end of a chain.
const SAMPLED: usize = 16;

/// The arguments of a call, and the keys of the leading ones.
pub struct Goal<'a> {
    heap: &'a Heap,
    args: &'a [Cell],
    /// A bit for each leading argument that is bound.
    bound: u32,
    keys: [Cell; KEYED],
}

impl<'a> Goal<'a> {
    /// The arguments must be followed.
    #[inline(always)]
    pub fn new(heap: &'a Heap, args: &'a [Cell]) -> Goal<'a> {
        let mut goal = Goal { heap, args, bound: 0, keys: [Cell::NIL; KEYED] };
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
        // The remainder changes nothing, but spares a check of bounds.
        set_bits(self.bound.into()).map(|at| at % KEYED)
    }

    #[inline(always)]
    fn may_match(&self, clause: &[Cell]) -> bool {
        self.bound_positions().all(|at| {
            let (own, wanted) = (clause[at], self.keys[at]);
            own == wanted || !own.is_immediate() && key_in(clause, own).is_none_or(|key| key == wanted)
        })
    }

    fn subject(&self) -> Subject<'a> {
        Subject { cells: self.heap.cells(), args: self.args, body: None }
    }

    fn has_compound(&self) -> bool {
        self.args.iter().any(|arg| arg.is_compound())
    }
}

/// A call's place among the clauses. It always rests on clauses that the call can see and may match.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub(super) generation: u64,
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

/// The shortest pair of chains so far that holds all of a call's candidates.
struct Candidates {
    keyed: Chain,
    wild: Chain,
    index: Option<u8>,
}

impl Candidates {
    #[inline(always)]
    fn len(&self) -> u32 {
        self.keyed.len + self.wild.len
    }

    #[inline(always)]
    fn narrow(&mut self, other: Candidates) {
        if other.len() < self.len() {
            *self = other;
        }
    }

    /// `None` if the goal is unbound on some path, or has candidates in more chains than a cursor can follow.
    fn on_paths(at: usize, index: &Index, paths: &[Path], goal: &Goal) -> Option<Candidates> {
        let mut chains: Pending<Chain> = goal.subject().hashes(paths).map(|hash| index.bucket(hash)).collect();
        (chains.len() == paths.len()).then(|| chains.push(index.wild))?;
        chains.retain(|chain| chain.len > 0);
        chains.dedup_by_key(|chain| chain.first);
        let [keyed, wild] = [0, 1].map(|at| chains.get(at).copied().unwrap_or(Chain::EMPTY));
        (chains.len() <= 2).then_some(Candidates { keyed, wild, index: Some(at as u8) })
    }
}

/// The key of an index that is to be built before the call starts again.
type Wanted = Box<Key>;

impl Clauses {
    /// Starts a call on the shortest chain that holds all its candidates.
    #[inline(always)]
    pub fn start(&self, goal: &Goal, reading: Reading) -> Result<Cursor, Wanted> {
        let mut best = Candidates { keyed: self.all, wild: Chain::EMPTY, index: None };
        if best.len() >= MIN_INDEXED {
            for at in goal.bound_positions() {
                self.try_index(Key::Top(at), goal.keys[at].0, &mut best)?;
                if best.len() <= SHORT {
                    break;
                }
            }
            if best.len() > LONG {
                self.try_deeper_indexes(goal, reading, &mut best)?;
            }
        }
        let Candidates { keyed, wild, index } = best;
        let mut cursor = Cursor { generation: self.generation, keyed: END, wild: END, last: keyed.last, index };
        cursor.keyed = self.seek(keyed.first, &cursor, goal);
        if wild.first != END {
            cursor.wild = self.seek(wild.first, &cursor, goal);
        }
        Ok(cursor)
    }

    #[inline(always)]
    fn try_index(&self, key: Key, hash: u64, best: &mut Candidates) -> Result<(), Wanted> {
        let Some(at) = self.indexes.iter().position(|index| index.key == key) else { return self.ask_for(key) };
        let index = &self.indexes[at];
        best.narrow(Candidates { keyed: index.bucket(hash), wild: index.wild, index: Some(at as u8) });
        Ok(())
    }

    #[cold]
    fn ask_for(&self, key: Key) -> Result<(), Wanted> {
        let alike =
            self.indexes.iter().filter(|index| std::mem::discriminant(&index.key) == std::mem::discriminant(&key));
        let is_new = self.indexes.iter().all(|index| index.key != key);
        if is_new && alike.count() < MAX_INDEXES { Err(Box::new(key)) } else { Ok(()) }
    }

    #[inline(never)]
    fn try_deeper_indexes(&self, goal: &Goal, reading: Reading, best: &mut Candidates) -> Result<(), Wanted> {
        let hash = |key: &Key| key.of_goal(goal.subject(), goal.heap);
        let is_ground = |at: &usize| goal.args[*at].is_immediate() || hash(&Key::Whole(1 << at)).is_some();
        let mask = goal.bound_positions().filter(is_ground).fold(0u32, |mask, at| mask | 1 << at);
        let adds_nothing =
            mask == 0 || mask.is_power_of_two() && goal.args[mask.trailing_zeros() as usize].is_immediate();
        if !adds_nothing && let Some(hash) = hash(&Key::Whole(mask)) {
            self.try_index(Key::Whole(mask), hash, best)?;
        }
        if best.len() <= LONG || !(goal.has_compound() || self.arity > KEYED || reading == Reading::Openings) {
            return Ok(());
        }
        for (at, index) in self.indexes.iter().enumerate() {
            if let Key::Paths(paths, own) = &index.key
                && (*own == reading || *own == Reading::Heads)
            {
                Candidates::on_paths(at, index, paths, goal).into_iter().for_each(|found| best.narrow(found));
            }
        }
        let is_due =
            || self.long_calls.replace(self.long_calls.get().wrapping_add(1)).is_multiple_of(LONG_CALLS_PER_SURVEY);
        if best.len() > LONG && is_due() { self.survey(goal, reading, best) } else { Ok(()) }
    }

    /// Asks for an index on paths that tell the candidates apart, if there are any.
    #[cold]
    fn survey(&self, goal: &Goal, reading: Reading, best: &Candidates) -> Result<(), Wanted> {
        let links = self.links(best.index);
        let slots = [best.keyed, best.wild].into_iter().flat_map(|chain| chain.ends(links, SAMPLED));
        let sample: Vec<Subject> =
            slots.map(|slot| Subject::clause(self.get(slot).record.cells(), self.arity, reading)).collect();
        let known = best.index.map_or(Vec::new(), |at| self.indexes[usize::from(at)].key.paths());
        paths::choose(goal.subject(), &sample, known).map_or(Ok(()), |paths| self.ask_for(Key::Paths(paths, reading)))
    }

    #[inline(always)]
    fn links(&self, index: Option<u8>) -> &[Link] {
        index.map_or(&self.links, |index| &self.indexes[index as usize].links)
    }

    #[inline(always)]
    fn seek(&self, mut slot: u32, cursor: &Cursor, goal: &Goal) -> u32 {
        let (links, mut passed) = (self.links(cursor.index), 0);
        while let Some(clause) = self.slots.get(slot as usize) {
            if goal.may_match(clause.record.cells()) && clause.is_alive_in(cursor.generation) {
                break;
            }
            (slot, passed) = (cursor.after(slot, links), passed + 1);
        }
        goal.heap.charge(passed);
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
        let following = self.seek(cursor.after(slot, self.links(cursor.index)), cursor, goal);
        *(if takes_wild { &mut cursor.wild } else { &mut cursor.keyed }) = following;
        Some(slot)
    }

    /// The hash of what the cursor's index reads inside the goal's arguments, if it looks inside any.
    pub fn inner_hash(&self, cursor: &Cursor, goal: &Goal) -> Option<u64> {
        let key = &self.indexes[usize::from(cursor.index?)].key;
        if matches!(key, Key::Top(_)) || !goal.has_compound() { None } else { key.of_goal(goal.subject(), goal.heap) }
    }

    /// Has a cursor go on through all the clauses after the one in `slot`, without its index.
    pub fn widen(&self, cursor: &mut Cursor, slot: u32, goal: &Goal) {
        *cursor = Cursor { wild: END, last: END, index: None, ..*cursor };
        cursor.keyed = self.seek(self.links[slot as usize].next, cursor, goal);
    }
}
