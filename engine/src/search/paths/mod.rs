//! Searching for a path. Every strategy is the one loop of [`Search`] over a different frontier.

mod buckets;
mod drawing;
mod frontier;
mod repeats;
mod replay;
mod routes;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod watch;

pub use search::Search;
pub use watch::Watch;

use super::allowance::{Allowance, Limit};
use super::number::Number;

/// Names a state, a move or a key. A problem numbers them from zero, and equal things get equal numbers.
pub type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub mv: Id,
    pub state: Id,
    pub cost: Number,
}

pub trait Problem {
    /// Appends the steps out of a state. No cost is negative.
    async fn steps(&mut self, state: Id, steps: &mut Vec<Transition>);

    async fn is_goal(&mut self, state: Id) -> bool;

    /// Lower is better, and `None` is a dead end.
    async fn estimate(&mut self, state: Id) -> Option<Number>;

    /// States with the same key count as repeats of each other.
    async fn key(&mut self, state: Id) -> Id;

    /// Tells that a state has been taken for expansion, and how much memory the search holds.
    async fn expanding(&mut self, state: Id, bytes: usize);

    /// Lets the problem's owner stop a search that has long had nothing to ask.
    async fn pause(&mut self) {}

    /// How many ids are in use.
    fn ids(&self) -> Id;

    /// The search no longer holds any id from `first` on, so they may name other things.
    fn forget_from(&mut self, first: Id);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    DepthFirst,
    BreadthFirst,
    IterativeDeepening,
    HillClimbing,
    BestFirst,
    Beam,
    Dijkstra,
    AStar,
    IdaStar,
}

impl Strategy {
    pub fn is_depth_first(self) -> bool {
        matches!(self, Self::DepthFirst | Self::HillClimbing | Self::IterativeDeepening | Self::IdaStar)
    }

    fn is_informed(self) -> bool {
        matches!(self, Self::HillClimbing | Self::BestFirst | Self::Beam | Self::AStar | Self::IdaStar)
    }
}

/// Which earlier states a step may not return to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visited {
    None,
    Parent,
    Path,
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solutions {
    PerGoal,
    Optimal,
    All,
}

/// Which states [`Problem::estimate`] knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Estimates {
    None,
    AfterStart,
    All,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub strategy: Strategy,
    pub estimates: Estimates,
    pub weight: Number,
    pub beam_width: usize,
    pub backtrack: bool,
    pub visited: Visited,
    pub max_depth: Option<u32>,
    pub max_cost: Option<Number>,
    pub allowance: Allowance,
    pub best_on_limit: bool,
    pub solutions: Solutions,
    /// Without it answers carry no steps, and each takes constant time.
    pub wants_steps: bool,
    pub draw: bool,
    pub replay: bool,
}

impl Settings {
    pub fn new(strategy: Strategy) -> Settings {
        let (visited, solutions) = if strategy.is_depth_first() {
            (Visited::Path, Solutions::All)
        } else {
            (Visited::Global, Solutions::PerGoal)
        };
        Settings {
            strategy,
            estimates: Estimates::None,
            weight: Number::Int(1),
            beam_width: 10,
            backtrack: true,
            visited,
            max_depth: None,
            max_cost: None,
            allowance: Allowance::default(),
            best_on_limit: false,
            solutions,
            wants_steps: true,
            draw: false,
            replay: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The start first and `end` last, or nothing unless [`Settings::wants_steps`].
    pub states: Vec<Id>,
    pub moves: Vec<Id>,
    pub end: Id,
    pub cost: Number,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Found(Path),
    /// With the path to the most promising state, if [`Settings::best_on_limit`].
    Stopped(Limit, Option<Path>),
    Exhausted,
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Outcome::Found(_) => "solved",
            Outcome::Stopped(Limit::Nodes, _) => "max_nodes",
            Outcome::Stopped(Limit::Time, _) => "time_limit",
            Outcome::Exhausted => "exhausted",
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Outcome::Found(path) | Outcome::Stopped(_, Some(path)) => Some(path),
            Outcome::Stopped(_, None) | Outcome::Exhausted => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub expanded: u64,
    pub generated: u64,
    pub duplicates: u64,
    pub max_frontier: usize,
}
