//! Terms as text and text as terms, for the built-ins of several topics.

use super::answers::{each_holding, give};
use super::arguments::{Argument, Atomic};
use crate::machine::{Flow, Machine};
use crate::syntax::Quotes;
use crate::term::fault::{instantiation_error, representation_error, type_error};
use crate::term::{Cell, Heap, Result, Tag, View};
use std::borrow::Cow;
use std::sync::Arc;

pub fn atomic(m: &Machine, cell: Cell) -> Result<Option<Cow<'_, str>>> {
    Ok(match m.view(cell) {
        View::Atom(atom) => Some(m.atoms.text(atom).into()),
        View::String(text) => Some(text.into()),
        View::Number(number) => Some(number.text(&|| m.check_clock())?.into()),
        View::Var | View::Compound(_) => None,
    })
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
        return Ok(text.into());
    }
    let complaint = |item: Cell| match item.as_int() {
        Some(code) if code >= 0 => representation_error("character_code"),
        Some(_) => type_error("character_code", item),
        None => type_error("character", item),
    };
    let items = heap.elements(list)?;
    let mut text = String::with_capacity(items.len());
    for item in items {
        text.push(character(heap, item).ok_or_else(|| complaint(item))?);
    }
    Ok(text.into())
}

/// An atom, a string, a number, or a list of codes or characters.
pub fn any(m: &Machine, cell: Cell) -> Result<Cow<'_, str>> {
    if cell == Cell::NIL || cell.is(Tag::List) {
        return listed(m, cell);
    }
    atomic(m, cell)?.ok_or_else(|| type_error("text", cell))
}

/// A term for the text, within the memory limit.
pub fn build(m: &mut Machine, kind: Quotes, text: &str) -> Result<Cell> {
    m.reserve_cells(if matches!(kind, Quotes::Codes | Quotes::Chars) { 2 * text.len() } else { text.len() / 8 })?;
    Ok(kind.build(m, text))
}

/// Binds an unbound output to the text. An atomic one that is given need only have the same text.
pub fn unify(m: &mut Machine, output: Cell, kind: Quotes, text: &str) -> Result<bool> {
    if matches!(kind, Quotes::Atom | Quotes::String)
        && let Some(given) = atomic(m, output)?
    {
        return Ok(given == text);
    }
    let term = build(m, kind, text)?;
    Ok(m.unify(output, term))
}

/// As `unify`, with an argument of the running built-in.
fn unify_argument(m: &mut Machine, position: usize, kind: Quotes, text: &str) -> Result<bool> {
    unify(m, m.argument(position), kind, text)
}

/// Relates a whole text to the list of its codes or characters.
pub fn spell(m: &mut Machine, (whole, whole_kind): (Cell, Quotes), (list, list_kind): (Cell, Quotes)) -> Result<bool> {
    if whole.is_var() {
        let text = listed(m, list)?.into_owned();
        return unify(m, whole, whole_kind, &text);
    }
    let text = match atomic(m, whole)? {
        Some(text) if whole != Cell::NIL || whole_kind == Quotes::Atom => text.into_owned(),
        _ if whole_kind == Quotes::String => any(m, whole)?.into_owned(),
        _ => return Err(type_error("atom", whole)),
    };
    if !list.is_var()
        && let Ok(given) = listed(m, list)
    {
        return Ok(given == text);
    }
    unify(m, list, list_kind, &text)
}

/// `atom_concat/3` and `string_concat/3`.
pub fn concatenate(m: &mut Machine, kind: Quotes) -> Result<Flow> {
    let mut part = |position: usize| {
        let cell = m.argument(position);
        Option::<Atomic>::checked(m, cell).map(|text| text.map(|Atomic(text)| text))
    };
    let (front, back, whole) = (part(0)?, part(1)?, part(2)?);
    let (position, text) = match (front, back, &whole) {
        (Some(front), Some(back), _) => {
            m.reserve_cells((front.len() + back.len()) / 8)?;
            (2, Some(Cow::Owned(front + &back)))
        }
        (_, _, None) => return Err(instantiation_error()),
        (Some(front), None, Some(whole)) => (1, whole.strip_prefix(&front).map(Cow::Borrowed)),
        (None, Some(back), Some(whole)) => (0, whole.strip_suffix(&back).map(Cow::Borrowed)),
        (None, None, Some(whole)) => {
            let text = Indexed::new(whole);
            return each_holding(m, text.bytes(), 0..=text.len(), move |m, split| {
                Ok(unify_argument(m, 0, kind, text.slice(0, split))?
                    && unify_argument(m, 1, kind, text.slice(split, text.len()))?)
            });
        }
    };
    text.map_or(Ok(false), |text| unify_argument(m, position, kind, &text)).map(Flow::from)
}

/// Text that can be sliced by character.
#[derive(Clone)]
struct Indexed {
    text: Arc<str>,
    /// Where each character starts, and the end. ASCII needs none.
    offsets: Option<Arc<[usize]>>,
}

impl Indexed {
    fn new(text: &str) -> Indexed {
        let offsets = || text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        Indexed { text: text.into(), offsets: (!text.is_ascii()).then(offsets) }
    }

    fn len(&self) -> usize {
        self.offsets.as_ref().map_or(self.text.len(), |offsets| offsets.len() - 1)
    }

    fn bytes(&self) -> usize {
        self.text.len() + self.offsets.as_deref().map_or(0, size_of_val)
    }

    /// The first place from `start` on where `part` is.
    fn find(&self, part: &str, start: usize) -> Option<usize> {
        let rest = (start <= self.len()).then(|| self.slice(start, self.len()))?;
        let byte = self.text.len() - rest.len() + rest.find(part)?;
        Some(self.offsets.as_ref().map_or(byte, |offsets| offsets.partition_point(|&offset| offset < byte)))
    }

    fn slice(&self, start: usize, end: usize) -> &str {
        &self.text[self.offsets.as_ref().map_or(start..end, |offsets| offsets[start]..offsets[end])]
    }
}

/// The part that two of the three counts settle, with all three. It needs no copy of the text.
fn only_part(text: &str, [before, length, after]: [Option<usize>; 3]) -> Option<([usize; 3], &str)> {
    let total = text.chars().count();
    let rest = [before, length, after].into_iter().flatten().try_fold(total, usize::checked_sub)?;
    let (before, length) = (before.unwrap_or(rest), length.unwrap_or(rest));
    let skip = |text: &'_ str, count: usize| {
        let mut chars = text.chars();
        if count > 0 {
            chars.nth(count - 1);
        }
        text.len() - chars.as_str().len()
    };
    let tail = &text[skip(text, before)..];
    Some(([before, length, total - before - length], &tail[..skip(tail, length)]))
}

/// `sub_atom/5` and `sub_string/5`.
pub fn substring(m: &mut Machine, kind: Quotes, [before, length, after]: [Option<usize>; 3]) -> Result<Flow> {
    let read = |cell: Cell| match kind {
        Quotes::Atom => atomic(m, cell)?.ok_or_else(|| type_error("atom", cell)),
        _ => any(m, cell),
    };
    let whole = read(m.argument(0))?;
    if m.argument(4).is_var() && [before, length, after].iter().flatten().count() >= 2 {
        let Some((counts, part)) = only_part(&whole, [before, length, after]) else { return Ok(Flow::Fail) };
        let part = part.to_owned();
        return Ok((give(m, 1, &counts.map(Cell::size)) && unify_argument(m, 4, kind, &part)?).into());
    }
    let text = Indexed::new(&whole);
    let part = Some(m.argument(4)).filter(|part| !part.is_var()).map(read).transpose()?.map(String::from);
    let (total, length) = (text.len(), part.as_ref().map(|part| part.chars().count()).or(length));
    let Some(last) = total.checked_sub(length.unwrap_or(0).saturating_add(after.unwrap_or(0))) else {
        return Ok(Flow::Fail);
    };
    let starts = match before {
        Some(before) => before..=before.min(last),
        None if length.is_some() && after.is_some() => last..=last,
        None => 0..=last,
    };
    let ends = move |start: usize| match length.map(|length| start + length).or(after.map(|after| total - after)) {
        Some(end) => end..=end,
        None => start..=total,
    };
    let (searched, is_given, (mut next, latest)) = (text.clone(), part.is_some(), starts.into_inner());
    let bytes = text.bytes() + part.as_ref().map_or(0, String::len);
    let starts = std::iter::from_fn(move || {
        let start = match &part {
            _ if next > latest => None,
            Some(part) if next == latest => searched.slice(next, total).starts_with(part).then_some(next),
            Some(part) => searched.find(part, next).filter(|&start| start <= latest),
            None => Some(next),
        };
        next = start.unwrap_or(latest) + 1;
        start
    });
    let ranges = starts.flat_map(move |start| ends(start).map(move |end| (start, end)));
    each_holding(m, bytes, ranges, move |m, (start, end)| {
        let fits = give(m, 1, &[start, end - start, total - end].map(Cell::size));
        Ok(fits && (is_given || unify_argument(m, 4, kind, text.slice(start, end))?))
    })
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
