//! The public interface.

mod answer;
mod builder;
mod clone_and_debug;
mod convert;
#[cfg(feature = "serde")]
mod deserialize;
mod engine;
mod error;
mod game;
mod host;
mod host_game;
mod inspect;
mod query;
mod term;
mod tokens;
mod toplevel;

pub use crate::advice::help::{Help, Signature};
pub use answer::Answer;
pub use builder::Builder;
pub use convert::{FromTerm, IntoArgs, IntoTerm};
pub use engine::{Engine, InterruptHandle, Report};
pub use error::{Error, Exception};
pub use game::Game;
pub use host::{HostFn, HostItem};
pub use query::{Limits, Query};
pub use term::{Atom, BigInt, Term};
pub use tokens::{Token, TokenKind, tokens};
pub use toplevel::Detail;
