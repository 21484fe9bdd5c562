//! The engine and a naive interpreter agree on random programs.

mod arithmetic;
mod programs;
mod reference;

use programs::{PREDICATES, Program, VARIABLES, general_head};
use proptest::prelude::*;
use reference::{Reference, Unspecified};
use tamm::{Engine, Error, Limits, Native, Term};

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

/// For each query, how many answers it has and how it ends, with the whole message and the count of inferences.
fn course(program: &Program, native: Native) -> Vec<(usize, Option<String>, i64)> {
    let mut engine = Engine::builder().native(native).build();
    engine.consult_str("random.pl", &program.text()).unwrap();
    let run = |goal: &Term| {
        let query = engine.query(&goal.to_string()).unwrap().limits(Limits::new().inferences(20_000));
        let outcomes: Vec<_> = query.take(MOST_ANSWERS).collect();
        let error = outcomes.iter().find_map(|outcome| outcome.as_ref().err());
        let spent = engine.once("statistics(inferences, N)").unwrap().unwrap().get("N").unwrap();
        (outcomes.len(), error.map(without_variables), spent)
    };
    program.queries.iter().map(run).collect()
}

/// A variable's name is its address, which may differ.
fn without_variables(error: &Error) -> String {
    let message = error.to_string();
    message.split('_').map(|part| part.trim_start_matches(|c: char| c == 'G' || c.is_ascii_digit())).collect()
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

    #[test]
    fn native_code_changes_no_answer(program in programs::program(), collects: bool) {
        let builder = Engine::builder().native(Native::Always);
        agree(&program, if collects { builder.stress_collector() } else { builder }.build())?;
    }

    #[test]
    fn native_code_can_leave_anywhere(program in programs::program(), period in 1..8usize) {
        agree(&program, Engine::builder().native(Native::Always).stress_native_exits(period).build())?;
    }

    #[test]
    fn native_code_changes_no_count_and_no_place(program in programs::program()) {
        prop_assert_eq!(course(&program, Native::Always), course(&program, Native::Off));
    }
}
