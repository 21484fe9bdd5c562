//! The heap's memory. Cells hold offsets, so the heap may grow at any time; only a collection moves terms.
#![allow(unsafe_code)]

use super::bind::Waiting;
use super::duplicate::Copier;
use super::ruler::Rulers;
use super::trail::{Change, Trail};
use super::{Atoms, Buffer, Cell, Meter, OccursCheck};

/// Cells that are always free above the top, so that compiled code checks for room only once for each call.
pub const HEAP_MARGIN: usize = 4096;

#[repr(C)]
pub struct Heap {
    /// The first free cell, in bytes.
    pub(super) top: usize,
    /// A top past this calls for the machine's attention. It always leaves the margin free.
    alarm: std::cell::Cell<usize>,
    pub meter: Meter,
    /// Bindings of cells below this byte offset are trailed.
    pub(super) boundary: usize,
    /// Backtracking frees nothing below this byte offset: the higher of `frozen` and `old`.
    pub(super) floor: usize,
    pub(super) trail: Trail,
    cells: Buffer<Cell>,
    /// The end of the newest term that must outlive backtracking, in bytes.
    pub(super) frozen: usize,
    /// The end of the cells that survived the last collection, in bytes.
    pub(super) old: usize,
    /// Old cells that were assigned without a trail entry.
    pub(super) remembered: Vec<u32>,
    /// What is to run before the program goes on, in order.
    pub waiting: Vec<Waiting>,
    /// The variables that the copy under way has met, and marked with their copies.
    pub(super) copied: Vec<Cell>,
    /// Kept between copies for its memory.
    pub(super) spare: Vec<Cell>,
    pub(super) copier: Copier,
    pub(super) rulers: Rulers,
    pub atoms: Atoms,
    pub occurs_check: OccursCheck,
    /// The calls of `call_residue_vars/2` that want to hear of new attributed variables.
    pub residue_watchers: usize,
}

/// Where native code finds the fields that it uses, in bytes.
#[cfg(native)]
pub struct HeapFields {
    pub alarm: i32,
    pub calls: i32,
    pub steps: i32,
    pub boundary: i32,
    pub floor: i32,
    pub trail_top: i32,
    pub trail_start: i32,
}

#[cfg(native)]
impl HeapFields {
    /// For a heap at this offset.
    pub fn at(heap: usize) -> HeapFields {
        use std::mem::offset_of;
        let field = |offset: usize| (heap + offset) as i32;
        HeapFields {
            alarm: field(offset_of!(Heap, alarm)),
            calls: field(offset_of!(Heap, meter.calls.left)),
            steps: field(offset_of!(Heap, meter.steps.left)),
            boundary: field(offset_of!(Heap, boundary)),
            floor: field(offset_of!(Heap, floor)),
            trail_top: field(offset_of!(Heap, trail.top)),
            trail_start: field(offset_of!(Heap, trail.changes)),
        }
    }
}

/// A place on the heap to go back to.
pub struct Mark(usize);

impl Heap {
    /// Half of what the trail and the address space can name, which leaves room for what is made between two checks.
    pub const MAX_CELLS: usize = if usize::BITS > 32 { Change::INDEXES } else { isize::MAX as usize / 8 } / 2;

    pub fn new() -> Heap {
        let mut heap = Heap {
            top: 0,
            alarm: 0.into(),
            meter: Meter::default(),
            boundary: 0,
            floor: 0,
            trail: Trail::new(2 * HEAP_MARGIN),
            cells: Buffer::new(2 * HEAP_MARGIN),
            frozen: 0,
            old: 0,
            remembered: Vec::new(),
            waiting: Vec::new(),
            copied: Vec::new(),
            spare: Vec::new(),
            copier: Copier::default(),
            rulers: Rulers::default(),
            atoms: Atoms::new(),
            occurs_check: OccursCheck::Off,
            residue_watchers: 0,
        };
        // No term lives at offset zero, so zero can mean "none".
        heap.push(Cell::NIL);
        heap.freeze();
        heap
    }

    /// The same terms at the same places, all frozen, with nothing to undo.
    pub fn copy(&self) -> Heap {
        // The pattern names each field, so that a new one is either copied or left out on purpose.
        let Heap {
            atoms,
            occurs_check,
            residue_watchers: _,
            top: _,
            alarm: _,
            meter: _,
            boundary: _,
            floor: _,
            trail: _,
            cells: _,
            frozen: _,
            old: _,
            remembered: _,
            waiting: _,
            copied: _,
            spare: _,
            copier: _,
            rulers: _,
        } = self;
        let mut heap = Heap { atoms: atoms.clone(), occurs_check: *occurs_check, ..Heap::new() };
        heap.extend(&self.cells()[heap.len()..]);
        heap.freeze();
        heap
    }

    #[inline(always)]
    pub fn base(&self) -> *mut Cell {
        self.cells.start()
    }

    /// The bytes that the cells take.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// # Safety
    /// Every cell under the new top must have been written.
    #[inline(always)]
    pub unsafe fn set_top(&mut self, top: usize) {
        debug_assert!(top >= self.floor && top.is_multiple_of(8) && top / 8 <= self.capacity());
        self.top = top;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.top >> 3
    }

    pub fn capacity(&self) -> usize {
        self.cells.capacity()
    }

    /// The bytes of the cells that survived the last collection.
    pub fn old_bytes(&self) -> usize {
        self.old
    }

    pub fn bytes(&self) -> usize {
        self.top + self.trail.bytes()
    }

    #[inline(always)]
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn mark(&self) -> Mark {
        Mark(self.top)
    }

    /// Frees the terms made since the mark. No older term may have been bound to them.
    pub fn release(&mut self, Mark(top): Mark) {
        self.top = top.clamp(self.floor, self.top);
    }

    #[inline(always)]
    pub fn alarm(&self) -> usize {
        self.alarm.get()
    }

    /// Whether the machine should stop to collect, check its limits or run waiting goals.
    #[inline(always)]
    pub fn is_ringing(&self) -> bool {
        self.top > self.alarm()
    }

    /// Rings at this top, or when only `slack` cells are left before the heap must grow.
    pub fn set_alarm(&mut self, top: usize, slack: usize) {
        self.alarm.set(top.min((self.capacity() - HEAP_MARGIN).saturating_sub(slack) * 8));
    }

    /// Gets the machine's attention at its next call, return or retry.
    #[cold]
    pub fn ring(&self) {
        self.alarm.set(0);
        self.meter.steps.shorten(0);
    }

    /// Reports work that has gone through this many cells, so that a loop of slow steps cannot outlast a limit.
    #[inline(always)]
    pub fn charge(&self, cells: usize) {
        if self.meter.work.add(cells as u64) {
            self.ring();
        }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        // SAFETY: every cell under the top has been written.
        unsafe { std::slice::from_raw_parts(self.base(), self.len()) }
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [Cell] {
        // SAFETY: as in `cells`.
        unsafe { std::slice::from_raw_parts_mut(self.base(), self.len()) }
    }

    /// Makes room for `cells` more, or says that the system has none.
    #[must_use]
    pub fn try_reserve(&mut self, cells: usize) -> bool {
        let needed = self.len() + cells + HEAP_MARGIN;
        needed <= self.capacity() || self.grow_to(needed + needed / 2) || self.grow_to(needed)
    }

    /// Gives back to the system the room beyond `spare` cells, if there is much.
    pub fn shrink(&mut self, spare: usize) {
        let wanted = self.len() + spare + HEAP_MARGIN;
        if self.capacity() / 4 > wanted && self.cells.resize(wanted) {
            let _ = self.trail.fit(wanted);
            self.copier = Copier::default();
            self.set_alarm(self.alarm(), 0);
        }
    }

    #[cold]
    fn grow_to(&mut self, cells: usize) -> bool {
        self.trail.fit(cells) && self.cells.resize(cells)
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, cells: usize) {
        if self.len() + cells + HEAP_MARGIN > self.cells.capacity() {
            self.grow(cells);
        }
    }

    #[cold]
    fn grow(&mut self, cells: usize) {
        assert!(self.try_reserve(cells), "the system has less memory than the engine's limit");
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        self.extend(&[cell]);
    }

    /// Appends cells, and returns the index of the first.
    #[inline(always)]
    pub fn extend(&mut self, cells: &[Cell]) -> usize {
        self.reserve(cells.len());
        let start = self.len();
        // SAFETY: the room was just reserved, and `cells` cannot borrow from a heap that is borrowed mutably.
        unsafe { self.base().add(start).copy_from_nonoverlapping(cells.as_ptr(), cells.len()) };
        self.top += cells.len() * 8;
        start
    }

    /// Appends a copy of some of its own cells, and returns the index of the first.
    #[inline]
    pub(super) fn extend_from_within(&mut self, cells: std::ops::Range<usize>) -> usize {
        let (start, count) = (self.len(), self.cells()[cells.clone()].len());
        self.reserve(count);
        // SAFETY: the cells lie under the top, and the room above it was just reserved.
        unsafe { self.base().add(start).copy_from_nonoverlapping(self.base().add(cells.start), count) };
        self.top += count * 8;
        start
    }

    /// Appends cells whose pointers count from their own start, and returns the index of the first.
    #[inline]
    pub fn extend_relocated(&mut self, cells: &[Cell]) -> usize {
        self.reserve(cells.len());
        let (start, shift) = (self.len(), self.top as u64);
        let mut raw_words = 0;
        for (at, &cell) in cells.iter().enumerate() {
            let mut moved = Cell(cell.0.wrapping_add(if cell.is_pointer() { shift } else { 0 }));
            if raw_words > 0 {
                (moved, raw_words) = (cell, raw_words - 1);
            } else if cell.is_box_header() {
                raw_words = cell.box_words();
            }
            // SAFETY: the room was just reserved.
            unsafe { self.base().add(start + at).write(moved) };
        }
        self.charge(cells.len());
        self.top += cells.len() * 8;
        start
    }

    /// Follows references to a value or an unbound variable.
    #[inline(always)]
    pub fn follow(&self, mut cell: Cell) -> Cell {
        while cell.is_var() {
            let next = self.cells()[cell.index()];
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Cell {
        self.follow(self.cells()[index])
    }
}
