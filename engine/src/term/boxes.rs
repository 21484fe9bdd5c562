//! Floats, big integers and strings on the heap, and the view of any term.
#![allow(unsafe_code)]

use super::cell::BoxKind;
use super::{Atom, Cell, Functor, Heap, Number, Tag};
use dashu_int::{IBig, Sign, UBig};

/// A term, one level deep.
pub enum View<'a> {
    Var,
    Atom(Atom),
    Number(Number),
    String(&'a str),
    Compound(Functor),
}

impl Heap {
    fn boxed(&mut self, kind: BoxKind, bytes: &[u8]) -> Cell {
        // An integer's digits fill whole cells, so that its box is the same whatever the size of a digit.
        let length =
            if kind == BoxKind::String { bytes.len() } else { bytes.len().next_multiple_of(size_of::<Cell>()) };
        let header = Cell::box_header(kind, length);
        self.reserve(1 + header.box_words());
        let start = self.len();
        // SAFETY: the room was just reserved. The last word is cleared first, so equal boxes have equal words.
        unsafe {
            self.base().add(start + header.box_words()).write(Cell(0));
            self.base().add(start).write(header);
            self.base().add(start + 1).cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        self.top += 8 + header.box_words() * 8;
        self.charge(header.box_words());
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
                self.charge(cells.len());
                // SAFETY: the box holds `bytes` bytes, copied from the words of an integer.
                let words = unsafe { std::slice::from_raw_parts(start.cast(), bytes / size_of::<dashu_int::Word>()) };
                let sign = if kind == BoxKind::Negative { Sign::Negative } else { Sign::Positive };
                View::Number(IBig::from_parts(sign, UBig::from_words(words)).into())
            }
        }
    }
}
