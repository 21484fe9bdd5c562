//! What a search did, step by step, for the page. `page/paths.js` reads it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::frontier::Frontier;
use super::tree::{NONE, Node, NodeId, Tree};
use super::{Estimates, Id, Outcome, Path, Settings, Statistics, Strategy};
use crate::search::number::Number;
use crate::search::page::{Json, MAX_NODES, page};

/// Ties can make countless answers of a few nodes.
const MAX_EVENTS: usize = 4 * MAX_NODES;

/// What became of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    TooDear,
    Repeat,
    DeadEnd,
    /// With this estimate. IDA*'s bound or a better sibling may yet keep it off the frontier.
    Rated(Number),
}

/// A box of the page's tree. Events name it by its index.
#[derive(Clone)]
struct Arrival {
    node: Node,
    parent: Option<usize>,
    fate: Fate,
    was_opened: bool,
}

impl Arrival {
    fn awaits_frontier(&self) -> bool {
        matches!(self.fate, Fate::Rated(_)) && !self.was_opened
    }
}

#[derive(Clone)]
enum Event {
    Round { bound: Number },
    Take { arrival: usize, is_goal: bool, open: Vec<usize> },
    TooDeep,
    Open { arrivals_so_far: usize, open: Vec<usize> },
    Outcome { status: &'static str, path: Vec<usize>, expanded: u64 },
}

#[derive(Clone)]
pub struct Replay {
    settings: Settings,
    arrivals: Vec<Arrival>,
    events: Vec<Event>,
    by_node: FxHashMap<NodeId, usize>,
    /// Where the arrivals of this round, and those of this expansion, start.
    round_start: usize,
    batch_start: usize,
    taken: Option<usize>,
    is_full: bool,
}

impl Replay {
    pub fn new(settings: &Settings) -> Replay {
        let (arrivals, events, by_node) = Default::default();
        let settings = settings.clone();
        Replay { settings, arrivals, events, by_node, round_start: 0, batch_start: 0, taken: None, is_full: false }
    }

    /// A full replay notes nothing more.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn began_round(&mut self, bound: Number) {
        self.round_start = self.arrivals.len();
        self.note(Event::Round { bound });
    }

    pub fn took(&mut self, id: NodeId, is_goal: bool, frontier: &Frontier) {
        if !self.is_full {
            let arrival = self.by_node[&id];
            self.taken = Some(arrival);
            self.note(Event::Take { arrival, is_goal, open: self.open_list(frontier) });
        }
    }

    pub fn met_depth_limit(&mut self) {
        self.note(Event::TooDeep);
    }

    pub fn arrived(&mut self, node: Node, fate: Fate) {
        if self.arrivals.len() == MAX_NODES && !self.is_full {
            // Half an expansion would show a false open list.
            self.arrivals.truncate(self.batch_start);
            self.is_full = true;
        }
        if !self.is_full {
            let parent = self.by_node.get(&node.parent).copied();
            self.arrivals.push(Arrival { node, parent, fate, was_opened: false });
        }
    }

    /// Finds the arrivals that the nodes from `first` on were made of.
    pub fn opened(&mut self, tree: &Tree, first: NodeId, frontier: &Frontier) {
        if self.is_full {
            return;
        }
        let step = |node: &Node| (node.state, node.mv, node.cost);
        let mut ids: Vec<_> = (first..tree.len()).collect();
        // A stack takes the first child last.
        if self.settings.strategy.is_depth_first() {
            ids.reverse();
        }
        for id in ids {
            let mut batch = self.arrivals.iter_mut().enumerate().skip(self.batch_start);
            let made = batch.find(|(_, arrival)| arrival.awaits_frontier() && step(&arrival.node) == step(&tree[id]));
            if let Some((index, arrival)) = made {
                arrival.was_opened = true;
                self.by_node.insert(id, index);
            }
        }
        self.batch_start = self.arrivals.len();
        self.note(Event::Open { arrivals_so_far: self.arrivals.len(), open: self.open_list(frontier) });
    }

    pub fn reported(&mut self, outcome: &Outcome, statistics: Statistics) {
        if !self.is_full {
            let path = outcome.path().map_or(Vec::new(), |path| self.arrivals_along(path));
            self.note(Event::Outcome { status: outcome.status(), path, expanded: statistics.expanded });
        }
    }

    fn note(&mut self, event: Event) {
        self.is_full |= self.events.len() == MAX_EVENTS;
        if !self.is_full {
            self.events.push(event);
        }
    }

    fn open_list(&self, frontier: &Frontier) -> Vec<usize> {
        frontier.in_order().iter().map(|id| self.by_node[id]).collect()
    }

    /// A path through a tie is no branch of the tree: it reaches a repeat, and goes on from the node that it repeats.
    fn arrivals_along(&self, path: &Path) -> Vec<usize> {
        let to_taken: FxHashSet<_> = std::iter::successors(self.taken, |&at| self.arrivals[at].parent).collect();
        let mut along: Vec<usize> = Vec::new();
        for (depth, &state) in path.states.iter().enumerate() {
            let step = depth.checked_sub(1).map(|before| (path.states[before], path.moves[before]));
            let fitting = (self.round_start..self.arrivals.len()).filter(|&at| {
                let Arrival { node, parent, .. } = &self.arrivals[at];
                node.state == state && parent.map(|parent| (self.arrivals[parent].node.state, node.mv)) == step
            });
            let best = fitting.min_by_key(|at| {
                let Arrival { node, parent, .. } = &self.arrivals[*at];
                (*parent != along.last().copied(), !to_taken.contains(at), node.cost)
            });
            along.extend(best);
        }
        along
    }

    /// A full replay ends with the outcome that the search came to beyond it.
    pub fn render(&self, outcome: &Outcome, statistics: Statistics, mut text: impl FnMut(Id) -> String) -> String {
        let beyond = self.is_full.then(|| {
            let moves = outcome.path().map_or(&[][..], |path| &path.moves);
            Json::object([
                ("status", Json::text(outcome.status())),
                ("moves", Json::list(moves.iter().take(MAX_NODES).map(|&mv| Json::text(text(mv))))),
                ("length", Json::plain(moves.len())),
                ("cost", Json::optional(outcome.path().map(|path| Json::text(path.cost)))),
                ("expanded", Json::plain(statistics.expanded)),
            ])
        });
        page(&Json::object([
            ("kind", Json::text("paths")),
            ("strategy", Json::text(format_args!("{:?}", self.settings.strategy))),
            ("hasValues", Json::plain(self.settings.estimates == Estimates::AfterStart)),
            ("weight", Json::text(self.settings.weight)),
            ("cap", Json::plain(MAX_NODES)),
            ("beyond", Json::optional(beyond)),
            ("nodes", Json::list(self.arrivals.iter().map(|arrival| self.arrival_json(arrival, &mut text)))),
            ("events", Json::list(self.events.iter().map(event_json))),
        ]))
    }

    fn arrival_json(&self, arrival: &Arrival, text: &mut impl FnMut(Id) -> String) -> Json {
        let Settings { strategy, estimates, weight, .. } = self.settings;
        let (node, is_start) = (&arrival.node, arrival.node.parent == NONE);
        let has_value = estimates == Estimates::AfterStart;
        let (fate, estimate) = match arrival.fate {
            Fate::TooDear => ("TooDear", None),
            Fate::Repeat => ("Repeat", None),
            Fate::DeadEnd => ("DeadEnd", None),
            Fate::Rated(estimate) => (if arrival.was_opened { "Open" } else { "Rated" }, Some(estimate)),
        };
        let estimate = estimate.filter(|_| strategy.is_informed() && !(has_value && is_start));
        let guess = estimate.map(|estimate| if has_value { -estimate } else { estimate });
        let adds_cost = matches!(strategy, Strategy::AStar | Strategy::IdaStar);
        let sum = estimate.filter(|_| adds_cost).map(|estimate| node.cost + weight * estimate);
        Json::object([
            ("parent", Json::optional(arrival.parent.map(Json::plain))),
            ("state", Json::text(text(node.state))),
            ("move", Json::text(text(node.mv))),
            ("fate", Json::text(fate)),
            ("g", Json::text(node.cost)),
            ("h", Json::optional(guess.map(Json::text))),
            ("f", Json::optional(sum.map(Json::text))),
        ])
    }
}

fn event_json(event: &Event) -> Json {
    let indexes = |list: &[usize]| Json::list(list.iter().map(Json::plain));
    match event {
        Event::Round { bound } => Json::event("round", [("bound", Json::text(bound))]),
        Event::Take { arrival, is_goal, open } => Json::event(
            "take",
            [("node", Json::plain(arrival)), ("isGoal", Json::plain(is_goal)), ("open", indexes(open))],
        ),
        Event::TooDeep => Json::event("tooDeep", []),
        Event::Open { arrivals_so_far, open } => {
            Json::event("open", [("nodes", Json::plain(arrivals_so_far)), ("open", indexes(open))])
        }
        Event::Outcome { status, path, expanded } => Json::event(
            "outcome",
            [("status", Json::text(status)), ("path", indexes(path)), ("expanded", Json::plain(expanded))],
        ),
    }
}
