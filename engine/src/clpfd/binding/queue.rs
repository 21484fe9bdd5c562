//! The constraints that are waiting to run, linked through their own cells. Every link is idle again before the machine
//! goes on, so none is trailed.

use super::constraints::{Constraint, KIND, LINK, RETIRED, next_watcher};
use crate::clpfd::rules::Kind;
use crate::term::Cell;

/// The link of a constraint that is in no queue, and that of the last one in a queue.
pub const IDLE: Cell = Cell::int(-1);
const LAST: Cell = Cell::int(0);

#[derive(Default, Clone, Copy)]
struct Line {
    first: Option<Constraint>,
    last: Option<Constraint>,
}

#[derive(Default)]
pub struct Queue {
    /// The cheap constraints, and those that wait until no cheap one is left.
    lines: [Line; 2],
    len: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, cells: &mut [Cell], constraint: Constraint) {
        let line = &mut self.lines[usize::from(Kind::numbered(cells[constraint.index() + KIND].index()).is_costly())];
        cells[constraint.index() + LINK] = LAST;
        match line.last.replace(constraint) {
            Some(last) => cells[last.index() + LINK] = Cell::size(constraint.index()),
            None => line.first = Some(constraint),
        }
        self.len += 1;
    }

    /// Pushes each constraint of a list that is neither queued nor plainly retired.
    pub fn push_idle(&mut self, cells: &mut [Cell], mut watchers: Cell) {
        // `setarg/3` can tie the list in a loop.
        for _ in 0..cells.len() {
            let Some((constraint, head)) = next_watcher(cells, &mut watchers) else { break };
            if head[RETIRED].is_var() && head[LINK] == IDLE {
                self.push(cells, constraint);
            }
        }
    }

    /// The constraint stays linked, so that nothing queues it, until it is released.
    #[inline(always)]
    pub fn pop(&mut self, cells: &[Cell]) -> Option<Constraint> {
        let line = &mut self.lines[usize::from(self.lines[0].first.is_none())];
        let constraint = line.first?;
        match Constraint::at(cells[constraint.index() + LINK].index()) {
            None => *line = Line::default(),
            next => line.first = next,
        }
        self.len -= 1;
        Some(constraint)
    }

    pub fn pop_and_release(&mut self, cells: &mut [Cell]) -> Option<Constraint> {
        self.pop(cells).inspect(|&constraint| release(cells, constraint))
    }
}

#[inline(always)]
pub fn release(cells: &mut [Cell], constraint: Constraint) {
    cells[constraint.index() + LINK] = IDLE;
}
