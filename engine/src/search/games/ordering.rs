//! Move ordering: the table's move, then the killers of the ply, then by history. Ties keep the game's order.

use std::hash::Hash;

use crate::term::StableHasher;

use super::Settings;

const HISTORY_SLOTS: usize = 1 << 12;
const TABLE_MOVE: u32 = u32::MAX;
const MOST_HISTORY: u32 = TABLE_MOVE - 3;

/// A move's place among its position's moves, below a rank that sorts the most promising first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u64);

impl Candidate {
    fn new(index: usize, promise: u32) -> Candidate {
        Candidate(u64::from(!promise) << 32 | index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

pub struct Ordering {
    /// By a move's hash, how much its cutoffs have saved. Empty if the aid is off.
    history: Vec<u32>,
    /// By ply, the hashes of the last two moves that cut off.
    killers: Option<Vec<[u64; 2]>>,
}

impl Ordering {
    pub fn new(settings: &Settings) -> Ordering {
        let slots = if settings.history { HISTORY_SLOTS } else { 0 };
        Ordering { history: vec![0; slots], killers: settings.killers.then(Vec::new) }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.history[..]) + self.killers.as_deref().map_or(0, size_of_val)
    }

    /// Appends one candidate for each move, the most promising first.
    ///
    /// That one mostly cuts off, so the rest are left for the caller to sort when it gets to them.
    #[inline]
    pub fn arrange<M: Hash>(&self, moves: &[M], ply: usize, table_move: Option<usize>, order: &mut Vec<Candidate>) {
        let first = order.len();
        order.resize(first + moves.len(), Candidate::new(0, 0));
        let [best, rest @ ..] = &mut order[first..] else { return };
        if rest.is_empty() {
            return;
        }
        let killers = self.killers.as_ref().and_then(|killers| killers.get(ply));
        let rated = |index: usize| {
            let promise =
                if table_move == Some(index) { TABLE_MOVE } else { self.promise(&moves[index], ply, killers) };
            Candidate::new(index, promise)
        };
        let mut leader = rated(0);
        for (index, slot) in rest.iter_mut().enumerate() {
            let rival = rated(index + 1);
            (leader, *slot) = (leader.min(rival), leader.max(rival));
        }
        *best = leader;
    }

    #[inline]
    fn promise<M: Hash>(&self, mv: &M, ply: usize, killers: Option<&[u64; 2]>) -> u32 {
        if killers.is_none() && self.history.is_empty() {
            return 0;
        }
        let hash = StableHasher::hash_one(mv);
        match killers {
            Some(&[newer, _]) if newer == hash => TABLE_MOVE - 1,
            Some(&[_, older]) if older == hash => TABLE_MOVE - 2,
            _ => self.history.get(slot(hash, ply)).copied().unwrap_or(0),
        }
    }

    /// Credits a move that cut off a search of this height.
    pub fn reward<M: Hash>(&mut self, mv: &M, ply: usize, height: u32) {
        let hash = StableHasher::hash_one(mv);
        if let Some(credit) = self.history.get_mut(slot(hash, ply)) {
            *credit = credit.saturating_add(height.saturating_mul(height)).min(MOST_HISTORY);
        }
        if let Some(killers) = &mut self.killers {
            killers.resize(killers.len().max(ply + 1), [0; 2]);
            if killers[ply][0] != hash {
                killers[ply] = [hash, killers[ply][0]];
            }
        }
    }
}

/// Players mostly alternate, so the ply keeps their histories apart.
#[inline]
fn slot(hash: u64, ply: usize) -> usize {
    ((hash as usize) << 1 | ply & 1) % HISTORY_SLOTS
}
