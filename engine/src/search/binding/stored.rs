//! The positions, moves and keys of a game: each packed on its own, since a game search soon drops most of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::packing::{pack, unpack};
use crate::term::{Cell, Heap};

const SHORT: usize = 30;
/// What a long term costs beside its bytes: two blocks of the allocator.
const OVERHEAD: usize = 64;

#[derive(Clone)]
pub enum Stored {
    Short(u8, [u8; SHORT]),
    Long(Arc<Counted>),
}

/// Bytes that count towards the memory limit for as long as they live.
pub struct Counted {
    bytes: Box<[u8]>,
    total: Arc<AtomicUsize>,
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes.len() + OVERHEAD, Relaxed);
    }
}

impl Stored {
    pub fn load(&self, heap: &mut Heap) -> Cell {
        unpack(heap, self.bytes())
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Stored::Short(length, bytes) => &bytes[..usize::from(*length)],
            Stored::Long(counted) => &counted.bytes,
        }
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Stored) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for Stored {}

impl Hash for Stored {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.bytes());
    }
}

#[derive(Default)]
pub struct Storer {
    buffer: Vec<u8>,
    total: Arc<AtomicUsize>,
}

impl Storer {
    pub fn store(&mut self, heap: &mut Heap, term: Cell) -> Stored {
        self.buffer.clear();
        pack(heap, term, &mut self.buffer);
        let length = self.buffer.len();
        if length <= SHORT {
            let mut bytes = [0; SHORT];
            bytes[..length].copy_from_slice(&self.buffer);
            return Stored::Short(length as u8, bytes);
        }
        self.total.fetch_add(length + OVERHEAD, Relaxed);
        Stored::Long(Arc::new(Counted { bytes: self.buffer[..].into(), total: self.total.clone() }))
    }

    /// What the living terms hold beyond their own size.
    pub fn bytes(&self) -> usize {
        self.total.load(Relaxed)
    }
}
