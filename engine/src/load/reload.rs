//! Loading a dynamic predicate's clauses again, when the program has added to it since.
//!
//! As in SWI-Prolog, each clause that is read takes the place of the next equal one, even if that was asserted; so a
//! database that was saved to its own file does not double. Any other goes in where the reading has got to.

use crate::code::{PredId, Source};
use crate::machine::Machine;
use crate::term::{Cell, Record};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A clause as it was before the load.
pub struct Earlier {
    order: i64,
    record: Record,
    /// `None` for one of the file's own, which only marks a place.
    source: Option<Source>,
}

/// Erases a file's clauses of a predicate, and returns the marks of their places.
pub fn withdraw(m: &mut Machine, pred: PredId, file: u32) -> Vec<Earlier> {
    let own = m.db[pred].clauses.iter().filter(|(_, clause)| clause.source.file == file);
    let marks = own.map(|(_, clause)| Earlier { order: clause.order, record: clause.record.clone(), source: None });
    let marks = marks.collect();
    m.erase_where(pred, |source| source.file == file);
    marks
}

/// Holds the predicate's clauses out of the database, so it must be finished before any goal runs.
pub struct Merge {
    pred: PredId,
    earlier: Vec<Earlier>,
    /// How many of them have been dealt with.
    passed: usize,
    places: FxHashMap<Record, VecDeque<usize>>,
}

impl Merge {
    pub fn start(m: &mut Machine, pred: PredId, mut earlier: Vec<Earlier>) -> Merge {
        earlier.extend(m.db[pred].clauses.iter().map(|(_, clause)| Earlier {
            order: clause.order,
            record: clause.record.clone(),
            source: Some(clause.source),
        }));
        m.erase_where(pred, |_| true);
        earlier.sort_by_key(|clause| clause.order);
        let mut places = FxHashMap::<Record, VecDeque<usize>>::default();
        for (place, clause) in earlier.iter().enumerate() {
            places.entry(clause.record.clone()).or_default().push_back(place);
        }
        Merge { pred, earlier, passed: 0, places }
    }

    /// Puts back the clauses that belong before this one.
    pub fn make_way(&mut self, m: &mut Machine, head: Cell, body: Cell) {
        let roots = [m.args(head), &[body]].concat();
        let record = m.with_copy(&roots, false, |_, cells, _| Record::from_cells(cells));
        let Some(places) = self.places.get_mut(&record) else { return };
        if let Some(place) = std::iter::from_fn(|| places.pop_front()).find(|&place| place >= self.passed) {
            self.put_back(m, place);
            self.passed = place + 1;
        }
    }

    pub fn finish(self, m: &mut Machine) {
        self.put_back(m, self.earlier.len());
    }

    fn put_back(&self, m: &mut Machine, end: usize) {
        for Earlier { record, source, .. } in &self.earlier[self.passed..end] {
            if let Some(source) = *source {
                m.add_record(self.pred, record.cells(), source, crate::machine::Placement::Last);
            }
        }
    }
}
