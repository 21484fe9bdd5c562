//! The transposition table. It starts small, and once it is full, shallow results make room for new ones.

use std::hash::Hash;

use crate::term::StableHasher;

const FIRST_BUCKETS: usize = 64;
const MOST_BUCKETS: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Entry<V> {
    pub value: V,
    pub bound: Bound,
    pub depth: i32,
    /// No line below reached the depth limit.
    pub is_final: bool,
    /// Where the best move stands among the position's moves.
    pub best: u16,
}

impl<V: Ord + Copy> Entry<V> {
    /// Whether a search to `depth` would find the same. A deeper result would be better, but not the same.
    pub fn holds_at(&self, depth: i32) -> bool {
        self.depth == depth || self.is_final && self.depth < depth
    }

    pub fn is_outside(&self, alpha: V, beta: V) -> bool {
        self.bound != Bound::AtMost && self.value >= beta || self.bound != Bound::AtLeast && self.value <= alpha
    }
}

/// The deeper entry, then the newer.
type Bucket<K, V> = [Option<(K, Entry<V>)>; 2];

pub struct Table<K, V> {
    buckets: Vec<Bucket<K, V>>,
    filled: usize,
}

impl<K: Hash + Eq + Clone, V: Copy> Table<K, V> {
    pub fn new() -> Table<K, V> {
        Table { buckets: vec![[None, None]; FIRST_BUCKETS], filled: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<Entry<V>> {
        self.buckets[self.index(key)].iter().flatten().find(|(known, _)| known == key).map(|&(_, entry)| entry)
    }

    pub fn put(&mut self, key: K, entry: Entry<V>) {
        if self.filled * 2 > self.buckets.len() && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        let index = self.index(&key);
        let [deeper, newer] = &mut self.buckets[index];
        let displaced = match deeper {
            Some((known, old)) if *known == key => return *old = entry,
            Some((_, old)) if old.depth > entry.depth => newer.replace((key, entry)),
            _ => std::mem::replace(newer, deeper.replace((key, entry))),
        };
        self.filled += usize::from(displaced.is_none());
    }

    fn grow(&mut self) {
        let larger = vec![[None, None]; (self.buckets.len() * 4).min(MOST_BUCKETS)];
        self.filled = 0;
        for (key, entry) in std::mem::replace(&mut self.buckets, larger).into_iter().flatten().flatten() {
            self.put(key, entry);
        }
    }

    fn index(&self, key: &K) -> usize {
        StableHasher::hash_one(key) as usize & (self.buckets.len() - 1)
    }
}
