//! The samples of `profile/1`: which predicate was calling at the end of each slice.

use crate::code::PredId;
use crate::term::Countdown;
use rustc_hash::FxHashMap;

/// With the call that ends the slice this is a prime, so the samples do not fall in step with a loop.
const STRIDE: u64 = 30;

#[derive(Default)]
pub struct Profiler(Option<FxHashMap<PredId, u64>>);

impl Profiler {
    pub fn start(&mut self, calls: &Countdown) {
        self.0 = Some(FxHashMap::default());
        calls.restart(STRIDE.min(calls.left().max(0) as u64));
    }

    /// The inferences of each predicate.
    pub fn finish(&mut self) -> FxHashMap<PredId, u64> {
        self.0.take().unwrap_or_default()
    }

    /// The length of a slice, while it runs.
    pub fn stride(&self) -> Option<u64> {
        self.0.as_ref().map(|_| STRIDE)
    }

    /// Charges the slice that has just run out, and what Rust code spent beyond it.
    pub fn sample(&mut self, caller: PredId, calls: &Countdown) {
        if let Some(samples) = &mut self.0 {
            *samples.entry(caller).or_default() += STRIDE + calls.left().unsigned_abs();
        }
    }
}
