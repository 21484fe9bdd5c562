//! The report: one page that carries its games as JSON and draws them itself.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use crate::error::Error;
use crate::files::write_in_place;
use crate::record::{Record, Winner};
use crate::standings::Standing;

const PAGE: &str = include_str!("report/page.html");
const STYLE: &str = include_str!("report/style.css");
const SCRIPT: &str = concat!(
    include_str!("report/games.js"),
    include_str!("report/board.js"),
    include_str!("report/viewer.js"),
    include_str!("report/tables.js"),
    include_str!("report/address.js"),
);

/// What a page shows besides its games. Without standings, it is the page of a single game.
#[derive(Default, Serialize)]
pub struct Page<'a> {
    pub standings: &'a [Standing],
    /// The opponents of those in the standings, if they did not play each other.
    pub references: &'a [&'a str],
    /// A match's result in words.
    pub summary: &'a str,
}

/// Writes a page that replays one game.
pub fn save_replay(game: &Record, path: &Path) -> Result<(), Error> {
    write_in_place(path, |out| write(out, &Page::default(), [Ok((1, game.clone()))]))
}

/// Takes each game with its round. It writes one at a time, so a large league needs no more memory than a small one.
pub fn write(
    out: &mut dyn Write,
    page: &Page,
    games: impl IntoIterator<Item = io::Result<(u32, Record)>>,
) -> io::Result<()> {
    let html = PAGE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT);
    let (before, after) = html.split_once("/*DATA*/").expect("the page has a place for its data");
    write!(out, "{before}{{\"page\":{},\"games\":[", embedded(page)?)?;
    for (index, game) in games.into_iter().enumerate() {
        let (round, game) = game?;
        let mut shown = json!({
            "white": game.white, "black": game.black, "round": round, "reason": game.reason, "detail": game.detail,
            "result": if game.neither_loaded { json!("neither") } else { json!(game.result) },
            "position": game.position, "moves": game.moves.join(" "), "seed": game.seed.to_string(),
        });
        if game.is_forfeit() {
            let output = if game.result == Winner::White { &game.output.black } else { &game.output.white };
            shown["forfeit"] = json!({ "position": game.forfeit_position().map(|fen| fen.0), "output": output });
        }
        writeln!(out, "{}{}", if index == 0 { "" } else { "," }, embedded(&shown)?)?;
    }
    write!(out, "]}}{after}")
}

/// Only `<` can end a script element, and in JSON it occurs only inside strings.
fn embedded(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sample;

    #[test]
    fn a_name_stays_data() {
        let name = "</script><!--<img src=x>/*SCRIPT*/";
        let mut out = Vec::new();
        let games = [sample(name, "b", Winner::White, "error"), sample("b", name, Winner::Draw, "no_progress")];
        let page = Page { standings: &[Standing::new(name)], ..Page::default() };
        write(&mut out, &page, games.map(|game| Ok((1, game)))).unwrap();
        let page = String::from_utf8(out).unwrap();
        let (_, data) = page.split_once("type=\"application/json\">").unwrap();
        let data: serde_json::Value = serde_json::from_str(data.split_once('<').unwrap().0).unwrap();
        assert_eq!(data["page"]["standings"][0]["player"], name);
        assert_eq!(data["games"][1]["black"], name);
        assert_eq!(data["games"][0]["forfeit"]["output"], "thinking\n");
    }
}
