//! Instructions that choose among clauses, make and cut choice points, and backtrack.

use super::control::grow_stack;
use super::cpu::*;
use super::layouts::{Case, Jump, Order, Probe, Source, Switch, Table, Try};
use super::{Exit, Frame, Ip, Machine, words};
use crate::code::Register;
use crate::machine::core::stack::Choice;
use crate::term::{Cell, Tag, Tops};

/// As a count of arguments or keys: the count is in the instruction.
pub const MANY: usize = usize::MAX;

/// The kinds of `Probe`, beside `CONST`.
pub const ARGUMENT: u8 = 0;
pub const INSIDE: u8 = 1;

/// Where a key starts looking in a hash table of `mask + 1` entries.
#[inline(always)]
pub fn first_entry(key: Cell, mask: usize) -> usize {
    (key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask
}

/// One of the cases that start at this address.
#[inline(always)]
unsafe fn case<'a>(cases: Ip, at: usize) -> &'a Case {
    cases.plus(at * words::<Case>()).read()
}

impl Cpu<'_> {
    /// An argument is stored back followed, which later probes inside it rely on.
    #[inline(always)]
    unsafe fn probe<const KIND: u8>(&mut self, probe: &Probe) -> Cell {
        if KIND == CONST {
            return probe.source.cell;
        }
        let argument = self.get::<X>(probe.source);
        if KIND == INSIDE {
            debug_assert!(argument.is_compound());
            return self.follow(self.load((argument.0 as usize).wrapping_add(probe.offset)));
        } else if !argument.is_var() {
            return argument;
        }
        let followed = self.follow(argument);
        self.set(probe.source.register, followed);
        followed
    }

    #[inline(always)]
    unsafe fn arity<const N: usize>(&self) -> usize {
        if N == MANY { self.ip.operands::<Try>().arity } else { N }
    }

    #[inline(always)]
    unsafe fn restore_arguments<const N: usize>(&mut self) -> Choice {
        let choice = self.m.core.choice;
        (0..self.arity::<N>()).for_each(|at| *self.register(at) = choice.cell(at));
        self.m.core.entry_choice = choice.previous();
        choice
    }

    #[inline(always)]
    unsafe fn try_clause(self) -> Exit {
        let clause = self.ip.operands::<Try>().clause;
        self.jump(clause)
    }

    /// Makes a choice point, all but its saved cells, unless the stack must grow first.
    #[inline(always)]
    unsafe fn push_choice(&mut self, alternative: Ip, saved: usize) -> Option<Choice> {
        let choice = Choice(self.m.core.stack_room(self.frame, Choice::HEADER + saved)?);
        let tops = Tops { heap: self.top, trail: self.m.heap.trail().len() };
        self.m.core.fill_choice(choice, alternative, self.frame, tops, saved);
        self.m.heap.enter_choice(self.top);
        Some(choice)
    }

    #[inline(always)]
    unsafe fn cut_target<const KIND: u8>(&mut self) -> Choice {
        if KIND == NONE {
            return self.m.core.entry_choice;
        }
        let mark = self.get::<KIND>(*self.ip.operands());
        self.m.core.marked(mark)
    }
}

handlers! {
    fn fail(mut c) {
        if c.m.heap.meter.steps.add(1) {
            return c.defer(pause_at_retry);
        }
        let choice = c.m.core.choice;
        if !c.m.heap.unbind_to(choice.trail_top(), c.heap.cast()) {
            return c.defer(fail_past_assignments);
        }
        (c.top, c.frame, c.m.core.continuation) = (c.m.heap.boundary(), choice.frame(), choice.continuation());
        c.jump(choice.alternative())
    }

    fn pause_at_retry(c) {
        c.exit(Exit::Retry)
    }

    fn fail_past_assignments(c) {
        c.rust(|m, _| {
            m.restore_state();
            m.core.choice.alternative()
        })
    }

    fn skip(c) {
        c.m.set_choice(c.m.core.choice.previous());
        c.fail()
    }

    fn try_first<const N: usize>(mut c) {
        let arity = c.arity::<N>();
        let Some(choice) = c.push_choice(c.ip.after::<Try>(), arity) else { return c.defer(grow_stack) };
        (0..arity).for_each(|at| choice.set_cell(at, *c.register(at)));
        c.try_clause()
    }

    fn try_next<const N: usize>(mut c) {
        c.restore_arguments::<N>().set_alternative(c.ip.after::<Try>());
        c.try_clause()
    }

    fn try_last<const N: usize>(mut c) {
        c.restore_arguments::<N>();
        c.m.set_choice(c.m.core.entry_choice);
        c.try_clause()
    }

    /// The alternative is also the continuation that tells the collector what is alive in the frame.
    fn choice(mut c) {
        let alternative = c.ip.operands::<Jump>().target;
        let Some(choice) = c.push_choice(alternative, 0) else { return c.defer(grow_stack) };
        choice.set_continuation(alternative);
        c.next::<Jump>()
    }

    fn alternative(c) {
        c.m.set_choice(c.m.core.choice.previous());
        c.next::<()>()
    }

    fn mark(mut c) {
        c.set(*c.ip.operands::<Register>(), c.m.core.mark(c.m.core.choice));
        c.next::<Register>()
    }

    fn cut<const KIND: u8>(mut c) {
        let target = c.cut_target::<KIND>();
        if target < c.m.core.guard {
            return c.defer(cut_owners::<KIND>);
        }
        c.m.set_choice(target);
        c.next::<Source>()
    }

    fn cut_owners<const KIND: u8>(mut c) {
        let target = c.cut_target::<KIND>();
        c.rust(|m, ip| {
            release(m, target, ip);
            ip.after::<Source>()
        })
    }

    fn soft_cut<const KIND: u8>(mut c) {
        let mark = c.get::<KIND>(*c.ip.operands());
        c.m.soft_cut(mark);
        c.next::<Source>()
    }

    /// With `N` cases, or for `MANY` a table.
    fn switch<const PROBE: u8, const N: usize>(mut c) {
        let (switch, rest) = (c.ip.operands::<Switch>(), c.ip.after::<Switch>());
        let term = c.probe::<PROBE>(&switch.on);
        if term.is(Tag::List) {
            return c.jump(switch.list);
        } else if term.is_var() {
            return c.jump(switch.unbound);
        }
        let key = if term.is_immediate() { term } else { c.target(term) };
        if N != MANY {
            for at in 0..N {
                if case(rest, at).key == key {
                    return c.jump(case(rest, at).target);
                }
            }
            return c.jump(switch.other);
        }
        let (mask, cases) = (rest.read::<Table>().mask, rest.past::<Table>());
        let mut entry = first_entry(key, mask);
        while case(cases, entry).key != key && case(cases, entry).key != Cell(0) {
            entry = (entry + 1) & mask;
        }
        c.jump(case(cases, entry).target)
    }

    fn order<const A: u8, const B: u8>(mut c) {
        let order = c.ip.operands::<Order>();
        let (a, b) = (c.probe::<A>(&order.left), c.probe::<B>(&order.right));
        if !Cell(a.0 & b.0).is(Tag::Int) {
            return c.jump(order.not_integers);
        }
        let outcome = (a.0 as i64).cmp(&(b.0 as i64));
        c.jump(order.targets[(outcome as isize + 1) as usize])
    }
}

#[inline(never)]
fn release(m: &mut Machine, target: Choice, ip: Ip) {
    m.cut(target);
    m.stop_soon_if_needed(ip);
}
