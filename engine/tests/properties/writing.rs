//! What is written reads back as the same term.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tamm::{Atom, BigInt, Engine, IntoTerm, Term};

const NAMES: &str = r#"- + * ^ ** = :- --> ?- , ; | -> \+ \ : $ is mod dynamic rdiv a b e x0 [] {} [|] . ! 'q "s" A _ é Õ /* % \\ 0 0' -1 .. before after both"#;

const OPERATORS: &str = ":- op(200, fy, before), op(300, yf, after), op(700, xfx, both), op(100, fx, both).";

fn name() -> impl Strategy<Value = String> {
    prop_oneof![12 => select(NAMES.split(' ').collect::<Vec<_>>()).prop_map(String::from), 1 => text()]
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..5).prop_map(String::from_iter)
}

fn term() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        8 => name().prop_map(Term::atom),
        3 => (-2..3i64).prop_map(Term::Integer),
        2 => (0..3usize).prop_map(Term::Var),
        1 => any::<i64>().prop_map(Term::Integer),
        1 => any::<i128>().prop_map(|value| BigInt::from(value).into_term()),
        1 => any::<f64>().prop_map(Term::Float),
        1 => select(vec![-0.0, 1.0, -1.5, 1e15, 1e100, f64::INFINITY, f64::NEG_INFINITY]).prop_map(Term::Float),
        1 => text().prop_map(Term::String),
    ];
    leaf.prop_recursive(5, 40, 3, |inner| {
        prop_oneof![
            8 => (name(), vec(inner.clone(), 1..3)).prop_map(|(name, args)| Term::compound(name, args)),
            1 => (name(), vec(inner.clone(), 0..4)).prop_map(|(name, args)| Term::compound(name, args)),
            1 => vec(inner, 0..4).prop_map(Term::List),
        ]
    })
}

const WRITERS: [&str; 6] = [
    "writeq(Term)",
    "print(Term)",
    "write_canonical(Term)",
    "write_term(Term, [quoted(true), spacing(next_argument)])",
    "write_term(Term, [quoted(true), ignore_ops(true)])",
    "format('~q', [Term])",
];

fn reads_back(engine: &mut Engine, term: &Term, text: &str) -> Result<(), TestCaseError> {
    let query = engine.query("open_string(Text, In), read(In, Read), close(In), Read =@= Term").unwrap();
    let outcome = query.bind("Term", term).bind("Text", format!("{text} .")).next();
    prop_assert!(matches!(outcome, Some(Ok(_))), "{text} gave {outcome:?}");
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_written_term_reads_back(term in term(), has_own_operators: bool) {
        let mut engine = Engine::builder().capture_output().build();
        if has_own_operators {
            prop_assert!(engine.consult_str("operators.pl", OPERATORS).unwrap().diagnostics().is_empty());
        } else {
            reads_back(&mut engine, &term, &term.to_string())?;
        }
        for writer in WRITERS {
            engine.query(writer).unwrap().bind("Term", &term).next().unwrap().unwrap();
            let text = engine.take_output();
            reads_back(&mut engine, &term, &text)?;
        }
    }

    #[test]
    fn a_listed_fact_loads_back(term in term()) {
        let mut engine = Engine::builder().capture_output().build();
        engine.query("portray_clause(fact(Term))").unwrap().bind("Term", &term).next().unwrap().unwrap();
        let text = engine.take_output();
        let report = engine.consult_str("listed.pl", &text).unwrap();
        let outcome = engine.query("fact(Read), Read =@= Term").unwrap().bind("Term", &term).next();
        prop_assert!(matches!(outcome, Some(Ok(_))), "{text} gave {report:?}");
    }

    #[test]
    fn text_comes_back_from_the_engine_unchanged(text in text()) {
        let mut engine = Engine::new();
        let query = engine.query("atom_string(Atom, String), atom_codes(Atom, Codes)").unwrap();
        let answer = query.bind("Atom", Atom::new(&text)).next().unwrap().unwrap();
        prop_assert_eq!(answer.get::<Term>("String").unwrap(), Term::String(text.clone()));
        prop_assert_eq!(answer.get::<Vec<u32>>("Codes").unwrap(), text.chars().map(u32::from).collect::<Vec<_>>());
    }
}
