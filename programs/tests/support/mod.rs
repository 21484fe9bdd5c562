//! Running the bundled programs as a user who has their files would.

use std::path::Path;

use tamm::Engine;

/// An engine with one program loaded, which must give no warning.
pub fn load(program: &str) -> Engine {
    let mut engine = Engine::builder().allow_all_files().output(std::io::sink()).build();
    tamm_programs::install(&mut engine);
    let report = engine.consult_file(Path::new(env!("CARGO_MANIFEST_DIR")).join(program)).unwrap();
    let complaints: Vec<String> = report.diagnostics().iter().map(ToString::to_string).collect();
    assert!(complaints.is_empty(), "{program}: {complaints:#?}");
    engine
}

/// What a goal prints before it first succeeds.
pub fn printed(engine: &mut Engine, goal: &str) -> String {
    let answer = engine.once(&format!("with_output_to(string(Printed), ({goal}))"));
    answer
        .unwrap_or_else(|error| panic!("{goal}: {error}"))
        .unwrap_or_else(|| panic!("{goal} failed"))
        .get("Printed")
        .unwrap()
}

/// The list of all `X` for which a goal holds.
pub fn all(engine: &mut Engine, goal: &str) -> String {
    printed(engine, &format!("findall(X, ({goal}), All), write(All)"))
}
