//! The files and libraries that clauses come from.

use crate::term::{Atom, Cell, Store};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

#[derive(Clone, Default)]
pub struct SourceFile {
    /// As messages show it.
    pub name: String,
    /// The real path, if it is a file.
    pub path: Option<PathBuf>,
    pub modified: Option<SystemTime>,
    /// For messages to quote from.
    pub text: Arc<str>,
    /// The module that it declares.
    pub module: Option<Atom>,
    /// The module that it was last loaded into.
    pub importer: Option<Atom>,
    /// The file that it was last included in.
    pub included_by: Option<u32>,
    pub is_library: bool,
    /// It is a library of tamm's own, not of the host's.
    pub is_bundled: bool,
    /// Loading it again must first remove what it defined.
    pub has_clauses: bool,
    /// `unload_file/1` has removed what it defined.
    pub is_unloaded: bool,
}

impl SourceFile {
    pub fn has_changed(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.metadata().is_ok_and(|now| now.modified().ok() != self.modified))
    }

    /// Where a line, counted from one, is in the text.
    pub fn line(&self, number: u32) -> std::ops::Range<usize> {
        let mut lengths = self.text.split_inclusive('\n').map(str::len);
        let start = lengths.by_ref().take((number as usize).saturating_sub(1)).sum();
        start..start + lengths.next().unwrap_or(0)
    }
}

/// A file that is being read.
#[derive(Clone)]
pub struct Loading {
    pub file: u32,
    pub module: Atom,
    /// The offset and the line of the clause in hand.
    pub at: usize,
    pub line: usize,
    /// The goals of `initialization/1`, each with its offset and line.
    pub initializations: std::collections::VecDeque<(crate::term::Record, usize, usize)>,
    pub checks_singletons: bool,
    pub checks_discontiguous: bool,
}

/// Where the loader met a clause or a directive.
#[derive(Clone, Copy)]
pub struct Site {
    pub file: u32,
    pub at: usize,
    pub line: usize,
    pub module: Atom,
}

#[derive(Clone)]
struct HostLibrary {
    name: String,
    source: Cow<'static, str>,
    exports: Vec<(String, usize)>,
}

#[derive(Clone)]
pub struct Sources {
    /// The first stands for no file.
    pub files: Vec<SourceFile>,
    pub loading: Vec<Loading>,
    /// The file of each library that has been read.
    pub loaded_libraries: FxHashMap<String, u32>,
    /// The clauses and directives met so far, while a program is being checked and not run.
    pub checked: Option<Vec<Site>>,
    /// What the program that is being loaded has asked for, and has been told that tamm lacks.
    pub lacks_told: Vec<&'static str>,
    /// The names in the clauses that have been left out for that reason.
    pub left_out: FxHashSet<String>,
    host_libraries: Vec<HostLibrary>,
    bytes: usize,
}

impl Sources {
    pub fn new() -> Sources {
        Sources {
            files: vec![SourceFile::default()],
            loading: Vec::new(),
            loaded_libraries: FxHashMap::default(),
            checked: None,
            lacks_told: Vec::new(),
            left_out: FxHashSet::default(),
            host_libraries: Vec::new(),
            bytes: 0,
        }
    }

    pub fn file(&self, file: u32) -> &SourceFile {
        &self.files[file as usize]
    }

    /// Takes a file's text, in place of the `known` file's or as a new one, and returns its number.
    pub fn register(&mut self, known: Option<u32>, source: SourceFile) -> u32 {
        let bytes = |file: &SourceFile| size_of::<SourceFile>() + file.name.len() + file.text.len();
        self.bytes = self.bytes + bytes(&source) - known.map_or(0, |file| bytes(self.file(file)));
        match known.map(|file| &mut self.files[file as usize]) {
            Some(file) => *file = SourceFile { has_clauses: file.has_clauses, ..source },
            None => self.files.push(source),
        }
        known.unwrap_or(self.files.len() as u32 - 1)
    }

    /// The file that is being loaded, or that includes the one that is.
    pub fn owner(&self) -> Option<u32> {
        self.loading.iter().rev().map(|loading| loading.file).find(|&file| self.file(file).importer.is_some())
    }

    pub fn add_library(&mut self, name: &str, source: Cow<'static, str>) {
        let exports = if name.contains('/') { Vec::new() } else { tamm_stdlib::exports(&source) };
        self.host_libraries.insert(0, HostLibrary { name: name.into(), exports, source });
    }

    pub fn is_hosts_library(&self, name: &str) -> bool {
        self.host_libraries.iter().any(|library| library.name == name)
    }

    pub fn library_source(&self, name: &str) -> Option<&str> {
        self.libraries().find(|(known, _)| *known == name).map(|(_, source)| source)
    }

    /// The name and source of each library.
    pub fn libraries(&self) -> impl Iterator<Item = (&str, &str)> {
        let bundled = tamm_stdlib::libraries().map(|(name, source)| (name as &str, source as &str));
        let bundled = bundled.filter(|(name, _)| cfg!(feature = "clpfd") || !name.starts_with("clpfd"));
        self.host_libraries.iter().map(|library| (library.name.as_str(), &*library.source)).chain(bundled)
    }

    /// The library that autoloads a predicate.
    pub fn autoload(&self, name: &str, arity: usize) -> Option<&str> {
        let exports = |library: &&HostLibrary| {
            library.exports.iter().any(|export| (export.0.as_str(), export.1) == (name, arity))
        };
        self.host_libraries
            .iter()
            .find(exports)
            .map(|library| library.name.as_str())
            .or_else(|| tamm_stdlib::autoload(name, arity))
    }

    pub fn autoloadable(&self) -> impl Iterator<Item = (&str, usize)> {
        let of_host = self
            .host_libraries
            .iter()
            .flat_map(|library| &library.exports)
            .map(|(name, arity)| (name.as_str(), *arity));
        of_host.chain(tamm_stdlib::autoloadable().map(|(name, arity)| (name as &str, arity)))
    }
}

impl Store for Sources {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.loading.iter().flat_map(|loading| &loading.initializations).for_each(|(goal, ..)| visit(goal.cells()));
        true
    }
}
