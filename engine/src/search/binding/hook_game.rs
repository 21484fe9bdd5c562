//! Searching a game whose rules are Prolog closures.

use std::task::Poll;

use super::callback::{ABSENT, call, evaluate, given_hooks, outputs};
use super::coroutine::{Coroutine, Line};
use super::game_request::{Finding, GAME, Request, Round, Terms, is_watched, root_position};
use super::packed::{Packed, Packer};
use crate::machine::{Event, Machine, Step, Task};
use crate::search::games::{Choice, Leaf, Rules};
use crate::search::number::Number;
use crate::term::fault::existence_error;
use crate::term::{Cell, Result};

/// The closures, in the order of the term `hooks/8`.
#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Moves,
    Apply,
    Eval,
    Terminal,
    ToMove,
    Key,
    Noisy,
    Pass,
}

const HOOKS: usize = Hook::Pass as usize + 1;
/// A search can make many nodes without calling a hook, as MCTS does among solved ones.
const NODES_BETWEEN_POLLS: u64 = 1024;

#[derive(Default)]
enum Question {
    /// Only lets the machine check its limits.
    #[default]
    Nothing,
    Call {
        hook: Hook,
        position: Packed,
        mv: Option<Packed>,
    },
    Announce(Round<Packed>),
    /// Ends the search with an error.
    NoValue(Packed),
}

#[derive(Default)]
struct Form {
    question: Question,
    bytes: usize,
    terms: Vec<Packed>,
    value: Option<Number>,
}

#[derive(Clone)]
struct Position {
    term: Packed,
    side: Option<Packed>,
}

struct Asker {
    line: Line<Form>,
    given: [bool; HOOKS],
    is_watched: bool,
}

impl Asker {
    async fn ask(&mut self, question: Question) {
        self.line.form.question = question;
        self.line.ask().await;
    }

    /// Leaves the hook's answers on the form. One that was not given has none.
    async fn call(&mut self, hook: Hook, position: &Packed, mv: Option<&Packed>) -> &mut Form {
        if self.given[hook as usize] {
            self.ask(Question::Call { hook, position: position.clone(), mv: mv.cloned() }).await;
        }
        &mut self.line.form
    }

    async fn position(&mut self, term: Packed) -> Position {
        Position { side: self.call(Hook::ToMove, &term, None).await.terms.pop(), term }
    }
}

impl Rules for Asker {
    type Position = Position;
    type Move = Packed;
    type Key = Packed;
    type Value = Number;

    const PERIOD: u64 = 1;

    async fn moves(&mut self, position: &Position, moves: &mut Vec<Packed>) {
        moves.append(&mut self.call(Hook::Moves, &position.term, None).await.terms);
    }

    async fn noisy_moves(&mut self, position: &Position, moves: &mut Vec<Packed>) {
        moves.append(&mut self.call(Hook::Noisy, &position.term, None).await.terms);
    }

    async fn apply(&mut self, position: &Position, mv: &Packed) -> Option<Position> {
        let next = match self.given[Hook::Apply as usize] {
            true => self.call(Hook::Apply, &position.term, Some(mv)).await.terms.pop()?,
            false => mv.clone(),
        };
        Some(self.position(next).await)
    }

    async fn pass(&mut self, position: &Position) -> Option<Position> {
        let next = self.call(Hook::Pass, &position.term, None).await.terms.pop()?;
        Some(self.position(next).await)
    }

    async fn eval(&mut self, position: &Position, leaf: Leaf) -> Number {
        let value = self.call(Hook::Eval, &position.term, None).await.value.take();
        if value.is_none() && leaf != Leaf::Interim {
            self.ask(Question::NoValue(position.term.clone())).await;
        }
        value.unwrap_or(Number::ZERO)
    }

    async fn terminal(&mut self, position: &Position) -> Option<Number> {
        self.call(Hook::Terminal, &position.term, None).await.value.take()
    }

    async fn key(&mut self, position: &Position) -> Packed {
        self.call(Hook::Key, &position.term, None).await.terms.pop().unwrap_or_else(|| position.term.clone())
    }

    fn moves_again(&self, position: &Position, next: &Position) -> bool {
        position.side.is_some() && position.side == next.side
    }

    fn note_start(&mut self, bytes: usize) {
        self.line.form.bytes = bytes;
    }

    async fn progress(&mut self, nodes: u64, bytes: usize) {
        self.line.form.bytes = bytes;
        if nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.ask(Question::Nothing).await;
        }
    }

    async fn finished_round(&mut self, depth: u32, value: Number, line: &[Packed]) {
        if self.is_watched {
            self.ask(Question::Announce(Round { depth, choice: Choice { value, line: line.to_vec() } })).await;
        }
    }
}

/// It cannot show its terms, which are spread over the algorithm, so no atom is reclaimed while it runs.
pub struct HookTask {
    search: Coroutine<Form, Finding<Position, Packed>>,
    packer: Packer,
}

impl HookTask {
    pub fn new(m: &mut Machine, hooks: Cell) -> Result<HookTask> {
        let (given, is_watched, request) = (given_hooks(m, hooks)?, is_watched(m), Request::read(m)?);
        let (mut packer, root) = (Packer::default(), root_position(m)?);
        let root = packer.pack(&mut m.heap, root);
        let search = Coroutine::new(Form::default(), |line| async move {
            let mut rules = Asker { line, given, is_watched };
            let root = rules.position(root).await;
            request.run(&mut rules, root).await
        });
        Ok(HookTask { search, packer })
    }

    /// Writes a hook's answer on the form, and tells whether its further answers are wanted.
    fn note_answer(&mut self, m: &mut Machine, solved: Cell) -> Result<bool> {
        let form = &mut *self.search.form;
        let Question::Call { hook, .. } = form.question else { return Ok(false) };
        let [output] = outputs(m, solved);
        match hook {
            Hook::Eval | Hook::Terminal => form.value = Some(evaluate(m, output)?),
            _ => form.terms.push(self.packer.pack(&mut m.heap, output)),
        }
        Ok(matches!(hook, Hook::Moves | Hook::Noisy))
    }
}

impl Task for HookTask {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Solved(solved) = event {
            if self.note_answer(m, solved)? {
                return Ok(Step::Next);
            }
            m.rewind();
        }
        if let Poll::Ready(finding) = self.search.resume() {
            return finding.hand_out(m, self);
        }
        match &self.search.form.question {
            Question::Call { hook, position, mv } => {
                let inputs = [position.load(&mut m.heap), mv.as_ref().map_or(ABSENT, |mv| mv.load(&mut m.heap))];
                call(m, m.heap.arg(m.argument(GAME), *hook as usize), &inputs[..1 + usize::from(mv.is_some())], 1)
            }
            Question::Announce(round) => round.announce(m, self),
            Question::NoValue(position) => {
                Err(existence_error("game_value", position.load(&mut m.heap))
                    .because("neither eval nor terminal gave one"))
            }
            Question::Nothing => m.poll().map(|()| Step::Call(Cell::TRUE)),
        }
    }

    fn bytes(&self) -> usize {
        let form = &self.search.form;
        self.search.bytes() + form.bytes + size_of_val(&form.terms[..]) + self.packer.bytes()
    }
}

impl Terms<Position, Packed> for HookTask {
    fn position_term(&self, m: &mut Machine, position: &Position) -> Result<Cell> {
        Ok(position.term.load(&mut m.heap))
    }

    fn move_term(&self, m: &mut Machine, mv: &Packed) -> Result<Cell> {
        Ok(mv.load(&mut m.heap))
    }
}
