//! The entries of the predicates, and their blocks of code. A block lives for as long as the stack points into it.

use super::dispatch::{Action, Block, Entry, Ip, make_block};
use crate::code::{Instr, PredId, Source, listing, verify};
use crate::machine::Machine;
use crate::machine::program::Linkage;
use crate::term::{Cell, Record, Store};
use std::collections::BTreeMap;

/// A sweep reads the whole stack, so it waits until this much more than the stack has been retired.
const RETIRED_BYTES_PER_SWEEP: usize = 1 << 18;

#[derive(Default)]
pub struct Code {
    /// Compiled code points at these, so each stays where it is.
    #[allow(clippy::vec_box)]
    entries: Vec<Box<Entry>>,
    /// By address.
    blocks: BTreeMap<usize, Block>,
    /// Blocks that no new call reaches, though an old one may still be inside.
    retired: Vec<usize>,
    retired_bytes: usize,
    bytes: usize,
}

// SAFETY: its pointers are into its own entries and blocks, or into immutable statics.
unsafe impl Send for Code {}

impl Code {
    pub fn add_entry(&mut self, pred: PredId, linkage: Linkage) {
        assert_eq!(pred.0 as usize, self.entries.len());
        self.entries.push(Box::new(Entry::new(pred, linkage)));
        self.unresolve(pred);
    }

    #[inline(always)]
    pub(super) fn entry(&self, pred: PredId) -> &Entry {
        &self.entries[pred.0 as usize]
    }

    #[inline(always)]
    pub fn linkage(&self, pred: PredId) -> &Linkage {
        &self.entry(pred).linkage
    }

    #[inline(always)]
    pub fn linkage_mut(&mut self, pred: PredId) -> &mut Linkage {
        &mut self.entries[pred.0 as usize].linkage
    }

    #[inline(always)]
    pub fn is_compiled(&self, pred: PredId) -> bool {
        self.entry(pred).code.is_some()
    }

    /// Has the next call decide again what to run.
    pub fn unresolve(&mut self, pred: PredId) {
        self.send_to_action(pred, Machine::resolve);
    }

    pub(super) fn send_to_action(&mut self, pred: PredId, action: Action) {
        // SAFETY: the entry is boxed, and is never moved out of its box.
        unsafe { self.entries[pred.0 as usize].run(action) }
    }

    /// Until the code is retired, which `Program::reset` tells every importer of.
    pub(super) fn send_to_code(&mut self, pred: PredId, code: Ip) {
        let entry = &mut self.entries[pred.0 as usize];
        (entry.target, entry.native) = (code, self.blocks[&code.address()].native_entrance());
    }

    /// Lets no new call from the predicate's own entry reach its code.
    pub fn retire(&mut self, pred: PredId) {
        if let Some(start) = self.entries[pred.0 as usize].code.take() {
            self.retired.push(start.address());
            self.retired_bytes += self.blocks[&start.address()].bytes();
            self.unresolve(pred);
        }
    }

    /// Gives the bytes by which the block has grown.
    #[cfg(native)]
    pub(super) fn change_block(&mut self, start: Ip, change: impl FnOnce(&mut Block)) -> usize {
        let block = self.blocks.get_mut(&start.address()).expect("it is the start of a block");
        let before = block.bytes();
        change(block);
        self.bytes = self.bytes + block.bytes() - before;
        block.bytes().saturating_sub(before)
    }

    pub(super) fn wants_sweep(&self, stack_bytes: usize) -> bool {
        self.retired_bytes > RETIRED_BYTES_PER_SWEEP + stack_bytes
    }

    pub(super) fn block_at(&self, ip: Ip) -> Option<&Block> {
        self.blocks.range(..=ip.address()).next_back().map(|(_, block)| block).filter(|block| block.holds(ip.address()))
    }

    pub(super) fn clause_at(&self, ip: Ip) -> Option<(PredId, Source)> {
        let block = self.block_at(ip)?;
        Some((block.pred, block.source_at(ip)?))
    }
}

impl Store for Code {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.blocks.values().for_each(|block| visit(&block.names));
        true
    }
}

impl Machine {
    /// Gives a predicate the code that the compiler made of these clauses.
    pub(in crate::machine) fn install_code<'a>(
        &mut self,
        pred: PredId,
        instrs: Vec<Instr>,
        clauses: impl Iterator<Item = &'a Record>,
    ) {
        if cfg!(debug_assertions)
            && let Err(fault) = verify(&instrs, self.program[pred].functor.arity())
        {
            panic!("the compiler made faulty code: {fault}\n{}", listing(&instrs, &self.heap.atoms));
        }
        let (mut block, code) = (make_block(self, pred, instrs), &mut self.program.code);
        block.names = clauses.flat_map(Record::cells).copied().filter(|cell| cell.mentioned_atom().is_some()).collect();
        debug_assert!(!code.is_compiled(pred));
        code.entries[pred.0 as usize].code = Some(block.start());
        code.bytes += block.bytes();
        self.heap.charge(block.bytes());
        code.blocks.insert(block.start().address(), block);
    }

    /// Frees the retired code that nothing on the stack points into. Only where the heap could be collected.
    pub(super) fn sweep_code(&mut self) {
        if self.program.code.retired.is_empty() {
            return;
        }
        self.disarm_wake_point();
        let mut retired = std::mem::take(&mut self.program.code.retired);
        retired.sort_unstable();
        let mut in_use = vec![false; retired.len()];
        self.core.each_code_address(|address| {
            if let Some(at) = retired.partition_point(|&start| start <= address).checked_sub(1) {
                in_use[at] |= self.program.code.blocks[&retired[at]].holds(address);
            }
        });
        let code = &mut self.program.code;
        for (start, in_use) in retired.into_iter().zip(in_use) {
            if in_use {
                code.retired.push(start);
            } else if let Some(block) = code.blocks.remove(&start) {
                code.bytes -= block.bytes();
            }
        }
        code.retired_bytes = 0;
    }
}
