//! Built-ins with several answers.

use crate::machine::{Event, Flow, Machine, Step, Task};
use crate::term::{Cell, Result};

/// Unifies a pattern with each of the terms in turn. The last one that fits leaves no choice point.
pub fn one_of(m: &mut Machine, pattern: Cell, mut terms: Vec<Cell>) -> Flow {
    m.heap.charge(terms.len());
    terms.retain(|&term| m.heap.can_unify(pattern, term));
    let Some((&first, rest)) = terms.split_first() else { return Flow::Fail };
    if rest.is_empty() {
        return m.heap.unify(pattern, first).into();
    }
    let rest = m.heap.list(rest);
    Flow::Call(m.heap.term("$member", &[rest, first, pattern]))
}

/// Makes an attempt with each item in turn. The heap may move in between, so the items and the closure hold no cells
/// and no unpinned atoms; the attempt finds the arguments in the machine.
pub fn each<T: Send + 'static>(
    m: &mut Machine,
    mut items: impl Iterator<Item = T> + Send + 'static,
    attempt: impl FnMut(&mut Machine, T) -> Result<bool> + Send + 'static,
) -> Result<Flow> {
    each_of(m, move |_| items.next(), attempt)
}

/// As `each`, for items that depend on the arguments. It is always one ahead, so the last leaves no choice point.
pub fn each_of<T: Send + 'static>(
    m: &mut Machine,
    mut next: impl FnMut(&Machine) -> Option<T> + Send + 'static,
    mut attempt: impl FnMut(&mut Machine, T) -> Result<bool> + Send + 'static,
) -> Result<Flow> {
    let Some(first) = next(m) else { return Ok(Flow::Fail) };
    match next(m) {
        None => attempt(m, first).map(Flow::from),
        second => Ok(Flow::task(Each { ahead: [Some(first), second], next, attempt })),
    }
}

struct Each<T, Next, Attempt> {
    ahead: [Option<T>; 2],
    next: Next,
    attempt: Attempt,
}

impl<T: Send, Next, Attempt> Task for Each<T, Next, Attempt>
where
    Next: FnMut(&Machine) -> Option<T> + Send,
    Attempt: FnMut(&mut Machine, T) -> Result<bool> + Send,
{
    fn resume(&mut self, m: &mut Machine, _: Event) -> Result<Step> {
        while let Some(item) = self.ahead[0].take() {
            self.ahead[0] = self.ahead[1].take().or_else(|| (self.next)(m));
            if (self.attempt)(m, item)? {
                return Ok(if self.ahead[0].is_some() { Step::Yield } else { Step::Done });
            }
            m.rewind();
            m.toil(0)?;
            m.count_inference()?;
        }
        Ok(Step::Fail)
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}

/// Unifies each argument from `first` on with its value.
pub fn give(m: &mut Machine, first: usize, values: &[Cell]) -> bool {
    (first..).zip(values).all(|(position, &value)| {
        let argument = m.argument(position);
        m.heap.unify(argument, value)
    })
}
