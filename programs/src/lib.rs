//! The programs that come with tamm: search examples in Prolog, `library(kabe)`, and the checkers tournament.

mod kabe;
// Public for the `tamm` command, whose options and files are the interface that stays.
#[doc(hidden)]
pub mod tournament;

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

/// Every bundled Prolog program: its relative path, with `/` between folders, and its text.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.iter().copied()
}
