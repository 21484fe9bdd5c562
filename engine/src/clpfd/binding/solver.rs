//! One call of the solver: its queues, and the loop that empties them.

use super::constraints::{Constraint, IDLE, LAST};
use super::variables::Var;
use crate::clpfd::int::Int;
use crate::clpfd::rules::{self, Status};
use crate::machine::Machine;
use crate::term::{Cell, Fault, Result, Tag, atoms};
use smallvec::SmallVec;

/// After so many runs of rules, or so many new cells, the machine gets a turn to collect the heap and the trail.
const RUNS_PER_PAUSE: usize = 1 << 15;
const CELLS_PER_PAUSE: usize = 1 << 18;

/// The constraints have no solution, or the solver holds a fault.
pub struct Stop;

pub type Fallible<T = ()> = std::result::Result<T, Stop>;

/// Constraints that are linked through their own cells.
#[derive(Default, Clone, Copy)]
struct Queue {
    first: Option<Constraint>,
    last: Option<Constraint>,
}

pub struct Solver<'a> {
    pub(super) m: &'a mut Machine,
    /// Tells this propagation from earlier ones.
    pub(super) serial: u32,
    /// For each variable that has just got a value: the constraints that wait for that, and the value.
    pub(super) fixed: SmallVec<[(Cell, Var); 16]>,
    /// How many changes have woken constraints.
    pub(super) changes: usize,
    /// The cheap constraints, and those that wait until no cheap one is left.
    queues: [Queue; 2],
    queued: usize,
    fault: Option<Box<Fault>>,
}

impl Solver<'_> {
    #[inline(always)]
    pub(super) fn new(m: &mut Machine) -> Solver<'_> {
        let (serial, (fixed, queues)) = (m.heap.meter.work.count() as u32, Default::default());
        Solver { m, serial, fixed, changes: 0, queues, queued: 0, fault: None }
    }

    /// Makes a change, and draws its consequences. Says false if there is no solution.
    #[inline]
    pub(super) fn propagate(m: &mut Machine, change: impl FnOnce(&mut Solver) -> Fallible) -> Result<bool> {
        m.heap.charge(1);
        let (waiting, mut solver) = (m.heap.waiting.len(), Solver::new(m));
        if change(&mut solver).and_then(|()| solver.empty_queues()).is_ok() {
            return Ok(true);
        }
        while let Some(constraint) = solver.dequeue() {
            solver.set_link(constraint, IDLE);
        }
        solver.m.heap.waiting.truncate(waiting);
        solver.fault.map_or(Ok(false), Err)
    }

    fn empty_queues(&mut self) -> Fallible {
        let (mut runs, start) = (0, self.m.heap.len());
        loop {
            while let Some((watchers, value)) = self.fixed.pop() {
                self.tell_value(watchers, value)?;
            }
            let is_long = runs > RUNS_PER_PAUSE || self.m.heap.len() > start + CELLS_PER_PAUSE;
            if is_long && runs > self.queued && self.queued > 0 {
                return self.pause(runs);
            }
            let Some(constraint) = self.dequeue() else { return Ok(()) };
            self.run(constraint)?;
            runs += 1;
        }
    }

    /// A constraint is linked while it runs, so that its own changes do not wake it.
    #[inline]
    fn run(&mut self, constraint: Constraint) -> Fallible {
        let ((kind, args), changes) = (self.open(constraint), self.changes);
        let status = self.toil(args.len()).and_then(|()| rules::run(self, kind, args));
        self.set_link(constraint, IDLE);
        match status? {
            Status::Entailed => self.retire(constraint),
            Status::Unsettled if self.changes != changes => self.enqueue(constraint),
            _ => {}
        }
        Ok(())
    }

    /// These rules are so short that they are not worth queueing.
    fn tell_value(&mut self, mut watchers: Cell, value: Var) -> Fallible {
        for _ in 0..self.m.heap.len() {
            let Some(constraint) = self.next_watcher(&mut watchers) else { break };
            if !self.is_retired(constraint) {
                let (kind, args) = self.open(constraint);
                self.toil(args.len())?;
                rules::on_value(self, kind, args, value)?;
            }
        }
        Ok(())
    }

    /// Leaves the rest to a goal. The work counts as inferences, so that their limit ends a long propagation too.
    #[cold]
    fn pause(&mut self, runs: usize) -> Fallible {
        let mut rest = Vec::new();
        while let Some(constraint) = self.dequeue() {
            self.set_link(constraint, IDLE);
            rest.push(constraint.term());
        }
        self.attempt(|m| m.spend(runs as u64))?;
        let rest = self.m.heap.list(&rest);
        let goal = self.m.heap.term("$fd_resume", &[Cell::int(self.serial.into()), rest]);
        self.m.finish_with(goal);
        Ok(())
    }

    /// Queues each constraint of a list that is neither retired nor queued.
    #[inline]
    pub(super) fn wake(&mut self, mut watchers: Cell) {
        if !watchers.is(Tag::List) {
            return;
        }
        // `setarg/3` can tie the list in a loop.
        for _ in 0..self.m.heap.len() {
            let Some(constraint) = self.next_watcher(&mut watchers) else { break };
            if self.link(constraint) == IDLE && !self.is_retired(constraint) {
                self.enqueue(constraint);
            }
        }
    }

    #[inline]
    pub(super) fn enqueue(&mut self, constraint: Constraint) {
        let level = usize::from(self.open(constraint).0.is_costly());
        self.set_link(constraint, LAST);
        match self.queues[level].last.replace(constraint) {
            Some(last) => self.set_link(last, constraint.as_link()),
            None => self.queues[level].first = Some(constraint),
        }
        self.queued += 1;
    }

    #[inline]
    fn dequeue(&mut self) -> Option<Constraint> {
        let level = usize::from(self.queues[0].first.is_none());
        let constraint = self.queues[level].first?;
        match Constraint::from_link(self.link(constraint)) {
            None => self.queues[level] = Queue::default(),
            next => self.queues[level].first = next,
        }
        self.queued -= 1;
        Some(constraint)
    }

    /// Does something that may raise an error.
    #[inline]
    pub(super) fn attempt<T>(&mut self, action: impl FnOnce(&mut Machine) -> Result<T>) -> Fallible<T> {
        action(self.m).map_err(|fault| {
            self.fault = Some(fault);
            Stop
        })
    }

    /// Reports work, and stops at the end of a limit.
    #[inline]
    pub fn toil(&mut self, steps: usize) -> Fallible {
        self.attempt(|m| m.toil(steps))
    }

    /// As `toil`, before a rule makes a list of so many numbers.
    pub fn reserve(&mut self, numbers: usize) -> Fallible {
        self.attempt(|m| m.reserve_cells(numbers))
    }

    /// Applies a function of `is/2`, which keeps huge numbers within the limits.
    pub fn evaluate(&mut self, function: &str, operands: &[Var]) -> Fallible<Int> {
        let operands: SmallVec<[Cell; 2]> = operands.iter().map(|operand| operand.0).collect();
        let expression = self.m.heap.term(function, &operands);
        let value = self.attempt(|m| m.evaluate(expression))?;
        value.into_integer().map(Int::from).ok_or(Stop)
    }

    /// Has a goal run once the propagation is over.
    pub fn call_later(&mut self, goal: Var) {
        let goal = self.m.heap.compound(atoms::CALL, &[goal.0]);
        self.m.finish_with(goal);
    }
}
