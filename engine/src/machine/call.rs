//! Calling goals that are terms: `call/N` and the control constructs.

use super::Machine;
use super::dispatch::{FAIL, Ip, Routine, SKIP};
use super::owners::Owned;
use crate::code::{MAX_ARITY, PredId};
use crate::term::fault::{instantiation_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, atoms};

fn module_of(cell: Cell) -> Atom {
    cell.as_atom().unwrap_or(atoms::USER)
}

/// The right side of a conjunction.
static AND_THEN: Routine = Routine::new(|m| {
    let [goal, module, mark] = m.pop_frame();
    m.forget_caller();
    m.run_body(goal, module_of(module), mark)
});

/// The condition of `->` has succeeded.
static COMMIT: Routine = Routine::new(|m| {
    let [goal, module, mark, choice] = m.pop_frame();
    m.cut(m.marked(choice).previous());
    m.forget_caller();
    m.run_body(goal, module_of(module), mark)
});

/// The condition of `*->` has succeeded.
static SOFT_COMMIT: Routine = Routine::new(|m| {
    let [goal, module, mark, choice] = m.pop_frame();
    m.soft_cut(choice);
    m.forget_caller();
    m.run_body(goal, module_of(module), mark)
});

static OR_ELSE: Routine = Routine::new(|m| {
    let [goal, module, mark] = std::array::from_fn(|at| m.choice.cell(at));
    m.set_choice(m.choice.previous());
    m.forget_caller();
    m.run_body(goal, module_of(module), mark)
});

/// The goal of `setup_call_cleanup/3` has succeeded.
static GUARDED_EXIT: Routine = Routine::new(|m| {
    let [guard] = m.pop_frame();
    if m.marked(guard) == m.choice {
        m.cut(m.choice.previous());
    }
    m.proceed()
});

static GUARDED_FAILURE: Routine = Routine::new(|m| {
    m.cut(m.choice.previous());
    m.backtrack()
});

impl Machine {
    /// Returns from a predicate, by way of any goals that are waiting to run.
    #[inline]
    pub(super) fn proceed(&mut self) -> Ip {
        if self.has_waiting_goals() { self.run_waiting_goals() } else { self.continuation }
    }

    /// Fails, after any cleanup handlers that are waiting to run.
    #[inline]
    pub(super) fn backtrack(&mut self) -> Ip {
        if self.cleanups.is_empty() {
            return FAIL.ip();
        }
        self.heap.woken.clear();
        self.run_waiting_goals_before(atoms::FAIL.into(), atoms::SYSTEM)
    }

    pub(super) fn run_waiting_goals_before(&mut self, goal: Cell, module: Atom) -> Ip {
        self.push_frame(&[goal, module.into(), self.mark(self.choice)], AND_THEN.ip());
        self.run_waiting_goals()
    }

    /// Enters a predicate whose arguments are in the registers.
    #[inline]
    pub(super) fn enter(&mut self, pred: PredId) -> Ip {
        self.fuel -= 1;
        if self.fuel < 0 || self.heap.top > self.heap_limit || !self.heap.woken.is_empty() {
            return self.enter_after_service(pred);
        }
        self.entry_choice = self.choice;
        self.entry(pred).target
    }

    #[cold]
    pub(super) fn enter_after_service(&mut self, pred: PredId) -> Ip {
        if self.has_waiting_goals() {
            let goal = self.goal_in_registers(pred);
            return self.run_waiting_goals_before(goal, self.db[pred].module);
        }
        self.entry_choice = self.choice;
        match self.service(self.db[pred].functor.arity()) {
            Ok(()) => self.entry(pred).target,
            Err(fault) => self.raise(*fault, None),
        }
    }

    pub(super) fn goal_in_registers(&mut self, pred: PredId) -> Cell {
        let functor = self.db[pred].functor;
        if functor.arity() == 0 {
            functor.name().into()
        } else {
            self.heap.compound(functor.name(), &self.x[..functor.arity()])
        }
    }

    /// `call/1`.
    #[inline]
    pub(super) fn call(&mut self, goal: Cell, module: Atom) -> Ip {
        self.call_closure(goal, module, 0)
    }

    /// `call/N`, with the `extra` arguments in the registers from the second on.
    pub(super) fn call_closure(&mut self, closure: Cell, module: Atom, extra: usize) -> Ip {
        let (closure, module) = self.strip_module(closure, module);
        let Some(own) = self.callable(closure) else { return self.raise(*type_error("callable", closure), None) };
        let (count, functor) = (own.arity(), Functor::new(own.name(), own.arity() + extra));
        if functor.arity() > MAX_ARITY {
            return self.raise(*representation_error("max_procedure_arity"), None);
        }
        match count {
            0 => (0..extra).for_each(|at| self.x[at] = self.x[at + 1]),
            1 => {}
            _ => (0..extra).rev().for_each(|at| self.x[count + at] = self.x[at + 1]),
        }
        self.x.iter_mut().zip(self.heap.args(closure)).for_each(|(register, &arg)| *register = arg);
        let pred = self.pred(module, functor);
        self.enter(pred)
    }

    /// Runs a control construct whose arguments are in the registers.
    pub(super) fn run_construct(&mut self, pred: PredId) -> Ip {
        let (goal, module) = (self.goal_in_registers(pred), self.db[pred].module);
        // Only a prefix that is no module gets this far.
        if let Some((prefix, _)) = self.split(goal, Functor::COLON) {
            return self.raise(
                *if prefix.as_atom().is_some() { instantiation_error() } else { type_error("module", prefix) },
                None,
            );
        }
        match self.prepare_body(goal) {
            Ok(body) => self.run_body(body, module, self.mark(self.choice)),
            Err(fault) => self.raise(*fault, None),
        }
    }

    /// Interprets a prepared body, whose cuts go back to `mark`.
    pub(super) fn run_body(&mut self, mut body: Cell, mut module: Atom, mut mark: Cell) -> Ip {
        // More turns than the heap has cells means a cyclic body.
        for _ in 0..self.heap.len() {
            (body, module) = self.strip_module(body, module);
            let Some(functor) =
                self.functor(body).filter(|&functor| functor.is_connective() || functor == Functor::NOT)
            else {
                if body == atoms::CUT.into() && !self.heap.woken.is_empty() {
                    self.push_frame(&[body, module.into(), mark], AND_THEN.ip());
                    return self.run_waiting_goals();
                } else if body == atoms::CUT.into() {
                    self.cut(self.marked(mark));
                    body = Cell::TRUE;
                }
                // These use fuel too, since a body with shared parts can hold any number of them.
                if body != Cell::TRUE || self.fuel <= 0 {
                    return self.call(body, module);
                }
                self.fuel -= 1;
                return self.proceed();
            };
            let (first, second) = (self.arg(body, 0), self.arg(body, functor.arity() - 1));
            if functor == Functor::COMMA {
                self.push_frame(&[second, module.into(), mark], AND_THEN.ip());
                body = first;
                continue;
            }
            let (first, otherwise) = if matches!(functor, Functor::OR | Functor::BAR) {
                (first, second)
            } else {
                (body, atoms::FAIL.into())
            };
            self.x[..3].copy_from_slice(&[
                if functor == Functor::NOT { Cell::TRUE } else { otherwise },
                module.into(),
                mark,
            ]);
            if self.has_waiting_goals() {
                self.push_frame(&[body, module.into(), mark], AND_THEN.ip());
                return self.run_waiting_goals();
            }
            self.push_choice(OR_ELSE.ip(), 0..3);
            let (then, commit) = match self.functor(first) {
                _ if functor == Functor::NOT => (atoms::FAIL.into(), &COMMIT),
                Some(Functor::IF) => (self.arg(first, 1), &COMMIT),
                Some(Functor::SOFT_IF) => (self.arg(first, 1), &SOFT_COMMIT),
                _ => {
                    body = first;
                    continue;
                }
            };
            let choice = self.mark(self.choice);
            self.push_frame(&[then, module.into(), mark, choice], commit.ip());
            (body, mark) = (self.arg(first, 0), choice);
        }
        self.raise(*representation_error("acyclic_term"), None)
    }

    pub(super) fn soft_cut(&mut self, mark: Cell) {
        match self.marked(mark) {
            choice if choice == self.choice => self.set_choice(choice.previous()),
            choice => choice.set_alternative(SKIP.ip()),
        }
    }

    /// Calls a goal, and the handler once the goal can give no more answers.
    pub fn call_with_cleanup(&mut self, goal: Cell, handler: Cell) -> Ip {
        self.x[0] = self.heap.qualify(handler, self.module);
        self.push_choice(GUARDED_FAILURE.ip(), 0..1);
        self.own(Owned::Cleanup);
        self.push_frame(&[self.mark(self.choice)], GUARDED_EXIT.ip());
        self.call(goal, self.module)
    }
}
