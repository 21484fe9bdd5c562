//! A teacher's folder, in which the checkers commands are run.

#![allow(dead_code, reason = "each test crate uses a part")]

#[path = "../common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use common::{Folder, Run};
use serde_json::Value;

/// The text of a bundled player.
pub fn bundled(name: &str) -> &'static str {
    tamm_programs::examples().find(|(path, _)| *path == format!("checkers/{name}_player.pl")).unwrap().1
}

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

    pub fn game_files(&self, out: &str) -> Vec<PathBuf> {
        let mut files: Vec<_> =
            fs::read_dir(self.path(out).join("games")).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }

    pub fn games(&self, out: &str) -> Vec<Value> {
        self.game_files(out).iter().map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap()).collect()
    }

    /// For each row of `grades.csv`, these columns with `|` between them.
    pub fn grades(&self, out: &str, columns: &[&str]) -> Vec<String> {
        let reader = csv::Reader::from_path(self.path(out).join("grades.csv")).unwrap();
        let rows = reader.into_deserialize::<HashMap<String, String>>().map(Result::unwrap);
        rows.map(|row| columns.iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join("|")).collect()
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
