//! Slide notation that is more than syntax: mode marks, and the warnings for all of it.

use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::syntax::{Notation, Read};
use crate::term::{Atom, Cell, Functor, atoms};

/// The head and the body of a clause, a grammar rule or a directive.
pub fn parts(m: &Machine, clause: Cell) -> (Option<Cell>, Option<Cell>) {
    match m.heap.functor(clause).map(|functor| (functor.name(), functor.arity())) {
        Some((atoms::NECK | atoms::DCG_ARROW, 2)) => (Some(m.heap.arg(clause, 0)), Some(m.heap.arg(clause, 1))),
        Some((atoms::NECK | atoms::QUERY, 1)) => (None, Some(m.heap.arg(clause, 0))),
        _ => (Some(clause), None),
    }
}

fn is_marked(m: &Machine, term: Cell, mark: Atom) -> bool {
    m.heap.functor(m.heap.follow(term)) == Some(Functor::new(mark, 1))
}

/// Changes a clause that has just been read.
pub fn drop_mode_marks(m: &mut Machine, clause: Cell, module: Atom) {
    let (head, body) = parts(m, clause);
    let head = head.map(|head| m.heap.strip_module(head, module).0);
    head.into_iter().for_each(|head| unmark(m, head));
    body.into_iter().for_each(|body| unmark_calls(m, body, module, head.and_then(|head| m.heap.functor(head))));
}

/// `defining` is the predicate whose clause this is: the program's own, whatever its name.
pub fn unmark_calls(m: &mut Machine, body: Cell, module: Atom, defining: Option<Functor>) {
    let mut bodies = vec![body];
    while let Some(body) = bodies.pop() {
        let mut goals = Vec::new();
        m.heap.all_goals(body, module, |goal, module| {
            goals.extend(m.heap.functor(goal).map(|functor| (goal, functor, module)));
            true
        });
        for (goal, functor, module) in goals {
            let is_own = |pred| {
                matches!(m.program[pred].kind, Kind::Static | Kind::Dynamic)
                    && !m.program.db.is_library(m.program[pred].module)
            };
            let is_own = Some(functor) == defining
                || m.program.db.find(module, functor).is_some_and(|pred| is_own(m.program.db.definer(pred)));
            let name = m.heap.atoms.text(functor.name());
            let goal_positions: Vec<usize> =
                match (m.builtin_index(functor), m.world.sources.autoload(name, functor.arity())) {
                    (Some(builtin), _) if !is_own => m.program.catalogue.builtins[builtin]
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
            bodies.extend(goal_positions.into_iter().map(|at| m.heap.arg(goal, at)));
        }
    }
}

fn unmark(m: &mut Machine, term: Cell) {
    for at in 0..m.heap.args(term).len() {
        let arg = m.heap.arg(term, at);
        if is_marked(m, arg, atoms::PLUS) || is_marked(m, arg, atoms::MINUS) {
            let (cell, bare) = (m.heap.first_arg(term) + at, m.heap.arg(arg, 0));
            m.heap.cells_mut()[cell] = bare;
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
        && parts(m, read.term).0.is_some_and(|head| m.heap.args(head).iter().any(|&arg| is_marked(m, arg, atoms::PLUS)))
    {
        *has_mode_marks = true;
        let warning =
            Diagnostic::new(Severity::Warning, "this head has a `+` argument, which only a term +(...) matches");
        found.push((warning.hint("if + and - are mode marks, remove them or run with --slides"), read.start));
    }
    found
}
