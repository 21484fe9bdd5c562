//! Saving what remains of a derivation, to go on with it once for each answer that a table gains.
//!
//! The frames are saved, and the choice points are not. So a cut in a saved frame prunes only what was made since it
//! was put back, as in SWI-Prolog.

use super::Core;
use super::dispatch::{Ip, SKIP};
use super::stack::{Frame, is_mark};
use super::unwind::{CATCH, CATCH_EXIT};
use crate::machine::Machine;
use crate::tabling::ConsumerId;
use crate::term::{Cell, Record, Result, Store};
use smallvec::SmallVec;

type Cells = SmallVec<[Cell; 16]>;

pub struct Continuation {
    /// Newest first: the address that returns into each frame, and how many roots it has.
    frames: Box<[(Ip, usize)]>,
    /// The roots are the caller's, and then the frames'.
    record: Record,
    roots: usize,
    /// The roots that are left out of the record, since the tables have them, each with its value.
    shared: Box<[(usize, Cell)]>,
}

impl Continuation {
    /// Like the stack, it keeps its code alive.
    pub(super) fn each_code_address(&self, mut visit: impl FnMut(usize)) {
        self.frames.iter().for_each(|(resume, _)| visit(resume.address()));
        self.record.cells()[..self.roots].iter().for_each(|root| visit(root.0 as usize));
    }
}

impl Store for Continuation {
    fn bytes(&self) -> usize {
        size_of_val(&*self.frames) + self.record.bytes() + size_of_val(&*self.shared)
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        visit(self.record.cells());
        true
    }
}

impl Machine {
    /// Saves some terms, and the frames up to the one that `last` returns into, which it also gives.
    pub(super) fn capture(&mut self, mut roots: Cells, last: Ip) -> (Continuation, Frame) {
        let (mut frame, mut resume) = (self.core.frame, self.core.continuation);
        let (mut frames, mut choices) = (SmallVec::<[_; 4]>::new(), self.core.choice.and_older());
        loop {
            let before = roots.len();
            // SAFETY: a continuation on the stack keeps its code alive, and its site lists written slots.
            match unsafe { resume.site() } {
                Some(site) => roots.extend(site.slots.iter().map(|&slot| unsafe { frame.address(slot).read() })),
                None => roots.extend((1..=frame.counted_cells()).map(|at| frame.cell(at))),
            }
            if resume == CATCH_EXIT.ip() {
                let own = choices.find(|choice| choice.alternative() == CATCH.ip() && choice.frame() == frame);
                roots.extend(own.into_iter().flat_map(|choice| choice.cells::<3>()));
            }
            frames.push((resume, roots.len() - before));
            if resume == last {
                break;
            }
            (frame, resume) = (frame.parent(), frame.continuation());
        }
        let mut shared = Vec::new();
        for (at, root) in roots.iter_mut().enumerate() {
            if let Some(value) = self.tables.transfer.value_of_copy(self.heap.follow(*root)) {
                shared.push((at, value));
                *root = Cell::NIL;
            }
        }
        let record = self.heap.with_copy(&roots, true, |_, cells, _| Record::from_cells(cells));
        (Continuation { frames: frames[..].into(), record, roots: roots.len(), shared: shared.into() }, frame)
    }

    /// Puts a consumer's frames back on the stack, and leaves the terms that were saved with them in the row's
    /// variables.
    pub(super) fn reinstate(&mut self, consumer: ConsumerId) -> Result<()> {
        let saved = self.core.schedule.continuation(consumer);
        let start = self.heap.extend_relocated(saved.record.cells());
        let (frames, mut roots) = (saved.frames.len(), Cells::from_slice(&self.heap.cells()[start..][..saved.roots]));
        for at in 0..saved.shared.len() {
            let (root, value) = self.core.schedule.continuation(consumer).shared[at];
            roots[root] = self.load_value(value)?;
        }
        for at in (0..frames).rev() {
            let (resume, count) = self.core.schedule.continuation(consumer).frames[at];
            let first = roots.len() - count;
            self.renew_marks(&mut roots[first..]);
            if resume == CATCH_EXIT.ip() {
                self.core.push_frame(&[], resume);
                self.push_choice_with(CATCH.ip(), &[], &roots[first..]);
            } else {
                self.core.push_saved_frame(&roots[first..], resume);
            }
            roots.truncate(first);
        }
        self.core.row.variables.clear();
        self.core.row.variables.extend_from_slice(&roots);
        Ok(())
    }

    /// Gives each mark among a frame's cells an empty choice point to stand for, in the order of the old ones.
    #[inline]
    fn renew_marks(&mut self, cells: &mut [Cell]) {
        let mut old: SmallVec<[Cell; 4]> = cells.iter().copied().filter(|&cell| is_mark(cell)).collect();
        if old.is_empty() {
            return;
        }
        old.sort_unstable();
        old.dedup();
        let new: SmallVec<[Cell; 4]> = (0..old.len())
            .map(|_| {
                self.push_choice(SKIP.ip(), 0..0);
                self.core.mark(self.core.choice)
            })
            .collect();
        for cell in cells {
            old.binary_search(cell).into_iter().for_each(|at| *cell = new[at]);
        }
    }
}

impl Core {
    fn push_saved_frame(&mut self, cells: &[Cell], resume: Ip) {
        // SAFETY: a saved continuation keeps its code alive.
        let Some(site) = (unsafe { resume.site() }) else { return self.push_frame(cells, resume) };
        let frame = Frame(self.claim_stack(Frame::HEADER + site.frame_slots));
        frame.link(self.frame, self.continuation);
        // SAFETY: the site's slots lie within its frame.
        site.slots.iter().zip(cells).for_each(|(&slot, &cell)| unsafe { frame.address(slot).write(cell) });
        (self.frame, self.continuation) = (frame, resume);
    }
}
