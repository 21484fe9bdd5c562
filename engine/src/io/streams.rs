//! The table of open streams, and when standard output is sent on.

use super::Stream;
use super::clock::Instant;
use crate::term::{Atom, Store};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::io;
use std::time::Duration;

/// Standard output sends on so many lines one by one. A program that writes more has them sent together.
const PROMPT_LINES: u32 = 32;
/// How long standard output then keeps what has been written, which a killed program would lose.
const LONGEST_DELAY: Duration = Duration::from_millis(20);

/// A stream's number is never used again, so a closed one stays closed.
pub struct Streams {
    pub open: IndexMap<usize, Stream, FxBuildHasher>,
    next: usize,
    held_bytes: usize,
    pub input: usize,
    pub output: usize,
    /// How many more lines standard output sends on one by one.
    prompt_lines: u32,
    /// When standard output got the oldest text that it has not sent on.
    unsent_since: Option<Instant>,
}

impl Streams {
    pub const USER_INPUT: usize = 0;
    pub const USER_OUTPUT: usize = 1;
    pub const USER_ERROR: usize = 2;

    pub fn new(standard: [Stream; 3]) -> Streams {
        Streams {
            open: standard.into_iter().enumerate().collect(),
            next: 3,
            held_bytes: 0,
            input: Streams::USER_INPUT,
            output: Streams::USER_OUTPUT,
            prompt_lines: PROMPT_LINES,
            unsent_since: None,
        }
    }

    /// Uses no number that the other table has used.
    pub fn number_after(&mut self, other: &Streams) {
        self.next = other.next;
    }

    pub fn add(&mut self, stream: Stream) -> usize {
        self.held_bytes += stream.held().len();
        self.open.insert(self.next, stream);
        self.next += 1;
        self.next - 1
    }

    /// Does to an open stream what may change the text that it holds, and keeps the count of that true.
    pub fn change<T>(&mut self, id: usize, work: impl FnOnce(&mut Stream) -> T) -> T {
        let stream = &mut self.open[&id];
        let before = stream.held().len();
        let result = work(stream);
        self.held_bytes = self.held_bytes + stream.held().len() - before;
        result
    }

    /// The standard streams stay open.
    pub fn remove(&mut self, id: usize) -> Option<Stream> {
        let stream = (id > Streams::USER_ERROR).then(|| self.open.swap_remove(&id)).flatten()?;
        self.held_bytes -= stream.held().len();
        if self.input == id {
            self.input = Streams::USER_INPUT;
        }
        if self.output == id {
            self.output = Streams::USER_OUTPUT;
        }
        Some(stream)
    }

    /// Makes these the current input and output, or the standard ones if they have been closed.
    pub fn select(&mut self, (input, output): (usize, usize)) {
        self.input = if self.open.contains_key(&input) { input } else { Streams::USER_INPUT };
        self.output = if self.open.contains_key(&output) { output } else { Streams::USER_OUTPUT };
    }

    pub fn aliased(&self, alias: Atom) -> Option<usize> {
        self.open.iter().rev().find(|(_, stream)| stream.aliases.contains(&alias)).map(|(&id, _)| id)
    }

    /// After a write to standard output.
    pub fn pass_on(&mut self, text: &str) -> io::Result<()> {
        if self.prompt_lines > 0 && text.contains('\n') {
            (self.prompt_lines, self.unsent_since) = (self.prompt_lines - 1, None);
            return self.open[Streams::USER_OUTPUT].flush();
        }
        self.unsent_since.get_or_insert_with(Instant::now);
        Ok(())
    }

    #[inline]
    pub fn flush_if_due(&mut self) {
        if self.unsent_since.is_some_and(|since| since.elapsed() > LONGEST_DELAY) {
            self.flush_user_output();
        }
    }

    /// A failure shows again at a later write or flush, where it can be raised.
    pub fn flush_user_output(&mut self) {
        (self.prompt_lines, self.unsent_since) = (PROMPT_LINES, None);
        let _ = self.open[Streams::USER_OUTPUT].flush();
    }
}

impl Store for Streams {
    fn bytes(&self) -> usize {
        self.open.len() * size_of::<Stream>() + self.held_bytes
    }
}
