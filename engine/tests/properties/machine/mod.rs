//! The engine and a naive interpreter agree on random programs.

mod arithmetic;
mod programs;
mod reference;

use programs::{PREDICATES, Program, VARIABLES, general_head};
use proptest::prelude::*;
use reference::{Reference, Unspecified};
use tamm::{Engine, Error, Limits, Term};

const MOST_ANSWERS: usize = 25;

/// Numbers the variables in order of appearance, so that variants read the same.
fn canonical(term: &Term) -> String {
    fn renumber(term: &Term, seen: &mut Vec<usize>) -> Term {
        match term {
            Term::Var(number) => Term::Var(seen.iter().position(|known| known == number).unwrap_or_else(|| {
                seen.push(*number);
                seen.len() - 1
            })),
            Term::List(items) => Term::list(items.iter().map(|item| renumber(item, seen))),
            Term::Compound(name, args) => {
                Term::Compound(name.clone(), args.iter().map(|arg| renumber(arg, seen)).collect())
            }
            other => other.clone(),
        }
    }
    renumber(term, &mut Vec::new()).to_string()
}

/// An error's context is the engine's own affair.
fn thrown(ball: &Term) -> String {
    match ball {
        Term::Compound(name, args) if name.as_str() == "error" => format!("error {}", canonical(&args[0])),
        _ => format!("thrown {}", canonical(ball)),
    }
}

fn expected(reference: &mut Reference, goal: &Term, shown: &Term) -> Result<Vec<String>, Unspecified> {
    let outcomes = reference.answers(goal, shown, MOST_ANSWERS)?;
    Ok(outcomes.iter().map(|outcome| outcome.as_ref().map_or_else(thrown, canonical)).collect())
}

fn actual(engine: &mut Engine, goal: &Term, shown: &Term) -> Vec<String> {
    let query = engine.query(&format!("Shown = {shown}, ({goal})")).unwrap();
    let describe = |outcome: Result<tamm::Answer, Error>| match outcome {
        Ok(answer) => canonical(&answer.get("Shown").unwrap()),
        Err(Error::Exception(exception)) => thrown(exception.term()),
        Err(other) => other.to_string(),
    };
    query.limits(Limits::new().inferences(5_000_000)).take(MOST_ANSWERS).map(describe).collect()
}

fn agree(program: &Program, mut engine: Engine) -> Result<(), TestCaseError> {
    let report = engine.consult_str("random.pl", &program.text()).unwrap();
    prop_assert!(!report.has_errors(), "{report:?}");
    let mut reference = Reference::new(&program.clauses);
    let shown = Term::compound("values", (0..VARIABLES).map(Term::Var).collect::<Vec<_>>());
    let dynamic = (0..PREDICATES.len()).filter(|&at| program.is_dynamic(at));
    let listings: Vec<Term> =
        dynamic.map(|at| Term::compound("clause", [general_head(at), Term::Var(VARIABLES)])).collect();
    // Twice, since a predicate may be indexed or compiled only after it has been used.
    for goal in program.queries.iter().chain(&program.queries).chain(&listings) {
        let before = reference.clone();
        match expected(&mut reference, goal, &shown) {
            Ok(expected) => prop_assert_eq!(actual(&mut engine, goal, &shown), expected, "?- {}.", goal),
            Err(Unspecified) => reference = before,
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn answers_are_those_of_the_reference(program in programs::program()) {
        agree(&program, Engine::new())?;
    }

    #[test]
    fn collecting_at_every_call_changes_no_answer(program in programs::program()) {
        agree(&program, Engine::builder().stress_collector().build())?;
    }
}
