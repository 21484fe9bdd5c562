//! Libraries and folders that the host supplies, and the place of a caught error.

use tamm::Engine;

#[test]
fn libraries_in_a_folder_find_each_other_and_do_not_autoload() {
    let mut engine = Engine::new();
    engine.add_library("maps/towns", ":- module(towns, [town/1]).\ntown(tartu).");
    engine.add_library("maps/roads", ":- module(roads, [road/1]).\n:- use_module(towns).\nroad(T) :- town(T).");
    assert!(engine.once("road(_)").is_err());
    assert!(engine.once("use_module(library(maps/roads)), road(tartu)").unwrap().is_some());
    assert!(engine.once("town(_)").is_err());
}

#[test]
fn a_relative_name_is_found_in_a_granted_folder_and_not_above_it() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("granted")).unwrap();
    for name in ["granted/inside.pl", "outside.pl"] {
        std::fs::write(root.path().join(name), "found.").unwrap();
    }
    let mut engine = Engine::builder().allow_consult(root.path().join("granted")).build();
    assert!(engine.once("consult(inside), found").unwrap().is_some());
    assert!(engine.once("consult('../outside')").is_err());
}

#[test]
fn a_caught_exception_is_explained_with_its_place() {
    let mut engine = Engine::new();
    engine.consult_str("sums.pl", "\nhalf(X, Y) :- Y is X / 0, Y > 0.").unwrap();
    let answer = engine.once("catch(half(1, _), Ball, exception_to_string(Ball, Text))").unwrap().unwrap();
    let text: String = answer.get("Text").unwrap();
    assert!(text.starts_with("sums.pl:2:") && text.contains("division by zero"), "{text}");
}
