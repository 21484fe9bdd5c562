//! Built-ins with several answers.

use crate::machine::{Event, Flow, Machine, Step, Task};
use crate::term::{Cell, Result};
use std::iter::Peekable;

/// Unifies a pattern with each of the terms in turn. The last one that fits leaves no choice point.
pub fn one_of(m: &mut Machine, pattern: Cell, mut terms: Vec<Cell>) -> Flow {
    terms.retain(|&term| m.can_unify(pattern, term));
    let Some((&first, rest)) = terms.split_first() else { return Flow::Fail };
    if rest.is_empty() {
        return m.unify(pattern, first).into();
    }
    let rest = m.list(rest);
    Flow::Call(m.term("$member", &[rest, first, pattern]))
}

/// Makes an attempt with each item in turn. The heap may move in between, so the items and the closure hold no cells
/// and no unpinned atoms; the attempt finds the arguments in the machine.
pub fn each<I, F>(m: &mut Machine, items: I, attempt: F) -> Result<Flow>
where
    I: Iterator<Item: Send> + Send + 'static,
    F: FnMut(&mut Machine, I::Item) -> Result<bool> + Send + 'static,
{
    each_holding(m, 0, items, attempt)
}

/// As `each`, where the items and the attempt hold this many bytes.
pub fn each_holding<I, F>(m: &mut Machine, bytes: usize, items: I, mut attempt: F) -> Result<Flow>
where
    I: Iterator<Item: Send> + Send + 'static,
    F: FnMut(&mut Machine, I::Item) -> Result<bool> + Send + 'static,
{
    let mut items = items.peekable();
    let Some(first) = items.next() else { return Ok(Flow::Fail) };
    if items.peek().is_none() {
        return attempt(m, first).map(Flow::from);
    }
    Ok(Flow::task(Each { items: std::iter::once(first).chain(items).peekable(), attempt, bytes }))
}

struct Each<I: Iterator, F> {
    items: Peekable<I>,
    attempt: F,
    bytes: usize,
}

impl<I, F> Task for Each<I, F>
where
    I: Iterator<Item: Send> + Send,
    F: FnMut(&mut Machine, I::Item) -> Result<bool> + Send,
{
    fn resume(&mut self, m: &mut Machine, _: Event) -> Result<Step> {
        while let Some(item) = self.items.next() {
            if (self.attempt)(m, item)? {
                return Ok(if self.items.peek().is_some() { Step::Yield } else { Step::Done });
            }
            m.rewind();
            m.count_step()?;
        }
        Ok(Step::Fail)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}

/// Unifies each argument from `first` on with its value.
pub fn give(m: &mut Machine, first: usize, values: &[Cell]) -> bool {
    (first..).zip(values).all(|(position, &value)| {
        let argument = m.argument(position);
        m.unify(argument, value)
    })
}
