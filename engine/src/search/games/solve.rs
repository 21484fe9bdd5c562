//! AND/OR solving: whether the first player can force a positive value.
//!
//! The search is depth first and visits each position once. A position that comes round again is not yet decided, so
//! those that lead to it wait for it. What is still undecided at the end can be played for ever, which is no win.

use rustc_hash::FxHashMap;

use super::score::Score;
use super::{Leaf, Rules};
use crate::search::number::Number;

struct Node {
    /// The first player is to move, and needs one winning move. The other needs one that stops the win.
    is_ours: bool,
    is_win: Option<bool>,
    /// Its undecided children, and one more while it has moves to try.
    open: u32,
    waiting: Vec<usize>,
}

struct Frame<R: Rules> {
    node: usize,
    position: R::Position,
    moves: std::vec::IntoIter<R::Move>,
    has_moved: bool,
}

struct Solver<'a, R: Rules> {
    rules: &'a mut R,
    table: FxHashMap<(R::Key, bool), usize>,
    nodes: Vec<Node>,
    frames: Vec<Frame<R>>,
    /// The moves on the stack and the waiting links, for the memory count.
    items: usize,
}

pub async fn winning<R: Rules>(rules: &mut R, position: R::Position) -> bool {
    let mut solver = Solver { rules, table: FxHashMap::default(), nodes: Vec::new(), frames: Vec::new(), items: 0 };
    solver.node(position, true).await;
    let mut steps = 0_u64;
    while solver.nodes[0].is_win.is_none() && solver.step().await {
        steps += 1;
        if steps.is_multiple_of(R::PERIOD) {
            let each = size_of::<Node>() + 2 * size_of::<(R::Key, bool, usize)>();
            let bytes =
                solver.nodes.len() * each + size_of_val(&solver.frames[..]) + solver.items * size_of::<R::Move>();
            solver.rules.progress(steps, bytes).await;
        }
    }
    solver.nodes[0].is_win == Some(true)
}

impl<R: Rules> Solver<'_, R> {
    /// Tries one move of the deepest position, or leaves it. False when nothing is left.
    async fn step(&mut self) -> bool {
        let Some(frame) = self.frames.last_mut() else { return false };
        let (id, is_ours) = (frame.node, self.nodes[frame.node].is_ours);
        let is_open = self.nodes[id].is_win.is_none();
        if is_open && let Some(mv) = frame.moves.next() {
            self.items -= 1;
            if let Some(next) = self.rules.apply(&frame.position, &mv).await {
                frame.has_moved = true;
                let is_next_ours = is_ours == self.rules.moves_again(&frame.position, &next);
                let child = self.node(next, is_next_ours).await;
                self.link(id, child);
            }
            return true;
        }
        let mut outcome = !is_ours;
        if is_open && !frame.has_moved {
            outcome = is_win(self.rules.eval(&frame.position, Leaf::NoMoves).await, is_ours);
        }
        self.items -= frame.moves.len();
        self.frames.pop();
        self.learn(id, outcome);
        true
    }

    /// Finds a position in the table, or adds it and makes it the deepest.
    async fn node(&mut self, position: R::Position, is_ours: bool) -> usize {
        let new = self.nodes.len();
        let id = *self.table.entry((self.rules.key(&position).await, is_ours)).or_insert(new);
        if id == new {
            let is_win = self.rules.terminal(&position).await.map(|value| is_win(value, is_ours));
            self.nodes.push(Node { is_ours, is_win, open: 1, waiting: Vec::new() });
            if is_win.is_none() {
                let mut moves = Vec::new();
                self.rules.moves(&position, &mut moves).await;
                self.items += moves.len();
                self.frames.push(Frame { node: id, position, moves: moves.into_iter(), has_moved: false });
            }
        }
        id
    }

    fn link(&mut self, parent: usize, child: usize) {
        self.nodes[parent].open += 1;
        match self.nodes[child].is_win {
            Some(outcome) => self.learn(parent, outcome),
            None => {
                self.nodes[child].waiting.push(parent);
                self.items += 1;
            }
        }
    }

    /// Tells a node how one of its open children ends, and passes on whatever that decides.
    fn learn(&mut self, mut id: usize, outcome: bool) {
        let mut to_tell = Vec::new();
        loop {
            let node = &mut self.nodes[id];
            node.open -= 1;
            if node.is_win.is_none() && (outcome == node.is_ours || node.open == 0) {
                node.is_win = Some(outcome);
                self.items -= node.waiting.len();
                to_tell.extend(std::mem::take(&mut node.waiting));
            }
            let Some(next) = to_tell.pop() else { return };
            id = next;
        }
    }
}

fn is_win(movers_value: impl Score, is_ours: bool) -> bool {
    movers_value.flipped_if(!is_ours).to_number() > Number::ZERO
}
