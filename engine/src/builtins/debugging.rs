//! What the libraries `debugger`, `interpreter`, `why_not`, `profiler` and `help` stand on.

use super::answers::give;
use crate::advice::{help, locate};
use crate::machine::Flow;
use crate::term::{Atom, Cell, Fault, atoms};

builtins! {
    /// Each query starts by showing its ports: `trace/0` is in force.
    "tracing is semidet" det(m) { Ok(m.world.debugger.is_tracing) }
    "$debugger(+On, +Tracing)" control(m, is_on: bool, is_tracing: bool) {
        m.switch_debugger(is_on, m.world.debugger.is_interpreting);
        m.world.debugger.is_tracing = is_on && is_tracing;
        Ok(Flow::Succeed)
    }
    "$is_debugging" det(m) { Ok(m.world.debugger.is_debugging) }
    "$pace(-Pace)" det(m, pace: Cell) {
        let known = m.world.debugger.pace.map(|pace| m.heap.integer(pace));
        Ok(known.is_some_and(|known| m.heap.unify(pace, known)))
    }
    "$set_pace(+Pace)" det(m, pace: i64) {
        m.world.debugger.pace = Some(pace);
        Ok(true)
    }
    "$has_keys" det(m) { Ok(m.world.console.read_key.is_some()) }
    "$rethrow(+Ball)" det(m, ball: Cell) { Err(Box::new(Fault::Thrown(m.heap.record(ball)))) }

    "$interpreting(-Was, +Is)" control(m, was: Cell, is_interpreting: bool) {
        let before = if m.world.debugger.is_interpreting { Cell::TRUE } else { atoms::FALSE.into() };
        m.switch_debugger(m.world.debugger.is_debugging, is_interpreting);
        Ok(m.heap.unify(was, before).into())
    }
    "$running(-Frame)" det(m, frame: Cell) {
        let running = m.running_frame().unwrap_or_else(|| m.heap.atom("top"));
        Ok(m.heap.unify(frame, running))
    }
    "$goal_kind(+Goal, -Kind)" det(m, goal: Cell, kind: Cell) {
        let name = m.goal_kind(goal)?;
        let name = m.heap.atom(name);
        Ok(m.heap.unify(kind, name))
    }
    "$unwatched(+Goal)" control(_m, goal: Cell) { Ok(Flow::Unwrapped(goal)) }
    "$then_body(+Goal, ?Body)" control(m, goal: Cell, body: Cell) {
        Ok(Flow::Body(m.heap.compound(atoms::COMMA, &[goal, body])))
    }
    "$matching_clauses(+Goal, -Found)" control(m, goal: Cell, found: Cell) {
        let clauses = m.matching_clauses(goal)?;
        Ok(m.heap.unify(found, clauses).into())
    }
    "$interpreted_query(+Query, +IsNumbered, -Body)" det(m, query: Cell, is_numbered: bool, body: Cell) {
        let (query, module) = m.heap.strip_module(query, m.module);
        let query = m.heap.prepare_body(query)?;
        let interpreted = m.interpreted_body(query, module, is_numbered.then_some(0));
        Ok(m.heap.unify(body, interpreted))
    }
    "$site_place(+Site, -File, -Line, -Text)" det(m, site: i64) {
        let Some(spot) = m.spot_of(site).filter(|spot| m.is_users(spot.source)) else { return Ok(false) };
        let (_, line) = locate(m, spot);
        let file = m.world.sources.file(spot.source.file);
        let text = &file.text[file.line(line as u32)];
        let place = [m.heap.string(&file.name), Cell::size(line), m.heap.string(text.trim())];
        Ok(give(m, 1, &place))
    }
    "$edit_distance(+Name, +Other, -Edits)" det(m, name: Atom, other: Atom) {
        let edits = strsim::osa_distance(m.heap.atoms.text(name), m.heap.atoms.text(other));
        Ok(give(m, 2, &[Cell::size(edits)]))
    }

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
