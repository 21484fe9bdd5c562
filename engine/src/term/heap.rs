//! The heap and its trail. Cells hold offsets, so the heap may grow at any time; only a collection moves terms.
#![allow(unsafe_code)]

use super::cell::BoxKind;
use super::{Atom, Atoms, Buffer, Cell, Functor, Number, Tag, atoms};
use dashu_int::{IBig, Sign, UBig};

/// Cells that are always free above the top, so that compiled code checks for room only once for each call.
pub const HEAP_MARGIN: usize = 4096;
/// Marks a trail entry whose old value is in `old_values`.
pub const ASSIGNED: u32 = 1 << 31;

pub struct Heap {
    cells: Buffer<Cell>,
    /// The first free cell, in bytes.
    pub top: usize,
    /// Bindings of cells below this byte offset are trailed.
    pub boundary: usize,
    /// Backtracking frees nothing below this byte offset: the higher of `frozen` and `old`.
    pub floor: usize,
    /// The end of the newest term that must outlive backtracking, in bytes.
    pub(super) frozen: usize,
    /// The end of the cells that survived the last collection, in bytes.
    pub old: usize,
    /// Old cells that were assigned without a trail entry.
    pub(super) remembered: Vec<u32>,
    /// A cell is bound once at most, so room for the heap and `old_values` spares every overflow check.
    trail: Buffer<u32>,
    pub trail_top: usize,
    pub(super) old_values: Vec<Cell>,
    /// The attributes and new value of each attributed variable bound since the last wake-up.
    pub woken: Vec<(Cell, Cell)>,
    /// The variables that the copy under way has met, each with its copy.
    pub(super) copied: Vec<(Cell, Cell)>,
    /// Kept between copies for its memory.
    pub(super) spare: Vec<Cell>,
    pub atoms: Atoms,
}

/// A term, one level deep.
pub enum View<'a> {
    Var,
    Atom(Atom),
    Number(Number),
    String(&'a str),
    Compound(Functor),
}

impl Heap {
    pub const MAX_CELLS: usize = ASSIGNED as usize / 2;

    pub fn new() -> Heap {
        let mut heap = Heap {
            cells: Buffer::new(2 * HEAP_MARGIN),
            top: 0,
            boundary: 0,
            floor: 0,
            frozen: 0,
            old: 0,
            remembered: Vec::new(),
            trail: Buffer::new(2 * HEAP_MARGIN),
            trail_top: 0,
            old_values: Vec::new(),
            woken: Vec::new(),
            copied: Vec::new(),
            spare: Vec::new(),
            atoms: Atoms::new(),
        };
        // No term lives at offset zero, so zero can mean "none".
        heap.push(Cell::NIL);
        heap.freeze();
        heap
    }

    #[inline(always)]
    pub fn base(&self) -> *mut Cell {
        self.cells.start()
    }

    #[inline(always)]
    pub fn trail_base(&self) -> *mut u32 {
        self.trail.start()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.top >> 3
    }

    pub fn bytes(&self) -> usize {
        self.top + self.trail_top * 4 + self.old_values.len() * 8
    }

    /// The highest top, in bytes, that leaves the margin free.
    pub fn room(&self) -> usize {
        (self.cells.capacity() - HEAP_MARGIN) * 8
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

    pub(super) fn trail_mut(&mut self) -> &mut [u32] {
        // SAFETY: every entry under the trail's top has been written.
        unsafe { std::slice::from_raw_parts_mut(self.trail.start(), self.trail_top) }
    }

    /// Makes room for `cells` more, or says that the system has none.
    #[must_use]
    pub fn try_reserve(&mut self, cells: usize) -> bool {
        let needed = self.len() + cells + HEAP_MARGIN;
        needed <= self.cells.capacity() || self.set_capacity(needed + needed / 2) || self.set_capacity(needed)
    }

    /// Gives back to the system the room beyond `spare` cells, if there is much.
    pub fn shrink(&mut self, spare: usize) {
        let wanted = self.len() + spare + HEAP_MARGIN;
        if self.cells.capacity() > 4 * wanted && self.cells.resize(wanted) {
            let _ = self.trail.resize(wanted + 2 * self.old_values.capacity());
        }
    }

    #[cold]
    fn set_capacity(&mut self, cells: usize) -> bool {
        self.trail.resize(cells + 2 * self.old_values.capacity()) && self.cells.resize(cells)
    }

    #[inline(always)]
    fn reserve(&mut self, cells: usize) {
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

    /// Binds an unbound variable, and notes an attributed one for waking.
    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        let index = var.index();
        if var.is(Tag::Attributed) {
            return self.bind_attributed(index, value);
        }
        self.cells_mut()[index] = value;
        if index * 8 < self.boundary {
            self.push_trail(index as u32);
        }
    }

    /// Always trails, so that backtracking notices the binding and forgets the wake-up.
    #[cold]
    fn bind_attributed(&mut self, index: usize, value: Cell) {
        self.woken.push((self.cells()[index + 1], value));
        let boundary = std::mem::replace(&mut self.boundary, usize::MAX);
        self.assign(index, value);
        self.boundary = boundary;
    }

    #[inline(always)]
    fn push_trail(&mut self, entry: u32) {
        assert!(self.trail_top < self.trail.capacity());
        // SAFETY: checked just above.
        unsafe { self.trail.start().add(self.trail_top).write(entry) };
        self.trail_top += 1;
    }

    /// Overwrites a cell until backtracking.
    pub fn assign(&mut self, index: usize, value: Cell) {
        let old = std::mem::replace(&mut self.cells_mut()[index], value);
        if index * 8 < self.boundary {
            self.old_values.push(old);
            // Each assignment may also unbind the cell, which can then be trailed once more.
            let needed = self.cells.capacity() + 2 * self.old_values.capacity();
            assert!(needed <= self.trail.capacity() || self.trail.resize(needed), "no memory for the trail");
            self.push_trail(index as u32 | ASSIGNED);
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

    /// What backtracking will put back in assigned cells.
    pub fn old_values(&self) -> &[Cell] {
        &self.old_values
    }

    /// Lets all that is on the heap outlive backtracking.
    pub fn freeze(&mut self) {
        (self.frozen, self.floor) = (self.top, self.top);
        self.boundary = self.boundary.max(self.top);
    }

    #[inline]
    pub fn undo_to(&mut self, trail_top: usize) {
        while self.trail_top > trail_top {
            self.trail_top -= 1;
            // SAFETY: entries under the old top were written.
            let entry = unsafe { self.trail.start().add(self.trail_top).read() };
            let index = (entry & !ASSIGNED) as usize;
            let old = if entry & ASSIGNED == 0 { None } else { self.old_values.pop() };
            self.cells_mut()[index] = old.unwrap_or(Cell::pointer(Tag::Ref, index));
        }
    }

    #[inline]
    pub fn var(&mut self) -> Cell {
        let var = Cell::pointer(Tag::Ref, self.len());
        self.push(var);
        var
    }

    pub fn attributed_var(&mut self, attributes: Cell) -> Cell {
        let var = Cell::pointer(Tag::Attributed, self.len());
        self.extend(&[var, attributes]);
        var
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        Cell::atom(self.atoms.intern(text))
    }

    pub fn char_atom(&mut self, c: char) -> Cell {
        self.atom(c.encode_utf8(&mut [0; 4]))
    }

    /// Starts a compound term, whose arguments the caller must push next.
    #[inline]
    pub fn open(&mut self, functor: Functor) -> Cell {
        if functor == Functor::LIST {
            return Cell::pointer(Tag::List, self.len());
        }
        Cell::pointer(Tag::Struct, self.extend(&[functor.0]))
    }

    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        let term = self.open(Functor::new(name, args.len()));
        self.extend(args);
        term
    }

    /// A compound term, or an atom if there are no arguments.
    pub fn term(&mut self, name: &str, args: &[Cell]) -> Cell {
        let name = self.atoms.intern(name);
        if args.is_empty() { name.into() } else { self.compound(name, args) }
    }

    /// The most general goal of a functor.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        if functor.arity() == 0 {
            return functor.name().into();
        }
        let term = self.open(functor);
        (0..functor.arity()).for_each(|_| _ = self.var());
        term
    }

    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(atoms::SLASH, &[functor.name().into(), Cell::size(functor.arity())])
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_onto(items.iter().copied(), Cell::NIL)
    }

    #[inline]
    pub fn list_onto(&mut self, items: impl IntoIterator<Item = Cell>, tail: Cell) -> Cell {
        let start = self.len();
        for item in items {
            self.extend(&[item, Cell::pointer(Tag::List, self.len() + 2)]);
        }
        match self.cells_mut()[start..].last_mut() {
            Some(last) => *last = tail,
            None => return tail,
        }
        Cell::pointer(Tag::List, start)
    }

    /// A list of one term for each item.
    pub fn list_of<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut make: impl FnMut(&mut Heap, T) -> Cell,
    ) -> Cell {
        let cells: Vec<Cell> = items.into_iter().map(|item| make(self, item)).collect();
        self.list(&cells)
    }

    pub fn codes(&mut self, text: &str) -> Cell {
        self.list_onto(text.chars().map(|c| Cell::int(c as i64)), Cell::NIL)
    }

    pub fn chars(&mut self, text: &str) -> Cell {
        let (start, list) = (self.len(), self.codes(text));
        for (at, c) in (start..).step_by(2).zip(text.chars()) {
            self.cells_mut()[at] = self.char_atom(c);
        }
        list
    }

    fn boxed(&mut self, kind: BoxKind, bytes: &[u8]) -> Cell {
        let header = Cell::box_header(kind, bytes.len());
        self.reserve(1 + header.box_words());
        let start = self.len();
        // SAFETY: the room was just reserved. The last word is cleared first, so equal boxes have equal words.
        unsafe {
            self.base().add(start + header.box_words()).write(Cell(0));
            self.base().add(start).write(header);
            self.base().add(start + 1).cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        self.top += 8 + header.box_words() * 8;
        Cell::pointer(Tag::Boxed, start)
    }

    pub fn string(&mut self, text: &str) -> Cell {
        self.boxed(BoxKind::String, text.as_bytes())
    }

    #[inline(always)]
    pub fn float(&mut self, value: f64) -> Cell {
        let bits = if value.is_nan() { f64::NAN } else { value }.to_bits();
        Cell::pointer(Tag::Boxed, self.extend(&[Cell::FLOAT_HEADER, Cell(bits)]))
    }

    #[inline]
    pub fn integer(&mut self, value: i64) -> Cell {
        Cell::try_int(value).unwrap_or_else(|| self.big(&value.into()))
    }

    fn big(&mut self, value: &IBig) -> Cell {
        let (sign, words) = value.as_sign_words();
        // SAFETY: integers may be viewed as their bytes.
        let bytes = unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) };
        self.boxed(if sign == Sign::Negative { BoxKind::Negative } else { BoxKind::Positive }, bytes)
    }

    #[inline]
    pub fn number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Int(value) => self.integer(*value),
            Number::Big(value) => self.big(value),
            Number::Float(value) => self.float(*value),
        }
    }

    /// The header and raw words of a box.
    #[inline]
    pub fn box_cells(&self, cell: Cell) -> &[Cell] {
        let cells = &self.cells()[cell.index()..];
        &cells[..=cells[0].box_words()]
    }

    #[inline]
    pub fn box_kind(&self, cell: Cell) -> Option<BoxKind> {
        cell.is(Tag::Boxed).then(|| self.cells()[cell.index()].box_kind())
    }

    #[inline]
    pub fn view(&self, cell: Cell) -> View<'_> {
        let cell = self.follow(cell);
        match cell.tag() {
            Tag::Ref | Tag::Attributed | Tag::Header => View::Var,
            Tag::Atom => View::Atom(Atom(cell.index() as u32)),
            Tag::Int => View::Number(Number::Int(cell.int_value())),
            Tag::List => View::Compound(Functor::LIST),
            Tag::Struct => View::Compound(Functor(self.cells()[cell.index()])),
            Tag::Boxed => self.view_box(cell),
        }
    }

    #[inline]
    fn view_box(&self, cell: Cell) -> View<'_> {
        let cells = self.box_cells(cell);
        let (start, bytes) = (cells[1..].as_ptr(), cells[0].box_bytes());
        match cells[0].box_kind() {
            BoxKind::Float => View::Number(Number::Float(f64::from_bits(cells[1].0))),
            // SAFETY: the box holds `bytes` bytes, copied from a `str`.
            BoxKind::String => {
                View::String(unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(start.cast(), bytes)) })
            }
            kind => {
                // SAFETY: the box holds `bytes` bytes, copied from the words of an integer.
                let words = unsafe { std::slice::from_raw_parts(start.cast(), bytes / size_of::<dashu_int::Word>()) };
                let sign = if kind == BoxKind::Negative { Sign::Negative } else { Sign::Positive };
                View::Number(IBig::from_parts(sign, UBig::from_words(words)).into())
            }
        }
    }
}
