//! The machine, in three parts: the `core` that runs code, the `program` that it runs, and the `world` around it.

pub mod arithmetic;
mod builtin;
mod core;
mod hook;
mod indicator;
mod limits;
mod program;
mod task;
mod world;

pub use self::core::Outcome;
pub use builtin::{Body, Builtin, Catalogue, Flow, MAX_BUILTIN_ARITY, Purpose};
pub use hook::Hook;
pub use indicator::indicator;
pub use limits::{Budget, Watcher};
pub use program::{Lookup, Native, NativeSettings, Placement};
pub use task::{Event, Step, Task};
pub use world::{Console, Declared, Global, Host, Unknown, World};

use crate::db::Db;
use crate::io::Streams;
use crate::tabling::Tables;
use crate::term::{Atom, Atoms, Heap, atoms};

/// What instructions use comes first, and lies together.
#[repr(C)]
pub struct Machine {
    core: core::Core,
    pub heap: Heap,
    /// The module that the running built-in was called from.
    pub module: Atom,
    pub limits: limits::Limits,
    pub program: program::Program,
    pub world: world::World,
    pub tables: Tables,
    evaluator: arithmetic::Evaluator,
}

impl Machine {
    pub fn new(catalogue: &'static Catalogue, mut heap: Heap, streams: Streams, memory_limit: usize) -> Box<Machine> {
        Box::new(Machine {
            core: core::Core::new(&mut heap),
            program: program::Program::new(catalogue, Db::new(&mut heap.atoms)),
            heap,
            module: atoms::USER,
            limits: limits::Limits::new(memory_limit),
            world: world::World::new(streams),
            tables: Tables::default(),
            evaluator: Default::default(),
        })
    }

    /// A machine with the same program and data. It runs nothing, and has no code, which holds addresses, nor tables.
    pub fn copy(&self, streams: impl FnOnce(&mut Atoms) -> Streams, console: Console) -> Box<Machine> {
        let mut heap = self.heap.copy();
        let mut copy = Box::new(Machine {
            core: core::Core::new(&mut heap),
            program: self.program.copy(),
            world: self.world.copy(streams(&mut heap.atoms), console),
            heap,
            module: atoms::USER,
            limits: self.limits.copy(),
            tables: Tables::default(),
            evaluator: Default::default(),
        });
        copy.force_collections(self.are_collections_forced());
        copy
    }
}
