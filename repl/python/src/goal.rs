//! A goal or a clause as Python gives it: text or a `Term`, with values for some of its variables.

use crate::errors::to_exception;
use crate::prolog::Prolog;
use crate::shutdown::Visit;
use crate::values::{Converter, is_term, variable_name};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tamm::{Engine, Limits, OwnedQuery, Term};

pub struct Goal {
    term: Term,
    /// Those of its variables, by number.
    pub names: Vec<String>,
    values: Vec<(usize, Term)>,
}

impl Goal {
    pub fn new(prolog: &Prolog, goal: &Bound<PyAny>, given: Option<&Bound<PyDict>>) -> PyResult<Goal> {
        let _visit = Visit::begin()?;
        let (term, mut converter) = if let Ok(text) = goal.cast::<PyString>() {
            let text = text.to_cow()?;
            let parsed = prolog.with_engine(goal.py(), |engine| engine.parse(&text))?;
            let (term, names) = parsed.map_err(|error| to_exception(goal.py(), &error))?;
            (term, Converter::new(names))
        } else if is_term(goal)? {
            prolog.with_engine(goal.py(), |_| ())?;
            let mut converter = Converter::new([]);
            (converter.term(goal)?, converter)
        } else {
            return Err(PyTypeError::new_err(format!("expected a str or a Term, not {}", goal.get_type().name()?)));
        };
        let (names, mut values): (Vec<String>, _) = (converter.variables.iter().cloned().collect(), Vec::new());
        for item in given.into_iter().flat_map(|given| given.items()) {
            let (name, value): (String, Bound<PyAny>) = item.extract()?;
            let number = converter.variables.get_index_of(&name).filter(|&number| number < names.len());
            let number = number.ok_or_else(|| PyTypeError::new_err(format!("the goal has no variable {name}")))?;
            values.push((number, converter.term(&value)?));
        }
        Ok(Goal { term, names, values })
    }

    /// The goal that gives this clause to a built-in. No variable is asked for.
    pub fn given_to(self, builtin: &str) -> Goal {
        Goal { term: Term::compound(builtin, [self.term]), names: Vec::new(), values: self.values }
    }

    pub fn open(self, engine: Engine, limits: Limits) -> OwnedQuery {
        let query = engine.into_query_term(self.term).limits(limits);
        self.values.into_iter().fold(query, |query, (number, value)| query.bind(&variable_name(number), value))
    }
}
