//! The trail: the changes to the heap that backtracking undoes.
#![allow(unsafe_code)]

use super::{Buffer, Cell, Tag};

/// The index of a changed cell. The cell was unbound, unless the top bit says that its old value was kept.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Change(u32);

impl Change {
    const ASSIGNED: u32 = 1 << 31;
    pub const INDEXES: usize = Change::ASSIGNED as usize;

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Change::ASSIGNED) as usize
    }

    #[inline(always)]
    pub fn is_assignment(self) -> bool {
        self.0 & Change::ASSIGNED != 0
    }
}

#[repr(C)]
pub struct Trail {
    pub(super) top: usize,
    pub(super) changes: Buffer<Change>,
    /// One for each assignment among the changes.
    old_values: Vec<Cell>,
}

impl Trail {
    pub(super) fn new(cells: usize) -> Trail {
        Trail { top: 0, changes: Buffer::new(cells), old_values: Vec::new() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.top
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.changes()) + size_of_val(self.old_values())
    }

    pub fn changes(&self) -> &[Change] {
        // SAFETY: every change under the top has been written.
        unsafe { std::slice::from_raw_parts(self.changes.start(), self.top) }
    }

    /// What backtracking will put back in assigned cells.
    pub fn old_values(&self) -> &[Cell] {
        &self.old_values
    }

    /// A cell is bound once at most, and once more after each assignment. Room for that spares every check.
    fn capacity_for(&self, cells: usize) -> usize {
        cells + 2 * self.old_values.capacity()
    }

    /// Takes the size that a heap of so many cells needs, or says that the system has no room.
    #[must_use]
    pub(super) fn fit(&mut self, cells: usize) -> bool {
        self.changes.resize(self.capacity_for(cells).max(self.top))
    }

    #[inline(always)]
    fn push(&mut self, change: Change) {
        assert!(self.top < self.changes.capacity());
        // SAFETY: checked just above.
        unsafe { self.push_unchecked(change) }
    }

    #[inline(always)]
    unsafe fn push_unchecked(&mut self, change: Change) {
        debug_assert!(self.top < self.changes.capacity());
        // SAFETY: the caller knows that there is room.
        unsafe { self.changes.start().add(self.top).write(change) };
        self.top += 1;
    }

    #[inline(always)]
    pub(super) fn note_binding(&mut self, index: usize) {
        self.push(Change(index as u32));
    }

    /// # Safety
    /// The cell must be on the heap, and have been unbound until now.
    #[inline(always)]
    pub(super) unsafe fn note_binding_unchecked(&mut self, index: usize) {
        // SAFETY: see `capacity_for`.
        unsafe { self.push_unchecked(Change(index as u32)) }
    }

    /// `cells` is the heap's capacity.
    pub(super) fn note_assignment(&mut self, index: usize, old: Cell, cells: usize) {
        self.old_values.push(old);
        assert!(self.capacity_for(cells) <= self.changes.capacity() || self.fit(cells), "no memory for the trail");
        self.push(Change(index as u32 | Change::ASSIGNED));
    }

    /// Takes off the newest change above `bottom`, and gives its cell's index and former value.
    #[inline]
    pub(super) fn pop_above(&mut self, bottom: usize) -> Option<(usize, Cell)> {
        let change = *self.changes().get(bottom..)?.last()?;
        self.top -= 1;
        let old = if change.is_assignment() { self.old_values.pop() } else { None };
        Some((change.index(), old.unwrap_or(Cell::pointer(Tag::Ref, change.index()))))
    }

    /// Undoes the changes above `bottom`. Stops at an assignment, and then says false.
    ///
    /// # Safety
    /// `cells` must be the start of this trail's heap, and `bottom` no more than the trail's length.
    #[inline(always)]
    pub(super) unsafe fn unbind_above(&mut self, bottom: usize, cells: *mut Cell) -> bool {
        debug_assert!(bottom <= self.top);
        let (changes, mut top) = (self.changes.start(), self.top);
        while top > bottom {
            // SAFETY: it is under the top.
            let change = unsafe { changes.add(top - 1).read() };
            if change.is_assignment() {
                self.top = top;
                return false;
            }
            // SAFETY: only cells of the heap are trailed.
            unsafe { cells.add(change.index()).write(Cell::pointer(Tag::Ref, change.index())) };
            top -= 1;
        }
        self.top = bottom;
        true
    }

    /// Keeps the changes for which `place` gives a new index, and renews the old values that stay. `place` sees them
    /// oldest first, each with its position and the number kept so far.
    pub(super) fn retain(
        &mut self,
        mut place: impl FnMut(Change, usize, usize) -> Option<usize>,
        renew: impl Fn(Cell) -> Cell,
    ) {
        let (mut kept, mut values_read, mut values_kept) = (0, 0, 0);
        for at in 0..self.top {
            let change = self.changes()[at];
            if let Some(index) = place(change, at, kept) {
                // SAFETY: `kept` is at most `at`, which is under the top.
                unsafe { self.changes.start().add(kept).write(Change(index as u32 | change.0 & Change::ASSIGNED)) };
                kept += 1;
                if change.is_assignment() {
                    self.old_values[values_kept] = renew(self.old_values[values_read]);
                    values_kept += 1;
                }
            }
            values_read += usize::from(change.is_assignment());
        }
        self.old_values.truncate(values_kept);
        self.top = kept;
    }
}
