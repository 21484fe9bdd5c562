//! Copying a term on the heap. What is one term in the original is one in the copy, which `setarg/3` can tell.

use super::{Cell, Heap, Tag};
use rustc_hash::FxHashMap;

/// Working memory for more compound terms than this is given back after a copy.
const MOST_KEPT: usize = 1 << 10;

/// What a copy makes anew.
#[derive(Clone, Copy, PartialEq)]
pub enum Renew {
    /// Ground parts are shared with the original.
    Variables,
    /// As `Variables`, and the new ones have no attributes.
    PlainVariables,
    Everything,
}

#[derive(Default)]
pub struct Copier {
    /// A bit for each cell of the heap at which a compound term that has been met starts.
    is_met: Vec<u64>,
    /// Those terms, and the attributed variables, each with its copy.
    met: Vec<(Cell, Cell)>,
    /// Positions in `met`. It is filled only when some term is met again, which is rare.
    positions: FxHashMap<Cell, u32>,
    /// For each copy that waits for one of its parts: its position in `met`, and the index of that part.
    open: Vec<(u32, u32)>,
}

impl Copier {
    /// The copy of a compound term that has been met before. Any other is marked.
    #[inline]
    fn find_or_mark(&mut self, term: Cell) -> Option<Cell> {
        let (word, bit) = (&mut self.is_met[term.index() / 64], 1 << (term.index() % 64));
        if *word & bit == 0 {
            *word |= bit;
            return None;
        }
        let known = self.positions.len();
        self.positions.extend(self.met[known..].iter().map(|&(term, _)| term).zip(known as u32..));
        Some(self.met[self.positions[&term] as usize].1)
    }

    fn clear(&mut self) {
        self.met.drain(..).for_each(|(term, _)| self.is_met[term.index() / 64] = 0);
        self.positions.clear();
        if self.met.capacity() > MOST_KEPT {
            (self.met, self.positions, self.open) = Default::default();
        }
    }
}

impl Heap {
    #[inline]
    pub fn duplicate(&mut self, term: Cell, renew: Renew) -> Cell {
        let term = self.follow(term);
        let is_own_copy = !term.is_var() && !term.is_compound() || renew != Renew::Everything && self.is_ground(term);
        if is_own_copy { term } else { self.copy_depth_first(term, renew) }
    }

    /// Each part of a copy starts as the original's, and is replaced in its turn.
    fn copy_depth_first(&mut self, term: Cell, renew: Renew) -> Cell {
        let root = self.extend(&[term]);
        if self.copier.is_met.len() <= root / 64 {
            self.copier.is_met.resize(root / 64 + 1, 0);
        }
        let mut hole = root;
        loop {
            let part = self.at(hole);
            match self.copy_top(part, hole, root, renew) {
                Top::Done(copy) => self.cells_mut()[hole] = copy,
                Top::Open(copy) => {
                    self.cells_mut()[hole] = copy;
                    self.copier.open.push((self.copier.met.len() as u32, hole as u32));
                    self.copier.met.push((part, copy));
                    // The turn to the next part then finds the first.
                    hole = self.parts(copy).start - 1;
                }
            }
            let Some(next) = self.next_hole(hole, root, renew) else { break };
            hole = next;
        }
        while let Some((var, _)) = self.copied.pop() {
            self.cells_mut()[var.index()] = var;
        }
        self.copied.shrink_to(MOST_KEPT);
        self.charge(self.len() - root + self.copier.met.len());
        self.copier.clear();
        self.at(root)
    }

    /// While the copy lasts, each variable that has been met is bound to its own copy.
    #[inline]
    fn copy_top(&mut self, part: Cell, hole: usize, root: usize, renew: Renew) -> Top {
        if part.is_compound() {
            return self.copier.find_or_mark(part).map_or_else(|| Top::Open(self.copy_cells_of(part)), Top::Done);
        } else if !part.is_var() || part.index() >= root {
            return Top::Done(part);
        }
        let has_attributes = part.is(Tag::Attributed) && renew != Renew::PlainVariables;
        let copy = match has_attributes {
            true => self.attributed_var(self.cells()[part.index() + 1]),
            false => Cell::pointer(Tag::Ref, hole),
        };
        self.cells_mut()[part.index()] = copy;
        self.copied.push((part, copy));
        if has_attributes { Top::Open(copy) } else { Top::Done(copy) }
    }

    #[inline]
    fn copy_cells_of(&mut self, compound: Cell) -> Cell {
        let start = self.extend_from_within(compound.index()..self.parts(compound).end);
        Cell::pointer(compound.tag(), start)
    }

    /// Where the arguments of a compound term are, or the attributes of a variable.
    #[inline]
    fn parts(&self, term: Cell) -> std::ops::Range<usize> {
        match self.functor(term) {
            Some(functor) => self.first_arg(term)..self.first_arg(term) + functor.arity(),
            None => term.index() + 1..term.index() + 2,
        }
    }

    /// Closes the copies that `hole` was the last part of. One with nothing new in it gives way to its original.
    #[inline]
    fn next_hole(&mut self, mut hole: usize, root: usize, renew: Renew) -> Option<usize> {
        loop {
            let &(position, outer_hole) = self.copier.open.last()?;
            let (original, copy) = self.copier.met[position as usize];
            let parts = self.parts(copy);
            if hole + 1 < parts.end {
                return Some(hole + 1);
            }
            self.copier.open.pop();
            hole = outer_hole as usize;
            let is_new = |part: &Cell| part.is_pointer() && part.index() >= root;
            if renew != Renew::Everything && copy.is_compound() && !self.cells()[parts].iter().any(is_new) {
                (self.cells_mut()[hole], self.copier.met[position as usize].1) = (original, original);
                self.top = copy.index() * 8;
            }
        }
    }
}

enum Top {
    Done(Cell),
    /// Its parts are still those of the original.
    Open(Cell),
}
