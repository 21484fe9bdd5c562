//! Predicates that the host writes in Rust.

use super::shared::Shared;
use super::term::Extractor;
use super::{Engine, Error, FromTerm, IntoTerm, Term};
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::{Event, Flow, Host, MAX_BUILTIN_ARITY, Machine, Step, Task, World};
use crate::term::fault::error;
use crate::term::{self, Cell, Functor, atoms};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

mod sealed {
    pub trait Callable<Inputs, Output> {
        const INPUTS: usize;
        fn call(&mut self, inputs: &[crate::Term]) -> Result<Output, crate::Error>;
    }

    pub trait Item {
        fn outputs(self, count: usize) -> Result<Option<Vec<crate::Term>>, crate::Error>;
    }
}

/// What a backtracking host predicate yields: any [`IntoTerm`] value, or a `Result` of one.
pub trait HostItem: sealed::Item {}

impl<T: sealed::Item> HostItem for T {}

impl<T: IntoTerm> sealed::Item for T {
    fn outputs(self, count: usize) -> Result<Option<Vec<Term>>, Error> {
        Ok(self.into_outputs(count))
    }
}

impl<T: IntoTerm> sealed::Item for Result<T, Error> {
    fn outputs(self, count: usize) -> Result<Option<Vec<Term>>, Error> {
        Ok(self?.into_outputs(count))
    }
}

/// A function of up to eight [`FromTerm`] arguments that returns `Result<Output, Error>`.
pub trait HostFn<Inputs, Output>: sealed::Callable<Inputs, Output> + Send + 'static {}

impl<F: sealed::Callable<Inputs, Output> + Send + 'static, Inputs, Output> HostFn<Inputs, Output> for F {}

macro_rules! host_functions {
    ($($count:literal: $($type:ident $at:literal)*;)*) => {$(
        impl<Function, Output, $($type: FromTerm),*> sealed::Callable<($($type,)*), Output> for Function
        where
            Function: FnMut($($type),*) -> Result<Output, Error>,
        {
            const INPUTS: usize = $count;

            fn call(&mut self, _inputs: &[Term]) -> Result<Output, Error> {
                self($($type::from_term(&_inputs[$at])?),*)
            }
        }
    )*};
}

host_functions! {
    0: ;
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
}

/// Which arguments are inputs.
#[derive(Clone, Copy)]
struct Modes {
    arity: usize,
    inputs: u32,
}

impl Modes {
    fn positions(self, of_inputs: bool) -> impl Iterator<Item = usize> {
        (0..self.arity).filter(move |at| (self.inputs >> at & 1 != 0) == of_inputs)
    }

    fn outputs(self) -> usize {
        self.arity - self.inputs.count_ones() as usize
    }

    /// The inputs as terms, and the cell of each variable in them.
    fn take_inputs(self, m: &mut Machine) -> term::Result<(Vec<Term>, FxHashMap<usize, Cell>)> {
        let mut extractor = Extractor::new(m.limits.memory / 2);
        let inputs: Result<Vec<Term>, Error> =
            self.positions(true).map(|at| extractor.term(&m.heap, m.argument(at))).collect();
        Ok((inputs.map_err(|error| error.into_fault(m))?, extractor.variables.into_iter().enumerate().collect()))
    }

    fn give_outputs(
        self,
        m: &mut Machine,
        outputs: Option<Vec<Term>>,
        variables: &mut FxHashMap<usize, Cell>,
    ) -> term::Result<bool> {
        let Some(outputs) = outputs else { return Ok(false) };
        if outputs.len() != self.outputs() {
            let message = format!("it has {} outputs, but the function returned {}", self.outputs(), outputs.len());
            return Err(Error::Signature(message).into_fault(m));
        }
        Ok(self.positions(false).zip(outputs).all(|(at, output)| {
            let (argument, output) = (m.argument(at), output.build(&mut m.heap, variables));
            m.heap.unify(argument, output)
        }))
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).unwrap_or("")
}

/// Runs host code. Its errors and its panics become Prolog's.
pub(crate) fn guarded<T>(m: &mut Machine, run: impl FnOnce() -> Result<T, Error>) -> term::Result<T> {
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(result) => result.map_err(|error| error.into_fault(m)),
        Err(panic) => Err(error("host_panic", vec![m.heap.string(panic_message(&*panic)).into()])),
    }
}

fn call_in_turn<Inputs, Output>(
    function: &Shared<impl HostFn<Inputs, Output>>,
    inputs: &[Term],
) -> Result<Output, Error> {
    function.with(|function| function.call(inputs)).map_err(|reentered| {
        let formal = Term::compound("system_error", [Term::atom(reentered.to_string())]);
        Error::throw(Term::compound("error", [formal, Term::Var(Term::ANONYMOUS)]))
    })?
}

/// An answer of a predicate from `define_terms`.
struct Outputs(Result<Vec<Term>, Error>);

impl sealed::Item for Outputs {
    fn outputs(self, _: usize) -> Result<Option<Vec<Term>>, Error> {
        self.0.map(Some)
    }
}

/// A task that holds values of the host, whose `Drop` may panic.
pub(super) struct Guarded<T>(Option<T>);

impl<T: Task + 'static> Guarded<T> {
    pub fn flow(task: T) -> Flow {
        Flow::task(Guarded(Some(task)))
    }
}

impl<T: Task> Task for Guarded<T> {
    fn resume(&mut self, m: &mut Machine, event: Event) -> term::Result<Step> {
        let step = self.0.as_mut().map_or(Ok(Step::Fail), |task| task.resume(m, event));
        if matches!(step, Ok(Step::Call(_) | Step::Next | Step::Yield)) {
            return step;
        }
        let dropped = guarded(m, || {
            self.0 = None;
            Ok(())
        });
        step.and_then(|step| dropped.map(|()| step))
    }

    /// There is nowhere to throw it.
    fn abandon(self: Box<Self>, world: &mut World) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| drop(self))) {
            let message = format!("a host predicate panicked as it was cut: {}", panic_message(&*panic));
            world.report(Diagnostic::new(Severity::Warning, message));
        }
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Task::bytes)
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.0.as_ref().is_none_or(|task| task.show_cells(visit))
    }
}

/// Backtracks over an iterator.
struct Each<I> {
    items: I,
    modes: Modes,
    has_variables: bool,
}

impl<I: Iterator<Item: HostItem> + Send> Task for Each<I> {
    fn resume(&mut self, m: &mut Machine, _: Event) -> term::Result<Step> {
        loop {
            let next = || {
                let outputs =
                    self.items.next().map(|item| sealed::Item::outputs(item, self.modes.outputs())).transpose()?;
                Ok(outputs.map(|outputs| (outputs, self.items.size_hint().1 == Some(0))))
            };
            let Some((outputs, is_last)) = guarded(m, next)? else { return Ok(Step::Fail) };
            m.poll()?;
            let mut variables = if self.has_variables { self.modes.take_inputs(m)?.1 } else { FxHashMap::default() };
            if self.modes.give_outputs(m, outputs, &mut variables)? {
                return Ok(if is_last { Step::Done } else { Step::Yield });
            }
            m.rewind();
            m.spend(1)?;
        }
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}

impl Engine {
    /// Defines a predicate that succeeds at most once.
    ///
    /// The signature marks each argument `+` (passed to the function) or `-` (unified with its result), and may start
    /// with `module:`. The function returns one value for one output, a tuple for several, and `()` or a `bool` for
    /// none; `None` fails. An `Err` is thrown in Prolog, and a panic as `error(host_panic(Message), _)`. The error of a
    /// limit or an interrupt ends the query, as its own would. [Copies](Engine::clone) of the engine call the one
    /// function in turn.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// prolog.define("divide(+A, +B, -Quotient, -Rest)", |a: i64, b: i64| Ok(a.checked_div(b).map(|q| (q, a % b))))?;
    /// assert_eq!(prolog.once("divide(7, 2, Q, R)")?.unwrap().to_string(), "Q = 3, R = 1");
    /// assert_eq!(prolog.once("divide(7, 0, _, _)")?, None);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn define<Inputs, Output: IntoTerm, F: HostFn<Inputs, Output>>(
        &mut self,
        signature: &str,
        function: F,
    ) -> Result<(), Error> {
        let function = Shared::new(Box::new(function));
        self.add_host(signature, Some(F::INPUTS), move |m, modes| {
            let (inputs, mut variables) = modes.take_inputs(m)?;
            let outputs = guarded(m, || Ok(call_in_turn(&function, &inputs)?.into_outputs(modes.outputs())))?;
            modes.give_outputs(m, outputs, &mut variables).map(Flow::from)
        })
    }

    /// Defines a predicate with an answer for each item that the function's result yields, fetched as Prolog
    /// backtracks. An item that is an `Err` is thrown. The rest is as for [`define`](Engine::define).
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// prolog.define_many("square(-N)", || Ok((1u64..).map(|n| n * n)))?;
    /// assert_eq!(prolog.once("square(N), N > 50")?.unwrap().get::<u64>("N")?, 64);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn define_many<Inputs, Output, F: HostFn<Inputs, Output>>(
        &mut self,
        signature: &str,
        function: F,
    ) -> Result<(), Error>
    where
        Output: IntoIterator<Item: HostItem, IntoIter: Send + 'static>,
    {
        let function = Shared::new(Box::new(function));
        self.add_host(signature, Some(F::INPUTS), move |m, modes| {
            let (inputs, variables) = modes.take_inputs(m)?;
            let items = guarded(m, || Ok(call_in_turn(&function, &inputs)?.into_iter()))?;
            Ok(Guarded::flow(Each { items, modes, has_variables: !variables.is_empty() }))
        })
    }

    /// Defines a predicate whose types are known only as it runs. The function gets the inputs and the number of
    /// outputs, and yields the outputs of each answer. Copies of the engine call it without taking turns.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// prolog.define_terms("either(+A, +B, -One)", |inputs, _| Ok(inputs.into_iter().map(|one| Ok(vec![one]))))?;
    /// assert_eq!(prolog.query("either(tea, 2, X)")?.count(), 2);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn define_terms<Answers>(
        &mut self,
        signature: &str,
        function: impl Fn(Vec<Term>, usize) -> Result<Answers, Error> + Send + Sync + 'static,
    ) -> Result<(), Error>
    where
        Answers: IntoIterator<Item = Result<Vec<Term>, Error>, IntoIter: Send + 'static>,
    {
        self.add_host(signature, None, move |m, modes| {
            let (inputs, variables) = modes.take_inputs(m)?;
            let items = guarded(m, || Ok(function(inputs, modes.outputs())?.into_iter().map(Outputs)))?;
            Ok(Guarded::flow(Each { items, modes, has_variables: !variables.is_empty() }))
        })
    }

    fn add_host(
        &mut self,
        signature: &str,
        inputs: Option<usize>,
        run: impl Fn(&mut Machine, Modes) -> term::Result<Flow> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let bad = |reason: &str| Error::Signature(format!("{signature}: {reason}"));
        if signature.rfind('(') > signature.rfind(')') {
            return Err(bad("`(` is not closed"));
        }
        let (name, parameters) = crate::syntax::signature::split(signature);
        let marks: Vec<&str> = parameters.collect();
        if name.is_empty()
            || marks.len() > MAX_BUILTIN_ARITY
            || !marks.iter().all(|mark| mark.starts_with(['+', '-', '?']))
        {
            return Err(bad("expected a name and at most 12 arguments, each marked + or -"));
        }
        let modes = Modes {
            arity: marks.len(),
            inputs: marks.iter().enumerate().map(|(at, mark)| u32::from(mark.starts_with('+')) << at).sum(),
        };
        if let Some(inputs) = inputs.filter(|&inputs| inputs != modes.positions(true).count()) {
            return Err(bad(&format!("the function takes {inputs} arguments, so as many must be marked +")));
        }
        let m = &mut *self.machine;
        let mut intern = |name: &str| m.heap.atoms.intern(name.trim().trim_matches('\''));
        let (module, name) = match name.split_once(':') {
            Some((module, name)) => (intern(module), intern(name)),
            None => (atoms::USER, intern(name)),
        };
        let pred = m.pred(module, Functor::new(name, modes.arity));
        let index = if let Kind::Host(index) = m.program[pred].kind { index } else { m.world.hosts.len() };
        m.define(pred, Kind::Host(index)).map_err(|fault| Error::from_fault(m, *fault))?;
        m.program.erase_where(pred, |_| true);
        let host = Host { signature: signature.into(), body: Some(Arc::new(move |m| run(m, modes))) };
        m.world.hosts.splice(index..m.world.hosts.len().min(index + 1), [host]);
        Ok(())
    }
}
