//! Machine code for the hot parts of a predicate, laid over its threaded code.
//!
//! It is made from the same instructions, and does only their common cases. For anything else it *leaves*: it writes
//! its registers back and jumps to the instruction's handler, so an instruction checks everything before it overwrites
//! anything. It comes back in at the next call, return, retry or end of a built-in. It keeps nothing on the Rust stack,
//! and every address that it stores is one in the threaded code, so the rest of the machine cannot tell the two apart.

mod arithmetic;
#[cfg_attr(target_arch = "x86_64", path = "x64.rs")]
mod assembler;
mod builtins;
mod chains;
mod choices;
mod conditions;
mod control;
mod exits;
mod generator;
mod knowledge;
mod layout;
mod liveness;
mod mapping;
mod operands;
mod selection;
mod terms;
mod unification;
mod visits;

pub use assembler::enter;
pub use layout::{Fields, Handlers, Layout, Records};
pub use mapping::Mapping;
pub use visits::with_visits;

use crate::code::{Instr, PredId};

/// A predicate's threaded code, and what has been seen of its running.
pub struct Threaded<'a> {
    pub code: &'a [Instr],
    pub arity: usize,
    /// One for each instruction, as is the next.
    pub places: &'a [Place],
    /// How often a `Visit` has been passed.
    pub visits: &'a [u32],
    pub callee: &'a dyn Fn(PredId) -> Callee,
    /// `setarg/3` may overwrite a bound variable, so a register must keep its reference to one.
    pub keeps_references: bool,
    /// Leaves at every so many instructions, to test the exits.
    pub leaves_every: Option<usize>,
}

/// The addresses of an instruction in the threaded code.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// `None` if it takes no room, or is fused with the one before.
    pub start: Option<usize>,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub struct Callee {
    pub arity: usize,
    /// The address of the word that has its `Overlay::call_entrance`, or zero.
    pub native_word: usize,
}

pub struct Compiled {
    pub bytes: Vec<u8>,
    /// The address of each handler that is to be replaced, and the offset of the code that replaces it.
    pub entrances: Vec<(usize, usize)>,
}

impl Compiled {
    /// The offset at which native code calls the predicate, with the first arguments in machine registers.
    pub const CALL_ENTRANCE: usize = 0;
}

/// Compiles the parts that have been visited.
pub fn compile(threaded: &Threaded, layout: &Layout) -> Compiled {
    generator::Generator::new(threaded, layout).run()
}
