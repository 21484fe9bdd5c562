//! Modules, predicates and their clauses.

mod clauses;
mod cursor;
mod facts;
mod index;
mod paths;
mod sieve;
mod sources;

pub use clauses::Clauses;
pub use cursor::{Cursor, Goal};
pub use facts::Matches;
pub use index::{Index, Key};
pub use paths::Reading;
pub use sources::{Loading, Site, SourceFile, Sources};

use crate::code::PredId;
use crate::syntax::Ops;
use crate::tabling::Tabling;
use crate::term::{Atom, Atoms, Cell, Functor, Heap, Store, atoms};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

const RECENT_NAMES: usize = 128;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Undefined,
    Static,
    Dynamic,
    /// Stands for a predicate of another module, which was imported or found by a call.
    Link(PredId),
    /// The built-in at this index of the catalogue, in Rust.
    Native(usize),
    Host(usize),
}

#[derive(Clone)]
pub struct Pred {
    pub functor: Functor,
    pub module: Atom,
    pub kind: Kind,
    pub clauses: Clauses,
    /// The predicates that link to this one.
    pub importers: Vec<PredId>,
    /// From `meta_predicate/1`: each argument's mark.
    pub meta: Option<Box<[Cell]>>,
    pub tabling: Option<Arc<Tabling>>,
    /// The file that defines it, or zero.
    pub file: u32,
    pub is_discontiguous: bool,
    pub is_multifile: bool,
    /// From `det/1`: a call must have exactly one answer.
    pub is_det: bool,
    /// From `module_transparent/1`: its goals work on the caller's module.
    pub is_transparent: bool,
    /// For a predicate of `=>` rules, the slot and order of the clause that raises an error if none matches.
    pub closing_clause: Option<(u32, i64)>,
}

impl Pred {
    pub fn is_defined(&self) -> bool {
        !matches!(self.kind, Kind::Undefined | Kind::Link(_))
    }

    /// Gives the goal arguments of a meta-predicate the caller's module.
    #[inline]
    pub fn qualify_goals(&self, heap: &mut Heap, args: &mut [Cell], caller: Atom) {
        for (arg, &mark) in args.iter_mut().zip(self.meta.iter().flatten()) {
            if mark.as_int().is_some()
                || matches!(mark.as_atom(), Some(atoms::COLON | atoms::CARET | atoms::INT_DIVIDE))
            {
                *arg = heap.qualify(*arg, caller);
                if heap.functor(heap.arg(*arg, 1)) == Some(Functor::COLON) {
                    let (plain, innermost) = heap.strip_module(*arg, caller);
                    *arg = heap.qualify(plain, innermost);
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Module {
    pub exports: IndexMap<Functor, (), FxBuildHasher>,
    pub exported_ops: Vec<(Atom, crate::syntax::ops::Op)>,
    /// Its operators, once they differ from those of `user`.
    pub ops: Option<Ops>,
    pub file: u32,
    /// The module that a unit of tests stands in, whose predicates it sees before those of `user`.
    pub outer: Option<Atom>,
    /// A library does not see `user`.
    pub is_library: bool,
    /// It is a library of tamm's own, not of the host's.
    pub is_bundled: bool,
}

#[derive(Clone)]
pub struct Db {
    preds: Vec<Pred>,
    by_name: FxHashMap<(Atom, Functor), PredId>,
    /// Some of those, each in the one place that its name picks, where it is found in a single step.
    recent: Box<[std::cell::Cell<(Atom, Functor, PredId)>; RECENT_NAMES]>,
    pub modules: IndexMap<Atom, Module, FxBuildHasher>,
    /// What the predicates, their clauses and indexes, and the operators take.
    pub bytes: usize,
}

impl Db {
    /// What a predicate costs before it has clauses.
    const PRED_BYTES: usize = 512;

    pub fn new(atoms: &mut Atoms) -> Db {
        let ops = Ops::standard(atoms);
        let system = Module { is_library: true, is_bundled: true, ops: Some(ops.clone()), ..Module::default() };
        let user = Module { ops: Some(ops), ..Module::default() };
        let modules = [(atoms::USER, user), (atoms::SYSTEM, system)].into_iter().collect();
        let recent = Box::new(std::array::from_fn(|_| (atoms::USER, Functor(Cell::NIL), PredId(0)).into()));
        Db { preds: Vec::new(), by_name: FxHashMap::default(), recent, modules, bytes: 0 }
    }

    #[inline]
    pub fn find(&self, module: Atom, functor: Functor) -> Option<PredId> {
        let place = &self.recent[(functor.name().0 as usize * 5 + functor.arity() + module.0 as usize) % RECENT_NAMES];
        let (own_module, own_functor, pred) = place.get();
        if own_module == module && own_functor == functor {
            return Some(pred);
        }
        self.by_name.get(&(module, functor)).copied().inspect(|&pred| place.set((module, functor, pred)))
    }

    /// Adds an undefined predicate.
    pub fn add(&mut self, atoms: &mut Atoms, module: Atom, functor: Functor) -> PredId {
        let id = PredId(self.preds.len() as u32);
        atoms.pin(functor.name());
        self.module(atoms, module);
        let clauses = Clauses::new(functor.arity());
        self.preds.push(Pred {
            functor,
            module,
            kind: Kind::Undefined,
            clauses,
            importers: Vec::new(),
            meta: None,
            tabling: None,
            file: 0,
            is_discontiguous: false,
            is_multifile: false,
            is_det: false,
            is_transparent: false,
            closing_clause: None,
        });
        self.by_name.insert((module, functor), id);
        self.bytes += Db::PRED_BYTES;
        id
    }

    pub fn module(&mut self, atoms: &mut Atoms, name: Atom) -> &mut Module {
        self.modules.entry(atoms.pin(name)).or_default()
    }

    pub fn is_library(&self, module: Atom) -> bool {
        self.modules.get(&module).is_some_and(|module| module.is_library)
    }

    pub fn ops(&self, module: Atom) -> &Ops {
        let own = |name: Atom| self.modules.get(&name)?.ops.as_ref();
        let parent = || if self.is_library(module) { atoms::SYSTEM } else { atoms::USER };
        own(module).or_else(|| own(parent())).expect("user and system have operators")
    }

    /// The predicate, and all that are linked to it.
    pub fn with_importers(&self, pred: PredId) -> impl Iterator<Item = PredId> {
        let mut pending = vec![pred];
        std::iter::from_fn(move || pending.pop().inspect(|&pred| pending.extend(&self[pred].importers)))
    }

    /// Follows links to the predicate that has, or would have, the clauses.
    #[inline]
    pub fn definer(&self, mut pred: PredId) -> PredId {
        while let Kind::Link(target) = self[pred].kind {
            pred = target;
        }
        pred
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = PredId> + use<> {
        (0..self.preds.len() as u32).map(PredId)
    }

    /// Works on a predicate's clauses, and keeps the count of bytes true.
    #[inline]
    pub fn with_clauses<T>(&mut self, pred: PredId, work: impl FnOnce(&mut Clauses) -> T) -> T {
        let clauses = &mut self.preds[pred.0 as usize].clauses;
        let before = clauses.bytes();
        let result = work(clauses);
        self.bytes = self.bytes + clauses.bytes() - before;
        result
    }
}

impl std::ops::Index<PredId> for Db {
    type Output = Pred;

    #[inline]
    fn index(&self, id: PredId) -> &Pred {
        &self.preds[id.0 as usize]
    }
}

impl std::ops::IndexMut<PredId> for Db {
    #[inline]
    fn index_mut(&mut self, id: PredId) -> &mut Pred {
        &mut self.preds[id.0 as usize]
    }
}

impl Store for Db {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.preds.iter().flat_map(|pred| pred.clauses.records()).for_each(|record| visit(record.cells()));
        true
    }
}
