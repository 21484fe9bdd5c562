//! What `tamm league` makes of a download.

mod classroom;

use std::io::{Cursor, Write};

use classroom::{Classroom, bundled};
use zip::write::{SimpleFileOptions, ZipWriter};

const ARBITER: &[u8] = b":- module(referee, [t/1]).\n:- dynamic ruut/3.\nplayers_turn(1, 2, kabe).\nt(_).\n";

fn zipped(files: &[(impl AsRef<str>, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn player() -> &'static [u8] {
    bundled("template").as_bytes()
}

/// An archive of one file, whose index gives it this size.
fn claiming(size: u32) -> Vec<u8> {
    const SIZE_IN_INDEX_ENTRY: usize = 24;
    let mut bytes = zipped(&[("kabe.pl", player())]);
    let at = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + SIZE_IN_INDEX_ENTRY;
    bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    bytes
}

fn room_with(download: &[(&str, &[u8])]) -> Classroom {
    let room = Classroom::with(&[]);
    room.write("class.zip", zipped(download));
    room
}

fn moodle() -> Classroom {
    let inner = zipped(&[("KABE\\kabe.pl", player()), ("__MACOSX/KABE/._kabe.pl", b"\0\x05")]);
    let borrower = b":- module(m, [m/3]).\n:- use_module(moves).\nm(C, X, Y) :- template_player(C, X, Y).";
    room_with(&[
        ("Õie Näidis_1_assignsubmission_file_/kabe (1).pl", player()),
        ("Õie Näidis_1_assignsubmission_onlinetext_/onlinetext.html", b"<p>Done</p>"),
        ("Anu_2_assignsubmission_file_/kabe.pl.txt", player()),
        ("Anu_2_assignsubmission_file_/graphic.pl", ARBITER),
        ("Anu_3_assignsubmission_file/work.zip", &zipped(&[("inner.ZIP", &inner)])),
        ("Eva_4_assignsubmission_file_main.pro", borrower),
        ("Eva_4_assignsubmission_file_moves.pl", player()),
        ("Ott_5_assignsubmission_file_/report.pdf", b"%PDF-1.4"),
        ("__MACOSX/Ott_5_assignsubmission_file_/._report.pdf", b"\0\x05"),
        (".DS_Store", b"\0"),
    ])
}

#[test]
fn each_student_of_a_download_gets_one_row() {
    let room = moodle();
    room.ok("league class.zip --out out --against template");
    let rows = room.grades("out", &["name", "id", "status", "forfeits"]);
    assert_eq!(rows, ["Anu|2|ok|0", "Anu|3|ok|0", "Eva|4|ok|0", "Ott|5|load_error|2", "Õie Näidis|1|ok|0"]);
}

#[test]
fn an_archive_and_its_unpacked_folder_share_their_games() {
    let room = moodle();
    room.ok("league class.zip --out out --against template");
    let mut archive = zip::ZipArchive::new(std::fs::File::open(room.path("class.zip")).unwrap()).unwrap();
    archive.extract(room.path("unpacked/homework")).unwrap();
    assert!(room.ok("league unpacked --out out --against template").errors.ends_with("10 stored, 0 to play.\n"));
}

#[test]
fn a_dry_run_lists_everyone_and_writes_nothing() {
    let room = moodle();
    let expected = "\
ok          Anu (2): kabe.pl.txt
ok          Anu (3): work.zip/inner.ZIP/KABE/kabe.pl
ok          Eva: main.pro
load_error  Ott
              No player's .pl file was handed in, only report.pdf.
ok          Õie Näidis: kabe (1).pl

Players that load: 4 of 5.
";
    for options in ["", "--out out"] {
        let run = room.ok(&format!("league class.zip --dry-run {options}"));
        assert_eq!((run.output.as_str(), run.errors.as_str()), (expected, ""));
    }
    assert!(!room.path("out").exists());
}

#[test]
fn an_entry_that_would_leave_its_folder_is_passed_over() {
    let strays = ["../a.pl", "/b.pl", "C:\\c.pl", "anu/../eva/eva.pl", "anu\\..\\..\\d.pl"];
    let inner = zipped(&[("../inner.pl", player()), ("kabe.pl", player())]);
    let mut files = strays.map(|name| (name, player())).to_vec();
    files.extend([("anu/anu.pl", player()), ("eva.zip", &inner)]);
    let run = room_with(&files).ok("league class.zip --dry-run");
    assert_eq!(run.errors.matches("leads out of its folder").count(), strays.len() + 1, "{}", run.errors);
    assert!(run.output.starts_with("ok          anu: anu.pl\nok          eva: kabe.pl\n\n"), "{}", run.output);
}

#[test]
fn a_download_past_a_limit_or_damaged_is_refused() {
    let many: Vec<_> = (0..=20_000).map(|number| (format!("{number}/"), &b""[..])).collect();
    for (archive, complaint) in [
        (claiming(513 << 20), "more than the limit of 512 MB"),
        (zipped(&many), "more than the limit of 20000 files"),
        (claiming(10), "in \"kabe.pl\""),
        (claiming(10)[..100].to_vec(), "class.zip cannot be unpacked"),
    ] {
        let room = Classroom::with(&[]);
        room.write("class.zip", archive);
        let run = room.tamm("league class.zip --out out");
        assert!(run.status == 2 && run.errors.contains(complaint), "{run:?}");
    }
}

#[test]
fn a_students_archive_past_a_limit_costs_only_that_student() {
    let nested = |depth| (1..depth).fold(zipped(&[("kabe.pl", player())]), |inner, _| zipped(&[("in.zip", &inner)]));
    let room = room_with(&[
        ("a.zip", &nested(3)),
        ("b.zip", &nested(4)),
        ("c.zip", &claiming(65 << 20)),
        ("d/backup.zip", b"PK"),
        ("d/kabe.pl", player()),
    ]);
    room.ok("league class.zip --out out --against template");
    let rows = room.grades("out", &["status", "note"]);
    assert_eq!([&rows[0], &rows[3]], ["ok|"; 2]);
    assert!(rows[1].ends_with("nested past the limit of 3 deep.") && rows[2].ends_with("limit of 64 MB."), "{rows:?}");
}

#[test]
fn a_damaged_archive_beside_the_player_is_only_a_warning() {
    let room = room_with(&[("anu.zip", &zipped(&[("kabe.pl", player()), ("docs/old.zip", b"PK")])), ("b.pl", b"")]);
    let run = room.ok("league class.zip --dry-run");
    assert!(run.output.starts_with("ok          anu") && run.errors.contains("old.zip\" is passed over"), "{run:?}");
}

#[test]
fn a_students_own_folder_can_be_the_reference() {
    let room = Classroom::with(&[("class/Anu_1_assignsubmission_file_/kabe.pl", bundled("template"))]);
    room.ok("league class --out out --against class/Anu_1_assignsubmission_file_");
    assert_eq!(room.games("out").len(), 2);
}

#[test]
fn a_guess_between_copies_is_told() {
    let room =
        room_with(&[("anu/kabe.pl", player()), ("anu/kabe (1).pl", bundled("random").as_bytes()), ("b.pl", b"")]);
    let errors = room.ok("league class.zip --dry-run").errors;
    assert_eq!(errors, "warning: anu: of kabe (1).pl, kabe.pl, the one with the highest number plays\n");
}
