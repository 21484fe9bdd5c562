//! Attributed variables and global variables.

use super::answers::one_of;
use crate::machine::Machine;
use crate::term::fault::{existence_error, uninstantiation_error};
use crate::term::{Atom, Cell, Functor, Heap, Result, Tag, atoms};
use indexmap::IndexSet;

const ATTRIBUTE: Functor = Functor::new(atoms::ATT, 3);

builtins! {
    /// Term is a variable with attributes.
    "attvar(@Term) is semidet" det(_m, term: Cell) { Ok(term.is(Tag::Attributed)) }
    /// Gives Var an attribute until backtracking. Binding Var to Other then calls
    /// `Module:attr_unify_hook(Value, Other)`.
    "put_attr(-Var, +Module, +Value) is det" det(m, var: Cell, module: Atom, value: Cell) {
        if !var.is_var() {
            return Err(uninstantiation_error(var));
        }
        let mut all = attributes(m, var);
        match all.iter_mut().find(|(own, _)| *own == module.into()) {
            Some((_, own)) => *own = value,
            None => all.push((module.into(), value)),
        }
        set_attributes(m, var, &all);
        Ok(true)
    }
    /// Var has this attribute.
    "get_attr(@Var, +Module, -Value) is semidet" det(m, var: Cell, module: Atom, value: Cell) {
        let found = attributes(m, var).into_iter().find(|(own, _)| *own == module.into());
        Ok(found.is_some_and(|(_, own)| m.unify(value, own)))
    }
    /// Removes an attribute, if Var has it.
    "del_attr(@Var, +Module) is det" det(m, var: Cell, module: Atom) {
        let mut all = attributes(m, var);
        all.retain(|(own, _)| *own != module.into());
        set_attributes(m, var, &all);
        Ok(true)
    }
    /// Removes all the attributes of Var.
    "del_attrs(@Var) is det" det(m, var: Cell) {
        set_attributes(m, var, &[]);
        Ok(true)
    }
    /// Attributes has all those of Var, as `att(Module, Value, More)` up to `[]`.
    "get_attrs(@Var, -Attributes) is semidet" det(m, var: Cell, all: Cell) {
        Ok(var.is(Tag::Attributed).then(|| m.at(var.index() + 1)).is_some_and(|own| m.unify(all, own)))
    }
    /// Variables has the attributed variables of Term, and those in their attributes.
    "term_attvars(@Term, -Variables) is det" det(m, term: Cell, variables: Cell) {
        let (mut found, mut next) = (IndexSet::new(), Some(term));
        for searched in 0.. {
            let Some(term) = next else { break };
            m.check_clock()?;
            found.extend(m.variables(term).into_iter().filter(|var| var.is(Tag::Attributed)));
            next = found.get_index(searched).map(|var| m.at(var.index() + 1));
        }
        let list = m.list_onto(found, Cell::NIL);
        Ok(m.unify(variables, list))
    }

    /// Stores a copy of Value under Name. Backtracking does not undo it.
    "nb_setval(+Name, +Value) is det" det(m, name: Atom, value: Cell) {
        let (index, copy) = (global(m, name), m.duplicate(value, true));
        m.assign_forever(index, copy);
        Ok(true)
    }
    /// Stores Value under Name, until backtracking.
    "b_setval(+Name, ?Value) is det" det(m, name: Atom, value: Cell) {
        let index = global(m, name);
        m.assign(index, value);
        Ok(true)
    }
    /// Value is what is stored under Name.
    "nb_getval(+Name, -Value) is semidet" det(m, name: Atom, value: Cell) { get_global(m, name, value) }
    "b_getval(+Name, -Value) is semidet" det(m, name: Atom, value: Cell) { get_global(m, name, value) }
    /// A global variable has this Name and Value.
    "nb_current(?Name, ?Value) is nondet" control(m, name: Cell, value: Cell) {
        let names = m.globals.keys().copied().filter(|&own| name.is_var() || name == own.into());
        let pairs: Vec<[Cell; 2]> = names.filter_map(|own| Some([own.into(), stored(m, own)?])).collect();
        let pairs = pairs.iter().map(|pair| m.compound(atoms::MINUS, pair)).collect();
        let pattern = m.compound(atoms::MINUS, &[name, value]);
        Ok(one_of(m, pattern, pairs))
    }
    /// Forgets a global variable.
    "nb_delete(+Name) is det" det(m, name: Atom) {
        m.globals.shift_remove(&name);
        Ok(true)
    }
}

/// Each module with its value.
fn attributes(heap: &Heap, var: Cell) -> Vec<(Cell, Cell)> {
    let first = var.is(Tag::Attributed).then(|| heap.at(var.index() + 1));
    let is_attribute = |&chain: &Cell| heap.functor(chain) == Some(ATTRIBUTE);
    let chain =
        std::iter::successors(first.filter(is_attribute), |&chain| Some(heap.arg(chain, 2)).filter(is_attribute));
    // `setarg/3` can tie the chain in a loop.
    chain.take(heap.len()).map(|link| (heap.arg(link, 0), heap.arg(link, 1))).collect()
}

fn set_attributes(heap: &mut Heap, var: Cell, all: &[(Cell, Cell)]) {
    let chain =
        all.iter().rev().fold(Cell::NIL, |more, &(module, value)| heap.compound(atoms::ATT, &[module, value, more]));
    match (var.is(Tag::Attributed), all.is_empty()) {
        (true, false) => heap.assign(var.index() + 1, chain),
        (true, true) => {
            let plain = heap.var();
            heap.assign(var.index(), plain);
        }
        (false, false) => {
            let attributed = heap.attributed_var(chain);
            heap.bind(var, attributed);
        }
        (false, true) => {}
    }
}

/// The index of the cell that holds a global variable. While it has no value, its holder holds itself.
fn global(m: &mut Machine, name: Atom) -> usize {
    let holder = m.globals.get(&name).copied().unwrap_or_else(|| {
        let holder = m.open(Functor::new(name, 1));
        m.push(holder);
        m.freeze();
        m.globals.insert(name, holder);
        holder
    });
    m.first_arg(holder)
}

fn stored(m: &Machine, name: Atom) -> Option<Cell> {
    m.globals.get(&name).and_then(|&holder| Some(m.arg(holder, 0)).filter(|&value| value != holder))
}

fn get_global(m: &mut Machine, name: Atom, output: Cell) -> Result<bool> {
    let value = stored(m, name).ok_or_else(|| existence_error("variable", Cell::from(name)))?;
    Ok(m.unify(output, value))
}
