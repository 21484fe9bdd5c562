//! Running clauses straight from the database: for predicates that change, big tables, `clause/2` and `retract/1`.

use super::dispatch::{FAIL, Ip, Routine};
use super::owners::{Owned, Owner};
use crate::code::PredId;
use crate::db::{Cursor, Goal, Kind, Reading};
use crate::machine::{Machine, Purpose};
use crate::term::{Atom, Cell, Record};

/// After the arguments, the registers have the body to match and the clause reference, unless the purpose is a call.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub pred: PredId,
    cursor: Cursor,
    purpose: Purpose,
    proviso: Option<Proviso>,
}

/// The cursor goes by the inside of arguments, which an update may change before the next clause is tried.
#[derive(Clone, Copy)]
struct Proviso {
    hash: u64,
    last_tried: u32,
}

impl Iteration {
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.cursor.is_spent() && self.proviso.is_none()
    }
}

static NEXT_CLAUSE: Routine = Routine::new(|m| {
    let core = &mut m.core;
    core.restore_registers(core.choice, 0);
    core.entry_choice = core.choice.previous();
    let Some(Owner { owned: Owned::Clauses(iteration), .. }) = core.owners.all.last_mut() else { return FAIL.ip() };
    let pred = &m.program[iteration.pred];
    let goal = Goal::new(&m.heap, &core.x[..pred.functor.arity()]);
    if let Some(Proviso { hash, last_tried }) = iteration.proviso
        && pred.clauses.inner_hash(&iteration.cursor, &goal) != Some(hash)
    {
        pred.clauses.widen(&mut iteration.cursor, last_tried, &goal);
        iteration.proviso = None;
    }
    let Some(slot) = pred.clauses.next(&mut iteration.cursor, &goal) else {
        m.cut(m.core.entry_choice);
        return FAIL.ip();
    };
    iteration.proviso.iter_mut().for_each(|proviso| proviso.last_tried = slot);
    let (pred, purpose) = (iteration.pred, iteration.purpose);
    if !iteration.is_over() {
        return m.try_clause(pred, purpose, slot, |_| {});
    }
    // The clause may be an erased one, which must not be freed before it has been read.
    m.core.disown();
    m.set_choice(m.core.entry_choice);
    m.try_clause(pred, purpose, slot, |m| m.program.db.with_clauses(pred, |clauses| clauses.finish()))
});

impl Machine {
    /// Goes through the clauses that match a head, and the terms after it.
    #[inline]
    pub(super) fn match_clauses(&mut self, pred: PredId, head: Cell, rest: [Cell; 2], purpose: Purpose) -> Ip {
        let args = self.heap.args(head);
        assert!(args.len() == self.program[pred].functor.arity() && purpose != Purpose::Call);
        self.core.x.iter_mut().zip(args.iter().chain(&rest)).for_each(|(register, &arg)| *register = arg);
        self.iterate(pred, purpose)
    }

    pub(super) fn iterate(&mut self, pred: PredId, purpose: Purpose) -> Ip {
        let arity = self.program[pred].functor.arity();
        self.core.x[..arity].iter_mut().for_each(|arg| *arg = self.heap.follow(*arg));
        self.go_through_rows(pred, purpose, arity).unwrap_or_else(|| self.go_through_clauses(pred, purpose))
    }

    #[inline(never)]
    fn go_through_clauses(&mut self, pred: PredId, purpose: Purpose) -> Ip {
        let definition = &self.program[pred];
        let (arity, clauses) = (definition.functor.arity(), &definition.clauses);
        let goal = Goal::new(&self.heap, &self.core.x[..arity]);
        // As in SWI-Prolog, a static rule's opening unifications count as its head's.
        let has_openings = definition.kind == Kind::Static && purpose == Purpose::Call && clauses.rules() > 0;
        let mut cursor = match clauses.start(&goal, if has_openings { Reading::Openings } else { Reading::Heads }) {
            Ok(cursor) => cursor,
            Err(key) => return self.iterate_with_index(pred, purpose, *key),
        };
        let Some(slot) = clauses.next(&mut cursor, &goal) else { return FAIL.ip() };
        let may_change =
            self.program.hazards.lasting_updates && self.program.hazards_in(definition.module).lasting_updates;
        let hash = if may_change { clauses.inner_hash(&cursor, &goal) } else { None };
        let iteration =
            Iteration { pred, cursor, purpose, proviso: hash.map(|hash| Proviso { hash, last_tried: slot }) };
        if !iteration.is_over() {
            self.program[pred].clauses.suspend(&cursor);
            self.push_choice(NEXT_CLAUSE.ip(), 0..if purpose == Purpose::Call { arity } else { arity + 2 });
            self.core.own(Owned::Clauses(iteration));
        }
        self.try_clause(pred, purpose, slot, |_| {})
    }

    #[cold]
    fn iterate_with_index(&mut self, pred: PredId, purpose: Purpose, key: crate::db::Key) -> Ip {
        match self.build_index(pred, key) {
            Ok(()) => self.iterate(pred, purpose),
            Err(fault) => self.raise(*fault, None),
        }
    }

    #[inline(always)]
    pub(super) fn try_clause(
        &mut self,
        pred: PredId,
        purpose: Purpose,
        slot: u32,
        done_reading: impl FnOnce(&mut Machine),
    ) -> Ip {
        let definition = &self.program[pred];
        let (arity, module, clause) = (definition.functor.arity(), definition.module, definition.clauses.get(slot));
        let (order, terms) = (clause.order, &self.core.x[..arity + usize::from(purpose != Purpose::Call)]);
        let body = self.heap.match_clause(&clause.record, arity, terms);
        if body.is_some() && purpose == Purpose::Retract {
            self.program.erase(pred, slot);
        }
        done_reading(self);
        match (body, purpose) {
            (None, _) => FAIL.ip(),
            (Some(body), Purpose::Call) if body != Cell::TRUE => {
                self.run_body(body, module, self.core.mark(self.core.entry_choice))
            }
            (_, Purpose::Refer) => {
                let reference = self.clause_reference(pred, slot, order);
                if self.heap.unify(self.core.x[arity + 1], reference) { self.proceed() } else { FAIL.ip() }
            }
            _ => self.proceed(),
        }
    }

    /// Runs a clause that was too big to compile.
    pub(super) fn interpret(&mut self, record: &Record, arity: usize, module: Atom) -> Ip {
        match self.heap.match_clause(record, arity, &self.core.x[..arity]) {
            Some(body) => self.run_body(body, module, self.core.mark(self.core.entry_choice)),
            None => FAIL.ip(),
        }
    }
}
