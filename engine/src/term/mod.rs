//! Terms: cells, atoms, numbers, the heap, terms off the heap, and errors.

pub mod atoms;
pub mod big;
mod bind;
mod body;
mod boxes;
mod buffer;
mod build;
pub mod cell;
mod collect;
mod compare;
mod duplicate;
pub mod fault;
mod hash;
mod heap;
mod interner;
mod meter;
mod number;
pub mod packing;
mod record;
mod ruler;
mod store;
mod trail;
mod types;
mod unify;
mod walk;

pub use atoms::{Atom, Atoms};
pub use bind::Waiting;
pub use boxes::View;
pub use buffer::Buffer;
pub use cell::{Cell, Functor, Tag};
pub use collect::{Collection, Tops};
pub use duplicate::Renew;
pub use fault::{Fault, Result};
pub use hash::{StableHasher, stir};
pub use heap::{HEAP_MARGIN, Heap};
pub use interner::Interner;
pub use meter::{Countdown, Meter};
pub use number::Number;
pub use record::{Record, key_in};
pub use ruler::Ruler;
pub use store::Store;
pub use types::Types;
pub use unify::{Likeness, OccursCheck};
pub use walk::Pending;
#[cfg(native)]
pub use {cell::BoxKind, heap::HeapFields};
