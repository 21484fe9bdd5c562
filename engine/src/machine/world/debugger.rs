//! The machine's side of the debugger. While it is on, the calls that the program's own modules make go to
//! `library(debugger)`, which interprets the kept source clauses. While it is off, nothing here runs.

use crate::code::PredId;
use crate::db::{Goal, Kind, Reading};
use crate::machine::{Body, Lookup, Machine};
use crate::term::{Cell, Functor, Result, atoms};

#[derive(Clone, Default)]
pub struct Debugger {
    pub is_on: bool,
    /// Each query starts by creeping, not by leaping.
    pub is_tracing: bool,
    /// How far to go before showing a port, in the library's own terms. Each query starts without one.
    pub pace: Option<i64>,
}

impl Machine {
    pub fn switch_debugger(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.world.debugger.is_on, is_on) != is_on {
            self.program.db.ids().for_each(|pred| self.program.code.unresolve(pred));
        }
    }

    /// Every module has its own entry for each predicate that it calls, so a library's calls stay unwatched.
    pub(in crate::machine) fn is_watched(&mut self, pred: PredId) -> bool {
        let is_shown = match self.lookup(pred) {
            Lookup::Defined(definer) => match self.program[definer].kind {
                Kind::Native(index) => {
                    !matches!(self.program.catalogue.builtins[index].body, Body::Call | Body::Construct)
                }
                _ => true,
            },
            // It is called again once its library has loaded.
            Lookup::InLibrary(_) => false,
            Lookup::Unknown => true,
        };
        let is_internal = self.heap.atoms.text(self.program[pred].functor.name()).starts_with('$');
        is_shown && !is_internal && !self.program.db.is_library(self.program[pred].module)
    }

    /// `Arguments-Clauses` if the program itself defines the goal's predicate, with a `clause(Arguments, Body, Place)`
    /// for each clause whose head fits.
    pub fn matching_clauses(&mut self, goal: Cell) -> Result<Option<Cell>> {
        let (goal, caller) = self.heap.strip_module(goal, self.module);
        let pred = self.checked_pred(caller, self.heap.require_callable(goal)?)?;
        let definer = self.program.db.definer(pred);
        let (module, arity) = (self.program[definer].module, self.program[definer].functor.arity());
        let has_clauses = matches!(self.program[definer].kind, Kind::Static | Kind::Dynamic);
        if !has_clauses || self.program[definer].tabling.is_some() || self.program.db.is_library(module) {
            return Ok(None);
        }
        let mut args: Vec<Cell> = (0..arity).map(|at| self.heap.arg(goal, at)).collect();
        self.program[definer].qualify_goals(&mut self.heap, &mut args, caller);
        let mut cursor = self.start_clauses(definer, &args, Reading::Heads)?;
        let (clauses, wanted) = (&self.program[definer].clauses, Goal::new(&self.heap, &args));
        let slots: Vec<u32> = std::iter::from_fn(|| clauses.next(&mut cursor, &wanted)).collect();
        let (arguments, mut fitting) = (self.heap.list(&args), Vec::new());
        for slot in slots {
            self.reserve_cells(self.program[definer].clauses.get(slot).record.cells().len())?;
            let clause = self.program[definer].clauses.get(slot);
            let (source, start) = (clause.source, self.heap.extend_relocated(clause.record.cells()));
            let roots: Vec<Cell> = (start..=start + arity).map(|at| self.heap.at(at)).collect();
            let head = self.heap.list(&roots[..arity]);
            if self.heap.can_unify(arguments, head) {
                let body = self.heap.compound(Functor::COLON.name(), &[module.into(), roots[arity]]);
                let place = self.place_text(source);
                let place = self.heap.string(&place);
                fitting.push(self.heap.term("clause", &[head, body, place]));
            }
        }
        let fitting = self.heap.list(&fitting);
        Ok(Some(self.heap.compound(atoms::MINUS, &[arguments, fitting])))
    }
}
