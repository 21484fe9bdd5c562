//! Terms off the heap.
//!
//! A record is a little heap of its own: its roots first, then what they point at, breadth first. The layout depends
//! only on the terms' shape, so variants have equal cells. The exception is a term that is cyclic, or whose shared
//! parts would unfold to more than the heap holds: that one keeps its sharing.

use super::{Cell, Functor, Heap, Tag};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A fact of three constants fits in the record itself, and so in one cache line with the rest of its clause.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Record(SmallVec<[Cell; 4]>);

impl Record {
    pub fn from_cells(cells: &[Cell]) -> Record {
        Record(SmallVec::from_slice(cells))
    }

    /// Reuses the memory if the size is the same.
    #[inline]
    pub fn replace(&mut self, cells: &[Cell]) {
        if self.0.len() == cells.len() { self.0.copy_from_slice(cells) } else { *self = Record::from_cells(cells) }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells())
    }
}

/// See [`Heap::key`]; `cells` is the heap or record that `term` points into.
#[inline(always)]
pub fn key_in(cells: &[Cell], term: Cell) -> Option<Cell> {
    match term.tag() {
        Tag::Atom | Tag::Int => Some(term),
        Tag::List => Some(Functor::LIST.0),
        Tag::Struct | Tag::Boxed => Some(cells[term.index()]),
        _ => None,
    }
}

impl Record {
    /// The index key of a root.
    #[inline(always)]
    pub fn key(&self, root: usize) -> Option<Cell> {
        key_in(&self.0, self.0[root])
    }
}

/// A term this small is always unfolded, so that its record is the same on a heap of any size.
const ALWAYS_UNFOLDED: usize = 1 << 16;

impl Heap {
    /// Copies a term with its attributes.
    pub fn record(&mut self, term: Cell) -> Record {
        self.with_copy(&[term], true, |_, cells, _| Record::from_cells(cells))
    }

    /// Lends `work` a copy of `roots`, with what `copy_out` says of it.
    #[inline]
    pub fn with_copy<T>(
        &mut self,
        roots: &[Cell],
        attributes: bool,
        work: impl FnOnce(&mut Heap, &[Cell], bool) -> T,
    ) -> T {
        let mut cells = std::mem::take(&mut self.spare);
        let keeps_sharing = self.copy_out(roots, attributes, &mut cells);
        let result = work(self, &cells, keeps_sharing);
        self.keep_spare(cells);
        result
    }

    #[inline]
    fn keep_spare(&mut self, mut cells: Vec<Cell>) {
        if cells.capacity() <= 1 << 12 {
            cells.clear();
            self.spare = cells;
        }
    }

    /// Makes a fresh copy of a record's first root.
    #[inline]
    pub fn load(&mut self, record: &Record) -> Cell {
        self.load_cells(record.cells())
    }

    /// As `load`, for cells that `copy_out` wrote.
    #[inline]
    pub fn load_cells(&mut self, cells: &[Cell]) -> Cell {
        if cells[0].is_immediate() {
            return cells[0];
        }
        let start = self.extend_relocated(cells);
        self.at(start)
    }

    /// Unifies the first roots of a clause's record with `terms`, and returns its root after the arguments: the body.
    #[inline(always)]
    pub fn match_clause(&mut self, record: &Record, arity: usize, terms: &[Cell]) -> Option<Cell> {
        let cells = record.cells();
        if cells.len() == arity + 1 && cells.iter().all(|cell| cell.is_immediate()) {
            let matches = terms.iter().zip(cells).all(|(&term, &own)| self.unify_with_constant(term, own));
            return matches.then_some(cells[arity]);
        }
        let start = self.extend_relocated(cells);
        let matches = terms.iter().enumerate().all(|(at, &term)| self.unify(self.cells()[start + at], term));
        matches.then(|| self.cells()[start + arity])
    }

    /// Appends a copy of `roots` to `out`, whose pointers count from the start of `out`.
    /// Says whether the copy keeps the sharing of the original, and so may be cyclic.
    #[inline]
    pub fn copy_out(&mut self, roots: &[Cell], attributes: bool, out: &mut Vec<Cell>) -> bool {
        let start = out.len();
        out.extend_from_slice(roots);
        if self.copy_from(start, attributes, out, None) {
            return false;
        }
        out.truncate(start);
        out.extend_from_slice(roots);
        self.copy_from(start, attributes, out, Some(&mut FxHashMap::default()))
    }

    #[inline(always)]
    fn head_and_tail(&self, list: Cell) -> [Cell; 2] {
        [self.at(list.index()), self.at(list.index() + 1)]
    }

    /// Does what the scan would do when nothing else waits, without reading back each cell that it has written. Gives
    /// the rest of the list, which is not empty.
    #[inline(always)]
    fn copy_leading_constants(&self, mut list: Cell, out: &mut Vec<Cell>, most: usize) -> Cell {
        while let [head, tail] = self.head_and_tail(list)
            && head.is_immediate()
            && tail.is(Tag::List)
            && out.len() <= most
        {
            out.extend([head, Cell::pointer(Tag::List, out.len() + 2)]);
            list = tail;
        }
        list
    }

    /// Cheney's scan: cells from `scan` on still point into the heap. Says false if it unfolds too much.
    #[inline(always)]
    fn copy_from(
        &mut self,
        mut scan: usize,
        attributes: bool,
        out: &mut Vec<Cell>,
        mut shared: Option<&mut FxHashMap<Cell, Cell>>,
    ) -> bool {
        let most = if shared.is_some() { usize::MAX } else { out.len() + self.len() + ALWAYS_UNFOLDED };
        // A variable that has been met holds the place of its copy for a while, under a tag that no term has.
        const MET: u64 = 1 << 63 | Tag::Header as u64;
        let start = scan;
        while scan < out.len() && out.len() <= most {
            // Constants and lists are most of any term, and two tests find them sooner than the `match` does.
            let cell = out[scan];
            if cell.is_immediate() {
                scan += 1;
                continue;
            } else if cell.is(Tag::List) && shared.is_none() {
                out[scan] = Cell::pointer(Tag::List, out.len());
                let mut list = cell;
                if scan + 1 == out.len() {
                    list = self.copy_leading_constants(list, out, most);
                    scan = out.len() - 1;
                }
                out.extend(self.head_and_tail(list));
                scan += 1;
                continue;
            }
            let cell = self.follow(cell);
            out[scan] = match cell.tag() {
                Tag::Atom | Tag::Int => cell,
                Tag::Header if cell.0 & MET == MET => Cell(cell.0 & !MET),
                Tag::Header => {
                    scan += if cell.is_box_header() { cell.box_words() + 1 } else { 1 };
                    continue;
                }
                Tag::Attributed if attributes => {
                    let copy = Cell::pointer(Tag::Ref, out.len());
                    // The header stands in for the variable, so that the scan passes over it.
                    out.extend([Cell(Tag::Header as u64), self.cells()[cell.index() + 1]]);
                    self.cells_mut()[cell.index()] = Cell(copy.0 | MET);
                    self.copied.push(cell);
                    copy
                }
                Tag::Ref | Tag::Attributed => {
                    let copy = Cell::pointer(Tag::Ref, scan);
                    self.cells_mut()[cell.index()] = Cell(copy.0 | MET);
                    self.copied.push(cell);
                    copy
                }
                tag => {
                    let copy = Cell::pointer(tag, out.len());
                    let known = shared.as_mut().map_or(copy, |shared| *shared.entry(cell).or_insert(copy));
                    let source = &self.cells()[cell.index()..];
                    match tag {
                        _ if known != copy => {}
                        Tag::List => out.extend([source[0], source[1]]),
                        Tag::Struct => out.extend_from_slice(&source[..=Functor(source[0]).arity()]),
                        _ => out.extend_from_slice(&source[..=source[0].box_words()]),
                    }
                    known
                }
            };
            scan += 1;
        }
        for var in self.copied.iter().filter(|var| attributes && var.is(Tag::Attributed)) {
            let copy = Cell(self.cells()[var.index()].0 & !MET).index();
            out[copy] = Cell::pointer(Tag::Attributed, copy);
        }
        self.unbind_copied();
        self.charge(out.len() - start);
        scan >= out.len()
    }
}
