//! Type tests, as sets of the classes that a term can be in.

use super::cell::BoxKind;
use super::{Cell, Tag};

/// A bit for each tag, then one for `[]`, then one for each kind of box.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Types(pub u32);

const NIL: u32 = 8;
const FIRST_BOX: u32 = 9;

const fn tag(tag: Tag) -> u32 {
    1 << tag as u32
}

const fn boxed(kind: BoxKind) -> u32 {
    1 << (FIRST_BOX + kind as u32)
}

impl Types {
    pub const VAR: Types = Types(tag(Tag::Ref) | tag(Tag::Attributed));
    pub const ATOM: Types = Types(tag(Tag::Atom));
    pub const INTEGER: Types = Types(tag(Tag::Int) | boxed(BoxKind::Positive) | boxed(BoxKind::Negative));
    pub const FLOAT: Types = Types(boxed(BoxKind::Float));
    pub const NUMBER: Types = Types(Types::INTEGER.0 | Types::FLOAT.0);
    pub const STRING: Types = Types(boxed(BoxKind::String));
    pub const COMPOUND: Types = Types(tag(Tag::Struct) | tag(Tag::List));
    pub const CALLABLE: Types = Types(Types::COMPOUND.0 | Types::ATOM.0);
    pub const ATOMIC: Types = Types(!(Types::VAR.0 | Types::COMPOUND.0));

    /// The set that the built-in of this name tests for.
    pub fn named(name: &str) -> Option<Types> {
        Some(match name {
            "var" => Types::VAR,
            "nonvar" => Types(!Types::VAR.0),
            "atom" => Types::ATOM,
            "integer" => Types::INTEGER,
            "float" => Types::FLOAT,
            "number" => Types::NUMBER,
            "string" => Types::STRING,
            "compound" => Types::COMPOUND,
            "callable" => Types::CALLABLE,
            "atomic" => Types::ATOMIC,
            _ => return None,
        })
    }

    /// Tests a followed term; `header` fetches the header of a box.
    #[inline(always)]
    pub fn contains(self, term: Cell, header: impl FnOnce() -> Cell) -> bool {
        let class = match term.tag() {
            Tag::Boxed => FIRST_BOX + header().box_kind() as u32,
            _ if term == Cell::NIL => NIL,
            tag => tag as u32,
        };
        self.0 >> class & 1 != 0
    }
}
