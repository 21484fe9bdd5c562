//! A teacher's folder, in which the checkers commands are run.

#![allow(dead_code, reason = "each test crate uses a part")]

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Folder, Run};

pub struct Classroom(pub Folder);

impl Classroom {
    pub fn with(files: &[(&str, &str)]) -> Classroom {
        Classroom(Folder::with(files))
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces. Standard input is the file `keys`, if there is one.
    pub fn tamm(&self, arguments: &str) -> Run {
        let keys = fs::read_to_string(self.path("keys")).unwrap_or_default();
        self.0.run(&arguments.split_whitespace().collect::<Vec<_>>(), &keys)
    }

    /// For a run that must succeed.
    pub fn ok(&self, arguments: &str) -> Run {
        let run = self.tamm(arguments);
        assert_eq!(run.status, 0, "tamm {arguments}: {}", run.errors);
        run
    }
}
