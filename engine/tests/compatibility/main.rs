//! Goals and programs whose expected outcomes SWI-Prolog recorded. `driver.pl` says how to record a file of goals; a
//! program's `.out` is what `swipl -q -g main -t halt` prints for it.

use std::fs;
use std::path::{Path, PathBuf};
use tamm::{Atom, Engine};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = here().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<PathBuf> = entries.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!files.is_empty());
    files
}

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility")
}

/// What a goal writes once a program is loaded. The goal may use the variable `File`.
fn output(program: &Path, goal: &str, file: &Path) -> String {
    let [program, file] = [program, file].map(|path| Atom::new(path.to_str().unwrap()));
    let mut prolog = Engine::builder().allow_all_files().on_diagnostic(|_| {}).build();
    let scratch = tempfile::tempdir().unwrap();
    let query = format!(
        "set_prolog_flag(scratch, Scratch), with_output_to(string(Output), (consult(Program), {goal})), File = _"
    );
    let query = prolog.query(&query).unwrap().bind("Scratch", Atom::new(scratch.path().to_str().unwrap()));
    let mut answers = query.bind("Program", program).bind("File", file);
    answers.next().expect("the goal failed").unwrap().get("Output").unwrap()
}

#[test]
fn goals_have_the_recorded_outcomes_when_called_and_when_compiled() {
    for file in files("goals", "txt") {
        let (expected, found) =
            (fs::read_to_string(&file).unwrap(), output(&here().join("driver.pl"), "answer_all(File)", &file));
        let mut goal = "";
        for (expected, found) in expected.lines().zip(found.lines()) {
            assert_eq!(expected, found, "after {goal}");
            goal = expected;
        }
        assert_eq!(expected.lines().count(), found.lines().count());
    }
}

#[test]
fn programs_print_the_recorded_output() {
    for file in files("programs", "pl") {
        let expected = fs::read_to_string(file.with_extension("out")).unwrap().replace('\r', "");
        assert_eq!(expected, output(&file, "main", &file), "{}", file.display());
    }
}
