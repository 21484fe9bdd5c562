//! Adding, removing and declaring clauses.

use super::answers::give;
use super::no_effect;
use crate::code::{PredId, Source};
use crate::db::Kind;
use crate::load::modules::members;
use crate::machine::{Flow, Machine, Placement, Purpose, indicator};
use crate::syntax::{ReadOptions, read_term};
use crate::term::fault::{domain_error, permission_error, type_error, uninstantiation_error};
use crate::term::{Atom, Cell, Functor, Result, Tag, atoms};

builtins! {
    /// Adds Clause after the others of its predicate, which becomes dynamic if it is new. Calls that have already
    /// begun do not see it. Reference names it for `erase/1` and `clause/3`.
    ///
    /// ?- assertz(seen(a)), assertz(seen(b)), seen(X).
    /// X = a ;
    /// X = b.
    "assertz(:Clause) is det" det(m, clause: Cell) { m.assert(clause, m.module, Placement::Last).map(|_| true) }
    "assertz(:Clause, -Reference) is det" det(m) { assert_referred(m, Placement::Last) }
    "assert(:Clause) is det" det(m, clause: Cell) { m.assert(clause, m.module, Placement::Last).map(|_| true) }
    "assert(:Clause, -Reference) is det" det(m) { assert_referred(m, Placement::Last) }
    /// As `assertz`, but before the other clauses.
    "asserta(:Clause) is det" det(m, clause: Cell) { m.assert(clause, m.module, Placement::First).map(|_| true) }
    "asserta(:Clause, -Reference) is det" det(m) { assert_referred(m, Placement::First) }
    /// Removes the first clause that unifies with Clause, and on backtracking the next.
    ///
    /// ?- assertz(count(1)), retract(count(N)), \+ count(_).
    /// N = 1.
    "retract(:Clause) is nondet" control(m, clause: Cell) {
        let (head, body, module) = m.split_clause(clause, m.module)?;
        let pred = m.checked_pred(module, m.heap.require_callable(head)?)?;
        let definer = m.program.db.definer(pred);
        if m.program[definer].kind == Kind::Dynamic {
            return Ok(Flow::Clauses { pred: definer, purpose: Purpose::Retract, head, body, reference: Cell::NIL });
        } else if m.program[definer].is_defined() || m.builtin_index(m.program[pred].functor).is_some() {
            return Err(permission_error("modify", "static_procedure", indicator_of(m, definer)));
        } else if m.is_mentioned(definer) {
            m.define(definer, Kind::Dynamic)?;
        }
        Ok(Flow::Fail)
    }
    /// Removes every clause whose head unifies with Head. A new predicate becomes dynamic.
    "retractall(:Head) is det" control(m, head: Cell) {
        let (head, module) = m.heap.strip_module(head, m.module);
        let pred = m.dynamic_pred(module, m.heap.require_callable(head)?)?;
        if m.heap.all_subterms(head, |cell| !cell.is(Tag::Attributed)) {
            return m.retract_all(pred, head).map(|()| Flow::Succeed);
        }
        // The goals on its variables get a say in each clause.
        let (head, body) = (m.heap.qualify(head, m.program[pred].module), m.heap.var());
        let clause = m.heap.compound(atoms::NECK, &[head, body]);
        let retract = m.heap.term("retract", &[clause]);
        Ok(Flow::Call(m.heap.term("forall", &[retract, Cell::TRUE])))
    }
    /// Makes a predicate undefined, be it dynamic or static.
    "abolish(:Indicator) is det" det(m, spec: Cell) {
        let (functor, module) = indicator(m, spec, m.module)?;
        let pred = m.pred(module, functor);
        let definer = m.program.db.definer(pred);
        let is_supplied = m.program[definer].is_defined() && m.program.db.is_library(m.program[definer].module);
        if m.is_protected(functor) || is_supplied || matches!(m.program[definer].kind, Kind::Native(_) | Kind::Host(_))
        {
            return Err(permission_error("modify", "static_procedure", functor));
        }
        m.program.abolish(definer);
        Ok(true)
    }
    "abolish(:Name, +Arity) is det" prolog("abolish(Module:Name, Arity) :- abolish(Module:Name/Arity).")
    /// There is a clause `Head :- Body`; a fact has the body `true`. Given only its Reference, it finds that clause.
    "clause(:Head, ?Body) is nondet" control(m, head: Cell, body: Cell) {
        inspect(m, head, [body, Cell::NIL], Purpose::Inspect)
    }
    "clause(:Head, ?Body, ?Reference) is nondet" control(m, head: Cell, body: Cell, reference: Cell) {
        if reference.is_var() {
            return inspect(m, head, [body, reference], Purpose::Refer);
        }
        let Some((pred, slot)) = referred(m, reference)? else { return Ok(Flow::Fail) };
        let (functor, module) = (m.program[pred].functor, m.program[pred].module);
        let start = m.heap.extend_relocated(m.program[pred].clauses.get(slot).record.cells());
        let args = m.heap.cells()[start..start + functor.arity()].to_vec();
        let own = if args.is_empty() { functor.name().into() } else { m.heap.compound(functor.name(), &args) };
        let (head, context) = m.heap.strip_module(head, m.module);
        let own = if context == module || !head.is_var() { own } else { m.heap.qualify(own, module) };
        let own_body = m.heap.at(start + functor.arity());
        Ok((m.heap.unify(head, own) && m.heap.unify(body, own_body)).into())
    }
    "$source_terms(+Reference, -Terms)" det(m, reference: Cell, terms: Cell) {
        let Some((pred, slot)) = referred(m, reference)? else { return Ok(false) };
        let found = terms_on_line(m, m.program[pred].clauses.get(slot).source, m.program[pred].module);
        Ok(m.heap.unify(terms, found))
    }
    /// Removes the clause or record that Reference names. Fails if it is gone already.
    "erase(+Reference) is semidet" det(m, reference: Cell) {
        let Some((pred, slot)) = referred(m, reference)? else { return Ok(false) };
        if m.program[pred].kind != Kind::Dynamic {
            return Err(permission_error("clause", "static_procedure", indicator_of(m, pred)));
        }
        m.program.erase(pred, slot);
        Ok(true)
    }

    /// Lets `assert` and `retract` change these predicates, and makes calls fail while they have no clauses.
    /// Indicators is `Name/Arity`, or a list or comma list of those. The options are `discontiguous(true)` and
    /// `multifile(true)`.
    "dynamic(:Indicators) is det" det(m, specs: Cell) {
        if !m.heap.all_subterms(specs, |part| m.heap.shape(part) != Some(("as", 2))) {
            no_effect::warn(m, "`as` in dynamic/1", None);
        }
        declare(m, make_dynamic)
    }
    "dynamic(:Indicators, +Options) is det" det(m, _specs: Cell, options: super::arguments::Options) {
        let heeded = ["discontiguous", "multifile", "thread", "volatile", "incremental(false)", "abstract(0)"];
        options.warn_of_others(m, "dynamic/2", &heeded);
        Ok(declare(m, make_dynamic)?
            && (!options.has(m, "discontiguous")? || declare(m, make_discontiguous)?)
            && (!options.has(m, "multifile")? || declare(m, make_multifile)?))
    }
    "thread_local(:Indicators) is det" det(m) { declare(m, make_dynamic) }
    /// The clauses of these predicates need not be together in their file.
    "discontiguous(:Indicators) is det" det(m) { declare(m, make_discontiguous) }
    /// The clauses of these predicates may come from several files.
    "multifile(:Indicators) is det" det(m) { declare(m, make_multifile) }
    /// Marks the arguments that are goals, with `0` to `9`, `:`, `^` or `//`. They get the caller's module.
    "meta_predicate(:Heads) is det" det(m, heads: Cell) {
        for (head, module) in members(m, heads, m.module)? {
            let pred = m.checked_pred(module, m.heap.require_callable(head)?)?;
            let marks: Box<[Cell]> = m.heap.args(head).iter().map(|&mark| m.heap.follow(mark)).collect();
            if let Some(&bad) = marks.iter().find(|mark| !mark.is_immediate()) {
                return Err(domain_error("meta_argument_specifier", bad));
            } else if m.is_protected(m.program[pred].functor) || module == atoms::SYSTEM {
                return Err(permission_error("modify", "static_procedure", m.program[pred].functor));
            }
            marks.iter().filter_map(|mark| mark.as_atom()).for_each(|mark| _ = m.heap.atoms.pin(mark));
            m.program[pred].meta = Some(marks);
            m.program.reset(pred);
        }
        Ok(true)
    }
    /// The goals of these predicates work on the caller's module, as those of `assertz/1` and `call/1` do. A
    /// predicate that has such a goal is then interpreted, so `meta_predicate/1` is much faster.
    "module_transparent(:Indicators) is det" det(m) {
        declare(m, |m, pred| mark(m, pred, |own| own.is_transparent = true))
    }
    /// A call of these predicates that fails, or leaves a choice point, raises a `determinism_error`.
    "det(:Indicators) is det" det(m) { declare(m, |m, pred| mark(m, pred, |own| own.is_det = true)) }
    /// These are notes for readers and tools. As in SWI-Prolog, they do not change how a program runs.
    "public(:Indicators) is det" det(m) { declare(m, |_, _| Ok(())) }
    "volatile(:Indicators) is det" det(m) { declare(m, |_, _| Ok(())) }
}

fn assert_referred(m: &mut Machine, placement: Placement) -> Result<bool> {
    if !m.argument(1).is_var() {
        return Err(uninstantiation_error(m.argument(1)));
    }
    let (pred, slot) = m.assert(m.argument(0), m.module, placement)?;
    let reference = m.clause_reference(pred, slot, m.program[pred].clauses.get(slot).order);
    Ok(give(m, 1, &[reference]))
}

/// `Term-VariableNames` for each term that starts on a line of a file.
fn terms_on_line(m: &mut Machine, source: Source, module: Atom) -> Cell {
    let file = m.world.sources.file(source.file);
    let (text, line) = (file.text.clone(), file.line(source.line));
    let (options, mut at, mut found) =
        (ReadOptions { lenient: true, ..ReadOptions::default() }, line.start, Vec::new());
    while at < line.end {
        let Ok(Some(read)) = read_term(&mut m.heap, m.program.db.ops(module), options, &text, &mut at) else {
            continue;
        };
        let names = m.heap.list_of(&read.variables, |heap, variable| {
            let name = heap.atom(variable.name);
            heap.compound(atoms::EQUALS, &[name, variable.cell])
        });
        found.push(m.heap.compound(atoms::MINUS, &[read.term, names]));
    }
    m.heap.list(&found)
}

fn indicator_of(m: &mut Machine, pred: PredId) -> Cell {
    let functor = m.program[pred].functor;
    if m.builtin_index(functor).is_some() { m.heap.indicator(functor) } else { m.qualified_indicator(pred) }
}

fn inspect(m: &mut Machine, head: Cell, [body, reference]: [Cell; 2], purpose: Purpose) -> Result<Flow> {
    let (head, module) = m.heap.strip_module(head, m.module);
    let functor = m.heap.require_callable(head)?;
    let own = m.checked_pred(module, functor)?;
    let inherited = if m.program[own].kind == Kind::Undefined { m.program.inherited(module, functor) } else { None };
    let pred = m.program.db.definer(inherited.unwrap_or(own));
    match m.program[pred].kind {
        Kind::Static | Kind::Dynamic
            if m.program[pred].module != atoms::SYSTEM || m.builtin_index(functor).is_none() =>
        {
            Ok(Flow::Clauses { pred, purpose, head, body, reference })
        }
        Kind::Undefined if m.builtin_index(functor).is_none() => Ok(Flow::Fail),
        _ => Err(permission_error("access", "private_procedure", indicator_of(m, pred))),
    }
}

/// The predicate and slot of a clause reference, unless the clause is gone.
pub fn referred(m: &Machine, reference: Cell) -> Result<Option<(PredId, u32)>> {
    let parts = || {
        m.heap.functor(reference).filter(|&functor| functor == Functor::new(atoms::CLAUSE_REF, 3))?;
        let [pred, slot, order] = [0, 1, 2].map(|at| m.heap.arg(reference, at).as_int());
        Some((m.program.db.ids().nth(usize::try_from(pred?).ok()?)?, u32::try_from(slot?).ok()?, order?))
    };
    let (pred, slot, order) = parts().ok_or_else(|| type_error("db_reference", reference))?;
    Ok(m.program[pred].clauses.holds(slot, order).then_some((pred, slot)))
}

fn declare(m: &mut Machine, declaration: fn(&mut Machine, PredId) -> Result<()>) -> Result<bool> {
    for (member, module) in members(m, m.argument(0), m.module)? {
        let (functor, module) = indicator(m, member, module)?;
        let pred = m.checked_pred(module, functor)?;
        declaration(m, pred)?;
    }
    Ok(true)
}

fn make_dynamic(m: &mut Machine, pred: PredId) -> Result<()> {
    let definer = &m.program[m.program.db.definer(pred)];
    if definer.kind != Kind::Dynamic || m.program.db.is_library(definer.module) {
        m.define(pred, Kind::Dynamic)?;
    }
    // The first file to declare it may add clauses to those that were asserted.
    if let Some(file) = m.world.sources.owner().filter(|&file| [0, file].contains(&m.program[pred].file)) {
        (m.program[pred].file, m.world.sources.files[file as usize].has_clauses) = (file, true);
    }
    Ok(())
}

fn make_discontiguous(m: &mut Machine, pred: PredId) -> Result<()> {
    define_if_new(m, pred).map(|()| m.program[pred].is_discontiguous = true)
}

fn make_multifile(m: &mut Machine, pred: PredId) -> Result<()> {
    define_if_new(m, pred).map(|()| m.program[pred].is_multifile = true)
}

/// Changes how a predicate is called.
fn mark(m: &mut Machine, pred: PredId, change: fn(&mut crate::db::Pred)) -> Result<()> {
    if m.is_protected(m.program[pred].functor) || m.program[pred].module == atoms::SYSTEM {
        return Err(permission_error("modify", "static_procedure", m.program[pred].functor));
    }
    change(&mut m.program[pred]);
    m.program.reset(pred);
    Ok(())
}

fn define_if_new(m: &mut Machine, pred: PredId) -> Result<()> {
    if !matches!(m.program[pred].kind, Kind::Static | Kind::Dynamic) || m.is_protected(m.program[pred].functor) {
        m.define(pred, Kind::Static)?;
        m.program[pred].file = m.world.sources.loading.last().map_or(0, |loading| loading.file);
    }
    Ok(())
}
