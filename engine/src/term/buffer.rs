//! Raw growable memory for the heap, the trail and the stack.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};

/// Uninitialised room for `capacity` values. Unlike a `Vec` it has no length, and pages never written cost nothing.
/// Native code reads its first word.
#[repr(C)]
pub struct Buffer<T> {
    start: *mut T,
    capacity: usize,
}

// SAFETY: the buffer owns its memory alone.
unsafe impl<T: Send> Send for Buffer<T> {}

impl<T: Copy> Buffer<T> {
    pub fn new(capacity: usize) -> Buffer<T> {
        let layout = layout::<T>(capacity);
        // SAFETY: the layout is never empty.
        let start = unsafe { alloc::alloc(layout) };
        if start.is_null() {
            alloc::handle_alloc_error(layout);
        }
        Buffer { start: start.cast(), capacity }
    }

    #[inline(always)]
    pub fn start(&self) -> *mut T {
        self.start
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Keeps the contents that fit, and may move them. Returns false, with nothing changed, if the system refuses.
    #[must_use]
    pub fn resize(&mut self, capacity: usize) -> bool {
        let Ok(size) = Layout::array::<T>(capacity.max(1)).map(|layout| layout.size()) else { return false };
        // SAFETY: the block was allocated with this layout, and the new size is not zero.
        let start = unsafe { alloc::realloc(self.start.cast(), layout::<T>(self.capacity), size) };
        if !start.is_null() {
            (self.start, self.capacity) = (start.cast(), capacity);
        }
        !start.is_null()
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: the block was allocated with this layout.
        unsafe { alloc::dealloc(self.start.cast(), layout::<T>(self.capacity)) }
    }
}

fn layout<T>(capacity: usize) -> Layout {
    Layout::array::<T>(capacity.max(1)).expect("a buffer starts small, and `resize` checks its growth")
}
