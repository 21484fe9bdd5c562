//! The stack of frames and choice points.
//!
//! Each is named by the address just past its end, so the next one starts at the higher of the current frame and the
//! newest choice point. Links between them are distances, so the stack can move. A [`Frame`] or [`Choice`] is valid
//! only until something is pushed; across that, use a [`Level`].
#![allow(unsafe_code)]

use super::Machine;
use super::dispatch::{self, Ip};
use crate::term::Cell;

pub const FIRST_CAPACITY: usize = 1024;

/// A choice point's distance from the bottom of the stack, in bytes.
pub type Level = usize;

// SAFETY: every pointer in a machine is into memory that it owns, or into immutable statics.
unsafe impl Send for Machine {}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Frame(pub *mut Cell);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Choice(pub *mut Cell);

/// Declares the words under a frame's or a choice point's address.
macro_rules! fields {
    ($($offset:literal $get:ident $set:ident: $type:ty,)*) => {$(
        #[inline(always)]
        pub fn $get(self) -> $type {
            // SAFETY: the record is on the stack, and was written whole when it was pushed.
            unsafe { self.0.sub($offset).cast::<$type>().read() }
        }

        #[inline(always)]
        pub fn $set(self, value: $type) {
            // SAFETY: room for the record was checked when it was pushed.
            unsafe { self.0.sub($offset).cast::<$type>().write(value) }
        }
    )*};
}

macro_rules! cells {
    () => {
        #[inline(always)]
        pub fn address(self, at: usize) -> *mut Cell {
            self.0.wrapping_sub(Self::HEADER + 1 + at)
        }

        #[inline(always)]
        pub fn cell(self, at: usize) -> Cell {
            // SAFETY: callers keep within the cells that the record was made with.
            unsafe { self.address(at).read() }
        }

        #[inline(always)]
        pub fn set_cell(self, at: usize, value: Cell) {
            // SAFETY: as in `cell`.
            unsafe { self.address(at).write(value) }
        }
    };
}

impl Frame {
    pub const NONE: Frame = Frame(std::ptr::null_mut());
    pub const HEADER: usize = 2;

    fields! {
        1 distance set_distance: usize,
        2 continuation set_continuation: Ip,
    }
    cells!();

    /// The bottom frame is its own parent.
    #[inline(always)]
    pub fn parent(self) -> Frame {
        Frame(self.0.wrapping_byte_sub(self.distance()))
    }

    #[inline(always)]
    pub fn link(self, parent: Frame, continuation: Ip) {
        self.set_distance(self.0.addr() - parent.0.addr());
        self.set_continuation(continuation);
    }
}

impl Choice {
    pub const NONE: Choice = Choice(std::ptr::null_mut());
    pub const HEADER: usize = 7;

    fields! {
        1 alternative set_alternative: Ip,
        2 distance set_distance: usize,
        3 frame_distance set_frame_distance: usize,
        4 continuation set_continuation: Ip,
        5 heap_top set_heap_top: usize,
        6 trail_top set_trail_top: usize,
        7 saved set_saved: usize,
    }
    cells!();

    /// The bottom choice point is its own predecessor.
    #[inline(always)]
    pub fn previous(self) -> Choice {
        Choice(self.0.wrapping_byte_sub(self.distance()))
    }

    #[inline(always)]
    pub fn frame(self) -> Frame {
        Frame(self.0.wrapping_byte_sub(self.frame_distance()))
    }

    /// This one and all before it.
    pub fn and_older(self) -> impl Iterator<Item = Choice> {
        std::iter::successors(Some(self), |choice| (choice.distance() != 0).then(|| choice.previous()))
    }
}

impl Machine {
    pub(super) fn start_stack(&mut self) {
        self.stack_end = self.stack.start().wrapping_add(self.stack.capacity());
        self.frame = Frame(self.stack.start().wrapping_add(Frame::HEADER + 1));
        self.frame.link(self.frame, dispatch::FAIL.ip());
        self.frame.set_cell(0, Cell::int(0));
        self.choice = Choice(self.frame.0.wrapping_add(Choice::HEADER));
        self.fill_choice(self.choice, dispatch::FAIL.ip(), self.frame, self.heap.top, 0);
        (self.entry_choice, self.guard) = (self.choice, self.choice);
    }

    /// The address past a new record of this many words, if it fits.
    #[inline(always)]
    pub(super) fn stack_room(&self, frame: Frame, words: usize) -> Option<*mut Cell> {
        Some(frame.0.max(self.choice.0).wrapping_add(words)).filter(|&end| end <= self.stack_end)
    }

    #[inline(always)]
    fn claim_stack(&mut self, words: usize) -> *mut Cell {
        loop {
            match self.stack_room(self.frame, words) {
                Some(end) => return end,
                None => self.grow_stack(),
            }
        }
    }

    #[cold]
    pub(super) fn grow_stack(&mut self) {
        self.resize_stack(self.stack.capacity() * 3 / 2 + FIRST_CAPACITY);
    }

    /// Grows a stack that is nearly full while that may still fail, and says whether it has room.
    pub(super) fn keep_stack_room(&mut self) -> bool {
        let capacity = self.stack.capacity();
        self.stack_bytes() / 8 < capacity - capacity / 16 || self.try_resize_stack(capacity * 3 / 2)
    }

    /// Gives back most of a stack that a deep recursion has left empty.
    pub(super) fn shrink_stack(&mut self) {
        let wanted = self.stack_bytes() / 8 + (1 << 17);
        if self.stack.capacity() > 4 * wanted {
            self.resize_stack(wanted);
        }
    }

    fn resize_stack(&mut self, capacity: usize) {
        assert!(self.try_resize_stack(capacity), "the system has less memory than the engine's limit");
    }

    fn try_resize_stack(&mut self, capacity: usize) -> bool {
        let old = self.stack.start().addr();
        if !self.stack.resize(capacity) {
            return false;
        }
        let start = self.stack.start();
        for pointer in [&mut self.frame.0, &mut self.choice.0, &mut self.entry_choice.0, &mut self.guard.0] {
            *pointer = start.wrapping_byte_add(pointer.addr() - old);
        }
        self.stack_end = start.wrapping_add(capacity);
        true
    }

    pub fn stack_bytes(&self) -> usize {
        self.frame.0.max(self.choice.0).addr() - self.stack.start().addr()
    }

    /// Every word in use, whatever it is. A frame's unused slots hold stale words, which only ever keep too much alive.
    pub(super) fn stack_words(&self) -> impl Iterator<Item = Cell> {
        // SAFETY: the words are inside the stack's block; the volatile read takes whatever bits are there.
        (0..self.stack_bytes() / 8).map(|at| unsafe { self.stack.start().add(at).read_volatile() })
    }

    /// The slot at this word of the stack.
    pub(super) fn stack_cell(&mut self, word: usize) -> &mut Cell {
        assert!(word < self.stack_bytes() / 8);
        // SAFETY: checked just above.
        unsafe { &mut *self.stack.start().add(word) }
    }

    #[inline(always)]
    pub(super) fn level(&self, choice: Choice) -> Level {
        choice.0.addr() - self.stack.start().addr()
    }

    #[inline(always)]
    pub(super) fn choice_at(&self, level: Level) -> Choice {
        Choice(self.stack.start().wrapping_byte_add(level))
    }

    /// A choice point as an integer cell. Levels are multiples of eight, which leaves room for the tag.
    #[inline(always)]
    pub(super) fn mark(&self, choice: Choice) -> Cell {
        Cell(self.level(choice) as u64 + 7)
    }

    #[inline(always)]
    pub(super) fn marked(&self, mark: Cell) -> Choice {
        self.choice_at(mark.0 as usize - 7)
    }

    /// Pushes a frame for native code, whose first slot counts the others, and continues at `routine` after the next goal.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, cells: &[Cell], routine: Ip) {
        let frame = Frame(self.claim_stack(Frame::HEADER + 1 + cells.len()));
        frame.link(self.frame, self.continuation);
        frame.set_cell(0, Cell::size(cells.len()));
        cells.iter().enumerate().for_each(|(at, &cell)| frame.set_cell(1 + at, cell));
        (self.frame, self.continuation) = (frame, routine);
    }

    /// Pops a frame that `push_frame` made, and returns its first cells.
    #[inline(always)]
    pub(super) fn pop_frame<const N: usize>(&mut self) -> [Cell; N] {
        let frame = self.frame;
        (self.frame, self.continuation) = (frame.parent(), frame.continuation());
        std::array::from_fn(|at| frame.cell(1 + at))
    }

    /// Makes the room at `choice` the newest choice point, all but its saved cells.
    #[inline(always)]
    pub(super) fn fill_choice(&mut self, choice: Choice, alternative: Ip, frame: Frame, heap_top: usize, saved: usize) {
        choice.set_alternative(alternative);
        choice.set_distance(choice.0.addr() - self.choice.0.addr());
        choice.set_frame_distance(choice.0.addr() - frame.0.addr());
        choice.set_continuation(self.continuation);
        choice.set_heap_top(heap_top);
        choice.set_trail_top(self.heap.trail_top);
        choice.set_saved(saved);
        (self.choice, self.heap.boundary) = (choice, heap_top);
    }

    /// Pushes a choice point that saves these registers.
    #[inline(always)]
    pub(super) fn push_choice(&mut self, alternative: Ip, registers: std::ops::Range<usize>) {
        let choice = Choice(self.claim_stack(Choice::HEADER + registers.len()));
        self.fill_choice(choice, alternative, self.frame, self.heap.top, registers.len());
        self.x[registers].iter().enumerate().for_each(|(at, &cell)| choice.set_cell(at, cell));
    }

    /// Loads a choice point's saved cells into the registers from `first` on.
    #[inline(always)]
    pub(super) fn restore_registers(&mut self, choice: Choice, first: usize) {
        self.x[first..first + choice.saved()]
            .iter_mut()
            .enumerate()
            .for_each(|(at, register)| *register = choice.cell(at));
    }

    /// Drops the newer choice points, which must own nothing.
    #[inline(always)]
    pub(super) fn set_choice(&mut self, choice: Choice) {
        self.choice = choice;
        self.heap.boundary = choice.heap_top().max(self.heap.floor);
    }

    /// Goes back to the state that the newest choice point saved.
    pub(super) fn restore_state(&mut self) {
        let choice = self.choice;
        self.heap.undo_to(choice.trail_top());
        self.heap.woken.clear();
        self.heap.top = choice.heap_top().max(self.heap.floor);
        (self.frame, self.continuation) = (choice.frame(), choice.continuation());
    }
}
