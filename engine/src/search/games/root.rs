//! The root of a negamax search: iterative deepening, and the choice among equal moves.

use std::cmp::Reverse;

use super::call::{Call, UNLIMITED, deeper};
use super::drawing::Edge;
use super::negamax::Negamax;
use super::score::Score;
use super::watch::Watch;
use super::{Algorithm, Choice, Leaf, Rules, Settings, Verdict};

/// A move with its exact value. Of equal moves the lower `rank` is chosen, in whatever order they were searched.
struct Rated<R: Rules> {
    rank: usize,
    value: R::Value,
    line: Vec<R::Move>,
}

struct Round<R: Rules> {
    /// The best first.
    rated: Vec<Rated<R>>,
    is_finished: bool,
}

pub async fn decide<R: Rules>(
    rules: &mut R,
    position: R::Position,
    settings: Settings,
) -> Verdict<R::Position, R::Move> {
    let mut search = Negamax::new(rules, settings);
    let bytes = search.bytes();
    search.rules.note_start(bytes);
    search.start_round(&position);
    let choices = match search.rules.terminal(&position).await {
        Some(value) => search.unsearched(value, None),
        None => search.deepen(&position).await,
    };
    let (mut drawing, replay) = search.watch.map_or((None, None), |watch| (watch.drawing, watch.replay));
    if let Some(drawing) = &mut drawing {
        drawing.annotate(0, || choices[0].value.to_string());
    }
    Verdict { choices, statistics: search.statistics, drawing, replay }
}

impl<R: Rules> Negamax<'_, R> {
    async fn deepen(&mut self, position: &R::Position) -> Vec<Choice<R::Move>> {
        let mut moves = Vec::new();
        self.rules.moves(position, &mut moves).await;
        if self.settings.random_ties {
            self.chance.shuffle(&mut moves);
        }
        let goal = self.settings.depth.map_or(UNLIMITED, |depth| depth.min(UNLIMITED as u32) as i32);
        let goal = goal.max(self.settings.rank_all.into());
        let mut depth = if self.settings.iterative { goal.min(1) } else { goal };
        let mut best: Vec<Rated<R>> = Vec::new();

        while depth > 0 {
            self.horizon = if depth == goal { Leaf::Horizon } else { Leaf::Interim };
            let horizons_before = self.horizons;
            let earlier_watch = if best.is_empty() { None } else { self.start_round(position) };
            let mut round = self.round(position, &moves, best.first().map(|rated| rated.rank), depth).await;
            if !round.is_finished && !best.is_empty() {
                self.watch = earlier_watch;
                break;
            }
            let Some(first) = round.rated.first_mut().filter(|_| round.is_finished) else {
                best = round.rated;
                break;
            };
            self.statistics.depth = if depth == UNLIMITED { self.deepest_ply as u32 } else { depth as u32 };
            let is_won = R::DECISIVE.is_some_and(|decisive| first.value >= decisive);
            let is_lost = R::DECISIVE.is_some_and(|decisive| first.value <= -decisive);
            // The round before saw no loss after its move, so that move holds out longest.
            if let Some(longest) = best.first_mut().filter(|_| is_lost && !self.settings.rank_all) {
                first.line = std::mem::take(&mut longest.line);
            }
            self.rules.finished_round(self.statistics.depth, first.value.to_number(), &first.line).await;
            best = round.rated;
            let is_decided = is_lost || is_won && !self.settings.rank_all;
            if depth == goal || is_decided || self.horizons == horizons_before || self.must_stop() {
                break;
            }
            // In a long thin game, rounds that add one ply would cost the square of its length.
            depth = depth.saturating_add(1 + depth / 32).min(goal);
        }

        if best.is_empty() {
            return self.without_search(position, moves, goal).await;
        }
        best.into_iter().map(|rated| Choice { value: rated.value.to_number(), line: rated.line }).collect()
    }

    fn must_stop(&self) -> bool {
        self.settings.allowance.reached(self.statistics.nodes, 1).is_some()
    }

    /// Counts the root, and returns what was seen of the round before.
    fn start_round(&mut self, position: &R::Position) -> Option<Box<Watch<R::Position, R::Move>>> {
        self.statistics.nodes += 1;
        std::mem::replace(&mut self.watch, Watch::new(position, &self.settings))
    }

    /// Searches each move to `depth`, the `favourite` of the round before first.
    async fn round(
        &mut self,
        position: &R::Position,
        moves: &[R::Move],
        favourite: Option<usize>,
        depth: i32,
    ) -> Round<R> {
        let allowance = self.settings.allowance;
        // A ranking needs a value for every move, so its first round runs to the end.
        if self.settings.rank_all && favourite.is_none() {
            self.settings.allowance = Default::default();
        }
        let mut round = Round::<R> { rated: Vec::new(), is_finished: true };
        for rank in favourite.into_iter().chain((0..moves.len()).filter(|&rank| Some(rank) != favourite)) {
            let rival = round.rated.first().filter(|_| !self.settings.rank_all).map(|best| (best.value, best.rank));
            let Some(next) = self.rules.apply(position, &moves[rank]).await else { continue };
            if let Some(watch) = &mut self.watch {
                watch.visit(1, Edge::Move(moves[rank].clone()), Some(&next));
            }
            let flips = !self.rules.moves_again(position, &next);
            let to_beat = rival.map(|(value, best_rank)| if rank < best_rank { value.below() } else { value });
            let Some(value) = self.root_child(next, flips, deeper(depth, 1), to_beat).await else {
                round.is_finished = false;
                break;
            };
            if rival.is_none_or(|(best, best_rank)| (value, Reverse(rank)) > (best, Reverse(best_rank))) {
                if rival.is_some() {
                    round.rated.clear();
                }
                let line = [moves[rank].clone()].into_iter().chain(self.line.drain(..).rev()).collect();
                round.rated.push(Rated { rank, value, line });
                self.show_choice(value, &round.rated);
            }
        }
        self.settings.allowance = allowance;
        round.rated.sort_by_key(|rated| (Reverse(rated.value), rated.rank));
        round
    }

    /// A ranking keeps every move, and leaves the window open.
    fn show_choice(&mut self, value: R::Value, rated: &[Rated<R>]) {
        let alpha = if self.prunes() && !self.settings.rank_all { value } else { -R::Value::INFINITY };
        let earlier = &rated[..rated.len() - 1];
        if let Some(watch) = &mut self.watch
            && earlier.iter().all(|other| value > other.value)
        {
            watch.improve(0, value, alpha, true, false);
        }
    }

    /// The value of a child, which is exact if it is above `to_beat`.
    async fn root_child(
        &mut self,
        next: R::Position,
        flips: bool,
        depth: i32,
        to_beat: Option<R::Value>,
    ) -> Option<R::Value> {
        let infinity = R::Value::INFINITY;
        let to_beat = to_beat.filter(|_| self.prunes()).map(|value| value.min(infinity.below()));
        if let Some(alpha) = to_beat.filter(|_| self.settings.algorithm == Algorithm::Pvs && depth > 0) {
            let value = self.search_child(Call::new(next.clone(), flips, depth, (alpha, alpha.above()))).await?;
            if value <= alpha {
                return Some(value);
            }
        }
        self.search_child(Call::new(next, flips, depth, (to_beat.unwrap_or(-infinity), infinity))).await
    }

    fn search_child(&mut self, call: Call<R>) -> impl Future<Output = Option<R::Value>> {
        self.watch.iter_mut().for_each(|watch| watch.call(1, &call));
        self.search(call)
    }

    /// With no depth or no time to value a move, the first legal one must do.
    async fn without_search(&mut self, position: &R::Position, moves: Vec<R::Move>, goal: i32) -> Vec<Choice<R::Move>> {
        for mv in moves {
            if self.rules.apply(position, &mv).await.is_some() {
                let value = self.eval(position, if goal == 0 { Leaf::Horizon } else { Leaf::Interim }).await;
                return self.unsearched(value, Some(mv));
            }
        }
        let value = self.eval(position, Leaf::NoMoves).await;
        self.unsearched(value, None)
    }

    fn unsearched(&mut self, value: R::Value, mv: Option<R::Move>) -> Vec<Choice<R::Move>> {
        self.statistics.leaves += 1;
        vec![Choice { value: value.to_number(), line: mv.into_iter().collect() }]
    }
}
