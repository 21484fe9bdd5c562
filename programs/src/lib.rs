//! The programs that come with tamm: search examples in Prolog, `library(kabe)`, and the checkers arbiter.

mod kabe;

use tamm::Engine;

const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// Adds checkers to an engine: `turnir/0,2,3`, `library(kabe)` and the game `native(kabe)`.
pub fn install(engine: &mut Engine) {
    kabe::install(engine).expect("the signatures of library(kabe) are well formed");
    engine.add_library("turnir", include_str!("turnir.pl"));
    for (path, text) in examples().filter(|(path, _)| path.starts_with("checkers/")) {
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
