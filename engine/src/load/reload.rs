//! Loading a predicate's clauses again, when the program or other files have added to it since.
//!
//! As in SWI-Prolog, each clause that is read takes the place of the next equal one, even if that was asserted; so a
//! database that was saved to its own file does not double. Any other goes in where the reading has got to.
//! In a multifile predicate, a file's clauses replace only its own, and stay among the others where those were.

use crate::code::{PredId, Source};
use crate::machine::{Machine, Placement};
use crate::term::{Cell, Record};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A clause as it was before the load.
pub struct Earlier {
    order: i64,
    record: Record,
    /// Its slot and source. One of the file's own has none, and only marks a place.
    stored: Option<(u32, Source)>,
}

/// Erases a file's clauses of a predicate, and returns the marks of their places.
pub fn withdraw(m: &mut Machine, pred: PredId, file: u32) -> Vec<Earlier> {
    let own = m.program[pred].clauses.iter().filter(|(_, clause)| clause.source.file == file);
    let marks = own.map(|(_, clause)| Earlier { order: clause.order, record: clause.record.clone(), stored: None });
    let marks = marks.collect();
    m.program.erase_where(pred, |source| source.file == file);
    marks
}

/// While it is open it holds the clauses that it has not passed out of the database, so no goal may run.
pub struct Merge {
    pred: PredId,
    earlier: Vec<Earlier>,
    /// How many of them have been dealt with.
    passed: usize,
    places: FxHashMap<Record, VecDeque<usize>>,
}

impl Merge {
    /// It starts closed.
    pub fn new(m: &Machine, pred: PredId, mut earlier: Vec<Earlier>) -> Merge {
        earlier.extend(m.program[pred].clauses.iter().map(|(slot, clause)| Earlier {
            order: clause.order,
            record: clause.record.clone(),
            stored: Some((slot, clause.source)),
        }));
        earlier.sort_by_key(|clause| clause.order);
        let mut places = FxHashMap::<Record, VecDeque<usize>>::default();
        let may_replace = |clause: &Earlier| !m.program[pred].is_multifile || clause.stored.is_none();
        for (place, clause) in earlier.iter().enumerate().filter(|(_, clause)| may_replace(clause)) {
            places.entry(clause.record.clone()).or_default().push_back(place);
        }
        let passed = earlier.iter().position(may_replace).unwrap_or(earlier.len());
        Merge { pred, earlier, passed, places }
    }

    pub fn open(&mut self, m: &mut Machine) {
        for clause in &mut self.earlier[self.passed..] {
            // A directive may have retracted it meanwhile.
            clause.stored = clause.stored.filter(|&(slot, _)| m.program[self.pred].clauses.holds(slot, clause.order));
            clause.stored.into_iter().for_each(|(slot, _)| m.program.erase(self.pred, slot));
        }
    }

    /// Puts back the clauses that belong before this one.
    pub fn make_way(&mut self, m: &mut Machine, head: Cell, body: Cell) {
        let roots = [m.heap.args(head), &[body]].concat();
        let record = m.heap.with_copy(&roots, false, |_, cells, _| Record::from_cells(cells));
        let Some(places) = self.places.get_mut(&record) else { return };
        if let Some(place) = std::iter::from_fn(|| places.pop_front()).find(|&place| place >= self.passed) {
            self.put_back(m, place);
            self.passed = place + 1;
        }
    }

    pub fn close(&mut self, m: &mut Machine) {
        self.put_back(m, self.earlier.len());
    }

    fn put_back(&mut self, m: &mut Machine, end: usize) {
        for Earlier { order, record, stored } in &mut self.earlier[self.passed..end] {
            if let Some((slot, source)) = stored {
                *slot = m.program.add_record(self.pred, record.cells(), *source, Placement::Last);
                *order = m.program[self.pred].clauses.get(*slot).order;
            }
        }
    }
}
