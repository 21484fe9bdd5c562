//! The public interface.

mod answer;
mod builder;
mod convert;
#[cfg(feature = "serde")]
mod deserialize;
mod engine;
mod error;
mod host;
mod inspect;
mod query;
mod term;
mod tokens;
mod toplevel;

pub use crate::load::help::{Help, Signature};
pub use answer::Answer;
pub use builder::Builder;
pub use convert::{FromTerm, IntoArgs, IntoTerm};
pub use engine::{Engine, InterruptHandle, Report};
pub use error::{Error, Exception};
pub(crate) use host::guarded;
pub use host::{HostFn, HostItem};
pub use query::{Limits, Query};
pub(crate) use term::Extractor;
pub use term::{Atom, BigInt, Term};
pub use tokens::{Token, TokenKind, tokens};
pub use toplevel::Detail;
