//! Interpreting the control constructs of a body that is a term.

use super::dispatch::{Ip, Routine, SKIP};
use crate::code::PredId;
use crate::machine::Machine;
use crate::term::fault::{instantiation_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, atoms};

/// The right side of a conjunction.
static AND_THEN: Routine = Routine::new(|m| {
    let [goal, module, mark] = m.core.pop_frame();
    m.go_on_with(goal, module, mark)
});

/// The condition of `->` has succeeded.
static COMMIT: Routine = Routine::new(|m| {
    let [goal, module, mark, choice] = m.core.pop_frame();
    m.cut(m.core.marked(choice).previous());
    m.go_on_with(goal, module, mark)
});

/// The condition of `*->` has succeeded.
static SOFT_COMMIT: Routine = Routine::new(|m| {
    let [goal, module, mark, choice] = m.core.pop_frame();
    m.soft_cut(choice);
    m.go_on_with(goal, module, mark)
});

static OR_ELSE: Routine = Routine::new(|m| {
    let [goal, module, mark] = m.core.choice.cells();
    m.set_choice(m.core.choice.previous());
    m.go_on_with(goal, module, mark)
});

/// As `OR_ELSE`, for `\+`.
pub static NEGATION_HOLDS: Routine = Routine::new(|_| OR_ELSE.ip());

impl Machine {
    #[inline]
    fn go_on_with(&mut self, goal: Cell, module: Cell, mark: Cell) -> Ip {
        self.forget_caller();
        self.run_body(goal, module.as_atom().unwrap_or(atoms::USER), mark)
    }

    /// `mark` is where the goal's cuts go back to.
    pub(super) fn run_waiting_goals_before(&mut self, goal: Cell, module: Atom, mark: Cell) -> Ip {
        self.core.push_frame(&[goal, module.into(), mark], AND_THEN.ip());
        self.run_waiting_goals()
    }

    /// Runs a control construct whose arguments are in the registers.
    pub(super) fn run_construct(&mut self, pred: PredId) -> Ip {
        let (goal, module) = (self.goal_in_registers(pred), self.program[pred].module);
        // Only a prefix that is no module gets this far.
        if let Some((prefix, _)) = self.heap.split(goal, Functor::COLON) {
            let fault = if prefix.as_atom().is_some() { instantiation_error() } else { type_error("module", prefix) };
            return self.raise(*fault, None);
        }
        match self.heap.prepare_body(goal) {
            Ok(body) => self.run_opaque_body(body, module),
            Err(fault) => self.raise(*fault, None),
        }
    }

    /// Interprets a prepared body, whose cuts stay inside it.
    pub(super) fn run_opaque_body(&mut self, body: Cell, module: Atom) -> Ip {
        self.run_body(body, module, self.core.mark(self.core.choice))
    }

    /// Interprets a prepared body, whose cuts go back to `mark`. Each turn leaves the right side of a construct on
    /// the stack, and goes into the left.
    pub(super) fn run_body(&mut self, mut body: Cell, mut module: Atom, mut mark: Cell) -> Ip {
        // More turns than the heap has cells means a cyclic body.
        for _ in 0..self.heap.len() {
            (body, module) = self.heap.strip_module(body, module);
            match self.heap.functor(body) {
                Some(Functor::COMMA) => {
                    self.core.push_frame(&[self.heap.arg(body, 1), module.into(), mark], AND_THEN.ip());
                    body = self.heap.arg(body, 0);
                }
                Some(functor) if functor.is_connective() || functor == Functor::NOT => {
                    if self.has_waiting_goals() {
                        return self.run_waiting_goals_before(body, module, mark);
                    }
                    (body, mark) = self.open_branches(body, functor, module, mark);
                }
                _ => return self.run_simple_goal(body, module, mark),
            }
        }
        self.raise(*representation_error("acyclic_term"), None)
    }

    #[inline]
    fn run_simple_goal(&mut self, mut goal: Cell, module: Atom, mark: Cell) -> Ip {
        if goal == atoms::CUT.into() {
            if !self.heap.waiting.is_empty() {
                return self.run_waiting_goals_before(goal, module, mark);
            }
            self.cut(self.core.marked(mark));
            goal = Cell::TRUE;
        }
        // `true` needs no call, except to end a slice. It counts as one, since shared parts can hold any number.
        if goal != Cell::TRUE || self.heap.meter.calls.left() <= 0 {
            return self.call(goal, module);
        }
        self.heap.meter.calls.add(1);
        self.proceed()
    }

    /// Leaves the second branch in a choice point, and what follows a condition in a frame. Returns the goal to run
    /// first, with the mark for its cuts.
    #[inline]
    fn open_branches(&mut self, body: Cell, functor: Functor, module: Atom, mark: Cell) -> (Cell, Cell) {
        let (first, otherwise) = match functor {
            Functor::OR | Functor::BAR => (self.heap.arg(body, 0), self.heap.arg(body, 1)),
            Functor::NOT => (body, Cell::TRUE),
            _ => (body, atoms::FAIL.into()),
        };
        self.core.x[..3].copy_from_slice(&[otherwise, module.into(), mark]);
        self.push_choice(if functor == Functor::NOT { NEGATION_HOLDS.ip() } else { OR_ELSE.ip() }, 0..3);
        let (then, commit) = match self.heap.functor(first) {
            _ if functor == Functor::NOT => (atoms::FAIL.into(), &COMMIT),
            Some(Functor::IF) => (self.heap.arg(first, 1), &COMMIT),
            Some(Functor::SOFT_IF) => (self.heap.arg(first, 1), &SOFT_COMMIT),
            _ => return (first, mark),
        };
        let choice = self.core.mark(self.core.choice);
        self.core.push_frame(&[then, module.into(), mark, choice], commit.ip());
        (self.heap.arg(first, 0), choice)
    }

    pub(super) fn soft_cut(&mut self, mark: Cell) {
        match self.core.marked(mark) {
            choice if choice == self.core.choice => self.set_choice(choice.previous()),
            choice => choice.set_alternative(SKIP.ip()),
        }
    }
}
