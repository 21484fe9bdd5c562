//! One spell of running Prolog without the interpreter lock, and the way back to Python from within it.
//!
//! Copies of an engine share its closures, so those hold nothing of Python's. They find it in the thread's current run.

use crate::errors::to_exception;
use crate::shutdown::{Visit, never_unwound};
use crate::streams::Unsent;
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tamm::{Error, InterruptHandle, Term};

/// A running query takes the lock this often, to handle Ctrl-C and show its output. Taking it may cost 5 ms.
const LOOK_PERIOD: Duration = Duration::from_millis(50);
/// What the engine may need of a thread's stack, to compile a clause or to drop the deepest term.
const LEAST_STACK_BYTES: usize = 512 << 10;
/// Cleanup handlers may raise more exceptions while the first is on its way out.
const MOST_THROWN: usize = 16;

thread_local! {
    static CURRENT: RefCell<Option<Rc<Run>>> = const { RefCell::new(None) };
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
}

pub struct Run {
    /// By signature.
    pub callbacks: Py<PyDict>,
    pub unsent: Unsent,
    /// The exception that is ending the run, which Prolog cannot catch.
    stop: OnceCell<PyErr>,
    /// The latest exceptions that were thrown in Prolog, each with its ball.
    thrown: Cell<Vec<(Term, PyErr)>>,
}

/// Puts back the outer run, also after a panic.
struct Outer(Option<Rc<Run>>);

impl Drop for Outer {
    fn drop(&mut self) {
        CURRENT.replace(self.0.take());
    }
}

/// Running out of stack would end the process.
pub fn check_stack() -> PyResult<()> {
    if stacker::remaining_stack().is_some_and(|left| left < LEAST_STACK_BYTES) {
        let message = format!("Prolog needs {} kB of the thread's stack", LEAST_STACK_BYTES >> 10);
        return Err(PyRecursionError::new_err(message));
    }
    Ok(())
}

/// The engine fills in the context of an error, so only its formal part tells it from others.
fn formal(ball: &Term) -> &Term {
    match ball {
        Term::Compound(name, args) if name.as_str() == "error" && args.len() == 2 => &args[0],
        _ => ball,
    }
}

/// Does the work of the engine that has these callbacks and this interrupt.
pub fn run<T: Send>(
    callbacks: &Bound<PyDict>,
    interrupt: &InterruptHandle,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (py, callbacks) = (callbacks.py(), callbacks.clone().unbind());
    let run = Rc::new(Run { callbacks, unsent: Unsent::default(), stop: OnceCell::new(), thrown: Cell::default() });
    let outer = Outer(CURRENT.replace(Some(run.clone())));
    let outcome = py.detach(work);
    drop(outer);
    interrupt.cancel();
    let sent = run.unsent.send(py, false);
    if let Some(exception) = run.stop.get() {
        return Err(exception.clone_ref(py));
    }
    let value = outcome.map_err(|error| match &error {
        Error::Exception(uncaught) if let Some(original) = run.original_of(uncaught.term()) => original,
        _ => to_exception(py, &error),
    })?;
    sent.map(|()| value)
}

impl Run {
    pub fn current() -> Option<Rc<Run>> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Takes the interpreter lock, after all that the program has written is out. An exception ends the run.
    pub fn in_python<T>(work: impl FnOnce(Python, &Run) -> PyResult<T>) -> Result<T, Error> {
        let run = Run::current().ok_or(Error::Interrupted)?;
        // A greenlet may switch to another run meanwhile.
        let _own = Outer(Some(run.clone()));
        let value = Python::try_attach(|py| {
            let outcome = Visit::begin()
                .and_then(|_visit| never_unwound(|| run.unsent.send(py, true).and_then(|()| work(py, &run))));
            outcome.map_err(|exception| _ = run.stop.set(exception)).ok()
        });
        value.flatten().ok_or(Error::Interrupted)
    }

    /// Throws a ball, which turns back into this exception if Prolog does not catch it.
    pub fn throw(&self, ball: Term, exception: PyErr) -> Error {
        let mut thrown = self.thrown.take();
        thrown.insert(0, (ball.clone(), exception));
        thrown.truncate(MOST_THROWN);
        self.thrown.set(thrown);
        Error::throw(ball)
    }

    pub fn original_of(&self, uncaught: &Term) -> Option<PyErr> {
        let mut thrown = self.thrown.take().into_iter();
        thrown.find(|(ball, _)| formal(ball) == formal(uncaught)).map(|(_, exception)| exception)
    }
}

/// What the engine asks whenever it looks at its limits.
pub fn must_stop() -> bool {
    let Some(run) = Run::current() else { return false };
    if run.stop.get().is_some() {
        return true;
    } else if LAST_LOOK.get().elapsed() < LOOK_PERIOD && !run.unsent.is_full() {
        return false;
    }
    let looked = Run::in_python(|py, _| py.check_signals());
    LAST_LOOK.set(Instant::now());
    looked.is_err()
}
