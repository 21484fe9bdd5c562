//! The rules of `checkers/rules.pl` on bitboards.
//!
//! Two rows take nine bits, one of them unused. So every diagonal step is a shift by 4 or 5, and a step over the edge
//! lands outside [`BOARD`].

use std::hash::{Hash, Hasher};

pub const BOARD: u64 = ((1 << 36) - 1) & !(1 << 4 | 1 << 13 | 1 << 22 | 1 << 31);

/// Left rotations: the first two lead away from White's side.
const DIRECTIONS: [u32; 4] = [4, 5, 64 - 5, 64 - 4];

/// The squares of a row, counted from 0.
pub const fn row(index: u32) -> u64 {
    0b1111 << (9 * index).div_ceil(2)
}

/// The single squares of a set, lowest first.
pub fn squares(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The dark square at a row and column, both counted from 1 as in `ruut/3`.
pub fn square_at(x: i64, y: i64) -> Option<u64> {
    let dark = (1..=8).contains(&x) && (1..=8).contains(&y) && (x + y) % 2 == 0;
    dark.then(|| 1 << ((9 * (x - 1) + y - 1) / 2))
}

/// The inverse of [`square_at`].
pub fn coordinates(square: u64) -> (i64, i64) {
    let doubled = 2 * i64::from(square.trailing_zeros());
    (doubled / 9 + 1, doubled % 9 + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub mover: u64,
    pub opponent: u64,
    pub kings: u64,
    /// The piece that is in the middle of a capture, or 0.
    pub jumper: u64,
    /// Where the mover's men are crowned. It tells the side to move, and unlike a flag it leaves no padding to copy.
    pub far_row: u64,
}

/// A whole turn.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// Six bits for each square visited, the last one lowest. Only 18 squares can hold a victim, so any path fits.
    path: u128,
    captured: u64,
    from: u8,
    jumps: u8,
    crowns: bool,
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.captured << 12 | u64::from(self.from) << 6 | self.path as u64 & 63);
    }
}

impl Move {
    fn starting(from: u64) -> Move {
        let from = from.trailing_zeros() as u8;
        Move { path: from.into(), captured: 0, from, jumps: 0, crowns: false }
    }

    fn landing(self, to: u64, crowns: bool) -> Move {
        Move { path: self.path << 6 | u128::from(to.trailing_zeros()), crowns: self.crowns | crowns, ..self }
    }

    fn end(&self) -> u64 {
        1 << (self.path as u32 & 63)
    }

    /// The start and each landing square.
    pub fn path(&self) -> impl Iterator<Item = u64> {
        let path = self.path;
        (0..=self.jumps.max(1)).rev().map(move |place| 1 << ((path >> (6 * place)) as u32 & 63))
    }
}

impl Position {
    #[cfg(test)]
    pub const START: Position = Position::new(true, row(0) | row(1) | row(2), row(5) | row(6) | row(7), 0);

    pub const fn new(white_to_move: bool, white: u64, black: u64, kings: u64) -> Position {
        let (mover, opponent) = if white_to_move { (white, black) } else { (black, white) };
        Position { mover, opponent, kings, jumper: 0, far_row: if white_to_move { row(7) } else { row(0) } }
    }

    pub fn white_to_move(&self) -> bool {
        self.far_row == row(7)
    }

    pub fn white_and_black(&self) -> (u64, u64) {
        if self.white_to_move() { (self.mover, self.opponent) } else { (self.opponent, self.mover) }
    }

    fn empty(&self) -> u64 {
        BOARD & !(self.mover | self.opponent)
    }

    pub fn moves(&self, moves: &mut Vec<Move>) {
        let before = moves.len();
        self.captures(moves);
        if moves.len() == before && self.jumper == 0 {
            self.slides(moves);
        }
    }

    fn slides(&self, moves: &mut Vec<Move>) {
        let empty = self.empty();
        let forwards = if self.white_to_move() { &DIRECTIONS[..2] } else { &DIRECTIONS[2..] };
        for &direction in forwards {
            for to in squares((self.mover & !self.kings).rotate_left(direction) & empty) {
                moves.push(Move::starting(to.rotate_right(direction)).landing(to, to & self.far_row != 0));
            }
        }
        for from in squares(self.mover & self.kings) {
            for direction in DIRECTIONS {
                let mut to = from.rotate_left(direction);
                while to & empty != 0 {
                    moves.push(Move::starting(from).landing(to, false));
                    to = to.rotate_left(direction);
                }
            }
        }
    }

    #[inline]
    pub fn captures(&self, moves: &mut Vec<Move>) {
        let empty = self.empty();
        let beside_a_victim = DIRECTIONS
            .iter()
            .fold(0, |found, &direction| found | (empty.rotate_left(direction) & self.opponent).rotate_left(direction));
        let movable = if self.jumper == 0 { self.mover } else { self.jumper };
        for from in squares(movable & (beside_a_victim | self.kings)) {
            self.jump_on(Move::starting(from), empty | from, from & self.kings != 0, moves);
        }
    }

    /// Adds every way to finish a capture. `empty` includes the square on which the piece stands.
    fn jump_on(&self, so_far: Move, empty: u64, was_king: bool, moves: &mut Vec<Move>) {
        let before = moves.len();
        let flies = was_king || so_far.crowns;
        for direction in DIRECTIONS {
            let mut victim = so_far.end().rotate_left(direction);
            while flies && victim & empty != 0 {
                victim = victim.rotate_left(direction);
            }
            let mut to = (victim & self.opponent & !so_far.captured).rotate_left(direction);
            let jumped = Move { captured: so_far.captured | victim, jumps: so_far.jumps + 1, ..so_far };
            while to & empty != 0 {
                self.jump_on(jumped.landing(to, to & self.far_row != 0), empty | victim, was_king, moves);
                to = if flies { to.rotate_left(direction) } else { 0 };
            }
        }
        if moves.len() == before && so_far.jumps > 0 {
            moves.push(so_far);
        }
    }

    pub fn after(&self, turn: &Move) -> Position {
        let (from, to) = (1 << turn.from, turn.end());
        let arrives_as_king = turn.crowns || self.kings & from != 0;
        Position {
            mover: self.opponent & !turn.captured,
            opponent: self.mover & !from | to,
            kings: self.kings & !(from | turn.captured) | if arrives_as_king { to } else { 0 },
            jumper: 0,
            far_row: self.far_row ^ (row(0) | row(7)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn perft(position: &Position, depth: u32) -> usize {
        let mut moves = Vec::new();
        position.moves(&mut moves);
        if depth == 1 { moves.len() } else { moves.iter().map(|turn| perft(&position.after(turn), depth - 1)).sum() }
    }

    #[test]
    fn counts_the_known_turns() {
        assert_eq!(perft(&Position::START, 8), 929_984);
        for (fen, count) in [
            ("W:We1,b2,g3,b6:Bf4,f6,h6,a7,c7,h8", 6561),
            ("W:Wa1,Ke1,h2:Bd2,f2,d4,c5,f6,a7,Kb8", 295_111),
            ("B:WKa1,f2,c3,g3,d4,f4,e5:BKa5,h6,g7,h8", 22_588),
            ("W:WKa1,g1,h2:Bc3,f4,d6,a7,c7,Kf8", 75_174),
            ("W:WKa1,Kg1,d2:Bc3,e3,c5,e5,Kh6,c7,e7,Kh8", 737_915),
        ] {
            assert_eq!(perft(&fen.parse().unwrap(), 6), count, "{fen}");
        }
    }

    #[test]
    fn coordinates_and_squares_are_inverse() {
        assert_eq!(squares(BOARD).count(), 32);
        for square in squares(BOARD) {
            let (x, y) = coordinates(square);
            assert_eq!(square_at(x, y), Some(square));
            assert_ne!(row(x as u32 - 1) & square, 0);
        }
    }

    #[test]
    fn only_the_jumper_goes_on() {
        let position: Position = "W:Wc3,g3:Bd4,f4".parse().unwrap();
        let mut moves = Vec::new();
        Position { jumper: square_at(3, 7).unwrap(), ..position }.moves(&mut moves);
        let paths: Vec<Vec<_>> = moves.iter().map(|turn| turn.path().map(coordinates).collect()).collect();
        assert_eq!(paths, [[(3, 7), (5, 5)]]);
    }
}
