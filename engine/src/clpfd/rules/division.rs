//! `X // Y`, `X div Y`, `X mod Y` and `X rem Y`, whose result is `Z`. None has a solution with a divisor of zero.

use super::functions::{are_long, corners, evaluate, hull, signed_parts};
use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Var};
use crate::clpfd::domain::Range;
use crate::clpfd::int::{Int, ZERO};

/// The status, if there is nothing more to do.
fn begin(s: &mut Solver, function: &str, [x, y, z]: [Var; 3]) -> Fallible<Option<Status>> {
    s.remove(y, &ZERO)?;
    if evaluate(s, function, [x, y, z])? {
        return Ok(Some(Status::Entailed));
    } else if s.is_same(x, y) {
        // Every number divides itself as one does.
        return evaluate(s, function, [Var::number(1), Var::number(1), z]).map(|_| Some(Status::Entailed));
    }
    Ok(are_long(&[&s.bounds(x), &s.bounds(y), &s.bounds(z)]).then_some(Status::Settled))
}

pub fn truncated(s: &mut Solver, args: Args) -> Outcome {
    quotient(s, args, false)
}

pub fn floored(s: &mut Solver, args: Args) -> Outcome {
    quotient(s, args, true)
}

/// For a divisor of one sign the quotient is monotonic in both operands, so ranges map to ranges.
fn quotient(s: &mut Solver, args: Args, is_floored: bool) -> Outcome {
    let [x, y, z] = s.first_args(args);
    if let Some(status) = begin(s, if is_floored { "div" } else { "//" }, [x, y, z])? {
        return Ok(status);
    }
    let divide = if is_floored { Int::div_floor } else { Int::div_truncate };
    let divisors = s.bounds(y);
    let results = |low: &Int, high: &Int| {
        hull(signed_parts(&divisors).map(|part| corners(&(low.clone(), high.clone()), &part, divide)))
    };
    let sources = |low: &Int, high: &Int| hull(signed_parts(&divisors).map(|y| dividends(low, high, &y, is_floored)));
    if divisors.0 == divisors.1 {
        s.restrict(z, &s.domain(x).map(results))?;
        let status = if s.is_free(z) { Status::Unsettled } else { Status::Entailed };
        return s.restrict(x, &s.domain(z).map(sources)).map(|()| status);
    }
    let (x_min, x_max) = s.bounds(x);
    let (low, high) = results(&x_min, &x_max);
    s.confine(z, &low, &high)?;
    let (z_min, z_max) = s.bounds(z);
    let (low, high) = sources(&z_min, &z_max);
    s.confine(x, &low, &high)?;
    if x_min >= ZERO && z_min > ZERO {
        s.confine(y, &x_min.div_floor(&z_max.next()).next(), &x_max.div_floor(&z_min))?;
    }
    Ok(Status::Unsettled)
}

/// The dividends that give a quotient from `low` to `high`, with a divisor from a range of one sign.
fn dividends(low: &Int, high: &Int, divisors: &Range, is_floored: bool) -> Range {
    if divisors.0 < ZERO {
        let (min, max) = dividends(low, high, &(-&divisors.1, -&divisors.0), is_floored);
        return (-&max, -&min);
    }
    let times = |quotient: Int| corners(&(quotient.clone(), quotient), divisors, |a, b| a * b);
    let min = if is_floored || *low > ZERO { times(low.clone()).0 } else { times(low.previous()).0.next() };
    let max = if is_floored || *high >= ZERO { times(high.next()).1.previous() } else { times(high.clone()).1 };
    (min, max)
}

/// The result has the sign of the divisor, and is nearer to zero.
pub fn modulo(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, z] = s.first_args(args);
    if let Some(status) = begin(s, "mod", [x, y, z])? {
        return Ok(status);
    }
    let ((x_min, x_max), (y_min, y_max)) = (s.bounds(x), s.bounds(y));
    s.confine(z, &y_min.next().min(ZERO), &y_max.previous().max(ZERO))?;
    if x_min >= ZERO {
        s.confine(z, &Int::Inf, &x_max)?;
    } else if x_max <= ZERO {
        s.confine(z, &x_min, &Int::Sup)?;
    }
    let (z_min, z_max) = s.bounds(z);
    if z_min > ZERO {
        s.confine(y, &z_min.next(), &Int::Sup)?;
    } else if z_max < ZERO {
        s.confine(y, &Int::Inf, &z_max.previous())?;
    }
    align(s, [x, y, z])
}

/// The result has the sign of the dividend, is no further from zero, and is nearer to zero than the divisor.
pub fn remainder(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, z] = s.first_args(args);
    if let Some(status) = begin(s, "rem", [x, y, z])? {
        return Ok(status);
    }
    let ((x_min, x_max), (y_min, y_max)) = (s.bounds(x), s.bounds(y));
    let most = y_min.abs().max(y_max.abs()).previous();
    s.confine(z, &x_min.min(ZERO).max(-&most), &x_max.max(ZERO).min(most))?;
    let (z_min, z_max) = s.bounds(z);
    if z_min > ZERO {
        s.confine(x, &z_min, &Int::Sup)?;
    } else if z_max < ZERO {
        s.confine(x, &Int::Inf, &z_max)?;
    }
    align(s, [x, y, z])
}

/// A dividend under the divisor is its own rest. Otherwise, once the divisor is known, each bound of the dividend moves
/// to the nearest value whose rest is within the bounds of the result.
fn align(s: &mut Solver, [x, y, z]: [Var; 3]) -> Outcome {
    let Some(divisor) = s.value(y) else { return Ok(Status::Unsettled) };
    let ((min, max), (least, most)) = (s.bounds(x), s.bounds(z));
    if min >= ZERO && max < divisor {
        return s.equate(x, z).map(|()| Status::Entailed);
    }
    let (step, width) = (divisor.abs(), &most - &least);
    let is_off = |bound: &Int| bound.is_finite() && (bound - &least).modulo(&step) > width;
    let low = if is_off(&min) { &min + &(&least - &min).modulo(&step) } else { min };
    let high = if is_off(&max) { &max - &(&max - &most).modulo(&step) } else { max };
    s.confine(x, &low, &high).map(|()| Status::Unsettled)
}
