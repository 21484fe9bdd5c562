//! The machine. `dispatch` runs compiled code; the other files are what it calls on, as methods of [`Machine`] that
//! return the address to go on from.

pub mod arithmetic;
mod bags;
mod builtin;
mod call;
mod collect;
mod database;
mod debug;
mod dispatch;
mod exceptions;
mod interpret;
mod limits;
mod owners;
mod program;
mod query;
mod stack;
mod task;
mod wake;

pub use builtin::{Body, Builtin, Catalogue, Flow, Host, MAX_BUILTIN_ARITY};
pub use database::Placement;
pub use exceptions::Trace;
pub use interpret::Purpose;
pub use limits::Budget;
pub use program::{Lookup, Unknown};
pub use query::Outcome;
pub use task::{Event, Step, Task};

use crate::code::REGISTERS;
use crate::db::{Db, Sources};
use crate::io::{Diagnostic, Permissions, Streams};
use crate::syntax::Quotes;
use crate::term::{Atom, Buffer, Cell, Heap, Record, atoms};
use dispatch::Ip;
use indexmap::IndexMap;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use stack::{Choice, Frame};
use std::hash::{BuildHasher, RandomState};

/// A built-in's arguments are in the registers from here on, so that it disturbs no others.
const ARGUMENTS: usize = REGISTERS;

/// The fields that instructions use come first, to be near the registers.
#[repr(C)]
pub struct Machine {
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
    /// Calls left until the next `service`.
    fuel: isize,
    /// A heap top past this calls for a `service`. Zero asks for one at once.
    heap_limit: usize,
    /// The next argument to match, in bytes; zero while a term is being built.
    structure: usize,
    stack_end: *mut Cell,
    x: [Cell; ARGUMENTS + MAX_BUILTIN_ARITY],
    pub heap: Heap,

    /// The current frame and instruction, while no instruction has them in hand.
    frame: Frame,
    ip: Ip,
    stack: Buffer<Cell>,
    owners: Vec<owners::Owner>,
    /// Cleanup handlers whose choice points have just been cut.
    cleanups: Vec<Cell>,
    bags: bags::Bags,
    program: program::Code,
    patch: Option<dispatch::Patch>,
    collector: collect::Pace,
    evaluator: arithmetic::Evaluator,
    scratch: Vec<Cell>,
    outcome: Outcome,
    task: task::Running,

    /// The module that the running built-in was called from.
    pub module: Atom,
    pub limits: limits::Limits,
    pub trace: Trace,
    pub db: Db,
    pub sources: Sources,
    pub catalogue: &'static Catalogue,
    pub hosts: Vec<Host>,
    /// By name, what starts a search of each game that the host registered.
    pub games: IndexMap<String, GameStarter>,
    pub streams: Streams,
    pub permissions: Permissions,
    pub flags: Flags,
    /// Each global variable is the argument of a frozen term.
    pub globals: IndexMap<Atom, Cell, rustc_hash::FxBuildHasher>,
    pub random: Xoshiro256PlusPlus,
    pub console: Console,
    pub debugger: debug::Debugger,
}

#[derive(Default)]
pub struct Flags {
    pub double_quotes: Quotes,
    pub unknown: Unknown,
    pub slides: bool,
    /// Those that have been set, by name.
    pub values: IndexMap<String, Record>,
}

type GameStarter = std::sync::Arc<dyn Fn(&mut Machine) -> crate::term::Result<Flow> + Send + Sync>;
type DiagnosticHandler = Box<dyn FnMut(&Diagnostic) + Send>;

/// The host's side of talking to a person.
#[derive(Default)]
pub struct Console {
    pub on_diagnostic: Option<DiagnosticHandler>,
    /// Where diagnostics go instead, while the host waits for a report.
    pub collected: Option<Vec<Diagnostic>>,
    pub read_key: Option<Box<dyn FnMut() -> Option<char> + Send>>,
}

impl Machine {
    pub fn new(catalogue: &'static Catalogue, mut heap: Heap, streams: Streams, memory_limit: usize) -> Box<Machine> {
        let mut machine = Box::new(Machine {
            choice: Choice::NONE,
            entry_choice: Choice::NONE,
            guard: Choice::NONE,
            continuation: dispatch::FAIL.ip(),
            caller: Ip::NONE,
            fuel: 0,
            heap_limit: 0,
            structure: 0,
            stack_end: std::ptr::null_mut(),
            x: [Cell::NIL; _],
            db: Db::new(&mut heap.atoms),
            heap,
            frame: Frame::NONE,
            ip: Ip::NONE,
            stack: Buffer::new(stack::FIRST_CAPACITY),
            owners: Vec::new(),
            cleanups: Vec::new(),
            bags: Default::default(),
            program: Default::default(),
            patch: None,
            collector: Default::default(),
            evaluator: Default::default(),
            scratch: Vec::new(),
            outcome: Outcome::Failed,
            task: Default::default(),
            module: atoms::USER,
            limits: limits::Limits::new(memory_limit),
            trace: Trace::default(),
            sources: Sources::new(),
            catalogue,
            hosts: Vec::new(),
            games: IndexMap::new(),
            streams,
            permissions: Permissions::default(),
            flags: Flags::default(),
            globals: IndexMap::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(0)),
            console: Console::default(),
            debugger: Default::default(),
        });
        machine.start_stack();
        machine
    }

    /// An argument of the running built-in or task, counted from zero and followed.
    #[inline(always)]
    pub fn argument(&self, position: usize) -> Cell {
        self.heap.follow(self.x[ARGUMENTS + position])
    }

    /// Hands a diagnostic to whoever is listening, or else prints it.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.streams.flush_user_output();
        match (&mut self.console.collected, &mut self.console.on_diagnostic) {
            // A program that warns without end must not fill the host's memory.
            (Some(collected), _) => collected.extend((collected.len() < 10_000).then_some(diagnostic)),
            (_, Some(handler)) => handler(&diagnostic),
            _ => _ = self.streams.open[Streams::USER_ERROR].write(&format!("{diagnostic}\n")),
        }
    }
}

/// Most of what a built-in does is to terms.
impl std::ops::Deref for Machine {
    type Target = Heap;

    #[inline(always)]
    fn deref(&self) -> &Heap {
        &self.heap
    }
}

impl std::ops::DerefMut for Machine {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Heap {
        &mut self.heap
    }
}
