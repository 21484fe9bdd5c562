//! Deep, long and cyclic terms give the right answers, on a small stack.

use crate::{loaded, verdict};
use tamm::Engine;

const PROGRAM: &str = "
    nest(0, Term, _, Term) :- !.
    nest(N, Inner, Pattern, Term) :- copy_term(Pattern, Hole-Outer), Hole = Inner, M is N - 1, nest(M, Outer, Pattern, Term).
    deep(Leaf, Pattern, Term) :- nest(20000, Leaf, Pattern, Term).
    findalls(0) :- !.
    findalls(N) :- M is N - 1, findall(x, findalls(M), [x]).
    catches(0) :- !, throw(bottom).
    catches(N) :- M is N - 1, catch(catches(M), other, true).
";

fn on_small_stack(work: impl FnOnce(&mut Engine) + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(|| work(&mut loaded(Engine::builder().capture_output().build(), PROGRAM))).unwrap().join().unwrap();
}

const SHAPES: [&str; 8] = ["g(X, x)", "g(x, X)", "[X]", "[x|X]", "- X", "X - 1", "(x, X)", "{X}"];

#[test]
fn deep_terms_are_copied_compared_stored_written_and_read() {
    on_small_stack(|engine| {
        for shape in SHAPES {
            for goal in [
                "copy_term(T, U), T =@= U, T \\== U, T = U, T == U, term_variables(T, [Leaf])",
                "findall(T, true, [U]), subsumes_term(U, T), msort([T, U], [_, _]), \\+ unify_with_occurs_check(Leaf, T)",
                "assertz(kept(T)), garbage_collect, retract(kept(U)), U =@= T",
                "catch(throw(T), U, true), U =@= T, Leaf = z, ground(T), acyclic_term(T), term_hash(T, _)",
                "term_to_atom(T, A), term_to_atom(U, A), U =@= T",
            ] {
                assert_eq!(verdict(engine, &format!("deep(Leaf, X-({shape}), T), {goal}")), "true", "{shape}: {goal}");
            }
        }
    });
}

#[test]
fn deep_clauses_load_and_run() {
    on_small_stack(|engine| {
        let terms = SHAPES.map(|shape| format!("deep(Leaf, X-({shape}), T), Clause = (p(Leaf) :- T = T, nonvar(T))"));
        let bodies = ["(X, true)", "(true, X)", "(fail ; X)", "(X -> true ; fail)", "\\+ \\+ X", "call(X)", "user:X"];
        let bodies = bodies.map(|shape| format!("deep(true, X-({shape}), Body), Clause = (p(_) :- Body)"));
        let others = ["deep(0, X-(X + 1), Sum), Clause = (p(_) :- 20000 is Sum)".into()];
        for make in terms.iter().chain(&bodies).chain(&others) {
            assert_eq!(verdict(engine, &format!("{make}, write_canonical(Clause), write(' .')")), "true");
            let text = engine.take_output();
            assert!(
                engine
                    .consult_str("deep.pl", &text)
                    .unwrap()
                    .diagnostics()
                    .iter()
                    .all(|found| found.message().contains("singleton"))
            );
            assert_eq!(verdict(engine, "p(z)"), "true", "{make}");
        }
    });
}

#[test]
fn long_text_is_searched_split_and_padded() {
    on_small_stack(|engine| {
        for goal in [
            "format(atom(A), '~*cb', [400000, 0'õ]), format(atom(B), '~*cb', [200000, 0'õ]), sub_atom(A, 200000, _, 0, B),
             findall(At, sub_atom(A, At, _, _, B), [200000])",
            "findall(At-After, sub_atom(õõaõõõ, At, _, After, õõ), [0-4, 3-1, 4-0]), findall(At, sub_atom(ab, At, _, _, ''), [0, 1, 2])",
            "\\+ sub_atom(abab, 1, _, _, ab), \\+ sub_atom(abab, _, _, 1, ab), sub_atom(abab, 2, _, _, ab), \\+ sub_atom(ab, 3, _, _, '')",
            "format(atom(A), '~*c', [400000, 0'a]), format(atom(B), '~*c', [400000, 0'b]), split_string(A, B, B, [_])",
            "format(atom(A), 'õ~`-ta~`+tb~8|c~t~3+', []), A == 'õ--a+++bc  '",
        ] {
            assert_eq!(verdict(engine, goal), "true", "{goal}");
        }
    });
}

#[test]
fn control_nests_deeply() {
    on_small_stack(|engine| {
        assert_eq!(verdict(engine, "findalls(20000)"), "true");
        assert_eq!(verdict(engine, "catches(100000)"), "bottom");
        for shape in [
            "with_output_to(string(_), X)",
            "call_cleanup(X, true)",
            "call_with_budget(X, [], true)",
            "forall(true, X)",
        ] {
            assert_eq!(verdict(engine, &format!("deep(true, X-{shape}, Goal), Goal")), "true", "{shape}");
        }
        for (shape, expected) in [
            ("with_output_to(string(_), X)", "bottom"),
            ("call_cleanup(X, 1 is _)", "bottom"),
            ("catch(X, _, _)", "instantiation_error"),
        ] {
            assert_eq!(verdict(engine, &format!("deep(throw(bottom), X-{shape}, Goal), Goal")), expected, "{shape}");
        }
        assert_eq!(verdict(engine, "deep([], X-(X, [a]), Body), phrase(Body, L), length(L, 20000)"), "true");
    });
}

#[test]
fn cyclic_terms_end_in_an_answer_or_an_error() {
    on_small_stack(|engine| {
        for (goal, expected) in [
            ("X = f(X, a), Y = f(f(Y, a), a), X == Y, X = Y, ground(X), cyclic_term(X)", "true"),
            ("X = f(X, V), copy_term(X, Y), Y = f(Y, W), V \\== W, findall(X, true, [Z]), Z =@= X", "true"),
            ("X = [a|X], \\+ is_list(X), writeq(X), catch(throw(X), [a, a|_], true)", "true"),
            ("X = [a|X], catch(length(X, _), error(type_error(list, _), _), true)", "true"),
            ("X = [a|X], catch(atom_chars(_, X), error(type_error(list, _), _), true)", "true"),
            ("X = X + 1, catch(_ is X, error(type_error(_, _), _), true)", "true"),
            ("X = f(X), assertz(kept(X))", "representation_error(acyclic_term)"),
            ("X = f(X), throw(ball(X))", "ball(f(...))"),
            ("X = [a|X], length(X, _)", "type_error(list,...)"),
        ] {
            assert_eq!(verdict(engine, goal), expected, "{goal}");
        }
    });
}
