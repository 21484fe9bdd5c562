//! `X * Y`, `abs(X)`, `min(X, Y)` and `max(X, Y)`. The last argument of each is its result.

use super::{Outcome, Status, power};
use crate::clpfd::binding::{Args, Fallible, Solver, Var};
use crate::clpfd::domain::{Bits, Domain, Range};
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use crate::term::big::LONG_BITS;

/// Whether work on these bounds could outlast a limit. A rule then waits for its operands' values.
pub fn are_long(bounds: &[&Range]) -> bool {
    bounds.iter().any(|(min, max)| min.bits().max(max.bits()) > LONG_BITS)
}

/// Gives the result its value if the operands have theirs, and says whether they have.
pub fn evaluate(s: &mut Solver, function: &str, [x, y, z]: [Var; 3]) -> Fallible<bool> {
    if s.value(x).is_none() || s.value(y).is_none() {
        return Ok(false);
    }
    let value = s.evaluate(function, &[x, y])?;
    s.fix(z, &value).map(|()| true)
}

/// The least range that holds all of these.
pub fn hull(ranges: impl IntoIterator<Item = Range>) -> Range {
    let ranges = ranges.into_iter().filter(|(low, high)| low <= high);
    ranges.fold((Int::Sup, Int::Inf), |(min, max), (low, high)| (min.min(low), max.max(high)))
}

/// The range of a function that has its extremes at the corners.
pub fn corners(x: &Range, y: &Range, function: impl Fn(&Int, &Int) -> Int) -> Range {
    let corners = [(&x.0, &y.0), (&x.0, &y.1), (&x.1, &y.0), (&x.1, &y.1)];
    hull(corners.map(|(x, y)| function(x, y)).map(|value| (value.clone(), value)))
}

/// The negative part of a range and its positive part, where it has them.
pub fn signed_parts((min, max): &Range) -> impl Iterator<Item = Range> {
    let parts = [(min.clone(), max.clone().min(MINUS_ONE)), (min.clone().max(ONE), max.clone())];
    parts.into_iter().filter(|(low, high)| low <= high)
}

/// The integers that give a product in a range, with a factor from a range of one sign.
fn quotients(product: &Range, factor: &Range) -> Range {
    (corners(product, factor, Int::div_ceil).0, corners(product, factor, Int::div_floor).1)
}

pub fn times(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, z] = s.first_args(args);
    match (s.value(x), s.value(y)) {
        (Some(a @ Int::Small(_)), Some(b)) => return s.fix(z, &(&a * &b)).map(|()| Status::Entailed),
        (Some(_), Some(_)) => return evaluate(s, "*", [x, y, z]).map(|_| Status::Entailed),
        (Some(factor), _) => return scale(s, &factor, y, z),
        (_, Some(factor)) => return scale(s, &factor, x, z),
        _ if s.is_same(x, y) => return power::fixed_exponent(s, x, 2, z),
        _ if s.is_same(x, z) => return unchanged_product(s, x, y),
        _ if s.is_same(y, z) => return unchanged_product(s, y, x),
        _ => {}
    }
    if let (Some(x_bounds @ (0.., _)), Some(y_bounds @ (0.., _))) = (s.small_bounds(x), s.small_bounds(y))
        && x_bounds.1.checked_mul(y_bounds.1).is_some()
    {
        return natural_times(s, [x, y, z], x_bounds, y_bounds).map(|()| Status::Unsettled);
    }
    let (x_bounds, y_bounds) = (s.bounds(x), s.bounds(y));
    if are_long(&[&x_bounds, &y_bounds]) {
        return Ok(Status::Settled);
    }
    let (low, high) = corners(&x_bounds, &y_bounds, |x, y| x * y);
    s.confine(z, &low, &high)?;
    let (product, may_be_zero) = (s.bounds(z), s.contains(z, &ZERO));
    for (own, other, other_bounds) in [(x, y, &y_bounds), (y, x, &x_bounds)] {
        if !may_be_zero {
            s.remove(own, &ZERO)?;
        } else if s.contains(other, &ZERO) {
            continue;
        }
        let (low, high) = hull(signed_parts(other_bounds).map(|factor| quotients(&product, &factor)));
        s.confine(own, &low, &high)?;
    }
    Ok(Status::Unsettled)
}

/// `X * Factor #= X`: X is zero, or the factor is one.
fn unchanged_product(s: &mut Solver, x: Var, factor: Var) -> Outcome {
    if !s.contains(x, &ZERO) {
        s.fix(factor, &ONE).map(|()| Status::Entailed)
    } else if !s.contains(factor, &ONE) {
        s.fix(x, &ZERO).map(|()| Status::Entailed)
    } else {
        Ok(Status::Settled)
    }
}

/// The rule of `times` where nothing is negative or big: each bound comes from two others.
fn natural_times(s: &mut Solver, [x, y, z]: [Var; 3], x_bounds: (i64, i64), y_bounds: (i64, i64)) -> Fallible {
    let (least, most) = (x_bounds.0 * y_bounds.0, x_bounds.1 * y_bounds.1);
    s.narrow(z, least, most)?;
    let (Int::Small(low), Int::Small(high)) = s.bounds(z) else { return Ok(()) };
    for (own, (min, max)) in [(x, y_bounds), (y, x_bounds)] {
        if low > 0 || min > 0 {
            s.narrow(own, (low - 1).div_euclid(max.max(1)) + 1, high / min.max(1))?;
        }
    }
    Ok(())
}

/// `Factor * X #= Z`, range by range.
fn scale(s: &mut Solver, factor: &Int, x: Var, z: Var) -> Outcome {
    match *factor {
        ZERO => return s.fix(z, &ZERO).map(|()| Status::Entailed),
        ONE => return s.equate(x, z).map(|()| Status::Entailed),
        _ if s.is_same(x, z) => return s.fix(z, &ZERO).map(|()| Status::Entailed),
        _ if factor.bits() > LONG_BITS => return divide_long(s, factor, x, z),
        _ => {}
    }
    let in_order = |a, b| if *factor > ZERO { (a, b) } else { (b, a) };
    let products = |low: &Int, high: &Int| in_order(low * factor, high * factor);
    let sources = |low: &Int, high: &Int| {
        let (low, high) = in_order(low.clone(), high.clone());
        (low.div_ceil(factor), high.div_floor(factor))
    };
    if s.may_have_holes(x) || s.may_have_holes(z) {
        s.restrict(x, &s.domain(z).map(sources))?;
        s.restrict(z, &s.domain(x).map(products))?;
    } else if !s.is_unbounded(x) || !s.is_unbounded(z) {
        confine_to_image(s, x, z, sources)?;
        confine_to_image(s, z, x, products)?;
    }
    Ok(Status::Settled)
}

/// With a long factor, X waits for the value of Z. The next run then checks the product.
fn divide_long(s: &mut Solver, factor: &Int, x: Var, z: Var) -> Outcome {
    if s.value(z).is_some() {
        let factor = s.constant(factor);
        evaluate(s, "//", [z, factor, x])?;
    }
    Ok(Status::Unsettled)
}

fn confine_to_image(s: &mut Solver, to: Var, from: Var, image: impl Fn(&Int, &Int) -> Range) -> Fallible {
    let (min, max) = s.bounds(from);
    let (low, high) = image(&min, &max);
    s.confine(to, &low, &high)
}

/// A value stays if the other variable has its magnitude, or a value of this magnitude.
pub fn abs(s: &mut Solver, args: Args) -> Outcome {
    let [x, z] = s.first_args(args);
    if let (Some(operand), Some(result)) = (s.bits(x), s.bits(z)) {
        let (mut kept, mut reached) = (0, 0);
        for value in operand.values().filter(|value| result.contains(value.abs())) {
            (kept, reached) = (kept | operand.bit(value), reached | result.bit(value.abs()));
        }
        s.keep(x, Bits { members: kept, ..operand })?;
        s.keep(z, Bits { members: reached, ..result })?;
    } else {
        let mirrored = |domain: Domain| domain.union(&domain.negated());
        s.restrict(z, &mirrored(s.domain(x)).intersection(&Domain::between(ZERO, Int::Sup)))?;
        s.restrict(x, &mirrored(s.domain(z)))?;
    }
    Ok(if s.is_free(z) { Status::Settled } else { Status::Entailed })
}

pub fn min(s: &mut Solver, args: Args) -> Outcome {
    extreme(s, args, true)
}

pub fn max(s: &mut Solver, args: Args) -> Outcome {
    extreme(s, args, false)
}

/// The maximum lies between the greater of the least values and the greater of the greatest, and neither operand is
/// above it. If one is under the other, or has another value, it is the other. The minimum is the same in a mirror.
fn extreme(s: &mut Solver, args: Args, is_mirrored: bool) -> Outcome {
    let [x, y, z] = s.first_args(args);
    let turn = |(low, high): Range| if is_mirrored { (-&high, -&low) } else { (low, high) };
    let confine = |s: &mut Solver, x: Var, range: Range| {
        let (low, high) = turn(range);
        s.confine(x, &low, &high)
    };
    let ((x_min, x_max), (y_min, y_max)) = (turn(s.bounds(x)), turn(s.bounds(y)));
    confine(s, z, ((&x_min).max(&y_min).clone(), (&x_max).max(&y_max).clone()))?;
    let (z_min, z_max) = turn(s.bounds(z));
    confine(s, x, (Int::Inf, z_max.clone()))?;
    confine(s, y, (Int::Inf, z_max.clone()))?;
    let is_fixed_under = |min: &Int, max: &Int| min == max && z_min == z_max && *max < z_min;
    if y_max < x_min || is_fixed_under(&y_min, &y_max) || s.is_same(x, y) {
        s.equate(x, z).map(|()| Status::Entailed)
    } else if x_max < y_min || is_fixed_under(&x_min, &x_max) {
        s.equate(y, z).map(|()| Status::Entailed)
    } else {
        Ok(Status::Unsettled)
    }
}
