//! Random models for `library(clpfd)` have the solutions that trying every combination finds.

use crate::seeded;
use tamm::{Atom, Engine, Term};

const MODELS: u32 = 1500;

fn check(family: &str) {
    let program = [":- use_module(library(clpfd)).", include_str!("meaning.pl"), include_str!("models.pl")].join("\n");
    let mut engine = Engine::new();
    let report = engine.consult_str("models.pl", &program).unwrap();
    assert!(report.diagnostics().is_empty(), "{report:?}");
    let query = engine.query("wrong_models(Family, Count, Wrong)").unwrap();
    let mut answers = query.bind("Family", Atom::new(family)).bind("Count", i64::from(seeded(MODELS).cases));
    let wrong: Vec<Term> = answers.next().unwrap().unwrap().get("Wrong").unwrap();
    assert!(wrong.is_empty(), "{} are wrong, such as {}", wrong.len(), wrong[0]);
}

#[test]
fn arithmetic_around_zero() {
    check("small");
}

#[test]
fn arithmetic_on_domains_too_wide_for_a_mask() {
    check("wide");
}

#[test]
fn arithmetic_at_the_ends_of_a_cell_and_of_64_bits() {
    check("huge");
}

#[test]
fn reified_constraints() {
    check("logic");
}

#[test]
fn global_constraints() {
    check("globals");
}

#[test]
fn variables_that_become_one() {
    check("joined");
}
