//! A search's own limits on nodes and time.

use std::time::Duration;

use crate::io::clock::Instant;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Nodes,
    Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub max_nodes: Option<u64>,
    pub deadline: Option<Instant>,
}

impl Allowance {
    pub fn is_limited(&self) -> bool {
        self.max_nodes.is_some() || self.deadline.is_some()
    }

    /// The limit that forbids one more node after `nodes`. The clock is read once in `clock_period` nodes.
    #[inline]
    pub fn reached(&self, nodes: u64, clock_period: u64) -> Option<Limit> {
        if self.max_nodes.is_some_and(|most| nodes >= most) {
            Some(Limit::Nodes)
        } else if nodes.is_multiple_of(clock_period) && self.is_late() {
            Some(Limit::Time)
        } else {
            None
        }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Gives back time that passed outside the search.
    pub fn extend(&mut self, time: Duration) {
        self.deadline = self.deadline.and_then(|end| end.checked_add(time));
    }
}
