//! One solution of a query.

use super::error::Place;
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
    ///
    /// ```
    /// let answer = tamm::Engine::new().once("Pairs = [tartu-186, narva-211]")?.unwrap();
    /// let pairs: Vec<(String, u32)> = answer.get("Pairs")?;
    /// assert_eq!(pairs[1], ("narva".into(), 211));
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn get<T: FromTerm>(&self, variable: &str) -> Result<T, Error> {
        let at = self
            .names
            .iter()
            .position(|name| name == variable)
            .ok_or_else(|| Error::NoSuchVariable(variable.into()))?;
        let value = self.values[at].as_ref().ok_or(Error::TermTooComplex)?;
        T::from_term(value).map_err(|error| error.at(Place::new(variable, "")))
    }

    /// The names of the query's variables, in order of first appearance.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The goals that still constrain the unbound variables, such as `dif(_0, a)`. A part that is too complex to own is
    /// the atom `...`. The last is `undefined` if tabled negation has left the answer neither true nor false.
    ///
    /// ```
    /// let answer = tamm::Engine::new().once("dif(X, a)")?.unwrap();
    /// assert_eq!(answer.residual_goals()[0].to_string(), "dif(_0,a)");
    /// # Ok::<(), tamm::Error>(())
    /// ```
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
