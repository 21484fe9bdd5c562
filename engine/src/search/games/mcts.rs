//! Monte Carlo tree search (UCT): select a leaf, expand it, play on at random, and back the result up.
//!
//! Results are the game's own values, and exploration scales with the largest seen. A node whose children are all
//! exact becomes exact, so a small game is solved and the search ends early.

use super::drawing::{Drawing, Edge};
use super::replay::{Moment, Replay, Tally};
use super::score::{Chance, Score};
use super::{Choice, Leaf, Rules, Settings, Statistics, Verdict};
use crate::search::number::Number;

/// For a search with no limit of its own.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// Random play may never end a game in which positions repeat.
const LONGEST_PLAYOUT: u32 = 500;
/// Each adds at most one node to the page.
const PLAYOUTS_SHOWN: u64 = 200;

struct Node<R: Rules> {
    position: R::Position,
    /// The move that leads here, with its place among the parent's moves.
    mv: Option<(usize, R::Move)>,
    /// The side to move differs from the parent's.
    flips: bool,
    untried: Vec<(usize, R::Move)>,
    children: Vec<usize>,
    visits: u64,
    /// The sum of the results, for the player to move here.
    total: f64,
    exact: Option<Number>,
}

impl<R: Rules> Node<R> {
    fn value(&self) -> Number {
        self.exact.unwrap_or(Number::Float(self.total / self.visits.max(1) as f64))
    }

    fn value_to_parent(&self) -> Number {
        self.value().flipped_if(self.flips)
    }
}

struct Mcts<'a, R: Rules> {
    rules: &'a mut R,
    settings: Settings,
    statistics: Statistics,
    chance: Chance,
    nodes: Vec<Node<R>>,
    untried_moves: usize,
    largest_result: f64,
    moves: Vec<R::Move>,
    replay: Option<Replay<R::Position, R::Move>>,
    /// How many of the first nodes the replay holds.
    nodes_shown: usize,
}

pub async fn decide<R: Rules>(
    rules: &mut R,
    position: R::Position,
    settings: Settings,
) -> Verdict<R::Position, R::Move> {
    let (chance, statistics) = (Chance::new(settings.seed), Statistics { nodes: 1, ..Statistics::default() });
    let mut search = Mcts {
        replay: settings.replay.then(|| Replay::new(&position, &settings)),
        nodes_shown: 1,
        rules,
        settings,
        statistics,
        chance,
        nodes: vec![],
        untried_moves: 0,
        largest_result: 0.0,
        moves: vec![],
    };
    search.add_node(position, None, false, 0).await;
    while search.goes_on() {
        search.iterate().await;
    }
    let ranked = search.ranked_children(0);
    let shown = if search.settings.rank_all { ranked.len() } else { 1 };
    let mut choices: Vec<_> = ranked.into_iter().take(shown).map(|child| search.choice(child)).collect();
    if choices.is_empty() {
        choices.push(Choice { value: search.nodes[0].value(), line: Vec::new() });
    }
    search.rules.finished_round(search.statistics.depth, choices[0].value, &choices[0].line).await;
    search.show_tallies(None, 0..search.nodes_shown);
    let drawing = search.settings.draw.then(|| search.draw());
    Verdict { choices, statistics: search.statistics, drawing, replay: search.replay }
}

impl<R: Rules> Mcts<'_, R> {
    fn goes_on(&self) -> bool {
        let (root, allowance) = (&self.nodes[0], &self.settings.allowance);
        let lacks_answer = root.children.is_empty() || self.settings.rank_all && !root.untried.is_empty();
        let has_budget = match allowance.is_limited() {
            true => allowance.reached(self.statistics.nodes, 1).is_none(),
            false => root.visits < DEFAULT_PLAYOUTS,
        };
        root.exact.is_none() && (lacks_answer || has_budget)
    }

    async fn iterate(&mut self) {
        let mut path = vec![0];
        let mut id = 0;
        while self.nodes[id].exact.is_none() && self.nodes[id].untried.is_empty() {
            id = self.select(id);
            path.push(id);
        }
        if self.nodes[id].exact.is_some() {
            self.count_node().await;
        } else if let Some(child) = self.expand(id, path.len() as u32).await {
            id = child;
            path.push(id);
        } else if self.nodes[id].children.is_empty() {
            self.nodes[id].exact = Some(self.leaf(&self.nodes[id].position.clone(), Leaf::NoMoves).await);
        }
        let ply = path.len() as u32 - 1;
        self.statistics.depth = self.statistics.depth.max(ply);
        let result = match self.nodes[id].exact {
            Some(value) => value,
            None => self.play_out(self.nodes[id].position.clone(), ply).await,
        };
        self.back_up(&path, result.to_f64().clamp(-1e150, 1e150));
        if self.replay.is_some() && self.nodes[0].visits <= PLAYOUTS_SHOWN {
            self.show_playout(&path, result);
        }
    }

    /// The child with the highest upper confidence bound.
    fn select(&self, id: usize) -> usize {
        let parent = &self.nodes[id];
        let spread = 2.0 * (parent.visits as f64).ln();
        let scale = if self.largest_result > 0.0 { self.largest_result } else { 1.0 };
        let promise = |&child: &usize| {
            let node = &self.nodes[child];
            Number::Float(node.value_to_parent().to_f64() / scale + (spread / node.visits as f64).sqrt())
        };
        parent.children.iter().copied().max_by_key(promise).unwrap_or(id)
    }

    async fn expand(&mut self, id: usize, ply: u32) -> Option<usize> {
        while let Some((rank, mv)) = self.nodes[id].untried.pop() {
            self.untried_moves -= 1;
            let Some(next) = self.rules.apply(&self.nodes[id].position, &mv).await else { continue };
            self.count_node().await;
            let flips = !self.rules.moves_again(&self.nodes[id].position, &next);
            let child = self.add_node(next, Some((rank, mv)), flips, ply).await;
            self.nodes[id].children.push(child);
            return Some(child);
        }
        None
    }

    async fn add_node(&mut self, position: R::Position, mv: Option<(usize, R::Move)>, flips: bool, ply: u32) -> usize {
        let exact = self.settle(&position, ply).await;
        if self.settings.random_ties {
            self.chance.shuffle(&mut self.moves);
        }
        let mut untried: Vec<_> = self.moves.drain(..).enumerate().collect();
        self.chance.shuffle(&mut untried);
        self.untried_moves += untried.len();
        self.nodes.push(Node { position, mv, flips, untried, children: Vec::new(), visits: 0, total: 0.0, exact });
        self.nodes.len() - 1
    }

    /// The value of a position where play stops. Otherwise its moves are left in `self.moves`.
    async fn settle(&mut self, position: &R::Position, ply: u32) -> Option<Number> {
        self.moves.clear();
        if let Some(value) = self.rules.terminal(position).await {
            self.statistics.leaves += 1;
            return Some(value.to_number());
        }
        if self.settings.depth.is_some_and(|depth| ply >= depth.max(1)) {
            return Some(self.leaf(position, Leaf::Horizon).await);
        }
        self.rules.moves(position, &mut self.moves).await;
        if self.moves.is_empty() { Some(self.leaf(position, Leaf::NoMoves).await) } else { None }
    }

    async fn play_out(&mut self, mut position: R::Position, ply: u32) -> Number {
        let mut flips = false;
        for ply in ply..ply + LONGEST_PLAYOUT {
            if let Some(value) = self.settle(&position, ply).await {
                return value.flipped_if(flips);
            }
            if self.settings.allowance.reached(self.statistics.nodes, R::PERIOD).is_some() {
                break;
            }
            let Some(next) = self.random_child(&position).await else {
                return self.leaf(&position, Leaf::NoMoves).await.flipped_if(flips);
            };
            self.count_node().await;
            flips ^= !self.rules.moves_again(&position, &next);
            position = next;
        }
        self.leaf(&position, Leaf::Interim).await.flipped_if(flips)
    }

    async fn random_child(&mut self, position: &R::Position) -> Option<R::Position> {
        while !self.moves.is_empty() {
            let mv = self.moves.swap_remove(self.chance.index(self.moves.len()));
            if let Some(next) = self.rules.apply(position, &mv).await {
                return Some(next);
            }
        }
        None
    }

    fn back_up(&mut self, path: &[usize], mut result: f64) {
        self.largest_result = self.largest_result.max(result.abs());
        for &id in path.iter().rev() {
            let children = || self.nodes[id].children.iter().map(|&child| &self.nodes[child]);
            if self.nodes[id].untried.is_empty() && children().all(|child| child.exact.is_some()) {
                self.nodes[id].exact = children().map(Node::value_to_parent).max().or(self.nodes[id].exact);
            }
            let node = &mut self.nodes[id];
            node.visits += 1;
            node.total += result;
            result = if node.flips { -result } else { result };
        }
    }

    async fn leaf(&mut self, position: &R::Position, leaf: Leaf) -> Number {
        self.statistics.leaves += 1;
        self.rules.eval(position, leaf).await.to_number() + self.chance.noise(self.settings.noise)
    }

    async fn count_node(&mut self) {
        self.statistics.nodes += 1;
        if self.statistics.nodes.is_multiple_of(R::PERIOD) {
            let bytes = size_of_val(&self.nodes[..]) + self.untried_moves * size_of::<(usize, R::Move)>();
            self.rules.progress(self.statistics.nodes, bytes).await;
        }
    }

    /// The best first. Visits tell more than a mean does, unless values are exact or all are to be shown.
    fn ranked_children(&self, id: usize) -> Vec<usize> {
        let by_value = self.nodes[id].exact.is_some() || id == 0 && self.settings.rank_all;
        let mut children = self.nodes[id].children.clone();
        children.sort_by_key(|&child| {
            let node = &self.nodes[child];
            let merit = (if by_value { 0 } else { node.visits }, node.value_to_parent());
            (std::cmp::Reverse(merit), node.mv.as_ref().map(|&(rank, _)| rank))
        });
        children
    }

    fn choice(&self, child: usize) -> Choice<R::Move> {
        let nodes = std::iter::successors(Some(child), |&id| self.ranked_children(id).first().copied());
        let line = nodes.filter_map(|id| self.nodes[id].mv.clone()).map(|(_, mv)| mv).collect();
        Choice { value: self.nodes[child].value_to_parent(), line }
    }

    #[cold]
    fn show_playout(&mut self, path: &[usize], result: Number) {
        if let (Some(replay), &[.., parent, id]) = (&mut self.replay, path)
            && let Node { mv: Some((_, mv)), position, flips, .. } = &self.nodes[id]
            && id == self.nodes_shown
        {
            replay.note(0, Moment::Grow { parent, mv: mv.clone(), position: position.clone(), flips: *flips });
            self.nodes_shown += 1;
        }
        self.show_tallies(Some(result), path.iter().copied());
    }

    fn show_tallies(&mut self, result: Option<Number>, ids: impl Iterator<Item = usize>) {
        let Some(replay) = &mut self.replay else { return };
        let tally = |id: usize| {
            let node = &self.nodes[id];
            Tally { node: id, visits: node.visits, value: node.value(), is_exact: node.exact.is_some() }
        };
        replay.note(0, Moment::Playout { result, tallies: ids.map(tally).collect() });
    }

    fn draw(&self) -> Drawing<R::Position, R::Move> {
        let mut drawing = Drawing::new(&self.nodes[0].position);
        let mut waiting = vec![(0, 0)];
        while let Some((id, ply)) = waiting.pop() {
            let node = &self.nodes[id];
            if let Some((_, mv)) = &node.mv {
                drawing.visit(ply, Edge::Move(mv.clone()), Some(&node.position));
            }
            drawing.annotate(ply, || format!("{:.2} in {} visits", node.value().to_f64(), node.visits));
            if drawing.shows(ply + 1) {
                waiting.extend(self.ranked_children(id).into_iter().rev().map(|child| (child, ply + 1)));
            }
        }
        drawing
    }
}
