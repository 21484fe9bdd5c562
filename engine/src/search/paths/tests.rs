//! Holds every strategy to brute force on random graphs.

use proptest::prelude::*;

use super::Strategy::*;
use super::{Estimates, Id, Outcome, Problem, Search, Settings, Solutions, Strategy, Transition, Visited};
use crate::search::number::Number;
use crate::search::testing::{complete, seeded};

const STATES: usize = 7;
const COMPLETE: [Strategy; 8] =
    [DepthFirst, BreadthFirst, IterativeDeepening, HillClimbing, BestFirst, Dijkstra, AStar, IdaStar];

/// A move is the index of an edge, and the start is state 0.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<(usize, usize, i64)>,
    goals: Vec<bool>,
    /// What share of the true distance each estimate is: admissible, and seldom consistent.
    percents: Vec<i64>,
}

/// The moves, the last state and the cost.
type Walk = (Vec<usize>, usize, i64);

impl Graph {
    /// Every path to a goal that repeats no state, in depth-first order.
    fn paths_from(&self, state: usize, seen: u32) -> Vec<Walk> {
        let mut paths = if self.goals[state] { vec![(vec![], state, 0)] } else { vec![] };
        for (mv, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == state && to != state && seen & 1 << to == 0 {
                let rest = self.paths_from(to, seen | 1 << state).into_iter();
                paths.extend(rest.map(|(moves, end, total)| ([vec![mv], moves].concat(), end, total + cost)));
            }
        }
        paths
    }

    /// Keeping a replay must change none of them.
    fn answers(&self, settings: Settings) -> Vec<Walk> {
        let answers = self.search(settings.clone());
        assert_eq!(self.search(Settings { replay: true, ..settings }), answers);
        answers
    }

    fn search(&self, mut settings: Settings) -> Vec<Walk> {
        settings.estimates = Estimates::All;
        let mut search = complete(Search::new(Numbered { graph: self, things: vec![0] }, vec![0], settings));
        let mut answers = Vec::new();
        while let Outcome::Found(path) = complete(search.next()) {
            let things = &search.problem.things;
            let moves = path.moves.iter().map(|&mv| things[mv as usize] - STATES).collect();
            answers.push((moves, things[path.end as usize], path.cost.to_f64() as i64));
        }
        answers
    }
}

/// Gives out ids as it goes and takes them back, as the Prolog binding does.
struct Numbered<'a> {
    graph: &'a Graph,
    things: Vec<usize>,
}

impl Numbered<'_> {
    fn id(&mut self, thing: usize) -> Id {
        self.things.iter().position(|&known| known == thing).unwrap_or_else(|| {
            self.things.push(thing);
            self.things.len() - 1
        }) as Id
    }
}

impl Problem for Numbered<'_> {
    async fn steps(&mut self, state: Id, steps: &mut Vec<Transition>) {
        for (mv, &(from, to, cost)) in self.graph.edges.iter().enumerate() {
            if from == self.things[state as usize] {
                steps.push(Transition { mv: self.id(STATES + mv), state: self.id(to), cost: Number::Int(cost) });
            }
        }
    }

    async fn is_goal(&mut self, state: Id) -> bool {
        self.graph.goals[self.things[state as usize]]
    }

    async fn estimate(&mut self, state: Id) -> Option<Number> {
        let state = self.things[state as usize];
        let distance = self.graph.paths_from(state, 0).iter().map(|path| path.2).min().unwrap_or(20);
        Some(Number::Int(distance * self.graph.percents[state] / 100))
    }

    async fn key(&mut self, state: Id) -> Id {
        state
    }

    async fn expanding(&mut self, _state: Id, _bytes: usize) {}

    fn ids(&self) -> Id {
        self.things.len() as Id
    }

    fn forget_from(&mut self, first: Id) {
        self.things.truncate(first as usize);
    }
}

prop_compose! {
    fn graphs()(
        edges in prop::collection::vec((0..STATES, 0..STATES, 0..5_i64), 4..20),
        goals in prop::collection::vec(prop::bool::weighted(0.3), STATES - 1),
        percents in prop::collection::vec(0..=100_i64, STATES),
    ) -> Graph {
        Graph { edges, goals: [vec![false], goals].concat(), percents }
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

fn within(paths: Vec<Walk>, max_depth: Option<u32>, max_cost: Option<i64>) -> Vec<Walk> {
    let fits = |(moves, _, cost): &Walk| {
        max_depth.is_none_or(|most| moves.len() <= most as usize) && max_cost.is_none_or(|most| *cost <= most)
    };
    paths.into_iter().filter(fits).collect()
}

#[test]
fn a_free_circle_hides_no_tie_that_is_met_later() {
    let edges = vec![(3, 4, 0), (5, 0, 0), (5, 2, 0), (0, 5, 0), (4, 5, 0), (0, 3, 0)];
    let graph = Graph { edges, goals: (0..STATES).map(|state| state == 2).collect(), percents: vec![0; STATES] };
    for (strategy, max_depth) in [(IterativeDeepening, None), (DepthFirst, Some(4))] {
        let (visited, solutions) = (Visited::Global, Solutions::Optimal);
        assert_eq!(graph.answers(Settings { max_depth, visited, solutions, ..Settings::new(strategy) }).len(), 2);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn depth_first_gives_the_paths_in_order(graph in graphs()) {
        prop_assert_eq!(graph.answers(Settings::new(DepthFirst)), graph.paths_from(0, 0));
    }

    #[test]
    fn every_strategy_can_give_every_path_once(graph in graphs()) {
        for strategy in COMPLETE {
            let settings = Settings { visited: Visited::Path, solutions: Solutions::All, ..Settings::new(strategy) };
            prop_assert_eq!(sorted(graph.answers(settings)), sorted(graph.paths_from(0, 0)), "{:?}", strategy);
        }
    }

    #[test]
    fn each_goal_in_scope_is_answered_once_and_the_first_is_optimal(
        graph in graphs(),
        max_depth in prop::option::of(0..4_u32),
        max_cost in prop::option::of(0..9_i64),
        visited in prop::sample::select(vec![Visited::Path, Visited::Global]),
    ) {
        let paths = within(graph.paths_from(0, 0), max_depth, max_cost);
        let mut goals = sorted(paths.iter().map(|path| path.1));
        goals.dedup();
        for strategy in COMPLETE {
            let (max_cost, solutions) = (max_cost.map(Number::Int), Solutions::PerGoal);
            let answers = graph.answers(Settings { max_depth, max_cost, visited, solutions, ..Settings::new(strategy) });
            prop_assert!(answers.iter().all(|answer| paths.contains(answer)), "{:?}", strategy);
            prop_assert_eq!(&sorted(answers.iter().map(|path| path.1)), &goals, "{:?}", strategy);
            let measure: fn(&Walk) -> i64 = match strategy {
                Dijkstra | AStar | IdaStar => |path| path.2,
                BreadthFirst | IterativeDeepening => |path| path.0.len() as i64,
                _ => continue,
            };
            prop_assert_eq!(answers.first().map(measure), paths.iter().map(measure).min(), "{:?}", strategy);
        }
    }

    #[test]
    fn optimal_solutions_are_all_the_cheapest_paths(
        mut graph in graphs(),
        discount in prop::sample::select(vec![1, 4, 5]),
        max_depth in prop::option::of(0..5_u32),
        visited in prop::sample::select(vec![Visited::Path, Visited::Global]),
    ) {
        // Where most steps are free, ties go in circles.
        graph.edges.iter_mut().for_each(|edge| edge.2 /= discount);
        let paths = within(graph.paths_from(0, 0), max_depth, None);
        let least = paths.iter().map(|path| path.2).min();
        let cheapest = sorted(within(paths, None, least));
        for strategy in COMPLETE {
            let settings = Settings { max_depth, visited, solutions: Solutions::Optimal, ..Settings::new(strategy) };
            prop_assert_eq!(&sorted(graph.answers(settings)), &cheapest, "{:?}", strategy);
        }
    }

    #[test]
    fn a_beam_finds_real_paths_and_a_wide_one_every_goal(graph in graphs(), beam_width in 1..3_usize) {
        let paths = graph.paths_from(0, 0);
        let narrow = graph.answers(Settings { beam_width, ..Settings::new(Beam) });
        prop_assert!(narrow.iter().all(|answer| paths.contains(answer)));
        let wide = graph.answers(Settings { beam_width: STATES, ..Settings::new(Beam) });
        prop_assert_eq!(wide.len(), graph.answers(Settings::new(BreadthFirst)).len());
    }
}
