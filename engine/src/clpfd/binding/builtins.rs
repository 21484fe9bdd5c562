//! What `library(clpfd)` calls. A set is a list of `Low-High`.

use super::expressions;
use super::labeling::Selection;
use super::solver::{Solver, Stop};
use super::variables::{Var, Watch, as_state, read_int, write_int};
use crate::builtins::arguments::Argument;
use crate::builtins::builtins;
use crate::clpfd::domain::Domain;
use crate::clpfd::rules::{self, Kind};
use crate::machine::Machine;
use crate::term::fault::{domain_error, type_error};
use crate::term::{Atom, Cell, Functor, Heap, Result, atoms};

builtins! {
    "$fd_post(+Comparison, ?Left, ?Right, ?Truth)" det(m, name: Atom, left: Cell, right: Cell, truth: Var) {
        if let Some((relation, sum)) = expressions::comparison(&m.heap, m.heap.atoms.text(name), left, right) {
            return Solver::propagate(m, |s| rules::post_linear(s, relation, sum, truth));
        }
        expressions::check(m, left)?;
        expressions::check(m, right)?;
        let goal = m.heap.term("post_nonlinear", &[name.into(), left, right, truth.0]);
        let goal = m.heap.qualify(goal, m.module);
        Ok(m.finish_with(goal))
    }
    "$fd_add(+Kind, +Arguments)" det(m, name: Cell, args: Vec<Cell>) {
        let kind = m.heap.atom_text(name).and_then(Kind::named).ok_or_else(|| domain_error("constraint", name))?;
        let args: Vec<Var> = args.into_iter().map(Var).collect();
        Solver::propagate(m, |s| {
            s.add(kind, &args);
            Ok(())
        })
    }
    "$fd_restrict(?Var, +Set)" det(m, x: Var, set: Domain) {
        Solver::propagate(m, |s| s.restrict(x, &set).map(|()| s.declare(x)))
    }
    "$fd_fix(?Var, +Value)" det(m, x: Var, value: Var) { Solver::propagate(m, |s| s.equate(x, value)) }
    "$fd_remove(?Var, +Value)" det(m, x: Var, value: Var) {
        Solver::propagate(m, |s| s.remove(x, &s.value(value).ok_or(Stop)?))
    }
    "$fd_unified(+Attribute, ?Value)" det(m, attribute: Cell, value: Cell) { unified(m, attribute, value) }
    "$fd_resume(+Constraints)" det(m, constraints: Cell) {
        Solver::propagate(m, |s| {
            s.wake(constraints);
            Ok(())
        })
    }

    "$fd_union(+Ranges, -Set)" det(m, domain: Domain, set: Cell) { Ok(unify_set(&mut m.heap, set, &domain)) }
    "$fd_complement(+Set, -Others)" det(m, domain: Domain, others: Cell) {
        Ok(unify_set(&mut m.heap, others, &domain.complement()))
    }
    "$fd_set(?Var, -Set)" det(m, x: Var, set: Cell) {
        let domain = Solver::new(m).domain(x);
        Ok(unify_set(&mut m.heap, set, &domain))
    }
    "$fd_bounds(?Var, -Min, -Max)" det(m, x: Var, min: Cell, max: Cell) {
        let (low, high) = Solver::new(m).bounds(x);
        let (low, high) = (write_int(&mut m.heap, &low), write_int(&mut m.heap, &high));
        Ok(m.heap.unify(min, low) && m.heap.unify(max, high))
    }
    "$fd_degree(?Var, -Degree)" det(m, x: Var, degree: Cell) {
        let count = Solver::new(m).degree(x.0);
        Ok(m.heap.unify(degree, Cell::size(count)))
    }
    "$fd_constraints(?Var, -Constraints)" det(m, x: Var, constraints: Cell) {
        let list = constraints_of(&mut Solver::new(m), x);
        Ok(m.heap.unify(constraints, list))
    }
    "$fd_select(+Selection, +Vars, -Var, -Unbound)" det(m, name: Atom, list: Cell, var: Cell, unbound: Cell) {
        let Some(selection) = Selection::named(m.heap.atoms.text(name)) else { return Ok(false) };
        let (chosen, rest) = Solver::new(m).select(selection, list).unwrap_or((Cell::NIL, Cell::NIL));
        Ok(m.heap.unify(var, chosen) && m.heap.unify(unbound, rest))
    }
}

/// The hook for the binding of a constrained variable.
pub fn unified(m: &mut Machine, attribute: Cell, value: Cell) -> Result<bool> {
    let state = as_state(&m.heap, attribute).ok_or_else(|| type_error("clpfd_attribute", attribute))?;
    Solver::propagate(m, |s| s.unified(state, attribute, value))
}

impl Argument for Var {
    #[inline]
    fn checked(m: &mut Machine, cell: Cell) -> Result<Var> {
        if cell.is_var() || m.heap.is_integer(cell) { Ok(Var(cell)) } else { Err(type_error("integer", cell)) }
    }
}

impl Argument for Domain {
    fn checked(m: &mut Machine, set: Cell) -> Result<Domain> {
        let heap = &m.heap;
        let range = |pair| {
            let (low, high) = heap.split(pair, Functor::PAIR)?;
            read_int(heap, low).zip(read_int(heap, high))
        };
        heap.elements(set)?.map(range).collect::<Option<Domain>>().ok_or_else(|| type_error("fdset", set))
    }
}

fn unify_set(heap: &mut Heap, set: Cell, domain: &Domain) -> bool {
    let list = heap.list_of(domain.ranges(), |heap, (low, high)| {
        let ends = [write_int(heap, low), write_int(heap, high)];
        heap.compound(atoms::MINUS, &ends)
    });
    heap.unify(set, list)
}

/// A list of `constraint(Retired, Kind, Arguments)`. A retired one has no arguments, so that a long constraint is not
/// copied for each of its variables.
fn constraints_of(s: &mut Solver, x: Var) -> Cell {
    let Some(state) = s.state(x.0) else { return Cell::NIL };
    let all = Watch::ALL.iter().rev().flat_map(|&watch| s.watchers(s.m.heap.cells()[state + watch as usize]));
    let mut terms = Vec::new();
    for constraint in all.collect::<Vec<_>>() {
        let (kind, args) = s.open(constraint);
        let args: Vec<Cell> = if s.is_retired(constraint) { vec![] } else { s.all_args(args).map(|x| x.0).collect() };
        let parts = [s.retirement(constraint), s.m.heap.atom(kind.name()), s.m.heap.list(&args)];
        terms.push(s.m.heap.term("constraint", &parts));
    }
    s.m.heap.list(&terms)
}
