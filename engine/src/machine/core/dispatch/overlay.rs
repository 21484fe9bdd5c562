//! When a block gets native code, and how that is laid over it.
//!
//! `Visit` instructions count in the threaded code. Once one is hot, all that has been visited is compiled, and the
//! handlers at the entrances are replaced. The others go on counting, and may have the block compiled again.

use super::assemble::assemble;
use super::cpu::Cpu;
use super::layouts::{Execute, Visit};
use super::native_layout::LAYOUT;
use super::{Block, Exit, Frame, Handler, Ip, Machine, Word};
use crate::code::{Instr, PredId};
use crate::machine::program::{Native, Program};
use crate::native::{self, Callee, Mapping, Place, Threaded};
use crate::term::Store;

/// The visits that repay mapping some code, and compiling one instruction.
const VISITS_PER_MAPPING: usize = 1000;
const VISITS_PER_INSTRUCTION: usize = 15;
/// Before the first compilation, no more instructions than this are taken to be in use.
const MOST_PRESUMED_INSTRUCTIONS: usize = 100;
/// Instructions take several times the room of their threaded code, so an engine keeps no more than this many on the
/// chance that they get hot. Past that, a predicate is compiled anew once it has.
const MOST_COLD_INSTRUCTIONS: usize = 4096;
/// Native code must not take the memory that a program needs, so code grows only up to this part of what is left.
const LEFT_PER_CODE_BYTE: usize = 8;

pub struct Overlay {
    code: Vec<Instr>,
    places: Vec<Place>,
    mapping: Option<Mapping>,
}

fn visits_to_repay(instructions: usize) -> u32 {
    u32::try_from(VISITS_PER_MAPPING + VISITS_PER_INSTRUCTION * instructions).unwrap_or(u32::MAX)
}

pub fn make_block(m: &mut Machine, pred: PredId, code: Vec<Instr>) -> Block {
    let (has_room, program) = (m.has_room_for_native_code(), &mut m.program);
    if program.native.when == Native::Off {
        return assemble(program, pred, &code, |_, _| {});
    }
    let code = native::with_visits(code);
    let mut places = Vec::with_capacity(code.len());
    let mut block = assemble(program, pred, &code, |start, end| {
        places.push(Place { start: (start != end).then(|| start.address()), end: end.address() })
    });
    let overlay = Overlay { code, places, mapping: None };
    let fresh = match program.native.when {
        Native::Always => Visit { count: 1, due: 0 },
        _ => Visit { count: 0, due: visits_to_repay(overlay.code.len().min(MOST_PRESUMED_INSTRUCTIONS)) },
    };
    // SAFETY: they are in the block, and nothing runs it yet.
    overlay.counters().for_each(|(_, counter)| unsafe { counter.write(fresh) });
    let is_hot = program.native.when == Native::Always || program.code.linkage(pred).has_been_hot;
    let cold_instructions = program.native.cold_instructions + if is_hot { 0 } else { overlay.code.len() };
    if has_room && cold_instructions <= MOST_COLD_INSTRUCTIONS {
        program.native.cold_instructions = cold_instructions;
        block.overlay = Some(Box::new(overlay));
    }
    block
}

#[inline(always)]
pub unsafe fn enter(m: &mut Machine, ip: Ip, heap: *mut u8, top: usize, frame: Frame) -> Exit {
    let exit = native::enter(std::ptr::from_mut(m).cast(), ip.0.cast(), heap, top, frame.0.cast());
    std::mem::transmute::<u8, Exit>(exit)
}

unsafe fn counter_at(visit: Ip) -> *mut Visit {
    visit.past::<Handler>().0.cast::<Visit>().cast_mut()
}

fn word_at(address: usize) -> *mut Word {
    std::ptr::with_exposed_provenance_mut(address)
}

impl Overlay {
    /// An instruction's lists are taken to be as big as the instruction.
    pub fn bytes(&self) -> usize {
        let code = self.mapping.as_ref().map_or(0, Mapping::bytes);
        2 * size_of_val(&self.code[..]) + size_of_val(&self.places[..]) + code
    }

    /// For `Entry::native`.
    pub fn call_entrance(&self) -> usize {
        self.mapping.as_ref().map_or(0, |mapping| mapping.address(native::Compiled::CALL_ENTRANCE))
    }

    /// Each `Visit`, with its operands.
    fn counters(&self) -> impl Iterator<Item = (usize, *mut Visit)> {
        let visits = self.places.iter().enumerate().filter(|&(at, _)| matches!(self.code[at], Instr::Visit { .. }));
        visits.map(|(at, place)| (at, word_at(place.end - size_of::<Visit>()).cast()))
    }

    /// `None` if the system gives no memory for code.
    unsafe fn compile(&self, program: &Program, pred: PredId) -> Option<(Mapping, Vec<(usize, usize)>)> {
        let mut visits = vec![0; self.code.len()];
        self.counters().for_each(|(at, counter)| visits[at] = (*counter).count);
        let callee = |pred| Callee {
            arity: program[pred].functor.arity(),
            native_word: (&raw const program.code.entry(pred).native).expose_provenance(),
        };
        let threaded = Threaded {
            code: &self.code,
            arity: program[pred].functor.arity(),
            places: &self.places,
            visits: &visits,
            callee: &callee,
            keeps_references: program.hazards.updates,
            leaves_every: program.native.leaves_every,
        };
        let native::Compiled { bytes, entrances } = native::compile(&threaded, &LAYOUT);
        Some((Mapping::new(&bytes, pred.0 as usize)?, entrances))
    }

    /// The earlier code is freed at once: nothing returns into native code, and every entrance to it is replaced.
    unsafe fn replace(&mut self, compiled: Option<(Mapping, Vec<(usize, usize)>)>) {
        let due = compiled.as_ref().map_or(u32::MAX, |_| visits_to_repay(self.code.len()));
        self.counters().for_each(|(_, counter)| (*counter).due = if (*counter).count > 0 { u32::MAX } else { due });
        let Some((mapping, entrances)) = compiled else { return };
        for (address, offset) in entrances {
            let handler = std::mem::transmute::<usize, Handler>(mapping.address(offset));
            word_at(address).write(Word { handler });
        }
        self.mapping = Some(mapping);
    }
}

impl Machine {
    fn has_room_for_native_code(&self) -> bool {
        self.program.code.bytes() < self.memory_left() / LEFT_PER_CODE_BYTE
    }

    /// Goes on at the same instruction, which may have become native code.
    #[cold]
    unsafe fn compile_natively(&mut self, ip: Ip) -> Ip {
        let block = self.program.code.block_at(ip).expect("it is running");
        let (pred, start) = (block.pred, block.start());
        // An armed wake point holds on to the handler that it replaced.
        if self.core.patch.is_some() {
            return ip.after::<Visit>();
        } else if !self.has_room_for_native_code() {
            (*counter_at(ip)).due = (*counter_at(ip)).count.saturating_mul(2);
            return ip.after::<Visit>();
        }
        let Some(overlay) = &block.overlay else {
            (*counter_at(ip)).due = u32::MAX;
            if self.program.code.entry(pred).code == Some(start) {
                self.program.code.linkage_mut(pred).has_been_hot = true;
                self.program.compile_again(pred);
            }
            return ip.after::<Visit>();
        };
        let compiled = overlay.compile(&self.program, pred);
        let is_refused = compiled.is_none();
        let lay_over = |block: &mut Block| block.overlay.as_mut().expect("it has just been read").replace(compiled);
        let growth = self.program.code.change_block(start, lay_over);
        let Program { db, code, .. } = &mut self.program;
        for caller in db.with_importers(pred) {
            if code.entry(caller).target == start {
                code.send_to_code(caller, start);
            }
        }
        self.note_growth(growth);
        if is_refused {
            self.program.native.when = Native::Off;
        }
        ip
    }
}

handlers! {
    fn visit(c) {
        let counter = &mut *counter_at(c.ip);
        counter.count = counter.count.saturating_add(1);
        if counter.count > counter.due {
            return c.defer(compile);
        }
        c.next::<Visit>()
    }

    fn compile(c) {
        c.rust(|m, ip| m.compile_natively(ip))
    }

    /// Native code has counted the call of the `Execute` at `ip`.
    fn enter_threaded(c) {
        c.m.core.entry_choice = c.m.core.choice;
        let target = (*c.ip.read::<Execute>().entry).target;
        c.jump(target)
    }
}
