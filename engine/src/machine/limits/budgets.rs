//! The budgets in force, outermost first. Checking them costs the same however deep they nest.

use super::STEPS_PER_INFERENCE;
use crate::io::clock::Instant;
use crate::term::fault::Resource;
use std::time::Duration;

/// A time limit waits at most so long for a setup or a cleanup, which may never end.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a goal may spend.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Budget {
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
    pub memory: Option<usize>,
    /// Running out throws `time_limit_exceeded` or `inference_limit_exceeded`, which the goal may catch.
    pub is_catchable: bool,
}

/// The readings at which a budget ends.
#[derive(Clone, Copy)]
pub struct Ends {
    deadline: Option<Instant>,
    pub calls: u64,
    pub steps: u64,
    pub memory: usize,
    /// It stays spent when unwinding has freed the memory, so that it also ends a cleanup handler that loops.
    is_out_of_memory: bool,
}

impl Ends {
    const NEVER: Ends =
        Ends { deadline: None, calls: u64::MAX, steps: u64::MAX, memory: usize::MAX, is_out_of_memory: false };

    fn within(self, outer: &Ends) -> Ends {
        Ends {
            deadline: self.deadline.into_iter().chain(outer.deadline).min(),
            calls: self.calls.min(outer.calls),
            steps: self.steps.min(outer.steps),
            memory: self.memory.min(outer.memory),
            is_out_of_memory: self.is_out_of_memory || outer.is_out_of_memory,
        }
    }

    fn spent(&self, calls: u64, steps: u64, now: Option<Instant>) -> Option<Resource> {
        if self.is_out_of_memory {
            Some(Resource::Memory)
        } else if calls > self.calls || steps > self.steps {
            Some(Resource::Inferences)
        } else {
            self.deadline.is_some_and(|deadline| now >= Some(deadline)).then_some(Resource::Time)
        }
    }
}

struct Level {
    own: Ends,
    /// The tightest of its own and of all outside it.
    tightest: Ends,
    is_catchable: bool,
}

#[derive(Default)]
pub struct Budgets {
    levels: Vec<Level>,
    /// So many of the outermost were in force when the running setup or cleanup began.
    pub waiting: usize,
}

impl Budgets {
    pub fn bytes(&self) -> usize {
        size_of_val(self.levels.as_slice())
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn tightest(&self) -> &Ends {
        self.levels.last().map_or(&Ends::NEVER, |level| &level.tightest)
    }

    /// Takes the present readings, and returns the new budget's depth.
    pub fn push(&mut self, budget: Budget, (calls, steps): (u64, u64), memory: usize) -> usize {
        let inferences = budget.inferences.unwrap_or(u64::MAX);
        let own = Ends {
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            calls: calls.saturating_add(inferences),
            steps: steps.saturating_add(inferences.saturating_mul(STEPS_PER_INFERENCE)),
            memory: memory.saturating_add(budget.memory.unwrap_or(usize::MAX)),
            is_out_of_memory: false,
        };
        self.levels.push(Level { own, tightest: own.within(self.tightest()), is_catchable: budget.is_catchable });
        self.levels.len() - 1
    }

    pub fn truncate(&mut self, depth: usize) {
        self.levels.truncate(depth);
        self.waiting = self.waiting.min(depth);
    }

    pub fn truncate_catchable(&mut self, depth: usize) {
        while self.levels.len() > depth && self.levels.pop_if(|level| level.is_catchable).is_some() {}
        self.waiting = self.waiting.min(self.depth());
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.tightest().deadline?.saturating_duration_since(Instant::now()))
    }

    pub fn postpone(&mut self, pause: Duration) {
        for level in &mut self.levels {
            level.own.deadline = level.own.deadline.and_then(|deadline| deadline.checked_add(pause));
        }
        self.tighten_from(0);
    }

    fn now_if_needed(&self) -> Option<Instant> {
        self.tightest().deadline.map(|_| Instant::now())
    }

    /// The depth of the outermost budget that has run out, and of what.
    pub fn spent(&self, calls: u64, steps: u64) -> Option<(usize, Resource)> {
        let now = self.now_if_needed();
        self.tightest().spent(calls, steps, now)?;
        let depth = self.levels.partition_point(|level| level.tightest.spent(calls, steps, now).is_none());
        (depth..self.depth()).find_map(|depth| {
            let level = &self.levels[depth];
            let waits = level.is_catchable && depth < self.waiting;
            let now = if waits { now.and_then(|now| now.checked_sub(PATIENCE)) } else { now };
            Some((depth, level.own.spent(calls, steps, now)?))
        })
    }

    /// Spends the outermost budget that has no room for so much memory, and returns its depth.
    pub fn overdraw(&mut self, memory: usize) -> Option<usize> {
        if memory <= self.tightest().memory {
            return None;
        }
        let depth = self.levels.partition_point(|level| memory <= level.tightest.memory);
        self.levels[depth].own.is_out_of_memory = true;
        self.tighten_from(depth);
        Some(depth)
    }

    /// Lifts a budget if it is catchable. One ball also serves those inside it that have run out of the same.
    pub fn lift(&mut self, depth: usize, resource: Resource, (calls, steps): (u64, u64)) -> bool {
        if !self.levels.get(depth).is_some_and(|level| level.is_catchable) {
            return false;
        }
        let now = self.now_if_needed();
        for level in self.levels[depth..].iter_mut().filter(|level| level.is_catchable) {
            if level.own.spent(calls, steps, now) == Some(resource) {
                level.own = Ends::NEVER;
            }
        }
        self.tighten_from(depth);
        true
    }

    fn tighten_from(&mut self, depth: usize) {
        let mut outer = depth.checked_sub(1).map_or(Ends::NEVER, |at| self.levels[at].tightest);
        for level in &mut self.levels[depth..] {
            level.tightest = level.own.within(&outer);
            outer = level.tightest;
        }
    }
}
