//! Testing, comparing, taking apart and building terms.

use super::answers::{each, give};
use super::arguments::{Argument, Options, one_name};
use crate::machine::{Flow, Machine};
use crate::term::fault::{domain_error, resource_error, type_error};
use crate::term::{Atom, Cell, Functor, Heap, Renew, Result, StableHasher, Tag, Types, atoms};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

builtins! {
    /// Unifies the terms.
    ///
    /// ?- point(X, 2) = point(1, Y).
    /// X = 1,
    /// Y = 2.
    "=(?A, ?B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.unify(a, b)) }
    /// The terms do not unify.
    "\\=(@A, @B) is semidet" prolog("A \\= B :- \\+ A = B.")
    /// Unifies the terms, unless that would make a cyclic one.
    "unify_with_occurs_check(?A, ?B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.unify_with_occurs_check(a, b)) }
    /// Bindings is the list of `Var = Value` that would make the terms equal.
    "unifiable(@A, @B, -Bindings) is semidet" det(m, a: Cell, b: Cell, bindings: Cell) {
        let Some(pairs) = m.heap.unifier(a, b) else { return Ok(false) };
        let list = m.heap.list_of(pairs, |heap, (var, value)| heap.compound(atoms::EQUALS, &[var, value]));
        Ok(m.heap.unify(bindings, list))
    }
    /// Binding variables of General alone can make it equal to Specific. Binds nothing.
    "subsumes_term(@General, @Specific) is semidet" det(m, general: Cell, specific: Cell) {
        let variables = m.heap.variables(specific);
        let stay_apart = |heap: &Heap| {
            let mut values: Vec<Cell> = variables.iter().map(|&var| heap.follow(var)).collect();
            values.sort_unstable();
            values.iter().all(|value| value.is_var()) && values.windows(2).all(|pair| pair[0] != pair[1])
        };
        Ok(m.heap.trial(|heap| (heap.unify(general, specific) && stay_apart(heap), false)))
    }

    /// The terms are identical, or are not.
    ///
    /// ?- X == Y.
    /// false.
    "==(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_eq()) }
    "\\==(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_ne()) }
    /// Compares in the standard order of terms: variables, numbers, strings, atoms, compound terms.
    "@<(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_lt()) }
    "@>(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_gt()) }
    "@=<(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_le()) }
    "@>=(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_ge()) }
    /// Order is `<`, `=` or `>`, by the standard order of terms.
    "compare(?Order, @A, @B) is semidet" det(m, order: Cell, a: Cell, b: Cell) {
        if !order.is_var() {
            one_name(m, order, "order", &["<", "=", ">"])?;
        }
        Ok(m.heap.unify(order, Cell::order(m.heap.compare(a, b))))
    }
    /// The terms are the same but for the names of their variables, or are not.
    "=@=(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(are_variants(&mut m.heap, a, b)) }
    "\\=@=(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(!are_variants(&mut m.heap, a, b)) }
    /// No binding can change whether the terms are identical.
    "?=(@A, @B) is semidet" det(m, a: Cell, b: Cell) { Ok(m.heap.compare(a, b).is_eq() || !m.heap.can_unify(a, b)) }
    /// The terms are one and the same in memory, so `setarg/3` on one changes the other.
    "same_term(@A, @B) is semidet" det(m, a: Cell, b: Cell) {
        Ok(a == b || a.is(Tag::Boxed) && m.heap.compare(a, b).is_eq())
    }

    /// Term is an unbound variable, or is not.
    "var(@Term) is semidet" det(_m, term: Cell) { Ok(term.is_var()) }
    "nonvar(@Term) is semidet" det(_m, term: Cell) { Ok(!term.is_var()) }
    /// Term is of this type. `atomic` is anything but a variable or a compound term, and `callable` an atom or a
    /// compound term. `[]` is atomic, but no atom.
    "atom(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::ATOM)) }
    "number(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::NUMBER)) }
    "integer(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::INTEGER)) }
    "rational(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::INTEGER)) }
    "float(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::FLOAT)) }
    "string(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::STRING)) }
    "atomic(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::ATOMIC)) }
    "compound(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::COMPOUND)) }
    "callable(@Term) is semidet" det(m, term: Cell) { Ok(has_type(&m.heap, term, Types::CALLABLE)) }
    /// Term has no unbound variables.
    "ground(@Term) is semidet" det(m, term: Cell) { Ok(m.heap.is_ground(term)) }
    /// Term contains itself, or does not.
    "cyclic_term(@Term) is semidet" det(m, term: Cell) { Ok(!m.heap.cycles(term).is_empty()) }
    "acyclic_term(@Term) is semidet" det(m, term: Cell) { Ok(m.heap.cycles(term).is_empty()) }

    /// Term has this Name and Arity. An unbound Term gets fresh arguments.
    ///
    /// ?- functor(point(1, 2), Name, Arity).
    /// Name = point,
    /// Arity = 2.
    "functor(?Term, ?Name, ?Arity) is semidet" det(m, term: Cell, name: Cell, arity: Cell) {
        if !term.is_var() {
            let (own, count) = name_of(&m.heap, term)?;
            return Ok(m.heap.unify(name, own) && m.heap.unify(arity, Cell::size(count)));
        } else if name.is_var() || name.is_compound() {
            return Err(type_error("atomic", name));
        }
        let made = match usize::checked(m, arity)? {
            0 => name,
            count => fresh_compound(m, name, count)?,
        };
        Ok(m.heap.unify(term, made))
    }
    /// As `functor/3`, for compound terms only, including those with no arguments such as `f()`.
    "compound_name_arity(?Term, ?Name, ?Arity) is semidet" det(m, term: Cell, name: Cell, arity: Cell) {
        if term.is_var() {
            let count = usize::checked(m, arity)?;
            let made = fresh_compound(m, name, count)?;
            return Ok(m.heap.unify(term, made));
        }
        let functor = compound_functor(&m.heap, term)?;
        Ok(give(m, 1, &[functor.name().into(), Cell::size(functor.arity())]))
    }
    /// Argument is at this Position of Term, counted from 1.
    ///
    /// ?- arg(2, point(1, 2), Y).
    /// Y = 2.
    "arg(?Position, +Term, ?Argument) is nondet" det(m, position: Option<usize>, term: Cell, argument: Cell) {
        let arity = compound_functor(&m.heap, term)?.arity();
        match position {
            Some(position @ 1..) if position <= arity => {
                let own = m.heap.arg(term, position - 1);
                Ok(m.heap.unify(argument, own))
            }
            Some(_) => Ok(false),
            None => {
                let position = m.argument(0);
                let goal = m.heap.term("$args", &[position, term, argument]);
                Ok(m.finish_with(goal))
            }
        }
    }
    "$args(-Position, +Term, ?Argument)" control(m, _position: Cell, term: Cell) {
        let arity = compound_functor(&m.heap, term)?.arity();
        each(m, 0..arity, |m, at| {
            let term = m.argument(1);
            Ok(give(m, 0, &[Cell::size(at + 1), term, m.heap.arg(term, at)]))
        })
    }
    /// List is the name of Term followed by its arguments.
    ///
    /// ?- point(1, 2) =.. List.
    /// List = [point, 1, 2].
    "=..(?Term, ?List) is semidet" det(m, term: Cell, list: Cell) {
        if !term.is_var() {
            let parts = [&[name_of(&m.heap, term)?.0], m.heap.args(term)].concat();
            let own = m.heap.list(&parts);
            return if list.is_var() || list.is(Tag::List) || list == Cell::NIL {
                Ok(m.heap.unify(list, own))
            } else {
                Err(type_error("list", list))
            };
        }
        let made = match m.heap.items(list)?[..] {
            [] => return Err(domain_error("non_empty_list", list)),
            [name] if name.is_var() || name.is_compound() => return Err(type_error("atomic", name)),
            [name] => name,
            [name, ref args @ ..] => {
                let name = Atom::checked(m, name)?;
                m.heap.compound(name, args)
            }
        };
        Ok(m.heap.unify(term, made))
    }
    /// As `=..`, for compound terms only, with the name apart.
    "compound_name_arguments(?Term, ?Name, ?Arguments) is semidet" det(m, term: Cell, name: Cell, arguments: Cell) {
        if term.is_var() {
            let (name, args) = (Atom::checked(m, name)?, m.heap.items(arguments)?);
            let made = m.heap.compound(name, &args);
            return Ok(m.heap.unify(term, made));
        }
        let (functor, args) = (compound_functor(&m.heap, term)?, m.heap.args(term).to_vec());
        let list = m.heap.list(&args);
        Ok(give(m, 1, &[functor.name().into(), list]))
    }
    /// Replaces an argument of Term in place, until backtracking.
    "setarg(+Position, +Term, ?Value) is semidet" det(m, position: usize, term: Cell, value: Cell) {
        let Some(index) = argument_index(&m.heap, term, position)? else { return Ok(false) };
        m.tables.transfer.heed_update(&m.heap, term);
        // Others may refer to a variable that lives in the argument, and must not be left with a loop of references.
        if m.heap.at(index) != value {
            m.heap.assign(index, value);
        }
        Ok(true)
    }
    /// Replaces an argument of Term with a copy of Value, which backtracking does not undo.
    "nb_setarg(+Position, +Term, +Value) is semidet" det(m, position: usize, term: Cell, value: Cell) {
        m.heed_updates();
        update(m, term, position, value)
    }
    "nb_linkarg(+Position, +Term, +Value) is semidet" prolog("nb_linkarg(At, Term, Value) :- nb_setarg(At, Term, Value).")

    // For a library's own terms, on which no clause of the program selects. See `Machine::heed_updates`.
    "$update(+Position, +Term, +Value)" det(m, position: usize, term: Cell, value: Cell) {
        update(m, term, position, value)
    }

    /// Copy is Term with fresh variables, which keep their attributes. Its ground parts are those of Term.
    "copy_term(@Term, -Copy) is det" det(m, term: Cell, copy: Cell) { copy_into(m, term, copy, Renew::Variables) }
    /// As `copy_term/2`, without the attributes.
    "copy_term_nat(@Term, -Copy) is det" det(m, term: Cell, copy: Cell) {
        copy_into(m, term, copy, Renew::PlainVariables)
    }
    /// As `copy_term/2`, but it copies the ground parts too, so `setarg/3` on Copy leaves Term alone.
    "duplicate_term(@Term, -Copy) is det" det(m, term: Cell, copy: Cell) { copy_into(m, term, copy, Renew::Everything) }
    "$call_copy(+Pair, +Values)" control(m, pair: Cell, values: Cell) {
        let copy = m.duplicate(pair, Renew::PlainVariables)?;
        let (variables, goal) = m.heap.split(copy, Functor::PAIR).ok_or_else(|| type_error("pair", pair))?;
        Ok(if m.heap.unify(variables, values) { Flow::Call(goal) } else { Flow::Fail })
    }
    /// Variables has the variables of Term, in order of first appearance, and then Tail.
    "term_variables(@Term, -Variables) is det" det(m, term: Cell, list: Cell) {
        list_variables(m, term, list, Cell::NIL)
    }
    "term_variables(@Term, -Variables, ?Tail) is det" det(m, term: Cell, list: Cell, tail: Cell) {
        list_variables(m, term, list, tail)
    }
    /// Binds the variables of Term to `'$VAR'(Start)` and on, which `print/1` shows as letters. End is the next number.
    /// With the option `singletons(true)`, those that occur once show as `_`.
    "numbervars(?Term, +Start, -End) is det" det(m, term: Cell, start: i64, end: Cell) {
        number_variables(m, term, start, end, &Options::default())
    }
    "numbervars(?Term, +Start, -End, +Options) is det" det(m, term: Cell, start: i64, end: Cell, options: Options) {
        number_variables(m, term, start, end, &options)
    }
    /// Hash is a number that is the same for equal ground terms, in every run. It stays unbound for other terms.
    "term_hash(@Term, -Hash) is det" det(m, term: Cell, hash: Cell) {
        Ok(stable_hash(&m.heap, term).is_none_or(|value| m.heap.unify(hash, Cell::int((value >> 40) as i64))))
    }
    /// Plain is Term without its module prefixes, and Module is the innermost of them, or else the caller's.
    "strip_module(+Term, -Module, -Plain) is det" det(m, term: Cell) {
        let (plain, module) = m.heap.strip_module(term, m.module);
        Ok(give(m, 1, &[module.into(), plain]))
    }
}

fn has_type(heap: &Heap, term: Cell, types: Types) -> bool {
    types.contains(term, || heap.cells()[term.index()])
}

/// Variants have equal records.
fn are_variants(heap: &mut Heap, a: Cell, b: Cell) -> bool {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    if heap.copy_out(&[a], false, &mut first) | heap.copy_out(&[b], false, &mut second) {
        // Cyclic terms may be laid out differently, so their variables are paired off instead.
        let (a, b) = (heap.load_cells(&first), heap.load_cells(&second));
        let (left, right) = (heap.variables(a), heap.variables(b));
        return left.len() == right.len()
            && left.into_iter().zip(right).all(|(x, y)| heap.unify(x, y))
            && heap.compare(a, b).is_eq();
    }
    first == second
}

#[inline]
fn compound_functor(heap: &Heap, term: Cell) -> Result<Functor> {
    heap.functor(term).ok_or_else(|| type_error("compound", term))
}

#[inline]
fn name_of(heap: &Heap, term: Cell) -> Result<(Cell, usize)> {
    match heap.functor(term) {
        Some(functor) if functor.arity() == 0 => Err(domain_error("compound_non_zero_arity", term)),
        Some(functor) => Ok((functor.name().into(), functor.arity())),
        None => Ok((term, 0)),
    }
}

fn fresh_compound(m: &mut Machine, name: Cell, arity: usize) -> Result<Cell> {
    let name = Atom::checked(m, name)?;
    m.reserve_cells(arity)?;
    if arity > Functor::MAX_ARITY {
        return Err(resource_error("memory"));
    }
    Ok(if arity == 0 { m.heap.compound(name, &[]) } else { m.heap.skeleton(Functor::new(name, arity)) })
}

fn argument_index(heap: &Heap, term: Cell, position: usize) -> Result<Option<usize>> {
    let is_inside = (1..=compound_functor(heap, term)?.arity()).contains(&position);
    Ok(is_inside.then(|| heap.first_arg(term) + position - 1))
}

fn update(m: &mut Machine, term: Cell, position: usize, value: Cell) -> Result<bool> {
    let Some(index) = argument_index(&m.heap, term, position)? else { return Ok(false) };
    m.tables.transfer.heed_update(&m.heap, term);
    let copy = m.duplicate(value, Renew::Everything)?;
    m.heap.assign_forever(index, copy);
    Ok(true)
}

fn copy_into(m: &mut Machine, term: Cell, output: Cell, renew: Renew) -> Result<bool> {
    let copy = m.duplicate(term, renew)?;
    Ok(m.heap.unify(output, copy))
}

fn list_variables(m: &mut Machine, term: Cell, output: Cell, tail: Cell) -> Result<bool> {
    let variables = m.heap.variables(term);
    let list = m.heap.list_onto(variables, tail);
    Ok(m.heap.unify(output, list))
}

/// How often each variable occurs in a term.
pub fn occurrences(heap: &Heap, term: Cell) -> FxHashMap<Cell, usize> {
    let mut counts = FxHashMap::default();
    heap.all_subterms(term, |cell| {
        if cell.is_var() {
            *counts.entry(cell).or_default() += 1;
        }
        true
    });
    counts
}

fn number_variables(m: &mut Machine, term: Cell, mut next: i64, end: Cell, options: &Options) -> Result<bool> {
    let counts = if options.has(m, "singletons")? { occurrences(&m.heap, term) } else { FxHashMap::default() };
    let on_attributes = options.choice(m, "attvar", &["bind", "skip", "error"])?.unwrap_or("error");
    options.warn_of_others(m, "numbervars/4", &["singletons", "attvar", "functor_name"]);
    let functor_name = options.get(m, "functor_name")?.unwrap_or(atoms::VAR);
    for var in m.heap.variables(term) {
        let label = match on_attributes {
            "error" if var.is(Tag::Attributed) => return Err(type_error("free_of_attvar", term)),
            "skip" if var.is(Tag::Attributed) => continue,
            _ if counts.get(&var) == Some(&1) => m.heap.atom("_"),
            _ => {
                next = next.saturating_add(1);
                m.heap.integer(next - 1)
            }
        };
        let name = m.heap.compound(functor_name, &[label]);
        m.heap.bind(var, name);
    }
    let next = m.heap.integer(next);
    Ok(m.heap.unify(end, next))
}

fn stable_hash(heap: &Heap, term: Cell) -> Option<u64> {
    let mut hasher = StableHasher::default();
    let is_ground = heap.all_subterms(term, |cell| {
        match (cell.as_int(), heap.shape(cell)) {
            (Some(value), _) => value.hash(&mut hasher),
            (_, Some(shape)) => shape.hash(&mut hasher),
            _ if cell.is(Tag::Boxed) => heap.box_cells(cell).hash(&mut hasher),
            _ => {}
        }
        !cell.is_var()
    });
    is_ground.then(|| hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
