//! What negamax needs of a value, and the chance that varies its play.

use std::ops::Neg;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::search::number::Number;

pub trait Score: Copy + Ord + Neg<Output = Self> {
    const INFINITY: Self;

    /// A value a little above this one. Any would do; the closer it is, the more a probe prunes.
    fn above(self) -> Self;
    fn plus(self, amount: Number) -> Self;
    fn to_number(self) -> Number;

    fn below(self) -> Self {
        -(-self).above()
    }

    /// The same value for the other player, if the side to move changes.
    fn flipped_if(self, flips: bool) -> Self {
        if flips { -self } else { self }
    }
}

impl Score for i32 {
    const INFINITY: i32 = i32::MAX;

    fn above(self) -> i32 {
        self.saturating_add(1)
    }

    fn plus(self, amount: Number) -> i32 {
        self.saturating_add(amount.to_f64().round() as i32).max(-i32::MAX)
    }

    fn to_number(self) -> Number {
        Number::Int(self.into())
    }
}

impl Score for Number {
    const INFINITY: Number = Number::INFINITY;

    fn above(self) -> Number {
        match self {
            Number::Int(_) => self + Number::Int(1),
            Number::Float(x) => Number::Float(x.next_up()),
        }
    }

    fn plus(self, amount: Number) -> Number {
        self + amount
    }

    fn to_number(self) -> Number {
        self
    }
}

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.less_than(count as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A number from `-size` to `size`, and an integer if that is.
    pub fn noise(&mut self, size: Number) -> Number {
        match size {
            Number::Int(n) => Number::Int((self.less_than(n.unsigned_abs() * 2 + 1) as i64).wrapping_sub(n)),
            Number::Float(_) => size * Number::Float(self.0.next_u64() as i64 as f64 / i64::MAX as f64),
        }
    }

    fn less_than(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }
}
