//! Choosing the variable to label next.

use super::solver::Solver;
use super::variables::{Look, Var};
use crate::clpfd::int::Int;
use crate::term::{Cell, Functor};

/// No unbound variable has fewer values.
const FEWEST_VALUES: Int = Int::Small(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Leftmost,
    FirstFail,
    /// As `FirstFail`, and of equals the one in the most constraints.
    MostConstrained,
    LeastMin,
    GreatestMax,
}

impl Selection {
    /// By its option of `labeling/2`.
    #[inline]
    pub fn named(name: &str) -> Option<Selection> {
        match name {
            "leftmost" => Some(Selection::Leftmost),
            "ff" => Some(Selection::FirstFail),
            "ffc" => Some(Selection::MostConstrained),
            "min" => Some(Selection::LeastMin),
            "max" => Some(Selection::GreatestMax),
            _ => None,
        }
    }
}

impl Solver<'_> {
    /// The leftmost of the best unbound variables of a list, and the list from its first unbound variable on.
    pub(super) fn select(&self, selection: Selection, mut list: Cell) -> Option<(Cell, Cell)> {
        let heap = &self.m.heap;
        let (mut best, mut unbound) = (None::<(Cell, Int)>, None);
        for _ in 0..heap.len() {
            let Some((var, rest)) = heap.split(list, Functor::LIST) else { break };
            heap.charge(1);
            if var.is_var() {
                let (unbound, rank) = (*unbound.get_or_insert(list), self.rank(selection, Var(var)));
                if selection == Selection::Leftmost || selection == Selection::FirstFail && rank == FEWEST_VALUES {
                    return Some((var, unbound));
                }
                let is_better = best.as_ref().is_none_or(|(rival, least)| {
                    let is_tied = selection == Selection::MostConstrained && rank == *least;
                    rank < *least || is_tied && self.degree(var) > self.degree(*rival)
                });
                if is_better {
                    best = Some((var, rank));
                }
            }
            list = rest;
        }
        best.map(|(var, _)| var).zip(unbound)
    }

    /// The lower, the better.
    #[inline]
    fn rank(&self, selection: Selection, x: Var) -> Int {
        match selection {
            Selection::Leftmost => Int::Inf,
            Selection::FirstFail | Selection::MostConstrained => match self.look(x) {
                Look::Small(small) => Int::Small(small.size(&self.m.heap)),
                _ => self.domain(x).size(),
            },
            Selection::LeastMin => self.bounds(x).0,
            Selection::GreatestMax => -&self.bounds(x).1,
        }
    }
}
