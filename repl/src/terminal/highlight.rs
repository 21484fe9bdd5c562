//! Colours for a query.

use tamm::{TokenKind, tokens};

use super::context::open_brackets;

const FAINT: &str = "2";
const BOLD: &str = "1";
const RED: &str = "31";
const GREEN: &str = "32";
const MAGENTA: &str = "35";
const CYAN: &str = "36";
const REVERSED: &str = "7";

/// The text with escape codes. The partner of a bracket at the cursor is lit.
pub fn colour(text: &str, cursor: Option<usize>) -> String {
    let lit = cursor.and_then(|cursor| partner(text, cursor));
    let (mut coloured, mut done) = (String::new(), 0);
    let mut add = |part: &str, style: Option<&str>| match style.filter(|_| !part.trim().is_empty()) {
        Some(style) => coloured.extend(["\x1b[", style, "m", part, "\x1b[0m"]),
        None => coloured.push_str(part),
    };
    for token in tokens(text) {
        let span = token.span();
        let style = match token.kind() {
            _ if lit == Some(span.start) => Some(REVERSED),
            TokenKind::Name if text[span.end..].starts_with('(') => Some(BOLD),
            TokenKind::Variable => Some(CYAN),
            TokenKind::Number => Some(MAGENTA),
            TokenKind::Quoted | TokenKind::Unfinished => Some(GREEN),
            TokenKind::Invalid => Some(RED),
            _ => None,
        };
        // Between tokens there are only spaces and comments.
        add(&text[done..span.start], Some(FAINT));
        add(token.text(), style);
        done = span.end;
    }
    add(&text[done..], Some(FAINT));
    coloured
}

/// The offset of the bracket that pairs with the one just before the cursor, or else under it.
fn partner(text: &str, cursor: usize) -> Option<usize> {
    let is_bracket = |token: &tamm::Token| matches!(token.text(), "(" | "[" | "{" | ")" | "]" | "}");
    let near =
        tokens(text).filter(is_bracket).find(|token| token.span().end == cursor || token.span().start == cursor)?;
    if matches!(near.text(), ")" | "]" | "}") {
        let opening = open_brackets(&text[..near.span().start]).pop()?.bracket;
        return pairs(opening.text(), near.text()).then(|| opening.span().start);
    }
    let mut depth = 0;
    let mut later = tokens(text).filter(is_bracket).filter(|token| token.span().start >= near.span().start);
    let closing = later.find(|token| {
        depth += if matches!(token.text(), "(" | "[" | "{") { 1 } else { -1 };
        depth == 0
    })?;
    pairs(near.text(), closing.text()).then(|| closing.span().start)
}

fn pairs(opening: &str, closing: &str) -> bool {
    matches!((opening, closing), ("(", ")") | ("[", "]") | ("{", "}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_pair_across_quotes_and_nesting() {
        let text = "f(g(')'), [a])";
        assert_eq!(partner(text, text.len()), Some(1));
        assert_eq!(partner(text, 1), Some(text.len() - 1));
        assert_eq!(partner(text, 8), Some(3));
        assert_eq!(partner("f(a]", 4), None);
    }

    #[test]
    fn colours_leave_the_text_as_it_is() {
        let text = "p(X, 'ä', 0'a) % why\n, \"open";
        let coloured = colour(text, Some(2));
        assert!(coloured.contains("\x1b[36mX\x1b[0m") && coloured.contains("\x1b[7m)"));
        let plain: String = coloured.split('\x1b').filter_map(|part| Some(part.split_once('m')?.1)).collect();
        assert_eq!(plain, text);
    }
}
