//! Rules written `Head, Guard => Body`, which are stored as ordinary clauses.

use super::Placement;
use crate::code::{PredId, Source};
use crate::machine::Machine;
use crate::term::fault::representation_error;
use crate::term::{Atom, Cell, Functor, Result, atoms};
use rustc_hash::FxHashSet;

impl Machine {
    /// The clause that binds nothing in the call, and commits once the guard holds.
    pub fn translate_rule(&mut self, rule: Cell, module: Atom) -> Result<Cell> {
        let (left, body) = (self.heap.arg(rule, 0), self.heap.arg(rule, 1));
        let (pattern, guard) = self.heap.split(left, Functor::COMMA).unwrap_or((left, Cell::TRUE));
        let (pattern, owner) = self.heap.strip_module(pattern, module);
        self.heap.require_callable(pattern)?;
        if !self.heap.cycles(pattern).is_empty() {
            return Err(representation_error("acyclic_term"));
        }
        let (mut met, mut pending, mut goals) = (FxHashSet::default(), Vec::new(), Vec::new());
        let head = self.shell(pattern, &mut met, &mut pending);
        while let Some((given, part)) = pending.pop() {
            self.count_inference()?;
            if part.is_compound() {
                let shell = self.shell(part, &mut met, &mut pending);
                goals.extend([self.heap.term("nonvar", &[given]), self.heap.compound(atoms::EQUALS, &[given, shell])]);
            } else {
                goals.push(self.heap.term("==", &[given, part]));
            }
        }
        goals.extend([guard, atoms::CUT.into()].into_iter().filter(|&goal| goal != Cell::TRUE));
        let body = goals.into_iter().rfold(body, |rest, goal| self.heap.compound(atoms::COMMA, &[goal, rest]));
        let head = self.heap.qualify(head, owner);
        Ok(self.heap.compound(atoms::NECK, &[head, body]))
    }

    /// A pattern's functor over variables that are new. What else it has waits in `pending`, each with its variable.
    fn shell(&mut self, pattern: Cell, met: &mut FxHashSet<Cell>, pending: &mut Vec<(Cell, Cell)>) -> Cell {
        let Some(functor) = self.heap.functor(pattern) else { return pattern };
        let (mut args, first): (Vec<Cell>, _) =
            ((0..functor.arity()).map(|at| self.heap.arg(pattern, at)).collect(), pending.len());
        for arg in args.iter_mut().filter(|arg| !arg.is_var() || !met.insert(**arg)) {
            let given = self.heap.var();
            pending.push((given, std::mem::replace(arg, given)));
        }
        pending[first..].reverse();
        self.heap.compound(functor.name(), &args)
    }

    /// Ends a predicate of such rules with the clause that raises an error, in place of the one that it had.
    pub fn close_rules(&mut self, pred: PredId, source: Source) -> Result<()> {
        self.reopen_rules(pred);
        let (functor, module) = (self.program[pred].functor, self.program[pred].module);
        let head = if functor.arity() == 0 { functor.name().into() } else { self.heap.skeleton(functor) };
        let goal = if module == atoms::USER { head } else { self.heap.qualify(head, module) };
        let formal = [self.heap.atom("matching_rule"), goal];
        let context = [self.qualified_indicator(pred), self.heap.var()];
        let parts = [self.heap.term("existence_error", &formal), self.heap.term("context", &context)];
        let error = self.heap.compound(atoms::ERROR, &parts);
        let body = self.heap.term("throw", &[error]);
        let slot = self.add_clause(pred, head, body, source, Placement::Last)?;
        self.program[pred].closing_clause = Some((slot, self.program[pred].clauses.get(slot).order));
        Ok(())
    }

    /// Takes that clause away, and returns its source.
    pub fn reopen_rules(&mut self, pred: PredId) -> Option<Source> {
        let closing = self.program[pred].closing_clause.take();
        let (slot, _) = closing.filter(|&(slot, order)| self.program[pred].clauses.holds(slot, order))?;
        let source = self.program[pred].clauses.get(slot).source;
        self.program.erase(pred, slot);
        Some(source)
    }

    #[cold]
    pub(super) fn assert_rule(&mut self, rule: Cell, module: Atom, placement: Placement) -> Result<(PredId, u32)> {
        let clause = self.translate_rule(rule, module)?;
        let (head, _, owner) = self.split_clause(clause, module)?;
        let pred = self.dynamic_pred(owner, self.heap.require_callable(head)?)?;
        let has_only_rules = self.program[pred].closing_clause.is_some() || self.program[pred].clauses.len() == 0;
        let (pred, slot) = self.assert(clause, module, placement)?;
        if has_only_rules {
            self.close_rules(pred, Source::default())?;
        }
        Ok((pred, slot))
    }
}
