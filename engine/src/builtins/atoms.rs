//! Atoms and numbers as text.

use super::arguments::{Argument, Atomic};
use super::{positions, text};
use crate::machine::Machine;
use crate::syntax::Quotes;
use crate::term::fault::{domain_error, error, instantiation_error, type_error};
use crate::term::{Cell, Result, View};

builtins! {
    /// Length is the number of characters in Text.
    ///
    /// ?- atom_length(tamm, N).
    /// N = 4.
    "atom_length(+Text, ?Length) is semidet" det(m, whole: Cell, _length: Option<i64>) {
        let length = positions::length(m, whole)?;
        Ok(super::answers::give(m, 1, &[length]))
    }
    /// Atom is spelt by these characters, or character codes.
    ///
    /// ?- atom_chars(oak, Chars).
    /// Chars = [o, a, k].
    "atom_chars(?Atom, ?Chars) is semidet" det(m, atom: Cell, list: Cell) {
        text::spell(m, (atom, Quotes::Atom), (list, Quotes::Chars))
    }
    "atom_codes(?Atom, ?Codes) is semidet" det(m, atom: Cell, list: Cell) {
        text::spell(m, (atom, Quotes::Atom), (list, Quotes::Codes))
    }
    /// Code is the Unicode number of Char.
    "char_code(?Char, ?Code) is semidet" det(m, character: Cell, code: Option<i64>) {
        if !character.is_var() {
            let own: char = m
                .heap
                .atom_text(character)
                .and_then(|text| text.parse().ok())
                .ok_or_else(|| type_error("character", character))?;
            return Ok(super::answers::give(m, 1, &[Cell::int(own as i64)]));
        }
        code.ok_or_else(instantiation_error)?;
        let codes = m.argument(1);
        let codes = m.heap.list(&[codes]);
        text::spell(m, (character, Quotes::Atom), (codes, Quotes::Codes))
    }
    /// Number is spelt by these characters, or character codes. Other text raises a syntax error.
    "number_chars(?Number, ?Chars) is semidet" det(m, number: Cell, list: Cell) {
        spell_number(m, number, list, Quotes::Chars)
    }
    "number_codes(?Number, ?Codes) is semidet" det(m, number: Cell, list: Cell) {
        spell_number(m, number, list, Quotes::Codes)
    }
    /// Atom spells Number. Fails if it spells none.
    ///
    /// ?- atom_number('42', N).
    /// N = 42.
    "atom_number(?Atom, ?Number) is semidet" det(m, atom: Cell, number: Cell) {
        match m.heap.view(atom) {
            View::Var => {
                let digits =
                    m.heap.as_number(number).ok_or_else(|| type_error("number", number))?.text(&|| m.check_clock())?;
                text::unify(m, atom, Quotes::Atom, &digits)
            }
            View::Atom(_) | View::String(_) => {
                let parsed = text::number(m, &text::any(m, atom)?)?.map(|value| m.heap.number(&value));
                Ok(parsed.is_some_and(|value| m.heap.unify(number, value)))
            }
            _ => Err(type_error("atom", atom)),
        }
    }
    /// Codes spell Constant, which is a number if it can be and otherwise an atom.
    "name(?Constant, ?Codes) is semidet" det(m, constant: Cell, codes: Cell) {
        if constant.is_var() && let Some(number) = text::number(m, &text::listed(&m.heap, codes)?)? {
            let number = m.heap.number(&number);
            return Ok(m.heap.unify(constant, number));
        }
        text::spell(m, (constant, Quotes::Atom), (codes, Quotes::Codes))
    }
    /// Whole is Front followed by Back. Given only Whole, it finds every way to split it.
    "atom_concat(?Front, ?Back, ?Whole) is nondet" control(m) { text::concatenate(m, Quotes::Atom) }
    /// Whole is the atom of the two constants' texts.
    "atomic_concat(+Front, +Back, -Whole) is det" det(m, front: Atomic, back: Atomic, whole: Cell) {
        text::unify(m, whole, Quotes::Atom, &(front.0 + &back.0))
    }
    /// Atom is the constants of List joined, with Separator between them. Given Atom and a Separator, it splits.
    ///
    /// ?- atomic_list_concat(Parts, ', ', 'a, b').
    /// Parts = [a, b].
    "atomic_list_concat(+List, -Atom) is det" det(m, list: Cell, atom: Cell) {
        let joined = join(m, list, "")?;
        text::unify(m, atom, Quotes::Atom, &joined)
    }
    "atomic_list_concat(?List, +Separator, ?Atom) is semidet" det(m, list: Cell, separator: Atomic, atom: Cell) {
        if atom.is_var() || m.heap.is_ground(list) {
            let joined = join(m, list, &separator.0)?;
            return text::unify(m, atom, Quotes::Atom, &joined);
        } else if separator.0.is_empty() {
            return Err(domain_error("non_empty_atom", m.argument(1)));
        }
        let Atomic(whole) = Atomic::checked(m, atom)?;
        m.reserve_cells(whole.len())?;
        let parts = m.heap.list_of(whole.split(&separator.0), |heap, part| heap.atom(part));
        Ok(m.heap.unify(list, parts))
    }
    /// Part is a piece of Atom, of Length characters, with Before characters in front of it and After behind.
    ///
    /// ?- sub_atom(checkers, 0, 5, _, Part).
    /// Part = check.
    "sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is nondet"
    control(m, _atom: Cell, before: Option<usize>, length: Option<usize>, after: Option<usize>) {
        positions::substring(m, Quotes::Atom, [before, length, after])
    }
    /// Changed is Text in upper or lower case.
    "upcase_atom(+Text, -Changed) is det" det(m, whole: Atomic, changed: Cell) {
        text::recase(m, &whole.0, text::upper, Quotes::Atom, changed)
    }
    "downcase_atom(+Text, -Changed) is det" det(m, whole: Atomic, changed: Cell) {
        text::recase(m, &whole.0, text::lower, Quotes::Atom, changed)
    }
}

fn spell_number(m: &mut Machine, number: Cell, list: Cell, kind: Quotes) -> Result<bool> {
    let given = m.heap.as_number(number);
    if given.is_none() && !number.is_var() {
        return Err(type_error("number", number));
    } else if let Some(given) = given.filter(|_| !m.heap.is_ground(list)) {
        return text::unify(m, list, kind, &given.text(&|| m.check_clock())?);
    }
    let value = text::number(m, text::listed(&m.heap, list)?.trim_start())?
        .ok_or_else(|| error("syntax_error", vec!["illegal_number".into()]))?;
    let value = m.heap.number(&value);
    Ok(m.heap.unify(number, value))
}

fn join(m: &mut Machine, list: Cell, separator: &str) -> Result<String> {
    let mut joined = String::new();
    for (at, item) in m.heap.items(list)?.into_iter().enumerate() {
        joined += if at == 0 { "" } else { separator };
        joined += &text::atomic(m, item)?.ok_or_else(|| type_error("text", item))?;
        m.reserve_cells(joined.len() / 8)?;
    }
    Ok(joined)
}
