//! A player's own engine.
//!
//! `seat.pl` runs there, where the player could change it. So the limits are also set from outside, a little wider,
//! and the arbiter is given only replies of the right shape.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tamm::{Answer, Atom, Diagnostic, Engine, Limits, Severity, Term};

use crate::capture::Capture;
use crate::intake::{Player, Source};
use crate::settings::Settings;
use crate::text::{first_line, one_line};

const LOAD_TIME: Duration = Duration::from_secs(10);
const LONGEST_MESSAGE: usize = 2500;
const SPARE_TIME: Duration = Duration::from_secs(2);
const SPARE_INFERENCES: u64 = 20_000;
const SPARE_MEMORY: usize = 16 << 20;
/// A message with one of these is about what `--own-rules` takes away.
const DENIED_NAMES: [&str; 5] = ["kabe_", "library(kabe)", "native(kabe)", "checkers_", "checkers/"];

/// What came of loading a player.
pub struct Loading {
    failure: Option<String>,
    /// The first error in its text.
    mistake: Option<String>,
}

pub fn try_loading(player: &Player, settings: &Settings) -> Loading {
    let mut seat = Seat::new(player, settings, 0, Capture::default());
    seat.load();
    Loading { failure: seat.load_failure, mistake: seat.mistake.get().cloned() }
}

impl Loading {
    pub fn succeeded(&self) -> bool {
        self.failure.is_none()
    }

    pub fn status(&self) -> &'static str {
        if self.succeeded() { "ok" } else { "load_error" }
    }

    /// On one line.
    pub fn trouble(&self) -> Option<String> {
        let failure = self.failure.as_deref().map(|text| first_line(text).to_owned());
        let mistake = self.mistake.as_deref().map(|text| format!("The first error: {}", first_line(text)));
        failure.into_iter().chain(mistake).reduce(|first, second| first + " " + &second).map(|text| one_line(&text))
    }

    pub fn complaint(&self, player: &Player) -> Option<String> {
        let trouble = self.trouble().filter(|_| !self.succeeded())?;
        Some(format!("{} did not load. {trouble}", one_line(&player.name)))
    }
}

pub struct Seat {
    source: Source,
    own_rules: bool,
    settings: Settings,
    seed: u64,
    output: Capture,
    /// The first error in the player's text, which often is the true cause of a forfeit.
    mistake: Arc<OnceLock<String>>,
    loaded: Option<(Engine, Term)>,
    load_failure: Option<String>,
}

struct Forfeit {
    reason: String,
    detail: String,
}

impl Forfeit {
    fn new(reason: &str, detail: impl Into<String>) -> Forfeit {
        Forfeit { reason: reason.to_owned(), detail: detail.into() }
    }
}

impl From<tamm::Error> for Forfeit {
    fn from(error: tamm::Error) -> Forfeit {
        let reason = match error {
            tamm::Error::TimeLimit | tamm::Error::InferenceLimit => "timeout",
            tamm::Error::MemoryLimit => "memory",
            _ => "error",
        };
        Forfeit::new(reason, error.to_string())
    }
}

impl Seat {
    pub fn new(player: &Player, settings: &Settings, seed: u64, output: Capture) -> Seat {
        Seat {
            source: player.source.clone(),
            own_rules: player.own_rules,
            settings: settings.clone(),
            seed,
            output,
            mistake: Arc::default(),
            loaded: None,
            load_failure: None,
        }
    }

    /// Gives `ready(isolated)` or a `forfeit/2`.
    pub fn load(&mut self) -> Term {
        match contained(|| self.start()) {
            Ok(loaded) => {
                self.loaded = Some(loaded);
                Term::compound("ready", (Atom::new("isolated"),))
            }
            Err(Forfeit { detail, .. }) => {
                self.load_failure = Some(self.source.without_folder(&detail));
                self.forfeit_term(Forfeit::new("load_error", detail))
            }
        }
    }

    pub fn load_failure(&self) -> Option<&str> {
        self.load_failure.as_deref()
    }

    fn start(&self) -> Result<(Engine, Term), Forfeit> {
        let memory = self.settings.memory_limit.saturating_add(SPARE_MEMORY);
        let builder = Engine::builder().memory_limit(memory).output(self.output.clone()).errors(self.output.clone());
        let builder = builder.on_diagnostic(self.diagnostic_handler());
        let (builder, file) = match &self.source {
            Source::Bundled(path) => (builder, library_term(path)),
            Source::Files(files) => (files.grant(builder), Term::Atom(Atom::new(files.main().to_string_lossy()))),
            Source::Unusable(why) => return Err(Forfeit::new("load_error", why)),
            Source::Human => return Err(Forfeit::new("load_error", "A person needs no engine.")),
        };
        let mut engine = builder.build();
        if self.own_rules {
            tamm_programs::install_without_rules(&mut engine);
        } else {
            tamm_programs::install(&mut engine);
        }
        for library in ["checkers/seat", "checkers/rules", "turnir"] {
            engine.once(&format!("use_module(library({library}), [])"))?;
        }
        engine.once("assertz(checkers_turnir:seated)")?;
        engine.once(&format!("set_random(seed({}))", self.seed))?;

        let (inner, outer) = self.limits(LOAD_TIME, None);
        let query = engine.query("checkers_seat:load_player(File, Limits, Result)")?;
        let answer = query.bind("File", file).bind("Limits", inner).limits(outer).next().transpose()?;
        let entry = payload(answer.as_ref(), "ready")?;
        Ok((engine, entry))
    }

    fn diagnostic_handler(&self) -> impl FnMut(&Diagnostic) + Send + 'static {
        let (source, mut output, mistake) = (self.source.clone(), self.output.clone(), self.mistake.clone());
        move |diagnostic| {
            let text = source.without_folder(&diagnostic.to_string());
            let _ = writeln!(output, "{text}");
            if diagnostic.severity() == Severity::Error && diagnostic.file().is_some() {
                mistake.get_or_init(|| text.chars().take(LONGEST_MESSAGE).collect());
            }
        }
    }

    /// The message of a game that this player has forfeited, with what may have led to it.
    pub fn with_causes(&self, detail: &str) -> String {
        let mut text = detail.to_owned();
        if let Some(mistake) = self.mistake.get() {
            text += &format!("\nThe first error while loading:\n{mistake}");
        }
        if self.own_rules && DENIED_NAMES.iter().any(|name| text.contains(name)) {
            text += "\nWith --own-rules, a player has neither library(kabe) nor the arbiter's modules.";
        }
        text
    }

    /// Gives `Result-Inferences`, where the result is `left(Facts)` or a `forfeit/2`.
    pub fn call(&mut self, color: i64, x: i64, y: i64, facts: Term) -> Term {
        let (inner, outer) = self.limits(self.settings.move_time, self.settings.move_inferences);
        let mut inferences = 0;
        let left = contained(|| {
            let (engine, entry) = self.loaded.as_mut().ok_or_else(no_reply)?;
            let query = engine.query("checkers_seat:call_player(Entry, Color, X, Y, Facts, Limits, Result, Count)")?;
            let query = query.bind("Entry", entry.clone()).bind("Color", color).bind("X", x).bind("Y", y);
            let answer = query.bind("Facts", facts).bind("Limits", inner).limits(outer).next().transpose()?;
            inferences =
                answer.as_ref().and_then(|answer| answer.get::<i64>("Count").ok()).unwrap_or(0).clamp(0, 1 << 48);
            match payload(answer.as_ref(), "left")? {
                Term::List(facts) if facts.len() <= 100 && facts.iter().all(is_fact) => Ok(Term::List(facts)),
                _ => Err(no_reply()),
            }
        });
        let result = left.map_or_else(|forfeit| self.forfeit_term(forfeit), |facts| Term::compound("left", (facts,)));
        Term::compound("-", (result, inferences))
    }

    /// The limits for `call_with_budget/3`, and those for the query around it.
    fn limits(&self, time: Duration, inferences: Option<u64>) -> (Term, Limits) {
        let seconds = time.as_secs_f64();
        let seconds = if seconds.fract() == 0.0 { Term::Integer(seconds as i64) } else { Term::Float(seconds) };
        let memory = i64::try_from(self.settings.memory_limit).unwrap_or(i64::MAX);
        let mut inner = vec![Term::compound("time", (seconds,)), Term::compound("memory", (memory,))];
        let mut outer = Limits::new().time(time.saturating_add(SPARE_TIME));
        if let Some(count) = inferences {
            inner.push(Term::compound("inferences", (i64::try_from(count).unwrap_or(i64::MAX),)));
            outer = outer.inferences(count.saturating_add(SPARE_INFERENCES));
        }
        (Term::List(inner), outer)
    }

    fn forfeit_term(&self, Forfeit { reason, detail }: Forfeit) -> Term {
        Term::compound("forfeit", (Atom::new(&reason), self.source.without_folder(&detail)))
    }
}

fn library_term(path: &str) -> Term {
    let name = path.trim_start_matches("checkers/").trim_end_matches(".pl");
    Term::compound("library", (Term::compound("/", (Atom::new("checkers"), Atom::new(name))),))
}

/// A fault in the engine costs the player that met it one game, and not the league.
fn contained<T>(act: impl FnOnce() -> Result<T, Forfeit>) -> Result<T, Forfeit> {
    catch_unwind(AssertUnwindSafe(act))
        .unwrap_or_else(|_| Err(Forfeit::new("error", "The player's engine broke down.")))
}

fn no_reply() -> Forfeit {
    Forfeit::new("error", "The player changed the code that calls it.")
}

/// The argument of a result `success(Argument)`.
fn payload(answer: Option<&Answer>, success: &str) -> Result<Term, Forfeit> {
    let Term::Compound(name, arguments) = answer.ok_or_else(no_reply)?.get("Result")? else { return Err(no_reply()) };
    match (name.as_str(), &arguments[..]) {
        ("forfeit", [Term::Atom(reason), Term::String(detail)])
            if ["failed", "error", "timeout", "memory", "load_error"].contains(&reason.as_str()) =>
        {
            Err(Forfeit::new(reason.as_str(), detail.chars().take(LONGEST_MESSAGE).collect::<String>()))
        }
        (name, [argument]) if name == success => Ok(argument.clone()),
        _ => Err(no_reply()),
    }
}

fn is_fact(term: &Term) -> bool {
    let Term::Compound(name, arguments) = term else { return false };
    match (name.as_str(), &arguments[..]) {
        ("ruut", [Term::Integer(_), Term::Integer(_), Term::Integer(_)]) => true,
        ("odd", [Term::String(text)]) => text.len() < 1000,
        _ => false,
    }
}
