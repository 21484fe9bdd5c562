//! Tokens, for a host that colours or completes Prolog text.

use crate::syntax::{Kind, Lexer, Problem};
use std::ops::Range;

/// What a [`Token`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum TokenKind {
    /// An atom without quotes, such as `foo`, `=..` or `!`.
    Name,
    /// A variable.
    Variable,
    /// A number.
    Number,
    /// Text in quotes of any kind.
    Quoted,
    /// A bracket, the comma or the bar.
    Punctuation,
    /// The end of a clause.
    FullStop,
    /// A quote or a comment that is still open where the text ends.
    Unfinished,
    /// A bad character, number or escape.
    Invalid,
}

/// A word of Prolog text.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    start: usize,
}

impl<'a> Token<'a> {
    /// What it is.
    pub fn kind(&self) -> TokenKind {
        self.kind
    }

    /// As it was written.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its place in the text, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of any text, however wrong or incomplete. Spaces and comments are what lies between them.
///
/// ```
/// let words: Vec<&str> = tamm::tokens("p(X, 'a b'). % why").map(|token| token.text()).collect();
/// assert_eq!(words, ["p", "(", "X", ",", "'a b'", ")", "."]);
/// ```
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = Lexer::new(text, 0, true);
    std::iter::from_fn(move || {
        let (kind, start) = match lexer.skip_layout().map(|()| (lexer.at, lexer.next())) {
            Ok((start, Ok(token))) => match token.kind {
                Kind::Name(_) => (TokenKind::Name, start),
                Kind::Var(_) => (TokenKind::Variable, start),
                Kind::Number(_) => (TokenKind::Number, start),
                Kind::QuotedName(_) | Kind::String(_) | Kind::BackQuoted(_) => (TokenKind::Quoted, start),
                Kind::Punct(_) => (TokenKind::Punctuation, start),
                Kind::FullStop => (TokenKind::FullStop, start),
                Kind::EndOfText => return None,
            },
            Ok((start, Err(error))) if error.problem == Problem::UnclosedQuote => (TokenKind::Unfinished, start),
            Ok((start, Err(_))) => (TokenKind::Invalid, start),
            Err(open_comment) => (TokenKind::Unfinished, open_comment.at),
        };
        Some(Token { kind, text: &text[start..lexer.at], start })
    })
}
