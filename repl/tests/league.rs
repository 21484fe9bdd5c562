//! `tamm league`.

mod classroom;

use std::fs;
use std::path::{Path, PathBuf};

use classroom::Classroom;
use serde_json::Value;

fn bundled(name: &str) -> &'static str {
    tamm_programs::examples().find(|(path, _)| *path == format!("checkers/{name}_player.pl")).unwrap().1
}

fn class() -> Classroom {
    Classroom::with(&[
        ("class/anu.pl", bundled("random")),
        ("class/jüri.pl", bundled("random")),
        ("class/mari/player.pl", bundled("template")),
    ])
}

fn game_files(room: &Classroom, out: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(room.path(out).join("games")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn games(room: &Classroom, out: &str) -> Vec<Value> {
    game_files(room, out).iter().map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap()).collect()
}

#[test]
fn a_broken_submission_forfeits_only_its_own_games() {
    let room = class();
    room.write("class/=broken.pl", "not prolog");
    let run = room.ok("league class --out out");
    let standings = room.read("out/standings.csv");
    let rows: Vec<_> = standings.lines().collect();
    assert_eq!(rows[0], "rank,player,points,wins,draws,losses,forfeits");
    assert!(rows[1..4].iter().all(|row| row.ends_with(",0")), "{standings}");
    assert_eq!(rows[4..], ["4,'=broken,0,0,0,6,6"]);
    assert_eq!(room.read("out/games.pdn").matches("[GameType \"25\"]").count(), 12);
    assert_eq!(room.read("out/index.html").matches("\"reason\":\"load_error\"").count(), 6);
    assert!(run.output.contains("jüri"), "{}", run.output);
}

#[test]
fn a_rerun_plays_only_what_is_missing_damaged_or_changed() {
    let room = class();
    let plan = |options: &str| room.ok(&format!("league class --out out {options}")).errors;
    assert_eq!(plan(""), "Games: 0 stored, 6 to play.\n");
    let pdn = room.read("out/games.pdn");
    assert_eq!(plan("--jobs 1"), "Games: 6 stored, 0 to play.\n");

    let files = game_files(&room, "out");
    fs::remove_file(&files[0]).unwrap();
    fs::write(&files[1], &fs::read(&files[1]).unwrap()[..50]).unwrap();
    let report = plan("");
    assert!(report.contains(".json is damaged") && report.ends_with("Games: 4 stored, 2 to play.\n"), "{report}");
    assert_eq!(room.read("out/games.pdn"), pdn);

    room.write("class/mari/helper.pl", "new.");
    assert_eq!(plan(""), "Games: 2 stored, 4 to play, 4 of them again because players, limits or seed have changed.\n");
    room.write("class/late.pl", bundled("template"));
    assert_eq!(plan(""), "Games: 6 stored, 6 to play.\n");
    assert_eq!(plan("--rounds 2"), "Games: 12 stored, 12 to play.\n");
    assert!(plan("--draw-after 15").starts_with("Games: 0 stored, 12 to play, 12 of them again"));
}

#[test]
fn a_game_of_a_later_format_is_left_alone() {
    let room = class();
    room.ok("league class --out out");
    let file = &game_files(&room, "out")[0];
    fs::write(file, "{\"format\":2}").unwrap();
    let run = room.tamm("league class --out out");
    assert!(run.status == 1 && run.errors.contains("in format 2"), "{run:?}");
    assert_eq!(fs::read_to_string(file).unwrap(), "{\"format\":2}");
}

/// Format 1 as a whole: the files' names, their members, and what goes into a fingerprint.
#[test]
fn a_stored_league_of_format_1_is_not_played_again() {
    let room = Classroom::with(&[]);
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/league-format-1");
    for folder in ["class", "class/jaan", "out/games"] {
        for entry in fs::read_dir(stored.join(folder)).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            room.write(Path::new(folder).join(entry.file_name()), fs::read(entry.path()).unwrap());
        }
    }
    assert_eq!(room.ok("league class --out out").errors, "Games: 2 stored, 0 to play.\n");
    assert!(room.read("out/standings.csv").ends_with("1,anu,4,2,0,0,0\n2,jaan,0,0,0,2,2\n"));
}

#[test]
fn a_file_that_is_no_player_is_named() {
    let room = class();
    room.write("class/peeter.zip", "PK");
    assert!(room.ok("league class --out class/out").errors.starts_with("warning: \"peeter.zip\" is no player"));
    assert!(room.ok("league class --out class/out").errors.ends_with("Games: 6 stored, 0 to play.\n"));
}

/// Other systems refuse to make such names.
#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_unicode_play() {
    use std::os::unix::ffi::OsStrExt;
    let room = Classroom::with(&[]);
    for name in [&b"class/j\x81ri.pl"[..], b"class/mari/m\x84ngija.pl"] {
        room.write(std::ffi::OsStr::from_bytes(name), bundled("template"));
    }
    room.ok("league class --out out");
    assert_eq!(room.read("out/standings.csv").matches(",0\n").count(), 2);
}

#[test]
fn merged_shards_equal_one_run() {
    let room = class();
    room.ok("league class --out whole --seed 3");
    for shard in 1..=2 {
        let run = room.ok(&format!("league class --out part{shard} --seed 3 --shard {shard}/2"));
        assert!(run.output.contains("still missing: 3"), "{}", run.output);
    }
    for file in game_files(&room, "part2") {
        fs::copy(&file, room.path("part1/games").join(file.file_name().unwrap())).unwrap();
    }
    assert_eq!(room.ok("league class --out part1 --seed 3").errors, "Games: 6 stored, 0 to play.\n");
    for name in ["standings.csv", "games.pdn", "index.html"] {
        assert_eq!(room.read(&format!("part1/{name}")), room.read(&format!("whole/{name}")));
    }
}

#[test]
fn turnir_replays_a_league_game_from_its_seed() {
    let room = class();
    room.ok("league class --out out");
    let stored = &games(&room, "out")[0];
    let again = room.ok(&format!("turnir class/anu.pl class/jüri.pl --json --seed {}", stored["seed"]));
    assert_eq!(serde_json::from_str::<Value>(&again.output).unwrap()["moves"], stored["moves"]);
}

#[test]
fn only_a_subfolder_may_consult_and_only_its_own_files() {
    let borrower =
        |file| format!(":- module(m, [m/3]).\n:- use_module('{file}').\nm(C, X, Y) :- random_player(C, X, Y).");
    let room = Classroom::with(&[
        ("class/anu.pl", bundled("random")),
        ("class/flat.pl", &borrower("anu")),
        ("class/nosy/nosy.pl", &borrower("../anu")),
        ("class/own/main.pl", &borrower("helper")),
        ("class/own/helper.pl", bundled("random")),
    ]);
    room.ok("league class --out out");
    let folder = room.path("class").canonicalize().unwrap();
    for game in games(&room, "out") {
        let borrows = |side: &str| game[side] == "flat" || game[side] == "nosy";
        assert_eq!(game["reason"] == "error", borrows("white") || borrows("black"), "{game:#}");
        assert!(!game.to_string().contains(&*folder.to_string_lossy()), "{game:#}");
    }
}

#[test]
fn bad_arguments_exit_with_2() {
    for (arguments, complaint) in [
        ("class", "--out"),
        ("nowhere --out out", "nowhere"),
        ("class/mari --out out", "needs two"),
        ("class --out class", "folder of their own"),
        ("class --out out --shard 3/2", "I from 1 to N"),
        ("class --out out --jobs 0", "--jobs"),
    ] {
        let run = class().tamm(&format!("league {arguments}"));
        assert!(run.status == 2 && run.errors.contains(complaint), "{arguments}: {}", run.errors);
    }
}

#[test]
fn a_player_that_does_not_load_is_named_with_the_cause() {
    let room = Classroom::with(&[("class/a.pl", ":- module(a, [a/1]).\na(_)."), ("class/empty.pl", "")]);
    let errors = room.ok("league class --out out").errors;
    assert!(errors.contains("warning: empty did not load. The file has no entry predicate"), "{errors}");
}
