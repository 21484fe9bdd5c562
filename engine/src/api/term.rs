//! Terms that the host owns.

use super::convert::into_terms;
use super::{Error, IntoArgs, IntoTerm};
use crate::syntax::{Ops, WriteOptions, write_term};
use crate::term::{Cell, Functor, Heap, Number, View, atoms};
use dashu_int::IBig;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::fmt;

/// A Prolog atom. A Rust string converts to a Prolog string; this is for names.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Atom(pub(super) String);

impl Atom {
    /// The atom with this text.
    pub fn new(text: impl Into<String>) -> Atom {
        Atom(text.into())
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An integer of any size. It goes to and from other big-integer types as decimal text, or as bytes.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct BigInt(pub(super) IBig);

impl BigInt {
    /// From two's complement, the lowest byte first.
    pub fn from_le_bytes(bytes: &[u8]) -> BigInt {
        BigInt(IBig::from_le_bytes(bytes))
    }

    /// To two's complement, the lowest byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}

impl From<i128> for BigInt {
    fn from(value: i128) -> BigInt {
        BigInt(value.into())
    }
}

impl std::str::FromStr for BigInt {
    type Err = Error;

    fn from_str(digits: &str) -> Result<BigInt, Error> {
        digits.parse().map(BigInt).map_err(|_| Error::expected("integer", &Term::String(digits.into())))
    }
}

impl fmt::Display for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A Prolog term, independent of any engine. It displays as `writeq/1` writes it.
///
/// ```
/// use tamm::{Atom, Term};
///
/// let road = Term::compound("road", (Atom::new("Tartu"), vec![1, 2], "text", 0.5));
/// assert_eq!(road.to_string(), r#"road('Tartu',[1,2],"text",0.5)"#);
/// ```
#[non_exhaustive]
pub enum Term {
    /// An unbound variable. The same number is the same variable within one term, one answer, one query's bindings or
    /// one call of a host predicate. The exception is `usize::MAX`, which `None` converts to: like `_`, it is a new
    /// variable each time.
    Var(usize),
    /// An integer that fits 64 bits.
    Integer(i64),
    /// An integer that does not.
    BigInt(BigInt),
    /// A float.
    Float(f64),
    /// An atom.
    Atom(Atom),
    /// A string.
    String(String),
    /// A proper list, perhaps empty. Any other is made of `'[|]'/2` compounds.
    List(Vec<Term>),
    /// A name with arguments.
    Compound(Atom, Vec<Term>),
}

impl Term {
    /// The deepest nesting that an engine hands out, so that no term can overflow the host's stack.
    /// The elements of a list are all one level below it.
    pub const MAX_DEPTH: usize = 1000;

    /// An atom.
    pub fn atom(text: impl Into<String>) -> Term {
        Term::Atom(Atom::new(text))
    }

    /// A compound term. The arguments are a tuple, an array or a vector.
    pub fn compound(name: impl Into<String>, args: impl IntoArgs) -> Term {
        Term::Compound(Atom::new(name), args.into_args())
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item: IntoTerm>) -> Term {
        Term::List(into_terms(items))
    }

    /// The number of a variable that is distinct from every other, even from one with this number.
    pub(super) const ANONYMOUS: usize = usize::MAX;

    /// `variables` says which cell each variable number has been given.
    pub(crate) fn build(&self, heap: &mut Heap, variables: &mut FxHashMap<usize, Cell>) -> Cell {
        let root = heap.extend(&[Cell::NIL]);
        let mut pending = vec![(root, self)];
        while let Some((hole, term)) = pending.pop() {
            let cell = match term {
                Term::Var(Term::ANONYMOUS) => heap.var(),
                Term::Var(number) => *variables.entry(*number).or_insert_with(|| heap.var()),
                Term::Integer(value) => heap.integer(*value),
                Term::BigInt(value) => heap.number(&value.0.clone().into()),
                Term::Float(value) => heap.float(*value),
                Term::Atom(name) => heap.atom(name.as_str()),
                Term::String(text) => heap.string(text),
                Term::List(items) => {
                    pending.extend((heap.len()..).step_by(2).zip(items));
                    heap.list_onto(items.iter().map(|_| Cell::NIL), Cell::NIL)
                }
                Term::Compound(name, args) => {
                    let name = heap.atoms.intern(name.as_str());
                    let compound = heap.compound(name, &vec![Cell::NIL; args.len()]);
                    pending.extend((heap.first_arg(compound)..).zip(args));
                    compound
                }
            };
            heap.cells_mut()[hole] = cell;
        }
        heap.at(root)
    }
}

/// Takes terms off a heap, numbering their variables as they come.
pub(crate) struct Extractor {
    pub variables: indexmap::IndexSet<Cell, rustc_hash::FxBuildHasher>,
    /// Shared parts unfold, so a small term on the heap can be a huge one here.
    bytes_left: usize,
}

/// A compound term, or without a name a list, whose first cells have become its `parts`.
struct Unfinished<'h> {
    name: Option<&'h str>,
    cells: Cow<'h, [Cell]>,
    parts: Vec<Term>,
}

impl Unfinished<'_> {
    fn finish(self) -> Term {
        match self.name {
            Some(name) => Term::Compound(Atom::new(name), self.parts),
            None => Term::List(self.parts),
        }
    }
}

impl Extractor {
    pub fn new(most_bytes: usize) -> Extractor {
        Extractor { variables: Default::default(), bytes_left: most_bytes.max(1 << 16) }
    }

    pub fn term(&mut self, heap: &Heap, cell: Cell) -> Result<Term, Error> {
        const MODEST: usize = 1 << 16;
        let left = self.bytes_left;
        self.bytes_left = left.min(MODEST);
        let mut term = self.nested(heap, cell);
        // Counting is much cheaper than building, and a list's element counts as two nodes.
        if term.is_none() && self.bytes_left == 0 && heap.is_smaller_than(cell, 2 * (left / size_of::<Term>())) {
            self.bytes_left = left;
            term = self.nested(heap, cell);
        } else {
            self.bytes_left += left.saturating_sub(MODEST);
        }
        term.ok_or(Error::TermTooComplex).inspect_err(|_| self.bytes_left = left)
    }

    /// The term, with `...` for what is too complex among its first few levels.
    pub fn outline(&mut self, heap: &Heap, cell: Cell, levels: usize) -> Term {
        const MOST_ARGUMENTS: usize = 4;
        let cell = heap.follow(cell);
        self.term(heap, cell).unwrap_or_else(|_| match heap.shape(cell) {
            Some((name, 1..=MOST_ARGUMENTS)) if levels > 0 => {
                let args = heap.args(cell).iter().map(|&arg| self.outline(heap, arg, levels - 1));
                Term::Compound(Atom::new(name), args.collect())
            }
            _ => Term::atom("..."),
        })
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.unwrap_or(0);
        left.map(drop)
    }

    /// It keeps its own stack, since an unoptimised frame for each level would fill a small thread's.
    fn nested(&mut self, heap: &Heap, mut cell: Cell) -> Option<Term> {
        let mut open = SmallVec::<[Unfinished; 4]>::new();
        loop {
            cell = heap.follow(cell);
            let mut finished = None;
            match heap.functor(cell) {
                Some(functor) => open.push(self.begin(heap, cell, functor, open.len())?),
                None => finished = Some(self.leaf(heap, cell)?),
            }
            cell = loop {
                let Some(innermost) = open.last_mut() else { return finished };
                innermost.parts.extend(finished);
                match innermost.cells.get(innermost.parts.len()) {
                    Some(&next) => break next,
                    None => finished = open.pop().map(Unfinished::finish),
                }
            };
        }
    }

    fn begin<'h>(&mut self, heap: &'h Heap, cell: Cell, functor: Functor, depth: usize) -> Option<Unfinished<'h>> {
        let (length, end) = heap.skip_list(cell);
        // Any other list nests one level for each of its cells.
        if end != Cell::NIL && depth + length > Term::MAX_DEPTH {
            return None;
        }
        let (name, cells) = match end {
            Cell::NIL => (None, Cow::Owned(heap.items(cell).ok()?)),
            _ => (Some(heap.atoms.text(functor.name())), Cow::Borrowed(heap.args(cell))),
        };
        self.spend(cells.len().saturating_mul(size_of::<Term>())).filter(|()| depth < Term::MAX_DEPTH)?;
        Some(Unfinished { name, parts: Vec::with_capacity(cells.len()), cells })
    }

    fn leaf(&mut self, heap: &Heap, cell: Cell) -> Option<Term> {
        Some(match heap.view(cell) {
            View::Atom(atoms::NIL) => Term::List(Vec::new()),
            View::Atom(name) => self.spend(heap.atoms.text(name).len()).map(|()| Term::atom(heap.atoms.text(name)))?,
            View::String(text) => self.spend(text.len()).map(|()| Term::String(text.into()))?,
            View::Number(Number::Int(value)) => Term::Integer(value),
            View::Number(Number::Big(value)) => {
                self.spend(size_of_val(heap.box_cells(cell))).map(|()| Term::BigInt(BigInt(value)))?
            }
            View::Number(Number::Float(value)) => Term::Float(value),
            _ => Term::Var(self.variables.insert_full(cell).0),
        })
    }
}

impl Term {
    pub(super) fn write(&self, f: &mut fmt::Formatter, mut options: WriteOptions) -> fmt::Result {
        let (mut heap, mut variables, mut text) = (Heap::new(), FxHashMap::default(), String::new());
        let (ops, cell) = (Ops::standard(&mut heap.atoms), self.build(&mut heap, &mut variables));
        options.names = variables.into_iter().map(|(number, cell)| (cell, format!("_{number}"))).collect();
        for variable in heap.variables(cell) {
            options.names.entry(variable).or_insert_with(|| "_".into());
        }
        write_term(&mut heap, &ops, &options, cell, &mut text, &|_| Ok(())).map_err(|_| fmt::Error)?;
        f.pad(&text)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, WriteOptions::quoted())
    }
}
