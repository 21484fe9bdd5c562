//! A program cannot tell native code from threaded code.

use crate::{check, loaded, outcome, verdict};
use tamm::{Engine, Error, Limits, Native};

const PROGRAM: &str = "
    edge(N) :- member(Bits, [0, 1, 5, 31, 32, 59, 60, 61, 63, 64]), member(Off, [-1, 0, 1]), Size is (1 << Bits) + Off,
        ( N = Size ; N is -Size ).
    edge(N) :- member(N, [0.5, -0.0, a, _]).
    apply(+, X, Y, Z) :- Z is X + Y.
    apply(-, X, Y, Z) :- Z is X - Y.
    apply(*, X, Y, Z) :- Z is X * Y.
    apply(//, X, Y, Z) :- Z is X // Y.
    apply(mod, X, Y, Z) :- Z is X mod Y.
    apply(rem, X, Y, Z) :- Z is X rem Y.
    apply(bits, X, Y, Z) :- Z is (X /\\ Y) xor (X \\/ 5).
    apply(shifts, X, Y, Z) :- Z is (X << (Y /\\ 127)) + (X >> (Y /\\ 127)).
    apply(extremes, X, Y, Z) :- Z is min(X, Y) - max(abs(X), -Y).
    apply(constants, X, Y, Z) :- Z is X * 3 + X // 4 + Y mod 8 + Y // 7 + (X << 2) + (Y >> 3) - 1.
    apply(less, X, Y, Z) :- ( X < Y -> Z = yes ; X =:= Y -> Z = same ; Z = no ).
    apply(order, X, Y, Z) :- nonvar(X), nonvar(Y), compare(Z, X, Y).
    apply(arg, X, _, Z) :- integer(X), arg(X, f(a, b), Z).
    each_result(Operation, All) :-
        findall(Z, ( edge(X), edge(Y), catch(apply(Operation, X, Y, Z), error(Z, _), true) ), All).

    down(0, Last) :- !, _ is Last + 1.
    down(N, Last) :- M is N - 1, down(M, Last), atom(x).
    spin(N) :- M is N + 1, spin(M).
    bit(0).
    bit(1).
    retries :- bit(_), bit(_), fail.
    retries :- retries.
    fill([], _).
    fill([N|Rest], N) :- M is N + 1, fill(Rest, M).
    woken(Seen) :- length(List, 5000), last(List, Last), freeze(Last, Seen = Last), fill(List, 1).

    version(Version) :-
        format(string(Text), 'step(0, ~d) :- !. step(N, V) :- M is N - 1, step(M, V).', [Version]),
        open_string(Text, In), load_files(steps, [stream(In)]), close(In),
        step(3000, Version).
";

fn engine(native: Native) -> Engine {
    loaded(Engine::builder().native(native).memory_limit(16 << 20).build(), PROGRAM)
}

/// Holds what `run` gives with native code to what it gives without.
fn is_alike<T: PartialEq + std::fmt::Debug>(run: impl Fn(&mut Engine) -> T) -> T {
    let expected = run(&mut engine(Native::Off));
    for native in [Native::Auto, Native::Always] {
        assert!(run(&mut engine(native)) == expected, "{native:?} differs");
    }
    expected
}

#[test]
fn arithmetic_is_alike_at_the_edges_of_small_integers() {
    for operation in "+ - * // mod rem bits shifts extremes constants less order arg".split(' ') {
        let results = is_alike(|engine| outcome(engine, &format!("each_result(({operation}), All)")));
        assert!(results.starts_with("All = ["), "{operation}: {results}");
    }
}

#[test]
fn an_error_in_hot_code_has_the_same_place_and_callers() {
    let message = is_alike(|engine| match engine.once("down(5000, 1), down(5000, oak)") {
        Err(Error::Exception(exception)) => format!("{:?}", exception.diagnostic()),
        other => panic!("{other:?}"),
    });
    assert!(message.contains("oak") && message.contains("down/2"), "{message}");
}

#[test]
fn a_budget_ends_at_the_same_inference() {
    for goal in ["spin(0)", "retries", "fill(_, 0), fail"] {
        is_alike(|engine| {
            let stopped = engine.query(goal).unwrap().limits(Limits::new().inferences(54_321)).next();
            assert!(matches!(stopped, Some(Err(Error::InferenceLimit))), "{goal}: {stopped:?}");
            outcome(engine, "statistics(inferences, N)")
        });
    }
}

#[test]
fn hot_code_wakes_goals_and_heeds_the_memory_limit() {
    for native in [Native::Auto, Native::Always] {
        check(&mut engine(native), &[("woken(Seen)", "Seen = 5000"), ("down(100000000, 1)", "resource_error(memory)")]);
    }
}

#[test]
fn a_library_passes_on_a_variable_that_is_updated_later() {
    let late = "late(Rest) :- T = f(X), L = [X, 2], X = 1, delete(L, 2, Rest), setarg(1, T, new).";
    let run = |engine: &mut Engine| {
        engine.consult_str("late.pl", late).unwrap();
        outcome(engine, "late(Rest)")
    };
    assert_eq!(is_alike(run), "Rest = [new]");
}

#[test]
fn many_cold_predicates_take_little_more_memory_and_can_still_get_hot() {
    let chain: String = (1..3000).map(|n| format!("p{n}(X, Z) :- X >= 0, Y is X + 1, p{}(Y, Z).\n", n + 1)).collect();
    let [without, with] = [Native::Off, Native::Auto].map(|native| {
        let mut engine = loaded(Engine::builder().native(native).build(), &format!("{chain}p3000(X, X)."));
        let cold = engine.once("p1(0, 2999), statistics(memory, [Used|_])").unwrap().unwrap();
        assert_eq!(verdict(&mut engine, "forall(between(1, 5000, N), (p2990(N, Z), Z =:= N + 10))"), "true");
        cold.get::<i64>("Used").unwrap()
    });
    assert!(with < without + (1 << 20), "{with} against {without}");
}

#[test]
fn many_hot_predicates_leave_the_program_its_memory() {
    let program: String = (1..=1500).map(|n| format!("p{n}(0) :- !. p{n}(N) :- M is N - 1, p{n}(M).\n")).collect();
    for native in [Native::Off, Native::Auto, Native::Always] {
        let mut engine = loaded(Engine::builder().native(native).memory_limit(6 << 20).build(), &program);
        assert_eq!(verdict(&mut engine, "forall(between(1, 1500, N), (atom_concat(p, N, P), call(P, 3000)))"), "true");
    }
}

#[test]
fn code_is_replaced_and_freed_with_its_predicate() {
    // Each version takes a page, so together they would pass the limit.
    assert_eq!(verdict(&mut engine(Native::Always), "forall(between(1, 6000, V), version(V))"), "true");
}
