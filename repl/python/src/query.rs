//! The class `Query`.

use crate::errors::{busy, too_complex};
use crate::goal::Goal;
use crate::prolog::{Prolog, try_lock};
use crate::run::check_stack;
use crate::shutdown::Visit;
use crate::values::{to_python, variable_name};
use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use std::sync::Mutex;
use tamm::{Answer, Limits, OwnedQuery, Term};

enum Stage {
    /// It takes the engine only for its first answer, so that one which a prompt has merely shown is in nobody's way.
    Ready(Py<Prolog>, Goal, Limits),
    Open(Py<Prolog>, Box<OwnedQuery>),
    Closed,
}

impl Stage {
    fn next(&mut self, py: Python) -> PyResult<Option<Answer>> {
        if let Stage::Ready(prolog, ..) = self {
            let engine = prolog.get().take_engine(py)?;
            if let Stage::Ready(prolog, goal, limits) = std::mem::replace(self, Stage::Closed) {
                *self = Stage::Open(prolog, Box::new(goal.open(engine, limits)));
            }
        }
        let Stage::Open(prolog, query) = self else { return Ok(None) };
        prolog.get().run(py, || query.next().transpose())
    }

    fn close(&mut self, py: Python) -> PyResult<()> {
        let Stage::Open(prolog, query) = std::mem::replace(self, Stage::Closed) else { return Ok(()) };
        // The engine goes back even as Python exits.
        let (_visit, mut engine) = (Visit::begin(), None);
        let closed = prolog.get().run(py, || {
            engine = Some(query.into_engine());
            Ok(())
        });
        prolog.get().put_back(engine);
        closed
    }
}

/// The answers of a query, each found when it is asked for. Closing or dropping it cuts it.
//
// Python's collector is not shown its `Prolog`: it might clear a callback that a cleanup handler is yet to call.
#[pyclass(frozen, module = "tamm")]
pub struct Query {
    stage: Mutex<Stage>,
    /// The variables that answers have, as the engine and as Python name them.
    shown: Vec<(String, Py<PyString>)>,
    latest: Mutex<Option<Answer>>,
}

impl Query {
    pub fn new(prolog: &Bound<Prolog>, goal: Goal, limits: Limits) -> Query {
        let wanted = goal.names.iter().enumerate().filter(|(_, name)| !name.starts_with('_'));
        let shown = wanted.map(|(at, name)| (variable_name(at), PyString::new(prolog.py(), name).unbind())).collect();
        Query { stage: Stage::Ready(prolog.clone().unbind(), goal, limits).into(), shown, latest: None.into() }
    }

    pub fn first<'py>(self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let answer = self.next(py)?;
        self.close(py).map(|()| answer)
    }

    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let _visit = check_stack().and_then(|()| Visit::begin())?;
        let mut stage = try_lock(&self.stage).ok_or_else(|| busy(py))?;
        match stage.next(py).and_then(|answer| answer.map(|answer| self.to_dict(py, answer)).transpose()) {
            Ok(Some(answer)) => Ok(Some(answer)),
            Ok(None) => stage.close(py).map(|()| None),
            // It found the engine busy, and may be asked again.
            Err(error) if matches!(*stage, Stage::Ready(..)) => Err(error),
            Err(error) => {
                let _ = stage.close(py);
                Err(error)
            }
        }
    }

    fn to_dict<'py>(&self, py: Python<'py>, answer: Answer) -> PyResult<Bound<'py, PyDict>> {
        let values = PyDict::new(py);
        for (variable, name) in &self.shown {
            let term: Term = answer.get(variable).map_err(|_| too_complex(py, &format!("the value of {name}")))?;
            values.set_item(name, to_python(py, &term)?)?;
        }
        if let Some(mut latest) = try_lock(&self.latest) {
            *latest = Some(answer).filter(|answer| !answer.residual_goals().is_empty());
        }
        Ok(values)
    }
}

#[pymethods]
impl Query {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.next(py).map_err(|error| {
            if !error.is_instance_of::<PyStopIteration>(py) {
                return error;
            }
            // As in a generator: it would pass for the end of the answers.
            let wrapped = PyRuntimeError::new_err("a callback raised StopIteration");
            wrapped.set_cause(py, Some(error));
            wrapped
        })
    }

    /// The goals that still constrain the variables of the latest answer, such as `dif(_0, a)`.
    #[getter]
    fn residual_goals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let _visit = Visit::begin()?;
        let latest = try_lock(&self.latest).and_then(|latest| latest.clone());
        latest.iter().flat_map(Answer::residual_goals).map(|goal| to_python(py, goal)).collect()
    }

    /// Cuts the query and runs its cleanup handlers, so that the engine is free for another.
    fn close(&self, py: Python) -> PyResult<()> {
        try_lock(&self.stage).ok_or_else(|| busy(py))?.close(py)
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python, _exception: &Bound<PyTuple>) -> PyResult<()> {
        self.close(py)
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        if try_lock(&self.stage).is_some_and(|stage| matches!(*stage, Stage::Open(..))) {
            Python::try_attach(|py| {
                // A loop that an exception ends drops its query while that exception is being raised.
                let raised = PyErr::take(py);
                self.close(py).unwrap_or_else(|error| error.write_unraisable(py, None));
                raised.into_iter().for_each(|raised| raised.restore(py));
            });
        }
    }
}
