//! The small instruction set that the generator writes, and its encoding for x86-64. No other file knows the processor.

// The assembler's macro converts every register.
#![allow(clippy::useless_conversion)]

use crate::term::Tag;
use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

pub use dynasmrt::DynamicLabel as Label;

#[derive(Clone, Copy, PartialEq)]
pub struct Reg(u8);

/// A handler's five arguments, in the System V convention.
pub const MACHINE: Reg = Reg(7);
pub const IP: Reg = Reg(6);
pub const HEAP: Reg = Reg(2);
pub const TOP: Reg = Reg(1);
pub const FRAME: Reg = Reg(8);
/// The first registers of the Prolog machine. Rust code keeps these, and `enter` saves them once.
pub const MAPPED: [Reg; 6] = [Reg(3), Reg(5), Reg(12), Reg(13), Reg(14), Reg(15)];
/// For use within one instruction. Only `SUBJECT` survives `call`, which leaves its result in `LEFT`.
pub const LEFT: Reg = IP;
pub const RIGHT: Reg = Reg(9);
pub const SUBJECT: Reg = Reg(11);
/// As those, but `append` and a division overwrite it.
pub const SPARE: Reg = Reg(10);
/// The assembler's own.
const RAX: Reg = Reg(0);

#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    pub base: Reg,
    pub index: Option<Reg>,
    pub offset: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    In(Reg),
    At(Address),
    Is(i64),
}

/// The orders are those of signed numbers.
#[derive(Clone, Copy)]
pub enum When {
    Equal,
    Unequal,
    Less,
    AtLeast,
    Greater,
    AtMost,
}

impl When {
    pub fn not(self) -> When {
        match self {
            When::Equal => When::Unequal,
            When::Unequal => When::Equal,
            When::Less => When::AtLeast,
            When::AtLeast => When::Less,
            When::Greater => When::AtMost,
            When::AtMost => When::Greater,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    Min,
    Max,
    ShiftLeft,
    /// Keeps the sign.
    ShiftRight,
    /// Rounds towards zero, as does the next.
    Quotient,
    Remainder,
}

/// A test of the processor's flags.
#[derive(Clone, Copy)]
enum Condition {
    Compared(When),
    Carry(bool),
    Overflow(bool),
    Negative(bool),
}

impl Condition {
    fn not(self) -> Condition {
        match self {
            Condition::Compared(when) => Condition::Compared(when.not()),
            Condition::Carry(is_set) => Condition::Carry(!is_set),
            Condition::Overflow(is_set) => Condition::Overflow(!is_set),
            Condition::Negative(is_set) => Condition::Negative(!is_set),
        }
    }
}

/// Emits an instruction with an address between two runs of tokens, in the shortest form that the address has.
macro_rules! with_address {
    ($code:expr, [$($before:tt)*] $address:expr, [$($after:tt)*]) => {{
        let (code, Address { base: Reg(base), index, offset }) = ($code, $address);
        match (index, i8::try_from(offset)) {
            (None, Ok(short)) => dynasm!(code; .arch x64; $($before)* [BYTE Rq(base) + short] $($after)*),
            (None, Err(_)) => dynasm!(code; .arch x64; $($before)* [Rq(base) + offset] $($after)*),
            (Some(Reg(index)), Ok(short)) => {
                dynasm!(code; .arch x64; $($before)* [BYTE Rq(base) + Rq(index) + short] $($after)*)
            }
            (Some(Reg(index)), Err(_)) => {
                dynasm!(code; .arch x64; $($before)* [Rq(base) + Rq(index) + offset] $($after)*)
            }
        }
    }};
}

macro_rules! emit {
    ($self:ident; $($tokens:tt)*) => {{
        let code = $self.code();
        dynasm!(code; .arch x64; $($tokens)*)
    }};
}

/// Emits an instruction of the kind that takes a register and any value.
macro_rules! with_value {
    ($self:ident, $name:ident, $to:expr, $value:expr) => {
        match ($to, $value) {
            (Reg(to), Value::At(address)) => with_address!($self.code(), [$name Rq(to), QWORD] address, []),
            (Reg(to), Value::Is(number)) if let Ok(short) = i8::try_from(number) => {
                emit!($self; $name Rq(to), BYTE short as _)
            }
            (Reg(to), Value::Is(number)) if let Ok(long) = i32::try_from(number) => emit!($self; $name Rq(to), long),
            (Reg(to), value) => {
                let Reg(from) = $self.in_register(value, RAX);
                emit!($self; $name Rq(to), Rq(from))
            }
        }
    };
}

pub struct Assembler {
    code: VecAssembler<X64Relocation>,
    /// The last branch and the last jump are held back, since the next label may make one of them needless.
    branch: Option<(Condition, Label)>,
    jump: Option<Label>,
    is_reachable: bool,
}

impl Assembler {
    pub fn new() -> Assembler {
        Assembler { code: VecAssembler::new(0), branch: None, jump: None, is_reachable: true }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.code();
        self.code.finalize().expect("every label has been placed")
    }

    fn code(&mut self) -> &mut VecAssembler<X64Relocation> {
        let code = &mut self.code;
        if let Some((condition, label)) = self.branch.take() {
            match condition {
                Condition::Compared(When::Equal) => dynasm!(code; .arch x64; je =>label),
                Condition::Compared(When::Unequal) => dynasm!(code; .arch x64; jne =>label),
                Condition::Compared(When::Less) => dynasm!(code; .arch x64; jl =>label),
                Condition::Compared(When::AtLeast) => dynasm!(code; .arch x64; jge =>label),
                Condition::Compared(When::Greater) => dynasm!(code; .arch x64; jg =>label),
                Condition::Compared(When::AtMost) => dynasm!(code; .arch x64; jle =>label),
                Condition::Carry(true) => dynasm!(code; .arch x64; jc =>label),
                Condition::Carry(false) => dynasm!(code; .arch x64; jnc =>label),
                Condition::Overflow(true) => dynasm!(code; .arch x64; jo =>label),
                Condition::Overflow(false) => dynasm!(code; .arch x64; jno =>label),
                Condition::Negative(true) => dynasm!(code; .arch x64; js =>label),
                Condition::Negative(false) => dynasm!(code; .arch x64; jns =>label),
            }
        }
        if let Some(label) = self.jump.take() {
            dynasm!(code; .arch x64; jmp =>label);
        }
        code
    }

    pub fn offset(&mut self) -> usize {
        self.code().offset().0
    }

    /// Whether control can come from the last instruction to the next.
    pub fn is_reachable(&self) -> bool {
        self.is_reachable
    }

    pub fn is_jumping_to(&self, label: Label) -> bool {
        self.jump == Some(label)
    }

    pub fn label(&mut self) -> Label {
        self.code.new_dynamic_label()
    }

    pub fn place(&mut self, label: Label) {
        match (self.branch, self.jump) {
            (_, Some(target)) if target == label => self.jump = None,
            (Some((condition, target)), Some(other)) if target == label => {
                (self.branch, self.jump) = (Some((condition.not(), other)), None);
            }
            _ => {}
        }
        self.code().dynamic_label(label);
        self.is_reachable = true;
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// The value's own register, or else `spare` with a copy.
    pub fn in_register(&mut self, value: Value, spare: Reg) -> Reg {
        let Value::In(own) = value else {
            self.load(spare, value);
            return spare;
        };
        own
    }

    pub fn load(&mut self, Reg(to): Reg, value: Value) {
        match value {
            Value::In(Reg(from)) if from == to => {}
            Value::In(Reg(from)) => emit!(self; mov Rq(to), Rq(from)),
            Value::At(address) => with_address!(self.code(), [mov Rq(to), QWORD] address, []),
            Value::Is(number) if let Ok(short @ 0..) = i32::try_from(number) => emit!(self; mov Rd(to), short),
            Value::Is(number) => emit!(self; mov Rq(to), QWORD number),
        }
    }

    pub fn store(&mut self, to: Address, value: Value) {
        if let Value::Is(number) = value
            && let Ok(short) = i32::try_from(number)
        {
            return with_address!(self.code(), [mov QWORD] to, [, short]);
        }
        let Reg(from) = self.in_register(value, RAX);
        with_address!(self.code(), [mov QWORD] to, [, Rq(from)]);
    }

    /// `to = from + offset`.
    pub fn load_sum(&mut self, Reg(to): Reg, from: Reg, offset: i32) {
        match offset {
            0 => self.load(Reg(to), Value::In(from)),
            _ => with_address!(self.code(), [lea Rq(to),] Address { base: from, index: None, offset }, []),
        }
    }

    pub fn apply(&mut self, operation: Operation, to: Reg, value: Value) {
        match operation {
            Operation::Add => with_value!(self, add, to, value),
            Operation::Subtract => with_value!(self, sub, to, value),
            Operation::And => with_value!(self, and, to, value),
            Operation::Or => with_value!(self, or, to, value),
            Operation::Xor => with_value!(self, xor, to, value),
            Operation::ShiftLeft | Operation::ShiftRight => self.shift(operation, to, value),
            Operation::Quotient | Operation::Remainder => self.divide(operation, to, value),
            Operation::Multiply | Operation::Min | Operation::Max => {
                let (Reg(to), Reg(from)) = (to, self.in_register(value, RAX));
                match operation {
                    Operation::Min => emit!(self; cmp Rq(to), Rq(from); cmovg Rq(to), Rq(from)),
                    Operation::Max => emit!(self; cmp Rq(to), Rq(from); cmovl Rq(to), Rq(from)),
                    _ => emit!(self; imul Rq(to), Rq(from)),
                }
            }
        }
    }

    /// For a sum, a difference or a product.
    pub fn apply_checked(&mut self, operation: Operation, to: Reg, value: Value, overflow: Label) {
        self.apply(operation, to, value);
        self.branch_on(Condition::Overflow(true), overflow);
    }

    fn shift(&mut self, operation: Operation, Reg(to): Reg, count: Value) {
        match (operation, count) {
            (Operation::ShiftLeft, Value::Is(count)) => emit!(self; shl Rq(to), count as i8),
            (_, Value::Is(count)) => emit!(self; sar Rq(to), count as i8),
            _ => {
                self.load(RAX, Value::In(TOP));
                self.load(TOP, count);
                match operation {
                    Operation::ShiftLeft => emit!(self; shl Rq(to), cl),
                    _ => emit!(self; sar Rq(to), cl),
                }
                self.load(TOP, Value::In(RAX));
            }
        }
    }

    fn divide(&mut self, operation: Operation, to: Reg, divisor: Value) {
        let Reg(divisor) = self.in_register(divisor, SPARE);
        self.load(RAX, Value::In(to));
        self.load(to, Value::In(HEAP));
        emit!(self; cqo; idiv Rq(divisor));
        match operation {
            Operation::Quotient => emit!(self; mov rdx, Rq(to.0); mov Rq(to.0), rax),
            _ => emit!(self; xchg rdx, Rq(to.0)),
        }
    }

    pub fn add_to(&mut self, counter: Address, amount: i32) {
        with_address!(self.code(), [add QWORD] counter, [, amount]);
    }

    pub fn count_down(&mut self, counter: Address, below_zero: Label) {
        with_address!(self.code(), [dec QWORD] counter, []);
        self.branch_on(Condition::Negative(true), below_zero);
    }

    /// Appends the index of the cell at a byte offset to an array of 32-bit numbers.
    pub fn append(&mut self, array: Address, length: Address, Reg(cell): Reg) {
        self.load(SPARE, Value::At(length));
        emit!(self; lea rax, [r10 + 1]; shl r10, 2);
        self.store(length, Value::In(RAX));
        self.apply(Operation::Add, SPARE, Value::At(array));
        emit!(self; mov rax, Rq(cell); shr rax, 3; mov [r10], eax);
    }

    /// Loads a signed 32-bit number from an array.
    pub fn load_item(&mut self, Reg(to): Reg, Reg(array): Reg, Reg(index): Reg) {
        emit!(self; movsxd Rq(to), DWORD [Rq(array) + Rq(index) * 4]);
    }

    fn branch_on(&mut self, condition: Condition, target: Label) {
        self.code();
        self.branch = Some((condition, target));
    }

    pub fn branch(&mut self, left: Reg, when: When, right: Value, target: Label) {
        with_value!(self, cmp, left, right);
        self.branch_on(Condition::Compared(when), target);
    }

    /// Compares the bits under the mask with zero.
    pub fn branch_on_bits(&mut self, Reg(word): Reg, mask: i8, when: When, target: Label) {
        emit!(self; test Rb(word), mask);
        self.branch_on(Condition::Compared(when), target);
    }

    pub fn branch_on_tag(&mut self, cell: Reg, when: When, tag: Tag, target: Label) {
        let untagged = if tag == Tag::Ref { cell } else { RAX };
        self.load_sum(untagged, cell, -(tag as i32));
        self.branch_on_bits(untagged, 7, when, target);
    }

    /// `tags` has a bit for each tag that branches.
    pub fn branch_on_tags(&mut self, Reg(cell): Reg, tags: u8, target: Label) {
        // The test takes five bits of the cell, so the mask is repeated for the two that are not the tag's.
        emit!(self; mov eax, i32::from_ne_bytes([tags; 4]); bt eax, Rd(cell));
        self.branch_on(Condition::Carry(true), target);
    }

    pub fn jump(&mut self, target: Label) {
        if std::mem::replace(&mut self.is_reachable, false) {
            self.jump = Some(target);
        }
    }

    pub fn jump_to(&mut self, target: Value) {
        match target {
            Value::At(address) => with_address!(self.code(), [jmp QWORD] address, []),
            _ => {
                let Reg(target) = self.in_register(target, RAX);
                emit!(self; jmp Rq(target));
            }
        }
        self.is_reachable = false;
    }

    pub fn call(&mut self, routine: Label) {
        emit!(self; call =>routine);
    }

    /// Ends a routine that was called, with its result in `LEFT`.
    pub fn return_with(&mut self, result: i64) {
        self.load(LEFT, Value::Is(result));
        emit!(self; ret);
        self.is_reachable = false;
    }

    /// As `return_with`, for a Rust function of the handlers' state, `LEFT` and `RIGHT`. It must not unwind.
    pub fn return_result_of(&mut self, function: usize) {
        // Six words, and the two return addresses, keep the stack aligned as in a handler.
        emit!(self; push rdi; push rdx; push rcx; push r8; push r11; push r11);
        self.load(RAX, Value::Is(function as i64));
        emit!(self; call rax; movzx esi, al; pop r11; pop r11; pop r8; pop rcx; pop rdx; pop rdi; ret);
        self.is_reachable = false;
    }
}

#[cfg(windows)]
macro_rules! unwinding {
    (begin) => {
        ".seh_proc {name}"
    };
    (pushed $register:literal) => {
        concat!(".seh_pushreg ", $register)
    };
    (padded) => {
        ".seh_stackalloc 8\n.seh_endprologue"
    };
    (end) => {
        ".seh_endproc"
    };
}
#[cfg(not(windows))]
macro_rules! unwinding {
    (begin) => {
        ".cfi_startproc /* {name} */"
    };
    (pushed $register:literal) => {
        concat!(".cfi_adjust_cfa_offset 8\n.cfi_rel_offset ", $register, ", 0")
    };
    (padded) => {
        ".cfi_adjust_cfa_offset 8"
    };
    (end) => {
        ".cfi_endproc"
    };
}

/// Calls the handler at `ip`, and keeps the registers that native code takes for its own, also through a panic.
///
/// # Safety
/// The arguments must be a handler's.
#[allow(unsafe_code)]
#[unsafe(naked)]
pub unsafe extern "sysv64-unwind" fn enter(
    machine: *mut (),
    ip: *const (),
    heap: *mut u8,
    top: usize,
    frame: *mut (),
) -> u8 {
    std::arch::naked_asm!(
        unwinding!(begin),
        "push rbx", unwinding!(pushed "rbx"),
        "push rbp", unwinding!(pushed "rbp"),
        "push r12", unwinding!(pushed "r12"),
        "push r13", unwinding!(pushed "r13"),
        "push r14", unwinding!(pushed "r14"),
        "push r15", unwinding!(pushed "r15"),
        "sub rsp, 8", unwinding!(padded),
        "call [rsi]",
        // Windows would take a return address at the start of the epilogue for one inside it.
        "nop",
        "add rsp, 8",
        "pop r15", "pop r14", "pop r13", "pop r12", "pop rbp", "pop rbx",
        "ret",
        unwinding!(end),
        name = sym enter,
    )
}
