//! Unifying and comparing terms of the usual size, with none of the general algorithms' bookkeeping.

use super::cpu::{Cpu, Quick, X};
use super::{Frame, Ip, Machine};
use crate::machine::MAX_BUILTIN_ARITY;
use crate::machine::core::stack::Choice;
use crate::term::{Cell, Functor, Likeness, Tag};
use std::mem::MaybeUninit;

/// Bigger terms, and so cyclic ones, are left to the general algorithms.
const MOST_CELLS: usize = 1024;
/// Of terms that are nested other than in a last argument.
const MOST_DEPTH: usize = 16;

/// What is asked of two terms. A trial keeps its bindings only if it succeeds.
pub const ARE_IDENTICAL: u8 = 0;
pub const UNIFY: u8 = 1;
pub const TRY_TO_UNIFY: u8 = 2;
pub const CAN_UNIFY: u8 = 3;

/// So many cells from one byte offset, to be paired with as many from another.
#[derive(Clone, Copy)]
struct Pairs {
    left: usize,
    right: usize,
    count: usize,
}

impl Cpu<'_> {
    /// The arguments of two bound terms that are not the same cell, or `None` if they clash.
    #[inline(always)]
    unsafe fn pair_parts(&self, a: Cell, b: Cell) -> Option<Pairs> {
        let (left, right) = (a.0 as usize & !7, b.0 as usize & !7);
        if (a.0 ^ b.0) & 7 != 0 {
            return None;
        } else if a.is(Tag::List) {
            return Some(Pairs { left, right, count: 2 });
        } else if a.is_immediate() || self.load(left) != self.load(right) {
            return None;
        }
        let (header, left, right) = (self.load(left), left + 8, right + 8);
        if a.is(Tag::Struct) {
            return Some(Pairs { left, right, count: Functor(header).arity() });
        }
        self.m.heap.charge(header.box_words());
        let is_equal = (0..header.box_words()).all(|at| self.load(left + 8 * at) == self.load(right + 8 * at));
        is_equal.then_some(Pairs { left, right, count: 0 })
    }

    /// Most records that are tried do not fit. This finds many of them with one branch, and before anything is bound.
    #[inline(always)]
    unsafe fn have_clashing_constants(&self, Pairs { left, right, count }: Pairs) -> bool {
        let clash = |a: Cell, b: Cell| (a != b) & a.is_immediate() & b.is_immediate();
        (0..count).fold(false, |found, at| found | clash(self.load(left + 8 * at), self.load(right + 8 * at)))
    }

    #[inline(always)]
    unsafe fn walk_pairs<const TASK: u8>(&mut self, mut a: Cell, mut b: Cell, cells: &mut usize) -> Likeness {
        let (mut outer, mut depth) = ([MaybeUninit::<Pairs>::uninit(); MOST_DEPTH], 0);
        let mut pairs = Pairs { left: 0, right: 0, count: 0 };
        loop {
            if !a.is_var() && !b.is_var() {
                let Some(inner) = self.pair_parts(a, b) else { return Likeness::Clashing };
                *cells += inner.count;
                if *cells > MOST_CELLS || depth == MOST_DEPTH {
                    return Likeness::Unsettled;
                } else if inner.count > 2 && self.have_clashing_constants(inner) {
                    return Likeness::Clashing;
                } else if pairs.count > 0 {
                    outer[depth].write(pairs);
                    depth += 1;
                }
                pairs = inner;
            } else if TASK == ARE_IDENTICAL {
                return Likeness::Clashing;
            } else if self.quick_unify::<X>(a, b) == Quick::Hard {
                return Likeness::Unsettled;
            }
            loop {
                if pairs.count == 0 {
                    let Some(next) = depth.checked_sub(1) else { return Likeness::Same };
                    (pairs, depth) = (outer.get_unchecked(next).assume_init(), next);
                }
                (a, b) = (self.load(pairs.left), self.load(pairs.right));
                pairs = Pairs { left: pairs.left + 8, right: pairs.right + 8, count: pairs.count - 1 };
                if a != b {
                    (a, b) = (self.follow(a), self.follow(b));
                    if a != b {
                        break;
                    }
                }
            }
        }
    }

    /// Trails every binding. A choice point that was delayed can then be made as if it had come first.
    #[inline(always)]
    unsafe fn try_pairs<const TASK: u8>(&mut self, a: Cell, b: Cell, cells: &mut usize) -> Likeness {
        let (boundary, trail_top) = (self.m.heap.boundary(), self.m.heap.trail().len());
        self.m.heap.enter_choice(self.top);
        let mut likeness = self.walk_pairs::<TASK>(a, b, cells);
        self.m.heap.enter_choice(boundary);
        if TASK == TRY_TO_UNIFY && likeness == Likeness::Same && self.m.heap.trail().len() > trail_top {
            if self.m.core.stack_room(self.frame, Choice::HEADER + MAX_BUILTIN_ARITY).is_some() {
                self.m.core.trail_before_trial = trail_top;
                return Likeness::Bound;
            }
            likeness = Likeness::Unsettled;
        }
        self.m.heap.unbind_to(trail_top, self.heap.cast());
        likeness
    }
}

with_abi! {
    [
        /// For two followed terms that are not the same cell. What `UNIFY` has bound stays if it gives up. Native code
        /// calls it too, hence the order of its arguments.
        #[inline(never)]
        pub
    ]
    liken<const TASK: u8>(m: &mut Machine, a: Cell, heap: *mut u8, top: usize, frame: Frame, b: Cell) -> Likeness {
        let (mut cpu, mut cells) = (Cpu { m, ip: Ip::NONE, heap, top, frame }, 0);
        let likeness = match TASK {
            TRY_TO_UNIFY | CAN_UNIFY => cpu.try_pairs::<TASK>(a, b, &mut cells),
            _ => cpu.walk_pairs::<TASK>(a, b, &mut cells),
        };
        cpu.m.heap.charge(cells);
        likeness
    }
}
