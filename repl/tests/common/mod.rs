//! Runs the `tamm` binary in a folder of its own.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tamm"));
        command.args(arguments).current_dir(self.path()).env("TAMM_HISTORY", self.path().join("history"));
        command
    }

    /// Output and messages together, in the order in which a terminal would show them.
    pub fn screen(&self, arguments: &[&str], input: &str) -> String {
        let path = self.path().join("screen");
        let screen = std::fs::File::create(&path).unwrap();
        self.write("keyboard", input);
        let keyboard = std::fs::File::open(self.path().join("keyboard")).unwrap();
        self.command(arguments).stdin(keyboard).stdout(screen.try_clone().unwrap()).stderr(screen).status().unwrap();
        std::fs::read_to_string(path).unwrap()
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let done = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: done.status.code().expect("a signal ended it"),
            output: text(done.stdout),
            errors: text(done.stderr),
        }
    }
}

/// Pipes queries to tamm with this program loaded.
pub fn ask(program: &str, queries: &str) -> Run {
    Folder::with(&[("p.pl", program)]).run(&["p.pl"], queries)
}

/// The numbers of unbound variables are addresses, so `_123` becomes `_`.
pub fn without_addresses(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '_' && !plain.ends_with(char::is_alphanumeric) {
            while characters.next_if(char::is_ascii_digit).is_some() {}
        }
        plain.push(character);
    }
    plain
}
