//! Native search. `paths` and `games` hold the algorithms, which know nothing of Prolog; `binding` runs them as
//! built-ins.

mod allowance;
pub mod binding;
mod dot;
pub mod games;
pub mod number;
mod page;
mod paths;
#[cfg(test)]
mod testing;

pub use binding::BUILTINS;
