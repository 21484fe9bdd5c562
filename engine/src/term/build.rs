//! Making terms on the heap.

use super::{Atom, Cell, Functor, Heap, Tag, Waiting, atoms};

impl Heap {
    #[inline]
    pub fn var(&mut self) -> Cell {
        let var = Cell::pointer(Tag::Ref, self.len());
        self.push(var);
        var
    }

    pub fn attributed_var(&mut self, attributes: Cell) -> Cell {
        let var = Cell::pointer(Tag::Attributed, self.len());
        self.extend(&[var, attributes]);
        if self.residue_watchers > 0 {
            let note = self.term("$note_attvar", &[var]);
            self.waiting.push(Waiting::Goal(note));
        }
        var
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        Cell::atom(self.atoms.intern(text))
    }

    pub fn char_atom(&mut self, c: char) -> Cell {
        self.atom(c.encode_utf8(&mut [0; 4]))
    }

    /// Starts a compound term, whose arguments the caller must push next.
    #[inline]
    pub fn open(&mut self, functor: Functor) -> Cell {
        if functor == Functor::LIST {
            return Cell::pointer(Tag::List, self.len());
        }
        Cell::pointer(Tag::Struct, self.extend(&[functor.0]))
    }

    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        let term = self.open(Functor::new(name, args.len()));
        self.extend(args);
        term
    }

    /// A compound term, or an atom if there are no arguments.
    pub fn term(&mut self, name: &str, args: &[Cell]) -> Cell {
        let name = self.atoms.intern(name);
        if args.is_empty() { name.into() } else { self.compound(name, args) }
    }

    /// The most general goal of a functor.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        if functor.arity() == 0 {
            return functor.name().into();
        }
        let term = self.open(functor);
        (0..functor.arity()).for_each(|_| _ = self.var());
        term
    }

    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(atoms::SLASH, &[functor.name().into(), Cell::size(functor.arity())])
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_onto(items.iter().copied(), Cell::NIL)
    }

    #[inline]
    pub fn list_onto(&mut self, items: impl IntoIterator<Item = Cell>, tail: Cell) -> Cell {
        let start = self.len();
        for item in items {
            self.extend(&[item, Cell::pointer(Tag::List, self.len() + 2)]);
        }
        match self.cells_mut()[start..].last_mut() {
            Some(last) => *last = tail,
            None => return tail,
        }
        self.charge(self.len() - start);
        Cell::pointer(Tag::List, start)
    }

    /// A list of one term for each item.
    pub fn list_of<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut make: impl FnMut(&mut Heap, T) -> Cell,
    ) -> Cell {
        let cells: Vec<Cell> = items.into_iter().map(|item| make(self, item)).collect();
        self.list(&cells)
    }

    pub fn codes(&mut self, text: &str) -> Cell {
        self.list_onto(text.chars().map(|c| Cell::int(c as i64)), Cell::NIL)
    }

    pub fn chars(&mut self, text: &str) -> Cell {
        let (start, list) = (self.len(), self.codes(text));
        for (at, c) in (start..).step_by(2).zip(text.chars()) {
            self.cells_mut()[at] = self.char_atom(c);
        }
        list
    }
}
