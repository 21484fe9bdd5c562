//! Importing and exporting single predicates.

use crate::load::modules::{self, members};
use crate::machine::indicator;
use crate::term::{Cell, atoms};

builtins! {
    /// Makes another module's predicate, given as `Module:Name/Arity`, one of this module's.
    "import(:Indicator) is det" det(m, spec: Cell) {
        let (head, module) = m.heap.strip_module(spec, m.module);
        let named = m.heap.callable(head).filter(|functor| !matches!(functor.name(), atoms::SLASH | atoms::INT_DIVIDE));
        let (functor, from) = named.map_or_else(|| indicator(m, head, module), |functor| Ok((functor, module)))?;
        let (original, pred) = (m.checked_pred(from, functor)?, m.checked_pred(m.module, functor)?);
        modules::import(m, original, pred);
        Ok(true)
    }
    /// Adds to what this module exports.
    "export(:Indicators) is det" det(m, specs: Cell) {
        for (member, module) in members(m, specs, m.module)? {
            let (functor, module) = indicator(m, member, module)?;
            modules::export(m, module, functor);
        }
        Ok(true)
    }
}
