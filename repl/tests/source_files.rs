//! Files as people save them.

mod common;

use common::{Folder, Run};

const PROGRAM: &str = "% Tere\nlinn(pärnu).\nlinn('Jõgeva').";
const ANSWERS: &str = "X = pärnu ;\nX = 'Jõgeva'.\n\n";

fn load(bytes: &[u8]) -> Run {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path().join("minu töö.pl"), bytes).unwrap();
    folder.run(&["minu töö"], "linn(X).")
}

#[test]
fn unicode_in_any_form_loads_without_a_word() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{PROGRAM}");
    let forms = [
        marked.clone().into_bytes(),
        PROGRAM.replace('\n', "\r\n").into_bytes(),
        PROGRAM.replace('\n', "\r").into_bytes(),
        PROGRAM.replace('\n', "\n\u{a0}\u{200b}").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for form in forms {
        let run = load(&form);
        assert_eq!((run.output.as_str(), run.errors.as_str()), (ANSWERS, ""), "{form:?}");
    }
}

#[test]
fn a_legacy_encoding_gets_one_warning_unless_it_is_declared() {
    let guessed = load(b"linn(p\xe4rnu).\nlinn('J\xf5geva').\n");
    assert_eq!((guessed.output.as_str(), guessed.errors.matches("warning").count()), (ANSWERS, 1));
    let declared = load(b":- encoding(windows_1257).\nlinn(\xf0iauliai).\n");
    assert_eq!((declared.output.as_str(), declared.errors.as_str()), ("X = šiauliai.\n\n", ""));
}

#[test]
fn what_is_not_prolog_is_refused_in_one_line() {
    let cases: [(&[u8], &str); 4] = [
        (b"PK\x03\x04\x00\x00\x01\x02 a. b c. d e.", "a binary file"),
        (b"l\0i\0n\0n\0.\0", "UTF-16 without a byte-order mark"),
        (b"#!/usr/bin/perl\nprint 1;\n", "a Perl script"),
        (b"{\\rtf1 linn(tartu).}", "a rich-text document"),
    ];
    for (bytes, kind) in cases {
        let run = load(bytes);
        assert!(run.status == 1 && run.errors.contains(kind) && run.errors.lines().count() == 1, "{run:?}");
    }
    assert!(Folder::with(&[("work/a.pl", "")]).run(&["work"], "").errors.contains("it is a folder"));
}

#[test]
fn a_file_of_mixed_encoding_gets_a_warning_at_its_first_legacy_byte() {
    let run = load(&["linn(pärnu).\r\n% caf".as_bytes(), b"\xe9"].concat());
    assert!(run.errors.contains(".pl:2:6") && run.errors.contains("not UTF-8 here; all of it was read as"), "{run:?}");
}

#[test]
fn an_edited_file_keeps_its_place_in_a_multifile_predicate() {
    let file = |moves: &str| format!(":- multifile move/1.\n{moves}\n");
    let folder = Folder::with(&[("a.pl", &file("move(a).")), ("b.pl", &file("move(b).")), ("c.pl", &file("move(c)."))]);
    folder.write("edited", &file("move(new). move(c)."));
    let goal = "rename_file(edited, 'b.pl'), consult(b), findall(Move, move(Move), All), print(All)";
    assert_eq!(folder.run(&["a.pl", "b.pl", "c.pl", "-g", goal], "").output, "[a,new,c,c]");
}
