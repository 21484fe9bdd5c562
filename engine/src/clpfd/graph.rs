//! Directed graphs, their strong components, and matchings.

use smallvec::{SmallVec, smallvec};

/// The graph of a small tour needs no allocation.
pub type Numbers = SmallVec<[u32; 64]>;

pub const NONE: u32 = u32::MAX;

/// Nodes are numbered from zero, in the order in which they are closed.
#[derive(Default)]
pub struct Graph {
    targets: SmallVec<[u32; 256]>,
    ends: Numbers,
}

impl Graph {
    /// Adds an edge from the node that will be closed next.
    pub fn add_edge(&mut self, target: u32) {
        self.targets.push(target);
    }

    pub fn close_node(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }

    pub fn edges(&self) -> usize {
        self.targets.len()
    }

    pub fn targets(&self, node: u32) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[start as usize..self.ends[node as usize] as usize]
    }

    /// For each node, a number that it shares with just those that it can both reach and be reached from. This is
    /// Tarjan's algorithm.
    pub fn components(&self) -> Numbers {
        let (mut components, mut places): (Numbers, Numbers) =
            (smallvec![NONE; self.nodes()], smallvec![NONE; self.nodes()]);
        // A node's place in `open`, and then the lowest place that it is known to reach. Slices are quicker to index.
        let (component, lowest) = (&mut components[..], &mut places[..]);
        let mut open = Numbers::new();
        let mut path = SmallVec::<[(u32, u32, &[u32]); 32]>::new();
        for root in 0..self.nodes() as u32 {
            let mut entering = Some(root).filter(|&root| lowest[root as usize] == NONE);
            loop {
                if let Some(node) = entering {
                    lowest[node as usize] = open.len() as u32;
                    path.push((node, open.len() as u32, self.targets(node)));
                    open.push(node);
                }
                let Some((node, place, targets)) = path.last_mut() else { break };
                let mut least = lowest[*node as usize];
                while let [target, rest @ ..] = *targets
                    && lowest[*target as usize] != NONE
                {
                    least =
                        least.min(if component[*target as usize] == NONE { lowest[*target as usize] } else { NONE });
                    *targets = rest;
                }
                (lowest[*node as usize], entering) = (least, targets.first().copied());
                if entering.is_none() {
                    if least == *place {
                        open.drain(*place as usize..).for_each(|member| component[member as usize] = *node);
                    }
                    path.pop();
                }
            }
        }
        components
    }
}

/// Gives each node of a graph one of its targets, which are values, and no value to two nodes.
pub struct Matching {
    /// For each value, its node or `NONE`.
    pub owners: Numbers,
    /// For each node.
    pub values: Numbers,
    /// For each node: the last search that met it, and the node that wanted its value then.
    met: SmallVec<[(u32, u32); 32]>,
}

impl Matching {
    pub fn new(nodes: usize, values: usize) -> Matching {
        Matching {
            owners: smallvec![NONE; values],
            values: smallvec![NONE; nodes],
            met: smallvec![(NONE, NONE); nodes],
        }
    }

    /// Finds a value for one more node, by a shortest augmenting path. Returns the number of edges that it has looked
    /// at, or `None` if there is no such path.
    pub fn extend(&mut self, graph: &Graph, root: u32) -> Option<usize> {
        let (mut queue, mut next, mut work) = (Numbers::new(), 0, 0);
        queue.push(root);
        self.met[root as usize] = (root, NONE);
        while let Some(&node) = queue.get(next) {
            next += 1;
            work += graph.targets(node).len();
            for &value in graph.targets(node) {
                let owner = self.owners[value as usize];
                if owner == NONE {
                    self.pass_back(node, value);
                    return Some(work);
                } else if self.met[owner as usize].0 != root {
                    self.met[owner as usize] = (root, node);
                    queue.push(owner);
                }
            }
        }
        None
    }

    /// The node takes the value, and leaves its own to the one that wanted it.
    fn pass_back(&mut self, mut node: u32, mut value: u32) {
        while node != NONE {
            self.owners[value as usize] = node;
            value = std::mem::replace(&mut self.values[node as usize], value);
            node = self.met[node as usize].1;
        }
    }
}

/// As [`Matching`], but a value may go to several nodes. That needs lists, which would slow the other down.
pub struct Assignment {
    /// For each value, its nodes.
    pub holders: Vec<Vec<u32>>,
    /// For each node.
    pub values: Vec<u32>,
}

impl Assignment {
    pub fn new(nodes: usize, values: usize) -> Assignment {
        Assignment { holders: vec![vec![]; values], values: vec![NONE; nodes] }
    }

    pub fn has_value(&self, node: u32) -> bool {
        self.values[node as usize] != NONE
    }

    /// Looks for a value for one more node, if need be by moving others along. No value loses a holder on balance.
    /// Returns the work that this took.
    pub fn extend(&mut self, graph: &Graph, root: u32, most_holders: impl Fn(usize) -> usize) -> usize {
        let (mut queue, mut next, mut wanted_by) = (vec![root], 0, vec![NONE; self.holders.len()]);
        let mut work = wanted_by.len();
        while let Some(&node) = queue.get(next) {
            next += 1;
            work += graph.targets(node).len();
            for value in graph.targets(node).iter().map(|&value| value as usize) {
                if wanted_by[value] != NONE {
                    continue;
                }
                wanted_by[value] = node;
                if self.holders[value].len() < most_holders(value) {
                    self.pass_back(value as u32, &wanted_by);
                    return work;
                }
                queue.extend(&self.holders[value]);
            }
        }
        work
    }

    /// The node that wanted the value takes it, and leaves its own to the one that wanted that.
    fn pass_back(&mut self, mut value: u32, wanted_by: &[u32]) {
        while let Some(&node) = wanted_by.get(value as usize) {
            self.holders[value as usize].push(node);
            value = std::mem::replace(&mut self.values[node as usize], value);
            if let Some(holders) = self.holders.get_mut(value as usize) {
                holders.retain(|&own| own != node);
            }
        }
    }
}
