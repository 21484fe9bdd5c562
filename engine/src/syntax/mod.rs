//! Text to terms and back: tokens, operators, the reader and the writer.

pub mod chars;
mod error;
mod lexer;
mod literals;
pub mod ops;
mod reader;
pub mod signature;
mod writer;

pub use error::{Problem, SyntaxError};
pub use lexer::{Kind, Lexer, clause_end};
pub use literals::parse_number;
pub use ops::Ops;
pub use reader::{Notation, Quotes, Read, ReadOptions, Variable, read_term};
pub use writer::{WriteOptions, quote_atom, write_term};
