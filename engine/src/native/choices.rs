//! Instructions that make and cut choice points.

use super::assembler::{Address, FRAME, IP, LEFT, MAPPED, Operation, RIGHT, Reg, SPARE, TOP, Value, When};
use super::generator::Generator;
use super::knowledge::CutTarget;
use super::operands::{WORD, at, field, on_heap};
use crate::code::{Label, Operand, Register, Slot};
use crate::term::Tag;

impl Generator<'_> {
    pub fn saved_address(&self, choice: Reg, position: usize) -> Address {
        at(choice, -self.layout.records.choice_header - WORD * (position as i32 + 1))
    }

    /// Makes a choice point in `RIGHT`, all but its saved cells.
    pub fn push_choice(&mut self, alternative: usize, continuation: Value, saved: usize) {
        let (fields, heap, records) = (&self.layout.fields, &self.layout.heap, &self.layout.records);
        self.asm.load(LEFT, Value::At(field(fields.choice)));
        self.claim_stack(Value::In(LEFT), records.choice_header + WORD * saved as i32);
        if std::mem::replace(&mut self.known.entry, CutTarget::Stored) == CutTarget::Newest {
            self.asm.store(field(fields.entry_choice), Value::In(LEFT));
        }
        self.asm.store(at(RIGHT, records.choice_alternative), Value::Is(alternative as i64));
        self.link(records.choice_distance, Value::In(LEFT));
        self.link(records.choice_frame_distance, Value::In(FRAME));
        self.asm.store(at(RIGHT, records.choice_continuation), continuation);
        self.asm.store(at(RIGHT, records.choice_heap_top), Value::In(TOP));
        self.asm.store(at(RIGHT, records.choice_trail_top), Value::At(field(heap.trail_top)));
        self.asm.store(at(RIGHT, records.choice_saved), Value::Is(saved as i64));
        self.asm.store(field(fields.choice), Value::In(RIGHT));
        self.asm.store(field(heap.boundary), Value::In(TOP));
        self.known.age_variables();
    }

    pub fn choice(&mut self, label: Label) {
        let alternative = self.threaded.places[self.positions[label]].end - self.layout.records.alternative;
        self.push_choice(alternative, Value::Is(alternative as i64), 0);
    }

    /// Makes the choice point in `LEFT` the newest.
    pub fn set_choice(&mut self) {
        self.asm.store(field(self.layout.fields.choice), Value::In(LEFT));
        self.asm.load(SPARE, Value::At(at(LEFT, self.layout.records.choice_heap_top)));
        self.asm.apply(Operation::Max, SPARE, Value::At(field(self.layout.heap.floor)));
        self.asm.store(field(self.layout.heap.boundary), Value::In(SPARE));
    }

    /// Replaces the choice point in `LEFT` with the one before it.
    pub fn step_to_previous_choice(&mut self) {
        self.asm.apply(Operation::Subtract, LEFT, Value::At(at(LEFT, self.layout.records.choice_distance)));
    }

    pub fn pop_choice(&mut self) {
        self.asm.load(LEFT, Value::At(field(self.layout.fields.choice)));
        self.step_to_previous_choice();
        self.set_choice();
    }

    /// Does what the handler `fail` does, and leaves to it a slice's end and the undoing of an assignment.
    pub fn backtrack(&mut self) {
        let (fields, heap, records) = (&self.layout.fields, &self.layout.heap, &self.layout.records);
        let [unusual, unbound] = [(); 2].map(|()| self.asm.label());
        // No register of the Prolog machine is alive here.
        let [choice, length, bottom, trail, cell, _] = MAPPED;
        self.asm.count_down(field(heap.steps), unusual);
        self.asm.load(choice, Value::At(field(fields.choice)));
        self.asm.load(length, Value::At(field(heap.trail_top)));
        self.asm.load(bottom, Value::At(at(choice, records.choice_trail_top)));
        self.asm.branch(length, When::Equal, Value::In(bottom), unbound);
        self.asm.load(trail, Value::At(field(heap.trail_start)));
        let next = self.asm.here();
        self.asm.apply(Operation::Subtract, length, Value::Is(1));
        self.asm.load_item(cell, trail, length);
        self.asm.branch(cell, When::Less, Value::Is(0), unusual);
        self.asm.apply(Operation::ShiftLeft, cell, Value::Is(WORD.ilog2().into()));
        self.asm.store(on_heap(cell, 0), Value::In(cell));
        self.asm.branch(length, When::Unequal, Value::In(bottom), next);
        self.asm.store(field(heap.trail_top), Value::In(bottom));
        self.asm.place(unbound);
        self.asm.load(TOP, Value::At(field(heap.boundary)));
        self.asm.load(FRAME, Value::In(choice));
        self.asm.apply(Operation::Subtract, FRAME, Value::At(at(choice, records.choice_frame_distance)));
        self.asm.store(field(fields.continuation), Value::At(at(choice, records.choice_continuation)));
        self.asm.load(IP, Value::At(at(choice, records.choice_alternative)));
        self.asm.jump_to(Value::At(at(IP, 0)));

        self.asm.place(unusual);
        self.asm.add_to(field(heap.steps), 1);
        self.asm.jump_to(Value::Is(self.layout.handlers.fail as i64));
    }

    /// Leaves in `LEFT` the mark of the choice point in this field.
    fn make_mark(&mut self, choice: i32) {
        self.asm.load(LEFT, Value::At(field(choice)));
        self.asm.apply(Operation::Subtract, LEFT, Value::At(field(self.layout.fields.stack_start)));
        self.asm.apply(Operation::Add, LEFT, Value::In(LEFT));
        self.asm.apply(Operation::Add, LEFT, Value::Is(Tag::Header as i64));
    }

    pub fn mark(&mut self, to: Register) {
        self.make_mark(self.layout.fields.choice);
        self.set(to, Value::In(LEFT), None);
    }

    pub fn save_entry_mark(&mut self, slot: Slot) {
        let fields = &self.layout.fields;
        self.make_mark(if self.known.entry == CutTarget::Newest { fields.choice } else { fields.entry_choice });
        self.asm.store(self.slot_address(slot), Value::In(LEFT));
    }

    pub fn cut(&mut self, mark: Option<Operand>) {
        let fields = &self.layout.fields;
        match mark {
            None if self.known.entry == CutTarget::Newest => return self.known.delay = None,
            None => self.asm.load(LEFT, Value::At(field(fields.entry_choice))),
            Some(mark) => {
                self.store_entry();
                self.asm.load(LEFT, self.value(mark));
                self.asm.apply(Operation::ShiftRight, LEFT, Value::Is(1));
                self.asm.apply(Operation::Add, LEFT, Value::At(field(fields.stack_start)));
            }
        }
        debug_assert!(self.known.delay.is_none(), "chains do not nest");
        let exit = self.exit();
        self.asm.branch(LEFT, When::Less, Value::At(field(fields.guard)), exit);
        self.set_choice();
    }
}
