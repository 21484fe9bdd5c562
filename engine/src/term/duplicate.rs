//! Copying a term on the heap. What is one term in the original is one in the copy, which `setarg/3` can tell.

use super::{Cell, Heap, Tag};

/// Working memory for more parts than this is given back after a copy.
const MOST_KEPT: usize = 1 << 12;
/// So many lists are first tested for being ground, which is far quicker than finding that out by copying.
const MOST_LIST_TESTS: usize = 4;

/// What a copy makes anew.
#[derive(Clone, Copy, PartialEq)]
pub enum Renew {
    /// Ground parts are shared with the original.
    Variables,
    /// As `Variables`, and the new ones have no attributes.
    PlainVariables,
    Everything,
}

/// Its numbers are indexes of cells, kept small because there may be as many as the heap has terms.
#[derive(Default)]
pub struct Copier {
    /// At the start of each compound term that has been met, the start of its copy. Elsewhere zero.
    copies: Vec<u32>,
    /// Where those terms start.
    met: Vec<u32>,
    /// For each copy that is under way: the cell that holds it, and the start of its original.
    open: Vec<(u32, u32)>,
}

enum Top {
    Done(Cell),
    /// Its parts are still those of the original.
    Open(Cell),
}

impl Heap {
    /// `None` if the copy would take more than `most_cells`.
    #[inline]
    pub fn duplicate(&mut self, term: Cell, renew: Renew, most_cells: usize) -> Option<Cell> {
        let term = self.follow(term);
        if !term.is_var() && !term.is_compound() || renew != Renew::Everything && self.is_ground(term) {
            return Some(term);
        }
        let (mark, root) = (self.mark(), self.extend(&[term]));
        if self.copier.copies.len() < root {
            // Fresh zeroes cost nothing until they are written.
            self.copier.copies = vec![0; self.capacity()];
        }
        let is_whole = self.copy_depth_first(root, renew, root.saturating_add(most_cells));
        self.forget_copy();
        if !is_whole {
            self.release(mark);
        }
        is_whole.then(|| self.at(root))
    }

    /// Each part of a copy starts as the original's, and is replaced in its turn.
    fn copy_depth_first(&mut self, root: usize, renew: Renew, most: usize) -> bool {
        let mut next = Some(root);
        let mut tests_left = if renew == Renew::Everything { 0 } else { MOST_LIST_TESTS };
        while let Some(mut hole) = next.filter(|_| self.len() <= most) {
            let part = self.at(hole);
            if tests_left > 0 && self.starts_inner_list(part) {
                tests_left -= 1;
                if self.is_ground(part) {
                    self.cells_mut()[hole] = part;
                    next = self.next_hole(hole, root, renew);
                    continue;
                }
            }
            match self.copy_top(part, hole, root, renew) {
                Top::Done(copy) => self.cells_mut()[hole] = copy,
                Top::Open(copy) => {
                    self.cells_mut()[hole] = copy;
                    self.copier.open.push((hole as u32, part.index() as u32));
                    // The turn to the next part then finds the first.
                    hole = self.parts(copy).start - 1;
                }
            }
            next = self.next_hole(hole, root, renew);
        }
        next.is_none()
    }

    /// Whether the next part is a list, and belongs to a term that is not one.
    #[inline]
    fn starts_inner_list(&self, part: Cell) -> bool {
        let is_in_list = |&(holder, _): &(u32, u32)| self.cells()[holder as usize].is(Tag::List);
        part.is(Tag::List) && !self.copier.open.last().is_none_or(is_in_list)
    }

    /// While the copy lasts, each variable that has been met is bound to its own copy.
    #[inline]
    fn copy_top(&mut self, part: Cell, hole: usize, root: usize, renew: Renew) -> Top {
        if part.is_compound() {
            return self.copy_compound(part);
        } else if !part.is_var() || part.index() >= root {
            return Top::Done(part);
        }
        let has_attributes = part.is(Tag::Attributed) && renew != Renew::PlainVariables;
        let copy = match has_attributes {
            true => self.attributed_var(self.cells()[part.index() + 1]),
            false => Cell::pointer(Tag::Ref, hole),
        };
        self.cells_mut()[part.index()] = copy;
        self.copied.push(part);
        if has_attributes { Top::Open(copy) } else { Top::Done(copy) }
    }

    #[inline]
    fn copy_compound(&mut self, term: Cell) -> Top {
        if let known @ 1.. = self.copier.copies[term.index()] {
            return Top::Done(Cell::pointer(term.tag(), known as usize));
        }
        let start = self.extend_from_within(term.index()..self.parts(term).end);
        self.charge(self.len() - start);
        self.copier.copies[term.index()] = start as u32;
        self.copier.met.push(term.index() as u32);
        Top::Open(Cell::pointer(term.tag(), start))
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
            let &(holder, original) = self.copier.open.last()?;
            let copy = self.cells()[holder as usize];
            let parts = self.parts(copy);
            if hole + 1 < parts.end {
                return Some(hole + 1);
            }
            self.copier.open.pop();
            hole = holder as usize;
            let is_new = |part: &Cell| part.is_pointer() && part.index() >= root;
            if renew != Renew::Everything && copy.is_compound() && !self.cells()[parts].iter().any(is_new) {
                self.cells_mut()[hole] = Cell::pointer(copy.tag(), original as usize);
                self.copier.copies[original as usize] = original;
                self.top = copy.index() * 8;
            }
        }
    }

    fn forget_copy(&mut self) {
        self.unbind_copied();
        let copier = &mut self.copier;
        if copier.met.len() > MOST_KEPT.max(copier.copies.len() / MOST_KEPT) {
            *copier = Copier::default();
        }
        copier.met.drain(..).for_each(|start| copier.copies[start as usize] = 0);
        copier.open.clear();
    }

    /// Frees the variables that a copy has marked.
    pub(super) fn unbind_copied(&mut self) {
        while let Some(var) = self.copied.pop() {
            self.cells_mut()[var.index()] = var;
        }
        if self.copied.capacity() > MOST_KEPT {
            self.copied = Vec::new();
        }
    }
}
