//! The program: its predicates, what their names refer to, and their code.

mod clauses;
mod compiling;
mod define;
mod link;
mod native;
mod occurs_check;
mod rules;

pub use clauses::Placement;
pub use link::{Linkage, Lookup, Target};
pub use native::{Native, NativeSettings};

use super::Catalogue;
use super::core::Code;
use crate::code::PredId;
use crate::compile::Hazards;
use crate::db::{Clauses, Db, Pred};
use crate::term::Cell;
use std::ops::{Index, IndexMut};

pub struct Program {
    pub db: Db,
    pub catalogue: &'static Catalogue,
    pub(super) code: Code,
    pub(super) hazards: Hazards,
    /// The flag `occurs_check` has been on, or a clause names it.
    may_check_occurs: bool,
    pub native: NativeSettings,
    /// The static predicates that are interpreted until their file has loaded.
    put_off: Vec<PredId>,
    /// Kept between asserts for its memory.
    scratch: Vec<Cell>,
}

impl Program {
    pub fn new(catalogue: &'static Catalogue, db: Db) -> Program {
        let (code, hazards, native, put_off, scratch) = Default::default();
        Program { db, catalogue, code, hazards, may_check_occurs: false, native, put_off, scratch }
    }

    /// The same predicates, none of which has been called yet.
    pub fn copy(&self) -> Program {
        let (code, put_off, scratch) = Default::default();
        let mut copy = Program {
            db: self.db.clone(),
            catalogue: self.catalogue,
            code,
            hazards: self.hazards,
            may_check_occurs: self.may_check_occurs,
            native: NativeSettings { cold_instructions: 0, ..self.native },
            put_off,
            scratch,
        };
        for pred in copy.db.ids() {
            copy.add_entry(pred);
            // The host may have leaked a query in place of dropping it.
            copy.db.with_clauses(pred, Clauses::finish_all);
        }
        copy
    }
}

impl Index<PredId> for Program {
    type Output = Pred;

    #[inline]
    fn index(&self, pred: PredId) -> &Pred {
        &self.db[pred]
    }
}

impl IndexMut<PredId> for Program {
    #[inline]
    fn index_mut(&mut self, pred: PredId) -> &mut Pred {
        &mut self.db[pred]
    }
}
