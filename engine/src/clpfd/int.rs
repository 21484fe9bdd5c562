//! Integers of any size, with an infinity at each end.

use dashu_base::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::IBig;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

/// `Big` holds only what `Small` cannot.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Int {
    Inf,
    Small(i64),
    Big(Box<IBig>),
    Sup,
}

use Int::{Big, Inf, Small, Sup};

pub const ZERO: Int = Small(0);
pub const ONE: Int = Small(1);
pub const MINUS_ONE: Int = Small(-1);

impl From<IBig> for Int {
    fn from(value: IBig) -> Int {
        i64::try_from(&value).map_or_else(|_| Big(Box::new(value)), Small)
    }
}

impl Int {
    pub fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    pub fn is_unit(&self) -> bool {
        matches!(self, Small(1 | -1))
    }

    pub fn sign(&self) -> Ordering {
        match self {
            Inf => Ordering::Less,
            Small(value) => value.cmp(&0),
            Big(value) => (**value).cmp(&IBig::ZERO),
            Sup => Ordering::Greater,
        }
    }

    /// An infinity has none.
    fn to_big(&self) -> IBig {
        match self {
            Small(value) => IBig::from(*value),
            Big(value) => (**value).clone(),
            Inf | Sup => IBig::ZERO,
        }
    }

    /// The length of its magnitude. An infinity has none.
    pub fn bits(&self) -> usize {
        match self {
            Small(value) => value.unsigned_abs().bit_len(),
            Big(value) => value.bit_len(),
            Inf | Sup => 0,
        }
    }

    /// The nearest number that has 64 bits.
    #[inline]
    pub fn saturated(&self) -> i64 {
        match *self {
            Small(value) => value,
            _ if self.sign().is_lt() => i64::MIN,
            _ => i64::MAX,
        }
    }

    pub fn abs(&self) -> Int {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    pub fn next(&self) -> Int {
        self + &ONE
    }

    pub fn previous(&self) -> Int {
        self + &MINUS_ONE
    }

    fn infinity(is_positive: bool) -> Int {
        if is_positive { Sup } else { Inf }
    }

    /// Rounds towards zero, and says whether nothing was lost. The divisor is not zero.
    fn divide(&self, divisor: &Int) -> (Int, bool) {
        match (self, divisor) {
            (Small(a), Small(b)) if let Some(quotient) = a.checked_div(*b) => (Small(quotient), a % b == 0),
            (Inf | Sup, _) | (_, Small(0)) => (Int::infinity(self.sign() == divisor.sign()), true),
            (_, Inf | Sup) => (ZERO, self.sign().is_eq()),
            _ => {
                let (quotient, rest) = self.to_big().div_rem(divisor.to_big());
                (quotient.into(), rest == IBig::ZERO)
            }
        }
    }

    pub fn div_truncate(&self, divisor: &Int) -> Int {
        self.divide(divisor).0
    }

    #[inline]
    pub fn div_floor(&self, divisor: &Int) -> Int {
        if let (Small(a), Small(b @ 1..)) = (self, divisor) {
            return Small(a.div_euclid(*b));
        }
        let (quotient, is_exact) = self.divide(divisor);
        if is_exact || self.sign() == divisor.sign() { quotient } else { quotient.previous() }
    }

    pub fn div_ceil(&self, divisor: &Int) -> Int {
        let (quotient, is_exact) = self.divide(divisor);
        if is_exact || self.sign() != divisor.sign() { quotient } else { quotient.next() }
    }

    pub fn div_exact(&self, divisor: &Int) -> Option<Int> {
        let (quotient, is_exact) = self.divide(divisor);
        is_exact.then_some(quotient)
    }

    /// The remainder with the divisor's sign.
    pub fn modulo(&self, divisor: &Int) -> Int {
        self - &(&self.div_floor(divisor) * divisor)
    }

    /// Of two finite numbers, one of which is not zero.
    pub fn gcd(&self, other: &Int) -> Int {
        if self.is_unit() || other.is_unit() { ONE } else { IBig::from(self.to_big().gcd(other.to_big())).into() }
    }

    /// For an exponent of at least one.
    pub fn power(&self, exponent: usize) -> Int {
        match self {
            Inf | Sup => Int::infinity(*self == Sup || exponent.is_multiple_of(2)),
            Small(base) if let Some(power) = u32::try_from(exponent).ok().and_then(|n| base.checked_pow(n)) => {
                Small(power)
            }
            _ => self.to_big().pow(exponent).into(),
        }
    }

    /// The greatest number whose power is at most this one, which is negative only if the degree is odd.
    pub fn root_floor(&self, degree: usize) -> Int {
        match self {
            Inf | Sup | Small(0) => self.clone(),
            Small(value @ 1..) if degree == 2 => Small(value.isqrt()),
            _ if self.sign().is_lt() => -&(-self).root_ceil(degree),
            _ => self.to_big().nth_root(degree).into(),
        }
    }

    pub fn root_ceil(&self, degree: usize) -> Int {
        if self.sign().is_gt() { self.previous().root_floor(degree).next() } else { -&(-self).root_floor(degree) }
    }

    /// The greatest exponent that takes a finite base of at least two no higher than this number; -1 if there is none.
    pub fn log_floor(&self, base: &Int) -> Int {
        match self {
            Sup => Sup,
            _ if self.sign().is_le() => MINUS_ONE,
            _ => Small(self.to_big().ilog(&base.to_big().unsigned_abs()) as i64),
        }
    }

    #[cold]
    fn compare_slowly(&self, other: &Int) -> Ordering {
        match (self, other) {
            (Big(a), Big(b)) => a.cmp(b),
            (Big(_), _) => self.sign(),
            _ => other.sign().reverse(),
        }
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            (Inf, Inf) | (Sup, Sup) => Ordering::Equal,
            (Inf, _) | (_, Sup) => Ordering::Less,
            (Sup, _) | (_, Inf) => Ordering::Greater,
            _ => self.compare_slowly(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        self * &MINUS_ONE
    }
}

/// Of two infinities, the left one wins.
impl Add for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: &Int) -> Int {
        match (self, other) {
            (Small(a), Small(b)) if let Some(sum) = a.checked_add(*b) => Small(sum),
            (Inf | Sup, _) => Int::infinity(*self == Sup),
            (_, Inf | Sup) => Int::infinity(*other == Sup),
            _ => slowly(self, other, IBig::add),
        }
    }
}

impl Sub for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: &Int) -> Int {
        self + &-other
    }
}

/// Zero times an infinity is zero, since an infinity only ever bounds finite numbers.
impl Mul for &Int {
    type Output = Int;

    #[inline]
    fn mul(self, other: &Int) -> Int {
        match (self, other) {
            (Small(a), Small(b)) if let Some(product) = a.checked_mul(*b) => Small(product),
            (Small(0), _) | (_, Small(0)) => ZERO,
            (Inf | Sup, _) | (_, Inf | Sup) => Int::infinity(self.sign() == other.sign()),
            _ => slowly(self, other, IBig::mul),
        }
    }
}

#[cold]
fn slowly(a: &Int, b: &Int, operation: fn(IBig, IBig) -> IBig) -> Int {
    operation(a.to_big(), b.to_big()).into()
}
