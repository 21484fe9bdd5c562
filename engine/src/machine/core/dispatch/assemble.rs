//! Instructions to threaded code, with neighbours fused. A draft finds the size and the labels, and a second pass
//! writes the same words with real addresses.

use super::block::{Block, Site};
use super::choices::{self, ARGUMENT, INSIDE};
use super::control::{self, THEN_BUILTIN, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_NEXT};
use super::cpu::{CONST, NEW_X, NEW_Y, NONE, X, Y};
use super::layouts::{self, Case, Compound, Pair, SiteWord, Source};
use super::terms::{self, LIST, LONG_STRUCT, STRUCT};
use super::{FAIL, Frame, Handler, Ip, compute, inspect, select, words};
use crate::code::{
    BACKTRACK, Inline, Instr, Label, Live, Operand, Orders, PredId, Probe, Register, Shortcut, Slot, Test,
};
use crate::machine::Body;
use crate::machine::arithmetic::FUNCTIONS;
use crate::machine::core::ARGUMENTS;
use crate::machine::program::Program;
use crate::term::{Cell, Functor, Record, Tag};

/// A switch's table is at most this part full.
const ENTRIES_PER_CASE: usize = 3;

fn encode(operand: Option<&Operand>) -> (u8, Source) {
    match operand.copied() {
        Some(Operand::X(register)) => (X, Source { register }),
        Some(Operand::Y(slot)) => (Y, Source::slot(slot)),
        Some(Operand::Const(cell)) => (CONST, Source { cell }),
        Some(Operand::NewX(register)) => (NEW_X, Source { register }),
        Some(Operand::NewY(slot)) => (NEW_Y, Source::slot(slot)),
        None => (NONE, Source::UNUSED),
    }
}

/// The first two operands, as far as there are any.
fn encode_pair(operands: &[Operand]) -> ([u8; 2], Pair) {
    let ((a, first), (b, second)) = (encode(operands.first()), encode(operands.get(1)));
    ([a, b], Pair { first, second })
}

/// The operands of a symmetric instruction, with a constant second, where handlers look for it.
fn constant_last(a: Operand, b: Operand) -> [Operand; 2] {
    if matches!(a, Operand::Const(_)) { [b, a] } else { [a, b] }
}

fn encode_probe(probe: Probe) -> (u8, layouts::Probe) {
    let (kind, source, offset) = match probe {
        Probe::Argument(register) => (ARGUMENT, Source { register }, 0),
        Probe::Inside(register, Functor::LIST, at) => {
            (INSIDE, Source { register }, (at * 8).wrapping_sub(Tag::List as usize))
        }
        Probe::Inside(register, _, at) => (INSIDE, Source { register }, (at + 1) * 8 - Tag::Struct as usize),
        Probe::Const(cell) => (CONST, Source { cell }, 0),
    };
    (kind, layouts::Probe { source, offset })
}

struct Assembler<'a> {
    program: &'a Program,
    pred: PredId,
    /// `None` in the draft.
    block: Option<Block>,
    /// How many words, sites and literals there are so far.
    length: usize,
    sites: usize,
    literals: usize,
    /// The size of the frame of the clause in hand.
    frame_slots: usize,
    /// By label, its word.
    labels: Vec<usize>,
    /// A wake point takes no room in the code, so the word that names its site comes after all the code.
    wake_sites: Vec<usize>,
}

/// `place` is told where each instruction starts and ends. One that is fused with the last starts where it ends.
pub fn assemble(program: &Program, pred: PredId, code: &[Instr], place: impl FnMut(Ip, Ip)) -> Block {
    let (labels, wake_sites) = Default::default();
    let mut assembler =
        Assembler { program, pred, block: None, length: 0, sites: 0, literals: 0, frame_slots: 0, labels, wake_sites };
    assembler.pass(code, |_, _| {});
    let block = Block::with_room(pred, assembler.length, assembler.sites, assembler.literals);
    assembler = Assembler { block: Some(block), length: 0, sites: 0, literals: 0, ..assembler };
    assembler.pass(code, place);
    assembler.block.expect("the second pass has a block")
}

impl Assembler<'_> {
    fn pass(&mut self, mut code: &[Instr], mut place: impl FnMut(Ip, Ip)) {
        while !code.is_empty() {
            let (start, count) = (self.address(self.length), code.len());
            code = self.fused(code);
            let end = self.address(self.length);
            place(start, end);
            (code.len() + 1..count).for_each(|_| place(end, end));
        }
        for site in std::mem::take(&mut self.wake_sites) {
            self.put(self.site_word(site));
            let here = self.address(self.length);
            self.block.iter_mut().for_each(|block| block.add_wake_point(site, here));
        }
    }

    fn put<T: Copy>(&mut self, layout: T) {
        self.block.iter_mut().for_each(|block| block.write(self.length, layout));
        self.length += words::<T>();
    }

    fn emit<T: Copy>(&mut self, handler: Handler, operands: T) {
        self.put(handler);
        self.put(operands);
    }

    fn address(&self, word: usize) -> Ip {
        self.block.as_ref().map_or(Ip::NONE, |block| block.start().plus(word))
    }

    fn target(&self, label: Label) -> Ip {
        if label == BACKTRACK || self.block.is_none() { FAIL.ip() } else { self.address(self.labels[label]) }
    }

    fn place_label(&mut self, label: Label) {
        self.labels.resize(self.labels.len().max(label + 1), 0);
        self.labels[label] = self.length;
    }

    fn literal(&mut self, record: &Record) -> *const Record {
        self.literals += 1;
        self.block.as_mut().map_or(std::ptr::null(), |block| block.add_literal(record))
    }

    fn site_word(&self, site: usize) -> SiteWord {
        SiteWord { site: self.block.as_ref().map_or(std::ptr::null(), |block| block.site(site)) }
    }

    /// Names the site that `add_site` will add next.
    fn next_site(&self) -> SiteWord {
        self.site_word(self.sites)
    }

    /// Adds a site that resumes here.
    fn add_site(&mut self, live: impl FnOnce() -> Live, alternative: Label) {
        let (resume, alternative) = (self.address(self.length), self.target(alternative));
        self.block
            .iter_mut()
            .zip([live])
            .for_each(|(block, live)| block.add_site(Site::new(live(), self.frame_slots, resume, alternative)));
        self.sites += 1;
    }

    fn add_continuation(&mut self, slots: &[Slot]) {
        self.add_site(|| Live { slots: slots.into(), ..Live::default() }, BACKTRACK);
    }

    /// Assembles the first instruction, with those that fuse with it, and returns the rest.
    fn fused<'c>(&mut self, code: &'c [Instr]) -> &'c [Instr] {
        match code {
            [Instr::Move(moves), call @ (Instr::Call(..) | Instr::Execute { .. }), rest @ ..] => {
                self.call(moves, call);
                rest
            }
            [Instr::Allocate(_) | Instr::Save(..) | Instr::SaveEntryMark(_), ..] => self.frame(code),
            [instr, rest @ ..] => {
                self.single(instr);
                rest
            }
            [] => code,
        }
    }

    fn single(&mut self, instr: &Instr) {
        let (arity, module) = (self.program[self.pred].functor.arity(), self.program[self.pred].module);
        match *instr {
            Instr::Match(subject, functor, ref args) => self.match_term(subject, functor, args),
            Instr::Build(register, functor, ref args) => {
                let handler = select::build(if functor == Functor::LIST { LIST } else { STRUCT }, encode_pair(args).0);
                self.compound(handler, select::build_more, Source { register }, functor, args);
            }
            Instr::Literal(to, ref record) => match *record.cells() {
                [_, Cell::FLOAT_HEADER, bits] => self.emit(compute::float, layouts::Float { to, bits }),
                _ => {
                    let record = self.literal(record);
                    self.emit(terms::literal, layouts::Literal { to, record });
                }
            },
            Instr::Unify(a, b) => {
                let (kinds, args) = encode_pair(&constant_last(a, b));
                self.emit(select::unify(kinds), args);
            }
            Instr::Move(ref moves) => self.moves(moves, THEN_NEXT),
            Instr::Evaluate(to, function, ref args) => {
                let (kinds, args) =
                    encode_pair(&[args[0], args.get(1).copied().unwrap_or(Operand::Const(Cell::int(0)))]);
                let operands = layouts::Evaluate { to, args, function: &FUNCTIONS[function.index] };
                self.emit(select::evaluate(function.operator, kinds), operands);
            }
            Instr::Test(test, a, b, otherwise, ref live) => self.test(test, a, b, otherwise, live),
            Instr::Builtin(builtin, ref args) => self.builtin(builtin, args),
            Instr::Call(..) | Instr::Execute { .. } => self.call(&[], instr),
            Instr::Proceed { has_frame: true } => self.emit(control::leave_and_proceed, ()),
            Instr::Proceed { has_frame: false } => self.emit(control::proceed, ()),
            Instr::Jump(label) => self.emit(control::jump, layouts::Jump { target: self.target(label) }),
            Instr::Fail => self.emit(choices::fail, ()),
            Instr::Interpret(ref record) => {
                let record = self.literal(record);
                self.emit(control::interpret, layouts::Interpret { record, arity, module });
            }
            Instr::Mark(register) => self.emit::<Register>(choices::mark, register),
            Instr::Cut(mark) => {
                let (kind, mark) = encode(mark.as_ref());
                self.emit(select::cut(kind), mark);
            }
            Instr::SoftCut(mark) => {
                let (kind, mark) = encode(Some(&mark));
                self.emit(select::soft_cut(kind), mark);
            }
            Instr::Choice(label) => self.emit(choices::choice, layouts::Jump { target: self.target(label) }),
            Instr::Alternative { label, ref slots, is_negation } => {
                self.put(self.next_site());
                self.add_continuation(slots);
                self.block.iter_mut().filter(|_| is_negation).for_each(Block::mark_negation);
                self.place_label(label);
                self.emit(choices::alternative, ());
            }
            Instr::Chain(ref clauses) => self.chain(clauses, arity),
            Instr::Switch { on, ref cases, unbound, other } => self.switch(on, cases, unbound, other),
            Instr::Order(a, b, labels) => {
                let ((a, left), (b, right)) = (encode_probe(a), encode_probe(b));
                let [targets @ .., not_integers] = labels.map(|label| self.target(label));
                self.emit(select::order([a, b]), layouts::Order { left, right, targets, not_integers });
            }
            #[cfg(native)]
            Instr::Visit { .. } => self.emit(super::overlay::visit, layouts::Visit { count: 0, due: u32::MAX }),
            Instr::Label(label) => self.place_label(label),
            Instr::WakePoint(ref live) => {
                self.wake_sites.push(self.sites);
                self.add_site(|| live.clone(), BACKTRACK);
            }
            Instr::Clause(source) => self.block.iter_mut().for_each(|block| block.begin_clause(self.length, source)),
            Instr::OfGoal(goal) => self.block.iter_mut().for_each(|block| block.end_goal(self.length, goal)),
            Instr::Allocate(_) | Instr::Save(..) | Instr::SaveEntryMark(_) => {
                _ = self.frame(std::slice::from_ref(instr))
            }
        }
    }

    fn match_term(&mut self, subject: Operand, functor: Functor, args: &[Operand]) {
        let shape = match functor {
            Functor::LIST => LIST,
            _ if args.len() > 2 => LONG_STRUCT,
            _ => STRUCT,
        };
        let (kind, subject) = encode(Some(&subject));
        self.compound(select::match_term(shape, kind, encode_pair(args).0), select::match_more, subject, functor, args);
    }

    /// `more` picks the handler for each pair of arguments after the first.
    fn compound(
        &mut self,
        first: Handler,
        more: fn([u8; 2]) -> Handler,
        subject: Source,
        functor: Functor,
        args: &[Operand],
    ) {
        let compound = Compound { subject, args: encode_pair(args).1 };
        if functor == Functor::LIST {
            self.emit(first, compound);
        } else {
            self.emit(first, layouts::Structure { compound, functor });
        }
        args.chunks(2).skip(1).map(encode_pair).for_each(|(kinds, pair)| self.emit(more(kinds), pair));
    }

    fn moves(&mut self, mut moves: &[(Register, Operand)], then: u8) {
        loop {
            let [a, b, c] = [0, 1, 2].map(|at| encode(moves.get(at).map(|(_, from)| from)).0);
            let taken = if [a, b, c].iter().all(|&kind| matches!(kind, X | Y)) { 3 } else { moves.len().min(2) };
            let ending = if taken == moves.len() { then } else { THEN_NEXT };
            self.put(if taken == 3 {
                select::three_moves(ending, [a, b, c])
            } else {
                select::two_moves(ending, [a, b])
            });
            moves[..taken]
                .iter()
                .for_each(|(to, from)| self.put(layouts::Move { to: *to, from: encode(Some(from)).1 }));
            moves = &moves[taken..];
            if moves.is_empty() {
                return;
            }
        }
    }

    fn call(&mut self, moves: &[(Register, Operand)], call: &Instr) {
        let execute = |pred| layouts::Execute { entry: self.program.code.entry(pred) };
        match *call {
            Instr::Call(pred, ref slots) => {
                let call = layouts::Call { execute: execute(pred), site: self.next_site() };
                self.moves(moves, THEN_CALL);
                self.put(call);
                self.add_continuation(slots);
            }
            Instr::Execute { pred, has_frame } => {
                let execute = execute(pred);
                self.moves(moves, if has_frame { THEN_LEAVE_AND_EXECUTE } else { THEN_EXECUTE });
                self.put(execute);
            }
            _ => {}
        }
    }

    fn builtin(&mut self, Inline { index, module, functor, shortcut }: Inline, args: &[Operand]) {
        let Body::Inline(run) = self.program.catalogue.builtins[index].body else {
            unreachable!("the compiler was told that it is inline")
        };
        let moves: Vec<(Register, Operand)> = (ARGUMENTS..).zip(args.iter().copied()).collect();
        self.moves(&moves, if shortcut.is_some() { THEN_NEXT } else { THEN_BUILTIN });
        match shortcut {
            Some(Shortcut::Arg) => self.put::<Handler>(inspect::arg),
            Some(Shortcut::Compare) => self.put::<Handler>(inspect::compare),
            Some(Shortcut::Functor) => self.put::<Handler>(inspect::functor),
            None => {}
        }
        self.put(layouts::Builtin { run, module, functor });
    }

    /// Fuses an `Allocate`, a `Save` and a `SaveEntryMark`, as far as they come in that order.
    fn frame<'c>(&mut self, mut code: &'c [Instr]) -> &'c [Instr] {
        let (mut size, mut mark, mut first, mut registers) = (None, None, 0, &[][..]);
        if let [Instr::Allocate(slots), rest @ ..] = code {
            self.frame_slots = *slots;
            (size, code) = (Some(layouts::Allocate { words: Frame::HEADER + slots }), rest);
        }
        if let [Instr::Save(at, saved), rest @ ..] = code {
            (first, registers, code) = (*at, saved, rest);
        }
        if let [Instr::SaveEntryMark(at), rest @ ..] = code {
            (mark, code) = (Some(Source::slot(*at)), rest);
        }
        loop {
            let (now, later) = registers.split_at(registers.len().min(select::MOST_SAVED));
            self.put(select::save(size.is_some(), mark.is_some(), now.len()));
            size.take().into_iter().for_each(|size| self.put(size));
            mark.take()
                .into_iter()
                .chain((!now.is_empty()).then(|| Source::slot(first)))
                .for_each(|slot| self.put(slot));
            now.iter().for_each(|&register| self.put(register));
            (first, registers) = (first + now.len(), later);
            if later.is_empty() {
                return code;
            }
        }
    }

    fn test(&mut self, test: Test, a: Operand, b: Operand, label: Label, live: &Option<Live>) {
        let is_symmetric =
            matches!(test, Test::Unify | Test::NotUnifiable | Test::Standard(Orders::EQUAL | Orders::UNEQUAL));
        let (kinds, args) = encode_pair(&if is_symmetric { constant_last(a, b) } else { [a, b] });
        let (handler, otherwise) = (select::test(test, kinds), self.target(label));
        match test {
            Test::Arithmetic(detail) | Test::Standard(detail) => {
                self.emit(handler, layouts::Test { args, otherwise, detail })
            }
            Test::Type(detail) => self.emit(handler, layouts::Test { args, otherwise, detail }),
            Test::Unify | Test::NotUnifiable => {
                self.emit(handler, layouts::Test { args, otherwise, detail: self.next_site() });
                self.add_site(|| live.clone().expect("a test that unifies says what is alive"), label);
            }
        }
    }

    fn chain(&mut self, clauses: &[Label], arity: usize) {
        let [first, next, last] = select::tries(arity);
        for (at, &clause) in clauses.iter().enumerate() {
            let handler = match at {
                0 => first,
                _ if at + 1 < clauses.len() => next,
                _ => last,
            };
            self.emit(handler, layouts::Try { clause: self.target(clause), arity });
        }
    }

    fn switch(&mut self, on: Probe, cases: &[(Cell, Label)], unbound: Label, other: Label) {
        let (lists, mut cases): (Vec<Case>, Vec<Case>) = cases
            .iter()
            .map(|&(key, label)| Case { key, target: self.target(label) })
            .partition(|case| case.key == Functor::LIST.0);
        let ((kind, on), unbound, other) = (encode_probe(on), self.target(unbound), self.target(other));
        let list = lists.first().map_or(other, |list| list.target);
        self.emit(select::switch(kind, cases.len()), layouts::Switch { on, list, unbound, other });
        if cases.len() > select::MOST_CASES {
            let mask = (ENTRIES_PER_CASE * cases.len()).next_power_of_two() - 1;
            let mut table = vec![Case { key: Cell(0), target: other }; mask + 1];
            for case in cases {
                let mut entry = choices::first_entry(case.key, mask);
                while table[entry].key != Cell(0) {
                    entry = (entry + 1) & mask;
                }
                table[entry] = case;
            }
            self.put(layouts::Table { mask });
            cases = table;
        }
        cases.into_iter().for_each(|case| self.put(case));
    }
}
