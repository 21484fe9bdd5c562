//! Rust values to terms and back.

use super::{Atom, BigInt, Error, Term};
use dashu_int::IBig;

/// A value that can be given to Prolog.
///
/// Strings become Prolog strings, `bool` the atoms `true` and `false`, vectors and arrays lists, a tuple a comma term
/// `(A, B)`, and `None` a fresh variable.
pub trait IntoTerm: Sized {
    /// The term for this value.
    fn into_term(self) -> Term;

    /// What the value means as the result of a host predicate with this many outputs; `None` is failure.
    #[doc(hidden)]
    fn into_outputs(self, _count: usize) -> Option<Vec<Term>> {
        Some(vec![self.into_term()])
    }
}

/// A value that can be taken from Prolog.
///
/// A `String` takes an atom or a string; a float also takes an integer; `Option` takes an unbound variable as `None`;
/// a tuple takes a comma term, a list, or any compound term of its size, such as `Key-Value`.
pub trait FromTerm: Sized {
    /// Fails with [`Error::Type`] if the term is of another type or out of range.
    fn from_term(term: &Term) -> Result<Self, Error>;
}

/// The arguments of a compound term: a tuple, an array or a vector.
pub trait IntoArgs {
    /// One term for each argument.
    fn into_args(self) -> Vec<Term>;
}

macro_rules! into_term {
    ($($type:ty => $convert:expr,)*) => {$(
        impl IntoTerm for $type {
            fn into_term(self) -> Term {
                $convert(self)
            }
        }
    )*};
}

into_term! {
    Term => std::convert::identity,
    &Term => Term::clone,
    Atom => Term::Atom,
    &Atom => |atom: &Atom| Term::Atom(atom.clone()),
    String => Term::String,
    &String => |text: &String| Term::String(text.clone()),
    &str => |text: &str| Term::String(text.into()),
    f64 => Term::Float,
    f32 => |value: f32| Term::Float(value.into()),
    BigInt => |value: BigInt| i64::try_from(&value.0).map_or(Term::BigInt(value), Term::Integer),
}

macro_rules! from_term {
    ($($type:ty, $expected:literal { $($pattern:pat $(if $guard:expr)? => $value:expr,)* })*) => {$(
        impl FromTerm for $type {
            fn from_term(term: &Term) -> Result<Self, Error> {
                match term {
                    $($pattern $(if $guard)? => Ok($value),)*
                    _ => Err(Error::expected($expected, term)),
                }
            }
        }
    )*};
}

from_term! {
    Atom, "atom" { Term::Atom(atom) => atom.clone(), }
    String, "text" { Term::Atom(atom) => atom.as_str().into(), Term::String(text) => text.clone(), }
    f64, "number" {
        Term::Float(value) => *value,
        Term::Integer(value) => *value as f64,
        Term::BigInt(value) => value.0.to_f64().value(),
    }
    BigInt, "integer" { Term::Integer(value) => BigInt((*value).into()), Term::BigInt(value) => value.clone(), }
    bool, "bool" { Term::Atom(atom) if matches!(atom.as_str(), "true" | "false") => atom.as_str() == "true", }
}

impl FromTerm for Term {
    fn from_term(term: &Term) -> Result<Term, Error> {
        Ok(term.clone())
    }
}

impl FromTerm for f32 {
    fn from_term(term: &Term) -> Result<f32, Error> {
        f64::from_term(term).map(|value| value as f32)
    }
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        impl IntoTerm for $type {
            fn into_term(self) -> Term {
                BigInt(IBig::from(self)).into_term()
            }
        }

        impl FromTerm for $type {
            fn from_term(term: &Term) -> Result<Self, Error> {
                BigInt::from_term(term)?.0.try_into().map_err(|_| Error::expected(stringify!($type), term))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl IntoTerm for bool {
    fn into_term(self) -> Term {
        Term::atom(self.to_string())
    }

    fn into_outputs(self, count: usize) -> Option<Vec<Term>> {
        if count == 0 { self.then(Vec::new) } else { Some(vec![self.into_term()]) }
    }
}

impl IntoTerm for () {
    fn into_term(self) -> Term {
        true.into_term()
    }

    fn into_outputs(self, _count: usize) -> Option<Vec<Term>> {
        Some(Vec::new())
    }
}

impl<T: IntoTerm> IntoTerm for Option<T> {
    fn into_term(self) -> Term {
        self.map_or(Term::Var(Term::ANONYMOUS), T::into_term)
    }

    fn into_outputs(self, count: usize) -> Option<Vec<Term>> {
        self?.into_outputs(count)
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: &Term) -> Result<Self, Error> {
        if matches!(term, Term::Var(_)) { Ok(None) } else { T::from_term(term).map(Some) }
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term) -> Result<Self, Error> {
        let Term::List(items) = term else { return Err(Error::expected("list", term)) };
        // A recursive type comes through here at each level, and an unoptimised `collect` is a dozen frames deep.
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(T::from_term(item)?);
        }
        Ok(values)
    }
}

impl<T: IntoTerm> IntoTerm for Vec<T> {
    fn into_term(self) -> Term {
        Term::list(self)
    }
}

impl<T: IntoTerm, const N: usize> IntoTerm for [T; N] {
    fn into_term(self) -> Term {
        Term::list(self)
    }
}

impl<T: IntoTerm + Clone> IntoTerm for &[T] {
    fn into_term(self) -> Term {
        Term::list(self.iter().cloned())
    }
}

impl<T: IntoTerm> IntoArgs for Vec<T> {
    fn into_args(self) -> Vec<Term> {
        into_terms(self)
    }
}

impl<T: IntoTerm, const N: usize> IntoArgs for [T; N] {
    fn into_args(self) -> Vec<Term> {
        Vec::from(self).into_args()
    }
}

/// A loop for the same reason as in `Vec::from_term`.
pub(super) fn into_terms(values: impl IntoIterator<Item: IntoTerm>) -> Vec<Term> {
    let values = values.into_iter();
    let mut terms = Vec::with_capacity(values.size_hint().0);
    for value in values {
        terms.push(value.into_term());
    }
    terms
}

/// `(A, B, ...)`.
pub(super) fn comma_term(parts: Vec<Term>) -> Term {
    parts.into_iter().rev().reduce(|rest, first| Term::compound(",", [first, rest])).unwrap_or(().into_term())
}

/// The parts of a term that stands for a tuple of this size.
pub(super) fn tuple_parts(term: &Term, size: usize) -> Result<Vec<&Term>, Error> {
    let (mut parts, mut rest) = (Vec::new(), term);
    if let Term::List(items) | Term::Compound(_, items) = term
        && items.len() == size
    {
        return Ok(items.iter().collect());
    }
    while let Term::Compound(name, args) = rest
        && parts.len() + 1 < size
        && let (",", [first, second]) = (name.as_str(), &args[..])
    {
        parts.push(first);
        rest = second;
    }
    parts.push(rest);
    if parts.len() == size { Ok(parts) } else { Err(Error::expected("tuple", term)) }
}

macro_rules! tuples {
    ($($size:literal: $($type:ident $at:tt)*;)*) => {$(
        impl<$($type: IntoTerm),*> IntoArgs for ($($type,)*) {
            fn into_args(self) -> Vec<Term> {
                vec![$(self.$at.into_term()),*]
            }
        }

        impl<$($type: IntoTerm),*> IntoTerm for ($($type,)*) {
            fn into_term(self) -> Term {
                comma_term(self.into_args())
            }

            fn into_outputs(self, count: usize) -> Option<Vec<Term>> {
                Some(if count == 1 { vec![self.into_term()] } else { self.into_args() })
            }
        }

        impl<$($type: FromTerm),*> FromTerm for ($($type,)*) {
            fn from_term(term: &Term) -> Result<Self, Error> {
                let parts = tuple_parts(term, $size)?;
                Ok(($($type::from_term(parts[$at])?,)*))
            }
        }
    )*};
}

tuples! {
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
}
