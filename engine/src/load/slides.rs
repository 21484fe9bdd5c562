//! Slide notation that is more than syntax: mode marks, and the warnings for all of it.

use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::syntax::{Notation, Read};
use crate::term::{Atom, Cell, Functor, atoms};

/// The head and the body of a clause, a grammar rule or a directive.
pub fn parts(m: &Machine, clause: Cell) -> (Option<Cell>, Option<Cell>) {
    match m.functor(clause).map(|functor| (functor.name(), functor.arity())) {
        Some((atoms::NECK | atoms::DCG_ARROW, 2)) => (Some(m.arg(clause, 0)), Some(m.arg(clause, 1))),
        Some((atoms::NECK | atoms::QUERY, 1)) => (None, Some(m.arg(clause, 0))),
        _ => (Some(clause), None),
    }
}

fn is_marked(m: &Machine, term: Cell, mark: Atom) -> bool {
    m.functor(m.follow(term)) == Some(Functor::new(mark, 1))
}

/// Changes a clause that has just been read.
pub fn drop_mode_marks(m: &mut Machine, clause: Cell, module: Atom) {
    let (head, body) = parts(m, clause);
    let head = head.map(|head| m.strip_module(head, module).0);
    head.into_iter().for_each(|head| unmark(m, head));
    body.into_iter().for_each(|body| unmark_calls(m, body, module, head.and_then(|head| m.functor(head))));
}

/// `defining` is the predicate whose clause this is: the program's own, whatever its name.
pub fn unmark_calls(m: &mut Machine, body: Cell, module: Atom, defining: Option<Functor>) {
    let mut bodies = vec![body];
    while let Some(body) = bodies.pop() {
        let mut goals = Vec::new();
        m.all_goals(body, module, |goal, module| {
            goals.extend(m.functor(goal).map(|functor| (goal, functor, module)));
            true
        });
        for (goal, functor, module) in goals {
            let is_own =
                |pred| matches!(m.db[pred].kind, Kind::Static | Kind::Dynamic) && !m.db.is_library(m.db[pred].module);
            let is_own =
                Some(functor) == defining || m.db.find(module, functor).is_some_and(|pred| is_own(m.db.definer(pred)));
            let name = m.atoms.text(functor.name());
            let goal_positions: Vec<usize> = match (m.builtin_index(functor), m.sources.autoload(name, functor.arity()))
            {
                (Some(builtin), _) if !is_own => m.catalogue.builtins[builtin]
                    .parameters()
                    .enumerate()
                    .filter(|(_, mode)| mode.starts_with(':'))
                    .map(|(at, _)| at)
                    .collect(),
                (_, Some(_)) if !is_own => match name {
                    "bagof" | "setof" | "^" | "aggregate_all" | "aggregate" | "limit" | ">>" => vec![1],
                    "time" | "distinct" | "assertion" => vec![functor.arity() - 1],
                    _ => Vec::new(),
                },
                _ => {
                    unmark(m, goal);
                    Vec::new()
                }
            };
            bodies.extend(goal_positions.into_iter().map(|at| m.arg(goal, at)));
        }
    }
}

fn unmark(m: &mut Machine, term: Cell) {
    for at in 0..m.args(term).len() {
        let arg = m.arg(term, at);
        if is_marked(m, arg, atoms::PLUS) || is_marked(m, arg, atoms::MINUS) {
            let (cell, bare) = (m.first_arg(term) + at, m.arg(arg, 0));
            m.cells_mut()[cell] = bare;
        }
    }
}

/// The warnings for a clause, each with its offset. `has_mode_marks` keeps that one to once for each file.
pub fn warnings(m: &Machine, read: &Read, wants_notation: bool, has_mode_marks: &mut bool) -> Vec<(Diagnostic, usize)> {
    let mut found = Vec::new();
    if let Some((notation, at)) = read.notation.filter(|_| wants_notation) {
        let what = match notation {
            Notation::SpaceBeforeBracket => "a space before `(`",
            Notation::PrefixNot => "`not Goal` for `\\+ Goal`",
            Notation::CurlyQuotes => "curly quotes",
        };
        let warning = Diagnostic::new(Severity::Warning, format!("slide notation: {what}"));
        found.push((warning.hint("tamm accepts it, but other Prologs do not; --slides silences this"), at));
    }
    if !*has_mode_marks
        && parts(m, read.term).0.is_some_and(|head| m.args(head).iter().any(|&arg| is_marked(m, arg, atoms::PLUS)))
    {
        *has_mode_marks = true;
        let warning =
            Diagnostic::new(Severity::Warning, "this head has a `+` argument, which only a term +(...) matches");
        found.push((warning.hint("if + and - are mode marks, remove them or run with --slides"), read.start));
    }
    found
}
