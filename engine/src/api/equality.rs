//! Terms as keys. Neither comparing nor hashing recurses.

use super::Term;
use smallvec::{SmallVec, smallvec};
use std::hash::{Hash, Hasher};

/// A term without its parts.
#[derive(PartialEq, Hash)]
enum Node<'a> {
    Var(usize),
    Integer(i64),
    BigInt(&'a super::BigInt),
    Float(u64),
    Atom(&'a str),
    String(&'a str),
    List(usize),
    Compound(&'a str, usize),
}

impl Term {
    /// The term and all that is in it, in the order of its text.
    fn subterms(&self) -> impl Iterator<Item = &Term> {
        let mut open: SmallVec<[_; 4]> = smallvec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            loop {
                if let Some(term) = open.last_mut()?.next() {
                    open.push(term.parts().iter());
                    return Some(term);
                }
                open.pop();
            }
        })
    }

    fn node(&self) -> Node<'_> {
        match self {
            Term::Var(number) => Node::Var(*number),
            Term::Integer(value) => Node::Integer(*value),
            Term::BigInt(value) => Node::BigInt(value),
            Term::Float(value) if value.is_nan() => Node::Float(f64::NAN.to_bits()),
            Term::Float(value) if *value == 0.0 => Node::Float(0),
            Term::Float(value) => Node::Float(value.to_bits()),
            Term::Atom(name) => Node::Atom(name.as_str()),
            Term::String(text) => Node::String(text),
            Term::List(items) => Node::List(items.len()),
            Term::Compound(name, args) => Node::Compound(name.as_str(), args.len()),
        }
    }
}

/// Floats compare as in Rust, so `0.0` equals `-0.0`, except that NaN equals NaN. Variables compare by their numbers,
/// and a `BigInt` never equals an `Integer`.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.subterms().map(Term::node).eq(other.subterms().map(Term::node))
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.subterms().for_each(|term| term.node().hash(hasher));
    }
}
