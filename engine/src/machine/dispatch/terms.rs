//! Instructions that match, build and unify terms. A compound term's arguments go two to an instruction.
//!
//! With `GENERAL` a handler may call the general unifier. Without, it defers to that instance, which starts the
//! instruction again; so nothing is overwritten until every unification is done.

use super::cpu::*;
use super::{Frame, Ip, Machine};
use crate::term::{Cell, Functor, Tag};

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

    /// Unifies compound terms whose arguments are simple, but for the last. Most are, and they need no stack.
    /// If it says `Hard`, the terms that are left to unify are in `a` and `b`.
    #[inline(always)]
    unsafe fn unify_flat(&mut self, a: &mut Cell, b: &mut Cell) -> Quick {
        // The bound leaves cyclic terms to the general unifier.
        for _ in 0..1024 {
            let (mut left, mut right) = (a.0 as usize & !7, b.0 as usize & !7);
            let mut leading = 1;
            if a.is(Tag::Struct) && b.is(Tag::Struct) {
                if self.load(left) != self.load(right) {
                    return Quick::No;
                }
                let Some(all_but_one) = Functor(self.load(left)).arity().checked_sub(1) else { return Quick::Yes };
                (left, right, leading) = (left + 8, right + 8, all_but_one);
            } else if !a.is(Tag::List) || !b.is(Tag::List) {
                break;
            }
            loop {
                let (x, y) = (self.follow(self.load(left)), self.follow(self.load(right)));
                match self.quick_unify::<X>(x, y) {
                    Quick::Yes if leading > 0 => (left, right, leading) = (left + 8, right + 8, leading - 1),
                    Quick::Hard if leading == 0 => {
                        (*a, *b) = (x, y);
                        break;
                    }
                    outcome => return outcome,
                }
            }
        }
        Quick::Hard
    }

    #[inline(always)]
    unsafe fn check<const KIND: u8, const GENERAL: bool>(&mut self, at: usize, offset: usize) -> Quick {
        if KIND > CONST {
            return Quick::Yes;
        }
        let (own, operand) = (self.follow(self.load(offset)), self.followed::<KIND>(at));
        self.unify::<KIND, GENERAL>(own, operand)
    }

    /// Matches the two operands from word `at` against the two cells from `offset`.
    #[inline(always)]
    unsafe fn read<const A: u8, const B: u8, const GENERAL: bool>(&mut self, at: usize, offset: usize) -> Quick {
        let quick = match self.check::<A, GENERAL>(at, offset) {
            Quick::Yes => self.check::<B, GENERAL>(at + 1, offset + 8),
            quick => quick,
        };
        if quick == Quick::Yes && A == NEW_X {
            self.set(at, self.load(offset));
        }
        if quick == Quick::Yes && B == NEW_X {
            self.set(at + 1, self.load(offset + 8));
        }
        quick
    }

    #[inline(always)]
    unsafe fn write_one<const KIND: u8>(&mut self, at: usize) {
        if KIND != NONE {
            let cell = self.get::<KIND>(at);
            if KIND != NEW_X {
                self.push(cell);
            }
        }
    }

    #[inline(always)]
    unsafe fn write<const A: u8, const B: u8>(&mut self, at: usize) {
        self.write_one::<A>(at);
        self.write_one::<B>(at + 1);
    }

    /// Starts a term at the top of the heap, with the functor in word 4.
    #[inline(always)]
    unsafe fn open<const SHAPE: u8>(&mut self) -> Cell {
        let term = Cell(self.top as u64 + if SHAPE == LIST { Tag::List } else { Tag::Struct } as u64);
        if SHAPE != LIST {
            self.push(self.word(4).cell);
        }
        term
    }
}

#[inline(never)]
unsafe fn unify_compounds(m: &mut Machine, mut a: Cell, mut b: Cell, ip: Ip) -> bool {
    let mut cpu = Cpu { ip, heap: m.heap.base().cast(), top: m.heap.top, frame: m.frame, m };
    match cpu.unify_flat(&mut a, &mut b) {
        Quick::Hard => unify_in_general(cpu.m, a, b, ip),
        outcome => outcome == Quick::Yes,
    }
}

#[inline(never)]
fn unify_in_general(m: &mut Machine, a: Cell, b: Cell, ip: Ip) -> bool {
    let unified = m.heap.unify(a, b);
    if unified {
        m.notice_waiting_goals(ip);
    }
    unified
}

#[inline(never)]
fn bind_attributed(m: &mut Machine, var: Cell, value: Cell, ip: Ip) {
    m.heap.bind(var, value);
    m.notice_waiting_goals(ip);
}

const fn length(shape: u8) -> usize {
    if shape == LIST { 4 } else { 5 }
}

handlers! {
    /// subject, a, b, and a structure's functor.
    fn match_term<const SHAPE: u8, const SUBJECT: u8, const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let subject = c.followed::<SUBJECT>(1);
        let tag = if SHAPE == LIST { Tag::List } else { Tag::Struct };
        if subject.is(tag) {
            let mut offset = subject.0 as usize - tag as usize;
            if SHAPE != LIST {
                if c.load(offset) != c.word(4).cell {
                    return c.fail();
                }
                offset += 8;
            }
            if SHAPE == LONG_STRUCT {
                c.m.structure = offset + 16;
            }
            return match c.read::<A, B, GENERAL>(2, offset) {
                Quick::Yes => c.next(length(SHAPE)),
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
        if GENERAL && subject.is(Tag::Attributed) { bind_attributed(c.machine(), subject, term, ip) } else { c.bind(subject, term) }
        if SHAPE == LONG_STRUCT {
            c.m.structure = 0;
        }
        c.write::<A, B>(2);
        c.next(length(SHAPE))
    }

    /// a, b.
    fn match_more<const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let offset = c.m.structure;
        if offset == 0 {
            c.write::<A, B>(1);
            return c.next(3);
        }
        match c.read::<A, B, GENERAL>(1, offset) {
            Quick::Yes => {
                c.m.structure = offset + 16;
                c.next(3)
            }
            Quick::No => c.fail(),
            Quick::Hard => c.defer(match_more::<A, B, true>),
        }
    }

    /// register, a, b, and a structure's functor.
    fn build<const SHAPE: u8, const A: u8, const B: u8>(mut c) {
        let term = c.open::<SHAPE>();
        c.write::<A, B>(2);
        c.set(1, term);
        c.next(length(SHAPE))
    }

    /// a, b.
    fn build_more<const A: u8, const B: u8>(mut c) {
        c.write::<A, B>(1);
        c.next(3)
    }

    /// a, b.
    fn unify<const A: u8, const B: u8, const GENERAL: bool>(mut c) {
        let (a, b) = (c.followed::<A>(1), c.followed::<B>(2));
        match c.unify::<B, GENERAL>(a, b) {
            Quick::Yes => c.next(3),
            Quick::No => c.fail(),
            Quick::Hard => c.defer(unify::<A, B, true>),
        }
    }

    /// register, record.
    fn literal(c) {
        let (register, record) = (c.number(1), &*c.word(2).record);
        c.native(|m, ip| {
            m.x[register] = m.heap.load(record);
            ip.plus(3)
        })
    }
}
