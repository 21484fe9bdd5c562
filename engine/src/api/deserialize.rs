//! Terms and answers into the host's own types, through `serde`.

use super::convert::tuple_parts;
use super::error::Place;
use super::{Answer, Atom, Error, FromTerm, Term};
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use std::fmt;

impl Answer {
    /// Makes a struct or a map of the variables' values; see [`Term::deserialize`] for how each is read. A field takes
    /// the variable of the same name, whatever its capitals and underscores. Needs the `serde` feature.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Trip {
    ///     stops: Vec<String>,
    ///     total_km: u32,
    /// }
    ///
    /// let answer = tamm::Engine::new().once("Stops = [tartu, valga], TotalKm is 186 + 86")?.unwrap();
    /// let trip: Trip = answer.deserialize()?;
    /// assert_eq!((trip.stops.len(), trip.total_km), (2, 272));
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn deserialize<'de, T: Deserialize<'de>>(&'de self) -> Result<T, Error> {
        T::deserialize(Variables(self)).map_err(Error::from)
    }
}

impl Term {
    /// Makes any type that `serde` can. Needs the `serde` feature.
    ///
    /// Numbers, text, lists, tuples and options are read as [`FromTerm`] reads them. A map takes a list of `Key-Value`,
    /// `Key=Value` or `key(Value)`. A struct takes such a list, or a compound term with an argument for each field. An
    /// enum takes an atom or a compound term with the name of a variant, whatever its capitals and underscores.
    pub fn deserialize<'de, T: Deserialize<'de>>(&'de self) -> Result<T, Error> {
        T::deserialize(Value(self)).map_err(Error::from)
    }
}

impl<'de> Deserialize<'de> for Atom {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Atom, D::Error> {
        String::deserialize(deserializer).map(Atom::new)
    }
}

/// Keeps `serde`'s traits off the public error, and gathers its place on the way out.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub(super) struct Failure {
    error: Box<Error>,
    variable: String,
    path: String,
}

impl Failure {
    pub fn within(mut self, step: impl fmt::Display) -> Failure {
        self.path = format!("{step}{}", self.path);
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error: Box::new(error), variable: String::new(), path: String::new() }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        failure.error.at(Place::new(&failure.variable, &failure.path))
    }
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Failure {
        Error::Deserialize(message.to_string()).into()
    }
}

type Made<'de, V> = Result<<V as Visitor<'de>>::Value, Failure>;

/// The one of Rust's `names` that a Prolog name stands for, or else the name itself.
fn known_as<'de>(name: &'de str, names: &'static [&'static str]) -> &'de str {
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let exact = names.iter().find(|own| **own == name);
    // A variable such as `_Km` is one that the query's author does not want.
    let alike = || names.iter().find(|own| !name.starts_with('_') && letters(own) == letters(name));
    exact.or_else(alike).map_or(name, |own| own)
}

fn text(term: &Term) -> Result<&str, Error> {
    match term {
        Term::Atom(atom) => Ok(atom.as_str()),
        Term::String(text) => Ok(text),
        _ => Err(Error::expected("text", term)),
    }
}

/// Goes a level down into a term. The recursion is `serde`'s and the host's, with frames of any size, so the stack
/// grows when it runs short.
pub(super) fn descend<T>(level: impl FnOnce() -> T) -> T {
    /// Enough for a level, and to drop the deepest term.
    const LEAST_ROOM: usize = 384 << 10;
    const SEGMENT_BYTES: usize = 4 << 20;
    stacker::maybe_grow(LEAST_ROOM, SEGMENT_BYTES, level)
}

/// Hands out the parts of a term, and has `place` say of an error which part it is in.
struct Placed<Parts, F> {
    parts: Parts,
    taken: usize,
    place: F,
}

impl<Parts, F: Fn(Failure, usize) -> Failure> Placed<Parts, F> {
    fn count<T>(&mut self, outcome: Result<T, Failure>) -> Result<T, Failure> {
        self.taken += 1;
        outcome.map_err(|failure| (self.place)(failure, self.taken - 1))
    }
}

impl<'de, Parts, F> de::SeqAccess<'de> for Placed<Parts, F>
where
    Parts: de::SeqAccess<'de, Error = Failure>,
    F: Fn(Failure, usize) -> Failure,
{
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        let element = self.parts.next_element_seed(seed);
        self.count(element)
    }

    fn size_hint(&self) -> Option<usize> {
        self.parts.size_hint()
    }
}

impl<'de, Parts, F> de::MapAccess<'de> for Placed<Parts, F>
where
    Parts: de::MapAccess<'de, Error = Failure>,
    F: Fn(Failure, usize) -> Failure,
{
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        self.parts.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        let value = self.parts.next_value_seed(seed);
        self.count(value)
    }
}

/// `fields` names the items, if they have names.
fn sequence<'de, V: Visitor<'de>>(
    items: impl IntoIterator<Item = &'de Term>,
    fields: &[&str],
    visitor: V,
) -> Made<'de, V> {
    let mut items = SeqDeserializer::new(items.into_iter().map(Value));
    let place = |failure: Failure, at: usize| match fields.get(at) {
        Some(field) => failure.within(format_args!(".{field}")),
        None => failure.within(format_args!("[{at}]")),
    };
    let made = descend(|| visitor.visit_seq(Placed { parts: &mut items, taken: 0, place }))?;
    items.end().map(|()| made)
}

/// `variables` has the one that each entry is the value of, if they are an answer's.
fn by_name<'de, V: Visitor<'de>>(entries: &[(&'de str, &'de Term)], variables: &[&str], visitor: V) -> Made<'de, V> {
    let place = |failure: Failure, at: usize| {
        let variable = variables.get(at).copied().unwrap_or_default().into();
        Failure { variable, ..failure.within(format_args!(".{}", entries[at].0)) }
    };
    map(entries.iter().map(|&(name, value)| (BorrowedStrDeserializer::new(name), Value(value))), place, visitor)
}

fn map<'de, V: Visitor<'de>>(
    entries: impl IntoIterator<Item = (impl IntoDeserializer<'de, Failure>, impl IntoDeserializer<'de, Failure>)>,
    place: impl Fn(Failure, usize) -> Failure,
    visitor: V,
) -> Made<'de, V> {
    let mut entries = MapDeserializer::new(entries.into_iter());
    let made = descend(|| visitor.visit_map(Placed { parts: &mut entries, taken: 0, place }))?;
    entries.end().map(|()| made)
}

/// The entries of a list of `Key-Value` or `Key=Value`.
fn pairs(term: &Term) -> Option<Vec<(&Term, &Term)>> {
    let Term::List(items) = term else { return None };
    let entries = items.iter().map(|item| match item {
        Term::Compound(name, args) if let ("-" | "=", [key, value]) = (name.as_str(), &args[..]) => Some((key, value)),
        _ => None,
    });
    entries.collect()
}

/// The entries of a list whose keys are names.
fn named<'de>(term: &'de Term, fields: &'static [&'static str]) -> Result<Vec<(&'de str, &'de Term)>, Error> {
    let Term::List(items) = term else { return Err(Error::expected("list", term)) };
    let entries = items.iter().map(|item| match item {
        Term::Compound(name, args) => match (name.as_str(), &args[..]) {
            ("-" | "=", [key, value]) => Ok((known_as(text(key)?, fields), value)),
            (key, [value]) => Ok((known_as(key, fields), value)),
            _ => Err(Error::expected("pair", item)),
        },
        _ => Err(Error::expected("pair", item)),
    });
    entries.collect()
}

struct Variables<'de>(&'de Answer);

impl<'de> Variables<'de> {
    /// Only a variable that is wanted needs to have a value that could be taken out of the engine.
    fn visit<V: Visitor<'de>>(self, key: impl Fn(&'de str) -> Option<&'de str>, visitor: V) -> Made<'de, V> {
        let (mut entries, mut variables) = (Vec::new(), Vec::new());
        for (name, value) in self.0.names.iter().zip(&self.0.values) {
            if let Some(key) = key(name) {
                entries.push((key, value.as_ref().ok_or(Error::TermTooComplex)?));
                variables.push(name.as_str());
            }
        }
        by_name(&entries, &variables, visitor)
    }
}

impl<'de> Deserializer<'de> for Variables<'de> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        self.visit(Some, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &'static [&'static str], visitor: V) -> Made<'de, V> {
        self.visit(|name| Some(known_as(name, fields)).filter(|field| fields.contains(field)), visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Made<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Value<'de>(&'de Term);

impl<'de> IntoDeserializer<'de, Failure> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! converted {
    ($($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
            visitor.$visit(FromTerm::from_term(self.0)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Failure;

    /// A compound term is a map from its name to its arguments.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        match self.0 {
            Term::Var(_) => visitor.visit_none(),
            Term::Integer(value) => visitor.visit_i64(*value),
            Term::BigInt(_) if let Ok(value) = u64::from_term(self.0) => visitor.visit_u64(value),
            Term::BigInt(_) => self.deserialize_i128(visitor),
            Term::Float(value) => visitor.visit_f64(*value),
            Term::Atom(_) if let Ok(value) = bool::from_term(self.0) => visitor.visit_bool(value),
            Term::Atom(_) | Term::String(_) => self.deserialize_str(visitor),
            Term::List(items) => sequence(items, &[], visitor),
            Term::Compound(name, args) => {
                let entry = (BorrowedStrDeserializer::new(name.as_str()), SeqDeserializer::new(args.iter().map(Value)));
                map([entry], |failure, _| failure.within(format_args!(".{name}")), visitor)
            }
        }
    }

    converted! {
        deserialize_bool visit_bool, deserialize_f32 visit_f32, deserialize_f64 visit_f64,
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32, deserialize_i64 visit_i64,
        deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_i128 visit_i128, deserialize_u128 visit_u128, deserialize_string visit_string,
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        visitor.visit_borrowed_str(text(self.0)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        if let Term::Var(_) = self.0 { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Made<'de, V> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Made<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, size: usize, visitor: V) -> Made<'de, V> {
        sequence(tuple_parts(self.0, size)?, &[], visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, size: usize, visitor: V) -> Made<'de, V> {
        self.deserialize_tuple(size, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Made<'de, V> {
        let Some(pairs) = pairs(self.0) else { return by_name(&named(self.0, &[])?, &[], visitor) };
        let place = |failure: Failure, at: usize| failure.within(format_args!("[{}]", pairs[at].0));
        map(pairs.iter().map(|&(key, value)| (Value(key), Value(value))), place, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &'static [&'static str], visitor: V) -> Made<'de, V> {
        match self.0 {
            Term::List(_) => by_name(&named(self.0, fields)?, &[], visitor),
            _ => sequence(tuple_parts(self.0, fields.len())?, fields, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: &'static [&'static str], visitor: V) -> Made<'de, V> {
        let (name, args) = match self.0 {
            Term::Compound(name, args) => (name.as_str(), &args[..]),
            other => (text(other)?, &[][..]),
        };
        visitor.visit_enum(Variant { name: known_as(name, variants), args })
    }

    forward_to_deserialize_any! { char bytes byte_buf seq identifier }
}

struct Variant<'de> {
    name: &'de str,
    args: &'de [Term],
}

impl<'de> Variant<'de> {
    fn args(&self, count: usize) -> Result<&'de [Term], Failure> {
        let (name, found) = (self.name, self.args.len());
        let complaint = || de::Error::custom(format!("expected {name}/{count}, found {name}/{found}"));
        (found == count).then_some(self.args).ok_or_else(complaint)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Failure;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Failure> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Failure>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Failure;

    fn unit_variant(self) -> Result<(), Failure> {
        self.args(0).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Failure> {
        descend(|| seed.deserialize(Value(&self.args(1)?[0])))
    }

    fn tuple_variant<V: Visitor<'de>>(self, size: usize, visitor: V) -> Made<'de, V> {
        sequence(self.args(size)?, &[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Made<'de, V> {
        sequence(self.args(fields.len())?, fields, visitor)
    }
}
