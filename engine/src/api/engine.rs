//! The engine, and loading programs into it.

use super::connections::Connections;
use super::error::owned_ball;
use super::owned_query::Held;
use super::{Answer, Builder, Error, IntoTerm, Limits, Query, Term};
use crate::io::{Access, Diagnostic, Severity, Stream, Streams};
use crate::machine::Machine;
use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

/// A Prolog with its own database. It can be sent to another thread, and [cloned](Engine::clone).
pub struct Engine {
    pub(crate) machine: Box<Machine>,
    pub(super) limits: Limits,
    pub(super) connections: Connections,
}

/// What loading had to say. Loading goes on after an error, so a report with errors is still `Ok`.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) first_ball: Option<Term>,
}

impl Report {
    /// The errors and warnings, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// The ball of the first error, if a directive or a clause threw one. A syntax error has none.
    ///
    /// ```
    /// let report = tamm::Engine::new().consult_str("start.pl", ":- throw(up).")?;
    /// assert_eq!(report.first_ball(), Some(&tamm::Term::atom("up")));
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn first_ball(&self) -> Option<&Term> {
        self.first_ball.as_ref()
    }
}

/// Stops an engine's query from another thread.
#[derive(Clone, Debug)]
pub struct InterruptHandle(Arc<AtomicBool>);

impl InterruptHandle {
    /// Ends the running query with [`Error::Interrupted`], or the next one if none is running.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Takes back an interrupt that no query has seen yet.
    pub fn cancel(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Clone for Engine {
    /// A copy with the same clauses, flags, operators, global variables, grants and limits. What either engine then
    /// does to those is hidden from the other, and each has its own [`InterruptHandle`] and captured output. The copy
    /// has no tables, open files or aliases of streams, and draws other random numbers unless a seed has been set.
    ///
    /// They share what the host gave: streams, handlers, games, and the functions of host predicates with all that
    /// those have captured. They take turns at a function from [`define`](Engine::define), and no limit ends the wait.
    ///
    /// ```
    /// let mut rules = tamm::Engine::new();
    /// rules.consult_str("rules.pl", ":- dynamic(seen/1).")?;
    /// rules.clone().once("assertz(seen(tartu))")?;
    /// assert_eq!(rules.once("seen(_)")?, None);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    fn clone(&self) -> Engine {
        let connections = self.connections.clone();
        let machine = self.machine.copy(|atoms| connections.streams(atoms), connections.console());
        Engine { machine, limits: self.limits, connections }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with the [`Builder`]'s defaults.
    pub fn new() -> Engine {
        Engine::builder().build()
    }

    /// Starts to set up an engine.
    pub fn builder() -> Builder {
        Builder::new()
    }

    /// Gives these limits to each later query that has none of its own, and to each consult.
    ///
    /// ```
    /// use tamm::{Engine, Error, Limits};
    ///
    /// let mut prolog = Engine::new();
    /// prolog.set_limits(Limits::new().inferences(100_000));
    /// assert_eq!(prolog.consult_str("upload.pl", ":- repeat, fail.").unwrap_err(), Error::InferenceLimit);
    /// ```
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// What the program has written since the last call, if the builder was told to
    /// [`capture_output`](Builder::capture_output).
    ///
    /// ```
    /// let mut prolog = tamm::Engine::builder().capture_output().build();
    /// prolog.once("format('~a has ~d letters', [tamm, 4])")?;
    /// assert_eq!(prolog.take_output(), "tamm has 4 letters");
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn take_output(&mut self) -> String {
        self.machine.world.streams.change(Streams::USER_OUTPUT, Stream::take_written)
    }

    /// Sends on what the program has written to any stream that is still open. Dropping the engine does so too, but
    /// cannot tell of a failure, such as a full disk.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::builder().output(std::io::stdout()).build();
    /// prolog.once("write(done)")?;
    /// prolog.flush()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flush(&mut self) -> std::io::Result<()> {
        let mut outcome = Ok(());
        for stream in self.machine.world.streams.open.values_mut() {
            let flushed = stream.flush().map_err(|error| match &stream.file {
                Some((path, _)) => std::io::Error::new(error.kind(), format!("{}: {error}", path.display())),
                None => error,
            });
            outcome = outcome.and(flushed);
        }
        outcome
    }

    /// Reads a query, whose full stop is optional. It runs as its answers are asked for.
    pub fn query(&mut self, text: &str) -> Result<Query<'_>, Error> {
        let mut query = Query::open(Held::Borrowed(&mut self.machine));
        query.read(text)?;
        Ok(query.limits(self.limits))
    }

    /// Makes a query of a term. Its variables have the names that they display with: `Term::Var(0)` is `_0`.
    ///
    /// ```
    /// use tamm::{Engine, Term};
    ///
    /// let goal = Term::compound("atom_length", [Term::atom("tartu"), Term::Var(0)]);
    /// assert_eq!(Engine::new().query_term(goal).next().unwrap()?.get::<i64>("_0")?, 5);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn query_term(&mut self, goal: impl IntoTerm) -> Query<'_> {
        Query::open(Held::Borrowed(&mut self.machine)).of_term(&goal.into_term()).limits(self.limits)
    }

    /// The first answer to a query, if it has one.
    ///
    /// ```
    /// let answer = tamm::Engine::new().once("X is 6 * 7")?.unwrap();
    /// assert_eq!(answer.get::<i64>("X")?, 42);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn once(&mut self, text: &str) -> Result<Option<Answer>, Error> {
        self.query(text)?.next().transpose()
    }

    /// Takes the text of the next query from the engine's input, which a top level shares with the program's own
    /// `read/1`. `None` when only spaces and comments are left.
    pub fn read_query(&mut self) -> Result<Option<String>, Error> {
        let text = crate::builtins::take_query(&mut self.machine);
        let text = text.map_err(|fault| Error::from_fault(&mut self.machine, *fault))?;
        Ok(text.filter(|text| super::tokens(text).next().is_some()).map(|text| text.trim_start().into()))
    }

    /// Adds a clause after the others of its predicate.
    pub fn assertz(&mut self, clause: impl IntoTerm) -> Result<(), Error> {
        self.run(Term::compound("assertz", [in_module("user", clause.into_term())]))
    }

    /// Removes the first clause that unifies with this one, and says whether there was any.
    pub fn retract(&mut self, clause: impl IntoTerm) -> Result<bool, Error> {
        self.prove(Term::compound("retract", [in_module("user", clause.into_term())]))
    }

    /// Removes every clause whose head unifies with this one.
    pub fn retractall(&mut self, head: impl IntoTerm) -> Result<(), Error> {
        self.run(Term::compound("retractall", [in_module("user", head.into_term())]))
    }

    /// Loads program text. Messages call it `name`, and loading the same name again replaces it.
    ///
    /// Its directives run within the limits of [`set_limits`](Engine::set_limits). A limit, an interrupt or `halt`
    /// ends the loading with an error, and the clauses before it stay.
    ///
    /// ```
    /// let report = tamm::Engine::new().consult_str("roads.pl", "road(a, b).\nroad(b c).")?;
    /// let mistake = &report.diagnostics()[0];
    /// assert_eq!((mistake.file(), mistake.line()), (Some("roads.pl"), Some(2)));
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn consult_str(&mut self, name: &str, text: &str) -> Result<Report, Error> {
        let file = crate::load::open_text(&mut self.machine, name, text);
        self.reporting(|engine| engine.run(Term::compound("$consult_text", [file])))
    }

    /// Loads a file, whose `.pl` may be left out. The host needs no grant for it, but files that it loads in turn do.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Report, Error> {
        let path = path.as_ref();
        let grants = self.machine.world.permissions.clone();
        for name in [path.into(), [path.as_os_str(), ".pl".as_ref()].join("".as_ref())] {
            self.machine.world.permissions.grant_file(Path::new(&name), Access::Consult);
        }
        let report = self.reporting(|engine| {
            engine.run(Term::compound("consult", [in_module("user", Term::atom(path.to_string_lossy()))]))
        });
        self.machine.world.permissions = grants;
        report
    }

    /// Adds `library(name)`. The source is a module, and its exports load on first use.
    ///
    /// A library in a folder, such as `maps/roads`, must be imported, and loads those beside it by their plain names.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// prolog.add_library("units", ":- module(units, [km_miles/2]). km_miles(Km, M) :- M is round(Km / 1.609).");
    /// assert_eq!(prolog.once("km_miles(186, M)")?.unwrap().get::<i64>("M")?, 116);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn add_library(&mut self, name: &str, source: impl Into<Cow<'static, str>>) {
        self.machine.world.sources.add_library(name, source.into());
    }

    /// A handle for stopping queries from another thread.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// let stop = prolog.interrupt_handle();
    /// let job = std::thread::spawn(move || prolog.once("repeat, fail"));
    /// stop.interrupt();
    /// assert_eq!(job.join().unwrap(), Err(tamm::Error::Interrupted));
    /// ```
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.machine.limits.interrupt.clone())
    }

    /// A line for each of the program's clauses that ran at the last exception, limit or interrupt, innermost first.
    pub fn backtrace(&self) -> Vec<String> {
        crate::advice::callers(&self.machine)
    }

    /// Runs a built-in, even if the program has a predicate of its own with that name.
    pub(super) fn run(&mut self, goal: Term) -> Result<(), Error> {
        self.prove(goal).map(drop)
    }

    fn prove(&mut self, goal: Term) -> Result<bool, Error> {
        let query = Query::open(Held::Borrowed(&mut self.machine)).of_goal(&in_module("system", goal));
        Ok(query.limits(self.limits).next().transpose()?.is_some())
    }

    pub(super) fn reporting(&mut self, work: impl FnOnce(&mut Engine) -> Result<(), Error>) -> Result<Report, Error> {
        let ((sender, balls), memory) = (mpsc::channel(), self.machine.limits.memory);
        let console = &mut self.machine.world.console;
        console.collected = Some(Vec::new());
        console.keep_ball = Some(Box::new(move |heap, ball| _ = sender.send(owned_ball(heap, ball, memory))));
        let outcome = work(self);
        let console = &mut self.machine.world.console;
        console.keep_ball = None;
        let diagnostics = console.collected.take().unwrap_or_default();
        outcome.map(|()| Report { diagnostics, first_ball: balls.try_recv().ok() })
    }
}

fn in_module(module: &str, term: Term) -> Term {
    Term::compound(":", [Term::atom(module), term])
}
