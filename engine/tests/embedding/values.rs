//! Conversions between Rust values and terms.

use crate::outcome;
use std::fmt::Debug;
use tamm::{Atom, BigInt, Engine, Error, FromTerm, IntoTerm, Term};

#[track_caller]
fn crosses<T: IntoTerm + FromTerm + Clone + PartialEq + Debug>(value: T, text: &str) {
    let mut engine = Engine::new();
    let query = engine.query(&format!("Given =@= ({text}), Read = ({text})")).unwrap();
    let answer = query.bind("Given", value.clone()).next().expect(text).unwrap();
    assert_eq!((answer.get("Given"), answer.get("Read")), (Ok(value.clone()), Ok(value)));
}

fn read<T: FromTerm>(text: &str) -> Result<T, Error> {
    Engine::new().once(&format!("X = ({text})"))?.unwrap().get("X")
}

#[test]
fn values_cross_both_ways() {
    crosses(-7i8, "-7");
    crosses(i64::MIN, "-9223372036854775808");
    crosses(u64::MAX, "18446744073709551615");
    crosses(i128::MIN, "-170141183460469231731687303715884105728");
    let digits = "9".repeat(100);
    crosses(digits.parse::<BigInt>().unwrap(), &digits);
    crosses(BigInt::from(5), "5");
    crosses(0.1f64, "0.1");
    crosses(0.5f32, "0.5");
    crosses(true, "true");
    crosses(String::from("õun \"ja\"\0"), r#""õun \"ja\"\0\""#);
    crosses(Atom::new("Tartu linn"), "'Tartu linn'");
    crosses(Atom::new("[]"), "'[]'");
    crosses(Vec::<i64>::new(), "[]");
    crosses(vec![vec![1], vec![2, 3]], "[[1], [2, 3]]");
    crosses((1, Atom::new("a"), 2.5), "1, a, 2.5");
    crosses((1, (2, 3)), "1, 2, 3");
    crosses(((1, 2), 3), "(1, 2), 3");
    crosses((1, 2, (3, 4)), "1, 2, 3, 4");
    crosses(vec![Some(1), None, None], "[1, _, _]");
}

#[test]
fn near_types_are_accepted() {
    assert_eq!(read("tartu"), Ok(String::from("tartu")));
    assert_eq!(read("3"), Ok(3.0));
    for pair in ["a-1", "[a, 1]", "road(a, 1)"] {
        assert_eq!(read(pair), Ok((String::from("a"), 1)));
    }
}

#[test]
fn a_wrong_type_is_an_error_that_says_what_was_found() {
    assert_eq!(read::<i64>("1.5").unwrap_err().to_string(), "expected integer, found 1.5 (variable X)");
    assert_eq!(read::<u8>("256").unwrap_err().to_string(), "expected u8, found 256 (variable X)");
    assert_eq!(read::<Atom>("\"a\"").unwrap_err().to_string(), "expected atom, found \"a\" (variable X)");
    assert_eq!(read::<Vec<i64>>("[1|_]").unwrap_err().to_string(), "expected list, found [1|_0] (variable X)");
    assert_eq!(read::<(i64, i64, i64)>("1-2").unwrap_err().to_string(), "expected tuple, found 1-2 (variable X)");
    assert!("12x".parse::<BigInt>().is_err());
    let answer = Engine::new().once("X = 1").unwrap().unwrap();
    assert_eq!(answer.get::<i64>("Y"), Err(Error::NoSuchVariable("Y".into())));
}

#[test]
fn a_term_outlives_its_engine_and_displays_as_prolog() {
    let term: Term = read(r#"f('A b', "s", [1, 2.0|T], T, _, 1 - -1, a:b:c, {x})"#).unwrap();
    assert_eq!(term.to_string(), r#"f('A b',"s",[1,2.0|_0],_0,_1,1- -1,a:b:c,{x})"#);
    assert_eq!(Term::compound("f", (None::<i64>, Term::Var(1), None::<i64>)).to_string(), "f(_,_1,_)");
    assert_eq!(format!("{:>5}", Term::atom("a")), "    a");
}

#[test]
fn a_bound_value_is_never_read_as_text() {
    let mut engine = Engine::new();
    let text = "x), halt, (y";
    let answer = engine.query("atom_length(Name, N)").unwrap().bind("Name", Atom::new(text)).next().unwrap().unwrap();
    assert_eq!(answer.get("N"), Ok(text.len()));
}

#[test]
fn variables_with_one_number_are_one_variable() {
    let mut engine = Engine::new();
    let query = engine.query("A = f(1, _), B = g(X)").unwrap();
    let query = query.bind("A", Term::compound("f", [Term::Var(7), Term::Var(8)]));
    let answer = query.bind("B", Term::compound("g", [Term::Var(7)])).next().unwrap().unwrap();
    assert_eq!(answer.get("X"), Ok(1));
}

#[test]
fn a_term_too_complex_to_own_spoils_only_its_own_variable() {
    let mut engine = Engine::builder().memory_limit(8 << 20).build();
    let doubled = "length(L, 50), foldl([_, T, f(T, T)]>>true, L, a, X)";
    for goal in ["X = f(X)", "X = [a|X]", "length(L, 5000), foldl([_, T, s(T)]>>true, L, z, X)", doubled] {
        let answer = engine.once(&format!("{goal}, Y = [plain]")).unwrap().unwrap();
        assert_eq!(answer.get::<Term>("X"), Err(Error::TermTooComplex), "{goal}");
        assert_eq!(answer.get("Y"), Ok(vec![Atom::new("plain")]));
    }
    assert_eq!(outcome(&mut engine, "X = f(X)"), "X = ...");
}

#[test]
fn long_lists_and_the_deepest_terms_cross() {
    let mut engine = Engine::new();
    let numbers: Vec<i64> = (0..200_000).collect();
    let answer = engine.query("msort(In, Out)").unwrap().bind("In", numbers.clone()).next().unwrap().unwrap();
    assert_eq!(answer.get("Out"), Ok(numbers));
    let deep = (0..Term::MAX_DEPTH).fold(Term::atom("z"), |term, _| Term::compound("s", [term]));
    let answer = engine.query("Out = In").unwrap().bind("In", &deep).next().unwrap().unwrap();
    assert_eq!(answer.get("Out"), Ok(deep));
}
