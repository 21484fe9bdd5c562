//! The positions, moves and keys of a game: each packed on its own, since a game search soon drops most of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::term::packing::{pack, unpack};
use crate::term::{Cell, Heap};

const SHORT: usize = 30;
/// What a long term costs beside its bytes: two blocks of the allocator.
const OVERHEAD: usize = 64;

#[derive(Clone)]
pub enum Packed {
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

impl Packed {
    pub fn load(&self, heap: &mut Heap) -> Cell {
        unpack(heap, self.bytes())
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Packed::Short(length, bytes) => &bytes[..usize::from(*length)],
            Packed::Long(counted) => &counted.bytes,
        }
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Packed) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for Packed {}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.bytes());
    }
}

#[derive(Default)]
pub struct Packer {
    buffer: Vec<u8>,
    total: Arc<AtomicUsize>,
}

impl Packer {
    pub fn pack(&mut self, heap: &mut Heap, term: Cell) -> Packed {
        self.buffer.clear();
        pack(heap, term, &mut self.buffer);
        let length = self.buffer.len();
        if length <= SHORT {
            let mut bytes = [0; SHORT];
            bytes[..length].copy_from_slice(&self.buffer);
            return Packed::Short(length as u8, bytes);
        }
        self.total.fetch_add(length + OVERHEAD, Relaxed);
        Packed::Long(Arc::new(Counted { bytes: self.buffer[..].into(), total: self.total.clone() }))
    }

    /// What the living terms hold beyond their own size.
    pub fn bytes(&self) -> usize {
        self.total.load(Relaxed)
    }
}
