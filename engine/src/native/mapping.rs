//! Executable memory. It is writable only until it is first run.

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

const PAGE: usize = 4096;
const CACHE_LINE: usize = 64;
/// Spreads consecutive numbers over the lines of a page.
const STRIDE: usize = 23;

pub struct Mapping {
    buffer: ExecutableBuffer,
    start: usize,
}

impl Mapping {
    /// `None` if the system refuses. `number` picks a place in the page, since pieces of code that all began at a
    /// page's start would compete for the same few lines of the cache.
    pub fn new(code: &[u8], number: usize) -> Option<Mapping> {
        let size = code.len().next_multiple_of(PAGE);
        let start = number.wrapping_mul(STRIDE) % ((size - code.len()) / CACHE_LINE + 1) * CACHE_LINE;
        let mut buffer = MutableBuffer::new(size).ok()?;
        buffer.set_len(size);
        buffer[start..][..code.len()].copy_from_slice(code);
        Some(Mapping { buffer: buffer.make_exec().ok()?, start })
    }

    pub fn address(&self, offset: usize) -> usize {
        self.buffer[self.start + offset..].as_ptr().expose_provenance()
    }

    pub fn bytes(&self) -> usize {
        self.buffer.size()
    }
}
