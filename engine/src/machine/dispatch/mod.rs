//! Threaded code. An instruction is the address of its handler, then its operands. Each handler ends by calling the
//! next, which an optimised build compiles to a jump, with the hot state in five argument registers.
//!
//! Handlers are generic over the kinds of their operands, and `assemble` picks the instance. A handler does only the
//! common case itself; the rest is in functions that are not inlined, so that the common case needs no stack.
//!
//! Safety: all of this module is `unsafe` for one reason. It trusts that `assemble` laid operands out as the handlers
//! read them, that the compiler reads only registers and slots that it has written, and that the heap's margin and the
//! trail have room for what one clause does between two calls.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

/// Defines handlers, whose bodies see the state as a [`Cpu`].
macro_rules! handlers {
    ($($(#[$attribute:meta])* fn $name:ident $(<$(const $generic:ident: $type:ty),*>)? ($cpu:pat) $body:block)*) => {$(
        $(#[$attribute])*
        #[inline(never)]
        pub unsafe fn $name $(<$(const $generic: $type),*>)? (m: &mut Machine, ip: Ip, heap: *mut u8, top: usize, frame: Frame) -> bool {
            let $cpu = Cpu { m, ip, heap, top, frame };
            $body
        }
    )*};
}

mod assemble;
mod block;
mod choices;
mod compute;
mod control;
mod cpu;
mod inspect;
mod terms;

pub use assemble::assemble;
pub use block::{Block, Entry, Patch, Site};

use super::Machine;
use super::stack::Frame;
use crate::code::PredId;
use crate::term::Cell;

/// Says whether to go on, from `Machine::ip`.
type Handler = unsafe fn(&mut Machine, Ip, *mut u8, usize, Frame) -> bool;

#[derive(Clone, Copy)]
#[repr(C)]
pub union Word {
    handler: Handler,
    cell: Cell,
    number: usize,
    target: Ip,
    site: *const Site,
    entry: *const Entry,
    record: *const crate::term::Record,
    routine: fn(&mut Machine) -> Ip,
    action: fn(&mut Machine, PredId) -> Ip,
    builtin: fn(&mut Machine) -> crate::term::Result<bool>,
    function: &'static super::arithmetic::Function,
}

/// The address of an instruction. One that is a continuation has its [`Site`] in the word before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Ip(*const Word);

impl Ip {
    pub const NONE: Ip = Ip(std::ptr::null());

    #[inline(always)]
    fn plus(self, words: usize) -> Ip {
        Ip(self.0.wrapping_add(words))
    }

    pub fn address(self) -> usize {
        self.0.addr()
    }

    /// For a continuation: what is alive in its frame, or `None` if native code made the frame.
    pub fn site<'a>(self) -> Option<&'a Site> {
        // SAFETY: code is freed only when nothing on the stack points into it.
        unsafe { (*self.0.sub(1)).site.as_ref() }
    }

    /// In the guise of an integer, which the collector leaves alone.
    pub fn to_cell(self) -> Cell {
        Cell(self.0.expose_provenance() as u64 + 7)
    }

    pub fn from_cell(cell: Cell) -> Ip {
        Ip(std::ptr::with_exposed_provenance(cell.0 as usize - 7))
    }
}

/// Native code that can stand where compiled code does: as a continuation or as a choice point's alternative.
pub struct Routine([Word; 3]);

// SAFETY: its words are never written.
unsafe impl Sync for Routine {}

impl Routine {
    pub const fn new(routine: fn(&mut Machine) -> Ip) -> Routine {
        Routine([Word { site: std::ptr::null() }, Word { handler: control::routine }, Word { routine }])
    }

    const fn of(handler: Handler) -> Routine {
        Routine([Word { site: std::ptr::null() }, Word { handler }, Word { number: 0 }])
    }

    #[inline(always)]
    pub fn ip(&'static self) -> Ip {
        Ip(self.0.as_ptr()).plus(1)
    }
}

pub static FAIL: Routine = Routine::of(choices::fail);
/// The alternative of a choice point that has been disarmed.
pub static SKIP: Routine = Routine::of(choices::skip);
pub static STOP: Routine = Routine::of(control::stop);

impl Machine {
    /// Runs until `STOP`.
    pub(super) fn dispatch(&mut self, ip: Ip) {
        self.ip = ip;
        loop {
            let (ip, heap, top, frame) = (self.ip, self.heap.base().cast(), self.heap.top, self.frame);
            // SAFETY: see the module's note.
            if !unsafe { ((*ip.0).handler)(self, ip, heap, top, frame) } {
                return;
            }
        }
    }
}
