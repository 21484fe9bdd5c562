//! Changing cells, and undoing the changes.
#![allow(unsafe_code)]

use super::{Cell, Heap, Tag};

/// What must run before the program goes on.
#[derive(Clone, Copy)]
pub enum Waiting {
    /// A variable with these attributes has been bound to the value.
    Binding { attributes: Cell, value: Cell },
    /// An in-line built-in has left the rest of its work to this goal.
    Goal(Cell),
    /// Binding the variable would have made a cyclic term, which is to raise an error.
    Cycle { var: Cell, value: Cell },
}

impl Heap {
    /// Binds an unbound variable, and notes an attributed one for waking.
    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        let index = var.index();
        if var.is(Tag::Attributed) {
            return self.bind_attributed(index, value);
        }
        self.cells_mut()[index] = value;
        if index * 8 < self.boundary {
            self.trail.note_binding(index);
        }
    }

    /// Always trails, so that backtracking notices the binding and forgets the wake-up.
    #[cold]
    fn bind_attributed(&mut self, index: usize, value: Cell) {
        self.waiting.push(Waiting::Binding { attributes: self.cells()[index + 1], value });
        let old = std::mem::replace(&mut self.cells_mut()[index], value);
        self.trail.note_assignment(index, old, self.capacity());
    }

    /// Trails a binding that compiled code has written itself, if backtracking must undo it.
    ///
    /// # Safety
    /// `var` must be a plain variable on the heap, which was unbound until now.
    #[inline(always)]
    pub unsafe fn note_bound(&mut self, var: Cell) {
        if (var.0 as usize) < self.boundary {
            // SAFETY: as the caller promises.
            unsafe { self.trail.note_binding_unchecked(var.index()) }
        }
    }

    /// Whether a term was made since the newest choice point. A fresh term can so serve as a time stamp.
    #[inline]
    pub fn is_recent(&self, term: Cell) -> bool {
        term.is_pointer() && term.index() * 8 >= self.boundary
    }

    /// Overwrites a cell until backtracking.
    pub fn assign(&mut self, index: usize, value: Cell) {
        let old = std::mem::replace(&mut self.cells_mut()[index], value);
        // A cell that held a recent term has been trailed for this choice point already.
        if index * 8 < self.boundary && !self.is_recent(old) {
            self.trail.note_assignment(index, old, self.capacity());
        }
    }

    /// Overwrites a cell for good. A value that is not immediate must be a fresh copy.
    pub fn assign_forever(&mut self, index: usize, value: Cell) {
        self.cells_mut()[index] = value;
        if !value.is_immediate() {
            self.freeze();
            if index * 8 < self.old && self.remembered.last() != Some(&(index as u32)) {
                self.remembered.push(index as u32);
            }
        }
    }

    /// Lets all that is on the heap outlive backtracking.
    pub fn freeze(&mut self) {
        (self.frozen, self.floor) = (self.top, self.top);
        self.boundary = self.boundary.max(self.top);
    }

    /// Whether a compound term was made before the last `freeze`.
    pub fn is_frozen(&self, term: Cell) -> bool {
        term.index() * 8 < self.frozen
    }

    /// The top that backtracking goes back to.
    #[inline(always)]
    pub fn boundary(&self) -> usize {
        self.boundary
    }

    /// Notes a choice point that is made at the present top.
    ///
    /// # Safety
    /// `top` must be the top that compiled code has reached.
    #[inline(always)]
    pub unsafe fn enter_choice(&mut self, top: usize) {
        debug_assert!(top >= self.floor);
        self.boundary = top;
    }

    /// Notes that an older choice point is the newest again.
    ///
    /// # Safety
    /// `top` must be the one that this choice point saved.
    #[inline(always)]
    pub unsafe fn return_to_choice(&mut self, top: usize) {
        self.boundary = top.max(self.floor);
    }

    /// Undoes the changes since the trail had this length.
    #[inline]
    pub fn undo_to(&mut self, length: usize) {
        while let Some((index, old)) = self.trail.pop_above(length) {
            self.cells_mut()[index] = old;
        }
    }

    /// As `undo_to`, but it stops at an assignment, and then says false.
    ///
    /// # Safety
    /// `base` must be the heap's, and the trail at least this long.
    #[inline(always)]
    pub unsafe fn unbind_to(&mut self, length: usize, base: *mut Cell) -> bool {
        debug_assert!(base == self.base());
        // SAFETY: as the caller promises.
        unsafe { self.trail.unbind_above(length, base) }
    }
}
