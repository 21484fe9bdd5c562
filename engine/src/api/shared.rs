//! What the host gave an engine and cannot be copied with it, such as a sink or a closure. The copies take turns.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct Shared<T: ?Sized>(Arc<Turns<T>>);

struct Turns<T: ?Sized> {
    /// The thread whose turn it is, or zero.
    holder: AtomicUsize,
    value: Mutex<Box<T>>,
}

/// Ends a turn, also after a panic.
struct Turn<'a>(&'a AtomicUsize);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(0, Ordering::Relaxed);
    }
}

/// The value has itself run a copy of the engine, which wants it too.
#[derive(Debug, thiserror::Error)]
#[error("the host's code was called from within itself, through a copy of the engine")]
pub(super) struct Reentered;

fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

impl<T: ?Sized> Shared<T> {
    pub fn new(value: Box<T>) -> Shared<T> {
        Shared(Arc::new(Turns { holder: AtomicUsize::new(0), value: Mutex::new(value) }))
    }

    /// Waits for other threads, but never for its own.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Result<R, Reentered> {
        let (Turns { holder, value }, thread) = (&*self.0, this_thread());
        if holder.load(Ordering::Relaxed) == thread {
            return Err(Reentered);
        }
        let mut value = value.lock().unwrap_or_else(PoisonError::into_inner);
        holder.store(thread, Ordering::Relaxed);
        let _turn = Turn(holder);
        Ok(work(&mut value))
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Shared<T> {
        Shared(self.0.clone())
    }
}

impl Read for Shared<dyn Read + Send> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.with(|source| source.read(bytes)).map_err(io::Error::other)?
    }
}

impl Write for Shared<dyn Write + Send> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with(|sink| sink.write_all(bytes)).map_err(io::Error::other)?
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|sink| sink.flush()).map_err(io::Error::other)?
    }
}
