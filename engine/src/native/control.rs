//! Instructions that make frames, call and return.

use super::assembler::{FRAME, IP, Label, Operation, RIGHT, SPARE, TOP, Value, When};
use super::exits::Shared;
use super::generator::Generator;
use super::operands::{WORD, at, field};
use crate::code::{PredId, Register, Slot};

impl Generator<'_> {
    /// Leaves the address past a new record on the stack in `RIGHT`, if it fits.
    pub fn claim_stack(&mut self, choice: Value, bytes: i32) {
        self.asm.load(RIGHT, choice);
        self.asm.apply(Operation::Max, RIGHT, Value::In(FRAME));
        self.asm.apply(Operation::Add, RIGHT, Value::Is(bytes.into()));
        let exit = self.exit();
        self.asm.branch(RIGHT, When::Greater, Value::At(field(self.layout.fields.stack_end)), exit);
    }

    /// Stores how far the record in `RIGHT` is above an older one.
    pub fn link(&mut self, offset: i32, older: Value) {
        self.asm.load(SPARE, Value::In(RIGHT));
        self.asm.apply(Operation::Subtract, SPARE, older);
        self.asm.store(at(RIGHT, offset), Value::In(SPARE));
    }

    pub fn allocate(&mut self, slots: usize) {
        let (fields, records) = (&self.layout.fields, &self.layout.records);
        self.claim_stack(Value::At(field(fields.choice)), records.frame_header + WORD * slots as i32);
        self.link(records.frame_distance, Value::In(FRAME));
        self.asm.store(at(RIGHT, records.frame_continuation), Value::At(field(fields.continuation)));
        self.asm.load(FRAME, Value::In(RIGHT));
    }

    pub fn save(&mut self, first: Slot, registers: &[Register]) {
        for (slot, &register) in (first..).zip(registers) {
            self.asm.store(self.slot_address(slot), self.home(register));
        }
    }

    /// Leaves the continuation in `IP` too.
    fn leave_frame(&mut self) {
        let records = &self.layout.records;
        self.asm.load(IP, Value::At(at(FRAME, records.frame_continuation)));
        self.asm.apply(Operation::Subtract, FRAME, Value::At(at(FRAME, records.frame_distance)));
        self.asm.store(field(self.layout.fields.continuation), Value::In(IP));
    }

    /// Points `IP` at the operands that the instruction in hand ends with.
    pub fn point_at_operands(&mut self, bytes: usize) {
        self.asm.load(IP, Value::Is((self.threaded.places[self.at].end - bytes) as i64));
    }

    fn count_and_check_alarm(&mut self, counter: i32, pause: Label) {
        self.asm.count_down(field(counter), pause);
        self.asm.branch(TOP, When::Greater, Value::At(field(self.layout.heap.alarm)), pause);
    }

    pub fn call(&mut self, pred: PredId) {
        self.point_at_operands(self.layout.records.call);
        self.asm.load_sum(SPARE, IP, self.layout.records.call as i32);
        self.asm.store(field(self.layout.fields.continuation), Value::In(SPARE));
        self.enter(pred);
    }

    pub fn execute(&mut self, pred: PredId, has_frame: bool) {
        if has_frame {
            self.leave_frame();
        }
        self.point_at_operands(self.layout.records.execute);
        self.enter(pred);
    }

    fn enter(&mut self, pred: PredId) {
        let handlers = &self.layout.handlers;
        let pause = self.shared(Shared::Enter(handlers.enter_after_pause));
        let threaded = self.shared(Shared::Enter(handlers.enter));
        self.asm.store(field(self.layout.fields.caller), Value::In(IP));
        self.count_and_check_alarm(self.layout.heap.calls, pause);
        self.asm.load(SPARE, Value::Is((self.threaded.callee)(pred).native_word as i64));
        self.asm.load(SPARE, Value::At(at(SPARE, 0)));
        self.asm.branch(SPARE, When::Equal, Value::Is(0), threaded);
        self.asm.jump_to(Value::In(SPARE));
    }

    pub fn proceed(&mut self, has_frame: bool) {
        if has_frame {
            self.leave_frame();
            let pause = self.shared(Shared::Jump(self.layout.handlers.pause_at_return));
            self.count_and_check_alarm(self.layout.heap.steps, pause);
        } else {
            self.asm.load(IP, Value::At(field(self.layout.fields.continuation)));
        }
        self.asm.jump_to(Value::At(at(IP, 0)));
    }
}
