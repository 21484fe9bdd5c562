//! From a predicate's name to its code: linking, autoloading, compiling, and retiring code that is out of date.

use super::dispatch::{Block, Entry, FAIL, Ip, assemble};
use super::{Body, Flow, Machine, Purpose};
use crate::code::{PredId, Source};
use crate::compile::{self, Callee};
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::syntax::{ReadOptions, read_term};
use crate::term::fault::existence_error;
use crate::term::{Atom, Cell, Functor, Heap, Record, atoms};
use std::collections::BTreeMap;

/// A table of more facts than this is better served by the clause indexes than by a decision tree.
const MAX_COMPILED_FACTS: usize = 128;
const MAX_COMPILED_CLAUSES: usize = 2000;

#[derive(Default)]
pub struct Code {
    /// Compiled code points at these, so each stays where it is.
    #[allow(clippy::vec_box)]
    entries: Vec<Box<Entry>>,
    /// By address.
    blocks: BTreeMap<usize, Block>,
    /// Blocks that no new call reaches, though an old one may still be inside.
    retired: Vec<usize>,
    retired_bytes: usize,
    pub bytes: usize,
}

impl Code {
    pub fn literals(&self) -> impl Iterator<Item = &Record> {
        self.blocks.values().flat_map(|block| block.literals.iter())
    }

    pub fn wants_sweep(&self, stack_bytes: usize) -> bool {
        self.retired_bytes > (1 << 18) + stack_bytes
    }

    pub fn block_at(&self, ip: Ip) -> Option<&Block> {
        self.blocks.range(..=ip.address()).next_back().map(|(_, block)| block).filter(|block| block.holds(ip.address()))
    }
}

/// What a call to a predicate would run.
pub enum Lookup {
    Defined(PredId),
    /// This library has it, and must be loaded first.
    InLibrary(String),
    Unknown,
}

/// What a call to an unknown predicate does.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Unknown {
    #[default]
    Error,
    Warning,
    Fail,
}

impl Unknown {
    pub fn name(self) -> &'static str {
        ["error", "warning", "fail"][self as usize]
    }

    pub fn named(name: &str) -> Option<Unknown> {
        [Unknown::Error, Unknown::Warning, Unknown::Fail].into_iter().find(|action| action.name() == name)
    }
}

impl Machine {
    /// Finds a predicate, or makes it an undefined one.
    #[inline]
    pub fn pred(&mut self, module: Atom, functor: Functor) -> PredId {
        self.db.find(module, functor).unwrap_or_else(|| self.add_pred(module, functor))
    }

    #[cold]
    fn add_pred(&mut self, module: Atom, functor: Functor) -> PredId {
        let pred = self.db.add(&mut self.heap.atoms, module, functor);
        self.program.entries.push(Box::new(Entry::new(pred)));
        self.entry_mut(pred).run(Machine::resolve);
        pred
    }

    #[inline(always)]
    pub(super) fn entry(&self, pred: PredId) -> &Entry {
        &self.program.entries[pred.0 as usize]
    }

    #[inline(always)]
    pub(super) fn entry_mut(&mut self, pred: PredId) -> &mut Entry {
        &mut self.program.entries[pred.0 as usize]
    }

    pub fn builtin_index(&self, functor: Functor) -> Option<usize> {
        self.catalogue.find(self.atoms.text(functor.name()), functor.arity())
    }

    /// What `user` has of its own under this name, if `module` sees it.
    pub fn inherited(&self, module: Atom, functor: Functor) -> Option<PredId> {
        let pred =
            self.db.find(atoms::USER, functor).filter(|_| module != atoms::USER && !self.db.is_library(module))?;
        let definer = &self.db[self.db.definer(pred)];
        (definer.is_defined() && definer.module != atoms::SYSTEM && !matches!(definer.kind, Kind::Native(_)))
            .then_some(pred)
    }

    /// Looks in the predicate's module, `user`, the built-ins and the libraries, and links it to what it finds.
    pub fn lookup(&mut self, pred: PredId) -> Lookup {
        let definer = self.db.definer(pred);
        let (module, functor) = (self.db[definer].module, self.db[definer].functor);
        if self.db[definer].is_defined() {
            return Lookup::Defined(definer);
        } else if let Some(inherited) = self.inherited(module, functor) {
            self.link(definer, inherited);
        } else if let Some(index) = self.builtin_index(functor) {
            self.install_builtin(definer, index);
        } else if let Some(library) = self.sources.autoload(self.atoms.text(functor.name()), functor.arity()) {
            let Some(&file) = self.sources.loaded_libraries.get(library) else {
                return Lookup::InLibrary(library.into());
            };
            let exported = self.sources.file(file).module.and_then(|module| self.db.find(module, functor));
            exported.into_iter().for_each(|exported| self.link(definer, exported));
        }
        Some(self.db.definer(pred))
            .filter(|&definer| self.db[definer].is_defined())
            .map_or(Lookup::Unknown, Lookup::Defined)
    }

    fn install_builtin(&mut self, pred: PredId, index: usize) {
        let builtin = self.catalogue.builtins[index];
        let Body::Prolog(text) = builtin.body else { return self.db[pred].kind = Kind::Native(index) };
        let original = self.pred(atoms::SYSTEM, self.db[pred].functor);
        if !self.db[original].is_defined() {
            let mut at = 0;
            while let Ok(Some(read)) =
                read_term(&mut self.heap, self.db.ops(atoms::SYSTEM), ReadOptions::default(), text, &mut at)
            {
                self.add_system_clause(read.term);
            }
            let mark = |parameter: &str| if parameter.starts_with(':') { atoms::COLON.into() } else { Cell::NIL };
            self.db[original].meta = builtin.signature.contains(":").then(|| builtin.parameters().map(mark).collect());
        }
        self.link(pred, original);
    }

    /// Makes `pred` stand for `target`, unless that would go round in a circle.
    pub fn link(&mut self, pred: PredId, target: PredId) {
        if self.db.definer(target) != pred {
            self.set_kind(pred, Kind::Link(target));
            self.db[target].importers.push(pred);
        }
    }

    pub fn set_kind(&mut self, pred: PredId, kind: Kind) {
        if let Kind::Link(target) = std::mem::replace(&mut self.db[pred].kind, kind) {
            self.db[target].importers.retain(|&importer| importer != pred);
        }
        self.reset(pred);
    }

    /// Drops a predicate's code, so that its next call, from any module, looks again.
    pub fn reset(&mut self, pred: PredId) {
        if let Some(start) = self.entry_mut(pred).code.take() {
            self.program.retired.push(start.address());
            self.program.retired_bytes += self.program.blocks[&start.address()].bytes();
        }
        let mut pending = vec![pred];
        while let Some(pred) = pending.pop() {
            self.entry_mut(pred).run(Machine::resolve);
            pending.extend(&self.db[pred].importers);
        }
    }

    #[inline]
    pub(super) fn clauses_changed(&mut self, pred: PredId) {
        let entry = self.entry_mut(pred);
        entry.calls = 0;
        if entry.code.is_some() {
            self.reset(pred);
        }
    }

    /// Frees the retired code that no word on the stack points into.
    pub(super) fn sweep_code(&mut self) {
        if self.program.retired.is_empty() {
            return;
        }
        self.disarm_wake_point();
        let mut retired = std::mem::take(&mut self.program.retired);
        retired.sort_unstable();
        let mut in_use = vec![false; retired.len()];
        for address in self.stack_words().map(|word| word.0 as usize).chain([self.continuation.address()]) {
            if let Some(at) = retired.partition_point(|&start| start <= address).checked_sub(1) {
                in_use[at] |= self.program.blocks[&retired[at]].holds(address);
            }
        }
        for (start, in_use) in retired.into_iter().zip(in_use) {
            if in_use {
                self.program.retired.push(start);
            } else if let Some(block) = self.program.blocks.remove(&start) {
                self.program.bytes -= block.bytes();
            }
        }
        self.program.retired_bytes = 0;
    }

    pub(super) fn clause_at(&self, ip: Ip) -> Option<(PredId, Source)> {
        let block = self.program.block_at(ip)?;
        Some((block.pred, block.source_at(ip)?))
    }

    /// The first call of a predicate, or the first since it changed: decides what its calls will run.
    pub(super) fn resolve(&mut self, pred: PredId) -> Ip {
        if self.debugger.is_on && self.is_watched(pred) { self.call_watched(pred) } else { self.run_definition(pred) }
    }

    /// Later calls go straight to what this one runs, unless the debugger must see them.
    pub(super) fn run_definition(&mut self, pred: PredId) -> Ip {
        let definer = match self.lookup(pred) {
            Lookup::Defined(definer) => definer,
            Lookup::InLibrary(library) => {
                let (library, goal) = (self.atom(&library), self.goal_in_registers(pred));
                let load = self.term("$autoload", &[library]);
                let both = self.compound(atoms::COMMA, &[load, goal]);
                return self.run_body(both, self.db[pred].module, self.mark(self.choice));
            }
            Lookup::Unknown if self.flags.unknown == Unknown::Fail => return FAIL.ip(),
            Lookup::Unknown if self.flags.unknown == Unknown::Warning => {
                let message = format!("unknown procedure {}", self.name_of(self.db[pred].functor));
                self.note_trace();
                self.report(self.place_here(Diagnostic::new(Severity::Warning, message)));
                return FAIL.ip();
            }
            Lookup::Unknown => {
                let indicator = self.qualified_indicator(self.db.definer(pred));
                return self.raise(*existence_error("procedure", indicator), None);
            }
        };
        self.entry_mut(pred).definer = definer;
        let is_watched = self.debugger.is_on && self.is_watched(pred);
        let action: fn(&mut Machine, PredId) -> Ip = match self.db[definer].kind {
            Kind::Native(index) => match self.catalogue.builtins[index].body {
                Body::Call => |m, pred| m.call_closure(m.x[0], m.db[pred].module, m.db[pred].functor.arity() - 1),
                Body::Construct => Machine::run_construct,
                body => {
                    self.entry_mut(pred).body = body;
                    Machine::run_builtin
                }
            },
            Kind::Host(_) => |m, pred| match m.db[m.entry(pred).definer].kind {
                Kind::Host(index) => m.run_native(pred, |m| m.run_host(index)),
                _ => FAIL.ip(),
            },
            _ if self.db[definer].meta.is_some() => Machine::run_meta_predicate,
            _ => match self.code_if_worthwhile(definer) {
                Some(code) if is_watched => return code,
                Some(code) => {
                    self.entry_mut(pred).target = code;
                    return code;
                }
                None => |m, pred| m.run_clauses(m.entry(pred).definer),
            },
        };
        if is_watched {
            return action(self, pred);
        }
        self.entry_mut(pred).run(action);
        self.entry(pred).target
    }

    /// `Name/Arity`, with its module unless that is `user`.
    pub fn qualified_indicator(&mut self, pred: PredId) -> Cell {
        let (module, functor) = (self.db[pred].module, self.db[pred].functor);
        let indicator = self.indicator(functor);
        if module == atoms::USER { indicator } else { self.qualify(indicator, module) }
    }

    fn run_builtin(&mut self, pred: PredId) -> Ip {
        let body = self.entry(pred).body;
        self.run_native(pred, |m| match body {
            Body::Inline(run) => run(m).map(Flow::from),
            Body::Control(run) => run(m),
            _ => Ok(Flow::Fail),
        })
    }

    fn run_meta_predicate(&mut self, pred: PredId) -> Ip {
        let definer = self.entry(pred).definer;
        self.qualify_goal_arguments(definer, self.db[pred].module);
        self.code_if_worthwhile(definer).unwrap_or_else(|| self.run_clauses(definer))
    }

    /// Gives the goal arguments in the registers the caller's module.
    #[inline]
    pub(super) fn qualify_goal_arguments(&mut self, definer: PredId, module: Atom) {
        for (register, &mark) in self.x.iter_mut().zip(self.db[definer].meta.iter().flatten()) {
            if mark.as_int().is_some()
                || matches!(mark.as_atom(), Some(atoms::COLON | atoms::CARET | atoms::INT_DIVIDE))
            {
                *register = self.heap.qualify(*register, module);
            }
        }
    }

    /// Interprets a predicate, and compiles it once it has been called often enough unchanged to repay that.
    #[inline]
    fn run_clauses(&mut self, pred: PredId) -> Ip {
        let entry = self.entry_mut(pred);
        entry.calls += 1;
        if entry.calls.is_multiple_of(256) && self.is_worth_compiling(pred) {
            self.reset(pred);
        }
        self.iterate(pred, Purpose::Call)
    }

    fn is_worth_compiling(&self, pred: PredId) -> bool {
        let (clauses, entry) = (&self.db[pred].clauses, self.entry(pred));
        let is_settled = self.db[pred].kind == Kind::Static || clauses.rules() > 0 && !entry.was_compiled;
        clauses.len() <= if clauses.rules() * 8 > clauses.len() { MAX_COMPILED_CLAUSES } else { MAX_COMPILED_FACTS }
            && (is_settled || entry.calls > 200 * (clauses.len() + 4))
    }

    #[inline]
    fn code_if_worthwhile(&mut self, pred: PredId) -> Option<Ip> {
        self.entry(pred).code.or_else(|| self.is_worth_compiling(pred).then(|| self.compile(pred)))
    }

    fn compile(&mut self, pred: PredId) -> Ip {
        let clauses: Vec<(Record, Source)> =
            self.db[pred].clauses.iter().map(|(_, clause)| (clause.record.clone(), clause.source)).collect();
        let (module, arity) = (self.db[pred].module, self.db[pred].functor.arity());
        let code = compile::compile(self, module, arity, &clauses);
        let block = assemble(self, pred, code);
        let start = block.start();
        self.program.bytes += block.bytes();
        self.program.blocks.insert(start.address(), block);
        let entry = self.entry_mut(pred);
        (entry.code, entry.was_compiled) = (Some(start), true);
        start
    }
}

impl compile::Program for Machine {
    fn heap(&mut self) -> &mut Heap {
        &mut self.heap
    }

    fn callee(&mut self, module: Atom, functor: Functor) -> Callee {
        let pred = self.pred(module, functor);
        let builtin = self.builtin_index(functor).map(|index| self.catalogue.builtins[index]).filter(|_| {
            match self.db[pred].kind {
                Kind::Undefined => self.inherited(module, functor).is_none(),
                Kind::Native(_) => true,
                _ => self.db[self.db.definer(pred)].module == atoms::SYSTEM,
            }
        });
        Callee {
            pred,
            builtin: builtin.map(|builtin| builtin.name),
            is_inline: builtin.is_some_and(|builtin| matches!(builtin.body, Body::Inline(_))),
        }
    }

    fn is_evaluable(&mut self, functor: Functor) -> bool {
        self.function(functor).is_some()
    }
}
