//! The public interface.

mod answer;
mod builder;
mod clone_and_debug;
mod connections;
mod convert;
#[cfg(feature = "serde")]
mod deserialize;
mod engine;
mod equality;
mod error;
mod game;
mod host;
mod host_game;
mod inspect;
mod owned_query;
mod parse;
mod query;
#[cfg(feature = "serde")]
mod serialize;
mod shared;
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
pub use owned_query::OwnedQuery;
pub use query::{Limits, Query};
pub use term::{Atom, BigInt, Term};
pub use tokens::{Token, TokenKind, tokens};
pub use toplevel::Detail;
