//! Seeded property tests. For a long run, set `PROPTEST_CASES`, and `PROPTEST_RNG_SEED` for other cases.

mod arguments;
#[cfg(feature = "clpfd")]
mod constraints;
mod machine;
mod reading;
mod shortcuts;
mod tabling;
mod writing;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    proptest::test_runner::contextualize_config(Config { max_shrink_iters: 20_000, ..config })
}
