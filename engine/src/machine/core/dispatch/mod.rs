//! Threaded code. An instruction is the address of its handler, then its operands. Each handler ends by calling the
//! next, which an optimised build compiles to a jump, with the hot state in five argument registers.
//!
//! Handlers are generic over the kinds of their operands, and `assemble` picks the instance. A handler does only the
//! common case itself; the rest is in functions that are not inlined, so that the common case needs no stack.
//!
//! Safety: all of this module is `unsafe` for one reason. It trusts that the code passes `code::verify`, that
//! `assemble` gave each handler its own layout, and that the heap's margin and the trail have room for what one clause
//! does between two calls.
#![allow(unsafe_op_in_unsafe_fn)]

/// The handlers' calling convention. Windows' own has only four argument registers, and a call that passes an argument
/// on the stack cannot be a jump.
#[cfg(target_arch = "x86_64")]
macro_rules! with_abi {
    ([$($before:tt)*] $($after:tt)*) => { $($before)* unsafe extern "sysv64-unwind" fn $($after)* };
}
#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_abi {
    ([$($before:tt)*] $($after:tt)*) => { $($before)* unsafe extern "C-unwind" fn $($after)* };
}

/// Defines handlers, whose bodies see the state as a `Cpu`.
macro_rules! handlers {
    ($($(#[$attribute:meta])* fn $name:ident $(<$(const $generic:ident: $type:ty),*>)? ($cpu:pat) $body:block)*) => {$(
        with_abi! {
            [$(#[$attribute])* #[inline(never)] pub]
            $name $(<$(const $generic: $type),*>)?
            (m: &mut Machine, ip: Ip, heap: *mut u8, top: usize, frame: Frame) -> Exit {
                let $cpu = Cpu { m, ip, heap, top, frame };
                $body
            }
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
mod layouts;
#[cfg(native)]
mod native_layout;
#[cfg_attr(not(native), path = "no_overlay.rs")]
mod overlay;
mod select;
mod small_terms;
mod terms;

pub use block::{Block, Entry, Patch, Site};
pub use overlay::make_block;

use super::stack::Frame;
use crate::code::PredId;
use crate::machine::Machine;
use crate::term::Cell;
use layouts::{RunRoutine, SiteWord};

/// Between two services, handlers that jump take far less of the Rust stack than this.
const MOST_RUST_STACK: usize = 8 << 10;

with_abi! {
    [
        /// The arguments are the machine, the instruction, the heap's start, its top in bytes, and the frame.
        type Handler =
    ]
    (&mut Machine, Ip, *mut u8, usize, Frame) -> Exit;
}

/// What a predicate's entry runs in place of code.
pub type Action = fn(&mut Machine, PredId) -> Ip;

/// Why the handlers have come back to the loop.
#[repr(u8)]
pub enum Exit {
    /// To go on from `Core::ip`, in a build whose handlers do not call each other.
    Next,
    Call,
    Return,
    Retry,
    Stop,
}

#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub union Word {
    handler: Handler,
    site: SiteWord,
    routine: RunRoutine,
    bits: u64,
}

/// The words that a layout takes.
const fn words<T>() -> usize {
    size_of::<T>().div_ceil(size_of::<Word>())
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

    /// The layout at this very address.
    #[inline(always)]
    unsafe fn read<'a, T>(self) -> &'a T {
        &*self.0.cast()
    }

    #[inline(always)]
    fn past<T>(self) -> Ip {
        self.plus(words::<T>())
    }

    /// The operands of the instruction at this address.
    #[inline(always)]
    unsafe fn operands<'a, T>(self) -> &'a T {
        self.past::<Handler>().read()
    }

    /// The instruction after this one, whose operands are a `T`.
    #[inline(always)]
    fn after<T>(self) -> Ip {
        self.past::<Handler>().past::<T>()
    }

    pub fn address(self) -> usize {
        self.0.expose_provenance()
    }

    /// What is alive in a continuation's frame, or `None` if Rust code made the frame.
    ///
    /// # Safety
    /// It must be a continuation whose code is alive.
    pub unsafe fn site<'a>(self) -> Option<&'a Site> {
        (*self.0.sub(1)).site.site.as_ref()
    }

    /// In the guise of an integer, which the collector leaves alone.
    pub fn to_cell(self) -> Cell {
        Cell(self.0.expose_provenance() as u64 + 7)
    }

    /// # Safety
    /// The cell must have come from `to_cell`.
    pub unsafe fn from_cell(cell: Cell) -> Ip {
        debug_assert!(cell.as_int().is_some());
        Ip(std::ptr::with_exposed_provenance(cell.0 as usize - 7))
    }
}

/// Rust code that can stand where compiled code does: as a continuation or as a choice point's alternative.
pub struct Routine([Word; 3]);

// SAFETY: its words are never written, and nor is the site that it may point to.
unsafe impl Sync for Routine {}

impl Routine {
    const NO_SITE: Word = Word { site: SiteWord { site: std::ptr::null() } };

    pub const fn new(routine: fn(&mut Machine) -> Ip) -> Routine {
        Routine([Routine::NO_SITE, Word { handler: control::routine }, Word { routine: RunRoutine { routine } }])
    }

    const fn of(handler: Handler) -> Routine {
        Routine([Routine::NO_SITE, Word { handler }, Word { bits: 0 }])
    }

    #[inline(always)]
    pub fn ip(&'static self) -> Ip {
        Ip(self.0.as_ptr()).past::<SiteWord>()
    }
}

pub static FAIL: Routine = Routine::of(choices::fail);
/// The alternative of a choice point that has been disarmed.
pub static SKIP: Routine = Routine::of(choices::skip);
pub static STOP: Routine = Routine::of(control::stop);
/// Enters `Core::callee` after a service.
pub static PAUSE_AT_CALL: Routine = Routine::of(control::pause_at_call);
pub static PAUSE_AT_RETURN: Routine = Routine::of(control::pause_at_return);
/// The continuation of any frame that an exception is leaving, so that none of its slots is alive.
pub static NEVER_RESUMED: Routine =
    Routine([Word { site: SiteWord { site: &block::NO_SLOTS.0 } }, Word { handler: choices::fail }, Word { bits: 0 }]);

impl Machine {
    /// Runs until `STOP`. Every service is done from here, which bounds the Rust stack even where a handler's last
    /// call is no jump.
    pub(super) fn dispatch(&mut self, mut ip: Ip) {
        loop {
            let (heap, top, frame) = (self.heap.base().cast(), self.heap.top(), self.core.frame);
            // SAFETY: see the module's note.
            let exit = unsafe { overlay::enter(self, ip, heap, top, frame) };
            if cfg!(tail_calls) && self.core.rust_stack.abs_diff(control::rust_stack()) > MOST_RUST_STACK {
                self.limits.forbid_slices();
            }
            ip = match exit {
                Exit::Next => self.core.ip,
                Exit::Call => self.serve_at_call(),
                Exit::Return => self.serve_at_return(),
                Exit::Retry => self.serve_at_retry(),
                Exit::Stop => return,
            };
        }
    }
}
