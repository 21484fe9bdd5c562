//! Tabled negation, abolishing tables, and what `library(tabling)` stands on.

use crate::code::PredId;
use crate::machine::{Flow, Lookup, Machine};
use crate::tabling::{Mode, Row, TableId, Tabling};
use crate::term::fault::permission_error;
use crate::term::{Cell, Result, atoms};

builtins! {
    /// The tabled Goal has no answer. Unlike `\+`, it may lead back to its caller; what then stands on nothing but
    /// itself is undefined.
    "tnot(:Goal) is semidet" control(_m, goal: Cell) { Ok(Flow::TabledNegation(goal)) }
    /// Forgets the answers of all tabled calls.
    "abolish_all_tables is det" det(m) {
        m.abolish_tables(m.tables.ids());
        Ok(true)
    }
    /// Forgets the answers of the tabled calls that unify with Goal.
    "abolish_table_subgoals(:Goal) is det" det(m, goal: Cell) {
        let (goal, pred) = definer_of(m, goal)?;
        let mut unifying = Vec::new();
        for table in candidates(m, pred, goal) {
            let call = m.tabled_call(table)?;
            unifying.extend(m.heap.can_unify(call, goal).then_some(table));
        }
        m.abolish_tables(unifying);
        Ok(true)
    }

    // Modes has `index`, `min`, `max`, `lattice(Module:Name)` or `po(Module:Name)` for each argument.
    "$table(+Head, +Modes)" det(m, head: Cell, modes: Vec<Cell>) {
        let (head, module) = m.heap.strip_module(head, m.module);
        let functor = m.heap.require_callable(head)?;
        let pred = m.checked_pred(module, functor)?;
        if m.is_protected(functor) || module == atoms::SYSTEM {
            return Err(permission_error("modify", "static_procedure", functor));
        }
        let file = m.world.sources.owner().unwrap_or(0);
        m.world.sources.files[file as usize].has_clauses = true;
        let modes = modes.into_iter().take(functor.arity()).enumerate();
        let (aggregated, modes) = modes.filter_map(|(at, mode)| Some((at, mode_of(m, mode)?))).unzip();
        m.set_tabling(pred, Some(Tabling { aggregated, modes, file }));
        Ok(true)
    }
    "$table_modes(+Head, -Modes)" det(m, head: Cell, modes: Cell) {
        let (_, pred) = definer_of(m, head)?;
        let Some(tabling) = m.program[pred].tabling.clone() else { return Ok(false) };
        let mut marks: Vec<Cell> = (0..m.program[pred].functor.arity()).map(|_| m.heap.var()).collect();
        tabling.aggregated.iter().zip(&tabling.modes).for_each(|(&at, mode)| marks[at] = mark_of(m, mode));
        let marks = m.heap.list(&marks);
        Ok(m.heap.unify(modes, marks))
    }
    "$untable(+Head)" det(m, head: Cell) {
        let (_, pred) = definer_of(m, head)?;
        m.set_tabling(pred, None);
        Ok(true)
    }
    "$tabled_calls(+Goal, -Calls)" det(m, goal: Cell, calls: Cell) {
        let (goal, pred) = definer_of(m, goal)?;
        let found = candidates(m, pred, goal).into_iter().map(|table| m.tabled_call(table));
        let found = found.collect::<Result<Vec<_>>>()?;
        let found = m.heap.list(&found);
        Ok(m.heap.unify(calls, found))
    }
    "$either(+Test, ?First, ?Second, -Chosen)" prolog(
        "'$either'(Test, First, Second, Chosen) :- ( Test -> Chosen = First ; Chosen = Second )."
    )
    "$delays(-Delays)" det(m, delays: Cell) { Ok(m.heap.unify(delays, m.delays())) }
}

fn mode_of(m: &mut Machine, mode: Cell) -> Option<Mode> {
    let predicate = |m: &mut Machine| {
        let (name, module) = m.heap.strip_module(m.heap.arg(mode, 0), m.module);
        Some((m.heap.atoms.pin(module), m.heap.atoms.pin(name.as_atom()?)))
    };
    match m.heap.shape(mode)? {
        ("min", 0) => Some(Mode::Min),
        ("max", 0) => Some(Mode::Max),
        ("lattice", 1) => predicate(m).map(|(module, name)| Mode::Lattice { module, name }),
        ("po", 1) => predicate(m).map(|(module, name)| Mode::PartialOrder { module, name }),
        _ => None,
    }
}

fn mark_of(m: &mut Machine, mode: &Mode) -> Cell {
    let (kind, module, name) = match *mode {
        Mode::Min => return m.heap.atom("min"),
        Mode::Max => return m.heap.atom("max"),
        Mode::Lattice { module, name } => ("lattice", module, name),
        Mode::PartialOrder { module, name } => ("po", module, name),
    };
    let predicate = m.heap.qualify(name.into(), module);
    m.heap.term(kind, &[predicate])
}

/// A goal without its module, and the predicate that has its definition.
fn definer_of(m: &mut Machine, goal: Cell) -> Result<(Cell, PredId)> {
    let (goal, module) = m.heap.strip_module(goal, m.module);
    let pred = m.checked_pred(module, m.heap.require_callable(goal)?)?;
    Ok((goal, if let Lookup::Defined(definer) = m.lookup(pred) { definer } else { pred }))
}

/// The predicate's tables that may unify with the goal: the fewest that one of its ground arguments selects.
fn candidates(m: &mut Machine, pred: PredId, goal: Cell) -> Vec<TableId> {
    let Some(tabling) = m.program[pred].tabling.clone() else { return Vec::new() };
    let (mut row, mut fewest) = (Row::default(), None::<Vec<TableId>>);
    for at in (0..m.program[pred].functor.arity()).filter(|at| !tabling.aggregated.contains(at)) {
        let arg = std::iter::once(m.heap.arg(goal, at));
        if m.tables.transfer.store(&mut m.heap, arg, &mut row).is_err() || !row.variables.is_empty() {
            continue;
        }
        let selected = m.tables.ids_with(pred, at, row.values[0]);
        m.heap.charge(selected.len());
        if selected.len() <= 1 {
            return selected;
        }
        fewest = fewest.into_iter().chain([selected]).min_by_key(Vec::len);
    }
    fewest.unwrap_or_else(|| m.tables_of(pred))
}
