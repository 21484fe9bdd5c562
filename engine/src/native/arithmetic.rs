//! Arithmetic on small integers. It follows `code::operators::apply_to_small`.

use super::assembler::{LEFT, Operation, RIGHT, Reg, SPARE, SUBJECT, Value, When};
use super::generator::Generator;
use super::knowledge::Fact;
use super::operands::constant;
use crate::code::operators::*;
use crate::code::{Operand, Register};
use crate::term::{Cell, Tag};

const TAG_BITS: Value = Value::Is(3);
const INT_TAG: i64 = Tag::Int as i64;
const SIGN_BIT: i64 = 63;
/// Shifting further to the left would lose any bit.
const MOST_LEFT_SHIFT: i64 = 59;

impl Generator<'_> {
    /// Leaves unless the operand is a small integer.
    pub fn integer(&mut self, operand: Operand, spare: Reg) -> Value {
        match self.fact(operand) {
            Some(Fact::Constant(cell)) if cell.is(Tag::Int) => constant(cell),
            _ => {
                let (term, exit) = (self.term(operand, spare), self.exit());
                self.expect(term, Tag::Int, exit, |generator, _| generator.leave());
                Value::In(self.learn(term, Fact::Integer).reg)
            }
        }
    }

    pub fn evaluate(&mut self, to: Register, operator: u8, args: &[Operand]) {
        if operator == OTHER {
            return self.leave();
        }
        let a = self.integer(args[0], LEFT);
        let b = self.integer(args.get(1).copied().unwrap_or(Operand::Const(Cell::int(0))), RIGHT);
        if self.asm.is_reachable() {
            self.asm.load(LEFT, a);
            self.apply(operator, b);
            self.set(to, Value::In(LEFT), Some(Fact::Integer));
        }
    }

    /// Replaces the first operand, in `LEFT`, with the result.
    fn apply(&mut self, operator: u8, b: Value) {
        let exit = self.exit();
        match operator {
            ADD | SUBTRACT => {
                let b = self.times_eight(b);
                self.asm.apply_checked(
                    if operator == ADD { Operation::Add } else { Operation::Subtract },
                    LEFT,
                    b,
                    exit,
                );
            }
            MULTIPLY => {
                let b = self.times_eight(b);
                self.asm.apply(Operation::ShiftRight, LEFT, TAG_BITS);
                self.asm.apply_checked(Operation::Multiply, LEFT, b, exit);
            }
            INT_DIVIDE | DIV | DIVIDE | MOD | REM => self.divide(operator, b),
            SHIFT_LEFT | SHIFT_RIGHT => self.shift(operator, b),
            AND => self.asm.apply(Operation::And, LEFT, b),
            OR => self.asm.apply(Operation::Or, LEFT, b),
            XOR => self.asm.apply(Operation::Xor, LEFT, b),
            MIN => self.asm.apply(Operation::Min, LEFT, b),
            MAX => self.asm.apply(Operation::Max, LEFT, b),
            NEGATE | ABS => {
                self.asm.load_sum(SUBJECT, LEFT, -INT_TAG as i32);
                self.asm.load(RIGHT, constant(Cell::int(0)));
                self.asm.apply_checked(Operation::Subtract, RIGHT, Value::In(SUBJECT), exit);
                match operator {
                    ABS => self.asm.apply(Operation::Max, LEFT, Value::In(RIGHT)),
                    _ => self.asm.load(LEFT, Value::In(RIGHT)),
                }
            }
            IDENTITY => {}
            _ => self.leave(),
        }
        if matches!(operator, MULTIPLY | INT_DIVIDE | DIV | DIVIDE | MOD | REM | SHIFT_LEFT | SHIFT_RIGHT | XOR) {
            self.asm.apply(Operation::Or, LEFT, Value::Is(INT_TAG));
        }
    }

    /// An integer without its tag. It may be in `RIGHT`.
    fn times_eight(&mut self, integer: Value) -> Value {
        let Value::Is(tagged) = integer else {
            let tagged = self.asm.in_register(integer, RIGHT);
            self.asm.load_sum(RIGHT, tagged, -INT_TAG as i32);
            return Value::In(RIGHT);
        };
        Value::Is(tagged - INT_TAG)
    }

    fn leave_unless(&mut self, value: Value, when: When, bound: i64) {
        let (value, exit) = (self.asm.in_register(value, RIGHT), self.exit());
        self.asm.branch(value, when.not(), Value::Is(bound), exit);
    }

    fn divide(&mut self, operator: u8, divisor: Value) {
        let divisor = self.times_eight(divisor);
        if let (MOD, Value::Is(power @ 1..)) = (operator, divisor)
            && power.count_ones() == 1
        {
            return self.asm.apply(Operation::And, LEFT, Value::Is(power - 1));
        }
        self.leave_unless(divisor, When::Greater, 0);
        self.asm.apply(Operation::Subtract, LEFT, Value::Is(INT_TAG));
        match operator {
            REM => return self.asm.apply(Operation::Remainder, LEFT, divisor),
            MOD => {
                self.asm.apply(Operation::Remainder, LEFT, divisor);
                // A negative remainder gains the divisor.
                self.asm.load(SUBJECT, Value::In(LEFT));
                self.asm.apply(Operation::ShiftRight, SUBJECT, Value::Is(SIGN_BIT));
                self.asm.apply(Operation::And, SUBJECT, divisor);
                return self.asm.apply(Operation::Add, LEFT, Value::In(SUBJECT));
            }
            DIVIDE => {
                self.asm.load(SUBJECT, Value::In(LEFT));
                self.asm.apply(Operation::Remainder, SUBJECT, divisor);
                self.leave_unless(Value::In(SUBJECT), When::Equal, 0);
            }
            DIV => self.leave_unless(Value::In(LEFT), When::AtLeast, 0),
            _ => {}
        }
        self.asm.apply(Operation::Quotient, LEFT, divisor);
        self.asm.apply(Operation::ShiftLeft, LEFT, TAG_BITS);
    }

    fn shift(&mut self, operator: u8, count: Value) {
        let most = if operator == SHIFT_LEFT { MOST_LEFT_SHIFT } else { SIGN_BIT };
        let count = match count {
            Value::Is(tagged) if (0..=most).contains(&(tagged >> 3)) => Value::Is(tagged >> 3),
            _ => {
                self.asm.load(RIGHT, count);
                self.asm.apply(Operation::ShiftRight, RIGHT, TAG_BITS);
                self.leave_unless(Value::In(RIGHT), When::AtLeast, 0);
                self.leave_unless(Value::In(RIGHT), When::AtMost, most);
                Value::In(RIGHT)
            }
        };
        if operator == SHIFT_RIGHT {
            return self.asm.apply(Operation::ShiftRight, LEFT, count);
        }
        self.asm.load_sum(SUBJECT, LEFT, -INT_TAG as i32);
        self.asm.load(LEFT, Value::In(SUBJECT));
        self.asm.apply(Operation::ShiftLeft, LEFT, count);
        // Nothing is lost if shifting back gives the operand.
        self.asm.load(SPARE, Value::In(LEFT));
        self.asm.apply(Operation::ShiftRight, SPARE, count);
        let exit = self.exit();
        self.asm.branch(SPARE, When::Unequal, Value::In(SUBJECT), exit);
    }
}
