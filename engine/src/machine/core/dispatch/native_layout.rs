//! What native code is told of the machine.

use super::layouts::{Builtin, Call, Execute, Try};
use super::small_terms::{ARE_IDENTICAL, CAN_UNIFY, TRY_TO_UNIFY, UNIFY, liken};
use super::{Handler, Machine, choices, control, overlay};
use crate::machine::MAX_BUILTIN_ARITY;
use crate::machine::core::ARGUMENTS;
use crate::machine::core::stack::{Choice, Frame};
use crate::native::{Fields, Handlers, Layout, Records};
use crate::term::{Cell, HeapFields};
use std::mem::offset_of;
use std::sync::LazyLock;

pub static LAYOUT: LazyLock<Layout> = LazyLock::new(|| Layout {
    fields: fields(),
    heap: HeapFields::at(offset_of!(Machine, heap)),
    records: records(),
    handlers: handlers(),
});

fn bytes(words: usize) -> i32 {
    (words * size_of::<Cell>()) as i32
}

fn fields() -> Fields {
    let registers = offset_of!(Machine, core.x) as i32;
    Fields {
        choice: offset_of!(Machine, core.choice) as i32,
        entry_choice: offset_of!(Machine, core.entry_choice) as i32,
        guard: offset_of!(Machine, core.guard) as i32,
        continuation: offset_of!(Machine, core.continuation) as i32,
        caller: offset_of!(Machine, core.caller) as i32,
        stack_start: offset_of!(Machine, core.stack) as i32,
        stack_end: offset_of!(Machine, core.stack_end) as i32,
        trail_before_trial: offset_of!(Machine, core.trail_before_trial) as i32,
        registers,
        arguments: registers + bytes(ARGUMENTS),
        most_arguments: MAX_BUILTIN_ARITY,
    }
}

fn records() -> Records {
    Records {
        frame_distance: -bytes(Frame::DISTANCE),
        frame_continuation: -bytes(Frame::CONTINUATION),
        frame_header: bytes(Frame::HEADER),
        choice_alternative: -bytes(Choice::ALTERNATIVE),
        choice_distance: -bytes(Choice::DISTANCE),
        choice_frame_distance: -bytes(Choice::FRAME_DISTANCE),
        choice_continuation: -bytes(Choice::CONTINUATION),
        choice_heap_top: -bytes(Choice::HEAP_TOP),
        choice_trail_top: -bytes(Choice::TRAIL_TOP),
        choice_saved: -bytes(Choice::SAVED),
        choice_header: bytes(Choice::HEADER),
        call: size_of::<Call>(),
        execute: size_of::<Execute>(),
        builtin: size_of::<Builtin>(),
        retry: size_of::<Handler>() + size_of::<Try>(),
        alternative: size_of::<Handler>(),
    }
}

fn handlers() -> Handlers {
    let address = |function: *const ()| function.expose_provenance();
    Handlers {
        fail: address(choices::fail as _),
        enter: address(overlay::enter_threaded as _),
        enter_after_pause: address(control::enter_after_pause as _),
        pause_at_return: address(control::pause_at_return as _),
        builtin: address(control::builtin as _),
        are_identical: address(liken::<ARE_IDENTICAL> as _),
        unify: address(liken::<UNIFY> as _),
        try_to_unify: address(liken::<TRY_TO_UNIFY> as _),
        can_unify: address(liken::<CAN_UNIFY> as _),
    }
}
