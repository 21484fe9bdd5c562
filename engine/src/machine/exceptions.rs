//! `catch/3`, unwinding, and the record of where an exception came from.

use super::dispatch::{Ip, Routine};
use super::owners::Owned;
use super::query::EXHAUSTED;
use super::stack::{Choice, Frame};
use super::{Event, Machine, Step, Task};
use crate::code::{PredId, Source};
use crate::term::{Cell, Fault, Functor, Record, Result, atoms};

/// Marks the choice point of a `catch/3`, which saves the catcher, the recovery goal and their module.
static CATCH: Routine = Routine::new(|m| {
    m.set_choice(m.choice.previous());
    m.backtrack()
});

static CATCH_EXIT: Routine = Routine::new(|m| {
    if m.choice.alternative() == CATCH.ip() && m.choice.frame() == m.frame {
        m.set_choice(m.choice.previous());
    }
    let [] = m.pop_frame();
    m.proceed()
});

/// A step of its own, since what takes a fault may raise it again at once, any number of times over.
static UNWIND: Routine = Routine::new(|m| match std::mem::replace(&mut m.outcome, super::Outcome::Failed) {
    super::Outcome::Raised(fault) => m.unwind(*fault),
    _ => m.backtrack(),
});

/// How many times an abort lets cleanup handlers run. One that keeps making new ones cannot hold it up for longer.
const MAX_ABORTED_CLEANUPS: usize = 64;

/// The code addresses that were active when the last exception was raised, innermost first.
#[derive(Default)]
pub struct Trace {
    addresses: Vec<Ip>,
    pub ball: Record,
    pub stack_bytes: usize,
}

impl Machine {
    pub fn catch(&mut self, goal: Cell, catcher: Cell, recovery: Cell) -> Ip {
        self.push_frame(&[], CATCH_EXIT.ip());
        self.x[..3].copy_from_slice(&[catcher, recovery, self.module.into()]);
        self.push_choice(CATCH.ip(), 0..3);
        self.call(goal, self.module)
    }

    /// The term that a fault stands for. `culprit` is the built-in that raised it.
    pub fn ball(&mut self, fault: Fault, culprit: Option<Functor>) -> Cell {
        match fault {
            Fault::Ball(ball) => ball,
            Fault::Thrown(record) => self.load(&record),
            Fault::Abort(_) => self.atom("$aborted"),
            Fault::Error { name, parts, message, culprit: blamed } => {
                let parts: Vec<Cell> = parts.iter().map(|part| part.build(self)).collect();
                let formal = self.term(name, &parts);
                let culprit = culprit.filter(|culprit| !self.atoms.text(culprit.name()).starts_with('$'));
                let culprit =
                    culprit.map(|culprit| self.indicator(culprit)).map(|culprit| self.qualify(culprit, atoms::SYSTEM));
                let culprit = blamed.map(|function| self.indicator(function)).or(culprit);
                let message = message.map(|message| self.atom(&message));
                let details = [culprit, message].map(|detail| detail.unwrap_or_else(|| self.var()));
                let context = self.term("context", &details);
                self.compound(atoms::ERROR, &[formal, context])
            }
        }
    }

    /// Unwinds to whatever takes the fault, and returns where to go on.
    #[cold]
    pub(super) fn raise(&mut self, fault: Fault, culprit: Option<Functor>) -> Ip {
        let fault = self.as_catchable(fault);
        let fault = match fault {
            Fault::Thrown(_) => fault,
            Fault::Abort(_) if self.limits.aborts > 0 => fault,
            Fault::Abort(_) => {
                self.note_trace();
                fault
            }
            _ => {
                self.note_trace();
                let ball = self.ball(fault, culprit);
                let ball = self.record(ball);
                self.trace.ball.replace(ball.cells());
                Fault::Thrown(ball)
            }
        };
        self.outcome = super::Outcome::Raised(Box::new(fault));
        UNWIND.ip()
    }

    fn unwind(&mut self, fault: Fault) -> Ip {
        let (mut handlers, mut handler_bytes) = (Vec::new(), 0);
        let runs_handlers = self.limits.aborts + 1 < MAX_ABORTED_CLEANUPS;
        // Frames and choice points both get older downwards, so one walk finds which catches are still active.
        let mut active: Frame = self.frame;
        loop {
            for handler in self.cleanups.drain(..).filter(|_| runs_handlers) {
                let handler = self.heap.record(handler);
                handler_bytes += handler.bytes();
                handlers.push(handler);
            }
            let choice = self.choice;
            while active > choice.frame() {
                active = active.parent();
            }
            let is_catch = choice.alternative() == CATCH.ip() && active == choice.frame();
            let takes = match &fault {
                Fault::Thrown(ball) if is_catch => {
                    self.restore_state();
                    let ball = self.load(ball);
                    self.can_unify(choice.cell(0), ball)
                }
                _ => choice.alternative() == EXHAUSTED.ip() || self.catching_task(choice).is_some(),
            };
            // Each handler is a copy, so a great many of them run on the way.
            if takes || handler_bytes > 1 << 20 && active == choice.frame() {
                return self.deliver(fault, handlers);
            }
            self.cut(choice.previous());
        }
    }

    fn catching_task(&self, choice: Choice) -> Option<usize> {
        let Owned::Task(suspended) = &self.owners.last().filter(|_| choice == self.guard)?.owned else { return None };
        (suspended.is_calling && suspended.task.as_ref()?.catches()).then(|| self.owners.len() - 1)
    }

    /// Hands a fault to the newest choice point, once the cleanup handlers on the way to it have run.
    fn deliver(&mut self, fault: Fault, mut handlers: Vec<Record>) -> Ip {
        self.restore_state();
        self.bags.abandon(self.level(self.choice));
        if matches!(fault, Fault::Abort(_)) {
            self.limits.aborts += usize::from(self.limits.aborts == 0 || !handlers.is_empty());
            self.refuel();
        }
        if !handlers.is_empty() {
            handlers.reverse();
            return self.start_task(Box::new(Unwinding { handlers, fault: Some(Box::new(fault)) }), None);
        }
        self.shrink_stack();
        if let Some(owner) = self.catching_task(self.choice) {
            return self.resume_task(owner, Event::Raised(Box::new(fault)));
        } else if self.choice.alternative() == EXHAUSTED.ip() {
            return self.stop(super::Outcome::Raised(Box::new(fault)));
        }
        let [catcher, recovery, module] = std::array::from_fn(|at| self.choice.cell(at));
        self.set_choice(self.choice.previous());
        let [] = self.pop_frame();
        let ball = self.ball(fault, None);
        self.unify(catcher, ball);
        self.call(recovery, module.as_atom().unwrap_or(atoms::USER))
    }

    /// The clause that made the last call has ended, and is not to blame for what is raised next.
    #[inline]
    pub fn forget_caller(&mut self) {
        self.caller = Ip::NONE;
    }

    pub(super) fn note_trace(&mut self) {
        const MAX_DEPTH: usize = 48;
        self.trace.stack_bytes = self.stack_bytes();
        let frames = std::iter::successors(Some(self.frame), |frame| (frame.distance() != 0).then(|| frame.parent()));
        self.trace.addresses.clear();
        self.trace.addresses.extend([self.caller, self.continuation]);
        self.trace.addresses.extend(frames.map(Frame::continuation).take(MAX_DEPTH));
    }

    /// The clauses that were running at the last exception, innermost first, each with how often it recurs there.
    pub fn backtrace(&self) -> Vec<(PredId, Source, usize)> {
        let mut clauses: Vec<(PredId, Source, usize)> = Vec::new();
        for (pred, source) in self.trace.addresses.iter().filter_map(|&address| self.clause_at(address)) {
            match clauses.last_mut() {
                Some(last) if (last.0, last.1) == (pred, source) => last.2 += 1,
                _ => clauses.push((pred, source, 1)),
            }
        }
        clauses
    }
}

/// Runs cleanup handlers, whatever becomes of them, and then raises the fault again.
struct Unwinding {
    handlers: Vec<Record>,
    fault: Option<Box<Fault>>,
}

impl Task for Unwinding {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Raised(fault) = event
            && matches!(*fault, Fault::Abort(_))
            && !matches!(self.fault.as_deref(), Some(Fault::Abort(_)))
        {
            self.fault = Some(fault);
        }
        m.rewind();
        match self.handlers.pop() {
            Some(handler) => Ok(Step::Call(m.load(&handler))),
            None => self.fault.take().map_or(Ok(Step::Fail), Err),
        }
    }

    fn catches(&self) -> bool {
        true
    }
}
