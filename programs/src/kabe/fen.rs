//! Positions as PDN FEN with algebraic squares: `W:Wd4,Ka1:Bc3,h8`.

use std::fmt;
use std::str::FromStr;

use super::rules::{Position, coordinates, square_at, squares};

const SHAPE: &str = "a position is the side to move, White's pieces and Black's, as in W:Wd4,Ka1:Bc3,h8";

impl FromStr for Position {
    type Err = String;

    fn from_str(text: &str) -> Result<Position, String> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        let fields: Vec<&str> = text.split(':').map(str::trim).collect();
        let [side @ ("w" | "b"), first, second] = fields[..] else { return Err(SHAPE.into()) };
        let lists = first.strip_prefix('w').zip(second.strip_prefix('b'));
        let (white, black) = lists.or(second.strip_prefix('w').zip(first.strip_prefix('b'))).ok_or(SHAPE)?;

        let (mut pieces, mut kings) = ([0, 0], 0);
        for (color, list) in [white, black].into_iter().enumerate() {
            for piece in list.split(',').map(str::trim).filter(|piece| !piece.is_empty()) {
                let name = piece.strip_prefix('k').unwrap_or(piece);
                let square = named_square(name)?;
                if (pieces[0] | pieces[1]) & square != 0 {
                    return Err(format!("{name} holds two pieces"));
                }
                pieces[color] |= square;
                if name != piece {
                    kings |= square;
                }
            }
        }
        Ok(Position::new(side == "w", pieces[0], pieces[1], kings))
    }
}

fn named_square(name: &str) -> Result<u64, String> {
    let &[column @ b'a'..=b'h', row @ b'1'..=b'8'] = name.as_bytes() else {
        return Err(format!("{name:?} is not a square from a1 to h8"));
    };
    square_at((row - b'0').into(), (column - b'a' + 1).into())
        .ok_or_else(|| format!("{name} is a light square, and pieces stand on dark ones"))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let piece = |square: u64| {
            let (x, y) = coordinates(square);
            format!("{}{}{x}", if self.kings & square == 0 { "" } else { "K" }, char::from(b'a' + y as u8 - 1))
        };
        let list = |set| squares(set).map(piece).collect::<Vec<_>>().join(",");
        let (white, black) = self.white_and_black();
        write!(f, "{}:W{}:B{}", if self.white_to_move() { 'W' } else { 'B' }, list(white), list(black))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_loose_spellings_and_writes_one() {
        for text in ["B:WKa1,d4:Bc3,h8", " b : w D4, kA1 : b h8,c3. ", "B:Bc3,h8:Wd4,Ka1"] {
            assert_eq!(text.parse::<Position>().unwrap().to_string(), "B:WKa1,d4:Bc3,h8");
        }
        assert_eq!("W:W:Bb8".parse::<Position>().unwrap().to_string(), "W:W:Bb8");
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, complaint) in [
            ("W:Wa2:Bh8", "a2 is a light square"),
            ("W:Wa1:Ba1", "a1 holds two"),
            ("W:W21:Bh8", "\"21\" is not a square"),
            ("W:Wä:Bh8", "\"ä\" is not a square"),
            ("W:Wa1:Wc1", "side to move"),
            ("", "side to move"),
        ] {
            assert!(text.parse::<Position>().unwrap_err().contains(complaint), "{text}");
        }
    }
}
