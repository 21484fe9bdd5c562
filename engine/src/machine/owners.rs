//! Choice points that own something off the stack, and the cuts that release it.

use super::Machine;
use super::interpret::Iteration;
use super::stack::{Choice, Level};
use super::task::Suspended;

pub struct Owner {
    pub level: Level,
    pub owned: Owned,
}

pub enum Owned {
    Clauses(Iteration),
    Task(Suspended),
    /// The handler is the choice point's saved cell.
    Cleanup,
}

impl Machine {
    /// Gives something to the newest choice point.
    #[inline]
    pub(super) fn own(&mut self, owned: Owned) {
        self.owners.push(Owner { level: self.level(self.choice), owned });
        self.guard = self.choice;
    }

    #[inline]
    pub(super) fn disown(&mut self) -> Option<Owner> {
        let owner = self.owners.pop();
        self.guard = self.choice_at(self.owners.last().map_or(0, |owner| owner.level));
        owner
    }

    /// Drops the choice points newer than `choice`. Their cleanup handlers join those that wait to run.
    #[inline]
    pub(super) fn cut(&mut self, choice: Choice) {
        while choice < self.guard
            && let Some(Owner { level, owned }) = self.disown()
        {
            match owned {
                Owned::Clauses(iteration) => self.db.with_clauses(iteration.pred, |clauses| clauses.finish()),
                Owned::Task(task) => self.limits.task_bytes -= task.bytes,
                Owned::Cleanup => {
                    self.cleanups.push(self.choice_at(level).cell(0));
                    self.heap_limit = 0;
                }
            }
        }
        self.set_choice(choice);
    }
}
