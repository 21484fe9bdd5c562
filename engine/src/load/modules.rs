//! Declaring modules and importing from them.

use crate::advice::near_names;
use crate::code::PredId;
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::{Lookup, Machine, indicator};
use crate::syntax::ops::{Fixity, Op};
use crate::term::fault::{domain_error, permission_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, Result, Tag, atoms};

/// The members of a list or a comma list, however nested, each with its module.
pub fn members(m: &Machine, term: Cell, module: Atom) -> Result<Vec<(Cell, Atom)>> {
    let (mut found, mut pending) = (Vec::new(), vec![(term, module)]);
    for _ in 0..m.heap.len() + 2 {
        let Some((term, module)) = pending.pop() else { return Ok(found) };
        let (term, module) = m.heap.strip_module(term, module);
        match m.heap.split(term, Functor::COMMA).or(m.heap.split(term, Functor::LIST)) {
            Some((first, rest)) => pending.extend([(rest, module), (first, module)]),
            None if m.heap.shape(term) == Some(("as", 2)) && m.heap.functor(m.heap.arg(term, 0)).is_some() => {
                pending.push((m.heap.arg(term, 0), module))
            }
            None => found.extend((term != Cell::NIL).then_some((term, module))),
        }
    }
    Err(representation_error("acyclic_term"))
}

/// Reads the arguments of `op/3`.
pub fn operators(m: &mut Machine, priority: Cell, kind: Cell, names: Cell) -> Result<Vec<(Atom, Op)>> {
    let level = priority.as_int().ok_or_else(|| type_error("integer", priority))?;
    let level = u16::try_from(level)
        .ok()
        .filter(|&level| level <= 1200)
        .ok_or_else(|| domain_error("operator_priority", priority))?;
    let op = Op::new(level, m.heap.atom_text(kind).ok_or_else(|| type_error("atom", kind))?)
        .ok_or_else(|| domain_error("operator_specifier", kind))?;
    let names = m.heap.strip_module(names, atoms::USER).0;
    let names = if names.is(Tag::List) || names == Cell::NIL { m.heap.items(names)? } else { vec![names] };
    let checked = |name: Cell| match name.as_atom().ok_or_else(|| type_error("atom", name))? {
        atoms::COMMA => Err(permission_error("modify", "operator", name)),
        atoms::BAR if op.fixity() != Fixity::Infix || (1..=1000).contains(&level) => {
            Err(permission_error("create", "operator", name))
        }
        atoms::NIL | atoms::CURLY => Err(permission_error("create", "operator", name)),
        atom => Ok((m.heap.atoms.pin(atom), op)),
    };
    names.into_iter().map(checked).collect()
}

pub fn add_operators(m: &mut Machine, module: Atom, operators: &[(Atom, Op)]) {
    for &(name, op) in operators {
        let inherited = m
            .program
            .db
            .modules
            .get(&module)
            .is_none_or(|module| module.ops.is_none())
            .then(|| m.program.db.ops(module).clone());
        let ops = &mut m.program.db.module(&mut m.heap.atoms, module).ops;
        let before = ops.as_ref().map_or(0, |ops| ops.bytes());
        *ops = ops.take().or(inherited);
        ops.iter_mut().for_each(|ops| ops.set(name, op));
        let growth = ops.as_ref().map_or(0, |ops| ops.bytes()) - before;
        m.program.db.bytes += growth;
        m.note_growth(growth);
    }
}

/// `:- module(Name, Exports)`. Returns a warning if the exports are no list, and the module.
pub fn declare(m: &mut Machine, file: u32, name: Cell, exports: Cell) -> Result<(Option<Diagnostic>, Atom)> {
    let mut module = name.as_atom().ok_or_else(|| type_error("atom", name))?;
    let is_library = m.world.sources.file(file).is_library;
    let owner = m.program.db.modules.get(&module).map_or(0, |module| module.file);
    let is_used = |module| {
        m.program.db.ids().any(|pred| {
            m.program[pred].module == module && matches!(m.program[pred].kind, Kind::Static | Kind::Dynamic)
        })
    };
    if is_library && !m.world.sources.file(owner).is_library && (owner != 0 || is_used(module)) {
        // The program has taken the name, so the library steps aside.
        let other = format!("$library_{}", m.heap.atoms.text(module));
        module = m.heap.atoms.intern(&other);
    } else if module == atoms::SYSTEM || owner != 0 && owner != file && !is_library {
        let reason = format!("it was loaded from {}", m.world.sources.file(owner).name);
        return Err(permission_error("redefine", "module", name).because(reason));
    }
    let is_bundled = m.world.sources.file(file).is_bundled;
    let declared = m.program.db.module(&mut m.heap.atoms, module);
    (declared.file, declared.is_library, declared.is_bundled) = (file, is_library, is_bundled);
    (declared.exports, declared.exported_ops) = Default::default();
    m.world.sources.files[file as usize].module = Some(module);
    for (member, _) in members(m, exports, module)? {
        if m.heap.shape(member) == Some(("op", 3)) {
            let operators = operators(m, m.heap.arg(member, 0), m.heap.arg(member, 1), m.heap.arg(member, 2))?;
            add_operators(m, module, &operators);
            m.program.db.modules[&module].exported_ops.extend(operators);
        } else {
            let functor = indicator(m, member, module)?.0;
            export(m, module, functor);
        }
    }
    let warning = Diagnostic::new(Severity::Warning, "slide notation: the exports are not a list")
        .hint("put them in brackets, or use --slides");
    Ok((Some(warning).filter(|_| m.heap.skip_list(exports).1 != Cell::NIL), module))
}

pub fn export(m: &mut Machine, module: Atom, functor: Functor) {
    m.heap.atoms.pin(functor.name());
    m.program.db.module(&mut m.heap.atoms, module).exports.insert(functor, ());
}

pub fn check_exports(m: &mut Machine, module: Atom) {
    for functor in m.program.db.modules[&module].exports.keys().copied().collect::<Vec<_>>() {
        let pred = m.pred(module, functor);
        if matches!(m.lookup(pred), Lookup::Unknown) {
            let message =
                format!("module {} exports {}, which is not defined", m.heap.atoms.text(module), m.name_of(functor));
            let warning = Diagnostic::new(Severity::Warning, message);
            m.world.report(m.place_here(near_names(m, functor).into_iter().fold(warning, Diagnostic::hint)));
        }
    }
}

/// `imports` is `all`, a list of indicators (each perhaps `as Name`), or `except(List)`.
pub fn import_exports(m: &mut Machine, from: Atom, into: Atom, imports: Cell) -> Result<()> {
    let mut wanted: Vec<(Functor, Atom)> =
        m.program.db.modules[&from].exports.keys().map(|&functor| (functor, functor.name())).collect();
    if m.heap.shape(imports) == Some(("except", 1)) {
        for item in
            m.heap.items(m.heap.arg(imports, 0))?.into_iter().filter(|&item| m.heap.shape(item) != Some(("op", 3)))
        {
            let (functor, new_name) = import_item(m, item, from)?;
            wanted.retain(|(exported, _)| *exported != functor);
            wanted.extend(new_name.map(|name| (functor, name)));
        }
    } else if m.heap.atom_text(imports) != Some("all") {
        wanted.clear();
        for item in m.heap.items(imports)?.into_iter().filter(|&item| m.heap.shape(item) != Some(("op", 3))) {
            let (functor, new_name) = import_item(m, item, from)?;
            wanted.push((functor, new_name.unwrap_or(functor.name())));
        }
    }
    if imports != Cell::NIL {
        add_operators(m, into, &m.program.db.modules[&from].exported_ops.clone());
    }
    for (functor, name) in wanted {
        let (original, pred) = (m.pred(from, functor), m.pred(into, Functor::new(name, functor.arity())));
        import(m, original, pred);
    }
    Ok(())
}

/// Reads `Indicator` or `Indicator as Name`.
fn import_item(m: &Machine, item: Cell, from: Atom) -> Result<(Functor, Option<Atom>)> {
    let renamed = (m.heap.shape(item) == Some(("as", 2))).then(|| (m.heap.arg(item, 0), m.heap.arg(item, 1)));
    let functor = indicator(m, renamed.map_or(item, |(original, _)| original), from)?.0;
    Ok((functor, renamed.and_then(|(_, name)| name.as_atom())))
}

/// What the importing module has already, of its own or from another of the program's modules, stays.
pub fn import(m: &mut Machine, original: PredId, pred: PredId) {
    let (theirs, ours) = (m.program.db.definer(original), m.program.db.definer(pred));
    let is_own = |pred: PredId| {
        matches!(m.program[pred].kind, Kind::Static | Kind::Dynamic | Kind::Host(_))
            && !m.program.db.is_library(m.program[pred].module)
    };
    if theirs == ours {
    } else if !is_own(ours) {
        // This displaces a built-in of the same name, unless that is protected.
        if m.define(pred, Kind::Undefined).is_ok() {
            m.program.link(pred, original);
        }
    } else if !m.program.db.is_library(m.program[theirs].module) {
        let module = |pred: PredId| m.heap.atoms.text(m.program[pred].module);
        let name = m.name_of(m.program[pred].functor);
        let message = format!(
            "{name} of module {} is not imported, because {} has the one of {}",
            module(original),
            module(pred),
            module(ours)
        );
        m.world.report(m.place_here(Diagnostic::new(Severity::Warning, message)));
    }
}
