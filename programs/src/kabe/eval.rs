//! What a quiet position is worth, in hundredths of a man.

use super::rules::{Position, row};

const MAN: i32 = 100;
const KING: i32 = 290;

/// A lone king on a1-h8 cannot be caught by three, so that diagonal decides many endings.
const LONG_DIAGONAL: u64 = 1 | 1 << 5 | 1 << 10 | 1 << 15 | 1 << 20 | 1 << 25 | 1 << 30 | 1 << 35;
/// c3, e3, d4, f4, c5, e5, d6 and f6.
const CENTRE: u64 = 0b11 << 10 | 0b11 << 15 | 0b11 << 19 | 0b11 << 24;
/// The a and h files, from which a man has only one way to go.
const SIDES: u64 = 1 | 0b11 << 8 | 0b11 << 17 | 0b11 << 26 | 1 << 35;
/// c1, e1 and g1, which keep the other side from crowning.
const GUARDS: u64 = 0b1110;
/// The files a to d.
const LEFT_WING: u64 = 0b110_0011 | 0b110_0011 << 9 | 0b110_0011 << 18 | 0b110_0011 << 27;

fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

/// The same squares as the other side sees them.
fn turned(set: u64) -> u64 {
    set.reverse_bits() >> 28
}

/// The value for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let (white, black) = position.white_and_black();
    let pieces = count(white | black);
    let material = |side: u64| MAN * count(side & !position.kings) + KING * count(side & position.kings);
    let placing = |side: u64| men_placing(side, pieces);
    let holds_diagonal = |side: u64| i32::from(side & position.kings & LONG_DIAGONAL != 0);

    // A lead grows as the board empties, so the side that is ahead likes to exchange.
    let lead = material(white) - material(black);
    let mut for_white = lead + lead * (24 - pieces.min(24)) / 48;
    for_white += placing(white & !position.kings) - placing(turned(black & !position.kings));
    for_white += 25 * (holds_diagonal(white) - holds_diagonal(black));

    // It takes four pieces to be sure of catching a king.
    let (ahead, behind) = if lead > 0 { (white, black) } else { (black, white) };
    if behind & position.kings != 0 && count(ahead) <= 3 {
        for_white /= 8;
    }
    if position.white_to_move() { for_white } else { -for_white }
}

/// For men that go up the board.
fn men_placing(men: u64, pieces: i32) -> i32 {
    let advance = count(men & row(3)) + 2 * count(men & row(4)) + 4 * count(men & row(5)) + 7 * count(men & row(6));
    let lopsided = (2 * count(men & LEFT_WING) - count(men)).abs();
    let shape = 4 * count(men & CENTRE) - 3 * count(men & SIDES) - 2 * lopsided;
    if pieces > 10 { shape + 8 * count(men & GUARDS) + advance } else { shape + 2 * count(men & GUARDS) + 5 * advance }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(fen: &str) -> i32 {
        evaluate(&fen.parse().unwrap())
    }

    #[test]
    fn both_colours_are_judged_alike() {
        assert_eq!(evaluate(&Position::START), 0);
        assert_eq!(value("W:Wc1,d4,Kh2,a5:Bb8,f6"), value("B:Wg1,c3:Bf8,e5,Ka7,h4"));
        assert_eq!(value("W:Wc1,d4,Kh2,a5:Bb8,f6"), -value("B:Wc1,d4,Kh2,a5:Bb8,f6"));
    }

    #[test]
    fn the_masks_hold_the_squares_they_name() {
        let set = |names: &str| format!("W:W{names}:B").parse::<Position>().unwrap().mover;
        assert_eq!(LONG_DIAGONAL, set("a1,b2,c3,d4,e5,f6,g7,h8"));
        assert_eq!(CENTRE, set("c3,e3,d4,f4,c5,e5,d6,f6"));
        assert_eq!(SIDES, set("a1,a3,a5,a7,h2,h4,h6,h8"));
        assert_eq!(GUARDS, set("c1,e1,g1"));
        assert_eq!(LEFT_WING, set("a1,c1,b2,d2,a3,c3,b4,d4,a5,c5,b6,d6,a7,c7,b8,d8"));
    }

    #[test]
    fn three_kings_against_one_are_worth_less_than_a_man_more() {
        assert!(value("W:WKc1,Ke1,Kg1:BKh8") < value("W:Wc1,e1,g1:Bb8,d8"));
    }
}
