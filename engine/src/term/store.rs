//! What the stores off the heap have in common.

use super::Cell;

/// Something off the heap that counts towards the memory limit, or keeps atoms alive.
pub trait Store {
    fn bytes(&self) -> usize;

    /// Shows `visit` the cells of its records, or returns false if it cannot. Then no atom is reclaimed.
    fn show_cells(&self, _visit: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}
