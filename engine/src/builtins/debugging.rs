//! What `library(debugger)`, `library(profiler)` and `library(help)` stand on.

use super::answers::give;
use crate::load::help;
use crate::machine::Flow;
use crate::term::{Cell, atoms};

builtins! {
    /// Each query starts by showing its ports: `trace/0` is in force.
    "tracing is semidet" det(m) { Ok(m.debugger.is_tracing) }
    "$debugger(+On, +Tracing)" control(m, is_on: bool, is_tracing: bool) {
        m.switch_debugger(is_on);
        m.debugger.is_tracing = is_on && is_tracing;
        Ok(Flow::Succeed)
    }
    "$pace(-Pace)" det(m, pace: Cell) {
        let known = m.debugger.pace.map(|pace| m.integer(pace));
        Ok(known.is_some_and(|known| m.unify(pace, known)))
    }
    "$set_pace(+Pace)" det(m, pace: i64) {
        m.debugger.pace = Some(pace);
        Ok(true)
    }
    "$unwatched(+Goal)" control(m, goal: Cell) { m.call_unwatched(goal).map(Flow::Jump) }
    "$then_body(+Goal, ?Body)" control(m, goal: Cell, body: Cell) { Ok(Flow::Jump(m.call_then_body(goal, body))) }
    "$matching_clauses(+Goal, -Found)" control(m, goal: Cell, found: Cell) {
        Ok(m.matching_clauses(goal)?.is_some_and(|clauses| m.unify(found, clauses)).into())
    }
    "$has_keys" det(m) { Ok(m.console.read_key.is_some()) }

    "$start_profile" det(m) {
        m.start_sampling();
        Ok(true)
    }
    "$end_profile(-Counts)" det(m, counts: Cell) {
        let mut rows = Vec::new();
        for (pred, inferences) in m.limits.samples.take().unwrap_or_default() {
            let first = m.db[pred].clauses.iter().next().map(|(_, clause)| clause.source).unwrap_or_default();
            let place = m.place_text(first);
            let row = [Cell::size(inferences), m.qualified_indicator(pred), m.string(&place)];
            rows.push(m.term("count", &row));
        }
        let rows = m.list(&rows);
        Ok(m.unify(counts, rows))
    }

    "$help(-Entries)" det(m) {
        let entries = help::gather(m);
        let entries = m.list_of(entries, |heap, help| {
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
