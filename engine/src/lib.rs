//! A small, fast, embeddable Prolog with native search built-ins.
//!
//! ```
//! use std::time::Duration;
//! use tamm::{Atom, Engine, Error, Limits, Term};
//!
//! fn main() -> Result<(), Error> {
//!     let mut prolog = Engine::builder().memory_limit(64 << 20).capture_output().build();
//!     prolog.set_limits(Limits::new().time(Duration::from_secs(1)));
//!     prolog.define("toll(+Km, -Cents)", |km: i64| Ok(km.checked_mul(7)))?;
//!
//!     let report = prolog.consult_str("roads.pl", ":- dynamic(road/3). road(tallinn, tartu, 186).")?;
//!     assert!(report.diagnostics().is_empty());
//!     prolog.assertz(Term::compound("road", (Atom::new("tartu"), Atom::new("valga"), 86)))?;
//!
//!     let trips = prolog.query("road(From, To, Km), toll(Km, Cents), write(To)")?;
//!     for answer in trips.bind("From", Atom::new("tartu")) {
//!         assert_eq!(answer?.get::<i64>("Cents")?, 602);
//!     }
//!     assert_eq!(prolog.take_output(), "valga");
//!     assert_eq!(prolog.once("catch((repeat, fail), _, true)"), Err(Error::TimeLimit));
//!     Ok(())
//! }
//! ```
//!
//! Start at [`Engine`]. It has no files, environment or standard input unless its [`Builder`] grants them, and
//! [`Limits`] bound what a query may spend.

mod advice;
mod api;
mod bits;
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
#[cfg(native)]
mod native;
mod search;
mod syntax;
mod tabling;
mod term;

pub use api::*;
pub use io::{Diagnostic, Severity};
pub use machine::Native;
