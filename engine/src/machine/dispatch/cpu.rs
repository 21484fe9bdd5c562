//! The state that handlers pass along, and the small operations that they are made of.

use super::{Frame, Handler, Ip, Machine, Word, choices};
use crate::term::{Cell, Tag};

/// The kinds of operand, as in `code::Operand`.
pub const X: u8 = 0;
pub const Y: u8 = 1;
pub const CONST: u8 = 2;
pub const NEW_X: u8 = 3;
pub const NEW_Y: u8 = 4;
pub const NONE: u8 = 5;

pub struct Cpu<'a> {
    pub m: &'a mut Machine,
    pub ip: Ip,
    pub heap: *mut u8,
    /// The heap's top, in bytes.
    pub top: usize,
    pub frame: Frame,
}

#[derive(PartialEq)]
pub enum Quick {
    Yes,
    No,
    /// It takes the general unifier. Nothing has been bound.
    Hard,
}

impl Cpu<'_> {
    #[inline(always)]
    pub unsafe fn word(&self, at: usize) -> Word {
        *self.ip.0.add(at)
    }

    #[inline(always)]
    pub unsafe fn number(&self, at: usize) -> usize {
        self.word(at).number
    }

    #[inline(always)]
    pub unsafe fn register(&mut self, register: usize) -> &mut Cell {
        self.m.x.get_unchecked_mut(register)
    }

    /// A slot's operand word is its offset from the frame, which is negative.
    #[inline(always)]
    pub unsafe fn slot(&self, at: usize) -> *mut Cell {
        self.frame.0.offset(self.number(at).cast_signed())
    }

    /// Sets the register that the operand at this word names.
    #[inline(always)]
    pub unsafe fn set(&mut self, at: usize, value: Cell) {
        *self.register(self.number(at)) = value;
    }

    /// The value of the operand at this word. A new variable is made at the top of the heap.
    #[inline(always)]
    pub unsafe fn get<const KIND: u8>(&mut self, at: usize) -> Cell {
        match KIND {
            X => *self.register(self.number(at)),
            Y => *self.slot(at),
            CONST => self.word(at).cell,
            _ => {
                let var = Cell(self.top as u64);
                self.push(var);
                if KIND == NEW_X {
                    self.set(at, var)
                } else {
                    *self.slot(at) = var
                }
                var
            }
        }
    }

    #[inline(always)]
    pub unsafe fn followed<const KIND: u8>(&mut self, at: usize) -> Cell {
        let cell = self.get::<KIND>(at);
        if KIND == CONST { cell } else { self.follow(cell) }
    }

    /// The heap cell at a byte offset.
    #[inline(always)]
    pub unsafe fn load(&self, offset: usize) -> Cell {
        *self.heap.add(offset).cast::<Cell>()
    }

    /// The cell that a pointer of any tag points at.
    #[inline(always)]
    pub unsafe fn target(&self, pointer: Cell) -> Cell {
        self.load(pointer.0 as usize & !7)
    }

    #[inline(always)]
    pub unsafe fn push(&mut self, cell: Cell) {
        *self.heap.add(self.top).cast::<Cell>() = cell;
        self.top += 8;
    }

    #[inline(always)]
    pub unsafe fn follow(&self, mut cell: Cell) -> Cell {
        while cell.is_var() {
            let next = self.target(cell);
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    /// Binds a variable that has no attributes.
    #[inline(always)]
    pub unsafe fn bind(&mut self, var: Cell, value: Cell) {
        *self.heap.add(var.0 as usize).cast::<Cell>() = value;
        let heap = &mut self.m.heap;
        if (var.0 as usize) < heap.boundary {
            *heap.trail_base().add(heap.trail_top) = var.index() as u32;
            heap.trail_top += 1;
        }
    }

    /// Unifies a followed term with the followed value of an operand of this kind, if that is simple.
    #[inline(always)]
    pub unsafe fn quick_unify<const KIND: u8>(&mut self, a: Cell, b: Cell) -> Quick {
        if a == b {
            Quick::Yes
        } else if a.is(Tag::Ref) && (KIND == CONST || !b.is(Tag::Ref) || a > b) {
            self.bind(a, b);
            Quick::Yes
        } else if KIND == CONST {
            if a.is_var() { Quick::Hard } else { Quick::No }
        } else if b.is(Tag::Ref) {
            self.bind(b, a);
            Quick::Yes
        } else if a.is_var() || b.is_var() || (a.0 ^ b.0) & 7 == 0 && !a.is_immediate() {
            Quick::Hard
        } else {
            Quick::No
        }
    }

    /// Hands the machine the state that is in registers. Code that allocates or jumps goes through `native` instead.
    #[inline(always)]
    pub fn machine(&mut self) -> &mut Machine {
        (self.m.heap.top, self.m.frame) = (self.top, self.frame);
        self.m
    }

    /// Runs code that may do anything to the machine, and goes on where it says.
    #[inline(always)]
    pub unsafe fn native(mut self, run: impl FnOnce(&mut Machine, Ip) -> Ip) -> bool {
        let ip = self.ip;
        let next = run(self.machine(), ip);
        (self.heap, self.top, self.frame) = (self.m.heap.base().cast(), self.m.heap.top, self.m.frame);
        self.jump(next)
    }

    /// Lets another handler take over this instruction.
    #[inline(always)]
    pub unsafe fn defer(self, handler: Handler) -> bool {
        handler(self.m, self.ip, self.heap, self.top, self.frame)
    }

    #[inline(always)]
    pub unsafe fn jump(mut self, ip: Ip) -> bool {
        if cfg!(tail_calls) {
            ((*ip.0).handler)(self.m, ip, self.heap, self.top, self.frame)
        } else {
            self.machine().ip = ip;
            true
        }
    }

    /// Goes on after an instruction of this many words.
    #[inline(always)]
    pub unsafe fn next(self, words: usize) -> bool {
        let ip = self.ip.plus(words);
        self.jump(ip)
    }

    /// Goes to the address in this word.
    #[inline(always)]
    pub unsafe fn branch(self, at: usize) -> bool {
        let ip = self.word(at).target;
        self.jump(ip)
    }

    #[inline(always)]
    pub unsafe fn fail(self) -> bool {
        self.defer(choices::fail)
    }
}
