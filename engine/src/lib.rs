//! A small, fast, embeddable Prolog with native search built-ins.
//!
//! ```
//! use tamm::{Atom, Engine};
//!
//! let mut prolog = Engine::new();
//! prolog.consult_str("roads.pl", "road(tallinn, tartu, 186). road(tartu, valga, 86).")?;
//! for answer in prolog.query("road(From, To, Km)")?.bind("From", Atom::new("tartu")) {
//!     let answer = answer?;
//!     assert_eq!(answer.get::<Atom>("To")?.as_str(), "valga");
//!     assert_eq!(answer.get::<i64>("Km")?, 86);
//! }
//! # Ok::<(), tamm::Error>(())
//! ```
//!
//! Start at [`Engine`]. It has no files, environment or standard input unless its [`Builder`] grants them, and
//! [`Limits`] bound what a query may spend.

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;

mod advice;
mod api;
mod builtins;
mod check;
#[cfg(feature = "clpfd")]
mod clpfd;
mod code;
mod compile;
mod db;
mod io;
mod load;
mod machine;
mod search;
mod syntax;
mod tabling;
mod term;

pub use api::*;
pub use io::{Diagnostic, Severity};
