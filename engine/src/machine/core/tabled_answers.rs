//! What happens when a clause of a tabled predicate has found an answer.

use super::dispatch::{FAIL, Ip, Routine, SKIP};
use super::owners::Owned;
use crate::machine::Machine;
use crate::tabling::{Delay, Mode, Offer, Position};
use crate::term::fault::permission_error;
use crate::term::{Cell, Result, atoms};
use smallvec::SmallVec;

/// Its frame has the subgoal's position, and then the outputs.
pub static ANSWER_FOUND: Routine = Routine::new(|m| m.or_raise(Machine::take_answer));

/// Its frame is like that of `ANSWER_FOUND`, with the values that the modes have chosen.
static JOINED: Routine = Routine::new(|m| {
    m.or_raise(|m| {
        let position = m.store_answer()?;
        let delays = m.delays_of_answer(position)?;
        if let Offer::Rival(rival) = m.core.schedule.offer(&mut m.tables, position, &m.core.row.values, &delays) {
            m.core.schedule.improve(&mut m.tables, position, rival, &m.core.row.values);
        }
        Ok(FAIL.ip())
    })
});

/// Marks the choice point under the predicates of modes.
pub static JOINING: Routine = Routine::new(|_| SKIP.ip());

impl Machine {
    /// Puts the outputs of the current frame in the row, and gives the subgoal that they are for.
    #[inline(always)]
    fn store_answer(&mut self) -> Result<Position> {
        let frame = self.core.frame;
        let outputs = (2..frame.counted_cells() + 1).map(|at| frame.cell(at));
        if let Err(reason) = self.tables.transfer.store(&mut self.heap, outputs.clone(), &mut self.core.row) {
            let answer = self.heap.term("ret", &outputs.collect::<Vec<_>>());
            return Err(self.refusal(reason, answer));
        }
        Ok(frame.cell(1).int_value() as Position)
    }

    #[inline]
    fn take_answer(&mut self) -> Result<Ip> {
        let position = self.store_answer()?;
        let delays = self.delays_of_answer(position)?;
        match self.core.schedule.offer(&mut self.tables, position, &self.core.row.values, &delays) {
            Offer::Rival(rival) => self.weigh(position, rival),
            Offer::Settled if position == self.core.schedule.current() => Ok(self.drop_other_derivations()),
            _ => Ok(FAIL.ip()),
        }
    }

    #[inline(always)]
    fn delays_of_answer(&mut self, position: Position) -> Result<Vec<Delay>> {
        if self.is_undefined() { self.delays_of_undefined_answer(position) } else { Ok(Vec::new()) }
    }

    #[cold]
    fn delays_of_undefined_answer(&mut self, position: Position) -> Result<Vec<Delay>> {
        if self.core.schedule.modes(position).is_some() {
            let indicator = self.qualified_indicator(self.tables[self.core.schedule.table(position)].pred);
            let refusal = permission_error("aggregate", "undefined_answer", indicator);
            return Err(refusal.because("a table with modes takes only answers that are known to be true"));
        }
        Ok(self.heap.elements(self.delays())?.map(Delay::from_cell).collect())
    }

    fn drop_other_derivations(&mut self) -> Ip {
        if let Some(generator) = self.core.owners.all.iter().rfind(|owner| matches!(owner.owned, Owned::Generator)) {
            self.cut(self.core.choice_at(generator.level));
        }
        self.backtrack()
    }

    /// Chooses between the answer in the row and the one that the table has for its key.
    #[inline]
    fn weigh(&mut self, position: Position, rival: u32) -> Result<Ip> {
        let (schedule, row) = (&mut self.core.schedule, &self.core.row.values);
        let (old, last) = (self.tables[schedule.table(position)].answer(rival), row.len() - 1);
        let modes = schedule.modes(position).map_or(&[][..], |tabling| &tabling.modes);
        match if let [mode] = modes { mode.prefers(row[last], old[last]) } else { None } {
            Some(true) => schedule.improve(&mut self.tables, position, rival, row),
            Some(false) => {}
            None => return self.join(position, rival),
        }
        Ok(FAIL.ip())
    }

    /// As `weigh`, on the heap, where the modes' predicates can run.
    fn join(&mut self, position: Position, rival: u32) -> Result<Ip> {
        let Some(tabling) = self.core.schedule.modes(position).cloned() else { return Ok(FAIL.ip()) };
        let (frame, table) = (self.core.frame, self.core.schedule.table(position));
        let mut joined: SmallVec<[Cell; 8]> = (1..=frame.counted_cells()).map(|at| frame.cell(at)).collect();
        let key_width = joined.len() - 1 - tabling.modes.len();
        let mut goals = SmallVec::<[Cell; 2]>::new();
        self.core.loaded_variables.clear();
        for (at, output) in joined[1..].iter_mut().enumerate() {
            let (old, new) = (self.load_value(self.tables[table].answer(rival)[at])?, self.heap.follow(*output));
            match at.checked_sub(key_width).map(|at| &tabling.modes[at]) {
                // The keys are variants. This ties the old values to the variables of the new key.
                None => _ = self.heap.unify(old, new),
                Some(Mode::Min) if self.heap.compare(new, old).is_lt() => {}
                Some(Mode::Max) if self.heap.compare(new, old).is_gt() => {}
                Some(Mode::Min | Mode::Max) => *output = old,
                Some(&Mode::Lattice { module, name }) => {
                    *output = self.heap.var();
                    let goal = self.heap.compound(name, &[old, new, *output]);
                    goals.push(self.heap.qualify(goal, module));
                }
                Some(&Mode::PartialOrder { module, name }) => {
                    *output = self.heap.var();
                    let stays = self.heap.compound(name, &[old, new]);
                    let parts = [self.heap.qualify(stays, module), old, new, *output];
                    goals.push(self.heap.term("$either", &parts));
                }
            }
        }
        self.core.push_frame(&joined, JOINED.ip());
        let Some(all) = goals.into_iter().reduce(|first, next| self.heap.compound(atoms::COMMA, &[first, next])) else {
            return Ok(JOINED.ip());
        };
        self.push_choice(JOINING.ip(), 0..0);
        let once = self.heap.compound(atoms::ARROW, &[all, Cell::TRUE]);
        Ok(self.run_opaque_body(once, atoms::SYSTEM))
    }
}
