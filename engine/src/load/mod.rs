//! Loading programs: files, modules, grammar rules, and the words for what goes wrong.

pub mod check;
mod clauses;
mod consult;
pub mod dcg;
mod explain;
mod files;
pub mod help;
pub mod modules;
mod reload;
pub mod slides;
mod slips;
mod suggest;

pub use consult::{Consult, syntax_diagnostic};
pub use explain::{callers, explain, show};
pub use files::{Reload, find_file, open_source, open_text};

use crate::code::PredId;
use crate::db::Kind;
use crate::machine::Machine;
use crate::term::{Atom, atoms};

/// The module of the file that is being loaded, or else `user`.
pub fn source_module(m: &Machine) -> Atom {
    m.world.sources.loading.last().map_or(atoms::USER, |loading| loading.module)
}

/// Whether the user knows it as the program's own. What the host puts in a module that no file declares is a library's
/// private part.
fn is_programs(m: &Machine, pred: PredId) -> bool {
    let module = m.program[pred].module;
    match m.program[pred].kind {
        Kind::Static | Kind::Dynamic => !m.program.db.is_library(module),
        Kind::Host(_) => {
            module == atoms::USER || m.program.db.modules[&module].file != 0 && !m.program.db.is_library(module)
        }
        _ => false,
    }
}
