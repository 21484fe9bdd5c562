//! A priority queue of nodes. Most problems have few different priorities, so it orders those, and queues the nodes
//! that share one.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::tree::{NONE, NodeId};
use crate::search::number::Number;

/// A priority, and the estimate that breaks its ties.
type Rank = (Number, Number);

#[derive(Default)]
pub struct Buckets {
    /// The oldest and the newest node of each rank.
    ends: BTreeMap<Rank, (NodeId, NodeId)>,
    /// By node, the next one of its rank.
    next: Vec<NodeId>,
    len: usize,
}

impl Buckets {
    pub fn push(&mut self, rank: Rank, node: NodeId) {
        self.next.resize(self.next.len().max(node as usize + 1), NONE);
        self.len += 1;
        match self.ends.entry(rank) {
            Entry::Vacant(bucket) => _ = bucket.insert((node, node)),
            Entry::Occupied(mut bucket) => self.next[std::mem::replace(&mut bucket.get_mut().1, node) as usize] = node,
        }
    }

    /// The oldest node of the least rank.
    pub fn pop(&mut self) -> Option<NodeId> {
        let mut bucket = self.ends.first_entry()?;
        let oldest = bucket.get().0;
        match self.next[oldest as usize] {
            NONE => _ = bucket.remove(),
            next => bucket.get_mut().0 = next,
        }
        self.len -= 1;
        Some(oldest)
    }

    pub fn in_order(&self) -> impl Iterator<Item = NodeId> {
        let after = |&node: &NodeId| Some(self.next[node as usize]).filter(|&next| next != NONE);
        self.ends.values().flat_map(move |&(oldest, _)| std::iter::successors(Some(oldest), after))
    }

    pub fn least_priority(&self) -> Option<Number> {
        self.ends.first_key_value().map(|(&(priority, _), _)| priority)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// A B-tree is at least half full.
    pub fn bytes(&self) -> usize {
        2 * self.ends.len() * size_of::<(Rank, NodeId, NodeId)>() + size_of_val(&self.next[..])
    }
}
