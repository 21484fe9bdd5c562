//! The operator table.

use crate::term::{Atom, Atoms};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Op {
    pub priority: u16,
    /// `xfy` and the like.
    pub kind: &'static str,
}

impl Op {
    pub fn new(priority: u16, kind: &str) -> Option<Op> {
        ["xfx", "xfy", "yfx", "fx", "fy", "xf", "yf"]
            .into_iter()
            .find(|&known| known == kind)
            .map(|kind| Op { priority, kind })
    }

    pub fn fixity(self) -> Fixity {
        match self.kind.as_bytes() {
            [b'f', _] => Fixity::Prefix,
            [_, _] => Fixity::Postfix,
            _ => Fixity::Infix,
        }
    }

    /// The highest priority that the left operand may have.
    pub fn left(self) -> u16 {
        self.priority - self.kind.starts_with('x') as u16
    }

    pub fn right(self) -> u16 {
        self.priority - self.kind.ends_with('x') as u16
    }
}

const STANDARD: &[(u16, &str, &str)] = &[
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization meta_predicate module_transparent multifile public table"),
    (1150, "fx", "thread_initialization thread_local volatile"),
    (1105, "xfy", "|"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (800, "xfx", ":="),
    (700, "xfx", "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is >:< :<"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (400, "yfx", "* / // mod rdiv << >> rem div xor"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
    (1, "fx", "$"),
];

#[derive(Clone)]
pub struct Ops(IndexMap<Atom, [Option<Op>; 3], FxBuildHasher>);

impl Ops {
    pub fn standard(atoms: &mut Atoms) -> Ops {
        let mut ops = Ops(IndexMap::with_capacity_and_hasher(64, FxBuildHasher));
        for &(priority, kind, names) in STANDARD {
            names.split(' ').for_each(|name| ops.set(atoms.pinned(name), Op { priority, kind }));
        }
        ops
    }

    /// Priority zero removes the operator.
    pub fn set(&mut self, name: Atom, op: Op) {
        self.0.entry(name).or_default()[op.fixity() as usize] = (op.priority > 0).then_some(op);
    }

    #[inline]
    pub fn get(&self, name: Atom, fixity: Fixity) -> Option<Op> {
        self.0.get(&name)?[fixity as usize]
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * (size_of::<[Option<Op>; 3]>() + 32)
    }

    pub fn is_op(&self, name: Atom) -> bool {
        self.0.get(&name).is_some_and(|ops| ops.iter().any(Option::is_some))
    }

    pub fn all(&self) -> impl Iterator<Item = (Atom, Op)> {
        self.0.iter().flat_map(|(&name, ops)| ops.iter().flatten().map(move |&op| (name, op)))
    }
}
