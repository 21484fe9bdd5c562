//! Numbers in the forms that `format/2` offers.

use crate::machine::Machine;
use crate::term::fault::domain_error;
use crate::term::{Cell, Number, Result, big};
use dashu_base::Abs;
use dashu_int::IBig;

/// A float's exact value has no more digits than this, and Rust's formatting takes no huge precision.
const MOST_DIGITS: usize = 1100;

/// With a point before the last `decimals` digits, and perhaps a mark between groups of a size.
pub fn decimal(value: &IBig, decimals: usize, groups: Option<(char, usize)>, m: &Machine) -> Result<String> {
    let digits = big::digits(&value.abs(), 10, &|| m.check_clock())?;
    let digits = "0".repeat((decimals + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let mut text = String::from(if *value < IBig::ZERO { "-" } else { "" });
    for (at, digit) in whole.char_indices() {
        text.extend(groups.filter(|&(_, size)| at > 0 && (whole.len() - at) % size == 0).map(|(mark, _)| mark));
        text.push(digit);
    }
    Ok(if decimals > 0 { format!("{text}.{fraction}") } else { text })
}

pub fn in_radix(value: &IBig, radix: usize, is_upper: bool, m: &Machine) -> Result<String> {
    if !(2..=36).contains(&radix) {
        return Err(domain_error("radix", Cell::size(radix)));
    }
    let text = big::digits(value, radix as u32, &|| m.check_clock())?;
    Ok(if is_upper { text.to_uppercase() } else { text })
}

/// As C's `%e`, `%f` and `%g`.
pub fn real(number: &Number, style: char, digits: usize, m: &Machine) -> Result<String> {
    let (value, exact) = (number.to_f64(), digits.min(MOST_DIGITS));
    let zeros = |count: usize| "0".repeat(count);
    Ok(match style {
        'f' if !number.is_float() => {
            format!("{}{}{}", number.text(&|| m.check_clock())?, if digits > 0 { "." } else { "" }, zeros(digits))
        }
        _ if !value.is_finite() => value.to_string().to_lowercase(),
        'f' => format!("{value:.exact$}{}", zeros(digits - exact)),
        'e' => {
            let (mantissa, exponent) = scientific(value, exact);
            format!("{mantissa}{}e{exponent:+03}", zeros(digits - exact))
        }
        _ => {
            let trimmed = |text: &str| {
                if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
            };
            let decimals = exact.saturating_sub(1);
            match scientific(value, decimals) {
                (mantissa, exponent) if exponent < -4 || exponent > decimals as i32 => {
                    format!("{}e{exponent:+03}", trimmed(&mantissa))
                }
                (_, exponent) => trimmed(&format!("{value:.*}", (decimals as i32 - exponent) as usize)),
            }
        }
    })
}

fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}
