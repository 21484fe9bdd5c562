//! Length and position in a text. Neither copies the text, nor goes through a long one twice.

use super::answers::{each_of, give};
use super::text;
use crate::machine::{Flow, Machine};
use crate::syntax::Quotes;
use crate::term::fault::type_error;
use crate::term::{Cell, Heap, Result, Ruler, View};

/// The places of the arguments of `sub_atom/5`, and of the whole text in `atom_concat/3`.
const WHOLE: usize = 0;
const COUNTS: usize = 1;
const PART: usize = 4;
const JOINED: usize = 2;

/// Any text as an atom or a string. With `Quotes::Atom` a list is refused, and `[]` is a name.
fn spelt(m: &mut Machine, kind: Quotes, term: Cell) -> Result<Cell> {
    let text = match (m.heap.view(term), kind) {
        (View::String(_), _) | (View::Atom(_), Quotes::Atom) => return Ok(term),
        (View::Atom(_), _) if term != Cell::NIL => return Ok(term),
        (_, Quotes::Atom) => text::atomic(m, term)?.ok_or_else(|| type_error("atom", term))?,
        _ => text::any(m, term)?,
    };
    text::build(m, Quotes::String, &String::from(text))
}

/// The number of characters in any text.
pub fn length(m: &mut Machine, term: Cell) -> Result<Cell> {
    let whole = spelt(m, Quotes::String, term)?;
    Ok(Cell::size(m.heap.ruler(whole).chars()))
}

/// The character of any text at a position that counts from zero.
pub fn character_at(m: &mut Machine, term: Cell, position: Option<usize>) -> Result<Option<char>> {
    let whole = spelt(m, Quotes::String, term)?;
    let (ruler, text) = (m.heap.ruler(whole), m.heap.text(whole));
    Ok(position.filter(|&at| at < ruler.chars()).and_then(|at| text[ruler.offset(text, at)..].chars().next()))
}

/// Unifies the argument at `output` with a stretch of the one at `whole`.
fn give_part(
    m: &mut Machine,
    kind: Quotes,
    ruler: &Ruler,
    [whole, output]: [usize; 2],
    range: Stretch,
) -> Result<bool> {
    let part = ruler.slice(m.heap.text(m.argument(whole)), range.start, range.end).to_owned();
    text::unify(m, m.argument(output), kind, &part)
}

/// Counted in characters.
type Stretch = std::ops::Range<usize>;

/// Every way to cut the third argument in two.
pub fn splits(m: &mut Machine, kind: Quotes) -> Result<Flow> {
    let whole = spelt(m, Quotes::Atom, m.argument(JOINED))?;
    m.set_argument(JOINED, whole);
    let ruler = m.heap.ruler(whole);
    super::answers::each(m, 0..=ruler.chars(), move |m, split| {
        Ok(give_part(m, kind, &ruler, [JOINED, 0], 0..split)?
            && give_part(m, kind, &ruler, [JOINED, 1], split..ruler.chars())?)
    })
}

/// The stretches that fit what a call of `sub_atom/5` has given, from the left and shortest first.
struct Stretches {
    ruler: Ruler,
    length: Option<usize>,
    after: Option<usize>,
    is_part_given: bool,
    /// The starts that have not been tried.
    starts: std::ops::RangeInclusive<usize>,
    start: usize,
    /// The ends that are left for `start`.
    ends: Stretch,
}

impl Stretches {
    fn next(&mut self, m: &Machine) -> Option<Stretch> {
        if self.ends.is_empty() {
            self.start = match self.is_part_given {
                true => self.find(&m.heap, m.argument(WHOLE), m.argument(PART))?,
                false => self.starts.next()?,
            };
            let total = self.ruler.chars();
            let end = self.length.map(|length| self.start + length).or(self.after.map(|after| total - after));
            self.ends = end.unwrap_or(self.start)..end.unwrap_or(total) + 1;
        }
        Some(self.start..self.ends.next()?)
    }

    /// Takes the starts up to the next at which the part is.
    fn find(&mut self, heap: &Heap, whole: Cell, part: Cell) -> Option<usize> {
        let (first, part) = (self.starts.next()?, heap.text(part));
        let stretch = self.ruler.slice(heap.text(whole), first, self.starts.end() + self.length?);
        let found = stretch.find(part);
        heap.charge((found.unwrap_or(stretch.len()) + part.len()) / 8);
        let start = first + stretch[..found?].chars().count();
        self.starts = start + 1..=*self.starts.end();
        Some(start)
    }
}

/// `sub_atom/5` and `sub_string/5`.
pub fn substring(m: &mut Machine, kind: Quotes, [before, mut length, after]: [Option<usize>; 3]) -> Result<Flow> {
    let whole = spelt(m, kind, m.argument(WHOLE))?;
    m.set_argument(WHOLE, whole);
    let is_part_given = !m.argument(PART).is_var();
    if is_part_given {
        let part = spelt(m, kind, m.argument(PART))?;
        m.set_argument(PART, part);
        length = Some(m.heap.ruler(part).chars());
    }
    let ruler = m.heap.ruler(whole);
    let total = ruler.chars();
    let Some(last) = total.checked_sub(length.unwrap_or(0).saturating_add(after.unwrap_or(0))) else {
        return Ok(Flow::Fail);
    };
    let starts = match before {
        Some(before) => before..=before.min(last),
        None if length.is_some() && after.is_some() => last..=last,
        None => 0..=last,
    };
    let mut stretches = Stretches { ruler: ruler.clone(), length, after, is_part_given, starts, start: 0, ends: 0..0 };
    let attempt = move |m: &mut Machine, stretch: Stretch| {
        let fits = give(m, COUNTS, &[stretch.start, stretch.len(), total - stretch.end].map(Cell::size));
        Ok(fits && (is_part_given || give_part(m, kind, &ruler, [WHOLE, PART], stretch)?))
    };
    each_of(m, move |m| stretches.next(m), attempt)
}
