//! Adding, finding and erasing clauses.

use super::Program;
use crate::code::{PredId, Source};
use crate::db::{Clauses, Cursor, Goal, Index, Key, Kind, Matches, Reading};
use crate::machine::Machine;
use crate::term::fault::{representation_error, type_error};
use crate::term::{Atom, Cell, Functor, Pending, Result, atoms};

/// A clause of more cells is checked against the limits before it is added, and its working memory is not kept.
const BIG_CLAUSE_CELLS: usize = 1 << 12;
/// Erasing a clause takes about as long as going through this many cells.
const ERASING_WORK: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    First,
    Last,
}

impl Program {
    /// `record` has the head's arguments and then the body as its roots.
    #[inline]
    pub fn add_record(&mut self, pred: PredId, record: &[Cell], source: Source, placement: Placement) -> u32 {
        self.clauses_changed(pred);
        self.db.with_clauses(pred, |clauses| clauses.add(record, source, placement == Placement::First))
    }

    #[inline]
    pub fn erase(&mut self, pred: PredId, slot: u32) {
        self.db.with_clauses(pred, |clauses| clauses.erase(slot));
        self.clauses_changed(pred);
    }

    /// See `Clauses::find_rows`. It also says false for a predicate that has other clauses.
    #[inline(always)]
    pub fn find_rows(&mut self, pred: PredId, args: &[Cell], matches: &mut Matches) -> bool {
        if !self[pred].clauses.are_rows() {
            return false;
        } else if self[pred].clauses.lacks_sieve() {
            self.db.with_clauses(pred, Clauses::make_sieve);
        }
        self[pred].clauses.find_rows(args, matches)
    }

    /// Erases the clauses from sources that `doomed` picks.
    pub fn erase_where(&mut self, pred: PredId, doomed: impl Fn(Source) -> bool) {
        let slots: Vec<u32> =
            self[pred].clauses.iter().filter(|(_, clause)| doomed(clause.source)).map(|(slot, _)| slot).collect();
        slots.into_iter().for_each(|slot| self.erase(pred, slot));
    }

    /// Leaves a predicate undefined, with the links to it in place.
    pub fn abolish(&mut self, pred: PredId) {
        self.erase_where(pred, |_| true);
        self.set_kind(pred, Kind::Undefined);
        let pred = &mut self[pred];
        (pred.file, pred.meta, pred.is_multifile, pred.is_discontiguous) = (0, None, false, false);
        (pred.closing_clause, pred.is_det, pred.is_transparent) = (None, false, false);
    }
}

impl Machine {
    /// A clause's head, its body and the head's module. A body from another module is qualified.
    #[inline]
    pub fn split_clause(&mut self, clause: Cell, module: Atom) -> Result<(Cell, Cell, Atom)> {
        let (clause, body_module) = self.heap.strip_module(clause, module);
        let Some((head, body)) = self.heap.split(clause, Functor::RULE) else {
            return Ok((clause, Cell::TRUE, body_module));
        };
        let (head, head_module) = self.heap.strip_module(head, body_module);
        if let Some((prefix, _)) = self.heap.split(head, Functor::COLON) {
            return Err(type_error("module", prefix));
        }
        let is_foreign = head_module != body_module && body != Cell::TRUE && !body.is_var();
        Ok((head, if is_foreign { self.heap.qualify(body, body_module) } else { body }, head_module))
    }

    /// `assertz/1` and `asserta/1`. Returns the predicate and the clause's slot.
    #[inline]
    pub fn assert(&mut self, clause: Cell, module: Atom, placement: Placement) -> Result<(PredId, u32)> {
        let (head, body, module) = self.split_clause(clause, module)?;
        let functor = self.heap.require_callable(head)?;
        if functor == Functor::new(atoms::MATCH_ARROW, 2) {
            return self.assert_rule(head, module, placement);
        }
        let body = self.heap.prepare_clause_body(body)?;
        let pred = self.dynamic_pred(module, functor)?;
        self.check_room_for_clauses()?;
        let slot = self.add_clause(pred, head, body, Source::default(), placement)?;
        if self.program[pred].closing_clause.is_some() {
            self.reopen_rules(pred);
        }
        Ok((pred, slot))
    }

    /// The body must be prepared.
    #[inline]
    pub fn add_clause(
        &mut self,
        pred: PredId,
        head: Cell,
        body: Cell,
        source: Source,
        placement: Placement,
    ) -> Result<u32> {
        let mut cells = std::mem::take(&mut self.program.scratch);
        cells.clear();
        let mut roots = Pending::new();
        self.heap.args(head).iter().for_each(|&arg| roots.push(self.heap.follow(arg)));
        roots.push(body);
        let is_flat = roots.iter().all(|cell| cell.is_immediate());
        if !is_flat {
            if self.heap.copy_out(&roots, false, &mut cells)
                && !(self.heap.cycles(head).is_empty() && self.heap.cycles(body).is_empty())
            {
                return Err(representation_error("acyclic_term"));
            }
            if cells.len() > BIG_CLAUSE_CELLS {
                self.reserve(size_of_val(&cells[..]))?;
            }
        }
        let record = if is_flat { &roots[..] } else { &cells };
        let slot = self.program.add_record(pred, record, source, placement);
        if cells.len() <= BIG_CLAUSE_CELLS {
            self.program.scratch = cells;
        }
        Ok(slot)
    }

    pub(super) fn add_system_clause(&mut self, clause: Cell) {
        let added = self.split_clause(clause, atoms::SYSTEM).and_then(|(head, body, module)| {
            let (functor, body) = (self.heap.require_callable(head)?, self.heap.prepare_body(body)?);
            let pred = self.pred(module, functor);
            self.program[pred].kind = Kind::Static;
            self.add_clause(pred, head, body, Source::default(), Placement::Last)
        });
        debug_assert!(added.is_ok(), "a built-in's clause is malformed");
    }

    /// Starts through the clauses that may match these followed arguments, after building any index that helps.
    pub(in crate::machine) fn start_clauses(
        &mut self,
        pred: PredId,
        args: &[Cell],
        reading: Reading,
    ) -> Result<Cursor> {
        loop {
            match self.program[pred].clauses.start(&Goal::new(&self.heap, args), reading) {
                Ok(cursor) => return Ok(cursor),
                Err(key) => self.build_index(pred, *key)?,
            }
        }
    }

    #[cold]
    pub(in crate::machine) fn build_index(&mut self, pred: PredId, key: Key) -> Result<()> {
        self.note_growth(self.program[pred].clauses.len() * Index::CLAUSE_BYTES);
        let index = self.program[pred].clauses.index_on(key, &|| self.check_clock())?;
        self.program.db.with_clauses(pred, |clauses| clauses.add_index(index));
        Ok(())
    }

    /// Erases the clauses whose heads unify with this one, which must have no attributed variables.
    pub fn retract_all(&mut self, pred: PredId, head: Cell) -> Result<()> {
        let args: Pending<Cell> = self.heap.args(head).iter().map(|&arg| self.heap.follow(arg)).collect();
        let mut rows = Matches::new();
        if self.program.find_rows(pred, &args, &mut rows) {
            return rows.iter().try_for_each(|&slot| self.erase_if_matching(pred, slot, &args));
        }
        let mut cursor = self.start_clauses(pred, &args, Reading::Heads)?;
        while let Some(slot) = self.program[pred].clauses.next(&mut cursor, &Goal::new(&self.heap, &args)) {
            self.erase_if_matching(pred, slot, &args)?;
        }
        Ok(())
    }

    fn erase_if_matching(&mut self, pred: PredId, slot: u32, args: &[Cell]) -> Result<()> {
        let (mark, record) = (self.heap.mark(), &self.program[pred].clauses.get(slot).record);
        let matches = self.heap.trial(|heap| (heap.match_clause(record, args.len(), args).is_some(), false));
        self.heap.release(mark);
        if matches {
            self.program.erase(pred, slot);
        }
        self.toil(ERASING_WORK)
    }

    pub fn clause_reference(&mut self, pred: PredId, slot: u32, order: i64) -> Cell {
        self.heap.compound(atoms::CLAUSE_REF, &[Cell::int(pred.0.into()), Cell::int(slot.into()), Cell::int(order)])
    }
}
