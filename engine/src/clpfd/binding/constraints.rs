//! A constraint is the term `'$constraint'(Retired, Link, Kind, Arguments...)`.
//!
//! `Retired` is a variable, bound once the constraint can prune no more. It also keeps `copy_term/2` from sharing the
//! term, and ties together the several copies that `findall/3` makes of it. `Link` is its place in a queue.

use super::queue::IDLE;
use super::solver::{Fallible, Solver, Stop};
use super::variables::Var;
use crate::clpfd::rules::{self, Kind};
use crate::term::{Cell, Functor, Tag, atoms};
use std::num::NonZeroUsize;

pub const RETIRED: usize = 1;
pub const LINK: usize = 2;
pub const KIND: usize = 3;

/// The index of its functor.
#[derive(Clone, Copy, PartialEq)]
pub struct Constraint(NonZeroUsize);

impl Constraint {
    #[inline(always)]
    pub fn at(index: usize) -> Option<Constraint> {
        NonZeroUsize::new(index).map(Constraint)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get()
    }

    pub fn term(self) -> Cell {
        Cell::pointer(Tag::Struct, self.index())
    }
}

/// Takes the first constraint off a list, and gives its cells up to the arguments too.
#[inline(always)]
pub fn next_watcher(cells: &[Cell], list: &mut Cell) -> Option<(Constraint, [Cell; KIND + 1])> {
    let &[term, tail] = cells.get(list.index()..list.index() + 2).filter(|_| list.is(Tag::List))?.first_chunk()?;
    let head = cells.get(term.index()..term.index() + KIND + 1).filter(|_| term.is(Tag::Struct))?.first_chunk()?;
    let is_constraint = Functor(head[0]).name() == atoms::CONSTRAINT && Functor(head[0]).arity() >= KIND;
    *list = tail;
    Some((Constraint::at(term.index()).filter(|_| is_constraint)?, *head))
}

/// A run of arguments on the heap.
#[derive(Clone, Copy)]
pub struct Args {
    start: usize,
    end: usize,
}

impl Args {
    #[inline(always)]
    pub(super) fn of(constraint: Constraint, functor: Cell) -> Args {
        Args { start: constraint.index() + KIND + 1, end: constraint.index() + 1 + Functor(functor).arity() }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// The first so many, and the others.
    pub fn split(self, count: usize) -> (Args, Args) {
        let middle = self.start + count.min(self.len());
        (Args { end: middle, ..self }, Args { start: middle, ..self })
    }
}

impl Solver<'_> {
    /// Makes a constraint that waits on each variable among its arguments, and queues it.
    pub fn add(&mut self, kind: Kind, args: &[Var]) {
        self.m.heap.charge(args.len());
        let term = self.m.heap.open(Functor::new(atoms::CONSTRAINT, KIND + args.len()));
        self.m.heap.var();
        self.m.heap.extend(&[IDLE, Cell::size(kind as usize)]);
        args.iter().for_each(|arg| self.m.heap.push(arg.0));
        for (at, &arg) in args.iter().enumerate() {
            let place = term.index() + KIND + 1 + at;
            self.m.heap.cells_mut()[place] = self.watch(arg, kind.watch(), term).0;
        }
        if let Some(constraint) = Constraint::at(term.index()) {
            self.queue.push(self.m.heap.cells_mut(), constraint);
        }
    }

    pub(super) fn watchers(&self, mut list: Cell) -> impl Iterator<Item = Constraint> {
        let cells = self.m.heap.cells();
        std::iter::from_fn(move || Some(next_watcher(cells, &mut list)?.0)).take(cells.len())
    }

    #[inline(always)]
    pub(super) fn open(&self, constraint: Constraint) -> (Kind, Args) {
        let (cells, at) = (self.m.heap.cells(), constraint.index());
        (Kind::numbered(cells[at + KIND].index()), Args::of(constraint, cells[at]))
    }

    /// A list of constraints, from the first that has not retired.
    #[inline]
    pub(super) fn skip_retired(&self, mut list: Cell) -> Cell {
        for constraint in self.watchers(list) {
            if !self.is_retired(constraint) {
                break;
            }
            list = self.m.heap.arg(list, 1);
        }
        list
    }

    /// What is bound when the constraint retires.
    #[inline(always)]
    pub(super) fn retirement(&self, constraint: Constraint) -> Cell {
        self.m.heap.at(constraint.index() + RETIRED)
    }

    #[inline(always)]
    pub(super) fn is_retired(&self, constraint: Constraint) -> bool {
        !self.retirement(constraint).is_var()
    }

    #[inline]
    pub(super) fn retire(&mut self, constraint: Constraint) {
        if !self.is_retired(constraint) {
            self.m.heap.bind(self.retirement(constraint), Cell::TRUE);
        }
    }

    /// After two variables have become `x`: a constraint that held both is posted anew, and so simplified.
    pub(super) fn merge_repeats(&mut self, watchers: Cell, x: Var) -> Fallible {
        for constraint in self.watchers(watchers).collect::<Vec<_>>() {
            let (kind, args) = self.open(constraint);
            self.toil(args.len())?;
            // A bound variable would be taken for any constant of the same value.
            let is_repeated = self.is_free(x) && self.all_args(args).filter(|&arg| self.is_same(arg, x)).count() > 1;
            if is_repeated && !self.is_retired(constraint) && rules::post_again(self, kind, args)? {
                self.retire(constraint);
            }
        }
        Ok(())
    }

    /// Beyond the end there is nothing that a rule could narrow.
    #[inline(always)]
    pub fn arg(&self, args: Args, at: usize) -> Var {
        Var(if at < args.len() { self.m.heap.cells()[args.start + at] } else { Cell::NIL })
    }

    #[inline(always)]
    pub fn first_args<const N: usize>(&self, args: Args) -> [Var; N] {
        self.m.heap.cells()[args.start..args.end].first_chunk().unwrap_or(&[Cell::NIL; N]).map(Var)
    }

    #[inline(always)]
    pub fn all_args(&self, args: Args) -> impl Iterator<Item = Var> {
        self.m.heap.cells()[args.start..args.end].iter().copied().map(Var)
    }

    /// An argument that is a small constant.
    #[inline(always)]
    pub fn number(&self, args: Args, at: usize) -> Fallible<i64> {
        self.arg(args, at).0.as_int().ok_or(Stop)
    }

    /// For arguments that are by turns a constant, which is given if it is small, and a variable.
    #[inline(always)]
    pub fn pairs(&self, args: Args) -> impl Iterator<Item = (Option<i64>, Var)> {
        self.m.heap.cells()[args.start..args.end].as_chunks().0.iter().map(|&[number, x]| (number.as_int(), Var(x)))
    }

    /// The arguments of an argument that is a compound term.
    pub fn inner_args(&self, args: Args, at: usize) -> Args {
        let term = self.m.heap.follow(self.arg(args, at).0);
        let start = self.m.heap.first_arg(term);
        Args { start, end: start + self.m.heap.args(term).len() }
    }

    /// Changes a constant until backtracking.
    pub fn set_number(&mut self, args: Args, at: usize, value: usize) {
        if at < args.len() {
            self.m.heap.assign(args.start + at, Cell::size(value));
        }
    }

    /// Swaps two constants for good.
    #[inline(always)]
    pub fn swap_numbers(&mut self, args: Args, a: usize, b: usize) -> Fallible {
        self.number(args, a).and(self.number(args, b))?;
        self.m.heap.cells_mut().swap(args.start + a, args.start + b);
        Ok(())
    }
}
