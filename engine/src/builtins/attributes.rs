//! Attributed variables and global variables.

use super::answers::one_of;
use crate::machine::{Global, Machine};
use crate::term::fault::{existence_error, uninstantiation_error};
use crate::term::{Atom, Cell, Functor, Heap, Pending, Renew, Result, Tag, atoms};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

builtins! {
    /// Term is a variable with attributes.
    "attvar(@Term) is semidet" det(_m, term: Cell) { Ok(term.is(Tag::Attributed)) }
    /// Gives Var an attribute until backtracking. Binding Var to Other then calls
    /// `Module:attr_unify_hook(Value, Other)`.
    "put_attr(-Var, +Module, +Value) is det" det(m, var: Cell, module: Atom, value: Cell) {
        if !var.is_var() {
            return Err(uninstantiation_error(var));
        }
        put(m, var, module, value);
        Ok(true)
    }
    /// Var has this attribute.
    "get_attr(@Var, +Module, -Value) is semidet" det(m, var: Cell, module: Atom, value: Cell) {
        Ok(get(&m.heap, var, module).is_some_and(|own| m.heap.unify(value, own)))
    }
    /// Removes an attribute, if Var has it.
    "del_attr(@Var, +Module) is det" det(m, var: Cell, module: Atom) {
        let mut all = attributes(&m.heap, var);
        all.retain(|(own, _)| *own != module.into());
        set_attributes(&mut m.heap, var, &all);
        Ok(true)
    }
    /// Removes all the attributes of Var.
    "del_attrs(@Var) is det" det(m, var: Cell) {
        set_attributes(&mut m.heap, var, &[]);
        Ok(true)
    }
    /// Attributes has all those of Var, as `att(Module, Value, More)` up to `[]`.
    "get_attrs(@Var, -Attributes) is semidet" det(m, var: Cell, all: Cell) {
        Ok(var.is(Tag::Attributed).then(|| m.heap.at(var.index() + 1)).is_some_and(|own| m.heap.unify(all, own)))
    }
    /// Variables has the attributed variables of Term, and those in their attributes.
    "term_attvars(@Term, -Variables) is det" det(m, term: Cell, variables: Cell) {
        let found = attributed_variables(m, term)?;
        let list = m.heap.list_onto(found, Cell::NIL);
        Ok(m.heap.unify(variables, list))
    }

    /// Stores a copy of Value under Name. Backtracking does not undo it.
    "nb_setval(+Name, +Value) is det" det(m, name: Atom, value: Cell) {
        let copy = m.duplicate(value, Renew::Everything)?;
        let global = m.world.globals.entry(name).or_insert_with(|| new_holder(&mut m.heap, name));
        if global.is_trailed {
            *global = new_holder(&mut m.heap, name);
        }
        m.heap.assign_forever(m.heap.first_arg(global.holder), copy);
        Ok(true)
    }
    /// Stores Value under Name, until backtracking.
    "b_setval(+Name, ?Value) is det" det(m, name: Atom, value: Cell) {
        let global = m.world.globals.entry(name).or_insert_with(|| new_holder(&mut m.heap, name));
        global.is_trailed = true;
        m.heap.assign(m.heap.first_arg(global.holder), value);
        Ok(true)
    }
    /// Value is what is stored under Name.
    "nb_getval(+Name, -Value) is semidet" det(m, name: Atom, value: Cell) { get_global(m, name, value) }
    "b_getval(+Name, -Value) is semidet" det(m, name: Atom, value: Cell) { get_global(m, name, value) }
    /// A global variable has this Name and Value.
    "nb_current(?Name, ?Value) is nondet" control(m, name: Cell, value: Cell) {
        let all = m.world.globals.keys().copied().take_while(|_| name.is_var());
        let names = all.chain(name.as_atom());
        let pairs: Vec<[Cell; 2]> = names.filter_map(|own| Some([own.into(), stored(m, own)?])).collect();
        let pairs = pairs.iter().map(|pair| m.heap.compound(atoms::MINUS, pair)).collect();
        let pattern = m.heap.compound(atoms::MINUS, &[name, value]);
        Ok(one_of(m, pattern, pairs))
    }
    /// Forgets a global variable.
    "nb_delete(+Name) is det" det(m, name: Atom) {
        m.world.globals.swap_remove(&name);
        Ok(true)
    }
}

pub fn get(heap: &Heap, var: Cell, module: Atom) -> Option<Cell> {
    links(heap, var).find(|&link| heap.arg(link, 0) == module.into()).map(|link| heap.arg(link, 1))
}

/// The variable must be unbound.
pub fn put(m: &mut Machine, var: Cell, module: Atom, value: Cell) {
    m.program.expect_woken_goals();
    let mut all = attributes(&m.heap, var);
    match all.iter_mut().find(|(own, _)| *own == module.into()) {
        Some((_, own)) => *own = value,
        None => all.push((module.into(), value)),
    }
    set_attributes(&mut m.heap, var, &all);
}

/// The links of a variable's chain of attributes.
fn links(heap: &Heap, var: Cell) -> impl Iterator<Item = Cell> {
    let first = var.is(Tag::Attributed).then(|| heap.at(var.index() + 1));
    let is_link = |&chain: &Cell| heap.functor(chain) == Some(Functor::ATTRIBUTE);
    let chain = std::iter::successors(first.filter(is_link), move |&link| Some(heap.arg(link, 2)).filter(is_link));
    // `setarg/3` can tie the chain in a loop.
    chain.take(heap.len()).inspect(|_| heap.charge(1))
}

/// Each module with its value.
fn attributes(heap: &Heap, var: Cell) -> Pending<(Cell, Cell)> {
    links(heap, var).map(|link| (heap.arg(link, 0), heap.arg(link, 1))).collect()
}

/// The chain is made anew, since a copy of the variable may share the old one.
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

/// Many attributes may share one long term, such as a constraint, so each part of them is entered once.
fn attributed_variables(m: &mut Machine, term: Cell) -> Result<IndexSet<Cell>> {
    let mut found: IndexSet<Cell> = m.heap.variables(term).into_iter().filter(|var| var.is(Tag::Attributed)).collect();
    let (mut entered, mut pending) = (FxHashSet::default(), Vec::new());
    for searched in 0.. {
        let Some(var) = found.get_index(searched) else { break };
        pending.push(m.heap.at(var.index() + 1));
        while let Some(part) = pending.pop() {
            m.toil(1)?;
            if part.is(Tag::Attributed) {
                found.insert(part);
            } else if part.is_compound() && entered.insert(part) {
                pending.extend(m.heap.args(part).iter().rev().map(|&arg| m.heap.follow(arg)));
            }
        }
    }
    Ok(found)
}

/// A holder that has no value yet.
fn new_holder(heap: &mut Heap, name: Atom) -> Global {
    let holder = heap.open(Functor::new(name, 1));
    heap.push(holder);
    heap.freeze();
    Global { holder, is_trailed: false }
}

fn stored(m: &Machine, name: Atom) -> Option<Cell> {
    let holder = m.world.globals.get(&name)?.holder;
    Some(m.heap.arg(holder, 0)).filter(|&value| value != holder)
}

fn get_global(m: &mut Machine, name: Atom, output: Cell) -> Result<bool> {
    let value = stored(m, name).ok_or_else(|| existence_error("variable", Cell::from(name)))?;
    Ok(m.heap.unify(output, value))
}

#[cfg(test)]
mod tests {
    use crate::machine::Catalogue;
    use crate::{Engine, Term};

    #[test]
    fn a_hook_in_rust_decides_on_a_binding() {
        let mut catalogue = Catalogue::new(crate::builtins::catalogue().topics.clone());
        catalogue.attribute_hooks.push(("only", |_, allowed, value| Ok(allowed == value)));
        let mut engine = Engine::new();
        engine.machine.program.catalogue = Box::leak(Box::new(catalogue));
        let answer = engine.once("put_attr(X, only, 2), member(X, [1, 2, 3])").unwrap().unwrap();
        assert_eq!(answer.get::<Term>("X").unwrap(), Term::Integer(2));
    }
}
