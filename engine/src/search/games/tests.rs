//! Holds every algorithm and every value-keeping aid to brute force on random games.

use proptest::prelude::*;

use super::Algorithm::*;
use super::{Algorithm, Choice, Leaf, MoveBound, Rules, Settings, decide, perft, winning};
use crate::search::allowance::Allowance;
use crate::search::number::Number;
use crate::search::testing::{complete, seeded};

const POSITIONS: usize = 14;

#[derive(Clone, Debug)]
struct Spot {
    children: Vec<usize>,
    value: Number,
    side: bool,
    is_terminal: bool,
}

/// A move is the position that it leads to. Moves to odd positions are noisy, and one move of each list is illegal.
#[derive(Clone, Debug)]
struct Game(Vec<Spot>);

const ILLEGAL: usize = usize::MAX;

impl Rules for &Game {
    type Position = usize;
    type Move = usize;
    type Key = usize;
    type Value = Number;
    const PERIOD: u64 = 1;

    async fn moves(&mut self, &at: &usize, moves: &mut Vec<usize>) {
        moves.extend(at.is_multiple_of(3).then_some(ILLEGAL).iter().chain(&self.0[at].children));
    }

    async fn noisy_moves(&mut self, &at: &usize, moves: &mut Vec<usize>) {
        moves.extend(self.0[at].children.iter().filter(|&&child| child % 2 == 1));
    }

    async fn apply(&mut self, _: &usize, &mv: &usize) -> Option<usize> {
        (mv != ILLEGAL).then_some(mv)
    }

    async fn pass(&mut self, _: &usize) -> Option<usize> {
        None
    }

    async fn eval(&mut self, &at: &usize, _: Leaf) -> Number {
        self.0[at].value
    }

    async fn terminal(&mut self, &at: &usize) -> Option<Number> {
        self.0[at].is_terminal.then_some(self.0[at].value)
    }

    async fn key(&mut self, &at: &usize) -> usize {
        at
    }

    fn moves_again(&self, &at: &usize, &next: &usize) -> bool {
        self.0[at].side == self.0[next].side
    }

    async fn progress(&mut self, _: u64, _: usize) {}

    async fn finished_round(&mut self, _: u32, _: Number, _: &[usize]) {}
}

impl Game {
    fn children(&self, at: usize) -> &[usize] {
        if self.0[at].is_terminal { &[] } else { &self.0[at].children }
    }

    fn seen_from(&self, at: usize, other: usize, value: Number) -> Number {
        if self.0[at].side == self.0[other].side { value } else { -value }
    }

    fn minimax(&self, at: usize, depth: i32, settings: &Settings, may_stand: bool) -> Number {
        let is_followed = |child: usize| depth > 0 || child % 2 == 1 && -depth < settings.quiescence as i32;
        let values = self.children(at).iter().filter(|&&child| is_followed(child));
        let best = values.map(|&child| self.move_value(at, child, depth, settings)).max();
        best.max((depth <= 0 || may_stand).then_some(self.0[at].value)).unwrap_or(self.0[at].value)
    }

    fn move_value(&self, at: usize, child: usize, depth: i32, settings: &Settings) -> Number {
        let is_capped = settings.move_bound == MoveBound::Static && self.0[at].side != self.0[child].side;
        self.seen_from(at, child, self.minimax(child, depth - 1, settings, is_capped))
    }

    /// The moves of the start, best first and otherwise in order.
    fn ranking(&self, settings: &Settings) -> Vec<(usize, Number)> {
        let depth = settings.depth.map_or(99, |depth| depth as i32);
        let mut moves: Vec<_> =
            self.children(0).iter().map(|&mv| (mv, self.move_value(0, mv, depth, settings))).collect();
        moves.sort_by_key(|&(_, value)| -value);
        moves
    }

    fn choices(&self, settings: Settings) -> Vec<Choice<usize>> {
        complete(decide(&mut &*self, 0, settings)).choices
    }

    fn lines(&self, at: usize, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.children(at).iter().map(|&child| self.lines(child, depth - 1)).sum() }
    }
}

/// Lines meet again at different depths, players move twice, and values are of both kinds.
fn games(has_cycles: bool) -> impl Strategy<Value = Game> {
    let value = prop_oneof![
        12 => (-3..4_i64).prop_map(Number::Int),
        4 => (-6..7).prop_map(|halves| Number::Float(f64::from(halves) / 2.0)),
        1 => prop::sample::select(vec![Number::INFINITY, -Number::INFINITY]),
    ];
    let spot = (prop::collection::vec(1..6_usize, 0..5), value, any::<bool>(), prop::bool::weighted(0.05));
    prop::collection::vec(spot, POSITIONS).prop_map(move |spots| {
        let spots = spots.into_iter().enumerate().map(|(at, (jumps, value, side, is_terminal))| {
            let targets = jumps.iter().map(|jump| at + jump).filter(|&to| has_cycles || to < POSITIONS);
            Spot { children: targets.map(|to| to % POSITIONS).collect(), value, side, is_terminal }
        });
        Game(spots.collect())
    })
}

prop_compose! {
    fn settings()(
        algorithm in prop::sample::select(vec![Minimax, AlphaBeta, Pvs]),
        depth in prop::option::weighted(0.8, 1..7_u32),
        [iterative, table, history, killers, wants_line, draw] in any::<[bool; 6]>(),
        quiescence in 0..3_u32,
    ) -> Settings {
        Settings { depth, iterative, table, history, killers, wants_line, draw, replay: draw, quiescence, ..Settings::new(algorithm) }
    }
}

fn moves_and_values(choices: &[Choice<usize>]) -> Vec<(usize, Number)> {
    choices.iter().filter_map(|choice| Some((*choice.line.first()?, choice.value))).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn aids_keep_the_values_and_the_moves(game in games(false), settings in settings()) {
        let ranking = game.ranking(&settings);
        let best = game.choices(settings.clone());
        prop_assert_eq!(&moves_and_values(&best)[..], &ranking[..ranking.len().min(1)]);
        prop_assert_eq!(best[0].value, ranking.first().map_or(game.0[0].value, |best| best.1));
        prop_assert_eq!(moves_and_values(&game.choices(Settings { rank_all: true, ..settings })), ranking);
    }

    #[test]
    fn positions_may_repeat_within_a_depth(game in games(true), settings in settings(), depth in 1..7_u32) {
        let settings = Settings { depth: Some(depth), rank_all: true, ..settings };
        prop_assert_eq!(moves_and_values(&game.choices(settings.clone())), game.ranking(&settings));
    }

    #[test]
    fn the_line_leads_to_the_value(game in games(false), settings in settings()) {
        let table = settings.table && settings.algorithm != Minimax;
        let Choice { value, line } = game.choices(Settings { wants_line: true, table, ..settings }).remove(0);
        let end = line.iter().try_fold(0, |at, mv| game.children(at).contains(mv).then_some(*mv)).unwrap();
        prop_assert!(value.to_f64().is_infinite() || game.seen_from(0, end, game.0[end].value) == value);
    }

    #[test]
    fn a_static_bound_caps_each_move(game in games(false), settings in settings()) {
        let settings = Settings { move_bound: MoveBound::Static, table: false, rank_all: true, ..settings };
        prop_assert_eq!(moves_and_values(&game.choices(settings.clone())), game.ranking(&settings));
    }

    #[test]
    fn random_ties_and_limits_give_legal_moves(
        game in games(false),
        algorithm in prop::sample::select(vec![Minimax, AlphaBeta, Pvs, Mcts]),
        seed: u64,
        max_nodes in 1..40_u64,
    ) {
        let settings = Settings { random_ties: true, iterative: true, seed, ..Settings::new(algorithm) };
        let ranking = game.ranking(&settings);
        let allowance = Allowance { max_nodes: Some(max_nodes), deadline: None };
        let hurried = game.choices(Settings { allowance, ..settings.clone() }).remove(0);
        prop_assert!(hurried.line.first().map_or(ranking.is_empty(), |mv| game.children(0).contains(mv)));
        if algorithm != Algorithm::Mcts {
            let chosen = moves_and_values(&game.choices(settings));
            prop_assert!(chosen.iter().all(|choice| ranking.contains(choice) && choice.1 == ranking[0].1));
        }
    }

    #[test]
    fn mcts_solves_a_shallow_game(mut game in games(false), seed: u64) {
        game.0.iter_mut().for_each(|spot| spot.value = spot.value.clamp(Number::Int(-3), Number::Int(3)));
        let settings = Settings { depth: Some(1), seed, rank_all: true, draw: true, ..Settings::new(Mcts) };
        prop_assert_eq!(moves_and_values(&game.choices(settings.clone())), game.ranking(&settings));
    }

    #[test]
    fn winning_is_the_least_fixed_point(game in games(true)) {
        let mut wins = [false; POSITIONS];
        for at in (0..POSITIONS).cycle().take(POSITIONS * POSITIONS) {
            let mut outcomes = game.children(at).iter().map(|&child| wins[child]);
            wins[at] = match game.children(at) {
                [] => game.seen_from(0, at, game.0[at].value) > Number::ZERO,
                _ if game.0[at].side == game.0[0].side => outcomes.any(|win| win),
                _ => outcomes.all(|win| win),
            };
        }
        prop_assert_eq!(complete(winning(&mut &game, 0)), wins[0]);
    }

    #[test]
    fn perft_counts_the_lines(game in games(true), depth in 0..6_u32) {
        prop_assert_eq!(complete(perft(&mut &game, 0, depth)), game.lines(0, depth));
    }
}
