//! Positions in a text, counted in characters. A long text is measured once.

use super::{Cell, Heap, Tag, View};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Counting through a text of fewer bytes is as quick as looking it up.
const LONG_BYTES: usize = 512;
/// The characters between two marks of a ruler.
const STRIDE: usize = 64;

#[derive(Clone)]
pub struct Ruler {
    chars: usize,
    /// For a long text that is not ASCII: where every `STRIDE`th character starts.
    marks: Option<Arc<[usize]>>,
}

/// Those of the long atoms and strings that have been measured since the last collection that could free them.
pub type Rulers = FxHashMap<Cell, Ruler>;

impl Ruler {
    fn of(text: &str) -> Ruler {
        let chars = text.chars().count();
        let marks = || text.char_indices().map(|(at, _)| at).chain([text.len()]).step_by(STRIDE).collect();
        Ruler { chars, marks: (text.len() >= LONG_BYTES && chars < text.len()).then(marks) }
    }

    pub fn chars(&self) -> usize {
        self.chars
    }

    /// The byte at which a character of the measured text starts. The position after the last gives the end.
    pub fn offset(&self, text: &str, position: usize) -> usize {
        if self.chars == text.len() {
            return position;
        }
        let (start, skipped) = match &self.marks {
            Some(marks) => (marks[position / STRIDE], position % STRIDE),
            None => (0, position),
        };
        text[start..].char_indices().nth(skipped).map_or(text.len(), |(at, _)| start + at)
    }

    pub fn slice<'t>(&self, text: &'t str, start: usize, end: usize) -> &'t str {
        &text[self.offset(text, start)..self.offset(text, end)]
    }
}

impl Heap {
    /// The text of an atom or a string, and none for any other term.
    #[inline]
    pub fn text(&self, term: Cell) -> &str {
        match self.view(term) {
            View::Atom(atom) => self.atoms.text(atom),
            View::String(text) => text,
            _ => "",
        }
    }

    /// Measures a followed atom or string.
    pub fn ruler(&mut self, term: Cell) -> Ruler {
        let text = self.text(term);
        if text.len() < LONG_BYTES {
            return Ruler::of(text);
        } else if let Some(ruler) = self.rulers.get(&term) {
            return ruler.clone();
        }
        let ruler = Ruler::of(text);
        self.charge(text.len() / 8);
        // A string is known by its place, which backtracking must not hand to another.
        if term.is(Tag::Boxed) && term.index() * 8 >= self.floor {
            self.freeze();
        }
        self.rulers.insert(term, ruler.clone());
        ruler
    }
}
