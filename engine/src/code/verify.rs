//! Checks what the handlers take on trust: that code reads only the registers and slots that it has written, tells
//! the collector of no others, and leaves each frame that it makes.

use super::{BACKTRACK, Instr, Label, Live, Operand, Probe, REGISTERS, Register, Slot};
use rustc_hash::{FxHashMap, FxHashSet};

/// What holds on every path to an instruction.
#[derive(Clone, Default)]
struct Written {
    registers: FxHashSet<Register>,
    slots: FxHashSet<Slot>,
    frame_size: Option<usize>,
}

type Verdict = Result<(), String>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(complaint()) }
}

impl Written {
    fn set(&mut self, register: Register) -> Verdict {
        self.registers.insert(register);
        require(register < REGISTERS, || format!("there is no x{register}"))
    }

    fn set_slot(&mut self, slot: Slot) -> Verdict {
        self.slots.insert(slot);
        require(Some(slot) < self.frame_size, || format!("y{slot} is outside the frame"))
    }

    fn take(&mut self, operands: impl IntoIterator<Item = Operand>) -> Verdict {
        operands.into_iter().try_for_each(|operand| match operand {
            Operand::X(register) => require(self.registers.contains(&register), || format!("x{register} is not set")),
            Operand::Y(slot) => require(self.slots.contains(&slot), || format!("y{slot} is not set")),
            Operand::Const(cell) => require(cell.is_immediate(), || "a constant points at the heap".into()),
            Operand::NewX(register) => self.set(register),
            Operand::NewY(slot) => self.set_slot(slot),
        })
    }

    fn probe(&mut self, probe: Probe) -> Verdict {
        match probe {
            Probe::Argument(register) | Probe::Inside(register, ..) => self.take([Operand::X(register)]),
            Probe::Const(cell) => self.take([Operand::Const(cell)]),
        }
    }

    fn has_frame(&self, expected: bool) -> Verdict {
        require(self.frame_size.is_some() == expected, || "it is wrong about having a frame".into())
    }

    /// At a call or an alternative, only these slots are left.
    fn keep_only(&mut self, slots: &[Slot]) -> Verdict {
        self.has_frame(true)?;
        self.take(slots.iter().copied().map(Operand::Y))?;
        (self.registers, self.slots) = (FxHashSet::default(), slots.iter().copied().collect());
        Ok(())
    }

    fn holds(&mut self, live: &Live) -> Verdict {
        self.has_frame(live.has_frame)?;
        self.take(live.registers.iter().copied().map(Operand::X).chain(live.slots.iter().copied().map(Operand::Y)))
    }
}

/// Every jump goes forwards, so one pass sees all the ways to a label before the label.
#[derive(Default)]
struct Jumps(FxHashMap<Label, Written>);

impl Jumps {
    fn add(&mut self, labels: impl IntoIterator<Item = Label>, state: &Written) -> Verdict {
        labels.into_iter().filter(|&label| label != BACKTRACK).try_for_each(|label| {
            let known = self.0.entry(label).or_insert_with(|| state.clone());
            known.registers.retain(|register| state.registers.contains(register));
            known.slots.retain(|slot| state.slots.contains(slot));
            known.has_frame(state.frame_size.is_some())
        })
    }
}

/// Says whether control goes on to the next instruction.
fn step(instr: &Instr, state: &mut Written, jumps: &mut Jumps) -> Result<bool, String> {
    match instr {
        Instr::Match(subject, _, args) => state.take(std::iter::once(*subject).chain(args.iter().copied()))?,
        Instr::Build(to, _, args) | Instr::Evaluate(to, _, args) => {
            state.take(args.iter().copied()).and(state.set(*to))?
        }
        Instr::Literal(to, _) | Instr::Mark(to) => state.set(*to)?,
        Instr::Unify(a, b) => state.take([*a, *b])?,
        Instr::Move(moves) => moves.iter().try_for_each(|&(to, from)| state.take([from]).and(state.set(to)))?,
        Instr::Test(_, a, b, otherwise, live) => {
            state.take([*a, *b])?;
            live.iter().try_for_each(|live| state.holds(live))?;
            jumps.add([*otherwise], state)?;
        }
        Instr::Builtin(_, args) => state.take(args.iter().copied())?,
        Instr::Allocate(size) => {
            state.has_frame(false)?;
            state.frame_size = Some(*size);
        }
        Instr::Save(first, registers) => {
            state.take(registers.iter().copied().map(Operand::X))?;
            (*first..first + registers.len()).try_for_each(|slot| state.set_slot(slot))?;
        }
        Instr::SaveEntryMark(slot) => state.set_slot(*slot)?,
        Instr::Call(_, slots) | Instr::Alternative { slots, .. } => state.keep_only(slots)?,
        Instr::Cut(mark) => state.take(*mark)?,
        Instr::SoftCut(mark) => state.take([*mark])?,
        Instr::Choice(label) => jumps.add([*label], state)?,
        Instr::WakePoint(live) => state.holds(live)?,
        Instr::Label(_) | Instr::Clause(_) | Instr::OfGoal(_) => {}
        #[cfg(native)]
        Instr::Visit { .. } => {}
        Instr::Execute { has_frame, .. } | Instr::Proceed { has_frame } => {
            return state.has_frame(*has_frame).map(|()| false);
        }
        Instr::Fail | Instr::Interpret(_) => return Ok(false),
        Instr::Jump(label) => return jumps.add([*label], state).map(|()| false),
        Instr::Chain(clauses) => return jumps.add(clauses.iter().copied(), state).map(|()| false),
        Instr::Switch { on, cases, unbound, other } => {
            let targets = cases.iter().map(|&(_, label)| label).chain([*unbound, *other]);
            return state.probe(*on).and(jumps.add(targets, state)).map(|()| false);
        }
        Instr::Order(a, b, targets) => {
            return state.probe(*a).and(state.probe(*b)).and(jumps.add(*targets, state)).map(|()| false);
        }
    }
    Ok(true)
}

/// Says what is wrong, and at which instruction.
pub fn verify(code: &[Instr], arity: usize) -> Verdict {
    let (mut reached, mut jumps) =
        (Some(Written { registers: (0..arity).collect(), ..Written::default() }), Jumps::default());
    for (at, instr) in code.iter().enumerate() {
        let place = |complaint: String| format!("instruction {at}: {complaint}");
        if let Instr::Label(label) | Instr::Alternative { label, .. } = instr {
            reached.iter().try_for_each(|state| jumps.add([*label], state)).map_err(place)?;
            reached = jumps.0.remove(label);
        }
        if let Some(state) = &mut reached
            && !step(instr, state, &mut jumps).map_err(place)?
        {
            reached = None;
        }
    }
    require(reached.is_none(), || "control runs off the end".into())?;
    require(jumps.0.is_empty(), || "a jump goes back, or to no label".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::{PredId, listing};
    use crate::term::{Atoms, Cell, Functor};

    #[test]
    fn faulty_code_is_refused_with_its_place() {
        let (done, call) = (|has_frame| Instr::Proceed { has_frame }, |slots| Instr::Call(PredId(0), slots));
        let same = || Instr::Unify(Operand::X(0), Operand::X(0));
        for (code, complaint) in [
            (vec![Instr::Unify(Operand::X(0), Operand::X(1)), done(false)], "instruction 0: x1 is not set"),
            (vec![Instr::Allocate(1), call(vec![]), same(), done(true)], "instruction 2: x0 is not set"),
            (vec![Instr::Allocate(1), call(vec![0]), done(true)], "instruction 1: y0 is not set"),
            (vec![Instr::Allocate(1), Instr::Save(1, vec![0]), done(true)], "instruction 1: y1 is outside the frame"),
            (vec![Instr::Allocate(0), done(false)], "instruction 1: it is wrong about having a frame"),
            (vec![Instr::Label(1), Instr::Jump(1)], "a jump goes back, or to no label"),
            (vec![same()], "control runs off the end"),
        ] {
            assert_eq!(verify(&code, 1), Err(complaint.into()));
        }
    }

    #[test]
    fn sound_code_passes_and_prints() {
        let pair = vec![Operand::NewX(1), Operand::Const(Cell::NIL)];
        let code = [Instr::Match(Operand::X(0), Functor::LIST, pair), Instr::Fail];
        assert_eq!(verify(&code, 1), Ok(()));
        assert_eq!(listing(&code, &Atoms::new()), "   0  Match x0 = [|](new x1, [])\n   1  Fail\n");
    }
}
