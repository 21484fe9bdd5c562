//! The host's own types into terms, through `serde`.

use super::deserialize::{Failure, descend};
use super::{Atom, Error, IntoTerm, Term};
use heck::ToSnakeCase;
use serde::ser::{self, Serialize, Serializer};

/// The name under which an [`Atom`] goes to a serializer. Any but ours sees a plain string.
const ATOM: &str = "$tamm::Atom";

impl Term {
    /// Makes a term of any type that `serde` can, which [`deserialize`](Term::deserialize) reads back. Needs the
    /// `serde` feature.
    ///
    /// Numbers, text, lists, tuples and options go as in [`IntoTerm`]: a `String` is a string, an [`Atom`] is an atom,
    /// and `None` is a variable. A struct or a variant is a compound term with an argument for each field, or an atom
    /// if it is a unit. A name with a capital goes into snake case, also one from `rename`. A newtype struct is its
    /// field alone. A map is a list of `Key-Value`, and so is a struct with a `flatten` field.
    ///
    /// A field that `skip_serializing_if` leaves out is a variable, but one marked `skip` has no argument.
    ///
    /// ```
    /// #[derive(serde::Serialize)]
    /// struct BusStop {
    ///     town: tamm::Atom,
    ///     sign: String,
    ///     lines: Vec<u8>,
    /// }
    ///
    /// let stop = BusStop { town: tamm::Atom::new("elva"), sign: "Jaam".into(), lines: vec![4, 7] };
    /// assert_eq!(tamm::Term::serialize(&stop)?.to_string(), r#"bus_stop(elva,"Jaam",[4,7])"#);
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn serialize(value: &(impl Serialize + ?Sized)) -> Result<Term, Error> {
        value.serialize(Maker { depth: 0 }).map_err(Error::from)
    }
}

impl Serialize for Atom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(ATOM, self.as_str())
    }
}

impl ser::Error for Failure {
    fn custom<T: std::fmt::Display>(message: T) -> Failure {
        Error::Serialize(message.to_string()).into()
    }
}

type Made = Result<Term, Failure>;

/// `OnFoot` is `on_foot`. What is not spelt as a Rust type has been renamed by the host, and stays.
fn prolog_name(name: &str) -> String {
    let is_type_name = name.starts_with(char::is_uppercase) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_type_name { name.to_snake_case() } else { name.into() }
}

#[derive(Clone, Copy)]
struct Maker {
    depth: usize,
}

impl Maker {
    fn begin(self, shape: Shape) -> Result<Parts, Failure> {
        if self.depth >= Term::MAX_DEPTH {
            return Err(Error::TermTooComplex.into());
        }
        Ok(Parts { shape, terms: Vec::new(), maker: Maker { depth: self.depth + 1 } })
    }
}

macro_rules! converted {
    ($($method:ident $type:ty,)*) => {$(
        fn $method(self, value: $type) -> Made {
            Ok(value.into_term())
        }
    )*};
}

impl Serializer for Maker {
    type Ok = Term;
    type Error = Failure;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    converted! {
        serialize_bool bool, serialize_f32 f32, serialize_f64 f64, serialize_str &str, serialize_bytes &[u8],
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    fn serialize_char(self, value: char) -> Made {
        Ok(Term::atom(value))
    }

    fn serialize_none(self) -> Made {
        Ok(Term::Var(Term::ANONYMOUS))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Made {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Made {
        Ok(().into_term())
    }

    fn serialize_unit_struct(self, name: &'static str) -> Made {
        Ok(Term::atom(prolog_name(name)))
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Made {
        self.serialize_unit_struct(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Made {
        Ok(match value.serialize(self)? {
            Term::String(text) if name == ATOM => Term::atom(text),
            term => term,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, name: &'static str, value: &T) -> Made {
        let mut parts = self.begin(Shape::Compound(name))?;
        parts.add(value)?;
        Ok(parts.finish())
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Failure> {
        self.begin(Shape::List)
    }

    /// A comma term has at least two parts.
    fn serialize_tuple(self, size: usize) -> Result<Parts, Failure> {
        self.begin(if size < 2 { Shape::List } else { Shape::Tuple })
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Parts, Failure> {
        self.begin(Shape::Compound(name))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Result<Parts, Failure> {
        self.begin(Shape::Compound(name))
    }

    /// Its keys and values are two levels down.
    fn serialize_map(self, _: Option<usize>) -> Result<Parts, Failure> {
        Maker { depth: self.depth + 1 }.begin(Shape::List)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Parts, Failure> {
        self.begin(Shape::Compound(name))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Result<Parts, Failure> {
        self.begin(Shape::Compound(name))
    }
}

enum Shape {
    List,
    Tuple,
    Compound(&'static str),
}

struct Parts {
    shape: Shape,
    terms: Vec<Term>,
    maker: Maker,
}

impl Parts {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Failure> {
        self.terms.push(descend(|| value.serialize(self.maker))?);
        Ok(())
    }

    fn finish(self) -> Term {
        match self.shape {
            Shape::List => Term::List(self.terms),
            Shape::Tuple => super::convert::comma_term(self.terms),
            Shape::Compound(name) => Term::Compound(Atom::new(prolog_name(name)), self.terms),
        }
    }
}

macro_rules! in_order {
    ($($kind:ident $method:ident,)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Term;
            type Error = Failure;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Failure> {
                self.add(value).map_err(|failure| failure.within(format_args!("[{}]", self.terms.len())))
            }

            fn end(self) -> Made {
                Ok(self.finish())
            }
        }
    )*};
}

in_order! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

macro_rules! by_field {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Term;
            type Error = Failure;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Failure> {
                self.add(value).map_err(|failure| failure.within(format_args!(".{name}")))
            }

            /// The other fields keep their positions.
            fn skip_field(&mut self, _: &'static str) -> Result<(), Failure> {
                self.add(&None::<()>)
            }

            fn end(self) -> Made {
                Ok(self.finish())
            }
        }
    )*};
}

by_field!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Parts {
    type Ok = Term;
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Failure> {
        self.add(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Failure> {
        self.add(value)?;
        let entry = self.terms.split_off(self.terms.len().saturating_sub(2));
        self.terms.push(Term::compound("-", entry));
        Ok(())
    }

    fn end(self) -> Made {
        Ok(self.finish())
    }
}
