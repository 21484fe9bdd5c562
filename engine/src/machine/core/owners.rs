//! Choice points that own something off the stack, and the cuts that release it.

use super::Core;
use super::clauses::Iteration;
use super::stack::{Choice, Level};
use super::tasks::Suspended;
use crate::machine::Machine;
use crate::term::{Cell, Store};

#[derive(Default)]
pub struct Owners {
    /// Oldest first.
    pub all: Vec<Owner>,
    pub task_bytes: usize,
}

pub struct Owner {
    pub level: Level,
    pub owned: Owned,
}

pub enum Owned {
    Clauses(Iteration),
    Task(Suspended),
    /// The handler is the choice point's saved cell.
    Cleanup,
    /// The evaluation of a table.
    Generator,
}

impl Owned {
    /// Whether it is a task that takes the faults of the goal that it is calling.
    pub fn catches(&self) -> bool {
        let Owned::Task(Suspended { is_calling: true, task: Some(task), .. }) = self else { return false };
        task.catches()
    }
}

impl Store for Owners {
    fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + self.task_bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.all.iter().all(|owner| match &owner.owned {
            Owned::Task(suspended) => suspended.task.as_ref().is_some_and(|task| task.show_cells(visit)),
            _ => true,
        })
    }
}

impl Core {
    /// Gives something to the newest choice point.
    #[inline]
    pub(super) fn own(&mut self, owned: Owned) {
        debug_assert!(self.choice > self.guard || self.owners.all.is_empty());
        self.owners.all.push(Owner { level: self.level(self.choice), owned });
        self.guard = self.choice;
    }

    #[inline]
    pub(super) fn disown(&mut self) -> Option<Owner> {
        let owner = self.owners.all.pop();
        self.guard = self.choice_at(self.owners.all.last().map_or(0, |owner| owner.level));
        owner
    }
}

impl Machine {
    /// Drops the choice points newer than `choice`. Their cleanup handlers join those that wait to run.
    #[inline]
    pub(super) fn cut(&mut self, choice: Choice) {
        if choice < self.core.guard {
            self.release_owners(choice);
        }
        self.set_choice(choice);
    }

    fn release_owners(&mut self, choice: Choice) {
        while choice < self.core.guard
            && let Some(Owner { level, owned }) = self.core.disown()
        {
            match owned {
                Owned::Clauses(iteration) => self.program.db.with_clauses(iteration.pred, |clauses| clauses.finish()),
                Owned::Task(Suspended { task, bytes, .. }) => {
                    self.core.owners.task_bytes -= bytes;
                    task.into_iter().for_each(|task| task.abandon(&mut self.world));
                }
                Owned::Generator => self.abandon_subgoal(),
                Owned::Cleanup => {
                    let [handler] = self.core.choice_at(level).cells();
                    self.core.cleanups.push(handler);
                    self.heap.ring();
                }
            }
        }
    }
}
