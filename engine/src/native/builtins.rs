//! In-line built-ins. Those that have shortcuts are done here when their results are new variables.

use super::assembler::{IP, LEFT, Operation, RIGHT, SPARE, SUBJECT, TOP, Value, When};
use super::generator::Generator;
use super::knowledge::Fact;
use super::operands::{Term, WORD, at, constant, field, on_heap};
use crate::code::Operand::NewX;
use crate::code::{Inline, Operand, Register, Shortcut};
use crate::term::{Atom, Cell, Functor, Tag};
use std::cmp::Ordering;

/// How far a functor's name and arity lie above the values of an atom and an integer.
const NAME_SHIFT: Value = shift(Functor::new(Atom(1), 0), Cell::atom(Atom(1)));
const ARITY_SHIFT: Value = shift(Functor::new(Atom(0), 1), Cell::int(1));

const fn shift(in_functor: Functor, alone: Cell) -> Value {
    Value::Is((in_functor.0.0.ilog2() - alone.0.ilog2()) as i64)
}

impl Generator<'_> {
    pub fn builtin(&mut self, builtin: Inline, args: &[Operand]) {
        let is_old = |operand| !matches!(operand, NewX(_));
        let are_inputs = |both: [Operand; 2], to| both.iter().all(|&own| is_old(own) && own != Operand::X(to));
        match (builtin.shortcut, args) {
            (Some(Shortcut::Arg), &[position, term, NewX(to)]) if is_old(position) && is_old(term) => {
                self.arg(position, term, to)
            }
            (Some(Shortcut::Functor), &[term, NewX(name), NewX(arity)]) if is_old(term) => {
                self.functor(term, name, arity)
            }
            (Some(Shortcut::Functor), &[NewX(to), name, arity]) if are_inputs([name, arity], to) => {
                self.fresh_structure(to, name, arity)
            }
            (Some(Shortcut::Compare), &[NewX(to), a, b]) if are_inputs([a, b], to) => self.compare(to, a, b),
            _ => return self.run_handler(builtin, args),
        }
        self.asm.add_to(field(self.layout.heap.calls), -1);
    }

    /// It goes on at the next instruction, which is an entrance.
    fn run_handler(&mut self, builtin: Inline, args: &[Operand]) {
        for (position, &arg) in (0..).zip(args) {
            let value = self.pass(arg);
            self.asm.store(field(self.layout.fields.arguments + WORD * position), value);
        }
        let needs = self.needs[self.at + 1];
        self.store_registers(|register| needs.reads(register));
        self.store_entry();
        if builtin.shortcut.is_some() {
            self.point_at_operands(self.layout.records.builtin + WORD as usize);
            self.asm.jump_to(Value::At(at(IP, 0)));
        } else {
            self.point_at_operands(self.layout.records.builtin);
            self.asm.jump_to(Value::Is(self.layout.handlers.builtin as i64));
        }
    }

    /// Leaves unless the operand has the tag.
    fn require(&mut self, operand: Operand, tag: Tag) -> Term {
        let (term, exit) = (self.term(operand, SUBJECT), self.exit());
        self.expect(term, tag, exit, |generator, _| generator.leave());
        term
    }

    /// Leaves a structure's arity in `RIGHT`, as a small integer.
    fn load_arity(&mut self, structure: Term) {
        self.asm.load(RIGHT, Value::At(on_heap(structure.reg, -(Tag::Struct as i32))));
        self.asm.apply(Operation::And, RIGHT, Value::Is(Functor::ARITY_BITS));
        self.asm.apply(Operation::ShiftRight, RIGHT, ARITY_SHIFT);
        self.asm.apply(Operation::Or, RIGHT, Value::Is(Tag::Int as i64));
    }

    /// Leaves unless `LEFT` has an integer from one to `most`.
    fn require_from_one_to(&mut self, most: Value) {
        let exit = self.exit();
        self.asm.branch(LEFT, When::Less, Value::Is(Cell::int(1).0 as i64), exit);
        self.asm.branch(LEFT, When::Greater, most, exit);
    }

    fn arg(&mut self, position: Operand, term: Operand, to: Register) {
        let position = self.integer(position, LEFT);
        self.asm.load(LEFT, position);
        let structure = self.require(term, Tag::Struct);
        self.load_arity(structure);
        self.require_from_one_to(Value::In(RIGHT));
        self.asm.apply(Operation::Add, LEFT, Value::In(structure.reg));
        let part = self.term_of(Value::At(on_heap(LEFT, -(Tag::Int as i32 + Tag::Struct as i32))), LEFT);
        let followed = self.asm.label();
        self.follow(part, move |generator, _| generator.asm.jump(followed));
        self.asm.place(followed);
        self.set(to, Value::In(LEFT), None);
    }

    fn compare(&mut self, to: Register, a: Operand, b: Operand) {
        let (a, b) = (self.integer(a, LEFT), self.integer(b, RIGHT));
        let (a, found) = (self.asm.in_register(a, LEFT), self.asm.label());
        for (when, order) in [(When::Less, Ordering::Less), (When::Greater, Ordering::Greater)] {
            self.asm.load(SUBJECT, constant(Cell::order(order)));
            self.asm.branch(a, when, b, found);
        }
        self.asm.load(SUBJECT, constant(Cell::order(Ordering::Equal)));
        self.asm.place(found);
        self.set(to, Value::In(SUBJECT), Some(Fact::Bound));
    }

    fn functor(&mut self, term: Operand, name: Register, arity: Register) {
        let (structure, exit) = (self.require(term, Tag::Struct), self.exit());
        self.load_arity(structure);
        self.asm.branch(RIGHT, When::Equal, Value::Is(Cell::int(0).0 as i64), exit);
        self.asm.load(LEFT, Value::At(on_heap(structure.reg, -(Tag::Struct as i32))));
        self.asm.apply(Operation::ShiftRight, LEFT, NAME_SHIFT);
        self.asm.apply(Operation::And, LEFT, Value::Is(!7));
        self.asm.apply(Operation::Or, LEFT, Value::Is(Tag::Atom as i64));
        self.set(name, Value::In(LEFT), Some(Fact::Bound));
        self.set(arity, Value::In(RIGHT), Some(Fact::Integer));
    }

    fn fresh_structure(&mut self, to: Register, name: Operand, arity: Operand) {
        let arity = self.integer(arity, LEFT);
        self.asm.load(LEFT, arity);
        self.require_from_one_to(Value::Is(Cell::size(Shortcut::MOST_FRESH_ARITY).0 as i64));
        let (name, exit) = (self.require(name, Tag::Atom), self.exit());
        self.asm.apply(Operation::Subtract, LEFT, Value::Is(Tag::Int as i64));
        self.asm.load_sum(RIGHT, name.reg, -(Tag::Atom as i32));
        self.asm.apply(Operation::ShiftLeft, RIGHT, NAME_SHIFT);
        self.asm.load(SPARE, Value::In(LEFT));
        self.asm.apply(Operation::ShiftLeft, SPARE, ARITY_SHIFT);
        self.asm.apply(Operation::Or, RIGHT, Value::In(SPARE));
        self.asm.apply(Operation::Or, RIGHT, Value::Is(Tag::Header as i64));
        self.asm.branch(RIGHT, When::Equal, Value::Is(Functor::LIST.0.0 as i64), exit);
        // `LEFT` becomes the place of the last argument.
        self.asm.apply(Operation::Add, LEFT, Value::In(TOP));
        self.asm.branch(LEFT, When::AtLeast, Value::At(field(self.layout.heap.alarm)), exit);

        self.asm.store(on_heap(TOP, 0), Value::In(RIGHT));
        self.asm.load_sum(RIGHT, TOP, Tag::Struct as i32);
        let next = self.asm.here();
        self.asm.apply(Operation::Add, TOP, Value::Is(WORD.into()));
        self.asm.store(on_heap(TOP, 0), Value::In(TOP));
        self.asm.branch(TOP, When::Less, Value::In(LEFT), next);
        self.asm.apply(Operation::Add, TOP, Value::Is(WORD.into()));
        self.set(to, Value::In(RIGHT), Some(Fact::Bound));
    }
}
