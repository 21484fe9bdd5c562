//! Declaring and finding operators.

use super::answers::one_of;
use super::arguments::Argument;
use crate::load::{modules, source_module};
use crate::syntax::ops::Op;
use crate::term::fault::domain_error;
use crate::term::{Atom, Cell, atoms};

builtins! {
    /// Makes Names operators, or with Priority 0 ordinary atoms. Type is `xfx`, `xfy`, `yfx`, `fx`, `fy`, `xf` or `yf`.
    "op(+Priority, +Type, :Names) is det" det(m, priority: Cell, kind: Cell, names: Cell) {
        let (operators, module) =
            (modules::operators(m, priority, kind, names)?, m.heap.strip_module(names, source_module(m)).1);
        modules::add_operators(m, if module == atoms::SYSTEM { atoms::USER } else { module }, &operators);
        Ok(true)
    }
    /// Name is an operator of this Priority and Type.
    "current_op(?Priority, ?Type, :Name) is nondet" control(m, priority: Cell, kind: Cell, name: Cell) {
        let (name, module) = m.heap.strip_module(name, m.module);
        if !priority.is_var() && !priority.as_int().is_some_and(|level| (0..=1200).contains(&level)) {
            return Err(domain_error("operator_priority", priority));
        } else if !kind.is_var() && m.heap.atom_text(kind).and_then(|kind| Op::new(1, kind)).is_none() {
            return Err(domain_error("operator_specifier", kind));
        }
        let wanted = Option::<Atom>::checked(m, name)?;
        let found: Vec<(Atom, Op)> =
            m.program.db.ops(module).all().filter(|&(own, _)| wanted.is_none_or(|name| name == own)).collect();
        let describe = |(own, op): (Atom, Op)| {
            let parts = [Cell::int(op.priority.into()), m.heap.atom(op.kind), own.into()];
            m.heap.term("op", &parts)
        };
        let (found, pattern) = (found.into_iter().map(describe).collect(), m.heap.term("op", &[priority, kind, name]));
        Ok(one_of(m, pattern, found))
    }
}
