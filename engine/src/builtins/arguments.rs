//! The types that a built-in may declare for its arguments. Each raises the standard errors.

use super::{no_effect, text};
use crate::machine::Machine;
use crate::term::fault::{domain_error, representation_error, type_error};
use crate::term::{Atom, Cell, Functor, Heap, Result};
use dashu_int::IBig;

pub trait Argument: Sized {
    /// The cell must be followed.
    fn checked(m: &mut Machine, cell: Cell) -> Result<Self>;
}

impl Argument for Cell {
    #[inline(always)]
    fn checked(_: &mut Machine, cell: Cell) -> Result<Cell> {
        Ok(cell)
    }
}

/// `None` for an unbound variable.
impl<T: Argument> Argument for Option<T> {
    #[inline]
    fn checked(m: &mut Machine, cell: Cell) -> Result<Option<T>> {
        if cell.is_var() { Ok(None) } else { T::checked(m, cell).map(Some) }
    }
}

/// A proper list.
impl Argument for Vec<Cell> {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Vec<Cell>> {
        m.heap.items(cell)
    }
}

impl Argument for Atom {
    #[inline]
    fn checked(_: &mut Machine, cell: Cell) -> Result<Atom> {
        cell.as_atom().ok_or_else(|| type_error("atom", cell))
    }
}

impl Argument for IBig {
    fn checked(m: &mut Machine, cell: Cell) -> Result<IBig> {
        m.heap.as_number(cell).and_then(|number| number.into_integer()).ok_or_else(|| type_error("integer", cell))
    }
}

impl Argument for i64 {
    #[inline]
    fn checked(m: &mut Machine, cell: Cell) -> Result<i64> {
        match cell.as_int() {
            Some(value) => Ok(value),
            None => IBig::checked(m, cell)?.try_into().map_err(|_| representation_error("int64_t")),
        }
    }
}

/// A count or a position. One that is too big for the machine becomes the biggest.
impl Argument for usize {
    #[inline]
    fn checked(m: &mut Machine, cell: Cell) -> Result<usize> {
        if let Some(value) = cell.as_int().and_then(|value| usize::try_from(value).ok()) {
            return Ok(value);
        }
        if IBig::checked(m, cell)? < IBig::ZERO {
            Err(domain_error("not_less_than_zero", cell))
        } else {
            Ok(usize::MAX)
        }
    }
}

/// Any number.
impl Argument for f64 {
    fn checked(m: &mut Machine, cell: Cell) -> Result<f64> {
        m.heap.as_number(cell).map(|number| number.to_f64()).ok_or_else(|| type_error("float", cell))
    }
}

impl Argument for bool {
    fn checked(m: &mut Machine, cell: Cell) -> Result<bool> {
        match m.heap.atom_text(cell) {
            Some("true" | "on") => Ok(true),
            Some("false" | "off") => Ok(false),
            _ => Err(type_error("bool", cell)),
        }
    }
}

/// A one-character atom or string, or a code.
impl Argument for char {
    fn checked(m: &mut Machine, cell: Cell) -> Result<char> {
        text::character(&m.heap, cell).ok_or_else(|| type_error("character", cell))
    }
}

/// Any text: an atom, a string, a number, or a list of codes or characters.
impl Argument for String {
    fn checked(m: &mut Machine, cell: Cell) -> Result<String> {
        text::any(m, cell).map(String::from)
    }
}

/// The text of an atom, a string or a number.
pub struct Atomic(pub String);

impl Argument for Atomic {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Atomic> {
        text::atomic(m, cell)?.map(|text| Atomic(text.into())).ok_or_else(|| type_error("atomic", cell))
    }
}

/// The text of an atom.
pub struct Name(pub String);

impl Argument for Name {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Name> {
        let text = m.heap.atom_text(cell).ok_or_else(|| type_error("atom", cell))?;
        m.heap.charge(text.len());
        Ok(Name(text.into()))
    }
}

/// The name and the value of `name(Value)` or `name = Value`.
pub fn option(heap: &Heap, item: Cell) -> Option<(Atom, Cell)> {
    match heap.functor(item)? {
        Functor::EQUALS => Some((heap.arg(item, 0).as_atom()?, heap.arg(item, 1))),
        functor => (functor.arity() == 1).then(|| (functor.name(), heap.arg(item, 0))),
    }
}

/// A list of options, in which a bare name stands for `name(true)`. As in SWI-Prolog, of two options with one name the
/// last counts for a built-in that takes this type, and the first for one that uses `read`, as the libraries have it.
#[derive(Default)]
pub struct Options(Vec<(Atom, Cell)>);

impl Argument for Options {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Options> {
        let Options(mut all) = Options::read(&m.heap, cell)?;
        all.reverse();
        Ok(Options(all))
    }
}

impl Options {
    pub fn read(heap: &Heap, list: Cell) -> Result<Options> {
        let entry = |item: Cell| match (option(heap, item), heap.callable(item)) {
            (Some(entry), _) => Ok(entry),
            (_, Some(bare)) if bare.arity() == 0 => Ok((bare.name(), Cell::TRUE)),
            (_, Some(Functor::EQUALS)) => Err(type_error("atom", heap.arg(item, 0))),
            _ => Err(domain_error("option", item)),
        };
        heap.items(list)?.into_iter().map(entry).collect::<Result<_>>().map(Options)
    }

    pub fn value(&self, heap: &Heap, name: &str) -> Option<Cell> {
        self.0.iter().find(|(own, _)| heap.atoms.text(*own) == name).map(|&(_, value)| value)
    }

    pub fn get<T: Argument>(&self, m: &mut Machine, name: &str) -> Result<Option<T>> {
        self.value(&m.heap, name).map(|value| T::checked(m, value)).transpose()
    }

    /// Warns of each option that is not among those that `owner` heeds. One that is listed as `name(value)` is heeded
    /// with that value only, which is what tamm does anyway.
    pub fn warn_of_others(&self, m: &mut Machine, owner: &str, heeded: &[&str]) {
        for &(name, value) in &self.0 {
            if heeded.contains(&m.heap.atoms.text(name)) {
                continue;
            }
            let value = text::atomic(m, value).ok().flatten().unwrap_or("...".into());
            let option = format!("{}({value})", m.heap.atoms.text(name));
            if !heeded.contains(&option.as_str()) {
                no_effect::warn(m, &format!("the option {option} of {owner}"), None);
            }
        }
    }

    /// Whether a Boolean option is there and true.
    pub fn has(&self, m: &mut Machine, name: &str) -> Result<bool> {
        Ok(self.get(m, name)?.unwrap_or(false))
    }

    /// The value of an option that must be one of these names.
    pub fn choice(
        &self,
        m: &mut Machine,
        name: &'static str,
        allowed: &[&'static str],
    ) -> Result<Option<&'static str>> {
        self.get(m, name)?.map(|value| one_name(m, value, name, allowed)).transpose()
    }
}

/// Which of the names an atom is.
pub fn one_name(m: &Machine, cell: Cell, domain: &'static str, allowed: &[&'static str]) -> Result<&'static str> {
    let text = m.heap.atom_text(cell).ok_or_else(|| type_error("atom", cell))?;
    allowed.iter().copied().find(|&name| name == text).ok_or_else(|| domain_error(domain, cell))
}
