//! Minimax, alpha-beta and principal variation search below the root, as one fail-soft negamax.
//!
//! The recursion is unrolled. `enter` is what the textbook does before its loop over the moves, `next_child` and
//! `absorb` are the loop's body before and after the recursive call, and `leave` is what follows the loop.

use super::call::{Call, UNLIMITED, deeper};
use super::drawing::Edge;
use super::ordering::{Candidate, Ordering};
use super::score::{Chance, Score};
use super::table::{Bound, Entry, Table};
use super::watch::{Source, Watch};
use super::{Algorithm, Leaf, MoveBound, Rules, Settings, Statistics};
use crate::search::number::Number;

/// What a frame is waiting for, or is to do first.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A shallower search after a pass: if even that reaches beta, a real move would too.
    NullMove,
    /// A pass that counts as one of the moves.
    PassAsMove,
    Move,
    /// A narrow window, to show cheaply that a move is no better than the best so far.
    Probe,
    /// The probe showed otherwise.
    Again,
    Done,
}

struct Frame<R: Rules> {
    call: Call<R>,
    key: Option<R::Key>,
    stage: Stage,
    alpha: R::Value,
    best: Option<R::Value>,
    best_index: u16,
    /// The best line, last move first.
    line: Vec<R::Move>,
    /// This frame's part of the shared move stack starts at `first`, and `next` is the candidate to try.
    first: usize,
    next: usize,
    horizons_before: u64,
}

pub struct Negamax<'a, R: Rules> {
    pub rules: &'a mut R,
    pub settings: Settings,
    pub statistics: Statistics,
    pub chance: Chance,
    pub watch: Option<Box<Watch<R::Position, R::Move>>>,
    /// Why this round evaluates positions at its depth limit.
    pub horizon: Leaf,
    /// How many values have rested on the depth limit. A search that adds none has seen the end of the game.
    pub horizons: u64,
    /// The line behind the value that was last returned, last move first.
    pub line: Vec<R::Move>,
    pub deepest_ply: usize,
    table: Option<Table<R::Key, R::Value>>,
    ordering: Ordering,
    frames: Vec<Frame<R>>,
    moves: Vec<R::Move>,
    order: Vec<Candidate>,
    /// The child of each probe that is under way, and whether it flips the side.
    probed: Vec<(R::Position, bool)>,
}

impl<'a, R: Rules> Negamax<'a, R> {
    pub fn new(rules: &'a mut R, settings: Settings) -> Self {
        Negamax {
            rules,
            statistics: Statistics::default(),
            chance: Chance::new(settings.seed),
            watch: None,
            horizon: Leaf::Horizon,
            horizons: 0,
            line: Vec::new(),
            deepest_ply: 0,
            table: settings.table.then(Table::new),
            ordering: Ordering::new(&settings),
            frames: Vec::new(),
            moves: Vec::new(),
            order: Vec::new(),
            probed: Vec::new(),
            settings,
        }
    }

    /// The value of a child of the root to the root's player, or `None` once a limit is reached.
    pub async fn search(&mut self, mut call: Call<R>) -> Option<R::Value> {
        loop {
            if self.settings.allowance.reached(self.statistics.nodes, R::PERIOD).is_some() {
                return None;
            }
            self.statistics.nodes += 1;
            if self.statistics.nodes.is_multiple_of(R::PERIOD) {
                self.rules.progress(self.statistics.nodes, self.bytes()).await;
            }
            let mut returned = self.enter(&call).await;
            loop {
                if let Some(value) = returned {
                    if self.frames.is_empty() {
                        return Some(value);
                    }
                    self.absorb(value);
                }
                if self.next_child(&mut call).await {
                    break;
                }
                returned = Some(self.leave().await);
            }
        }
    }

    /// Returns the value at once if no move needs searching, and otherwise pushes a frame.
    #[inline]
    async fn enter(&mut self, call: &Call<R>) -> Option<R::Value> {
        self.line.clear();
        self.deepest_ply = self.deepest_ply.max(self.frames.len() + 1);
        if let Some(value) = self.rules.terminal(&call.position).await {
            return Some(self.leaf(call, value));
        }
        let (first, horizons_before) = (self.moves.len(), self.horizons);
        let (mut key, mut known, mut standing) = (None, None, None);
        let mut stage = Stage::Move;

        if call.depth <= 0 {
            self.horizons += 1;
            if call.depth.unsigned_abs() < self.settings.quiescence {
                self.rules.noisy_moves(&call.position, &mut self.moves).await;
            }
            let is_quiet = self.moves.len() == first;
            if is_quiet || !R::NOISY_MOVES_ARE_FORCED {
                let value = self.eval(&call.position, self.horizon).await;
                if is_quiet {
                    return Some(self.leaf(call, value));
                }
                standing = Some(value);
            }
        } else {
            if let Some(table) = self.table.as_ref().filter(|_| call.depth >= R::LEAST_TABLE_DEPTH) {
                known = table.get(key.insert(self.rules.key(&call.position).await));
                if let Some(value) = known.and_then(|entry| self.recall(call, entry)) {
                    return Some(value);
                }
            }
            self.rules.moves(&call.position, &mut self.moves).await;
            if self.moves.len() == first {
                let value = self.eval(&call.position, Leaf::NoMoves).await;
                return Some(self.leaf(call, value));
            }
            match self.settings.move_bound {
                _ if call.after_pass => {}
                MoveBound::Static if call.flips => standing = Some(self.eval(&call.position, self.horizon).await),
                MoveBound::NullMove if call.flips => stage = Stage::PassAsMove,
                _ if self.tries_null_move(call) => stage = Stage::NullMove,
                _ => {}
            }
        }

        let table_move = known.map(|entry| entry.best.into());
        self.ordering.arrange(&self.moves[first..], self.frames.len(), table_move, &mut self.order);
        let (alpha, line, next) = (call.alpha, Vec::new(), first);
        self.frames.push(Frame {
            call: Call { position: call.position.clone(), ..*call },
            key,
            stage,
            alpha,
            best: None,
            best_index: 0,
            line,
            first,
            next,
            horizons_before,
        });
        if let Some(value) = standing {
            self.offer(value, None);
        }
        None
    }

    fn recall(&mut self, call: &Call<R>, entry: Entry<R::Value>) -> Option<R::Value> {
        // The table holds no lines, so a value that may end up on the best line is searched again.
        let needs_line = self.settings.wants_line && self.prunes();
        let settles = entry.is_outside(call.alpha, call.beta) || entry.bound == Bound::Exact && !needs_line;
        if !(settles && entry.holds_at(call.depth)) {
            return None;
        }
        self.statistics.table_hits += 1;
        self.horizons += u64::from(!entry.is_final);
        self.show_value(entry.value, entry.bound, Source::Table);
        Some(entry.value.flipped_if(call.flips))
    }

    fn tries_null_move(&self, call: &Call<R>) -> bool {
        let is_deep_enough = |reduction: u32| call.depth.unsigned_abs() > reduction;
        self.settings.null_move.is_some_and(is_deep_enough) && call.beta < R::Value::INFINITY
    }

    /// Sets `child` to the next call that the top frame makes, and is false if that frame is done.
    ///
    /// A call that was returned would be copied while its fields are still being written, which stalls the processor.
    #[inline]
    async fn next_child(&mut self, child: &mut Call<R>) -> bool {
        let (ply, probes) = (self.frames.len() + 1, self.settings.algorithm == Algorithm::Pvs);
        let Some(frame) = self.frames.last_mut() else { return false };
        let Call { ref position, depth, beta, .. } = frame.call;
        let mut window = (frame.alpha, beta);
        match frame.stage {
            Stage::Done => return false,
            Stage::Again => {
                let Some((next, flips)) = self.probed.pop() else { return false };
                *child = Call::new(next, flips, deeper(depth, 1), window);
                self.watch.iter_mut().for_each(|watch| watch.call(ply, child));
                return true;
            }
            Stage::NullMove | Stage::PassAsMove => {
                if let Some(next) = self.rules.pass(position).await {
                    let (reduction, window) = match self.settings.null_move {
                        Some(reduction) if frame.stage == Stage::NullMove => (reduction as i32, (beta.below(), beta)),
                        _ => (0, window),
                    };
                    let flips = !self.rules.moves_again(position, &next);
                    *child = Call { after_pass: true, ..Call::new(next, flips, deeper(depth, 1 + reduction), window) };
                    self.watch.iter_mut().for_each(|watch| watch.enter(ply, Edge::Pass, child));
                    return true;
                }
            }
            Stage::Move | Stage::Probe => {}
        }
        while frame.next < self.order.len() {
            if frame.next == frame.first + 1 {
                self.order[frame.next..].sort_unstable();
            }
            let mv = &self.moves[frame.first + self.order[frame.next].index()];
            frame.next += 1;
            let Some(next) = self.rules.apply(position, mv).await else { continue };
            let flips = !self.rules.moves_again(position, &next);
            let narrow = frame.alpha.above();
            frame.stage = Stage::Move;
            if probes && frame.best.is_some() && depth > 1 && narrow < beta {
                (frame.stage, window.1) = (Stage::Probe, narrow);
                self.probed.push((next.clone(), flips));
            }
            *child = Call::new(next, flips, deeper(depth, 1), window);
            self.watch.iter_mut().for_each(|watch| watch.enter(ply, Edge::Move(mv.clone()), child));
            return true;
        }
        false
    }

    /// Hands the top frame the value of the call that it made.
    #[inline]
    fn absorb(&mut self, value: R::Value) {
        let Some(frame) = self.frames.last_mut() else { return };
        match std::mem::replace(&mut frame.stage, Stage::Move) {
            Stage::NullMove if value < frame.call.beta => {}
            // A win that rests on a pass is not proved, so it counts for no more than it must.
            Stage::NullMove => {
                let beta = frame.call.beta;
                self.offer(beta, None);
            }
            Stage::PassAsMove => self.offer(value, None),
            Stage::Probe if value > frame.alpha && value < frame.call.beta => frame.stage = Stage::Again,
            stage => {
                if stage == Stage::Probe {
                    self.probed.pop();
                }
                let index = self.order[frame.next - 1].index();
                self.offer(value, Some(index));
            }
        }
    }

    /// The mover of the top frame can have this value, by the move at `index` or without moving.
    #[inline(always)]
    fn offer(&mut self, value: R::Value, index: Option<usize>) {
        let (ply, prunes) = (self.frames.len(), self.prunes());
        let Some(frame) = self.frames.last_mut().filter(|frame| Some(value) > frame.best) else { return };
        let mv = index.map(|index| &self.moves[frame.first + index]);
        (frame.best, frame.best_index) = (Some(value), index.unwrap_or(0) as u16);
        if self.settings.wants_line {
            frame.line = mv.map_or(Vec::new(), |mv| {
                self.line.push(mv.clone());
                std::mem::take(&mut self.line)
            });
        }
        if prunes {
            frame.alpha = frame.alpha.max(value);
        }
        if prunes && value >= frame.call.beta {
            frame.stage = Stage::Done;
            self.statistics.cutoffs += 1;
            if let Some(mv) = mv.filter(|_| frame.call.depth > 0) {
                let height =
                    if frame.call.depth == UNLIMITED { self.deepest_ply - ply } else { frame.call.depth as usize };
                self.ordering.reward(mv, ply - 1, height as u32);
            }
        }
        if self.watch.is_some() {
            self.show_offer(value, index.is_some());
        }
    }

    /// Pops the top frame, and returns its value to its caller.
    #[inline]
    async fn leave(&mut self) -> R::Value {
        let Some(frame) = self.frames.pop() else { unreachable!("only a frame can run out of children") };
        self.moves.truncate(frame.first);
        self.order.truncate(frame.first);
        self.line = frame.line;
        let Some(value) = frame.best else {
            let value = self.eval(&frame.call.position, Leaf::NoMoves).await;
            return self.leaf(&frame.call, value);
        };
        let bound = match value {
            _ if value >= frame.call.beta && self.prunes() => Bound::AtLeast,
            _ if value <= frame.call.alpha && self.prunes() => Bound::AtMost,
            _ => Bound::Exact,
        };
        if let (Some(table), Some(key)) = (&mut self.table, frame.key) {
            let is_final = self.horizons == frame.horizons_before;
            table.put(key, Entry { value, bound, depth: frame.call.depth, is_final, best: frame.best_index });
        }
        self.show_value(value, bound, Source::Search);
        value.flipped_if(frame.call.flips)
    }

    #[inline]
    pub async fn eval(&mut self, position: &R::Position, leaf: Leaf) -> R::Value {
        let value = self.rules.eval(position, leaf).await;
        match self.settings.noise {
            Number::Int(0) => value,
            size => value.plus(self.chance.noise(size)),
        }
    }

    #[inline]
    fn leaf(&mut self, call: &Call<R>, value: R::Value) -> R::Value {
        self.statistics.leaves += 1;
        self.show_value(value, Bound::Exact, Source::Leaf);
        value.flipped_if(call.flips)
    }

    #[inline]
    fn show_value(&mut self, value: R::Value, bound: Bound, source: Source) {
        if let Some(watch) = &mut self.watch {
            watch.value(self.frames.len() + 1, value.to_number(), bound, source);
        }
    }

    /// Tells the watch of the top frame's new best value, and of the moves that it cuts off.
    #[cold]
    fn show_offer(&mut self, value: R::Value, by_move: bool) {
        let (Some(watch), Some(frame)) = (&mut self.watch, self.frames.last()) else { return };
        let (ply, cuts) = (self.frames.len(), frame.stage == Stage::Done);
        watch.improve(ply, value, frame.alpha, by_move, cuts);
        if cuts {
            self.order[frame.next..].sort_unstable();
            for candidate in &self.order[frame.next..] {
                watch.visit(ply + 1, Edge::Move(self.moves[frame.first + candidate.index()].clone()), None);
            }
        }
    }

    pub fn prunes(&self) -> bool {
        self.settings.algorithm != Algorithm::Minimax
    }

    pub fn bytes(&self) -> usize {
        let stacks = size_of_val(&self.frames[..]) + size_of_val(&self.moves[..]) + size_of_val(&self.order[..]);
        stacks + self.ordering.bytes() + self.table.as_ref().map_or(0, Table::bytes)
    }
}
