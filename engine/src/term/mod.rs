//! Terms: cells, atoms, numbers, the heap, off-heap records and errors.

pub mod atoms;
pub mod big;
mod body;
mod buffer;
pub mod cell;
mod collect;
mod compare;
pub mod fault;
mod hash;
mod heap;
mod number;
mod record;
mod types;
mod unify;
mod walk;

pub use atoms::{Atom, Atoms};
pub use buffer::Buffer;
pub use cell::{Cell, Functor, Tag};
pub use collect::Collection;
pub use fault::{Fault, Result};
pub use hash::stir;
pub use heap::{ASSIGNED, Heap, View};
pub use number::Number;
pub use record::{Record, key_in};
pub use types::Types;
pub use walk::Pending;
