//! What `table/1` declares of a predicate.

use crate::term::{Atom, Cell};

pub struct Tabling {
    /// The arguments that are aggregated, counted from zero. A table has one answer for each value of the others.
    pub aggregated: Vec<usize>,
    /// One for each of those.
    pub modes: Vec<Mode>,
    /// The file that declared it, or zero.
    pub file: u32,
}

/// How the value that a table holds meets a new one.
pub enum Mode {
    Min,
    Max,
    /// `Name(Old, New, Kept)` gives the value to keep.
    Lattice {
        module: Atom,
        name: Atom,
    },
    /// The old value stays if `Name(Old, New)` holds.
    PartialOrder {
        module: Atom,
        name: Atom,
    },
}

impl Mode {
    /// Whether the new value is to replace the old, if that shows without a look at the heap.
    #[inline]
    pub fn prefers(&self, new: Cell, old: Cell) -> Option<bool> {
        match self {
            Mode::Min => Some(new.as_int()? < old.as_int()?),
            Mode::Max => Some(new.as_int()? > old.as_int()?),
            _ => None,
        }
    }
}
