//! Tables beside the limits, the collector and the rest of the engine.

use crate::{check, loaded, outcome, verdict};
use tamm::{Engine, Limits};

const PROGRAM: &str = "
    :- table number_from_zero/1, numeral/1, denied/1, gathered/1, searched/1, suffixes/2, rows/1, same/2, shaky(min).
    :- table reach/2, doomed/1, versioned/1, redeclared/2, joined(lattice(doubtful/3)), hollow/2, solid/2.
    :- dynamic step/2.
    number_from_zero(0).
    number_from_zero(N) :- number_from_zero(M), N is M + 1.
    numeral(z).
    numeral(s(N)) :- numeral(N).
    denied(X) :- member(X, [1]), \\+ denied(X).
    gathered(All) :- findall(X, gathered(X), All).
    searched(Moves) :- bfs(onward, 0, ==(1), Moves, []).
    onward(_, Move, 1, 1) :- searched(Move).
    suffixes([], 1).
    suffixes([_|Rest], N) :- suffixes(Rest, M), N is M + 1.
    rows(Row-Row) :- numlist(1, 100, Items), Row =.. [row|Items].
    same(X, X).
    shaky(1) :- undefined.
    reach(X, Y) :- reach(X, Z), below(Z, 300), Y is Z + 1.
    reach(X, X).
    below(X, Y) :- X < Y.
    doomed(0).
    doomed(N) :- doomed(M), M < 3, abolish_all_tables, flag(runs, Runs, Runs + 1), N is M + 1.
    versioned(0).
    versioned(N) :- step(M, N), integer(M).
    redeclared(1, []).
    redeclared(X, Z) :- Z == [], table(redeclared(_, min)), redeclared(X, _).
    joined(1).
    joined(2).
    doubtful(_, New, New) :- undefined.
    hollow(I, Last) :- hollow(I, Last).
    hollow(I, Last) :- I > 0, J is I - 1, tnot(solid(J, Last)).
    hollow(0, Last) :- tnot(solid(Last, Last)), fail.
    solid(I, Last) :- tnot(hollow(I, Last)).
    :- table cheapest(_, _, min).
    cheapest(_, 0, 0).
    cheapest(Last, To, Cost) :-
        cheapest(Last, From, Paid), From < Last, member(Step-Price, [2-3, 1-1]),
        To is From + Step, Cost is Paid + Price.
    doubled(0, leaf) :- !.
    doubled(N, node(Tree, Tree)) :- M is N - 1, doubled(M, Tree).
";

fn engine() -> Engine {
    loaded(Engine::builder().memory_limit(16 << 20).build(), PROGRAM)
}

#[test]
fn recursion_that_cannot_wait_for_answers_is_refused() {
    check(
        &mut engine(),
        &[
            ("denied(_)", "permission_error(access,incomplete_table,denied/1)"),
            ("gathered(_)", "permission_error(access,incomplete_table,gathered/1)"),
            ("searched(_)", "permission_error(access,incomplete_table,searched/1)"),
            ("shaky(_)", "permission_error(aggregate,undefined_answer,shaky/1)"),
            ("joined(_)", "permission_error(aggregate,undefined_answer,joined/1)"),
            ("table(stale/1 as incremental)", "domain_error(table_option,incremental)"),
            ("table(stale/1 as monotonic)", "domain_error(table_option,monotonic)"),
        ],
    );
}

#[test]
fn an_endless_table_fills_the_limit_and_is_freed() {
    let mut engine = engine();
    for goal in ["number_from_zero(_)", "numeral(_)"] {
        assert_eq!(verdict(&mut engine, goal), "resource_error(memory)");
        assert_eq!(verdict(&mut engine, "numlist(1, 400000, _)"), "true", "after {goal}");
    }
}

#[test]
fn a_budget_that_ends_anywhere_leaves_no_half_table() {
    let mut engine = engine();
    check(&mut engine, &[("aggregate_all(count, fail, N)", "N = 0")]);
    for inferences in (1..300).step_by(7) {
        let stopped = engine.query("reach(0, _)").unwrap().limits(Limits::new().inferences(inferences)).next();
        assert!(matches!(stopped, Some(Err(_))), "{inferences}: {stopped:?}");
        check(&mut engine, &[("aggregate_all(count, reach(0, _), N), abolish_all_tables", "N = 301")]);
    }
}

#[test]
fn abolished_tables_give_their_memory_back() {
    let rounds = "forall(between(1, 200, N), (numlist(N, 5000, List), suffixes(List, _),
        abolish_table_subgoals(suffixes(_, _))))";
    assert_eq!(verdict(&mut engine(), &format!("same(kept(1.5), _), {rounds}, same(kept(1.5), kept(1.5))")), "true");
}

#[test]
fn a_table_that_is_abolished_under_way_is_first_completed() {
    let mut engine = engine();
    assert_eq!(verdict(&mut engine, "findall(N, doomed(N), [0, 1, 2, 3]), flag(runs, 3, 3)"), "true");
    assert_eq!(verdict(&mut engine, "findall(N, doomed(N), [0, 1, 2, 3]), flag(runs, 6, 6)"), "true");
}

#[test]
fn the_tails_of_a_long_list_are_stored_once() {
    assert_eq!(verdict(&mut engine(), "numlist(1, 20000, List), suffixes(List, 20001)"), "true");
}

#[test]
fn an_update_of_an_answer_changes_neither_its_table_nor_its_equals() {
    let goal = "rows(A-B), rows(C-_), setarg(1, A, new), arg(1, B, 1), arg(1, C, 1), rows(D-_), arg(1, D, 1)";
    assert_eq!(verdict(&mut engine(), goal), "true");
}

#[test]
fn terms_with_shared_parts_or_cycles_end() {
    let mut engine = engine();
    assert_eq!(verdict(&mut engine, "doubled(60, Tree), same(Tree, _)"), "true");
    assert_eq!(
        verdict(&mut engine, "X = f(X), catch(same(X, _), error(type_error(acyclic_term, _), _), true)"),
        "true"
    );
}

#[test]
fn a_table_keeps_its_atoms() {
    let mut engine = engine();
    assert_eq!(verdict(&mut engine, "atom_concat(rare, name, Atom), same(f(Atom), _)"), "true");
    let churn = "garbage_collect, forall(between(1, 1000, N), atom_concat(other, N, _))";
    let kept = "current_table(Goal, _), Goal = same(f(Atom), _), atom_concat(rare, name, Atom)";
    assert_eq!(verdict(&mut engine, &format!("{churn}, {kept}")), "true");
}

#[test]
fn a_waiting_clause_outlives_its_own_retraction() {
    let mut engine = engine();
    let waits = "assertz((step(M, N) :- versioned(M), M < 3, garbage_collect, N is M + 1))";
    let retracts = "assertz((step(_, _) :- retractall(step(_, _)), garbage_collect, fail))";
    assert_eq!(verdict(&mut engine, &format!("{waits}, {retracts}, findall(N, versioned(N), [0, 1, 2, 3])")), "true");
}

#[test]
fn an_undefined_answer_says_so() {
    let mut engine = engine();
    assert_eq!(outcome(&mut engine, "X = 1, undefined"), "X = 1, undefined");
    assert_eq!(outcome(&mut engine, "(undefined, fail ; X = 1)"), "X = 1");
}

#[test]
fn a_reload_drops_the_tables_and_the_declaration() {
    let mut engine = Engine::new();
    for (text, answers) in
        [(":- table p/1. p(1). p(1).", "[1]"), (":- table p/1. p(2).", "[2]"), ("p(3). p(3).", "[3,3]")]
    {
        engine.consult_str("p.pl", text).unwrap();
        assert_eq!(verdict(&mut engine, &format!("findall(X, p(X), {answers})")), "true", "{text}");
    }
}

/// SWI-Prolog 9.0.4 loses answers in the first two, and the constraint in the last.
#[test]
fn a_waiting_clause_keeps_its_soft_cuts_cuts_and_constraints() {
    let program = "
        :- table soft/1, interpreted/1, constrained/1.
        soft(0).
        soft(X) :- ( soft(Y), member(D, [1, 2]), Y < 3 *-> X is Y + D ; X = 7 ).
        interpreted(0).
        interpreted(X) :- Goal = ( interpreted(Y), Y < 3, member(D, [1, 2]), !, X is Y + D ), call(Goal).
        constrained(0).
        constrained(X) :- dif(X, 2), constrained(Y), Y < 3, member(D, [1, 2]), X is Y + D.
    ";
    let mut engine = loaded(Engine::new(), program);
    for (name, answers) in [("soft", "[0,1,2,3,4,7]"), ("interpreted", "[0,1,2,3]"), ("constrained", "[0,1,3]")] {
        assert_eq!(verdict(&mut engine, &format!("setof(X, {name}(X), {answers})")), "true", "{name}");
    }
}

#[test]
fn a_wide_term_with_a_cycle_is_refused() {
    let goal = "functor(T, f, 30000), arg(30000, T, T), catch(same(T, _), error(type_error(acyclic_term, _), _), true)";
    assert_eq!(verdict(&mut engine(), goal), "true");
}

#[test]
fn a_predicate_may_get_other_modes_while_it_runs() {
    assert_eq!(verdict(&mut engine(), "findall(X, redeclared(X, []), [1])"), "true");
}

#[test]
fn a_long_chain_of_loops_without_support_is_settled() {
    check(&mut engine(), &[("call_delays(solid(3000, 3000), Condition)", "Condition = true")]);
}

#[test]
fn abolishing_finds_the_calls_that_unify() {
    let calls = "same(f(1), _), \\+ same(f(_), a), \\+ same(g(1), a), same(1, _), same(_, f(1))";
    let count = "aggregate_all(count, (current_table(Call, _), Call = same(_, _)), Left)";
    for (goal, left) in [("same(f(1), _)", 2), ("same(_, a)", 1), ("same(2, 2)", 5), ("same(_, _)", 0)] {
        let query = format!("{calls}, abolish_table_subgoals({goal}), {count}");
        assert_eq!(outcome(&mut engine(), &query), format!("Call = _0, Left = {left}"), "{goal}");
    }
}

#[test]
fn the_cheapest_answers_are_extended_first() {
    let mut engine = engine();
    engine.set_limits(Limits::new().inferences(200_000));
    check(&mut engine, &[("cheapest(10000, To, Cost), To == 10000", "To = 10000, Cost = 10000")]);
}

#[test]
fn a_listing_declares_the_table() {
    for (name, declaration) in [("same", "same/2"), ("cheapest", "cheapest(_, _, min)")] {
        let goal =
            format!("with_output_to(atom(Text), listing({name})), sub_atom(Text, 0, _, _, ':- table {declaration}.')");
        assert_eq!(verdict(&mut engine(), &goal), "true");
    }
}
