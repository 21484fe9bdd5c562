//! `tamm examples`: writes out the bundled programs.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tamm_tournament::Error;

use super::outcome::{exit_status, say};

/// Write the bundled Prolog programs into a folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder; a file in it that you have changed is kept
    dir: PathBuf,
}

pub fn run(args: Args) -> i32 {
    exit_status(write_all(&args.dir))
}

fn write_all(folder: &Path) -> Result<(), Error> {
    let mut written = 0;
    for (name, text) in tamm_programs::examples() {
        let path = folder.join(name);
        written += usize::from(write_if_absent(&path, text).map_err(|cause| Error::File { path, cause })?);
    }
    say(format!("Files written to {}: {written}", folder.display()))
}

fn write_if_absent(path: &Path, text: &str) -> io::Result<bool> {
    match fs::read(path) {
        Ok(present) if present == text.as_bytes() => Ok(false),
        Ok(_) => {
            writeln!(
                io::stderr(),
                "warning: kept {}, which differs; delete it to get the bundled one",
                path.display()
            )?;
            Ok(false)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text).map(|()| true)
        }
        Err(error) => Err(error),
    }
}
