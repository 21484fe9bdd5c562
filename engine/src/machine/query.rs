//! Running a query for the host. There is one at a time.

use super::Machine;
use super::dispatch::{FAIL, Ip, Routine, STOP};
use super::limits::Budget;
use super::stack::Choice;
use crate::term::fault::Abort;
use crate::term::{Cell, Fault, atoms};
use std::sync::atomic::Ordering;

pub enum Outcome {
    /// With the query's template as it now stands.
    Solved(Cell),
    Failed,
    Raised(Box<Fault>),
}

/// Marks the choice point under a query.
pub static EXHAUSTED: Routine = Routine::new(|m| m.stop(Outcome::Failed));

static SOLVED: Routine = Routine::new(|m| m.stop(Outcome::Solved(m.follow(m.frame.cell(1)))));

impl Machine {
    pub(super) fn stop(&mut self, outcome: Outcome) -> Ip {
        self.outcome = outcome;
        STOP.ip()
    }

    /// Opens a query. Its terms are built after this, so that closing it frees them.
    pub fn open_query(&mut self) {
        self.close_query();
        self.push_choice(EXHAUSTED.ip(), 0..0);
        self.caller = Ip::NONE;
        self.debugger.pace = None;
    }

    pub fn first_answer(&mut self, goal: Cell, template: Cell, budget: Budget) -> Outcome {
        self.push_budget(budget);
        self.push_frame(&[template], SOLVED.ip());
        let ip = self.call(goal, atoms::USER);
        self.run(ip)
    }

    pub fn next_answer(&mut self) -> Outcome {
        self.run(FAIL.ip())
    }

    /// Runs a goal that works out an answer from the solution in hand, without disturbing the query. Its choice points
    /// are dropped, and the next answer undoes the rest.
    pub fn inspect_answer(&mut self, goal: Cell, template: Cell) -> Outcome {
        let level = self.level(self.choice);
        self.push_choice(EXHAUSTED.ip(), 0..0);
        self.push_frame(&[template], SOLVED.ip());
        let ip = self.call(goal, atoms::SYSTEM);
        let outcome = self.run(ip);
        self.cut(self.choice_at(level));
        outcome
    }

    /// Whether backtracking has anything left to try.
    pub fn has_alternatives(&self) -> bool {
        self.choice.alternative() != EXHAUSTED.ip()
    }

    fn run(&mut self, ip: Ip) -> Outcome {
        self.dispatch(ip);
        self.streams.flush_user_output();
        std::mem::replace(&mut self.outcome, Outcome::Failed)
    }

    /// Cuts the query, runs the cleanup handlers that this releases, and undoes the rest.
    pub fn close_query(&mut self) {
        let bottom = |m: &Machine| m.choice.and_older().last().unwrap_or(m.choice);
        let is_barrier = |choice: &Choice| choice.alternative() == EXHAUSTED.ip();
        let Some(barrier) = self.choice.and_older().filter(is_barrier).last().map(|barrier| self.level(barrier)) else {
            return;
        };
        self.cut(self.choice_at(barrier));
        if !self.cleanups.is_empty() {
            (self.frame, self.continuation) = (self.choice.frame(), self.choice.continuation());
            self.push_frame(&[Cell::NIL], SOLVED.ip());
            let ip = self.run_waiting_goals();
            if matches!(self.run(ip), Outcome::Raised(fault) if matches!(*fault, Fault::Abort(Abort::Interrupt))) {
                self.limits.interrupt.store(false, Ordering::Relaxed);
            }
            self.cut(self.choice_at(barrier));
            self.cleanups.clear();
        }
        self.restore_state();
        self.set_choice(bottom(self));
        self.entry_choice = self.choice;
        self.bags.abandon(0);
        self.sources.loading.clear();
        self.drop_budgets(0);
        self.tidy_when_idle();
    }
}
