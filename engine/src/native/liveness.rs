//! What the rest of a clause needs of the registers.

use super::Threaded;
use crate::code::{BACKTRACK, Instr, Label, Live, Operand, Probe, Register};

/// A set of the first registers.
#[derive(Clone, Copy, Default)]
struct Registers(u64);

impl Registers {
    fn only(register: Register) -> Registers {
        Registers(if register < u64::BITS as usize { 1 << register } else { 0 })
    }

    fn contains(self, register: Register) -> bool {
        self.0 & Registers::only(register).0 != 0
    }
}

/// What is needed just before an instruction.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    read: Registers,
    /// Their types will be tested, so it pays to know them.
    inspected: Registers,
    /// The choice point at the predicate's entry.
    pub entry: bool,
}

impl Needs {
    pub fn reads(self, register: Register) -> bool {
        self.read.contains(register) || register >= u64::BITS as usize
    }

    pub fn inspects(self, register: Register) -> bool {
        self.inspected.contains(register)
    }

    fn or(self, other: Needs) -> Needs {
        let (read, inspected) = (self.read.0 | other.read.0, self.inspected.0 | other.inspected.0);
        Needs { read: Registers(read), inspected: Registers(inspected), entry: self.entry || other.entry }
    }

    fn write(&mut self, register: Register) {
        self.read.0 &= !Registers::only(register).0;
        self.inspected.0 &= !Registers::only(register).0;
    }

    fn read(&mut self, registers: impl IntoIterator<Item = Register>) {
        registers.into_iter().for_each(|register| self.read.0 |= Registers::only(register).0);
    }

    fn take(&mut self, operands: &[Operand]) {
        for operand in operands.iter().rev() {
            match *operand {
                Operand::X(register) => self.read([register]),
                Operand::NewX(register) => self.write(register),
                _ => {}
            }
        }
    }

    fn inspect(&mut self, operands: &[Operand]) {
        self.take(operands);
        for operand in operands {
            if let Operand::X(register) = *operand {
                self.inspected.0 |= Registers::only(register).0;
            }
        }
    }

    fn probe(&mut self, probe: Probe) {
        if let Probe::Argument(register) | Probe::Inside(register, ..) = probe {
            self.inspect(&[Operand::X(register)]);
        }
    }

    /// A detour saves all that the compiler takes to be alive, and the collector then reads it.
    fn may_suspend(&mut self, live: &Live) {
        self.read(live.registers.iter().copied());
    }
}

/// By label, the instruction that has it.
pub fn positions(code: &[Instr]) -> Vec<usize> {
    let mut positions = Vec::new();
    for (at, instr) in code.iter().enumerate() {
        if let Instr::Label(label) | Instr::Alternative { label, .. } = *instr {
            positions.resize(positions.len().max(label + 1), 0);
            positions[label] = at;
        }
    }
    positions
}

/// One for each instruction, and one for the end. Every jump goes forwards, so one pass backwards finds them.
pub fn needs(threaded: &Threaded, positions: &[usize]) -> Vec<Needs> {
    let mut all = vec![Needs::default(); threaded.code.len() + 1];
    for (at, instr) in threaded.code.iter().enumerate().rev() {
        let at_label = |label: Label| if label == BACKTRACK { Needs::default() } else { all[positions[label]] };
        all[at] = before(instr, all[at + 1], at_label, threaded);
    }
    all
}

fn before(instr: &Instr, after: Needs, at_label: impl Fn(Label) -> Needs, threaded: &Threaded) -> Needs {
    let at_any = |labels: &[Label]| labels.iter().fold(Needs::default(), |needs, &label| needs.or(at_label(label)));
    let mut needs = match instr {
        Instr::Call(..) | Instr::Execute { .. } | Instr::Proceed { .. } | Instr::Fail => Needs::default(),
        Instr::Interpret(_) | Instr::Alternative { .. } => Needs::default(),
        Instr::Jump(label) => at_label(*label),
        Instr::Test(_, _, _, otherwise, _) => after.or(at_label(*otherwise)),
        Instr::Chain(clauses) => at_any(clauses),
        Instr::Order(_, _, targets) => at_any(targets),
        Instr::Switch { cases, unbound, other, .. } => {
            cases.iter().fold(at_any(&[*unbound, *other]), |needs, &(_, label)| needs.or(at_label(label)))
        }
        _ => after,
    };
    match instr {
        Instr::Match(subject, _, args) => {
            needs.inspect(args);
            needs.inspect(&[*subject]);
        }
        Instr::Build(to, _, args) => {
            needs.write(*to);
            needs.take(args);
        }
        Instr::Evaluate(to, _, args) => {
            needs.write(*to);
            needs.inspect(args);
        }
        Instr::Literal(to, _) | Instr::Mark(to) => needs.write(*to),
        Instr::Unify(a, b) => needs.inspect(&[*a, *b]),
        Instr::Test(_, a, b, _, live) => {
            needs.inspect(&[*a, *b]);
            live.iter().for_each(|live| needs.may_suspend(live));
        }
        Instr::Move(moves) => {
            for &(to, from) in moves.iter().rev() {
                let is_inspected = needs.inspects(to);
                needs.write(to);
                if is_inspected { needs.inspect(&[from]) } else { needs.take(&[from]) }
            }
        }
        Instr::Builtin(builtin, args) if builtin.shortcut.is_some() => needs.inspect(args),
        Instr::Builtin(_, args) => needs.take(args),
        Instr::Save(_, registers) => needs.read(registers.iter().copied()),
        Instr::Call(pred, _) | Instr::Execute { pred, .. } => needs.read(0..(threaded.callee)(*pred).arity),
        Instr::Chain(_) => needs.read(0..threaded.arity),
        Instr::Interpret(_) => {
            needs.read(0..threaded.arity);
            needs.entry = true;
        }
        Instr::SaveEntryMark(_) | Instr::Cut(None) => needs.entry = true,
        Instr::Cut(Some(mark)) | Instr::SoftCut(mark) => needs.take(&[*mark]),
        Instr::Switch { on, .. } => needs.probe(*on),
        Instr::Order(a, b, _) => [*a, *b].into_iter().for_each(|probe| needs.probe(probe)),
        Instr::WakePoint(live) => needs.may_suspend(live),
        _ => {}
    }
    needs
}

/// For each instruction, a bit for each of the first slots that its clause has made a variable in. Such a slot holds a
/// reference, most often straight to its value.
pub fn variable_slots(code: &[Instr]) -> Vec<u64> {
    let mut slots = 0;
    let note = |instr: &Instr| {
        match instr {
            Instr::Clause(_) => slots = 0,
            Instr::Move(moves) => moves.iter().for_each(|&(_, from)| match from {
                Operand::NewY(slot) if slot < u64::BITS as usize => slots |= 1 << slot,
                _ => {}
            }),
            _ => {}
        }
        slots
    };
    code.iter().map(note).collect()
}
