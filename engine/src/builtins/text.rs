//! Terms as text and text as terms, for the built-ins of several topics.

use crate::machine::{Flow, Machine};
use crate::syntax::{Quotes, parse_number};
use crate::term::fault::{instantiation_error, representation_error, type_error};
use crate::term::{Cell, Heap, Number, Result, Tag, View, big};
use compact_str::CompactString;
use dashu_int::IBig;
use std::borrow::Cow;

pub fn atomic(m: &Machine, cell: Cell) -> Result<Option<Cow<'_, str>>> {
    let text: Cow<str> = match m.heap.view(cell) {
        View::Atom(atom) => m.heap.atoms.text(atom).into(),
        View::String(text) => text.into(),
        View::Number(number) => number.text(&|| m.check_clock())?.into(),
        View::Var | View::Compound(_) => return Ok(None),
    };
    m.heap.charge(text.len());
    Ok(Some(text))
}

/// A code, or an atom or a string of one character.
#[inline]
pub fn character(heap: &Heap, cell: Cell) -> Option<char> {
    if let Some(code) = cell.as_int() {
        return char::from_u32(u32::try_from(code).ok()?);
    }
    match heap.view(cell) {
        View::Atom(atom) => only(heap.atoms.text(atom).chars()),
        View::String(text) => only(text.chars()),
        _ => None,
    }
}

/// A list of codes or characters, or a string in its place.
pub fn listed(heap: &Heap, list: Cell) -> Result<Cow<'_, str>> {
    if let View::String(text) = heap.view(list) {
        heap.charge(text.len());
        return Ok(text.into());
    }
    let complaint = |item: Cell| match item.as_int() {
        Some(code) if code >= 0 => representation_error("character_code"),
        Some(_) => type_error("character_code", item),
        None => type_error("character", item),
    };
    let items = heap.elements(list)?;
    let (mut text, mut has_codes) = (String::with_capacity(items.len()), None);
    for item in items {
        let has_codes = *has_codes.get_or_insert(item.is(Tag::Int));
        if item.is(Tag::Int) != has_codes {
            return Err(type_error(if has_codes { "character_code" } else { "character" }, item));
        }
        text.push(character(heap, item).ok_or_else(|| complaint(item))?);
    }
    Ok(text.into())
}

/// An atom, a string, a number, or a list of codes or characters.
pub fn any(m: &Machine, cell: Cell) -> Result<Cow<'_, str>> {
    if cell == Cell::NIL || cell.is(Tag::List) {
        return listed(&m.heap, cell);
    }
    atomic(m, cell)?.ok_or_else(|| type_error("text", cell))
}

/// The number that a whole text spells. A limit can stop the reading of a long integer.
pub fn number(m: &Machine, text: &str) -> Result<Option<Number>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    if digits.len() < big::LONG_DIGITS || !digits.iter().all(u8::is_ascii_digit) {
        return Ok(parse_number(text));
    }
    let value = Number::from(IBig::from(big::from_digits(digits, &|| m.check_clock())?));
    Ok(Some(if text.starts_with('-') { value.negated() } else { value }))
}

/// A term for the text, within the memory limit.
pub fn build(m: &mut Machine, kind: Quotes, text: &str) -> Result<Cell> {
    m.reserve_cells(if matches!(kind, Quotes::Codes | Quotes::Chars) { 2 * text.len() } else { text.len() / 8 })?;
    Ok(kind.build(&mut m.heap, text))
}

/// Binds an unbound output to the text. An atomic one that is given need only have the same text.
pub fn unify(m: &mut Machine, output: Cell, kind: Quotes, text: &str) -> Result<bool> {
    if matches!(kind, Quotes::Atom | Quotes::String)
        && let Some(given) = atomic(m, output)?
    {
        return Ok(given == text);
    }
    let term = build(m, kind, text)?;
    Ok(m.heap.unify(output, term))
}

/// Relates a whole text to the list of its codes or characters.
pub fn spell(m: &mut Machine, (whole, whole_kind): (Cell, Quotes), (list, list_kind): (Cell, Quotes)) -> Result<bool> {
    if whole.is_var() {
        let text = CompactString::from(listed(&m.heap, list)?);
        return unify(m, whole, whole_kind, &text);
    }
    let text = match atomic(m, whole)? {
        Some(text) if whole != Cell::NIL || whole_kind == Quotes::Atom => CompactString::from(text),
        _ if whole_kind == Quotes::String => any(m, whole)?.into(),
        _ => return Err(type_error("atom", whole)),
    };
    if !list.is_var()
        && let Ok(given) = listed(&m.heap, list)
    {
        return Ok(given == text);
    }
    unify(m, list, list_kind, &text)
}

/// `atom_concat/3` and `string_concat/3`.
pub fn concatenate(m: &mut Machine, kind: Quotes) -> Result<Flow> {
    let part = |position: usize| match m.argument(position) {
        unbound if unbound.is_var() => Ok(None),
        term => atomic(m, term)?.ok_or_else(|| type_error("atomic", term)).map(Some),
    };
    let (position, text) = match (part(0)?, part(1)?, part(2)?) {
        (Some(front), Some(back), _) => (2, Some(CompactString::from(front) + &back)),
        (_, _, None) => return Err(instantiation_error()),
        (Some(front), None, Some(whole)) => (1, whole.strip_prefix(&*front).map(CompactString::from)),
        (None, Some(back), Some(whole)) => (0, whole.strip_suffix(&*back).map(CompactString::from)),
        (None, None, Some(_)) => return super::positions::splits(m, kind),
    };
    text.map_or(Ok(false), |text| unify(m, m.argument(position), kind, &text)).map(Flow::from)
}

/// Letters whose other case is not one character, such as ß, stay as they are.
pub fn upper(c: char) -> char {
    only(c.to_uppercase()).unwrap_or(c)
}

pub fn lower(c: char) -> char {
    only(c.to_lowercase()).unwrap_or(c)
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}

pub fn recase(m: &mut Machine, text: &str, change: fn(char) -> char, kind: Quotes, output: Cell) -> Result<bool> {
    unify(m, output, kind, &text.chars().map(change).collect::<String>())
}

/// Tests for the characters of `set`, however many they are.
pub fn is_among(set: &str) -> impl Fn(char) -> bool + use<> {
    let mut set: Vec<char> = set.chars().collect();
    set.sort_unstable();
    move |c| set.binary_search(&c).is_ok()
}
