//! Grammar rules to clauses.

use crate::term::fault::{instantiation_error, representation_error, resource_error, type_error};
use crate::term::{Cell, Functor, Heap, Result, Tag, View, atoms};

pub fn rule(heap: &mut Heap, rule: Cell) -> Result<Cell> {
    let (left, right) = (heap.arg(rule, 0), heap.arg(rule, 1));
    let (head, pushback) =
        heap.split(left, Functor::COMMA).map_or((left, None), |(head, pushback)| (head, Some(pushback)));
    let (start, end) = (heap.var(), heap.var());
    if head.is(Tag::List) || head == Cell::NIL {
        return Err(type_error("callable", head));
    }
    let head = nonterminal(heap, head, start, end)?;
    let body = match pushback {
        None => body(heap, right, start, end)?,
        Some(pushback) => {
            let middle = heap.var();
            let goals = [body(heap, right, start, middle)?, terminals(heap, pushback, end, middle)?];
            heap.compound(atoms::COMMA, &goals)
        }
    };
    Ok(heap.compound(atoms::NECK, &[head, body]))
}

fn nonterminal(heap: &mut Heap, term: Cell, start: Cell, end: Cell) -> Result<Cell> {
    let (plain, module) = heap.strip_module(term, atoms::USER);
    let goal = heap.add_args(plain, &[start, end])?;
    Ok(if plain == term { goal } else { heap.qualify(goal, module) })
}

fn terminals(heap: &mut Heap, list: Cell, start: Cell, end: Cell) -> Result<Cell> {
    let items = match heap.view(list) {
        View::String(text) => text.chars().map(|c| Cell::int(c as i64)).collect(),
        View::Var => return Err(instantiation_error()),
        _ if heap.skip_list(list).1.is_var() => {
            let append = heap.term("append", &[list, end, start]);
            return Ok(heap.qualify(append, atoms::SYSTEM));
        }
        _ => heap.items(list)?,
    };
    let list = heap.list_onto(items, end);
    Ok(heap.compound(atoms::EQUALS, &[start, list]))
}

/// The goal that parses `body` from `start` up to `end`.
pub fn body(heap: &mut Heap, body: Cell, start: Cell, end: Cell) -> Result<Cell> {
    if !heap.is_smaller_than(body, heap.len()) && !heap.cycles(body).is_empty() {
        return Err(representation_error("acyclic_term"));
    }
    // Each goal is made with variables for its parts, which are bound when their turn comes.
    let (goal, most) = (heap.var(), 32 * heap.len() + (1 << 16));
    let mut pending = vec![(goal, body, start, end)];
    while let Some((hole, part, start, end)) = pending.pop() {
        let part = heap.follow(part);
        let (first, second) = (heap.var(), heap.var());
        let then_stay = |heap: &mut Heap, goal: Cell| {
            let stay = heap.compound(atoms::EQUALS, &[start, end]);
            heap.compound(atoms::COMMA, &[goal, stay])
        };
        let goal = match heap.view(part) {
            View::Var => heap.term("phrase", &[part, start, end]),
            View::String(_) | View::Atom(atoms::NIL) | View::Compound(Functor::LIST) => {
                terminals(heap, part, start, end)?
            }
            View::Atom(atoms::CUT) => then_stay(heap, part),
            View::Atom(atoms::CURLY) => heap.compound(atoms::EQUALS, &[start, end]),
            View::Compound(Functor::OR | Functor::BAR) => {
                pending.extend([(first, heap.arg(part, 0), start, end), (second, heap.arg(part, 1), start, end)]);
                heap.compound(atoms::SEMICOLON, &[first, second])
            }
            View::Compound(functor) if functor.is_connective() => {
                let middle = heap.var();
                pending.extend([(first, heap.arg(part, 0), start, middle), (second, heap.arg(part, 1), middle, end)]);
                heap.compound(functor.name(), &[first, second])
            }
            View::Compound(Functor::NOT) => {
                pending.push((first, heap.arg(part, 0), start, second));
                let negation = heap.compound(atoms::NOT_PROVABLE, &[first]);
                then_stay(heap, negation)
            }
            View::Compound(Functor::COLON) => {
                pending.push((first, heap.arg(part, 1), start, end));
                heap.compound(atoms::COLON, &[heap.arg(part, 0), first])
            }
            View::Compound(functor) if functor == Functor::new(atoms::CURLY, 1) => then_stay(heap, heap.arg(part, 0)),
            _ => heap.add_args(part, &[start, end])?,
        };
        heap.bind(hole, goal);
        // Only a body whose parts are shared many times over unfolds this far.
        if heap.len() > most {
            return Err(resource_error("memory"));
        }
    }
    Ok(heap.follow(goal))
}
