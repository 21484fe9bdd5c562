//! Answers as a top level shows them.

use crate::machine::Machine;
use crate::syntax::{WriteOptions, write_term};
use crate::term::fault::resource_error;
use crate::term::{Cell, atoms};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::sync::atomic::Ordering;

/// How much of a long term [`Query::describe`](crate::Query::describe) shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Detail {
    /// Ten levels, or list elements, and `...` for the rest.
    Abbreviated,
    /// All of it.
    Whole,
}

pub fn describe(m: &mut Machine, names: &[String], values: Cell, residuals: Cell, detail: Detail) -> String {
    let both = m.heap.compound(atoms::MINUS, &[values, residuals]);
    let (both, cycles) = m.heap.break_cycles(both);
    // Variables with the same value are shown together, as `X = Y, Y = Value`.
    let mut groups: Vec<(Vec<&str>, Cell)> = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let value = m.heap.arg(m.heap.arg(both, 0), at);
        match groups.iter_mut().find(|(_, other)| m.heap.compare(value, *other).is_eq()) {
            Some((group, _)) => group.push(name),
            None => groups.push((vec![name], value)),
        }
    }
    let mut labels: FxHashMap<Cell, String> = groups
        .iter()
        .filter(|(_, value)| value.is_var())
        .map(|(group, value)| (*value, group[group.len() - 1].into()))
        .collect();
    let goals = m.heap.items(m.heap.arg(both, 1)).unwrap_or_default();
    let goals: Vec<Cell> = goals.into_iter().map(|goal| unqualified_if_imported(m, goal)).collect();
    let mut goals: Vec<Cell> = goals.into_iter().map(|goal| without_user(m, goal)).collect();
    for (var, value) in cycles {
        match groups.iter_mut().find(|(_, own)| *own == var) {
            Some((_, own)) => *own = value,
            None => goals.push(m.heap.compound(atoms::EQUALS, &[var, value])),
        }
    }
    let mut uses: IndexMap<Cell, usize> = IndexMap::new();
    for term in groups.iter().map(|&(_, value)| value).chain(goals.iter().copied()) {
        m.heap.all_subterms(term, |cell| {
            if cell.is_var() {
                *uses.entry(cell).or_default() += 1;
            }
            true
        });
    }
    let mut fresh =
        (0..).map(|number| format!("_{}", WriteOptions::variable_name(number))).filter(|name| !names.contains(name));
    for (var, count) in uses {
        labels.entry(var).or_insert_with(|| (count > 1).then(|| fresh.next()).flatten().unwrap_or("_".into()));
    }

    let max_depth = if detail == Detail::Abbreviated { 10 } else { 0 };
    let mut options = WriteOptions {
        spaced: true,
        max_depth,
        priority: 699,
        is_operand: true,
        names: labels,
        ..WriteOptions::quoted()
    };
    let (most, interrupt) = (m.limits.memory / 4, m.limits.interrupt.clone());
    let check = |length| match length > most || interrupt.load(Ordering::Relaxed) {
        true => Err(resource_error("memory")),
        false => Ok(()),
    };
    let mut text_of = |term: Cell, options: &WriteOptions| {
        let mut text = String::new();
        let is_whole = write_term(&mut m.heap, m.program.db.ops(atoms::USER), options, term, &mut text, &check).is_ok();
        if is_whole { text } else { text + "..." }
    };
    let mut lines = Vec::new();
    for (group, value) in groups {
        let mut equations: Vec<String> = group.windows(2).map(|pair| format!("{} = {}", pair[0], pair[1])).collect();
        equations
            .extend((!value.is_var()).then(|| format!("{} = {}", group[group.len() - 1], text_of(value, &options))));
        lines.extend((!equations.is_empty()).then(|| equations.join(", ")));
    }
    (options.priority, options.is_operand) = (999, false);
    lines.extend(goals.into_iter().map(|goal| text_of(goal, &options)));
    if lines.is_empty() { "true".into() } else { lines.join(",\n") }
}

fn unqualified_if_imported(m: &Machine, goal: Cell) -> Cell {
    let (plain, module) = m.heap.strip_module(goal, atoms::USER);
    let definer = |module| Some(m.program.db.definer(m.program.db.find(module, m.heap.callable(plain)?)?));
    if definer(module).is_some() && definer(module) == definer(atoms::USER) { plain } else { goal }
}

/// The goal that `freeze/2` or `when/2` holds needs no module at the top level.
fn without_user(m: &mut Machine, goal: Cell) -> Cell {
    let (Some(("freeze" | "when", 2)), Some(functor)) = (m.heap.shape(goal), m.heap.functor(goal)) else { return goal };
    match m.heap.strip_module(m.heap.arg(goal, 1), atoms::USER) {
        (waiting, atoms::USER) => {
            let condition = m.heap.arg(goal, 0);
            m.heap.compound(functor.name(), &[condition, waiting])
        }
        _ => goal,
    }
}
