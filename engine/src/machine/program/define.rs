//! Who may define what.

use crate::code::{MAX_ARITY, PredId};
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::term::fault::{permission_error, representation_error};
use crate::term::{Atom, Functor, Result, atoms};

/// The built-ins that no program may replace: ISO core, each name with its arities.
const PROTECTED: &str = "\
    !/0 ,/2 ;/2 |/2 ->/2 *->/2 :/2 \\+/1 =/2 \\=/2 ==/2 \\==/2 @</2 @>/2 @=</2 @>=/2 =../2 is/2 </2 >/2 =</2 >=/2 \
    =:=/2 =\\=/2 abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/01 atom/1 atom_chars/2 \
    atom_codes/2 atom_concat/3 atom_length/2 atomic/1 call/12345678 callable/1 catch/3 char_code/2 char_conversion/2 \
    clause/2 close/12 compare/3 compound/1 copy_term/2 current_char_conversion/2 current_input/1 current_op/3 \
    current_output/1 current_predicate/1 current_prolog_flag/2 discontiguous/1 dynamic/1 fail/0 false/0 findall/3 \
    float/1 flush_output/01 functor/3 get_byte/12 get_char/12 get_code/12 ground/1 halt/01 initialization/1 \
    integer/1 keysort/2 length/2 multifile/1 nl/01 nonvar/1 number/1 number_chars/2 number_codes/2 numbervars/3 \
    once/1 op/3 open/34 peek_byte/12 peek_char/12 peek_code/12 phrase/23 predicate_property/2 put_byte/12 \
    put_char/12 put_code/12 read/12 read_term/23 repeat/0 retract/1 retractall/1 set_input/1 set_output/1 \
    set_prolog_flag/2 set_stream_position/2 sort/2 stream_property/2 sub_atom/5 subsumes_term/2 term_variables/2 \
    throw/1 true/0 unify_with_occurs_check/2 var/1 write/12 write_canonical/12 write_term/23 writeq/12";

impl Machine {
    pub fn is_protected(&self, functor: Functor) -> bool {
        let (name, arity) =
            (self.heap.atoms.text(functor.name()), char::from_digit(functor.arity().min(9) as u32, 10).unwrap_or('9'));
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
        let (module, functor) = (self.program[pred].module, self.program[pred].functor);
        if self.is_protected(functor) || module == atoms::SYSTEM && self.builtin_index(functor).is_some() {
            return Err(permission_error("modify", "static_procedure", functor));
        }
        if matches!(kind, Kind::Static | Kind::Dynamic) {
            self.check_for_host(pred)?;
        }
        let hides_dynamic = self
            .program
            .inherited(module, functor)
            .is_some_and(|other| self.program[self.program.db.definer(other)].kind == Kind::Dynamic);
        if hides_dynamic && kind == Kind::Dynamic && self.program[pred].kind == Kind::Undefined {
            self.warn_of_hidden_predicate(pred);
        }
        self.program.set_kind(pred, kind);
        if self.builtin_index(functor).is_some() {
            // Compiled code has the built-in inline, and the modules that see this one have found it too.
            for other in self.program.db.ids() {
                let found_builtin = matches!(self.program[other].kind, Kind::Native(_))
                    || self.program[self.program.db.definer(other)].module == atoms::SYSTEM;
                if self.program.db.is_library(self.program[other].module) {
                } else if self.program[other].functor == functor && found_builtin {
                    self.program.set_kind(other, Kind::Undefined);
                } else {
                    self.program.reset(other);
                }
            }
        }
        Ok(())
    }

    /// A host predicate may be a check that the program must pass, so none gives way without a word.
    fn check_for_host(&mut self, pred: PredId) -> Result<()> {
        let program = &self.program;
        let (module, functor) = (program[pred].module, program[pred].functor);
        let seen = if program[pred].kind == Kind::Undefined { program.inherited(module, functor) } else { Some(pred) };
        if !seen.is_some_and(|seen| matches!(program[program.db.definer(seen)].kind, Kind::Host(_))) {
            return Ok(());
        } else if self.world.protects_hosts {
            return Err(permission_error("modify", "host_procedure", functor));
        }
        let message = format!("{} replaces the predicate that the host defined", self.name_of(functor));
        self.note_trace();
        let warning = self.place_here(Diagnostic::new(Severity::Warning, message));
        self.world.report(warning);
        Ok(())
    }

    fn warn_of_hidden_predicate(&mut self, pred: PredId) {
        let (name, module) =
            (self.name_of(self.program[pred].functor), self.heap.atoms.text(self.program[pred].module));
        let message = format!("module {module} now has its own {name}, which hides the dynamic {name} of user");
        let hint = format!("to share it, do not declare it here, and write `:- import(user:{name}).`");
        self.note_trace();
        let warning = self.place_here(Diagnostic::new(Severity::Warning, message).hint(hint));
        self.world.report(warning);
    }

    /// The dynamic predicate that `assert` reaches under this name, which is made if need be.
    #[inline]
    pub fn dynamic_pred(&mut self, module: Atom, functor: Functor) -> Result<PredId> {
        let pred = self.checked_pred(module, functor)?;
        let definer = self.program.db.definer(pred);
        if self.program[definer].kind == Kind::Dynamic { Ok(definer) } else { self.make_dynamic(pred) }
    }

    #[cold]
    fn make_dynamic(&mut self, pred: PredId) -> Result<PredId> {
        let definer = self.program.db.definer(pred);
        let target = match self.program[definer].kind {
            // A built-in or a library predicate gives way to the program's own.
            _ if definer != pred && self.program.db.is_library(self.program[definer].module) => pred,
            Kind::Static if self.program[definer].clauses.len() == 0 => definer,
            Kind::Static | Kind::Host(_) => {
                let indicator = self.qualified_indicator(definer);
                return Err(permission_error("modify", "static_procedure", indicator));
            }
            _ => definer,
        };
        self.define(target, Kind::Dynamic).map(|()| target)
    }

    /// Whether a clause of the predicate's module calls it.
    pub fn is_mentioned(&mut self, pred: PredId) -> bool {
        let (module, functor) = (self.program[pred].module, self.program[pred].functor);
        let name = if functor.arity() == 0 { functor.name().into() } else { functor.0 };
        let (db, heap) = (&self.program.db, &mut self.heap);
        heap.charge(db.ids().len());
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
}
