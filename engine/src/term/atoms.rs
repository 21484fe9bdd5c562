//! The atom table. An atom is reclaimed when no term mentions it, unless it is pinned.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::borrow::Cow;
use std::hash::BuildHasher;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct Atom(pub u32);

macro_rules! known_atoms {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($name),* }
        $(pub const $name: Atom = Atom(Known::$name as u32);)*
        const KNOWN: &[&str] = &[$($text),*];
    };
}

known_atoms! {
    NIL = "[]",
    TRUE = "true",
    FALSE = "false",
    FAIL = "fail",
    CONS = "[|]",
    COMMA = ",",
    SEMICOLON = ";",
    BAR = "|",
    ARROW = "->",
    SOFT_ARROW = "*->",
    NOT_PROVABLE = "\\+",
    NOT = "not",
    COLON = ":",
    NECK = ":-",
    QUERY = "?-",
    DCG_ARROW = "-->",
    MATCH_ARROW = "=>",
    CUT = "!",
    CURLY = "{}",
    MINUS = "-",
    PLUS = "+",
    SLASH = "/",
    INT_DIVIDE = "//",
    EQUALS = "=",
    LESS = "<",
    GREATER = ">",
    CARET = "^",
    ERROR = "error",
    CALL = "call",
    USER = "user",
    SYSTEM = "system",
    VAR = "$VAR",
    END_OF_FILE = "end_of_file",
    ATT = "att",
    STREAM = "$stream",
    CLAUSE_REF = "$clause",
    INF = "inf",
    ANSWER = "$answer",
    TERM_EXPANSION = "term_expansion",
    GOAL_EXPANSION = "goal_expansion",
}

/// What an atom costs beside its text: its entry, its hash slot and the allocator's share.
const OVERHEAD: usize = 72;
const FIRST_SWEEP_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Free,
    Transient,
    Pinned,
}

/// A short text itself, or the hash of a longer one. Most lookups need nothing else, and so never leave the table.
#[derive(Clone, Copy, PartialEq)]
struct Signature(u64);

impl Signature {
    const LONG: u64 = 1 << 63;

    #[inline]
    fn of(text: &str) -> Signature {
        Signature(match text.len() {
            length @ ..8 => text.bytes().fold(length as u64, |packed, byte| packed << 8 | u64::from(byte)),
            _ => FxBuildHasher.hash_one(text) | Signature::LONG,
        })
    }

    #[inline]
    fn hash(self) -> u64 {
        let product = u128::from(self.0) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }
}

pub struct Atoms {
    texts: Vec<Cow<'static, str>>,
    lives: Vec<Life>,
    table: HashTable<(Signature, u32)>,
    free: Vec<u32>,
    bytes: usize,
    sweep_at: usize,
}

impl Atoms {
    pub fn new() -> Atoms {
        let texts: Vec<Cow<str>> = KNOWN.iter().map(|&text| text.into()).collect();
        let mut table = HashTable::with_capacity(200);
        // The empty list stays out of the table, so that '[]' is another atom.
        for (signature, index) in KNOWN.iter().copied().map(Signature::of).zip(0..).skip(1) {
            table.insert_unique(signature.hash(), (signature, index), |entry| entry.0.hash());
        }
        let lives = vec![Life::Pinned; texts.len()];
        Atoms { texts, lives, table, free: Vec::new(), bytes: 0, sweep_at: FIRST_SWEEP_BYTES }
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        let signature = Signature::of(text);
        let is_it = |&(own, index): &(Signature, u32)| {
            own == signature && (own.0 < Signature::LONG || self.texts[index as usize] == text)
        };
        match self.table.find(signature.hash(), is_it) {
            Some(&(_, index)) => Atom(index),
            None => self.add(text, signature),
        }
    }

    #[inline(never)]
    fn add(&mut self, text: &str, signature: Signature) -> Atom {
        let index = self.free.pop().unwrap_or_else(|| {
            self.texts.push("".into());
            self.lives.push(Life::Free);
            self.texts.len() as u32 - 1
        });
        self.texts[index as usize] = text.to_owned().into();
        self.lives[index as usize] = Life::Transient;
        self.bytes += text.len() + OVERHEAD;
        self.table.insert_unique(signature.hash(), (signature, index), |entry| entry.0.hash());
        Atom(index)
    }

    /// Keeps an atom for good. Whatever stores one outside a term must pin it.
    pub fn pin(&mut self, atom: Atom) -> Atom {
        self.lives[atom.0 as usize] = Life::Pinned;
        atom
    }

    pub fn pinned(&mut self, text: &str) -> Atom {
        let atom = self.intern(text);
        self.pin(atom)
    }

    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        &self.texts[atom.0 as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = Atom> {
        self.table.iter().map(|&(_, index)| Atom(index))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// One more than the highest atom number.
    pub fn slots(&self) -> usize {
        self.texts.len()
    }

    pub fn wants_sweep(&self) -> bool {
        self.bytes > self.sweep_at
    }

    /// Frees the transient atoms that `used` leaves out. The bytes `scanned` to find that out pace the next sweep.
    pub fn sweep(&mut self, used: &[bool], scanned: usize) {
        self.table.retain(|&mut (_, index)| {
            let at = index as usize;
            let keep = used[at] || self.lives[at] == Life::Pinned;
            if !keep {
                self.bytes -= std::mem::take(&mut self.texts[at]).len() + OVERHEAD;
                self.lives[at] = Life::Free;
                self.free.push(index);
            }
            keep
        });
        self.sweep_at = self.bytes * 2 + FIRST_SWEEP_BYTES.max(scanned / 4);
    }
}
