//! Helpers for the tests of the algorithms.

use std::task::{Context, Poll, Waker};

use proptest::test_runner::{Config, RngSeed};

/// Runs a search whose problem is written in Rust, and so never waits.
pub fn complete<T>(future: impl Future<Output = T>) -> T {
    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("the search waited"),
    }
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|text| text.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
