//! Trying clauses in turn. The choice point is delayed until a clause binds, builds or calls, and most never do.

use super::assembler::{Address, LEFT, RIGHT, Value, When};
use super::exits::Shared;
use super::generator::Generator;
use super::knowledge::{CutTarget, Delay, Fact};
use super::operands::{WORD, at, field, on_heap};
use crate::code::{Instr, Label, Operand, Register};
use crate::term::Tag;

/// Each clause gets a version for each chain that reaches it delayed, so only the first few do.
const MOST_DELAYED_CLAUSES: usize = 6;

impl<'a> Generator<'a> {
    fn clauses(&self, chain: usize) -> &'a [Label] {
        let Instr::Chain(clauses) = &self.threaded.code[chain] else { unreachable!("it is a chain") };
        clauses
    }

    /// Of the threaded instruction that tries a clause of a chain.
    pub fn retry_address(&self, chain: usize, clause: usize) -> usize {
        self.start_of(chain) + clause * self.layout.records.retry
    }

    pub fn chain(&mut self) {
        self.chains.push((self.at, self.known.clone()));
        self.try_clause(self.chains.len() - 1, 0);
    }

    fn try_clause(&mut self, chain: usize, clause: usize) {
        let (at, known) = self.chains[chain].clone();
        let clauses = self.clauses(at);
        (self.at, self.known) = (at, known);
        if clause + 1 < clauses.len() {
            self.known.delay = Some(Delay { chain, clause, set_apart: 0 });
            if clause == MOST_DELAYED_CLAUSES || self.threaded.arity > self.layout.fields.most_arguments {
                self.push_delayed_choice();
            }
        }
        self.go_to_label(clauses[clause]);
    }

    /// No built-in runs while a choice point is delayed, so the room for their arguments is free.
    fn apart_address(&self, argument: Register) -> Address {
        field(self.layout.fields.arguments + WORD * argument as i32)
    }

    /// Before a register is overwritten.
    pub fn set_apart(&mut self, register: Register) {
        if let Some(delay) = self.known.delay.as_mut().filter(|_| register < self.threaded.arity)
            && !delay.has_set_apart(register)
        {
            delay.set_apart |= 1 << register;
            self.asm.store(self.apart_address(register), self.home(register));
        }
    }

    pub fn push_delayed_choice(&mut self) {
        let Some(delay) = self.known.delay else { return };
        let alternative = self.retry_address(self.chains[delay.chain].0, delay.clause + 1);
        self.push_choice(alternative, Value::At(field(self.layout.fields.continuation)), self.threaded.arity);
        for argument in 0..self.threaded.arity {
            let is_apart = delay.has_set_apart(argument);
            let value = if is_apart { Value::At(self.apart_address(argument)) } else { self.home(argument) };
            self.asm.store(self.saved_address(RIGHT, argument), value);
        }
        self.known.delay = None;
    }

    pub fn push_and_start_again(&mut self) {
        self.push_delayed_choice();
        self.go_to(self.at);
    }

    /// Whether nothing can fail between the instruction in hand and a cut, so that no choice point is needed. It
    /// writes these operands.
    pub fn reaches_cut(&self, operands: &[Operand]) -> bool {
        let mut new = operands.to_vec();
        for instr in &self.threaded.code[self.at + 1..] {
            match *instr {
                Instr::Cut(None) => return true,
                Instr::WakePoint(_) | Instr::OfGoal(_) => {}
                Instr::Match(Operand::X(register), _, ref args) if new.contains(&Operand::NewX(register)) => {
                    new.retain(|&operand| operand != Operand::NewX(register));
                    new.extend(args);
                }
                _ => break,
            }
        }
        false
    }

    fn take_back_arguments(&mut self, delay: Delay) {
        self.known.delay = None;
        for argument in (0..self.threaded.arity).filter(|&argument| delay.has_set_apart(argument)) {
            self.set(argument, Value::At(self.apart_address(argument)), None);
        }
    }

    pub fn next_clause(&mut self, delay: Delay) {
        self.take_back_arguments(delay);
        // The step is taken back with the rest, if it is the one that ends a slice.
        let pause = self.shared(Shared::Restart(Delay { clause: delay.clause + 1, set_apart: 0, ..delay }));
        self.asm.count_down(field(self.layout.heap.steps), pause);
        self.try_clause(delay.chain, delay.clause + 1);
    }

    pub fn restart_chain(&mut self, delay: Delay) {
        self.take_back_arguments(delay);
        self.asm.add_to(field(self.layout.heap.steps), delay.clause as i32);
        (self.at, self.known) = self.chains[delay.chain].clone();
        self.leave();
    }

    /// Backtracking has come to a choice point that was made.
    pub fn retry(&mut self, chain: usize, clause: usize) {
        let (clauses, layout) = (self.clauses(chain), self.layout);
        let needs = self.needs[self.positions[clauses[clause]]];
        self.asm.load(LEFT, Value::At(field(layout.fields.choice)));
        for argument in (0..self.threaded.arity).filter(|&argument| needs.reads(argument)) {
            self.set(argument, Value::At(self.saved_address(LEFT, argument)), None);
        }
        if clause + 1 == clauses.len() {
            self.step_to_previous_choice();
            self.set_choice();
            self.known.entry = CutTarget::Newest;
        } else {
            let alternative = Value::Is(self.retry_address(chain, clause + 1) as i64);
            self.asm.store(at(LEFT, layout.records.choice_alternative), alternative);
            if needs.entry {
                self.step_to_previous_choice();
                self.asm.store(field(layout.fields.entry_choice), Value::In(LEFT));
            }
        }
        self.presume_unbound_arguments(chain, clauses[clause]);
        self.go_to_label(clauses[clause]);
    }

    /// An argument that native code found unbound on its way to a chain most likely was so this time too.
    fn presume_unbound_arguments(&mut self, chain: usize, clause: Label) {
        let Some((_, known)) = self.chains.iter().find(|(at, _)| *at == chain) else { return };
        let needs = self.needs[self.positions[clause]];
        let is_presumed =
            |&argument: &Register| needs.inspects(argument) && known.fact(argument) == Some(Fact::Unbound);
        let Some(argument) = (0..self.threaded.arity).find(is_presumed) else { return };
        let (otherwise, var) = (self.edge_to(clause), self.term_in(argument, LEFT));
        self.asm.branch_on_tag(var.reg, When::Unequal, Tag::Ref, otherwise);
        self.asm.branch(var.reg, When::Unequal, Value::At(on_heap(var.reg, 0)), otherwise);
        self.learn(var, Fact::Unbound);
    }
}
