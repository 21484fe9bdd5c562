//! The search tree, and the paths that it holds.

use rustc_hash::FxHashMap;

use super::{Id, Path};
use crate::search::number::Number;

pub type NodeId = u32;
pub const NONE: NodeId = NodeId::MAX;

/// One way to reach a state.
#[derive(Clone, Copy)]
pub struct Node {
    pub state: Id,
    pub key: Id,
    pub mv: Id,
    pub parent: NodeId,
    /// The node that reached the same key before this one.
    pub rival: NodeId,
    pub depth: u32,
    pub cost: Number,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// Further parents, with their moves, that reach a node just as cheaply.
    ties: FxHashMap<NodeId, Vec<(NodeId, Id)>>,
    tie_count: usize,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl Tree {
    pub fn len(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.len() - 1
    }

    pub fn add_tie(&mut self, id: NodeId, arrival: &Node) {
        self.ties.entry(id).or_default().push((arrival.parent, arrival.mv));
        self.tie_count += 1;
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>() + self.tie_count * 64
    }

    /// A node and its ancestors, the start last.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(id as usize), |node| self.nodes.get(node.parent as usize))
    }

    pub fn path(&self, id: NodeId, with_steps: bool) -> Path {
        let backwards = self.lineage(id).take_while(|_| with_steps).map(|node| (node.state, node.mv));
        self.path_to(id, backwards)
    }

    pub fn path_to(&self, end: NodeId, backwards: impl Iterator<Item = (Id, Id)>) -> Path {
        let (mut states, mut moves): (Vec<_>, Vec<_>) = backwards.unzip();
        moves.pop();
        states.reverse();
        moves.reverse();
        Path { states, moves, end: self[end].state, cost: self[end].cost }
    }

    /// The `nth` parent of a node, with its move.
    pub fn arrival(&self, id: NodeId, nth: usize) -> Option<(NodeId, Id)> {
        match nth.checked_sub(1) {
            None => Some((self[id].parent, self[id].mv)),
            Some(tie) => self.ties.get(&id)?.get(tie).copied(),
        }
    }
}
