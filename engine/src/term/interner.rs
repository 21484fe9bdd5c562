//! Terms that are each packed once, off the heap, and known by their number.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::packing::{pack, show_cells, unpack};
use super::{Cell, Heap, Store};

type Id = u32;

#[derive(Default)]
pub struct Interner {
    /// The terms, end to end.
    packed: Vec<u8>,
    starts: Vec<usize>,
    /// Each entry keeps its hash, so that growing does not read the terms again.
    ids: HashTable<(Id, u32)>,
    /// Once `ids` outgrows the processor's cache, the newest of its entries by hash. Most repeats are of those.
    recent: Vec<(Id, u32)>,
}

const RECENT: usize = 1 << 16;
/// No term has this hash, which is too large for a short one and lacks the mark of a long one.
const VACANT: (Id, u32) = (0, LONG - 1);

impl Interner {
    pub fn len(&self) -> Id {
        self.starts.len() as Id
    }

    /// The number of a term, which its variants share, and whether it is sure to be ground and finite.
    #[inline]
    pub fn add(&mut self, heap: &mut Heap, term: Cell) -> (Id, bool) {
        let start = self.packed.len();
        let is_plain = pack(heap, term, &mut self.packed);
        (self.number_last(start), is_plain)
    }

    /// Keeps the bytes from `start` on as a new term, unless they repeat an old one.
    fn number_last(&mut self, start: usize) -> Id {
        let (old, new) = self.packed.split_at(start);
        let hash = hash(new);
        // No packed term is the beginning of another.
        let is_same = |&(id, known): &(Id, u32)| {
            known == hash && (hash < LONG || old[self.starts[id as usize]..].starts_with(new))
        };
        let recent = self.recent.get(recent_slot(hash)).filter(|entry| is_same(entry));
        if let Some(&(id, _)) = recent.or_else(|| self.ids.find(spread(hash), is_same)) {
            self.packed.truncate(start);
            return id;
        }
        let id = self.len();
        self.starts.push(start);
        self.ids.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        if id as usize >= RECENT {
            self.recent.resize(RECENT, VACANT);
            self.recent[recent_slot(hash)] = (id, hash);
        }
        id
    }

    #[inline]
    pub fn load(&self, heap: &mut Heap, id: Id) -> Cell {
        unpack(heap, &self.packed[self.starts[id as usize]..])
    }

    #[inline]
    pub fn forget_from(&mut self, first: Id) {
        while self.len() > first
            && let Some(start) = self.starts.pop()
        {
            let (id, hash) = (self.len(), hash(&self.packed[start..]));
            if let Ok(entry) = self.ids.find_entry(spread(hash), |&(known, _)| known == id) {
                entry.remove();
            }
            if let Some(entry) = self.recent.get_mut(recent_slot(hash)) {
                *entry = VACANT;
            }
            self.packed.truncate(start);
        }
    }
}

impl Store for Interner {
    fn bytes(&self) -> usize {
        self.packed.len() + size_of_val(&self.starts[..]) + size_of_val(&self.recent[..]) + self.ids.allocation_size()
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        show_cells(&self.packed, visit);
        true
    }
}

/// Set in the hash of a term that is too long to be its own hash. Most moves are short, and need no comparing.
const LONG: u32 = 1 << 31;

#[inline]
fn hash(bytes: &[u8]) -> u32 {
    if bytes.len() < size_of::<u32>() {
        return bytes.iter().rfold(0, |hash, &byte| hash << 8 | u32::from(byte));
    }
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32 | LONG
}

fn recent_slot(hash: u32) -> usize {
    (spread(hash) >> 32) as usize % RECENT
}

/// The table uses both the lowest and the highest bits.
fn spread(hash: u32) -> u64 {
    let product = u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}
