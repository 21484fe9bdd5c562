//! Instructions that move arguments, make frames, call and return.

use super::cpu::*;
use super::layouts::{Allocate, Builtin, Call, Execute, Interpret, Jump, Move, RunAction, RunRoutine, Source};
use super::{Exit, FAIL, Frame, Handler, Ip, Machine};
use crate::code::Register;
use crate::term::Fault;

/// What follows the moves of a `moves` instruction: nothing, a `Call`, an `Execute` (twice) or a `Builtin`.
pub const THEN_NEXT: u8 = 0;
pub const THEN_CALL: u8 = 1;
pub const THEN_EXECUTE: u8 = 2;
pub const THEN_LEAVE_AND_EXECUTE: u8 = 3;
pub const THEN_BUILTIN: u8 = 4;

/// About where the Rust stack ends now.
#[inline(always)]
pub fn rust_stack() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

impl Cpu<'_> {
    /// Does the move at `ip`, if there is one, and passes it.
    #[inline(always)]
    unsafe fn move_one<const KIND: u8>(&mut self) {
        if KIND != NONE {
            let step: &Move = self.take();
            let value = self.get::<KIND>(step.from);
            self.set(step.to, value);
        }
    }

    #[inline(always)]
    unsafe fn leave_frame(&mut self) {
        (self.m.core.continuation, self.frame) = (self.frame.continuation(), self.frame.parent());
    }

    /// Enters the predicate of the `Execute` at `ip`.
    #[inline(always)]
    unsafe fn enter(self) -> Exit {
        (self.m.core.caller, self.m.core.entry_choice) = (self.ip, self.m.core.choice);
        if self.m.heap.meter.calls.add(1) || self.is_ringing() {
            return self.defer(enter_after_pause);
        }
        let target = (*self.ip.read::<Execute>().entry).target;
        self.jump(target)
    }

    /// Goes back to the dispatch loop.
    #[inline(always)]
    pub unsafe fn exit(mut self, exit: Exit) -> Exit {
        self.machine().core.rust_stack = rust_stack();
        exit
    }
}

#[inline(never)]
unsafe fn builtin_raised(m: &mut Machine, ip: Ip, fault: Fault) -> Ip {
    m.core.caller = ip;
    m.raise(fault, Some(ip.read::<Builtin>().functor))
}

#[inline(never)]
unsafe fn run_builtin(m: &mut Machine, ip: Ip) -> Ip {
    let builtin: &Builtin = ip.read();
    m.module = builtin.module;
    m.heap.meter.calls.add(1);
    match (builtin.run)(m) {
        Ok(true) => {
            m.stop_soon_if_needed(ip);
            ip.past::<Builtin>()
        }
        Ok(false) => FAIL.ip(),
        Err(fault) => builtin_raised(m, ip, *fault),
    }
}

handlers! {
    /// Up to three `Move`s, and then what `THEN` says.
    fn moves<const THEN: u8, const A: u8, const B: u8, const C: u8>(mut c) {
        c.take::<Handler>();
        c.move_one::<A>();
        c.move_one::<B>();
        c.move_one::<C>();
        match THEN {
            THEN_NEXT => return c.go_on(),
            THEN_BUILTIN => return c.defer(builtin),
            THEN_CALL => c.m.core.continuation = c.ip.past::<Call>(),
            THEN_LEAVE_AND_EXECUTE => c.leave_frame(),
            _ => {}
        }
        c.enter()
    }

    /// `ip` is at the `Builtin`.
    fn builtin(c) {
        c.rust(|m, ip| run_builtin(m, ip))
    }

    /// `ip` is at the `Execute`.
    fn enter_after_pause(c) {
        c.m.core.callee = (*c.ip.read::<Execute>().entry).pred();
        c.exit(Exit::Call)
    }

    fn pause_at_call(c) {
        c.exit(Exit::Call)
    }

    fn pause_at_return(c) {
        c.exit(Exit::Return)
    }

    fn stop(c) {
        c.exit(Exit::Stop)
    }

    /// It follows a call or a retry of its own, so it need not count.
    fn proceed(c) {
        let continuation = c.m.core.continuation;
        c.jump(continuation)
    }

    /// A chain of returns makes no call, so it is checked here.
    fn leave_and_proceed(mut c) {
        c.leave_frame();
        if c.m.heap.meter.steps.add(1) || c.is_ringing() {
            return c.defer(pause_at_return);
        }
        let continuation = c.m.core.continuation;
        c.jump(continuation)
    }

    /// An `Allocate` if `ALLOCATE`; the slot for the entry mark if `MARK`; and the first slot for `N` `Register`s.
    fn save<const ALLOCATE: bool, const MARK: bool, const N: usize>(mut c) {
        if ALLOCATE {
            let words = c.ip.operands::<Allocate>().words;
            let Some(end) = c.m.core.stack_room(c.frame, words) else { return c.defer(grow_stack) };
            Frame(end).link(c.frame, c.m.core.continuation);
            (c.frame, c.ip) = (Frame(end), c.ip.after::<Allocate>());
        } else {
            c.take::<Handler>();
        }
        if MARK {
            let slot = *c.take::<Source>();
            *c.slot(slot) = c.m.core.mark(c.m.core.entry_choice);
        }
        if N > 0 {
            let first = *c.take::<Source>();
            for at in 0..N {
                let register = *c.take::<Register>();
                *c.slot(first).sub(at) = *c.register(register);
            }
        }
        c.go_on()
    }

    /// Then starts the instruction again.
    fn grow_stack(c) {
        c.rust(|m, ip| {
            m.core.grow_stack();
            ip
        })
    }

    fn jump(c) {
        let target = c.ip.operands::<Jump>().target;
        c.jump(target)
    }

    fn interpret(c) {
        let Interpret { record, arity, module } = *c.ip.operands();
        c.rust(|m, _| m.interpret(&*record, arity, module))
    }

    fn routine(c) {
        let RunRoutine { routine } = *c.ip.operands();
        c.rust(|m, _| routine(m))
    }

    /// The entry of a predicate that has no code.
    fn action(c) {
        let RunAction { action, pred } = *c.ip.operands();
        c.rust(|m, _| action(m, pred))
    }

    /// Stands in for the instruction at an armed wake point.
    fn wake_point(c) {
        c.rust(Machine::stop_at_wake_point)
    }
}
