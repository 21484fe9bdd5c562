//! Answers as a top level shows them.

use super::Error;
use crate::builtins::arguments::{Argument, Options};
use crate::builtins::{flag_value, has_portray};
use crate::machine::{Machine, Outcome};
use crate::syntax::{WriteOptions, write_term};
use crate::term::fault::resource_error;
use crate::term::{Cell, Functor, atoms};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::sync::atomic::Ordering;

/// How much of a long term [`Query::describe`](crate::Query::describe) shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Detail {
    /// Ten levels or list elements, or the `max_depth` of the flag `answer_write_options`, and `...` for the rest.
    Abbreviated,
    /// All of it.
    Whole,
}

#[derive(Clone, Copy)]
pub struct Solution {
    /// It has an argument for each variable.
    pub values: Cell,
    pub residuals: Cell,
    /// A list of the values with a variable for each part that `portray/1` has written, and a list of
    /// `Text = Variable`.
    portrayed: Option<(Cell, Cell)>,
}

fn write_options(m: &mut Machine) -> Options {
    flag_value(m, "answer_write_options").and_then(|list| Options::checked(m, list).ok()).unwrap_or_default()
}

/// Lets `portray/1` write the parts that it wants to. That may move the terms, so they are returned too.
pub fn portray(m: &mut Machine, values: Cell, residuals: Cell) -> Result<Solution, Error> {
    if !has_portray(m) || !write_options(m).has(m, "portray").unwrap_or(false) {
        return Ok(Solution { values, residuals, portrayed: None });
    }
    let (given, shown, texts) = (m.heap.args(values).to_vec(), m.heap.var(), m.heap.var());
    let given = m.heap.list(&given);
    let goal = m.heap.term("$portray_answer", &[given, shown, texts]);
    let template = m.heap.compound(atoms::ANSWER, &[values, residuals, shown, texts]);
    match m.inspect_answer(goal, template) {
        Outcome::Solved(all) => {
            let [values, residuals, shown, texts] = [0, 1, 2, 3].map(|at| m.heap.arg(all, at));
            Ok(Solution { values, residuals, portrayed: Some((shown, texts)) })
        }
        Outcome::Failed => Err(Error::TermTooComplex),
        Outcome::Raised(fault) => Err(Error::from_fault(m, *fault)),
    }
}

pub fn describe(m: &mut Machine, names: &[String], solution: Solution, detail: Detail) -> String {
    let both = m.heap.compound(atoms::MINUS, &[solution.values, solution.residuals]);
    let (both, cycles) = m.heap.break_cycles(both);
    let is_cyclic = !cycles.is_empty();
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

    let (shown, texts) = solution.portrayed.unwrap_or((Cell::NIL, Cell::NIL));
    for (text, var) in
        m.heap.items(texts).unwrap_or_default().iter().filter_map(|&pair| m.heap.split(pair, Functor::EQUALS))
    {
        labels.insert(var, m.heap.atom_text(text).unwrap_or_default().into());
    }
    let shown: FxHashMap<&str, Cell> =
        names.iter().map(String::as_str).zip(m.heap.items(shown).unwrap_or_default()).collect();

    let flag = write_options(m);
    let max_depth = flag.get(m, "max_depth").ok().flatten().filter(|_| detail == Detail::Abbreviated);
    let mut options = WriteOptions {
        spaced: flag.choice(m, "spacing", &["standard"]).ok().flatten().is_none(),
        quoted: flag.get(m, "quoted").ok().flatten().unwrap_or(true),
        ignore_ops: flag.has(m, "ignore_ops").unwrap_or(false),
        number_vars: flag.get(m, "numbervars").ok().flatten().unwrap_or(true),
        max_depth: max_depth.unwrap_or(0),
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
        let (last, written) =
            (group[group.len() - 1], shown.get(group[0]).copied().filter(|_| !is_cyclic).unwrap_or(value));
        equations.extend((!value.is_var()).then(|| format!("{last} = {}", text_of(written, &options))));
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
