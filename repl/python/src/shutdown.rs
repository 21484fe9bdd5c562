//! Daemon threads that are using Prolog when Python exits.
//!
//! Before 3.14, Python ends such a thread by unwinding it as it asks for the interpreter lock. That aborts the process
//! if the thread is in Python code that Rust has called. So they are first sent out of Rust, with a `SystemExit`.

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// A callback may be waiting for something that never comes.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(1);

static VISITS: AtomicUsize = AtomicUsize::new(0);
static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();

/// While it lives, its thread is in Rust code that may call Python's.
pub struct Visit(());

impl Visit {
    pub fn begin() -> PyResult<Visit> {
        if EXITING_THREAD.get().is_some_and(|&exiting| exiting != thread::current().id()) {
            return Err(PySystemExit::new_err(()));
        }
        VISITS.fetch_add(1, Ordering::SeqCst);
        Ok(Visit(()))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        VISITS.fetch_sub(1, Ordering::SeqCst);
    }
}

/// For `atexit`.
#[pyfunction]
pub fn send_threads_out(py: Python) {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    let start = Instant::now();
    py.detach(|| {
        while VISITS.load(Ordering::SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
            thread::sleep(PAUSE);
        }
    });
}

/// Runs a callback. If it outstays the wait and is unwound, its thread sleeps for good, as it would from 3.14 on.
pub fn never_unwound<T>(work: impl FnOnce() -> T) -> T {
    struct Sleeper;

    impl Drop for Sleeper {
        fn drop(&mut self) {
            while !thread::panicking() {
                thread::park();
            }
        }
    }

    let sleeper = Sleeper;
    let value = work();
    std::mem::forget(sleeper);
    value
}
