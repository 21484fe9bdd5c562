//! Régin's rule where all the values fit one word, as in most puzzles. A set of values is a mask of bits.

use crate::bits::set_bits;

const VALUES: usize = u64::BITS as usize;

struct Matching {
    /// For each value that is taken, the number of its set.
    owners: [usize; VALUES],
    taken: u64,
}

impl Matching {
    /// Gives a set a value, if need be by moving the owner of one on. Each level adds a value to `tried`.
    fn extend(&mut self, sets: &[u64], number: usize, tried: &mut u64) -> bool {
        let (free, untried) = (sets[number] & !self.taken, sets[number] & !*tried);
        *tried |= untried;
        let by_moving = || set_bits(untried).find(|&value| self.extend(sets, self.owners[value], tried));
        let Some(value) = set_bits(free).next().or_else(by_moving) else { return false };
        self.owners[value] = number;
        self.taken |= 1 << value;
        true
    }
}

/// Leaves each set the values that it has in some choice of a different value from each. Says false if there is none.
pub fn keep_matchable(sets: &mut [u64]) -> bool {
    let mut matching = Matching { owners: [0; VALUES], taken: 0 };
    if !(0..sets.len()).all(|number| matching.extend(sets, number, &mut 0)) {
        return false;
    }
    let Matching { owners, taken } = matching;
    // For each value, where a chain of moves can end that begins by driving its owner out.
    let mut ends = [0; VALUES];
    set_bits(taken).for_each(|value| ends[value] = sets[owners[value]]);
    let used = VALUES - taken.leading_zeros() as usize;
    for via in set_bits(taken) {
        let onward = ends[via];
        ends[..used].iter_mut().for_each(|own| *own |= onward & (*own >> via & 1).wrapping_neg());
    }
    for own in set_bits(taken) {
        let (set, vacant) = (&mut sets[owners[own]], 1 << own | !taken);
        set_bits(*set & taken).filter(|&value| ends[value] & vacant == 0).for_each(|value| *set ^= 1 << value);
    }
    true
}
