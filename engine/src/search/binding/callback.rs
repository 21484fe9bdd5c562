//! Making goals of the user's closures, and reading what they answer.

use crate::machine::{Machine, Step};
use crate::search::number::Number;
use crate::syntax::{WriteOptions, write_term};
use crate::term::fault::{domain_error, resource_error, type_error};
use crate::term::{self, Cell, Functor, Result, atoms};

/// Stands for a hook that was not given.
pub const ABSENT: Cell = Cell::NIL;

/// Which of the closures in a term of `N` hooks were given.
pub fn given_hooks<const N: usize>(m: &Machine, hooks: Cell) -> Result<[bool; N]> {
    if m.heap.args(hooks).len() != N {
        return Err(type_error("hooks", hooks));
    }
    Ok(std::array::from_fn(|at| m.heap.arg(hooks, at) != ABSENT))
}

/// Calls a closure with the inputs, and then with so many fresh variables.
#[inline]
pub fn call(m: &mut Machine, closure: Cell, inputs: &[Cell], outputs: usize) -> Result<Step> {
    let (closure, module) = m.heap.strip_module(closure, m.module);
    let own = m.heap.require_callable(closure)?;
    let goal = m.heap.open(Functor::new(own.name(), own.arity() + inputs.len() + outputs));
    for at in 0..own.arity() {
        let argument = m.heap.arg(closure, at);
        m.heap.push(argument);
    }
    inputs.iter().for_each(|&input| m.heap.push(input));
    (0..outputs).for_each(|_| _ = m.heap.var());
    Ok(Step::Call(m.heap.compound(atoms::COLON, &[module.into(), goal])))
}

/// The last arguments of a goal that [`call`] made.
#[inline]
pub fn outputs<const N: usize>(m: &Machine, solved: Cell) -> [Cell; N] {
    let arguments = m.heap.args(m.heap.arg(solved, 1));
    std::array::from_fn(|at| m.heap.follow(arguments[arguments.len() - N + at]))
}

#[inline]
pub fn evaluate(m: &mut Machine, expression: Cell) -> Result<Number> {
    if let Some(small) = expression.as_int() {
        return Ok(Number::Int(small));
    }
    match m.evaluate(expression)? {
        term::Number::Int(value) => Ok(Number::Int(value)),
        other if other.to_f64().is_nan() => Err(domain_error("comparable_number", expression)),
        other => Ok(Number::Float(other.to_f64())),
    }
}

pub fn number_term(m: &mut Machine, number: Number) -> Cell {
    match number {
        Number::Int(value) => m.heap.integer(value),
        Number::Float(value) => m.heap.float(value),
    }
}

/// `counts(...)`, for the statistics.
pub fn counts_term<const N: usize>(m: &mut Machine, counts: [u64; N]) -> Cell {
    let counts = counts.map(|count| m.heap.integer(count as i64));
    m.heap.term("counts", &counts)
}

/// A list of `dot-Text` and `html-Text`, with those that were made.
pub fn drawings_term(m: &mut Machine, dot: Option<String>, html: Option<String>) -> Cell {
    let mut pairs = Vec::new();
    for (option, text) in [("dot", dot), ("html", html)] {
        if let Some(text) = text {
            let pair = [m.heap.atom(option), m.heap.string(&text)];
            pairs.push(m.heap.compound(atoms::MINUS, &pair));
        }
    }
    m.heap.list(&pairs)
}

/// The start of a term's text: more than a drawing shows.
pub fn label(m: &mut Machine, term: Cell) -> String {
    const ENOUGH_BYTES: usize = 1000;
    let names = m.heap.variables(term).into_iter().map(|variable| (variable, "_".to_string())).collect();
    let (options, mut text) = (WriteOptions { names, ..WriteOptions::brief() }, String::new());
    let stop = |length| if length > ENOUGH_BYTES { Err(resource_error("label")) } else { Ok(()) };
    let _ = write_term(&mut m.heap, m.program.db.ops(atoms::USER), &options, term, &mut text, &stop);
    text
}

/// Binds the built-in's argument at `position`.
pub fn give(m: &mut Machine, position: usize, result: Cell) -> bool {
    let argument = m.argument(position);
    m.heap.unify(argument, result)
}
