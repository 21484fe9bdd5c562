//! Reads the export list of a module header, without a Prolog reader. The build script shares this file.

/// The name and arity of each predicate that the `:- module(Name, [...])` header of `source` exports.
///
/// A nonterminal `name//N` counts as arity N + 2, and exported operators are left out. Text that does not start with a
/// module header exports nothing.
///
/// ```
/// let source = ":- module(m, [p/1, digits//1, op(700, xfx, ===>)]).";
/// assert_eq!(tamm_stdlib::exports(source), [("p".to_string(), 1), ("digits".to_string(), 3)]);
/// ```
pub fn exports(source: &str) -> Vec<(String, usize)> {
    header_items(source).unwrap_or_default().iter().filter_map(|item| indicator(item)).collect()
}

/// Parts of libraries that load by themselves, so that the programs which do not call them do not pay for them.
pub const AUTOLOADED_PARTS: [&str; 7] =
    ["apply/wide", "date/format_time", "filesex/wildcard", "main/argv", "random/state", "system/residue", "terms/hash"];

/// The elements of the export list, without layout and comments.
fn header_items(source: &str) -> Option<Vec<String>> {
    let mut text = Significant { rest: source, in_quotes: false };
    if !":-module(".chars().all(|expected| text.next() == Some((expected, false))) {
        return None;
    }
    text.find(|&next| next == ('[', false))?;
    let mut items = vec![String::new()];
    let mut depth = 0_usize;
    for (character, quoted) in text {
        match character {
            _ if quoted => {}
            ']' if depth == 0 => return Some(items),
            ',' if depth == 0 => {
                items.push(String::new());
                continue;
            }
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        items.last_mut()?.push(character);
    }
    None
}

fn indicator(item: &str) -> Option<(String, usize)> {
    let (name, arity) = item.rsplit_once('/')?;
    let arity: usize = arity.parse().ok()?;
    let (name, arity) = match name.strip_suffix('/') {
        Some(nonterminal) => (nonterminal, arity.checked_add(2)?),
        None => (name, arity),
    };
    let name = between(name, '(', ')').unwrap_or(name);
    let name = between(name, '\'', '\'').map_or_else(|| name.to_string(), |quoted| quoted.replace("''", "'"));
    Some((name, arity))
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// The characters that are neither layout nor comment, each with whether it stands inside a quoted atom.
struct Significant<'a> {
    rest: &'a str,
    in_quotes: bool,
}

impl Iterator for Significant<'_> {
    type Item = (char, bool);

    fn next(&mut self) -> Option<(char, bool)> {
        while !self.in_quotes {
            self.rest = self.rest.trim_start();
            self.rest = match self.rest.as_bytes() {
                [b'%', ..] => self.rest.split_once('\n')?.1,
                [b'/', b'*', ..] => self.rest.split_once("*/")?.1,
                _ => break,
            };
        }
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        self.in_quotes ^= character == '\'';
        Some((character, self.in_quotes))
    }
}
