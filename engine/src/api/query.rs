//! Queries and their limits.

use super::error::QUERY_BUDGET;
use super::owned_query::Held;
use super::parse::{Parsed, read_whole};
use super::term::Extractor;
use super::toplevel::{self, Detail};
use super::{Answer, Error, IntoTerm, Term};
use crate::load::slide_notation;
use crate::machine::{Budget, Outcome};
use crate::term::fault::Abort;
use crate::term::{Cell, Fault, Functor, Tag, atoms};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// What a query may spend over all its answers. No `catch/3` can stop a limit from ending it.
///
/// ```
/// use tamm::{Engine, Error, Limits};
///
/// let mut prolog = Engine::new();
/// let mut endless = prolog.query("catch((repeat, fail), _, true)")?.limits(Limits::new().inferences(10_000));
/// assert_eq!(endless.next(), Some(Err(Error::InferenceLimit)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits(Budget);

impl Limits {
    /// No limits.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Time by the clock, from when the first answer is asked for.
    pub fn time(self, time: Duration) -> Limits {
        Limits(Budget { time: Some(time), ..self.0 })
    }

    /// Calls of predicates. The count is the same on every machine.
    pub fn inferences(self, count: u64) -> Limits {
        Limits(Budget { inferences: Some(count), ..self.0 })
    }

    /// Bytes beyond what the engine holds when the query starts. An answer's terms may take as much again.
    pub fn memory(self, bytes: usize) -> Limits {
        Limits(Budget { memory: Some(bytes), ..self.0 })
    }
}

enum State {
    Ready {
        goal: Cell,
        template: Cell,
    },
    /// Reading or binding went wrong, which the first answer will say.
    Broken(Error),
    /// `values` has an argument for each variable, and `residuals` is a list of goals.
    Solved {
        values: Cell,
        residuals: Cell,
        is_last: bool,
    },
    Over,
}

/// A query's answers, found one at a time. An error is the last item. Dropping the query cuts it.
#[must_use = "a query runs only when its answers are asked for"]
pub struct Query<'a> {
    pub(super) m: Held<'a>,
    names: Arc<[String]>,
    state: State,
    limits: Limits,
    bound_variables: FxHashMap<usize, Cell>,
    /// The current input and output before the query, which an error goes back to.
    streams: (usize, usize),
}

impl<'a> Query<'a> {
    pub(super) fn open(mut m: Held<'a>) -> Query<'a> {
        m.open_query();
        Query {
            streams: (m.world.streams.input, m.world.streams.output),
            m,
            names: Arc::new([]),
            state: State::Over,
            limits: Limits::new(),
            bound_variables: FxHashMap::default(),
        }
    }

    /// Its answers have no values.
    pub(super) fn of_goal(mut self, goal: &Term) -> Query<'a> {
        let goal = goal.build(&mut self.m.heap, &mut self.bound_variables);
        self.state = State::Ready { goal, template: Cell::NIL };
        self
    }

    pub(super) fn of_term(mut self, goal: &Term) -> Query<'a> {
        let term = goal.build(&mut self.m.heap, &mut self.bound_variables);
        let mut numbered: Vec<(&usize, &Cell)> = self.bound_variables.iter().collect();
        numbered.sort_unstable_by_key(|&(number, _)| number);
        let (names, variables) = numbered.into_iter().map(|(number, &cell)| (format!("_{number}"), cell)).unzip();
        self.make_ready(Parsed { term, names, variables });
        self
    }

    pub(super) fn read(&mut self, text: &str) -> Result<(), Error> {
        let goal = read_whole(&mut self.m, text, "query")?;
        self.make_ready(goal);
        Ok(())
    }

    fn make_ready(&mut self, mut goal: Parsed) {
        let m = &mut *self.m;
        if m.heap.functor(goal.term) == Some(Functor::new(atoms::QUERY, 1)) {
            goal.term = m.heap.arg(goal.term, 0);
        }
        if m.world.flags.slides {
            slide_notation::unmark_calls(m, goal.term, atoms::USER, None);
        }
        self.state = State::Ready { goal: goal.term, template: self.m.heap.compound(atoms::ANSWER, &goal.variables) };
        self.names = goal.names.into();
    }

    /// Makes an error its only item.
    pub(super) fn refuse(&mut self, error: Error) {
        self.state = State::Broken(error);
    }

    /// Gives a variable of the query a value, which is never read as Prolog text. It has no effect once an answer has
    /// been asked for.
    pub fn bind(mut self, variable: &str, value: impl IntoTerm) -> Query<'a> {
        if let State::Ready { goal, template } = self.state {
            let value = value.into_term().build(&mut self.m.heap, &mut self.bound_variables);
            self.state =
                match self.names.iter().position(|name| name == variable).map(|at| self.m.heap.arg(template, at)) {
                    Some(cell) if self.m.heap.unify(cell, value) => State::Ready { goal, template },
                    Some(_) => State::Over,
                    None => State::Broken(Error::NoSuchVariable(variable.into())),
                };
        }
        self
    }

    /// Bounds what the query may spend, in place of the engine's [default](crate::Engine::set_limits). It has no effect
    /// once an answer has been asked for.
    pub fn limits(mut self, limits: Limits) -> Query<'a> {
        if let State::Ready { .. } = self.state {
            self.limits = limits;
        }
        self
    }

    /// The latest answer as a top level shows it, without a full stop. It follows the program's operators, its
    /// `portray/1` and the flag `answer_write_options`.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// let mut query = prolog.query("X = Y, Z = [1,2|_], dif(X, a)")?;
    /// query.next();
    /// assert_eq!(query.describe(tamm::Detail::Whole), "X = Y,\nZ = [1, 2|_],\ndif(Y, a)");
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn describe(&mut self, detail: Detail) -> String {
        let State::Solved { values, residuals, is_last } = self.state else { return "false".into() };
        match toplevel::portray(&mut self.m, values, residuals) {
            Ok(solution) => {
                self.state = State::Solved { values: solution.values, residuals: solution.residuals, is_last };
                toplevel::describe(&mut self.m, &self.names, solution, detail)
            }
            Err(error) => {
                self.state = State::Broken(error);
                "...".into()
            }
        }
    }

    /// Ends the line that the program has left unfinished on `user_output`, if any, so that a top level's answer
    /// starts on its own.
    pub fn end_line(&mut self) {
        self.m.world.streams.change(crate::io::Streams::USER_OUTPUT, |output| {
            if output.position.column > 0 {
                // A failure shows again at the program's next write.
                let _ = output.write("\n").and_then(|()| output.flush());
            }
        });
    }

    /// An interrupt or an end of the query's time that came while the host had the turn.
    fn due_stop(&mut self) -> Option<Box<Fault>> {
        let is_final =
            |fault: &Fault| matches!(fault, Fault::Abort(Abort::Interrupt | Abort::Exceeded(QUERY_BUDGET, _)));
        self.m.check_clock().err().filter(|fault| is_final(fault))
    }

    fn answer(&mut self, mut values: Cell) -> Result<Answer, Error> {
        let m = &mut *self.m;
        let (is_last, is_undefined, mut residuals) = (!m.has_alternatives(), m.is_undefined(), Cell::NIL);
        if !m.heap.all_subterms(values, |cell| !cell.is(Tag::Attributed)) {
            let results = [m.heap.var(), m.heap.var()];
            let (goal, template) =
                (m.heap.term("copy_term", &[values, results[0], results[1]]), m.heap.compound(atoms::ANSWER, &results));
            match m.inspect_answer(goal, template) {
                Outcome::Solved(results) => (values, residuals) = (m.heap.arg(results, 0), m.heap.arg(results, 1)),
                Outcome::Failed => return Err(Error::TermTooComplex),
                Outcome::Raised(fault) => return Err(Error::from_fault(m, *fault)),
            }
        }
        if is_undefined {
            let goals = [m.heap.items(residuals).unwrap_or_default(), vec![m.heap.atom("undefined")]].concat();
            residuals = m.heap.list(&goals);
        }
        self.state = State::Solved { values, residuals, is_last };
        let mut extractor = Extractor::new(self.limits.0.memory.unwrap_or(usize::MAX).min(m.limits.memory / 2));
        let terms = m.heap.args(values).iter().map(|&value| extractor.term(&m.heap, value).ok()).collect();
        let goals = m
            .heap
            .items(residuals)
            .unwrap_or_default()
            .into_iter()
            .map(|goal| extractor.outline(&m.heap, goal, 1))
            .collect();
        Ok(Answer { names: self.names.clone(), values: terms, residuals: goals, is_last })
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Result<Answer, Error>> {
        let outcome = match std::mem::replace(&mut self.state, State::Over) {
            State::Ready { .. } | State::Solved { is_last: false, .. } if let Some(fault) = self.due_stop() => {
                Outcome::Raised(fault)
            }
            State::Ready { goal, template } => self.m.first_answer(goal, template, self.limits.0),
            State::Solved { is_last: false, .. } => self.m.next_answer(),
            State::Broken(error) => return Some(Err(error)),
            State::Solved { .. } | State::Over => return None,
        };
        let item = match outcome {
            Outcome::Solved(values) => self.answer(values),
            Outcome::Failed => return None,
            Outcome::Raised(fault) => Err(Error::from_fault(&mut self.m, *fault)),
        };
        if let Err(error) = &item {
            self.m.world.streams.select(self.streams);
            if *error == Error::Interrupted {
                self.m.limits.interrupt.store(false, Ordering::Relaxed);
            }
        }
        Some(item)
    }
}

impl std::iter::FusedIterator for Query<'_> {}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        if let Held::GivenBack = self.m {
            return;
        }
        // After a panic the machine may be in the middle of a step; the next query closes this one.
        if std::thread::panicking() {
            return self.m.world.streams.select(self.streams);
        }
        self.m.close_query();
    }
}

impl std::fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Query").field("variables", &self.names).finish_non_exhaustive()
    }
}
