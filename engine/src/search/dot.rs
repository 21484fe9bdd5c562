//! Graphviz text, shared by the drawings of both libraries.

use std::fmt::Write;

/// Beyond this many boxes a drawing can no longer be read.
pub const MAX_BOXES: usize = 300;
const MAX_LABEL_CHARS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Searched,
    Chosen,
    Skipped,
}

impl Look {
    pub fn of(is_chosen: bool, is_skipped: bool) -> Look {
        match (is_chosen, is_skipped) {
            (true, _) => Look::Chosen,
            (false, true) => Look::Skipped,
            (false, false) => Look::Searched,
        }
    }
}

pub struct Dot(String);

impl Dot {
    /// A tree keeps its children in order. In a graph that would make arrows cross.
    pub fn new(is_tree: bool) -> Dot {
        let ordering = if is_tree { "ordering=out, " } else { "" };
        let defaults = "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];\n  \
                        edge [fontname=Helvetica, fontsize=10];\n";
        Dot(format!("digraph search {{\n  graph [{ordering}fontname=Helvetica];\n{defaults}"))
    }

    pub fn node(&mut self, id: usize, lines: &[String], look: Look) {
        let style = match look {
            Look::Searched => "",
            Look::Chosen => r##", style="rounded,filled,bold", color="#1a7f37", fillcolor="#dafbe1""##,
            Look::Skipped => r#", style="rounded,dashed", color=gray55, fontcolor=gray40"#,
        };
        let label: Vec<_> = lines.iter().map(|line| escaped(line)).collect();
        let _ = writeln!(self.0, "  n{id} [label=\"{}\"{style}];", label.join("\\n"));
    }

    pub fn edge(&mut self, from: usize, to: usize, label: &str, look: Look) {
        let style = match look {
            Look::Searched => "",
            Look::Chosen => r##", color="#1a7f37", penwidth=2.5"##,
            Look::Skipped => ", style=dashed, color=gray55, fontcolor=gray40",
        };
        let _ = writeln!(self.0, "  n{from} -> n{to} [label=\" {}\"{style}];", escaped(label));
    }

    pub fn finish(mut self, caption: Option<String>) -> String {
        if let Some(caption) = caption {
            let _ = writeln!(self.0, "  labelloc=t;\n  fontsize=24;\n  label=\"{caption}\";");
        }
        self.0 + "}\n"
    }
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MAX_LABEL_CHARS => return out + "...",
            '"' | '\\' => out.extend(['\\', character]),
            // Graphviz reads HTML entities even in plain labels.
            '&' => out.push_str("&amp;"),
            _ if character.is_control() => out.push(' '),
            _ => out.push(character),
        }
    }
    out
}
