//! When a predicate is compiled, and what its code may take for granted.

use super::{Program, occurs_check};
use crate::code::{Evaluable, Inline, PredId, Source};
use crate::compile::{self, Callee, Hazards};
use crate::db::Kind;
use crate::machine::{Body, Machine};
use crate::term::{Atom, Functor, Heap, Record, Result, atoms};

/// With at most one rule in this many clauses, it is a table of facts.
const CLAUSES_PER_RULE: usize = 8;
/// A table of more facts than this is better served by the clause indexes than by a decision tree.
const MAX_COMPILED_FACTS: usize = 128;
const MAX_COMPILED_CLAUSES: usize = 2000;
/// The interpreted calls that repay compiling one clause.
const CALLS_PER_CLAUSE: usize = 200;
/// Compiling any predicate costs as much as this many more clauses.
const OVERHEAD_CLAUSES: usize = 4;
/// An interpreted predicate is weighed again after so many calls.
const CALLS_PER_REVIEW: usize = 256;
/// Directives between its clauses may have a predicate compiled again and again, up to this many clauses in all.
const MAX_CLAUSES_WHILE_LOADING: usize = 1024;

/// The built-ins that change a term for good. The libraries use another name, for terms of their own.
const LASTING_UPDATES: [&str; 2] = ["nb_setarg", "nb_linkarg"];

impl Program {
    fn is_small_enough(&self, pred: PredId) -> bool {
        let clauses = &self[pred].clauses;
        let is_table = clauses.rules() * CLAUSES_PER_RULE <= clauses.len();
        clauses.len() <= if is_table { MAX_COMPILED_FACTS } else { MAX_COMPILED_CLAUSES }
    }

    fn has_repaid(&self, pred: PredId) -> bool {
        self.code.linkage(pred).calls > CALLS_PER_CLAUSE * (self[pred].clauses.len() + OVERHEAD_CLAUSES)
    }

    #[inline]
    pub(super) fn clauses_changed(&mut self, pred: PredId) {
        self.code.linkage_mut(pred).calls = 0;
        if self.code.is_compiled(pred) {
            self.reset(pred);
        }
    }

    /// At the end of a file.
    pub fn resume_compiling(&mut self) {
        while let Some(pred) = self.put_off.pop() {
            self.compile_again(pred);
        }
    }

    /// At its next call, and as if for the first time.
    pub(in crate::machine) fn compile_again(&mut self, pred: PredId) {
        self.code.linkage_mut(pred).compiled_clauses = 0;
        self.reset(pred);
    }

    /// What the clauses of a module must allow for. tamm's own libraries keep every shortcut.
    #[inline]
    pub(in crate::machine) fn hazards_in(&self, module: Atom) -> Hazards {
        let is_exposed = self.hazards != Hazards::default() && !self.db.modules[&module].is_bundled;
        if is_exposed { self.hazards } else { Hazards::default() }
    }

    /// Before a variable gets an attribute.
    #[inline]
    pub fn expect_woken_goals(&mut self) {
        if !self.hazards.woken_goals {
            self.face(Hazards { woken_goals: true, ..self.hazards });
        }
    }

    /// Drops the code that relied on the absence of a hazard. It is compiled again at its next call.
    #[cold]
    fn face(&mut self, hazards: Hazards) {
        // Native code heeds updates in the libraries too.
        let concerns_libraries = hazards.updates != self.hazards.updates;
        self.hazards = hazards;
        for pred in self.db.ids() {
            if self.code.is_compiled(pred) && (concerns_libraries || self.hazards_in(self[pred].module) == hazards) {
                self.compile_again(pred);
            }
        }
    }
}

impl Machine {
    /// After text has been read: if it names an update, then any later call may meet one.
    pub fn heed_updates(&mut self) {
        let hazards = self.program.hazards;
        if !hazards.lasting_updates && LASTING_UPDATES.iter().any(|name| self.heap.atoms.contains(name)) {
            self.program.face(Hazards { updates: true, lasting_updates: true, ..hazards });
        } else if !hazards.updates && self.heap.atoms.contains("setarg") {
            self.program.face(Hazards { updates: true, ..hazards });
        }
        if self.program.hazards.updates {
            self.tables.transfer.forbid_sharing();
        }
    }

    /// Counts an interpreted call, and has the next one compile the predicate if that has become worthwhile.
    #[inline]
    pub(in crate::machine) fn count_interpreted_call(&mut self, pred: PredId) {
        let calls = &mut self.program.code.linkage_mut(pred).calls;
        *calls += 1;
        if calls.is_multiple_of(CALLS_PER_REVIEW) && self.is_worth_compiling(pred) {
            self.program.reset(pred);
        }
    }

    /// Says whether the predicate has code.
    #[inline]
    pub(in crate::machine) fn compile_if_worthwhile(&mut self, pred: PredId) -> Result<bool> {
        if !self.program.code.is_compiled(pred) && self.is_worth_compiling(pred) {
            self.compile(pred)?;
        }
        Ok(self.program.code.is_compiled(pred))
    }

    fn is_worth_compiling(&mut self, pred: PredId) -> bool {
        let program = &mut self.program;
        let compiled_clauses = program.code.linkage(pred).compiled_clauses;
        if !program.is_small_enough(pred) {
            return false;
        } else if program.has_repaid(pred) {
            return true;
        } else if program[pred].kind != Kind::Static {
            return program[pred].clauses.rules() > 0 && compiled_clauses == 0;
        }
        let is_put_off = compiled_clauses > MAX_CLAUSES_WHILE_LOADING && !self.world.sources.loading.is_empty();
        if is_put_off && !program.put_off.contains(&pred) {
            program.put_off.push(pred);
        }
        !is_put_off
    }

    fn compile(&mut self, pred: PredId) -> Result<()> {
        let definition = &self.program[pred];
        let mut clauses: Vec<(Record, Source)> =
            definition.clauses.iter().map(|(_, clause)| (clause.record.clone(), clause.source)).collect();
        let (module, arity) = (definition.module, definition.functor.arity());
        let hazards = self.program.hazards_in(module);
        if self.program.may_check_occurs {
            for (record, _) in &mut clauses {
                *record = occurs_check::with_linear_head(&mut self.heap, record, arity);
            }
        }
        let code = compile::compile(self, module, arity, &clauses, hazards)?;
        self.install_code(pred, code, clauses.iter().map(|(record, _)| record));
        self.program.code.linkage_mut(pred).compiled_clauses += clauses.len().max(1);
        Ok(())
    }
}

impl compile::Program for Machine {
    fn heap(&mut self) -> &mut Heap {
        &mut self.heap
    }

    fn callee(&mut self, module: Atom, functor: Functor) -> Callee {
        let pred = self.pred(module, functor);
        let program = &self.program;
        let index = self.builtin_index(functor).filter(|_| match program[pred].kind {
            Kind::Undefined => program.inherited(module, functor).is_none(),
            Kind::Native(_) => true,
            _ => program[program.db.definer(pred)].module == atoms::SYSTEM,
        });
        let name = index.map(|index| program.catalogue.builtins[index].name);
        let name = name.filter(|name| !(program.may_check_occurs && occurs_check::UNIFYING.contains(name)));
        let inline = index.filter(|&index| matches!(program.catalogue.builtins[index].body, Body::Inline(_)));
        Callee {
            pred,
            builtin: name,
            inline: inline.zip(name).map(|(at, name)| Inline::new(at, name, module, functor)),
        }
    }

    fn rewriter(&self, pred: PredId) -> Option<compile::GoalRewriter> {
        let module = self.program[self.program.db.definer(pred)].module;
        let &(_, rewriter) = self.program.catalogue.goal_rewriters.iter().find(|(own, _)| *own == module)?;
        self.program.db.modules.get(&module)?.is_bundled.then_some(rewriter)
    }

    fn evaluable(&mut self, functor: Functor) -> Option<Evaluable> {
        let index = self.function_index(functor)?;
        Some(Evaluable::new(index, self.heap.atoms.text(functor.name()), functor))
    }

    fn is_users(&self, source: Source) -> bool {
        Machine::is_users(self, source)
    }

    fn check_limits(&mut self) -> Result<()> {
        self.toil(0)
    }
}
