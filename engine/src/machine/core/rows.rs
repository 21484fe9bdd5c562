//! Calling a table of constants, such as a board, of which few rows match.
//!
//! The answers are copied into the choice point. So the call sees no later change, though it holds on to no clause,
//! and a cut has nothing to release.

use super::dispatch::{FAIL, Ip, Routine};
use crate::code::PredId;
use crate::db::Matches;
use crate::machine::{Machine, Purpose};
use crate::term::Cell;
use smallvec::SmallVec;

/// A choice point saves how many rows are left and how many variables there are. Then come the variables, and their
/// values in each row, the last row first.
const COUNTS: usize = 2;

static NEXT_ROW: Routine = Routine::new(|m| m.next_row());

impl Machine {
    /// As `iterate`, for followed arguments. `None` if that must do it.
    #[inline(always)]
    pub(super) fn go_through_rows(&mut self, pred: PredId, purpose: Purpose, arity: usize) -> Option<Ip> {
        let mut matches = Matches::new();
        if !self.program.find_rows(pred, &self.core.x[..arity], &mut matches) {
            return None;
        }
        match (&matches[..], purpose) {
            ([], _) => Some(FAIL.ip()),
            (&[slot], Purpose::Call) => Some(self.only_row(pred, slot, arity)),
            (&[slot], _) => Some(self.try_clause(pred, purpose, slot, |_| {})),
            (slots, Purpose::Call) => Some(self.first_row(pred, slots, arity)),
            _ => None,
        }
    }

    #[inline(always)]
    fn only_row(&mut self, pred: PredId, slot: u32, arity: usize) -> Ip {
        let mut pairs = self.core.x[..arity].iter().zip(self.program[pred].clauses.get(slot).record.cells());
        let matches = pairs.all(|(&arg, &own)| !arg.is_var() || self.heap.unify_with_constant(arg, own));
        if matches { self.proceed() } else { FAIL.ip() }
    }

    fn first_row(&mut self, pred: PredId, slots: &[u32], arity: usize) -> Ip {
        let open: SmallVec<[usize; 8]> = (0..arity).filter(|&at| self.core.x[at].is_var()).collect();
        let (choice, width) = (self.open_choice(NEXT_ROW.ip(), COUNTS + open.len() * (1 + slots.len())), open.len());
        choice.set_cell(0, Cell::size(slots.len()));
        choice.set_cell(1, Cell::size(width));
        let clauses = &self.program[pred].clauses;
        let rows = slots.iter().rev().map(|&slot| clauses.get(slot).record.cells());
        for (number, row) in std::iter::once(&self.core.x[..]).chain(rows).enumerate() {
            open.iter()
                .enumerate()
                .for_each(|(column, &at)| choice.set_cell(COUNTS + number * width + column, row[at]));
        }
        self.next_row()
    }

    #[inline(always)]
    fn next_row(&mut self) -> Ip {
        let choice = self.core.choice;
        let [left, width] = choice.cells().map(Cell::index);
        choice.set_cell(0, Cell::size(left - 1));
        if left == 1 {
            self.set_choice(choice.previous());
        }
        let mut vars = COUNTS..COUNTS + width;
        let matches = vars.all(|at| self.heap.unify_with_constant(choice.cell(at), choice.cell(at + left * width)));
        if matches { self.proceed() } else { FAIL.ip() }
    }
}
