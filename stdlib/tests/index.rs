//! The autoload index and the header reader behind it.

use tamm_stdlib::{autoload, autoloadable, exports, libraries, source};

#[test]
fn every_indexed_predicate_is_exported_by_its_library() {
    for (name, arity) in autoloadable() {
        let text = autoload(name, arity).and_then(source).unwrap();
        assert!(exports(text).contains(&(name.to_string(), arity)), "{name}/{arity}");
    }
    assert_eq!(autoload(">>", 3), Some("yall"));
    assert_eq!(autoload("append", 9), None);
}

#[test]
fn grammar_libraries_must_be_imported() {
    assert!(exports(source("dcg/basics").unwrap()).contains(&("blanks".to_string(), 2)));
    assert_eq!(autoload("blanks", 2), None);
}

#[test]
fn every_export_has_a_line_of_help() {
    for (library, text) in libraries() {
        let documented: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("%!  ")).map(indicator).collect();
        for export in exports(text) {
            assert!(documented.contains(&export), "{library} does not document {export:?}");
        }
    }
}

fn indicator(help: &str) -> (String, usize) {
    let head = help.split(" is ").next().unwrap();
    let (head, hidden) = head.strip_suffix("//").map_or((head, 0), |nonterminal| (nonterminal, 2));
    let (name, written) = head.split_once('(').map_or((head, 0), |(name, modes)| (name, modes.split(',').count()));
    (name.trim_matches('\'').to_string(), written + hidden)
}

#[test]
fn a_header_may_hold_comments_quotes_and_operators() {
    let header = "/* [x/1] */ :- module('a [b', [ 'it''s, ]'/1, % q/9,\n (/)/2, op(200, xfy, [^, **]), r // 0 ]).";
    assert_eq!(exports(header), [("it's, ]".to_string(), 1), ("/".to_string(), 2), ("r".to_string(), 2)]);
}

#[test]
fn text_without_a_whole_header_exports_nothing() {
    for text in ["", "p([a/1]).", ":- module(m, [a/1", ":- module(m, [a/1)]).", "% only a comment"] {
        assert_eq!(exports(text), [], "{text}");
    }
}
