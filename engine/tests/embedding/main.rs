//! The embedding API, as a host sees it.

#[cfg(feature = "clpfd")]
mod constraints;
mod contract;
mod copies;
mod hosts;
mod limits;
mod memory;
mod native;
mod permissions;
mod queries;
#[cfg(feature = "serde")]
mod serde_types;
mod sizes;
mod tabling;
mod terms;
mod values;

use tamm::{Engine, Error, Term};

fn loaded(mut engine: Engine, program: &str) -> Engine {
    let report = engine.consult_str("program.pl", program).unwrap();
    assert!(report.diagnostics().is_empty(), "{report:?}");
    engine
}

/// The formal part of an error, any other ball, or what stopped the query.
fn brief(error: Error) -> String {
    match error {
        Error::Exception(exception) => match exception.term() {
            Term::Compound(name, args) if name.as_str() == "error" => args[0].to_string(),
            ball => ball.to_string(),
        },
        other => format!("{other:?}"),
    }
}

/// The first answer, `false`, or the error in brief.
fn outcome(engine: &mut Engine, goal: &str) -> String {
    engine.once(goal).map_or_else(brief, |answer| answer.map_or("false".into(), |answer| answer.to_string()))
}

/// As `outcome`, but any answer is `true`.
fn verdict(engine: &mut Engine, goal: &str) -> String {
    engine.once(&format!("\\+ \\+ ({goal})")).map_or_else(brief, |answer| answer.is_some().to_string())
}

#[track_caller]
fn check(engine: &mut Engine, cases: &[(&str, &str)]) {
    for (goal, expected) in cases {
        assert_eq!(outcome(engine, goal), *expected, "?- {goal}.");
    }
}
