//! Counts of what the machine does, which say when it is time to look at the limits.

use std::cell::Cell;

/// Counts events in slices. Counting one and testing for the end of the slice take one subtraction.
#[derive(Default)]
#[repr(C)]
pub struct Countdown {
    pub(super) left: Cell<i64>,
    count_at_zero: Cell<u64>,
}

impl Countdown {
    /// Says whether the slice is over.
    #[inline(always)]
    pub fn add(&self, events: u64) -> bool {
        self.left.set(self.left.get().wrapping_sub_unsigned(events));
        self.is_over()
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.left.get() < 0
    }

    #[inline(always)]
    pub fn left(&self) -> i64 {
        self.left.get()
    }

    pub fn count(&self) -> u64 {
        self.count_at_zero.get().wrapping_sub_signed(self.left.get())
    }

    /// Starts a slice, which the event after this many ends.
    pub fn restart(&self, events: u64) {
        self.count_at_zero.set(self.count() + events);
        self.left.set(events as i64);
    }

    /// Ends the slice after at most this many more events.
    pub fn shorten(&self, events: u64) {
        if u64::try_from(self.left.get()).is_ok_and(|left| left > events) {
            self.restart(events);
        }
    }
}

/// It is a part of the heap so that whatever walks a term can report to it.
#[derive(Default)]
#[repr(C)]
pub struct Meter {
    /// Inferences.
    pub calls: Countdown,
    /// Retries and returns. Every loop that makes no call has one.
    pub steps: Countdown,
    /// Cells, clauses and words of text that have been gone through. They take time, but no budget counts them.
    pub work: Countdown,
}
