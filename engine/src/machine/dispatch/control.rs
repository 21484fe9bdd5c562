//! Instructions that move arguments, make frames, call and return.

use super::cpu::*;
use super::{FAIL, Frame, Ip, Machine};
use crate::code::PredId;
use crate::term::Cell;

/// What follows the moves of a `moves` instruction.
pub const THEN_NEXT: u8 = 0;
/// entry, site.
pub const THEN_CALL: u8 = 1;
/// entry.
pub const THEN_EXECUTE: u8 = 2;
/// entry.
pub const THEN_LEAVE_AND_EXECUTE: u8 = 3;
/// function, predicate.
pub const THEN_BUILTIN: u8 = 4;

impl Cpu<'_> {
    /// Does the move at this word, if there is one, and returns the word after it.
    #[inline(always)]
    unsafe fn move_one<const KIND: u8>(&mut self, at: usize) -> usize {
        if KIND == NONE {
            return at;
        }
        let value = self.get::<KIND>(at + 1);
        self.set(at, value);
        at + 2
    }

    #[inline(always)]
    unsafe fn leave_frame(&mut self) {
        (self.m.continuation, self.frame) = (self.frame.continuation(), self.frame.parent());
    }

    /// Enters the predicate whose entry is in the word at `ip`.
    #[inline(always)]
    unsafe fn enter(self) -> bool {
        (self.m.caller, self.m.entry_choice) = (self.ip, self.m.choice);
        self.m.fuel -= 1;
        if self.m.fuel < 0 || self.top > self.m.heap_limit {
            return self.defer(enter_after_service);
        }
        let target = (*self.word(0).entry).target;
        self.jump(target)
    }
}

#[inline(never)]
unsafe fn builtin_raised(m: &mut Machine, ip: Ip, fault: crate::term::Fault) -> Ip {
    m.caller = ip;
    m.raise(fault, Some(m.db[(*(*ip.0.add(2)).entry).pred].functor))
}

#[inline(never)]
unsafe fn run_builtin(m: &mut Machine, ip: Ip) -> Ip {
    m.module = crate::term::Atom((*ip.0.add(1)).number as u32);
    m.fuel -= 1;
    match ((*ip.0).builtin)(m) {
        Ok(true) => {
            m.notice_waiting_goals(ip);
            ip.plus(3)
        }
        Ok(false) => FAIL.ip(),
        Err(fault) => builtin_raised(m, ip, *fault),
    }
}

#[inline(never)]
fn service_then_proceed(m: &mut Machine) -> Ip {
    if m.has_waiting_goals() {
        return m.run_waiting_goals();
    }
    match m.service(0) {
        Ok(()) => m.continuation,
        Err(fault) => m.raise(*fault, None),
    }
}

#[inline(never)]
fn wake(m: &mut Machine, ip: Ip) -> Ip {
    match m.disarm_wake_point() {
        Some(site) if m.has_waiting_goals() => {
            m.begin_detour(site, Cell::TRUE);
            m.run_waiting_goals()
        }
        _ => ip,
    }
}

handlers! {
    /// Up to three moves, each a register and an operand, and then what `THEN` says.
    fn moves<const THEN: u8, const A: u8, const B: u8, const C: u8>(mut c) {
        let at = c.move_one::<A>(1);
        let at = c.move_one::<B>(at);
        let at = c.move_one::<C>(at);
        c.ip = c.ip.plus(at);
        match THEN {
            THEN_NEXT => return c.next(0),
            THEN_BUILTIN => return c.defer(builtin),
            THEN_CALL => c.m.continuation = c.ip.plus(2),
            THEN_LEAVE_AND_EXECUTE => c.leave_frame(),
            _ => {}
        }
        c.enter()
    }

    /// function, module, entry; `ip` is at the first.
    fn builtin(c) {
        c.native(|m, ip| run_builtin(m, ip))
    }

    /// Returns to the dispatch loop, which bounds the Rust stack even if some handler's last call is not a jump.
    fn enter_after_service(mut c) {
        let pred = (*c.word(0).entry).pred;
        c.m.ip = c.machine().enter_after_service(pred);
        true
    }

    fn proceed(c) {
        let continuation = c.m.continuation;
        c.jump(continuation)
    }

    /// A chain of returns makes no call, so the heap is checked here too.
    fn leave_and_proceed(mut c) {
        c.leave_frame();
        if c.top > c.m.heap_limit {
            return c.defer(proceed_after_service);
        }
        let continuation = c.m.continuation;
        c.jump(continuation)
    }

    fn proceed_after_service(c) {
        c.native(|m, _| service_then_proceed(m))
    }

    /// The frame's size in words if `ALLOCATE`; a slot for the entry mark if `MARK`; the first slot and `N` registers.
    fn save<const ALLOCATE: bool, const MARK: bool, const N: usize>(mut c) {
        let mut at = 1;
        if ALLOCATE {
            let Some(end) = c.m.stack_room(c.frame, c.number(at)) else { return c.defer(grow_stack) };
            Frame(end).link(c.frame, c.m.continuation);
            (c.frame, at) = (Frame(end), at + 1);
        }
        if MARK {
            *c.slot(at) = c.m.mark(c.m.entry_choice);
            at += 1;
        }
        if N > 0 {
            let first = c.slot(at);
            (0..N).for_each(|n| *first.sub(n) = c.get::<X>(at + 1 + n));
            at += 1 + N;
        }
        c.next(at)
    }

    /// Then starts the instruction again.
    fn grow_stack(c) {
        c.native(|m, ip| {
            m.grow_stack();
            ip
        })
    }

    /// target.
    fn jump(c) {
        c.branch(1)
    }

    /// record, arity, module.
    fn interpret(c) {
        let (record, arity, module) = (&*c.word(1).record, c.number(2), crate::term::Atom(c.number(3) as u32));
        c.native(|m, _| m.interpret(record, arity, module))
    }

    /// routine.
    fn routine(c) {
        let routine = c.word(1).routine;
        c.native(|m, _| routine(m))
    }

    /// action, predicate: the entry of a predicate that has no code.
    fn action(c) {
        let (action, pred) = (c.word(1).action, PredId(c.number(2) as u32));
        c.native(|m, _| action(m, pred))
    }

    /// Stands in for the instruction at an armed wake point.
    fn wake_point(c) {
        c.native(wake)
    }

    fn stop(mut c) {
        c.machine();
        false
    }
}
