//! Running a task. A choice point owns it and keeps its arguments.

use super::ARGUMENTS;
use super::dispatch::{FAIL, Ip, Routine};
use super::owners::Owned;
use crate::machine::{Event, Machine, Step, Task};
use crate::term::{Atom, Cell, Functor};

pub struct Suspended {
    /// Taken out while it runs, and once it has ended.
    pub task: Option<Box<dyn Task>>,
    pub bytes: usize,
    /// It waits for a goal, not for a redo.
    pub is_calling: bool,
    module: Atom,
    culprit: Option<Functor>,
}

static BACKTRACKED: Routine = Routine::new(|m| {
    let owner = m.core.owners.all.len() - 1;
    let is_calling = matches!(&m.core.owners.all[owner].owned, Owned::Task(task) if task.is_calling);
    m.resume_task(owner, if is_calling { Event::Failed } else { Event::Redo })
});

static SOLVED: Routine = Routine::new(|m| {
    let [owner, goal] = m.core.pop_frame();
    m.resume_task(owner.int_value() as usize, Event::Solved(m.heap.follow(goal)))
});

impl Machine {
    /// `culprit` is the built-in that its errors are blamed on.
    pub(super) fn start_task(&mut self, task: Box<dyn Task>, culprit: Option<Functor>, arity: usize) -> Ip {
        self.push_choice(BACKTRACKED.ip(), ARGUMENTS..ARGUMENTS + arity);
        let suspended = Suspended { task: Some(task), bytes: 0, is_calling: false, module: self.module, culprit };
        self.core.own(Owned::Task(suspended));
        self.resume_task(self.core.owners.all.len() - 1, Event::Start)
    }

    pub(super) fn resume_task(&mut self, owner: usize, event: Event) -> Ip {
        let level = self.core.owners.all[owner].level;
        let Owned::Task(Suspended { task, module, culprit, .. }) = &mut self.core.owners.all[owner].owned else {
            return FAIL.ip();
        };
        let (Some(mut task), module, culprit) = (task.take(), *module, *culprit) else { return FAIL.ip() };
        (self.module, self.core.task) = (module, Some(level));
        self.core.restore_registers(self.core.choice_at(level), ARGUMENTS);
        let step = task.resume(self, event);
        self.core.task = None;
        if let Ok(waits @ (Step::Call(_) | Step::Next | Step::Yield)) = &step {
            self.suspend_task(owner, task, !matches!(waits, Step::Yield));
        }
        match step {
            Ok(Step::Call(goal)) => {
                self.core.push_frame(&[Cell::size(owner), goal], SOLVED.ip());
                self.call(goal, module)
            }
            Ok(Step::Next) => self.backtrack(),
            Ok(Step::Yield) => match self.count_inference() {
                Ok(()) => self.proceed(),
                Err(fault) => self.raise(*fault, None),
            },
            Ok(end @ (Step::Done | Step::Fail)) => {
                self.cut(self.core.choice_at(level).previous());
                if matches!(end, Step::Done) { self.proceed() } else { self.backtrack() }
            }
            Err(fault) => self.raise(*fault, culprit),
        }
    }

    #[inline]
    fn suspend_task(&mut self, owner: usize, task: Box<dyn Task>, is_calling: bool) {
        let owners = &mut self.core.owners;
        let Owned::Task(suspended) = &mut owners.all[owner].owned else { return };
        let bytes = size_of_val(&*task) + task.bytes();
        let before = std::mem::replace(&mut suspended.bytes, bytes);
        (suspended.task, suspended.is_calling) = (Some(task), is_calling);
        owners.task_bytes = owners.task_bytes + bytes - before;
        self.note_growth(bytes.saturating_sub(before));
    }

    /// For the running task: drops its goal's choice points, and the bindings and terms made since it began.
    #[inline]
    pub fn rewind(&mut self) {
        self.cut(self.core.choice_at(self.core.task.expect("only a task rewinds")));
        if self.core.cleanups.is_empty() {
            return self.restore_state();
        }
        let handlers: Vec<_> = self.core.cleanups.drain(..).map(|handler| self.heap.record(handler)).collect();
        self.restore_state();
        self.core.cleanups.extend(handlers.iter().map(|handler| self.heap.load(handler)));
    }
}
