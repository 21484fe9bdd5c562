//! Loading programs: files, modules, grammar rules and slide notation.

mod clauses;
mod consult;
pub mod dcg;
mod dry_run;
mod files;
pub mod modules;
mod reload;
pub mod slide_notation;

pub use consult::{Consult, syntax_diagnostic};
pub use files::{Reload, exists, find_file, open_source, open_text, unload};

use crate::machine::Machine;
use crate::term::{Atom, atoms};

/// The module of the file that is being loaded, or else `user`.
pub fn source_module(m: &Machine) -> Atom {
    m.world.sources.loading.last().map_or(atoms::USER, |loading| loading.module)
}
