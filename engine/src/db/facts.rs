//! Finding all the matches of a call at once, where every clause is a fact of constants and few can match.

use super::Clauses;
use super::index::{Chain, Key, Link};
use super::sieve::Sieve;
use crate::term::Cell;
use smallvec::SmallVec;

/// So many clauses are simply read, be they a whole table or a bucket of its index.
const MOST_READ: u32 = 8;
const MOST_MATCHES: usize = 64;
/// Wider facts are rarely a board, and would make a big sieve.
const MOST_ARGUMENTS: usize = 8;

/// The slots of facts, in order.
pub type Matches = SmallVec<[u32; MOST_MATCHES]>;

/// Whether a clause's record is that of a fact of constants.
#[inline]
pub(super) fn is_row(cells: &[Cell], arity: usize) -> bool {
    cells.len() == arity + 1 && cells[arity] == Cell::TRUE && cells.iter().all(|cell| cell.is_immediate())
}

impl Clauses {
    #[inline(always)]
    pub fn are_rows(&self) -> bool {
        self.rows == self.len() && self.arity <= MOST_ARGUMENTS
    }

    /// For rows.
    #[inline(always)]
    pub fn lacks_sieve(&self) -> bool {
        self.sieve.is_none() && (MOST_READ as usize + 1..=Sieve::MOST_FACTS).contains(&self.len())
    }

    #[cold]
    pub fn make_sieve(&mut self) {
        let mut sieve = Box::new(Sieve::new(self.arity, self.len()));
        self.iter().for_each(|(slot, clause)| _ = sieve.insert(clause.record.cells(), slot, false));
        self.sieve = Some(sieve);
    }

    /// Adds the rows that have the constants of these followed arguments. Says false if there may be too many.
    #[inline(always)]
    pub fn find_rows(&self, args: &[Cell], matches: &mut Matches) -> bool {
        let mut consider = |slot: u32| {
            let clause = self.get(slot);
            let has_constants = || args.iter().zip(clause.record.cells()).all(|(arg, own)| arg == own || arg.is_var());
            let is_full = matches.len() == MOST_MATCHES;
            if !is_full && clause.is_alive_in(self.generation) && has_constants() {
                matches.push(slot);
            }
            !is_full
        };
        if let Some(sieve) = &self.sieve {
            return sieve.candidates(args).all(consider);
        }
        let Some((chain, links)) = self.short_chain(args) else { return false };
        let mut slot = chain.first;
        for read in 1..=chain.len {
            consider(slot);
            // The last link is not read, which in a big table spares a miss of the cache.
            slot = if read < chain.len { links[slot as usize].next } else { slot };
        }
        true
    }

    #[inline(always)]
    fn short_chain(&self, args: &[Cell]) -> Option<(Chain, &[Link])> {
        if self.all.len <= MOST_READ {
            return Some((self.all, &self.links));
        }
        self.indexes.iter().find_map(|index| {
            let Key::Top(at) = index.key else { return None };
            let bucket = args[at].is_immediate().then(|| index.bucket(args[at].0))?;
            (bucket.len <= MOST_READ).then_some((bucket, &index.links[..]))
        })
    }
}
