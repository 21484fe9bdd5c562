//! The slow operations on huge integers, cut into parts so that a limit can stop them.

use super::{Number, Result};
use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// An operation on operands below this size takes too little time to need stopping.
pub const LONG_BITS: usize = 1 << 20;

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
        assert!(digits(&round, 10, GO_ON).ok() == Some(format!("-1{}12", "0".repeat(329_998))));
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
