//! The searched game tree, for Graphviz. A tree that grows too large loses its deepest plies.

use crate::search::dot::{Dot, Look, MAX_BOXES};

#[derive(Clone)]
pub enum Edge<M> {
    Root,
    Move(M),
    Pass,
}

/// Something that needs a label.
pub enum Item<'a, P, M> {
    Position(&'a P),
    Move(&'a M),
}

struct Branch<P, M> {
    ply: usize,
    edge: Edge<M>,
    /// `None` for a move that was pruned.
    position: Option<P>,
    note: String,
}

pub struct Drawing<P, M> {
    /// Each parent before its children, and those before its next sibling.
    branches: Vec<Branch<P, M>>,
    /// The first ply that is not drawn whole.
    cut_at: Option<usize>,
}

impl<P: Clone, M> Drawing<P, M> {
    pub fn new(root: &P) -> Self {
        let root = Branch { ply: 0, edge: Edge::Root, position: Some(root.clone()), note: String::new() };
        Drawing { branches: vec![root], cut_at: None }
    }

    pub fn shows(&self, ply: usize) -> bool {
        self.cut_at.is_none_or(|cut| ply < cut)
    }

    pub fn visit(&mut self, ply: usize, edge: Edge<M>, position: Option<&P>) {
        if self.shows(ply) && self.branches.len() >= MAX_BOXES {
            let deepest = self.branches.iter().map(|branch| branch.ply).fold(ply, usize::max);
            self.cut_at = Some(deepest);
            self.branches.retain(|branch| branch.ply < deepest.max(2));
        }
        if self.shows(ply) {
            self.branches.push(Branch { ply, edge, position: position.cloned(), note: String::new() });
        }
    }

    /// Writes a value under the newest position of a ply.
    pub fn annotate(&mut self, ply: usize, note: impl FnOnce() -> String) {
        if let Some(newest) = self.newest(ply) {
            self.branches[newest].note = format!("value {}", note());
        }
    }

    /// Forgets what lies below the newest position of a ply, which is to be searched again.
    pub fn again(&mut self, ply: usize) {
        if let Some(newest) = self.newest(ply) {
            self.branches.truncate(newest + 1);
        }
    }

    fn newest(&self, ply: usize) -> Option<usize> {
        (ply == 0 || self.shows(ply)).then(|| self.branches.iter().rposition(|branch| branch.ply == ply))?
    }

    /// `line` is the best play.
    pub fn render<E>(&self, line: &[M], mut text: impl FnMut(Item<P, M>) -> Result<String, E>) -> Result<String, E> {
        let line = line.iter().take(MAX_BOXES).map(|mv| text(Item::Move(mv))).collect::<Result<Vec<_>, E>>()?;
        let mut moves_are_positions = true;
        for branch in &self.branches {
            if let (Edge::Move(mv), Some(position), true) = (&branch.edge, &branch.position, moves_are_positions) {
                moves_are_positions = text(Item::Move(mv))? == text(Item::Position(position))?;
            }
        }
        let mut dot = Dot::new(true);
        // The ancestors of a branch, and whether each lies on the line.
        let mut above: Vec<(usize, bool)> = Vec::new();
        for (id, branch) in self.branches.iter().enumerate() {
            above.truncate(branch.ply);
            let label = match &branch.edge {
                Edge::Root => String::new(),
                Edge::Move(mv) => text(Item::Move(mv))?,
                Edge::Pass => "(pass)".to_string(),
            };
            let is_chosen =
                above.last().is_none_or(|&(_, on_line)| on_line && line.get(branch.ply - 1) == Some(&label));
            let look = Look::of(is_chosen, branch.position.is_none());
            let lines = match &branch.position {
                Some(position) => vec![text(Item::Position(position))?, branch.note.clone()],
                None => vec!["pruned".to_string()],
            };
            if let Some(&(parent, _)) = above.last() {
                dot.edge(parent, id, if moves_are_positions && label == lines[0] { "" } else { &label }, look);
            }
            dot.node(id, &lines, look);
            above.push((id, is_chosen));
        }
        Ok(dot.finish(self.cut_at.map(|ply| format!("Truncated: the tree goes on at ply {ply}"))))
    }
}
