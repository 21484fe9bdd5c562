//! From a predicate's name to what its calls run.

use super::Program;
use crate::code::PredId;
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::{Body, Hook, Machine, Unknown};
use crate::syntax::{ReadOptions, read_term};
use crate::term::fault::existence_error;
use crate::term::{Atom, Cell, Functor, Result, atoms};

/// Where a predicate is defined.
pub enum Lookup {
    Defined(PredId),
    /// This library has it, and must be loaded first.
    InLibrary(String),
    Unknown,
}

/// What a call runs.
pub enum Target {
    /// The compiled code of the definer.
    Code,
    /// Its clauses, as they are.
    Clauses,
    /// Either of those, once the goal arguments have the caller's module.
    Meta,
    /// Either of those, for a call that has no table yet.
    Tabled,
    /// As `Meta`, for a predicate that is det or transparent.
    Declared,
    Builtin(Body),
    Host,
    /// This goal, and then the call again.
    After(Cell),
    Failure,
}

/// What is known of a predicate's calls.
pub struct Linkage {
    /// The predicate that has the definition, as of the last time that it was looked up.
    pub definer: PredId,
    /// Its calls go to this hook instead, which reaches the definition by `Flow::Unwrapped`.
    pub wrapper: Option<Hook>,
    /// For a built-in in Rust.
    pub body: Body,
    /// Interpreted calls since its clauses last changed.
    pub calls: usize,
    /// Over all the times that it has been compiled.
    pub compiled_clauses: usize,
    /// Its code has run for long enough to repay native code.
    #[cfg_attr(not(native), allow(dead_code))]
    pub has_been_hot: bool,
}

impl Program {
    pub(super) fn add_entry(&mut self, pred: PredId) {
        let linkage = Linkage {
            definer: pred,
            wrapper: None,
            body: Body::Construct,
            calls: 0,
            compiled_clauses: 0,
            has_been_hot: false,
        };
        self.code.add_entry(pred, linkage);
    }

    /// What the modules around `module`, and then `user`, have of their own under this name, if it sees them.
    pub fn inherited(&self, module: Atom, functor: Functor) -> Option<PredId> {
        if module == atoms::USER || self.db.is_library(module) {
            return None;
        }
        let outer = |module: &Atom| self.db.modules.get(module)?.outer;
        let seen = std::iter::successors(outer(&module), outer).chain([atoms::USER]);
        seen.filter_map(|module| self.db.find(module, functor)).find(|&pred| {
            let definer = &self[self.db.definer(pred)];
            definer.is_defined() && definer.module != atoms::SYSTEM && !matches!(definer.kind, Kind::Native(_))
        })
    }

    /// Makes `pred` stand for `target`, unless that would go round in a circle.
    pub fn link(&mut self, pred: PredId, target: PredId) {
        if self.db.definer(target) != pred {
            self.set_kind(pred, Kind::Link(target));
            self[target].importers.push(pred);
        }
    }

    pub fn set_kind(&mut self, pred: PredId, kind: Kind) {
        if let Kind::Link(target) = std::mem::replace(&mut self[pred].kind, kind) {
            self[target].importers.retain(|&importer| importer != pred);
        }
        self.reset(pred);
    }

    /// Drops a predicate's code, so that its next call, from any module, looks again.
    pub fn reset(&mut self, pred: PredId) {
        self.code.retire(pred);
        self.db.with_importers(pred).for_each(|pred| self.code.unresolve(pred));
    }
}

impl Machine {
    /// Finds a predicate, or makes it an undefined one.
    #[inline]
    pub fn pred(&mut self, module: Atom, functor: Functor) -> PredId {
        self.program.db.find(module, functor).unwrap_or_else(|| self.add_pred(module, functor))
    }

    #[cold]
    fn add_pred(&mut self, module: Atom, functor: Functor) -> PredId {
        let pred = self.program.db.add(&mut self.heap.atoms, module, functor);
        self.program.add_entry(pred);
        pred
    }

    pub fn builtin_index(&self, functor: Functor) -> Option<usize> {
        self.program.catalogue.find(self.heap.atoms.text(functor.name()), functor.arity())
    }

    /// Looks in the predicate's module, `user`, the built-ins and the libraries, and links it to what it finds.
    pub fn lookup(&mut self, pred: PredId) -> Lookup {
        let definer = self.program.db.definer(pred);
        let (module, functor) = (self.program[definer].module, self.program[definer].functor);
        if self.program[definer].is_defined() {
            return Lookup::Defined(definer);
        } else if let Some(inherited) = self.program.inherited(module, functor) {
            self.program.link(definer, inherited);
        } else if let Some(index) = self.builtin_index(functor) {
            self.install_builtin(definer, index);
        } else if let Some(library) = self.world.sources.autoload(self.heap.atoms.text(functor.name()), functor.arity())
        {
            let Some(&file) = self.world.sources.loaded_libraries.get(library) else {
                return Lookup::InLibrary(library.into());
            };
            let exported =
                self.world.sources.file(file).module.and_then(|module| self.program.db.find(module, functor));
            exported.into_iter().for_each(|exported| self.program.link(definer, exported));
        }
        Some(self.program.db.definer(pred))
            .filter(|&definer| self.program[definer].is_defined())
            .map_or(Lookup::Unknown, Lookup::Defined)
    }

    fn install_builtin(&mut self, pred: PredId, index: usize) {
        let builtin = self.program.catalogue.builtins[index];
        let Body::Prolog(text) = builtin.body else { return self.program[pred].kind = Kind::Native(index) };
        let original = self.pred(atoms::SYSTEM, self.program[pred].functor);
        if !self.program[original].is_defined() {
            let mut at = 0;
            while let Ok(Some(read)) =
                read_term(&mut self.heap, self.program.db.ops(atoms::SYSTEM), ReadOptions::default(), text, &mut at)
            {
                self.add_system_clause(read.term);
            }
            let mark = |parameter: &str| if parameter.starts_with(':') { atoms::COLON.into() } else { Cell::NIL };
            self.program[original].meta =
                builtin.signature.contains(":").then(|| builtin.parameters().map(mark).collect());
        }
        self.program.link(pred, original);
    }

    /// `Name/Arity`, with its module unless that is `user`.
    pub fn qualified_indicator(&mut self, pred: PredId) -> Cell {
        let (module, functor) = (self.program[pred].module, self.program[pred].functor);
        let indicator = self.heap.indicator(functor);
        if module == atoms::USER { indicator } else { self.heap.qualify(indicator, module) }
    }

    /// Fills a predicate's wrapper slot, at its first call since it or the debugger changed.
    pub(in crate::machine) fn choose_wrapper(&mut self, pred: PredId) -> Option<Hook> {
        let wrapper = (self.world.debugger.is_on && self.is_watched(pred)).then_some(Hook::Watch);
        self.program.code.linkage_mut(pred).wrapper = wrapper;
        wrapper
    }

    pub fn autoload_goal(&mut self, library: &str) -> Cell {
        let library = self.heap.atom(library);
        Hook::Autoload.goal(&mut self.heap, &[library])
    }

    /// Decides what a call runs, inside any wrapper.
    pub(in crate::machine) fn target(&mut self, pred: PredId) -> Result<Target> {
        let definer = match self.lookup(pred) {
            Lookup::Defined(definer) => definer,
            Lookup::InLibrary(library) => return Ok(Target::After(self.autoload_goal(&library))),
            Lookup::Unknown => return self.complain_of_unknown(pred).map(|()| Target::Failure),
        };
        self.program.code.linkage_mut(pred).definer = definer;
        let kind = self.program[definer].kind;
        Ok(match kind {
            Kind::Native(index) => Target::Builtin(self.program.catalogue.builtins[index].body),
            Kind::Host(_) => Target::Host,
            _ if self.program[definer].tabling.is_some() => Target::Tabled,
            _ if self.program[definer].is_det || self.program[definer].is_transparent => Target::Declared,
            _ if self.program[definer].meta.is_some() => Target::Meta,
            _ if self.compile_if_worthwhile(definer)? => Target::Code,
            _ => Target::Clauses,
        })
    }

    fn complain_of_unknown(&mut self, pred: PredId) -> Result<()> {
        match self.world.flags.unknown {
            Unknown::Fail => Ok(()),
            Unknown::Warning => {
                let message = format!("unknown procedure {}", self.name_of(self.program[pred].functor));
                self.note_trace();
                self.world.report(self.place_here(Diagnostic::new(Severity::Warning, message)));
                Ok(())
            }
            Unknown::Error => {
                Err(existence_error("procedure", self.qualified_indicator(self.program.db.definer(pred))))
            }
        }
    }
}
