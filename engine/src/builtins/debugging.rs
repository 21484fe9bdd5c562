//! What `library(debugger)`, `library(profiler)` and `library(help)` stand on.

use super::answers::give;
use crate::advice::help;
use crate::machine::Flow;
use crate::term::{Cell, atoms};

builtins! {
    /// Each query starts by showing its ports: `trace/0` is in force.
    "tracing is semidet" det(m) { Ok(m.world.debugger.is_tracing) }
    "$debugger(+On, +Tracing)" control(m, is_on: bool, is_tracing: bool) {
        m.switch_debugger(is_on);
        m.world.debugger.is_tracing = is_on && is_tracing;
        Ok(Flow::Succeed)
    }
    "$pace(-Pace)" det(m, pace: Cell) {
        let known = m.world.debugger.pace.map(|pace| m.heap.integer(pace));
        Ok(known.is_some_and(|known| m.heap.unify(pace, known)))
    }
    "$set_pace(+Pace)" det(m, pace: i64) {
        m.world.debugger.pace = Some(pace);
        Ok(true)
    }
    "$unwatched(+Goal)" control(_m, goal: Cell) { Ok(Flow::Unwrapped(goal)) }
    "$then_body(+Goal, ?Body)" control(m, goal: Cell, body: Cell) {
        Ok(Flow::Body(m.heap.compound(atoms::COMMA, &[goal, body])))
    }
    "$matching_clauses(+Goal, -Found)" control(m, goal: Cell, found: Cell) {
        Ok(m.matching_clauses(goal)?.is_some_and(|clauses| m.heap.unify(found, clauses)).into())
    }
    "$has_keys" det(m) { Ok(m.world.console.read_key.is_some()) }

    "$start_profile" det(m) {
        m.world.profiler.start(&m.heap.meter.calls);
        Ok(true)
    }
    "$end_profile(-Counts)" det(m, counts: Cell) {
        let mut rows = Vec::new();
        for (pred, inferences) in m.world.profiler.finish() {
            let first = m.program[pred].clauses.iter().next().map(|(_, clause)| clause.source).unwrap_or_default();
            let place = m.place_text(first);
            let row = [Cell::int(inferences as i64), m.qualified_indicator(pred), m.heap.string(&place)];
            rows.push(m.heap.term("count", &row));
        }
        let rows = m.heap.list(&rows);
        Ok(m.heap.unify(counts, rows))
    }

    "$help(-Entries)" det(m) {
        let entries = help::gather(m);
        let entries = m.heap.list_of(entries, |heap, help| {
            let signatures = heap.list_of(help.signatures(), |heap, signature| {
                let indicator = [heap.atom(signature.name()), Cell::size(signature.arity())];
                let pair = [heap.compound(atoms::SLASH, &indicator), heap.string(&signature.to_string())];
                heap.compound(atoms::MINUS, &pair)
            });
            let parts = [heap.string(help.topic()), signatures, heap.string(help.text())];
            heap.term("help", &parts)
        });
        Ok(give(m, 0, &[entries]))
    }
}
