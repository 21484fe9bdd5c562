//! `library(game_search)` from Prolog, with hooks and with a native game: each goal below must succeed.

mod search_support;

use search_support::{all_hold, engine, holds};
use tamm::{Engine, Error, Game, Limits, Term};

const PROGRAM: &str = "
    % Take one to three counters; whoever cannot has lost. Multiples of four are lost.
    heap([moves(take), apply(left), eval(lost)]).
    take(N, K) :- between(1, 3, K), K =< N.
    left(N, K, M) :- M is N - K.
    lost(N, V) :- ( N =:= 0 -> V = -1 ; V = 0 ).

    tree([children(below), eval(worth)]).
    below(r, [a, b]). below(a, [a1, a2]). below(b, [b1, b2]).
    worth(r, 0). worth(a, -1). worth(b, -9). worth(a1, 3). worth(a2, 5.5). worth(b1, 2). worth(b2, 9).
    capture(b, b1).

    line([moves([N, m]>>(N > 0)), apply([N, _, M]>>(M is N - 1)), eval(lost)]).
    circle([children([N, [M]]>>(M is (N + 1) mod 3)), eval(lost)]).

    % No two lines meet, unless a key leaves the log out.
    logged([moves([N-_, K]>>take(N, K)), apply([N-Log, K, M-[K|Log]]>>left(N, K, M)), eval([N-_, V]>>lost(N, V))]).
    % The position is the mover's lead, and the best move always comes last.
    greedy([moves([_, K]>>between(1, 4, K)), apply([Lead, K, Next]>>(Next is -(Lead + K))), eval(=)]).

    :- dynamic(round/1).
    note(Depth, Value, Line) :- assertz(round(Depth-Value-Line)).
    nodes(Game, Position, Options, Nodes) :- game_value(Game, Position, _, [statistics([nodes(Nodes)|_])|Options]).
    raises(Goal, Formal) :- catch((Goal, fail), error(Formal, _), true).
";

#[test]
fn algorithms_agree() {
    holds(
        PROGRAM,
        &[
            "heap(G), forall(member(A, [minimax, alpha_beta, pvs]), best_move(G, 7, 3, [algorithm(A), value(1)]))",
            "heap(G), best_move(G, 7, 3, [algorithm(mcts), seed(1), value(Mean)]), Mean > 0.9, Mean =< 1",
            "tree(G), best_move(G, r, a, [value(V), pv(Line)]), V-Line == 3-[a, a1]",
            "tree(G), findall(M-V-L, ranked_move(G, r, M, V, [pv(L)]), All), All == [a-3-[a, a1], b-2-[b, b1]]",
            "tree(G), game_value(G, r, 3, [algorithm(alpha_beta), statistics(S)]),
         S = [nodes(6), leaves(3), cutoffs(1), table_hits(0), depth(2), cpu_time(_)]",
            "tree(G), game_value(G, a2, V, []), V == 5.5, \\+ best_move(G, a2, _, []), \\+ ranked_move(G, a2, _, _, [])",
            "heap(G), findall(N, (between(0, 12, N), \\+ winning(G, N)), [0, 4, 8, 12])",
            "heap(G), perft(G, 9, 3, 27), perft(G, 2, 2, 1), perft(G, 0, 0, 1)",
            "circle(G), \\+ winning([terminal([_, _]>>fail)|G], 1), game_value(G, 1, 0, [depth(9), table(true)])",
        ],
    );
}

#[test]
fn hooks_shape_the_game() {
    holds(
        PROGRAM,
        &[
            "heap(G), best_move([terminal([5, -7]>>true)|G], 8, 3, [value(7)])",
            "heap(G), \\+ best_move([terminal([5, -7]>>true)|G], 5, _, [])",
            "tree(G), best_move([to_move([_, me]>>true)|G], r, b, [value(9)])",
            "logged(G), nodes(G, 12-[], [], Plain), nodes([key([N-_, N]>>true)|G], 12-[], [], Keyed), Keyed * 5 < Plain",
            "best_move([moves([B, I]>>(arg(I, B, C), var(C))), apply([B, I, B]>>arg(I, B, x)), eval([_, -1]>>true)], b(x, _), 2, [])",
            "game_value([moves(take), apply(left), terminal([0, -1]>>true)], 5, 1, [iterative(true)])",
        ],
    );
}

#[test]
fn aids_save_work_or_change_the_view() {
    holds(
        PROGRAM,
        &[
            "greedy(G), nodes(G, 0, [algorithm(alpha_beta), depth(6)], Plain),
         forall(member(Aid, [table(true), history(true), killers(true)]),
                ( nodes(G, 0, [algorithm(alpha_beta), depth(6), Aid], N), N * 2 < Plain ))",
            "tree(G), best_move(G, r, b, [depth(1), value(9)])",
            "tree(G), best_move([noisy(capture), terminal([b1, -4]>>true)|G], r, a, [depth(1), quiescence(1), value(1)])",
            "tree(G), best_move(G, r, b, [move_bound(static), value(2)])",
            "tree(G), best_move([pass([a, b1]>>true), terminal([b1, 1]>>true)|G], r, _, [move_bound(null_move), value(1)])",
            "heap(H), G = [pass(=)|H], nodes(G, 99, [algorithm(alpha_beta), depth(8)], Plain),
         nodes(G, 99, [algorithm(alpha_beta), depth(8), null_move(2)], Fewer), Fewer < Plain",
            "heap(G), setof(V, S^(between(1, 60, S), game_value(G, 50, V, [depth(0), noise(1), seed(S)])), [-1, 0, 1])",
            "heap(G), setof(M, S^(between(1, 40, S), best_move(G, 8, M, [tie_break(random), seed(S)])), [1, 2, 3])",
            "heap(G), setof(M, S^(between(1, 9, S), best_move(G, 8, M, [tie_break(random), seed(5)])), [_])",
            "tree(G), best_move(G, r, _, [on_iteration(note)]), findall(R, round(R), [1-9-[b], 2-3-[a, a1]|_])",
        ],
    );
}

#[test]
fn limits_leave_a_legal_move() {
    holds(PROGRAM, &[
        "heap(G), forall(( member(A, [minimax, pvs, mcts]), member(L, [max_nodes(0), max_nodes(50), time_limit(0)]) ),
                         ( best_move(G, 1000, M, [algorithm(A), L]), take(1000, M) ))",
        "heap(G), nodes(G, 1000, [max_nodes(500)], 500)",
        "heap(G), findall(M, ranked_move(G, 1000, M, _, [max_nodes(1)]), [1, 2, 3])",
        "line(G), game_value(G, 100001, 1, []), winning(G, 100001), perft(G, 100000, 100000, 1)",
    ]);
    let mut prolog = engine(Engine::builder().memory_limit(16 << 20), PROGRAM);
    all_hold(&mut prolog, &["circle(G), raises(game_value(G, 1, _, []), resource_error(_))"]);
}

#[test]
fn mistakes_are_errors() {
    holds(
        PROGRAM,
        &[
            "heap(G), raises(best_move(G, 5, _, [dept(3)]), domain_error(game_search_option, dept(3)))",
            "heap(G), raises(best_move(G, 5, _, [null_move(2)]), existence_error(game_hook, pass))",
            "heap(G), Huge is inf, raises(best_move(G, 5, _, [noise(Huge)]), domain_error(game_search_option, _))",
            "raises(best_move([moves(take), evil(lost)], 5, _, []), domain_error(game_hook, evil(lost)))",
            "raises(best_move([moves(take), eval(lost)], 5, _, []), existence_error(game_hook, apply))",
            "raises(best_move([moves(take), apply(left)], 5, _, []), existence_error(game_value, 0))",
            "raises(best_move([moves(take), apply(left), eval([_, f(x)]>>true)], 5, _, []), type_error(_, _))",
            "raises(best_move(native(chess), 5, _, []), existence_error(native_game, chess))",
            "heap(G), raises(best_move(G, _, _, []), instantiation_error)",
            "catch(best_move([moves([_, _]>>throw(mine)), apply(left)], 5, _, []), mine, true)",
        ],
    );
}

#[test]
fn a_drawing_marks_pruned_moves() {
    let draw = |goal| search_support::drawing(PROGRAM, goal);
    let small = draw("tree(G), best_move(G, r, _, [algorithm(alpha_beta), dot(File)])");
    assert_eq!((small.matches("pruned").count(), small.matches("penwidth").count()), (1, 2), "{small}");
    assert!(small.contains(r"b\nvalue ≥ -2") && small.contains(r#"n0 -> n1 [label=" ""#), "{small}");
    // Taking one of two counters leaves one, and the move is still named.
    assert!(draw("heap(G), best_move(G, 2, _, [dot(File)])").contains(r#"n0 -> n1 [label=" 1""#));
    let large = draw("heap(G), best_move(G, 50, _, [algorithm(minimax), depth(7), dot(File)])");
    assert!(large.contains("Truncated") && large.lines().count() < 1000);
    assert!(draw("heap(G), best_move(G, 9, _, [algorithm(mcts), dot(File)])").contains("visits"));
}

#[test]
fn a_page_holds_the_cuts_and_is_capped() {
    let page = |goal| search_support::drawing(PROGRAM, goal);
    let small = page("tree(G), best_move(G, r, _, [algorithm(alpha_beta), html(File)])");
    assert!(small.contains(r#""cuts":true},{"is":"visit","ply":2,"move":"b2","position":null}"#), "{small}");
    assert!(small.contains(r#""cutAt":null"#));
    // 1 + 3 + 9 + 27 + 81 + 243 positions fit, and the next ply does not.
    let large = page("heap(G), game_value(G, 50, _, [algorithm(minimax), depth(8), html(File)])");
    assert!(large.contains(r#""cutAt":6"#));
    assert_eq!(large.matches(r#"{"is":"visit""#).count(), 363);
    let playouts = page("heap(G), best_move(G, 40, _, [algorithm(mcts), html(File)])");
    assert_eq!(playouts.matches(r#"{"is":"playout""#).count(), 201);
}

struct Heap;

impl Game for Heap {
    type Position = i64;
    type Move = i64;
    const DECISIVE: i32 = 1;

    fn moves(&self, &counters: &i64, moves: &mut Vec<i64>) {
        moves.extend(1..=counters.min(3));
    }

    fn apply(&self, counters: &i64, taken: &i64) -> i64 {
        assert_ne!(*counters, 666_666, "a bug in the host's game");
        counters - taken
    }

    fn eval(&self, &counters: &i64) -> i32 {
        -i32::from(counters == 0)
    }

    fn key(&self, &counters: &i64) -> u64 {
        counters as u64
    }

    fn position_from_term(&self, term: &Term) -> Option<i64> {
        if let Term::Integer(counters @ 0..) = *term { Some(counters) } else { None }
    }

    fn position_to_term(&self, &counters: &i64) -> Term {
        Term::Integer(counters)
    }

    fn move_to_term(&self, &taken: &i64) -> Term {
        Term::Integer(taken)
    }
}

#[test]
fn a_native_game_is_searched_like_one_with_hooks() {
    let mut prolog = engine(Engine::builder(), PROGRAM);
    prolog.register_game("heap", Heap);
    all_hold(
        &mut prolog,
        &[
            "heap(G), forall(between(1, 14, N), ( best_move(G, N, M, [value(V)]), best_move(native(heap), N, M, [value(V)]) ))",
            "heap(G), nodes(G, 12, [algorithm(alpha_beta)], N), nodes(native(heap), 12, [algorithm(alpha_beta)], N)",
            "best_move(native(heap), 6, 2, [time_limit(600), on_iteration(note)]), round(3-1-[2, _, _]), \\+ round(4-_-_)",
            "winning(native(heap), 100001), perft(native(heap), 30, 9, 19683), best_move(native(heap), 7, 3, [algorithm(mcts)])",
            "raises(best_move(native(heap), -1, _, []), domain_error(_, -1))",
            "raises(best_move(native(heap), 666666, _, []), _)",
        ],
    );
    let limits = Limits::new().inferences(100_000);
    let mut endless = prolog.query("best_move(native(heap), 99, _, [algorithm(minimax)])").unwrap().limits(limits);
    assert!(matches!(endless.next(), Some(Err(Error::InferenceLimit))));
}
