//! The nodes that wait for expansion. Their order is what tells the strategies apart.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::buckets::Buckets;
use super::tree::NodeId;
use super::{Settings, Strategy};
use crate::search::number::Number;

/// Orders by priority, then estimate, then age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub priority: Number,
    pub estimate: Number,
    pub node: NodeId,
}

pub enum Frontier {
    Stack(Vec<NodeId>),
    Queue(VecDeque<NodeId>),
    Priority(Buckets),
    /// One level at a time, and of each only the best.
    Beam {
        width: usize,
        level: VecDeque<NodeId>,
        next: Vec<Ranked>,
    },
}

impl Frontier {
    pub fn new(settings: &Settings) -> Frontier {
        match settings.strategy {
            Strategy::BreadthFirst => Frontier::Queue(VecDeque::new()),
            Strategy::BestFirst | Strategy::Dijkstra | Strategy::AStar => Frontier::Priority(Buckets::default()),
            Strategy::Beam => Frontier::Beam { width: settings.beam_width, level: VecDeque::new(), next: Vec::new() },
            _ => Frontier::Stack(Vec::new()),
        }
    }

    pub fn push(&mut self, entry: Ranked) {
        match self {
            Frontier::Stack(stack) => stack.push(entry.node),
            Frontier::Queue(queue) => queue.push_back(entry.node),
            Frontier::Priority(buckets) => buckets.push((entry.priority, entry.estimate), entry.node),
            Frontier::Beam { next, .. } => next.push(entry),
        }
    }

    /// The next node. A beam tells `dropped` of those that do not fit into it, the newest first.
    pub fn pop(&mut self, mut dropped: impl FnMut(NodeId)) -> Option<NodeId> {
        match self {
            Frontier::Stack(stack) => stack.pop(),
            Frontier::Queue(queue) => queue.pop_front(),
            Frontier::Priority(buckets) => buckets.pop(),
            Frontier::Beam { width, level, next } => {
                if level.is_empty() {
                    next.sort_unstable();
                    level.extend(next.drain(..next.len().min(*width)).map(|entry| entry.node));
                    next.sort_unstable_by_key(|entry| Reverse(entry.node));
                    next.drain(..).for_each(|entry| dropped(entry.node));
                }
                level.pop_front()
            }
        }
    }

    /// The nodes in the order of their turns.
    pub fn in_order(&self) -> Vec<NodeId> {
        match self {
            Frontier::Stack(stack) => stack.iter().rev().copied().collect(),
            Frontier::Queue(queue) => queue.iter().copied().collect(),
            Frontier::Priority(buckets) => buckets.in_order().collect(),
            Frontier::Beam { level, next, .. } => {
                let mut next = next.clone();
                next.sort_unstable();
                level.iter().copied().chain(next.iter().map(|entry| entry.node)).collect()
            }
        }
    }

    pub fn least_priority(&self) -> Option<Number> {
        match self {
            Frontier::Priority(buckets) => buckets.least_priority(),
            _ => None,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Frontier::Stack(stack) => stack.len(),
            Frontier::Queue(queue) => queue.len(),
            Frontier::Priority(buckets) => buckets.len(),
            Frontier::Beam { level, next, .. } => level.len() + next.len(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Frontier::Stack(_) | Frontier::Queue(_) => self.len() * size_of::<NodeId>(),
            Frontier::Priority(buckets) => buckets.bytes(),
            Frontier::Beam { .. } => self.len() * size_of::<Ranked>(),
        }
    }
}
