//! What `library(plunit)` stands on: a module inside a file, and messages at a place in a file.
//!
//! A place is `File-Line`, with the file's number.

use super::arguments::{Argument, Name};
use super::database::referred;
use crate::code::Source;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::term::fault::domain_error;
use crate::term::{Atom, Cell, atoms};

builtins! {
    "$enter_module(+Module)" det(m, inner: Atom) {
        let Some(outer) = m.world.sources.loading.last().map(|loading| loading.module) else { return Ok(false) };
        let db = &mut m.program.db;
        // No module may come to stand in itself.
        let mut around = std::iter::successors(Some(outer), |module| db.modules.get(module)?.outer);
        if inner == atoms::USER || db.is_library(inner) || around.any(|module| module == inner) {
            return Ok(false);
        }
        let ops = db.modules.get(&outer).filter(|_| outer != atoms::USER).and_then(|module| module.ops.clone());
        let module = db.module(&mut m.heap.atoms, inner);
        let bytes = |ops: &Option<crate::syntax::Ops>| ops.as_ref().map_or(0, |ops| ops.bytes());
        let growth = bytes(&ops).saturating_sub(bytes(&module.ops));
        (module.outer, module.ops) = (Some(outer), ops);
        db.bytes += growth;
        m.note_growth(growth);
        if let Some(loading) = m.world.sources.loading.last_mut() {
            loading.module = inner;
        }
        Ok(true)
    }
    "$leave_module" det(m) {
        let Some(loading) = m.world.sources.loading.last_mut() else { return Ok(false) };
        let outer = m.program.db.modules.get(&loading.module).and_then(|module| module.outer);
        loading.module = outer.unwrap_or(loading.module);
        Ok(outer.is_some())
    }
    "$loading_place(-Place)" det(m, place: Cell) {
        let source = m.world.sources.loading.last().map(|here| Source { file: here.file, line: here.line as u32 });
        Ok(source.is_some_and(|source| unify_place(m, place, source)))
    }
    "$clause_place(+Reference, -Place)" det(m, reference: Cell, place: Cell) {
        let source = referred(m, reference)?.map(|(pred, slot)| m.program[pred].clauses.get(slot).source);
        Ok(source.is_some_and(|source| unify_place(m, place, source)))
    }
    "$report_at(+File, +Line, +Level, +Message, +Notes)"
    det(m, file: usize, line: usize, level: Name, message: String, notes: Vec<Cell>) {
        if file >= m.world.sources.files.len() {
            return Err(domain_error("source_file", m.argument(0)));
        }
        let severity = if level.0 == "error" { Severity::Error } else { Severity::Warning };
        let mut diagnostic = Diagnostic::new(severity, message);
        for note in notes {
            diagnostic.notes.push(String::checked(m, note)?);
        }
        let source = Source { file: file as u32, line: line as u32 };
        m.world.report(if m.is_users(source) { m.place_at(diagnostic, source) } else { diagnostic });
        Ok(true)
    }
}

fn unify_place(m: &mut Machine, output: Cell, source: Source) -> bool {
    let place = m.heap.compound(atoms::MINUS, &[Cell::int(source.file.into()), Cell::int(source.line.into())]);
    m.heap.unify(output, place)
}
