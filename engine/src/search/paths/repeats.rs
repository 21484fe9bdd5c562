//! Deciding whether an arrival at a state repeats an earlier one.

use super::tree::{NONE, Node, NodeId, Tree};
use super::{Id, Settings, Solutions, Strategy, Visited};

pub struct Repeats {
    scope: Visited,
    depth_first: bool,
    /// A state is opened again for an arrival that is better in a way that matters to this search.
    cost_matters: bool,
    depth_matters: bool,
    keeps_ties: bool,
    /// Every state that is fewer steps away than an arrival has been met before it, in this round or the last.
    goes_by_levels: bool,
    /// By key: the newest node under `Global`, and under a depth-first `Path` the depth where it last stood.
    by_key: Vec<u32>,
    /// The keys on the path of a depth-first search.
    path: Vec<Id>,
}

impl Repeats {
    pub fn new(settings: &Settings) -> Repeats {
        let keeps_ties = settings.solutions == Solutions::Optimal;
        let finds_cheapest = matches!(settings.strategy, Strategy::Dijkstra | Strategy::AStar | Strategy::IdaStar);
        let finds_shortest = match settings.strategy {
            Strategy::IterativeDeepening => true,
            // Nothing arrives earlier than the first arrival, so this only guards it against cheaper ones.
            Strategy::BreadthFirst => settings.max_cost.is_some(),
            _ => false,
        };
        Repeats {
            scope: settings.visited,
            depth_first: settings.strategy.is_depth_first(),
            cost_matters: finds_cheapest || keeps_ties || settings.max_cost.is_some(),
            depth_matters: finds_shortest || settings.max_depth.is_some(),
            keeps_ties,
            goes_by_levels: matches!(settings.strategy, Strategy::BreadthFirst | Strategy::IterativeDeepening),
            by_key: Vec::new(),
            path: Vec::new(),
        }
    }

    /// Forgets the last round, all but how many keys it met.
    pub fn begin_round(&mut self) {
        self.by_key.fill(NONE);
        self.path.clear();
    }

    pub fn bytes(&self) -> usize {
        (self.by_key.len() + self.path.len()) * size_of::<u32>()
    }

    /// Whether to drop an arrival. One that ties with an earlier node is kept in the tree as another way to it.
    pub fn rejects(&self, tree: &mut Tree, arrival: &Node) -> bool {
        let same_key = |node: &Node| node.key == arrival.key;
        match self.scope {
            Visited::None => false,
            Visited::Parent => tree.lineage(arrival.parent).take(2).any(same_key),
            Visited::Path if self.depth_first => self.path.get(self.entry(arrival.key) as usize) == Some(&arrival.key),
            Visited::Path => tree.lineage(arrival.parent).any(same_key),
            // A path with more steps than there are keys goes in a circle. One that costs nothing has no other end,
            // as arrivals at different depths do not tie.
            Visited::Global if self.keeps_ties && self.goes_by_levels && arrival.depth as usize > self.by_key.len() => {
                true
            }
            Visited::Global => {
                let Some(earlier) = self.rivals(tree, arrival.key).find(|&id| self.covers(&tree[id], arrival)) else {
                    return false;
                };
                // The moves of a symmetric state would not go on from this one.
                if self.keeps_ties && tree[earlier].cost == arrival.cost && tree[earlier].state == arrival.state {
                    tree.add_tie(earlier, arrival);
                }
                true
            }
        }
    }

    /// Notes a node as it joins the frontier. A depth-first search waits for its turn, or it would lose its order.
    pub fn generated(&mut self, tree: &mut Tree, id: NodeId) {
        if self.scope == Visited::Global && !self.depth_first {
            self.remember(tree, id);
        }
    }

    /// Notes a node as it leaves the frontier, and tells whether it is still worth expanding.
    pub fn taken(&mut self, tree: &mut Tree, id: NodeId) -> bool {
        let node = tree[id];
        match (self.scope, self.depth_first) {
            (Visited::Global, true) if self.rejects(tree, &node) => return false,
            (Visited::Global, true) => self.remember(tree, id),
            (Visited::Global, false) if self.cost_matters || self.depth_matters => {
                let mut newer = self.rivals(tree, node.key).take_while(|&rival| rival != id);
                return !newer.any(|rival| self.covers(&tree[rival], &node));
            }
            (Visited::Path, true) => {
                self.path.truncate(node.depth as usize);
                self.path.push(node.key);
                *self.entry_mut(node.key) = node.depth;
            }
            _ => {}
        }
        true
    }

    /// Lets a later arrival take the place of a node that was never expanded.
    pub fn dropped(&mut self, tree: &Tree, id: NodeId) {
        if self.entry(tree[id].key) == id {
            *self.entry_mut(tree[id].key) = tree[id].rival;
        }
    }

    fn remember(&mut self, tree: &mut Tree, id: NodeId) {
        tree.nodes[id as usize].rival = std::mem::replace(self.entry_mut(tree[id].key), id);
    }

    /// Whether everything worth finding from `other` can be found from `node`.
    fn covers(&self, node: &Node, other: &Node) -> bool {
        // Ties share what follows them, so they need the same room below the depth limit.
        let tie = self.keeps_ties && node.cost == other.cost;
        let shallow_enough = if tie { node.depth == other.depth } else { node.depth <= other.depth };
        (!self.cost_matters || node.cost <= other.cost) && (!self.depth_matters || shallow_enough)
    }

    fn rivals<'a>(&self, tree: &'a Tree, key: Id) -> impl Iterator<Item = NodeId> + use<'a> {
        let some = |id: NodeId| (id != NONE).then_some(id);
        std::iter::successors(some(self.entry(key)), move |&id| some(tree[id].rival))
    }

    fn entry(&self, key: Id) -> u32 {
        self.by_key.get(key as usize).copied().unwrap_or(NONE)
    }

    fn entry_mut(&mut self, key: Id) -> &mut u32 {
        if self.by_key.len() <= key as usize {
            self.by_key.resize(key as usize + 1, NONE);
        }
        &mut self.by_key[key as usize]
    }
}
