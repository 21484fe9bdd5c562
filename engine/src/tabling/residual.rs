//! The residual program: the answers that rest on delayed goals, which are judged when their tables are complete.

use super::schedule::Position;
use super::well_founded::{Literal, Program, Truth};
use crate::term::{Cell, Result};
use smallvec::SmallVec;

/// What a derivation has taken for granted.
#[derive(Clone, Copy, PartialEq)]
pub enum Delay {
    /// Something that a complete table has left undefined.
    Undefined,
    /// This answer of a subgoal holds.
    Answer(Position, u32),
    /// The subgoal has no answer.
    Absence(Position),
}

impl Delay {
    const NO_ANSWER: u32 = u32::MAX;

    /// For the list of delays on the heap.
    pub fn to_cell(self) -> Cell {
        match self {
            Delay::Undefined => Cell::NIL,
            Delay::Answer(position, answer) => Cell::int(i64::from(position) << 32 | i64::from(answer)),
            Delay::Absence(position) => Delay::Answer(position, Delay::NO_ANSWER).to_cell(),
        }
    }

    pub fn from_cell(cell: Cell) -> Delay {
        match cell.as_int().map(|bits| ((bits >> 32) as Position, bits as u32)) {
            None => Delay::Undefined,
            Some((position, Delay::NO_ANSWER)) => Delay::Absence(position),
            Some((position, answer)) => Delay::Answer(position, answer),
        }
    }
}

/// One derivation of an answer.
pub struct Condition {
    pub position: Position,
    pub answer: u32,
    pub delays: SmallVec<[Delay; 2]>,
}

/// The truth of every answer of the subgoals from `first` on, in order, given what each is known to be so far.
pub fn judge(
    first: Position,
    subgoals: impl Iterator<Item = impl ExactSizeIterator<Item = Truth>> + Clone,
    conditions: &[Condition],
    check: impl Fn() -> Result<()>,
) -> Result<Vec<Truth>> {
    // The propositions are the answers, then for each subgoal that it has one, and then one that is undefined.
    let mut starts = vec![0];
    subgoals.clone().for_each(|answers| starts.push(starts[starts.len() - 1] + answers.len()));
    let answer_count = starts[starts.len() - 1];
    let undefined = answer_count + starts.len() - 1;
    let literal = |delay: Delay| match delay {
        Delay::Undefined => Literal { proposition: undefined, is_positive: false },
        Delay::Answer(position, answer) => {
            Literal { proposition: starts[(position - first) as usize] + answer as usize, is_positive: true }
        }
        Delay::Absence(position) => {
            Literal { proposition: answer_count + (position - first) as usize, is_positive: false }
        }
    };

    let mut program = Program::new(undefined + 1);
    program.add_rule(undefined, [literal(Delay::Undefined)]);
    for (position, answers) in (first..).zip(subgoals) {
        for (answer, truth) in (0..).zip(answers) {
            let holds = literal(Delay::Answer(position, answer));
            program.add_rule(literal(Delay::Absence(position)).proposition, [holds]);
            if truth == Truth::True {
                program.add_rule(holds.proposition, []);
            }
        }
    }
    for Condition { position, answer, delays } in conditions {
        program.add_rule(literal(Delay::Answer(*position, *answer)).proposition, delays.iter().copied().map(literal));
    }
    program.solve(check)
}
