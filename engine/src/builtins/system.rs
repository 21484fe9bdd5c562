//! Clocks, counters and the environment.

use super::arguments::Name;
use super::text;
use crate::machine::Flow;
use crate::machine::arithmetic::{clock_seconds, cpu_seconds};
use crate::syntax::Quotes;
use crate::term::Cell;
use crate::term::fault::{domain_error, permission_error};

builtins! {
    /// Value is a measure of the work so far. Key is `cputime` or `process_cputime` in seconds; `inferences`;
    /// `runtime` or `walltime` as `[Milliseconds, SinceLastAsked]`, and `real_time` likewise in seconds; `memory` as
    /// `[BytesUsed, BytesLeft]`; or `globalused`, `localused`, `stack`, `atoms` or `collections`.
    "statistics(+Key, -Value) is det" det(m, key: Name, value: Cell) {
        let mut lap = |clock: usize, now: f64| {
            let before = std::mem::replace(&mut m.limits.laps[clock], now as i64);
            m.list(&[Cell::int(now as i64), Cell::int(now as i64 - before)])
        };
        let measure = match key.0.as_str() {
            "runtime" => lap(0, cpu_seconds() * 1000.0),
            "real_time" => lap(1, clock_seconds()),
            "walltime" => {
                let now = m.limits.started.elapsed().as_millis() as i64;
                let before = std::mem::replace(&mut m.limits.laps[2], now);
                m.list(&[Cell::int(now), Cell::int(now - before)])
            }
            "cputime" | "process_cputime" => m.float(cpu_seconds()),
            "inferences" => Cell::int(m.inferences() as i64),
            "memory" => {
                let bytes = [m.memory_used(), m.memory_left().min(Cell::MAX_INT as usize)];
                m.list(&bytes.map(Cell::size))
            }
            "globalused" => Cell::size(m.heap.top),
            "localused" => Cell::size(m.stack_bytes()),
            "stack" => Cell::size(m.heap.bytes() + m.stack_bytes()),
            "atoms" => Cell::size(m.atoms.all().count()),
            "collections" => Cell::size(m.collections()),
            _ => return Err(domain_error("key", m.argument(0))),
        };
        Ok(m.unify(value, measure))
    }
    /// Seconds have passed since the start of 1970.
    "get_time(-Seconds) is det" det(m, seconds: Cell) {
        let now = m.float(clock_seconds());
        Ok(m.unify(seconds, now))
    }
    /// The environment variable Name has this Value.
    "getenv(+Name, -Value) is semidet" det(m, name: String, value: Cell) {
        if !m.permissions.environment {
            return Err(permission_error("access", "environment", m.argument(0)).because("the host has not granted it"));
        }
        std::env::var_os(name).map_or(Ok(false), |found| text::unify(m, value, Quotes::Atom, &found.to_string_lossy()))
    }
    /// Frees the terms and atoms that nothing uses. It also happens by itself.
    "garbage_collect is det" control(m) {
        m.collect_all(0);
        Ok(Flow::Succeed)
    }
    "garbage_collect_atoms is det" prolog("garbage_collect_atoms :- garbage_collect.")
    "trim_stacks is det" prolog("trim_stacks :- garbage_collect.")
}
