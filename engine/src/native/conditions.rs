//! Tests, which go on or jump.

use super::assembler::{LEFT, RIGHT, Value, When};
use super::generator::Generator;
use super::knowledge::Fact;
use super::unification::{Question, Relation, Rest};
use crate::code::{Label, Operand, Orders, Test};
use crate::term::{BoxKind, Cell, Tag, Types, atoms};
use std::cmp::Ordering;

/// The comparison of integers that passes these orders.
fn when(orders: Orders) -> When {
    match [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| orders.accepts(Some(order))) {
        [true, false, false] => When::Less,
        [true, true, false] => When::AtMost,
        [false, true, false] => When::Equal,
        [false, true, true] => When::AtLeast,
        [false, false, true] => When::Greater,
        _ => When::Unequal,
    }
}

impl Generator<'_> {
    pub fn test(&mut self, test: Test, a: Operand, b: Operand, otherwise: Label) {
        match test {
            Test::Standard(Orders::EQUAL) => self.ask(Relation::Identical, true, [a, b], otherwise),
            Test::Standard(Orders::UNEQUAL) => self.ask(Relation::Identical, false, [a, b], otherwise),
            Test::Unify => self.ask(Relation::UnifyAsTest, true, [a, b], otherwise),
            Test::NotUnifiable => self.ask(Relation::Unifiable, false, [a, b], otherwise),
            Test::Type(types) => self.has_type(types, a, otherwise),
            Test::Arithmetic(orders) | Test::Standard(orders) => {
                let (a, b) = (self.integer(a, LEFT), self.integer(b, RIGHT));
                if self.asm.is_reachable() {
                    let (a, otherwise) = (self.asm.in_register(a, LEFT), self.edge_to(otherwise));
                    self.asm.branch(a, when(orders).not(), b, otherwise);
                }
            }
        }
    }

    fn ask(&mut self, relation: Relation, wanted: bool, [a, b]: [Operand; 2], otherwise: Label) {
        let (passed, otherwise) = (self.asm.label(), self.edge_to(otherwise));
        let (yes, no) = if wanted { (passed, otherwise) } else { (otherwise, passed) };
        let (a, b) = self.sides(a, b);
        self.relate(a, b, Question { relation, rest: Rest::Nothing, yes, no });
        self.asm.place(passed);
    }

    fn has_type(&mut self, types: Types, operand: Operand, otherwise: Label) {
        let passes = move |sample: Cell| types.contains(sample, || Cell::FLOAT_HEADER);
        let term = self.term(operand, LEFT);
        self.follow(term, move |generator, _| match passes(Cell(Tag::Ref as u64)) {
            true => generator.go_to(generator.at + 1),
            false => generator.go_to_label(otherwise),
        });
        if !self.asm.is_reachable() {
            return;
        }
        let term = self.learn(term, term.fact.unwrap_or(Fact::Bound));
        let boxes = [BoxKind::Float, BoxKind::Positive, BoxKind::Negative, BoxKind::String];
        let boxed = Cell(Tag::Boxed as u64);
        if boxes.iter().any(|&kind| types.contains(boxed, || Cell::box_header(kind, 0)) != passes(boxed)) {
            let exit = self.exit();
            self.asm.branch_on_tag(term.reg, When::Equal, Tag::Boxed, exit);
        }
        let (atom, otherwise) = (Cell::from(atoms::TRUE), self.edge_to(otherwise));
        if passes(Cell::NIL) != passes(atom) {
            let target = if passes(Cell::NIL) { self.edge(self.at + 1) } else { otherwise };
            self.asm.branch(term.reg, When::Equal, Value::Is(Cell::NIL.0 as i64), target);
        }
        let samples = [atom, Cell::int(0), boxed, Cell(Tag::Struct as u64), Cell(Tag::List as u64)];
        let failing = samples.iter().filter(|&&sample| !passes(sample));
        let failing_tags: u8 = failing.map(|sample| 1 << sample.tag() as u8).sum();
        if failing_tags.count_ones() as usize == samples.len() {
            self.asm.jump(otherwise);
        } else if failing_tags != 0 {
            self.asm.branch_on_tags(term.reg, failing_tags, otherwise);
        }
        if types == Types::INTEGER || types == Types::NUMBER {
            self.learn(term, Fact::Integer);
        }
    }
}
