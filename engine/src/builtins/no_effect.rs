//! Saying that a flag, a declaration or an option has been accepted and will change nothing.

use super::arguments::Name;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;

builtins! {
    "$no_effect(+What)" det(m, what: Name) {
        warn(m, &what.0, None);
        Ok(true)
    }
}

/// Warns once for each thing, since it may stand in a loop.
#[cold]
pub fn warn(m: &mut Machine, what: &str, hint: Option<&str>) {
    if m.world.flags.note_ineffective(what) {
        let warning = Diagnostic::new(Severity::Warning, format!("{what} has no effect in tamm"));
        m.note_trace();
        m.world.report(m.place_here(hint.into_iter().fold(warning, Diagnostic::hint)));
    }
}
