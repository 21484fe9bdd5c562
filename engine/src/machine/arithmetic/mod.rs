//! Evaluating expressions.

mod functions;
mod integers;

pub use functions::{FUNCTIONS, Function};
pub use integers::divide;

use super::Machine;
use crate::code::operators;
use crate::term::fault::{Part, error, instantiation_error, type_error};
use crate::term::{Cell, Functor, Number, Result, Tag, View};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

const SHALLOW: usize = 6;

#[derive(Default)]
pub struct Evaluator {
    /// Each one's place in `FUNCTIONS`, and its operator.
    functions: FxHashMap<Functor, (usize, u8)>,
    /// Kept between evaluations for their memory.
    pending: Vec<Pending>,
    values: Vec<Number>,
}

enum Pending {
    Evaluate(Cell),
    Apply(&'static Function),
}

impl Machine {
    /// Where a functor is in `FUNCTIONS`.
    pub fn function_index(&mut self, functor: Functor) -> Option<usize> {
        self.evaluator.functions.get(&functor).map(|&(index, _)| index).or_else(|| {
            let wanted = (self.heap.atoms.text(functor.name()), functor.arity());
            let index = FUNCTIONS.iter().position(|function| (function.name, function.arity) == wanted)?;
            self.evaluator.functions.insert(functor, (index, operators::named(wanted.0, wanted.1)));
            self.heap.atoms.pin(functor.name());
            Some(index)
        })
    }

    fn function(&mut self, functor: Functor) -> Option<&'static Function> {
        self.function_index(functor).map(|index| &FUNCTIONS[index])
    }

    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Result<Number> {
        match self.small_value(expression, SHALLOW) {
            Some(value) => Ok(Number::Int(value.int_value())),
            None => self.evaluate_within(expression, SHALLOW),
        }
    }

    /// The value of a shallow expression, if it never leaves the small integers and the instructions' operators.
    #[inline(always)]
    fn small_value(&self, expression: Cell, depth: usize) -> Option<Cell> {
        let term = self.heap.follow(expression);
        match term.tag() {
            Tag::Int => Some(term),
            Tag::Struct if depth > 0 => self.apply_to_small_values(term, depth - 1),
            _ => None,
        }
    }

    fn apply_to_small_values(&self, term: Cell, depth: usize) -> Option<Cell> {
        let &(_, operator) = self.evaluator.functions.get(&self.heap.functor(term)?)?;
        let (a, b) = match *self.heap.args(term) {
            [a] => (self.small_value(a, depth)?, Cell::int(0)),
            [a, b] => (self.small_value(a, depth)?, self.small_value(b, depth)?),
            _ => return None,
        };
        operators::apply_to_small(operator, a, b)
    }

    /// Recurses to this depth, which is quicker than keeping stacks.
    fn evaluate_within(&mut self, expression: Cell, depth: usize) -> Result<Number> {
        let term = self.heap.follow(expression);
        let function = match self.heap.view(term) {
            View::Number(number) => return Ok(number),
            View::Compound(functor) if depth > 0 && (1..=2).contains(&functor.arity()) => self.function(functor),
            _ => None,
        };
        let Some(function) = function else { return self.evaluate_compound(term) };
        let mut args = [Number::Int(0), Number::Int(0)];
        for (at, arg) in args[..function.arity].iter_mut().enumerate() {
            *arg = self.evaluate_within(self.heap.arg(term, at), depth - 1)?;
        }
        self.call_function(function, &mut args[..function.arity])
    }

    fn evaluate_compound(&mut self, expression: Cell) -> Result<Number> {
        let (mut pending, mut values) =
            (std::mem::take(&mut self.evaluator.pending), std::mem::take(&mut self.evaluator.values));
        pending.push(Pending::Evaluate(expression));
        let (mut steps, mut unchecked_bytes) = (0usize, 0);
        while let Some(next) = pending.pop() {
            match next {
                Pending::Apply(function) => {
                    let first = values.len() - function.arity;
                    let value = self.call_function(function, &mut values[first..])?;
                    values.truncate(first);
                    values.push(value);
                }
                Pending::Evaluate(term) => values.extend(self.open_expression(self.heap.follow(term), &mut pending)?),
            }
            steps += 1;
            unchecked_bytes += values.last().map_or(0, big_bytes);
            if unchecked_bytes > 1 << 20 {
                unchecked_bytes = 0;
                self.reserve(values.iter().map(big_bytes).sum())?;
            }
            if steps.is_multiple_of(1 << 14) {
                self.poll()?;
                // An expression that is deeper than the heap is long must be cyclic.
                if pending.len() > 3 * self.heap.len() {
                    return Err(type_error("expression", self.heap.follow(expression)).because("cyclic term"));
                }
            }
        }
        self.heap.charge(steps);
        let value = values.pop().unwrap_or(Number::Int(0));
        if steps < 1 << 10 {
            (self.evaluator.pending, self.evaluator.values) = (pending, values);
        }
        Ok(value)
    }

    /// The value of a leaf; for anything else, what is to be done goes on `pending`.
    fn open_expression(&mut self, term: Cell, pending: &mut Vec<Pending>) -> Result<Option<Number>> {
        let only_char = |text: &str| text.parse::<char>().ok().map(|c| Number::Int(c as i64));
        let functor = match self.heap.view(term) {
            View::Number(number) => return Ok(Some(number)),
            View::Var => return Err(instantiation_error()),
            View::String(text) => return only_char(text).map(Some).ok_or_else(|| type_error("[]", term)),
            View::Compound(Functor::LIST) if self.heap.arg(term, 1) != Cell::NIL => return Err(type_error("[]", term)),
            View::Compound(Functor::LIST) => {
                let item = self.heap.arg(term, 0);
                let value = self.heap.atom_text(item).and_then(only_char).or(item.as_int().map(Number::Int));
                return value.map(Some).ok_or_else(|| type_error("character", item));
            }
            View::Atom(_) if term == Cell::NIL => return Err(type_error("evaluable", term)),
            View::Atom(name) => Functor::new(name, 0),
            View::Compound(functor) => functor,
        };
        let function = self
            .function(functor)
            .ok_or_else(|| error("type_error", vec!["evaluable".into(), Part::Indicator(functor)]))?;
        pending.push(Pending::Apply(function));
        pending.extend(self.heap.args(term).iter().rev().map(|&arg| Pending::Evaluate(arg)));
        Ok(None)
    }

    #[inline]
    fn call_function(&mut self, function: &Function, args: &mut [Number]) -> Result<Number> {
        (function.apply)(self, args)
            .map_err(|fault| fault.blaming(Functor::new(self.heap.atoms.intern(function.name), args.len())))
    }

    /// Applies a function of one or two arguments, and puts the result on the heap.
    pub(super) fn apply(&mut self, function: &Function, a: Cell, b: Cell) -> Result<Cell> {
        let mut args = [self.evaluate(a)?, self.evaluate(b)?];
        let value = self.call_function(function, &mut args[..function.arity])?;
        Ok(self.heap.number(&value))
    }

    pub fn compare_values(&mut self, a: Cell, b: Cell) -> Result<Option<Ordering>> {
        let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
        // Beside a float, an integer counts as the nearest float, as in SWI-Prolog.
        let is_mixed = a.is_float() != b.is_float() && a.to_f64().is_finite() && b.to_f64().is_finite();
        Ok(if is_mixed { a.to_f64().partial_cmp(&b.to_f64()) } else { a.compare(&b) })
    }
}

#[inline]
fn big_bytes(number: &Number) -> usize {
    if let Number::Big(value) = number { size_of_val(value.as_sign_words().1) } else { 0 }
}
