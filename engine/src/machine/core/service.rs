//! The service between two slices: waiting goals, the limits, and collection. It runs at a call, a return, a retry or
//! a wake point, since there the machine knows all that is alive.

use super::dispatch::Ip;
use crate::machine::Machine;
use crate::term::Result;

impl Machine {
    pub(super) fn serve_at_call(&mut self) -> Ip {
        let pred = self.core.callee;
        if self.has_waiting_goals() {
            let (goal, mark) = (self.goal_in_registers(pred), self.core.mark(self.core.choice));
            return self.run_waiting_goals_before(goal, self.program[pred].module, mark);
        }
        self.core.entry_choice = self.core.choice;
        match self.serve(self.program[pred].functor.arity()) {
            Ok(()) => self.program.code.entry(pred).target,
            Err(fault) => self.raise(*fault, None),
        }
    }

    pub(super) fn serve_at_return(&mut self) -> Ip {
        if self.has_waiting_goals() {
            return self.run_waiting_goals();
        }
        self.serve(0).map(|()| self.core.continuation).unwrap_or_else(|fault| self.raise(*fault, None))
    }

    pub(super) fn serve_at_retry(&mut self) -> Ip {
        self.restore_state();
        self.core.cleanups.clear();
        let served = self.serve(0);
        let alternative = self.core.choice.alternative();
        if served.is_err() && self.program.code.clause_at(alternative).is_some() {
            self.core.caller = alternative;
        }
        served.map(|()| alternative).unwrap_or_else(|fault| self.raise(*fault, None))
    }

    /// The first `arity` registers are live.
    fn serve(&mut self, arity: usize) -> Result<()> {
        debug_assert!(!self.has_waiting_goals(), "waiting goals are no roots");
        self.disarm_wake_point();
        if self.heap.meter.calls.is_over()
            && self.world.profiler.stride().is_some()
            && let Some((pred, _)) = self.program.code.clause_at(self.core.caller)
        {
            self.world.profiler.sample(pred, &self.heap.meter.calls);
        }
        self.next_slices()?;
        self.collect_if_due(arity)
    }
}
