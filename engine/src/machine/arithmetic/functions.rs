//! The evaluable functors.

use super::integers::{self, binary, divide, integer, multiply, positive};
use crate::machine::Machine;
use crate::term::Number::{self, Float, Int};
use crate::term::Result;
use crate::term::fault::evaluation_error;
use dashu_base::{Abs, BitTest};
use dashu_int::IBig;
use rand_xoshiro::rand_core::Rng;
use std::cmp::Ordering;
use std::f64::consts;

pub struct Function {
    pub name: &'static str,
    pub arity: usize,
    /// It may take the values out of its arguments.
    pub apply: fn(&mut Machine, &mut [Number]) -> Result<Number>,
}

macro_rules! functions {
    ($($name:literal / $arity:literal => $apply:expr,)*) => {
        pub static FUNCTIONS: &[Function] = &[$(Function { name: $name, arity: $arity, apply: $apply }),*];
    };
}

functions! {
    "+"/2 => |m, a| mixed(m, a, |x, y| x + y, i64::checked_add, |_, x, y| Ok(x + y)),
    "-"/2 => |m, a| mixed(m, a, |x, y| x - y, i64::checked_sub, |_, x, y| Ok(x - y)),
    "*"/2 => |m, a| mixed(m, a, |x, y| x * y, i64::checked_mul, |m, x, y| multiply(m, &x, &y)),
    "/"/2 => quotient,
    "//"/2 => |m, a| binary(m, a, i64::checked_div, |m, x, y| Ok(divide(m, x, &y, false)?.0)),
    "rem"/2 => |m, a| binary(m, a, i64::checked_rem, |m, x, y| Ok(divide(m, x, &y, false)?.1)),
    "div"/2 => |m, a| binary(m, a, |x, y| (y > 0).then(|| x.div_euclid(y)), |m, x, y| Ok(divide(m, x, &y, true)?.0)),
    "mod"/2 => |m, a| binary(m, a, |x, y| (y > 0).then(|| x.rem_euclid(y)), |m, x, y| Ok(divide(m, x, &y, true)?.1)),
    "-"/1 => |_, a| Ok(take(&mut a[0]).negated()),
    "+"/1 => |_, a| Ok(take(&mut a[0])),
    "eval"/1 => |_, a| Ok(take(&mut a[0])),
    "abs"/1 => |_, a| Ok(if a[0].is_negative() { take(&mut a[0]).negated() } else { take(&mut a[0]) }),
    "sign"/1 => |_, a| Ok(sign(&a[0])),
    "min"/2 => |_, a| Ok(extreme(a, Ordering::Less)),
    "max"/2 => |_, a| Ok(extreme(a, Ordering::Greater)),
    "**"/2 => power,
    "^"/2 => power,
    "succ"/1 => |m, a| Ok((integer(m, &mut a[0])? + 1u8).into()),
    "plus"/2 => |m, a| mixed(m, a, |x, y| x + y, i64::checked_add, |_, x, y| Ok(x + y)),
    "gcd"/2 => |m, a| binary(m, a, |_, _| None, integers::gcd),
    "lcm"/2 => |m, a| binary(m, a, |x, y| (x == 0 || y == 0).then_some(0), lcm),
    "powm"/3 => integers::modular_power,
    "numerator"/1 => |m, a| integer(m, &mut a[0]).map(Number::from),
    "denominator"/1 => |m, a| integer(m, &mut a[0]).map(|_| Int(1)),

    "/\\"/2 => |m, a| binary(m, a, |x, y| Some(x & y), |_, x, y| Ok(x & y)),
    "\\/"/2 => |m, a| binary(m, a, |x, y| Some(x | y), |_, x, y| Ok(x | y)),
    "xor"/2 => |m, a| binary(m, a, |x, y| Some(x ^ y), |_, x, y| Ok(x ^ y)),
    "\\"/1 => |m, a| Ok((!integer(m, &mut a[0])?).into()),
    "<<"/2 => |m, a| binary(m, a, |_, _| None, integers::shift_left),
    ">>"/2 => |m, a| binary(m, a, |_, _| None, |m, x, y| integers::shift_left(m, x, -y)),
    "getbit"/2 => |m, a| binary(m, a, |_, _| None, |m, x, y| Ok(integers::shift_left(m, x, -y)? & IBig::ONE)),
    "msb"/1 => |m, a| Ok(Int(positive(m, &mut a[0])?.bit_len() as i64 - 1)),
    "lsb"/1 => |m, a| Ok(Int(positive(m, &mut a[0])?.trailing_zeros().unwrap_or(0) as i64)),
    "popcount"/1 => |m, a| Ok(Int(if a[0] == Int(0) { 0 } else { positive(m, &mut a[0])?.count_ones() as i64 })),

    "integer"/1 => |_, a| rounded(a, f64::round),
    "round"/1 => |_, a| rounded(a, f64::round),
    "truncate"/1 => |_, a| rounded(a, f64::trunc),
    "trunc"/1 => |_, a| rounded(a, f64::trunc),
    "floor"/1 => |_, a| rounded(a, f64::floor),
    "ceiling"/1 => |_, a| rounded(a, f64::ceil),
    "ceil"/1 => |_, a| rounded(a, f64::ceil),
    "float"/1 => |_, a| float(&a[0]).map(Float),
    "float_integer_part"/1 => |_, a| Ok(if let Float(x) = a[0] { Float(x.trunc()) } else { take(&mut a[0]) }),
    "float_fractional_part"/1 => |_, a| Ok(if let Float(x) = a[0] { Float(x.fract()) } else { Int(0) }),
    "copysign"/2 => |_, a| Ok(Float(float(&a[0])?.copysign(float(&a[1])?))),
    "nexttoward"/2 => |_, a| real2(a, |x, y| if x < y { x.next_up() } else if x > y { x.next_down() } else { y }),

    "sqrt"/1 => |_, a| real(a, f64::sqrt),
    "exp"/1 => |_, a| real(a, f64::exp),
    "log"/1 => |_, a| checked(logarithm(&a[0])),
    "log"/2 => |_, a| checked(logarithm(&a[1]) / logarithm(&a[0])),
    "log2"/1 => |_, a| real(a, f64::log2),
    "log10"/1 => |_, a| real(a, f64::log10),
    "sin"/1 => |_, a| real(a, f64::sin),
    "cos"/1 => |_, a| real(a, f64::cos),
    "tan"/1 => |_, a| real(a, f64::tan),
    "cot"/1 => |_, a| real(a, |x| 1.0 / x.tan()),
    "asin"/1 => |_, a| real(a, f64::asin),
    "acos"/1 => |_, a| real(a, f64::acos),
    "atan"/1 => |_, a| real(a, f64::atan),
    "acot"/1 => |_, a| real(a, |x| (1.0 / x).atan()),
    "atan"/2 => |_, a| real2(a, f64::atan2),
    "atan2"/2 => |_, a| real2(a, f64::atan2),
    "sinh"/1 => |_, a| real(a, f64::sinh),
    "cosh"/1 => |_, a| real(a, f64::cosh),
    "tanh"/1 => |_, a| real(a, f64::tanh),
    "asinh"/1 => |_, a| real(a, f64::asinh),
    "acosh"/1 => |_, a| real(a, f64::acosh),
    "atanh"/1 => |_, a| real(a, f64::atanh),
    "acoth"/1 => |_, a| real(a, |x| (1.0 / x).atanh()),
    "erf"/1 => |_, a| real(a, libm::erf),
    "erfc"/1 => |_, a| real(a, libm::erfc),
    "lgamma"/1 => |_, a| real(a, libm::lgamma),

    "pi"/0 => |_, _| Ok(Float(consts::PI)),
    "e"/0 => |_, _| Ok(Float(consts::E)),
    "inf"/0 => |_, _| Ok(Float(f64::INFINITY)),
    "infinite"/0 => |_, _| Ok(Float(f64::INFINITY)),
    "nan"/0 => |_, _| Ok(Float(f64::NAN)),
    "epsilon"/0 => |_, _| Ok(Float(f64::EPSILON)),
    "max_integer"/0 => |_, _| Ok(Int(i64::MAX)),
    "min_integer"/0 => |_, _| Ok(Int(i64::MIN)),
    "max_tagged_integer"/0 => |_, _| Ok(Int(crate::term::Cell::MAX_INT)),
    "min_tagged_integer"/0 => |_, _| Ok(Int(crate::term::Cell::MIN_INT)),
    "random"/1 => |m, a| positive(m, &mut a[0]).and_then(|limit| integers::random(m, limit)),
    "random_float"/0 => |m, _| Ok(Float(((m.world.chance.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64)),
    "cputime"/0 => |m, _| Ok(Float(m.world.clock.processor_seconds())),
    "realtime"/0 => |m, _| Ok(Int(m.world.clock.calendar_seconds() as i64)),
}

fn take(number: &mut Number) -> Number {
    std::mem::replace(number, Int(0))
}

fn float(number: &Number) -> Result<f64> {
    Some(number.to_f64())
        .filter(|value| value.is_finite() || number.is_float())
        .ok_or_else(|| evaluation_error("float_overflow"))
}

fn checked(value: f64) -> Result<Number> {
    if value.is_finite() {
        Ok(Float(value))
    } else {
        Err(evaluation_error(if value.is_nan() { "undefined" } else { "float_overflow" }))
    }
}

fn real(args: &[Number], function: fn(f64) -> f64) -> Result<Number> {
    checked(function(float(&args[0])?))
}

#[inline]
fn real2(args: &[Number], function: fn(f64, f64) -> f64) -> Result<Number> {
    checked(function(float(&args[0])?, float(&args[1])?))
}

#[inline]
fn mixed(
    m: &mut Machine,
    args: &mut [Number],
    floats: fn(f64, f64) -> f64,
    small: fn(i64, i64) -> Option<i64>,
    big: fn(&mut Machine, IBig, IBig) -> Result<IBig>,
) -> Result<Number> {
    if args.iter().any(Number::is_float) { real2(args, floats) } else { binary(m, args, small, big) }
}

/// Also of integers too big for a float.
fn logarithm(number: &Number) -> f64 {
    let Number::Big(value) = number else { return number.to_f64().ln() };
    let excess = value.bit_len().saturating_sub(1000);
    (value >> excess).to_f64().value().ln() + excess as f64 * consts::LN_2
}

fn quotient(m: &mut Machine, args: &mut [Number]) -> Result<Number> {
    if args[1].to_f64() == 0.0 {
        let is_undefined = args[0].to_f64() == 0.0 && args.iter().any(Number::is_float);
        return Err(evaluation_error(if is_undefined { "undefined" } else { "zero_divisor" }));
    } else if args.iter().any(Number::is_float) {
        return real2(args, |x, y| x / y);
    }
    let (a, b) = (integer(m, &mut args[0])?, integer(m, &mut args[1])?);
    let (whole, remainder) = divide(m, a.clone(), &b, false)?;
    let excess = a.bit_len().max(b.bit_len()).saturating_sub(1000);
    if remainder.is_zero() {
        Ok(whole.into())
    } else {
        checked((a >> excess).to_f64().value() / (b >> excess).to_f64().value())
    }
}

fn power(m: &mut Machine, args: &mut [Number]) -> Result<Number> {
    let (base, exponent) = (args[0].to_f64(), args[1].to_f64());
    if exponent == 0.0 {
        return Ok(Int(1));
    } else if base == 0.0 && exponent < 0.0 {
        return Err(evaluation_error("zero_divisor"));
    } else if args.iter().any(Number::is_float) || exponent < 0.0 && base.abs() != 1.0 {
        return real2(args, f64::powf);
    }
    binary(m, args, |x, y| x.checked_pow(u32::try_from(y).ok()?), |m, x, y| integers::power(m, x, y.abs()))
}

fn lcm(m: &mut Machine, a: IBig, b: IBig) -> Result<IBig> {
    let (product, divisor) = (multiply(m, &a, &b)?.abs(), integers::gcd(m, a, b)?);
    Ok(divide(m, product, &divisor, false)?.0)
}

fn sign(number: &Number) -> Number {
    match number.compare(&Int(0)) {
        Some(order) if number.is_float() => Float(order as i8 as f64),
        Some(order) => Int(order as i64),
        None => number.clone(),
    }
}

/// NaN loses, and of two equal numbers the float wins.
fn extreme(args: &mut [Number], wanted: Ordering) -> Number {
    let is_first = match args[0].compare(&args[1]) {
        None => args[1].to_f64().is_nan(),
        Some(Ordering::Equal) if args[0].is_float() != args[1].is_float() => args[0].is_float(),
        _ => args[0].standard_order(&args[1]) == wanted,
    };
    take(&mut args[usize::from(!is_first)])
}

fn rounded(args: &mut [Number], round: fn(f64) -> f64) -> Result<Number> {
    match take(&mut args[0]) {
        Float(value) if value.is_finite() => Ok(Number::truncated(round(value))),
        other => Ok(other),
    }
}
