//! The memory limit, budgets and interrupts, and the periodic service that checks them.

use super::Machine;
use crate::term::fault::{Abort, Resource, resource_error};
use crate::term::{Fault, Heap, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Calls between two services.
const SLICE: usize = 1024;
/// With the call that finds it spent, this makes a prime stride, which does not fall in step with a loop.
const SAMPLED_SLICE: usize = 30;
/// A request under this many bytes waits for the next service to be counted.
const SMALL: usize = 1 << 15;

/// What a goal may spend.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Budget {
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
    pub memory: Option<usize>,
    /// Running out throws `time_limit_exceeded` or `inference_limit_exceeded`, which the goal may catch.
    pub is_catchable: bool,
}

/// A budget in force, as the readings at which it ends.
struct Bounds {
    deadline: Option<Instant>,
    inferences: u64,
    memory: usize,
    is_catchable: bool,
    /// It stays spent when unwinding has freed the memory, so that it also ends a cleanup handler that loops.
    is_out_of_memory: bool,
}

pub struct Limits {
    pub memory: usize,
    pub interrupt: Arc<AtomicBool>,
    pub(super) task_bytes: usize,
    /// Zero, or one more for each round of cleanup handlers that the abort under way has allowed.
    pub(super) aborts: usize,
    budgets: Vec<Bounds>,
    /// What the count of inferences will be when the fuel is gone.
    inferences_at_empty: u64,
    /// Room beyond the limit, after a resource error, for the program to deal with it.
    grace: usize,
    services: usize,
    /// Where the machine was at each service, while `profile/1` runs.
    pub samples: Option<rustc_hash::FxHashMap<crate::code::PredId, usize>>,
    pub started: Instant,
    /// What `statistics/2` last said of each clock.
    pub laps: [i64; 3],
}

impl Limits {
    pub fn new(memory: usize) -> Limits {
        let (interrupt, budgets, started) = (Arc::default(), Vec::new(), Instant::now());
        Limits {
            memory,
            interrupt,
            task_bytes: 0,
            aborts: 0,
            budgets,
            inferences_at_empty: 0,
            grace: 0,
            services: 0,
            samples: None,
            started,
            laps: [0; 3],
        }
    }
}

impl Machine {
    pub fn inferences(&self) -> u64 {
        self.limits.inferences_at_empty.wrapping_add_signed(-self.fuel as i64)
    }

    /// Counts work that native code does, such as search nodes, and checks every limit.
    pub fn spend(&mut self, inferences: u64) -> Result<()> {
        self.fuel -= inferences as isize;
        self.poll()?;
        self.reserve(0)
    }

    /// Counts one step that makes no call.
    #[inline]
    pub fn count_step(&mut self) -> Result<()> {
        self.fuel -= 1;
        if self.fuel >= 0 {
            return Ok(());
        }
        self.refuel();
        self.spend(0)
    }

    pub(super) fn refuel(&mut self) {
        let now = self.inferences();
        // One step can walk the whole heap, so a big heap is looked at more often.
        let slice = ((1 << 26) / (self.heap.len() + self.atoms.bytes() / 8)).clamp(32, SLICE) as u64;
        let slice = if self.limits.samples.is_some() { SAMPLED_SLICE as u64 } else { slice };
        // An abort under way gives each cleanup handler one slice.
        let budgets = self.limits.budgets.iter().filter(|_| self.limits.aborts == 0);
        let slice = budgets.map(|bounds| bounds.inferences.saturating_sub(now)).fold(slice, u64::min);
        (self.limits.inferences_at_empty, self.fuel) = (now + slice, slice as isize);
    }

    fn shorten_slice(&mut self, calls: usize) {
        let surplus = (self.fuel - calls as isize).max(0);
        self.fuel -= surplus;
        self.limits.inferences_at_empty -= surplus as u64;
    }

    /// Starts a budget, and returns its depth.
    pub fn push_budget(&mut self, budget: Budget) -> usize {
        self.limits.budgets.push(Bounds {
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            inferences: budget.inferences.map_or(u64::MAX, |count| self.inferences().saturating_add(count)),
            memory: budget.memory.map_or(usize::MAX, |bytes| self.memory_used().saturating_add(bytes)),
            is_catchable: budget.is_catchable,
            is_out_of_memory: false,
        });
        self.refuel();
        self.heap_limit = self.heap_limit.min(self.heap.top.saturating_add(budget.memory.unwrap_or(usize::MAX) / 4));
        self.limits.budgets.len() - 1
    }

    /// Ends the budget at this depth and those inside it.
    pub fn drop_budgets(&mut self, depth: usize) {
        self.limits.budgets.truncate(depth);
        if depth == 0 {
            self.end_abort();
        }
    }

    /// As `drop_budgets`, for Prolog code, which must not be able to shed a budget that it cannot catch.
    pub fn drop_catchable_budgets(&mut self, depth: usize) {
        while self.limits.budgets.len() > depth && self.limits.budgets.pop_if(|bounds| bounds.is_catchable).is_some() {}
    }

    /// Notes that an abort has reached what it was meant for.
    pub fn end_abort(&mut self) {
        self.limits.aborts = 0;
    }

    pub fn time_left(&self) -> Option<Duration> {
        let deadline = self.limits.budgets.iter().filter_map(|bounds| bounds.deadline).min()?;
        Some(deadline.saturating_duration_since(Instant::now()))
    }

    pub fn inferences_left(&self) -> Option<u64> {
        let end = self.limits.budgets.iter().map(|bounds| bounds.inferences).min().filter(|&end| end != u64::MAX)?;
        Some(end.saturating_sub(self.inferences()))
    }

    /// Checks for an interrupt and for the end of time or inferences. A long built-in calls it now and then.
    pub fn poll(&mut self) -> Result<()> {
        self.check_clock().map_err(|fault| self.as_catchable(*fault).into())
    }

    /// Turns the end of a catchable budget into its ball, and lifts that budget.
    pub(super) fn as_catchable(&mut self, fault: Fault) -> Fault {
        let Fault::Abort(Abort::Exceeded(depth, resource)) = fault else { return fault };
        let Some(bounds) = self.limits.budgets.get_mut(depth).filter(|bounds| bounds.is_catchable) else {
            return fault;
        };
        (bounds.deadline, bounds.inferences) = (None, u64::MAX);
        let name = if resource == Resource::Time { "time_limit_exceeded" } else { "inference_limit_exceeded" };
        Fault::Ball(self.atom(name))
    }

    /// As `poll`, for code that cannot change the machine.
    pub fn check_clock(&self) -> Result<()> {
        self.limits.check_clock(self.inferences())
    }

    pub fn memory_used(&self) -> usize {
        let held = self.bags.bytes + self.limits.task_bytes + self.streams.bytes() + self.program.bytes;
        self.heap.bytes() + self.stack_bytes() + self.db.bytes + self.atoms.bytes() + held
    }

    /// How many more bytes all the limits allow.
    pub fn memory_left(&self) -> usize {
        let most = self
            .limits
            .budgets
            .iter()
            .map(|bounds| bounds.memory)
            .fold(self.limits.memory.saturating_add(self.limits.grace), usize::min);
        most.saturating_sub(self.memory_used())
    }

    /// Refuses a request that the limits have no room for.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        let (used, limits) = (self.memory_used(), &mut self.limits);
        let needed = used.saturating_add(bytes);
        if let Some(depth) = limits.budgets.iter().position(|bounds| needed > bounds.memory) {
            limits.budgets[depth].is_out_of_memory = true;
            return Err(Abort::Exceeded(depth, Resource::Memory).into());
        } else if needed > limits.memory.saturating_add(limits.grace) {
            limits.grace = limits.memory / 16 + (1 << 20);
            return Err(resource_error("memory"));
        } else if used < limits.memory / 4 * 3 {
            limits.grace = 0;
        }
        if bytes > SMALL {
            // The next calls may each walk what is being made.
            self.shorten_slice(((1 << 29) / bytes).max(32));
            return self.poll();
        }
        Ok(())
    }

    /// Checks the limits after something has grown by this many bytes, if that is much.
    #[inline]
    pub fn note_growth(&mut self, bytes: usize) -> Result<()> {
        if bytes < SMALL { Ok(()) } else { self.spend(0) }
    }

    /// As `note_growth`, for code that cannot raise an error: the next call checks the limits.
    #[inline]
    pub fn check_growth_soon(&mut self, bytes: usize) {
        if bytes >= SMALL {
            self.heap_limit = 0;
        }
    }

    /// Refuses to add clauses once they have filled the limit, so that they cannot use up the grace.
    #[inline]
    pub(super) fn check_room_for_clauses(&self) -> Result<()> {
        if self.limits.grace > 0 && self.memory_used() > self.limits.memory {
            Err(resource_error("memory"))
        } else {
            Ok(())
        }
    }

    /// Makes room on the heap for a term whose size the program chose.
    #[inline]
    pub fn reserve_cells(&mut self, cells: usize) -> Result<()> {
        if cells < SMALL / 8 {
            return Ok(());
        }
        self.reserve(cells.saturating_mul(8))?;
        let fits = cells < Heap::MAX_CELLS.saturating_sub(self.heap.len()) && self.heap.try_reserve(cells);
        if fits { Ok(()) } else { Err(resource_error("memory")) }
    }

    /// Runs between calls, when the fuel is gone or the heap has reached its limit. The first `arity` registers are live.
    pub(super) fn service(&mut self, arity: usize) -> Result<()> {
        if self.fuel < 0 {
            self.sample();
            self.refuel();
            self.poll()?;
        }
        self.limits.services += 1;
        // A program that prints and then thinks for long is seen to have printed.
        if self.limits.services.is_multiple_of(4096) {
            self.streams.flush_user_output();
        }
        self.collect_if_due(arity)
    }

    pub fn start_sampling(&mut self) {
        self.limits.samples = Some(Default::default());
        self.refuel();
    }

    /// Charges the slice that has just run out, and what native code spent beyond it, to the clause that is calling.
    fn sample(&mut self) {
        if self.limits.samples.is_some()
            && let Some((pred, _)) = self.clause_at(self.caller)
        {
            *self.limits.samples.get_or_insert_default().entry(pred).or_default() +=
                SAMPLED_SLICE + self.fuel.unsigned_abs();
        }
    }
}

impl Limits {
    pub fn check_clock(&self, inferences: u64) -> Result<()> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Abort::Interrupt.into());
        }
        let mut now = None;
        for (depth, bounds) in self.budgets.iter().enumerate() {
            if bounds.is_out_of_memory {
                return Err(Abort::Exceeded(depth, Resource::Memory).into());
            } else if inferences > bounds.inferences {
                return Err(Abort::Exceeded(depth, Resource::Inferences).into());
            } else if bounds.deadline.is_some_and(|deadline| *now.get_or_insert_with(Instant::now) >= deadline) {
                return Err(Abort::Exceeded(depth, Resource::Time).into());
            }
        }
        Ok(())
    }
}
