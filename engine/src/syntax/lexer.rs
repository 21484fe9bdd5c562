//! Text to tokens.

use super::chars::*;
use super::{Problem, SyntaxError, literals};
use crate::term::Number;
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind<'a> {
    Name(&'a str),
    QuotedName(Cow<'a, str>),
    Var(&'a str),
    Number(Number),
    String(Cow<'a, str>),
    BackQuoted(Cow<'a, str>),
    /// A bracket, the comma or the bar.
    Punct(char),
    FullStop,
    EndOfText,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    pub accepts_curly_quotes: bool,
    /// Where the first curly quote was met.
    pub curly_quote: Option<usize>,
    /// Where the first quoted text that spans lines began: the likely cause of a later error.
    pub long_quote: Option<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize, accepts_curly_quotes: bool) -> Lexer<'a> {
        Lexer { text, at, accepts_curly_quotes, curly_quote: None, long_quote: None }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline(always)]
    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        // Bytes are quicker than characters, and most text is ASCII.
        let mut length = 0;
        while rest.as_bytes().get(length).is_some_and(|&byte| byte.is_ascii() && wanted(byte.into())) {
            length += 1;
        }
        if rest.as_bytes().get(length).is_some_and(|byte| !byte.is_ascii()) {
            length += rest[length..].find(|c| !wanted(c)).unwrap_or(rest.len() - length);
        }
        self.at += length;
        &rest[..length]
    }

    #[inline]
    pub fn skip_layout(&mut self) -> Result<(), SyntaxError> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\n' | b'\t', ..] => self.at += 1,
                [b'%', ..] => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => {
                    let start = self.at;
                    let length = self.rest()[2..].find("*/");
                    self.at = length.map_or(self.text.len(), |length| start + length + 4);
                    length.ok_or_else(|| Problem::UnclosedComment.at(start).hinting("end it with `*/`"))?;
                }
                [b'!'..=b'~', ..] => return Ok(()),
                _ if self.take_while(is_layout).is_empty() => return Ok(()),
                _ => {}
            }
        }
    }

    /// Always moves on, also past a bad token.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Token<'a>, SyntaxError> {
        // Half of all tokens are these.
        if let Some(&punct @ (b'(' | b')' | b',')) = self.text.as_bytes().get(self.at) {
            return Ok(Token { start: self.at, kind: self.single(Kind::Punct(punct.into())), end: self.at });
        }
        self.next_in_general()
    }

    fn next_in_general(&mut self) -> Result<Token<'a>, SyntaxError> {
        self.skip_layout()?;
        let start = self.at;
        let Some(first) = self.rest().chars().next() else {
            return Ok(Token { kind: Kind::EndOfText, start, end: start });
        };
        let kind = match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => self.single(Kind::Punct(first)),
            '!' | ';' => self.single(Kind::Name(&self.rest()[..1])),
            '0'..='9' => self.number()?,
            '\'' => Kind::QuotedName(self.quoted(first, |c| c == first)?),
            '"' => Kind::String(self.quoted(first, |c| c == first)?),
            '`' => Kind::BackQuoted(self.quoted(first, |c| c == first)?),
            '.' if self.rest()[1..].chars().next().is_none_or(|c| is_layout(c) || c == '%') => {
                self.single(Kind::FullStop)
            }
            c if starts_name(c) => Kind::Name(self.take_while(is_name_part)),
            c if starts_variable(c) => Kind::Var(self.take_while(is_name_part)),
            c if is_symbol(c) => Kind::Name(self.take_while(is_symbol)),
            c if self.accepts_curly_quotes && (is_curly_single(c) || is_curly_double(c)) => {
                self.curly_quote.get_or_insert(start);
                match is_curly_single(c) {
                    true => Kind::QuotedName(self.quoted(c, is_curly_single)?),
                    false => Kind::String(self.quoted(c, is_curly_double)?),
                }
            }
            // Such as `·`, which may go on a name but not start one.
            c if is_name_part(c) => Kind::Name(self.take_while(|next| next == c)),
            c => {
                self.at += c.len_utf8();
                return Err(Problem::BadCharacter.at(start).hinting(format!("it is U+{:04X}", c as u32)));
            }
        };
        Ok(Token { kind, start, end: self.at })
    }

    /// A token of one byte.
    #[inline]
    fn single(&mut self, kind: Kind<'a>) -> Kind<'a> {
        self.at += 1;
        kind
    }

    fn number(&mut self) -> Result<Kind<'a>, SyntaxError> {
        let start = self.at;
        let (rest, value) = literals::number(self.rest()).map_err(|problem| {
            self.take_while(|c| c.is_ascii_digit());
            self.at += self.rest().starts_with('\'') as usize;
            problem.at(start)
        })?;
        self.at = self.text.len() - rest.len();
        Ok(Kind::Number(value))
    }

    fn quoted(&mut self, opening: char, closes: impl Fn(char) -> bool) -> Result<Cow<'a, str>, SyntaxError> {
        let start = self.at;
        self.at += opening.len_utf8();
        let inside = self.at;
        let Some(quoted) = literals::quoted(self.rest(), closes) else {
            self.at = self.text.len();
            self.long_quote.get_or_insert(start);
            return Err(Problem::UnclosedQuote.at(start));
        };
        self.at = self.text.len() - quoted.rest.len();
        if self.text[start..self.at].contains('\n') {
            self.long_quote.get_or_insert(start);
        }
        match quoted.bad_escape {
            Some(at) => Err(Problem::BadEscape.at(inside + at).hinting("write `\\\\` for a backslash")),
            None => Ok(quoted.text),
        }
    }

    /// Moves past the next full stop, and says whether there was one.
    pub fn skip_clause(&mut self) -> bool {
        loop {
            match self.next().map(|token| token.kind) {
                Ok(Kind::FullStop) => return true,
                Ok(Kind::EndOfText) => return false,
                _ => {}
            }
        }
    }
}

/// The offset just after the first full stop, if the text has a whole clause.
pub fn clause_end(text: &str, accepts_curly_quotes: bool) -> Option<usize> {
    let mut lexer = Lexer::new(text, 0, accepts_curly_quotes);
    lexer.skip_clause().then_some(lexer.at)
}
