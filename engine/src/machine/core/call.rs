//! Calling a goal that is a term, returning, and failing.

use super::dispatch::{FAIL, Ip, PAUSE_AT_CALL, PAUSE_AT_RETURN};
use crate::code::{MAX_ARITY, PredId};
use crate::machine::Machine;
use crate::term::fault::{representation_error, type_error};
use crate::term::{Atom, Cell, Functor, atoms};

impl Machine {
    /// Returns from a predicate, by way of any goals that are waiting to run.
    #[inline]
    pub(super) fn proceed(&mut self) -> Ip {
        if self.heap.meter.steps.add(1) || self.has_waiting_goals() {
            PAUSE_AT_RETURN.ip()
        } else {
            self.core.continuation
        }
    }

    /// Fails, after any cleanup handlers that are waiting to run.
    #[inline]
    pub(super) fn backtrack(&mut self) -> Ip {
        if self.core.cleanups.is_empty() {
            return FAIL.ip();
        }
        self.heap.waiting.clear();
        self.run_waiting_goals_before(atoms::FAIL.into(), atoms::SYSTEM, self.core.mark(self.core.choice))
    }

    /// Enters a predicate whose arguments are in the registers.
    #[inline]
    fn enter(&mut self, pred: PredId) -> Ip {
        if self.heap.meter.calls.add(1) || self.heap.is_ringing() || !self.heap.waiting.is_empty() {
            self.core.callee = pred;
            return PAUSE_AT_CALL.ip();
        }
        self.core.entry_choice = self.core.choice;
        self.program.code.entry(pred).target
    }

    pub(super) fn goal_in_registers(&mut self, pred: PredId) -> Cell {
        let functor = self.program[pred].functor;
        if functor.arity() == 0 {
            functor.name().into()
        } else {
            self.heap.compound(functor.name(), &self.core.x[..functor.arity()])
        }
    }

    /// `call/1`.
    #[inline]
    pub(super) fn call(&mut self, goal: Cell, module: Atom) -> Ip {
        self.call_closure(goal, module, 0)
    }

    /// `call/N`, with the `extra` arguments in the registers from the second on.
    pub(super) fn call_closure(&mut self, closure: Cell, module: Atom, extra: usize) -> Ip {
        let (closure, module) = self.heap.strip_module(closure, module);
        let Some(own) = self.heap.callable(closure) else { return self.raise(*type_error("callable", closure), None) };
        let (count, functor) = (own.arity(), Functor::new(own.name(), own.arity() + extra));
        if count + extra > MAX_ARITY {
            return self.raise(*representation_error("max_procedure_arity"), None);
        }
        let x = &mut self.core.x;
        match count {
            0 => (0..extra).for_each(|at| x[at] = x[at + 1]),
            1 => {}
            _ => (0..extra).rev().for_each(|at| x[count + at] = x[at + 1]),
        }
        x.iter_mut().zip(self.heap.args(closure)).for_each(|(register, &arg)| *register = arg);
        let pred = self.pred(module, functor);
        self.enter(pred)
    }
}
