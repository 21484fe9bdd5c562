//! The engine's own memory limit.

use crate::{brief, check, loaded, verdict};
use tamm::{Engine, Limits, Term};

const PROGRAM: &str = "
    frames :- frames, atom(x).
    choices :- choices ; true.
    hoard(Make) :- hoard(Make, 0, _).
    hoard(Make, N, [Item|Items]) :- call(Make, N, Item), M is N + 1, hoard(Make, M, Items), Item \\== Items.
    long_atom(N, Atom) :- format(atom(Atom), '~d~10000|', [N]).
    long_string(N, String) :- format(string(String), '~d~10000|', [N]).
    big(N, Big) :- Big is 1 << (100000 + N).
    double(Text) :- atom_concat(Text, Text, Twice), double(Twice).
    splits(Text) :- sub_atom(Text, _, 1, _, _), splits(Text).
    guarded(Big) :- length(Room, 200), call_cleanup(guarded(Big), Big \\== Room).
    sum(0, X, X) :- !.
    sum(N, X, X + Sum) :- M is N - 1, sum(M, X, Sum).
    next(N, up, M, 1) :- M is N + 1.
    timed :- call_with_time_limit(1000, timed).
    bare_limits :- '$start_limit'([time(1000)], _), bare_limits.
    bags :- findall(x, bags, _).
    searches(_, _, _, _) :- bfs(searches, 0, ==(never), _, []).
    fresh(Name) :- between(1, inf, N), atom_concat(name, N, Name).
    count(0) :- !.
    count(N) :- M is N - 1, count(M), atom(x).
";

fn small() -> Engine {
    let mut engine = loaded(Engine::builder().memory_limit(4 << 20).capture_output().build(), PROGRAM);
    // A store that the limit does not count fails the test here, before it fills the machine.
    engine.set_limits(Limits::new().inferences(5_000_000));
    engine
}

#[test]
fn whatever_fills_the_limit_raises_an_error_and_is_freed() {
    let mut engine = small();
    for goal in [
        "frames",
        "choices",
        "timed",
        "bags",
        "searches(_, _, _, _)",
        "findall(x, repeat, _)",
        "hoard(long_atom)",
        "hoard(long_string)",
        "hoard(big)",
        "findall(A, (between(1, inf, N), long_atom(N, A)), _)",
        "double(a)",
        "long_atom(1, A), splits(A)",
        "long_string(1, S), guarded(S)",
        "X is 1 << 1000000, sum(200, X, Sum), _ is Sum",
        "with_output_to(string(_), (repeat, write(abcdefghij), fail))",
        "bfs(next, 0, ==(never), _, [])",
    ] {
        let caught = format!("catch(({goal}), error(resource_error(_), _), Caught = yes), Caught == yes, count(50000)");
        assert_eq!(verdict(&mut engine, &caught), "true", "{goal}");
        assert_eq!(verdict(&mut engine, goal), "resource_error(memory)", "{goal}");
        check(&mut engine, &[("count(50000)", "true")]);
    }
}

#[test]
fn stores_that_outlive_a_query_count_too() {
    for goal in [
        "repeat, assertz(kept(f(a, b, c)))",
        "between(1, inf, N), long_atom(N, A), assertz(kept(A))",
        "repeat, recorda(key, value)",
        "fresh(Name), nb_setval(Name, value)",
        "fresh(Name), set_prolog_flag(Name, value)",
        "fresh(Name), dynamic(Name/1)",
        "fresh(Name), assertz(Name:fact)",
        "fresh(Name), op(200, xfy, Name)",
        "fresh(Name), op(200, xfy, Name:o)",
        "repeat, open_string(\"text\", _)",
        "repeat, write(abcdefghij)",
    ] {
        let mut engine = small();
        assert_eq!(verdict(&mut engine, &format!("{goal}, fail")), "resource_error(memory)", "{goal}");
        check(&mut engine, &[("X = 1", "X = 1")]);
    }
}

#[test]
fn limits_that_are_never_ended_count() {
    assert_eq!(verdict(&mut small(), "bare_limits"), "resource_error(memory)");
}

#[test]
fn nested_game_searches_count_their_tables() {
    let program = "
        moves(_, Move) :- flag(nested, N, N + 1), best_move([moves(moves), apply(step), eval(value)], 0, Move, []).
        step(_, Move, Move).
        value(_, 0).";
    // Each holds a history table of 16 kB.
    let goal = "catch(moves(0, _), error(resource_error(_), _), true), flag(nested, N, N), N < 400";
    let mut engine = loaded(Engine::builder().memory_limit(4 << 20).build(), program);
    assert_eq!(verdict(&mut engine, goal), "true");
}

#[test]
fn many_short_queries_meet_the_limit() {
    let mut engine = small();
    let refusal = (0..200_000).find_map(|number| engine.assertz(Term::compound("kept", [number])).err());
    assert_eq!(refusal.map(brief).as_deref(), Some("resource_error(memory)"));
}

#[test]
fn source_text_and_operator_tables_are_counted() {
    let mut engine = small();
    let used = |engine: &mut Engine| {
        engine.once("garbage_collect, statistics(memory, [Used, _])").unwrap().unwrap().get::<usize>("Used").unwrap()
    };
    let before = used(&mut engine);
    engine.consult_str("comment.pl", &"%".repeat(1_000_000)).unwrap();
    check(&mut engine, &[("op(200, xfy, elsewhere:o)", "true")]);
    assert!(used(&mut engine) > before + 1_003_000);
}

#[test]
fn a_full_database_can_be_emptied() {
    let mut engine = small();
    for _ in 0..3 {
        let refill = "repeat, catch(assertz(kept(f(a, b, c))), error(resource_error(_), _), Full = yes), Full == yes";
        assert_eq!(verdict(&mut engine, "repeat, assertz(kept(f(a, b, c))), fail"), "resource_error(memory)");
        assert!(["true", "resource_error(memory)"].contains(&verdict(&mut engine, refill).as_str()));
        check(&mut engine, &[("retractall(kept(_))", "true"), ("count(50000)", "true")]);
    }
}

#[test]
fn a_request_that_cannot_fit_is_refused() {
    let mut engine = Engine::new();
    // Each needs more than any machine has, so an attempt to allocate it would abort the test.
    for goal in [
        "length(_, 1000000000000000)",
        "functor(_, f, 1000000000000000)",
        "compound_name_arity(_, f, 1000000000000000)",
        "_ is 2 ^ 1000000000000000",
        "_ is 7 ** (10 ** 30)",
        "_ is 1 << 1000000000000000",
        "tab(1000000000000000)",
        "format('~1000000000000000n')",
        "format('~t~1000000000000000|')",
        "format('~*c', [1000000000000000, 0'x])",
        "format('~1000000000000000f', [1.5])",
    ] {
        assert_eq!(verdict(&mut engine, goal), "resource_error(memory)", "{goal}");
    }
}

#[test]
fn what_a_program_lets_go_is_reclaimed() {
    let mut engine = small();
    for goal in [
        "long_atom(N, _)",
        "long_atom(N, A), assertz(kept(A)), retract(kept(_))",
        "long_string(N, S), nb_setval(key, S)",
        "long_atom(N, A), catch(throw(A), _, true)",
        "long_string(N, S), open_string(S, In), close(In)",
    ] {
        assert_eq!(verdict(&mut engine, &format!("forall(between(1, 2000, N), ({goal}))")), "true", "{goal}");
    }
}

#[test]
fn a_dead_list_makes_room_for_the_next() {
    let mut engine = loaded(small(), "fill :- length(List, 170000), garbage_collect, is_list(List).");
    check(&mut engine, &[("fill, fill, fill", "true")]);
}

#[test]
fn queries_and_reloads_use_up_nothing() {
    let mut engine = small();
    let padding = "x".repeat(4000);
    for number in 0..3000 {
        let name = format!("{padding}{number}");
        assert!(
            engine
                .consult_str("rule.pl", &format!("rule(X) :- X = {name}, atom(X)."))
                .unwrap()
                .diagnostics()
                .is_empty()
        );
        assert_eq!(verdict(&mut engine, &format!("rule({name})")), "true", "{number}");
    }
}

#[test]
fn an_engine_with_no_room_at_all_says_so() {
    let mut engine = Engine::builder().memory_limit(0).build();
    for _ in 0..3 {
        assert_eq!(verdict(&mut engine, "length(_, 1000000)"), "resource_error(memory)");
    }
}
