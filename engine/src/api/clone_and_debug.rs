//! What `derive` would give a `Term`, but without recursion: unoptimised, that fills a small stack on a deep term.

use super::Term;
use std::fmt::{self, Debug};

impl Term {
    pub(super) fn parts(&self) -> &[Term] {
        if let Term::List(parts) | Term::Compound(_, parts) = self { parts } else { &[] }
    }

    fn clone_without_parts(&self) -> Term {
        match self {
            Term::Var(number) => Term::Var(*number),
            Term::Integer(value) => Term::Integer(*value),
            Term::BigInt(value) => Term::BigInt(value.clone()),
            Term::Float(value) => Term::Float(*value),
            Term::Atom(name) => Term::Atom(name.clone()),
            Term::String(text) => Term::String(text.clone()),
            Term::List(_) => Term::List(Vec::new()),
            Term::Compound(name, _) => Term::Compound(name.clone(), Vec::new()),
        }
    }
}

impl Clone for Term {
    fn clone(&self) -> Term {
        let mut whole = self.clone_without_parts();
        let mut pending = Vec::new();
        let mut next = Some((self, &mut whole));
        while let Some((original, Term::List(parts) | Term::Compound(_, parts))) = next {
            *parts = original.parts().iter().map(Term::clone_without_parts).collect();
            pending.extend(original.parts().iter().zip(parts).filter(|(part, _)| !part.parts().is_empty()));
            next = pending.pop();
        }
        whole
    }
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Term(&'a Term),
    List(&'a [Term]),
    /// A name, with a value in parentheses.
    Named(&'static str, &'a dyn Debug),
    Value(&'a dyn Debug),
    Open(&'static str),
    Comma,
    Close(&'static str),
}

impl Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Piece::{Close, Comma, List, Named, Open, Value};
        let (mut pending, mut depth, is_on_lines) = (vec![Piece::Term(self)], 0, f.alternate());
        let (comma, last_comma) = if is_on_lines { (",", ",") } else { (", ", "") };
        let line_break = |depth| if is_on_lines { format!("\n{}", "    ".repeat(depth)) } else { String::new() };
        while let Some(piece) = pending.pop() {
            let mut expand = |pieces: &[_]| pending.extend(pieces.iter().rev().copied());
            match piece {
                Piece::Term(Term::Var(number)) => expand(&[Named("Var(", number)]),
                Piece::Term(Term::Integer(value)) => expand(&[Named("Integer(", value)]),
                Piece::Term(Term::Float(value)) => expand(&[Named("Float(", value)]),
                Piece::Term(Term::String(text)) => expand(&[Named("String(", text)]),
                Piece::Term(Term::BigInt(value)) => expand(&[Open("BigInt("), Named("BigInt(", &value.0), Close(")")]),
                Piece::Term(Term::Atom(name)) => expand(&[Open("Atom("), Named("Atom(", &name.0), Close(")")]),
                Piece::Term(Term::List(items)) => expand(&[Open("List("), List(items), Close(")")]),
                Piece::Term(Term::Compound(name, args)) => {
                    expand(&[Open("Compound("), Named("Atom(", &name.0), Comma, List(args), Close(")")]);
                }
                List([]) => f.write_str("[]")?,
                List([first, others @ ..]) => {
                    expand(&[Close("]")]);
                    others.iter().rev().for_each(|other| expand(&[Comma, Piece::Term(other)]));
                    expand(&[Open("["), Piece::Term(first)]);
                }
                Named(name, value) => expand(&[Open(name), Value(value), Close(")")]),
                Value(value) => value.fmt(f)?,
                Open(bracket) => {
                    depth += 1;
                    write!(f, "{bracket}{}", line_break(depth))?;
                }
                Comma => write!(f, "{comma}{}", line_break(depth))?,
                Close(bracket) => {
                    depth -= 1;
                    write!(f, "{last_comma}{}{bracket}", line_break(depth))?;
                }
            }
        }
        Ok(())
    }
}
