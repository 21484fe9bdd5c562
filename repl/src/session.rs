//! One run of `tamm`: make the engine, load the files, run the goals, enter the top level.

use std::io::{self, BufWriter};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tamm::{Atom, Diagnostic, Engine, Error, IntoTerm, Query, Severity, Term};

use crate::messages;
use crate::options::{Options, Reaction};
use crate::terminal::{self, Terminal};
use crate::toplevel::{self, Pipe};

const FAILED: i32 = 1;
const RAISED: i32 = 2;
/// As a shell reports a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Why the run does not go on to its next step.
enum Stop {
    Exit(i32),
    Interrupted,
}

/// What the messages so far call for, under `--on-error` and `--on-warning`.
#[derive(Default)]
struct Complaints {
    spoil_status: AtomicBool,
    halt: AtomicBool,
}

impl Complaints {
    fn watcher(self: &Arc<Self>, options: &Options) -> impl FnMut(&Diagnostic) + Send + 'static {
        let (complaints, on_error, on_warning) = (self.clone(), options.on_error, options.on_warning);
        move |diagnostic| {
            messages::diagnostic(diagnostic);
            let reaction = match diagnostic.severity() {
                Severity::Error => on_error,
                Severity::Warning => on_warning,
                _ => Reaction::Print,
            };
            complaints.spoil_status.fetch_or(reaction != Reaction::Print, Ordering::Relaxed);
            complaints.halt.fetch_or(reaction == Reaction::Halt, Ordering::Relaxed);
        }
    }
}

/// Returns the exit status.
pub fn run(options: &Options) -> i32 {
    let complaints = Arc::default();
    match run_to_end(options, &complaints) {
        0 if complaints.spoil_status.load(Ordering::Relaxed) => FAILED,
        status => status,
    }
}

fn run_to_end(options: &Options, complaints: &Arc<Complaints>) -> i32 {
    let builder = Engine::builder()
        .memory_limit(options.memory_limit)
        .allow_all_files()
        .allow_environment()
        .errors(io::stderr())
        .on_diagnostic(complaints.watcher(options));
    let builder = builder.native(options.native.unwrap_or_default());
    let (mut engine, terminal) = if terminal::is_present() {
        let (engine, terminal) = Terminal::attach(builder);
        (engine, Some(terminal))
    } else {
        (builder.input(io::stdin()).output(BufWriter::with_capacity(1 << 16, io::stdout())).build(), None)
    };

    let status = converse(&mut engine, terminal, options, complaints);
    match engine.flush() {
        // A write that has raised an error has been told of, and a closed pipe is no loss.
        Err(error) if status != RAISED && error.kind() != io::ErrorKind::BrokenPipe => {
            messages::complain(format_args!("some output could not be written: {error}"));
            if status == 0 { FAILED } else { status }
        }
        _ => status,
    }
}

fn converse(engine: &mut Engine, terminal: Option<Terminal>, options: &Options, complaints: &Complaints) -> i32 {
    let has_toplevel = matches!(options.toplevel.as_deref(), None | Some("prolog"));
    match start(engine, options, complaints) {
        Err(Stop::Exit(status)) => return status,
        Err(Stop::Interrupted) if !has_toplevel => return INTERRUPTED,
        Err(Stop::Interrupted) | Ok(()) => {}
    }
    match (options.toplevel.as_deref().filter(|_| !has_toplevel), terminal) {
        (Some(goal), _) => match prove(engine, goal) {
            Ok(()) => 0,
            Err(Stop::Exit(status)) => status,
            Err(Stop::Interrupted) => INTERRUPTED,
        },
        (None, Some(terminal)) => terminal.converse(engine, options.quiet),
        (None, None) => toplevel::run(engine, &mut Pipe::default()),
    }
}

/// Gives an engine what every program on the command line can count on.
pub fn prepare(engine: &mut Engine, slides: bool) -> Result<(), Error> {
    tamm_programs::install(engine);
    crate::shell::install(engine)?;
    set_flag(engine, "slides", slides)
}

fn set_flag(engine: &mut Engine, name: &str, value: impl IntoTerm) -> Result<(), Error> {
    let mut query = engine.query("set_prolog_flag(Name, Value)")?.bind("Name", Atom::new(name)).bind("Value", value);
    query.next().transpose().map(drop)
}

fn add_search_paths(engine: &mut Engine, options: &Options) -> Result<(), Error> {
    for (alias, folders) in &options.search_paths {
        for folder in std::env::split_paths(folders) {
            engine.assertz(Term::compound(
                "file_search_path",
                [Term::atom(alias), Term::atom(folder.to_string_lossy())],
            ))?;
        }
    }
    Ok(())
}

/// Everything before the top level.
fn start(engine: &mut Engine, options: &Options, complaints: &Complaints) -> Result<(), Stop> {
    let arguments = Term::list(options.arguments.iter().map(|argument| Atom::new(argument.to_string_lossy())));
    let prepared = prepare(engine, options.slides).and_then(|()| set_flag(engine, "argv", arguments));
    prepared.and_then(|()| add_search_paths(engine, options)).map_err(|error| stop_for(engine, &error, RAISED))?;
    if options.site_file.as_ref().is_some_and(|file| file != "none") {
        messages::line("warning: -F has no effect in tamm\n  hint: -s loads a file before the others");
    }
    if options.switches.contains(&true) {
        messages::line(
            "warning: turning on --tty, --signals, --packs, --debug, --threads or --pce has no effect in tamm",
        );
    }
    for file in options.programs() {
        load(engine, file)?;
        if complaints.halt.load(Ordering::Relaxed) {
            return Err(Stop::Exit(FAILED));
        }
    }
    options.goals.iter().try_for_each(|goal| prove(engine, goal))?;

    // A qualified goal stays out of the debugger's sight, and out of reach of the program's own definitions.
    if options.without_main.is_empty()
        && let Ok(Some(_)) = engine.once("system:(current_prolog_flag(main_goal, Goal), Goal \\== [])")
    {
        let outcome = first_answer(engine.query("system:current_prolog_flag(main_goal, Goal), Goal"));
        settle(engine, outcome, "the main goal failed")?;
        if options.toplevel.is_none() {
            return Err(Stop::Exit(0));
        }
    }
    Ok(())
}

/// As a query, so that the file's output and its warnings come in the order of the text.
fn load(engine: &mut Engine, file: &Path) -> Result<(), Stop> {
    let name = Atom::new(file.to_string_lossy());
    let outcome = first_answer(
        engine.query("system:load_files(user:File, [scope_settings(false)])").map(|query| query.bind("File", name)),
    );
    outcome.map(drop).map_err(|error| stop_for(engine, &error, FAILED))
}

fn prove(engine: &mut Engine, goal: &str) -> Result<(), Stop> {
    let outcome = first_answer(engine.query(goal));
    settle(engine, outcome, &format!("the goal failed: {goal}"))
}

/// Whether there is one.
fn first_answer(query: Result<Query, Error>) -> Result<bool, Error> {
    Ok(query?.next().transpose()?.is_some())
}

fn settle(engine: &Engine, outcome: Result<bool, Error>, failure: &str) -> Result<(), Stop> {
    if outcome.map_err(|error| stop_for(engine, &error, RAISED))? {
        return Ok(());
    }
    messages::complain(failure);
    Err(Stop::Exit(FAILED))
}

/// Reports an error, which is worth this status unless it is a halt or an interrupt.
fn stop_for(engine: &Engine, error: &Error, status: i32) -> Stop {
    match error {
        Error::Halted(status) => Stop::Exit(*status),
        Error::Interrupted => {
            messages::interrupted(engine);
            Stop::Interrupted
        }
        other => {
            messages::error(other);
            Stop::Exit(if messages::is_abort(other) { FAILED } else { status })
        }
    }
}
