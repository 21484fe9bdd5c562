//! The loader: a task that reads a file clause by clause, and asks the machine to run its directives.

mod reading;

use super::clauses::Definitions;
use super::{dry_run, modules};
use crate::advice::{absent, callers, explain, show};
use crate::db::Loading;
use crate::io::{Diagnostic, Severity};
use crate::machine::{Event, Machine, Step, Task};
use crate::syntax::{Quotes, SyntaxError};
use crate::term::{Atom, Cell, Fault, Functor, Record, Result, atoms};
use std::sync::Arc;

const OCCURS_CHECK: &str = "occurs_check";

/// What the goal that is running is for.
#[derive(Clone, Copy, PartialEq)]
enum Waiting {
    Directive,
    Expansion,
    Condition,
}

/// Where an `:- if` stands.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Sought,
    Skipped,
}

/// Gives more of a text that is being typed, and whether that is the last of it.
pub type Typist = fn(&mut Machine) -> Result<(String, bool)>;

pub struct Consult {
    file: u32,
    text: Arc<str>,
    typist: Option<Typist>,
    at: usize,
    /// The module that asked for the file, and what it wants of the exports. `None` for an included file.
    importer: Option<(Atom, Record)>,
    module: Atom,
    /// The offset and the line of `:- module`, where warnings about its exports belong.
    declared_at: (usize, usize),
    definitions: Definitions,
    /// Terms from `term_expansion/2` that are still to be loaded, the next one last.
    expanded: Vec<Record>,
    branches: Vec<Branch>,
    waiting: Waiting,
    is_read: bool,
    has_expanded_end: bool,
    /// The text has the word `occurs_check` somewhere.
    may_name_check: bool,
    has_noted_notation: bool,
    /// What to go back to at the end of the text.
    outer_quotes: Option<(Quotes, Option<Quotes>)>,
    is_scoped: bool,
}

impl Consult {
    /// `imports` is `all`, a list of indicators, or `except(List)`.
    pub fn new(m: &mut Machine, file: u32, module: Atom, imports: Cell) -> Consult {
        Consult { importer: Some((module, m.heap.record(imports))), ..Consult::included(m, file, module, file) }
    }

    /// Loads each clause as it comes, so that its mistakes are shown at once.
    pub fn typed(self, typist: Typist) -> Consult {
        Consult { typist: Some(typist), ..self }
    }

    /// Its clauses count as the `owner`'s.
    pub fn included(m: &mut Machine, file: u32, module: Atom, owner: u32) -> Consult {
        let text = m.world.sources.file(file).text.clone();
        let at = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
        let (definitions, outer_quotes) =
            (Definitions::new(owner), Some((m.world.flags.double_quotes, m.world.flags.back_quotes)));
        let (expanded, branches, waiting) = (Vec::new(), Vec::new(), Waiting::Directive);
        Consult {
            file,
            text,
            typist: None,
            at,
            importer: None,
            module,
            declared_at: (0, 1),
            definitions,
            expanded,
            branches,
            waiting,
            is_read: false,
            has_expanded_end: false,
            may_name_check: false,
            has_noted_notation: false,
            outer_quotes,
            is_scoped: true,
        }
    }

    /// Unless it is scoped, the settings of a file that is no module outlast it.
    pub fn scoped(self, is_scoped: bool) -> Consult {
        Consult { is_scoped, ..self }
    }

    fn restore_quotes(&mut self, m: &mut Machine) {
        let is_scoped = self.is_scoped || m.world.sources.file(self.file).module.is_some();
        if let Some(quotes) = self.outer_quotes.take().filter(|_| is_scoped && self.importer.is_some()) {
            (m.world.flags.double_quotes, m.world.flags.back_quotes) = quotes;
        }
    }

    fn start(&mut self, m: &mut Machine) {
        let (file, module) = (self.file, self.module);
        m.world.sources.files[file as usize].importer = self.importer.as_ref().map(|_| module);
        let sources = &m.world.sources;
        if sources.loading.is_empty() && sources.checked.is_none() && !sources.file(file).is_library {
            m.world.sources.lacks_told.clear();
            m.world.sources.left_out.clear();
        }
        m.world.sources.loading.push(Loading {
            file,
            module,
            at: 0,
            line: 1,
            initializations: Default::default(),
            checks_singletons: true,
            checks_discontiguous: true,
        });
        if m.world.sources.file(file).is_library {
            (m.world.flags.double_quotes, m.world.flags.back_quotes) = (Quotes::String, None);
        } else {
            self.may_name_check = self.typist.is_some() || self.text.contains(OCCURS_CHECK);
            self.definitions.forget_earlier_load(m, file);
        }
    }

    fn leave(&mut self, m: &mut Machine) {
        let left = m.world.sources.loading.pop();
        match (&self.importer, m.world.sources.loading.last_mut(), left) {
            (None, Some(outer), Some(left)) => outer
                .initializations
                .extend(left.initializations.into_iter().map(|(goal, ..)| (goal, outer.at, outer.line))),
            _ => self.restore_quotes(m),
        }
    }

    fn is_loading(&self) -> bool {
        self.branches.iter().all(|&branch| branch == Branch::Taken)
    }

    /// Whether this file has begun the unit of tests that it stands in.
    fn is_in_open_unit(&self, m: &Machine) -> bool {
        let is_inner = m.program.db.modules.get(&self.module).is_some_and(|module| module.outer.is_some());
        is_inner && self.importer.as_ref().is_some_and(|&(importer, _)| importer != self.module)
    }

    fn call(&mut self, m: &mut Machine, goal: Cell, waiting: Waiting) -> Option<Step> {
        self.waiting = waiting;
        m.forget_caller();
        Some(Step::Call(m.heap.qualify(goal, self.module)))
    }

    /// Deals with one term, and says what must run before the next.
    fn take(&mut self, m: &mut Machine, term: Cell, is_expanded: bool) -> Result<Option<Step>> {
        let is_directive = m
            .heap
            .functor(term)
            .is_some_and(|functor| functor.arity() == 1 && matches!(functor.name(), atoms::NECK | atoms::QUERY));
        let directive = is_directive.then(|| m.heap.arg(term, 0));
        let shape = directive.and_then(|goal| m.heap.shape(goal));
        if let (Some(goal), Some(("if" | "elif", 1) | ("else" | "endif", 0))) = (directive, shape) {
            return Ok(self.conditional(m, goal));
        } else if !self.is_loading() {
            return Ok(None);
        }
        let (declares_module, is_checked) = (shape == Some(("module", 2)), dry_run::note_clause(m));
        if !is_expanded && !is_checked && self.has_expansion_hooks(m) {
            let result = m.heap.var();
            let goal = m.heap.term("$expand", &[term, result]);
            return Ok(self.call(m, goal, Waiting::Expansion));
        }
        match directive {
            Some(goal) if declares_module => {
                let (warning, module) = modules::declare(m, self.file, m.heap.arg(goal, 0), m.heap.arg(goal, 1))
                    .inspect_err(|_| self.at = self.text.len())?;
                self.module = module;
                if let Some(loading) = m.world.sources.loading.last_mut() {
                    (loading.module, self.declared_at) = (module, (loading.at, loading.line));
                }
                if let Some(warning) =
                    warning.filter(|_| !m.world.flags.slides && !std::mem::replace(&mut self.has_noted_notation, true))
                {
                    m.world.report(m.place_here(warning));
                }
                Ok(None)
            }
            Some(goal) => {
                let goal = if is_checked { dry_run::declarations(m, goal) } else { goal };
                Ok(self.call(m, goal, Waiting::Directive))
            }
            None if term == atoms::END_OF_FILE.into() => Ok(None),
            None => {
                // A clause that sets the flag must have been compiled for it, and so must its callers.
                if self.may_name_check
                    && !m.heap.all_subterms(term, |part| m.heap.atom_text(part) != Some(OCCURS_CHECK))
                {
                    m.program.expect_occurs_check();
                }
                self.definitions.add(m, term, self.module).map(|()| None)
            }
        }
    }

    fn has_expansion_hooks(&self, m: &Machine) -> bool {
        let is_defined = |module, name| {
            m.program
                .db
                .find(module, Functor::new(name, 2))
                .is_some_and(|hook| m.program[m.program.db.definer(hook)].clauses.len() > 0)
        };
        let has_hook = |module| is_defined(module, atoms::TERM_EXPANSION) || is_defined(module, atoms::GOAL_EXPANSION);
        !m.world.sources.file(self.file).is_library
            && (has_hook(atoms::USER) || has_hook(atoms::SYSTEM) || self.module != atoms::USER && has_hook(self.module))
    }

    /// A hook may add clauses at the end of a file.
    fn expands_end(&self, m: &Machine) -> bool {
        self.importer.is_some() && !dry_run::is_under_way(m) && self.has_expansion_hooks(m)
    }

    fn conditional(&mut self, m: &mut Machine, goal: Cell) -> Option<Step> {
        let name = m.heap.shape(goal).map_or("", |(name, _)| name).to_owned();
        let before = if name == "if" {
            Some(if self.is_loading() { Branch::Sought } else { Branch::Skipped })
        } else {
            self.branches.pop()
        };
        match (before, name.as_str()) {
            (None, _) => m.world.report(
                m.place_here(Diagnostic::new(Severity::Error, format!("`:- {name}` has no `:- if` before it"))),
            ),
            (_, "endif") => {}
            (Some(Branch::Sought), "else") => self.branches.push(Branch::Taken),
            (Some(Branch::Sought), _)
                if dry_run::is_under_way(m) && !dry_run::is_declaration(m, m.heap.arg(goal, 0)) =>
            {
                self.branches.push(Branch::Taken);
            }
            (Some(Branch::Sought), _) => {
                self.branches.push(Branch::Sought);
                return self.call(m, m.heap.arg(goal, 0), Waiting::Condition);
            }
            _ => self.branches.push(Branch::Skipped),
        }
        None
    }

    fn on_event(&mut self, m: &mut Machine, event: Event) -> Result<()> {
        if !matches!(event, Event::Start) {
            // The directive may have begun or ended a unit of tests.
            self.module = m.world.sources.loading.last().map_or(self.module, |loading| loading.module);
        }
        match (event, self.waiting) {
            (Event::Start, _) => self.start(m),
            (Event::Raised(fault), _) => return Err(fault),
            (Event::Solved(_), Waiting::Condition) => {
                self.branches.last_mut().into_iter().for_each(|branch| *branch = Branch::Taken)
            }
            (Event::Solved(goal), Waiting::Expansion) => {
                let terms = m.heap.items(m.heap.arg(m.heap.strip_module(goal, self.module).0, 1))?;
                self.expanded = terms.into_iter().rev().map(|term| m.heap.record(term)).collect();
            }
            (Event::Failed, Waiting::Directive) => {
                m.world.report(m.place_here(Diagnostic::new(Severity::Warning, "the directive failed")))
            }
            _ => {}
        }
        Ok(())
    }

    /// Does one more piece of the work; `Some` hands control back to the machine.
    fn advance(&mut self, m: &mut Machine) -> Result<Option<Step>> {
        m.rewind();
        if let Some(term) = self.expanded.pop() {
            let term = m.heap.load(&term);
            return self.take(m, term, true);
        } else if !self.is_read {
            if !self.has_expanded_end
                && let Some(term) = self.read(m)?
            {
                return self.take(m, term, false);
            } else if !std::mem::replace(&mut self.has_expanded_end, true) && self.expands_end(m) {
                return self.take(m, atoms::END_OF_FILE.into(), false);
            }
            self.is_read = true;
            m.program.resume_compiling();
            self.restore_quotes(m);
            if !self.branches.is_empty() {
                m.world.report(m.place_here(Diagnostic::new(Severity::Error, "the file ends before `:- endif`")));
            }
            if self.is_in_open_unit(m) {
                m.world.report(m.place_here(Diagnostic::new(Severity::Warning, "the file ends before `:- end_tests`")));
            }
            if let (Some((importer, imports)), Some(module)) = (&self.importer, m.world.sources.file(self.file).module)
            {
                let imports = m.heap.load(imports);
                m.world
                    .sources
                    .loading
                    .last_mut()
                    .into_iter()
                    .for_each(|loading| (loading.at, loading.line) = self.declared_at);
                modules::check_exports(m, module);
                modules::import_exports(m, module, *importer, imports)?;
            }
        }
        let loading = m.world.sources.loading.last_mut().filter(|_| self.importer.is_some());
        let Some(((goal, at, line), loading)) =
            loading.and_then(|here| Some((here.initializations.pop_front()?, here)))
        else {
            return Ok(Some(Step::Done));
        };
        (loading.at, loading.line) = (at, line);
        let goal = m.heap.load(&goal);
        Ok(self.call(m, goal, Waiting::Directive))
    }

    /// Errors are reported and loading goes on. Aborts, time limits and a full memory end it.
    fn survive(&mut self, m: &mut Machine, fault: Box<Fault>) -> Result<()> {
        if matches!(*fault, Fault::Abort(_) | Fault::Error { name: "resource_error", .. }) {
            return Err(fault);
        }
        let was_running = matches!(*fault, Fault::Thrown(_));
        let ball = m.heap.ball(*fault, None);
        if matches!(show(m, ball).as_str(), "time_limit_exceeded" | "'$aborted'") {
            return Err(crate::term::fault::ball(ball));
        }
        if let Some(lack) = absent::behind_error(m, ball) {
            if let Some(diagnostic) = lack.tell_once(m) {
                m.world.report(m.place_here(diagnostic));
            }
            return Ok(());
        }
        let mut diagnostic = explain(m, ball, was_running);
        if diagnostic.file().is_some() && is_in_loading_clause(m) {
            diagnostic = explain(m, ball, false);
        }
        match diagnostic.file() {
            Some(_) => diagnostic.notes.extend(m.world.sources.loading.last().map(|loading| {
                format!("from the directive at {}:{}", m.world.sources.file(loading.file).name, loading.line)
            })),
            None => diagnostic = m.place_here(diagnostic),
        }
        m.report_exception(ball, diagnostic);
        Ok(())
    }

    fn work(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        self.on_event(m, event).or_else(|fault| self.survive(m, fault))?;
        loop {
            m.toil(0)?;
            m.count_inference()?;
            match self.advance(m) {
                Ok(Some(step)) => return Ok(step),
                Ok(None) => {}
                Err(fault) => self.survive(m, fault)?,
            }
        }
    }
}

impl Task for Consult {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        let step = self.work(m, event);
        self.definitions.settle(m);
        m.heed_updates();
        if !matches!(step, Ok(Step::Call(_))) {
            self.leave(m);
        }
        // A library that a limit has cut short is read again at its next use.
        if step.is_err() && m.world.sources.file(self.file).is_library {
            m.world.sources.loaded_libraries.retain(|_, file| *file != self.file);
            self.definitions.forget_earlier_load(m, self.file);
        }
        step
    }

    fn catches(&self) -> bool {
        true
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.expanded
            .iter()
            .chain(self.importer.iter().map(|(_, imports)| imports))
            .for_each(|record| visit(record.cells()));
        true
    }
}

/// Whether the last trace starts at the clause that has asked for the file, which is not to blame for a directive.
fn is_in_loading_clause(m: &mut Machine) -> bool {
    let raised_in = callers(m);
    m.forget_caller();
    m.note_trace();
    raised_in.first() == callers(m).first()
}

/// Without its place.
pub fn syntax_diagnostic(error: &SyntaxError) -> Diagnostic {
    let diagnostic = Diagnostic::new(Severity::Error, format!("syntax error: {}", error.problem.message()));
    error.hint.iter().fold(diagnostic, Diagnostic::hint)
}
