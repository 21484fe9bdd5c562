//! The evaluable functors that instructions apply by themselves to small integers. Each is a constant, so that a
//! handler can be generic over it.

use crate::term::Functor;

macro_rules! operators {
    ($($constant:ident = $name:literal / $arity:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Numbered { $($constant,)* OTHER }
        $(pub const $constant: u8 = Numbered::$constant as u8;)*
        /// Any other, which only the evaluator knows.
        pub const OTHER: u8 = Numbered::OTHER as u8;

        fn named(name: &str, arity: usize) -> u8 {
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
