//! Changing the program: who may define what, and adding and erasing clauses.

use super::Machine;
use crate::code::{MAX_ARITY, PredId, Source};
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::term::fault::{permission_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, Pending, Result, atoms};

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    First,
    Last,
}

/// The built-ins that no program may replace: ISO core, each name with its arities.
const PROTECTED: &str = "!/0 ,/2 ;/2 |/2 ->/2 *->/2 :/2 \\+/1 =/2 \\=/2 ==/2 \\==/2 @</2 @>/2 @=</2 @>=/2 =../2 is/2 </2 >/2 =</2 >=/2 \
    =:=/2 =\\=/2 abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/01 atom/1 atom_chars/2 atom_codes/2 \
    atom_concat/3 atom_length/2 atomic/1 call/12345678 callable/1 catch/3 char_code/2 char_conversion/2 clause/2 close/12 \
    compare/3 compound/1 copy_term/2 current_char_conversion/2 current_input/1 current_op/3 current_output/1 \
    current_predicate/1 current_prolog_flag/2 discontiguous/1 dynamic/1 fail/0 false/0 findall/3 float/1 flush_output/01 \
    functor/3 get_byte/12 get_char/12 get_code/12 ground/1 halt/01 initialization/1 integer/1 keysort/2 length/2 multifile/1 \
    nl/01 nonvar/1 number/1 number_chars/2 number_codes/2 numbervars/3 once/1 op/3 open/34 peek_byte/12 peek_char/12 \
    peek_code/12 phrase/23 predicate_property/2 put_byte/12 put_char/12 put_code/12 read/12 read_term/23 repeat/0 retract/1 \
    retractall/1 set_input/1 set_output/1 set_prolog_flag/2 set_stream_position/2 sort/2 stream_property/2 sub_atom/5 \
    subsumes_term/2 term_variables/2 throw/1 true/0 unify_with_occurs_check/2 var/1 write/12 write_canonical/12 \
    write_term/23 writeq/12";

impl Machine {
    pub fn is_protected(&self, functor: Functor) -> bool {
        let (name, arity) =
            (self.atoms.text(functor.name()), char::from_digit(functor.arity().min(9) as u32, 10).unwrap_or('9'));
        let lists =
            |entry: &str| entry.rsplit_once('/').is_some_and(|(own, arities)| own == name && arities.contains(arity));
        self.builtin_index(functor).is_some() && (name.starts_with('$') || PROTECTED.split(' ').any(lists))
    }

    /// The predicate that a head or an indicator names, checked for size.
    #[inline]
    pub fn checked_pred(&mut self, module: Atom, functor: Functor) -> Result<PredId> {
        if functor.arity() > MAX_ARITY {
            Err(representation_error("max_procedure_arity"))
        } else {
            Ok(self.pred(module, functor))
        }
    }

    /// Gives a module a definition of its own in place of none, a link or a built-in.
    pub fn define(&mut self, pred: PredId, kind: Kind) -> Result<()> {
        let (module, functor) = (self.db[pred].module, self.db[pred].functor);
        if self.is_protected(functor) || module == atoms::SYSTEM && self.builtin_index(functor).is_some() {
            return Err(permission_error("modify", "static_procedure", functor));
        }
        let hides_dynamic =
            self.inherited(module, functor).is_some_and(|other| self.db[self.db.definer(other)].kind == Kind::Dynamic);
        if hides_dynamic && kind == Kind::Dynamic && self.db[pred].kind == Kind::Undefined {
            self.warn_of_hidden_predicate(pred);
        }
        self.set_kind(pred, kind);
        if self.builtin_index(functor).is_some() {
            // Compiled code has the built-in inline, and the modules that see this one have found it too.
            for other in self.db.ids() {
                let found_builtin = matches!(self.db[other].kind, Kind::Native(_))
                    || self.db[self.db.definer(other)].module == atoms::SYSTEM;
                if self.db.is_library(self.db[other].module) {
                } else if self.db[other].functor == functor && found_builtin {
                    self.set_kind(other, Kind::Undefined);
                } else {
                    self.reset(other);
                }
            }
        }
        Ok(())
    }

    fn warn_of_hidden_predicate(&mut self, pred: PredId) {
        let (name, module) = (self.name_of(self.db[pred].functor), self.atoms.text(self.db[pred].module));
        let message = format!("module {module} now has its own {name}, which hides the dynamic {name} of user");
        let hint = format!("to share it, do not declare it here, and write `:- import(user:{name}).`");
        self.note_trace();
        let warning = self.place_here(Diagnostic::new(Severity::Warning, message).hint(hint));
        self.report(warning);
    }

    /// `name/2`.
    pub fn name_of(&self, functor: Functor) -> String {
        format!("{}/{}", crate::syntax::quote_atom(self.atoms.text(functor.name())), functor.arity())
    }

    /// Places a diagnostic at the clause being loaded, or else at the program's clause in the last trace.
    pub fn place_here(&self, diagnostic: Diagnostic) -> Diagnostic {
        if let Some(loading) = self.sources.loading.last() {
            let file = self.sources.file(loading.file);
            return diagnostic.at(&file.name, &file.text, loading.at, loading.line);
        }
        match self.backtrace().into_iter().find(|(_, source, _)| self.is_users(*source)) {
            Some((_, source, _)) => self.place_at(diagnostic, source),
            None => diagnostic,
        }
    }

    /// Whether a clause is from a file of the program, not a library.
    pub fn is_users(&self, source: Source) -> bool {
        source.file != 0 && !self.sources.file(source.file).is_library
    }

    pub fn place_at(&self, diagnostic: Diagnostic, source: Source) -> Diagnostic {
        let file = self.sources.file(source.file);
        let start = file.line(source.line).start;
        let offset = file.text.len() - file.text[start..].trim_start_matches([' ', '\t']).len();
        diagnostic.at(&file.name, &file.text, offset, source.line as usize)
    }

    /// The dynamic predicate that `assert` reaches under this name, which is made if need be.
    #[inline]
    pub fn dynamic_pred(&mut self, module: Atom, functor: Functor) -> Result<PredId> {
        let pred = self.checked_pred(module, functor)?;
        let definer = self.db.definer(pred);
        if self.db[definer].kind == Kind::Dynamic { Ok(definer) } else { self.make_dynamic(pred) }
    }

    #[cold]
    fn make_dynamic(&mut self, pred: PredId) -> Result<PredId> {
        let definer = self.db.definer(pred);
        let target = match self.db[definer].kind {
            // A built-in or a library predicate gives way to the program's own.
            _ if definer != pred && self.db.is_library(self.db[definer].module) => pred,
            Kind::Static if self.db[definer].clauses.len() == 0 => definer,
            Kind::Static | Kind::Host(_) => {
                let indicator = self.qualified_indicator(definer);
                return Err(permission_error("modify", "static_procedure", indicator));
            }
            _ => definer,
        };
        self.define(target, Kind::Dynamic).map(|()| target)
    }

    /// A clause's head, its body and the head's module. A body from another module is qualified.
    #[inline]
    pub fn split_clause(&mut self, clause: Cell, module: Atom) -> Result<(Cell, Cell, Atom)> {
        let (clause, body_module) = self.strip_module(clause, module);
        let Some((head, body)) = self.split(clause, Functor::RULE) else {
            return Ok((clause, Cell::TRUE, body_module));
        };
        let (head, head_module) = self.strip_module(head, body_module);
        if let Some((prefix, _)) = self.split(head, Functor::COLON) {
            return Err(type_error("module", prefix));
        }
        let is_foreign = head_module != body_module && body != Cell::TRUE && !body.is_var();
        Ok((head, if is_foreign { self.qualify(body, body_module) } else { body }, head_module))
    }

    /// `assertz/1` and `asserta/1`. Returns the predicate and the clause's slot.
    #[inline]
    pub fn assert(&mut self, clause: Cell, module: Atom, placement: Placement) -> Result<(PredId, u32)> {
        let (head, body, module) = self.split_clause(clause, module)?;
        let functor = self.require_callable(head)?;
        let body = self.prepare_clause_body(body)?;
        let pred = self.dynamic_pred(module, functor)?;
        self.check_room_for_clauses()?;
        Ok((pred, self.add_clause(pred, head, body, Source::default(), placement)?))
    }

    /// The body must be prepared.
    #[inline]
    pub fn add_clause(
        &mut self,
        pred: PredId,
        head: Cell,
        body: Cell,
        source: Source,
        placement: Placement,
    ) -> Result<u32> {
        let mut cells = std::mem::take(&mut self.scratch);
        cells.clear();
        let mut roots = Pending::new();
        self.args(head).iter().for_each(|&arg| roots.push(self.follow(arg)));
        roots.push(body);
        let is_flat = roots.iter().all(|cell| cell.is_immediate());
        if !is_flat {
            if self.heap.copy_out(&roots, false, &mut cells)
                && !(self.cycles(head).is_empty() && self.cycles(body).is_empty())
            {
                return Err(representation_error("acyclic_term"));
            }
            if cells.len() > 1 << 12 {
                self.reserve(size_of_val(&cells[..]))?;
            }
        }
        let record = if is_flat { &roots[..] } else { &cells };
        let slot = self.add_record(pred, record, source, placement);
        if cells.len() <= 1 << 12 {
            self.scratch = cells;
        }
        Ok(slot)
    }

    /// `record` has the head's arguments and then the body as its roots.
    #[inline]
    pub fn add_record(&mut self, pred: PredId, record: &[Cell], source: Source, placement: Placement) -> u32 {
        self.clauses_changed(pred);
        self.db.with_clauses(pred, |clauses| clauses.add(record, source, placement == Placement::First))
    }

    pub(super) fn add_system_clause(&mut self, clause: Cell) {
        let added = self.split_clause(clause, atoms::SYSTEM).and_then(|(head, body, module)| {
            let (functor, body) = (self.require_callable(head)?, self.prepare_body(body)?);
            let pred = self.pred(module, functor);
            self.db[pred].kind = Kind::Static;
            self.add_clause(pred, head, body, Source::default(), Placement::Last)
        });
        debug_assert!(added.is_ok(), "a built-in's clause is malformed");
    }

    #[inline]
    pub fn erase(&mut self, pred: PredId, slot: u32) {
        self.db.with_clauses(pred, |clauses| clauses.erase(slot));
        self.clauses_changed(pred);
    }

    /// Erases the clauses from sources that `doomed` picks.
    pub fn erase_where(&mut self, pred: PredId, doomed: impl Fn(Source) -> bool) {
        let slots: Vec<u32> =
            self.db[pred].clauses.iter().filter(|(_, clause)| doomed(clause.source)).map(|(slot, _)| slot).collect();
        slots.into_iter().for_each(|slot| self.erase(pred, slot));
    }

    /// Whether a clause of the predicate's module calls it.
    pub fn is_mentioned(&mut self, pred: PredId) -> bool {
        let (module, functor) = (self.db[pred].module, self.db[pred].functor);
        let name = if functor.arity() == 0 { functor.name().into() } else { functor.0 };
        let Machine { db, heap, .. } = self;
        let mut with_rules =
            db.ids().map(|other| &db[other]).filter(|other| other.module == module && other.clauses.rules() > 0);
        with_rules.any(|other| {
            let records = other.clauses.iter().map(|(_, clause)| clause.record.cells());
            records.filter(|cells| cells.contains(&name)).any(|cells| {
                let body = heap.extend_relocated(cells) + other.functor.arity();
                !heap.all_goals(heap.at(body), module, |goal, _| heap.callable(goal) != Some(functor))
            })
        })
    }

    /// Leaves a predicate undefined, with the links to it in place.
    pub fn abolish(&mut self, pred: PredId) {
        self.erase_where(pred, |_| true);
        self.set_kind(pred, Kind::Undefined);
        let pred = &mut self.db[pred];
        (pred.file, pred.meta, pred.is_multifile, pred.is_discontiguous) = (0, None, false, false);
    }
}
