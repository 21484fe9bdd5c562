//! Names and places, as messages give them.

use crate::code::Source;
use crate::io::Diagnostic;
use crate::machine::Machine;
use crate::term::Functor;

impl Machine {
    /// `name/2`.
    pub fn name_of(&self, functor: Functor) -> String {
        format!("{}/{}", crate::syntax::quote_atom(self.heap.atoms.text(functor.name())), functor.arity())
    }

    /// Places a diagnostic at the clause being loaded, or else at the program's clause in the last trace.
    pub fn place_here(&self, diagnostic: Diagnostic) -> Diagnostic {
        if let Some(loading) = self.world.sources.loading.last() {
            let file = self.world.sources.file(loading.file);
            return diagnostic.at(&file.name, &file.text, loading.at, loading.line);
        }
        match self.backtrace().into_iter().find(|(spot, _)| self.is_users(spot.source)) {
            Some((spot, _)) => self.place_at(diagnostic, spot.source),
            None => diagnostic,
        }
    }

    /// Whether a clause is from a file of the program, not a library.
    pub fn is_users(&self, source: Source) -> bool {
        source.file != 0 && !self.world.sources.file(source.file).is_library
    }

    pub fn place_at(&self, diagnostic: Diagnostic, source: Source) -> Diagnostic {
        let file = self.world.sources.file(source.file);
        let start = file.line(source.line).start;
        let offset = file.text.len() - file.text[start..].trim_start_matches([' ', '\t']).len();
        diagnostic.at(&file.name, &file.text, offset, source.line as usize)
    }

    /// `file.pl:12`, or nothing for a clause that is from no file of the program.
    pub fn place_text(&self, source: Source) -> String {
        if self.is_users(source) {
            format!("{}:{}", self.world.sources.file(source.file).name, source.line)
        } else {
            String::new()
        }
    }
}
