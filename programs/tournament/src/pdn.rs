//! Portable Draughts Notation 3.0, as Russian draughts.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use crate::error::Error;
use crate::fen::{self, START, Square};
use crate::files::write_in_place;
use crate::record::{Record, Winner};
use crate::text::one_line;

const LINE_WIDTH: usize = 79;

/// Writes one game in Portable Draughts Notation.
pub fn save_pdn(game: &Record, path: &Path) -> Result<(), Error> {
    write_in_place(path, |out| write_game(out, game, None))
}

pub fn write_game(out: &mut dyn Write, game: &Record, round: Option<u32>) -> io::Result<()> {
    let result = match game.result {
        _ if game.neither_loaded => "0-0",
        Winner::White => "1-0",
        Winner::Black => "0-1",
        Winner::Draw => "1/2-1/2",
    };
    let round = round.map(|round| round.to_string()).unwrap_or_default();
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
    for (name, value) in tags.into_iter().filter(|(_, value)| !value.is_empty()) {
        // Readers disagree about escapes, so the characters that would need one are replaced.
        writeln!(out, "[{name} \"{}\"]", one_line(value).replace('"', "'").replace('\\', "/"))?;
    }

    let skipped = usize::from(game.position.starts_with('B'));
    let mut occupied = fen::occupied(&game.position).collect();
    let turns = game.moves.iter().map(|turn| notated(turn, &mut occupied));
    let numbered = turns.zip(skipped..).map(|(turn, ply)| match ply % 2 {
        0 => format!("{}. {turn}", ply / 2 + 1),
        _ if ply == skipped => format!("1... {turn}"),
        _ => turn,
    });
    let mut column = LINE_WIDTH;
    for word in numbered.chain(["*".to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_WIDTH;
        column = if fits { column + 1 } else { 0 } + word.len();
        write!(out, "{}{word}", if fits { ' ' } else { '\n' })?;
    }
    writeln!(out, "\n")
}

/// Plays a turn on `occupied`. Where a king captures on in a straight line, PDN names the square just behind the victim
/// and not the one that the king chose.
fn notated(turn: &str, occupied: &mut HashSet<Square>) -> String {
    let path = fen::path(turn).unwrap_or_default();
    let direction = |from: Square, to: Square| ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let mut written = path.clone();
    for leg in 1..path.len() {
        let (from, to) = (path[leg - 1], path[leg]);
        let (right, up) = direction(from, to);
        occupied.remove(&from);
        let victim =
            (1..(to.1 - from.1).abs()).map(|n| (from.0 + n * right, from.1 + n * up)).find(|at| occupied.remove(at));
        let goes_straight_on = path.get(leg + 1).is_some_and(|&next| direction(to, next) == (right, up));
        if let Some((column, row)) = victim.filter(|_| goes_straight_on) {
            written[leg] = (column + right, row + up);
        }
    }
    occupied.extend(path.last());
    written.into_iter().map(fen::square_name).collect::<Vec<_>>().join(if turn.contains('x') { ":" } else { "-" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sample;

    fn text(game: &Record) -> String {
        let mut out = Vec::new();
        write_game(&mut out, game, Some(2)).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_name_stays_inside_its_tag() {
        let written = text(&sample("a\"]\n[Result \"0-1\\", "b", Winner::White, "failed"));
        assert!(written.contains("[White \"a'] [Result '0-1/\"]\n"), "{written}");
        assert!(written.ends_with("[Termination \"failed\"]\n\n1. c3-d4 f6-e5 2. d4:f6 *\n\n"), "{written}");
    }

    #[test]
    fn a_straight_capture_names_the_square_behind_the_victim() {
        let moves = vec!["a1xd4xg7".into(), "h6xf8".into()];
        let game = Record { position: "W:WKa1:Bb2,f6,h6".into(), moves, ..sample("a", "b", Winner::Black, "failed") };
        assert!(text(&game).ends_with("1. a1:c3:g7 h6:f8 *\n\n"), "{}", text(&game));
    }

    #[test]
    fn both_may_lose_and_a_single_game_has_no_round() {
        let game = Record { neither_loaded: true, ..sample("a", "b", Winner::Black, "load_error") };
        let mut out = Vec::new();
        write_game(&mut out, &game, None).unwrap();
        let written = String::from_utf8(out).unwrap();
        assert!(written.contains("[Result \"0-0\"]") && !written.contains("[Round"), "{written}");
    }

    #[test]
    fn black_may_begin() {
        let moves = vec!["h8-g7".into(), "a1-b2".into()];
        let game = Record { position: "B:Wa1:Bh8".into(), moves, ..sample("a", "b", Winner::Draw, "no_progress") };
        assert!(text(&game).ends_with("[FEN \"B:Wa1:Bh8\"]\n\n1... h8-g7 2. a1-b2 *\n\n"));
    }
}
