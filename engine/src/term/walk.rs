//! Reading terms. Nothing here recurses, and everything ends on cyclic terms.

use super::cell::BoxKind;
use super::fault::{instantiation_error, type_error};
use super::{Atom, Cell, Functor, Heap, Number, Result, Tag, View};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// The work that a traversal has put off. Shallow terms need no allocation.
pub type Pending<T> = smallvec::SmallVec<[T; 8]>;

/// Guards a traversal against cycles and exponential sharing.
///
/// A tree has fewer nodes than the heap has cells, so until that many are met nothing is remembered.
pub struct Visits<K> {
    free: usize,
    seen: Option<Box<FxHashSet<K>>>,
}

impl<K: Hash + Eq> Visits<K> {
    #[inline]
    pub fn new(heap: &Heap) -> Visits<K> {
        Visits { free: heap.len(), seen: None }
    }

    #[inline]
    pub fn is_new(&mut self, key: K) -> bool {
        if self.free == 0 {
            return self.remember(key);
        }
        self.free -= 1;
        true
    }

    #[cold]
    fn remember(&mut self, key: K) -> bool {
        self.seen.get_or_insert_default().insert(key)
    }
}

impl Heap {
    /// The functor of a followed compound term.
    #[inline(always)]
    pub fn functor(&self, term: Cell) -> Option<Functor> {
        match term.tag() {
            Tag::Struct => Some(Functor(self.cells()[term.index()])),
            Tag::List => Some(Functor::LIST),
            _ => None,
        }
    }

    /// The functor of a followed compound term or atom.
    #[inline(always)]
    pub fn callable(&self, term: Cell) -> Option<Functor> {
        self.functor(term).or_else(|| Some(Functor::new(term.as_atom()?, 0)))
    }

    pub fn require_callable(&self, term: Cell) -> Result<Functor> {
        self.callable(term).ok_or_else(|| type_error("callable", term))
    }

    /// The name and arity of a followed compound term or atom.
    pub fn shape(&self, term: Cell) -> Option<(&str, usize)> {
        self.callable(term).map(|functor| (self.atoms.text(functor.name()), functor.arity()))
    }

    /// The index of a compound term's first argument.
    #[inline(always)]
    pub fn first_arg(&self, term: Cell) -> usize {
        term.index() + term.is(Tag::Struct) as usize
    }

    /// An argument, counted from zero and followed.
    #[inline(always)]
    pub fn arg(&self, term: Cell, position: usize) -> Cell {
        self.at(self.first_arg(term) + position)
    }

    /// The arguments as they stand, not followed. Only a compound term has any.
    #[inline(always)]
    pub fn args(&self, term: Cell) -> &[Cell] {
        match self.functor(term) {
            Some(functor) => &self.cells()[self.first_arg(term)..][..functor.arity()],
            None => &[],
        }
    }

    /// For two followed compound terms with one functor: where the arguments of each start, and how many there are.
    #[inline(always)]
    pub(super) fn paired_args(&self, a: Cell, b: Cell) -> Option<(usize, usize, usize)> {
        if a.is(Tag::List) && b.is(Tag::List) {
            return Some((a.index(), b.index(), 2));
        } else if !a.is(Tag::Struct) || !b.is(Tag::Struct) {
            return None;
        }
        let functor = self.cells()[a.index()];
        (functor == self.cells()[b.index()]).then(|| (a.index() + 1, b.index() + 1, Functor(functor).arity()))
    }

    /// The followed arguments of a term, if it has this binary functor.
    #[inline(always)]
    pub fn split(&self, term: Cell, functor: Functor) -> Option<(Cell, Cell)> {
        (self.functor(term) == Some(functor)).then(|| (self.arg(term, 0), self.arg(term, 1)))
    }

    pub fn as_number(&self, term: Cell) -> Option<Number> {
        if let View::Number(number) = self.view(term) { Some(number) } else { None }
    }

    pub fn atom_text(&self, term: Cell) -> Option<&str> {
        term.as_atom().map(|atom| self.atoms.text(atom))
    }

    pub fn is_integer(&self, term: Cell) -> bool {
        term.is(Tag::Int) || matches!(self.box_kind(term), Some(BoxKind::Positive | BoxKind::Negative))
    }

    /// What tells terms apart in an index: the constant, the functor or the box header. Variables have none.
    #[inline(always)]
    pub fn key(&self, term: Cell) -> Option<Cell> {
        super::record::key_in(self.cells(), term)
    }

    /// Takes `Module:` prefixes off a term; the innermost wins.
    #[inline(always)]
    pub fn strip_module(&self, term: Cell, mut module: Atom) -> (Cell, Atom) {
        let mut term = self.follow(term);
        let mut steps = 0;
        while let Some((prefix, inner)) = self.split(term, Functor::COLON)
            && let Some(name) = prefix.as_atom()
            && steps < self.len()
        {
            (term, module, steps) = (inner, name, steps + 1);
            self.charge(1);
        }
        (term, module)
    }

    /// Counts a list's cells and returns what ends it. A cyclic list ends in a list cell.
    pub fn skip_list(&self, list: Cell) -> (usize, Cell) {
        let (mut length, mut rest, most) = (0, self.follow(list), self.len());
        while rest.is(Tag::List) && length < most {
            (length, rest) = (length + 1, self.at(rest.index() + 1));
        }
        self.charge(length);
        (length, rest)
    }

    /// The followed elements of a proper list.
    pub fn items(&self, list: Cell) -> Result<Vec<Cell>> {
        self.elements(list).map(Iterator::collect)
    }

    #[inline]
    pub fn elements(&self, list: Cell) -> Result<impl ExactSizeIterator<Item = Cell>> {
        let (length, end) = self.skip_list(list);
        let mut rest = self.follow(list);
        if end != Cell::NIL {
            return Err(if end.is_var() { instantiation_error() } else { type_error("list", rest) });
        }
        let next = move |_| {
            let item = self.at(rest.index());
            rest = self.at(rest.index() + 1);
            item
        };
        Ok((0..length).map(next))
    }

    /// Shows `visit` the followed subterms, depth first from the left, until it returns false.
    #[inline]
    pub fn all_subterms(&self, term: Cell, mut visit: impl FnMut(Cell) -> bool) -> bool {
        let (mut pending, mut visits) = (Pending::new(), Visits::new(self));
        let mut cells = std::slice::from_ref(&term);
        loop {
            let Some((&first, rest)) = cells.split_first() else {
                let Some(next) = pending.pop() else { return true };
                cells = next;
                continue;
            };
            let cell = self.follow(first);
            if !visit(cell) {
                return false;
            }
            cells = rest;
            if cell.is_compound() && visits.is_new(cell) {
                if !rest.is_empty() {
                    pending.push(rest);
                }
                cells = self.args(cell);
                self.charge(cells.len());
            }
        }
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        self.all_subterms(term, |cell| !cell.is_var())
    }

    /// The distinct variables, in order of first appearance.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        const FEW: usize = 16;
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        self.all_subterms(term, |cell| {
            if cell.is_var()
                && !found[..found.len().min(FEW)].contains(&cell)
                && (found.len() < FEW || seen.insert(cell))
            {
                found.push(cell);
            }
            true
        });
        found
    }

    /// Whether the term, written out as a tree, has at most this many nodes.
    pub fn is_smaller_than(&self, term: Cell, mut nodes: usize) -> bool {
        let mut pending = vec![term];
        while let Some(next) = pending.pop() {
            let args = self.args(self.follow(next));
            let Some(left) = nodes.checked_sub(args.len()) else { return false };
            nodes = left;
            self.charge(args.len());
            pending.extend(args.iter().filter(|arg| !arg.is_immediate()));
        }
        true
    }

    /// The compound subterms that contain themselves, enough of them to break every cycle.
    pub fn cycles(&self, term: Cell) -> Vec<Cell> {
        if !self.follow(term).is_compound() || self.is_smaller_than(term, self.len()) {
            return Vec::new();
        }
        #[derive(PartialEq)]
        enum State {
            Open,
            OpenAndReported,
            Closed,
        }
        let (mut found, mut states) = (Vec::new(), FxHashMap::default());
        let mut pending = vec![(self.follow(term), false)];
        while let Some((cell, leaving)) = pending.pop() {
            match states.get_mut(&cell) {
                Some(state) if leaving => *state = State::Closed,
                Some(state) if *state == State::Open => {
                    *state = State::OpenAndReported;
                    found.push(cell);
                }
                Some(_) => {}
                None => {
                    states.insert(cell, State::Open);
                    pending.push((cell, true));
                    let args = self.args(cell).iter().rev().map(|&arg| self.follow(arg));
                    pending.extend(args.filter(|arg| arg.is_compound()).map(|arg| (arg, false)));
                }
            }
        }
        found
    }

    /// Copies the compound parts of a term, putting what `replace` gives in place of any subterm but the root.
    /// The replacements must break every cycle.
    pub fn substitute(&mut self, term: Cell, replace: impl Fn(Cell) -> Option<Cell>) -> Cell {
        let mut copies = FxHashMap::default();
        let root = self.extend(&[term]);
        let mut scan = root;
        while scan < self.len() {
            let cell = self.at(scan);
            if let Some(other) = replace(cell).filter(|_| scan > root) {
                self.cells_mut()[scan] = other;
            } else if let Some(functor) = self.functor(cell) {
                let copy = *copies.entry(cell).or_insert_with(|| {
                    let args = self.args(cell).to_vec();
                    self.compound(functor.name(), &args)
                });
                self.cells_mut()[scan] = copy;
            }
            scan += 1;
        }
        self.at(root)
    }

    /// Replaces each cycle by a fresh variable, and returns the finite term with what each variable stands for.
    pub fn break_cycles(&mut self, term: Cell) -> (Cell, Vec<(Cell, Cell)>) {
        let cycles = self.cycles(term);
        if cycles.is_empty() {
            return (term, Vec::new());
        }
        let names: FxHashMap<Cell, Cell> = cycles.iter().map(|&cycle| (cycle, self.var())).collect();
        let replace = |cell| names.get(&cell).copied();
        let finite = replace(self.follow(term)).unwrap_or_else(|| self.substitute(term, replace));
        (finite, cycles.iter().map(|cycle| (names[cycle], self.substitute(*cycle, replace))).collect())
    }
}
