//! What a table needs only while it gains answers: a way to find repeats, and how true each answer is.

use super::agenda::Agenda;
use super::modes::Mode;
use super::tables::Table;
use super::terms::{Terms, hash_of, spread};
use super::well_founded::Truth;
use crate::term::Cell;
use hashbrown::HashTable;

/// So few answers are found by looking at each.
const MOST_SCANNED: u32 = 8;

pub struct Draft {
    /// Two answers are the same one if so many of their values are equal.
    key_width: u32,
    /// The answers before this one may have been given to a consumer.
    pub consumed: u32,
    agenda: Option<Box<Agenda>>,
    index: HashTable<u32>,
    /// An answer that has been replaced is false, and one that rests on delays is undefined. Those past the end are
    /// true.
    truths: Vec<Truth>,
}

impl Draft {
    pub fn new(key_width: usize, modes: &[Mode]) -> Draft {
        let agenda = (key_width > 0 && matches!(modes, [Mode::Min])).then(Box::default);
        Draft { key_width: key_width as u32, consumed: 0, agenda, index: HashTable::new(), truths: Vec::new() }
    }

    /// The answer that a consumer gets after so many others.
    #[inline]
    pub fn consume(&mut self, table: &Table, terms: &Terms, place: u32) -> u32 {
        let Some(agenda) = &mut self.agenda else {
            self.consumed = self.consumed.max(place + 1);
            return place;
        };
        self.consumed = table.count;
        agenda.answer_at(place, table.count, |answer| terms.cost(table.answer(answer)[self.key_width as usize]))
    }

    #[inline]
    pub fn truth(&self, answer: u32) -> Truth {
        self.truths.get(answer as usize).copied().unwrap_or(Truth::True)
    }

    #[inline]
    pub fn set_truth(&mut self, answer: u32, truth: Truth) {
        if truth != self.truth(answer) {
            self.truths.resize(self.truths.len().max(answer as usize + 1), Truth::True);
            self.truths[answer as usize] = truth;
        }
    }

    #[inline]
    fn key<'a>(&self, row: &'a [Cell]) -> &'a [Cell] {
        &row[..self.key_width as usize]
    }

    #[inline]
    fn hash(&self, row: &[Cell]) -> u64 {
        spread(hash_of(0, self.key(row)))
    }

    #[inline]
    pub fn find(&self, table: &Table, row: &[Cell]) -> Option<u32> {
        // Rows are too short to repay a call of `memcmp`.
        let is_same = |&answer: &u32| self.key(row).iter().zip(table.answer(answer)).all(|(new, old)| new == old);
        if table.count <= MOST_SCANNED {
            // Of those with one key, only the last has not been replaced.
            (0..table.count).rfind(is_same)
        } else {
            self.index.find(self.hash(row), is_same).copied()
        }
    }

    /// Adds an answer after the others, in place of the one with its key if there is one.
    #[inline]
    pub fn push(&mut self, table: &mut Table, row: &[Cell], replaced: Option<u32>) -> u32 {
        let (answer, hash) = (table.count, self.hash(row));
        table.cells.extend_from_slice(row);
        table.count += 1;
        if let Some(old) = replaced {
            self.set_truth(old, Truth::False);
            if let Some(entry) = self.index.find_mut(hash, |&own| own == old) {
                *entry = answer;
                return answer;
            }
        }
        if self.index.len() < self.index.capacity() {
            self.index.insert_unique(hash, answer, |_| unreachable!("the index has room"));
        } else if table.count > MOST_SCANNED {
            self.rebuild_index(table);
        }
        answer
    }

    /// Reading the answers in order is faster than letting the index grow, and needs no room for both indexes.
    #[cold]
    fn rebuild_index(&mut self, table: &Table) {
        self.index = HashTable::new();
        let mut index = HashTable::with_capacity(table.count as usize * 3 / 2);
        for answer in (0..table.count).filter(|&answer| self.truth(answer) != Truth::False) {
            index.insert_unique(self.hash(table.answer(answer)), answer, |_| unreachable!("the index has room"));
        }
        self.index = index;
    }

    /// Leaves the table with its true answers, and then its undefined ones.
    #[inline]
    pub fn finish(&self, table: &mut Table) {
        table.true_count = table.count;
        if self.truths.is_empty() {
            return;
        }
        let answers_that_are = |truth| (0..table.count).filter(move |&answer| self.truth(answer) == truth);
        let kept = answers_that_are(Truth::True).chain(answers_that_are(Truth::Undefined));
        let rows = kept.clone().flat_map(|answer| table.answer(answer));
        let cells = table.call().iter().chain(rows).copied().collect();
        (table.true_count, table.count) = (answers_that_are(Truth::True).count() as u32, kept.count() as u32);
        table.cells = cells;
    }
}
