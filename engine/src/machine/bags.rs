//! Where `findall/3` keeps its answers: off the heap, already laid out as a list.

use super::Machine;
use super::stack::Level;
use crate::term::{Cell, Result, Tag};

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
    pub bytes: usize,
}

impl Bags {
    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        self.all[..self.open].iter().map(|bag| &bag.cells[..])
    }

    fn close(&mut self) {
        self.open -= 1;
        let cells = &mut self.all[self.open].cells;
        self.bytes -= size_of_val(&cells[..]);
        cells.clear();
        cells.shrink_to(if self.open < 64 { 1 << 12 } else { 0 });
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
        let level = self.level(self.choice);
        if self.bags.open == self.bags.all.len() {
            self.bags.all.push(Bag::default());
        }
        self.bags.all[self.bags.open].level = level;
        self.bags.open += 1;
    }

    pub fn add_to_bag(&mut self, term: Cell) -> Result<()> {
        let Some(bag) = self.bags.all[..self.bags.open].last_mut() else { return Ok(()) };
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
        let added = (bag.cells.len() - start) * 8;
        self.bags.bytes += added;
        self.note_growth(added)
    }

    /// The answers, followed by `tail`.
    pub fn close_bag(&mut self, tail: Cell) -> Result<Cell> {
        let Some(last) = self.bags.open.checked_sub(1) else { return Ok(tail) };
        let mut list = tail;
        if !self.bags.all[last].cells.is_empty() {
            self.reserve_cells(self.bags.all[last].cells.len())?;
            let bag = &self.bags.all[last];
            let start = self.heap.extend_relocated(&bag.cells);
            self.heap.cells_mut()[start + bag.tail] = tail;
            list = Cell::pointer(Tag::List, start);
        }
        self.bags.close();
        Ok(list)
    }
}
