//! The stack of frames and choice points.
//!
//! Each is named by the address just past its end, so the next one starts at the higher of the current frame and the
//! newest choice point. Links between them are distances, so the stack can move. A [`Frame`] or [`Choice`] is valid
//! only until something is pushed; across that, use a [`Level`].

use super::Core;
use super::dispatch::{self, Ip};
use crate::machine::Machine;
use crate::term::{Cell, Heap, Tag, Tops};

/// In words, as is the next.
pub const FIRST_CAPACITY: usize = 1024;
/// The room that a stack keeps when it shrinks.
const SPARE_CAPACITY: usize = 1 << 17;

/// A choice point's distance from the bottom of the stack, in bytes.
pub type Level = usize;

/// Whether a cell on the stack came from `Core::mark`.
pub fn is_mark(cell: Cell) -> bool {
    cell.is(Tag::Header)
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Frame(pub *mut Cell);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Choice(pub *mut Cell);

/// Declares the words under a frame's or a choice point's address.
macro_rules! fields {
    ($($offset:ident = $words:literal, $get:ident $set:ident: $type:ty;)*) => {$(
        pub const $offset: usize = $words;

        #[inline(always)]
        pub fn $get(self) -> $type {
            // SAFETY: the record is on the stack, and was written whole when it was pushed.
            unsafe { self.0.sub(Self::$offset).cast::<$type>().read() }
        }

        #[inline(always)]
        pub fn $set(self, value: $type) {
            // SAFETY: room for the record was checked when it was pushed.
            unsafe { self.0.sub(Self::$offset).cast::<$type>().write(value) }
        }
    )*};
}

impl Frame {
    pub const NONE: Frame = Frame(std::ptr::null_mut());
    pub const HEADER: usize = 2;

    fields! {
        DISTANCE = 1, distance set_distance: usize;
        CONTINUATION = 2, continuation set_continuation: Ip;
    }

    #[inline(always)]
    pub fn address(self, slot: usize) -> *mut Cell {
        debug_assert!(self.distance() == 0 || (Frame::HEADER + 1 + slot) * size_of::<Cell>() <= self.distance());
        self.0.wrapping_sub(Frame::HEADER + 1 + slot)
    }

    /// For a frame that `push_frame` made: how many cells follow the first.
    #[inline(always)]
    pub fn counted_cells(self) -> usize {
        // SAFETY: such a frame has the count in its first slot.
        unsafe { self.address(0).read().index() }
    }

    /// For a frame that `push_frame` made.
    #[inline(always)]
    pub fn cell(self, at: usize) -> Cell {
        debug_assert!(at <= self.counted_cells());
        // SAFETY: callers keep within the cells that the frame was made with.
        unsafe { self.address(at).read() }
    }

    #[inline(always)]
    fn set_cell(self, at: usize, value: Cell) {
        // SAFETY: as in `cell`.
        unsafe { self.address(at).write(value) }
    }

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
        ALTERNATIVE = 1, alternative set_alternative: Ip;
        DISTANCE = 2, distance set_distance: usize;
        FRAME_DISTANCE = 3, frame_distance set_frame_distance: usize;
        CONTINUATION = 4, continuation set_continuation: Ip;
        HEAP_TOP = 5, heap_top set_heap_top: usize;
        TRAIL_TOP = 6, trail_top set_trail_top: usize;
        SAVED = 7, saved set_saved: usize;
    }

    #[inline(always)]
    pub fn address(self, at: usize) -> *mut Cell {
        debug_assert!(at < self.saved());
        self.0.wrapping_sub(Choice::HEADER + 1 + at)
    }

    #[inline(always)]
    pub fn cell(self, at: usize) -> Cell {
        // SAFETY: callers keep within the cells that the choice point saved.
        unsafe { self.address(at).read() }
    }

    #[inline(always)]
    pub fn set_cell(self, at: usize, value: Cell) {
        // SAFETY: as in `cell`.
        unsafe { self.address(at).write(value) }
    }

    /// The first of its saved cells.
    #[inline(always)]
    pub fn cells<const N: usize>(self) -> [Cell; N] {
        std::array::from_fn(|at| self.cell(at))
    }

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

impl Core {
    pub(super) fn start_stack(&mut self, heap: &Heap) {
        self.stack_end = self.stack.start().wrapping_add(self.stack.capacity());
        self.frame = Frame(self.stack.start().wrapping_add(Frame::HEADER + 1));
        self.frame.link(self.frame, dispatch::FAIL.ip());
        self.frame.set_cell(0, Cell::int(0));
        self.choice = Choice(self.frame.0.wrapping_add(Choice::HEADER));
        self.fill_choice(self.choice, dispatch::FAIL.ip(), self.frame, Tops { heap: heap.top(), trail: 0 }, 0);
        (self.entry_choice, self.guard) = (self.choice, self.choice);
    }

    /// The address past a new record of this many words, if it fits.
    #[inline(always)]
    pub(super) fn stack_room(&self, frame: Frame, words: usize) -> Option<*mut Cell> {
        Some(frame.0.max(self.choice.0).wrapping_add(words)).filter(|&end| end <= self.stack_end)
    }

    #[inline(always)]
    pub(super) fn claim_stack(&mut self, words: usize) -> *mut Cell {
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
        let wanted = self.stack_bytes() / 8 + SPARE_CAPACITY;
        if self.stack.capacity() / 4 > wanted {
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

    pub(super) fn stack_bytes(&self) -> usize {
        self.frame.0.max(self.choice.0).addr() - self.stack.start().addr()
    }

    #[inline(always)]
    pub(super) fn level(&self, choice: Choice) -> Level {
        choice.0.addr() - self.stack.start().addr()
    }

    #[inline(always)]
    pub(super) fn choice_at(&self, level: Level) -> Choice {
        Choice(self.stack.start().wrapping_byte_add(level))
    }

    /// A choice point as a cell that is no term. It looks like a functor, which every copy and scan passes over.
    #[inline(always)]
    pub(super) fn mark(&self, choice: Choice) -> Cell {
        Cell(self.level(choice) as u64 * 2 + Tag::Header as u64)
    }

    #[inline(always)]
    pub(super) fn marked(&self, mark: Cell) -> Choice {
        debug_assert!(is_mark(mark));
        self.choice_at((mark.0 / 2) as usize)
    }

    /// Pushes a frame for Rust code, whose first slot counts the others. After the next goal, `routine` runs.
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
    pub(super) fn fill_choice(&mut self, choice: Choice, alternative: Ip, frame: Frame, tops: Tops, saved: usize) {
        debug_assert!(
            choice > self.choice && choice.0 > frame.0 && choice.0 <= self.stack_end || choice == self.choice
        );
        choice.set_alternative(alternative);
        choice.set_distance(choice.0.addr() - self.choice.0.addr());
        choice.set_frame_distance(choice.0.addr() - frame.0.addr());
        choice.set_continuation(self.continuation);
        choice.set_heap_top(tops.heap);
        choice.set_trail_top(tops.trail);
        choice.set_saved(saved);
        self.choice = choice;
    }

    /// Loads a choice point's saved cells into the registers from `first` on.
    #[inline(always)]
    pub(super) fn restore_registers(&mut self, choice: Choice, first: usize) {
        let registers = self.x[first..first + choice.saved()].iter_mut();
        registers.enumerate().for_each(|(at, register)| *register = choice.cell(at));
    }
}

impl Machine {
    pub fn stack_bytes(&self) -> usize {
        self.core.stack_bytes()
    }

    /// Pushes a choice point that saves these registers.
    #[inline(always)]
    pub(super) fn push_choice(&mut self, alternative: Ip, registers: std::ops::Range<usize>) {
        let choice = self.open_choice(alternative, registers.len());
        self.core.x[registers].iter().enumerate().for_each(|(at, &cell)| choice.set_cell(at, cell));
    }

    /// Pushes a choice point that saves these cells.
    #[inline(always)]
    pub(super) fn push_choice_with(&mut self, alternative: Ip, first: &[Cell], rest: &[Cell]) {
        let choice = self.open_choice(alternative, first.len() + rest.len());
        first.iter().chain(rest).enumerate().for_each(|(at, &cell)| choice.set_cell(at, cell));
    }

    /// Pushes a choice point, whose saved cells the caller must write next.
    #[inline(always)]
    pub(super) fn open_choice(&mut self, alternative: Ip, saved: usize) -> Choice {
        let (core, tops) = (&mut self.core, Tops { heap: self.heap.top(), trail: self.heap.trail().len() });
        let choice = Choice(core.claim_stack(Choice::HEADER + saved));
        core.fill_choice(choice, alternative, core.frame, tops, saved);
        // SAFETY: it is the heap's own top.
        unsafe { self.heap.enter_choice(tops.heap) };
        choice
    }

    /// Drops the newer choice points, which must own nothing.
    #[inline(always)]
    pub(super) fn set_choice(&mut self, choice: Choice) {
        debug_assert!(self.core.guard <= choice && choice <= self.core.choice);
        self.core.choice = choice;
        // SAFETY: the choice point saved it, and the collector has kept it true.
        unsafe { self.heap.return_to_choice(choice.heap_top()) }
    }

    /// Goes back to the state that the newest choice point saved.
    pub(super) fn restore_state(&mut self) {
        let choice = self.core.choice;
        self.heap.undo_to(choice.trail_top());
        self.heap.waiting.clear();
        self.set_choice(choice);
        // SAFETY: no cell under the boundary has been freed since the choice point was made.
        unsafe { self.heap.set_top(self.heap.boundary()) };
        (self.core.frame, self.core.continuation) = (choice.frame(), choice.continuation());
    }
}
