//! The planning, graph and game programs.

mod support;

use support::{all, load, printed};

#[test]
fn the_river_has_two_plans() {
    let river = &mut load("planning/river.pl");
    let plans = "[[goat,alone,cabbage,goat,wolf,alone,goat],[goat,alone,wolf,goat,cabbage,alone,goat]]";
    assert_eq!(all(river, "initial_state(S), solve_dfs(S, [S], X)"), plans);
    assert_eq!(all(river, "member(S, [hill_climb, bestfirst]), once(plan(S, Moves)), length(Moves, X)"), "[7,7]");
}

#[test]
fn a_heuristic_shortens_the_city_route() {
    let city = &mut load("planning/city.pl");
    assert_eq!(all(city, "member(S, [dfs, hill_climb, bestfirst]), once(plan(S, Moves)), length(Moves, X)"), "[6,5,5]");
    assert!(printed(city, "main").contains("[buss(estonia,vabaduse_väljak),troll(vabaduse_väljak,koskla),"));
}

#[test]
fn each_strategy_visits_the_tree_in_its_own_order() {
    let expected = "a b c f h i dfs: [c,f,i]\na d j c g f i hill_climb: [c,f,i]\na d c g f i bestfirst: [c,f,i]\n";
    assert_eq!(printed(&mut load("planning/tree.pl"), "main"), expected);
}

#[test]
fn traversals() {
    let expected = "prefix: * + a b - c d \ninfix: a + b * c - d \npostfix: a b + c d - * \n";
    assert_eq!(printed(&mut load("graphs/traverse.pl"), "main"), expected);
}

#[test]
fn three_forms_hold_one_graph() {
    let graphs = &mut load("graphs/representations.pl");
    let forms = "edge_lists(G), adjacency_lists(G, L), member(F, [facts, G, L]), findall(A-B, edge(F, A, B), X)";
    assert_eq!(all(graphs, forms), format!("[{0},{0},{0}]", "[a-b,a-c,b-d,c-d,d-a,d-e]"));
    assert_eq!(printed(graphs, "main").matches("d leads to [a,e]").count(), 3);
}

#[test]
fn graph_searches() {
    let searches = &mut load("graphs/searches.pl");
    let expected = "backtracking: [a,b,d,e,i,i,c,d]\nopen list: [a,b,d,e,i,i,c,d]\nclosed list: [a,b,d,e,i,c]\n\
                    depth bound 1: [a,b,c,d]\nbreadth first: [a,b,c,d,d,e,i,i]\nbest first: [a,c,b,i,e,d]\n\
                    A*: [a,b,e,i] costs 6\n";
    assert_eq!(printed(searches, "main"), expected);
    assert_eq!(all(searches, "loesung(i, X)"), "[[a,b,e,i],[a,b,i]]");
    assert_eq!(all(searches, "between(0, 2, X), tiefensuche(_, X)"), "[2]");
    assert_eq!(all(searches, "tiefensuche(X) ; once(breitensuche(X)) ; best_first(X)"), "[i,i,i]");
}

#[test]
fn nim_is_lost_just_below_a_power_of_two() {
    assert_eq!(printed(&mut load("games/nim.pl"), "main"), "The player to move loses at [1,3,7,15]\n");
}

#[test]
fn minmax_and_alpha_beta_agree() {
    let positions = "member(P-Sign, [p(x, [x,o,e,e,e,e,e,e,e])-1, p(x, [x,x,e,o,o,e,e,e,e])-1, \
                     p(o, [x,e,e,e,o,e,e,e,x])-(-1), p(o, [x,o,e,x,e,e,e,e,e])-(-1)])";
    for (program, search, main) in [
        ("games/minmax.pl", "minmax(9, P, Sign, M, V)", "x plays 4, with value 1\n"),
        ("games/alpha_beta.pl", "alpha_beta(9, P, -1000, 1000, M, V)", "x opens on 1, with value 0\n"),
    ] {
        let engine = &mut load(program);
        assert_eq!(all(engine, &format!("{positions}, {search}, X = [M, V]")), "[[4,1],[3,1],[2,0],[3,-1]]");
        assert!(printed(engine, "main").ends_with(main));
    }
}

#[test]
fn looking_further_wins_the_game() {
    assert!(printed(&mut load("games/play.pl"), "play(tic_tac_toe)").ends_with("x o o\nx x o\nx . .\n\nx wins\n"));
}

#[test]
fn pruning_changes_neither_move_nor_value() {
    let minimax = &mut load("games/minimax.pl");
    assert_eq!(printed(minimax, "main").matches("value 1:\n. . .\n. x .\n").count(), 2);
    let compare = "empty_position(E), free_cell(E, C), mark_cell(E, C, P), minimax(3-P, B, V), \
                   ( minimax(3-P, -1000, 1000, B2, V2), B2-V2 == B-V -> X = same ; X = C )";
    assert_eq!(all(minimax, compare), format!("[{}]", ["same"; 9].join(",")));
}

#[test]
fn a_table_finds_the_route_with_the_fewest_rides() {
    let expected = "5 rides: [buss(estonia,vabaduse_väljak),tramm(vabaduse_väljak,tondi),buss(tondi,sõpruse),\
                    troll(sõpruse,keemia),troll(keemia,akadeemia_tee)]\n";
    assert_eq!(printed(&mut load("tabling/route.pl"), "show_route"), expected);
}

#[test]
fn a_table_solves_a_bigger_nim() {
    let expected = "The player to move loses at [1,3,7,15,31,63,127,255,511]\n";
    assert_eq!(printed(&mut load("tabling/nim.pl"), "main"), expected);
}

#[test]
fn constraints_place_queens() {
    let queens = &mut load("constraints/queens.pl");
    assert_eq!(all(queens, "between(1, 8, N), aggregate_all(count, queens(N, _), X)"), "[1,0,0,2,10,4,40,92]");
    assert_eq!(printed(queens, "main").matches('Q').count(), 20);
}

#[test]
fn constraints_find_the_only_solution_of_a_sudoku() {
    let first_rows = all(&mut load("constraints/sudoku.pl"), "puzzle([X|Rows]), sudoku([X|Rows])");
    assert_eq!(first_rows, "[[2,7,8,5,9,6,1,3,4]]");
}

#[test]
fn a_timetable_has_no_clash_and_the_fewest_late_lessons() {
    let clash = "select(lesson(C, _, T, S), Lessons, Others), member(lesson(D, _, U, S), Others), ( C == D ; T == U )";
    let goal = format!("once(timetable(Lessons, Late)), \\+ ({clash}), length(Lessons, Count), X = Count-Late");
    assert_eq!(all(&mut load("constraints/timetable.pl"), &goal), "[22-2]");
}
