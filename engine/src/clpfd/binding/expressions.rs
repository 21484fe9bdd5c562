//! Reading a comparison of linear expressions. The library first turns any other into one.

use super::variables::{Var, read_int};
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use crate::clpfd::rules::{Relation, Sum};
use crate::term::{Cell, Functor, Heap, atoms};
use smallvec::SmallVec;

const PLUS: Functor = Functor::new(atoms::PLUS, 2);
const MINUS: Functor = Functor::new(atoms::MINUS, 2);
const NEGATION: Functor = Functor::new(atoms::MINUS, 1);
const TIMES: Functor = Functor::new(atoms::TIMES, 2);

/// `None` if an expression is not plainly linear, or has more nodes than a tree on this heap could.
pub fn comparison(heap: &Heap, name: &str, left: Cell, right: Cell) -> Option<(Relation, Sum)> {
    let (relation, sign, constant) = match name {
        "#=" => (Relation::Equal, ONE, ZERO),
        "#\\=" => (Relation::Unequal, ONE, ZERO),
        "#=<" => (Relation::AtMost, ONE, ZERO),
        "#<" => (Relation::AtMost, ONE, MINUS_ONE),
        "#>=" => (Relation::AtMost, MINUS_ONE, ZERO),
        "#>" => (Relation::AtMost, MINUS_ONE, MINUS_ONE),
        _ => return None,
    };
    let mut sum = Sum { terms: SmallVec::new(), constant };
    let mut pending = SmallVec::<[(Int, Cell); 8]>::new();
    pending.push((-&sign, right));
    pending.push((sign, left));
    let integer = |term| read_int(heap, term).filter(Int::is_finite);
    for _ in 0..heap.len() + pending.len() {
        let Some((factor, term)) = pending.pop() else { return Some((relation, sum)) };
        heap.charge(1);
        match heap.functor(term) {
            None if term.is_var() => sum.terms.push((factor, Var(term))),
            None => sum.constant = &sum.constant - &(&factor * &integer(term)?),
            Some(functor @ (PLUS | MINUS)) => {
                pending.push((if functor == PLUS { factor.clone() } else { -&factor }, heap.arg(term, 1)));
                pending.push((factor, heap.arg(term, 0)));
            }
            Some(NEGATION) => pending.push((-&factor, heap.arg(term, 0))),
            Some(TIMES) => {
                let (a, b) = (heap.arg(term, 0), heap.arg(term, 1));
                let (multiple, other) = integer(a).map(|a| (a, b)).or_else(|| Some((integer(b)?, a)))?;
                // The library multiplies long numbers, within the limits.
                if matches!(factor, Int::Big(_)) {
                    return None;
                }
                pending.push((&factor * &multiple, other));
            }
            Some(_) => return None,
        }
    }
    None
}
