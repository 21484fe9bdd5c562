//! Terms as short strings of bytes, in which variants are equal. A list of nine digits takes 19 bytes, not 152.
//!
//! The term is written depth first, as variable-length words whose low two bits say what they are. What that cannot
//! express (a box, or a term with variables or cycles) is kept as the cells of a record.

use super::{Atom, Cell, Functor, Heap, Tag};

const INTEGER: u64 = 0;
const ATOM: u64 = 1;
/// Holds the arity, and the name follows.
const STRUCTURE: u64 = 2;
/// Holds the number of cells, which follow. No record is empty, so zero is free to mean a list cell.
const RECORD: u64 = 3;
const LIST: u64 = RECORD;

/// A term may unfold to this many more parts than the heap has cells before it counts as cyclic or widely shared.
const SPARE_PARTS: usize = 1 << 16;

/// Appends a term to `out`, and tells whether it is sure to be ground and finite.
#[inline]
pub fn pack(heap: &mut Heap, term: Cell, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    let is_plain = pack_ground(heap, term, out);
    if !is_plain {
        out.truncate(start);
        let record = heap.record(term);
        put(out, (record.cells().len() as u64) << 2 | RECORD);
        record.cells().iter().for_each(|cell| put(out, cell.0));
    }
    heap.charge(out.len() - start);
    is_plain
}

#[inline]
fn pack_ground(heap: &Heap, term: Cell, out: &mut Vec<u8>) -> bool {
    let mut parts_left = heap.len() + SPARE_PARTS;
    let mut pending = Vec::new();
    let mut cells = std::slice::from_ref(&term);
    loop {
        let Some((&first, rest)) = cells.split_first() else {
            let Some(next) = pending.pop() else { return true };
            cells = next;
            continue;
        };
        cells = rest;
        let cell = heap.follow(first);
        match cell.tag() {
            Tag::Int | Tag::Atom => put(out, immediate_word(cell)),
            Tag::List | Tag::Struct => {
                if !rest.is_empty() {
                    pending.push(rest);
                }
                cells = heap.args(cell);
                // Boards are mostly flat lists, which get a loop of their own.
                while let (Tag::List, &[head, tail], 2..) = (cell.tag(), cells, parts_left)
                    && let (head, tail) = (heap.follow(head), heap.follow(tail))
                    && head.is_immediate()
                    && tail.is(Tag::List)
                {
                    put(out, LIST);
                    put(out, immediate_word(head));
                    (cells, parts_left) = (&heap.cells()[tail.index()..][..2], parts_left - 2);
                }
                let Some(left) = parts_left.checked_sub(cells.len()) else { return false };
                parts_left = left;
                match heap.functor(cell).filter(|_| cell.is(Tag::Struct)) {
                    None => put(out, LIST),
                    Some(functor) => {
                        put(out, (functor.arity() as u64) << 2 | STRUCTURE);
                        put(out, functor.name().0.into());
                    }
                }
            }
            Tag::Boxed => {
                let words = heap.box_cells(cell);
                let Some(left) = parts_left.checked_sub(words.len()) else { return false };
                parts_left = left;
                put(out, (1 + words.len() as u64) << 2 | RECORD);
                put(out, Cell::pointer(Tag::Boxed, 1).0);
                words.iter().for_each(|word| put(out, word.0));
            }
            Tag::Ref | Tag::Attributed | Tag::Header => return false,
        }
    }
}

#[inline(always)]
fn immediate_word(cell: Cell) -> u64 {
    match cell.as_int() {
        Some(value) => ((value << 1 ^ value >> 63) as u64) << 2 | INTEGER,
        None => (cell.index() as u64) << 2 | ATOM,
    }
}

#[inline(always)]
fn immediate_cell(word: u64) -> Option<Cell> {
    let content = word >> 2;
    match word & 3 {
        INTEGER => Some(Cell::int((content >> 1) as i64 ^ -((content & 1) as i64))),
        ATOM => Some(Atom(content as u32).into()),
        _ => None,
    }
}

#[inline(always)]
fn put(out: &mut Vec<u8>, mut word: u64) {
    while word >= 0x80 {
        out.push(word as u8 | 0x80);
        word >>= 7;
    }
    out.push(word as u8);
}

/// Builds a fresh copy of a packed term.
#[inline]
pub fn unpack(heap: &mut Heap, bytes: &[u8]) -> Cell {
    let mut reader = Reader(bytes);
    let root = heap.extend(&[Cell::NIL]);
    // The cells that are still to be filled in.
    let (mut holes, mut pending) = (root..root + 1, Vec::new());
    loop {
        let Some(hole) = holes.next() else {
            let Some(next) = pending.pop() else {
                heap.charge(heap.len() - root);
                return heap.at(root);
            };
            holes = next;
            continue;
        };
        let cell = match reader.part() {
            Part::Immediate(cell) => cell,
            Part::Record(cells) => heap.load_cells(&cells),
            Part::Compound(functor) => {
                let compound = heap.open(functor);
                while functor == Functor::LIST
                    && let Some(head) = reader.head_before_list()
                {
                    heap.extend(&[head, Cell::pointer(Tag::List, heap.len() + 2)]);
                }
                if !holes.is_empty() {
                    pending.push(holes);
                }
                holes = heap.len()..heap.len() + functor.arity();
                holes.clone().for_each(|_| heap.push(Cell::NIL));
                compound
            }
        };
        heap.cells_mut()[hole] = cell;
    }
}

/// Shows `visit` cells that mention every atom of some packed terms.
pub fn show_cells(bytes: &[u8], visit: &mut dyn FnMut(&[Cell])) {
    let mut reader = Reader(bytes);
    while !reader.0.is_empty() {
        match reader.part() {
            Part::Immediate(cell) | Part::Compound(Functor(cell)) => visit(&[cell]),
            Part::Record(cells) => visit(&cells),
        }
    }
}

enum Part {
    Immediate(Cell),
    Compound(Functor),
    Record(Vec<Cell>),
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline(always)]
    fn part(&mut self) -> Part {
        let word = self.word();
        let content = word >> 2;
        match immediate_cell(word) {
            Some(cell) => Part::Immediate(cell),
            _ if word & 3 == STRUCTURE => Part::Compound(Functor::new(Atom(self.word() as u32), content as usize)),
            _ if word == LIST => Part::Compound(Functor::LIST),
            _ => Part::Record((0..content).map(|_| Cell(self.word())).collect()),
        }
    }

    /// Reads an immediate and the list cell after it, or else nothing.
    #[inline(always)]
    fn head_before_list(&mut self) -> Option<Cell> {
        let mut ahead = Reader(self.0);
        let head = immediate_cell(ahead.word())?;
        self.0 = ahead.0.strip_prefix(&[LIST as u8])?;
        Some(head)
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        if let [byte @ ..0x80, rest @ ..] = self.0 {
            self.0 = rest;
            return (*byte).into();
        }
        let (mut word, mut shift) = (0, 0);
        while let Some(&byte) = self.0.split_off_first() {
            word |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
            shift += 7;
        }
        word
    }
}
