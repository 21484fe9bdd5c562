//! The order in which consumers get the answers of a table of minima.
//!
//! While costs only grow, taking the cheapest first is Dijkstra's algorithm, and no answer that has been used is ever
//! replaced. Once they do not, that order could take exponential time, so the answers go in the order that they came.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct Agenda {
    given: Vec<u32>,
    /// Answers, each after its cost.
    waiting: BinaryHeap<Reverse<(i64, u32)>>,
    last_cost: Option<i64>,
    have_costs_fallen: bool,
}

impl Agenda {
    /// The answer at a place that has been given, or at the next one. The table has `count` answers.
    pub fn answer_at(&mut self, place: u32, count: u32, cost_of: impl Fn(u32) -> i64) -> u32 {
        if place as usize == self.given.len() {
            for answer in place + self.waiting.len() as u32..count {
                self.add(answer, cost_of(answer));
            }
            let Reverse((cost, answer)) = self.waiting.pop().expect("the place is before the count");
            self.last_cost = Some(cost);
            self.given.push(answer);
        }
        self.given[place as usize]
    }

    fn add(&mut self, answer: u32, cost: i64) {
        if !self.have_costs_fallen && Some(cost) < self.last_cost {
            self.have_costs_fallen = true;
            self.waiting = self.waiting.iter().map(|&Reverse((_, answer))| Reverse((0, answer))).collect();
        }
        self.waiting.push(Reverse((if self.have_costs_fallen { 0 } else { cost }, answer)));
    }
}
