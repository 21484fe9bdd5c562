//! Sets of integers: any set as a list of ranges, and a narrow one as bits.

use super::int::{Int, ZERO};
use crate::bits::set_bits;
use smallvec::SmallVec;

/// Both ends belong to it.
pub type Range = (Int, Int);

/// Its ranges rise, and have a gap between each two.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Domain(SmallVec<[Range; 2]>);

impl Domain {
    pub fn between(low: Int, high: Int) -> Domain {
        let mut domain = Domain::default();
        domain.push(low, high);
        domain
    }

    pub fn all() -> Domain {
        Domain::between(Int::Inf, Int::Sup)
    }

    pub fn only(value: Int) -> Domain {
        Domain::between(value.clone(), value)
    }

    /// Adds a range that starts no lower than any before it.
    fn push(&mut self, low: Int, high: Int) {
        if low > high || low == Int::Sup || high == Int::Inf {
            return;
        }
        match self.0.last_mut() {
            Some((_, end)) if low <= end.next() => *end = high.max(end.clone()),
            _ => self.0.push((low, high)),
        }
    }

    pub fn ranges(&self) -> &[Range] {
        &self.0
    }

    /// `None` if it is empty.
    pub fn bounds(&self) -> Option<(&Int, &Int)> {
        Some((&self.0.first()?.0, &self.0.last()?.1))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn size(&self) -> Int {
        self.0.iter().fold(ZERO, |size, (low, high)| &size + &(high - low).next())
    }

    pub fn contains(&self, value: &Int) -> bool {
        let at = self.0.partition_point(|(_, high)| high < value);
        self.0.get(at).is_some_and(|(low, _)| low <= value)
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        let (mut common, mut ours, mut theirs) = (Domain::default(), self.ranges(), other.ranges());
        while let ([a, more_ours @ ..], [b, more_theirs @ ..]) = (ours, theirs) {
            common.push((&a.0).max(&b.0).clone(), (&a.1).min(&b.1).clone());
            if a.1 < b.1 { ours = more_ours } else { theirs = more_theirs }
        }
        common
    }

    pub fn union(&self, other: &Domain) -> Domain {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub fn complement(&self) -> Domain {
        let (mut rest, mut start) = (Domain::default(), Int::Inf);
        for (low, high) in &self.0 {
            rest.push(start, low.previous());
            start = high.next();
        }
        rest.push(start, Int::Sup);
        rest
    }

    /// The union of the images of its ranges.
    pub fn map(&self, image: impl Fn(&Int, &Int) -> Range) -> Domain {
        self.0.iter().map(|(low, high)| image(low, high)).collect()
    }

    pub fn negated(&self) -> Domain {
        self.map(|low, high| (-high, -low))
    }
}

/// From ranges in any order, which may be empty or overlap.
impl FromIterator<Range> for Domain {
    fn from_iter<T: IntoIterator<Item = Range>>(ranges: T) -> Domain {
        let mut ranges: SmallVec<[Range; 4]> = ranges.into_iter().collect();
        ranges.sort_unstable();
        let mut domain = Domain::default();
        ranges.into_iter().for_each(|(low, high)| domain.push(low, high));
        domain
    }
}

/// The numbers `start + n` for each bit `n` that is set.
#[derive(Clone, Copy, PartialEq)]
pub struct Bits {
    pub start: i64,
    pub members: u64,
}

impl Bits {
    /// The two ends are less than 64 apart.
    #[inline(always)]
    pub fn between(low: i64, high: i64) -> Bits {
        Bits { start: low, members: u64::MAX.wrapping_shr((63 - (high - low)) as u32) }
    }

    /// The bit that stands for a number, or none.
    #[inline(always)]
    pub fn bit(self, value: i64) -> u64 {
        let offset = value.wrapping_sub(self.start) as u64;
        if offset < 64 { 1 << offset } else { 0 }
    }

    #[inline(always)]
    pub fn contains(self, value: i64) -> bool {
        self.members & self.bit(value) != 0
    }

    #[inline(always)]
    pub fn min(self) -> i64 {
        self.start + i64::from(self.members.trailing_zeros())
    }

    #[inline(always)]
    pub fn max(self) -> i64 {
        self.start + 63 - i64::from(self.members.leading_zeros())
    }

    /// Its bits, counted from another start. Those that do not fit are lost.
    #[inline(always)]
    pub fn counted_from(self, start: i64) -> u64 {
        match self.start.saturating_sub(start) {
            up @ 0..64 => self.members << up,
            down @ -63..0 => self.members >> -down,
            _ => 0,
        }
    }

    pub fn negated(self) -> Bits {
        Bits { start: -self.start - 63, members: self.members.reverse_bits() }
    }

    pub fn values(self) -> impl Iterator<Item = i64> {
        set_bits(self.members).map(move |place| self.start + place as i64)
    }
}

impl From<Bits> for Domain {
    fn from(bits: Bits) -> Domain {
        let mut domain = Domain::default();
        bits.values().for_each(|value| domain.push(Int::Small(value), Int::Small(value)));
        domain
    }
}
