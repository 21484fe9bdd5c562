//! Where `findall/3` keeps its answers: off the heap, already laid out as a list.

use super::stack::Level;
use crate::machine::Machine;
use crate::term::{Cell, Result, Store, Tag};

/// So many closed bags keep their memory, up to this many cells each.
const MOST_SPARE_BAGS: usize = 64;
const MOST_SPARE_CELLS: usize = 1 << 12;

#[derive(Default)]
struct Bag {
    cells: Vec<Cell>,
    /// Where the last tail is.
    tail: usize,
    level: Level,
}

/// Closed bags stay, to lend their memory to the next ones.
#[derive(Default)]
pub struct Bags {
    all: Vec<Bag>,
    open: usize,
    bytes: usize,
}

impl Store for Bags {
    fn bytes(&self) -> usize {
        self.bytes + self.open * size_of::<Bag>()
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.all[..self.open].iter().for_each(|bag| visit(&bag.cells));
        true
    }
}

impl Bags {
    fn close(&mut self) {
        self.open -= 1;
        let cells = &mut self.all[self.open].cells;
        self.bytes -= size_of_val(&cells[..]);
        cells.clear();
        cells.shrink_to(if self.open < MOST_SPARE_BAGS { MOST_SPARE_CELLS } else { 0 });
    }

    /// Drops those that an exception leaves on its way to the choice point at `level`.
    pub fn abandon(&mut self, level: Level) {
        while self.open > 0 && self.all[self.open - 1].level >= level {
            self.close();
        }
    }
}

impl Machine {
    pub fn open_bag(&mut self) {
        let level = self.core.level(self.core.choice);
        if self.core.bags.open == self.core.bags.all.len() {
            self.core.bags.all.push(Bag::default());
        }
        self.core.bags.all[self.core.bags.open].level = level;
        self.core.bags.open += 1;
    }

    pub fn add_to_bag(&mut self, term: Cell) {
        let Some(bag) = self.core.bags.all[..self.core.bags.open].last_mut() else { return };
        let start = bag.cells.len();
        if term.is_immediate() {
            bag.cells.extend([term, Cell::NIL]);
        } else {
            self.heap.copy_out(&[term, Cell::NIL], true, &mut bag.cells);
        }
        if start > 0 {
            bag.cells[bag.tail] = Cell::pointer(Tag::List, start);
        }
        bag.tail = start + 1;
        self.core.bags.bytes += size_of_val(&bag.cells[start..]);
    }

    /// The answers, followed by `tail`.
    pub fn close_bag(&mut self, tail: Cell) -> Result<Cell> {
        let Some(last) = self.core.bags.open.checked_sub(1) else { return Ok(tail) };
        let mut list = tail;
        if !self.core.bags.all[last].cells.is_empty() {
            self.reserve_cells(self.core.bags.all[last].cells.len())?;
            let bag = &self.core.bags.all[last];
            let start = self.heap.extend_relocated(&bag.cells);
            self.heap.cells_mut()[start + bag.tail] = tail;
            list = Cell::pointer(Tag::List, start);
        }
        self.core.bags.close();
        Ok(list)
    }
}
