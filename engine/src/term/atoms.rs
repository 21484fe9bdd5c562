//! The atom table. An atom is reclaimed when no term mentions it, unless it is pinned.

use super::stir;
use compact_str::CompactString;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct Atom(pub u32);

macro_rules! known_atoms {
    ($($(#[$condition:meta])? $name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($(#[$condition])? $name),* }
        $($(#[$condition])? pub const $name: Atom = Atom(Known::$name as u32);)*
        const KNOWN: &[&str] = &[$($(#[$condition])? $text),*];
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
    GOAL = "goal",
    INTERPRETER = "interpreter",
    USER = "user",
    SYSTEM = "system",
    VAR = "$VAR",
    END_OF_FILE = "end_of_file",
    ATT = "att",
    STREAM = "$stream",
    CLAUSE_REF = "$clause",
    INF = "inf",
    ANSWER = "$answer",
    #[cfg(feature = "clpfd")]
    SUP = "sup",
    #[cfg(feature = "clpfd")]
    TIMES = "*",
    #[cfg(feature = "clpfd")]
    CLPFD = "clpfd",
    #[cfg(feature = "clpfd")]
    CONSTRAINT = "$constraint",
    TERM_EXPANSION = "term_expansion",
    GOAL_EXPANSION = "goal_expansion",
    AUTOLOAD = "$autoload",
    DOLLAR = "$",
    NOT_DET = "$not_det",
    TRANSPARENT = "$transparent",
    WAKE = "$wake",
    WATCH = "$watch",
}

/// What an atom costs beside its text: its entry, its hash slot and the allocator's share.
const OVERHEAD: usize = 80;
const FIRST_SWEEP_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Free,
    Transient,
    Pinned,
}

/// A short text itself, or the hash of a longer one. Most lookups need nothing else, and so never leave the table.
#[derive(Clone, Copy, PartialEq)]
struct Signature {
    /// Words of four bytes keep an entry of the table small.
    words: [u32; 4],
    length: u32,
}

impl Signature {
    const EXACT: usize = 16;

    #[inline]
    fn of(text: &str) -> Signature {
        let bytes = text.as_bytes();
        // The two ends overlap, and with the length they give every byte.
        let (front, back) = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if bytes.len() > Signature::EXACT => (FxBuildHasher.hash_one(text), 0),
            (Some(&front), Some(&back)) => (u64::from_le_bytes(front), u64::from_le_bytes(back)),
            _ => (bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)), 0),
        };
        let words = [front as u32, (front >> 32) as u32, back as u32, (back >> 32) as u32];
        Signature { words, length: bytes.len().min(Signature::EXACT + 1) as u32 }
    }

    #[inline]
    fn hash(self) -> u64 {
        let [a, b, c, d] = self.words.map(u64::from);
        stir(stir(u64::from(self.length) ^ (b << 32 | a)) ^ (d << 32 | c))
    }
}

#[derive(Clone)]
pub struct Atoms {
    texts: Vec<CompactString>,
    lives: Vec<Life>,
    table: HashTable<(Signature, u32)>,
    free: Vec<u32>,
    bytes: usize,
    sweep_at: usize,
}

impl Atoms {
    pub fn new() -> Atoms {
        let texts: Vec<CompactString> = KNOWN.iter().map(|&text| CompactString::const_new(text)).collect();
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
        self.find(text, signature).unwrap_or_else(|| self.add(text, signature))
    }

    pub fn contains(&self, text: &str) -> bool {
        self.find(text, Signature::of(text)).is_some()
    }

    #[inline(always)]
    fn find(&self, text: &str, signature: Signature) -> Option<Atom> {
        let is_it = |&(own, index): &(Signature, u32)| {
            own == signature && (text.len() <= Signature::EXACT || self.texts[index as usize] == text)
        };
        self.table.find(signature.hash(), is_it).map(|&(_, index)| Atom(index))
    }

    #[inline(never)]
    fn add(&mut self, text: &str, signature: Signature) -> Atom {
        let index = self.free.pop().unwrap_or_else(|| {
            self.texts.push("".into());
            self.lives.push(Life::Free);
            self.texts.len() as u32 - 1
        });
        self.texts[index as usize] = text.into();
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

    pub fn count(&self) -> usize {
        self.table.len()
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
    pub(super) fn sweep(&mut self, used: &[bool], scanned: usize) {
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
