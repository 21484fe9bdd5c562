//! What negamax tells of its work, for the drawing and the page. It is all out of line, to keep the search small.

use super::call::Call;
use super::drawing::{Drawing, Edge};
use super::replay::{Moment, Replay};
use super::score::Score;
use super::table::Bound;
use super::{Rules, Settings};
use crate::search::number::Number;

pub struct Watch<P, M> {
    pub drawing: Option<Drawing<P, M>>,
    pub replay: Option<Replay<P, M>>,
}

impl<P: Clone, M: Clone> Watch<P, M> {
    /// `None` if nobody watches.
    pub fn new(root: &P, settings: &Settings) -> Option<Box<Self>> {
        (settings.draw || settings.replay).then(|| {
            let drawing = settings.draw.then(|| Drawing::new(root));
            Box::new(Watch { drawing, replay: settings.replay.then(|| Replay::new(root, settings)) })
        })
    }

    /// A move leads to a position, or was pruned.
    #[cold]
    pub fn visit(&mut self, ply: usize, edge: Edge<M>, position: Option<&P>) {
        if let Some(replay) = &mut self.replay {
            replay.visit(ply, edge.clone(), position);
        }
        if let Some(drawing) = &mut self.drawing {
            drawing.visit(ply, edge, position);
        }
    }

    #[cold]
    pub fn enter<R: Rules<Position = P>>(&mut self, ply: usize, edge: Edge<M>, call: &Call<R>) {
        self.visit(ply, edge, Some(&call.position));
        self.call(ply, call);
    }

    /// The newest position of a ply is searched, perhaps not for the first time.
    #[cold]
    pub fn call<R: Rules>(&mut self, ply: usize, call: &Call<R>) {
        if let Some(drawing) = &mut self.drawing {
            drawing.again(ply);
        }
        self.note(ply, Moment::Call { alpha: shown(call.alpha), beta: shown(call.beta), flips: call.flips });
    }

    /// The mover at a ply has a better value than before, by the newest move or without moving.
    #[cold]
    pub fn improve(&mut self, ply: usize, value: impl Score, alpha: impl Score, by_move: bool, cuts: bool) {
        // It is part of the story of the ply below, and is left out with that.
        self.note(ply + 1, Moment::Best { value: shown(value), alpha: shown(alpha), by_move, cuts });
    }

    #[cold]
    pub fn value(&mut self, ply: usize, value: Number, bound: Bound, source: Source) {
        if let Some(drawing) = &mut self.drawing {
            let relation = match bound {
                Bound::Exact => "",
                Bound::AtLeast => "≥ ",
                Bound::AtMost => "≤ ",
            };
            let note = if source == Source::Table { " (table)" } else { "" };
            drawing.annotate(ply, || format!("{relation}{value}{note}"));
        }
        self.note(ply, Moment::Value { value, bound, source });
    }

    fn note(&mut self, ply: usize, moment: Moment<P, M>) {
        if let Some(replay) = &mut self.replay {
            replay.note(ply, moment);
        }
    }
}

/// Where a position's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Leaf,
    Table,
    Search,
}

/// A game with integer values has an integer for infinity.
fn shown<V: Score>(value: V) -> Number {
    if value == V::INFINITY {
        Number::INFINITY
    } else if value == -V::INFINITY {
        -Number::INFINITY
    } else {
        value.to_number()
    }
}
