//! One call of the solver: its queues, and the loop that empties them.

use super::constraints::{Args, Constraint, KIND, next_watcher};
use super::queue::{Queue, release};
use super::variables::Var;
use crate::clpfd::int::Int;
use crate::clpfd::rules::{self, Kind, Status};
use crate::machine::Machine;
use crate::term::{Cell, Fault, Result, Tag, atoms};
use smallvec::SmallVec;

/// After so many runs of rules, or so many new cells, the machine gets a turn to collect the heap and the trail.
const RUNS_PER_PAUSE: usize = 1 << 15;
const CELLS_PER_PAUSE: usize = 1 << 18;

/// The constraints have no solution, or the solver holds a fault.
pub struct Stop;

pub type Fallible<T = ()> = std::result::Result<T, Stop>;

pub struct Solver<'a> {
    pub(super) m: &'a mut Machine,
    /// The program itself is making the changes, and no rule has run yet.
    pub(super) is_posting: bool,
    /// For each variable that has just got a value: the constraints that wait for that, and the value.
    pub(super) fixed: SmallVec<[(Cell, Var); 16]>,
    /// How many changes have woken constraints.
    pub(super) changes: usize,
    pub(super) queue: Queue,
    fault: Option<Box<Fault>>,
}

impl Solver<'_> {
    #[inline(always)]
    pub(super) fn new(m: &mut Machine) -> Solver<'_> {
        Solver { m, is_posting: true, fixed: SmallVec::new(), changes: 0, queue: Queue::default(), fault: None }
    }

    /// Makes a change, and draws its consequences. Says false if there is no solution.
    #[inline]
    pub(super) fn propagate(m: &mut Machine, change: impl FnOnce(&mut Solver) -> Fallible) -> Result<bool> {
        m.heap.charge(1);
        let (waiting, mut solver) = (m.heap.waiting.len(), Solver::new(m));
        if change(&mut solver).and_then(|()| solver.empty_queues()).is_ok() {
            return Ok(true);
        }
        while solver.queue.pop_and_release(solver.m.heap.cells_mut()).is_some() {}
        solver.m.heap.waiting.truncate(waiting);
        solver.fault.map_or(Ok(false), Err)
    }

    fn empty_queues(&mut self) -> Fallible {
        let (mut runs, start) = (0, self.m.heap.len());
        self.is_posting = false;
        loop {
            while let Some((watchers, value)) = self.fixed.pop() {
                self.tell_value(watchers, value)?;
            }
            let is_long = runs > RUNS_PER_PAUSE || self.m.heap.len() > start + CELLS_PER_PAUSE;
            if is_long && (1..runs).contains(&self.queue.len()) {
                return self.pause(runs);
            }
            let Some(constraint) = self.queue.pop(self.m.heap.cells()) else { return Ok(()) };
            self.run(constraint)?;
            runs += 1;
        }
    }

    /// A constraint is linked while it runs, so that its own changes do not wake it.
    #[inline]
    fn run(&mut self, constraint: Constraint) -> Fallible {
        let ((kind, args), changes) = (self.open(constraint), self.changes);
        let status = match self.is_retired(constraint) {
            true => Ok(Status::Settled),
            false => self.toil(args.len()).and_then(|()| rules::run(self, kind, args)),
        };
        release(self.m.heap.cells_mut(), constraint);
        match status? {
            Status::Entailed => self.retire(constraint),
            Status::Unsettled if self.changes != changes => self.queue.push(self.m.heap.cells_mut(), constraint),
            _ => {}
        }
        Ok(())
    }

    /// These rules are so short that they are not worth queueing.
    #[inline(never)]
    fn tell_value(&mut self, mut watchers: Cell, value: Var) -> Fallible {
        for told in 0..self.m.heap.len() {
            let Some((constraint, head)) = next_watcher(self.m.heap.cells(), &mut watchers) else {
                return self.toil(told);
            };
            let args = Args::of(constraint, head[0]);
            if head[KIND] == Cell::size(Kind::Differ as usize) {
                rules::differ(self, args)?;
            } else if !self.is_retired(constraint) {
                self.toil(args.len())?;
                rules::on_value(self, Kind::numbered(head[KIND].index()), args, value)?;
            }
        }
        Ok(())
    }

    /// Leaves the rest to a goal. The work counts as inferences, so that their limit ends a long propagation too.
    #[cold]
    fn pause(&mut self, runs: usize) -> Fallible {
        let rest = std::iter::from_fn(|| self.queue.pop_and_release(self.m.heap.cells_mut()));
        let rest: Vec<Cell> = rest.map(Constraint::term).collect();
        self.attempt(|m| m.spend(runs as u64))?;
        let rest = self.m.heap.list(&rest);
        let goal = self.m.heap.term("$fd_resume", &[rest]);
        self.m.finish_with(goal);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, watchers: Cell) {
        if watchers.is(Tag::List) {
            self.queue.push_idle(self.m.heap.cells_mut(), watchers);
        }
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
