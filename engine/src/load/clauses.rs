//! Adding a file's clauses to the database: what they replace, and what to warn of.

use super::dcg;
use super::reload::{self, Earlier, Merge};
use crate::advice::suspects;
use crate::code::{PredId, Source};
use crate::db::Kind;
use crate::io::{Diagnostic, Severity};
use crate::machine::{Machine, Placement};
use crate::term::{Atom, Cell, Functor, Result, atoms};
use rustc_hash::FxHashMap;

/// Any file may add to these predicates of `user` or `system`.
const HOOKS: [&str; 6] = [
    "term_expansion/2",
    "goal_expansion/2",
    "portray/1",
    "message_hook/3",
    "file_search_path/2",
    "library_directory/1",
];
/// SWI-Prolog calls these, and tamm does not.
const UNCALLED_HOOKS: [&str; 10] = [
    "term_expansion/4",
    "goal_expansion/4",
    "expand_query/4",
    "expand_answer/2",
    "message_property/2",
    "project_attributes/2",
    "prolog_file_type/2",
    "prolog_load_file/2",
    "prolog_exception_hook/4",
    "prolog_trace_interception/4",
];

/// What one load of a file has defined so far.
pub struct Definitions {
    owner: u32,
    last: Option<PredId>,
    /// With whether it has been found scattered.
    seen: FxHashMap<PredId, bool>,
    /// Where the file's clauses of each dynamic or multifile predicate were, after its last load.
    withdrawn: FxHashMap<PredId, Vec<Earlier>>,
    merges: FxHashMap<PredId, Merge>,
    open_merge: Option<PredId>,
    /// The warning about mode marks has been given.
    pub has_mode_marks: bool,
}

impl Definitions {
    pub fn new(owner: u32) -> Definitions {
        let (seen, withdrawn, merges) = Default::default();
        Definitions { owner, last: None, seen, withdrawn, merges, open_merge: None, has_mode_marks: false }
    }

    /// Removes what the file defined when it was last loaded. Clauses that were asserted since stay.
    pub fn forget_earlier_load(&mut self, m: &mut Machine, file: u32) {
        if !std::mem::replace(&mut m.world.sources.files[file as usize].has_clauses, false) {
            return;
        }
        for pred in m.program.db.ids() {
            match &m.program[pred].tabling {
                Some(tabling) if tabling.file == file => m.set_tabling(pred, None),
                Some(_) => m.abolish_tables_of(pred),
                None => {}
            }
            let definition = &m.program[pred];
            if definition.kind == Kind::Dynamic && definition.file == file || definition.is_multifile {
                let closing = m.reopen_rules(pred);
                self.withdrawn.insert(pred, reload::withdraw(m, pred, file));
                if closing.is_some() {
                    // So small a clause is always added.
                    let _ = m.close_rules(pred, Source::default());
                }
            } else if definition.kind == Kind::Dynamic {
                m.program.erase_where(pred, |source| source.file == file);
            } else if definition.kind == Kind::Static && definition.file == file {
                m.program.abolish(pred);
            }
        }
    }

    pub fn add(&mut self, m: &mut Machine, mut term: Cell, module: Atom) -> Result<()> {
        term = as_plain_test(m, term, module).unwrap_or(term);
        let is_matching_rule = m.heap.functor(term) == Some(Functor::new(atoms::MATCH_ARROW, 2));
        if is_matching_rule {
            term = m.translate_rule(term, module)?;
        } else if m.heap.functor(term) == Some(Functor::new(atoms::DCG_ARROW, 2)) {
            term = dcg::rule(&mut m.heap, term)?;
        }
        let (head, body, module) = m.split_clause(term, module)?;
        let functor = m.heap.require_callable(head).map_err(|fault| fault.because("a clause starts with a name"))?;
        let body = m.heap.prepare_clause_body(body)?;
        let body = with_guard(m, body, functor);
        let mut pred = m.checked_pred(module, functor)?;
        if m.program[m.program.db.definer(pred)].is_multifile {
            pred = m.program.db.definer(pred);
        }
        let source = m
            .world
            .sources
            .loading
            .last()
            .map_or(Source::default(), |loading| Source { file: loading.file, line: loading.line as u32 });
        let was_closed = m.program[pred].closing_clause.is_some();
        m.reopen_rules(pred);
        if self.last != Some(pred) || !m.program[pred].is_defined() {
            self.begin(m, pred)?;
            [source.file, self.owner]
                .into_iter()
                .for_each(|file| m.world.sources.files[file as usize].has_clauses = true);
        }
        let is_mixed = is_matching_rule != was_closed && m.program[pred].clauses.len() > 0;
        if is_mixed {
            let message = format!("{} has both `=>` rules and ordinary clauses", m.name_of(functor));
            let warning =
                Diagnostic::new(Severity::Warning, message).hint("a call that none of them matches just fails");
            m.world.report(m.place_here(warning));
        }
        if let Some(merge) = self.merges.get_mut(&pred) {
            if self.open_merge.replace(pred).is_none() {
                merge.open(m);
            }
            merge.make_way(m, head, body);
        }
        m.add_clause(pred, head, body, source, Placement::Last)?;
        if is_matching_rule && !is_mixed { m.close_rules(pred, source) } else { Ok(()) }
    }

    /// Leaves the database whole, for a goal to run or the load to end.
    pub fn settle(&mut self, m: &mut Machine) {
        let Some(pred) = self.open_merge.take() else { return };
        let closing = m.reopen_rules(pred);
        if let Some(merge) = self.merges.get_mut(&pred) {
            merge.close(m);
        }
        if let Some(source) = closing {
            let _ = m.close_rules(pred, source);
        }
    }

    fn plan_merge(&mut self, m: &Machine, pred: PredId) {
        let marks = self.withdrawn.remove(&pred).filter(|_| m.program[pred].clauses.len() > 0);
        self.merges.extend(marks.map(|marks| (pred, Merge::new(m, pred, marks))));
    }

    /// Before the first of a run of clauses for one predicate.
    fn begin(&mut self, m: &mut Machine, pred: PredId) -> Result<()> {
        self.settle(m);
        let name = m.name_of(m.program[pred].functor);
        let is_global = matches!(m.program[pred].module, atoms::USER | atoms::SYSTEM);
        // A program may well have facts of its own by this name.
        let is_exception_hook = name == "exception/3" && is_global && m.program[pred].is_multifile;
        if is_global && HOOKS.contains(&name.as_str()) && !m.program[pred].is_multifile {
            m.define(pred, Kind::Dynamic)?;
            m.program[pred].is_multifile = true;
        } else if (is_exception_hook || UNCALLED_HOOKS.contains(&name.as_str())) && !self.seen.contains_key(&pred) {
            m.world
                .report(m.place_here(Diagnostic::new(Severity::Warning, format!("tamm never calls the hook {name}"))));
        }
        let definition = &m.program[pred];
        let definer = &m.program[m.program.db.definer(pred)];
        let warn = |message: String| Some(Diagnostic::new(Severity::Warning, message));
        let warning = match definition.kind {
            _ if definition.is_multifile => {
                self.plan_merge(m, pred);
                None
            }
            Kind::Static | Kind::Dynamic
                if definition.file != self.owner
                    && definition.clauses.len() > 0
                    && definition.module != atoms::SYSTEM =>
            {
                let warning = warn(match definition.file {
                    0 => format!("{name} replaces the clauses that were asserted"),
                    file => format!("{name} replaces the one from {}", m.world.sources.file(file).name),
                });
                m.program.erase_where(pred, |_| true);
                warning
            }
            Kind::Static if definition.module != atoms::SYSTEM || definition.file == self.owner => {
                let is_checked = !definition.is_discontiguous
                    && m.world.sources.loading.last().is_some_and(|loading| loading.checks_discontiguous);
                let is_scattered =
                    is_checked && self.seen.get_mut(&pred).is_some_and(|warned| !std::mem::replace(warned, true));
                let hint = format!("is the clause before this one misspelt? If not, add `:- discontiguous {name}.`");
                warn(format!("the clauses of {name} are not together"))
                    .filter(|_| is_scattered)
                    .map(|warning| warning.hint(hint))
            }
            Kind::Dynamic => {
                self.plan_merge(m, pred);
                None
            }
            _ => {
                let is_programs = !m.program.db.is_library(definer.module) && !matches!(definer.kind, Kind::Host(_));
                let hides = definer.module != definition.module && is_programs;
                let warning = warn(format!("{name} hides the one from module {}", m.heap.atoms.text(definer.module)))
                    .filter(|_| hides);
                let hint = suspects::protected_head(m, m.program[pred].functor);
                m.define(pred, Kind::Static).map_err(|fault| fault.because(hint))?;
                warning
            }
        };
        if m.program[pred].kind == Kind::Static || !m.program[pred].is_multifile {
            m.program[pred].file = self.owner;
        }
        self.last = Some(pred);
        self.seen.entry(pred).or_default();
        warning.into_iter().for_each(|warning| m.world.report(m.place_here(warning)));
        Ok(())
    }
}

/// In a unit of tests, `test(Name) => Body` is a test like any other, which `library(plunit)` reads with `clause/2`.
fn as_plain_test(m: &mut Machine, rule: Cell, module: Atom) -> Option<Cell> {
    let (head, body) = m.heap.split(rule, Functor::new(atoms::MATCH_ARROW, 2))?;
    let is_in_unit = m.program.db.modules.get(&module)?.outer.is_some();
    let is_test = is_in_unit && matches!(m.heap.shape(head), Some(("test", 1 | 2)));
    is_test.then(|| m.heap.compound(atoms::NECK, &[head, body]))
}

/// A prepared body in which `$` has become a cut, and a check on the goals after it.
fn with_guard(m: &mut Machine, body: Cell, head: Functor) -> Cell {
    let conjunctions =
        || std::iter::successors(m.heap.split(body, Functor::COMMA), |&(_, rest)| m.heap.split(rest, Functor::COMMA));
    let Some((count, (_, after))) = conjunctions().enumerate().find(|(_, (goal, _))| *goal == atoms::DOLLAR.into())
    else {
        return body;
    };
    let before: Vec<Cell> = conjunctions().take(count).map(|(goal, _)| goal).chain([atoms::CUT.into()]).collect();
    let indicator = m.heap.indicator(head);
    let checked = m.heap.term("$rest_of_clause", &[after, indicator]);
    before.into_iter().rfold(checked, |rest, goal| m.heap.compound(atoms::COMMA, &[goal, rest]))
}
