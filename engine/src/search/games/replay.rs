//! What a game search did, step by step, for the page. `page/games.js` and `page/playouts.js` read it.
//!
//! Like the drawing, a tree that grows too large loses its deepest plies.

use super::drawing::{Edge, Item};
use super::table::Bound;
use super::watch::Source;
use super::{Algorithm, Choice, Settings, Statistics};
use crate::search::number::Number;
use crate::search::page::{Json, MAX_NODES, page};

/// Values are those of the player to move in the position that they belong to.
pub enum Moment<P, M> {
    /// There is no position after a move that was pruned.
    Visit {
        edge: Edge<M>,
        position: Option<P>,
    },
    Call {
        alpha: Number,
        beta: Number,
        flips: bool,
    },
    Best {
        value: Number,
        alpha: Number,
        by_move: bool,
        cuts: bool,
    },
    Value {
        value: Number,
        bound: Bound,
        source: Source,
    },
    /// MCTS has added a node. Nodes are numbered as they come, and the root is 0.
    Grow {
        parent: usize,
        mv: M,
        position: P,
        flips: bool,
    },
    /// MCTS has backed a result up along these nodes. With no result, this is how the nodes stand at the end.
    Playout {
        result: Option<Number>,
        tallies: Vec<Tally>,
    },
}

pub struct Tally {
    pub node: usize,
    pub visits: u64,
    pub value: Number,
    pub is_exact: bool,
}

pub struct Replay<P, M> {
    algorithm: Algorithm,
    root: P,
    /// Each with the ply that must be shown for it to make sense.
    moments: Vec<(usize, Moment<P, M>)>,
    nodes: usize,
    /// The first ply that is not shown whole.
    cut_at: Option<usize>,
}

impl<P: Clone, M> Replay<P, M> {
    pub fn new(root: &P, settings: &Settings) -> Self {
        Replay { algorithm: settings.algorithm, root: root.clone(), moments: Vec::new(), nodes: 1, cut_at: None }
    }

    pub fn note(&mut self, ply: usize, moment: Moment<P, M>) {
        if self.shows(ply) {
            self.moments.push((ply, moment));
        }
    }

    pub fn visit(&mut self, ply: usize, edge: Edge<M>, position: Option<&P>) {
        if self.shows(ply) && self.nodes >= MAX_NODES {
            let deepest = self.visited_plies().fold(ply, usize::max);
            self.cut_at = Some(deepest);
            // The root's moves stay, as many as there was room for.
            self.moments.retain(|&(ply, _)| ply < deepest.max(2));
            self.nodes = 1 + self.visited_plies().count();
        }
        if self.shows(ply) {
            self.nodes += 1;
            self.note(ply, Moment::Visit { edge, position: position.cloned() });
        }
    }

    fn shows(&self, ply: usize) -> bool {
        self.cut_at.is_none_or(|cut| ply < cut)
    }

    fn visited_plies(&self) -> impl Iterator<Item = usize> {
        self.moments.iter().filter(|(_, moment)| matches!(moment, Moment::Visit { .. })).map(|&(ply, _)| ply)
    }

    pub fn render<E>(
        &self,
        best: &Choice<M>,
        statistics: Statistics,
        mut label: impl FnMut(Item<P, M>) -> Result<String, E>,
    ) -> Result<String, E> {
        let mut text = |item: Item<P, M>| label(item).map(Json::text);
        let line = best.line.iter().take(MAX_NODES).map(|mv| text(Item::Move(mv))).collect::<Result<Vec<_>, E>>()?;
        let events = self.moments.iter().map(|(ply, moment)| moment.json(*ply, &mut text));
        let events = events.collect::<Result<Vec<_>, E>>()?;
        Ok(page(&Json::object([
            ("kind", Json::text(if self.algorithm == Algorithm::Mcts { "playouts" } else { "games" })),
            ("algorithm", Json::text(format_args!("{:?}", self.algorithm))),
            ("cap", Json::plain(MAX_NODES)),
            ("cutAt", Json::optional(self.cut_at.map(Json::plain))),
            ("searched", Json::plain(statistics.nodes)),
            ("root", text(Item::Position(&self.root))?),
            ("value", Json::text(best.value)),
            ("line", Json::list(line)),
            ("events", Json::list(events)),
        ])))
    }
}

impl<P, M> Moment<P, M> {
    fn json<E>(&self, ply: usize, text: &mut impl FnMut(Item<P, M>) -> Result<Json, E>) -> Result<Json, E> {
        let ply = ("ply", Json::plain(ply));
        Ok(match self {
            Moment::Visit { edge, position } => {
                let mv = if let Edge::Move(mv) = edge { Some(text(Item::Move(mv))?) } else { None };
                let position = position.as_ref().map(|position| text(Item::Position(position))).transpose()?;
                Json::event("visit", [ply, ("move", Json::optional(mv)), ("position", Json::optional(position))])
            }
            Moment::Call { alpha, beta, flips } => {
                let (alpha, beta) = (("alpha", Json::text(alpha)), ("beta", Json::text(beta)));
                Json::event("call", [ply, alpha, beta, ("flips", Json::plain(flips))])
            }
            Moment::Best { value, alpha, by_move, cuts } => {
                let (value, alpha) = (("value", Json::text(value)), ("alpha", Json::text(alpha)));
                Json::event("best", [ply, value, alpha, ("byMove", Json::plain(by_move)), ("cuts", Json::plain(cuts))])
            }
            Moment::Value { value, bound, source } => {
                let (bound, source) = (Json::text(format_args!("{bound:?}")), Json::text(format_args!("{source:?}")));
                Json::event("value", [ply, ("value", Json::text(value)), ("bound", bound), ("source", source)])
            }
            Moment::Grow { parent, mv, position, flips } => {
                let (mv, position) = (("move", text(Item::Move(mv))?), ("position", text(Item::Position(position))?));
                Json::event("grow", [("parent", Json::plain(parent)), mv, position, ("flips", Json::plain(flips))])
            }
            Moment::Playout { result, tallies } => {
                let result = ("result", Json::optional(result.map(Json::text)));
                Json::event("playout", [result, ("tallies", Json::list(tallies.iter().map(Tally::json)))])
            }
        })
    }
}

impl Tally {
    fn json(&self) -> Json {
        Json::object([
            ("node", Json::plain(self.node)),
            ("visits", Json::plain(self.visits)),
            ("value", Json::text(self.value)),
            ("isExact", Json::plain(self.is_exact)),
        ])
    }
}
