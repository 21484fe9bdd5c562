//! Where threaded code counts how often it passes.

use crate::code::Instr;

/// Adds a `Visit` wherever control can arrive from elsewhere.
pub fn with_visits(code: Vec<Instr>) -> Vec<Instr> {
    let mut counted = Vec::with_capacity(code.len() * 3 / 2);
    let mut owed = Some(Instr::Visit { is_entrance: true });
    for instr in code {
        // A wake point is armed by patching the next word, which must be the one where native code would start.
        let precedes_visit = matches!(instr, Instr::OfGoal(_) | Instr::WakePoint(_));
        if !precedes_visit && let Some(visit) = owed.take() {
            counted.push(visit);
        }
        match instr {
            Instr::Call(..) | Instr::Builtin(..) => owed = Some(Instr::Visit { is_entrance: true }),
            Instr::Label(_) if is_first_label(&counted) => {}
            Instr::Label(_) | Instr::Alternative { .. } => owed = Some(Instr::Visit { is_entrance: false }),
            _ => {}
        }
        counted.push(instr);
    }
    counted
}

/// Nothing jumps to the label that the code starts with, so the first visit counts for it.
fn is_first_label(before: &[Instr]) -> bool {
    matches!(before, [Instr::Visit { .. }] | [Instr::Visit { .. }, Instr::Clause(_)])
}
