//! The report: one page that carries its games as JSON and draws them itself.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::record::{Record, Winner};
use crate::standings::Standing;

const PAGE: &str = include_str!("report/page.html");
const STYLE: &str = include_str!("report/style.css");
const SCRIPT: &str = include_str!("report/script.js");

/// Writes one game at a time, so a large league needs no more memory than a small one.
/// Without standings the page is that of a single game.
pub fn write(
    out: &mut dyn Write,
    standings: &[Standing],
    games: impl IntoIterator<Item = io::Result<Record>>,
) -> io::Result<()> {
    let page = PAGE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT);
    let (before, after) = page.split_once("/*DATA*/").expect("the page has a place for its data");
    write!(out, "{before}{{\"standings\":{},\"games\":[", embedded(&standings)?)?;
    for (index, game) in games.into_iter().enumerate() {
        let game = game?;
        let loser_output = if game.result == Winner::White { &game.output.black } else { &game.output.white };
        let shown = json!({
            "white": game.white, "black": game.black, "result": game.result, "reason": game.reason,
            "detail": game.detail, "position": game.position, "moves": game.moves.join(" "),
            "seed": game.seed.to_string(), "forfeit": game.is_forfeit(),
            "output": if game.is_forfeit() { loser_output.as_str() } else { "" },
        });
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
    use crate::record::sample;

    #[test]
    fn a_name_stays_data() {
        let name = "</script><!--<img src=x>/*SCRIPT*/";
        let mut out = Vec::new();
        let games = [Ok(sample(name, "b", Winner::White, "error")), Ok(sample("b", name, Winner::Draw, "no_progress"))];
        write(&mut out, &[Standing::new(name)], games).unwrap();
        let page = String::from_utf8(out).unwrap();
        let (_, data) = page.split_once("type=\"application/json\">").unwrap();
        let data: serde_json::Value = serde_json::from_str(data.split_once('<').unwrap().0).unwrap();
        assert_eq!(data["standings"][0]["player"], name);
        assert_eq!(data["games"][1]["black"], name);
        assert_eq!(data["games"][0]["output"], "thinking\n");
    }
}
