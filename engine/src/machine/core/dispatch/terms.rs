//! Instructions that match, build and unify terms. A compound term's arguments go two to an instruction.
//!
//! With `GENERAL` a handler may call the general unifier. Without, it defers to that instance, which starts the
//! instruction again; so nothing is overwritten until every unification is done.

use super::cpu::*;
use super::layouts::{Compound, Literal, Pair, Source, Structure};
use super::small_terms::{UNIFY, liken};
use super::{Exit, Frame, Ip, Machine};
use crate::term::{Cell, Likeness, Tag};

/// How a `Match` or `Build` begins.
pub const LIST: u8 = 0;
pub const STRUCT: u8 = 1;
/// A structure with arguments left for `match_more`.
pub const LONG_STRUCT: u8 = 2;

impl Cpu<'_> {
    #[inline(always)]
    unsafe fn unify<const KIND: u8, const GENERAL: bool>(&mut self, a: Cell, b: Cell) -> Quick {
        match self.quick_unify::<KIND>(a, b) {
            Quick::Hard if GENERAL => {
                let ip = self.ip;
                if unify_compounds(self.machine(), a, b, ip) { Quick::Yes } else { Quick::No }
            }
            quick => quick,
        }
    }

    #[inline(always)]
    unsafe fn check<const KIND: u8, const GENERAL: bool>(&mut self, source: Source, offset: usize) -> Quick {
        if KIND > CONST {
            return Quick::Yes;
        }
        let (own, operand) = (self.follow(self.load(offset)), self.followed::<KIND>(source));
        self.unify::<KIND, GENERAL>(own, operand)
    }

    /// Matches the two operands against the two cells from `offset`.
    #[inline(always)]
    unsafe fn read<const A: u8, const B: u8, const GENERAL: bool>(&mut self, args: &Pair, offset: usize) -> Quick {
        let quick = match self.check::<A, GENERAL>(args.first, offset) {
            Quick::Yes => self.check::<B, GENERAL>(args.second, offset + 8),
            quick => quick,
        };
        if quick == Quick::Yes && A == NEW_X {
            self.set(args.first.register, self.load(offset));
        }
        if quick == Quick::Yes && B == NEW_X {
            self.set(args.second.register, self.load(offset + 8));
        }
        quick
    }

    #[inline(always)]
    unsafe fn write_one<const KIND: u8>(&mut self, source: Source) {
        if KIND != NONE {
            let cell = self.get::<KIND>(source);
            if KIND != NEW_X {
                self.push(cell);
            }
        }
    }

    #[inline(always)]
    unsafe fn write<const A: u8, const B: u8>(&mut self, args: &Pair) {
        self.write_one::<A>(args.first);
        self.write_one::<B>(args.second);
    }

    /// Starts a term at the top of the heap.
    #[inline(always)]
    unsafe fn open<const SHAPE: u8>(&mut self) -> Cell {
        let term = Cell(self.top as u64 + if SHAPE == LIST { Tag::List } else { Tag::Struct } as u64);
        if SHAPE != LIST {
            self.push(self.ip.operands::<Structure>().functor.0);
        }
        term
    }

    #[inline(always)]
    unsafe fn after_compound<const SHAPE: u8>(self) -> Exit {
        if SHAPE == LIST { self.next::<Compound>() } else { self.next::<Structure>() }
    }
}

#[inline(never)]
unsafe fn unify_compounds(m: &mut Machine, a: Cell, b: Cell, ip: Ip) -> bool {
    let (heap, top, frame) = (m.heap.base().cast(), m.heap.top(), m.core.frame);
    match liken::<UNIFY>(m, a, heap, top, frame, b) {
        Likeness::Unsettled => unify_in_general(m, a, b, ip),
        likeness => likeness == Likeness::Same,
    }
}

#[inline(never)]
fn unify_in_general(m: &mut Machine, a: Cell, b: Cell, ip: Ip) -> bool {
    let unified = m.heap.unify(a, b);
    if unified {
        m.stop_soon_if_needed(ip);
    }
    unified
}

#[inline(never)]
fn bind_attributed(m: &mut Machine, var: Cell, value: Cell, ip: Ip) {
    m.heap.bind(var, value);
    m.stop_soon_if_needed(ip);
}

handlers! {
    fn match_term<const SHAPE: u8, const SUBJECT: u8, const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let compound = c.ip.operands::<Compound>();
        let subject = c.followed::<SUBJECT>(compound.subject);
        let tag = if SHAPE == LIST { Tag::List } else { Tag::Struct };
        if subject.is(tag) {
            let mut offset = subject.0 as usize - tag as usize;
            if SHAPE != LIST {
                if c.load(offset) != c.ip.operands::<Structure>().functor.0 {
                    return c.fail();
                }
                offset += 8;
            }
            if SHAPE == LONG_STRUCT {
                c.m.core.structure = offset + 16;
            }
            return match c.read::<A, B, GENERAL>(&compound.args, offset) {
                Quick::Yes => c.after_compound::<SHAPE>(),
                Quick::No => c.fail(),
                Quick::Hard => c.defer(match_term::<SHAPE, SUBJECT, A, B, true>),
            };
        }
        if !subject.is(Tag::Ref) {
            if !subject.is_var() {
                return c.fail();
            } else if !GENERAL {
                return c.defer(match_term::<SHAPE, SUBJECT, A, B, true>);
            }
        }
        let (term, ip) = (c.open::<SHAPE>(), c.ip);
        if GENERAL && subject.is(Tag::Attributed) {
            bind_attributed(c.machine(), subject, term, ip);
        } else {
            c.bind(subject, term);
        }
        if SHAPE == LONG_STRUCT {
            c.m.core.structure = 0;
        }
        c.write::<A, B>(&compound.args);
        c.after_compound::<SHAPE>()
    }

    fn match_more<const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let offset = c.m.core.structure;
        if offset == 0 {
            c.write::<A, B>(c.ip.operands());
            return c.next::<Pair>();
        }
        match c.read::<A, B, GENERAL>(c.ip.operands(), offset) {
            Quick::Yes => {
                c.m.core.structure = offset + 16;
                c.next::<Pair>()
            }
            Quick::No => c.fail(),
            Quick::Hard => c.defer(match_more::<A, B, true>),
        }
    }

    fn build<const SHAPE: u8, const A: u8, const B: u8>(mut c) {
        let (compound, term) = (c.ip.operands::<Compound>(), c.open::<SHAPE>());
        c.write::<A, B>(&compound.args);
        c.set(compound.subject.register, term);
        c.after_compound::<SHAPE>()
    }

    fn build_more<const A: u8, const B: u8>(mut c) {
        c.write::<A, B>(c.ip.operands());
        c.next::<Pair>()
    }

    fn unify<const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let args = c.ip.operands::<Pair>();
        let (a, b) = (c.followed::<A>(args.first), c.followed::<B>(args.second));
        match c.unify::<B, GENERAL>(a, b) {
            Quick::Yes => c.next::<Pair>(),
            Quick::No => c.fail(),
            Quick::Hard => c.defer(unify::<A, B, true>),
        }
    }

    fn literal(c) {
        let Literal { to, record } = *c.ip.operands();
        c.rust(|m, ip| {
            m.core.x[to] = m.heap.load(&*record);
            ip.after::<Literal>()
        })
    }
}
