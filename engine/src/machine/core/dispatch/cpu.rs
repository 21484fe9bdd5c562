//! The state that handlers pass along, and the small operations that they are made of.

use super::layouts::Source;
use super::{Exit, Frame, Handler, Ip, Machine, choices};
use crate::code::Register;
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
    /// Reads the layout at `ip`, and passes it.
    #[inline(always)]
    pub unsafe fn take<'a, T>(&mut self) -> &'a T {
        let layout = self.ip.read();
        self.ip = self.ip.past::<T>();
        layout
    }

    #[inline(always)]
    pub unsafe fn register(&mut self, register: Register) -> &mut Cell {
        debug_assert!(register < self.m.core.x.len());
        self.m.core.x.get_unchecked_mut(register)
    }

    #[inline(always)]
    pub unsafe fn slot(&self, slot: Source) -> *mut Cell {
        debug_assert!(slot.slot_offset.unsigned_abs() * size_of::<Cell>() <= self.frame.distance());
        self.frame.0.offset(slot.slot_offset)
    }

    #[inline(always)]
    pub unsafe fn set(&mut self, register: Register, value: Cell) {
        *self.register(register) = value;
    }

    /// The value of an operand. A new variable is made at the top of the heap.
    #[inline(always)]
    pub unsafe fn get<const KIND: u8>(&mut self, source: Source) -> Cell {
        match KIND {
            X => *self.register(source.register),
            Y => *self.slot(source),
            CONST => source.cell,
            _ => {
                let var = Cell(self.top as u64);
                self.push(var);
                if KIND == NEW_X {
                    self.set(source.register, var)
                } else {
                    *self.slot(source) = var
                }
                var
            }
        }
    }

    #[inline(always)]
    pub unsafe fn followed<const KIND: u8>(&mut self, source: Source) -> Cell {
        let cell = self.get::<KIND>(source);
        if KIND == CONST { cell } else { self.follow(cell) }
    }

    #[inline(always)]
    pub fn is_ringing(&self) -> bool {
        self.top > self.m.heap.alarm()
    }

    /// The heap cell at a byte offset.
    #[inline(always)]
    pub unsafe fn load(&self, offset: usize) -> Cell {
        debug_assert!(offset < self.top && offset.is_multiple_of(8));
        *self.heap.add(offset).cast::<Cell>()
    }

    /// The cell that a pointer of any tag points at.
    #[inline(always)]
    pub unsafe fn target(&self, pointer: Cell) -> Cell {
        self.load(pointer.0 as usize & !7)
    }

    #[inline(always)]
    pub unsafe fn push(&mut self, cell: Cell) {
        debug_assert!(self.top / 8 < self.m.heap.capacity());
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
        debug_assert!(var.is(Tag::Ref) && self.target(var) == var);
        *self.heap.add(var.0 as usize).cast::<Cell>() = value;
        self.m.heap.note_bound(var);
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

    /// Hands the machine the state that is in registers. Code that allocates or jumps goes through `rust` instead.
    #[inline(always)]
    pub unsafe fn machine(&mut self) -> &mut Machine {
        self.m.heap.set_top(self.top);
        self.m.core.frame = self.frame;
        self.m
    }

    /// Runs code that may do anything to the machine, and goes on where it says.
    #[inline(always)]
    pub unsafe fn rust(mut self, run: impl FnOnce(&mut Machine, Ip) -> Ip) -> Exit {
        let ip = self.ip;
        let next = run(self.machine(), ip);
        (self.heap, self.top, self.frame) = (self.m.heap.base().cast(), self.m.heap.top(), self.m.core.frame);
        self.jump(next)
    }

    /// Lets another handler take over this instruction.
    #[inline(always)]
    pub unsafe fn defer(self, handler: Handler) -> Exit {
        handler(self.m, self.ip, self.heap, self.top, self.frame)
    }

    #[inline(always)]
    pub unsafe fn jump(mut self, ip: Ip) -> Exit {
        if cfg!(tail_calls) {
            ((*ip.0).handler)(self.m, ip, self.heap, self.top, self.frame)
        } else {
            self.machine().core.ip = ip;
            Exit::Next
        }
    }

    /// Goes on after an instruction whose operands are a `T`.
    #[inline(always)]
    pub unsafe fn next<T>(self) -> Exit {
        let ip = self.ip.after::<T>();
        self.jump(ip)
    }

    /// Goes on at `ip`, which has been taken past the operands.
    #[inline(always)]
    pub unsafe fn go_on(self) -> Exit {
        let ip = self.ip;
        self.jump(ip)
    }

    #[inline(always)]
    pub unsafe fn fail(self) -> Exit {
        self.defer(choices::fail)
    }
}
