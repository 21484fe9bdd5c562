//! The programs that come with tamm: search examples in Prolog, `library(kabe)`, and the checkers arbiter.

mod kabe;

use tamm::Engine;

const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// Adds checkers to an engine: `turnir/0,2,3`, `library(kabe)` and the game `native(kabe)`.
pub fn install(engine: &mut Engine) {
    kabe::install(engine).expect("the signatures of library(kabe) are well formed");
    add_libraries(engine, |path| path.starts_with("checkers/"));
}

/// Adds only what a player needs to be loaded and called. For `tamm-tournament` alone.
#[doc(hidden)]
pub fn install_without_rules(engine: &mut Engine) {
    add_libraries(engine, |path| path == "checkers/seat.pl");
    // It holds the module's name, so that a copy of `rules.pl` beside the player does not load either.
    engine.add_library("checkers/rules", ":- module(checkers_rules, []).");
}

fn add_libraries(engine: &mut Engine, is_wanted: impl Fn(&str) -> bool) {
    engine.add_library("turnir", include_str!("turnir.pl"));
    engine.add_library("turnir/tracing", include_str!("tracing.pl"));
    for (path, text) in examples().filter(|(path, _)| is_wanted(path)) {
        engine.add_library(path.trim_end_matches(".pl"), text);
    }
}

/// A FEN as the arbiter spells it, or what is wrong with it. For `tamm-tournament` alone.
#[doc(hidden)]
pub fn checked_fen(text: &str) -> Result<String, String> {
    text.parse::<kabe::Position>().map(|position| position.to_string())
}

/// Every bundled Prolog program: its relative path, with `/` between folders, and its text.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.iter().copied()
}
