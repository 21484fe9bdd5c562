//! The limits: budgets, interrupts and memory, and how often they are looked at.

mod budgets;
mod memory;

pub use budgets::Budget;

use super::Machine;
use crate::term::fault::{Abort, Resource};
use crate::term::{Fault, Meter, Result};
use budgets::Budgets;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The calls, and the steps, between two looks at the limits. So many take well under a millisecond.
const SLICE: u64 = 1024;
/// Slices start short, so that a build whose Rust stack grows with them is found out in time.
const FIRST_SLICE: u64 = 16;
/// The cells that may be gone through between two looks.
const WORK_SLICE: u64 = 1 << 16;
/// A budget of inferences also ends after this many steps for each.
const STEPS_PER_INFERENCE: u64 = 100;
/// After so many cleanup handlers have had to be stopped, an abort runs no more of them.
const MOST_STOPPED_HANDLERS: usize = 64;

pub type Watcher = Arc<dyn Fn() -> bool + Send + Sync>;

pub struct Limits {
    pub memory: usize,
    pub interrupt: Arc<AtomicBool>,
    /// Says whether the host wants an interrupt.
    pub watcher: Option<Watcher>,
    budgets: Budgets,
    /// Room beyond the limit, after a resource error, for the program to deal with it.
    grace: usize,
    /// Zero for good once the Rust stack has been seen to grow.
    slice: u64,
    abort: Option<Aborting>,
    /// What `resume_time_limits` is to get once the setup that has just ended has its cleanup in place.
    pub after_setup: Option<usize>,
}

/// An abort on its way out, which lets each cleanup handler run until the meter has these readings.
struct Aborting {
    calls: u64,
    steps: u64,
    stopped_handlers: usize,
    /// The height of the stack under the oldest handler that it has run.
    lowest: usize,
}

impl Limits {
    pub fn new(memory: usize) -> Limits {
        let (interrupt, budgets) = Default::default();
        Limits {
            memory,
            interrupt,
            watcher: None,
            budgets,
            grace: 0,
            slice: FIRST_SLICE,
            abort: None,
            after_setup: None,
        }
    }

    /// What the host has set, with an interrupt of its own.
    pub fn copy(&self) -> Limits {
        let Limits { memory, watcher, interrupt: _, budgets: _, grace: _, slice: _, abort: _, after_setup: _ } = self;
        Limits { watcher: watcher.clone(), ..Limits::new(*memory) }
    }

    /// Checks for an interrupt and for the end of a budget, given the counts of calls and steps.
    pub fn check(&self, (calls, steps): (u64, u64)) -> Result<()> {
        if self.watcher.as_ref().is_some_and(|wants_interrupt| wants_interrupt()) {
            self.interrupt.store(true, Ordering::Relaxed);
        }
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Abort::Interrupt.into());
        }
        self.budgets
            .spent(calls, steps)
            .map_or(Ok(()), |(depth, resource)| Err(Abort::Exceeded(depth, resource).into()))
    }

    /// From now on, every call, return and retry ends its slice.
    pub(super) fn forbid_slices(&mut self) {
        self.slice = 0;
    }

    pub fn is_aborting(&self) -> bool {
        self.abort.is_some()
    }

    /// Notes that an abort has reached what it was meant for.
    pub fn end_abort(&mut self) {
        self.abort = None;
    }

    /// Starts an abort, or goes on with one, and gives its next cleanup handler a slice.
    pub(super) fn go_on_aborting(&mut self, meter: &Meter) {
        let (stopped_handlers, lowest) =
            self.abort.as_ref().map_or((0, usize::MAX), |abort| (abort.stopped_handlers, abort.lowest));
        let (calls, steps) = (meter.calls.count() + SLICE, meter.steps.count() + SLICE * STEPS_PER_INFERENCE);
        self.abort = Some(Aborting { calls, steps, stopped_handlers, lowest });
        meter.calls.restart(self.slice);
        meter.work.restart(WORK_SLICE);
    }

    pub(super) fn count_stopped_handler(&mut self) {
        self.abort.iter_mut().for_each(|abort| abort.stopped_handlers += 1);
    }

    /// Notes the height of the stack under a handler. One that another has made counts as stopped, so that a handler
    /// which keeps making new ones cannot hold the abort up.
    pub(super) fn begin_handler(&mut self, height: usize) {
        if let Some(abort) = &mut self.abort {
            abort.stopped_handlers += usize::from(height >= abort.lowest);
            abort.lowest = abort.lowest.min(height);
        }
    }

    pub(super) fn runs_handlers(&self) -> bool {
        self.abort.as_ref().is_none_or(|abort| abort.stopped_handlers < MOST_STOPPED_HANDLERS)
    }

    /// The readings of calls and steps past which the running goal must stop.
    fn ends(&self) -> (u64, u64) {
        match &self.abort {
            Some(abort) => (abort.calls, abort.steps),
            None => (self.budgets.tightest().calls, self.budgets.tightest().steps),
        }
    }

    /// Whether a cleanup handler is running under an abort, and has some of its slice left.
    fn spares_handler(&self, meter: &Meter) -> bool {
        let (calls, steps) = self.ends();
        self.is_aborting() && meter.calls.count() <= calls && meter.steps.count() <= steps && !meter.work.is_over()
    }

    /// A slice never passes the end of a budget, so a budget ends at the same point on every machine.
    fn shorten_slices(&self, meter: &Meter) {
        let (calls, steps) = self.ends();
        meter.calls.shorten(calls.saturating_sub(meter.calls.count()));
        meter.steps.shorten(steps.saturating_sub(meter.steps.count()));
    }
}

impl Machine {
    pub fn inferences(&self) -> u64 {
        self.heap.meter.calls.count()
    }

    /// The counts of calls and steps.
    pub fn counts(&self) -> (u64, u64) {
        (self.inferences(), self.heap.meter.steps.count())
    }

    /// Counts work that Rust code does as inferences, such as search nodes, and checks every limit.
    pub fn spend(&mut self, inferences: u64) -> Result<()> {
        self.heap.meter.calls.add(inferences);
        self.poll()?;
        self.reserve(0)
    }

    /// Counts one inference that makes no call.
    #[inline]
    pub fn count_inference(&mut self) -> Result<()> {
        if !self.heap.meter.calls.add(1) {
            return Ok(());
        }
        self.next_slices()?;
        // A loop whose slices all end here must still come back to the dispatch loop.
        self.heap.ring();
        self.reserve(0)
    }

    /// Reports work as `Heap::charge` does, for a long loop that can stop.
    #[inline]
    pub fn toil(&mut self, cells: usize) -> Result<()> {
        self.heap.charge(cells);
        if !self.heap.meter.work.is_over() {
            return Ok(());
        }
        self.heap.meter.work.restart(WORK_SLICE);
        self.poll()
    }

    /// Checks the clock and the counts, and lets the machine run on until they must be checked again.
    pub(super) fn next_slices(&mut self) -> Result<()> {
        let (limits, meter) = (&mut self.limits, &self.heap.meter);
        let is_spared = limits.spares_handler(meter);
        limits.slice = SLICE.min(2 * limits.slice);
        if meter.calls.is_over() {
            meter.calls.restart(self.world.profiler.stride().unwrap_or(SLICE).min(limits.slice));
        }
        meter.steps.restart(limits.slice);
        meter.work.restart(WORK_SLICE);
        limits.shorten_slices(meter);
        if is_spared { Ok(()) } else { self.poll() }
    }

    /// Checks for an interrupt and for the end of a budget. A long built-in calls it now and then.
    pub fn poll(&mut self) -> Result<()> {
        self.world.streams.flush_if_due();
        self.check_clock().map_err(|fault| self.as_catchable(*fault).into())
    }

    /// As `poll`, for code that cannot change the machine.
    pub fn check_clock(&self) -> Result<()> {
        self.limits.check(self.counts())
    }

    /// Turns the end of a catchable budget into its ball, and lifts that budget.
    pub(super) fn as_catchable(&mut self, fault: Fault) -> Fault {
        let Fault::Abort(Abort::Exceeded(depth, resource)) = fault else { return fault };
        if !self.limits.budgets.lift(depth, resource, self.counts()) {
            return fault;
        }
        let name = if resource == Resource::Time { "time_limit_exceeded" } else { "inference_limit_exceeded" };
        Fault::Ball(self.heap.atom(name))
    }

    /// Starts a budget, and returns its depth.
    pub fn push_budget(&mut self, budget: Budget) -> usize {
        let used = budget.memory.map_or(0, |_| self.memory_used());
        let depth = self.limits.budgets.push(budget, self.counts(), used);
        self.limits.shorten_slices(&self.heap.meter);
        if let Some(bytes) = budget.memory {
            self.heap.set_alarm(self.heap.alarm().min(self.heap.top().saturating_add(bytes / 4)), 0);
        }
        depth
    }

    /// Ends the budget at this depth and those inside it.
    pub fn drop_budgets(&mut self, depth: usize) {
        self.limits.budgets.truncate(depth);
        self.limits.after_setup = None;
    }

    /// As `drop_budgets`, for Prolog code, which must not be able to shed a budget that it cannot catch.
    pub fn drop_catchable_budgets(&mut self, depth: usize) {
        self.limits.budgets.truncate_catchable(depth);
    }

    /// Makes the catchable time limits that are in force wait for a setup or a cleanup.
    pub fn hold_time_limits(&mut self) -> usize {
        let budgets = &mut self.limits.budgets;
        let depth = budgets.depth();
        std::mem::replace(&mut budgets.waiting, depth)
    }

    /// Takes what `hold_time_limits` returned. A limit that has waited strikes at the next call.
    pub fn resume_time_limits(&mut self, held_before: usize) {
        self.limits.budgets.waiting = held_before.min(self.limits.budgets.depth());
        if self.time_left() == Some(Duration::ZERO) {
            self.heap.ring();
        }
    }

    /// Gives every budget back a pause that was not the program's.
    pub fn postpone_deadlines(&mut self, pause: Duration) {
        self.limits.budgets.postpone(pause);
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.limits.budgets.time_left()
    }

    pub fn inferences_left(&self) -> Option<u64> {
        let (ends, (calls, steps)) = (self.limits.budgets.tightest(), self.counts());
        let by_steps = ends.steps.saturating_sub(steps).div_ceil(STEPS_PER_INFERENCE);
        (ends.calls != u64::MAX).then(|| ends.calls.saturating_sub(calls).min(by_steps))
    }
}
