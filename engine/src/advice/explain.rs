//! Exceptions in words: what happened, in which clause, and what may have been meant.

use super::locate;
use super::suggest::{near_file, near_names};
use crate::code::{PredId, Source, Spot};
use crate::io::{Diagnostic, Severity};
use crate::machine::{Machine, indicator};
use crate::syntax::{WriteOptions, write_term};
use crate::term::{Cell, Functor, View, atoms};

/// A term as messages quote it: abbreviated if it is big.
pub fn show(m: &mut Machine, term: Cell) -> String {
    const MOST: usize = 400;
    let (options, mut text) = (WriteOptions { max_depth: 12, ..WriteOptions::brief() }, String::new());
    let stop_if_long = |length| if length > MOST { Err(crate::term::fault::resource_error("memory")) } else { Ok(()) };
    let _ = write_term(&mut m.heap, m.program.db.ops(atoms::USER), &options, term, &mut text, &stop_if_long);
    if text.len() > MOST { text.chars().take(MOST).chain("...".chars()).collect() } else { text }
}

fn words(m: &mut Machine, term: Cell) -> String {
    match m.heap.view(term) {
        View::Atom(name) => m.heap.atoms.text(name).replace('_', " "),
        View::String(text) => text.into(),
        _ => show(m, term),
    }
}

/// With `is_traced`, the machine's last trace belongs to this ball, and gives the place and the callers.
pub fn explain(m: &mut Machine, ball: Cell, is_traced: bool) -> Diagnostic {
    let mut diagnostic = match m.heap.split(ball, Functor::ERROR) {
        Some((formal, context)) => describe(m, formal, context, is_traced),
        None if m.heap.atom_text(ball) == Some("time_limit_exceeded") => {
            Diagnostic::new(Severity::Error, "time limit exceeded")
        }
        None => Diagnostic::new(Severity::Error, format!("uncaught exception: {}", show(m, ball))),
    };
    let clauses = if is_traced { running_clauses(m) } else { Vec::new() };
    for (at, (spot, times)) in clauses.into_iter().enumerate() {
        let (offset, line) = locate(m, spot);
        if at == 0 {
            let file = m.world.sources.file(spot.source.file);
            diagnostic = diagnostic.at(&file.name, &file.text, offset, line);
        }
        diagnostic.notes.insert(at, caller_note(m, at, (spot, times), line));
    }
    diagnostic
}

/// The program's clauses in the last trace, each once.
fn running_clauses(m: &Machine) -> Vec<(Spot, usize)> {
    const MOST: usize = 8;
    let mut clauses: Vec<(Spot, usize)> = Vec::new();
    for (spot, times) in m.backtrace().into_iter().filter(|(spot, _)| m.is_users(spot.source)) {
        match clauses.iter_mut().find(|(known, _)| (known.pred, known.source) == (spot.pred, spot.source)) {
            Some(known) => known.1 += times,
            None => clauses.push((spot, times)),
        }
    }
    clauses.truncate(MOST);
    clauses
}

fn caller_note(m: &Machine, at: usize, (spot, times): (Spot, usize), line: usize) -> String {
    let (name, file) = (m.name_of(m.program[spot.pred].functor), &m.world.sources.file(spot.source.file).name);
    let (role, manner) = (if at == 0 { "in" } else { "called by" }, if times > 3 { " (recursively)" } else { "" });
    format!("{role} {name} at {file}:{line}{manner}")
}

/// A line for each of the program's clauses in the last trace.
pub fn callers(m: &Machine) -> Vec<String> {
    let clauses = running_clauses(m).into_iter().enumerate();
    clauses.map(|(at, clause)| caller_note(m, at, clause, clause.0.source.line as usize)).collect()
}

fn describe(m: &mut Machine, formal: Cell, context: Cell, is_traced: bool) -> Diagnostic {
    let args: Vec<Cell> = m.heap.args(formal).iter().take(4).map(|&arg| m.heap.follow(arg)).collect();
    let name = m.heap.shape(formal).map_or("", |(name, _)| name).to_owned();
    let kind = args.first().map_or(String::new(), |&kind| words(m, kind));
    let culprit = args.last().map_or(String::new(), |&culprit| show(m, culprit));
    let mut hints = Vec::new();
    let message = match (name.as_str(), args.len(), kind.as_str()) {
        ("instantiation_error", 0, _) => {
            let hint = "a variable has no value yet; is it misspelt, or does the goal that gives it one come later?";
            let has_reason = m.heap.shape(context) == Some(("context", 2)) && !m.heap.arg(context, 1).is_var();
            hints.extend((is_traced && !has_reason).then(|| hint.into()));
            "arguments are not sufficiently instantiated".into()
        }
        ("uninstantiation_error", 1, _) => format!("expected an unbound variable, found {culprit}"),
        ("type_error", 2, "evaluable") => {
            let atom = culprit.strip_suffix("/0").filter(|name| name.starts_with(char::is_lowercase));
            hints.extend(atom.map(|name| format!("`{name}` is an atom; a variable starts with a capital letter")));
            if let Ok((functor, _)) = indicator(m, args[1], atoms::USER) {
                hints.extend(super::absent::of_function(m, functor).map(ToString::to_string));
            }
            format!("arithmetic: {culprit} is not a number or a function")
        }
        ("type_error", 2, "[]") => format!("arithmetic: {culprit} is not a number"),
        ("type_error", 2, "predicate indicator") => {
            hints.push("write the name and the number of arguments, as in `parent/2`".into());
            format!("type error: expected {kind}, found {culprit}")
        }
        ("domain_error", 2, "stream or alias") => {
            hints.push("the first argument is a stream here; to print several things, use format/2".into());
            format!("domain error: expected {kind}, found {culprit}")
        }
        ("format", 1, _) => kind.clone(),
        ("format_argument_type", 2, _) => format!("~{kind} cannot print {culprit}"),
        ("type_error", 2, _) => format!("type error: expected {kind}, found {culprit}"),
        ("domain_error", 2, _) => format!("domain error: expected {kind}, found {culprit}"),
        ("existence_error", 2, "procedure") => {
            if let Ok((functor, _)) = indicator(m, args[1], atoms::USER) {
                hints.extend(super::absent::of_predicate(m, functor).map(ToString::to_string));
                hints.extend(near_names(m, functor));
            }
            format!("unknown procedure {culprit}")
        }
        ("existence_error", 2, "source sink") => {
            hints.extend(near_file(m, args[1]));
            format!("cannot find {culprit}")
        }
        ("existence_error", 2, "matching rule") => format!("no rule matches {culprit}"),
        ("determinism_error", 4, _) => {
            let outcome = if m.heap.atom_text(args[2]) == Some("fail") { "failed" } else { "left a choice point" };
            format!("{} must have exactly one answer, but it {outcome}", show(m, args[0]))
        }
        ("occurs_check", 2, _) => format!("cannot unify {kind} with {culprit}: that would make a cyclic term"),
        ("io_error", 2, _) => format!("cannot {kind}"),
        ("existence_error", 2, _) => format!("{kind} {culprit} does not exist"),
        ("permission_error", 3, _) => {
            let object = words(m, args[1]).replace("source sink", "file");
            if object == "static procedure"
                && indicator(m, args[2], atoms::USER).is_ok_and(|(functor, _)| !m.is_protected(functor))
            {
                hints.push(format!(
                    "to change it while the program runs, put `:- dynamic {culprit}.` before its clauses"
                ));
            }
            format!("no permission to {kind} {object} {culprit}")
        }
        ("evaluation_error", 1, "zero divisor") => "arithmetic: division by zero".into(),
        ("evaluation_error", 1, "undefined") => "arithmetic: the result is undefined".into(),
        ("evaluation_error", 1, _) => format!("arithmetic: {kind}"),
        ("resource_error", 1, "memory") => {
            hints.extend(is_traced.then(|| runaway_recursion(m)).flatten());
            format!("out of memory: the limit is {} MB", m.limits.memory >> 20)
        }
        ("syntax_error" | "resource_error" | "representation_error" | "system_error", 1, _) => {
            format!("{}: {kind}", name.replace('_', " "))
        }
        _ => show(m, formal),
    };
    let (mut prefix, mut suffix) = (String::new(), String::new());
    if m.heap.shape(context) == Some(("context", 2)) {
        let (culprit, reason) = (m.heap.strip_module(m.heap.arg(context, 0), atoms::USER).0, m.heap.arg(context, 1));
        if let Ok((functor, _)) = indicator(m, culprit, atoms::USER)
            && !message.starts_with("arithmetic:")
        {
            // Every way to load a file ends in this one, which the program has seldom called.
            prefix =
                Some(format!("{}: ", m.name_of(functor))).filter(|name| name != "load_files/2: ").unwrap_or_default();
        }
        if !reason.is_var() {
            suffix = format!(" ({})", m.heap.atom_text(reason).map(str::to_owned).unwrap_or_else(|| words(m, reason)));
        }
    }
    hints.into_iter().fold(Diagnostic::new(Severity::Error, format!("{prefix}{message}{suffix}")), Diagnostic::hint)
}

/// Names the predicate that fills the stack, if one does.
fn runaway_recursion(m: &mut Machine) -> Option<String> {
    let trace: Vec<_> = m.backtrace().into_iter().map(|(spot, times)| (spot.pred, spot.source, times)).collect();
    let count = |pred: PredId| trace.iter().filter(|entry| entry.0 == pred).map(|entry| entry.2).sum::<usize>();
    let &(pred, source, _) = trace.iter().rev().max_by_key(|entry| (m.is_users(entry.1), count(entry.0)))?;
    let name = m.name_of(m.program[pred].functor);
    if count(pred) < 8 || m.traced_stack_bytes() < 1 << 16 {
        return None;
    }
    // Each clause of a left recursion starts by calling the next one in.
    let mut chain = vec![(pred, source)];
    while let Some(first) =
        chain.last().filter(|_| chain.len() < 8).and_then(|&(pred, source)| first_goal(m, pred, source))
    {
        if first == m.program[pred].functor {
            let through = chain.get(1).map(|&(next, _)| format!(" through {}", m.name_of(m.program[next].functor)));
            return Some(format!(
                "{name} calls itself{} before anything else: this left recursion never ends; move a goal that makes \
                 progress in front, or add `:- table {name}.`",
                through.unwrap_or_default()
            ));
        }
        let Some(&(next, source, _)) = trace.iter().rev().find(|entry| m.program[entry.0].functor == first) else {
            break;
        };
        chain.push((next, source));
    }
    Some(format!("{name} recurs without end; is a base case missing, or never reached?"))
}

fn first_goal(m: &mut Machine, pred: PredId, source: Source) -> Option<Functor> {
    let record = m.program[pred].clauses.iter().find(|(_, clause)| clause.source == source)?.1.record.clone();
    let (start, mut first) = (m.heap.extend_relocated(record.cells()), None);
    m.heap.all_goals(m.heap.at(start + m.program[pred].functor.arity()), atoms::USER, |goal, _| {
        first = m.heap.callable(goal);
        false
    });
    first
}
