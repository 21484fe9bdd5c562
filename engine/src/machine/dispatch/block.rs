//! A predicate's entry point and its block of code, with the side tables that instructions do not pay for.

use super::{Handler, Ip, Machine, Word, control};
use crate::code::{PredId, Register, Slot, Source};
use crate::machine::Body;
use crate::term::{Buffer, Cell, Record};

/// Where calls to a predicate go. Whatever runs it is swapped in here, so callers are never recompiled.
#[repr(C)]
pub struct Entry {
    pub target: Ip,
    stub: [Word; 3],
    pub pred: PredId,
    /// The predicate that has the definition, as of the last time that it was looked up.
    pub definer: PredId,
    pub code: Option<Ip>,
    /// For a built-in in Rust.
    pub body: Body,
    /// Interpreted calls since its clauses last changed.
    pub calls: usize,
    pub was_compiled: bool,
}

impl Entry {
    pub fn new(pred: PredId) -> Entry {
        let stub = [Word { handler: control::action }, Word { number: 0 }, Word { number: pred.0 as usize }];
        Entry {
            target: Ip::NONE,
            stub,
            pred,
            definer: pred,
            code: None,
            body: Body::Construct,
            calls: 0,
            was_compiled: false,
        }
    }

    /// Sends calls to native code. The entry must not move afterwards.
    pub fn run(&mut self, action: fn(&mut Machine, PredId) -> Ip) {
        self.stub[1] = Word { action };
        self.target = Ip(self.stub.as_ptr());
    }
}

/// A place where a clause can be suspended, and what is alive there.
pub struct Site {
    pub slots: Vec<Slot>,
    pub registers: Vec<Register>,
    pub has_frame: bool,
    pub resume: Ip,
    /// For a test: where it goes if it fails.
    pub alternative: Ip,
    /// An address in the block that comes just after a word pointing here.
    pub(super) continuation: Ip,
}

impl Site {
    pub fn as_continuation(&self) -> Ip {
        self.continuation
    }

    /// The cell points into the block, which keeps that alive.
    pub fn to_cell(&self) -> Cell {
        self.continuation.to_cell()
    }

    pub fn from_cell<'a>(cell: Cell) -> &'a Site {
        Ip::from_cell(cell).site().expect("the cell came from `to_cell`")
    }
}

pub struct Block {
    pub pred: PredId,
    pub(super) words: Buffer<Word>,
    pub(super) sites: Vec<Site>,
    /// Indexes into `sites`, in the order of the code.
    pub(super) wake_points: Vec<usize>,
    pub literals: Vec<Record>,
    /// The first word of each clause.
    pub(super) clauses: Vec<(usize, Source)>,
}

impl Block {
    pub fn start(&self) -> Ip {
        Ip(self.words.start())
    }

    pub fn holds(&self, address: usize) -> bool {
        (self.start().address()..=self.start().plus(self.words.capacity() + 1).address()).contains(&address)
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * 8
            + self.sites.len() * 2 * size_of::<Site>()
            + self.literals.iter().map(Record::bytes).sum::<usize>()
    }

    pub fn source_at(&self, ip: Ip) -> Option<Source> {
        let after = self.clauses.partition_point(|&(word, _)| self.start().plus(word) <= ip);
        Some(self.clauses[after.checked_sub(1)?].1)
    }
}

/// The one wake point that is armed, and the handler that it replaced.
pub struct Patch(*const Site, Handler);

impl Machine {
    /// Arms the first wake point after `ip`. If control never gets there, it does no harm.
    #[cold]
    pub(in crate::machine) fn arm_wake_point(&mut self, ip: Ip) {
        self.disarm_wake_point();
        let Some(block) = self.program.block_at(ip) else { return };
        let next = block.wake_points.partition_point(|&site| block.sites[site].resume <= ip);
        if let Some(site) = block.wake_points.get(next).map(|&site| &block.sites[site]) {
            // SAFETY: a wake point is at the start of an instruction, in a buffer that this machine owns.
            let replaced = unsafe { site.resume.0.cast_mut().replace(Word { handler: control::wake_point }).handler };
            self.patch = Some(Patch(site, replaced));
        }
    }

    pub(in crate::machine) fn disarm_wake_point<'a>(&mut self) -> Option<&'a Site> {
        let Patch(site, handler) = self.patch.take()?;
        // SAFETY: code is never freed while a wake point is armed.
        unsafe {
            (*site).resume.0.cast_mut().write(Word { handler });
            site.as_ref()
        }
    }
}
