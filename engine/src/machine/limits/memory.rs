//! Counting memory, and refusing what the limits have no room for.

use crate::machine::Machine;
use crate::term::fault::{Abort, Resource, resource_error};
use crate::term::{Cell, Heap, Renew, Result, Store};

/// A request under this many bytes waits for the end of the slice to be counted.
const SMALL_BYTES: usize = 1 << 15;
/// The grace after a resource error is this part of the limit, and `LEAST_GRACE`.
const LIMIT_PER_GRACE: usize = 16;
const LEAST_GRACE: usize = 1 << 20;

impl Machine {
    /// All that holds memory or atoms, beside the heap and the stack.
    pub(in crate::machine) fn stores(&self) -> [&dyn Store; 10] {
        let ([bags, owners, trace, schedule], program, world) = (self.core.stores(), &self.program, &self.world);
        let tables = &self.tables;
        [
            bags,
            owners,
            trace,
            schedule,
            tables,
            &program.db,
            &program.code,
            &world.streams,
            &world.sources,
            &world.flags,
        ]
    }

    pub fn memory_used(&self) -> usize {
        let stored: usize = self.stores().iter().map(|store| store.bytes()).sum();
        self.heap.bytes() + self.heap.atoms.bytes() + self.stack_bytes() + self.limits.budgets.bytes() + stored
    }

    /// How many more bytes all the limits allow. No budget binds the cleanup handlers of an abort.
    pub fn memory_left(&self) -> usize {
        let budget = if self.limits.is_aborting() { usize::MAX } else { self.limits.budgets.tightest().memory };
        budget.min(self.limits.memory.saturating_add(self.limits.grace)).saturating_sub(self.memory_used())
    }

    /// Refuses a request that the limits have no room for.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        let (used, limits) = (self.memory_used(), &mut self.limits);
        let needed = used.saturating_add(bytes);
        if !limits.is_aborting()
            && let Some(depth) = limits.budgets.overdraw(needed)
        {
            return Err(Abort::Exceeded(depth, Resource::Memory).into());
        } else if needed > limits.memory.saturating_add(limits.grace) {
            limits.grace = limits.memory / LIMIT_PER_GRACE + LEAST_GRACE;
            return Err(resource_error("memory"));
        } else if used < limits.memory / 4 * 3 {
            limits.grace = 0;
        }
        if bytes > SMALL_BYTES { self.poll() } else { Ok(()) }
    }

    /// Notes that a store has grown, so that the limits are soon checked if it keeps growing.
    #[inline]
    pub fn note_growth(&self, bytes: usize) {
        self.heap.charge(bytes);
    }

    /// Refuses to add clauses once they have filled the limit, so that they cannot use up the grace.
    #[inline]
    pub(in crate::machine) fn check_room_for_clauses(&self) -> Result<()> {
        if self.limits.grace > 0 && self.memory_used() > self.limits.memory {
            Err(resource_error("memory"))
        } else {
            Ok(())
        }
    }

    /// A copy of more than half the limit could not stand beside its original.
    #[inline]
    pub(in crate::machine) fn most_cells_in_copy(&self) -> usize {
        (self.limits.memory / 2).saturating_add(LEAST_GRACE) / size_of::<Cell>()
    }

    /// Copies a term on the heap.
    #[inline]
    pub fn duplicate(&mut self, term: Cell, renew: Renew) -> Result<Cell> {
        self.heap.duplicate(term, renew, self.most_cells_in_copy()).ok_or_else(|| resource_error("memory"))
    }

    /// Makes room on the heap for a term whose size the program chose.
    #[inline]
    pub fn reserve_cells(&mut self, cells: usize) -> Result<()> {
        self.heap.charge(cells.min(SMALL_BYTES));
        if cells < SMALL_BYTES / 8 {
            return Ok(());
        }
        self.reserve(cells.saturating_mul(8))?;
        let fits = cells < Heap::MAX_CELLS.saturating_sub(self.heap.len()) && self.heap.try_reserve(cells);
        if fits { Ok(()) } else { Err(resource_error("memory")) }
    }
}
