//! The page that replays a search. It carries what happened as JSON, which the scripts in `page/` lay out and narrate.

use std::fmt::{Display, Write};

/// The most states or positions on a page: more than a lecture steps through, and few enough for a phone.
pub const MAX_NODES: usize = 500;
const MAX_TEXT_CHARS: usize = 200;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/style.css");
const SCRIPT: &str = concat!(
    include_str!("page/story.js"),
    include_str!("page/paths.js"),
    include_str!("page/games.js"),
    include_str!("page/playouts.js"),
    include_str!("page/layout.js"),
    include_str!("page/tree.js"),
    include_str!("page/player.js"),
);

pub fn page(data: &Json) -> String {
    // The data goes in last, so that nothing in it is taken for a place to fill.
    PAGE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT).replace("/*DATA*/", &data.0)
}

/// A value that is safe inside a script element.
pub struct Json(String);

impl Json {
    /// For counts and truth values, which JSON writes as Rust does.
    pub fn plain(value: impl Display) -> Json {
        Json(value.to_string())
    }

    /// For names, and for costs and values, which may be infinite or too long for JavaScript's numbers.
    pub fn text(value: impl Display) -> Json {
        let mut out = String::from('"');
        for (count, character) in value.to_string().chars().enumerate() {
            if count == MAX_TEXT_CHARS {
                out.push('…');
                break;
            }
            // Only `<` can end a script element.
            if matches!(character, '"' | '\\' | '<') || character.is_control() {
                let _ = write!(out, "\\u{:04x}", u32::from(character));
            } else {
                out.push(character);
            }
        }
        Json(out + "\"")
    }

    pub fn optional(value: Option<Json>) -> Json {
        value.unwrap_or_else(|| Json::plain("null"))
    }

    pub fn list(items: impl IntoIterator<Item = Json>) -> Json {
        let items: Vec<_> = items.into_iter().map(|item| item.0).collect();
        Json(format!("[{}]", items.join(",")))
    }

    pub fn object(members: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
        let members: Vec<_> = members.into_iter().map(|(name, value)| format!("\"{name}\":{}", value.0)).collect();
        Json(format!("{{{}}}", members.join(",")))
    }

    /// An object that says in `is` what kind of event it is.
    pub fn event<const N: usize>(kind: &str, members: [(&'static str, Json); N]) -> Json {
        Json::object([("is", Json::text(kind))].into_iter().chain(members))
    }
}
