//! `library(kabe)`: checkers as a native game, and the primitives under `kabe.pl`.

mod eval;
mod fen;
mod rules;

use tamm::{Engine, Error, Game, Term};

pub use rules::Position;
use rules::{BOARD, Move, coordinates, square_at, squares};

const LOSS: i32 = 30_000;

struct Kabe;

impl Game for Kabe {
    type Position = Position;
    type Move = Move;

    const NOISY_MOVES_ARE_FORCED: bool = true;
    const DECISIVE: i32 = LOSS;

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.moves(moves);
    }

    fn noisy_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.captures(moves);
    }

    fn apply(&self, position: &Position, turn: &Move) -> Position {
        position.after(turn)
    }

    fn eval(&self, position: &Position) -> i32 {
        if position.mover == 0 { -LOSS } else { eval::evaluate(position) }
    }

    fn eval_without_moves(&self, _: &Position) -> i32 {
        -LOSS
    }

    fn key(&self, position: &Position) -> u64 {
        let stir = |key: u64, word: u64| {
            let product = u128::from(key ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        let side = u64::from(position.white_to_move()) << 40;
        let kings = position.kings | u64::from(position.jumper.trailing_zeros()) << 40;
        [position.mover | side, position.opponent, kings].into_iter().fold(0x2545_F491_4F6C_DD1D, stir)
    }

    fn position_from_term(&self, term: &Term) -> Option<Position> {
        let &[color @ (1 | 2), white, black, kings, jumper] = &integer_arguments(term, "kabe")?[..] else {
            return None;
        };
        let [white, black, kings, jumper] = [white, black, kings, jumper].map(i64::cast_unsigned);
        let position = Position { jumper, ..Position::new(color == 1, white, black, kings) };
        let misplaced = white & black | (white | black) & !BOARD | kings & !(white | black) | jumper & !position.mover;
        (misplaced == 0 && jumper.count_ones() <= 1).then_some(position)
    }

    fn position_to_term(&self, position: &Position) -> Term {
        let (white, black) = position.white_and_black();
        let [white, black, kings, jumper] = [white, black, position.kings, position.jumper].map(u64::cast_signed);
        Term::compound("kabe", (color(position), white, black, kings, jumper))
    }

    fn move_to_term(&self, turn: &Move) -> Term {
        Term::List(turn.path().map(|square| Term::compound("/", coordinates(square))).collect())
    }
}

fn color(position: &Position) -> i64 {
    if position.white_to_move() { 1 } else { 2 }
}

fn integer_arguments(term: &Term, functor: &str) -> Option<Vec<i64>> {
    let Term::Compound(name, arguments) = term else { return None };
    let integer = |argument: &Term| if let Term::Integer(n) = argument { Some(*n) } else { None };
    if name.as_str() == functor { arguments.iter().map(integer).collect() } else { None }
}

fn facts(position: &Position) -> Vec<Term> {
    let (white, black) = position.white_and_black();
    let fact = |square: u64| {
        let (x, y) = coordinates(square);
        let man = i64::from(white & square != 0) + 2 * i64::from(black & square != 0);
        Term::compound("ruut", (x, y, if position.kings & square == 0 { man } else { 10 * man }))
    };
    squares(BOARD).map(fact).collect()
}

fn from_facts(color: i64, x: i64, y: i64, facts: &[Term]) -> Option<Position> {
    let (mut white, mut black, mut kings) = (0, 0, 0);
    for fact in facts {
        let &[x, y, status] = &integer_arguments(fact, "ruut")?[..] else { return None };
        let square = square_at(x, y)?;
        match status {
            0 => {}
            1 | 10 => white |= square,
            2 | 20 => black |= square,
            _ => return None,
        }
        kings |= if status >= 10 { square } else { 0 };
    }
    let jumper = if (x, y) == (0, 0) { 0 } else { square_at(x, y)? };
    let position = Position { jumper, ..Position::new(color == 1, white, black, kings) };
    (white & black == 0 && jumper & !position.mover == 0).then_some(position)
}

/// Each primitive fails on a bad argument, and `kabe.pl` raises the error.
pub fn install(engine: &mut Engine) -> Result<(), Error> {
    let read = |term: &Term| Kabe.position_from_term(term);
    engine.register_game("kabe", Kabe);
    engine.add_library("kabe", include_str!("kabe.pl"));
    engine.define("kabe_native:read_fen(+Text, -PositionOrComplaint)", |text: String| {
        Ok(Some(text.parse().map_or_else(Term::String, |position| Kabe.position_to_term(&position))))
    })?;
    engine.define("kabe_native:write_fen(+Position, -Text)", move |position: Term| {
        Ok(read(&position).map(|position| position.to_string()))
    })?;
    engine.define("kabe_native:facts(+Position, -Facts)", move |position: Term| {
        Ok(read(&position).map(|position| Term::compound("-", (color(&position), Term::List(facts(&position))))))
    })?;
    engine.define("kabe_native:from_facts(+Color, +X, +Y, +Facts, -Position)", |color, x, y, facts: Vec<Term>| {
        Ok(from_facts(color, x, y, &facts).map(|position| Kabe.position_to_term(&position)))
    })?;
    engine.define("kabe_native:turns(+Position, -Turns)", move |position: Term| {
        Ok(read(&position).map(|position| {
            let mut moves = Vec::new();
            position.moves(&mut moves);
            let pair =
                |turn| Term::compound("-", (Kabe.move_to_term(turn), Kabe.position_to_term(&position.after(turn))));
            Term::List(moves.iter().map(pair).collect())
        }))
    })?;
    Ok(())
}
