//! Clocks, counters and the environment.

use super::answers::give;
use super::arguments::Name;
use super::text;
use crate::io::clock::{Dial, Zone};
use crate::machine::Flow;
use crate::syntax::Quotes;
use crate::term::Cell;
use crate::term::fault::{domain_error, permission_error};

builtins! {
    /// Value is a measure of the work so far. Key is `cputime` or `process_cputime` in seconds; `inferences`;
    /// `runtime` or `walltime` as `[Milliseconds, SinceLastAsked]`, and `real_time` likewise in seconds; `memory` as
    /// `[BytesUsed, BytesLeft]`; or `globalused`, `localused`, `stack`, `atoms` or `collections`.
    "statistics(+Key, -Value) is det" det(m, key: Name, value: Cell) {
        let mut lap = |dial: Dial| m.heap.list(&m.world.clock.lap(dial).map(Cell::int));
        let measure = match key.0.as_str() {
            "runtime" => lap(Dial::ProcessorMilliseconds),
            "real_time" => lap(Dial::CalendarSeconds),
            "walltime" => lap(Dial::ElapsedMilliseconds),
            "cputime" | "process_cputime" => m.heap.float(m.world.clock.processor_seconds()),
            "inferences" => Cell::int(m.inferences() as i64),
            "memory" => {
                let bytes = [m.memory_used(), m.memory_left()];
                m.heap.list(&bytes.map(|bytes| Cell::int((bytes as u64).min(Cell::MAX_INT as u64) as i64)))
            }
            "globalused" => Cell::size(m.heap.top()),
            "localused" => Cell::size(m.stack_bytes()),
            "stack" => Cell::size(m.heap.bytes() + m.stack_bytes()),
            "atoms" => Cell::size(m.heap.atoms.count()),
            "collections" => Cell::size(m.collections()),
            _ => return Err(domain_error("key", m.argument(0))),
        };
        Ok(m.heap.unify(value, measure))
    }
    /// Seconds have passed since the start of 1970.
    "get_time(-Seconds) is det" det(m, seconds: Cell) {
        let now = m.heap.float(m.world.clock.calendar_seconds());
        Ok(m.heap.unify(seconds, now))
    }
    "$local_zone(+Seconds, -Offset, -Name, -IsSummer)" det(m, seconds: i64) {
        // The zone is a part of the environment, which the host grants.
        let local = m.world.permissions.environment.then(|| Zone::local(seconds)).flatten();
        let zone = local.unwrap_or_else(Zone::utc);
        let is_summer = m.heap.atom(if zone.is_summer { "true" } else { "false" });
        let values = [Cell::int(zone.seconds_west.into()), m.heap.atom(&zone.name), is_summer];
        Ok(give(m, 1, &values))
    }
    "$sha1(+Text, -Digest)" det(m, text: String, digest: Cell) {
        text::unify(m, digest, Quotes::Atom, &sha1_smol::Sha1::from(text).digest().to_string())
    }
    /// The environment variable Name has this Value.
    "getenv(+Name, -Value) is semidet" det(m, name: String, value: Cell) {
        if !m.world.permissions.environment {
            return Err(permission_error("access", "environment", m.argument(0)).because("the host has not granted it"));
        }
        std::env::var_os(name).map_or(Ok(false), |found| text::unify(m, value, Quotes::Atom, &found.to_string_lossy()))
    }
    /// Frees the terms and atoms that nothing uses. It also happens by itself.
    "garbage_collect is det" control(_m) { Ok(Flow::Collect) }
    "garbage_collect_atoms is det" prolog("garbage_collect_atoms :- garbage_collect.")
    "trim_stacks is det" prolog("trim_stacks :- garbage_collect.")
}
