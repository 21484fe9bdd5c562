//! The help on predicates, gathered from the declarations of built-ins and the `%!` comments of Prolog text.

use super::is_programs;
use crate::code::PredId;
use crate::db::Kind;
use crate::machine::Machine;
use crate::syntax::{Kind as Token, Lexer, quote_atom, signature};
use rustc_hash::{FxHashMap, FxHashSet};

/// What `help/1` says of a predicate, or of a few that share their text.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Help {
    topic: String,
    signatures: Vec<Signature>,
    text: String,
}

impl Help {
    /// A group of built-ins such as `Atoms`, a library such as `library(lists)`, or the name of a program's file.
    pub fn topic(&self) -> &str {
        &self.topic
    }

    /// The predicates that it describes.
    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// The description, which may be empty. A paragraph that starts with `?- ` is a query and its answers.
    pub fn text(&self) -> &str {
        self.text.trim()
    }
}

/// How a predicate is called. It displays as `last(?List, ?Last) is nondet`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Signature {
    name: String,
    arity: usize,
    line: String,
}

impl Signature {
    /// The predicate's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its number of arguments, counting the two that a grammar rule hides.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// The name with the modes, such as `last(?List, ?Last)`. If no comment gives them, the head of its first clause.
    pub fn head(&self) -> &str {
        signature::head(&self.line)
    }

    fn read(line: &str) -> Signature {
        let line = line.trim().trim_end_matches('.');
        let head = signature::head(line);
        let (head, hidden) = head.strip_suffix("//").map_or((head, 0), |nonterminal| (nonterminal, 2));
        let (name, parameters) = signature::split(head);
        Signature { name: name.trim_matches('\'').into(), arity: parameters.arity() + hidden, line: line.into() }
    }
}

impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.line)
    }
}

/// The program's own predicates, then the built-ins, then the libraries.
pub fn gather(m: &Machine) -> Vec<Help> {
    let mut all = of_program(m);
    for (topic, builtins) in &m.program.catalogue.topics {
        for builtin in builtins.iter().filter(|builtin| !builtin.name.starts_with('$')) {
            let signature =
                Signature { name: builtin.name.into(), arity: builtin.arity, line: builtin.signature.into() };
            match all.last_mut().filter(|_| builtin.doc.is_empty()) {
                Some(shared) => shared.signatures.push(signature),
                None => {
                    let text =
                        builtin.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>();
                    all.push(Help { topic: (*topic).into(), signatures: vec![signature], text: text.join("\n") });
                }
            }
        }
    }
    // What a host keeps in a folder are the parts of one of its programs.
    let is_bundled = |name: &str| tamm_stdlib::source(name).is_some();
    let is_listed = |name: &str| !name.contains('/') || (is_bundled(name) && !tamm_stdlib::is_internal(name));
    let mut libraries: Vec<_> = m.world.sources.libraries().filter(|(name, _)| is_listed(name)).collect();
    libraries.sort_by_key(|&(name, _)| name);
    for (name, source) in libraries {
        let exports = tamm_stdlib::exports(source);
        let is_public = |signature: &Signature| {
            !signature.name.starts_with('$')
                && exports.iter().any(|(name, arity)| (name, *arity) == (&signature.name, signature.arity))
        };
        let documented = comments(&format!("library({})", tamm_stdlib::public_name(name)), source);
        all.extend(documented.into_iter().filter(|help| help.signatures.iter().any(is_public)));
    }
    all
}

/// Each run of `%!` lines, with the `%` lines under it.
fn comments(topic: &str, source: &str) -> Vec<Help> {
    let (mut found, mut lines) = (Vec::new(), source.lines().peekable());
    while lines.peek().is_some() {
        let signatures = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("%!")));
        let signatures: Vec<Signature> = signatures.map(|line| Signature::read(&line[2..])).collect();
        if signatures.is_empty() {
            lines.next();
            continue;
        }
        let text = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('%') && !line.starts_with("%!")));
        let text: Vec<&str> = text.map(|line| line.strip_prefix("%   ").unwrap_or(line[1..].trim_start())).collect();
        found.push(Help { topic: topic.into(), signatures, text: text.join("\n") });
    }
    found
}

fn of_program(m: &Machine) -> Vec<Help> {
    let name_of = |pred: PredId| (m.heap.atoms.text(m.program[pred].functor.name()), m.program[pred].functor.arity());
    let is_own = |&pred: &PredId| is_programs(m, pred);
    let own: Vec<PredId> = m.program.db.ids().filter(is_own).collect();
    let mut undocumented: FxHashSet<(&str, usize)> = own.iter().map(|&pred| name_of(pred)).collect();
    let files = m.world.sources.files.iter().filter(|file| !file.is_library);
    let mut found: Vec<Help> = files.flat_map(|file| comments(&file.name, &file.text)).collect();
    found.retain_mut(|help| {
        help.signatures.retain(|signature| {
            let name = undocumented.iter().copied().find(|&known| known == (signature.name(), signature.arity));
            name.is_some_and(|name| undocumented.remove(&name))
        });
        !help.signatures.is_empty()
    });

    let mut lines_of = FxHashMap::<u32, Vec<&str>>::default();
    for pred in own.into_iter().filter(|&pred| undocumented.contains(&name_of(pred))) {
        let (name, arity) = name_of(pred);
        let source = m.program[pred].clauses.iter().next().map(|(_, clause)| clause.source).unwrap_or_default();
        let file = m.world.sources.file(source.file);
        let lines = lines_of.entry(source.file).or_insert_with(|| file.text.lines().collect());
        let written = lines.get((source.line as usize).wrapping_sub(1)).and_then(|line| head_on(line, name));
        let line = match (m.program[pred].kind, written) {
            (Kind::Host(host), _) => m.world.hosts[host].signature.clone(),
            (_, Some(head)) if Signature::read(head).arity == arity => head.into(),
            _ if arity == 0 => quote_atom(name).to_string(),
            _ => format!("{}({})", quote_atom(name), vec!["_"; arity].join(", ")),
        };
        let topic = if file.name.is_empty() { m.heap.atoms.text(m.program[pred].module) } else { &file.name };
        let signatures = vec![Signature { name: name.into(), arity, line }];
        found.push(Help { topic: topic.into(), signatures, text: String::new() });
    }
    found
}

/// The head of the clause that starts this line, if it is short and has this name.
fn head_on<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    const LONGEST: usize = 60;
    let mut lexer = Lexer::new(line, 0, true);
    let first = lexer.next().ok().filter(|first| first.kind == Token::Name(name))?;
    let tokens = std::iter::from_fn(|| lexer.next().ok()).take_while(|token| token.start < first.start + LONGEST);
    let mut ends = tokens.filter(|token| matches!(token.kind, Token::Name(":-") | Token::FullStop | Token::EndOfText));
    ends.next().map(|end| line[first.start..end.start].trim_end())
}
