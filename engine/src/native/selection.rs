//! The nodes of the decision tree.

use super::assembler::{self, LEFT, RIGHT, Reg, SPARE, Value, When};
use super::generator::Generator;
use super::knowledge::{Fact, tag_of};
use super::operands::{Term, constant, on_heap};
use super::terms::argument_offset;
use crate::code::{BACKTRACK, Label, Probe};
use crate::term::{Cell, Functor, Tag};

/// More keys than this are searched by halves.
const MOST_IN_A_ROW: usize = 4;

/// What a term is, if it has this key.
fn fact_of(key: Cell) -> Fact {
    match key.tag() {
        Tag::Header if key.is_box_header() => Fact::Bound,
        Tag::Header => Fact::Compound(Functor(key)),
        _ => Fact::Constant(key),
    }
}

impl<'a> Generator<'a> {
    fn probe(&mut self, probe: Probe, spare: Reg) -> Term {
        match probe {
            Probe::Argument(register) => self.term_in(register, spare),
            Probe::Inside(register, functor, position) => {
                let compound = self.asm.in_register(self.home(register), spare);
                self.term_of(Value::At(on_heap(compound, argument_offset(functor, position))), spare)
            }
            Probe::Const(cell) => Term { fact: Some(Fact::Constant(cell)), ..self.term_of(constant(cell), spare) },
        }
    }

    pub fn switch(&mut self, on: Probe, cases: &'a [(Cell, Label)], unbound: Label, other: Label) {
        let term = self.probe(on, LEFT);
        let hottest = cases.iter().copied().max_by_key(|&(_, label)| self.heat(label));
        let Some((key, label)) = hottest.filter(|&(key, label)| {
            let others: u32 = cases.iter().map(|&(_, label)| self.heat(label) / 2).fold(0, u32::saturating_add);
            fact_of(key) != Fact::Bound && self.heat(label) > others.max(self.heat(unbound))
        }) else {
            return self.search_cases(term, cases, unbound, other);
        };
        let rest = self.aside(move |generator| generator.search_cases(term, cases, unbound, other));
        match fact_of(key) {
            Fact::Compound(functor) => {
                self.asm.branch_on_tag(term.reg, When::Unequal, tag_of(functor), rest);
                if functor != Functor::LIST {
                    self.asm.load(SPARE, Value::At(on_heap(term.reg, -(Tag::Struct as i32))));
                    self.asm.branch(SPARE, When::Unequal, constant(key), rest);
                }
            }
            _ => self.asm.branch(term.reg, When::Unequal, constant(key), rest),
        }
        self.learn(term, fact_of(key));
        self.go_to_label(label);
    }

    fn search_cases(&mut self, term: Term, cases: &[(Cell, Label)], unbound: Label, other: Label) {
        self.follow(term, move |generator, _| generator.go_to_label(unbound));
        if !self.asm.is_reachable() {
            return;
        }
        let mut targets: Vec<(Cell, assembler::Label)> = Vec::new();
        for &(key, label) in cases {
            self.learn(term, fact_of(key));
            let is_cold = label != BACKTRACK && self.heat(label) == 0;
            targets.push((key, if is_cold { self.exit() } else { self.edge_to(label) }));
        }
        self.learn(term, Fact::Bound);
        let other = self.edge_to(other);
        targets.sort_by_key(|&(key, _)| key.0 as i64);
        let (constants, mut headers): (Vec<_>, Vec<_>) = targets.into_iter().partition(|(key, _)| key.is_immediate());
        for (_, list) in headers.extract_if(.., |(key, _)| *key == Functor::LIST.0) {
            self.asm.branch_on_tag(term.reg, When::Equal, Tag::List, list);
        }
        if !headers.is_empty() {
            let no_header = self.asm.label();
            self.asm.branch_on_tags(term.reg, !(1 << Tag::Struct as u8 | 1 << Tag::Boxed as u8), no_header);
            self.asm.load(RIGHT, Value::In(term.reg));
            self.asm.apply(assembler::Operation::And, RIGHT, Value::Is(!7));
            self.asm.load(RIGHT, Value::At(on_heap(RIGHT, 0)));
            self.search(RIGHT, &headers, other);
            self.asm.place(no_header);
        }
        self.search(term.reg, &constants, other);
    }

    /// The keys are in order.
    fn search(&mut self, key: Reg, targets: &[(Cell, assembler::Label)], other: assembler::Label) {
        if targets.len() <= MOST_IN_A_ROW {
            targets.iter().for_each(|&(own, target)| self.asm.branch(key, When::Equal, constant(own), target));
            return self.asm.jump(other);
        }
        let ((lower, upper), is_upper) = (targets.split_at(targets.len() / 2), self.asm.label());
        self.asm.branch(key, When::AtLeast, constant(upper[0].0), is_upper);
        self.search(key, lower, other);
        self.asm.place(is_upper);
        self.search(key, upper, other);
    }

    pub fn order(&mut self, a: Probe, b: Probe, [less, equal, greater, not_integers]: [Label; 4]) {
        let otherwise = self.edge_to(not_integers);
        let [a, b] = [(a, LEFT), (b, RIGHT)].map(|(probe, spare)| match probe {
            Probe::Const(cell) if cell.is(Tag::Int) => constant(cell),
            _ => {
                let term = self.probe(probe, spare);
                self.expect(term, Tag::Int, otherwise, move |generator, _| generator.asm.jump(otherwise));
                Value::In(self.learn(term, Fact::Integer).reg)
            }
        });
        if !self.asm.is_reachable() {
            return;
        }
        let a = self.asm.in_register(a, LEFT);
        let mut outcomes = match (less == equal, equal == greater, less == greater) {
            (true, ..) => vec![(When::AtMost, less), (When::Greater, greater)],
            (_, true, _) => vec![(When::Less, less), (When::AtLeast, greater)],
            (.., true) => vec![(When::Equal, equal), (When::Unequal, less)],
            _ => vec![(When::Less, less), (When::Equal, equal), (When::Greater, greater)],
        };
        outcomes.sort_by_key(|&(_, label)| self.heat(label));
        let Some(((_, hottest), rarer)) = outcomes.split_last() else { return };
        for &(when, label) in rarer {
            let target = self.edge_to(label);
            self.asm.branch(a, when, b, target);
        }
        self.go_to_label(*hottest);
    }
}
