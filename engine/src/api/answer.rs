//! One solution of a query.

use super::{Error, FromTerm, Term};
use crate::syntax::WriteOptions;
use std::fmt;
use std::sync::Arc;

/// The values of a query's variables in one solution. It owns them, and outlives the query.
#[derive(Clone, PartialEq, Debug)]
pub struct Answer {
    pub(super) names: Arc<[String]>,
    /// `None` for one that is too complex.
    pub(super) values: Vec<Option<Term>>,
    pub(super) residuals: Vec<Term>,
    pub(super) is_last: bool,
}

impl Answer {
    /// A variable's value, as any type that implements [`FromTerm`].
    pub fn get<T: FromTerm>(&self, variable: &str) -> Result<T, Error> {
        let at = self
            .names
            .iter()
            .position(|name| name == variable)
            .ok_or_else(|| Error::NoSuchVariable(variable.into()))?;
        T::from_term(self.values[at].as_ref().ok_or(Error::TermTooComplex)?)
    }

    /// The names of the query's variables, in order of first appearance.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The goals that still constrain the unbound variables, such as `dif(_0, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.residuals
    }

    /// Whether the query is known to have no more answers. If not, it may still turn out to have none.
    pub fn is_last(&self) -> bool {
        self.is_last
    }
}

/// `X = 1, Y = a`, or `true`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for (name, value) in self.names.iter().zip(&self.values) {
            write!(f, "{}{name} = ", std::mem::replace(&mut separator, ", "))?;
            value
                .as_ref()
                .unwrap_or(&Term::atom("..."))
                .write(f, WriteOptions { priority: 699, ..WriteOptions::quoted() })?;
        }
        for goal in &self.residuals {
            write!(f, "{}{goal}", std::mem::replace(&mut separator, ", "))?;
        }
        f.write_str(if separator.is_empty() { "true" } else { "" })
    }
}
