//! Positions, squares and turns as text.

use std::str::FromStr;

pub const START: &str = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";

/// A position, parsed from PDN FEN. The default is the start of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen(pub(crate) String);

impl Default for Fen {
    fn default() -> Fen {
        Fen(START.to_owned())
    }
}

impl FromStr for Fen {
    type Err = String;

    fn from_str(text: &str) -> Result<Fen, String> {
        tamm_programs::checked_fen(text).map(Fen)
    }
}

/// A column and a row, both from 0.
pub type Square = (i8, i8);

/// The dark square of this name.
fn square(name: &str) -> Option<Square> {
    let &[column @ b'a'..=b'h', row @ b'1'..=b'8'] = name.as_bytes() else { return None };
    let (column, row) = ((column - b'a').cast_signed(), (row - b'1').cast_signed());
    ((column + row) % 2 == 0).then_some((column, row))
}

pub fn square_name((column, row): Square) -> String {
    format!("{}{}", char::from(b'a' + column.cast_unsigned()), row + 1)
}

/// The squares that hold a piece.
pub fn occupied(fen: &str) -> impl Iterator<Item = Square> {
    fen.split([':', ',']).filter_map(|piece| square(piece.trim_start_matches(['W', 'B', 'K'])))
}

/// The squares that a turn like `c3xe5xg7` visits.
pub fn path(turn: &str) -> Option<Vec<Square>> {
    turn.split(['-', 'x']).map(square).collect()
}
