//! Instructions that match and build terms.

use super::assembler::{LEFT, Operation, RIGHT, SPARE, SUBJECT, TOP, Value, When};
use super::generator::Generator;
use super::knowledge::{Fact, tag_of};
use super::operands::{Term, WORD, constant, on_heap};
use super::unification::Rest;
use crate::code::{Instr, Operand, Register};
use crate::term::{Functor, Record};

/// A bigger literal is left to its handler.
const MOST_LITERAL_CELLS: usize = 96;

/// From a compound term's tagged pointer.
pub fn argument_offset(functor: Functor, position: usize) -> i32 {
    WORD * (position as i32 + i32::from(functor != Functor::LIST)) - tag_of(functor) as i32
}

impl<'a> Generator<'a> {
    pub fn match_term(&mut self, subject: Operand, functor: Functor, args: &'a [Operand]) {
        let (subject, failure) = (self.term(subject, SUBJECT), self.failure());
        self.expect(subject, tag_of(functor), failure, move |generator, var| generator.write(var, functor, args));
        if !self.asm.is_reachable() {
            return;
        }
        match subject.fact {
            Some(Fact::Compound(own)) if own != functor => return self.fail(),
            Some(Fact::Compound(_)) => {}
            _ if functor == Functor::LIST => {}
            _ => {
                self.asm.load(SPARE, Value::At(on_heap(subject.reg, -(tag_of(functor) as i32))));
                self.asm.branch(SPARE, When::Unequal, constant(functor.0), failure);
            }
        }
        self.learn(subject, Fact::Compound(functor));
        self.read(subject, functor, args);
    }

    fn read(&mut self, subject: Term, functor: Functor, args: &[Operand]) {
        let is_check = |arg: &Operand| !matches!(arg, Operand::NewX(_));
        for (position, &arg) in args.iter().enumerate().filter(|(_, arg)| is_check(arg)) {
            let own = self.term_of(Value::At(on_heap(subject.reg, argument_offset(functor, position))), LEFT);
            let other = self.side(arg, RIGHT);
            let rest = if args[position + 1..].iter().any(is_check) { Rest::Checks } else { Rest::Parts(subject) };
            self.unify_terms(own, other, rest);
        }
        self.load_parts(subject);
    }

    /// Gives the new variables of the `Match` in hand their values.
    pub fn load_parts(&mut self, subject: Term) {
        let Instr::Match(_, functor, ref args) = self.threaded.code[self.at] else { unreachable!("it is a match") };
        let mut parts = Vec::new();
        for (position, &arg) in args.iter().enumerate() {
            if let Operand::NewX(register) = arg
                && self.needs[self.at + 1].reads(register)
            {
                parts.push((register, on_heap(subject.reg, argument_offset(functor, position))));
            }
        }
        // The one that takes the subject's register comes last.
        parts.sort_by_key(|&(register, _)| self.home(register) == Value::In(subject.reg));
        parts.into_iter().for_each(|(register, part)| self.set(register, Value::At(part), None));
    }

    fn write(&mut self, var: Term, functor: Functor, args: &[Operand]) {
        if self.known.delay.is_some() && !self.reaches_cut(args) {
            return self.push_and_start_again();
        }
        self.known.delay = None;
        self.asm.load_sum(RIGHT, TOP, tag_of(functor) as i32);
        self.bind(var, Value::In(RIGHT));
        let size = self.write_cells(functor, args);
        self.asm.apply(Operation::Add, TOP, Value::Is(size.into()));
        self.go_to(self.at + 1);
    }

    /// Writes a term just above the top, and gives its size.
    fn write_cells(&mut self, functor: Functor, args: &[Operand]) -> i32 {
        let offset = |position| argument_offset(functor, position) + tag_of(functor) as i32;
        if functor != Functor::LIST {
            self.asm.store(on_heap(TOP, 0), constant(functor.0));
        }
        for (position, &arg) in args.iter().enumerate() {
            match arg {
                Operand::NewX(_) => _ = self.make_variable(arg, offset(position)),
                _ => self.asm.store(on_heap(TOP, offset(position)), self.value(arg)),
            }
        }
        offset(args.len())
    }

    pub fn build(&mut self, to: Register, functor: Functor, args: &[Operand]) {
        let size = self.write_cells(functor, args);
        let term = self.destination(to, SPARE);
        self.asm.load_sum(term, TOP, tag_of(functor) as i32);
        self.asm.apply(Operation::Add, TOP, Value::Is(size.into()));
        self.set(to, Value::In(term), Some(Fact::Compound(functor)));
    }

    pub fn literal(&mut self, to: Register, record: &Record) {
        let [root, cells @ ..] = record.cells() else { return self.leave() };
        if cells.len() > MOST_LITERAL_CELLS {
            return self.leave();
        }
        // The root is not copied, so all else moves down by a cell.
        let point = |generator: &mut Self, pointer: u64| {
            generator.asm.load_sum(SPARE, TOP, pointer as i32 - WORD);
            Value::In(SPARE)
        };
        let mut raw_words = 0;
        for (at, &cell) in cells.iter().enumerate() {
            let value = if raw_words == 0 && cell.is_pointer() { point(self, cell.0) } else { constant(cell) };
            self.asm.store(on_heap(TOP, WORD * at as i32), value);
            raw_words = match raw_words {
                0 if cell.is_box_header() => cell.box_words(),
                _ => raw_words.saturating_sub(1),
            };
        }
        let term = point(self, root.0);
        self.set(to, term, Some(Fact::Bound));
        self.asm.apply(Operation::Add, TOP, Value::Is(i64::from(WORD) * cells.len() as i64));
    }
}
