//! Python's values to terms and back.

use crate::run::check_stack;
use crate::shutdown::Visit;
use indexmap::IndexSet;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBool, PyBytes, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};
use tamm::{BigInt, IntoTerm, Term};

/// Shared parts unfold, so a small value in Python can be a huge term.
const MOST_BYTES: usize = 1 << 29;
/// So many levels of a term fit in the stack that `check_stack` keeps free.
const LEVELS_PER_CHECK: usize = 16;

static TERM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static VARIABLE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static STRING: PyOnceLock<Py<PyType>> = PyOnceLock::new();

pub fn is_term(value: &Bound<PyAny>) -> PyResult<bool> {
    value.is_instance(TERM.import(value.py(), "tamm", "Term")?)
}

/// The name that Rust's queries and Python's answers give a variable.
pub fn variable_name(number: usize) -> String {
    format!("_{number}")
}

fn descend(depth: usize) -> PyResult<usize> {
    if (depth + 1).is_multiple_of(LEVELS_PER_CHECK) {
        check_stack()?;
    }
    Ok(depth + 1)
}

pub fn to_python<'py>(py: Python<'py>, term: &Term) -> PyResult<Bound<'py, PyAny>> {
    nested_to_python(py, term, 0)
}

fn nested_to_python<'py>(py: Python<'py>, term: &Term, depth: usize) -> PyResult<Bound<'py, PyAny>> {
    let add_parts = |mut values: Vec<_>, parts: &[Term]| {
        let depth = descend(depth)?;
        for part in parts {
            values.push(nested_to_python(py, part, depth)?);
        }
        PyResult::Ok(values)
    };
    match term {
        Term::Integer(value) => Ok(PyInt::new(py, *value).into_any()),
        Term::Float(value) => Ok(PyFloat::new(py, *value).into_any()),
        Term::Atom(name) => Ok(PyString::new(py, name.as_str()).into_any()),
        Term::List(items) => Ok(PyList::new(py, add_parts(Vec::new(), items)?)?.into_any()),
        Term::Compound(name, args) => {
            let values = add_parts(vec![PyString::new(py, name.as_str()).into_any()], args)?;
            TERM.import(py, "tamm", "Term")?.call1(PyTuple::new(py, values)?)
        }
        Term::String(text) => STRING.import(py, "tamm", "String")?.call1((text,)),
        Term::Var(number) => VARIABLE.import(py, "tamm", "Variable")?.call1((variable_name(*number),)),
        Term::BigInt(value) => {
            let (bytes, signed) = (PyBytes::new(py, &value.to_le_bytes()), [("signed", true)].into_py_dict(py)?);
            py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
        }
        _ => Err(PyTypeError::new_err(format!("{term} has no value in Python"))),
    }
}

/// Makes the terms of one goal or answer, in which a name is always the same variable.
pub struct Converter {
    /// By number.
    pub variables: IndexSet<String>,
    bytes_left: usize,
}

impl Converter {
    pub fn new(variables: impl IntoIterator<Item = String>) -> Converter {
        Converter { variables: variables.into_iter().collect(), bytes_left: MOST_BYTES }
    }

    pub fn term(&mut self, value: &Bound<PyAny>) -> PyResult<Term> {
        self.nested(value, 0)
    }

    fn nested(&mut self, value: &Bound<PyAny>, depth: usize) -> PyResult<Term> {
        let py = value.py();
        self.spend(size_of::<Term>())?;
        if let Ok(text) = value.cast::<PyString>() {
            let text = self.text(text)?;
            let is_string = value.is_instance(STRING.import(py, "tamm", "String")?)?;
            Ok(if is_string { Term::String(text) } else { Term::atom(text) })
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Ok(truth.is_true().into_term())
        } else if let Ok(integer) = value.cast::<PyInt>() {
            self.integer(integer)
        } else if let Ok(float) = value.cast::<PyFloat>() {
            Ok(Term::Float(float.value()))
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            self.parts(value, depth).map(Term::List)
        } else if is_term(value)? {
            let name = self.text(value.getattr(intern!(py, "name"))?.cast()?)?;
            Ok(Term::compound(name, self.parts(&value.getattr(intern!(py, "args"))?, depth)?))
        } else if value.is_instance(VARIABLE.import(py, "tamm", "Variable")?)? {
            let name = self.text(value.getattr(intern!(py, "name"))?.cast()?)?;
            Ok(if name == "_" { None::<Term>.into_term() } else { Term::Var(self.variables.insert_full(name).0) })
        } else if value.hasattr("__index__")? {
            // Such as NumPy's integers.
            self.integer(value.call_method0("__index__")?.cast()?)
        } else if value.is_none() {
            Err(PyTypeError::new_err("None is no Prolog term; pass an atom such as 'none', or Variable() for any"))
        } else {
            let kinds = "str, int, float, list, Term, String or Variable";
            Err(PyTypeError::new_err(format!("a {} is no Prolog term; pass a {kinds}", value.get_type().name()?)))
        }
    }

    fn parts(&mut self, values: &Bound<PyAny>, depth: usize) -> PyResult<Vec<Term>> {
        let mut terms = Vec::new();
        for value in values.try_iter()? {
            if depth == Term::MAX_DEPTH {
                let message = format!("the value holds itself, or is nested more than {depth} deep");
                return Err(PyValueError::new_err(message));
            }
            terms.push(self.nested(&value?, descend(depth)?)?);
        }
        terms.shrink_to_fit();
        Ok(terms)
    }

    fn text(&mut self, text: &Bound<PyString>) -> PyResult<String> {
        let text = text.to_cow()?;
        self.spend(text.len())?;
        Ok(text.into_owned())
    }

    /// A big one goes as bytes, since Python refuses to print more than 4,300 digits.
    fn integer(&mut self, value: &Bound<PyInt>) -> PyResult<Term> {
        if let Ok(small) = value.extract() {
            return Ok(Term::Integer(small));
        }
        let length = value.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
        self.spend(length)?;
        let signed = [("signed", true)].into_py_dict(value.py())?;
        let bytes = value.call_method("to_bytes", (length, "little"), Some(&signed))?;
        Ok(BigInt::from_le_bytes(bytes.cast::<PyBytes>()?.as_bytes()).into_term())
    }

    fn spend(&mut self, bytes: usize) -> PyResult<()> {
        let too_big = || PyValueError::new_err(format!("the value would take over {} MB as a term", MOST_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_big)?;
        Ok(())
    }
}

/// As `writeq/1` writes it, with the variables numbered.
#[pyfunction]
pub fn write_term(term: &Bound<PyAny>) -> PyResult<String> {
    let _visit = check_stack().and_then(|()| Visit::begin())?;
    Ok(Converter::new([]).term(term)?.to_string())
}
