//! Streams, encodings, clocks, diagnostics, and what the host permits.

mod access;
pub mod clock;
pub mod decode;
mod diagnostic;
mod portable_path;
mod stream;
mod streams;

pub use access::{Access, Permissions};
pub use diagnostic::{Diagnostic, Severity};
pub use portable_path::portable_path;
pub use stream::{Buffering, Charset, Input, Position, Stream};
pub use streams::Streams;
