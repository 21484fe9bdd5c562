//! The programs that use `library(search)` and `library(game_search)`.

use std::io::{Cursor, Read, Seek};

use tamm::Engine;

/// What a goal prints, given what the person types.
fn run(program: &str, typed: &'static str, goal: &str) -> String {
    let mut output = tempfile::tempfile().unwrap();
    let mut prolog = Engine::builder().input(Cursor::new(typed)).output(output.try_clone().unwrap()).build();
    let report = prolog.consult_str("program.pl", program).unwrap();
    assert!(report.diagnostics().is_empty(), "{:?}", report.diagnostics());
    assert!(prolog.once(&format!("set_random(seed(1)), {goal}, flush_output")).unwrap().is_some(), "{goal}");
    let mut printed = String::new();
    output.rewind().and_then(|()| output.read_to_string(&mut printed)).unwrap();
    printed
}

const PUZZLE: &str = include_str!("../native_search/sliding_puzzle.pl");
const MAZE: &str = include_str!("../native_search/maze.pl");
const CONNECT_FOUR: &str = include_str!("../native_search/connect_four.pl");
const TIC_TAC_TOE: &str = include_str!("../native_search/tic_tac_toe.pl");

#[test]
fn both_puzzles_are_solved_and_half_of_all_boards_refused() {
    let printed = run(PUZZLE, "", "main");
    assert!(printed.contains("in 31 moves") && !printed.contains("no solution"), "{printed}");
    run(PUZZLE, "", r"\+ solve([0,2,1,3, 4,5,6,7, 8,9,10,11, 12,13,14,15], _)");
    assert_eq!(run(PUZZLE, "", "solve([4,1,2,3, 5,0,6,7, 8,9,10,11, 12,13,14,15], M), print(M)"), "[left,up]");
}

#[test]
fn astar_finds_the_cheapest_way_through_the_maze_with_less_work() {
    run(
        MAZE,
        "",
        "route(dijkstra, _, C, More), route(astar, _, C, Less), Less < More, route(bfs, _, Dearer, _), Dearer > C",
    );
    assert_eq!(run(MAZE, "", "main").matches("squares expanded").count(), 4);
}

#[test]
fn connect_four_wins_blocks_and_asks_again() {
    let reply = |columns: &str| {
        let position = format!("start(S), foldl([C, P0, P]>>drop(P0, C, P), {columns}, S, Position)");
        run(CONNECT_FOUR, "", &format!("{position}, game(G), best_move(G, Position, M, [depth(4)]), print(M)"))
    };
    assert_eq!(reply("[1, 2, 1, 2, 1, 2]"), "1");
    assert_eq!(reply("[7, 1, 7, 1, 7]"), "7");
    assert_eq!(reply("[1, 2, 2, 3, 3, 4, 3, 4, 4, 7]"), "4");
    let game = run(CONNECT_FOUR, "9\nleft\n4\nq\n", "play(human, computer([depth(2)]))");
    assert!(game.matches("not an open column").count() == 2 && game.ends_with("x gives up.\n"), "{game}");
    assert!(run(CONNECT_FOUR, "", "play(computer([depth(5)]), computer([depth(1)]))").ends_with("x wins.\n"));
}

/// `beaten(Level, Position)`: the person, who is to move, has a way to win against what the level plays.
const ATTACK: &str = r"
    beaten(Level, Position) :-
        \+ lost(Position, _), free_cell(Position, Cell), mark(Position, Cell, Next),
        (   lost(Next, _) -> true
        ;   computer_move(Level, Next, Reply), mark(Next, Reply, After), beaten(Level, After)
        ).";

#[test]
fn only_the_lively_level_can_be_beaten() {
    let program = format!("{TIC_TAC_TOE}{ATTACK}");
    let start = "Start = p(x, [e,e,e, e,e,e, e,e,e])";
    run(&program, "", &format!(r"{start}, \+ beaten(perfect, Start)"));
    run(&program, "", &format!(r"{start}, computer_move(perfect, Start, C), mark(Start, C, P), \+ beaten(perfect, P)"));
    run(&program, "", &format!("{start}, between(1, 5, _), beaten(lively, Start)"));
    run(&program, "", &format!("{start}, setof(C, N^(between(1, 12, N), computer_move(lively, Start, C)), [_, _|_])"));
}

#[test]
fn a_person_plays_tic_tac_toe() {
    let game = run(TIC_TAC_TOE, "0\n5\n5\n", "main");
    assert!(game.matches("not a free cell").count() == 2 && game.ends_with("x gives up.\n"), "{game}");
}
