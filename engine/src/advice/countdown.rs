//! A count that runs down to a base case, and on past it when another answer is asked for.

use crate::code::{PredId, goals_of};
use crate::machine::Machine;
use crate::term::{Cell, Heap, atoms};

/// A predicate with more clauses is a table, not a recursion.
const MOST_CLAUSES: usize = 8;

struct Clause {
    arguments: Vec<Cell>,
    body: Cell,
    goals: Vec<Cell>,
}

/// The number of a base case without a cut, if the last clause counts down from it untested.
pub fn past_base_case(m: &mut Machine, pred: PredId) -> Option<i64> {
    let own = &m.program[pred];
    if own.clauses.len() > MOST_CLAUSES || own.tabling.is_some() {
        return None;
    }
    let (arity, mut clauses) = (own.functor.arity(), Vec::new());
    for (_, stored) in own.clauses.iter() {
        let start = m.heap.extend_relocated(stored.record.cells());
        let arguments = (start..start + arity).map(|at| m.heap.follow(m.heap.at(at))).collect();
        let body = m.heap.at(start + arity);
        let goals = goals_of(&mut m.heap, body).into_iter().map(|goal| goal.written).collect();
        clauses.push(Clause { arguments, body, goals });
    }
    let (step, earlier) = clauses.split_last()?;
    // A list or another pattern in the head ends the recursion by itself.
    if !step.arguments.iter().all(|argument| argument.is_var()) {
        return None;
    }
    (0..arity).find_map(|at| {
        let base = earlier.iter().filter_map(|clause| clause.arguments[at].as_int()).min()?;
        let is_stopped = earlier.iter().any(|clause| cuts_by_count(&m.heap, clause, clause.arguments[at]));
        (!is_stopped && counts_down_untested(&m.heap, step, step.arguments[at])).then_some(base)
    })
}

fn cuts_by_count(heap: &Heap, clause: &Clause, count: Cell) -> bool {
    contains(heap, clause.body, atoms::CUT.into()) && (!count.is_var() || contains(heap, clause.body, count))
}

/// Whether the count is lowered before anything else sees it, and the result goes to just one call.
fn counts_down_untested(heap: &Heap, clause: &Clause, count: Cell) -> bool {
    let mut goals = clause.goals.iter().copied().skip_while(|&goal| !contains(heap, goal, count));
    let Some(lower) = goals.next().and_then(|goal| lowered(heap, goal, count)) else { return false };
    let mut users = goals.filter(|&goal| contains(heap, goal, count) || contains(heap, goal, lower));
    let is_call =
        |goal| heap.shape(goal).is_some_and(|(name, _)| name.starts_with(char::is_alphabetic) && name != "is");
    users.next().is_some_and(|goal| is_call(goal) && contains(heap, goal, lower))
        && users.all(|goal| !contains(heap, goal, lower))
}

/// `Lower`, if the goal is `Lower is Count - 1` or the like.
fn lowered(heap: &Heap, goal: Cell, count: Cell) -> Option<Cell> {
    let sides =
        |term, name| (heap.shape(term) == Some((name, 2))).then(|| [0, 1].map(|at| heap.follow(heap.arg(term, at))));
    let [lower, difference] = sides(goal, "is")?;
    let [from, by] = sides(difference, "-")?;
    (lower.is_var() && from == count && by.as_int()? > 0).then_some(lower)
}

fn contains(heap: &Heap, term: Cell, wanted: Cell) -> bool {
    !heap.all_subterms(term, |part| part != wanted)
}
