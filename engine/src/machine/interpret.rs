//! Running clauses straight from the database: for predicates that change, big tables, `clause/2` and `retract/1`.

use super::Machine;
use super::dispatch::{FAIL, Ip, Routine};
use super::owners::{Owned, Owner};
use crate::code::PredId;
use crate::db::{Cursor, Goal};
use crate::term::{Atom, Cell, Heap, Record, atoms};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Call,
    /// The register after the arguments has the body to match.
    Inspect,
    /// And the one after that has the clause reference.
    Refer,
    Retract,
}

#[derive(Clone, Copy)]
pub struct Iteration {
    pub pred: PredId,
    cursor: Cursor,
    purpose: Purpose,
}

static NEXT_CLAUSE: Routine = Routine::new(|m| {
    m.restore_registers(m.choice, 0);
    m.entry_choice = m.choice.previous();
    let Some(Owner { owned: Owned::Clauses(iteration), .. }) = m.owners.last_mut() else { return FAIL.ip() };
    let pred = &m.db[iteration.pred];
    let Some(slot) = pred.clauses.next(&mut iteration.cursor, &Goal::new(&m.heap, &m.x[..pred.functor.arity()])) else {
        return FAIL.ip();
    };
    let iteration = *iteration;
    if !iteration.cursor.is_spent() {
        return m.try_clause(&iteration, slot, |_| {});
    }
    // The clause may be an erased one, which must not be freed before it has been read.
    m.disown();
    m.set_choice(m.entry_choice);
    m.try_clause(&iteration, slot, |m| m.db.with_clauses(iteration.pred, |clauses| clauses.finish()))
});

/// Unifies the first roots of a record with `terms`, and returns its root after the arguments: the body.
#[inline(always)]
fn match_clause(heap: &mut Heap, record: &Record, arity: usize, terms: &[Cell]) -> Option<Cell> {
    let cells = record.cells();
    if cells.len() == arity + 1 && cells.iter().all(|cell| cell.is_immediate()) {
        return terms
            .iter()
            .zip(cells)
            .all(|(&term, &own)| term == own || heap.unify(term, own))
            .then_some(cells[arity]);
    }
    let start = heap.extend_relocated(cells);
    terms
        .iter()
        .enumerate()
        .all(|(at, &term)| heap.unify(heap.cells()[start + at], term))
        .then(|| heap.cells()[start + arity])
}

impl Machine {
    /// Goes through the clauses that match a head, and for all but `Call` the terms after it.
    #[inline]
    pub fn match_clauses(&mut self, pred: PredId, head: Cell, rest: [Cell; 2], purpose: Purpose) -> Ip {
        let args = self.heap.args(head);
        self.x.iter_mut().zip(args.iter().chain(&rest)).for_each(|(register, &arg)| *register = arg);
        self.iterate(pred, purpose)
    }

    pub(super) fn iterate(&mut self, pred: PredId, purpose: Purpose) -> Ip {
        let arity = self.db[pred].functor.arity();
        self.x[..arity].iter_mut().for_each(|arg| *arg = self.heap.follow(*arg));
        let goal = Goal::new(&self.heap, &self.x[..arity]);
        let (slot, cursor) = self.db.with_clauses(pred, |clauses| {
            let mut cursor = clauses.start(&goal);
            (clauses.next(&mut cursor, &goal), cursor)
        });
        let Some(slot) = slot else { return FAIL.ip() };
        let iteration = Iteration { pred, cursor, purpose };
        if !cursor.is_spent() {
            self.db[pred].clauses.suspend(&cursor);
            self.push_choice(NEXT_CLAUSE.ip(), 0..if purpose == Purpose::Call { arity } else { arity + 2 });
            self.own(Owned::Clauses(iteration));
        }
        self.try_clause(&iteration, slot, |_| {})
    }

    #[inline(always)]
    fn try_clause(
        &mut self,
        &Iteration { pred, purpose, .. }: &Iteration,
        slot: u32,
        done_reading: impl FnOnce(&mut Machine),
    ) -> Ip {
        let definition = &self.db[pred];
        let (arity, module, clause) = (definition.functor.arity(), definition.module, definition.clauses.get(slot));
        let (order, terms) = (clause.order, &self.x[..arity + usize::from(purpose != Purpose::Call)]);
        let body = match_clause(&mut self.heap, &clause.record, arity, terms);
        if body.is_some() && purpose == Purpose::Retract {
            self.erase(pred, slot);
        }
        done_reading(self);
        match (body, purpose) {
            (None, _) => FAIL.ip(),
            (Some(body), Purpose::Call) if body != Cell::TRUE => {
                self.run_body(body, module, self.mark(self.entry_choice))
            }
            (_, Purpose::Refer) => {
                let reference = self.clause_reference(pred, slot, order);
                if self.heap.unify(self.x[arity + 1], reference) { self.proceed() } else { FAIL.ip() }
            }
            _ => self.proceed(),
        }
    }

    /// `retractall/1`. Only attributed variables make it a goal that must be run.
    pub fn retract_all(&mut self, pred: PredId, head: Cell) -> super::Flow {
        let arity = self.db[pred].functor.arity();
        if !self.all_subterms(head, |cell| !cell.is(crate::term::Tag::Attributed)) {
            let (head, body) = (self.heap.qualify(head, self.db[pred].module), self.var());
            let clause = self.compound(atoms::NECK, &[head, body]);
            let retract = self.term("retract", &[clause]);
            return super::Flow::Call(self.term("forall", &[retract, Cell::TRUE]));
        }
        (0..arity).for_each(|at| self.x[at] = self.heap.arg(head, at));
        let mut cursor = self.db.with_clauses(pred, |clauses| clauses.start(&Goal::new(&self.heap, &self.x[..arity])));
        while let Some(slot) = self.db[pred].clauses.next(&mut cursor, &Goal::new(&self.heap, &self.x[..arity])) {
            let (top, record) = (self.heap.top, &self.db[pred].clauses.get(slot).record);
            let matches =
                self.heap.trial(|heap| (match_clause(heap, record, arity, &self.x[..arity]).is_some(), false));
            self.heap.top = top;
            if matches {
                self.erase(pred, slot);
            }
        }
        super::Flow::Succeed
    }

    pub fn clause_reference(&mut self, pred: PredId, slot: u32, order: i64) -> Cell {
        self.compound(atoms::CLAUSE_REF, &[Cell::int(pred.0.into()), Cell::int(slot.into()), Cell::int(order)])
    }

    /// Runs a clause that was too big to compile.
    pub(super) fn interpret(&mut self, record: &Record, arity: usize, module: Atom) -> Ip {
        match match_clause(&mut self.heap, record, arity, &self.x[..arity]) {
            Some(body) => self.run_body(body, module, self.mark(self.entry_choice)),
            None => FAIL.ip(),
        }
    }
}
