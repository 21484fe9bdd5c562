//! The standard order of terms: variables, numbers, strings, atoms, compound terms.

use super::walk::Visits;
use super::{Atom, Cell, Heap, Tag, View, atoms};
use std::cmp::Ordering;

impl Heap {
    #[inline]
    pub fn compare(&self, a: Cell, b: Cell) -> Ordering {
        let (a, b) = (self.follow(a), self.follow(b));
        if a.is(Tag::Int) && b.is(Tag::Int) { a.int_value().cmp(&b.int_value()) } else { self.compare_terms(a, b) }
    }

    fn compare_terms(&self, a: Cell, b: Cell) -> Ordering {
        let (mut pending, mut visits) = (Vec::new(), Visits::new(self));
        let (mut left, mut right) = (std::slice::from_ref(&a), std::slice::from_ref(&b));
        loop {
            let (Some((&a, left_rest)), Some((&b, right_rest))) = (left.split_first(), right.split_first()) else {
                let Some(next) = pending.pop() else { return Ordering::Equal };
                (left, right) = next;
                continue;
            };
            (left, right) = (left_rest, right_rest);
            let (a, b) = (self.follow(a), self.follow(b));
            if a == b {
                continue;
            }
            if a.is(Tag::Int) && b.is(Tag::Int) {
                return a.int_value().cmp(&b.int_value());
            }
            if !a.is_compound() || self.functor(a) != self.functor(b) {
                match self.compare_tops(a, b) {
                    Ordering::Equal => continue,
                    order => return order,
                }
            }
            if visits.is_new((a, b)) {
                if !left.is_empty() {
                    pending.push((left, right));
                }
                (left, right) = (self.args(a), self.args(b));
            }
        }
    }

    fn compare_tops(&self, a: Cell, b: Cell) -> Ordering {
        let rank = |view: &View| match view {
            View::Var => 0,
            View::Number(_) => 1,
            View::String(_) => 2,
            View::Atom(_) => 3,
            View::Compound(_) => 4,
        };
        match (self.view(a), self.view(b)) {
            (View::Var, View::Var) => a.index().cmp(&b.index()),
            (View::Number(a), View::Number(b)) => a.standard_order(&b),
            (View::String(a), View::String(b)) => a.cmp(b),
            (View::Atom(a), View::Atom(b)) => self.compare_atoms(a, b),
            (View::Compound(a), View::Compound(b)) => {
                a.arity().cmp(&b.arity()).then_with(|| self.compare_atoms(a.name(), b.name()))
            }
            (a, b) => rank(&a).cmp(&rank(&b)),
        }
    }

    fn compare_atoms(&self, a: Atom, b: Atom) -> Ordering {
        (a != atoms::NIL).cmp(&(b != atoms::NIL)).then_with(|| self.atoms.text(a).cmp(self.atoms.text(b)))
    }
}
