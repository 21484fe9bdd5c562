//! Every path to some nodes, through ties too, found by walking back from them depth first.
//!
//! Steps that cost nothing can tie in circles, where the walk may cut itself off from the start. As in Johnson's
//! search for cycles, a node that led nowhere is not tried again until the walk gives up a node that led somewhere.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{NONE, NodeId, Tree};
use super::{Id, Outcome};

pub struct Routes {
    ends: std::vec::IntoIter<NodeId>,
    /// Each node of the walk, how many of its parents have been tried, and the move from the last of them.
    walk: Vec<(NodeId, usize, Id)>,
    /// By state, its node on the walk.
    on_walk: FxHashMap<Id, NodeId>,
    dead_ends: FxHashSet<NodeId>,
    /// How many of the walk's first nodes are no dead ends.
    fruitful: usize,
}

impl Routes {
    pub fn to(ends: Vec<NodeId>) -> Routes {
        let (on_walk, dead_ends) = Default::default();
        Routes { ends: ends.into_iter(), walk: Vec::new(), on_walk, dead_ends, fruitful: 0 }
    }

    /// Takes one step forth or back, which may finish a path or the whole walk.
    pub fn step(&mut self, tree: &Tree) -> Option<Outcome> {
        let Some((id, tried, last_move)) = self.walk.last_mut() else {
            let Some(end) = self.ends.next() else { return Some(Outcome::Exhausted) };
            self.enter(tree, end);
            return None;
        };
        let Some((parent, mv)) = tree.arrival(*id, *tried) else {
            self.leave(tree);
            return None;
        };
        (*tried, *last_move) = (*tried + 1, mv);
        if parent != NONE {
            self.enter(tree, parent);
            return None;
        }
        self.fruitful = self.walk.len();
        let backwards = self.walk.iter().map(|&(id, _, mv)| (tree[id].state, mv));
        Some(Outcome::Found(tree.path_to(self.walk[0].0, backwards)))
    }

    fn enter(&mut self, tree: &Tree, id: NodeId) {
        match self.on_walk.get(&tree[id].state) {
            // A state has a node for each depth where depth matters, and what stops one says nothing of another.
            Some(&twin) if twin != id => self.fruitful = self.walk.len(),
            None if !self.dead_ends.contains(&id) => {
                self.on_walk.insert(tree[id].state, id);
                self.walk.push((id, 0, 0));
            }
            _ => {}
        }
    }

    fn leave(&mut self, tree: &Tree) {
        let Some((id, ..)) = self.walk.pop() else { return };
        self.on_walk.remove(&tree[id].state);
        if self.walk.len() < self.fruitful {
            self.fruitful = self.walk.len();
            self.dead_ends = FxHashSet::default();
        } else {
            self.dead_ends.insert(id);
        }
    }
}
