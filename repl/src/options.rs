//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use tamm::Native;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, ValueEnum};

use crate::commands::Command;

/// A Prolog with native search built-ins. Loads the files, runs the goals, and then takes queries.
#[derive(Parser)]
#[command(name = "tamm", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(args_override_self = true)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Programs to load; `.pl` may be left out
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Arguments for the program, in the flag `argv`
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,

    /// Run a goal after loading; exit with 1 if it fails, and with 2 if it raises an error
    #[arg(short = 'g', value_name = "GOAL", allow_hyphen_values = true)]
    pub goals: Vec<String>,

    /// Run this in place of the top level, such as `halt`
    #[arg(short = 't', value_name = "GOAL", allow_hyphen_values = true)]
    pub toplevel: Option<String>,

    /// Load a file before the others
    #[arg(short = 's', short_alias = 'f', value_name = "FILE")]
    scripts: Vec<PathBuf>,

    /// As -s, but do not run the goal of `initialization(main, main)`
    #[arg(short = 'l', value_name = "FILE")]
    pub without_main: Vec<PathBuf>,

    /// What an error in a loaded file does
    #[arg(long, alias = "on_error", value_name = "ACTION", default_value = "print")]
    pub on_error: Reaction,

    /// What a warning does
    #[arg(long, alias = "on_warning", value_name = "ACTION", default_value = "print", hide_possible_values = true)]
    pub on_warning: Reaction,

    /// Print no greeting
    #[arg(short, long, value_name = "BOOL", num_args = 0..=1, require_equals = true, action = ArgAction::Set)]
    #[arg(
        default_value = "false",
        default_missing_value = "true",
        hide_default_value = true,
        hide_possible_values = true
    )]
    pub quiet: bool,

    /// Look for the files `ALIAS(name)` in these folders, which are separated as in PATH
    #[arg(short = 'p', value_name = "ALIAS=FOLDERS", value_parser = search_path)]
    pub search_paths: Vec<(String, String)>,

    /// swipl's start-up file for a whole site, of which tamm has none
    #[arg(short = 'F', hide = true)]
    pub site_file: Option<String>,

    /// Read programs as slides print them: drop the mode marks + and -, and do not warn of slide notation
    #[arg(long)]
    pub slides: bool,

    /// Memory for stacks, terms and clauses together, such as 512m
    #[arg(long, visible_alias = "stack-limit", alias = "stack_limit", value_name = "SIZE", default_value = "2g", value_parser = crate::size::bytes)]
    pub memory_limit: usize,

    /// When to compile predicates to machine code [default: auto]
    #[arg(long, env = "TAMM_NATIVE", hide_env_values = true, value_name = "WHEN", value_parser = native_settings())]
    pub native: Option<Native>,

    /// Scripts written for swipl pass these, which ask for what tamm does anyway
    #[arg(short = 'O', long = "no-tty", aliases = SWITCHED_OFF, hide = true, action = ArgAction::Count)]
    _switched_off: u8,

    /// The same, as `--tty=false`
    #[arg(long = "tty", aliases = ["signals", "packs", "debug", "threads", "pce"], hide = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub switches: Vec<bool>,
}

const SWITCHED_OFF: [&str; 11] = [
    "notty",
    "no-signals",
    "nosignals",
    "no-packs",
    "nopacks",
    "no-debug",
    "nodebug",
    "no-threads",
    "nothreads",
    "no-pce",
    "nopce",
];

fn search_path(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(alias, folders)| (alias.into(), folders.into())).ok_or("expected ALIAS=FOLDERS")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Reaction {
    /// Go on
    Print,
    /// Go on, and exit with 1 in place of 0
    Status,
    /// Exit with 1 once the file has loaded
    Halt,
}

fn native_settings() -> impl TypedValueParser<Value = Native> {
    PossibleValuesParser::new(["off", "auto", "always"]).map(|name| match name.as_str() {
        "off" => Native::Off,
        "always" => Native::Always,
        _ => Native::Auto,
    })
}

impl Options {
    /// The files to load, in order. `-f none` asks swipl to load no start-up file.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        self.scripts.iter().filter(|&file| file != "none").chain(&self.without_main).chain(&self.files)
    }

    /// Exits if the command line is wrong, or only asks for help or the version.
    pub fn from_command_line(mut words: Vec<OsString>) -> Options {
        let mut grammar = Options::command();
        if let Some(at) = start_of_arguments(&grammar, &words) {
            words.insert(at, "--".into());
        }
        let matches = grammar.try_get_matches_from_mut(words);
        matches.and_then(|matches| Options::from_arg_matches(&matches)).unwrap_or_else(|answer| exit_with(&answer))
    }
}

/// Clap's own way to exit does not notice that the help or the version was lost.
fn exit_with(answer: &clap::Error) -> ! {
    match answer.print() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            crate::messages::complain(format_args!("some output could not be written: {error}"));
            std::process::exit(1)
        }
        _ => std::process::exit(answer.exit_code()),
    }
}

/// Where `--` has been left out, as a `#!` script does: at the first word after a file that is neither another
/// program nor one of our options.
fn start_of_arguments(grammar: &clap::Command, words: &[OsString]) -> Option<usize> {
    if grammar.find_subcommand(words.get(1)?).is_some() {
        return None;
    }
    let (mut at, mut has_file) = (1, false);
    while let Some(word) = words.get(at).filter(|&word| word != "--") {
        let text = word.to_string_lossy();
        match grammar.get_arguments().find(|option| is_spelt(option, text.split('=').next().unwrap_or_default())) {
            Some(option) => {
                let takes_next = option.get_action().takes_values() && !option.is_require_equals_set();
                at += usize::from(takes_next && !text.contains('='));
            }
            None if has_file && !is_program(Path::new(word)) => return Some(at),
            // Clap knows what to make of joined options, such as `-qg`.
            None if text.starts_with('-') => return None,
            None => has_file = true,
        }
        at += 1;
    }
    None
}

fn is_spelt(option: &clap::Arg, word: &str) -> bool {
    let longs = option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
    let shorts = option.get_short().into_iter().chain(option.get_all_short_aliases().unwrap_or_default());
    longs.map(|name| format!("--{name}")).chain(shorts.map(|letter| format!("-{letter}"))).any(|name| name == word)
}

fn is_program(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => ["pl", "plt", "pro", "prolog"].iter().any(|known| extension.eq_ignore_ascii_case(known)),
        None => path.with_extension("pl").is_file(),
    }
}
