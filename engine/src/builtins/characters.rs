//! Classes of characters.

use super::answers::{each, give};
use super::arguments::Argument;
use super::text;
use crate::machine::{Flow, Machine};
use crate::syntax::chars;
use crate::term::fault::type_error;
use crate::term::{Cell, Result};

builtins! {
    /// Char is of this Type: `alpha`, `alnum`, `csym`, `csymf`, `digit`, `digit(Weight)`, `xdigit(Weight)`, `upper`,
    /// `upper(Lower)`, `lower`, `lower(Upper)`, `to_upper(Lower)`, `to_lower(Upper)`, `space`, `white`, `punct`, `graph`,
    /// `print`, `cntrl`, `ascii`, `period`, `quote`, `paren`, `newline`, `end_of_line` or `end_of_file`.
    ///
    /// ?- char_type('7', digit(Weight)).
    /// Weight = 7.
    "char_type(?Char, ?Type) is nondet" control(m) { classify(m, |m, c| m.heap.char_atom(c)) }
    /// As `char_type/2`, with codes for results.
    "code_type(?Code, ?Type) is nondet" control(m) { classify(m, |_, c| Cell::int(c as i64)) }
}

enum Class {
    Plain(fn(char) -> bool),
    /// With the radix.
    Weight(u32),
    /// Which characters have it, how its argument follows from the character, and the reverse.
    Case(fn(char) -> bool, fn(char) -> char, fn(char) -> char),
}

fn is_graphic(c: char) -> bool {
    !c.is_whitespace() && !c.is_control()
}

static CLASSES: &[(&str, Class)] = &[
    ("alnum", Class::Plain(char::is_alphanumeric)),
    ("alpha", Class::Plain(char::is_alphabetic)),
    ("csym", Class::Plain(|c| c.is_alphanumeric() || c == '_')),
    ("csymf", Class::Plain(|c| c.is_alphabetic() || c == '_')),
    ("prolog_var_start", Class::Plain(chars::starts_variable)),
    ("prolog_atom_start", Class::Plain(chars::starts_name)),
    ("prolog_identifier_continue", Class::Plain(chars::is_name_part)),
    ("prolog_symbol", Class::Plain(chars::is_symbol)),
    ("ascii", Class::Plain(|c| c.is_ascii())),
    ("white", Class::Plain(|c| matches!(c, ' ' | '\t'))),
    ("cntrl", Class::Plain(char::is_control)),
    ("digit", Class::Plain(|c| c.is_ascii_digit())),
    ("space", Class::Plain(char::is_whitespace)),
    ("print", Class::Plain(|c| !c.is_control())),
    ("graph", Class::Plain(is_graphic)),
    ("lower", Class::Plain(char::is_lowercase)),
    ("upper", Class::Plain(char::is_uppercase)),
    ("punct", Class::Plain(|c| is_graphic(c) && !c.is_alphanumeric())),
    ("end_of_file", Class::Plain(|_| false)),
    ("end_of_line", Class::Plain(|c| matches!(c, '\n' | '\r'))),
    ("newline", Class::Plain(|c| c == '\n')),
    ("period", Class::Plain(|c| matches!(c, '.' | '?' | '!'))),
    ("quote", Class::Plain(|c| matches!(c, '\'' | '"' | '`'))),
    ("paren", Class::Plain(|c| "()[]{}".contains(c))),
    ("lower", Class::Case(char::is_lowercase, text::upper, text::lower)),
    ("upper", Class::Case(char::is_uppercase, text::lower, text::upper)),
    ("to_lower", Class::Case(|_| true, text::upper, text::lower)),
    ("to_upper", Class::Case(|_| true, text::lower, text::upper)),
    ("digit", Class::Weight(10)),
    ("xdigit", Class::Weight(16)),
];

impl Class {
    fn arity(&self) -> usize {
        usize::from(!matches!(self, Class::Plain(_)))
    }

    fn has(&self, c: char) -> bool {
        match self {
            Class::Plain(has) | Class::Case(has, ..) => has(c),
            Class::Weight(radix) => c.is_digit(*radix),
        }
    }

    /// The characters to try when none is given.
    fn candidates(&self, m: &Machine, kind: Cell) -> std::ops::RangeInclusive<char> {
        let argument =
            m.heap.args(kind).first().and_then(|&argument| text::character(&m.heap, m.heap.follow(argument)));
        match (self, argument) {
            (Class::Case(_, _, reverse), Some(other)) => reverse(other)..=reverse(other),
            (Class::Weight(_), _) => '0'..='f',
            _ => '\0'..=char::MAX,
        }
    }
}

fn classify(m: &mut Machine, make: fn(&mut Machine, char) -> Cell) -> Result<Flow> {
    let (subject, kind) = (m.argument(0), m.argument(1));
    if subject == Cell::int(-1) || m.heap.atom_text(subject) == Some("end_of_file") {
        let end = m.heap.atom("end_of_file");
        return Ok(m.heap.unify(kind, end).into());
    }
    let given = Option::<char>::checked(m, subject)?;
    let named = CLASSES.iter().position(|(name, class)| m.heap.shape(kind) == Some((name, class.arity())));
    let (classes, characters) = match named {
        Some(at) => (&CLASSES[at..=at], CLASSES[at].1.candidates(m, kind)),
        None if kind.is_var() && given.is_some() => (CLASSES, '\0'..='\0'),
        None => return Err(type_error("char_type", kind)),
    };
    let characters = given.map_or(characters, |c| c..=c);
    let pairs = characters
        .flat_map(move |c| classes.iter().filter(move |(_, class)| class.has(c)).map(move |class| (c, class)));
    each(m, pairs, move |m, (c, (name, class))| {
        let kind = m.argument(1);
        let argument =
            m.heap.args(kind).first().and_then(|&argument| text::character(&m.heap, m.heap.follow(argument)));
        let own = match class {
            Class::Plain(_) => m.heap.atom(name),
            Class::Weight(radix) => m.heap.term(name, &[Cell::int(c.to_digit(*radix).unwrap_or(0).into())]),
            Class::Case(_, other, reverse)
                if argument
                    .is_some_and(|given| given == other(c) || reverse(given) == c && name.starts_with("to_")) =>
            {
                kind
            }
            Class::Case(_, other, _) => {
                let other = make(m, other(c));
                m.heap.term(name, &[other])
            }
        };
        let character = if given.is_some() { m.argument(0) } else { make(m, c) };
        Ok(give(m, 0, &[character, own]))
    })
}
