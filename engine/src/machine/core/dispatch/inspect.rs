//! Instructions for the common modes of the built-ins that take terms apart or compare them, which generic code calls
//! for every node.
//!
//! Each has the `Builtin` for its operands, finds the arguments loaded, and leaves the other modes to it.

use super::cpu::*;
use super::layouts::Builtin;
use super::{Exit, Frame, Handler, Ip, Machine, control};
use crate::code::Shortcut;
use crate::machine::core::ARGUMENTS;
use crate::term::{Cell, Functor, Tag};

#[inline(always)]
fn is_between_one_and(most: usize, cell: Cell) -> bool {
    cell.is(Tag::Int) && (1..=most as u64).contains(&(cell.0 >> 3))
}

impl Cpu<'_> {
    #[inline(always)]
    unsafe fn argument(&self, position: usize) -> Cell {
        self.follow(self.m.core.x[ARGUMENTS + position])
    }

    /// The built-in may repeat what has been done: the bindings made so far are its own.
    #[inline(always)]
    unsafe fn conclude(mut self, outcome: Quick) -> Exit {
        if outcome == Quick::Hard {
            self.take::<Handler>();
            return self.defer(control::builtin);
        }
        self.m.heap.meter.calls.add(1);
        if outcome == Quick::Yes { self.next::<Builtin>() } else { self.fail() }
    }

    #[inline(always)]
    unsafe fn give<const KIND: u8>(&mut self, position: usize, value: Cell) -> Quick {
        self.quick_unify::<KIND>(self.argument(position), value)
    }
}

handlers! {
    fn arg(mut c) {
        let (position, term) = (c.argument(0), c.argument(1));
        if !term.is(Tag::Struct) || !is_between_one_and(Functor(c.target(term)).arity(), position) {
            return c.conclude(Quick::Hard);
        }
        let own = c.follow(c.load((term.index() + position.index()) * 8));
        let outcome = c.give::<X>(2, own);
        c.conclude(outcome)
    }

    fn compare(mut c) {
        let (a, b) = (c.argument(1), c.argument(2));
        if !Cell(a.0 & b.0).is(Tag::Int) || !c.argument(0).is(Tag::Ref) {
            return c.conclude(Quick::Hard);
        }
        let outcome = c.give::<CONST>(0, Cell::order(a.int_value().cmp(&b.int_value())));
        c.conclude(outcome)
    }

    fn functor(mut c) {
        let term = c.argument(0);
        if term.is(Tag::Ref) {
            return c.defer(fresh_structure);
        }
        let Some(own) = term.is(Tag::Struct).then(|| Functor(c.target(term))).filter(|own| own.arity() > 0) else {
            return c.conclude(Quick::Hard);
        };
        let outcome = match c.give::<CONST>(1, own.name().into()) {
            Quick::Yes => c.give::<CONST>(2, Cell::size(own.arity())),
            outcome => outcome,
        };
        c.conclude(outcome)
    }

    fn fresh_structure(mut c) {
        let (term, arity) = (c.argument(0), c.argument(2));
        let is_small = is_between_one_and(Shortcut::MOST_FRESH_ARITY, arity);
        let fits = is_small && c.top + arity.index() * 8 < c.m.heap.alarm();
        let functor = c.argument(1).as_atom().filter(|_| fits).map(|name| Functor::new(name, arity.index()));
        let Some(functor) = functor.filter(|&functor| functor != Functor::LIST) else { return c.conclude(Quick::Hard) };
        c.bind(term, Cell(c.top as u64 + Tag::Struct as u64));
        c.push(functor.0);
        (0..functor.arity()).for_each(|_| c.push(Cell(c.top as u64)));
        c.conclude(Quick::Yes)
    }
}
