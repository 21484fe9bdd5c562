//! `tamm turnir`. Black never moves unless a test says so, so an accepted turn of White's ends in `no_move_made`.

mod classroom;

use classroom::Classroom;
use serde_json::Value;

const SET: &str = "set(Changes) :- forall(member(X/Y=S, Changes), (retractall(ruut(X,Y,_)), assert(ruut(X,Y,S)))).";
const OPENING: &str = "set([3/1=0, 4/2=1])";

/// A room in which `w.pl` has this body on its second line.
fn room(body: &str) -> Classroom {
    let white = format!(":- module(w, [w/3]).\nw(_, _, _) :- {body}.\n{SET}\n");
    Classroom::with(&[("w.pl", &white), ("b.pl", ":- module(w, [w/1]).\nw(_).\n")])
}

fn json(room: &Classroom, arguments: &str) -> Value {
    serde_json::from_str(&room.ok(&format!("turnir --json {arguments}")).output).unwrap()
}

#[track_caller]
fn assert_verdict(room: &Classroom, options: &str, result: &str, reason: &str, detail: &str) {
    let game = json(room, &format!("w.pl b.pl {options}"));
    assert!(game["result"] == result && game["reason"] == reason, "{game:#}");
    assert!(game["detail"].as_str().unwrap().contains(detail), "no {detail:?} in {game:#}");
}

#[track_caller]
fn assert_opens(room: &Classroom) {
    assert_verdict(room, "", "white", "no_move_made", "Legal moves: b6-a5,");
}

#[test]
fn plays_the_shipped_players_and_saves_the_game() {
    let room = Classroom::with(&[]);
    let shown = room.ok("turnir --seed 1 --pdn game.pdn --html game.html").output;
    assert!(shown.contains("Turn 2. Black: ") && shown.contains("White (alpha_beta) wins after"), "{shown}");
    assert!(room.read("game.pdn").contains("[Black \"random\"]\n[Result \"1-0\"]"));
    assert!(room.read("game.html").contains("\"white\":\"alpha_beta\""));
}

#[test]
fn a_seed_and_a_count_of_inferences_fix_the_game() {
    let room = Classroom::with(&[]);
    let play = |seed| json(&room, &format!("tamm random --move-inferences 20000 --seed {seed}"));
    let (first, second) = (play(5), play(5));
    assert_eq!((&first["moves"], &first["inferences"]), (&second["moves"], &second["inferences"]));
    assert_eq!((&first["format"], &first["seed"], &first["result"]), (&1.into(), &5.into(), &"white".into()));
    assert_ne!(first["moves"], play(6)["moves"]);
}

#[test]
fn an_illegal_move_names_the_rule() {
    for (position, body, rule) in [
        (
            "W:Wd4:Bh8",
            "set([4/4=0, 3/3=1])",
            "only to capture.\nChanged: c3 empty -> white man; d4 white man -> empty\n",
        ),
        ("W:Wd4:Bh8", "set([4/4=0, 6/6=1])", "Legal moves: d4-c5, d4-e5\nPosition: W:Wd4:Bh8"),
        ("W:Wd4:Bh8", "set([4/4=0, 4/6=1])", "along diagonals"),
        ("W:Wd4:Bh8", "set([4/4=0, 5/5=10])", "crowned only on the far row"),
        ("W:Wd4:Bh8", "set([4/4=0, 5/5=1, 8/8=0])", "changes no square but"),
        ("W:Wd4:Bh8", "set([5/5=1])", "exactly one of the player's own pieces"),
        ("W:Wa7:Be5", "set([7/1=0, 8/2=1])", "must be crowned"),
        ("W:Wd4,a1:Be5", "set([1/1=0, 2/2=1])", "compulsory"),
        ("W:Wd4:Be5", "set([4/4=0, 6/6=1])", "must leave the board"),
        ("W:Wc3:Bd4,f6", "set([3/3=0, 4/4=0, 6/6=0, 7/7=1])", "One call makes one jump"),
        ("W:WKa1,h2:Bb2,c3", "set([1/1=0, 4/4=10])", "over one piece only"),
        ("W:Wc3,a3:Bd4,f6,b4", "ruut(3,3,1) -> set([3/3=0,4/4=0,5/5=1]) ; set([3/1=0,4/2=0,5/3=1])", "e5 must go on"),
        ("W:Wd4:Bh8", "assert(ruut(4,4,0))", "ruut(4,4,_) (d4) has 2"),
        ("W:Wd4:Bh8", "retract(ruut(1,1,_))", "ruut(1,1,_) (a1) has 0"),
        ("W:Wd4:Bh8", "set([4/5=0])", "ruut(4,5,0) is not a fact about a dark square"),
        ("W:Wd4:Bh8", "set([4/4=0, 5/5=1.0])", "ruut(5,5,1.0) is not"),
        ("W:Wd4:Bh8", "set([4/4=0, 5/5=_])", "ruut(5,5,A) is not"),
        ("W:Wd4:Bh8", "numlist(1, 99999, L), set([5/5=L])", "ruut(5,5,[1,2,"),
        ("W:Wd4:Bh8", "assert((ruut(5,5,1) :- repeat, fail))", ":-repeat,fail is not"),
        ("W:Wd4:Bh8", "forall(between(1, 99999, _), assert(ruut(1,1,0)))", "(a1) has 69"),
    ] {
        assert_verdict(&room(body), &format!("--position {position}"), "black", "illegal_move", rule);
    }
}

#[test]
fn a_breakdown_is_a_verdict_with_its_cause() {
    for (body, options, reason, detail) in [
        ("fail", "", "failed", "must succeed"),
        ("halt", "", "error", "halt"),
        ("throw(ball)", "", "error", "ball"),
        ("X > 1, write(X)", "", "error", "w.pl:2"),
        ("owner(1, _)", "", "error", "unknown procedure w:owner/2"),
        ("true.\nw(_, _, _) :- a b", "", "no_move_made", "while loading:\nw.pl:3:17: error: syntax error"),
        ("open('mine.txt', write, _)", "", "error", "permission"),
        ("set([3/3=0, 4/4=0, 5/5=1])", "--position W:Wc3:Bd4,f6", "no_move_made", "e5 must go on capturing"),
        ("spin.\nspin :- spin", "--move-time 0.1", "timeout", "0.1 s while running spin/0"),
        ("catch(spin, _, true).\nspin :- spin", "--move-inferences 5000", "timeout", "5000 inferences"),
        ("grow([]).\ngrow(L) :- grow([x|L]), L == []", "--memory-limit 8m", "memory", "8 MB"),
        ("repeat, assert(fact(1)), fail", "--memory-limit 8m", "memory", "8 MB"),
    ] {
        assert_verdict(&room(body), options, "black", reason, detail);
    }
}

#[test]
fn a_file_without_a_player_is_a_load_error() {
    for (text, detail) in [
        ("w(_, _, _).", "Begin it like :- module("),
        (":- module(w, [w/2]).\nw(_, _).", "It exports [w/2]"),
        (":- module(w, [w/3]).\nw(_, _, _) :- a b.\n", "w.pl:2"),
        (":- module(w, [w/3]).\n:- halt.", "halt"),
    ] {
        let room = room("true");
        room.write("w.pl", text);
        assert_verdict(&room, "", "black", "load_error", detail);
    }
}

#[test]
fn both_draw_rules() {
    let shuttle = |there: &str, back: &str, king| {
        format!(
            ":- module(p, [p/1]).\np(_) :- ( ruut({there}, 0) -> set([{}=0, {}={king}]) ; set([{1}=0, {0}={king}]) ).\n{SET}",
            back.replace(',', "/"),
            there.replace(',', "/")
        )
    };
    let room = Classroom::with(&[("w.pl", &shuttle("2,4", "1,3", 10)), ("b.pl", &shuttle("7,5", "8,6", 20))]);
    assert_verdict(&room, "--position W:WKc1:BKf8", "draw", "no_progress", "30 turns in a row");
    assert_eq!(json(&room, "template template --draw-after 2")["turns"], 2);
}

#[test]
fn the_facts_come_in_the_order_that_the_last_call_left() {
    let room =
        room("findall(X/Y, ruut(X,Y,_), [1/1, 1/3|_]), set([3/1=0]), retract(ruut(4,2,0)), asserta(ruut(4,2,1))");
    room.write(
        "b.pl",
        ":- module(b, [b/1]).\nb(_) :- findall(X/Y, ruut(X,Y,_), Order), Order = [4/2|_], last(Order, 3/1).",
    );
    assert_opens(&room);
}

#[test]
fn messy_players_play() {
    let player = |before: &str, after: &str| {
        format!("{before}\nw(_, _, _) :- {OPENING}.\nw(_, _, _) :- halt.\n{SET}\n{after}\n")
    };
    for text in [
        player(":- module('Any Name', [help/1, w/3, other/3]).", "help(_) :- fail.\nother(_, _, _) :- fail."),
        player(":- module(w, w/3).", "oops( :- .\n:- no_such_goal.\nsingle(Ton).\nw(_, _, _)."),
        player(
            ":- module(w, [w/3]).",
            "member(X, [X|_]).\nmember(X, [_|T]) :- member(X, T).\nappend(_, _, _) :- fail.",
        ),
        player(":- module(w, [w/3]).\n:- dynamic ruut/3.", "move_time_left(mine)."),
        player(
            ":- module(w, [w/3]).\n:- op(700, xfx, [Result, forfeit]).\n:- set_prolog_flag(double_quotes, codes).",
            "",
        ),
        player(":- module(w, [w/3]).\n:- use_module(library(pce)).", ":- initialization(main)."),
        player(":- module(random, [w/3]).", ""),
        player(":- module(rules, [w/3]).", "").replace('\n', "\r\n"),
        player(":- module(kabe, [w/3]).", ":- kabe_position(1, 0, 0, _)."),
        player(":- module(arbiter, [w/3]).", ""),
        player(":- module(w, [ruut/3, w/3]).\n:- dynamic ruut/3.", "ruut(1, 1, 1)."),
        player(":- module(w, [w/3]).", "ruut(1, 1, 1).\nruut(1, 3, 1)."),
        player(":- module(w, [w/3]).\n:- ruut(8, 8, 2) -> true ; halt.", ""),
    ] {
        let room = room("true");
        room.write("w.pl", &text);
        assert_opens(&room);
    }
}

#[test]
fn a_legacy_encoding_and_helper_files() {
    let room = room("true");
    room.write("w.pl", b":- module(m\xe4ngija, [k\xe4ik/3]). % J\xfcri\n:- [plain].\n:- use_module(lib/board).\nk\xe4ik(_, _, _) :- go.\n");
    room.write("plain.pl", format!("go :- {OPENING}."));
    room.write("lib/board.pl", format!(":- module(board, [set/1]).\n{SET}"));
    assert_opens(&room);
}

#[test]
fn a_call_consults_beside_its_player() {
    let room = room("true");
    room.write("mine/w.pl", ":- module(w, [w/1]).\nw(_) :- consult(late), go.");
    room.write("mine/late.pl", format!("go :- {OPENING}.\n{SET}"));
    assert_eq!(json(&room, "mine/w.pl b.pl")["turns"], 1);
}

#[test]
fn output_is_capped_and_shown_to_the_author() {
    let room =
        room(&format!("get_single_char(_), forall(between(1, 99999, N), print(N)), format('~n\\e[2Jdone'), {OPENING}"));
    let run = room.ok("turnir w b");
    assert!(run.errors.contains("white| [2Jdone\n") && run.errors.len() < 3000, "{}", run.errors);
    assert!(run.output.contains("White (w) wins after 1 turn: no_move_made."), "{}", run.output);
}

#[test]
fn a_person_is_told_why_and_asked_again() {
    let room = room("true");
    room.write("keys", "hello\nc3-b4\nc3xe5xg5\nC3 e5\ne5:g7\n");
    let shown = room.ok("turnir human b.pl --position W:Wc3:Bd4,f6").output;
    for part in
        ["like c3-d4. Legal moves: c3xe5", "compulsory", "along diagonals", "White: c3xe5xg7", "White (human) wins"]
    {
        assert!(shown.contains(part), "no {part:?} in {shown}");
    }
    room.write("keys", "");
    assert_eq!(json(&room, "human b.pl")["reason"], "no_move_made");
}

#[test]
fn bad_arguments_exit_with_2() {
    for (arguments, complaint) in [
        ("--position W:Wa2:Bh8", "a2 is a light square"),
        ("random", "BLACK"),
        ("random nobody", "nobody is no file"),
        ("--move-time 0", "above 0"),
        ("--move-time nan", "above 0"),
        ("--memory-limit 5x", "such as 512m"),
        ("--pdn no/such.pdn", "existing folder"),
    ] {
        let run = Classroom::with(&[]).tamm(&format!("turnir {arguments}"));
        assert!(run.status == 2 && run.errors.contains(complaint), "{arguments}: {}", run.errors);
    }
}

#[test]
fn a_turnir_left_in_a_players_file_starts_nothing() {
    let player = ":- module(p, [p/3]).\n:- initialization(turnir).\np(_, _, _) :- fail.";
    let run = Classroom::with(&[("p.pl", player)]).ok("turnir p.pl random");
    for part in ["The call p(1,0,0) failed", "Position: W:Wa1", "in a game already"] {
        assert!(run.output.contains(part), "no {part:?} in {}", run.output);
    }
}

#[test]
fn a_person_takes_back_a_turn_or_a_capture_under_way() {
    let room = room("true");
    room.write("keys", "back\nc3-d4\nback\na3-b4\nquit\n");
    assert_eq!(json(&room, "human template")["moves"], serde_json::json!(["a3-b4", "b6-c5"]));
    assert!(room.ok("turnir human template").output.contains("There is no move to take back."));
    room.write("keys", "c3-d4\nb6-a5\nundo\nh6-g5\n");
    assert_eq!(json(&room, "human human")["moves"], serde_json::json!(["c3-d4", "h6-g5"]));
    room.write("keys", "c3xe5\nback\nc3xa5\n");
    assert_eq!(json(&room, "human b.pl --position W:Wc3:Bd4,f6,b4")["moves"], serde_json::json!(["c3xa5"]));
}

/// With the built-in arbiter, and with the student's copy of it.
fn in_the_repl(room: &Classroom, queries: &str) -> [String; 2] {
    room.ok("examples work");
    room.write("keys", queries);
    ["w.pl b2.pl", "work/checkers/arbiter.pl w.pl b2.pl"].map(|files| room.ok(files).output)
}

#[test]
fn a_trace_shows_the_players_and_not_the_arbiter() {
    for (body, start, expected) in [
        ("true", "trace, ", "Call: (1) turnir|Call: (1) w:w|Exit: (1) w:w|Exit: (1) turnir"),
        ("trace, ruut(1, 1, _)", "", "Call: (1) w:ruut|Exit: (1) w:ruut"),
    ] {
        let room = room(body);
        room.write("b2.pl", ":- module(b, [b/1]).\nb(_).");
        for shown in in_the_repl(&room, &format!("{start}turnir(w, b).")) {
            let ports = shown.lines().filter(|line| line.contains(": ("));
            let ports: Vec<_> =
                ports.map(|line| line.trim().split('(').take(2).collect::<Vec<_>>().join("(")).collect();
            assert_eq!(ports.join("|"), expected, "{shown}");
        }
    }
}

#[test]
fn a_helper_is_called_on_a_position_without_a_game() {
    let room = room("true");
    room.write("b2.pl", ":- module(b, []).\nkings(Kings) :- findall(X/Y, ruut(X, Y, 10), Kings).");
    for shown in in_the_repl(&room, "turnir_board('W:Wd4,Ka1:Bh8'), w:set([2/2=10]), b:kings(Kings).") {
        assert_eq!(shown.trim(), "Kings = [1/1, 2/2].");
    }
}
