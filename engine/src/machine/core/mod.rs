//! The core: registers, the stack, and the dispatch of code. Its files are methods of [`Machine`] that return the
//! address to go on from.
//!
//! Safety: nothing outside this module sees a frame, a choice point, an address in code or the fields below. The core
//! trusts two things of the rest: that the compiler's code passes `code::verify`, and that the cells on the heap are
//! terms. `Heap`'s constructors see to that; whoever calls its `push`, `extend` or `cells_mut` must too.
#![allow(unsafe_code)]

mod bags;
mod body;
mod call;
mod clauses;
mod code;
mod collect;
mod continuation;
mod declared;
mod dispatch;
mod entry;
mod owners;
mod query;
mod roots;
mod rows;
mod service;
mod stack;
mod tabled_answers;
mod tabled_calls;
mod tables;
mod tasks;
mod trace;
mod unwind;
mod wake;

pub use code::Code;
pub use query::Outcome;

use super::{MAX_BUILTIN_ARITY, Machine};
use crate::code::{PredId, REGISTERS};
use crate::tabling::{Row, Schedule};
use crate::term::{Buffer, Cell, Heap, Store, atoms};
use dispatch::Ip;
use stack::{Choice, Frame, Level};

/// A built-in's arguments are in the registers from here on, so that it disturbs no others.
const ARGUMENTS: usize = REGISTERS;

// SAFETY: every pointer in the core is into memory that its machine owns, or into immutable statics.
unsafe impl Send for Core {}

/// The fields that instructions use come first, to be near the registers.
#[repr(C)]
pub struct Core {
    /// The newest choice point.
    choice: Choice,
    /// What it was when the current predicate was called.
    entry_choice: Choice,
    /// The newest choice point that owns something, which a cut must not just drop.
    guard: Choice,
    /// Where the current predicate returns to.
    continuation: Ip,
    /// The last call instruction, for messages.
    caller: Ip,
    /// The next argument to match, in bytes; zero while a term is being built.
    structure: usize,
    stack_end: *mut Cell,
    /// The trail's length before the last unification that native code tried.
    trail_before_trial: usize,
    x: [Cell; ARGUMENTS + MAX_BUILTIN_ARITY],

    /// The current frame and instruction, while no instruction has them in hand.
    frame: Frame,
    ip: Ip,
    /// The predicate that is to be entered after the service.
    callee: PredId,
    /// Where the Rust stack was when a handler last asked for a service.
    rust_stack: usize,
    stack: Buffer<Cell>,
    owners: owners::Owners,
    /// Cleanup handlers whose choice points have just been cut.
    cleanups: Vec<Cell>,
    bags: bags::Bags,
    patch: Option<dispatch::Patch>,
    pace: collect::Pace,
    trace: trace::Trace,
    outcome: Outcome,
    /// The choice point of the task that is being resumed.
    task: Option<Level>,
    is_running: bool,

    schedule: Schedule<continuation::Continuation>,
    /// A term that outlives backtracking, whose argument is the list of delays.
    delays: Cell,
    /// The tabled call or answer in hand.
    row: Row,
    /// By number, the variables of the values that are being loaded.
    loaded_variables: Vec<Cell>,
}

impl Core {
    pub fn new(heap: &mut Heap) -> Core {
        let delays = heap.compound(atoms::MINUS, &[Cell::NIL]);
        heap.freeze();
        let mut core = Core {
            choice: Choice::NONE,
            entry_choice: Choice::NONE,
            guard: Choice::NONE,
            continuation: dispatch::FAIL.ip(),
            caller: Ip::NONE,
            structure: 0,
            stack_end: std::ptr::null_mut(),
            trail_before_trial: 0,
            x: [Cell::NIL; _],
            frame: Frame::NONE,
            ip: Ip::NONE,
            callee: PredId(0),
            rust_stack: 0,
            stack: Buffer::new(stack::FIRST_CAPACITY),
            owners: Default::default(),
            cleanups: Vec::new(),
            bags: Default::default(),
            patch: None,
            pace: Default::default(),
            trace: Default::default(),
            outcome: Outcome::Failed,
            task: None,
            is_running: false,
            schedule: Default::default(),
            delays,
            row: Default::default(),
            loaded_variables: Vec::new(),
        };
        core.start_stack(heap);
        core
    }

    pub fn stores(&self) -> [&dyn Store; 4] {
        [&self.bags, &self.owners, &self.trace, &self.schedule]
    }
}

impl Machine {
    /// An argument of the running built-in or task, counted from zero and followed.
    #[inline(always)]
    pub fn argument(&self, position: usize) -> Cell {
        self.heap.follow(self.core.x[ARGUMENTS + position])
    }

    /// Replaces an argument of the running built-in, for the task that it is about to start.
    pub fn set_argument(&mut self, position: usize, term: Cell) {
        self.core.x[ARGUMENTS + position] = term;
    }
}
