//! A query that owns its engine.

use super::{Answer, Detail, Engine, Error, IntoTerm, Limits, Query};
use crate::machine::Machine;
use std::ops::{Deref, DerefMut};

/// How a query has its machine.
pub(super) enum Held<'a> {
    Borrowed(&'a mut Machine),
    Owned(Engine),
    /// Only while the query is being dropped.
    GivenBack,
}

impl Deref for Held<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        match self {
            Held::Borrowed(m) => m,
            Held::Owned(engine) => &engine.machine,
            Held::GivenBack => unreachable!("giving the engine back ends the query"),
        }
    }
}

impl DerefMut for Held<'_> {
    fn deref_mut(&mut self) -> &mut Machine {
        match self {
            Held::Borrowed(m) => m,
            Held::Owned(engine) => &mut engine.machine,
            Held::GivenBack => unreachable!("giving the engine back ends the query"),
        }
    }
}

/// A [`Query`] that owns its engine, so that it can be kept in a struct, returned, or sent to another thread.
///
/// ```
/// let mut numbers = tamm::Engine::new().into_query("between(1, inf, N)");
/// let first_page: Vec<_> = numbers.by_ref().take(10).collect();
/// assert_eq!(numbers.next().unwrap()?.get::<i64>("N")?, 11);
/// let mut prolog = numbers.into_engine();
/// assert!(prolog.once("true")?.is_some());
/// # Ok::<(), tamm::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a query runs only when its answers are asked for"]
pub struct OwnedQuery(Query<'static>);

impl Engine {
    /// As [`query`](Engine::query), but the query takes the engine. So that the engine is not lost, a syntax error
    /// comes as the first item.
    pub fn into_query(self, text: &str) -> OwnedQuery {
        let limits = self.limits;
        let mut query = Query::open(Held::Owned(self));
        if let Err(error) = query.read(text) {
            query.refuse(error);
        }
        OwnedQuery(query.limits(limits))
    }

    /// As [`query_term`](Engine::query_term), but the query takes the engine.
    pub fn into_query_term(self, goal: impl IntoTerm) -> OwnedQuery {
        let limits = self.limits;
        OwnedQuery(Query::open(Held::Owned(self)).of_term(&goal.into_term()).limits(limits))
    }
}

impl OwnedQuery {
    /// See [`Query::bind`].
    pub fn bind(self, variable: &str, value: impl IntoTerm) -> OwnedQuery {
        OwnedQuery(self.0.bind(variable, value))
    }

    /// See [`Query::limits`].
    pub fn limits(self, limits: Limits) -> OwnedQuery {
        OwnedQuery(self.0.limits(limits))
    }

    /// See [`Query::describe`].
    pub fn describe(&mut self, detail: Detail) -> String {
        self.0.describe(detail)
    }

    /// Cuts the query, and gives the engine back.
    pub fn into_engine(mut self) -> Engine {
        self.0.m.close_query();
        match std::mem::replace(&mut self.0.m, Held::GivenBack) {
            Held::Owned(engine) => engine,
            _ => unreachable!("it was made from an engine"),
        }
    }
}

impl Iterator for OwnedQuery {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Result<Answer, Error>> {
        self.0.next()
    }
}

impl std::iter::FusedIterator for OwnedQuery {}
