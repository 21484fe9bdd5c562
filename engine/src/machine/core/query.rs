//! Running a query for the host. There is one at a time.

use super::dispatch::{FAIL, Ip, Routine, STOP};
use super::stack::Choice;
use crate::machine::{Budget, Machine};
use crate::term::fault::Abort;
use crate::term::{Cell, Fault, atoms};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering;

pub enum Outcome {
    /// With the query's template as it now stands.
    Solved(Cell),
    Failed,
    Raised(Box<Fault>),
}

/// Marks the choice point under a query.
pub static EXHAUSTED: Routine = Routine::new(|m| m.stop(Outcome::Failed));

static SOLVED: Routine = Routine::new(|m| m.stop(Outcome::Solved(m.heap.follow(m.core.frame.cell(1)))));

impl Machine {
    pub(super) fn stop(&mut self, outcome: Outcome) -> Ip {
        self.core.outcome = outcome;
        STOP.ip()
    }

    fn check_idle(&self) {
        assert!(!self.core.is_running, "Rust code never re-enters the machine");
    }

    /// Opens a query. Its terms are built after this, so that closing it frees them.
    pub fn open_query(&mut self) {
        self.close_query();
        self.push_choice(EXHAUSTED.ip(), 0..0);
        self.core.caller = Ip::NONE;
        self.world.debugger.pace = None;
        // A limit may have ended the last query before it could switch the interpreter off.
        self.switch_debugger(self.world.debugger.is_debugging, false);
    }

    pub fn first_answer(&mut self, goal: Cell, template: Cell, budget: Budget) -> Outcome {
        self.check_idle();
        self.heed_updates();
        self.push_budget(budget);
        self.core.push_frame(&[template], SOLVED.ip());
        let ip = self.call(goal, atoms::USER);
        self.run(ip)
    }

    pub fn next_answer(&mut self) -> Outcome {
        self.check_idle();
        self.run(FAIL.ip())
    }

    /// Runs a goal that works out an answer from the solution in hand, without disturbing the query. Its choice points
    /// are dropped, and the next answer undoes the rest.
    pub fn inspect_answer(&mut self, goal: Cell, template: Cell) -> Outcome {
        self.check_idle();
        let level = self.core.level(self.core.choice);
        self.push_choice(EXHAUSTED.ip(), 0..0);
        self.core.push_frame(&[template], SOLVED.ip());
        let ip = self.call(goal, atoms::SYSTEM);
        let outcome = self.run(ip);
        self.cut(self.core.choice_at(level));
        self.core.cleanups.clear();
        outcome
    }

    /// Whether backtracking has anything left to try.
    pub fn has_alternatives(&self) -> bool {
        self.core.choice.alternative() != EXHAUSTED.ip()
    }

    fn run(&mut self, ip: Ip) -> Outcome {
        self.core.is_running = true;
        let ended = catch_unwind(AssertUnwindSafe(|| self.dispatch(ip)));
        self.core.is_running = false;
        ended.unwrap_or_else(|panic| resume_unwind(panic));
        self.world.streams.flush_user_output();
        std::mem::replace(&mut self.core.outcome, Outcome::Failed)
    }

    /// Cuts the query, runs the cleanup handlers that this releases, and undoes the rest.
    pub fn close_query(&mut self) {
        self.check_idle();
        let bottom = |m: &Machine| m.core.choice.and_older().last().unwrap_or(m.core.choice);
        let is_barrier = |choice: &Choice| choice.alternative() == EXHAUSTED.ip();
        let Some(barrier) =
            self.core.choice.and_older().filter(is_barrier).last().map(|barrier| self.core.level(barrier))
        else {
            return;
        };
        self.cut(self.core.choice_at(barrier));
        if !self.core.cleanups.is_empty() {
            (self.core.frame, self.core.continuation) = (self.core.choice.frame(), self.core.choice.continuation());
            self.core.push_frame(&[Cell::NIL], SOLVED.ip());
            let ip = self.run_waiting_goals();
            if matches!(self.run(ip), Outcome::Raised(fault) if matches!(*fault, Fault::Abort(Abort::Interrupt))) {
                self.limits.interrupt.store(false, Ordering::Relaxed);
            }
            self.cut(self.core.choice_at(barrier));
            self.core.cleanups.clear();
        }
        self.restore_state();
        self.set_choice(bottom(self));
        self.core.entry_choice = self.core.choice;
        self.core.bags.abandon(0);
        self.world.sources.loading.clear();
        self.program.resume_compiling();
        self.drop_budgets(0);
        self.limits.end_abort();
        self.core.task = None;
        self.tidy_when_idle();
    }
}
