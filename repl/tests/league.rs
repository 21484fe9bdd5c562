//! `tamm league`.

mod classroom;

use std::fs;
use std::path::Path;

use classroom::{Classroom, bundled};
use serde_json::Value;

fn class() -> Classroom {
    Classroom::with(&[
        ("class/anu.pl", bundled("random")),
        ("class/jüri.pl", bundled("random")),
        ("class/mari/player.pl", bundled("template")),
    ])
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

    let files = room.game_files("out");
    fs::remove_file(&files[0]).unwrap();
    fs::write(&files[1], &fs::read(&files[1]).unwrap()[..50]).unwrap();
    let report = plan("");
    assert!(report.contains(".json is damaged") && report.ends_with("Games: 4 stored, 2 to play.\n"), "{report}");
    assert_eq!(room.read("out/games.pdn"), pdn);

    room.write("class/mari/helper.pl", "new.");
    assert_eq!(plan(""), "Games: 2 stored, 4 to play, 4 of them again because players, limits or seed have changed.\n");
    room.write("class/late.pl", bundled("template"));
    assert_eq!(plan(""), "Games: 6 stored, 6 to play.\n");
    assert!(plan("--rounds 2").starts_with("Games: 12 stored, 12 to play.\n"));
    assert!(plan("--draw-after 15").starts_with("Games: 0 stored, 12 to play, 12 of them again"));
}

#[test]
fn a_game_of_a_later_format_is_left_alone() {
    let room = class();
    room.ok("league class --out out");
    let file = &room.game_files("out")[0];
    fs::write(file, "{\"format\":2}").unwrap();
    let run = room.tamm("league class --out out");
    assert!(run.status == 1 && run.errors.contains("in format 2"), "{run:?}");
    assert_eq!(fs::read_to_string(file).unwrap(), "{\"format\":2}");
}

/// A class, and the games that the first release stored for it.
fn stored_league(name: &str) -> Classroom {
    fn copy(room: &Classroom, from: &Path, to: &Path) {
        if from.is_file() {
            return room.write(to, fs::read(from).unwrap());
        }
        fs::read_dir(from).unwrap().flatten().for_each(|entry| copy(room, &entry.path(), &to.join(entry.file_name())));
    }
    let room = Classroom::with(&[]);
    copy(&room, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name), Path::new(""));
    room
}

/// Format 1 as a whole: the files' names, their members, and what goes into a fingerprint.
#[test]
fn a_stored_league_of_format_1_is_not_played_again() {
    let room = stored_league("league-format-1");
    assert_eq!(room.ok("league class --out out").errors, "Games: 2 stored, 0 to play.\n");
    assert!(room.read("out/standings.csv").ends_with("1,anu,4,2,0,0,0\n2,jaan,0,0,0,2,2\n"));
    assert_eq!(room.grades("out", &["name", "max_move_inferences"]), ["anu|", "jaan|"]);
}

/// Anu has a folder and Jaan single files. Eva's player was overlooked, and Mari and Ott have none.
#[test]
fn stored_games_count_under_moodles_names_unless_a_player_was_overlooked() {
    let room = stored_league("moodle-format-1");
    let errors = room.ok("league class --out out").errors;
    assert!(errors.contains("Games: 14 stored, 6 to play, 6 of them again"), "{errors}");
    assert_eq!(room.grades("out", &["name", "points"]), ["Anu|16", "Eva|10", "Jaan|10", "Mari|0", "Ott|0"]);
}

#[test]
fn a_file_that_is_no_player_is_named() {
    let room = class();
    room.write("class/peeter.rar", "PK");
    assert!(room.ok("league class --out class/out").errors.starts_with("warning: \"peeter.rar\" is no player"));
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
    for file in room.game_files("part2") {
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
    let stored = &room.games("out")[0];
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
    for game in room.games("out") {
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
        ("class --out out --against human", "only in `tamm turnir`"),
        ("class --out out --openings 31", "--openings"),
        ("class/anu.pl --out out", "A class is a .zip file"),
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

#[test]
fn where_neither_player_loads_both_lose() {
    let room = Classroom::with(&[("class/a.pl", ":- module(a, [a/1]).\na(_) :- x y."), ("class/b.pl", "")]);
    room.ok("league class --out out");
    assert!(room.read("out/standings.csv").ends_with("1,a,0,0,0,2,2\n1,b,0,0,0,2,2\n"));
    assert_eq!(room.read("out/games.pdn").matches("[Result \"0-0\"]").count(), 2);
    let rows = room.grades("out", &["status", "note"]);
    assert!(rows[0].starts_with("load_error|The file has no entry") && rows[0].contains("a.pl:2:"), "{rows:?}");
    assert!(room.ok("turnir class/a.pl class/b.pl").output.contains("Both lose after 0 turns: load_error."));
}

#[test]
fn the_grades_name_the_commonest_forfeit_and_the_largest_move() {
    let moody = ":- module(m, [m/1]).\nm(1) :- forall(between(1, 5000, N), atom_length(N, _)), fail.\nm(2) :- halt.";
    let room = Classroom::with(&[("class/=1+1.pl", moody), ("class/idle.pl", ":- module(i, [i/1]).\ni(_).")]);
    room.write("class/mari.pl", bundled("template"));
    room.ok("league class --out out");
    assert!(room.read("out/grades.csv").starts_with("\u{feff}name,id,points,wins,draws,losses,forfeits,status,note,"));
    let rows = room.grades("out", &["name", "points", "forfeits", "status", "note"]);
    assert!(rows[0].starts_with("'=1+1|2|3|ok|failed in 2 games: The call m(1) failed."), "{rows:?}");
    assert_eq!(rows[2], "mari|8|0|ok|");

    // Each call of `=1+1` with White is its largest, and the only one in its game.
    let whole_game = &room.games("out").into_iter().find(|game| game["white"] == "=1+1").unwrap()["inferences"];
    assert_eq!(room.grades("out", &["max_move_inferences"])[0], whole_game["white"].to_string());
    assert!(room.grades("out", &["max_move_seconds"])[0].parse::<f64>().unwrap() > 0.0);
}

#[test]
fn a_result_that_cannot_be_replaced_keeps_no_other_from_being_written() {
    let room = class();
    room.write("out/grades.csv/in the way", "");
    room.write("out/standings.csv/in the way", "");
    let run = room.tamm("league class --out out");
    assert_eq!((run.status, run.errors.matches("close it and run the command again").count()), (1, 2));
    assert!(run.errors.contains("grades.csv could not") && run.errors.contains("standings.csv could not"), "{run:?}");
    assert!(run.output.contains("jüri") && room.read("out/index.html").contains("jüri"));
    assert!(room.read("out/games.pdn").contains("jüri"));
}

#[test]
fn against_references_the_students_do_not_meet() {
    let room = Classroom::with(&[("class/anu.pl", bundled("template")), ("class/random.pl", "")]);
    room.write("model.pl", bundled("template"));
    let command = "league class --out out --against random --against model";
    room.ok(command);
    let pairs: Vec<_> = room.games("out").iter().map(|game| format!("{}-{}", game["white"], game["black"])).collect();
    assert_eq!(pairs.len(), 8);
    assert!(pairs.iter().all(|pair| pair.contains("random (reference)") != pair.contains("model")), "{pairs:?}");
    assert_eq!(room.grades("out", &["name", "status"]), ["anu|ok", "random|load_error"]);

    room.write("model.pl", bundled("random"));
    assert!(room.ok(command).errors.contains("Games: 4 stored, 4 to play"));
    room.write("model.pl", "");
    let run = room.tamm(command);
    assert!(run.status == 2 && run.errors.contains("the reference player model did not load"), "{run:?}");
}

#[test]
fn own_rules_bind_the_students_and_not_the_references() {
    let player = |body: &str| format!(":- module(m, [m/3]).\n{body}");
    let rules = tamm_programs::examples().find(|(path, _)| *path == "checkers/rules.pl").unwrap().1;
    let room = Classroom::with(&[
        (
            "class/copy/mine.pl",
            &bundled("random").replace(":- module", ":- module(m, [random_player/3]).\n:- [rules].\n%"),
        ),
        ("class/copy/rules.pl", rules),
        ("class/kabe.pl", &player("m(C, X, Y) :- kabe_position(C, X, Y, P), kabe_move(P, M, _), kabe_step(M).")),
        (
            "class/lent.pl",
            &player(":- use_module(library(checkers/random_player)).\nm(C, X, Y) :- random_player(C, X, Y)."),
        ),
        ("class/own.pl", bundled("template")),
        ("model.pl", bundled("random")),
    ]);
    room.ok("league class --out out --against model");
    assert_eq!(room.grades("out", &["forfeits"]), ["0"; 4]);
    room.ok("league class --out out --against model --own-rules");
    assert_eq!(room.grades("out", &["forfeits"]), ["2", "2", "2", "0"]);
    assert!(room.games("out").iter().all(|game| (game["reason"] == "error") != game.to_string().contains("\"own\"")));
    assert!(
        room.ok("turnir class/kabe.pl random --own-rules").output.contains("With --own-rules, a player has neither")
    );
}

#[test]
fn openings_are_the_same_for_every_pair_and_end_the_repeats() {
    let room = Classroom::with(&["class/a.pl", "class/b.pl", "class/c.pl"].map(|name| (name, bundled("template"))));
    let errors = room.ok("league class --out out --rounds 3").errors;
    assert!(errors.contains("of an earlier round: 12; --openings 4"), "{errors}");
    room.ok("league class --out out --rounds 2 --openings 4");
    let errors = room.ok("league class --out out --rounds 3 --openings 4").errors;
    assert!(errors.starts_with("Games: 12 stored, 6 to play") && !errors.contains("warning"), "{errors}");
    let distinct = |members: &[&str]| {
        let values = |game: &Value| members.iter().map(|&member| game[member].to_string()).collect::<Vec<_>>();
        room.games("out").iter().map(values).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!((distinct(&["position"]), distinct(&["position", "round"])), (3, 3));
}
