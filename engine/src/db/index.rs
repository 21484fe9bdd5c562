//! Chains of clauses, and hash indexes made of them.

use super::paths::{Path, Reading, Subject};
use crate::term::{Cell, Functor, Heap, Pending, StableHasher, Tag, key_in, stir};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Link {
    previous: u32,
    pub next: u32,
}

/// A doubly linked list of clause slots, whose links are kept in an array beside the slots.
#[derive(Clone, Copy)]
pub struct Chain {
    pub first: u32,
    pub last: u32,
    pub len: u32,
}

impl Chain {
    pub const EMPTY: Chain = Chain { first: END, last: END, len: 0 };

    #[inline]
    pub fn insert(&mut self, links: &mut Vec<Link>, slot: u32, at_front: bool) {
        let link =
            if at_front { Link { previous: END, next: self.first } } else { Link { previous: self.last, next: END } };
        if links.len() <= slot as usize {
            links.resize(slot as usize + 1, link);
        }
        links[slot as usize] = link;
        self.join(links, link.previous, slot);
        self.join(links, slot, link.next);
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, links: &mut [Link], slot: u32) {
        let Link { previous, next } = links[slot as usize];
        self.join(links, previous, next);
        self.len -= 1;
    }

    /// The slots of at most this many clauses from each end.
    pub fn ends(self, links: &[Link], count: usize) -> impl Iterator<Item = u32> {
        let walk = |from: u32, step: fn(&Link) -> u32| {
            let slots = std::iter::successors(Some(from), move |&slot| links.get(slot as usize).map(step));
            slots.take(count.min(self.len as usize / 2))
        };
        walk(self.first, |link| link.next).chain(walk(self.last, |link| link.previous))
    }

    #[inline(always)]
    fn join(&mut self, links: &mut [Link], previous: u32, next: u32) {
        *links.get_mut(previous as usize).map_or(&mut self.first, |link| &mut link.next) = next;
        *links.get_mut(next as usize).map_or(&mut self.last, |link| &mut link.previous) = previous;
    }
}

/// What an index is keyed on.
#[derive(Clone, PartialEq)]
pub enum Key {
    /// One argument's constant or functor.
    Top(usize),
    /// All that is in the arguments whose bits are set: for whole states, and for columns that are weak alone.
    Whole(u32),
    /// For arguments that are partly bound, or come late.
    Paths(Vec<Path>, Reading),
}

impl Key {
    /// `None` if a variable is in the way.
    #[inline]
    fn of_clause(&self, cells: &[Cell], arity: usize) -> Option<u64> {
        match *self {
            Key::Top(at) => key_in(cells, cells[at]).map(|key| key.0),
            Key::Whole(mask) => whole_hash(Subject::clause(cells, arity, Reading::Heads), mask, &mut 0),
            Key::Paths(ref paths, reading) => Subject::clause(cells, arity, reading).hashes(paths).last(),
        }
    }

    #[inline]
    pub fn of_goal(&self, goal: Subject, heap: &Heap) -> Option<u64> {
        let mut cells_read = 0;
        let hash = match *self {
            Key::Top(at) => key_in(goal.cells, goal.args[at]).map(|key| key.0),
            Key::Whole(mask) => whole_hash(goal, mask, &mut cells_read),
            Key::Paths(ref paths, _) => goal.hashes(paths).nth(paths.len() - 1),
        };
        heap.charge(cells_read);
        hash
    }

    /// Paths to what it reads, or to the top of that.
    pub fn paths(&self) -> Vec<Path> {
        match *self {
            Key::Top(at) => vec![vec![at]],
            Key::Whole(mask) => (0..u32::BITS as usize).filter(|at| mask >> at & 1 != 0).map(|at| vec![at]).collect(),
            Key::Paths(ref paths, _) => paths.clone(),
        }
    }
}

fn whole_hash(Subject { cells, args, .. }: Subject, mask: u32, cells_read: &mut usize) -> Option<u64> {
    const MAX_NODES: usize = 1024;
    let mut hasher = StableHasher::default();
    let chosen = args.iter().take(u32::BITS as usize).enumerate().filter(|(at, _)| mask >> at & 1 != 0);
    let mut pending: Pending<Cell> = chosen.map(|(_, &arg)| arg).collect();
    let mut next = None;
    for _ in 0..MAX_NODES {
        let Some(mut cell) = next.take().or_else(|| pending.pop()) else { break };
        while cell.is_var() {
            cell = Some(cells[cell.index()]).filter(|&next| next != cell)?;
        }
        let key = key_in(cells, cell)?;
        hasher.write_u64(key.0);
        *cells_read += 1;
        let after = cell.index() + 1;
        match cell.tag() {
            Tag::List => {
                pending.push(cells[after]);
                next = Some(cells[after - 1]);
            }
            Tag::Struct => pending.extend(cells[after..][..Functor(key).arity().min(MAX_NODES)].iter().rev().copied()),
            Tag::Boxed => {
                cells[after..][..key.box_words()].iter().for_each(|word| hasher.write_u64(word.0));
                *cells_read += key.box_words();
            }
            _ => {}
        }
    }
    Some(hasher.finish())
}

/// Keeps each run of eight keys together in the table. Integers and atoms mostly come in order, so a table that has
/// outgrown the cache is then read a line at a time.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, key: u64) {
        const PLACE_IN_RUN: u64 = 7 << 3;
        let place = (key & PLACE_IN_RUN) >> 3;
        // The table takes the place from the low bits, and tells neighbours apart by the high ones.
        self.0 = stir(key & !PLACE_IN_RUN) ^ place ^ place << 61;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone)]
pub struct Index {
    pub key: Key,
    arity: usize,
    buckets: HashMap<u64, Chain, BuildHasherDefault<KeyHasher>>,
    /// The clauses that have no key, and so may match any.
    pub wild: Chain,
    pub links: Vec<Link>,
}

impl Index {
    /// What a clause adds to an index, at worst.
    pub const CLAUSE_BYTES: usize = 48;

    pub fn new(key: Key, arity: usize) -> Index {
        Index { key, arity, buckets: HashMap::default(), wild: Chain::EMPTY, links: Vec::new() }
    }

    #[inline]
    pub fn bucket(&self, key: u64) -> Chain {
        self.buckets.get(&key).copied().unwrap_or(Chain::EMPTY)
    }

    #[inline]
    pub fn insert(&mut self, clause: &[Cell], slot: u32, at_front: bool) {
        let chain = match self.key.of_clause(clause, self.arity) {
            Some(key) => self.buckets.entry(key).or_insert(Chain::EMPTY),
            None => &mut self.wild,
        };
        chain.insert(&mut self.links, slot, at_front);
    }

    #[inline]
    pub fn remove(&mut self, clause: &[Cell], slot: u32) {
        let Some(key) = self.key.of_clause(clause, self.arity) else { return self.wild.remove(&mut self.links, slot) };
        // A few empty buckets stay, since a board puts back the key that it has just removed.
        let is_small = self.buckets.len() <= 128;
        if let Some(chain) = self.buckets.get_mut(&key) {
            chain.remove(&mut self.links, slot);
            if chain.len == 0 && !is_small {
                self.buckets.remove(&key);
            }
        }
    }
}
