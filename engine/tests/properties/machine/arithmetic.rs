//! Arithmetic and the standard order for the reference interpreter, on terms whose bindings are filled in.

use super::reference::{Stop, UNSPECIFIED, error, parts};
use std::cmp::Ordering;
use tamm::{FromTerm, IntoTerm, Term};

pub fn compare_numbers(a: &Term, b: &Term) -> Result<Ordering, Stop> {
    match (i128::from_term(a), i128::from_term(b)) {
        (Ok(a), Ok(b)) => Ok(a.cmp(&b)),
        _ => {
            let (a, b) = (f64::from_term(a).unwrap(), f64::from_term(b).unwrap());
            a.partial_cmp(&b).filter(|order| order.is_ne() || a.abs() < 1e15).ok_or(UNSPECIFIED)
        }
    }
}

/// The values of expressions. Which of two different errors comes first is not specified.
pub fn evaluate_all(expressions: &[Term]) -> Result<Vec<Term>, Stop> {
    let values: Vec<_> = expressions.iter().map(evaluate).collect();
    match &values[..] {
        [Err(first), Err(second)] if first != second => Err(UNSPECIFIED),
        _ => values.into_iter().collect(),
    }
}

fn evaluate(expression: &Term) -> Result<Term, Stop> {
    let (name, args) = match expression {
        Term::Var(_) => return Err(error(Term::atom("instantiation_error"))),
        Term::Integer(_) | Term::BigInt(_) | Term::Float(_) => return Ok(expression.clone()),
        Term::Atom(name) => {
            let indicator = Term::compound("/", (name, 0));
            return Err(error(Term::compound("type_error", [Term::atom("evaluable"), indicator])));
        }
        _ => parts(expression),
    };
    if !["+", "-", "*", "//", "mod", "min", "max", "/\\", "abs"].contains(&name) {
        return Err(UNSPECIFIED);
    }
    let values = evaluate_all(args)?;
    match values.iter().map(i128::from_term).collect::<Result<Vec<_>, _>>() {
        Ok(integers) => on_integers(name, &integers),
        Err(_) => on_floats(name, &values.iter().map(|value| f64::from_term(value).unwrap()).collect::<Vec<_>>()),
    }
}

fn on_integers(name: &str, values: &[i128]) -> Result<Term, Stop> {
    let value = match (name, values) {
        ("//" | "mod", [_, 0]) => return Err(error(Term::compound("evaluation_error", [Term::atom("zero_divisor")]))),
        ("+", &[a, b]) => a.checked_add(b),
        ("-", &[a, b]) => a.checked_sub(b),
        ("*", &[a, b]) => a.checked_mul(b),
        ("//", &[a, b]) => a.checked_div(b),
        ("mod", &[a, b]) => {
            a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
        }
        ("min", &[a, b]) => Some(a.min(b)),
        ("max", &[a, b]) => Some(a.max(b)),
        ("/\\", &[a, b]) => Some(a & b),
        ("-", &[a]) => a.checked_neg(),
        ("abs", &[a]) => a.checked_abs(),
        _ => None,
    };
    value.map(IntoTerm::into_term).ok_or(UNSPECIFIED)
}

fn on_floats(name: &str, values: &[f64]) -> Result<Term, Stop> {
    let value = match (name, values) {
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("*", &[a, b]) => a * b,
        ("-", &[a]) => -a,
        ("abs", &[a]) => a.abs(),
        _ => return Err(UNSPECIFIED),
    };
    // Zero has two signs, which `Term`'s equality does not tell apart.
    if value.is_normal() { Ok(Term::Float(value)) } else { Err(UNSPECIFIED) }
}

pub fn standard_order(a: &Term, b: &Term) -> Result<Ordering, Stop> {
    let rank = |term: &Term| match term {
        Term::Var(_) => 0,
        Term::Integer(_) | Term::BigInt(_) | Term::Float(_) => 1,
        Term::Compound(..) => 3,
        _ => 2,
    };
    match (a, b) {
        _ if a == b => Ok(Ordering::Equal),
        _ if rank(a) != rank(b) => Ok(rank(a).cmp(&rank(b))),
        _ if rank(a) == 1 => {
            let tie = if matches!(a, Term::Float(_)) { Ordering::Less } else { Ordering::Greater };
            Ok(compare_numbers(a, b)?.then(tie))
        }
        (Term::Atom(a), Term::Atom(b)) => Ok(a.cmp(b)),
        (Term::Compound(f, xs), Term::Compound(g, ys)) => match xs.iter().zip(ys).find(|(x, y)| x != y) {
            Some((x, y)) if (xs.len(), f) == (ys.len(), g) => standard_order(x, y),
            _ => Ok((xs.len(), f).cmp(&(ys.len(), g))),
        },
        _ => Err(UNSPECIFIED),
    }
}
