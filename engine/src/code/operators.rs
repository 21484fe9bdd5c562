//! The evaluable functors that instructions apply by themselves to small integers. Each is a constant, so that a
//! handler can be generic over it.

use crate::term::{Cell, Functor, Tag};

macro_rules! operators {
    ($($constant:ident = $name:literal / $arity:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Numbered { $($constant,)* OTHER }
        $(pub const $constant: u8 = Numbered::$constant as u8;)*
        /// Any other, which only the evaluator knows.
        pub const OTHER: u8 = Numbered::OTHER as u8;

        pub fn named(name: &str, arity: usize) -> u8 {
            match (name, arity) {
                $(($name, $arity) => $constant,)*
                _ => OTHER,
            }
        }
    };
}

operators! {
    ADD = "+"/2,
    SUBTRACT = "-"/2,
    MULTIPLY = "*"/2,
    DIVIDE = "/"/2,
    INT_DIVIDE = "//"/2,
    DIV = "div"/2,
    MOD = "mod"/2,
    REM = "rem"/2,
    AND = "/\\"/2,
    OR = "\\/"/2,
    XOR = "xor"/2,
    SHIFT_LEFT = "<<"/2,
    SHIFT_RIGHT = ">>"/2,
    MIN = "min"/2,
    MAX = "max"/2,
    NEGATE = "-"/1,
    IDENTITY = "+"/1,
    ABS = "abs"/1,
}

#[derive(Clone, Copy, Debug)]
pub struct Evaluable {
    pub operator: u8,
    /// Its place in the evaluator's table.
    pub index: usize,
    pub functor: Functor,
}

impl Evaluable {
    pub fn new(index: usize, name: &str, functor: Functor) -> Evaluable {
        Evaluable { operator: named(name, functor.arity()), index, functor }
    }
}

const TAG_BITS: i64 = 3;
/// All of them are set, so a cell less its tag is eight times the value, and overflows with it.
const INT_TAG: i64 = Tag::Int as i64;

/// Applies an operator to small integers, if the result is one. Works on the tagged cells where it can.
#[inline(always)]
pub fn apply_to_small(operator: u8, a: Cell, b: Cell) -> Option<Cell> {
    let (x, y) = (a.int_value(), b.int_value());
    let (tagged_x, tagged_y) = (a.0 as i64, b.0 as i64);
    let cell = |tagged: i64| Cell(tagged as u64);
    match operator {
        ADD => tagged_x.checked_add(tagged_y - INT_TAG).map(cell),
        SUBTRACT => tagged_x.checked_sub(tagged_y - INT_TAG).map(cell),
        MULTIPLY => x.checked_mul(tagged_y - INT_TAG).map(|product| cell(product + INT_TAG)),
        // A positive divisor rules out both zero and overflow.
        INT_DIVIDE => (y > 0).then(|| Cell::int(x / y)),
        DIV => (y > 0).then(|| Cell::int(x.div_euclid(y))),
        MOD => (y > 0).then(|| Cell::int(x.rem_euclid(y))),
        REM => (y > 0).then(|| Cell::int(x % y)),
        DIVIDE => (y > 0 && x % y == 0).then(|| Cell::int(x / y)),
        AND => Some(cell(tagged_x & tagged_y)),
        OR => Some(cell(tagged_x | tagged_y)),
        XOR => Some(cell(tagged_x ^ tagged_y | INT_TAG)),
        SHIFT_LEFT => {
            let loses_nothing = (0..63 - TAG_BITS).contains(&y) && (x << (y + TAG_BITS)) >> (y + TAG_BITS) == x;
            loses_nothing.then(|| Cell::int(x << y))
        }
        SHIFT_RIGHT => (0..64).contains(&y).then(|| Cell::int(x >> y)),
        MIN => Some(cell(tagged_x.min(tagged_y))),
        MAX => Some(cell(tagged_x.max(tagged_y))),
        NEGATE => Cell::try_int(-x),
        IDENTITY => Some(a),
        ABS => Cell::try_int(x.abs()),
        _ => None,
    }
}
