//! Saying that a flag, a declaration or an option has been accepted and will change nothing.

use super::arguments::{Argument, Name, Options};
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::term::{Cell, Result};

builtins! {
    "$no_effect(+What)" det(m, what: Name) {
        warn(m, &what.0, None);
        Ok(true)
    }
    "$heeded_options(+Owner, +Options, +Names)" det(m, owner: Name, options: Options, names: Vec<Cell>) {
        let names: Vec<String> = names.into_iter().map(|name| String::checked(m, name)).collect::<Result<_>>()?;
        options.warn_of_others(m, &owner.0, &names.iter().map(String::as_str).collect::<Vec<_>>());
        Ok(true)
    }
}

/// Warns once for each thing, since it may stand in a loop.
#[cold]
pub fn warn(m: &mut Machine, what: &str, hint: Option<&str>) {
    if m.world.flags.note_ineffective(what) {
        let mut warning = Diagnostic::new(Severity::Warning, format!("{what} has no effect in tamm"));
        if let Some(hint) = hint {
            warning = warning.hint(hint);
        }
        m.note_trace();
        m.world.report(m.place_here(warning));
    }
}
