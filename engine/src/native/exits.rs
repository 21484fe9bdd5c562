//! The ways out of native code, and the rest of what its instructions share.

use super::assembler::{IP, Label, MAPPED, SPARE, Value};
use super::generator::Generator;
use super::knowledge::{CutTarget, Delay};
use super::liveness::Needs;
use super::operands::{at, field};

/// Code that is emitted once for the predicate, after the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shared {
    /// Leaves to the handler of this instruction.
    Exit(usize, CutTarget),
    /// Leaves to the start of a chain, which does the same reading again.
    Restart(Delay),
    NextClause(Delay),
    /// Writes the registers back, and jumps to the handler at `IP`.
    Resume(CutTarget),
    /// Writes the arguments back, and jumps to this handler.
    Enter(usize),
    Jump(usize),
    Backtrack,
    /// A routine around this Rust function.
    Liken(usize),
}

impl Generator<'_> {
    pub fn shared(&mut self, shared: Shared) -> Label {
        *self.shared.entry(shared).or_insert_with(|| self.asm.label())
    }

    /// Where to jump to have threaded code do the instruction in hand.
    pub fn exit(&mut self) -> Label {
        self.shared(self.known.delay.map_or(Shared::Exit(self.at, self.known.entry), Shared::Restart))
    }

    pub fn leave(&mut self) {
        let exit = self.exit();
        self.asm.jump(exit);
    }

    pub fn failure(&mut self) -> Label {
        self.shared(self.known.delay.map_or(Shared::Backtrack, Shared::NextClause))
    }

    pub fn fail(&mut self) {
        let failure = self.failure();
        self.asm.jump(failure);
    }

    pub fn load_registers(&mut self, needs: Needs) {
        for (register, own) in MAPPED.into_iter().enumerate().filter(|&(register, _)| needs.reads(register)) {
            self.asm.load(own, Value::At(self.register_address(register)));
        }
    }

    pub fn store_registers(&mut self, is_needed: impl Fn(usize) -> bool) {
        for (register, own) in MAPPED.into_iter().enumerate().filter(|&(register, _)| is_needed(register)) {
            self.asm.store(self.register_address(register), Value::In(own));
        }
    }

    /// Before the newest choice point changes, or threaded code takes over.
    pub fn store_entry(&mut self) {
        if std::mem::replace(&mut self.known.entry, CutTarget::Stored) == CutTarget::Newest {
            self.asm.load(SPARE, Value::At(field(self.layout.fields.choice)));
            self.asm.store(field(self.layout.fields.entry_choice), Value::In(SPARE));
        }
    }

    pub fn emit_shared(&mut self, shared: Shared) {
        match shared {
            Shared::Exit(at, entry) => {
                self.asm.load(IP, Value::Is(self.start_of(at) as i64));
                let resume = self.shared(Shared::Resume(entry));
                self.asm.jump(resume);
            }
            Shared::Restart(delay) => self.restart_chain(delay),
            Shared::NextClause(delay) => self.next_clause(delay),
            Shared::Resume(entry) => {
                self.known.entry = entry;
                self.store_entry();
                self.store_registers(|_| true);
                self.asm.jump_to(Value::At(at(IP, 0)));
            }
            Shared::Enter(handler) => {
                self.store_registers(|_| true);
                self.asm.jump_to(Value::Is(handler as i64));
            }
            Shared::Jump(handler) => self.asm.jump_to(Value::Is(handler as i64)),
            Shared::Backtrack => self.backtrack(),
            Shared::Liken(function) => self.define_liken(function),
        }
    }
}
