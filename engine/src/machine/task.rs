//! Rust code that calls goals or has several answers.
//!
//! Rust code never re-enters the machine. A [`Task`] returns a [`Step`] that says what it wants, and is resumed with
//! an [`Event`]. A choice point owns it, so a cut or an exception drops it.
//!
//! The heap may be collected between two resumptions, so a task keeps [`Record`](crate::term::Record)s, never cells.
//! The built-in's arguments (`Machine::argument`) and module are restored each time.

use super::{Machine, World};
use crate::term::{Cell, Fault, Result};

pub enum Event {
    Start,
    /// Backtracking has come back after `Step::Yield`.
    Redo,
    /// The goal of `Step::Call` has an answer; here it is, with its bindings. They stay until `Machine::rewind`.
    Solved(Cell),
    /// The goal has no answer, or no more.
    Failed,
    /// The goal raised this: `Fault::Thrown` or `Fault::Abort`. Only for a task that `catches`.
    Raised(Box<Fault>),
}

pub enum Step {
    /// Succeed with the bindings as they are, and end.
    Done,
    Fail,
    /// Succeed, and be resumed with `Event::Redo` on backtracking. Rewind first if a goal has been solved.
    Yield,
    /// Run a goal in the built-in's module. Rewind first if a goal has been solved and its bindings are not wanted.
    Call(Cell),
    /// After `Event::Solved`: ask the same goal for its next answer.
    Next,
}

impl From<bool> for Step {
    fn from(succeeded: bool) -> Step {
        if succeeded { Step::Done } else { Step::Fail }
    }
}

pub trait Task: Send {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step>;

    /// Whether it must hear of exceptions and aborts in its goals. It passes one on by returning it.
    fn catches(&self) -> bool {
        false
    }

    /// A cut or an exception drops it before its end. It may tell the world, but can neither raise nor call.
    fn abandon(self: Box<Self>, _world: &mut World) {}

    /// What it holds off the heap, for the memory limit. Asked after every step.
    fn bytes(&self) -> usize {
        0
    }

    /// Shows `visit` the cells of all its records, or returns false. No atom is reclaimed while a task that returns
    /// false is alive.
    fn show_cells(&self, _visit: &mut dyn FnMut(&[Cell])) -> bool {
        false
    }
}
