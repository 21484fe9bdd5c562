//! The solver behind `library(clpfd)`.
//!
//! [`int`], [`domain`], [`graph`] and [`masks`] know nothing of Prolog. The [`rules`] see only a [`binding::Solver`],
//! which keeps every domain and constraint as a term on the heap. So backtracking, the collector and every way of
//! copying a term deal with them as with any attribute, and nothing outlives a call of the solver.

mod binding;
mod domain;
mod graph;
mod int;
mod masks;
mod rules;

pub use binding::{BUILTINS, with_hooks};
