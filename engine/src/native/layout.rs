//! What native code must know of the machine. The core fills this in, so that each layout is stated only there.

use crate::term::HeapFields;

pub struct Layout {
    pub fields: Fields,
    pub heap: HeapFields,
    pub records: Records,
    pub handlers: Handlers,
}

/// In bytes from the start of the machine, as are the heap's.
pub struct Fields {
    pub choice: i32,
    pub entry_choice: i32,
    pub guard: i32,
    pub continuation: i32,
    pub caller: i32,
    pub stack_start: i32,
    pub stack_end: i32,
    pub trail_before_trial: i32,
    pub registers: i32,
    /// Room for the arguments of a built-in.
    pub arguments: i32,
    pub most_arguments: usize,
}

/// Offsets from the address of a frame or a choice point, and the sizes of some operands in threaded code. In bytes.
pub struct Records {
    pub frame_distance: i32,
    pub frame_continuation: i32,
    pub frame_header: i32,
    pub choice_alternative: i32,
    pub choice_distance: i32,
    pub choice_frame_distance: i32,
    pub choice_continuation: i32,
    pub choice_heap_top: i32,
    pub choice_trail_top: i32,
    pub choice_saved: i32,
    pub choice_header: i32,
    pub call: usize,
    pub execute: usize,
    pub builtin: usize,
    /// With its handler, as is the next.
    pub retry: usize,
    pub alternative: usize,
}

/// The addresses of Rust code.
pub struct Handlers {
    pub fail: usize,
    /// Takes the operands of a call, and enters the callee's threaded code.
    pub enter: usize,
    pub enter_after_pause: usize,
    pub pause_at_return: usize,
    /// Takes the operands of a built-in, whose arguments are loaded.
    pub builtin: usize,
    /// The rest return a `Likeness`. They take a handler's arguments, but with one term in place of the instruction
    /// and another at the end.
    pub are_identical: usize,
    pub unify: usize,
    pub try_to_unify: usize,
    pub can_unify: usize,
}
