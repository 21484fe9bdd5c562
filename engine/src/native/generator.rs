//! Walks the instructions from each entrance, and emits a version of each for what is known there.

use super::assembler::{Assembler, Label};
use super::exits::Shared;
use super::knowledge::{CutTarget, Knowledge};
use super::liveness::{self, Needs};
use super::{Compiled, Layout, Threaded};
use crate::code::{self, BACKTRACK, Instr};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;

/// After so many versions of an instruction, the next is one that knows nothing of the registers.
const MOST_VERSIONS: usize = 3;

/// Code that is out of the main line. It starts from the state in which it was asked for, and ends in a jump.
struct Aside<'a> {
    label: Label,
    at: usize,
    known: Knowledge,
    emit: Box<dyn FnOnce(&mut Generator<'a>) + 'a>,
}

pub struct Generator<'a> {
    pub asm: Assembler,
    pub threaded: &'a Threaded<'a>,
    pub layout: &'a Layout,
    /// The instruction in hand, and what is known before it.
    pub at: usize,
    pub known: Knowledge,
    pub needs: Vec<Needs>,
    pub variable_slots: Vec<u64>,
    pub positions: Vec<usize>,
    /// The instruction of each chain whose choice point has been delayed, and what was known there.
    pub chains: Vec<(usize, Knowledge)>,
    pub shared: IndexMap<Shared, Label, FxBuildHasher>,
    shared_emitted: usize,
    versions: Vec<Vec<(Knowledge, Label)>>,
    asides: VecDeque<Aside<'a>>,
    entrances: Vec<(usize, usize)>,
}

impl<'a> Generator<'a> {
    pub fn new(threaded: &'a Threaded<'a>, layout: &'a Layout) -> Generator<'a> {
        let positions = liveness::positions(threaded.code);
        Generator {
            asm: Assembler::new(),
            threaded,
            layout,
            at: 0,
            known: Knowledge::new(CutTarget::Newest),
            needs: liveness::needs(threaded, &positions),
            variable_slots: liveness::variable_slots(threaded.code),
            positions,
            chains: Vec::new(),
            shared: IndexMap::default(),
            shared_emitted: 0,
            versions: vec![Vec::new(); threaded.code.len()],
            asides: VecDeque::new(),
            entrances: Vec::new(),
        }
    }

    pub fn run(mut self) -> Compiled {
        self.go_on_at(1);
        self.emit_next_asides();
        (0..self.threaded.code.len()).for_each(|at| self.emit_entrance(at));
        self.emit_the_rest();
        // These come last, since they go by what was known where their choice points were made.
        (0..self.threaded.code.len()).for_each(|at| self.emit_retries(at));
        self.emit_the_rest();
        Compiled { bytes: self.asm.finish(), entrances: self.entrances }
    }

    fn emit_the_rest(&mut self) {
        loop {
            if let Some(aside) = self.asides.pop_front() {
                self.emit_aside(aside);
            } else if let Some((&shared, &label)) = self.shared.get_index(self.shared_emitted) {
                self.shared_emitted += 1;
                self.asm.place(label);
                self.emit_shared(shared);
            } else {
                return;
            }
        }
    }

    fn emit_aside(&mut self, Aside { label, at, known, emit }: Aside<'a>) {
        self.asm.place(label);
        (self.at, self.known) = (at, known);
        emit(self);
    }

    /// Lets the main line run on through its jumps.
    fn emit_next_asides(&mut self) {
        while let Some(aside) = self.asides.pop_front_if(|aside| self.asm.is_jumping_to(aside.label)) {
            self.emit_aside(aside);
        }
    }

    fn emit_entrance(&mut self, at: usize) {
        let place = self.threaded.places[at];
        match self.threaded.code[at] {
            Instr::Visit { is_entrance: true } if self.threaded.visits[at] > 0 => {
                let entry = if at == 0 { CutTarget::Newest } else { CutTarget::Stored };
                self.entrance(self.start_of(at), entry, |generator| {
                    generator.load_registers(generator.needs[at]);
                    generator.go_on_at(at + 1);
                });
            }
            Instr::Alternative { .. } if self.heat_at(at) > 0 => {
                self.entrance(place.end - self.layout.records.alternative, CutTarget::Stored, |generator| {
                    generator.pop_choice();
                    generator.go_on_at(at + 1);
                });
            }
            _ => {}
        }
    }

    fn emit_retries(&mut self, at: usize) {
        let Instr::Chain(ref clauses) = self.threaded.code[at] else { return };
        for (position, &clause) in clauses.iter().enumerate().skip(1) {
            if self.heat_before(at) > 0 && self.heat(clause) > 0 {
                let address = self.retry_address(at, position);
                self.entrance(address, CutTarget::Stored, |generator| generator.retry(at, position));
            }
        }
    }

    /// Code that takes the place of the handler at this address.
    fn entrance(&mut self, address: usize, entry: CutTarget, emit: impl FnOnce(&mut Self)) {
        self.asm.here();
        self.entrances.push((address, self.asm.offset()));
        self.known = Knowledge::new(entry);
        emit(self);
        self.emit_next_asides();
    }

    pub fn start_of(&self, at: usize) -> usize {
        self.threaded.places[at].start.expect("an instruction that can leave has a handler")
    }

    /// How often the code from a label on has been run.
    pub fn heat(&self, label: code::Label) -> u32 {
        if label == BACKTRACK { 0 } else { self.heat_at(self.positions[label]) }
    }

    fn heat_at(&self, label: usize) -> u32 {
        match self.threaded.code[label + 1] {
            Instr::Visit { .. } => self.threaded.visits[label + 1],
            _ => self.threaded.visits[0],
        }
    }

    /// For a node of the decision tree, which comes just after its label.
    fn heat_before(&self, node: usize) -> u32 {
        let is_root = matches!(self.threaded.code[..node], [Instr::Visit { .. }] | [Instr::Visit { .. }, _]);
        self.threaded.visits[if is_root { 0 } else { node - 1 }]
    }

    pub fn aside(&mut self, emit: impl FnOnce(&mut Self) + 'a) -> Label {
        let label = self.asm.label();
        self.asides.push_back(Aside { label, at: self.at, known: self.known.clone(), emit: Box::new(emit) });
        label
    }

    /// Where to jump, to go on at an instruction with what is known now.
    pub fn edge(&mut self, at: usize) -> Label {
        let mut known = self.known.clone();
        known.keep_useful(self.needs[at]);
        self.version(at, &known).unwrap_or_else(|| self.aside(move |generator| generator.go_on_at(at)))
    }

    pub fn edge_to(&mut self, label: code::Label) -> Label {
        if label == BACKTRACK { self.failure() } else { self.edge(self.positions[label]) }
    }

    /// As a jump to `edge`, but the code that is new comes next.
    pub fn go_to(&mut self, at: usize) {
        let (count, label) = (self.asides.len(), self.edge(at));
        self.asm.jump(label);
        self.asides.rotate_right(self.asides.len() - count);
    }

    pub fn go_to_label(&mut self, label: code::Label) {
        if label == BACKTRACK { self.fail() } else { self.go_to(self.positions[label]) }
    }

    fn version(&self, at: usize, known: &Knowledge) -> Option<Label> {
        self.versions[at].iter().find(|version| version.0 == *known).map(|version| version.1)
    }

    fn go_on_at(&mut self, at: usize) {
        self.at = at;
        while self.asm.is_reachable() && self.begin_version() {
            self.instruction();
            self.at += 1;
        }
    }

    /// Says false if there is such a version already, and jumps to that.
    fn begin_version(&mut self) -> bool {
        self.known.keep_useful(self.needs[self.at]);
        let alike = self.versions[self.at].iter().filter(|version| version.0.delay == self.known.delay);
        if alike.count() >= MOST_VERSIONS && self.version(self.at, &self.known).is_none() {
            self.known.forget_facts();
        }
        if let Some(label) = self.version(self.at, &self.known) {
            self.asm.jump(label);
            return false;
        }
        self.versions[self.at].push((self.known.clone(), self.asm.here()));
        true
    }

    fn instruction(&mut self) {
        let instr = &self.threaded.code[self.at];
        if self.threaded.leaves_every.is_some_and(|period| self.at.is_multiple_of(period))
            && self.threaded.places[self.at].start.is_some()
            && !matches!(instr, Instr::Visit { .. })
        {
            return self.leave();
        } else if self.known.delay.is_some() && !only_reads(instr) {
            self.push_delayed_choice();
        }
        match *instr {
            Instr::Match(subject, functor, ref args) => self.match_term(subject, functor, args),
            Instr::Build(to, functor, ref args) => self.build(to, functor, args),
            Instr::Literal(to, ref record) => self.literal(to, record),
            Instr::Unify(a, b) => self.unify(a, b),
            Instr::Move(ref moves) => moves.iter().for_each(|&(to, from)| self.move_to(to, from)),
            Instr::Evaluate(to, function, ref args) => self.evaluate(to, function.operator, args),
            Instr::Test(test, a, b, otherwise, _) => self.test(test, a, b, otherwise),
            Instr::Builtin(builtin, ref args) => self.builtin(builtin, args),
            Instr::Allocate(slots) => self.allocate(slots),
            Instr::Save(first, ref registers) => self.save(first, registers),
            Instr::Call(pred, _) => self.call(pred),
            Instr::Execute { pred, has_frame } => self.execute(pred, has_frame),
            Instr::Proceed { has_frame } => self.proceed(has_frame),
            Instr::Jump(label) => self.go_to_label(label),
            Instr::Fail => self.fail(),
            Instr::Mark(to) => self.mark(to),
            Instr::SaveEntryMark(slot) => self.save_entry_mark(slot),
            Instr::Cut(mark) => self.cut(mark),
            Instr::Choice(label) => self.choice(label),
            Instr::Chain(_) => self.chain(),
            Instr::Switch { on, ref cases, unbound, other } => self.switch(on, cases, unbound, other),
            Instr::Order(a, b, targets) => self.order(a, b, targets),
            Instr::Visit { .. } if self.threaded.visits[self.at] > 0 => {}
            Instr::Label(_) | Instr::WakePoint(_) | Instr::Clause(_) | Instr::OfGoal(_) => {}
            Instr::Alternative { .. } => unreachable!("the branch before it ends in a jump"),
            _ => self.leave(),
        }
    }
}

/// Whether an instruction can run before its clause's choice point is made. Those that may bind see to that themselves.
fn only_reads(instr: &Instr) -> bool {
    matches!(instr, Instr::Match(..) | Instr::Unify(..) | Instr::Evaluate(..) | Instr::Test(..))
        || matches!(instr, Instr::Cut(None) | Instr::Fail | Instr::Visit { .. })
        || matches!(instr, Instr::Label(_) | Instr::WakePoint(_) | Instr::Clause(_) | Instr::OfGoal(_))
}
