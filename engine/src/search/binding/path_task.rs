//! The machine's side of a path search: `'$search'(Hooks, Starts, Options, Result)`.
//!
//! Each answer is `result(Status, Path, Counts, Drawings)`, where Path is `path(Moves, States, End, Cost)` or `none`.

use super::callback::{call, counts_term, drawings_term, evaluate, give, given_hooks, label, number_term, outputs};
use super::coroutine::Coroutine;
use super::options::Options;
use super::path_problem::{Asker, Form, HOOKS, Hook, Report, search};
use crate::machine::{Event, Machine, Step, Task};
use crate::search::number::Number;
use crate::search::paths::{self, Estimates, Id, Outcome, Path, Settings, Solutions, Statistics, Strategy, Visited};
use crate::term::fault::{domain_error, instantiation_error, type_error};
use crate::term::{Cell, Heap, Interner, Result, Store};

const HOOKS_ARGUMENT: usize = 0;
const RESULT: usize = 3;

pub struct PathTask(Coroutine<Form, ()>);

impl PathTask {
    pub fn new(m: &mut Machine, hooks: Cell, starts: Cell, options: Cell) -> Result<PathTask> {
        let given = given_hooks(m, hooks)?;
        let settings = settings(&Options::read(m, options)?, given);
        let mut form = Form::default();
        let starts = m
            .heap
            .items(starts)?
            .into_iter()
            .map(|start| add_state(&mut m.heap, &mut form.terms, start))
            .collect::<Result<_>>()?;
        Ok(PathTask(Coroutine::new(form, |line| search(Asker { line, given }, starts, settings))))
    }

    /// Writes a hook's answer on the form, and tells whether its further answers are wanted.
    #[inline]
    fn note_answer(&mut self, m: &mut Machine, solved: Cell) -> Result<bool> {
        let form = &mut *self.0.form;
        form.succeeded = true;
        match form.hook {
            Hook::Step => form.steps.push(read_step(m, &mut form.terms, solved)?),
            Hook::Heuristic | Hook::Value => form.number = evaluate(m, outputs::<1>(m, solved)[0])?,
            Hook::Key => {
                let [key] = outputs(m, solved);
                form.key = add_state(&mut m.heap, &mut form.terms, key)?;
            }
            Hook::Goal | Hook::OnExpand | Hook::Pause => {}
        }
        Ok(form.hook == Hook::Step)
    }
}

impl Task for PathTask {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Solved(solved) = event {
            if self.note_answer(m, solved)? {
                return Ok(Step::Next);
            }
            m.rewind();
        }
        if self.0.resume().is_ready() {
            return Ok(Step::Fail);
        }
        let form = &mut *self.0.form;
        if let Some(report) = form.report.take() {
            return hand_out(m, &form.terms, *report);
        }
        let outputs = match form.hook {
            Hook::Step => 3,
            Hook::Heuristic | Hook::Value | Hook::Key => 1,
            Hook::Goal | Hook::OnExpand => 0,
            Hook::Pause => return m.poll().map(|()| Step::Call(Cell::TRUE)),
        };
        let (closure, state) =
            (m.heap.arg(m.argument(HOOKS_ARGUMENT), form.hook as usize), form.terms.load(&mut m.heap, form.state));
        call(m, closure, &[state], outputs)
    }

    fn bytes(&self) -> usize {
        let form = &self.0.form;
        self.0.bytes() + form.bytes + form.terms.bytes() + size_of_val(&form.steps[..])
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.0.form.terms.show_cells(visit)
    }
}

/// A state must be ground and finite, or else comparing it would mean nothing.
#[inline]
fn add_state(heap: &mut Heap, terms: &mut Interner, state: Cell) -> Result<Id> {
    let (id, is_plain) = terms.add(heap, state);
    if is_plain {
        Ok(id)
    } else if !heap.is_ground(state) {
        Err(instantiation_error().because("the states of a search must be ground"))
    } else if !heap.cycles(state).is_empty() {
        Err(type_error("acyclic_term", state))
    } else {
        Ok(id)
    }
}

#[inline]
fn read_step(m: &mut Machine, terms: &mut Interner, solved: Cell) -> Result<paths::Transition> {
    let [mv, next, price] = outputs(m, solved);
    let state = add_state(&mut m.heap, terms, next)?;
    let cost = evaluate(m, price)?;
    if cost < Number::ZERO {
        return Err(domain_error("not_less_than_zero", price).because("the cost of a step"));
    }
    Ok(paths::Transition { mv: if mv == next { state } else { terms.add(&mut m.heap, mv).0 }, state, cost })
}

fn hand_out(m: &mut Machine, terms: &Interner, report: Report) -> Result<Step> {
    let (status, path) = (report.outcome.status(), report.outcome.path());
    let step = if matches!(report.outcome, Outcome::Found(_)) { Step::Yield } else { Step::Done };
    let drawings = report.watch.map_or(Cell::NIL, |watch| {
        let mut text = |id| {
            let term = terms.load(&mut m.heap, id);
            label(m, term)
        };
        let drawing = watch.drawing.map(|drawing| drawing.render(path, &mut text));
        let page = watch.replay.map(|replay| replay.render(&report.outcome, report.statistics, &mut text));
        drawings_term(m, drawing, page)
    });
    let path = match path {
        Some(path) => path_term(m, terms, path)?,
        None => m.heap.atom("none"),
    };
    let Statistics { expanded, generated, duplicates, max_frontier } = report.statistics;
    let parts =
        [m.heap.atom(status), path, counts_term(m, [expanded, generated, duplicates, max_frontier as u64]), drawings];
    let result = m.heap.term("result", &parts);
    Ok(if give(m, RESULT, result) { step } else { Step::Fail })
}

fn path_term(m: &mut Machine, terms: &Interner, path: &Path) -> Result<Cell> {
    let mut list = |ids: &[Id]| {
        let mut items = Vec::with_capacity(ids.len());
        for some in ids.chunks(256) {
            items.extend(some.iter().map(|&id| terms.load(&mut m.heap, id)));
            m.reserve(0)?;
        }
        Result::Ok(m.heap.list(&items))
    };
    let parts = [list(&path.moves)?, list(&path.states)?, terms.load(&mut m.heap, path.end), number_term(m, path.cost)];
    Ok(m.heap.term("path", &parts))
}

fn settings(options: &Options, given: [bool; HOOKS]) -> Settings {
    let defaults = Settings::new(match options.atom("strategy") {
        Some("dfs") => Strategy::DepthFirst,
        Some("iddfs") => Strategy::IterativeDeepening,
        Some("hill_climbing") => Strategy::HillClimbing,
        Some("best_first") => Strategy::BestFirst,
        Some("beam_search") => Strategy::Beam,
        Some("dijkstra") => Strategy::Dijkstra,
        Some("astar") => Strategy::AStar,
        Some("idastar") => Strategy::IdaStar,
        _ => Strategy::BreadthFirst,
    });
    let solutions = match options.atom("solutions") {
        Some("per_goal") => Solutions::PerGoal,
        Some("optimal") => Solutions::Optimal,
        Some("all") => Solutions::All,
        _ => defaults.solutions,
    };
    let visited = match options.atom("visited") {
        Some("none") => Visited::None,
        Some("parent") => Visited::Parent,
        Some("path") => Visited::Path,
        Some("global") => Visited::Global,
        _ if solutions == Solutions::All => Visited::Path,
        _ => defaults.visited,
    };
    let estimates = match (given[Hook::Heuristic as usize], given[Hook::Value as usize]) {
        (_, true) => Estimates::AfterStart,
        (true, false) => Estimates::All,
        (false, false) => Estimates::None,
    };
    let beam_width = options.count("beam_width").map(|width| usize::try_from(width).unwrap_or(usize::MAX));
    Settings {
        estimates,
        visited,
        solutions,
        weight: options.number("weight").unwrap_or(defaults.weight),
        beam_width: beam_width.unwrap_or(defaults.beam_width),
        backtrack: options.flag("backtrack").unwrap_or(defaults.backtrack),
        max_depth: options.depth("max_depth"),
        max_cost: options.number("max_cost"),
        allowance: options.allowance(),
        best_on_limit: options.atom("on_limit") == Some("best"),
        wants_steps: ["moves", "states", "dot", "html"].into_iter().any(|name| options.has(name)),
        draw: options.has("dot"),
        replay: options.has("html"),
        ..defaults
    }
}
