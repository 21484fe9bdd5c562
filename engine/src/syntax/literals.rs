//! Numbers and quoted text.

use super::Problem;
use super::chars::is_layout;
use crate::term::Number;
use dashu_int::IBig;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, recognize, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser, branch::alt};
use std::borrow::Cow;

type Scan<'a, T> = IResult<&'a str, T, ()>;

/// Digits of a radix, perhaps in groups as in `1_000`.
fn digits(input: &str, radix: u32) -> Scan<'_, &str> {
    let run = || take_while1(move |c: char| c.is_digit(radix));
    recognize((run(), many0_count((char('_'), run())))).parse(input)
}

fn integer(digits: &str, radix: u32) -> Result<Number, Problem> {
    match i64::from_str_radix(digits, radix) {
        Ok(value) => Ok(Number::Int(value)),
        Err(_) => {
            IBig::from_str_radix(&digits.replace('_', ""), radix).map(Number::from).map_err(|_| Problem::BadNumber)
        }
    }
}

fn float_tail(input: &str) -> Scan<'_, &str> {
    let exponent = || (one_of("eE"), opt(one_of("+-")), digit1);
    alt((recognize((char('.'), digit1, opt(exponent()))), recognize(exponent()))).parse(input)
}

/// Reads the unsigned number that `input` starts with, and returns what follows it.
pub fn number(input: &str) -> Result<(&str, Number), Problem> {
    // Tables of facts are full of short integers, which need none of what follows.
    let length = input.bytes().take_while(u8::is_ascii_digit).count();
    if (1..19).contains(&length) && matches!(input.as_bytes().get(length), None | Some(b',' | b')' | b']' | b' ')) {
        let value = input.bytes().take(length).fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
        return Ok((&input[length..], Number::Int(value)));
    }
    let (rest, whole) = digits(input, 10).map_err(|_| Problem::BadNumber)?;
    let radix = match (whole, rest.as_bytes().first()) {
        ("0", Some(b'\'')) => return character_code(&rest[1..]),
        ("0", Some(b'x')) => 16,
        ("0", Some(b'o')) => 8,
        ("0", Some(b'b')) => 2,
        (_, Some(b'\'')) => whole.parse().unwrap_or(0),
        (_, Some(b'.' | b'e' | b'E')) => 0,
        _ => return Ok((rest, integer(whole, 10)?)),
    };
    if (2..=36).contains(&radix)
        && let Ok((rest, digits)) = digits(&rest[1..], radix)
    {
        return Ok((rest, integer(digits, radix)?));
    }
    let Ok((rest, _)) = float_tail(rest) else { return Ok((rest, integer(whole, 10)?)) };
    let value: f64 = input[..input.len() - rest.len()].replace('_', "").parse().map_err(|_| Problem::BadNumber)?;
    let special: Scan<&str> = verify(alt((tag("Inf"), tag("NaN"))), |_: &str| (1.0..2.0).contains(&value)).parse(rest);
    match special {
        Ok((rest, name)) => Ok((rest, Number::Float(if name == "Inf" { f64::INFINITY } else { f64::NAN }))),
        Err(_) if value.is_finite() => Ok((rest, Number::Float(value))),
        Err(_) => Err(Problem::BadNumber),
    }
}

fn character_code(input: &str) -> Result<(&str, Number), Problem> {
    let (rest, c) = match input.chars().next().ok_or(Problem::BadNumber)? {
        '\\' => escape(&input[1..]).and_then(|(rest, c)| Some((rest, c?))).ok_or(Problem::BadEscape)?,
        '\'' => (input.strip_prefix("''").unwrap_or(&input[1..]), '\''),
        c => (&input[c.len_utf8()..], c),
    };
    Ok((rest, Number::Int(c as i64)))
}

/// The number that a whole text spells, with an optional sign.
pub fn parse_number(text: &str) -> Option<Number> {
    let (rest, value) = number(text.strip_prefix(['-', '+']).unwrap_or(text)).ok()?;
    rest.is_empty().then(|| if text.starts_with('-') { value.negated() } else { value })
}

/// Reads what follows a backslash. A line continuation stands for no character.
fn escape(input: &str) -> Option<(&str, Option<char>)> {
    let first = input.chars().next()?;
    let rest = &input[first.len_utf8()..];
    let coded = |input, least, most, radix: u32| {
        let scanned: Scan<&str> = take_while_m_n(least, most, |c: char| c.is_digit(radix)).parse(input);
        let (rest, digits) = scanned.ok()?;
        let c = char::from_u32(u32::from_str_radix(digits, radix).ok()?)?;
        Some((if least == most { rest } else { rest.strip_prefix('\\').unwrap_or(rest) }, Some(c)))
    };
    let c = match first {
        'x' => return coded(rest, 1, 16, 16),
        'u' => return coded(rest, 4, 4, 16),
        'U' => return coded(rest, 8, 8, 16),
        '0'..='7' => return coded(input, 1, 16, 8),
        'c' => return Some((rest.trim_start_matches(is_layout), None)),
        '\n' => return Some((rest.trim_start_matches([' ', '\t']), None)),
        '\r' => return Some((rest.strip_prefix('\n').unwrap_or(rest).trim_start_matches([' ', '\t']), None)),
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        's' => ' ',
        't' => '\t',
        'v' => '\x0b',
        '\\' | '\'' | '"' | '`' => first,
        _ => return None,
    };
    Some((rest, Some(c)))
}

pub struct Quoted<'a> {
    pub text: Cow<'a, str>,
    pub rest: &'a str,
    /// The offset of the first backslash that starts no escape.
    pub bad_escape: Option<usize>,
}

/// Reads up to the closing quote; `input` starts after the opening one.
pub fn quoted(input: &str, closes: impl Fn(char) -> bool) -> Option<Quoted<'_>> {
    let (mut text, mut rest, mut bad_escape) = (Cow::Borrowed(""), input, None);
    loop {
        let (at, stop) = rest.char_indices().find(|&(_, c)| c == '\\' || closes(c))?;
        text += &rest[..at];
        rest = &rest[at + stop.len_utf8()..];
        if stop == '\\' {
            match escape(rest) {
                Some((after, c)) => {
                    text.to_mut().extend(c);
                    rest = after;
                }
                None => bad_escape = bad_escape.or(Some(input.len() - rest.len() - 1)),
            }
        } else if stop.is_ascii() && rest.starts_with(stop) {
            text.to_mut().push(stop);
            rest = &rest[1..];
        } else {
            return Some(Quoted { text, rest, bad_escape });
        }
    }
}
