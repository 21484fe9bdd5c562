//! What half a query says about the place of the cursor.

use tamm::{Token, TokenKind, tokens};

/// Whether Enter should send the text: it is blank, or ends with a full stop.
pub fn is_finished(text: &str) -> bool {
    tokens(text).last().is_none_or(|last| last.kind() == TokenKind::FullStop)
}

/// A bracket that is still open.
pub struct Open<'a> {
    pub bracket: Token<'a>,
    /// The name that it follows directly, if it begins arguments.
    pub name: Option<&'a str>,
    /// How many of its commas have been typed.
    pub commas: usize,
}

/// The brackets that are open at the end of the text, outermost first.
pub fn open_brackets(text: &str) -> Vec<Open<'_>> {
    let (mut open, mut previous) = (Vec::<Open>::new(), None::<Token>);
    for token in tokens(text) {
        match token.text() {
            "(" | "[" | "{" => {
                let touches = |name: &Token| name.kind() == TokenKind::Name && name.span().end == token.span().start;
                let name = previous.filter(|name| token.text() == "(" && touches(name)).map(|name| name.text());
                open.push(Open { bracket: token, name, commas: 0 });
            }
            ")" | "]" | "}" => drop(open.pop()),
            "," => open.last_mut().into_iter().for_each(|inner| inner.commas += 1),
            _ if token.kind() == TokenKind::FullStop => open.clear(),
            _ => {}
        }
        previous = Some(token);
    }
    open
}

/// The token that the text ends in, with no space after it.
pub fn last_word(text: &str) -> Option<Token<'_>> {
    tokens(text).last().filter(|last| last.span().end == text.len())
}
