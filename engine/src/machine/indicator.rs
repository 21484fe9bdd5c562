//! Predicate indicators.

use super::Machine;
use crate::term::fault::{domain_error, instantiation_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, Result, atoms};

/// Reads `Name/Arity` or `Name//Arity`, perhaps with a module.
pub fn indicator(m: &Machine, term: Cell, module: Atom) -> Result<(Functor, Atom)> {
    let (term, module) = m.heap.strip_module(term, module);
    let grammar = m.heap.split(term, Functor::new(atoms::INT_DIVIDE, 2));
    let (name, arity) =
        m.heap.split(term, Functor::SLASH).or(grammar).ok_or_else(|| type_error("predicate_indicator", term))?;
    let (name, module) = m.heap.strip_module(name, module);
    if name.is_var() || arity.is_var() {
        return Err(instantiation_error());
    }
    let name = name.as_atom().ok_or_else(|| type_error("atom", name))?;
    let count = arity.as_int().ok_or_else(|| type_error("integer", arity))?;
    let count = u64::try_from(count).map_err(|_| domain_error("not_less_than_zero", arity))?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    if count > crate::code::MAX_ARITY {
        return Err(representation_error("max_procedure_arity"));
    }
    Ok((Functor::new(name, count + 2 * usize::from(grammar.is_some())), module))
}
