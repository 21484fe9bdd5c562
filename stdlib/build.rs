//! Embeds `library/**/*.pl` and writes the sorted autoload index, so that an engine's start-up parses no Prolog.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[path = "src/header.rs"]
mod header;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let mut libraries = BTreeMap::new();
    collect(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("library"), "", &mut libraries)?;

    let mut index = BTreeMap::new();
    // These have names that programs often define themselves, so they must be imported.
    let must_be_imported =
        |name: &str| name == "clpfd" || name.contains('/') && !header::AUTOLOADED_PARTS.contains(&name);
    for (library, path) in libraries.iter().filter(|(library, _)| !must_be_imported(library)) {
        for predicate in header::exports(&fs::read_to_string(path)?) {
            if let Some(other) = index.insert(predicate.clone(), library) {
                return Err(format!("both {other} and {library} export {}/{}", predicate.0, predicate.1).into());
            }
        }
    }

    let mut code = String::from("static LIBRARIES: &[(&str, &str)] = &[\n");
    for (library, path) in &libraries {
        writeln!(code, "    ({library:?}, include_str!({path:?})),")?;
    }
    code.push_str("];\nstatic AUTOLOAD: &[(&str, usize, &str)] = &[\n");
    for ((name, arity), library) in &index {
        writeln!(code, "    ({name:?}, {arity}, {library:?}),")?;
    }
    code.push_str("];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("index.rs"), code)?)
}

fn collect(folder: &Path, prefix: &str, libraries: &mut BTreeMap<String, PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            collect(&path, &format!("{name}/"), libraries)?;
        } else if path.extension().is_some_and(|extension| extension == "pl") {
            libraries.insert(name, path);
        }
    }
    Ok(())
}
