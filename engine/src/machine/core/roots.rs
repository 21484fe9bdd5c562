//! What is alive on the stack. No other word of it is read, since a frame's slots are written only as they are needed.

use super::Core;
use super::dispatch::Ip;
use super::stack::Frame;
use crate::bits::set_bits;
use crate::machine::Machine;
use crate::term::{Cell, Heap};

/// A set of words of the stack.
pub struct Words {
    start: *mut Cell,
    bits: Vec<u64>,
}

impl Words {
    fn none_of(core: &Core) -> Words {
        Words { start: core.stack.start(), bits: vec![0; core.stack_bytes() / size_of::<Cell>() / 64 + 1] }
    }

    /// Says whether the word is new to the set.
    #[inline]
    fn insert(&mut self, address: *mut Cell) -> bool {
        let word = (address.addr() - self.start.addr()) / size_of::<Cell>();
        let is_new = self.bits[word / 64] >> (word % 64) & 1 == 0;
        self.bits[word / 64] |= 1 << (word % 64);
        is_new
    }

    /// The stack must not have changed since the set was made.
    #[inline]
    fn each(&self, mut visit: impl FnMut(&mut Cell)) {
        for (at, bits) in self.bits.iter().copied().enumerate() {
            for bit in set_bits(bits) {
                // SAFETY: a word is inserted only if it is on the stack and has been written.
                visit(unsafe { &mut *self.start.add(at * 64 + bit) });
            }
        }
    }
}

impl Core {
    /// Visits each frame that can be returned to, once for each continuation that can return to it.
    #[inline]
    fn each_frame(&self, mut visit: impl FnMut(Frame, Ip)) {
        let mut walked = Words::none_of(self);
        let chains = self.choice.and_older().map(|choice| (choice.frame(), choice.continuation()));
        for (mut frame, mut continuation) in std::iter::once((self.frame, self.continuation)).chain(chains) {
            visit(frame, continuation);
            while walked.insert(frame.0) {
                (frame, continuation) = (frame.parent(), frame.continuation());
                visit(frame, continuation);
            }
        }
    }

    /// The words that hold live terms.
    pub(super) fn live_words(&self) -> Words {
        let mut live = Words::none_of(self);
        // SAFETY: a continuation on the stack keeps its code alive.
        self.each_frame(|frame, continuation| match unsafe { continuation.site() } {
            Some(site) => site.slots.iter().for_each(|&slot| _ = live.insert(frame.address(slot))),
            None => (1..=frame.counted_cells()).for_each(|slot| _ = live.insert(frame.address(slot))),
        });
        for choice in self.choice.and_older() {
            (0..choice.saved()).for_each(|at| _ = live.insert(choice.address(at)));
        }
        live
    }

    /// Visits every address in code that the stack holds. A detour keeps two among its terms, so those are shown too.
    pub(super) fn each_code_address(&self, mut visit: impl FnMut(usize)) {
        self.each_frame(|_, continuation| visit(continuation.address()));
        self.choice.and_older().for_each(|choice| visit(choice.alternative().address()));
        self.live_words().each(|word| visit(word.0 as usize));
        self.schedule.continuations().for_each(|continuation| continuation.each_code_address(&mut visit));
    }
}

impl Machine {
    pub(super) fn each_root(&mut self, arity: usize, live: &Words, mut visit: impl FnMut(&Heap, &mut Cell)) {
        let globals = self.world.globals.values_mut().map(|global| &mut global.holder).chain([&mut self.core.delays]);
        self.core.x[..arity].iter_mut().chain(globals).for_each(|root| visit(&self.heap, root));
        live.each(|root| visit(&self.heap, root));
    }
}
