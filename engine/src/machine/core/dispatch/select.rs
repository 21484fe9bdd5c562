//! Picks the instance of each generic handler for the kinds of its operands.

use super::Handler;
use super::choices::{self, ARGUMENT, INSIDE, MANY};
use super::compute::{self, AT_LEAST, AT_MOST, EQUAL, GREATER, LESS, UNEQUAL};
use super::control::{self, THEN_BUILTIN, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_NEXT};
use super::cpu::{CONST, NEW_X, NEW_Y, NONE, X, Y};
use super::terms::{self, LIST, LONG_STRUCT, STRUCT};
use crate::code::operators::*;
use crate::code::{Orders, Test};

/// An instruction saves at most this many registers.
pub const MOST_SAVED: usize = 8;
/// A switch with more cases has a table.
pub const MOST_CASES: usize = 4;
/// A choice point for more arguments takes their number from its instruction.
const MOST_ARGUMENTS: usize = 8;

/// Each `value => [constants]` supplies the next const parameter.
macro_rules! pick {
    ($module:ident::$name:ident $(, $value:expr => $options:tt)* $(,)?) => {
        pick!(@ $module::$name [] $($value => $options,)*)
    };
    (@ $module:ident::$name:ident [$($done:tt)*]) => { $module::$name::<$($done),*> as Handler };
    (@ $module:ident::$name:ident $done:tt $value:expr => [$($option:tt),*], $($rest:tt)*) => {
        pick!(@each $module::$name $done $value, [$($option)*] [$($rest)*])
    };
    (@each $module:ident::$name:ident $done:tt $value:expr, [$($option:tt)*] $rest:tt) => {
        match $value {
            $($option => pick!(@add $module::$name $done $option $rest),)*
            #[allow(unreachable_patterns)]
            _ => unreachable!("the compiler emits no such operand"),
        }
    };
    (@add $module:ident::$name:ident [$($done:tt)*] $option:tt [$($rest:tt)*]) => {
        pick!(@ $module::$name [$($done)* $option] $($rest)*)
    };
}

pub fn match_term(shape: u8, subject: u8, [a, b]: [u8; 2]) -> Handler {
    pick!(terms::match_term,
        shape => [LIST, STRUCT, LONG_STRUCT],
        subject => [X, Y],
        a => [X, Y, CONST, NEW_X, NONE],
        b => [X, Y, CONST, NEW_X, NONE],
        false => [false],
    )
}

pub fn match_more([a, b]: [u8; 2]) -> Handler {
    pick!(terms::match_more, a => [X, Y, CONST, NEW_X], b => [X, Y, CONST, NEW_X, NONE], false => [false])
}

pub fn build(shape: u8, [a, b]: [u8; 2]) -> Handler {
    pick!(terms::build, shape => [LIST, STRUCT], a => [X, Y, CONST, NEW_X, NONE], b => [X, Y, CONST, NEW_X, NONE])
}

pub fn build_more([a, b]: [u8; 2]) -> Handler {
    pick!(terms::build_more, a => [X, Y, CONST, NEW_X], b => [X, Y, CONST, NEW_X, NONE])
}

pub fn unify([a, b]: [u8; 2]) -> Handler {
    pick!(terms::unify, a => [X, Y, CONST], b => [X, Y, CONST], false => [false])
}

pub fn two_moves(then: u8, [a, b]: [u8; 2]) -> Handler {
    pick!(control::moves,
        then => [THEN_NEXT, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_BUILTIN],
        a => [X, Y, CONST, NEW_X, NEW_Y, NONE],
        b => [X, Y, CONST, NEW_X, NEW_Y, NONE],
        NONE => [NONE],
    )
}

/// Only from registers and slots, which keeps the number of instances down.
pub fn three_moves(then: u8, [a, b, c]: [u8; 3]) -> Handler {
    pick!(control::moves,
        then => [THEN_NEXT, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_BUILTIN],
        a => [X, Y],
        b => [X, Y],
        c => [X, Y],
    )
}

pub fn save(allocates: bool, marks: bool, count: usize) -> Handler {
    pick!(control::save, allocates => [true, false], marks => [true, false], count => [0, 1, 2, 3, 4, 5, 6, 7, 8])
}

pub fn evaluate(operator: u8, [a, b]: [u8; 2]) -> Handler {
    pick!(compute::evaluate,
        operator => [
            ADD, SUBTRACT, MULTIPLY, DIVIDE, INT_DIVIDE, DIV, MOD, REM, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, MIN, MAX,
            NEGATE, IDENTITY, ABS, OTHER
        ],
        a => [X, Y, CONST],
        b => [X, Y, CONST],
    )
}

pub fn test(test: Test, [a, b]: [u8; 2]) -> Handler {
    match test {
        Test::Arithmetic(Orders(orders)) => pick!(compute::compare,
            orders & (LESS | EQUAL | GREATER) => [LESS, EQUAL, GREATER, AT_MOST, AT_LEAST, UNEQUAL],
            a => [X, Y, CONST],
            b => [X, Y, CONST],
        ),
        Test::Standard(orders @ (Orders::EQUAL | Orders::UNEQUAL)) => {
            pick!(compute::identical, orders != Orders::EQUAL => [true, false], a => [X, Y, CONST], b => [X, Y, CONST])
        }
        Test::Standard(_) => pick!(compute::standard_order, a => [X, Y, CONST], b => [X, Y, CONST]),
        Test::Type(_) => pick!(compute::has_type, a => [X, Y, CONST]),
        Test::Unify | Test::NotUnifiable => {
            pick!(compute::unifies, test != Test::Unify => [true, false], a => [X, Y, CONST], b => [X, Y, CONST])
        }
    }
}

pub fn cut(mark: u8) -> Handler {
    pick!(choices::cut, mark => [X, Y, NONE])
}

pub fn soft_cut(mark: u8) -> Handler {
    pick!(choices::soft_cut, mark => [X, Y])
}

/// For the first clause of a chain, those in the middle, and the last.
pub fn tries(arity: usize) -> [Handler; 3] {
    let count = if arity <= MOST_ARGUMENTS { arity } else { MANY };
    [
        pick!(choices::try_first, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
        pick!(choices::try_next, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
        pick!(choices::try_last, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
    ]
}

pub fn switch(probe: u8, cases: usize) -> Handler {
    let count = if cases <= MOST_CASES { cases } else { MANY };
    pick!(choices::switch, probe => [ARGUMENT, INSIDE], count => [0, 1, 2, 3, 4, MANY])
}

pub fn order([a, b]: [u8; 2]) -> Handler {
    pick!(choices::order, a => [ARGUMENT, INSIDE, CONST], b => [ARGUMENT, INSIDE, CONST])
}
