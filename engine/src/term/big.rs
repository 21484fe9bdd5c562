//! The slow operations on huge integers, cut into parts so that a limit can stop them.

use super::{Number, Result};
use dashu_base::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// An operation on operands below this size takes too little time to need stopping.
pub const LONG_BITS: usize = 1 << 19;
pub const LONG_DIGITS: usize = LONG_BITS / 4;
/// The same for the greatest common divisor, whose time is quadratic.
const LONG_GCD_BITS: usize = 1 << 16;

/// Called between the parts.
pub type Check<'a> = &'a dyn Fn() -> Result<()>;

pub fn multiply(a: &UBig, b: &UBig, check: Check) -> Result<UBig> {
    let (long, short) = if a.bit_len() >= b.bit_len() { (a, b) } else { (b, a) };
    if long.bit_len() < LONG_BITS || short.bit_len() < 1 << 10 {
        return Ok(a * b);
    }
    check()?;
    let half = long.bit_len() / 2;
    let (a_low, a_high) = long.clone().split_bits(half);
    if short.bit_len() <= half {
        return Ok((multiply(&a_high, short, check)? << half) + multiply(&a_low, short, check)?);
    }
    // Karatsuba's step.
    let (b_low, b_high) = short.clone().split_bits(half);
    let (low, high) = (multiply(&a_low, &b_low, check)?, multiply(&a_high, &b_high, check)?);
    let middle = multiply(&(a_low + a_high), &(b_low + b_high), check)? - &low - &high;
    Ok((high << (2 * half)) + (middle << half) + low)
}

/// The quotient and the remainder.
pub fn divide(a: UBig, b: &UBig, check: Check) -> Result<(UBig, UBig)> {
    let quotient_bits = a.bit_len().saturating_sub(b.bit_len());
    if a.bit_len() < LONG_BITS || quotient_bits.min(b.bit_len()) < 1 << 10 {
        return Ok(a.div_rem(b));
    }
    check()?;
    if let Some(dropped @ 1..) = b.bit_len().checked_sub(quotient_bits + 64) {
        // The leading bits give the quotient, or one more.
        let estimate = divide(&a >> dropped, &(b >> dropped), check)?.0;
        let product = multiply(&estimate, b, check)?;
        return Ok(if product > a { (estimate - 1u8, a + b - product) } else { (estimate, a - product) });
    }
    let half = quotient_bits / 2;
    let (low, high) = a.split_bits(half);
    let (upper, rest) = divide(high, b, check)?;
    let (lower, rest) = divide((rest << half) + low, b, check)?;
    Ok(((upper << half) + lower, rest))
}

pub fn power(base: &UBig, exponent: usize, check: Check) -> Result<UBig> {
    if base.bit_len().saturating_mul(exponent) < LONG_BITS {
        return Ok(base.pow(exponent));
    }
    let twos = base.trailing_zeros().unwrap_or(0);
    let (odd, mut result) = (base >> twos, UBig::ONE);
    for bit in (0..=exponent.ilog2()).rev() {
        result = multiply(&result, &result, check)?;
        if exponent >> bit & 1 != 0 {
            result = multiply(&result, &odd, check)?;
        }
    }
    Ok(result << (twos * exponent))
}

/// Rounds down. Newton's method, started from the root of the leading bits.
pub fn root(value: &UBig, degree: usize, check: Check) -> Result<UBig> {
    let half = value.bit_len() / degree / 2;
    if degree == 1 || value.is_zero() {
        return Ok(value.clone());
    } else if half == 0 {
        let mut candidates = (2..4u8).rev().map(UBig::from).filter(|_| degree < value.bit_len());
        return candidates.try_fold(UBig::ONE, |best, own| {
            Ok(if best == UBig::ONE && power(&own, degree, check)? <= *value { own } else { best })
        });
    }
    let mut guess = (root(&(value >> (half * degree)), degree, check)? + 1u8) << half;
    loop {
        check()?;
        let quotient = divide(value.clone(), &power(&guess, degree - 1, check)?, check)?.0;
        let next = (&guess * (degree - 1) + quotient) / degree;
        if next >= guess {
            return Ok(guess);
        }
        guess = next;
    }
}

/// Lehmer's method brings long numbers down, and the library finishes.
pub fn gcd(mut a: UBig, mut b: UBig, check: Check) -> Result<UBig> {
    loop {
        if a < b {
            std::mem::swap(&mut a, &mut b);
        }
        if b.is_zero() {
            return Ok(a);
        } else if a.bit_len() < LONG_GCD_BITS {
            return Ok(a.gcd(b));
        }
        check()?;
        let combine = |[p, q]: [i128; 2]| (IBig::from(p) * &a + IBig::from(q) * &b).unsigned_abs();
        (a, b) = match leading_steps(&a, &b) {
            Some([first, second]) => (combine(first), combine(second)),
            None => (divide(a, &b, check)?.1, b),
        };
    }
}

/// What the steps of Euclid's algorithm on the leading bits do to `a` and `b`, as two rows of factors. Whether or not
/// they are the steps for the whole numbers, they keep the divisors, and both results are shorter than `a`.
fn leading_steps(a: &UBig, b: &UBig) -> Option<[[i128; 2]; 2]> {
    const LEADING_BITS: usize = 126;
    let leading = |value: &UBig| i128::try_from(value >> (a.bit_len() - LEADING_BITS)).ok();
    let ((mut x, mut y), mut rows) = ((leading(a)?, leading(b)?), [[1, 0], [0, 1]]);
    while y >> (LEADING_BITS / 2 + 1) > 0 {
        let (quotient, [above, below]) = (x / y, rows);
        (x, y, rows) = (y, x % y, [below, [above[0] - quotient * below[0], above[1] - quotient * below[1]]]);
    }
    (rows[0][0] != 1 || rows[0][1] != 0).then_some(rows)
}

/// It has this many decimal digits, or one more.
pub fn least_digits(value: &IBig) -> usize {
    (value.bit_len().saturating_sub(1) as f64 * std::f64::consts::LOG10_2) as usize + 1
}

/// The value of decimal digits.
pub fn from_digits(digits: &[u8], check: Check) -> Result<UBig> {
    if digits.len() < LONG_DIGITS {
        return Ok(str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).unwrap_or_default());
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scale = power(&10u8.into(), low.len(), check)?;
    check()?;
    Ok(multiply(&from_digits(high, check)?, &scale, check)? + from_digits(low, check)?)
}

pub fn digits(value: &IBig, radix: u32, check: Check) -> Result<String> {
    if value.bit_len() < LONG_BITS {
        return Ok(value.in_radix(radix as _).to_string());
    }
    let width = value.bit_len() / 2 / (radix.ilog2() as usize + 1);
    let (high, low) = divide(value.unsigned_abs(), &power(&radix.into(), width, check)?, check)?;
    let (high, low) = (digits(&(value.sign() * high), radix, check)?, digits(&low.into(), radix, check)?);
    Ok(high + &"0".repeat(width - low.len()) + &low)
}

impl Number {
    /// As it displays.
    pub fn text(&self, check: Check) -> Result<String> {
        if let Number::Big(value) = self { digits(value, 10, check) } else { Ok(self.to_string()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GO_ON: Check = &|| Ok(());

    #[test]
    fn the_parts_add_up_to_the_whole_operation() {
        let long = UBig::from(7u8).pow(400_000) + 5u8;
        for other in [UBig::from(3u8).pow(2000), UBig::from(3u8).pow(500_000), (UBig::ONE << 700_000) - 1u8] {
            let product = &long * &other;
            assert!(multiply(&long, &other, GO_ON).ok() == Some(product.clone()));
            assert!(divide(product.clone(), &other, GO_ON).ok() == Some((long.clone(), UBig::ZERO)));
            assert!(divide(product - 1u8, &other, GO_ON).ok() == Some((&long - 1u8, &other - 1u8)));
        }
        assert!(power(&14u8.into(), 400_000, GO_ON).ok() == Some((long - 5u8) << 400_000));
        let round = -(IBig::from(10).pow(330_000) + 12u8);
        let spelt = format!("1{}12", "0".repeat(329_998));
        assert!(from_digits(spelt.as_bytes(), GO_ON).ok() == Some((&round).unsigned_abs()));
        assert!(digits(&round, 10, GO_ON).ok() == Some(format!("-{spelt}")));
    }

    #[test]
    fn long_numbers_have_the_divisor_that_the_library_finds() {
        let [a, b, common] =
            [(3u8, 50_000), (7, 30_000), (11, 9000)].map(|(base, power)| UBig::from(base).pow(power) + 2u8);
        for (a, b) in
            [(&a * &common, &b * &common), (&a * &b, b.clone()), (&a * &b, 12u8.into()), (&a + 1u8, a.clone())]
        {
            assert!(gcd(a.clone(), b.clone(), GO_ON).ok() == Some(a.gcd(b)));
        }
    }

    #[test]
    fn roots_round_down() {
        for (base, degree) in (1..70u64).chain([u64::MAX]).flat_map(|base| [1, 2, 3, 7, 100].map(|n| (base, n))) {
            let exact = UBig::from(base).pow(degree);
            assert_eq!(root(&exact, degree, GO_ON).ok(), Some(base.into()));
            assert_eq!(root(&(exact - 1u8), degree, GO_ON).ok(), Some((base - 1).into()));
        }
    }
}
