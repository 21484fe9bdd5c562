//! `tamm examples`.

mod classroom;

use classroom::Classroom;

#[test]
fn the_written_programs_run() {
    let room = Classroom::with(&[]);
    room.ok("examples new/place");
    assert!(room.ok("-g main -t halt new/place/planning/river.pl").output.starts_with("dfs: [goat,alone,"));
    let game = room.ok("-g turnir(template,template) -t halt new/place/checkers/arbiter.pl").output;
    assert!(game.contains("Turn 10. Black"), "{game}");
}

#[test]
fn a_changed_file_is_kept_and_named() {
    let room = Classroom::with(&[("out/games/nim.pl", "mine.")]);
    assert!(room.ok("examples out").errors.contains("nim.pl, which differs"));
    assert_eq!(room.read("out/games/nim.pl"), "mine.");
    let again = room.ok("examples out");
    assert_eq!((again.output.as_str(), again.errors.lines().count()), ("Files written to out: 0\n", 1));
}

#[test]
fn a_file_in_the_folders_place_is_an_error() {
    let run = Classroom::with(&[("out", "")]).tamm("examples out");
    assert_eq!(run.status, 1);
    assert!(run.errors.starts_with("error: out"), "{}", run.errors);
}
