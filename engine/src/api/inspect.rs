//! Looking at a program without running it: its help, and its mistakes.

use super::{Engine, Error, Help, Report, Term};
use crate::advice::help;
use crate::check;
use std::collections::BTreeSet;
use std::path::Path;

impl Engine {
    /// The help on every predicate: the program's own, then the built-ins, then the libraries'.
    ///
    /// ```
    /// let help = tamm::Engine::new().help();
    /// let last = help.iter().flat_map(|entry| entry.signatures()).find(|signature| signature.name() == "last");
    /// assert_eq!(last.unwrap().head(), "last(?List, ?Last)");
    /// ```
    pub fn help(&self) -> Vec<Help> {
        help::gather(&self.machine)
    }

    /// Loads files as [`consult_file`](Engine::consult_file) does, but runs only the directives that declare or load
    /// something. The report adds calls of unknown predicates and clauses whose heads look misspelt, and is in the
    /// order of the text. It has no [ball](Report::first_ball).
    pub fn check_files(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Report, Error> {
        self.machine.world.sources.checked = Some(Vec::new());
        let reports: Result<Vec<Report>, Error> = paths.into_iter().map(|path| self.consult_file(path)).collect();
        let sites = self.machine.world.sources.checked.take().unwrap_or_default();
        let mut found: Vec<_> = reports?.into_iter().flat_map(|report| report.diagnostics).collect();

        // Only a library that is loaded says which of its predicates' arguments are goals.
        let sources = &self.machine.world.sources;
        let libraries = sources.autoloadable().filter_map(|(name, arity)| sources.autoload(name, arity));
        for library in libraries.map(String::from).collect::<BTreeSet<_>>() {
            self.run(Term::compound("$autoload", [Term::atom(library)]))?;
        }
        self.machine.open_query();
        found.extend(check::mistakes(&mut self.machine, &sites));
        self.machine.close_query();

        let files = &self.machine.world.sources.files;
        found.sort_by_key(|mistake| {
            (files.iter().position(|file| Some(file.name.as_str()) == mistake.file()), mistake.line(), mistake.column())
        });
        Ok(Report { diagnostics: found, first_ball: None })
    }
}
