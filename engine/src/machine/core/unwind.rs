//! `catch/3`, cleanup handlers, and the unwinding that an exception does through them.

use super::dispatch::{FAIL, Ip, NEVER_RESUMED, Routine};
use super::owners::Owned;
use super::query::EXHAUSTED;
use super::stack::{Choice, Frame};
use super::{ARGUMENTS, Outcome};
use crate::machine::{Event, Machine, Step, Task};
use crate::term::{Cell, Fault, Functor, Record, Result, atoms};

/// Marks the choice point of a `catch/3`, which saves the catcher, the recovery goal and their module. Going on to
/// the next choice point counts no step, so a budget cannot end between the goal's failure and that of the catch.
pub static CATCH: Routine = Routine::new(|m| {
    m.set_choice(m.core.choice.previous());
    m.restore_state();
    m.core.choice.alternative()
});

pub static CATCH_EXIT: Routine = Routine::new(|m| {
    let choice = m.core.choice;
    if choice.alternative() == CATCH.ip() && choice.frame() == m.core.frame {
        m.set_choice(choice.previous());
    }
    let [] = m.core.pop_frame();
    m.proceed()
});

/// Marks the choice point of a `call_cleanup/2`, which saves the handler.
static GUARD: Routine = Routine::new(|m| {
    m.cut(m.core.choice.previous());
    m.backtrack()
});

static GUARD_EXIT: Routine = Routine::new(|m| {
    let [guard] = m.core.pop_frame();
    if m.core.marked(guard) == m.core.choice {
        m.cut(m.core.choice.previous());
    }
    m.proceed()
});

/// A step of its own, since what takes a fault may raise it again at once, any number of times over.
static UNWIND: Routine = Routine::new(|m| match std::mem::replace(&mut m.core.outcome, Outcome::Failed) {
    Outcome::Raised(fault) => m.unwind(fault),
    _ => FAIL.ip(),
});

impl Machine {
    pub(super) fn catch(&mut self, goal: Cell, catcher: Cell, recovery: Cell) -> Ip {
        self.core.push_frame(&[], CATCH_EXIT.ip());
        self.core.x[..3].copy_from_slice(&[catcher, recovery, self.module.into()]);
        self.push_choice(CATCH.ip(), 0..3);
        self.call(goal, self.module)
    }

    pub(super) fn call_with_cleanup(&mut self, goal: Cell, handler: Cell) -> Ip {
        self.core.x[0] = self.heap.qualify(handler, self.module);
        self.push_choice(GUARD.ip(), 0..1);
        self.core.own(Owned::Cleanup);
        self.core.push_frame(&[self.core.mark(self.core.choice)], GUARD_EXIT.ip());
        self.call(goal, self.module)
    }

    /// Records a fault that the built-in `culprit` raised, and returns the step that unwinds to whatever takes it.
    #[cold]
    pub(super) fn raise(&mut self, fault: Fault, culprit: Option<Functor>) -> Ip {
        let mut fault = self.as_catchable(fault);
        let is_passed_on =
            matches!(fault, Fault::Thrown(_)) || matches!(fault, Fault::Abort(_)) && self.limits.is_aborting();
        if !is_passed_on {
            self.note_trace();
        }
        if let Fault::Abort(_) = fault {
            self.limits.go_on_aborting(&self.heap.meter);
        } else if !is_passed_on {
            let ball = self.heap.ball(fault, culprit);
            let record = self.heap.record(ball);
            self.disarm_catches(ball, &record);
            self.core.trace.ball.replace(record.cells());
            fault = Fault::Thrown(record);
        }
        self.core.outcome = Outcome::Raised(Box::new(fault));
        UNWIND.ip()
    }

    /// As in SWI-Prolog, a catcher must match before the bindings made under it are undone, as well as after. This
    /// disarms those that do not, up to the first that does or to a task that takes the ball.
    fn disarm_catches(&mut self, ball: Cell, record: &Record) {
        let (mut active, mut owners_left, mut copy) = (self.core.frame, self.core.owners.all.len(), None);
        for choice in self.core.choice.and_older() {
            while active > choice.frame() {
                active = active.parent();
            }
            let owner = self.core.owners.all[..owners_left].last();
            if let Some(owner) = owner.filter(|owner| owner.level == self.core.level(choice)) {
                if owner.owned.catches() {
                    return;
                }
                owners_left -= 1;
            } else if choice.alternative() == EXHAUSTED.ip() {
                return;
            } else if choice.alternative() == CATCH.ip() && active == choice.frame() {
                let ([catcher], heap) = (choice.cells(), &mut self.heap);
                // What matches the ball matches its copy, which then need not be made.
                if heap.can_unify(catcher, ball) {
                    return;
                }
                let copy = *copy.get_or_insert_with(|| heap.load(record));
                if heap.can_unify(catcher, copy) {
                    return;
                }
                choice.set_alternative(NEVER_RESUMED.ip());
            }
        }
    }

    fn unwind(&mut self, fault: Box<Fault>) -> Ip {
        // Frames and choice points both get older downwards, so one walk finds which catches are still active.
        let mut active: Frame = self.core.frame;
        self.heap.waiting.clear();
        loop {
            if !self.limits.runs_handlers() {
                self.core.cleanups.clear();
            } else if !self.core.cleanups.is_empty() {
                return self.clean_up_and_raise(fault, active);
            }
            let choice = self.core.choice;
            while active > choice.frame() {
                active = active.parent();
            }
            if self.takes(choice, active, &fault) {
                return self.deliver(fault);
            } else if choice.alternative() == GUARD.ip() {
                self.go_back_to_choice();
            }
            self.cut(choice.previous());
        }
    }

    fn go_back_to_choice(&mut self) {
        self.restore_state();
        self.core.bags.abandon(self.core.level(self.core.choice));
    }

    /// Whether the newest choice point stops a fault.
    fn takes(&mut self, choice: Choice, active: Frame, fault: &Fault) -> bool {
        match fault {
            Fault::Thrown(ball) if choice.alternative() == CATCH.ip() && active == choice.frame() => {
                self.restore_state();
                let ([catcher], ball) = (choice.cells(), self.heap.load(ball));
                self.heap.can_unify(catcher, ball)
            }
            _ => choice.alternative() == EXHAUSTED.ip() || self.catching_task().is_some(),
        }
    }

    fn catching_task(&self) -> Option<usize> {
        let owners = &self.core.owners.all;
        (self.core.choice == self.core.guard && owners.last()?.owned.catches()).then(|| owners.len() - 1)
    }

    /// Runs the waiting handlers on the very terms that they were given, with only the `active` catches around them.
    fn clean_up_and_raise(&mut self, fault: Box<Fault>, active: Frame) -> Ip {
        self.limits.begin_handler(self.core.level(self.core.choice));
        (self.core.frame, self.core.continuation) = (active, NEVER_RESUMED.ip());
        self.core.x[ARGUMENTS] = self.heap.compound(atoms::CALL, &self.core.cleanups);
        self.core.cleanups.clear();
        let held_before = self.hold_time_limits();
        self.start_task(Box::new(Unwinding { done: 0, fault: Some(fault), held_before }), None, 1)
    }

    /// Hands a fault to the newest choice point.
    fn deliver(&mut self, fault: Box<Fault>) -> Ip {
        self.go_back_to_choice();
        self.core.shrink_stack();
        if let Some(owner) = self.catching_task() {
            return self.resume_task(owner, Event::Raised(fault));
        } else if self.core.choice.alternative() == EXHAUSTED.ip() {
            return self.stop(Outcome::Raised(fault));
        }
        let [catcher, recovery, module] = self.core.choice.cells();
        self.set_choice(self.core.choice.previous());
        let [] = self.core.pop_frame();
        let ball = self.heap.ball(*fault, None);
        self.heap.unify(catcher, ball);
        self.call(recovery, module.as_atom().unwrap_or(atoms::USER))
    }
}

/// Runs the cleanup handlers that are the arguments of its own argument, whatever becomes of them, and then raises
/// the fault again.
struct Unwinding {
    done: usize,
    fault: Option<Box<Fault>>,
    held_before: usize,
}

impl Task for Unwinding {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Raised(fault) = event
            && matches!(*fault, Fault::Abort(_))
        {
            m.limits.count_stopped_handler();
            if !matches!(self.fault.as_deref(), Some(Fault::Abort(_))) {
                self.fault = Some(fault);
            }
        }
        m.rewind();
        self.done += 1;
        match m.heap.args(m.argument(0)).get(self.done - 1).filter(|_| m.limits.runs_handlers()) {
            Some(&handler) => Ok(Step::Call(handler)),
            None => {
                m.resume_time_limits(self.held_before);
                self.fault.take().map_or(Ok(Step::Fail), Err)
            }
        }
    }

    fn catches(&self) -> bool {
        true
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        if let Some(Fault::Thrown(ball)) = self.fault.as_deref() {
            visit(ball.cells());
        }
        true
    }
}
