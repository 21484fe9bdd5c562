//! The Prolog arbiter and its rules as the REPL runs them, and `library(kabe)`.

mod support;

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::{all, load, printed};
use tamm::Engine;

const START: &str = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";

/// `differ` follows the picks through a game, and gives the first position in which the two rules part.
const COMPARISON: &str = "
    prolog_position(Position, Board, Color) :-
        kabe_squares(Position, Color, Facts), checkers_rules:board_facts(Board, Facts).
    differ(Position, [Pick|Picks], FEN) :-
        prolog_position(Position, Board, Color),
        findall([From|Path]-Next,
                ( checkers_rules:turn(Board, Color, any, Steps, Next),
                  Steps = [step(From, _, _)|_], findall(To, member(step(_, To, _), Steps), Path) ),
                Slow),
        findall(Move-Next, (kabe_move(Position, Move, After), prolog_position(After, Next, _)), Fast),
        checkers_notation:board_fen(Board, Color, Here),
        (   msort(Slow, Sorted), msort(Fast, Sorted), kabe_fen(Position, Here)
        ->  findall(After, kabe_move(Position, _, After), Afters),
            length(Afters, Count), Count > 0, Index is Pick mod Count, nth0(Index, Afters, Chosen),
            differ(Chosen, Picks, FEN)
        ;   FEN = Here
        ).
";

fn arbiter() -> Engine {
    let mut engine = load("checkers/arbiter.pl");
    engine.consult_str("comparison.pl", COMPARISON).unwrap();
    engine
}

fn verdict(engine: &mut Engine, white: &str, black: &str, options: &str) -> String {
    all(engine, &format!("turnir({white}, {black}, [show(false), verdict(R, Why), {options}]), X = R/Why"))
}

/// Any placing of men and kings, as FEN.
fn positions() -> impl Strategy<Value = String> {
    (any::<bool>(), prop::collection::vec(0..10u8, 32)).prop_map(|(white_moves, contents)| {
        let list = |man: u8| {
            let pieces =
                contents.iter().zip(0u8..).filter(|(content, _)| **content / 2 == man).map(|(content, index)| {
                    let (row, crown) = (index / 4, if content % 2 == 1 && index % 3 == 0 { "K" } else { "" });
                    format!("{crown}{}{}", char::from(b'a' + index % 4 * 2 + row % 2), row + 1)
                });
            pieces.collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", if white_moves { 'W' } else { 'B' }, list(0), list(1))
    })
}

#[test]
fn the_prolog_and_the_native_rules_agree_over_random_games() {
    let engine = RefCell::new(arbiter());
    let config = Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    proptest!(config, |(fen in prop_oneof![Just(START.to_owned()), positions()], picks in prop::collection::vec(0..1000u32, 80))| {
        let goal = format!("kabe_fen(P, '{fen}'), differ(P, {picks:?}, X)");
        prop_assert_eq!(all(&mut engine.borrow_mut(), &goal), "[]");
    });
}

#[test]
fn the_prolog_rules_count_the_known_turns() {
    let engine = &mut arbiter();
    assert_eq!(all(engine, "kabe_position(1, 0, 0, P), kabe_fen(P, X)"), format!("[{START}]"));
    for (fen, count) in [
        (START, 7482),
        ("W:We1,b2,g3,b6:Bf4,f6,h6,a7,c7,h8", 1820),
        ("W:Wa1,Ke1,h2:Bd2,f2,d4,c5,f6,a7,Kb8", 36_977),
        ("B:WKa1,f2,c3,g3,d4,f4,e5:BKa5,h6,g7,h8", 3218),
        ("W:WKa1,g1,h2:Bc3,f4,d6,a7,c7,Kf8", 10_404),
        ("W:WKa1,Kg1,d2:Bc3,e3,c5,e5,Kh6,c7,e7,Kh8", 84_238),
    ] {
        let both =
            "( prolog_position(P, B, C), checkers_rules:count_turns(B, C, 5, X) ; perft(native(kabe), P, 5, X) )";
        assert_eq!(all(engine, &format!("kabe_fen(P, '{fen}'), {both}")), format!("[{count},{count}]"));
    }
}

#[test]
fn turnir_alone_shows_a_whole_game() {
    let game = printed(&mut arbiter(), "set_random(seed(1)), turnir");
    assert!(game.contains("\nTurn 2. Black: ") && game.contains("a b c d e f g h"), "{game}");
    assert!(game.contains("White (alpha_beta) wins after") && game.ends_with("Black has no legal move.\n"), "{game}");
}

#[test]
fn the_built_in_arbiter_needs_no_file() {
    let engine = &mut Engine::new();
    tamm_programs::install(engine);
    let mine = include_str!("../checkers/template_player.pl").replace("template_player", "kabe");
    engine.consult_str("kabe.pl", &mine).unwrap();
    assert_eq!(verdict(engine, "kabe", "tamm", "move_inferences(20000)"), "[black/no_legal_move]");
    assert_eq!(all(engine, "aggregate_all(count, ruut(_, _, _), X)"), "[32]");
    assert!(printed(engine, "turnir").contains("\nTurn 2. Black: "));
}

#[test]
fn a_bad_option_is_refused() {
    let engine = &mut arbiter();
    for option in ["draw(often)", "move_time(0)", "move_inferences(1.5)", "show(maybe)", "colour(red)"] {
        let goal = format!("catch(turnir(random, random, [{option}]), error(domain_error(_, X), _), true)");
        assert_eq!(all(engine, &goal), format!("[{option}]"));
    }
}

#[test]
fn every_bundled_player_finishes_legal_games() {
    let engine = &mut arbiter();
    engine.once("set_random(seed(1))").unwrap();
    for (white, black) in
        [("template", "random"), ("random", "template"), ("planning_tree", "random"), ("random", "tamm")]
    {
        let limit = if black == "tamm" { "move_inferences(20000)" } else { "move_time(inf)" };
        let verdict = verdict(engine, white, black, limit);
        assert!(verdict.ends_with("/no_legal_move]") || verdict == "[draw/no_progress]", "{white}, {black}: {verdict}");
    }
}

#[test]
fn the_lectures_way_names_loaded_predicates() {
    let engine = &mut arbiter();
    let opener = ":- module('Any Name', [helper/2, opener/1]).\nhelper(_, _).\n\
                  opener(_) :- retract(ruut(3,1,1)), retract(ruut(4,2,0)), assert(ruut(3,1,0)), assert(ruut(4,2,1)).";
    engine.consult_str("opener.pl", opener).unwrap();
    engine
        .consult_str("idler.pl", ":- module(idle, [idler/3]).\nidler(_, _, _) :- move_time_left(S), S =< 10.")
        .unwrap();
    let facts = "retractall(arbiter:players_turn(_, _, _)), \
                 assertz(arbiter:players_turn(1, 2, idler)), assertz(arbiter:players_turn(2, 1, opener))";
    let game = printed(engine, &format!("{facts}, turnir"));
    assert!(game.contains("White (opener) wins after 1 turn: no_move_made."), "{game}");
}

#[test]
fn the_budget_holds_without_isolation() {
    let engine = &mut arbiter();
    let spinner = ":- module(spinner, [spinner/1]).\nspinner(C) :- catch((repeat, fail), _, true), spinner(C).";
    engine.consult_str("spinner.pl", spinner).unwrap();
    assert_eq!(verdict(engine, "spinner", "random", "move_time(0.05)"), "[black/timeout]");
    assert_eq!(verdict(engine, "template", "spinner", "move_inferences(50000)"), "[white/timeout]");
    assert_eq!(verdict(engine, "random", "nobody", "move_time(1)"), "[white/load_error]");
}

#[test]
fn kabe_refuses_bad_arguments() {
    let engine = &mut arbiter();
    for (goal, error) in [
        ("kabe_fen(_, 'W:Wa2:Bh8')", "[domain_error(kabe_fen,W:Wa2:Bh8)]"),
        ("kabe_fen(_, _)", "[instantiation_error]"),
        ("kabe_move(kabe(1, 1, 1, 0, 0), _, _)", "[domain_error(kabe_position,kabe(1,1,1,0,0))]"),
        ("kabe_step([4/4, 5/5])", "[domain_error(kabe_move,[4/4,5/5])]"),
    ] {
        assert_eq!(all(engine, &format!("catch({goal}, error(X, _), true)")), error);
    }
}
