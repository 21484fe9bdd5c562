//! The standard order of terms: variables, numbers, strings, atoms, compound terms.

use super::walk::{Pending, Visits};
use super::{Atom, Cell, Heap, Tag, View, atoms};
use std::cmp::Ordering;

/// A longer list may be cyclic, and its work must be reported.
const MOST_PASSED_ITEMS: usize = 64;

impl Heap {
    #[inline]
    pub fn compare(&self, a: Cell, b: Cell) -> Ordering {
        let (a, b) = (self.follow(a), self.follow(b));
        if a.is(Tag::Int) && b.is(Tag::Int) { a.int_value().cmp(&b.int_value()) } else { self.compare_lists(a, b) }
    }

    /// For any terms. States are often lists of constants, whose equal start is passed here without bookkeeping.
    fn compare_lists(&self, mut a: Cell, mut b: Cell) -> Ordering {
        for _ in 0..MOST_PASSED_ITEMS {
            if !a.is(Tag::List) || !b.is(Tag::List) || a == b {
                break;
            }
            let (first, second) = (self.at(a.index()), self.at(b.index()));
            if first.is_immediate() && first != second {
                return self.compare_leaves(first, second);
            } else if first != second {
                break;
            }
            (a, b) = (self.at(a.index() + 1), self.at(b.index() + 1));
        }
        self.compare_terms(a, b)
    }

    fn compare_terms(&self, mut a: Cell, mut b: Cell) -> Ordering {
        let (mut pending, mut visits) = (Pending::new(), Visits::new(self));
        loop {
            let mut args = (0, 0, 0);
            match self.paired_args(a, b) {
                _ if a == b => {}
                Some(paired) if visits.is_new((a, b)) => {
                    args = paired;
                    self.charge(args.2);
                }
                Some(_) => {}
                None => match self.compare_leaves(a, b) {
                    Ordering::Equal => {}
                    order => return order,
                },
            }
            // Equal arguments are passed over here, so a list of constants never touches the stack.
            loop {
                let (left, right, count) = args;
                if count == 0 {
                    let Some(next) = pending.pop() else { return Ordering::Equal };
                    args = next;
                    continue;
                }
                (a, b, args) = (self.at(left), self.at(right), (left + 1, right + 1, count - 1));
                if a != b {
                    break;
                }
            }
            if !a.is_compound() && (a.is_immediate() || b.is_immediate()) {
                return self.compare_leaves(a, b);
            } else if args.2 > 0 {
                pending.push(args);
            }
        }
    }

    /// For terms whose arguments, if any, do not matter.
    #[inline(always)]
    fn compare_leaves(&self, a: Cell, b: Cell) -> Ordering {
        if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
            a.cmp(&b)
        } else if let (Some(a), Some(b)) = (a.as_atom(), b.as_atom()) {
            self.compare_atoms(a, b)
        } else {
            self.compare_tops(a, b)
        }
    }

    #[inline(never)]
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
            (View::String(a), View::String(b)) => self.compare_texts(a, b),
            (View::Atom(a), View::Atom(b)) => self.compare_atoms(a, b),
            (View::Compound(a), View::Compound(b)) => {
                a.arity().cmp(&b.arity()).then_with(|| self.compare_atoms(a.name(), b.name()))
            }
            (a, b) => rank(&a).cmp(&rank(&b)),
        }
    }

    fn compare_atoms(&self, a: Atom, b: Atom) -> Ordering {
        let (first, second) = (self.atoms.text(a), self.atoms.text(b));
        // The first bytes mostly decide, which spares a call.
        let initials = || first.bytes().next().cmp(&second.bytes().next());
        (a != atoms::NIL).cmp(&(b != atoms::NIL)).then_with(initials).then_with(|| self.compare_texts(first, second))
    }

    fn compare_texts(&self, a: &str, b: &str) -> Ordering {
        self.charge(a.len() / 8);
        a.cmp(b)
    }
}
