//! Finding a goal in the text of its file. Loading keeps only a clause's line, so the clause is read again.

use crate::code::{BodyGoal, Spot, goals_of};
use crate::machine::Machine;
use crate::syntax::{Read, ReadOptions, read_term};
use crate::term::{Atom, Cell, Functor, Heap, atoms};

/// The offset and the line of a goal, or else of its clause.
pub fn locate(m: &mut Machine, spot: Spot) -> (usize, usize) {
    let text = m.world.sources.file(spot.source.file).text.clone();
    let line = m.world.sources.file(spot.source.file).line(spot.source.line);
    let indented = text.len() - text[line.start..].trim_start_matches([' ', '\t']).len();
    let mark = m.heap.mark();
    let at = goal_offset(m, spot, &text, line.clone()).unwrap_or(indented);
    m.heap.release(mark);
    (at, spot.source.line as usize + text[line.start..at].matches('\n').count())
}

fn goal_offset(m: &mut Machine, spot: Spot, text: &str, line: std::ops::Range<usize>) -> Option<usize> {
    let index = usize::from(spot.goal).checked_sub(1)?;
    let pred = &m.program[spot.pred];
    let (functor, module) = (pred.functor, pred.module);
    let (_, clause) = pred.clauses.iter().filter(|(_, clause)| clause.source == spot.source).nth(spot.nth)?;
    let start = m.heap.extend_relocated(clause.record.cells());
    let body = m.heap.at(start + functor.arity());
    let stored = goals_of(&mut m.heap, body);

    let options = ReadOptions { lenient: true, spans: true, ..ReadOptions::default() };
    let (mut at, mut namesakes) = (line.start, Vec::new());
    while at < line.end && namesakes.len() <= spot.nth {
        if let Ok(read) = read_term(&mut m.heap, m.program.db.ops(module), options, text, &mut at) {
            let written = written_goals(&mut m.heap, &read?);
            if written.first().is_some_and(|&(name, _)| name == functor.name()) {
                namesakes.push(written);
            }
        }
    }
    align(&m.heap, stored.get(..=index)?, &namesakes.get(spot.nth)?[1..])
}

/// The name and the offset of a clause's head, and then of each goal. A grammar's terminals go by the name `=`.
fn written_goals(heap: &mut Heap, read: &Read) -> Vec<(Atom, usize)> {
    let (clause, _) = heap.strip_module(read.term, atoms::USER);
    let is_grammar = heap.functor(clause) == Some(Functor::new(atoms::DCG_ARROW, 2));
    let is_rule = matches!(heap.shape(clause), Some((":-" | "-->" | "=>", 2)));
    let sides = if is_rule { vec![heap.arg(clause, 0), heap.arg(clause, 1)] } else { vec![clause] };
    let mut goals = Vec::new();
    for goal in sides.into_iter().flat_map(|side| goals_of(heap, side)).collect::<Vec<_>>() {
        match heap.shape(goal.written) {
            Some(("{}", 1)) if is_grammar => goals.extend(goals_of(heap, heap.arg(goal.written, 0))),
            _ => goals.push(goal),
        }
    }
    // A term's span comes after those inside it, and an atom can be told from its namesakes only by that order.
    let mut spans = &read.spans[..];
    let mut found = Vec::new();
    for BodyGoal { written, opened, .. } in goals {
        let Some(at) = spans.iter().position(|&(term, _)| term == written) else { continue };
        let name =
            name_of(heap, written).map(|name| if is_grammar && name == atoms::CONS { atoms::EQUALS } else { name });
        found.extend(name.map(|name| (name, spans[at].1)));
        if written == opened {
            spans = &spans[at + 1..];
        }
    }
    found
}

fn name_of(heap: &Heap, goal: Cell) -> Option<Atom> {
    heap.callable(goal).map(Functor::name)
}

/// The offset of the last stored goal. Translation and expansion add goals and drop others, so they go by their names.
fn align(heap: &Heap, stored: &[BodyGoal], mut written: &[(Atom, usize)]) -> Option<usize> {
    let mut offset = None;
    for goal in stored {
        let name = name_of(heap, goal.written)?;
        let may_be_added = matches!(heap.atoms.text(name), "=" | "call" | "phrase");
        let at = written.iter().position(|&(other, _)| other == name).filter(|&at| at == 0 || !may_be_added);
        offset = at.map(|at| written[at].1);
        written = &written[at.map_or(0, |at| at + 1)..];
    }
    offset
}
