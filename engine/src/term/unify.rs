//! Unification.

use super::walk::Visits;
use super::{Cell, Heap, Tag};

impl Heap {
    /// On failure, some bindings may be left for backtracking to undo.
    #[inline]
    pub fn unify(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.follow(a), self.follow(b));
        if a == b {
            true
        } else if a.is_var() || b.is_var() {
            self.bind_either(a, b);
            true
        } else {
            a.tag() == b.tag() && !a.is_immediate() && self.unify_structures::<false>(a, b)
        }
    }

    pub fn unify_with_occurs_check(&mut self, a: Cell, b: Cell) -> bool {
        self.unify_structures::<true>(a, b)
    }

    /// Binds a plain variable rather than an attributed one, and the younger rather than the older.
    #[inline(always)]
    fn bind_either(&mut self, a: Cell, b: Cell) {
        let bind_a = a.is_var() && (!b.is_var() || if a.tag() == b.tag() { a > b } else { a.is(Tag::Ref) });
        if bind_a { self.bind(a, b) } else { self.bind(b, a) }
    }

    fn unify_structures<const CHECK: bool>(&mut self, mut a: Cell, mut b: Cell) -> bool {
        let mut visits = Visits::new(self);
        self.pairs.clear();
        loop {
            (a, b) = (self.follow(a), self.follow(b));
            if a == b {
            } else if a.is_var() || b.is_var() {
                let (var, value) = if a.is_var() { (a, b) } else { (b, a) };
                if CHECK && !self.all_subterms(value, |cell| cell != var) {
                    return false;
                }
                self.bind_either(a, b);
            } else if a.tag() != b.tag() || a.is_immediate() {
                return false;
            } else if a.is(Tag::Boxed) {
                if self.box_cells(a) != self.box_cells(b) {
                    return false;
                }
            } else if self.functor(a) != self.functor(b) {
                return false;
            } else if visits.is_new((a, b)) {
                let (left, right, arity) = (self.first_arg(a), self.first_arg(b), self.args(a).len());
                // Leading arguments are settled on the spot, so a list of constants never touches the stack.
                let mut at = 0;
                while at + 1 < arity {
                    let (x, y) = (self.at(left + at), self.at(right + at));
                    if x == y {
                    } else if !CHECK && (x.is_var() || y.is_var()) {
                        self.bind_either(x, y);
                    } else if !CHECK && x.is_immediate() {
                        return false;
                    } else {
                        break;
                    }
                    at += 1;
                }
                for later in (at + 1..arity).rev() {
                    self.pairs.push((self.cells()[left + later], self.cells()[right + later]));
                }
                if at < arity {
                    (a, b) = (self.cells()[left + at], self.cells()[right + at]);
                    continue;
                }
            }
            let Some(next) = self.pairs.pop() else { return true };
            (a, b) = next;
        }
    }

    /// Runs `attempt` with every binding trailed, and undoes them all unless it says to keep them.
    #[inline]
    pub fn trial<T>(&mut self, attempt: impl FnOnce(&mut Heap) -> (T, bool)) -> T {
        let (boundary, trail_top, woken) = (self.boundary, self.trail_top, self.woken.len());
        self.boundary = usize::MAX;
        let (outcome, keep) = attempt(self);
        self.boundary = boundary;
        if !keep {
            self.undo_to(trail_top);
            self.woken.truncate(woken);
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
        let start = self.trail_top;
        let bindings = self.trial(|heap| {
            let unified = heap.unify(a, b);
            let bound: Vec<usize> =
                heap.trail_mut()[start..].iter().map(|entry| (entry & !super::heap::ASSIGNED) as usize).collect();
            (unified.then(|| bound.iter().rev().map(|&index| (index, heap.cells()[index])).collect::<Vec<_>>()), false)
        })?;
        Some(bindings.into_iter().map(|(index, value)| (self.cells()[index], value)).collect())
    }
}
