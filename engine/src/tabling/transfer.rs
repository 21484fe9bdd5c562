//! Between terms on the heap and the values of the tables.
//!
//! A large ground term that has been loaded stays on the heap, and is known again by its address. So a call that
//! passes on the tail of a long list costs no more than one that passes a number.

use super::terms::{Summary, Terms, is_node};
use crate::term::{Cell, Collection, Functor, Heap, Tag};
use rustc_hash::FxHashMap;

/// A term of fewer cells is cheaper to copy each time than to keep track of.
const LARGE: u8 = 48;

#[derive(Default)]
pub struct Transfer {
    pub(super) terms: Terms,
    /// By address, which the collector keeps in order.
    copies: Vec<Loaded>,
    /// The program changes terms in place, and would see that two of them are one.
    is_sharing_forbidden: bool,
    /// The compound terms that are being stored, each with the place of its functor among the values.
    open: Vec<(Cell, usize)>,
    /// The cells of the heap that still hold values.
    holes: Vec<usize>,
}

struct Loaded {
    term: Cell,
    value: Cell,
}

/// Terms that have been stored together.
#[derive(Default)]
pub struct Row {
    pub values: Vec<Cell>,
    /// By number, their variables on the heap.
    pub variables: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub enum Unstorable {
    Attributed,
    Cyclic,
}

impl Row {
    /// The value of a followed term that needs no node. A variable that has been met holds its number meanwhile, under
    /// a tag that no term has.
    #[inline(always)]
    fn simple(&mut self, heap: &mut Heap, term: Cell) -> Option<Cell> {
        match term.tag() {
            Tag::Int | Tag::Atom => Some(term),
            Tag::Header => Some(Cell::pointer(Tag::Ref, term.index())),
            Tag::Ref => {
                heap.cells_mut()[term.index()] = Cell::pointer(Tag::Header, self.variables.len());
                self.variables.push(term);
                Some(Cell::pointer(Tag::Ref, self.variables.len() - 1))
            }
            _ => None,
        }
    }
}

impl Transfer {
    #[inline(always)]
    pub fn store(
        &mut self,
        heap: &mut Heap,
        terms: impl Iterator<Item = Cell>,
        row: &mut Row,
    ) -> Result<(), Unstorable> {
        row.values.clear();
        row.variables.clear();
        let mut result = Ok(());
        for term in terms {
            let term = heap.follow(term);
            match row.simple(heap, term) {
                Some(value) => row.values.push(value),
                None => result = result.and_then(|()| self.store_parts(heap, term, row)),
            }
        }
        row.variables.iter().for_each(|&variable| heap.cells_mut()[variable.index()] = variable);
        result
    }

    /// Stores a term from the inside out, and pushes its value.
    #[inline(never)]
    fn store_parts(&mut self, heap: &mut Heap, mut term: Cell, row: &mut Row) -> Result<(), Unstorable> {
        // A tree has fewer parts than the heap has cells. Past that, the term shares parts, which are then remembered.
        let (mut parts, mut stored) = (0, FxHashMap::default());
        // Without a cycle no term is open twice, and none has twice as many values as cells.
        let most_values = row.values.len() + 2 * heap.len();
        self.open.clear();
        loop {
            parts += 1;
            if let Some(value) = row.simple(heap, term).or_else(|| self.value_of_copy(term)) {
                row.values.push(value);
            } else if let Some(&value) = stored.get(&term) {
                row.values.push(value);
            } else if let Some(functor) = heap.functor(term) {
                if row.values.len() > most_values {
                    return Err(Unstorable::Cyclic);
                }
                self.open.push((term, row.values.len()));
                row.values.push(functor.0);
            } else if term.is(Tag::Boxed) {
                parts += heap.box_cells(term).len();
                row.values.push(self.terms.add(Tag::Boxed, heap.box_cells(term)));
            } else {
                return Err(Unstorable::Attributed);
            }
            term = loop {
                let Some(&(outer, start)) = self.open.last() else {
                    heap.charge(parts);
                    return Ok(());
                };
                if let Some(&arg) = heap.args(outer).get(row.values.len() - start - 1) {
                    break heap.follow(arg);
                }
                let value = self.terms.add(outer.tag(), &row.values[start..]);
                row.values.truncate(start);
                row.values.push(value);
                self.open.pop();
                if parts > heap.len() {
                    stored.insert(outer, value);
                }
            };
        }
    }

    /// The value that a followed term was loaded from, if it has been kept.
    #[inline]
    pub fn value_of_copy(&self, term: Cell) -> Option<Cell> {
        if !is_node(term) || term.index() > self.copies.last()?.term.index() {
            return None;
        }
        let found = self.copies.binary_search_by_key(&term.index(), |copy| copy.term.index()).ok()?;
        Some(&self.copies[found]).filter(|copy| copy.term == term).map(|copy| copy.value)
    }

    /// Whether loading the value may give a term that is known again by its address.
    #[inline]
    pub fn is_worth_loading(&self, value: Cell) -> bool {
        self.terms.summary(value).size >= LARGE && !self.is_sharing_forbidden
    }

    /// The term that a value stands for, unless it needs more than `most_cells`. `variables` are those that have
    /// been made so far, by number.
    pub fn load(&mut self, heap: &mut Heap, value: Cell, variables: &mut Vec<Cell>, most_cells: usize) -> Option<Cell> {
        let (mark, start, copies) = (heap.mark(), heap.len(), self.copies.len());
        let term = self.load_node(heap, value, variables);
        while let Some(hole) = self.holes.pop() {
            if heap.len() - start > most_cells {
                self.holes.clear();
                self.copies.truncate(copies);
                heap.release(mark);
                return None;
            }
            let part = self.load_node(heap, heap.cells()[hole], variables);
            heap.cells_mut()[hole] = part;
        }
        if self.copies.len() > copies {
            heap.freeze();
        }
        heap.charge(heap.len() - start);
        Some(term)
    }

    /// Leaves its arguments among the holes.
    #[inline(always)]
    fn load_node(&mut self, heap: &mut Heap, value: Cell, variables: &mut Vec<Cell>) -> Cell {
        if value.is_immediate() {
            return value;
        } else if value.is_var() {
            variables.extend((variables.len()..=value.index()).map(|_| heap.var()));
            return variables[value.index()];
        }
        let summary = self.terms.summary(value);
        let is_kept = summary.is_ground && self.is_worth_loading(value);
        if is_kept && let Some(copy) = self.copies.get(summary.copy as usize).filter(|copy| copy.value == value) {
            return copy.term;
        }
        let body = self.terms.body(value);
        let term = Cell::pointer(value.tag(), heap.extend(&body[usize::from(body[0] == Functor::LIST.0)..]));
        if value.is_compound() {
            let args = (heap.first_arg(term)..).zip(&body[1..]);
            self.holes.extend(args.filter(|(_, arg)| !arg.is_immediate()).map(|(hole, _)| hole));
        }
        if is_kept {
            self.terms.set_summary(value, Summary { copy: self.copies.len() as u32, ..summary });
            self.copies.push(Loaded { term, value });
        }
        term
    }

    pub fn forbid_sharing(&mut self) {
        self.is_sharing_forbidden = true;
        self.forget_copies();
    }

    /// Before a term is changed in place: it may be a part of a copy.
    #[inline]
    pub fn heed_update(&mut self, heap: &Heap, term: Cell) {
        if self.copies.first().is_some_and(|first| first.term.index() <= term.index()) && heap.is_frozen(term) {
            self.forget_copies();
        }
    }

    pub fn forget_copies(&mut self) {
        self.copies = Vec::new();
    }

    /// Forgets only the copies that are garbage. The others would have to be loaded again, near the memory limit for
    /// every answer.
    pub fn keep_reached_copies(&mut self, collection: &Collection) {
        self.copies.retain(|copy| collection.has_reached(copy.term));
        for (place, copy) in (0..).zip(&self.copies) {
            self.terms.set_summary(copy.value, Summary { copy: place, ..self.terms.summary(copy.value) });
        }
    }

    /// Visits the copies that a collection may move. They are roots of a minor one.
    pub fn each_young_copy(&mut self, collection: &Collection) -> impl Iterator<Item = &mut Cell> + use<'_> {
        let old = self.copies.partition_point(|copy| !collection.is_young(copy.term));
        self.copies[old..].iter_mut().map(|copy| &mut copy.term)
    }

    pub fn bytes(&self) -> usize {
        self.terms.bytes() + size_of_val(&self.copies[..])
    }
}
