//! What Tab offers: predicates, and file names where a file is expected.

use std::collections::{BTreeMap, BTreeSet};

use rustyline::completion::Pair;
use tamm::{Help, TokenKind, tokens};

use super::context::{last_word, open_brackets};

const LOADERS: [&str; 6] = ["consult", "reconsult", "ensure_loaded", "use_module", "load_files", "include"];

/// The offset where the word before the cursor starts, and what may replace it.
pub fn candidates(typed: &str, help: &[Help]) -> (usize, Vec<Pair>) {
    let word = last_word(typed)
        .filter(|word| word.kind() == TokenKind::Unfinished || word.text().starts_with(char::is_alphanumeric));
    let (start, word) = word.map_or((typed.len(), ""), |word| (word.span().start, word.text()));
    let wants_program = expects_program(&typed[..start]);
    let found = match word.chars().next() {
        Some(quote @ ('\'' | '"')) => files(&word[1..], Some(quote), wants_program),
        _ if wants_program => files(word, None, true),
        Some(_) => predicates(word, help),
        None => Vec::new(),
    };
    (start, found)
}

/// Inside `consult(` and its kin, or a list that is the whole query.
fn expects_program(before: &str) -> bool {
    let first = tokens(before).next().map(|token| token.span());
    match open_brackets(before).as_slice() {
        [list] if list.bracket.text() == "[" => Some(list.bracket.span()) == first,
        [.., call, list] if list.bracket.text() == "[" => call.name.is_some_and(|name| LOADERS.contains(&name)),
        [.., call] => call.commas == 0 && call.name.is_some_and(|name| LOADERS.contains(&name)),
        [] => false,
    }
}

fn predicates(prefix: &str, help: &[Help]) -> Vec<Pair> {
    let mut arities = BTreeMap::<&str, BTreeSet<usize>>::new();
    for signature in help.iter().flat_map(Help::signatures).filter(|signature| signature.name().starts_with(prefix)) {
        arities.entry(signature.name()).or_default().insert(signature.arity());
    }
    let candidate = |(name, arities): (&str, BTreeSet<usize>)| {
        let listed: Vec<String> = arities.iter().map(usize::to_string).collect();
        Pair { display: format!("{name}/{}", listed.join(",")), replacement: name.into() }
    };
    arities.into_iter().map(candidate).collect()
}

/// Without a quote in front, a name gets one if it needs it.
fn files(typed: &str, quote: Option<char>, only_programs: bool) -> Vec<Pair> {
    let (folder, prefix) = typed.split_at(typed.rfind('/').map_or(0, |at| at + 1));
    let entries = std::fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let mut found = Vec::new();
    for entry in entries {
        let (name, is_folder) = (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir());
        let stem = name.strip_suffix(".pl").filter(|_| !is_folder);
        let is_hidden = name.starts_with('.') && prefix.is_empty();
        if !name.starts_with(prefix) || is_hidden || only_programs && !is_folder && stem.is_none() {
            continue;
        }
        let replacement = match (quote, stem) {
            (None, Some(stem)) if is_plain_atom(stem) => stem.into(),
            _ => {
                let quote = quote.unwrap_or('\'');
                let escaped = name.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
                format!("{quote}{folder}{escaped}{}", if is_folder { '/' } else { quote })
            }
        };
        found.push(Pair { display: if is_folder { name + "/" } else { name }, replacement });
    }
    found.sort_by(|a, b| a.display.cmp(&b.display));
    found
}

fn is_plain_atom(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && tokens(text).map(|token| (token.kind(), token.text())).eq([(TokenKind::Name, text)])
}
