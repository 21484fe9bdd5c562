//! What a player prints.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The bytes that are kept. A league stores them with every game.
const CAP: usize = 2000;

/// A stream that remembers only its end. Clones share it.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Tail>>);

#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    unseen: usize,
}

impl Tail {
    fn last(&mut self, count: usize) -> String {
        let kept = self.bytes.make_contiguous();
        String::from_utf8_lossy(&kept[kept.len().saturating_sub(count)..]).into_owned()
    }
}

impl Capture {
    fn tail(&self) -> MutexGuard<'_, Tail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn text(&self) -> String {
        self.tail().last(CAP)
    }

    /// What came since the last call of this method.
    pub fn news(&self) -> String {
        let mut tail = self.tail();
        let unseen = std::mem::take(&mut tail.unseen);
        let text = tail.last(unseen);
        if unseen > CAP { format!("[{} bytes left out]\n{text}", unseen - CAP) } else { text }
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tail = self.tail();
        tail.unseen = tail.unseen.saturating_add(bytes.len());
        tail.bytes.extend(&bytes[bytes.len().saturating_sub(CAP)..]);
        let excess = tail.bytes.len().saturating_sub(CAP);
        tail.bytes.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_end_and_counts_the_rest() {
        let mut capture = Capture::default();
        write!(capture, "hello").unwrap();
        assert_eq!((capture.news(), capture.news()), ("hello".into(), String::new()));
        write!(capture, "{}end", "x".repeat(CAP + 4)).unwrap();
        assert!(capture.news().starts_with("[7 bytes left out]\nxxx"));
        assert_eq!(capture.text(), "x".repeat(CAP - 3) + "end");
    }
}
