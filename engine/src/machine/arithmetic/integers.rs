//! Integer operations, which go over to big integers when they overflow, within the engine's limits.

use crate::machine::Machine;
use crate::term::big::{self, LONG_BITS};
use crate::term::fault::{domain_error, evaluation_error, resource_error, type_error};
use crate::term::{Number, Result};
use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rand_xoshiro::rand_core::Rng;

pub fn integer(m: &mut Machine, number: &mut Number) -> Result<IBig> {
    match std::mem::replace(number, Number::Int(0)) {
        Number::Int(value) => Ok(value.into()),
        Number::Big(value) => Ok(value),
        Number::Float(value) => Err(type_error("integer", m.heap.float(value))),
    }
}

pub fn positive(m: &mut Machine, number: &mut Number) -> Result<UBig> {
    let value = integer(m, number)?;
    if value > IBig::ZERO {
        Ok(value.unsigned_abs())
    } else {
        Err(domain_error("not_less_than_one", m.heap.number(&value.into())))
    }
}

/// Tries `small` on machine integers, and `big` if they are not or it overflows.
#[inline]
pub fn binary(
    m: &mut Machine,
    args: &mut [Number],
    small: fn(i64, i64) -> Option<i64>,
    big: fn(&mut Machine, IBig, IBig) -> Result<IBig>,
) -> Result<Number> {
    if let [Number::Int(a), Number::Int(b)] = *args
        && let Some(value) = small(a, b)
    {
        return Ok(Number::Int(value));
    }
    let (a, b) = (integer(m, &mut args[0])?, integer(m, &mut args[1])?);
    big(m, a, b).map(Number::from)
}

/// Refuses a result of this many bits, with the room to work it out, before it is made.
fn reserve_bits(m: &mut Machine, bits: usize) -> Result<()> {
    // Multiplying and dividing take much longer than going through the words.
    m.heap.charge(bits.min(LONG_BITS) / 2);
    if bits < 1 << 18 {
        return Ok(());
    }
    // One operation may now take so long that the process is killed in it.
    m.world.streams.flush_user_output();
    m.reserve_cells(bits / 64).and_then(|()| m.reserve(bits / 2))
}

pub fn multiply(m: &mut Machine, a: &IBig, b: &IBig) -> Result<IBig> {
    reserve_bits(m, a.bit_len().saturating_add(b.bit_len()))?;
    if a.bit_len().max(b.bit_len()) < LONG_BITS {
        return Ok(a * b);
    }
    Ok(a.sign() * b.sign() * big::multiply(&a.unsigned_abs(), &b.unsigned_abs(), &|| m.check_clock())?)
}

/// Rounds the quotient toward zero, or with `floored` down.
pub fn divide(m: &mut Machine, a: IBig, b: &IBig, floored: bool) -> Result<(IBig, IBig)> {
    if b.is_zero() {
        return Err(evaluation_error("zero_divisor"));
    }
    reserve_bits(m, a.bit_len())?;
    let (quotient, remainder) = if a.bit_len() < LONG_BITS {
        a.div_rem(b)
    } else {
        let (sign, magnitude) = a.into_parts();
        let (quotient, remainder) = big::divide(magnitude, &b.unsigned_abs(), &|| m.check_clock())?;
        (sign * b.sign() * quotient, sign * remainder)
    };
    let goes_down = floored && !remainder.is_zero() && remainder.sign() != b.sign();
    Ok(if goes_down { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

pub fn shift_left(m: &mut Machine, value: IBig, by: IBig) -> Result<IBig> {
    let distance = usize::try_from((&by).unsigned_abs()).unwrap_or(usize::MAX);
    if by < IBig::ZERO || value.is_zero() {
        let distance = distance.min(value.bit_len() + 1);
        return Ok(value >> distance);
    }
    reserve_bits(m, value.bit_len().saturating_add(distance))?;
    Ok(value << distance)
}

/// The exponent must not be negative.
pub fn power(m: &mut Machine, base: IBig, exponent: IBig) -> Result<IBig> {
    if (&base).unsigned_abs() <= UBig::ONE {
        return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - usize::from(exponent.bit(0)) }));
    }
    let exponent = usize::try_from(exponent).map_err(|_| resource_error("memory"))?;
    let bits = (&base).unsigned_abs().bit_len().saturating_mul(exponent);
    reserve_bits(m, bits)?;
    let (sign, magnitude) = base.into_parts();
    let magnitude = big::power(&magnitude, exponent, &|| m.check_clock())?;
    Ok(if exponent.is_multiple_of(2) { magnitude.into() } else { sign * magnitude })
}

pub fn modular_power(m: &mut Machine, args: &mut [Number]) -> Result<Number> {
    let (base, exponent, modulus) =
        (integer(m, &mut args[0])?, integer(m, &mut args[1])?, IBig::from(positive(m, &mut args[2])?));
    if exponent < IBig::ZERO {
        return Err(domain_error("not_less_than_zero", m.heap.number(&exponent.into())));
    }
    let mut result = IBig::ONE % &modulus;
    for bit in (0..exponent.bit_len()).rev() {
        result = multiply(m, &result, &result)?;
        if exponent.bit(bit) {
            result = multiply(m, &result, &base)?;
        }
        result = divide(m, result, &modulus, true)?.1;
        m.poll()?;
    }
    Ok(result.into())
}

pub fn gcd(m: &mut Machine, a: IBig, b: IBig) -> Result<IBig> {
    m.heap.charge(a.bit_len().min(b.bit_len()));
    big::gcd(a.unsigned_abs(), b.unsigned_abs(), &|| m.check_clock()).map(IBig::from)
}

/// Uniform in `0..limit`.
pub fn random(m: &mut Machine, limit: UBig) -> Result<Number> {
    // With 64 bits to spare, the bias of the remainder cannot be seen.
    let mut bytes = vec![0; limit.bit_len() / 8 + 9];
    m.world.chance.fill_bytes(&mut bytes);
    Ok(IBig::from(big::divide(UBig::from_le_bytes(&bytes), &limit, &|| m.check_clock())?.1).into())
}
