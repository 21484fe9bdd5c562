//! What an entry runs when it has no code, and how a built-in is run.

use super::ARGUMENTS;
use super::dispatch::{Action, FAIL, Ip};
use crate::code::PredId;
use crate::db::Kind;
use crate::machine::program::Target;
use crate::machine::{Body, Flow, Machine, Purpose};
use crate::term::{Cell, Result, atoms};

impl Machine {
    /// The first call of a predicate, or the first since it changed: decides what its calls will run.
    pub(super) fn resolve(&mut self, pred: PredId) -> Ip {
        if self.choose_wrapper(pred).is_none() {
            return self.run_definition(pred);
        }
        self.program.code.send_to_action(pred, Machine::run_wrapper);
        self.run_wrapper(pred)
    }

    fn run_wrapper(&mut self, pred: PredId) -> Ip {
        let Some(wrapper) = self.program.code.linkage(pred).wrapper else { return self.run_definition(pred) };
        let goal = self.goal_in_registers(pred);
        let goal = self.heap.qualify(goal, self.program[pred].module);
        let wrapped = wrapper.goal(&mut self.heap, &[goal]);
        self.call(wrapped, atoms::SYSTEM)
    }

    /// Gives the predicate that a built-in's goal argument calls.
    pub(super) fn put_goal_in_registers(&mut self, goal: Cell) -> Result<PredId> {
        let (goal, module) = self.heap.strip_module(goal, self.module);
        let pred = self.checked_pred(module, self.heap.require_callable(goal)?)?;
        self.core.x.iter_mut().zip(self.heap.args(goal)).for_each(|(register, &arg)| *register = arg);
        Ok(pred)
    }

    fn call_unwrapped(&mut self, goal: Cell) -> Result<Ip> {
        let pred = self.put_goal_in_registers(goal)?;
        self.core.entry_choice = self.core.choice;
        self.choose_wrapper(pred);
        Ok(self.run_definition(pred))
    }

    /// Later calls go straight to what this one runs, unless the predicate has a wrapper.
    fn run_definition(&mut self, pred: PredId) -> Ip {
        let is_direct = self.program.code.linkage(pred).wrapper.is_none();
        let action: Action = match self.target(pred) {
            Ok(Target::Code) => {
                let code = self.code_of_definer(pred);
                if is_direct {
                    self.program.code.send_to_code(pred, code);
                }
                return code;
            }
            Ok(Target::Clauses) => Machine::run_clauses,
            Ok(Target::Meta) => Machine::run_meta_predicate,
            Ok(Target::Tabled) => Machine::run_tabled,
            Ok(Target::Declared) => Machine::run_declared,
            Ok(Target::Builtin(Body::Call)) => Machine::run_closure,
            Ok(Target::Builtin(Body::Construct)) => Machine::run_construct,
            Ok(Target::Builtin(body)) => {
                self.program.code.linkage_mut(pred).body = body;
                Machine::run_builtin
            }
            Ok(Target::Host) => Machine::run_host_predicate,
            Ok(Target::After(first)) => {
                let goal = self.goal_in_registers(pred);
                let both = self.heap.compound(atoms::COMMA, &[first, goal]);
                return self.run_opaque_body(both, self.program[pred].module);
            }
            Ok(Target::Failure) => return FAIL.ip(),
            Err(fault) => return self.raise(*fault, None),
        };
        if !is_direct {
            return action(self, pred);
        }
        self.program.code.send_to_action(pred, action);
        self.program.code.entry(pred).target
    }

    #[inline]
    fn code_of_definer(&self, pred: PredId) -> Ip {
        let code = &self.program.code;
        code.entry(code.linkage(pred).definer).code.expect("it has just been found compiled")
    }

    fn run_clauses(&mut self, pred: PredId) -> Ip {
        let definer = self.program.code.linkage(pred).definer;
        self.count_interpreted_call(definer);
        self.iterate(definer, Purpose::Call)
    }

    pub(super) fn run_meta_predicate(&mut self, pred: PredId) -> Ip {
        let definer = self.program.code.linkage(pred).definer;
        self.program[definer].qualify_goals(&mut self.heap, &mut self.core.x, self.program[pred].module);
        self.run_code_or_clauses(definer)
    }

    #[inline]
    pub(super) fn run_code_or_clauses(&mut self, definer: PredId) -> Ip {
        match self.compile_if_worthwhile(definer) {
            Ok(true) => self.program.code.entry(definer).code.expect("it has just been found compiled"),
            Ok(false) => {
                self.count_interpreted_call(definer);
                self.iterate(definer, Purpose::Call)
            }
            Err(fault) => self.raise(*fault, None),
        }
    }

    fn run_closure(&mut self, pred: PredId) -> Ip {
        self.call_closure(self.core.x[0], self.program[pred].module, self.program[pred].functor.arity() - 1)
    }

    fn run_builtin(&mut self, pred: PredId) -> Ip {
        let body = self.program.code.linkage(pred).body;
        self.run_rust(pred, |m| match body {
            Body::Inline(run) => run(m).map(Flow::from),
            Body::Control(run) => run(m),
            _ => Ok(Flow::Fail),
        })
    }

    fn run_host_predicate(&mut self, pred: PredId) -> Ip {
        let Kind::Host(index) = self.program[self.program.code.linkage(pred).definer].kind else { return FAIL.ip() };
        self.run_rust(pred, |m| m.run_host(index))
    }

    /// Runs a built-in or a host predicate whose arguments are in the first registers.
    #[inline]
    fn run_rust(&mut self, pred: PredId, run: impl FnOnce(&mut Machine) -> Result<Flow>) -> Ip {
        let functor = self.program[pred].functor;
        self.module = self.program[pred].module;
        (0..functor.arity()).for_each(|at| self.core.x[ARGUMENTS + at] = self.heap.follow(self.core.x[at]));
        match run(self) {
            Ok(Flow::Succeed) => self.proceed(),
            Ok(Flow::Fail) => FAIL.ip(),
            Ok(Flow::Call(goal)) => self.call(goal, self.module),
            Ok(Flow::Task(task)) => self.start_task(task, Some(functor), functor.arity()),
            Ok(Flow::Body(body)) => self.run_opaque_body(body, self.module),
            Ok(Flow::Unwrapped(goal)) => self.or_raise(|m| m.call_unwrapped(goal)),
            Ok(Flow::TabledNegation(goal)) => self.or_raise(|m| m.negate_table(goal)),
            Ok(Flow::Catch { goal, catcher, recovery }) => self.catch(goal, catcher, recovery),
            Ok(Flow::Cleanup { goal, handler }) => self.call_with_cleanup(goal, handler),
            Ok(Flow::Clauses { pred, purpose, head, body, reference }) => {
                self.match_clauses(pred, head, [body, reference], purpose)
            }
            Ok(Flow::Collect) => {
                self.collect_all(0);
                self.proceed()
            }
            Err(fault) => self.raise(*fault, Some(functor)),
        }
    }
}
