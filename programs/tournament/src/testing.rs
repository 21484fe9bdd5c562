//! What the unit tests share.

use std::fs;

use tempfile::TempDir;

use crate::record::{Record, Winner};

pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

pub const STORED_GAME: &str = include_str!("../tests/data/game-format-1.json");

pub fn sample(white: &str, black: &str, result: Winner, reason: &str) -> Record {
    let stored: Record = serde_json::from_str(STORED_GAME).unwrap();
    Record { white: white.into(), black: black.into(), result, reason: reason.into(), ..stored }
}
