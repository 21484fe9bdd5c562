//! The class `Prolog`.

use crate::callbacks::{self, Caller};
use crate::errors::{self, busy, to_exception};
use crate::goal::Goal;
use crate::query::Query;
use crate::run::{self, Run, check_stack};
use crate::shutdown::Visit;
use crate::streams::{Input, Output};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;
use tamm::{Engine, Error, InterruptHandle, Limits, Report};

/// To wait would be a deadlock where the holder is this thread, or needs the interpreter lock.
pub fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

fn limits(seconds: Option<f64>, inferences: Option<u64>) -> PyResult<Limits> {
    let mut limits = Limits::new();
    if let Some(seconds) = seconds {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(PyValueError::new_err(format!("time_limit is a number of seconds, not {seconds}")));
        }
        limits = limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    Ok(inferences.map_or(limits, |count| limits.inferences(count)))
}

/// A Prolog with its own database. It runs one query at a time; for threads, give each a `copy()`.
///
/// `memory_limit` is in bytes, and 2 GB by default. Unless it is `trusted`, the program has no files, environment or
/// input, and cannot replace a predicate from `define`.
#[pyclass(frozen, weakref, module = "tamm")]
pub struct Prolog {
    /// `None` while a query has it.
    engine: Mutex<Option<Engine>>,
    interrupt: InterruptHandle,
    /// By signature. They are kept here, and not in the engine, so that Python's collector sees them.
    callbacks: Py<PyDict>,
    /// How many texts have been consulted without a name.
    texts: AtomicUsize,
}

impl Prolog {
    fn of(engine: Engine, callbacks: Bound<PyDict>, texts: usize) -> Prolog {
        let interrupt = engine.interrupt_handle();
        Prolog { engine: Some(engine).into(), interrupt, callbacks: callbacks.unbind(), texts: texts.into() }
    }

    pub fn with_engine<T>(&self, py: Python, work: impl FnOnce(&mut Engine) -> T) -> PyResult<T> {
        check_stack()?;
        let done = try_lock(&self.engine).and_then(|mut slot| slot.as_mut().map(work));
        done.ok_or_else(|| busy(py))
    }

    pub fn take_engine(&self, py: Python) -> PyResult<Engine> {
        try_lock(&self.engine).and_then(|mut slot| slot.take()).ok_or_else(|| busy(py))
    }

    /// Whoever finds the place empty lets go of it at once, so this never waits long.
    pub fn put_back(&self, engine: Option<Engine>) {
        *self.engine.lock().unwrap_or_else(PoisonError::into_inner) = engine;
    }

    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
        run::run(self.callbacks.bind(py), &self.interrupt, work)
    }

    fn load(
        &self,
        py: Python,
        limits: Limits,
        consult: impl FnOnce(&mut Engine) -> Result<Report, Error> + Send,
    ) -> PyResult<()> {
        let _visit = Visit::begin()?;
        let work = |engine: &mut Engine| {
            // Every query sets its own.
            engine.set_limits(limits);
            let report = consult(engine)?;
            let original = report.first_ball().and_then(|ball| Run::current()?.original_of(ball));
            Ok((report, original))
        };
        let (report, original) = self.with_engine(py, |engine| self.run(py, || work(engine)))??;
        errors::tell(py, &report).map_err(|error| original.unwrap_or(error))
    }

    /// Says whether the built-in succeeded.
    fn update(
        this: &Bound<Self>,
        builtin: &str,
        clause: &Bound<PyAny>,
        values: Option<&Bound<PyDict>>,
    ) -> PyResult<bool> {
        let goal = Goal::new(this.get(), clause, values)?.given_to(builtin);
        Ok(Query::new(this, goal, Limits::new()).first(this.py())?.is_some())
    }

    fn add_callback(&self, signature: &str, function: &Bound<PyAny>, call: Caller) -> PyResult<()> {
        let (py, key) = (function.py(), signature.to_owned());
        if !function.is_callable() {
            return Err(PyTypeError::new_err(format!(
                "{signature} needs a function, not {}",
                function.get_type().name()?
            )));
        }
        let body = move |inputs, outputs| call(&key, inputs, outputs);
        let defined = self.with_engine(py, |engine| engine.define_terms(signature, body))?;
        defined.map_err(|error| to_exception(py, &error))?;
        self.callbacks.bind(py).set_item(signature, function)
    }
}

#[pymethods]
impl Prolog {
    #[new]
    #[pyo3(signature = (*, memory_limit = None, trusted = true))]
    fn new(py: Python, memory_limit: Option<usize>, trusted: bool) -> PyResult<Prolog> {
        check_stack()?;
        let mut builder = Engine::builder().output(Output("stdout")).errors(Output("stderr"));
        if let Some(bytes) = memory_limit {
            builder = builder.memory_limit(bytes);
        }
        builder = match trusted {
            true => builder.allow_all_files().allow_environment().input(Input::default()),
            false => builder.protect_host_predicates(),
        };
        let mut engine = builder.interrupt_when(run::must_stop).build();
        tamm_programs::install(&mut engine);
        Ok(Prolog::of(engine, PyDict::new(py), 0))
    }

    /// Loads a file, in place of what it defined before. After a mistake it loads the rest, and then raises an error.
    #[pyo3(signature = (path, *, time_limit = None, inference_limit = None))]
    fn consult(
        &self,
        py: Python,
        path: PathBuf,
        time_limit: Option<f64>,
        inference_limit: Option<u64>,
    ) -> PyResult<()> {
        self.load(py, limits(time_limit, inference_limit)?, |engine| engine.consult_file(path))
    }

    /// Loads text as `consult` loads a file. Messages call it `name`, and a later text of that name replaces it.
    #[pyo3(signature = (text, name = None, *, time_limit = None, inference_limit = None))]
    fn consult_text(
        &self,
        py: Python,
        text: String,
        name: Option<String>,
        time_limit: Option<f64>,
        inference_limit: Option<u64>,
    ) -> PyResult<()> {
        let name = name.unwrap_or_else(|| format!("<text {}>", self.texts.fetch_add(1, Ordering::Relaxed) + 1));
        self.load(py, limits(time_limit, inference_limit)?, |engine| engine.consult_str(&name, &text))
    }

    /// An iterator of the answers, each a dict of the variables whose names do not start with `_`.
    ///
    /// Other keywords give variables values, which are never read as Prolog text. The limits are for all the answers
    /// together; `time_limit` is in seconds from when the first is asked for.
    #[pyo3(signature = (goal, /, *, time_limit = None, inference_limit = None, **values))]
    fn query(
        this: &Bound<Self>,
        goal: &Bound<PyAny>,
        time_limit: Option<f64>,
        inference_limit: Option<u64>,
        values: Option<&Bound<PyDict>>,
    ) -> PyResult<Query> {
        Ok(Query::new(this, Goal::new(this.get(), goal, values)?, limits(time_limit, inference_limit)?))
    }

    /// The first answer of `query`, or None. An answer without variables is `{}`, so test it with `is None`.
    #[pyo3(signature = (goal, /, *, time_limit = None, inference_limit = None, **values))]
    fn once<'py>(
        this: &Bound<'py, Self>,
        goal: &Bound<PyAny>,
        time_limit: Option<f64>,
        inference_limit: Option<u64>,
        values: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        Prolog::query(this, goal, time_limit, inference_limit, values)?.first(this.py())
    }

    /// Adds a clause before the others of its predicate. Keywords give its variables values.
    #[pyo3(signature = (clause, /, **values))]
    fn asserta(this: &Bound<Self>, clause: &Bound<PyAny>, values: Option<&Bound<PyDict>>) -> PyResult<()> {
        Prolog::update(this, "asserta", clause, values).map(drop)
    }

    /// Adds a clause after the others of its predicate. Keywords give its variables values.
    #[pyo3(signature = (clause, /, **values))]
    fn assertz(this: &Bound<Self>, clause: &Bound<PyAny>, values: Option<&Bound<PyDict>>) -> PyResult<()> {
        Prolog::update(this, "assertz", clause, values).map(drop)
    }

    /// Removes the first clause that unifies with this one, and says whether there was any.
    #[pyo3(signature = (clause, /, **values))]
    fn retract(this: &Bound<Self>, clause: &Bound<PyAny>, values: Option<&Bound<PyDict>>) -> PyResult<bool> {
        Prolog::update(this, "retract", clause, values)
    }

    /// Removes every clause whose head unifies with this one.
    #[pyo3(signature = (head, /, **values))]
    fn retractall(this: &Bound<Self>, head: &Bound<PyAny>, values: Option<&Bound<PyDict>>) -> PyResult<()> {
        Prolog::update(this, "retractall", head, values).map(drop)
    }

    /// Defines a predicate with at most one answer, by a signature such as `toll(+Km, -Cents)`.
    ///
    /// The function gets the arguments marked `+`. It returns the one marked `-`, a tuple for several, or None to fail.
    /// If none is marked `-`, False fails, and True and None succeed.
    fn define(&self, signature: String, function: &Bound<PyAny>) -> PyResult<()> {
        self.add_callback(&signature, function, callbacks::call_once)
    }

    /// As `define`, but the function returns or yields many answers, which are fetched as Prolog backtracks.
    fn define_many(&self, signature: String, function: &Bound<PyAny>) -> PyResult<()> {
        self.add_callback(&signature, function, callbacks::call_many)
    }

    /// A Prolog with the same program, data and functions. What either then does is hidden from the other.
    fn copy(&self, py: Python) -> PyResult<Prolog> {
        // It keeps the interpreter lock, so that threads which copy the same one take turns.
        let engine = self.with_engine(py, |engine| engine.clone())?;
        Ok(Prolog::of(engine, self.callbacks.bind(py).copy()?, self.texts.load(Ordering::Relaxed)))
    }

    fn __copy__(&self, py: Python) -> PyResult<Prolog> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> PyResult<Prolog> {
        self.copy(py)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.callbacks)
    }
}
