//! Names that may have been meant.

use super::is_programs;
use crate::code::PredId;
use crate::io::Access;
use crate::machine::Machine;
use crate::term::{Cell, Functor};
use std::path::Path;

/// A hint with the known predicates that have this name with another arity, or nearly this name.
pub fn near_names(m: &Machine, wanted: Functor) -> Option<String> {
    let name = m.heap.atoms.text(wanted.name());
    let is_own = |&pred: &PredId| is_programs(m, pred);
    if let Some(hidden) = m.program.db.ids().filter(is_own).find(|&pred| m.program[pred].functor == wanted) {
        return Some(format!(
            "module {} has {}, but it is not imported here",
            m.heap.atoms.text(m.program[hidden].module),
            m.name_of(wanted)
        ));
    }
    let has_own_namesake =
        || m.program.db.ids().filter(is_own).any(|pred| m.program[pred].functor.name() == wanted.name());
    let instead = match (name, wanted.arity()) {
        ("exit" | "quit" | "bye", 0) => "to leave, type `halt.`",
        ("println", 1) => "did you mean writeln/1?",
        ("printf", _) => "did you mean format/2?",
        ("load" | "open" | "run", 1) => "a file is loaded with consult/1",
        ("and" | "or" | "if", _) => "write `A, B` for and, `A ; B` for or, and `( If -> Then ; Else )`",
        ("main", 1) if !has_own_namesake() => "the program defines neither main/0 nor main/1",
        ("why_not" | "not" | "\\+" | "once" | "ignore", 2..) if !has_own_namesake() => {
            "it takes one goal; put several in a second pair of brackets"
        }
        ("[|]", _) => return None,
        _ => "",
    };
    if !instead.is_empty() {
        return Some(instead.into());
    }
    let own = m
        .program
        .db
        .ids()
        .filter(is_own)
        .map(|pred| (m.heap.atoms.text(m.program[pred].functor.name()), m.program[pred].functor.arity(), 0));
    let supplied = m
        .program
        .catalogue
        .builtins
        .iter()
        .map(|builtin| (builtin.name, builtin.arity))
        .chain(m.world.sources.autoloadable());
    let allowed = if name.chars().count() < 3 || name.len() > 100 { 0 } else { 1 + usize::from(name.len() > 5) };
    let rank = |(other, arity, origin): (&str, usize, u8)| {
        let distance = if other == name {
            0
        } else if other.len().abs_diff(name.len()) > 4 || allowed == 0 {
            9
        } else {
            strsim::damerau_levenshtein(name, other)
        };
        // Among a thousand supplied names, something is always two letters away from a short one.
        let is_likely = origin == 0 || arity == wanted.arity() && (distance == 1 || name.len() > 7);
        let is_near = distance == 0 || distance <= allowed && is_likely;
        (is_near && !other.starts_with('$')).then(|| {
            (origin, distance, arity.abs_diff(wanted.arity()), format!("{}/{arity}", crate::syntax::quote_atom(other)))
        })
    };
    let mut near: Vec<_> = own.chain(supplied.map(|(name, arity)| (name, arity, 1))).filter_map(rank).collect();
    near.sort();
    // If the program has this very name, only the number of arguments is wrong.
    if matches!(near.first(), Some((0, 0, ..))) {
        near.retain(|&(_, distance, ..)| distance == 0);
    } else if let Some(library) = library_to_import(m, name, wanted.arity()) {
        return Some(format!("it is in library({library}); add `:- use_module(library({library})).` first"));
    }
    let mut names: Vec<String> = near.into_iter().map(|(.., name)| name).take(4).collect();
    names.dedup();
    (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
}

/// The bundled library that has a predicate which is not autoloaded.
fn library_to_import<'a>(m: &'a Machine, name: &str, arity: usize) -> Option<&'a str> {
    let is_public = |library: &str| tamm_stdlib::source(library).is_some() && !tamm_stdlib::is_internal(library);
    let has_it = |source| tamm_stdlib::exports(source).iter().any(|own| (own.0.as_str(), own.1) == (name, arity));
    let (library, _) = m.world.sources.libraries().find(|&(library, source)| is_public(library) && has_it(source))?;
    m.world.sources.autoload(name, arity).is_none().then_some(tamm_stdlib::public_name(library))
}

/// A hint with the library, or the file in the same folder, that has nearly the name of one that was not found.
pub fn near_file(m: &Machine, spec: Cell) -> Option<String> {
    let nearest = |wanted: &str, names: Vec<String>| {
        let distance = |name: &str| strsim::damerau_levenshtein(&wanted.to_lowercase(), &name.to_lowercase());
        let ranked = names.into_iter().map(|name| (distance(&name), name));
        ranked.filter(|(distance, _)| *distance <= wanted.len().min(8) / 4).min().map(|(_, name)| name)
    };
    if m.heap.shape(spec) == Some(("library", 1)) {
        let names = m.world.sources.libraries().map(|(name, _)| name.into()).collect();
        return nearest(m.heap.atom_text(m.heap.arg(spec, 0))?, names)
            .map(|name| format!("did you mean library({name})?"));
    }
    let loading = m.world.sources.loading.last().map_or("", |loading| &m.world.sources.file(loading.file).name);
    let wanted = Path::new(loading).with_file_name("").join(m.heap.atom_text(spec).filter(|name| name.len() < 200)?);
    let entries = Path::new(".").join(wanted.parent()?).read_dir().ok()?.flatten();
    let names = entries.filter(|entry| m.world.permissions.allows(&entry.path(), Access::Consult));
    let names: Vec<String> = names.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let name = format!("{}.pl", wanted.file_name()?.to_str()?.trim_end_matches(".pl"));
    // Notepad adds `.txt`, and Windows hides it.
    let saved_as_text = names.iter().find(|&other| *other == format!("{name}.txt")).cloned();
    let programs = names.iter().filter_map(|name| name.strip_suffix(".pl").map(String::from)).collect();
    let near = saved_as_text.or_else(|| Some(nearest(&name[..name.len() - 3], programs)? + ".pl"));
    near.map(|name| format!("did you mean {name}?"))
}
