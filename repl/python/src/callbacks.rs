//! Predicates that are Python functions.

use crate::errors::{LimitError, PrologError, error_term};
use crate::run::{Run, check_stack};
use crate::values::{Converter, to_python, variable_name};
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};
use tamm::{Error, Term};

pub type Answers = Box<dyn Iterator<Item = Result<Vec<Term>, Error>> + Send>;
pub type Caller = fn(&str, Vec<Term>, usize) -> Result<Answers, Error>;

/// Runs Python code, whose exception is thrown in Prolog. A limit, Ctrl-C and `sys.exit` end the query instead.
fn throwing<T>(work: impl FnOnce(Python, &Run) -> PyResult<T>) -> Result<T, Error> {
    Run::in_python(|py, run| match check_stack().and_then(|()| work(py, run)) {
        Ok(value) => Ok(Ok(value)),
        Err(stop) if stop.is_instance_of::<LimitError>(py) || !stop.is_instance_of::<PyException>(py) => Err(stop),
        Err(exception) => Ok(Err(run.throw(ball_of(py, &exception)?, exception))),
    })?
}

fn ball_of(py: Python, exception: &PyErr) -> PyResult<Term> {
    let value = exception.value(py);
    if value.is_instance_of::<PrologError>() {
        return Converter::new([]).term(&value.getattr("term")?);
    }
    let message = value.str().map(|text| text.to_string_lossy().into_owned()).unwrap_or_default();
    Ok(error_term("python_error", &[&value.get_type().name()?.to_string_lossy(), &message]))
}

/// What a function's results must fit.
struct Call {
    signature: String,
    outputs: usize,
    /// How many the inputs have. They are numbered from zero.
    variables: usize,
}

impl Call {
    fn new(signature: &str, inputs: &[Term], outputs: usize) -> Call {
        let (mut pending, mut variables) = (vec![inputs], 0);
        while let Some(terms) = pending.pop() {
            for term in terms {
                match term {
                    Term::Var(number) => variables = variables.max(number + 1),
                    Term::List(parts) | Term::Compound(_, parts) => pending.push(parts),
                    _ => {}
                }
            }
        }
        Call { signature: signature.into(), outputs, variables }
    }

    fn make<'py>(&self, py: Python<'py>, run: &Run, inputs: &[Term]) -> PyResult<Bound<'py, PyAny>> {
        let arguments: Vec<_> = inputs.iter().map(|input| to_python(py, input)).collect::<PyResult<_>>()?;
        run.callbacks.bind(py).as_any().get_item(&self.signature)?.call1(PyTuple::new(py, arguments)?)
    }

    fn misfit(&self, wanted: &str, result: &Bound<PyAny>) -> PyErr {
        let found = result.repr().map(|text| text.to_string_lossy().into_owned()).unwrap_or_default();
        PyTypeError::new_err(format!("{} must give {wanted}, not {found:.80}", self.signature))
    }

    /// `None` if the result means failure.
    fn outputs_of(&self, result: &Bound<PyAny>) -> PyResult<Option<Vec<Term>>> {
        let mut converter = Converter::new((0..self.variables).map(variable_name));
        match self.outputs {
            0 if result.is_none() => Ok(Some(Vec::new())),
            // A check that gives a match or None would otherwise always pass.
            0 => Ok(result.extract::<bool>().map_err(|_| self.misfit("True, False or None", result))?.then(Vec::new)),
            _ if result.is_none() => Ok(None),
            1 => Ok(Some(vec![converter.term(result)?])),
            count => {
                let tuple = result.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == count);
                let tuple = tuple.ok_or_else(|| self.misfit(&format!("a tuple of {count} values"), result))?;
                tuple.iter().map(|value| converter.term(&value)).collect::<PyResult<_>>().map(Some)
            }
        }
    }

    fn next_of(&self, mut items: Bound<PyIterator>) -> PyResult<Option<Vec<Term>>> {
        let Some(item) = items.next().transpose()? else { return Ok(None) };
        self.outputs_of(&item)?.ok_or_else(|| self.misfit("an answer for each item", &item)).map(Some)
    }
}

pub fn call_once(signature: &str, inputs: Vec<Term>, outputs: usize) -> Result<Answers, Error> {
    let call = Call::new(signature, &inputs, outputs);
    let answer = throwing(|py, run| call.outputs_of(&call.make(py, run, &inputs)?))?;
    Ok(Box::new(answer.into_iter().map(Ok)))
}

pub fn call_many(signature: &str, inputs: Vec<Term>, outputs: usize) -> Result<Answers, Error> {
    let call = Call::new(signature, &inputs, outputs);
    let items = throwing(|py, run| Ok(call.make(py, run, &inputs)?.try_iter()?.unbind()))?;
    Ok(Box::new(std::iter::from_fn(move || throwing(|py, _| call.next_of(items.bind(py).clone())).transpose())))
}
