//! What the tests of both search libraries share.

use tamm::{Atom, Builder, Engine};

pub fn engine(builder: Builder, program: &str) -> Engine {
    let mut prolog = builder.build();
    let report = prolog.consult_str("test.pl", program).unwrap();
    assert!(report.diagnostics().is_empty(), "{:?}", report.diagnostics());
    prolog
}

pub fn holds(program: &str, goals: &[&str]) {
    all_hold(&mut engine(Engine::builder(), program), goals);
}

pub fn all_hold(prolog: &mut Engine, goals: &[&str]) {
    let faults = goals.iter().filter_map(|goal| match prolog.once(goal) {
        Ok(Some(_)) => None,
        Ok(None) => Some(format!("{goal}\n    failed")),
        Err(error) => Some(format!("{goal}\n    {error}")),
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What a goal writes to `File`.
pub fn drawing(program: &str, goal: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.dot");
    let mut prolog = engine(Engine::builder().allow_write(folder.path()), program);
    prolog.query(goal).unwrap().bind("File", Atom::new(file.to_str().unwrap())).next().unwrap().unwrap();
    std::fs::read_to_string(file).unwrap()
}
