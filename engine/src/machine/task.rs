//! Native code that calls goals or has several answers.
//!
//! Native code never re-enters the machine. A [`Task`] returns a [`Step`] that says what it wants, and is resumed with
//! an [`Event`]. A choice point owns it, so a cut or an exception drops it.
//!
//! The heap may be collected between two resumptions, so a task keeps [`Record`](crate::term::Record)s, never cells.
//! The built-in's arguments (`Machine::argument`) and module are restored each time.

use super::dispatch::{FAIL, Ip, Routine};
use super::owners::Owned;
use super::stack::Level;
use super::{ARGUMENTS, Machine};
use crate::term::{Atom, Cell, Fault, Functor, Result};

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

pub struct Suspended {
    /// Taken out while it runs.
    pub task: Option<Box<dyn Task>>,
    pub bytes: usize,
    /// It waits for a goal, not for a redo.
    pub is_calling: bool,
    module: Atom,
    culprit: Option<Functor>,
}

/// The task that is being resumed.
#[derive(Default)]
pub struct Running(Level);

static BACKTRACKED: Routine = Routine::new(|m| {
    let owner = m.owners.len() - 1;
    let is_calling = matches!(&m.owners[owner].owned, Owned::Task(task) if task.is_calling);
    m.resume_task(owner, if is_calling { Event::Failed } else { Event::Redo })
});

static SOLVED: Routine = Routine::new(|m| {
    let [owner, goal] = m.pop_frame();
    m.resume_task(owner.int_value() as usize, Event::Solved(m.follow(goal)))
});

impl Machine {
    pub(super) fn start_task(&mut self, task: Box<dyn Task>, culprit: Option<Functor>) -> Ip {
        self.push_choice(BACKTRACKED.ip(), ARGUMENTS..ARGUMENTS + culprit.map_or(0, Functor::arity));
        self.own(Owned::Task(Suspended {
            task: Some(task),
            bytes: 0,
            is_calling: false,
            module: self.module,
            culprit,
        }));
        self.resume_task(self.owners.len() - 1, Event::Start)
    }

    pub(super) fn resume_task(&mut self, owner: usize, event: Event) -> Ip {
        let level = self.owners[owner].level;
        let Owned::Task(Suspended { task, module, culprit, .. }) = &mut self.owners[owner].owned else {
            return FAIL.ip();
        };
        let (Some(mut task), module, culprit) = (task.take(), *module, *culprit) else { return FAIL.ip() };
        (self.module, self.task) = (module, Running(level));
        self.restore_registers(self.choice_at(level), ARGUMENTS);
        let step = task.resume(self, event);
        if let Owned::Task(suspended) = &mut self.owners[owner].owned {
            let bytes = task.bytes();
            self.limits.task_bytes = self.limits.task_bytes + bytes - suspended.bytes;
            let growth = bytes.saturating_sub(suspended.bytes);
            suspended.is_calling = matches!(step, Ok(Step::Call(_) | Step::Next));
            (suspended.task, suspended.bytes) = (Some(task), bytes);
            self.check_growth_soon(growth);
        }
        match step {
            Ok(Step::Call(goal)) => {
                self.push_frame(&[Cell::size(owner), goal], SOLVED.ip());
                self.call(goal, module)
            }
            Ok(Step::Next) => self.backtrack(),
            Ok(Step::Yield) => match self.count_step() {
                Ok(()) => self.proceed(),
                Err(fault) => self.raise(*fault, None),
            },
            Ok(end @ (Step::Done | Step::Fail)) => {
                self.cut(self.choice_at(level).previous());
                if matches!(end, Step::Done) { self.proceed() } else { self.backtrack() }
            }
            Err(fault) => self.raise(*fault, culprit),
        }
    }

    /// For the running task: drops its goal's choice points, and the bindings and terms made since it began.
    #[inline]
    pub fn rewind(&mut self) {
        self.cut(self.choice_at(self.task.0));
        if self.cleanups.is_empty() {
            return self.restore_state();
        }
        let handlers: Vec<_> = self.cleanups.drain(..).map(|handler| self.heap.record(handler)).collect();
        self.restore_state();
        self.cleanups.extend(handlers.iter().map(|handler| self.heap.load(handler)));
    }
}
