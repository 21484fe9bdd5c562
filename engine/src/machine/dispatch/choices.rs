//! Instructions that choose among clauses, make and cut choice points, and backtrack.

use super::control::grow_stack;
use super::cpu::*;
use super::{Frame, Ip, Machine};
use crate::machine::stack::Choice;
use crate::term::{ASSIGNED, Cell, Tag};

/// As a count of arguments or keys: the count is in the instruction.
pub const MANY: usize = usize::MAX;

/// The kinds of `Probe`, each of two words: a register and a byte offset from its tagged pointer, or a constant.
pub const ARGUMENT: u8 = 0;
pub const INSIDE: u8 = 1;

/// Where a key starts looking in a hash table of `mask + 1` entries.
#[inline(always)]
pub fn first_entry(key: Cell, mask: usize) -> usize {
    (key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask
}

impl Cpu<'_> {
    /// An argument is stored back followed, which later probes inside it rely on.
    #[inline(always)]
    unsafe fn probe<const KIND: u8>(&mut self, at: usize) -> Cell {
        if KIND == CONST {
            return self.word(at).cell;
        }
        let argument = self.get::<X>(at);
        if KIND == INSIDE {
            return self.follow(self.load((argument.0 as usize).wrapping_add(self.number(at + 1))));
        } else if !argument.is_var() {
            return argument;
        }
        let followed = self.follow(argument);
        self.set(at, followed);
        followed
    }

    #[inline(always)]
    unsafe fn count<const N: usize>(&self) -> usize {
        if N == MANY { self.number(2) } else { N }
    }

    #[inline(always)]
    unsafe fn restore_arguments<const N: usize>(&mut self) -> Choice {
        let choice = self.m.choice;
        (0..self.count::<N>()).for_each(|at| *self.register(at) = choice.cell(at));
        self.m.entry_choice = choice.previous();
        choice
    }

    #[inline(always)]
    unsafe fn cut_target<const KIND: u8>(&mut self) -> Choice {
        if KIND == NONE {
            return self.m.entry_choice;
        }
        let mark = self.get::<KIND>(1);
        self.m.marked(mark)
    }
}

handlers! {
    fn fail(mut c) {
        let choice = c.m.choice;
        let (trail, bottom) = (c.m.heap.trail_base(), choice.trail_top());
        let mut at = c.m.heap.trail_top;
        while at > bottom {
            let entry = *trail.add(at - 1);
            if entry & ASSIGNED != 0 {
                c.m.heap.trail_top = at;
                return c.defer(fail_past_assignments);
            }
            *c.heap.cast::<Cell>().add(entry as usize) = Cell::pointer(Tag::Ref, entry as usize);
            at -= 1;
        }
        c.m.heap.trail_top = bottom;
        (c.top, c.frame, c.m.continuation) = (c.m.heap.boundary, choice.frame(), choice.continuation());
        c.jump(choice.alternative())
    }

    fn fail_past_assignments(c) {
        c.native(|m, _| {
            m.restore_state();
            m.choice.alternative()
        })
    }

    fn skip(c) {
        c.m.set_choice(c.m.choice.previous());
        c.fail()
    }

    /// clause, arity. The next instruction is the alternative.
    fn try_first<const N: usize>(mut c) {
        let count = c.count::<N>();
        let Some(end) = c.m.stack_room(c.frame, Choice::HEADER + count) else { return c.defer(grow_stack) };
        c.m.fill_choice(Choice(end), c.ip.plus(3), c.frame, c.top, count);
        (0..count).for_each(|at| Choice(end).set_cell(at, *c.register(at)));
        c.branch(1)
    }

    fn try_next<const N: usize>(mut c) {
        c.restore_arguments::<N>().set_alternative(c.ip.plus(3));
        c.branch(1)
    }

    fn try_last<const N: usize>(mut c) {
        c.restore_arguments::<N>();
        c.m.set_choice(c.m.entry_choice);
        c.branch(1)
    }

    /// alternative, which is also the continuation that tells the collector what is alive in the frame.
    fn choice(c) {
        let Some(end) = c.m.stack_room(c.frame, Choice::HEADER) else { return c.defer(grow_stack) };
        let alternative = c.word(1).target;
        c.m.fill_choice(Choice(end), alternative, c.frame, c.top, 0);
        Choice(end).set_continuation(alternative);
        c.next(2)
    }

    fn alternative(c) {
        c.m.set_choice(c.m.choice.previous());
        c.next(1)
    }

    /// register.
    fn mark(mut c) {
        c.set(1, c.m.mark(c.m.choice));
        c.next(2)
    }

    /// mark.
    fn cut<const KIND: u8>(mut c) {
        let target = c.cut_target::<KIND>();
        if target < c.m.guard {
            return c.defer(cut_owners::<KIND>);
        }
        c.m.set_choice(target);
        c.next(2)
    }

    fn cut_owners<const KIND: u8>(mut c) {
        let target = c.cut_target::<KIND>();
        c.native(|m, ip| {
            release(m, target, ip);
            ip.plus(2)
        })
    }

    /// mark.
    fn soft_cut<const KIND: u8>(mut c) {
        let mark = c.get::<KIND>(1);
        c.m.soft_cut(mark);
        c.next(2)
    }

    /// probe; where to go if it is a list, unbound, or none of the keys; then `N` keys, each with its target.
    /// For `MANY` those are a mask and a hash table.
    fn switch<const PROBE: u8, const N: usize>(mut c) {
        let term = c.probe::<PROBE>(1);
        if term.is(Tag::List) {
            return c.branch(3);
        } else if term.is_var() {
            return c.branch(4);
        }
        let key = if term.is_immediate() { term } else { c.target(term) };
        if N != MANY {
            for at in 0..N {
                if c.word(6 + 2 * at).cell == key {
                    return c.branch(7 + 2 * at);
                }
            }
            return c.branch(5);
        }
        let mask = c.number(6);
        let mut entry = first_entry(key, mask);
        // An empty entry has the key zero, and the target for no match.
        while c.word(7 + 2 * entry).cell != key && c.number(7 + 2 * entry) != 0 {
            entry = (entry + 1) & mask;
        }
        c.branch(8 + 2 * entry)
    }

    /// Two probes; where to go for less, equal, greater, and anything but two small integers.
    fn order<const A: u8, const B: u8>(mut c) {
        let (a, b) = (c.probe::<A>(1), c.probe::<B>(3));
        if !Cell(a.0 & b.0).is(Tag::Int) {
            return c.branch(8);
        }
        let outcome = (a.0 as i64).cmp(&(b.0 as i64));
        c.branch((6 + outcome as isize) as usize)
    }
}

#[inline(never)]
fn release(m: &mut Machine, target: Choice, ip: Ip) {
    m.cut(target);
    m.notice_waiting_goals(ip);
}
