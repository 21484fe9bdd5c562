//! Where each variable is at a point of the code, and how to shuffle registers.

use super::ir::{Value, Var, VarSet};
use crate::code::{Live, Operand, Register, Slot};

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub register: Option<Register>,
    pub slot: Option<Slot>,
    /// The slot that it must go to, because branches that join will look for it there.
    pub promised_slot: Option<Slot>,
}

#[derive(Clone)]
pub struct Places {
    pub of: Vec<Place>,
    pub has_frame: bool,
    /// A slot is written once on each path, so a choice point never finds one changed.
    pub next_slot: Slot,
    /// No call has been made yet, so the machine still knows where the clause's cuts go.
    pub knows_entry: bool,
}

impl Places {
    pub fn at_entry(arity: usize, variables: usize) -> Places {
        let of =
            (0..variables).map(|var| Place { register: (var < arity).then_some(var), ..Place::default() }).collect();
        Places { of, has_frame: false, next_slot: 0, knows_entry: true }
    }

    /// `None` for a variable that has no value yet.
    pub fn operand(&self, value: Value) -> Option<Operand> {
        match value {
            Value::Const(cell) => Some(Operand::Const(cell)),
            Value::Var(var) => self.of[var].register.map(Operand::X).or(self.of[var].slot.map(Operand::Y)),
        }
    }

    pub fn has_value(&self, var: Var) -> bool {
        self.operand(Value::Var(var)).is_some()
    }

    /// A register that no live variable is in: the preferred one, or else the lowest from `first` on.
    pub fn free_register(&self, live: &VarSet, preferred: Option<Register>, first: Register) -> Register {
        let mut taken = VarSet::default();
        live.iter().filter_map(|var| self.of[var].register).for_each(|register| _ = taken.insert(register));
        preferred.into_iter().chain(first..).find(|&register| !taken.contains(register)).unwrap_or(first)
    }

    pub fn take_slot(&mut self, var: Var) -> Slot {
        let slot = self.of[var].promised_slot.unwrap_or(self.next_slot);
        self.next_slot = self.next_slot.max(slot + 1);
        self.of[var].slot = Some(slot);
        slot
    }

    pub fn forget_registers(&mut self) {
        self.of.iter_mut().for_each(|place| place.register = None);
        self.knows_entry = false;
    }

    pub fn slots(&self, live: &VarSet) -> Vec<Slot> {
        live.iter().filter_map(|var| self.of[var].slot).collect()
    }

    pub fn live(&self, live: &VarSet) -> Live {
        let registers = live.iter().filter_map(|var| self.of[var].register).collect();
        Live { registers, slots: self.slots(live), has_frame: self.has_frame }
    }
}

/// Orders moves that are meant to happen at once, so that none overwrites what a later one reads.
pub fn sequence(mut moves: Vec<(Register, Operand)>, spare: Register) -> Vec<(Register, Operand)> {
    moves.retain(|&(to, from)| from != Operand::X(to));
    let mut ordered = Vec::with_capacity(moves.len());
    while let Some(&(blocked, _)) = moves.first() {
        match moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != Operand::X(to))) {
            Some(ready) => ordered.push(moves.remove(ready)),
            None => {
                ordered.push((spare, Operand::X(blocked)));
                moves
                    .iter_mut()
                    .filter(|(_, from)| *from == Operand::X(blocked))
                    .for_each(|(_, from)| *from = Operand::X(spare));
            }
        }
    }
    ordered
}
