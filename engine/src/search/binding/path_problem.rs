//! The algorithm's side of a path search whose problem is written in Prolog.

use super::coroutine::Line;
use crate::io::clock::Instant;
use crate::search::number::Number;
use crate::search::paths::{Id, Outcome, Problem, Search, Settings, Statistics, Transition, Watch};
use crate::term::Interner;

/// The closures, in the order of the term `hooks/6`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hook {
    #[default]
    Step,
    Goal,
    Heuristic,
    Value,
    Key,
    OnExpand,
    /// No closure: it only lets the machine check its limits.
    Pause,
}

pub const HOOKS: usize = Hook::Pause as usize;

#[derive(Default)]
pub struct Form {
    /// The states, moves and keys.
    pub terms: Interner,
    /// What the algorithm holds beside the terms.
    pub bytes: usize,

    /// The question: what does this hook say of this state?
    pub hook: Hook,
    pub state: Id,
    /// In place of a question, something for the caller.
    pub report: Option<Box<Report>>,

    pub succeeded: bool,
    pub steps: Vec<Transition>,
    pub number: Number,
    pub key: Id,
}

pub struct Report {
    pub outcome: Outcome,
    pub statistics: Statistics,
    pub watch: Option<Box<Watch>>,
}

pub struct Asker {
    pub line: Line<Form>,
    pub given: [bool; HOOKS],
}

/// Reports each outcome in turn, for as long as it is resumed.
pub async fn search(asker: Asker, starts: Vec<Id>, settings: Settings) {
    let mut search = Search::new(asker, starts, settings).await;
    loop {
        let outcome = search.next().await;
        let watch = search.watch.as_mut().map(|watch| watch.report(&outcome, search.statistics));
        let report = Report { outcome, statistics: search.statistics, watch };
        search.problem.line.form.report = Some(Box::new(report));
        let paused = search.settings.allowance.deadline.map(|_| Instant::now());
        search.problem.line.ask().await;
        if let Some(paused) = paused {
            search.settings.allowance.extend(paused.elapsed());
        }
    }
}

impl Asker {
    fn has(&self, hook: Hook) -> bool {
        self.given[hook as usize]
    }

    #[inline]
    fn ask(&mut self, hook: Hook, state: Id) -> impl Future<Output = ()> {
        let form = &mut self.line.form;
        (form.hook, form.state, form.succeeded) = (hook, state, false);
        self.line.ask()
    }
}

impl Problem for Asker {
    async fn steps(&mut self, state: Id, steps: &mut Vec<Transition>) {
        self.ask(Hook::Step, state).await;
        steps.append(&mut self.line.form.steps);
    }

    async fn is_goal(&mut self, state: Id) -> bool {
        if !self.has(Hook::Goal) {
            return true;
        }
        self.ask(Hook::Goal, state).await;
        self.line.form.succeeded
    }

    async fn estimate(&mut self, state: Id) -> Option<Number> {
        let is_value = self.has(Hook::Value);
        self.ask(if is_value { Hook::Value } else { Hook::Heuristic }, state).await;
        let form = &self.line.form;
        form.succeeded.then(|| if is_value { -form.number } else { form.number })
    }

    async fn key(&mut self, state: Id) -> Id {
        if !self.has(Hook::Key) {
            return state;
        }
        self.ask(Hook::Key, state).await;
        if self.line.form.succeeded { self.line.form.key } else { state }
    }

    async fn expanding(&mut self, state: Id, bytes: usize) {
        self.line.form.bytes = bytes;
        if self.has(Hook::OnExpand) {
            self.ask(Hook::OnExpand, state).await;
        }
    }

    async fn pause(&mut self) {
        self.ask(Hook::Pause, 0).await;
    }

    fn ids(&self) -> Id {
        self.line.form.terms.len()
    }

    fn forget_from(&mut self, first: Id) {
        self.line.form.terms.forget_from(first);
    }
}
