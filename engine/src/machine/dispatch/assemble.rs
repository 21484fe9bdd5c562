//! Instructions to threaded code: picks each handler's instance, and fuses neighbours.

use super::block::{Block, Site};
use super::choices::{self, ARGUMENT, INSIDE, MANY};
use super::control::{self, THEN_BUILTIN, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_NEXT};
use super::cpu::{CONST, NEW_X, NEW_Y, NONE, X, Y};
use super::terms::{self, LIST, LONG_STRUCT, STRUCT};
use super::{FAIL, Frame, Handler, Machine, Word, compute, inspect};
use crate::code::{BACKTRACK, Instr, Label, Live, Operand, Orders, PredId, Probe, Register, Slot, Test};
use crate::machine::{ARGUMENTS, Body};
use crate::term::{Buffer, Cell, Functor, Record, Tag};
use rustc_hash::FxHashMap;

/// Picks the instance of a generic handler: each `value in [constants]` supplies the next const parameter.
macro_rules! pick {
    ($module:ident::$name:ident $(, $value:expr => $options:tt)*) => { pick!(@ $module::$name [] $($value => $options,)*) };
    (@ $module:ident::$name:ident [$($done:tt)*]) => { $module::$name::<$($done),*> as Handler };
    (@ $module:ident::$name:ident $done:tt $value:expr => [$($option:tt),*], $($rest:tt)*) => {
        pick!(@each $module::$name $done $value, [$($option)*] [$($rest)*])
    };
    (@each $module:ident::$name:ident $done:tt $value:expr, [$($option:tt)*] $rest:tt) => {
        match $value {
            $($option => pick!(@add $module::$name $done $option $rest),)*
            #[allow(unreachable_patterns)]
            _ => unreachable!("the compiler emits no such operand"),
        }
    };
    (@add $module:ident::$name:ident [$($done:tt)*] $option:tt [$($rest:tt)*]) => { pick!(@ $module::$name [$($done)* $option] $($rest)*) };
}

fn number(number: usize) -> Word {
    Word { number }
}

fn slot(slot: Slot) -> Word {
    number((Frame::HEADER + 1 + slot).wrapping_neg())
}

fn encode(operand: Option<&Operand>) -> (u8, Word) {
    match operand.copied() {
        Some(Operand::X(register)) => (X, number(register)),
        Some(Operand::Y(at)) => (Y, slot(at)),
        Some(Operand::Const(cell)) => (CONST, Word { cell }),
        Some(Operand::NewX(register)) => (NEW_X, number(register)),
        Some(Operand::NewY(at)) => (NEW_Y, slot(at)),
        None => (NONE, number(0)),
    }
}

fn encode_probe(probe: Probe) -> (u8, [Word; 2]) {
    match probe {
        Probe::Argument(register) => (ARGUMENT, [number(register), number(0)]),
        Probe::Inside(register, Functor::LIST, at) => {
            (INSIDE, [number(register), number((at * 8).wrapping_sub(Tag::List as usize))])
        }
        Probe::Inside(register, _, at) => (INSIDE, [number(register), number(at * 8 + 8 - Tag::Struct as usize)]),
        Probe::Const(cell) => (CONST, [Word { cell }, number(0)]),
    }
}

/// A word that can be filled in only when all addresses are known.
enum Reference {
    Label(Label),
    Site(usize),
    Literal(usize),
}

struct PlannedSite {
    live: Live,
    resume: usize,
    alternative: Label,
    /// The word that points to it.
    named_at: Option<usize>,
}

struct Assembler<'a> {
    m: &'a mut Machine,
    pred: PredId,
    words: Vec<Word>,
    labels: FxHashMap<Label, usize>,
    references: Vec<(usize, Reference)>,
    sites: Vec<PlannedSite>,
    block: Block,
}

pub fn assemble(m: &mut Machine, pred: PredId, code: Vec<Instr>) -> Block {
    let (sites, wake_points, literals, clauses) = Default::default();
    let block = Block { pred, words: Buffer::new(0), sites, wake_points, literals, clauses };
    let (words, labels, references, sites) = Default::default();
    let mut assembler = Assembler { m, pred, words, labels, references, sites, block };
    let mut rest = &code[..];
    while !rest.is_empty() {
        rest = assembler.fused(rest);
    }
    assembler.finish()
}

impl Assembler<'_> {
    fn emit(&mut self, handler: Handler, operands: &[Word]) {
        self.words.push(Word { handler });
        self.words.extend(operands);
    }

    fn refer(&mut self, reference: Reference) {
        self.references.push((self.words.len(), reference));
        self.words.push(number(0));
    }

    fn literal(&mut self, record: &Record) {
        self.refer(Reference::Literal(self.block.literals.len()));
        self.block.literals.push(record.clone());
    }

    /// Emits a word that points to a new site, which resumes just after it.
    fn site(&mut self, live: Live, alternative: Label) {
        self.sites.push(PlannedSite {
            live,
            resume: self.words.len() + 1,
            alternative,
            named_at: Some(self.words.len()),
        });
        self.refer(Reference::Site(self.sites.len() - 1));
    }

    fn entry(&mut self, pred: PredId) {
        self.words.push(Word { entry: self.m.entry(pred) });
    }

    fn finish(mut self) -> Block {
        for site in 0..self.sites.len() {
            if self.sites[site].named_at.is_none() {
                self.sites[site].named_at = Some(self.words.len());
                self.refer(Reference::Site(site));
            }
        }
        let Assembler { mut words, labels, references, sites, mut block, .. } = self;
        block.words = Buffer::new(words.len());
        let start = block.start();
        let target = |label: Label| if label == BACKTRACK { FAIL.ip() } else { start.plus(labels[&label]) };
        block.sites.extend(sites.into_iter().map(|PlannedSite { live, resume, alternative, named_at }| Site {
            slots: live.slots,
            registers: live.registers,
            has_frame: live.has_frame,
            resume: start.plus(resume),
            alternative: target(alternative),
            continuation: start.plus(named_at.unwrap_or(0) + 1),
        }));
        for (at, reference) in references {
            words[at] = match reference {
                Reference::Label(label) => Word { target: target(label) },
                Reference::Site(site) => Word { site: &block.sites[site] },
                Reference::Literal(literal) => Word { record: &block.literals[literal] },
            };
        }
        // SAFETY: the buffer was made with this length.
        unsafe { block.words.start().copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        block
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
        let (arity, module) = (self.m.db[self.pred].functor.arity(), self.m.db[self.pred].module);
        match instr {
            Instr::Match(subject, functor, args) => self.compound(Some(subject), 0, *functor, args),
            Instr::Build(register, functor, args) => self.compound(None, *register, *functor, args),
            Instr::Literal(register, record) => match *record.cells() {
                [_, Cell::FLOAT_HEADER, cell] => self.emit(compute::float, &[number(*register), Word { cell }]),
                _ => {
                    self.emit(terms::literal, &[number(*register)]);
                    self.literal(record);
                }
            },
            Instr::Unify(a, b) => {
                let ((a, first), (b, second)) = constant_last(a, b);
                self.emit(
                    pick!(terms::unify, a => [X, Y, CONST], b => [X, Y, CONST], false => [false]),
                    &[first, second],
                );
            }
            Instr::Move(moves) => self.moves(moves, THEN_NEXT),
            Instr::Evaluate(register, functor, args) => self.evaluate(*register, *functor, args),
            Instr::Test(test, a, b, otherwise, live) => self.test(*test, a, b, *otherwise, live),
            Instr::Builtin(pred, args) => self.builtin(*pred, args),
            Instr::Call(..) | Instr::Execute { .. } => self.call(&[], instr),
            Instr::Proceed { has_frame } => {
                self.emit(if *has_frame { control::leave_and_proceed } else { control::proceed }, &[])
            }
            Instr::Jump(label) => {
                self.emit(control::jump, &[]);
                self.refer(Reference::Label(*label));
            }
            Instr::Fail => self.emit(choices::fail, &[]),
            Instr::Interpret(record) => {
                self.emit(control::interpret, &[]);
                self.literal(record);
                self.words.extend([number(arity), number(module.0 as usize)]);
            }
            Instr::Mark(register) => self.emit(choices::mark, &[number(*register)]),
            Instr::Cut(mark) => {
                let (kind, word) = encode(mark.as_ref());
                self.emit(pick!(choices::cut, kind => [X, Y, NONE]), &[word]);
            }
            Instr::SoftCut(mark) => {
                let (kind, word) = encode(Some(mark));
                self.emit(pick!(choices::soft_cut, kind => [X, Y]), &[word]);
            }
            Instr::Choice(label) => {
                self.emit(choices::choice, &[]);
                self.refer(Reference::Label(*label));
            }
            Instr::Alternative(label, slots) => {
                self.site(Live { slots: slots.clone(), ..Live::default() }, BACKTRACK);
                self.labels.insert(*label, self.words.len());
                self.emit(choices::alternative, &[]);
            }
            Instr::Chain(clauses) => self.chain(clauses, arity),
            Instr::Switch { on, cases, unbound, other } => self.switch(*on, cases, *unbound, *other),
            Instr::Order(a, b, targets) => {
                let ((a, first), (b, second)) = (encode_probe(*a), encode_probe(*b));
                self.emit(
                    pick!(choices::order, a => [ARGUMENT, INSIDE, CONST], b => [ARGUMENT, INSIDE, CONST]),
                    &[first, second].concat(),
                );
                targets.iter().for_each(|&target| self.refer(Reference::Label(target)));
            }
            Instr::Label(label) => _ = self.labels.insert(*label, self.words.len()),
            Instr::WakePoint(live) => {
                self.block.wake_points.push(self.sites.len());
                self.sites.push(PlannedSite {
                    live: live.clone(),
                    resume: self.words.len(),
                    alternative: BACKTRACK,
                    named_at: None,
                });
            }
            Instr::Clause(source) => self.block.clauses.push((self.words.len(), *source)),
            Instr::Allocate(_) | Instr::Save(..) | Instr::SaveEntryMark(_) => {
                _ = self.frame(std::slice::from_ref(instr))
            }
        }
    }

    /// Matches the subject, or with none builds into the register.
    fn compound(&mut self, subject: Option<&Operand>, register: Register, functor: Functor, args: &[Operand]) {
        let ((kind, word), (a, first), (b, second)) = (encode(subject), encode(args.first()), encode(args.get(1)));
        let shape = match functor {
            Functor::LIST => LIST,
            _ if args.len() > 2 && subject.is_some() => LONG_STRUCT,
            _ => STRUCT,
        };
        let handler = match subject {
            Some(_) => {
                pick!(terms::match_term, shape => [LIST, STRUCT, LONG_STRUCT], kind => [X, Y], a => [X, Y, CONST, NEW_X, NONE], b => [X, Y, CONST, NEW_X, NONE], false => [false])
            }
            None => {
                pick!(terms::build, shape => [LIST, STRUCT], a => [X, Y, CONST, NEW_X, NONE], b => [X, Y, CONST, NEW_X, NONE])
            }
        };
        self.emit(handler, &[if subject.is_some() { word } else { number(register) }, first, second]);
        self.words.extend((shape != LIST).then_some(Word { cell: functor.0 }));
        for pair in args.chunks(2).skip(1) {
            let ((a, first), (b, second)) = (encode(pair.first()), encode(pair.get(1)));
            let handler = match subject {
                Some(_) => {
                    pick!(terms::match_more, a => [X, Y, CONST, NEW_X], b => [X, Y, CONST, NEW_X, NONE], false => [false])
                }
                None => pick!(terms::build_more, a => [X, Y, CONST, NEW_X], b => [X, Y, CONST, NEW_X, NONE]),
            };
            self.emit(handler, &[first, second]);
        }
    }

    fn moves(&mut self, mut moves: &[(Register, Operand)], then: u8) {
        loop {
            let kinds = [0, 1, 2].map(|at| encode(moves.get(at).map(|(_, from)| from)).0);
            // Three at once only where all are plain, which keeps the number of instances down.
            let taken = if kinds.iter().all(|&kind| kind <= Y) { 3 } else { moves.len().min(2) };
            let ([a, b, c], ending) = (kinds, if taken == moves.len() { then } else { THEN_NEXT });
            let handler = match taken {
                3 => {
                    pick!(control::moves, ending => [THEN_NEXT, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_BUILTIN], a => [X, Y], b => [X, Y], c => [X, Y])
                }
                _ => {
                    pick!(control::moves, ending => [THEN_NEXT, THEN_CALL, THEN_EXECUTE, THEN_LEAVE_AND_EXECUTE, THEN_BUILTIN], a => [X, Y, CONST, NEW_X, NEW_Y, NONE], b => [X, Y, CONST, NEW_X, NEW_Y, NONE], NONE => [NONE])
                }
            };
            self.emit(handler, &[]);
            self.words.extend(moves[..taken].iter().flat_map(|(to, from)| [number(*to), encode(Some(from)).1]));
            moves = &moves[taken..];
            if moves.is_empty() {
                return;
            }
        }
    }

    fn call(&mut self, moves: &[(Register, Operand)], call: &Instr) {
        match call {
            Instr::Call(pred, slots) => {
                self.moves(moves, THEN_CALL);
                self.entry(*pred);
                self.site(Live { slots: slots.clone(), ..Live::default() }, BACKTRACK);
            }
            Instr::Execute { pred, has_frame } => {
                self.moves(moves, if *has_frame { THEN_LEAVE_AND_EXECUTE } else { THEN_EXECUTE });
                self.entry(*pred);
            }
            _ => {}
        }
    }

    fn builtin(&mut self, pred: PredId, args: &[Operand]) {
        let found = self.m.builtin_index(self.m.db[pred].functor).map(|index| self.m.catalogue.builtins[index].body);
        let Some(Body::Inline(builtin)) = found else { unreachable!("the compiler was told that it is inline") };
        let moves: Vec<(Register, Operand)> = (ARGUMENTS..).zip(args.iter().copied()).collect();
        match inspect::shortcut(self.m.atoms.text(self.m.db[pred].functor.name()), args.len()) {
            Some(shortcut) => {
                self.moves(&moves, THEN_NEXT);
                self.emit(shortcut, &[]);
            }
            None => self.moves(&moves, THEN_BUILTIN),
        }
        self.words.extend([Word { builtin }, number(self.m.db[pred].module.0 as usize)]);
        self.entry(pred);
    }

    /// Fuses an `Allocate`, a `Save` and a `SaveEntryMark`, as far as they come in that order.
    fn frame<'c>(&mut self, mut code: &'c [Instr]) -> &'c [Instr] {
        const MOST: usize = 8;
        let (mut size, mut mark, mut first, mut registers) = (None, None, 0, &[][..]);
        if let [Instr::Allocate(slots), rest @ ..] = code {
            (size, code) = (Some(number(Frame::HEADER + slots)), rest);
        }
        if let [Instr::Save(at, saved), rest @ ..] = code {
            (first, registers, code) = (*at, saved, rest);
        }
        if let [Instr::SaveEntryMark(at), rest @ ..] = code {
            (mark, code) = (Some(slot(*at)), rest);
        }
        loop {
            let (now, later) = registers.split_at(registers.len().min(MOST));
            self.emit(pick!(control::save, size.is_some() => [true, false], mark.is_some() => [true, false], now.len() => [0, 1, 2, 3, 4, 5, 6, 7, 8]), &[]);
            self.words.extend(size.take().into_iter().chain(mark.take()).chain((!now.is_empty()).then(|| slot(first))));
            self.words.extend(now.iter().copied().map(number));
            (first, registers) = (first + MOST, later);
            if later.is_empty() {
                return code;
            }
        }
    }

    fn evaluate(&mut self, register: Register, functor: Functor, args: &[Operand]) {
        let function = self.m.function(functor).expect("the compiler was told that it is evaluable");
        let op = compute::FAST.iter().position(|&fast| fast == (function.name, args.len())).unwrap_or(MANY);
        let ((a, first), (b, second)) =
            (encode(args.first()), encode(args.get(1).or(Some(&Operand::Const(Cell::int(0))))));
        let handler = pick!(compute::evaluate, op => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, MANY], a => [X, Y, CONST], b => [X, Y, CONST]);
        self.emit(handler, &[number(register), first, second, Word { function }]);
    }

    fn test(&mut self, test: Test, a: &Operand, b: &Operand, otherwise: Label, live: &Option<Live>) {
        let is_symmetric =
            matches!(test, Test::Unify | Test::NotUnifiable | Test::Standard(Orders::EQUAL | Orders::UNEQUAL));
        let ((a, first), (b, second)) =
            if is_symmetric { constant_last(a, b) } else { (encode(Some(a)), encode(Some(b))) };
        let (handler, detail) = match test {
            Test::Arithmetic(Orders(orders)) => (
                pick!(compute::compare, orders & 7 => [1, 2, 3, 4, 5, 6], a => [X, Y, CONST], b => [X, Y, CONST]),
                orders.into(),
            ),
            Test::Standard(orders) if is_symmetric => (
                pick!(compute::identical, orders != Orders::EQUAL => [true, false], a => [X, Y, CONST], b => [X, Y, CONST]),
                orders.0.into(),
            ),
            Test::Standard(orders) => {
                (pick!(compute::standard_order, a => [X, Y, CONST], b => [X, Y, CONST]), orders.0.into())
            }
            Test::Type(types) => (pick!(compute::has_type, a => [X, Y, CONST]), types.0 as usize),
            Test::Unify | Test::NotUnifiable => (
                pick!(compute::unifies, test != Test::Unify => [true, false], a => [X, Y, CONST], b => [X, Y, CONST]),
                0,
            ),
        };
        self.emit(handler, &[first, second]);
        self.refer(Reference::Label(otherwise));
        match live {
            Some(live) => self.site(live.clone(), otherwise),
            None => self.words.push(number(detail)),
        }
    }

    fn chain(&mut self, clauses: &[Label], arity: usize) {
        let count = if arity <= 8 { arity } else { MANY };
        for (at, &clause) in clauses.iter().enumerate() {
            let handler = match at {
                0 => pick!(choices::try_first, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
                _ if at + 1 < clauses.len() => pick!(choices::try_next, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
                _ => pick!(choices::try_last, count => [0, 1, 2, 3, 4, 5, 6, 7, 8, MANY]),
            };
            self.emit(handler, &[]);
            self.refer(Reference::Label(clause));
            self.words.push(number(arity));
        }
    }

    fn switch(&mut self, on: Probe, cases: &[(Cell, Label)], unbound: Label, other: Label) {
        let (lists, mut cases): (Vec<(Cell, Label)>, Vec<_>) =
            cases.iter().partition(|(key, _)| *key == Functor::LIST.0);
        let ((kind, probe), count) = (encode_probe(on), if cases.len() <= 4 { cases.len() } else { MANY });
        self.emit(pick!(choices::switch, kind => [ARGUMENT, INSIDE], count => [0, 1, 2, 3, 4, MANY]), &probe);
        [lists.first().map_or(other, |list| list.1), unbound, other]
            .into_iter()
            .for_each(|label| self.refer(Reference::Label(label)));
        if count == MANY {
            let mask = (3 * cases.len()).next_power_of_two() - 1;
            let mut table = vec![(Cell(0), other); mask + 1];
            for (key, label) in cases {
                let mut entry = choices::first_entry(key, mask);
                while table[entry].0 != Cell(0) {
                    entry = (entry + 1) & mask;
                }
                table[entry] = (key, label);
            }
            self.words.push(number(mask));
            cases = table;
        }
        for (cell, label) in cases {
            self.words.push(Word { cell });
            self.refer(Reference::Label(label));
        }
    }
}

/// Encodes the operands of a symmetric instruction, with a constant second, where handlers look for it.
fn constant_last(a: &Operand, b: &Operand) -> ((u8, Word), (u8, Word)) {
    let (a, b) = if matches!(a, Operand::Const(_)) { (b, a) } else { (a, b) };
    (encode(Some(a)), encode(Some(b)))
}
