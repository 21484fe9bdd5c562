//! An index on every argument of a small table of constants, such as a board. A lookup is an `and` of bit sets, and
//! a change sets or clears a few bits.

use crate::term::Cell;

/// A bit for each position. Positions rise along the predicate, and none is used twice.
type Positions = u128;

const POSITIONS: usize = Positions::BITS as usize;
/// Constants fall into this many classes. Small integers, and atoms that were made together, get one each.
const CLASSES: usize = 32;

#[derive(Clone)]
pub struct Sieve {
    /// For each argument and class, the positions that have had such a constant.
    columns: Box<[[Positions; CLASSES]]>,
    living: Positions,
    slots: [u32; POSITIONS],
    /// The positions that have been used.
    used: std::ops::Range<usize>,
}

fn class(constant: Cell) -> usize {
    constant.index() % CLASSES
}

impl Sieve {
    /// The other positions are for changes, after which it must be made again.
    pub const MOST_FACTS: usize = POSITIONS * 3 / 4;

    /// With room for so many facts, and for as many more before them as after.
    pub fn new(arity: usize, facts: usize) -> Sieve {
        let (columns, first) = (vec![[0; CLASSES]; arity].into(), (POSITIONS - facts) / 2);
        Sieve { columns, living: 0, slots: [0; POSITIONS], used: first..first }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Sieve>() + size_of_val(&*self.columns)
    }

    /// Says false if there is no room at that end.
    #[inline]
    pub fn insert(&mut self, fact: &[Cell], slot: u32, at_front: bool) -> bool {
        let position = if at_front { self.used.start.wrapping_sub(1) } else { self.used.end };
        let Some(place) = self.slots.get_mut(position) else { return false };
        *place = slot;
        self.used = self.used.start.min(position)..self.used.end.max(position + 1);
        self.columns.iter_mut().zip(fact).for_each(|(column, &constant)| column[class(constant)] |= 1 << position);
        self.living |= 1 << position;
        true
    }

    #[inline]
    pub fn remove(&mut self, fact: &[Cell], slot: u32) {
        let own = self.positions(fact).find(|&position| self.slots[position] == slot);
        own.into_iter().for_each(|position| self.living &= !(1 << position));
    }

    /// In order, the slots of all the facts that match these followed arguments, and of a few that do not.
    #[inline(always)]
    pub fn candidates(&self, args: &[Cell]) -> impl Iterator<Item = u32> {
        self.positions(args).map(|position| self.slots[position])
    }

    #[inline(always)]
    fn positions(&self, args: &[Cell]) -> impl Iterator<Item = usize> + use<> {
        let bound = self.columns.iter().zip(args).filter(|(_, arg)| !arg.is_var());
        let mut left = bound.fold(self.living, |left, (column, &arg)| left & column[class(arg)]);
        std::iter::from_fn(move || {
            let position = (left != 0).then(|| left.trailing_zeros() as usize % POSITIONS)?;
            left &= left - 1;
            Some(position)
        })
    }
}
