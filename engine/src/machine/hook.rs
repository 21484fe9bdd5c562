//! The predicates above the machine that it calls by name.

use crate::term::{Cell, Functor, Heap, atoms};

#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    /// `'$autoload'(Library)` loads a library.
    Autoload,
    /// `'$not_det'(Culprit, Found, Declaration)` complains of a call that should have had one answer.
    NotDet,
    /// `'$transparent'(Goal, Owner, Caller)` runs a predicate's clauses for another module.
    Transparent,
    /// `'$wake'(Cleanups, Waiting)` runs cleanup handlers and woken goals.
    Wake,
    /// `'$watch'(Goal)` is the debugger's wrapper.
    Watch,
}

impl Hook {
    pub const fn functor(self) -> Functor {
        match self {
            Hook::Autoload => Functor::new(atoms::AUTOLOAD, 1),
            Hook::NotDet => Functor::new(atoms::NOT_DET, 3),
            Hook::Transparent => Functor::new(atoms::TRANSPARENT, 3),
            Hook::Wake => Functor::new(atoms::WAKE, 2),
            Hook::Watch => Functor::new(atoms::WATCH, 1),
        }
    }

    pub fn goal(self, heap: &mut Heap, args: &[Cell]) -> Cell {
        debug_assert_eq!(args.len(), self.functor().arity());
        heap.compound(self.functor().name(), args)
    }
}
