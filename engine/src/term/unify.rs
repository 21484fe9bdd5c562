//! Unification.

use super::walk::{Pending, Visits};
use super::{Cell, Heap, Tag, Waiting};

/// What a unification does that would make a cyclic term.
#[derive(Clone, Copy, PartialEq)]
pub enum OccursCheck {
    Off,
    Fails,
    Raises,
}

/// What a quick look at two terms shows.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Likeness {
    Clashing,
    /// They are identical, or unify.
    Same,
    /// A trial has bound variables to make them the same.
    Bound,
    /// They are too big, or have attributed variables.
    Unsettled,
}

impl Heap {
    /// On failure, some bindings may be left for backtracking to undo.
    #[inline]
    pub fn unify(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.follow(a), self.follow(b));
        if a == b {
            true
        } else if a.is_var() || b.is_var() {
            if self.occurs_check != OccursCheck::Off {
                return self.unify_finitely(a, b);
            }
            self.bind_either(a, b);
            true
        } else {
            a.tag() == b.tag() && !a.is_immediate() && self.unify_structures(a, b)
        }
    }

    /// As `unify`, with an atom or a small integer.
    #[inline(always)]
    pub fn unify_with_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.follow(term);
        if term.is_var() {
            self.bind(term, constant);
        }
        term.is_var() || term == constant
    }

    pub fn unify_with_occurs_check(&mut self, a: Cell, b: Cell) -> bool {
        let setting = std::mem::replace(&mut self.occurs_check, OccursCheck::Fails);
        let unified = self.unify(a, b);
        self.occurs_check = setting;
        unified
    }

    /// For two followed terms that differ.
    #[cold]
    fn unify_finitely(&mut self, a: Cell, b: Cell) -> bool {
        if let Some(args) = self.paired_args(a, b) {
            return self.unify_args::<true>(args);
        } else if !a.is_var() && !b.is_var() {
            return self.are_equal_boxes(a, b);
        } else if let Some(outcome) = self.refuse_cycle(a, b) {
            return outcome;
        }
        self.bind_either(a, b);
        true
    }

    /// What the whole unification comes to, if one term is a variable that occurs in the other. One that is to raise
    /// an error succeeds and leaves that waiting, except in a trial, which would forget it.
    fn refuse_cycle(&mut self, a: Cell, b: Cell) -> Option<bool> {
        let (var, value) = if a.is_var() { (a, b) } else { (b, a) };
        if self.all_subterms(value, |cell| cell != var) {
            return None;
        }
        let raises = self.occurs_check == OccursCheck::Raises && self.boundary != usize::MAX;
        self.waiting.extend(raises.then_some(Waiting::Cycle { var, value }));
        Some(raises)
    }

    /// Binds a plain variable rather than an attributed one, and the younger rather than the older.
    #[inline(always)]
    fn bind_either(&mut self, a: Cell, b: Cell) {
        let bind_a = a.is_var() && (!b.is_var() || if a.tag() == b.tag() { a > b } else { a.is(Tag::Ref) });
        if bind_a { self.bind(a, b) } else { self.bind(b, a) }
    }

    /// For two followed terms that are bound and have one tag.
    #[inline(never)]
    fn unify_structures(&mut self, a: Cell, b: Cell) -> bool {
        match self.paired_args(a, b) {
            _ if self.occurs_check != OccursCheck::Off => self.unify_finitely(a, b),
            Some(args) => self.unify_args::<false>(args),
            None => self.are_equal_boxes(a, b),
        }
    }

    #[inline]
    fn are_equal_boxes(&self, a: Cell, b: Cell) -> bool {
        if !a.is(Tag::Boxed) || !b.is(Tag::Boxed) {
            return false;
        }
        self.charge(self.box_cells(a).len());
        self.box_cells(a) == self.box_cells(b)
    }

    /// Unifies `count` cells from `left` with those from `right`, depth first.
    #[inline(always)]
    fn unify_args<const CHECK: bool>(&mut self, (mut left, mut right, mut count): (usize, usize, usize)) -> bool {
        let (mut pending, mut visits) = (Pending::new(), Visits::new(self));
        self.charge(count);
        loop {
            if count == 0 {
                let Some(next) = pending.pop() else { return true };
                (left, right, count) = next;
            }
            let (a, b) = (self.at(left), self.at(right));
            (left, right, count) = (left + 1, right + 1, count - 1);
            if a == b {
            } else if a.is_var() || b.is_var() {
                if CHECK && let Some(outcome) = self.refuse_cycle(a, b) {
                    return outcome;
                }
                self.bind_either(a, b);
            } else if let Some(inner) = self.paired_args(a, b) {
                if visits.is_new((a, b)) {
                    if count > 0 {
                        pending.push((left, right, count));
                    }
                    (left, right, count) = inner;
                    self.charge(count);
                }
            } else if !self.are_equal_boxes(a, b) {
                return false;
            }
        }
    }

    /// Runs `attempt` with every binding trailed, and undoes them all unless it says to keep them.
    #[inline]
    pub fn trial<T>(&mut self, attempt: impl FnOnce(&mut Heap) -> (T, bool)) -> T {
        let (boundary, changes, waiting) = (self.boundary, self.trail.len(), self.waiting.len());
        self.boundary = usize::MAX;
        let (outcome, keep) = attempt(self);
        self.boundary = boundary;
        if !keep {
            self.undo_to(changes);
            self.waiting.truncate(waiting);
        }
        outcome
    }

    /// Unifies, or leaves the terms as they were.
    pub fn try_unify(&mut self, a: Cell, b: Cell) -> bool {
        self.trial(|heap| {
            let unified = heap.unify(a, b);
            (unified, unified)
        })
    }

    /// Whether the terms unify, their attributes aside.
    pub fn can_unify(&mut self, a: Cell, b: Cell) -> bool {
        self.trial(|heap| (heap.unify(a, b), false))
    }

    /// The variables that unification would bind, each with its value, the last one first.
    pub fn unifier(&mut self, a: Cell, b: Cell) -> Option<Vec<(Cell, Cell)>> {
        let start = self.trail.len();
        let bindings = self.trial(|heap| {
            let unified = heap.unify(a, b);
            let bound = heap.trail.changes()[start..].iter().rev().map(|change| change.index());
            (unified.then(|| bound.map(|index| (index, heap.cells()[index])).collect::<Vec<_>>()), false)
        })?;
        Some(bindings.into_iter().map(|(index, value)| (self.cells()[index], value)).collect())
    }
}
