//! Strings. These take any text: an atom, a string, a number, or a list of codes or characters.

use super::answers::give;
use super::arguments::{Argument, Atomic};
use super::{positions, text};
use crate::machine::Machine;
use crate::syntax::Quotes;
use crate::term::fault::type_error;
use crate::term::{Cell, Result};

builtins! {
    /// Length is the number of characters in Text.
    "string_length(+Text, ?Length) is semidet" det(m, whole: Cell, _length: Option<i64>) {
        let length = positions::length(m, whole)?;
        Ok(give(m, 1, &[length]))
    }
    /// String is spelt by these characters, or character codes.
    "string_chars(?String, ?Chars) is semidet" det(m, string: Cell, list: Cell) {
        text::spell(m, (string, Quotes::String), (list, Quotes::Chars))
    }
    "string_codes(?String, ?Codes) is semidet" det(m, string: Cell, list: Cell) {
        text::spell(m, (string, Quotes::String), (list, Quotes::Codes))
    }
    /// Atom and String have the same text.
    "atom_string(?Atom, ?String) is semidet" det(m, atom: Cell, string: Cell) {
        convert(m, (atom, Quotes::Atom), (string, Quotes::String))
    }
    "string_to_atom(?String, ?Atom) is semidet" det(m, string: Cell, atom: Cell) {
        convert(m, (string, Quotes::String), (atom, Quotes::Atom))
    }
    /// String is Text as a string.
    "text_to_string(+Text, -String) is det" det(m, whole: String, string: Cell) {
        text::unify(m, string, Quotes::String, &whole)
    }
    /// String spells Number. Fails if it spells none.
    "number_string(?Number, ?String) is semidet" det(m, number: Cell, string: Option<String>) {
        let Some(string) = string else {
            let digits =
                m.heap.as_number(number).ok_or_else(|| type_error("number", number))?.text(&|| m.check_clock())?;
            return text::unify(m, m.argument(1), Quotes::String, &digits);
        };
        Ok(text::number(m, &string)?
            .map(|value| m.heap.number(&value))
            .is_some_and(|value| m.heap.unify(number, value)))
    }
    /// Code is that of the character at Position, counted from 1.
    "string_code(+Position, +Text, -Code) is semidet" det(m, position: usize, whole: Cell, code: Cell) {
        let found = positions::character_at(m, whole, position.checked_sub(1))?;
        Ok(found.is_some_and(|c| m.heap.unify(code, Cell::int(c as i64))))
    }
    /// As `atom_concat/3`, with strings for results.
    "string_concat(?Front, ?Back, ?Whole) is nondet" control(m) { text::concatenate(m, Quotes::String) }
    /// As `atom_concat/3`. The results are strings if any argument is one.
    "text_concat(?Front, ?Back, ?Whole) is nondet" prolog(
        "text_concat(Front, Back, Whole) :-
             (   ( string(Front) ; string(Back) ; string(Whole) ) -> string_concat(Front, Back, Whole)
             ;   is_list(Front), is_list(Back) -> append(Front, Back, Whole)
             ;   atom_concat(Front, Back, Whole)
             )."
    )
    /// As `sub_atom/5`, with a string for Part.
    "sub_string(+Text, ?Before, ?Length, ?After, ?Part) is nondet"
    control(m, _text: Cell, before: Option<usize>, length: Option<usize>, after: Option<usize>) {
        positions::substring(m, Quotes::String, [before, length, after])
    }
    /// Changed is Text in upper or lower case.
    "string_upper(+Text, -Changed) is det" det(m, whole: String, changed: Cell) {
        text::recase(m, &whole, text::upper, Quotes::String, changed)
    }
    "string_lower(+Text, -Changed) is det" det(m, whole: String, changed: Cell) {
        text::recase(m, &whole, text::lower, Quotes::String, changed)
    }
    /// Splits Text at each character of Separators, and takes the characters of Padding off the ends of each part.
    ///
    /// ?- split_string("a, b", ",", " ", Parts).
    /// Parts = ["a", "b"].
    "split_string(+Text, +Separators, +Padding, -Parts) is det"
    det(m, whole: String, separators: String, padding: String, parts: Cell) {
        m.reserve_cells(whole.len())?;
        let (is_separator, is_padding) = (text::is_among(&separators), text::is_among(&padding));
        let is_padding = &is_padding;
        let mut rest = Some(whole.trim_end_matches(is_padding));
        let fields = std::iter::from_fn(|| {
            let text = rest?.trim_start_matches(is_padding);
            let split = text.split_once(&is_separator);
            rest = split.map(|(_, after)| after);
            Some(split.map_or(text, |(field, _)| field).trim_end_matches(is_padding))
        });
        let list = m.heap.list_of(fields, |heap, field| heap.string(field));
        Ok(m.heap.unify(parts, list))
    }
    /// Writes Text without white space at its ends, and with one space for each run of it inside. Output is as for
    /// `format/3`.
    "normalize_space(+Output, +Text) is det" det(m, output: Cell, whole: String) {
        let destination = super::sinks::Destination::checked(m, output)?;
        destination.send(m, &whole.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Makes whichever is unbound from the other.
fn convert(m: &mut Machine, first: (Cell, Quotes), second: (Cell, Quotes)) -> Result<bool> {
    let ((given, _), (wanted, kind)) = if first.0.is_var() { (second, first) } else { (first, second) };
    let whole = if given == Cell::NIL { Atomic::checked(m, given)?.0 } else { String::checked(m, given)? };
    text::unify(m, wanted, kind, &whole)
}
