//! The explored graph, for Graphviz.

use indexmap::IndexMap;

use super::tree::{NONE, Node};
use super::{Estimates, Id, Path, Settings, Strategy, Transition};
use crate::search::dot::{Dot, Look, MAX_BOXES};
use crate::search::number::Number;

const MAX_ARROWS: usize = 4 * MAX_BOXES;

#[derive(Clone, Default)]
struct Notes {
    /// The state's place in the order of expansion.
    place: Option<u64>,
    /// What the strategy orders it by.
    rating: Option<String>,
}

#[derive(Clone, Default)]
pub struct Drawing {
    states: IndexMap<Id, Notes>,
    /// By start, move and end: the cost if known, and whether the step only ever led to a repeat.
    arrows: IndexMap<(Id, Id, Id), (Option<Number>, bool)>,
    expanded_before: Option<u64>,
    truncated: bool,
}

impl Drawing {
    /// Notes the `count`th expansion, and tells whether the drawing holds the state.
    pub fn expanded(&mut self, state: Id, count: u64) -> bool {
        let place = count - *self.expanded_before.get_or_insert(count - 1);
        self.add_state(state).map(|notes| notes.place.get_or_insert(place)).is_some()
    }

    /// Notes a step, and tells whether the drawing holds it.
    pub fn stepped(&mut self, from: Id, step: Transition, is_repeat: bool) -> bool {
        self.truncated |= self.arrows.len() >= MAX_ARROWS;
        if self.truncated || self.add_state(step.state).is_none() {
            return false;
        }
        self.arrows.entry((from, step.mv, step.state)).or_insert((Some(step.cost), true)).1 &= is_repeat;
        true
    }

    /// Notes the newest rating of a state that has not been expanded.
    pub fn rated(&mut self, state: Id, is_start: bool, rating: impl FnOnce() -> Option<String>) {
        let notes = if is_start { self.add_state(state) } else { self.states.get_mut(&state) };
        if let Some(notes) = notes.filter(|notes| notes.place.is_none()) {
            notes.rating = rating();
        }
    }

    fn add_state(&mut self, state: Id) -> Option<&mut Notes> {
        if self.states.len() >= MAX_BOXES && !self.states.contains_key(&state) {
            self.truncated = true;
            return None;
        }
        Some(self.states.entry(state).or_default())
    }

    /// The solution is drawn even where the rest was left out, up to a cap of its own.
    pub fn render(mut self, solution: Option<&Path>, mut text: impl FnMut(Id) -> String) -> String {
        let (states, moves) = solution.map_or((&[][..], &[][..]), |path| (&path.states, &path.moves));
        let states = &states[..states.len().min(MAX_BOXES)];
        let chosen: Vec<_> = states.windows(2).zip(moves).map(|(pair, &mv)| (pair[0], mv, pair[1])).collect();
        for &state in states {
            self.states.entry(state).or_default();
        }
        for &arrow in &chosen {
            self.arrows.entry(arrow).or_insert((None, false));
        }

        let mut dot = Dot::new(false);
        for (&state, Notes { place, rating }) in &self.states {
            let lines = [place.map(|place| format!("#{place}")), Some(text(state)), rating.clone()];
            let lines: Vec<_> = lines.into_iter().flatten().collect();
            dot.node(state as usize, &lines, Look::of(states.contains(&state), place.is_none()));
        }
        let moves_are_states = self.arrows.keys().all(|&(_, mv, to)| mv == to);
        for (arrow @ &(from, mv, to), &(cost, is_repeat)) in &self.arrows {
            let mv = (!moves_are_states).then(|| text(mv));
            let cost = cost.filter(|&cost| cost != Number::Int(1)).map(|cost| format!("({cost})"));
            let label = mv.into_iter().chain(cost).collect::<Vec<_>>().join(" ");
            dot.edge(from as usize, to as usize, &label, Look::of(chosen.contains(arrow), is_repeat));
        }
        dot.finish(self.truncated.then(|| format!("Truncated: {} states of a larger search", self.states.len())))
    }
}

/// The numbers that decide a node's turn, if any do.
pub fn rating(settings: &Settings, node: &Node, estimate: Number) -> Option<String> {
    let counts_cost = matches!(settings.strategy, Strategy::Dijkstra | Strategy::AStar | Strategy::IdaStar);
    let guess = match settings.estimates {
        _ if !settings.strategy.is_informed() => None,
        Estimates::All => Some(format!("estimate {estimate}")),
        Estimates::AfterStart if node.parent != NONE => Some(format!("value {}", -estimate)),
        _ => None,
    };
    let cost = counts_cost.then(|| format!("cost {}", node.cost));
    cost.into_iter().chain(guess).reduce(|cost, guess| format!("{cost}, {guess}"))
}
