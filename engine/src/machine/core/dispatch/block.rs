//! A predicate's entry point and its block of code, with the side tables that instructions do not pay for.

use super::layouts::RunAction;
use super::overlay::Overlay;
use super::{Action, Handler, Ip, Machine, Word, control, words};
use crate::code::{GoalNumber, Live, PredId, Register, Slot, Source, Spot};
use crate::machine::program::Linkage;
use crate::term::{Buffer, Cell, Record};

/// Where calls to a predicate go. Whatever runs it is swapped in here, so callers are never recompiled.
#[repr(C)]
pub struct Entry {
    pub target: Ip,
    /// Where native code calls the target's own native code, or zero.
    pub native: usize,
    stub: Stub,
    pub code: Option<Ip>,
    pub linkage: Linkage,
}

/// One instruction.
#[repr(C)]
struct Stub(Word, RunAction);

impl Entry {
    /// It has no target yet.
    pub fn new(pred: PredId, linkage: Linkage) -> Entry {
        let stub = Stub(Word { handler: control::action }, RunAction { action: Machine::resolve, pred });
        Entry { target: Ip::NONE, native: 0, stub, code: None, linkage }
    }

    pub fn pred(&self) -> PredId {
        self.stub.1.pred
    }

    /// Sends calls to Rust code.
    ///
    /// # Safety
    /// The entry must not move afterwards.
    pub unsafe fn run(&mut self, action: Action) {
        self.stub.1.action = action;
        (self.target, self.native) = (Ip((&raw const self.stub).cast()), 0);
    }
}

/// A place where a clause can be suspended, and what is alive there.
pub struct Site {
    pub slots: Vec<Slot>,
    pub registers: Vec<Register>,
    pub has_frame: bool,
    /// How many slots its frame has, alive or not.
    pub frame_slots: usize,
    /// For an alternative: see `Instr::Alternative`.
    pub is_negation: bool,
    pub resume: Ip,
    /// For a test: where it goes if it fails.
    pub alternative: Ip,
    /// An address in the block that comes just after a word pointing here.
    continuation: Ip,
}

pub struct SharedSite(pub Site);

// SAFETY: it is never written, and points at nothing.
unsafe impl Sync for SharedSite {}

pub static NO_SLOTS: SharedSite = SharedSite(Site {
    slots: Vec::new(),
    registers: Vec::new(),
    has_frame: true,
    frame_slots: 0,
    is_negation: false,
    resume: Ip::NONE,
    alternative: Ip::NONE,
    continuation: Ip::NONE,
});

impl Site {
    pub(super) fn new(
        Live { registers, slots, has_frame }: Live,
        frame_slots: usize,
        resume: Ip,
        alternative: Ip,
    ) -> Site {
        Site { slots, registers, has_frame, frame_slots, is_negation: false, resume, alternative, continuation: resume }
    }

    pub fn as_continuation(&self) -> Ip {
        self.continuation
    }

    /// The cell points into the block, which keeps that alive.
    pub fn to_cell(&self) -> Cell {
        self.continuation.to_cell()
    }

    /// # Safety
    /// The cell must have come from `to_cell`, and have been on the stack since.
    pub unsafe fn from_cell<'a>(cell: Cell) -> &'a Site {
        Ip::from_cell(cell).site().expect("the cell came from `to_cell`")
    }
}

/// Its code points at its sites and literals, so they never outgrow their first room.
pub struct Block {
    pub pred: PredId,
    words: Buffer<Word>,
    sites: Vec<Site>,
    /// Indexes into `sites`, in the order of the code.
    wake_points: Vec<usize>,
    literals: Vec<Record>,
    /// The atoms and functors of its clauses, which it may outlive.
    pub names: Vec<Cell>,
    /// The first word of each clause.
    clauses: Vec<(usize, Source)>,
    /// The word after each instruction that may raise an error, with its goal.
    goals: Vec<(u32, GoalNumber)>,
    pub(super) overlay: Option<Box<Overlay>>,
}

impl Block {
    pub(super) fn with_room(pred: PredId, words: usize, sites: usize, literals: usize) -> Block {
        let (words, sites, literals) = (Buffer::new(words), Vec::with_capacity(sites), Vec::with_capacity(literals));
        let (wake_points, names, clauses, goals) = Default::default();
        Block { pred, words, sites, wake_points, literals, names, clauses, goals, overlay: None }
    }

    pub(super) fn write<T>(&mut self, at: usize, layout: T) {
        assert!(at + words::<T>() <= self.words.capacity() && align_of::<T>() <= align_of::<Word>());
        // SAFETY: checked just above.
        unsafe { self.words.start().add(at).cast::<T>().write(layout) }
    }

    /// Where a site is, or will be.
    pub(super) fn site(&self, index: usize) -> *const Site {
        self.sites.as_ptr().wrapping_add(index)
    }

    pub(super) fn add_site(&mut self, site: Site) {
        assert!(self.sites.len() < self.sites.capacity());
        self.sites.push(site);
    }

    /// Marks the site that was added last.
    pub(super) fn mark_negation(&mut self) {
        self.sites.last_mut().into_iter().for_each(|site| site.is_negation = true);
    }

    pub(super) fn add_wake_point(&mut self, site: usize, continuation: Ip) {
        self.sites[site].continuation = continuation;
        self.wake_points.push(site);
    }

    pub(super) fn add_literal(&mut self, record: &Record) -> *const Record {
        assert!(self.literals.len() < self.literals.capacity());
        self.literals.push(record.clone());
        self.literals.as_ptr().wrapping_add(self.literals.len() - 1)
    }

    pub(super) fn begin_clause(&mut self, at: usize, source: Source) {
        self.clauses.push((at, source));
    }

    pub(super) fn end_goal(&mut self, at: usize, goal: GoalNumber) {
        self.goals.push((at as u32, goal));
    }

    pub fn start(&self) -> Ip {
        Ip(self.words.start())
    }

    pub fn holds(&self, address: usize) -> bool {
        (self.start().address()..=self.start().plus(self.words.capacity() + 1).address()).contains(&address)
    }

    /// A site's lists are taken to be as big as the site.
    pub fn bytes(&self) -> usize {
        let literals: usize = self.literals.iter().map(Record::bytes).sum();
        self.words.capacity() * size_of::<Word>()
            + 2 * size_of_val(&self.sites[..])
            + size_of_val(&self.names[..])
            + size_of_val(&self.goals[..])
            + literals
            + self.overlay.as_ref().map_or(0, |overlay| overlay.bytes())
    }

    /// For `Entry::native`.
    pub fn native_entrance(&self) -> usize {
        self.overlay.as_ref().map_or(0, |overlay| overlay.call_entrance())
    }

    /// The continuation of a wake point lies after the code, and stands for the place where that resumes.
    fn clause_at(&self, mut ip: Ip) -> Option<usize> {
        let code_end = self.start().plus(self.words.capacity() - self.wake_points.len());
        if ip > code_end {
            let mut wake_sites = self.wake_points.iter().map(|&site| &self.sites[site]);
            ip = wake_sites.find(|site| site.continuation == ip)?.resume;
        }
        self.clauses.partition_point(|&(word, _)| self.start().plus(word) <= ip).checked_sub(1)
    }

    pub fn source_at(&self, ip: Ip) -> Option<Source> {
        Some(self.clauses[self.clause_at(ip)?].1)
    }

    /// A continuation is just after its call, and any other address is inside its instruction.
    pub fn spot_at(&self, ip: Ip, is_continuation: bool) -> Option<Spot> {
        let (earlier, later) = self.clauses.split_at(self.clause_at(ip)?);
        let source = later[0].1;
        let nth = earlier.iter().filter(|clause| clause.1 == source).count();
        let end_of_clause = later.get(1).map_or(usize::MAX, |next| next.0);
        let mut ends = self.goals.iter().take_while(|&&(end, _)| end as usize <= end_of_clause);
        let found = ends.find(|&&(end, _)| {
            let end = self.start().plus(end as usize);
            if is_continuation { end == ip } else { end > ip }
        });
        Some(Spot { pred: self.pred, source, nth, goal: found.map_or(0, |&(_, goal)| goal) })
    }
}

/// The one wake point that is armed, and the handler that it replaced.
pub struct Patch(*const Site, Handler);

impl Machine {
    /// Arms the first wake point after `ip`. A call or a failure may come first, so the alarm rings too, and the
    /// service disarms it. Another branch, with other registers alive, could otherwise come upon it later.
    #[cold]
    pub(in crate::machine::core) fn arm_wake_point(&mut self, ip: Ip) {
        self.disarm_wake_point();
        self.heap.ring();
        let Some(block) = self.program.code.block_at(ip) else { return };
        let next = block.wake_points.partition_point(|&site| block.sites[site].resume <= ip);
        if let Some(site) = block.wake_points.get(next).map(|&site| &block.sites[site]) {
            // SAFETY: a wake point is at the start of an instruction, in a buffer that this machine owns.
            let replaced = unsafe { site.resume.0.cast_mut().replace(Word { handler: control::wake_point }).handler };
            self.core.patch = Some(Patch(site, replaced));
        }
    }

    #[inline]
    pub(in crate::machine::core) fn disarm_wake_point<'a>(&mut self) -> Option<&'a Site> {
        let Patch(site, handler) = self.core.patch.take()?;
        // SAFETY: code is never freed while a wake point is armed.
        unsafe {
            (*site).resume.0.cast_mut().write(Word { handler });
            site.as_ref()
        }
    }
}
