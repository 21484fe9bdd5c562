//! Searching a game that the host wrote in Rust. The search comes back to the machine only to check its limits.

use std::sync::Arc;
use std::task::Poll;

use super::host::{Guarded, guarded};
use super::term::Extractor;
use crate::machine::{Event, Machine, Step, Task};
use crate::search::binding::coroutine::{Coroutine, Line};
use crate::search::binding::game_request::{Finding, Request, Round, Terms, is_watched, root_position};
use crate::search::games::{Choice, Leaf, Rules};
use crate::search::number::Number;
use crate::term::fault::domain_error;
use crate::term::{Cell, Result};
use crate::{Engine, Game, Term};

impl Engine {
    /// Lets `library(game_search)` search a game as `native(Name)`. It replaces an earlier game of that name.
    ///
    /// Each node of a search counts as one inference. A panic in the game is thrown as `error(host_panic(Message), _)`.
    /// [`Game`] has an example.
    pub fn register_game<G: Game>(&mut self, name: &str, game: G) {
        let game = Arc::new(game);
        self.machine
            .world
            .games
            .insert(name.into(), Arc::new(move |m| HostTask::new(m, game.clone()).map(Guarded::flow)));
    }
}

struct Form<M> {
    nodes: u64,
    bytes: usize,
    round: Option<Round<M>>,
}

impl<M> Default for Form<M> {
    fn default() -> Form<M> {
        Form { nodes: 0, bytes: 0, round: None }
    }
}

struct HostRules<G: Game> {
    game: Arc<G>,
    line: Line<Form<G::Move>>,
    is_watched: bool,
}

/// The ends of the range stand for infinity.
#[inline]
fn finite(value: i32) -> i32 {
    value.clamp(1 - i32::MAX, i32::MAX - 1)
}

impl<G: Game> Rules for HostRules<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = u64;
    type Value = i32;

    const PERIOD: u64 = 512;
    const LEAST_TABLE_DEPTH: i32 = 2;
    const NOISY_MOVES_ARE_FORCED: bool = G::NOISY_MOVES_ARE_FORCED;
    const DECISIVE: Option<i32> = Some(G::DECISIVE);

    async fn moves(&mut self, position: &G::Position, moves: &mut Vec<G::Move>) {
        self.game.moves(position, moves);
    }

    async fn noisy_moves(&mut self, position: &G::Position, moves: &mut Vec<G::Move>) {
        self.game.noisy_moves(position, moves);
    }

    async fn apply(&mut self, position: &G::Position, mv: &G::Move) -> Option<G::Position> {
        Some(self.game.apply(position, mv))
    }

    async fn pass(&mut self, position: &G::Position) -> Option<G::Position> {
        self.game.pass(position)
    }

    async fn eval(&mut self, position: &G::Position, leaf: Leaf) -> i32 {
        finite(if leaf == Leaf::NoMoves { self.game.eval_without_moves(position) } else { self.game.eval(position) })
    }

    async fn terminal(&mut self, position: &G::Position) -> Option<i32> {
        self.game.terminal(position).map(finite)
    }

    async fn key(&mut self, position: &G::Position) -> u64 {
        self.game.key(position)
    }

    fn moves_again(&self, position: &G::Position, next: &G::Position) -> bool {
        self.game.moves_again(position, next)
    }

    async fn progress(&mut self, nodes: u64, bytes: usize) {
        (self.line.form.nodes, self.line.form.bytes) = (nodes, bytes);
        self.line.ask().await;
    }

    async fn finished_round(&mut self, depth: u32, value: Number, line: &[G::Move]) {
        if self.is_watched {
            self.line.form.round = Some(Round { depth, choice: Choice { value, line: line.to_vec() } });
            self.line.ask().await;
        }
    }
}

type HostSearch<Position, Move> = Coroutine<Form<Move>, Finding<Position, Move>>;

struct HostTask<G: Game> {
    game: Arc<G>,
    search: HostSearch<G::Position, G::Move>,
    /// The nodes that have been counted as inferences.
    spent: u64,
}

impl<G: Game> HostTask<G> {
    fn new(m: &mut Machine, game: Arc<G>) -> Result<HostTask<G>> {
        let (request, is_watched, root) = (Request::read(m)?, is_watched(m), root_position(m)?);
        let term = Extractor::new(m.limits.memory / 2).term(&m.heap, root).ok();
        let position = guarded(m, || Ok(term.and_then(|term| game.position_from_term(&term))))?;
        let position = position.ok_or_else(|| domain_error("game_position", root))?;
        let search = Coroutine::new(Form::default(), |line| {
            let mut rules = HostRules { game: game.clone(), line, is_watched };
            async move { request.run(&mut rules, position).await }
        });
        Ok(HostTask { game, search, spent: 0 })
    }

    fn spend_up_to(&mut self, m: &mut Machine, nodes: u64) -> Result<()> {
        m.spend(nodes.saturating_sub(std::mem::replace(&mut self.spent, nodes)))
    }
}

impl<G: Game> Task for HostTask<G> {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Solved(_) = event {
            m.rewind();
        }
        if let Poll::Ready(finding) = guarded(m, || Ok(self.search.resume()))? {
            if let Finding::Verdict(verdict) = &finding {
                self.spend_up_to(m, verdict.statistics.nodes)?;
            }
            return finding.hand_out(m, self);
        }
        self.spend_up_to(m, self.search.form.nodes)?;
        match self.search.form.round.take() {
            Some(round) => round.announce(m, self),
            // A call is where the machine weighs its tasks.
            None => Ok(Step::Call(Cell::TRUE)),
        }
    }

    fn bytes(&self) -> usize {
        self.search.bytes() + self.search.form.bytes
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}

impl<G: Game> Terms<G::Position, G::Move> for HostTask<G> {
    fn position_term(&self, m: &mut Machine, position: &G::Position) -> Result<Cell> {
        host_term(m, || self.game.position_to_term(position))
    }

    fn move_term(&self, m: &mut Machine, mv: &G::Move) -> Result<Cell> {
        host_term(m, || self.game.move_to_term(mv))
    }
}

fn host_term(m: &mut Machine, make: impl FnOnce() -> Term) -> Result<Cell> {
    Ok(guarded(m, || Ok(make()))?.build(&mut m.heap, &mut Default::default()))
}
