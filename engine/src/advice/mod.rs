//! What is said to the programmer: help, exceptions in words, and guesses at what was meant.

pub mod absent;
pub mod branches;
pub mod countdown;
mod explain;
pub mod help;
mod locate;
mod suggest;
pub mod suspects;

pub use explain::{callers, explain, show};
pub use locate::locate;
pub use suggest::near_names;

use crate::code::PredId;
use crate::db::Kind;
use crate::machine::Machine;
use crate::term::atoms;

/// Whether the user knows it as the program's own. What the host puts in a module that no file declares is a library's
/// private part.
pub fn is_programs(m: &Machine, pred: PredId) -> bool {
    let module = m.program[pred].module;
    match m.program[pred].kind {
        Kind::Static | Kind::Dynamic => !m.program.db.is_library(module),
        Kind::Host(_) => {
            module == atoms::USER || m.program.db.modules[&module].file != 0 && !m.program.db.is_library(module)
        }
        _ => false,
    }
}
