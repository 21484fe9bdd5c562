//! What a file's tokens say about its part in a submission. Nothing in it is run.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use tamm::{Token, TokenKind};

use crate::listing::{has_extension, may_be_source, stem};

/// More of a file than this is not looked at.
const SKIMMED_BYTES: u64 = 1 << 20;
const LOADERS: [&str; 6] = ["consult", "ensure_loaded", "include", "load_files", "reexport", "use_module"];
/// The goals that start a game, in this arbiter and in the course's.
const GAME_GOALS: [&str; 2] = ["turnir", "turniir"];
/// The fact in which an arbiter names its players.
const SEATING: &str = "players_turn";

#[derive(Default)]
pub struct Outline {
    pub module: Option<String>,
    /// The files that it loads, by their names in lower case and without folder or extension.
    pub loads: HashSet<String>,
    pub mentions_board: bool,
    /// The exports that could be a player's entry: a name, and whether it has three arguments or else one.
    entries: Vec<(String, bool)>,
    /// The words in its clauses of `players_turn/3`.
    seated: HashSet<String>,
    starts_games: bool,
}

impl Outline {
    /// `None` for a file that is no Prolog source. An unreadable one has an empty outline; loading it tells why.
    pub fn of(path: &Path) -> Option<Outline> {
        if !may_be_source(path) {
            return None;
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(SKIMMED_BYTES).read_to_end(&mut bytes));
        // The letters of a legacy encoding matter here only as parts of names.
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\u{fffd}', "x").replace('\r', "\n");
        let outline = read.map(|_| Outline::of_text(&text)).unwrap_or_default();
        let is_plain_text = has_extension(path, "txt") && !may_be_source(&path.with_extension(""));
        (!is_plain_text || outline.module.is_some()).then_some(outline)
    }

    fn of_text(text: &str) -> Outline {
        let tokens: Vec<Token> = tamm::tokens(text).collect();
        let mut outline = Outline::default();
        for clause in tokens.split(|token| token.kind() == TokenKind::FullStop) {
            let words: Vec<&str> = clause.iter().map(|token| token.text().trim_matches(['\'', '"'])).collect();
            outline.note_clause(&words);
        }
        outline
    }

    fn note_clause(&mut self, words: &[&str]) {
        match words {
            [":-" | "?-", "module", "(", name, exports @ ..] if self.module.is_none() => {
                self.module = Some((*name).to_owned());
                self.entries = exports.windows(3).filter_map(entry).collect();
            }
            [":-" | "?-", "[", ..] => self.note_loaded(&words[1..]),
            [SEATING, "(", arguments @ ..] => self.seated.extend(arguments.iter().map(|&word| word.to_owned())),
            [head, ..] => self.starts_games |= GAME_GOALS.contains(head),
            [] => {}
        }
        let mut rest = words;
        while let [word, after @ ..] = rest {
            self.mentions_board |= ["ruut", "kabe_position", "checkers_rules"].contains(word);
            rest = after;
            if let ["(", arguments @ ..] = after
                && LOADERS.contains(word)
            {
                let end = if arguments.first() == Some(&"[") { "]" } else { "," };
                let length = arguments.iter().take_while(|&&word| word != end && word != ")").count();
                self.note_loaded(&arguments[..length]);
                rest = &arguments[length..];
            }
        }
    }

    fn note_loaded(&mut self, words: &[&str]) {
        if words.first() != Some(&"library") {
            self.loads.extend(words.iter().map(|word| stem(Path::new(word)).to_lowercase()));
        }
    }

    pub fn has_entry(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether it does any of an arbiter's work. A player may too, with what is left from testing it.
    pub fn runs_games(&self) -> bool {
        self.starts_games || !self.seated.is_empty()
    }

    /// It seats players and is none: the course's arbiter exports a `t/1`, but seats others.
    pub fn is_arbiter(&self) -> bool {
        let plays = |(name, has_three): &(String, bool)| *has_three || self.seated.contains(name);
        !self.seated.is_empty() && !self.entries.iter().any(plays)
    }
}

fn entry(indicator: &[&str]) -> Option<(String, bool)> {
    let &[name, "/", arity @ ("1" | "3")] = indicator else { return None };
    (name != "ruut" && name != SEATING && !GAME_GOALS.contains(&name)).then(|| (name.to_owned(), arity == "3"))
}
