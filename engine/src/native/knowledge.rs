//! What is known at a point of the code. An instruction gets a version for each state that reaches it.

use super::liveness::Needs;
use crate::code::Register;
use crate::term::{Cell, Functor, Tag};
use smallvec::SmallVec;

/// What a register holds. Any fact says that it has been followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Fact {
    Constant(Cell),
    /// A small one.
    Integer,
    Compound(Functor),
    Bound,
    /// A variable without attributes.
    Unbound,
    /// As `Unbound`, and made since the newest choice point, so that binding it needs no trail.
    Fresh,
}

impl Fact {
    pub fn is_variable(self) -> bool {
        matches!(self, Fact::Unbound | Fact::Fresh)
    }

    pub fn is_immediate(self) -> bool {
        matches!(self, Fact::Constant(_) | Fact::Integer)
    }

    pub fn tag(self) -> Option<Tag> {
        match self {
            Fact::Constant(cell) => Some(cell.tag()),
            Fact::Integer => Some(Tag::Int),
            Fact::Compound(functor) => Some(tag_of(functor)),
            Fact::Bound => None,
            Fact::Unbound | Fact::Fresh => Some(Tag::Ref),
        }
    }
}

pub fn tag_of(functor: Functor) -> Tag {
    if functor == Functor::LIST { Tag::List } else { Tag::Struct }
}

/// Where the choice point is that the predicate's cuts go back to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CutTarget {
    /// In the machine's field, if anything needs it.
    Stored,
    /// It is the newest one, so a cut has nothing to do. The field may be stale.
    Newest,
}

/// A chain's choice point that has not been made yet, since its clause has only read so far. Until it is, failure is
/// a jump to the next clause.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Delay {
    /// Its place in `Generator::chains`.
    pub chain: usize,
    pub clause: usize,
    /// A bit for each argument whose register has been reused, and whose value has been set apart.
    pub set_apart: u32,
}

impl Delay {
    pub fn has_set_apart(self, argument: Register) -> bool {
        argument < u32::BITS as usize && self.set_apart >> argument & 1 != 0
    }
}

#[derive(Clone, PartialEq)]
pub struct Knowledge {
    /// In the order of the registers.
    facts: SmallVec<[(Register, Fact); 4]>,
    pub entry: CutTarget,
    pub delay: Option<Delay>,
}

impl Knowledge {
    pub fn new(entry: CutTarget) -> Knowledge {
        Knowledge { facts: SmallVec::new(), entry, delay: None }
    }

    pub fn fact(&self, register: Register) -> Option<Fact> {
        self.facts.iter().find(|(own, _)| *own == register).map(|&(_, fact)| fact)
    }

    pub fn set(&mut self, register: Register, fact: Option<Fact>) {
        self.facts.retain(|(own, _)| *own != register);
        let at = self.facts.partition_point(|(own, _)| *own < register);
        self.facts.insert_many(at, fact.map(|fact| (register, fact)));
    }

    /// Drops what could not make the rest of the code any better.
    pub fn keep_useful(&mut self, needs: Needs) {
        self.facts.retain(|(register, _)| needs.inspects(*register));
        if !needs.entry {
            self.entry = CutTarget::Stored;
        }
    }

    pub fn forget_facts(&mut self) {
        self.facts.clear();
    }

    /// After a binding, which may have been of any of them.
    pub fn forget_variables(&mut self) {
        self.facts.retain(|(_, fact)| !fact.is_variable());
    }

    /// After the binding of a fresh variable. No two registers are known to hold the same one.
    pub fn forget_older_variables(&mut self) {
        self.facts.retain(|(_, fact)| *fact != Fact::Unbound);
    }

    /// After a choice point.
    pub fn age_variables(&mut self) {
        self.facts.iter_mut().filter(|(_, fact)| *fact == Fact::Fresh).for_each(|(_, fact)| *fact = Fact::Unbound);
    }
}
