//! The garbage collector: mark, then slide, which keeps the order of cells and so the age of variables.
//!
//! It is generational. Survivors become old, and bindings of old cells are trailed like those under a choice point,
//! so a minor collection finds every pointer from old to young on the trail and looks at no other old cell.

use super::trail::Change;
use super::{Cell, Functor, Heap, Tag};
use crate::bits::set_bits;
use rustc_hash::FxHashSet;

/// One collection. The machine marks its roots, calls `compact`, and then has each root `moved`.
pub struct Collection {
    /// Cells under this index stay as they are.
    start: usize,
    marks: Vec<u64>,
    /// How many cells are marked before each word of `marks`.
    marked_before: Vec<u32>,
    /// Old cells that may point at young ones.
    old_roots: Vec<u32>,
    pending: Vec<Cell>,
}

/// What a choice point has saved: the heap's top in bytes, and the trail's length.
#[derive(Clone, Copy)]
pub struct Tops {
    pub heap: usize,
    pub trail: usize,
}

impl Collection {
    pub fn begin(heap: &mut Heap, major: bool) -> Collection {
        let start = if major { 1 } else { (heap.old / 8).max(1) };
        let mut old_roots = std::mem::take(&mut heap.remembered);
        let changed = heap.trail.changes().iter().map(|change| change.index());
        old_roots.extend(changed.filter(|&index| index < start).map(|index| index as u32));
        old_roots.retain(|&index| {
            let cell = heap.cells()[index as usize];
            (index as usize) < start && cell.is_pointer() && cell.index() >= start
        });
        old_roots.sort_unstable();
        old_roots.dedup();
        let marks = vec![0; (heap.len() - start) / 64 + 1];
        let mut collection = Collection { start, marks, marked_before: Vec::new(), old_roots, pending: Vec::new() };
        for at in 0..collection.old_roots.len() {
            collection.mark(heap, heap.cells()[collection.old_roots[at] as usize]);
        }
        heap.trail.old_values().iter().for_each(|&old| collection.mark(heap, old));
        collection
    }

    /// Sets a cell's mark, and says whether it was clear.
    #[inline(always)]
    fn set(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.marks[(index - self.start) / 64], 1 << ((index - self.start) % 64));
        let was_clear = *word & bit == 0;
        *word |= bit;
        was_clear
    }

    /// Sets the marks of so many cells with one write, if they lie in one word and are all clear.
    #[inline(always)]
    fn set_together(&mut self, index: usize, count: usize) -> bool {
        let (word, first) = (&mut self.marks[(index - self.start) / 64], (index - self.start) % 64);
        if first + count > 64 {
            return false;
        }
        let bits = u64::MAX >> (64 - count) << first;
        let were_clear = *word & bits == 0;
        *word |= if were_clear { bits } else { 0 };
        were_clear
    }

    #[inline(always)]
    fn is_live(&self, index: usize) -> bool {
        index < self.start || self.marks[(index - self.start) / 64] >> ((index - self.start) % 64) & 1 != 0
    }

    /// Whether all of a compound term or a box has been marked.
    pub fn has_reached(&self, term: Cell) -> bool {
        self.is_live(term.index()) && (!term.is(Tag::List) || self.is_live(term.index() + 1))
    }

    #[inline(always)]
    pub fn is_young(&self, cell: Cell) -> bool {
        cell.is_pointer() && cell.index() >= self.start
    }

    pub fn mark(&mut self, heap: &Heap, root: Cell) {
        let cells = heap.cells();
        let mut next = Some(root).filter(|&root| self.is_young(root));
        while let Some(cell) = next.take().or_else(|| self.pending.pop()) {
            let index = cell.index();
            let reached = match cell.tag() {
                Tag::Ref => index..index + 1,
                Tag::List | Tag::Attributed => index..index + 2,
                _ if self.is_live(index) => continue,
                Tag::Struct => index..index + 1 + Functor(cells[index]).arity(),
                _ => {
                    (0..=cells[index].box_words()).for_each(|word| _ = self.set(index + word));
                    continue;
                }
            };
            // The first argument is visited next and the last one waits, which keeps the stack flat on lists.
            let are_all_new = self.set_together(index, reached.len());
            for at in reached.rev() {
                if (are_all_new || self.set(at)) && self.is_young(cells[at]) {
                    self.pending.extend(next.replace(cells[at]));
                }
            }
        }
    }

    /// Where a cell, or the first live one after it, goes.
    #[inline(always)]
    fn moved_index(&self, index: usize) -> usize {
        let Some(young) = index.checked_sub(self.start) else { return index };
        let (word, place) = (self.marks[young / 64], young % 64);
        // Counting bits is slow in code for any x86-64, and most of a big heap lies in full words.
        let before = if word == u64::MAX { place } else { (word & ((1 << place) - 1)).count_ones() as usize };
        self.start + self.marked_before[young / 64] as usize + before
    }

    #[inline(always)]
    pub fn moved(&self, cell: Cell) -> Cell {
        if self.is_young(cell) { Cell((self.moved_index(cell.index()) as u64) << 3 | cell.0 & 7) } else { cell }
    }

    /// Slides the live cells down. The choice points come oldest first.
    pub fn compact(&mut self, heap: &mut Heap, choices: &mut [Tops]) {
        let mut total = 0;
        let count_before = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        self.marked_before = self.marks.iter().map(count_before).collect();
        self.tidy_trail(heap, choices);
        let cells = heap.cells_mut();
        for &index in &self.old_roots {
            cells[index as usize] = self.moved(cells[index as usize]);
        }
        let (mut to, mut raw_words) = (self.start, 0);
        for (at, word) in self.marks.iter().copied().enumerate() {
            for bit in set_bits(word) {
                let cell = cells[self.start + at * 64 + bit];
                if raw_words > 0 {
                    (cells[to], raw_words) = (cell, raw_words - 1);
                } else {
                    raw_words = if cell.is_box_header() { cell.box_words() } else { 0 };
                    cells[to] = self.moved(cell);
                }
                to += 1;
            }
        }
        for tops in choices {
            tops.heap = self.moved_index(tops.heap / 8) * 8;
        }
        heap.rulers.retain(|&text, _| !self.is_young(text));
        heap.frozen = self.moved_index(heap.frozen / 8) * 8;
        (heap.top, heap.old, heap.floor, heap.boundary) = (to * 8, to * 8, to * 8, to * 8);
    }

    /// Drops the entries that backtracking will not need, and moves the rest.
    fn tidy_trail(&self, heap: &mut Heap, choices: &mut [Tops]) {
        let (frozen, length) = (heap.frozen, heap.trail.len());
        let (mut older_choices, mut boundary) = (0, 0);
        let mut assigned = FxHashSet::default();
        let place = |change: Change, position: usize, kept: usize| {
            while let Some(choice) = choices.get_mut(older_choices).filter(|choice| choice.trail <= position) {
                (boundary, choice.trail) = (choice.heap.max(frozen), kept);
                older_choices += 1;
            }
            let index = change.index();
            let outlives_backtracking = index * 8 < boundary && self.is_live(index);
            // Of the assignments to one cell since one choice point, only the first has the value to go back to.
            let is_needed =
                outlives_backtracking && (!change.is_assignment() || assigned.insert((older_choices, index)));
            is_needed.then(|| self.moved_index(index))
        };
        heap.trail.retain(place, |old| self.moved(old));
        for choice in &mut choices[older_choices..] {
            debug_assert_eq!(choice.trail, length);
            choice.trail = heap.trail.len();
        }
    }
}

/// The atoms that are in use. Any word that looks like an atom keeps it, so nothing needs to say what its words are.
pub struct Mentions {
    used: Vec<bool>,
    scanned_bytes: usize,
}

impl Mentions {
    pub fn note(&mut self, cells: &[Cell]) {
        self.scanned_bytes += size_of_val(cells);
        for atom in cells.iter().filter_map(|cell| cell.mentioned_atom()) {
            self.used.get_mut(atom.0 as usize).into_iter().for_each(|used| *used = true);
        }
    }
}

impl Heap {
    /// Those of the heap itself, to which the roots and the stores must add theirs.
    pub fn mentions(&self) -> Mentions {
        let mut mentions = Mentions { used: vec![false; self.atoms.slots()], scanned_bytes: 0 };
        mentions.note(self.cells());
        mentions.note(self.trail.old_values());
        mentions
    }

    /// Frees the atoms that nothing mentions, unless some store could not say what it holds.
    pub fn sweep_atoms(&mut self, mut mentions: Mentions, is_complete: bool) {
        if !is_complete {
            mentions.used.fill(true);
        }
        self.rulers.clear();
        self.atoms.sweep(&mentions.used, mentions.scanned_bytes);
        self.charge(mentions.scanned_bytes / 8 + mentions.used.len());
    }
}
