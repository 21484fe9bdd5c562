//! In the place of `overlay`, where there is no native code.

use super::assemble::assemble;
use super::{Block, Exit, Frame, Ip, Machine};
use crate::code::{Instr, PredId};

pub enum Overlay {}

impl Overlay {
    pub fn bytes(&self) -> usize {
        match *self {}
    }

    pub fn call_entrance(&self) -> usize {
        match *self {}
    }
}

pub fn make_block(m: &mut Machine, pred: PredId, code: Vec<Instr>) -> Block {
    assemble(&m.program, pred, &code, |_, _| {})
}

#[inline(always)]
pub unsafe fn enter(m: &mut Machine, ip: Ip, heap: *mut u8, top: usize, frame: Frame) -> Exit {
    ((*ip.0).handler)(m, ip, heap, top, frame)
}
