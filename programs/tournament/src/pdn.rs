//! Portable Draughts Notation 3.0, as Russian draughts.

use std::io::{self, Write};

use crate::fen::START;
use crate::output::one_line;
use crate::record::{Record, Winner};

const LINE_WIDTH: usize = 79;

pub fn write_game(out: &mut dyn Write, game: &Record, round: Option<u32>) -> io::Result<()> {
    let result = match game.result {
        Winner::White => "1-0",
        Winner::Black => "0-1",
        Winner::Draw => "1/2-1/2",
    };
    let round = round.map_or("-".to_owned(), |round| round.to_string());
    let mut tags = vec![
        ("Event", "Checkers tournament"),
        ("Round", &round),
        ("White", &game.white),
        ("Black", &game.black),
        ("Result", result),
        ("GameType", "25"),
        ("Termination", &game.reason),
    ];
    if game.position != START {
        tags.extend([("SetUp", "1"), ("FEN", &game.position)]);
    }
    for (name, value) in tags {
        // Readers disagree about escapes, so the characters that would need one are replaced.
        writeln!(out, "[{name} \"{}\"]", one_line(value).replace('"', "'").replace('\\', "/"))?;
    }

    let skipped = usize::from(game.position.starts_with('B'));
    let numbered = game.moves.iter().zip(skipped..).map(|(turn, ply)| match ply % 2 {
        0 => format!("{}. {turn}", ply / 2 + 1),
        _ if ply == skipped => format!("1... {turn}"),
        _ => turn.clone(),
    });
    let mut column = LINE_WIDTH;
    for word in numbered.chain([result.to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_WIDTH;
        column = if fits { column + 1 } else { 0 } + word.len();
        write!(out, "{}{word}", if fits { ' ' } else { '\n' })?;
    }
    writeln!(out, "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::sample;

    fn text(game: &Record) -> String {
        let mut out = Vec::new();
        write_game(&mut out, game, Some(2)).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_name_stays_inside_its_tag() {
        let written = text(&sample("a\"]\n[Result \"0-1\\", "b", Winner::White, "failed"));
        assert!(written.contains("[White \"a'] [Result '0-1/\"]\n"), "{written}");
        assert!(written.ends_with("[Termination \"failed\"]\n\n1. c3-d4 f6-e5 2. d4xf6 1-0\n\n"), "{written}");
    }

    #[test]
    fn black_may_begin() {
        let moves = vec!["h8-g7".into(), "a1-b2".into()];
        let game = Record { position: "B:Wa1:Bh8".into(), moves, ..sample("a", "b", Winner::Draw, "no_progress") };
        assert!(text(&game).ends_with("[FEN \"B:Wa1:Bh8\"]\n\n1... h8-g7 2. a1-b2 1/2-1/2\n\n"));
    }
}
