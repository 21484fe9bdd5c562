//! The machine's side of the debugger. While it is on, the calls that the program's own modules make go to
//! `library(debugger)`, which interprets the kept source clauses. While it is off, nothing here runs.

use super::dispatch::Ip;
use super::{Body, Lookup, Machine};
use crate::code::PredId;
use crate::db::{Goal, Kind};
use crate::term::{Cell, Functor, Result, atoms};

#[derive(Default)]
pub struct Debugger {
    pub is_on: bool,
    /// Each query starts by creeping, not by leaping.
    pub is_tracing: bool,
    /// How far to go before showing a port, in the library's own terms. Each query starts without one.
    pub pace: Option<i64>,
}

impl Machine {
    pub fn switch_debugger(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.debugger.is_on, is_on) != is_on {
            self.db.ids().for_each(|pred| self.entry_mut(pred).run(Machine::resolve));
        }
    }

    /// Every module has its own entry for each predicate that it calls, so a library's calls stay unwatched.
    pub(super) fn is_watched(&mut self, pred: PredId) -> bool {
        let is_shown = match self.lookup(pred) {
            Lookup::Defined(definer) => match self.db[definer].kind {
                Kind::Native(index) => !matches!(self.catalogue.builtins[index].body, Body::Call | Body::Construct),
                _ => true,
            },
            // It is called again once its library has loaded.
            Lookup::InLibrary(_) => false,
            Lookup::Unknown => true,
        };
        let is_internal = self.atoms.text(self.db[pred].functor.name()).starts_with('$');
        is_shown && !is_internal && !self.db.is_library(self.db[pred].module)
    }

    pub(super) fn call_watched(&mut self, pred: PredId) -> Ip {
        let goal = self.goal_in_registers(pred);
        let goal = self.heap.qualify(goal, self.db[pred].module);
        let watch = self.term("$watch", &[goal]);
        self.call(watch, atoms::SYSTEM)
    }

    /// Calls a goal past the debugger, which still sees the calls that it makes in turn.
    pub fn call_unwatched(&mut self, goal: Cell) -> Result<Ip> {
        let pred = self.load_registers(goal)?;
        self.entry_choice = self.choice;
        Ok(self.run_definition(pred))
    }

    fn load_registers(&mut self, goal: Cell) -> Result<PredId> {
        let (goal, module) = self.strip_module(goal, self.module);
        let functor = self.require_callable(goal)?;
        let pred = self.checked_pred(module, functor)?;
        self.x.iter_mut().zip(self.heap.args(goal)).for_each(|(register, &arg)| *register = self.heap.follow(arg));
        Ok(pred)
    }

    /// Calls a goal and then the body that it chose, whose cuts also cut the goal.
    pub fn call_then_body(&mut self, goal: Cell, body: Cell) -> Ip {
        let both = self.compound(atoms::COMMA, &[goal, body]);
        self.run_body(both, self.module, self.mark(self.choice))
    }

    /// `Arguments-Clauses` if the program itself defines the goal's predicate, with a `clause(Arguments, Body, Place)`
    /// for each clause whose head fits.
    pub fn matching_clauses(&mut self, goal: Cell) -> Result<Option<Cell>> {
        let pred = self.load_registers(goal)?;
        let definer = self.db.definer(pred);
        let (module, arity) = (self.db[definer].module, self.db[definer].functor.arity());
        if !matches!(self.db[definer].kind, Kind::Static | Kind::Dynamic) || self.db.is_library(module) {
            return Ok(None);
        }
        self.qualify_goal_arguments(definer, self.db[pred].module);
        let wanted = Goal::new(&self.heap, &self.x[..arity]);
        let slots: Vec<u32> = self.db.with_clauses(definer, |clauses| {
            let mut cursor = clauses.start(&wanted);
            std::iter::from_fn(|| clauses.next(&mut cursor, &wanted)).collect()
        });
        let (arguments, mut fitting) = (self.heap.list(&self.x[..arity]), Vec::new());
        for slot in slots {
            self.reserve_cells(self.db[definer].clauses.get(slot).record.cells().len())?;
            let clause = self.db[definer].clauses.get(slot);
            let (source, start) = (clause.source, self.heap.extend_relocated(clause.record.cells()));
            let roots: Vec<Cell> = (start..=start + arity).map(|at| self.at(at)).collect();
            let head = self.list(&roots[..arity]);
            if self.can_unify(arguments, head) {
                let body = self.compound(Functor::COLON.name(), &[module.into(), roots[arity]]);
                let place = self.place_text(source);
                let place = self.string(&place);
                fitting.push(self.term("clause", &[head, body, place]));
            }
        }
        let fitting = self.list(&fitting);
        Ok(Some(self.compound(atoms::MINUS, &[arguments, fitting])))
    }

    /// `file.pl:12`, or nothing for a clause that is from no file of the program.
    pub fn place_text(&self, source: crate::code::Source) -> String {
        if self.is_users(source) {
            format!("{}:{}", self.sources.file(source.file).name, source.line)
        } else {
            String::new()
        }
    }
}
