//! Reading a comparison of linear expressions, and checking any other, which the library turns into one.

use super::variables::{Var, read_int};
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use crate::clpfd::rules::{Relation, Sum};
use crate::machine::Machine;
use crate::term::fault::domain_error;
use crate::term::{Cell, Functor, Heap, Result, atoms};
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
    // The library multiplies two big numbers, within the limits.
    let product = |a: &Int, b: &Int| (!matches!((a, b), (Int::Big(_), Int::Big(_)))).then(|| a * b);
    for _ in 0..heap.len() + pending.len() {
        let Some((factor, term)) = pending.pop() else { return Some((relation, sum)) };
        heap.charge(1);
        match heap.functor(term) {
            None if term.is_var() => sum.terms.push((factor, Var(term))),
            None => sum.constant = &sum.constant - &product(&factor, &integer(term)?)?,
            Some(functor @ (PLUS | MINUS)) => {
                pending.push((if functor == PLUS { factor.clone() } else { -&factor }, heap.arg(term, 1)));
                pending.push((factor, heap.arg(term, 0)));
            }
            Some(NEGATION) => pending.push((-&factor, heap.arg(term, 0))),
            Some(TIMES) => {
                let (a, b) = (heap.arg(term, 0), heap.arg(term, 1));
                let (multiple, other) = integer(a).map(|a| (a, b)).or_else(|| Some((integer(b)?, a)))?;
                pending.push((product(&factor, &multiple)?, other));
            }
            Some(_) => return None,
        }
    }
    None
}

/// Raises the error for the leftmost part that is no expression. Here it gets the place of the program's goal, which
/// is lost by the time the library runs.
pub fn check(m: &mut Machine, expression: Cell) -> Result<()> {
    if !m.heap.cycles(expression).is_empty() {
        return Err(domain_error("clpfd_expression", expression));
    }
    let mut pending = SmallVec::<[Cell; 16]>::from_slice(&[expression]);
    while let Some(term) = pending.pop() {
        m.toil(1)?;
        let advice = match m.heap.shape(term) {
            None if term.is_var() || m.heap.is_integer(term) => continue,
            Some(("#" | "?", 1)) => continue,
            Some(function) if is_function(function) => {
                pending.extend(m.heap.args(term).iter().rev().map(|&arg| m.heap.follow(arg)));
                continue;
            }
            Some(("/", 2)) => "integers are divided with // or div",
            Some(("**", 2)) => "a power of integers is written with ^",
            _ => "a constraint takes integers, variables, and the functions that help(#=) lists",
        };
        return Err(domain_error("clpfd_expression", term).because(advice));
    }
    Ok(())
}

fn is_function(shape: (&str, usize)) -> bool {
    matches!(shape, ("+" | "-" | "*" | "^" | "//" | "div" | "mod" | "rem" | "rdiv" | "min" | "max", 2))
        || matches!(shape, ("<<" | ">>" | "/\\" | "\\/" | "xor", 2))
        || matches!(shape, ("-" | "abs" | "\\" | "msb" | "lsb" | "popcount", 1))
}
