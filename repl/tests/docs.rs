//! Runs the examples of the manual and of `help/1`, and keeps the reference page fresh.
//!
//! On a page, a `prolog` block that starts with `% name.pl` adds to that file, and any other adds to `page.pl`. A block
//! that starts with `$ tamm` or `?- ` is a transcript, which without the former runs as the one before it did. In a
//! transcript, the line `...` stands for all that comes before the rest.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use common::{Folder, without_addresses};
use tamm::{Engine, Help};

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(page(name)).unwrap().replace("\r\n", "\n")
}

fn all_help() -> Vec<Help> {
    let mut engine = Engine::new();
    tamm_programs::install(&mut engine);
    engine.help()
}

fn replay(folder: &Folder, arguments: &str, transcript: &str) {
    let (mut queries, mut expected, mut is_in_query) = (String::new(), Vec::new(), false);
    for line in transcript.lines().filter(|line| !line.is_empty()) {
        if is_in_query || line.starts_with("?- ") {
            queries += &format!("{line}\n");
            is_in_query = !line.ends_with('.');
        } else {
            expected.push(without_addresses(line));
        }
    }
    let screen = without_addresses(&folder.screen(&arguments.split_whitespace().collect::<Vec<_>>(), &queries));
    let mut printed: Vec<&str> = screen.lines().filter(|line| !line.is_empty()).collect();
    if expected.first().is_some_and(|first| first == "...") {
        expected.remove(0);
        printed.drain(..printed.len().saturating_sub(expected.len()));
    }
    assert_eq!(printed.join("\n"), expected.join("\n"), "tamm {arguments}\n{queries}");
}

fn run_examples(name: &str) {
    let (text, folder) = (read(name), Folder::with(&[]));
    let (mut files, mut arguments, mut count) = (BTreeMap::<&str, String>::new(), "page.pl", 0);
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let (first, rest) = block.split_once('\n').unwrap();
        if language == "prolog" {
            let named = first.strip_prefix("% ").and_then(|comment| comment.split(',').next());
            let file = named.filter(|name| name.ends_with(".pl")).unwrap_or("page.pl");
            *files.entry(file).or_default() += block;
            folder.write(file, &files[file]);
        } else if let Some(given) = first.strip_prefix("$ tamm") {
            (arguments, count) = (given, count + 1);
            replay(&folder, arguments, rest);
        } else if first.starts_with("?- ") {
            count += 1;
            replay(&folder, arguments, block);
        }
    }
    assert!(count > 0, "{name} has no transcript");
}

#[test]
fn the_readme_is_true() {
    run_examples("../README.md");
}

#[test]
fn the_tutorial_is_true() {
    run_examples("tutorial.md");
}

#[test]
fn the_command_line_page_is_true() {
    run_examples("command-line.md");
}

#[test]
fn the_testing_page_is_true() {
    run_examples("testing.md");
}

#[test]
fn the_search_page_is_true() {
    run_examples("search.md");
}

#[test]
fn the_tabling_page_is_true() {
    run_examples("tabling.md");
}

/// A package cannot include the page, so the engine runs a copy of its program as a doctest.
#[test]
fn the_embedding_page_has_the_engine_s_example() {
    let (page, source) = (read("embedding.md"), read("../engine/src/lib.rs"));
    let program = page.split("```").find_map(|block| block.strip_prefix("rust\n")).unwrap();
    let comment: String = program.lines().map(|line| format!("//! {line}").trim_end().to_owned() + "\n").collect();
    assert!(source.contains(&comment));
}

#[test]
fn the_constraints_page_is_true() {
    run_examples("constraints.md");
}

#[test]
fn the_examples_in_the_help_are_true() {
    let (help, folder) = (all_help(), Folder::with(&[]));
    let paragraphs = help.iter().flat_map(|entry| entry.text().split("\n\n"));
    let examples: Vec<&str> = paragraphs.filter(|paragraph| paragraph.starts_with("?- ")).collect();
    assert!(!examples.is_empty());
    examples.iter().for_each(|example| replay(&folder, "", example));
}

#[test]
fn every_built_in_and_every_export_has_help() {
    let help = all_help();
    let described = help.iter().filter(|entry| !entry.text().is_empty()).flat_map(Help::signatures);
    let described: BTreeSet<_> = described.map(|known| (known.name().to_owned(), known.arity())).collect();
    let listed = help.iter().flat_map(Help::signatures).map(|known| (known.name().to_owned(), known.arity()));
    let public = tamm_stdlib::libraries().filter(|(name, _)| !tamm_stdlib::is_internal(name));
    let exported = public.flat_map(|(_, source)| tamm_stdlib::exports(source));
    let lacks_help = |predicate: &(String, usize)| !predicate.0.starts_with('$') && !described.contains(predicate);
    assert_eq!(listed.chain(exported).filter(lacks_help).collect::<Vec<_>>(), []);
}

const INTRODUCTION: &str = "\
# Predicate reference

<!-- Made from the built-ins' declarations and the libraries' comments: UPDATE_DOCS=1 cargo test --test docs -->

These are the texts of `help/1`. A library's predicates load at their first use, and a program's own definition wins over
any but those of ISO Prolog.

An argument marked `+` is given, `-` is found, `?` may be either, `@` is left as it is, and `:` is a goal or belongs to a
module. A predicate that is `det` has one answer, `semidet` at most one, `multi` at least one, and `nondet` any number.
";

fn reference() -> String {
    let help = all_help();
    let topics: Vec<&[Help]> = help.chunk_by(|a, b| a.topic() == b.topic()).collect();
    let link = |topic: &str| {
        let anchor = topic.to_lowercase().replace(' ', "-").replace(['(', ')', '/'], "");
        format!("[{}](#{anchor})", topic.trim_start_matches("library(").trim_end_matches(')'))
    };
    let mut text = INTRODUCTION.to_owned();
    for (label, of_libraries) in [("Built in", false), ("Libraries", true)] {
        let names = topics.iter().map(|entries| entries[0].topic());
        let links: Vec<String> = names.filter(|name| name.starts_with("library(") == of_libraries).map(link).collect();
        text += &format!("\n**{label}:**\n{}.\n", links.join(",\n"));
    }
    for entries in topics {
        text += &format!("\n## {}\n", entries[0].topic());
        entries.iter().for_each(|entry| text += &markdown(entry));
    }
    text
}

fn markdown(entry: &Help) -> String {
    let signatures: Vec<String> = entry.signatures().iter().map(|signature| format!("`{signature}`")).collect();
    let paragraph = |text: &str| match text.starts_with("?- ") {
        true => format!("```prolog\n{text}\n```"),
        // Comments in Prolog do not put their operators and formats in back quotes, where Markdown would leave them be.
        false => {
            let escape =
                |plain: &str| plain.replace('\\', "\\\\").replace('*', "\\*").replace('<', "\\<").replace('~', "\\~");
            let parts =
                text.split('`').enumerate().map(|(at, part)| if at % 2 == 0 { escape(part) } else { part.into() });
            parts.collect::<Vec<_>>().join("`")
        }
    };
    let body: Vec<String> = entry.text().split("\n\n").map(paragraph).collect();
    let item = format!("{}<br>\n{}", signatures.join("<br>\n"), body.join("\n\n"));
    format!("\n- {}\n", item.replace('\n', "\n  ").replace("\n  \n", "\n\n"))
}

#[test]
fn the_reference_is_fresh() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(page("reference.md"), reference()).unwrap();
    }
    assert!(read("reference.md") == reference(), "it is stale; run: UPDATE_DOCS=1 cargo test --test docs");
}
