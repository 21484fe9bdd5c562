//! What the search tells of its work, for the drawing and the page. It is all out of line, to keep the search small.
//!
//! A method that returns `true` holds on to ids, which a depth-first search must then not give back.

use super::drawing::{Drawing, rating};
use super::frontier::Frontier;
use super::replay::{Fate, Replay};
use super::tree::{Node, NodeId, Tree};
use super::{Outcome, Settings, Statistics, Transition};
use crate::search::number::Number;

pub struct Watch {
    pub drawing: Option<Drawing>,
    pub replay: Option<Replay>,
}

impl Watch {
    /// `None` if nobody watches.
    pub fn new(settings: &Settings) -> Option<Box<Watch>> {
        (settings.draw || settings.replay).then(|| {
            let drawing = settings.draw.then(Drawing::default);
            Box::new(Watch { drawing, replay: settings.replay.then(|| Replay::new(settings)) })
        })
    }

    #[cold]
    pub fn began_round(&mut self, bound: Number) {
        self.drawing.iter_mut().for_each(|drawing| *drawing = Drawing::default());
        self.replay.iter_mut().for_each(|replay| replay.began_round(bound));
    }

    /// Notes the `count`th expansion.
    #[cold]
    pub fn took(&mut self, tree: &Tree, id: NodeId, count: u64, is_goal: bool, frontier: &Frontier) -> bool {
        self.replay.iter_mut().for_each(|replay| replay.took(id, is_goal, frontier));
        self.drawing.as_mut().is_some_and(|drawing| drawing.expanded(tree[id].state, count))
    }

    #[cold]
    pub fn met_depth_limit(&mut self) {
        self.replay.iter_mut().for_each(Replay::met_depth_limit);
    }

    #[cold]
    pub fn arrived(&mut self, settings: &Settings, tree: &Tree, step: Transition, child: Node, fate: Fate) -> bool {
        let mut holds_ids = false;
        if let Some(replay) = &mut self.replay {
            replay.arrived(child, fate);
            holds_ids = !replay.is_full();
        }
        if let Some(drawing) = self.drawing.as_mut().filter(|_| fate != Fate::TooDear) {
            let from = tree.nodes.get(child.parent as usize);
            holds_ids |= from.is_some_and(|from| drawing.stepped(from.state, step, fate == Fate::Repeat));
            if let Fate::Rated(estimate) = fate {
                drawing.rated(child.state, from.is_none(), || rating(settings, &child, estimate));
            }
        }
        holds_ids
    }

    /// Ends an expansion, which has added the nodes from `first` on to the tree and the frontier.
    #[cold]
    pub fn opened(&mut self, tree: &Tree, first: NodeId, frontier: &Frontier) {
        self.replay.iter_mut().for_each(|replay| replay.opened(tree, first, frontier));
    }

    /// What to write at an outcome. A full page is written once, and not again for each later answer.
    #[cold]
    pub fn report(&mut self, outcome: &Outcome, statistics: Statistics) -> Box<Watch> {
        self.replay.iter_mut().for_each(|replay| replay.reported(outcome, statistics));
        let replay = self.replay.take_if(|replay| replay.is_full()).or_else(|| self.replay.clone());
        Box::new(Watch { drawing: self.drawing.clone(), replay })
    }
}
