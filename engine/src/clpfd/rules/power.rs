//! `X ^ Y #= Z`. A negative exponent needs a base of 1 or -1.

use super::functions::{are_long, evaluate};
use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Var};
use crate::clpfd::domain::Domain;
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use crate::term::big::LONG_BITS;

pub fn power(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, z] = s.first_args(args);
    if s.small_value(y) == Some(2) && s.is_free(x) {
        return fixed_exponent(s, x, 2, z);
    }
    let units = Domain::only(MINUS_ONE).union(&Domain::only(ONE));
    if !s.contains(x, &ONE) && !s.contains(x, &MINUS_ONE) {
        s.confine(y, &ZERO, &Int::Sup)?;
    } else if s.bounds(y).1 < ZERO {
        s.restrict(x, &units)?;
        s.restrict(z, &units)?;
    }
    if s.value(y).is_some_and(|exponent| exponent < ZERO) && !s.value(x).is_some_and(|base| base.is_unit()) {
        return Ok(Status::Unsettled);
    } else if evaluate(s, "^", [x, y, z])? {
        return Ok(Status::Entailed);
    }
    match (s.value(x), s.value(y)) {
        (Some(ONE), _) | (_, Some(ZERO)) => s.fix(z, &ONE).map(|()| Status::Entailed),
        (_, Some(ONE)) => s.equate(x, z).map(|()| Status::Entailed),
        (Some(ZERO), _) => s.narrow(z, 0, 1).map(|()| Status::Unsettled),
        (Some(MINUS_ONE), _) => s.restrict(z, &units).map(|()| Status::Unsettled),
        (_, Some(Int::Small(exponent))) if exponent <= LONG_BITS as i64 => fixed_exponent(s, x, exponent as usize, z),
        _ => free_exponent(s, [x, y, z]).map(|()| Status::Unsettled),
    }
}

/// `None` if it would be too long to serve as a bound.
fn bounded_power(base: &Int, exponent: &Int) -> Option<Int> {
    match *exponent {
        ZERO => Some(ONE),
        Int::Small(exponent @ 1..) if exponent.saturating_mul(base.bits().max(1) as i64) <= LONG_BITS as i64 => {
            Some(base.power(exponent as usize))
        }
        _ => None,
    }
}

/// An odd power rises with its base, and an even one with the base's magnitude. Roots lead back.
pub fn fixed_exponent(s: &mut Solver, x: Var, exponent: usize, z: Var) -> Outcome {
    let is_even = exponent.is_multiple_of(2);
    let (mut min, mut max) = s.bounds(x);
    let has_two_roots = is_even && min < ZERO;
    if has_two_roots {
        let magnitudes = s.domain(x).union(&s.domain(x).negated()).intersection(&Domain::between(ZERO, Int::Sup));
        (min, max) = magnitudes.bounds().map_or((ZERO, Int::Sup), |(min, max)| (min.clone(), max.clone()));
    }
    let raised = |base| bounded_power(base, &Int::Small(exponent as i64));
    s.confine(z, &raised(&min).unwrap_or(if is_even { ZERO } else { Int::Inf }), &raised(&max).unwrap_or(Int::Sup))?;
    let results = s.bounds(z);
    if are_long(&[&results]) || is_even && results.0 < ZERO {
        return Ok(Status::Unsettled);
    }
    let (low, high) = (results.0.root_ceil(exponent), results.1.root_floor(exponent));
    if has_two_roots {
        s.restrict(x, &Domain::from_iter([(-&high, -&low), (low, high)]))?;
    } else {
        s.confine(x, &low, &high)?;
    }
    Ok(if results.0 == results.1 { Status::Entailed } else { Status::Unsettled })
}

/// For a positive base the power rises with both operands. Logarithms lead back to the exponent.
fn free_exponent(s: &mut Solver, [x, y, z]: [Var; 3]) -> Fallible {
    let ((x_min, x_max), (y_min, y_max)) = (s.bounds(x), s.bounds(y));
    if x_min >= ONE && y_min >= ZERO {
        let low = bounded_power(&x_min, &y_min).unwrap_or(ONE);
        s.confine(z, &low, &bounded_power(&x_max, &y_max).unwrap_or(Int::Sup))?;
    } else if x_min >= ZERO {
        s.confine(z, &ZERO, &Int::Sup)?;
    }
    let results = s.bounds(z);
    if are_long(&[&results]) {
        return Ok(());
    }
    let (greatest, least_base) = (results.0.abs().max(results.1.abs()), x_min.clone().max(-&x_max));
    if least_base > ONE {
        s.confine(y, &ZERO, &greatest.log_floor(&least_base))?;
    }
    if x_min > ONE && x_max.is_finite() {
        s.confine(y, &results.0.previous().log_floor(&x_max).next(), &Int::Sup)?;
    }
    if let Int::Small(degree @ 1..) = y_min {
        let root = greatest.root_floor(degree.min(LONG_BITS as i64) as usize);
        s.confine(x, &-&root, &root)?;
    }
    Ok(())
}
