//! Calling a predicate that is declared with `det/1` or `module_transparent/1`.

use super::ARGUMENTS;
use super::dispatch::{Ip, Routine};
use crate::code::PredId;
use crate::machine::{Hook, Machine};
use crate::term::{Cell, atoms};

/// Marks the choice point under a call that must have one answer, which saves the predicate's number.
static NO_ANSWER: Routine = Routine::new(|m| {
    let [pred] = m.core.choice.cells();
    m.set_choice(m.core.choice.previous());
    m.complain_of_answers(pred, "fail")
});

static ANSWERED: Routine = Routine::new(|m| {
    let [mark, pred] = m.core.pop_frame();
    let is_last = m.core.marked(mark) == m.core.choice;
    m.soft_cut(mark);
    if is_last { m.proceed() } else { m.complain_of_answers(pred, "nondet") }
});

impl Machine {
    pub(super) fn run_declared(&mut self, pred: PredId) -> Ip {
        let definer = self.program.code.linkage(pred).definer;
        if self.program[definer].is_det {
            self.expect_one_answer(definer);
        }
        let (own, caller) = (&self.program[definer], self.program[pred].module);
        if !own.is_transparent || own.meta.is_some() || own.module == caller {
            return self.run_meta_predicate(pred);
        }
        let (owner, goal) = (own.module, self.goal_in_registers(definer));
        let goal = Hook::Transparent.goal(&mut self.heap, &[goal, owner.into(), caller.into()]);
        self.call(goal, atoms::SYSTEM)
    }

    fn expect_one_answer(&mut self, pred: PredId) {
        let (core, number) = (&mut self.core, Cell::int(pred.0.into()));
        // The check of a last call is its caller's, so that a loop stays in constant space.
        if core.continuation == ANSWERED.ip() && core.marked(core.frame.cell(1)) == core.choice {
            return;
        }
        core.x[ARGUMENTS] = number;
        self.push_choice(NO_ANSWER.ip(), ARGUMENTS..ARGUMENTS + 1);
        self.core.push_frame(&[self.core.mark(self.core.choice), number], ANSWERED.ip());
        self.core.entry_choice = self.core.choice;
    }

    #[cold]
    fn complain_of_answers(&mut self, pred: Cell, found: &str) -> Ip {
        let args = [
            self.qualified_indicator(PredId(pred.int_value() as u32)),
            self.heap.atom(found),
            self.heap.atom("property"),
        ];
        let goal = Hook::NotDet.goal(&mut self.heap, &args);
        self.call(goal, atoms::SYSTEM)
    }
}
