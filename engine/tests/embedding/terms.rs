//! Terms as text, as goals and as keys, and queries that own their engines.

use crate::{brief, loaded, outcome};
use std::collections::HashSet;
use tamm::{Atom, BigInt, Engine, Error, Limits, OwnedQuery, Term};

fn term(text: &str) -> Term {
    text.parse().unwrap()
}

#[test]
fn text_reads_as_the_term_that_displays_so() {
    for text in ["a", "'A b'", "[]", "f(_0,[1,2.5|_1],\"s\",_0,_)", "1+2*3", "-1267650600228229401496703205376"] {
        assert_eq!(term(text).to_string(), text);
    }
    assert_eq!(
        term("f(_, Y, X, _, Y)."),
        Term::compound("f", (None::<u8>, Term::Var(0), Term::Var(1), None::<u8>, Term::Var(0)))
    );
}

#[test]
fn text_that_is_not_one_term_is_refused() {
    for (text, column) in [("f(a b)", 5), ("", 1), ("a. b.", 3)] {
        let Err(Error::Syntax(mistake)) = text.parse::<Term>() else { panic!("{text} was read") };
        assert_eq!(mistake.column(), Some(column), "{text}");
    }
    assert_eq!(format!("{}a{}", "f(".repeat(5000), ")".repeat(5000)).parse::<Term>(), Err(Error::TermTooComplex));
}

#[test]
fn equal_terms_are_one_key() {
    let texts = ["1", "1.0", "a", "\"a\"", "[a]", "f(a)", "f([a], b)", "f([a, b])", "f(X)", "f(_)", "[]", "'[]'"];
    let mut keys: HashSet<Term> = texts.iter().chain(&texts).map(|text| term(text)).collect();
    assert_eq!(keys.len(), texts.len());
    keys.extend([0.0, -0.0, f64::NAN, -f64::NAN].map(Term::Float));
    assert_eq!(keys.len(), texts.len() + 2);
}

#[test]
fn a_big_integer_goes_to_and_from_bytes() {
    for value in [0, 1, -1, 128, -128, -129, 1 << 64, -(1 << 64), i128::MAX, i128::MIN] {
        assert_eq!(BigInt::from_le_bytes(&value.to_le_bytes()), value.into());
        assert_eq!(BigInt::from_le_bytes(&BigInt::from(value).to_le_bytes()), value.into());
    }
}

#[test]
fn a_term_is_a_query_whose_variables_go_by_number() {
    let mut engine = loaded(Engine::new(), "road(tallinn, tartu, 186). road(tartu, valga, 86).");
    let goal = Term::compound("road", (Term::Var(7), None::<u8>, Term::Var(2)));
    let answers: Vec<String> = engine.query_term(&goal).map(|answer| answer.unwrap().to_string()).collect();
    assert_eq!(answers, ["_2 = 186, _7 = tallinn", "_2 = 86, _7 = tartu"]);
    assert_eq!(engine.query_term(&goal).bind("_7", Atom::new("tartu")).count(), 1);
    assert_eq!(brief(engine.query_term(3).next().unwrap().unwrap_err()), "type_error(callable,3)");
}

#[test]
fn clauses_are_retracted() {
    let mut engine = loaded(Engine::new(), ":- dynamic(n/1). n(1). n(1). n(2). n(X) :- fixed(X). fixed(3).");
    assert_eq!([1, 7].map(|n| engine.retract(Term::compound("n", [n]))), [Ok(true), Ok(false)]);
    assert_eq!(engine.retract(term("n(X) :- fixed(X)")), Ok(true));
    assert_eq!(outcome(&mut engine, "findall(N, n(N), Ns)"), "N = _0, Ns = [1,2]");
    engine.retractall(term("n(_)")).unwrap();
    assert_eq!(outcome(&mut engine, "n(_)"), "false");
    assert!(brief(engine.retract(term("fixed(3)")).unwrap_err()).starts_with("permission_error"));
}

#[test]
fn an_owned_query_moves_between_threads_and_is_cut_when_it_gives_the_engine_back() {
    let goal = "setup_call_cleanup(true, between(Low, inf, N), assertz(cut))";
    let mut query = Engine::new().into_query(goal).bind("Low", 5);
    let next = |query: &mut OwnedQuery| query.next().unwrap().unwrap().get::<i64>("N").unwrap();
    assert_eq!(next(&mut query), 5);
    let (second, query) = std::thread::spawn(move || (next(&mut query), query)).join().unwrap();
    assert_eq!((second, outcome(&mut query.into_engine(), "cut")), (6, "true".into()));
}

#[test]
fn an_owned_query_keeps_its_engine_through_any_error() {
    let mut engine = loaded(Engine::new(), "kept.");
    engine.set_limits(Limits::new().inferences(1000));
    let mut broken = engine.into_query("road(").bind("X", 1);
    assert!(matches!(broken.next(), Some(Err(Error::Syntax(_)))) && broken.next().is_none());
    let mut endless = broken.into_engine().into_query_term(term("repeat, fail"));
    assert_eq!(endless.next(), Some(Err(Error::InferenceLimit)));
    assert_eq!(outcome(&mut endless.into_engine(), "kept"), "true");
}
