//! Setting up an engine.

use super::connections::Connections;
use super::shared::Shared;
use super::{Engine, Limits};
use crate::io::{Access, Diagnostic, Permissions};
use crate::machine::{Machine, Native, NativeSettings, Watcher};
use crate::term::Heap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

/// Says what an engine may use. By default its input is empty, its output is discarded, it has no files and no
/// environment, and its memory limit is 2 GB.
///
/// ```
/// let mut prolog = tamm::Engine::builder().memory_limit(64 << 20).output(std::io::stdout()).build();
/// assert!(prolog.once("open('secret.txt', read, _)").is_err());
/// ```
#[must_use]
pub struct Builder {
    memory_limit: usize,
    connections: Connections,
    permissions: Permissions,
    watcher: Option<Watcher>,
    protects_hosts: bool,
    stresses_collector: bool,
    native: NativeSettings,
}

/// An engine may take three times its limit from the system, which the address space must have room for.
const MOST_MEMORY: usize = if usize::BITS > 32 { isize::MAX as usize } else { 768 << 20 };
const DEFAULT_MEMORY: usize = 2 << 30;

impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Builder").field("memory_limit", &self.memory_limit).finish_non_exhaustive()
    }
}

impl Builder {
    pub(super) fn new() -> Builder {
        let when = std::env::var("TAMM_NATIVE").ok().and_then(|name| Native::named(&name)).unwrap_or_default();
        Builder {
            memory_limit: DEFAULT_MEMORY.min(MOST_MEMORY),
            connections: Connections::to_nothing(),
            permissions: Permissions::default(),
            watcher: None,
            protects_hosts: false,
            stresses_collector: false,
            native: NativeSettings { when, ..NativeSettings::default() },
        }
    }

    /// The most bytes for stacks, terms, clauses, atoms, `findall/3` results and search nodes together.
    /// Going over raises a `resource_error` that the program can catch. The default is 2 GB. On a 32-bit machine the
    /// limit is at most 768 MB.
    pub fn memory_limit(mut self, bytes: usize) -> Builder {
        self.memory_limit = bytes.min(MOST_MEMORY);
        self
    }

    /// Where `user_input` reads from, as UTF-8. No limit can end a query while this source keeps it waiting.
    pub fn input(mut self, source: impl Read + Send + 'static) -> Builder {
        self.connections.input = Shared::new(Box::new(source));
        self
    }

    /// Where `user_output` goes. It is flushed at each answer and before input is read.
    pub fn output(mut self, sink: impl Write + Send + 'static) -> Builder {
        self.connections.output = Some(Shared::new(Box::new(sink)));
        self
    }

    /// Keeps what goes to `user_output` for [`Engine::take_output`], in place of a sink. It counts as the engine's
    /// memory until it is taken.
    pub fn capture_output(mut self) -> Builder {
        self.connections.output = None;
        self
    }

    /// Where `user_error` goes, and with it the diagnostics that no report or handler takes.
    pub fn errors(mut self, sink: impl Write + Send + 'static) -> Builder {
        self.connections.errors = Shared::new(Box::new(sink));
        self
    }

    /// Receives the diagnostics that arise in queries, as when the program itself consults a file.
    pub fn on_diagnostic(mut self, handler: impl FnMut(&Diagnostic) + Send + 'static) -> Builder {
        self.connections.on_diagnostic = Some(Shared::new(Box::new(handler)));
        self
    }

    /// Supplies single key presses to `get_single_char/1` and the debugger, which otherwise read `user_input`.
    /// `None` is the end of the input.
    pub fn keys(mut self, read_key: impl FnMut() -> Option<char> + Send + 'static) -> Builder {
        self.connections.read_key = Some(Shared::new(Box::new(read_key)));
        self
    }

    /// Has a running query ask this, on its own thread, whenever it looks at its limits: every few microseconds. `true`
    /// interrupts it. It is for a host that must poll; any other has [`Engine::interrupt_handle`].
    pub fn interrupt_when(mut self, is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Builder {
        self.watcher = Some(Arc::new(is_wanted));
        self
    }

    /// Makes it a `permission_error`, and not just a warning, for a clause or a declaration to replace a host predicate
    /// or to hide it in a module.
    pub fn protect_host_predicates(mut self) -> Builder {
        self.protects_hosts = true;
        self
    }

    /// Lets the program consult the files under a folder, and do nothing else with them.
    /// A relative name that is found nowhere else is looked for in the granted folders.
    pub fn allow_consult(mut self, folder: impl AsRef<Path>) -> Builder {
        self.permissions.grant(folder.as_ref(), Access::Consult);
        self
    }

    /// Lets the program consult and read the files under a folder.
    pub fn allow_read(mut self, folder: impl AsRef<Path>) -> Builder {
        self.permissions.grant(folder.as_ref(), Access::Read);
        self
    }

    /// Lets the program consult, read, write and delete the files under a folder.
    pub fn allow_write(mut self, folder: impl AsRef<Path>) -> Builder {
        self.permissions.grant(folder.as_ref(), Access::Write);
        self
    }

    /// Lets the program use every file that the process can.
    pub fn allow_all_files(mut self) -> Builder {
        self.permissions.all_files = true;
        self
    }

    /// Lets the program read environment variables and the local time zone.
    pub fn allow_environment(mut self) -> Builder {
        self.permissions.environment = true;
        self
    }

    /// Says when predicates are compiled to machine code. The default is what the environment variable `TAMM_NATIVE`
    /// names, and else [`Native::Auto`].
    pub fn native(mut self, when: Native) -> Builder {
        self.native.when = when;
        self
    }

    /// Has native code hand every so many instructions back to threaded code. This is for testing the engine itself.
    #[doc(hidden)]
    pub fn stress_native_exits(mut self, period: usize) -> Builder {
        self.native.leaves_every = Some(period);
        self
    }

    /// Collects garbage at every call. This is very slow, and is for testing the engine itself.
    #[doc(hidden)]
    pub fn stress_collector(mut self) -> Builder {
        self.stresses_collector = true;
        self
    }

    /// Makes the engine.
    pub fn build(self) -> Engine {
        let mut heap = Heap::new();
        let streams = self.connections.streams(&mut heap.atoms);
        let mut machine = Machine::new(crate::builtins::catalogue(), heap, streams, self.memory_limit);
        (machine.world.permissions, machine.world.console) = (self.permissions, self.connections.console());
        (machine.limits.watcher, machine.world.protects_hosts) = (self.watcher, self.protects_hosts);
        machine.program.native = self.native;
        machine.force_collections(self.stresses_collector);
        Engine { machine, limits: Limits::new(), connections: self.connections }
    }
}
