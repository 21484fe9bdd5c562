//! Loading programs: files, modules, grammar rules, and the words for what goes wrong.

pub mod check;
mod clauses;
mod consult;
pub mod dcg;
mod explain;
mod files;
pub mod help;
pub mod modules;
pub mod slides;
mod slips;
mod suggest;

pub use consult::{Consult, syntax_diagnostic};
pub use explain::{callers, explain, show};
pub use files::{Reload, find_file, open_source, open_text};

use crate::machine::Machine;
use crate::term::{Atom, atoms};

/// The module of the file that is being loaded, or else `user`.
pub fn source_module(m: &Machine) -> Atom {
    m.sources.loading.last().map_or(atoms::USER, |loading| loading.module)
}
