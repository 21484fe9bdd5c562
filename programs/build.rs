//! Lists the crate's Prolog files, so that the binary carries them.

use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() {
    let root = env::var("CARGO_MANIFEST_DIR").expect("cargo names the crate's folder");
    println!("cargo::rerun-if-changed={root}");
    let mut table = String::from("&[\n");
    for entry in WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name() {
        let path = entry.expect("the crate's folder is readable").into_path();
        let relative = path.strip_prefix(&root).expect("the walk stays under its root");
        if path.extension().is_some_and(|extension| extension == "pl")
            && !["src", "tests"].iter().any(|own| relative.starts_with(own))
        {
            let name = relative.to_string_lossy().replace('\\', "/");
            table += &format!("    ({name:?}, include_str!({path:?})),\n");
        }
    }
    let out = env::var("OUT_DIR").expect("cargo names an output folder");
    fs::write(Path::new(&out).join("examples.rs"), table + "]").expect("the output folder is writable");
}
