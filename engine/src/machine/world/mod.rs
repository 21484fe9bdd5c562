//! All that a program sees around it.

mod debugger;
mod flags;
mod places;
mod profiler;

pub use flags::{Declared, Unknown};

use super::{Flow, Machine};
use crate::db::Sources;
use crate::io::clock::Clock;
use crate::io::{Diagnostic, Permissions, Severity, Streams};
use crate::term::{Atom, Cell, Heap, Result};
use indexmap::IndexMap;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// A program that warns without end must not fill the host's memory.
const MOST_COLLECTED: usize = 10_000;

pub struct World {
    pub streams: Streams,
    pub permissions: Permissions,
    /// Made for the first temporary file, and removed with all that it holds when the engine ends.
    pub temporary_folder: Option<tempfile::TempDir>,
    pub flags: flags::Flags,
    pub sources: Sources,
    pub console: Console,
    pub hosts: Vec<Host>,
    /// The program may not replace them.
    pub protects_hosts: bool,
    /// By name, what starts a search of each game that the host registered.
    pub games: IndexMap<String, GameStarter>,
    pub globals: IndexMap<Atom, Global, rustc_hash::FxBuildHasher>,
    pub chance: Xoshiro256PlusPlus,
    /// The program chose the seed.
    is_seeded: bool,
    pub clock: Clock,
    pub debugger: debugger::Debugger,
    pub profiler: profiler::Profiler,
}

/// A global variable.
#[derive(Clone, Copy)]
pub struct Global {
    /// A frozen term, whose argument is the value, or the term itself while there is none.
    pub holder: Cell,
    /// Backtracking may put an earlier value back in the holder.
    pub is_trailed: bool,
}

type GameStarter = Arc<dyn Fn(&mut Machine) -> Result<Flow> + Send + Sync>;
type DiagnosticHandler = Box<dyn FnMut(&Diagnostic) + Send>;
type BallKeeper = Box<dyn FnOnce(&Heap, Cell) + Send>;
type HostBody = Arc<dyn Fn(&mut Machine) -> Result<Flow> + Send + Sync>;

/// A predicate that the host defined.
#[derive(Clone)]
pub struct Host {
    pub signature: String,
    /// Taken out while it runs.
    pub body: Option<HostBody>,
}

/// The host's side of talking to a person.
#[derive(Default)]
pub struct Console {
    pub on_diagnostic: Option<DiagnosticHandler>,
    /// Where diagnostics go instead, while the host waits for a report.
    pub collected: Option<Vec<Diagnostic>>,
    /// Takes the ball of the first of those errors, if that is an exception.
    pub keep_ball: Option<BallKeeper>,
    pub read_key: Option<Box<dyn FnMut() -> Option<char> + Send>>,
}

impl World {
    pub fn new(streams: Streams) -> World {
        let mut world = World {
            streams,
            permissions: Permissions::default(),
            temporary_folder: None,
            flags: Default::default(),
            sources: Sources::new(),
            console: Console::default(),
            hosts: Vec::new(),
            protects_hosts: false,
            games: IndexMap::new(),
            globals: IndexMap::default(),
            chance: Xoshiro256PlusPlus::seed_from_u64(0),
            is_seeded: false,
            clock: Clock::start(),
            debugger: Default::default(),
            profiler: Default::default(),
        };
        world.seed_by_chance();
        world
    }

    /// For a machine whose heap is a copy too. Files that the program has opened are closed in it.
    pub(super) fn copy(&self, mut streams: Streams, console: Console) -> World {
        streams.number_after(&self.streams);
        let mut copy = World {
            streams,
            permissions: self.permissions.clone(),
            temporary_folder: None,
            flags: self.flags.clone(),
            sources: self.sources.clone(),
            console,
            hosts: self.hosts.clone(),
            protects_hosts: self.protects_hosts,
            games: self.games.clone(),
            globals: self.globals.clone(),
            chance: self.chance.clone(),
            is_seeded: self.is_seeded,
            clock: Clock::start(),
            debugger: self.debugger.clone(),
            profiler: Default::default(),
        };
        // Or else every engine of a pool would draw the same numbers.
        if !copy.is_seeded {
            copy.seed_by_chance();
        }
        copy
    }

    pub fn seed(&mut self, chance: Xoshiro256PlusPlus) {
        (self.chance, self.is_seeded) = (chance, true);
    }

    /// The time is mixed in because the hasher's keys are fixed where there is no system to give any.
    pub fn seed_by_chance(&mut self) {
        let seed = RandomState::new().hash_one(self.clock.calendar_seconds().to_bits());
        (self.chance, self.is_seeded) = (Xoshiro256PlusPlus::seed_from_u64(seed), false);
    }

    /// Hands a diagnostic to whoever is listening, or else prints it.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.streams.flush_user_output();
        match (&mut self.console.collected, &mut self.console.on_diagnostic) {
            (Some(collected), _) => collected.extend((collected.len() < MOST_COLLECTED).then_some(diagnostic)),
            (_, Some(handler)) => handler(&diagnostic),
            _ => _ = self.streams.open[Streams::USER_ERROR].write(&format!("{diagnostic}\n")),
        }
    }
}

impl Machine {
    /// Reports an exception that loading goes on after.
    pub fn report_exception(&mut self, ball: Cell, diagnostic: Diagnostic) {
        let console = &mut self.world.console;
        if let Some(keep) = console.keep_ball.take()
            && console.collected.iter().flatten().all(|earlier| earlier.severity() != Severity::Error)
        {
            keep(&self.heap, ball);
        }
        self.world.report(diagnostic);
    }

    pub(super) fn run_host(&mut self, index: usize) -> Result<Flow> {
        let Some(body) = self.world.hosts[index].body.take() else { return Ok(Flow::Fail) };
        let flow = body(self);
        self.world.hosts[index].body = Some(body);
        // Host code may have taken any time. A task looks at the limits itself.
        if matches!(flow, Ok(Flow::Task(_))) { flow } else { self.poll().and(flow) }
    }
}
