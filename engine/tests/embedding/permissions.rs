//! Files, the environment and input are the host's to grant.

use crate::{check, outcome, verdict};
use std::fs;
use tamm::{Builder, Engine};
use tempfile::TempDir;

/// `in/` may be granted; `inner/` and `secret.pl` never are.
fn folders() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for folder in ["in/old/older", "in/sub/old/older", "inner/old/older"] {
        fs::create_dir_all(root.path().join(folder)).unwrap();
    }
    for file in ["in/a.pl", "in/sub/a.pl", "inner/a.pl", "secret.pl"] {
        fs::write(root.path().join(file), "fact(1).").unwrap();
    }
    root
}

/// Whether a goal gets its way. `ROOT` in it stands for the root folder.
fn is_allowed(engine: &mut Engine, root: &TempDir, goal: &str) -> bool {
    let verdict = verdict(engine, &goal.replace("ROOT", &root.path().to_string_lossy().replace('\\', "/")));
    assert!(["true", "false", "permission_error"].iter().any(|start| verdict.starts_with(start)), "{goal}: {verdict}");
    verdict == "true"
}

/// In order of the grant that they need. `DIR` stands for a folder.
const USES: [&[&str]; 3] = [
    &[
        "consult('DIR/a')",
        "use_module('DIR/a.pl')",
        "include('DIR/a')",
        "absolute_file_name(a, _, [relative_to('DIR'), extensions([pl]), access(read)])",
    ],
    &[
        "open('DIR/a.pl', read, S), read(S, fact(1)), close(S)",
        "see('DIR/a.pl'), seen",
        "exists_file('DIR/a.pl')",
        "exists_directory('DIR')",
        "size_file('DIR/a.pl', _)",
        "directory_files('DIR', _)",
        "read_file_to_terms('DIR/a.pl', _, [])",
        "access_file('DIR/a.pl', read)",
        "time_file('DIR/a.pl', _)",
        "same_file('DIR/a.pl', 'DIR/./a.pl')",
        "expand_file_name('DIR/*.pl', [_|_])",
        "csv_read_file('DIR/a.pl', _)",
    ],
    &[
        "open('DIR/a.pl', append, S), close(S)",
        "open('DIR/a.pl', update, S), close(S)",
        "tell('DIR/b.pl'), told",
        "rename_file('DIR/b.pl', 'DIR/c.pl')",
        "delete_file('DIR/c.pl')",
        "access_file('DIR/b.pl', write)",
        "make_directory_path('DIR/one/two')",
        "copy_file('DIR/a.pl', 'DIR/one')",
        "delete_directory_and_contents('DIR/old')",
        "make_directory('DIR/new')",
        "delete_directory('DIR/new')",
        "bfs([_, _, _, _]>>fail, a, ==(a), _, [dot('DIR/search.dot')])",
        "bfs([_, _, _, _]>>fail, a, ==(a), _, [html('DIR/search.html')])",
    ],
];

#[test]
fn each_grant_allows_its_own_uses_in_its_own_folder() {
    let grants: [fn(Builder, std::path::PathBuf) -> Builder; 4] =
        [|builder, _| builder, Builder::allow_consult, Builder::allow_read, Builder::allow_write];
    for (level, grant) in grants.into_iter().enumerate() {
        let root = folders();
        let mut engine = grant(Engine::builder(), root.path().join("in")).build();
        for (needed, goal) in
            USES.iter().enumerate().flat_map(|(at, goals)| goals.iter().map(move |goal| (at + 1, goal)))
        {
            for (folder, is_inside) in [("in", true), ("in/sub", true), ("inner", false), ("in/../inner", false)] {
                let goal = goal.replace("DIR", &format!("ROOT/{folder}"));
                assert_eq!(is_allowed(&mut engine, &root, &goal), is_inside && level >= needed, "{goal} at {level}");
            }
        }
        assert_eq!(root.path().join("inner").read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_file_cannot_be_moved_in_or_out_of_a_grant() {
    let root = folders();
    let mut engine = Engine::builder().allow_write(root.path().join("in")).build();
    assert!(!is_allowed(&mut engine, &root, "rename_file('ROOT/secret.pl', 'ROOT/in/b.pl')"));
    assert!(!is_allowed(&mut engine, &root, "rename_file('ROOT/in/a.pl', 'ROOT/b.pl')"));
    assert!(!is_allowed(&mut engine, &root, "open('ROOT/in/missing/../../b.pl', write, _)"));
    assert!(!is_allowed(&mut engine, &root, "working_directory(Old, Old)"));
}

#[cfg(unix)]
#[test]
fn links_lead_neither_out_of_a_grant_nor_into_it() {
    let root = folders();
    for (link, target) in
        [("in/out.pl", "secret.pl"), ("in/dangling", "new.pl"), ("in/up", "inner"), ("way_in", "in/a.pl")]
    {
        std::os::unix::fs::symlink(root.path().join(target), root.path().join(link)).unwrap();
    }
    let mut engine = Engine::builder().allow_write(root.path().join("in")).build();
    for goal in [
        "consult('ROOT/in/up/a')",
        "open('ROOT/in/out.pl', read, _)",
        "open('ROOT/in/dangling', write, _)",
        "open('ROOT/in/up/a.pl', read, _)",
        "delete_file('ROOT/way_in')",
        "rename_file('ROOT/in/sub/a.pl', 'ROOT/way_in')",
    ] {
        assert!(!is_allowed(&mut engine, &root, goal), "{goal}");
    }
}

#[test]
fn a_file_that_the_host_consults_gets_no_grant() {
    let root = folders();
    fs::write(root.path().join("main.pl"), ":- consult('secret.pl').\nmine.").unwrap();
    let mut engine = Engine::new();
    assert!(engine.consult_file(root.path().join("main")).unwrap().has_errors());
    check(&mut engine, &[("mine", "true"), ("current_predicate(fact/1)", "false")]);
    assert!(!is_allowed(&mut engine, &root, "consult('ROOT/main.pl')"));
    assert!(is_allowed(&mut Engine::builder().allow_all_files().build(), &root, "consult('ROOT/secret')"));
}

#[test]
fn the_environment_and_input_are_closed_until_granted() {
    let goal = "getenv('CARGO_PKG_NAME', Name)";
    assert!(outcome(&mut Engine::new(), goal).starts_with("permission_error"));
    assert_eq!(outcome(&mut Engine::builder().allow_environment().build(), goal), "Name = tamm");
    check(
        &mut Engine::new(),
        &[("read(X), get_char(C), get_single_char(K)", "X = end_of_file, C = end_of_file, K = -1")],
    );
    check(
        &mut Engine::builder().input(&b"hello. world."[..]).build(),
        &[("read(X)", "X = hello"), ("read(X)", "X = world")],
    );
}

#[test]
fn temporary_files_need_a_grant_and_end_with_the_engine() {
    let goal = "tmp_file_stream(text, Path, _Out), close(_Out)";
    assert!(outcome(&mut Engine::new(), goal).starts_with("permission_error"));
    let mut engine = Engine::builder().allow_write(std::env::temp_dir()).build();
    let path: String = engine.once(goal).unwrap().unwrap().get("Path").unwrap();
    assert!(fs::exists(&path).unwrap());
    drop(engine);
    assert!(!fs::exists(&path).unwrap());
}

#[cfg(unix)]
#[test]
fn removing_a_folder_follows_no_link() {
    let root = folders();
    std::os::unix::fs::symlink(root.path().join("inner"), root.path().join("in/link")).unwrap();
    let mut engine = Engine::builder().allow_all_files().build();
    assert!(is_allowed(&mut engine, &root, "delete_directory_and_contents('ROOT/in')"));
    assert!(root.path().join("inner/a.pl").exists() && !root.path().join("in").exists());
}
