//! The remark beside a query that is being typed.

use tamm::{Help, TokenKind, tokens};

use super::context::{last_word, open_brackets};

/// More would push the query off its line.
const MOST_SIGNATURES: usize = 2;

/// The modes of the predicate at the cursor, or what keeps Enter from sending the query.
pub fn hint(typed: &str, help: &[Help]) -> Option<String> {
    let (open, last) = (open_brackets(typed), tokens(typed).last()?);
    let is_on_new_line = typed.trim_end_matches(' ').ends_with('\n');
    if is_on_new_line && last.kind() == TokenKind::Unfinished {
        return Some("a quote or a comment is still open".into());
    } else if is_on_new_line && open.is_empty() && !matches!(last.text(), "," | ";" | "->" | ":-") {
        return Some("end the query with a full stop".into());
    }
    let word =
        last_word(typed).filter(|word| word.kind() == TokenKind::Name && word.text().starts_with(char::is_alphabetic));
    let calls = open.iter().rev().filter_map(|open| Some((open.name?, open.commas + 1)));
    calls.chain(word.map(|word| (word.text(), 0))).find_map(|(name, least_arity)| modes(name, least_arity, help))
}

fn modes(name: &str, least_arity: usize, help: &[Help]) -> Option<String> {
    let known =
        help.iter().flat_map(Help::signatures).filter(|known| known.name() == name && known.arity() >= least_arity);
    let mut fitting: Vec<_> = known.collect();
    // The program's own come first, and hide the libraries' of the same arity.
    fitting.sort_by_key(|signature| signature.arity());
    fitting.dedup_by_key(|signature| signature.arity());
    let heads: Vec<&str> = fitting.iter().take(MOST_SIGNATURES).map(|signature| signature.head()).collect();
    (!heads.is_empty()).then(|| heads.join("  "))
}
