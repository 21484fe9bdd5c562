//! The solver on the heap, and the built-ins through which `library(clpfd)` reaches it.

mod builtins;
mod constraints;
mod expressions;
mod inline;
mod labeling;
mod narrowing;
mod queue;
mod solver;
mod variables;

pub use builtins::BUILTINS;
pub use constraints::Args;
pub use solver::{Fallible, Solver, Stop};
pub use variables::{Var, Watch};

use crate::machine::Catalogue;

pub fn with_hooks(mut catalogue: Catalogue) -> Catalogue {
    catalogue.attribute_hooks.push(("clpfd", builtins::unified));
    catalogue.goal_rewriters.push((crate::term::atoms::CLPFD, inline::rewrite));
    catalogue
}
