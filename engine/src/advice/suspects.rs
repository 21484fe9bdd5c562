//! Guesses at what was meant by a clause that reads well but looks wrong.

use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::syntax::{Kind, Lexer, Read, Variable};
use crate::term::{Functor, atoms};

/// Comparing more names with each other would slow the loading of generated clauses.
const MOST_COMPARED: usize = 40;

/// The warning about variables that occur only once, with its offset in the file's text.
pub fn singletons(m: &Machine, read: &Read, text: &str) -> Option<(Diagnostic, usize)> {
    let is_single = |variable: &&Variable| variable.uses == 1 && !variable.name.starts_with('_');
    let single: Vec<&Variable> = read.variables.iter().filter(is_single).collect();
    let first = *single.first()?;
    let is_fact = !matches!(m.heap.shape(read.term), Some((":-" | "-->", 2) | (":-" | "?-", 1)));
    let pairs = single.iter().take(MOST_COMPARED).flat_map(|&variable| {
        let others = read.variables.iter().take(MOST_COMPARED);
        others.filter(|other| is_misspelling(variable.name, other.name)).map(move |other| (variable, other))
    });
    // Two singletons that are nearly the same are the surest sign.
    let slip = pairs.min_by_key(|(_, other)| other.uses > 1);
    let (name, is_data) = (first.name, is_fact && single.len() == read.variables.len());
    let hint = match slip {
        _ if m.heap.functor(read.term) == Some(Functor::new(atoms::QUERY, 1)) => {
            "a query in a file shows no answers; type it at the prompt".into()
        }
        _ if is_fact && continues_rule(&text[..read.start]) => {
            "this is read as a new fact; should the line before it end in a comma?".into()
        }
        Some((variable, other)) => format!("are {} and {} meant to be the same?", variable.name, other.name),
        None if is_data && name.chars().count() > 2 && name.chars().skip(1).all(char::is_lowercase) => {
            format!("for an atom write {} or '{name}', and for a variable that is unused _{name}", name.to_lowercase())
        }
        None => format!("if it is meant to be unused, write _{name}"),
    };
    let names: Vec<&str> = single.iter().map(|variable| variable.name).collect();
    let message = format!("singleton variable{}: {}", if names.len() > 1 { "s" } else { "" }, names.join(", "));
    Some((Diagnostic::new(Severity::Warning, message).hint(hint), slip.map_or(first, |(variable, _)| variable).at))
}

/// `Pos1` and `Pos2`, or `Move` and `Moves`, differ on purpose.
fn is_misspelling(name: &str, other: &str) -> bool {
    let (ours, theirs) = (name.to_lowercase(), other.to_lowercase());
    let is_numbered = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
    let is_plural = |one: &str, many: &str| many.strip_suffix('s') == Some(one);
    let is_deliberate =
        is_numbered(name) && is_numbered(other) || is_plural(&ours, &theirs) || is_plural(&theirs, &ours);
    let is_near = (4..40).contains(&other.len()) && !is_deliberate && strsim::damerau_levenshtein(&ours, &theirs) == 1;
    name != other && (ours == theirs || is_near)
}

/// Whether what follows this text is indented as the next goal of the rule that has just ended.
fn continues_rule(before: &str) -> bool {
    let is_indented = |line: &str| line.starts_with([' ', '\t']);
    let mut lines = before.rsplit('\n').take(MOST_COMPARED);
    lines.next().is_some_and(|own| is_indented(own) && own.trim().is_empty())
        && lines.find(|line| !is_indented(line)).is_some_and(|head| head.contains(":-") && !head.starts_with('%'))
}

/// Why a clause may have come to have this head, which no program can define.
pub fn protected_head(m: &Machine, head: Functor) -> &'static str {
    match (m.heap.atoms.text(head.name()), head.arity()) {
        (",", 2) => "is there a full stop where a comma should be, or a comma where `:-` should be?",
        (";", 2) => "is there a full stop before it that should be a comma?",
        (":" | "->", 2) => "a rule is written `Head :- Body`, with no space in `:-`",
        ("=" | "is", 2) => "this is a goal or an answer, not a clause; should a comma come before it?",
        ("dynamic" | "discontiguous" | "multifile" | "initialization", 1) | ("op", 3) | ("set_prolog_flag", 2) => {
            "a directive starts with `:-`"
        }
        _ if m.is_protected(head) => "it is part of ISO Prolog; give yours another name",
        _ => "give yours another name",
    }
}

/// Warns of an indented rule that goes on at the margin after a blank line, with the offset of the comma before that.
pub fn run_on(clause: &str) -> Option<(Diagnostic, usize)> {
    let mut lexer = Lexer::new(clause, 0, true);
    let (mut depth, mut comma, mut is_indented) = (0, None, false);
    for token in std::iter::from_fn(|| lexer.next().ok().filter(|token| token.kind != Kind::EndOfText)) {
        let line = clause[..token.start].trim_end_matches([' ', '\t']);
        is_indented |= line.ends_with('\n') && line.len() < token.start;
        if let Some(at) = comma.filter(|_| is_indented && clause[..token.start].ends_with('\n'))
            && clause[at..token.start].lines().any(|line| line.trim().is_empty())
        {
            let warning = Diagnostic::new(Severity::Warning, "this rule takes in what looks like the next clause");
            return Some((warning.hint("should this comma be a full stop?"), at));
        }
        depth += match token.kind {
            Kind::Punct('(' | '[' | '{') => 1,
            Kind::Punct(')' | ']' | '}') => -1,
            _ => 0,
        };
        comma = (depth == 0 && token.kind == Kind::Punct(',')).then_some(token.start);
    }
    None
}
