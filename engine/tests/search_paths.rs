//! `library(search)` from Prolog: each goal below must succeed.

mod search_support;

use search_support::{engine, holds};
use tamm::{Error, Limits};

const PROGRAM: &str = "
    road(s, a, 1). road(s, b, 4). road(a, b, 1). road(a, c, 5). road(b, c, 1). road(b, s, 1). road(c, g, 2).
    road(a, g, 4).
    drive(From, to(To), To, Km) :- road(From, To, Km).
    link(From, To) :- road(From, To, _).
    links(From, Tos) :- findall(To, link(From, To), Tos).
    crow(s, 3). crow(a, 3). crow(b, 3). crow(c, 2). crow(g, 0).
    up(N, inc, M, 1) :- M is N + 1.
    both(N, Move, M, 1) :- member(Move, [1, -1]), M is N + Move.
    size(N, Size) :- Size is abs(N).
    off(Target, N, Distance) :- Distance is abs(Target - N).
    rise(N, N).
    never(_) :- fail.
    free(From, To, To, 0) :- between(0, 40, To), To \\== From.
    hint(Goal, Hint) :- catch((Goal, fail), error(_, context(_, Hint)), true).
    :- dynamic(met/1).
    note(State) :- assertz(met(State)).
    ended(Status, Statistics) :- memberchk(expanded(N), Statistics), note(Status-N).
    noted(States) :- findall(State, retract(met(State)), States).
    raises(Goal, Formal) :- catch((Goal, fail), error(Formal, _), true).
";

#[test]
fn strategies_differ_in_their_first_path() {
    holds(
        PROGRAM,
        &[
            "once(dfs(edges(link), s, ==(g), M, [])), M == [a, b, c, g]",
            "once(bfs(successors(links), s, ==(g), M, [])), M == [a, g]",
            "once(iddfs(edges(link), s, ==(g), M, [])), M == [a, g]",
            "once(dijkstra(drive, s, ==(c), M, [cost(C), states(S)])), M-C-S == [to(a), to(b), to(c)]-3-[s, a, b, c]",
            "once(best_first(drive, s, ==(g), _, [heuristic(crow), states(S)])), S == [s, a, g]",
            "forall(member(S, [astar, idastar]), once(search(drive, s, ==(g), _, [strategy(S), heuristic(crow), cost(5)])))",
            "once(hill_climbing(both, 0, ==(-3), M, [heuristic(off(-3)), backtrack(false)])), M == [-1, -1, -1]",
            "once(astar(drive, s, ==(c), _, [heuristic([S, H]>>(S == b -> H = 1 ; H = 0)), weight(10), cost(C)])), C == 6",
            "\\+ beam_search(edges(link), s, ==(c), [b, c], [heuristic(crow), beam_width(1)])",
            "beam_search(both, 0, ==(4), M, [value(rise), beam_width(1), statistics([expanded(5)|_])]), !, M == [1, 1, 1, 1]",
        ],
    );
}

#[test]
fn answers_come_on_backtracking() {
    holds(
        PROGRAM,
        &[
            "findall(M, dfs(edges(link), s, ==(g), M, []), L), L == [[a, b, c, g], [a, c, g], [a, g], [b, c, g]]",
            "findall(M, iddfs(edges(link), s, ==(g), M, []), L), L == [[a, g], [a, c, g], [b, c, g], [a, b, c, g]]",
            "findall(M, bfs(edges(link), s, ==(g), M, [solutions(all)]), L), length(L, 4)",
            "findall(M, dfs(edges(link), s, ==(g), M, [solutions(per_goal)]), [_])",
            "findall(S, dijkstra(drive, s, ==(g), _, [solutions(optimal), states(S)]), L), length(L, 2)",
            "findall(S-C, reachable(edges(link), s, S, [cost(C)]), L), L == [s-0, a-1, b-1, c-2, g-2]",
            "findall(S, limit(3, reachable(up, 0, S, [])), [0, 1, 2])",
            "findall(S, reachable(drive, s, S, [solutions(all)]), [s, a, b, c, g])",
            // Most ways back from the goal cut themselves off from the start.
            "aggregate_all(count, limit(50, dijkstra(free, 0, ==(1), _, [solutions(optimal)])), 50)",
            "findall(M, dijkstra([A, B, B, 0]>>(A == s -> member(B, [0, g]) ; A == 0 -> (B = g ; free(0, B, _, _)) ; integer(A), free(A, B, _, _)),
                                 s, ==(g), M, [solutions(optimal)]), [[g], [0, g]])",
        ],
    );
}

#[test]
fn repeats_and_scope() {
    holds(
        PROGRAM,
        &[
            "aggregate_all(count, dfs(both, 0, integer, _, [visited(none), max_depth(3)]), 15)",
            "aggregate_all(count, dfs(both, 0, integer, _, [visited(parent), max_depth(3)]), 7)",
            "findall(S, reachable(both, 0, S, [key(size), max_depth(2)]), [0, 1, 2])",
            "findall(S, reachable(drive, s, S, [max_cost(2)]), [s, a, b])",
            "once(bfs(up, 0, ==(12), M, [also_from([10]), states(S)])), M-S == [inc, inc]-[10, 11, 12]",
            "\\+ bfs(drive, s, never, _, [on_expand(note)]), noted([s, a, b, c, g])",
            "once(bfs(drive, s, ==(g), _, [statistics(S)])), S = [expanded(5), generated(8), duplicates(4), max_frontier(3), _]",
        ],
    );
}

#[test]
fn any_ground_term_is_a_state_and_any_term_a_move() {
    holds(
        PROGRAM,
        &[
            "B is 1 << 100, N is -B, S = f(B, N, -7, 1.5, \"é\", [], '[]', g(), [a|b]), once(reachable(never2, S, T, [max_depth(0)])), T == S",
            "forall(member(S, [[1], [a, -1, 300, [], [b, c], f([1, 2|x]), 2.5, 3, 4|z], [[1, 2], [3]], 3-[3, 3]]),
                    ( once(bfs([_, S, 1, 1]>>true, 0, ==(1), [M], [])), M == S ))",
            "S = [1, 2|S], raises(bfs(up, S, never, _, []), type_error(acyclic_term, _))",
            "raises(bfs(up, [1, 2, 3|_], never, _, []), instantiation_error)",
            "once(bfs([_, m(X, X, _), 1, 1]>>true, 0, ==(1), [M], [])), M =@= m(A, A, _)",
            "aggregate_all(count, reachable(both, 0, _, [max_depth(40000)]), 80001)",
            "findall(S, dfs(both, 0, [N]>>(abs(N) =:= 70000), _, [max_depth(70000), cost(S)]), [70000, 70000])",
            "numlist(1, 200000, L), foldl([X, T, f(T, X)]>>true, L, z, Deep), once(reachable(up, Deep, S, [])), S == Deep",
            "once(bfs([A, m, B, 1]>>(gensym(s, B), garbage_collect), s0, ==(s50), _, [states(S)])), nth0(7, S, s7)",
        ],
    );
}

#[test]
fn limits_stop_a_search_or_give_its_best() {
    holds(
        PROGRAM,
        &[
            "raises(bfs(up, 0, never, _, [max_nodes(10)]), resource_error(max_nodes))",
            "catch(dfs(up, 0, never, _, [time_limit(0.01)]), time_limit_exceeded, true)",
            "findall(M-S, bfs(both, 0, never, M, [heuristic(off(2)), max_nodes(20), on_limit(best), status(S)]), L),
         L == [[1, 1]-max_nodes]",
            "idastar(both, 0, never, M, [heuristic(off(-2)), max_nodes(50), on_limit(best)]), M == [-1, -1]",
            "once(bfs(up, 0, ==(1), _, [max_nodes(2), on_limit(best), status(solved)]))",
        ],
    );
}

#[test]
fn mistakes_are_errors() {
    holds(
        PROGRAM,
        &[
            "raises(search(up, 0, never, _, []), existence_error(search_option, strategy))",
            "raises(bfs(up, 0, never, _, [visited(maybe)]), domain_error(search_option, visited(maybe)))",
            "raises(bfs(up, 0, never, _, [max_depth(-1)]), type_error(nonneg, -1))",
            "raises(astar(up, 0, never, _, [weight(inf)]), type_error(number, inf))",
            "hint(bfs(up, 0, never, _, [visited(maybe)]), 'visited/1 takes one of none, parent, path, global')",
            "hint(bfs(up, 0, never, _, [max_depth(2.0)]), 'max_depth/1 takes an integer from 0 up, or inf')",
            "hint(bfs(up, 0, never, _, [max_dept(2)]), Hint), sub_atom(Hint, _, _, _, 'max_cost, max_depth, ')",
            "raises(bfs(up, 0, never, _, [_]), instantiation_error)",
            "raises(bfs(up, 0, never, _, none), type_error(list, none))",
            "raises(bfs(up, f(_), never, _, []), instantiation_error)",
            "raises(bfs(7, 0, never, _, []), type_error(callable, 7))",
            "raises(bfs(up, 0, missing, _, []), existence_error(procedure, missing/1))",
            "raises(bfs([_, m, 1, f(x)]>>true, 0, never, _, []), type_error(_, _))",
            "NaN is nan, raises(bfs([_, m, 1, NaN]>>true, 0, never, _, []), domain_error(_, _))",
            "raises(astar(up, 0, never, _, [heuristic([_, _]>>true)]), instantiation_error)",
            "S = f(S), raises(bfs(up, S, never, _, []), type_error(acyclic_term, _))",
            "raises(once(bfs(up, 0, ==(1), _, [dot('drawing.dot')])), permission_error(_, _, _))",
        ],
    );
}

#[test]
fn a_state_as_the_goal_and_a_short_step_get_hints() {
    holds(
        &format!("{PROGRAM} says(Goal, Part) :- hint(Goal, Hint), atom(Hint), sub_atom(Hint, _, _, _, Part)."),
        &[
            "forall(member(S, [dfs, bfs, iddfs, hill_climbing, best_first, beam_search, dijkstra, astar, idastar]),
                    ( says(call(S, drive, s, c, _, []), '==(c)'),
                      says(search(link, s, ==(c), _, [strategy(S)]), 'edges/1: write edges(link)') ))",
            "says(reachable(link, s, s0, []), 'edges(link)')",
            "says(bfs(up, 0, 5, _, []), '==(5)'), raises(bfs(up, 0, 5, _, []), type_error(callable, 5))",
            "says(bfs(up, 0, 2-0, _, []), '==(2-0)'), says(bfs(up, 0, [], _, []), '==([])')",
            "says(bfs(up, 0, at('B', _), _, []), 'write =(at(\\'B\\', _))')",
            "says(bfs(road, s, never, _, []), 'such as a cost of 1')",
            "raises(bfs(link, s, never, _, []), existence_error(procedure, link/4))",
            "raises(bfs(up, 0, _, _, []), instantiation_error)",
            // A step that is never called is no mistake, and a fault inside a callback is none of the caller's.
            "once(bfs(missing, s, ==(s), [], []))",
            "\\+ says(bfs(up, 0, [_]>>missing, _, []), '==')",
        ],
    );
}

#[test]
fn on_end_tells_why_there_is_no_further_answer() {
    holds(
        PROGRAM,
        &[
            "findall(M, bfs(drive, s, ==(g), M, [on_end(ended)]), [_]), noted([exhausted-5])",
            "once(bfs(drive, s, ==(g), _, [on_end(ended)])), noted([])",
            "forall(reachable(drive, c, _, [on_end(ended)]), true), noted([exhausted-2])",
            "raises(dfs(up, 0, never, _, [max_nodes(7), on_end(ended)]), resource_error(max_nodes)),
             noted([max_nodes-7])",
            "catch(dfs(up, 0, never, _, [time_limit(0), on_end(ended)]), time_limit_exceeded, true),
             noted([time_limit-0])",
            "forall(bfs(up, 0, never, _, [max_nodes(2), on_limit(best), on_end(ended)]), note(answer)),
             noted([answer, max_nodes-2])",
            "raises(bfs(up, 0, never, _, [max_nodes(1), on_end([_, _]>>fail)]), resource_error(max_nodes))",
            "\\+ bfs(drive, g, never, _, [on_end([_, S]>>(member(_, [1, 2]), note(S)))]), noted([S1]),
             memberchk(cpu_time(T), S1), T >= 0",
            "catch(bfs(drive, g, never, _, [on_end([_, _]>>throw(out))]), out, true)",
        ],
    );
}

#[test]
fn a_page_is_capped_and_keeps_names_as_text() {
    let page = |goal: &str| search_support::drawing(PROGRAM, goal);
    let small = page("once(astar(drive, s, ==(g), _, [heuristic(crow), html(File)]))");
    assert!(small.contains(r#""state":"a","move":"to(a)","fate":"Open","g":"1","h":"3","f":"4""#), "{small}");
    assert!(small.contains(r#""beyond":null"#));
    let long = page("once(dfs(up, 0, ==(5000), _, [html(File)]))");
    assert!(long.contains(r#""length":5000"#) && long.len() < 200_000);
    let ties = page("forall(limit(3000, dijkstra(free, 0, ==(1), _, [solutions(optimal), html(File)])), true)");
    assert!(ties.contains(r#""beyond":{"status":"solved""#) && ties.len() < 200_000);
    let odd = page("once(bfs(up, '</script><!--\"/*SCRIPT*/', atom, _, [html(File)]))");
    assert!(odd.contains(r#""state":"'\u003c/script>\u003c!--\u0022/*SCRIPT*/'""#), "{odd}");
}

#[test]
fn the_engines_limits_hold() {
    let mut prolog = engine(tamm::Engine::builder().memory_limit(16 << 20), PROGRAM);
    assert!(prolog.once("raises(bfs(up, 0, never, _, []), resource_error(_))").unwrap().is_some());
    // Only the path is kept, so this visits far more states than would fit.
    let wide = "\\+ dfs([S, M, [M|S], 1]>>between(1, 8, M), [], never, _, [max_depth(6)])";
    assert!(prolog.once(wide).unwrap().is_some());
    let mut endless = prolog.query("bfs(up, 0, never, _, [])").unwrap().limits(Limits::new().inferences(10_000));
    assert!(matches!(endless.next(), Some(Err(Error::InferenceLimit))));
}

#[test]
fn limits_hold_among_countless_ties() {
    holds(
        PROGRAM,
        &[
            "catch(( dijkstra(free, 0, ==(1), _, [solutions(optimal), max_depth(30), time_limit(0.3)]), fail ),
                   time_limit_exceeded, true)",
            "call_with_inference_limit(( dijkstra(free, 0, ==(1), _, [solutions(optimal), max_depth(30)]), fail ),
                                       1000000, inference_limit_exceeded)",
        ],
    );
}

#[test]
fn a_drawing_marks_the_solution_and_says_when_it_is_cut() {
    let draw = |goal| search_support::drawing(PROGRAM, goal);
    let small = draw("once(dijkstra(drive, s, ==(c), _, [dot(File)]))");
    assert_eq!(small.matches("penwidth").count(), 3);
    assert!(small.contains(r##"label="#3\nb\ncost 2""##) && !small.contains("Truncated"), "{small}");
    assert!(draw("once(astar(drive, s, ==(g), _, [heuristic(crow), dot(File)]))").contains("cost 1, estimate 3"));
    // The move 1 leads to the state 1, and is still named.
    assert!(draw("once(bfs(both, 0, ==(2), _, [dot(File)]))").contains(r#"n0 -> n1 [label=" 1""#));
    let large = draw("\\+ dfs(up, 0, never, _, [max_depth(5000), dot(File)])");
    assert!(large.contains("Truncated") && large.lines().count() < 1000);
    assert!(draw(r#"once(bfs(up, "a\"<&>", string, _, [dot(File)]))"#).contains(r#"\"a\\\"<&amp;>\""#));
}

#[test]
fn an_option_may_be_written_with_an_equals_sign() {
    holds(
        PROGRAM,
        &[
            "findall(N, reachable(up, 0, N, [max_depth = 3]), [0, 1, 2, 3])",
            "once(search(drive, s, ==(g), _, [strategy = astar, heuristic = crow, cost = Km])), Km == 5",
            "raises(bfs(up, 0, never, _, [max_depth = deep]), type_error(nonneg, deep))",
            "raises(bfs(up, 0, never, _, [3 = max_depth]), domain_error(search_option, 3 = max_depth))",
            "game_value([children = links, eval = crow], c, Value, [depth = 0]), Value == 2",
            "call_with_budget(( repeat, fail ), [inferences = 100], Outcome), functor(Outcome, exceeded, _)",
        ],
    );
}
