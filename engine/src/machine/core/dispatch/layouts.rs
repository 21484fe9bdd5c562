//! The operands of each instruction, as they follow its handler. The assembler writes these, and the handlers read
//! them. An instruction of varying length is several in a row.

use super::{Action, Entry, Ip, Site};
use crate::code::{Register, Slot};
use crate::machine::Machine;
use crate::machine::arithmetic::Function;
use crate::machine::core::stack::Frame;
use crate::term::{Atom, Cell, Functor, Record, Result};

/// A register, a slot or a constant. The handler's instance knows which.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub union Source {
    pub register: Register,
    /// The words from the frame's address, which is above its slots.
    pub slot_offset: isize,
    pub cell: Cell,
}

impl Source {
    pub const UNUSED: Source = Source { cell: Cell(0) };

    pub fn slot(slot: Slot) -> Source {
        Source { slot_offset: -((Frame::HEADER + 1 + slot) as isize) }
    }
}

macro_rules! layouts {
    ($($(#[$attribute:meta])* $name:ident $(<$generic:ident>)? { $($field:ident: $type:ty),* })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        #[repr(C, align(8))]
        pub struct $name $(<$generic>)? { $(pub $field: $type),* }
    )*};
}

layouts! {
    /// The word just before a continuation.
    SiteWord { site: *const Site }

    Pair { first: Source, second: Source }
    /// A list cell, or the start of a structure. The subject is matched, or is the register to build into.
    Compound { subject: Source, args: Pair }
    Structure { compound: Compound, functor: Functor }
    Literal { to: Register, record: *const Record }

    Move { to: Register, from: Source }
    Execute { entry: *const Entry }
    Call { execute: Execute, site: SiteWord }
    Builtin { run: fn(&mut Machine) -> Result<bool>, module: Atom, functor: Functor }
    Allocate { words: usize }
    Interpret { record: *const Record, arity: usize, module: Atom }
    Jump { target: Ip }
    /// Its block is compiled when the count passes what is due.
    #[cfg(native)]
    Visit { count: u32, due: u32 }
    RunRoutine { routine: fn(&mut Machine) -> Ip }
    RunAction { action: Action, pred: crate::code::PredId }

    Evaluate { to: Register, args: Pair, function: &'static Function }
    Float { to: Register, bits: Cell }
    /// The detail is its `Orders`, its `Types` or its `SiteWord`.
    Test<Detail> { args: Pair, otherwise: Ip, detail: Detail }

    /// The next instruction is the alternative.
    Try { clause: Ip, arity: usize }
    /// An argument, a constant, or the cell at a byte offset from an argument's tagged pointer.
    Probe { source: Source, offset: usize }
    /// A few `Case`s follow, or else a `Table` of them.
    Switch { on: Probe, list: Ip, unbound: Ip, other: Ip }
    /// It has one more entry than its mask. An empty one has the key zero, and the target for no match.
    Table { mask: usize }
    Case { key: Cell, target: Ip }
    Order { left: Probe, right: Probe, targets: [Ip; 3], not_integers: Ip }
}
