//! What `'$game_search'(Question, Game, OnIteration, Position, Options, Result)` is asked and answers, for any game.
//!
//! The result of `best` and `rank` is `verdict([Value-Line, ...], Counts, Drawings)`.

use super::callback::{ABSENT, call, counts_term, drawings_term, give, label, number_term};
use super::options::Options;
use crate::machine::{Machine, Step};
use crate::search::games::{self, Algorithm, Choice, MoveBound, Rules, Settings, Statistics, Verdict};
use crate::search::number::Number;
use crate::term::fault::instantiation_error;
use crate::term::{Cell, Result, atoms};

const QUESTION: usize = 0;
pub const GAME: usize = 1;
const ON_ITERATION: usize = 2;
const POSITION: usize = 3;
const OPTIONS: usize = 4;
const RESULT: usize = 5;

pub enum Request {
    Decide(Settings),
    Winning,
    Perft(u32),
}

pub enum Finding<P, M> {
    Verdict(Verdict<P, M>),
    Winning(bool),
    Count(u64),
}

/// A finished round, for `on_iteration`.
pub struct Round<M> {
    pub depth: u32,
    pub choice: Choice<M>,
}

/// Puts a game's positions and moves on the heap.
pub trait Terms<P, M> {
    fn position_term(&self, m: &mut Machine, position: &P) -> Result<Cell>;
    fn move_term(&self, m: &mut Machine, mv: &M) -> Result<Cell>;

    fn line_term(&self, m: &mut Machine, line: &[M]) -> Result<Cell> {
        let moves = line.iter().map(|mv| self.move_term(m, mv)).collect::<Result<Vec<_>>>()?;
        Ok(m.heap.list(&moves))
    }
}

pub fn root_position(m: &Machine) -> Result<Cell> {
    Some(m.argument(POSITION)).filter(|position| !position.is_var()).ok_or_else(instantiation_error)
}

pub fn is_watched(m: &Machine) -> bool {
    m.argument(ON_ITERATION) != ABSENT
}

impl Request {
    pub fn read(m: &Machine) -> Result<Request> {
        let options = Options::read(m, m.argument(OPTIONS))?;
        Ok(match m.heap.atom_text(m.argument(QUESTION)) {
            Some("winning") => Request::Winning,
            Some("perft") => Request::Perft(options.depth("depth").unwrap_or(0)),
            question => {
                Request::Decide(Settings { rank_all: question == Some("rank"), ..settings(&options, is_watched(m)) })
            }
        })
    }

    pub async fn run<R: Rules>(self, rules: &mut R, position: R::Position) -> Finding<R::Position, R::Move> {
        match self {
            Request::Decide(settings) => Finding::Verdict(games::decide(rules, position, settings).await),
            Request::Winning => Finding::Winning(games::winning(rules, position).await),
            Request::Perft(depth) => Finding::Count(games::perft(rules, position, depth).await),
        }
    }
}

fn settings(options: &Options, is_watched: bool) -> Settings {
    let algorithm = match options.atom("algorithm") {
        Some("minimax") => Algorithm::Minimax,
        Some("alpha_beta") => Algorithm::AlphaBeta,
        Some("mcts") => Algorithm::Mcts,
        _ => Algorithm::Pvs,
    };
    let move_bound = match options.atom("move_bound") {
        Some("static" | "true") => MoveBound::Static,
        Some("null_move") => MoveBound::NullMove,
        _ => MoveBound::None,
    };
    let seed = match options.number("seed").unwrap_or(Number::ZERO) {
        Number::Int(seed) => seed as u64,
        Number::Float(huge) => huge.to_bits(),
    };
    let (has_aids, depth, allowance) = (algorithm == Algorithm::Pvs, options.depth("depth"), options.allowance());
    // On the way to the end of a game, rounds only pay if someone uses them.
    let wants_rounds = allowance.is_limited() || has_aids && (depth.is_some() || is_watched);
    Settings {
        depth,
        allowance,
        move_bound,
        seed,
        iterative: options.flag("iterative").unwrap_or(wants_rounds),
        table: options.flag("table").unwrap_or(has_aids),
        history: options.flag("history").unwrap_or(has_aids),
        killers: options.flag("killers").unwrap_or(has_aids),
        quiescence: options.depth("quiescence").unwrap_or(0),
        null_move: options.depth("null_move"),
        noise: options.number("noise").unwrap_or(Number::ZERO),
        random_ties: options.atom("tie_break") == Some("random"),
        wants_line: is_watched || ["pv", "dot", "html"].into_iter().any(|name| options.has(name)),
        draw: options.has("dot"),
        replay: options.has("html"),
        ..Settings::new(algorithm)
    }
}

impl<M> Round<M> {
    pub fn announce<P>(&self, m: &mut Machine, terms: &impl Terms<P, M>) -> Result<Step> {
        let line = terms.line_term(m, &self.choice.line)?;
        let inputs = [Cell::int(self.depth.into()), number_term(m, self.choice.value), line];
        call(m, m.argument(ON_ITERATION), &inputs, 0)
    }
}

impl<P: Clone, M> Finding<P, M> {
    pub fn hand_out(&self, m: &mut Machine, terms: &impl Terms<P, M>) -> Result<Step> {
        let result = match self {
            Finding::Verdict(verdict) => verdict_term(m, verdict, terms)?,
            Finding::Winning(is_win) => if *is_win { atoms::TRUE } else { atoms::FALSE }.into(),
            Finding::Count(count) => m.heap.integer(*count as i64),
        };
        Ok(give(m, RESULT, result).into())
    }
}

fn verdict_term<P: Clone, M>(m: &mut Machine, verdict: &Verdict<P, M>, terms: &impl Terms<P, M>) -> Result<Cell> {
    let mut choices = Vec::new();
    for choice in &verdict.choices {
        let pair = [number_term(m, choice.value), terms.line_term(m, &choice.line)?];
        choices.push(m.heap.compound(atoms::MINUS, &pair));
    }
    let mut text = |item: games::Item<P, M>| {
        let term = match item {
            games::Item::Position(position) => terms.position_term(m, position),
            games::Item::Move(mv) => terms.move_term(m, mv),
        };
        term.map(|term| label(m, term))
    };
    let best = &verdict.choices[0];
    let drawing = verdict.drawing.as_ref().map(|tree| tree.render(&best.line, &mut text)).transpose()?;
    let page = verdict.replay.as_ref().map(|replay| replay.render(best, verdict.statistics, &mut text)).transpose()?;
    let drawings = drawings_term(m, drawing, page);
    let Statistics { nodes, leaves, cutoffs, table_hits, depth } = verdict.statistics;
    let parts = [m.heap.list(&choices), counts_term(m, [nodes, leaves, cutoffs, table_hits, depth.into()]), drawings];
    Ok(m.heap.term("verdict", &parts))
}
