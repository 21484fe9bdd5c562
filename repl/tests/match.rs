//! `tamm match`.

mod classroom;

use classroom::{Classroom, bundled};
use serde_json::Value;

fn json(room: &Classroom, arguments: &str) -> Value {
    serde_json::from_str(&room.ok(&format!("match --json --seed 1 {arguments}")).output).unwrap()
}

#[test]
fn the_stronger_player_is_named_from_either_side() {
    let room = Classroom::with(&[]);
    let result = json(&room, "tamm random --games 12 --move-inferences 10000");
    assert!(result["wins"] == 12 && result["losses"] == 0 && result["stronger"] == "first", "{result}");
    assert!(result["elo"].is_null() && result["elo_low"].as_i64().unwrap() > 0, "{result}");
    let shown = room.ok("match random tamm --games 12 --move-inferences 10000 --seed 1").output;
    assert!(
        shown.contains("random won 0, drew 0 and lost 12: 0.0%") && shown.ends_with("\ntamm is stronger.\n"),
        "{shown}"
    );
}

#[test]
fn two_copies_share_the_points_of_many_different_games() {
    let room = Classroom::with(&[("old/kabe.pl", bundled("template")), ("new/kabe.pl", bundled("template"))]);
    let result = json(&room, "old/kabe.pl new/kabe.pl --games 20 --html match.html");
    assert!(result["wins"] == result["losses"] && result["elo"] == 0 && result["stronger"].is_null(), "{result}");
    assert_eq!(result["second"], "kabe (second)");

    let page = room.read("match.html");
    assert!(page.contains("Cannot tell yet"));
    let starts = page.split("\"position\":\"").skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(starts.collect::<std::collections::HashSet<_>>().len(), 10);
}

#[test]
fn a_seed_fixes_the_match_whatever_the_jobs() {
    let room = Classroom::with(&[]);
    for jobs in [1, 3] {
        json(&room, &format!("random template --games 6 --jobs {jobs} --html {jobs}.html"));
    }
    assert_eq!(room.read("1.html"), room.read("3.html"));
}

#[test]
fn forfeits_are_told_apart_from_defeats() {
    let shown =
        Classroom::with(&[("p.pl", ":- module(p, [p/1]).\np(_) :- halt.")]).ok("match p random --games 2").output;
    assert!(shown.contains("p forfeited 2. Most often error in 2 games: The player called halt."), "{shown}");
}

#[test]
fn bad_arguments_exit_with_2() {
    for (arguments, complaint) in [
        ("random random --games 5", "an even number"),
        ("random human", "only in `tamm turnir`"),
        ("random empty.pl", "empty did not load"),
        ("random random --html no/such.html", "existing folder"),
    ] {
        let run = Classroom::with(&[("empty.pl", "")]).tamm(&format!("match {arguments}"));
        assert!(run.status == 2 && run.errors.contains(complaint), "{arguments}: {}", run.errors);
    }
}
