//! The machine's care of its tables: the delays of the running derivation, abolishing, and sweeping.

use super::tabled_calls::NEXT_ANSWER;
use crate::code::PredId;
use crate::machine::Machine;
use crate::tabling::{Delay, TableId, Tables, Tabling, Unstorable};
use crate::term::fault::{resource_error, type_error};
use crate::term::{Cell, Fault, Result, Store, atoms};
use std::sync::Arc;

impl Machine {
    /// The list of what the running derivation has taken for granted.
    #[inline(always)]
    pub fn delays(&self) -> Cell {
        self.heap.at(self.core.delays.index() + 1)
    }

    /// Until backtracking.
    #[inline]
    pub fn set_delays(&mut self, delays: Cell) {
        if delays != self.delays() {
            self.heap.assign(self.core.delays.index() + 1, delays);
        }
    }

    /// Whether the running derivation, or the answer that it has reached, is neither true nor false so far.
    #[inline(always)]
    pub fn is_undefined(&self) -> bool {
        self.delays() != Cell::NIL
    }

    pub(super) fn add_delay(&mut self, delay: Delay) {
        let delays = self.heap.compound(atoms::CONS, &[delay.to_cell(), self.delays()]);
        self.set_delays(delays);
    }

    /// A table's value as a term, with `Core::loaded_variables` for its variables.
    #[inline(always)]
    pub(super) fn load_value(&mut self, value: Cell) -> Result<Cell> {
        if value.is_immediate() {
            return Ok(value);
        }
        let most_cells = self.most_cells_in_copy();
        let term = self.tables.transfer.load(&mut self.heap, value, &mut self.core.loaded_variables, most_cells);
        term.ok_or_else(|| resource_error("memory"))
    }

    #[cold]
    pub(super) fn refusal(&mut self, reason: Unstorable, term: Cell) -> Box<Fault> {
        match reason {
            Unstorable::Attributed => type_error("free_of_attvar", term).because("a table cannot hold constraints"),
            Unstorable::Cyclic => type_error("acyclic_term", term).because("a table cannot hold a cyclic term"),
        }
    }

    /// Has a predicate's calls go through tables, or no longer. Its old tables are dropped.
    pub fn set_tabling(&mut self, pred: PredId, tabling: Option<Tabling>) {
        if std::mem::replace(&mut self.program[pred].tabling, tabling.map(Arc::new)).is_some() {
            self.abolish_tables_of(pred);
        }
        self.program.reset(pred);
    }

    /// The call that a table is for.
    pub fn tabled_call(&mut self, table: TableId) -> Result<Cell> {
        let definition = &self.program[self.tables[table].pred];
        let (functor, tabling) = (definition.functor, definition.tabling.clone());
        let mut args = self.tables[table].call().to_vec();
        self.core.loaded_variables.clear();
        for arg in &mut args {
            *arg = self.load_value(*arg)?;
        }
        tabling.iter().flat_map(|tabling| &tabling.aggregated).for_each(|&at| args[at] = self.heap.var());
        Ok(if args.is_empty() { functor.name().into() } else { self.heap.compound(functor.name(), &args) })
    }

    pub fn abolish_tables_of(&mut self, pred: PredId) {
        self.abolish_tables(self.tables_of(pred));
    }

    pub fn tables_of(&self, pred: PredId) -> Vec<TableId> {
        let mut ids = self.tables.ids();
        self.heap.charge(ids.len());
        ids.retain(|&table| self.tables[table].pred == pred);
        ids
    }

    pub fn abolish_tables(&mut self, tables: Vec<TableId>) {
        self.heap.charge(tables.len());
        tables.into_iter().for_each(|table| self.core.schedule.abolish(&mut self.tables, table));
        self.sweep_tables_if_due();
    }

    /// The current subgoal's generator is being cut, which only an exception or the end of the query does.
    pub(super) fn abandon_subgoal(&mut self) {
        self.core.schedule.abandon(&mut self.tables);
        self.sweep_tables_if_due();
    }

    fn sweep_tables_if_due(&mut self) {
        if self.tables.wants_sweep(self.stack_bytes()) {
            self.sweep_tables();
        }
    }

    /// Frees the tables that have been dropped, except those that a choice point is reading.
    pub(super) fn sweep_tables(&mut self) {
        if !self.tables.has_dropped() || !self.core.schedule.is_idle() {
            return;
        }
        let readers = || self.core.choice.and_older().filter(|choice| choice.alternative() == NEXT_ANSWER.ip());
        let mut read: Vec<TableId> = readers().map(|choice| choice.cell(0).int_value() as TableId).collect();
        self.heap.charge(self.tables.bytes() / size_of::<Cell>());
        self.tables.sweep(&mut read);
        readers().zip(read).for_each(|(choice, table)| choice.set_cell(0, Cell::size(table as usize)));
    }

    /// Whatever the memory limit is.
    pub(super) fn are_tables_full(&self) -> bool {
        (self.tables.bytes() + self.core.schedule.bytes()) as u64 > Tables::MOST_BYTES
    }
}
