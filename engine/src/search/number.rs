//! Costs and values: integers for as long as they can be, and floats after that.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg};

/// Never NaN, so the order is total.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i64),
    Float(f64),
}

use Number::{Float, Int};

impl Number {
    pub const ZERO: Number = Int(0);
    pub const INFINITY: Number = Float(f64::INFINITY);

    pub fn to_f64(self) -> f64 {
        match self {
            Int(n) => n as f64,
            Float(x) => x,
        }
    }

    #[inline]
    fn combine(self, other: Number, exact: fn(i64, i64) -> Option<i64>, rounded: fn(f64, f64) -> f64) -> Number {
        if let (Int(a), Int(b)) = (self, other)
            && let Some(result) = exact(a, b)
        {
            return Int(result);
        }
        // Zero times infinity, and the sum of opposite infinities, count as nothing.
        let result = rounded(self.to_f64(), other.to_f64());
        Float(if result.is_nan() { 0.0 } else { result })
    }
}

impl Default for Number {
    fn default() -> Number {
        Number::ZERO
    }
}

impl Add for Number {
    type Output = Number;

    #[inline]
    fn add(self, other: Number) -> Number {
        self.combine(other, i64::checked_add, f64::add)
    }
}

impl Mul for Number {
    type Output = Number;

    #[inline]
    fn mul(self, other: Number) -> Number {
        self.combine(other, i64::checked_mul, f64::mul)
    }
}

impl Neg for Number {
    type Output = Number;

    /// Subtracts from zero, so that a drawn game is never worth -0.0.
    fn neg(self) -> Number {
        Number::ZERO.combine(self, i64::checked_sub, |a, b| a - b)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (*self, *other) {
            (Int(a), Int(b)) => a.cmp(&b),
            (Float(a), Float(b)) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
            (Int(n), Float(x)) => compare_mixed(n, x),
            (Float(x), Int(n)) => compare_mixed(n, x).reverse(),
        }
    }
}

/// Rounding keeps the order, so only an integer that rounds to the float needs a closer look.
#[inline(never)]
fn compare_mixed(n: i64, x: f64) -> Ordering {
    match (n as f64).partial_cmp(&x) {
        Some(Ordering::Equal) | None => i128::from(n).cmp(&(x as i128)),
        Some(order) => order,
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Int(n) => write!(f, "{n}"),
            Float(x) => write!(f, "{x:?}"),
        }
    }
}
