//! The 64-bit cell: three tag bits under a value or a byte offset into the heap.

use super::atoms::{self, Atom};

/// What a cell holds. The two kinds of variable end in `00`, so that one test finds both.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tag {
    /// Points at a cell; an unbound variable points at itself.
    Ref = 0,
    /// Starts a structure or a box. It is never a term.
    Header = 1,
    Atom = 2,
    /// Points at a functor, which the arguments follow.
    Struct = 3,
    /// Like `Ref`, for a variable whose attributes are in the next cell.
    Attributed = 4,
    /// Points at a head and a tail.
    List = 5,
    /// Points at the header of a float, a big integer or a string, which raw words follow.
    Boxed = 6,
    /// All bits set, so that `a & b` tests two integers at once.
    Int = 7,
}

/// What the raw words of a box are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoxKind {
    Float,
    Positive,
    Negative,
    String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord, Default)]
#[repr(transparent)]
pub struct Cell(pub u64);

const BOX_BIT: u64 = 8;

impl Cell {
    pub const NIL: Cell = Cell::atom(atoms::NIL);
    pub const TRUE: Cell = Cell::atom(atoms::TRUE);
    pub const FLOAT_HEADER: Cell = Cell::box_header(BoxKind::Float, 8);
    pub const MAX_INT: i64 = i64::MAX >> 3;
    pub const MIN_INT: i64 = i64::MIN >> 3;

    #[inline(always)]
    pub const fn tag(self) -> Tag {
        match self.0 & 7 {
            0 => Tag::Ref,
            1 => Tag::Header,
            2 => Tag::Atom,
            3 => Tag::Struct,
            4 => Tag::Attributed,
            5 => Tag::List,
            6 => Tag::Boxed,
            _ => Tag::Int,
        }
    }

    #[inline(always)]
    pub const fn is(self, tag: Tag) -> bool {
        self.0 & 7 == tag as u64
    }

    #[inline(always)]
    pub const fn pointer(tag: Tag, index: usize) -> Cell {
        Cell((index as u64) << 3 | tag as u64)
    }

    /// The index of the cell that this one points at.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// An integer known to lie within `MIN_INT..=MAX_INT`.
    #[inline(always)]
    pub const fn int(value: i64) -> Cell {
        Cell((value << 3) as u64 | 7)
    }

    #[inline(always)]
    pub const fn size(value: usize) -> Cell {
        Cell::int(value as i64)
    }

    #[inline(always)]
    pub const fn try_int(value: i64) -> Option<Cell> {
        if (value << 3) >> 3 == value { Some(Cell::int(value)) } else { None }
    }

    #[inline(always)]
    pub const fn int_value(self) -> i64 {
        self.0 as i64 >> 3
    }

    #[inline(always)]
    pub const fn as_int(self) -> Option<i64> {
        if self.is(Tag::Int) { Some(self.int_value()) } else { None }
    }

    #[inline(always)]
    pub const fn atom(atom: Atom) -> Cell {
        Cell::pointer(Tag::Atom, atom.0 as usize)
    }

    #[inline(always)]
    pub const fn as_atom(self) -> Option<Atom> {
        if self.is(Tag::Atom) { Some(Atom(self.index() as u32)) } else { None }
    }

    /// `<`, `=` or `>`.
    #[inline(always)]
    pub const fn order(order: std::cmp::Ordering) -> Cell {
        Cell::atom([atoms::LESS, atoms::EQUALS, atoms::GREATER][(order as isize + 1) as usize])
    }

    /// Whether a followed cell is unbound.
    #[inline(always)]
    pub const fn is_var(self) -> bool {
        self.0 & 3 == 0
    }

    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.has_tag_in(1 << Tag::Struct as u8 | 1 << Tag::List as u8)
    }

    /// Whether the cell is the whole term: an atom or a small integer.
    #[inline(always)]
    pub const fn is_immediate(self) -> bool {
        self.has_tag_in(1 << Tag::Atom as u8 | 1 << Tag::Int as u8)
    }

    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        !self.has_tag_in(1 << Tag::Atom as u8 | 1 << Tag::Int as u8 | 1 << Tag::Header as u8)
    }

    #[inline(always)]
    pub const fn has_tag_in(self, tags: u32) -> bool {
        tags >> (self.0 & 7) & 1 != 0
    }

    pub const fn box_header(kind: BoxKind, bytes: usize) -> Cell {
        Cell((bytes as u64) << 6 | (kind as u64) << 4 | BOX_BIT | Tag::Header as u64)
    }

    #[inline(always)]
    pub const fn is_box_header(self) -> bool {
        self.0 & 15 == BOX_BIT | Tag::Header as u64
    }

    pub const fn box_kind(self) -> BoxKind {
        [BoxKind::Float, BoxKind::Positive, BoxKind::Negative, BoxKind::String][(self.0 >> 4 & 3) as usize]
    }

    pub const fn box_bytes(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// How many raw words follow this box header.
    pub const fn box_words(self) -> usize {
        self.box_bytes().div_ceil(8)
    }

    /// The atom that an atom cell or a functor cell keeps alive.
    pub fn mentioned_atom(self) -> Option<Atom> {
        if self.is(Tag::Header) && !self.is_box_header() { Some(Functor(self).name()) } else { self.as_atom() }
    }
}

impl From<Atom> for Cell {
    fn from(atom: Atom) -> Cell {
        Cell::atom(atom)
    }
}

/// A name with an arity, in the form of the header cell of a structure.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Functor(pub Cell);

impl Functor {
    pub const MAX_ARITY: usize = (1 << 28) - 1;
    #[cfg(native)]
    pub const ARITY_BITS: i64 = (Functor::MAX_ARITY as i64) << 4;
    pub const LIST: Functor = Functor::new(atoms::CONS, 2);
    pub const COMMA: Functor = Functor::new(atoms::COMMA, 2);
    pub const OR: Functor = Functor::new(atoms::SEMICOLON, 2);
    pub const BAR: Functor = Functor::new(atoms::BAR, 2);
    pub const IF: Functor = Functor::new(atoms::ARROW, 2);
    pub const SOFT_IF: Functor = Functor::new(atoms::SOFT_ARROW, 2);
    pub const NOT: Functor = Functor::new(atoms::NOT_PROVABLE, 1);
    pub const COLON: Functor = Functor::new(atoms::COLON, 2);
    pub const RULE: Functor = Functor::new(atoms::NECK, 2);
    pub const PAIR: Functor = Functor::new(atoms::MINUS, 2);
    pub const EQUALS: Functor = Functor::new(atoms::EQUALS, 2);
    pub const SLASH: Functor = Functor::new(atoms::SLASH, 2);
    /// A link in the chain of a variable's attributes: `att(Module, Value, More)`.
    pub const ATTRIBUTE: Functor = Functor::new(atoms::ATT, 3);
    pub const ERROR: Functor = Functor::new(atoms::ERROR, 2);

    #[inline(always)]
    pub const fn new(name: Atom, arity: usize) -> Functor {
        Functor(Cell((name.0 as u64) << 32 | (arity as u64) << 4 | Tag::Header as u64))
    }

    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom((self.0.0 >> 32) as u32)
    }

    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0.0 as u32 >> 4) as usize
    }

    /// Whether both arguments are goals that share the clause's cut.
    pub fn is_connective(self) -> bool {
        matches!(self, Functor::COMMA | Functor::OR | Functor::BAR | Functor::IF | Functor::SOFT_IF)
    }
}
