//! Finding, following, binding and setting operands.

use super::assembler::{Address, FRAME, HEAP, Label, MACHINE, MAPPED, Operation, Reg, SPARE, TOP, Value, When};
use super::generator::Generator;
use super::knowledge::Fact;
use crate::code::{Operand, Register, Slot};
use crate::term::{Cell, Tag};

pub const WORD: i32 = size_of::<Cell>() as i32;
/// A variable's tag has none of these bits, and one with attributes has the other.
const BOUND_BITS: i8 = 3;
const ATTRIBUTED_BIT: i8 = Tag::Attributed as i8;

pub fn at(base: Reg, offset: i32) -> Address {
    Address { base, index: None, offset }
}

pub fn field(offset: i32) -> Address {
    at(MACHINE, offset)
}

pub fn on_heap(pointer: Reg, offset: i32) -> Address {
    Address { base: HEAP, index: Some(pointer), offset }
}

pub fn constant(cell: Cell) -> Value {
    Value::Is(cell.0 as i64)
}

/// A term in a machine register.
#[derive(Clone, Copy)]
pub struct Term {
    pub reg: Reg,
    /// The register that it is the value of, which is to have it back followed.
    pub register: Option<Register>,
    pub fact: Option<Fact>,
}

impl<'a> Generator<'a> {
    pub fn register_address(&self, register: Register) -> Address {
        field(self.layout.fields.registers + WORD * register as i32)
    }

    pub fn slot_address(&self, slot: Slot) -> Address {
        at(FRAME, -self.layout.records.frame_header - WORD * (slot as i32 + 1))
    }

    pub fn home(&self, register: Register) -> Value {
        MAPPED.get(register).map_or(Value::At(self.register_address(register)), |&own| Value::In(own))
    }

    /// For an operand that is no new variable, as are the next two.
    pub fn value(&self, operand: Operand) -> Value {
        match operand {
            Operand::X(register) | Operand::NewX(register) => self.home(register),
            Operand::Y(slot) | Operand::NewY(slot) => Value::At(self.slot_address(slot)),
            Operand::Const(cell) => constant(cell),
        }
    }

    pub fn fact(&self, operand: Operand) -> Option<Fact> {
        match operand {
            Operand::X(register) => self.known.fact(register),
            Operand::Const(cell) => Some(Fact::Constant(cell)),
            _ => None,
        }
    }

    pub fn term(&mut self, operand: Operand, spare: Reg) -> Term {
        match operand {
            Operand::X(register) if !self.threaded.keeps_references => self.term_in(register, spare),
            _ => {
                self.load_with_first_step(spare, operand);
                Term { reg: spare, register: None, fact: self.fact(operand) }
            }
        }
    }

    /// Follows, in the main line, the reference that a variable's slot is expected to hold.
    fn load_with_first_step(&mut self, to: Reg, operand: Operand) {
        self.asm.load(to, self.value(operand));
        if matches!(operand, Operand::Y(slot @ ..64) if self.variable_slots[self.at] >> slot & 1 != 0) {
            let done = self.asm.label();
            self.asm.branch_on_tag(to, When::Unequal, Tag::Ref, done);
            self.asm.load(to, Value::At(on_heap(to, 0)));
            self.asm.place(done);
        }
    }

    pub fn term_in(&mut self, register: Register, spare: Reg) -> Term {
        let reg = self.asm.in_register(self.home(register), spare);
        Term { reg, register: Some(register), fact: self.known.fact(register) }
    }

    pub fn term_of(&mut self, value: Value, reg: Reg) -> Term {
        self.asm.load(reg, value);
        Term { reg, register: None, fact: None }
    }

    pub fn learn(&mut self, term: Term, fact: Fact) -> Term {
        term.register.into_iter().for_each(|register| self.known.set(register, Some(fact)));
        Term { fact: Some(fact), ..term }
    }

    /// The machine register to compute a register's new value in, which `set` must then be given.
    pub fn destination(&mut self, register: Register, spare: Reg) -> Reg {
        self.set_apart(register);
        MAPPED.get(register).copied().unwrap_or(spare)
    }

    pub fn set(&mut self, register: Register, value: Value, fact: Option<Fact>) {
        self.set_apart(register);
        match MAPPED.get(register) {
            Some(&own) => self.asm.load(own, value),
            None => self.asm.store(self.register_address(register), value),
        }
        self.known.set(register, fact);
    }

    /// Makes a variable at this offset from the heap's top, for an operand that is a first occurrence.
    pub fn make_variable(&mut self, operand: Operand, offset: i32) -> Reg {
        let var = if let Operand::NewX(register) = operand { self.destination(register, SPARE) } else { SPARE };
        self.asm.load_sum(var, TOP, offset);
        self.asm.store(on_heap(TOP, offset), Value::In(var));
        match operand {
            Operand::NewX(register) => self.set(register, Value::In(var), Some(Fact::Fresh)),
            Operand::NewY(slot) => self.asm.store(self.slot_address(slot), Value::In(var)),
            _ => unreachable!("it has a value"),
        }
        var
    }

    /// The value of any operand, for an instruction that passes it on. It may be in `SPARE`.
    pub fn pass(&mut self, operand: Operand) -> Value {
        if !matches!(operand, Operand::NewX(_) | Operand::NewY(_)) {
            return self.value(operand);
        }
        let var = self.make_variable(operand, 0);
        self.asm.apply(Operation::Add, TOP, Value::Is(WORD.into()));
        Value::In(var)
    }

    pub fn move_to(&mut self, to: Register, from: Operand) {
        if matches!(from, Operand::Y(_)) && !self.threaded.keeps_references {
            let own = self.destination(to, SPARE);
            self.load_with_first_step(own, from);
            return self.set(to, Value::In(own), None);
        }
        let (value, fact) = (self.pass(from), self.fact(from));
        if from != Operand::NewX(to) {
            self.set(to, value, fact.filter(|fact| !fact.is_variable()));
        }
    }

    /// Goes on if the term is bound, and does `unbound` aside if it is not.
    pub fn follow(&mut self, term: Term, unbound: impl FnOnce(&mut Self, Term) + 'a) {
        match term.fact {
            Some(fact) if fact.is_variable() => unbound(self, term),
            Some(_) => {}
            None => {
                let again = self.asm.here();
                let variable = self.aside(move |generator| generator.follow_once(term, again, unbound));
                self.asm.branch_on_bits(term.reg, BOUND_BITS, When::Equal, variable);
            }
        }
    }

    /// Goes on if the term has the tag, and jumps to `otherwise` if it is bound to something else.
    pub fn expect(&mut self, term: Term, tag: Tag, otherwise: Label, unbound: impl FnOnce(&mut Self, Term) + 'a) {
        match term.fact.map(Fact::tag) {
            Some(Some(own)) if own == tag => {}
            Some(Some(Tag::Ref)) => unbound(self, term),
            Some(Some(_)) => self.asm.jump(otherwise),
            Some(None) => self.asm.branch_on_tag(term.reg, When::Unequal, tag, otherwise),
            None => {
                let again = self.asm.here();
                let other = self.aside(move |generator| {
                    generator.asm.branch_on_bits(term.reg, BOUND_BITS, When::Unequal, otherwise);
                    generator.follow_once(term, again, unbound);
                });
                self.asm.branch_on_tag(term.reg, When::Unequal, tag, other);
            }
        }
    }

    /// For a variable, which may be bound.
    fn follow_once(&mut self, term: Term, again: Label, unbound: impl FnOnce(&mut Self, Term)) {
        let exit = self.exit();
        self.asm.branch_on_bits(term.reg, ATTRIBUTED_BIT, When::Unequal, exit);
        self.asm.load(SPARE, Value::In(term.reg));
        self.asm.load(term.reg, Value::At(on_heap(term.reg, 0)));
        if let Some(Value::At(home)) = term.register.map(|register| self.home(register)) {
            self.asm.store(home, Value::In(term.reg));
        }
        self.asm.branch(term.reg, When::Unequal, Value::In(SPARE), again);
        let term = self.learn(term, Fact::Unbound);
        unbound(self, term);
    }

    pub fn bind(&mut self, var: Term, value: Value) {
        self.asm.store(on_heap(var.reg, 0), value);
        if var.fact == Some(Fact::Fresh) {
            var.register.into_iter().for_each(|register| self.known.set(register, None));
            return if var.register.is_some() {
                self.known.forget_older_variables()
            } else {
                self.known.forget_variables()
            };
        }
        let (heap, done) = (&self.layout.heap, self.asm.label());
        self.asm.branch(var.reg, When::AtLeast, Value::At(field(heap.boundary)), done);
        self.asm.append(field(heap.trail_start), field(heap.trail_top), var.reg);
        self.asm.place(done);
        self.known.forget_variables();
    }
}
