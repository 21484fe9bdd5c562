//! Numbers off the heap, their order and their text.

use dashu_int::IBig;
use std::cmp::Ordering;
use std::fmt;

/// `Big` holds only what `Int` cannot.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(IBig),
    Float(f64),
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or(Number::Big(value), Number::Int)
    }
}

impl Number {
    /// The nearest float, which is infinite for a huge integer.
    pub fn to_f64(&self) -> f64 {
        match self {
            Number::Int(value) => *value as f64,
            Number::Big(value) => value.to_f64().value(),
            Number::Float(value) => *value,
        }
    }

    pub fn into_integer(self) -> Option<IBig> {
        match self {
            Number::Int(value) => Some(value.into()),
            Number::Big(value) => Some(value),
            Number::Float(_) => None,
        }
    }

    /// The integer part of a finite float.
    pub fn truncated(value: f64) -> Number {
        if value.abs() < 9e18 {
            return Number::Int(value as i64);
        }
        let bits = value.to_bits();
        let magnitude = IBig::from(bits & ((1 << 52) - 1) | 1 << 52) << ((bits >> 52 & 0x7ff) as usize - 1075);
        (if value < 0.0 { -magnitude } else { magnitude }).into()
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Number::Float(_))
    }

    pub fn is_negative(&self) -> bool {
        self.to_f64().is_sign_negative()
    }

    pub fn negated(self) -> Number {
        match self {
            Number::Int(value) => value.checked_neg().map_or_else(|| Number::Big(-IBig::from(value)), Number::Int),
            Number::Big(value) => (-value).into(),
            Number::Float(value) => Number::Float(-value),
        }
    }

    /// Compares by exact value; `None` if either is NaN.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Int(a), Number::Int(b)) => Some(a.cmp(b)),
            (Number::Float(a), Number::Float(b)) => a.partial_cmp(b),
            (Number::Big(a), Number::Big(b)) => Some(a.cmp(b)),
            (Number::Big(a), Number::Int(_)) => Some(a.cmp(&IBig::ZERO)),
            (_, Number::Float(b)) if !b.is_finite() => 0.0.partial_cmp(b),
            (_, Number::Float(b)) => Some(self.compare(&Number::truncated(*b))?.then(0.0.partial_cmp(&b.fract())?)),
            _ => other.compare(self).map(Ordering::reverse),
        }
    }

    /// The standard order of terms: NaN first, and a float before the integer that equals it.
    pub fn standard_order(&self, other: &Number) -> Ordering {
        let is_nan = |number: &Number| number.to_f64().is_nan();
        match self.compare(other) {
            None => is_nan(other).cmp(&is_nan(self)),
            Some(order) => order
                .then(other.is_float().cmp(&self.is_float()))
                .then_with(|| other.is_negative().cmp(&self.is_negative())),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Number::Int(value) => value.fmt(f),
            Number::Big(value) => value.fmt(f),
            Number::Float(value) => f.write_str(&float_text(*value)),
        }
    }
}

/// The shortest text that reads back as the same float.
pub fn float_text(value: f64) -> String {
    if value.is_nan() {
        return "1.5NaN".into();
    }
    if value.is_infinite() {
        return if value < 0.0 { "-1.0Inf" } else { "1.0Inf" }.into();
    }
    let with_point = |digits: &str| if digits.contains('.') { digits.to_owned() } else { format!("{digits}.0") };
    if value == 0.0 || (1e-4..1e15).contains(&value.abs()) {
        return with_point(&value.to_string());
    }
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{}e{}{exponent}", with_point(digits), if exponent.starts_with('-') { "" } else { "+" })
}
