//! Compiling for the flag `occurs_check`.
//!
//! Compiled code binds variables without looking. So once a program may set the flag, each unification that could make
//! a cycle is left to `=/2`, which heeds it. A head in which no variable repeats cannot make one.

use super::Program;
use crate::code::MAX_COMPILED_CELLS;
use crate::term::{Cell, Heap, Record, atoms};
use rustc_hash::FxHashSet;

/// The built-ins that then run as calls, and not in line.
pub const UNIFYING: [&str; 3] = ["=", "\\=", "arg"];

impl Program {
    /// Has every predicate compiled again at its next call.
    pub fn expect_occurs_check(&mut self) {
        if std::mem::replace(&mut self.may_check_occurs, true) {
            return;
        }
        for pred in self.db.ids() {
            self.code.linkage_mut(pred).compiled_clauses = 0;
            self.reset(pred);
        }
    }
}

/// The clause with a new variable for each repeat in its head, and a body that starts by unifying them.
pub fn with_linear_head(heap: &mut Heap, clause: &Record, arity: usize) -> Record {
    let mark = heap.mark();
    let start = heap.extend_relocated(clause.cells());
    let mut roots: Vec<Cell> = (0..=arity).map(|at| heap.at(start + at)).collect();
    let whole = heap.compound(atoms::NECK, &roots);
    // A bigger clause is interpreted, and so checked as it is.
    if heap.is_smaller_than(whole, MAX_COMPILED_CELLS) {
        let (mut met, mut equations) = (FxHashSet::default(), Vec::new());
        roots[..arity].iter_mut().for_each(|arg| *arg = linear(heap, *arg, &mut met, &mut equations));
        roots[arity] =
            equations.into_iter().rfold(roots[arity], |rest, goal| heap.compound(atoms::COMMA, &[goal, rest]));
    }
    let record = heap.with_copy(&roots, false, |_, cells, _| Record::from_cells(cells));
    heap.release(mark);
    record
}

fn linear(heap: &mut Heap, term: Cell, met: &mut FxHashSet<Cell>, equations: &mut Vec<Cell>) -> Cell {
    if term.is_var() && !met.insert(term) {
        let stand_in = heap.var();
        equations.push(heap.compound(atoms::EQUALS, &[term, stand_in]));
        return stand_in;
    }
    let Some(functor) = heap.functor(term) else { return term };
    let args: Vec<Cell> = (0..functor.arity()).map(|at| linear(heap, heap.arg(term, at), met, equations)).collect();
    heap.compound(functor.name(), &args)
}
