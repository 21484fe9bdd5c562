//! Finding mistakes in a program that has been loaded without running its goals.

use crate::advice::{absent, countdown, is_programs, near_names, suspects};
use crate::code::PredId;
use crate::db::{Kind, Site};
use crate::io::{Diagnostic, Severity};
use crate::load::{dcg, slide_notation};
use crate::machine::{Lookup, Machine, indicator};
use crate::syntax::{ReadOptions, read_term, signature};
use crate::term::{Atom, Cell, Functor, atoms};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

struct Call {
    pred: PredId,
    site: Site,
    at: usize,
}

#[derive(Default)]
struct Survey {
    calls: Vec<Call>,
    /// The predicate of each clause, in the order of the text.
    heads: Vec<(PredId, Site)>,
    /// What the program asserts or retracts, and so defines as it runs, or asks after before it calls.
    changed: FxHashSet<Functor>,
    /// Every name in a clause's body or arguments, any of which may come to be called.
    mentioned: FxHashSet<Atom>,
    /// What one clause shows by itself, such as a rule that seems to have taken in the clause after it.
    remarks: Vec<Diagnostic>,
}

/// Reads the clauses again, now that everything that they may call is known. The libraries must be loaded.
pub fn mistakes(m: &mut Machine, sites: &[Site]) -> Vec<Diagnostic> {
    let mut survey = Survey::default();
    sites.iter().for_each(|&site| survey.clause(m, site));
    let mut found = survey.strays(m);
    let (mut reported, mut absent_modules) = (FxHashSet::default(), FxHashSet::default());
    for &Call { pred, site, at } in &survey.calls {
        let (functor, module) = (m.program[pred].functor, m.program[pred].module);
        let is_left_out = m.world.sources.left_out.contains(m.heap.atoms.text(functor.name()));
        if !matches!(m.lookup(pred), Lookup::Unknown) || survey.changed.contains(&functor) || is_left_out {
            continue;
        } else if let Some(lack) = absent::of_predicate(m, functor) {
            found.extend(lack.tell_once(m).map(|error| place(m, error, site, at)));
            continue;
        }
        let is_absent = module != atoms::USER
            && m.program.db.modules[&module].file == 0
            && !m
                .program
                .db
                .ids()
                .any(|other| m.program[other].module == module && m.program[other].kind == Kind::Static);
        if is_absent && absent_modules.insert(module) {
            let message = format!("module {} is not loaded, so calls to it are not checked", m.heap.atoms.text(module));
            found.push(place(m, Diagnostic::new(Severity::Warning, message).hint("name its file too"), site, at));
        } else if !is_absent && reported.insert((pred, site.file, site.at)) {
            let error = Diagnostic::new(Severity::Error, unknown(m, functor));
            found.push(place(m, near_names(m, functor).into_iter().fold(error, Diagnostic::hint), site, at));
        }
    }
    found.extend(survey.countdowns(m));
    found.extend(survey.remarks);
    m.world.sources.left_out.clear();
    m.world.sources.lacks_told.clear();
    found
}

fn unknown(m: &Machine, functor: Functor) -> String {
    let name = m.heap.atoms.text(functor.name());
    let is_own_namesake = |pred: PredId| {
        m.program[pred].functor.name() == functor.name() && m.program[pred].functor != functor && is_programs(m, pred)
    };
    let mut supplied = m
        .program
        .catalogue
        .builtins
        .iter()
        .map(|builtin| builtin.name)
        .chain(m.world.sources.autoloadable().map(|(name, _)| name));
    let has_namesake = supplied.any(|other| other == name) || m.program.db.ids().any(is_own_namesake);
    format!("unknown procedure {}{}", m.name_of(functor), if has_namesake { ": wrong number of arguments" } else { "" })
}

fn place(m: &Machine, diagnostic: Diagnostic, site: Site, at: usize) -> Diagnostic {
    let file = m.world.sources.file(site.file);
    diagnostic.at(&file.name, &file.text, at, site.line + file.text[site.at..at].matches('\n').count())
}

impl Survey {
    fn clause(&mut self, m: &mut Machine, site: Site) {
        let text = m.world.sources.file(site.file).text.clone();
        let options = ReadOptions { lenient: true, spans: true, ..ReadOptions::default() };
        let mut end = site.at;
        let Ok(Some(read)) = read_term(&mut m.heap, m.program.db.ops(site.module), options, &text, &mut end) else {
            return;
        };
        self.remarks
            .extend(suspects::run_on(&text[site.at..end]).map(|(warning, at)| place(m, warning, site, site.at + at)));
        let is_grammar = m.heap.functor(read.term) == Some(Functor::new(atoms::DCG_ARROW, 2));
        let Ok(clause) = (if is_grammar { dcg::rule(&mut m.heap, read.term) } else { Ok(read.term) }) else { return };
        let (head, body) = slide_notation::parts(m, clause);
        let head = head.map(|head| m.heap.strip_module(head, site.module));
        if let Some((head, module)) = head {
            self.heads.extend(
                m.heap.callable(head).and_then(|functor| m.program.db.find(module, functor)).map(|pred| (pred, site)),
            );
        }
        let names = read.spans.iter().filter(|&&(_, at)| at != site.at);
        self.mentioned.extend(names.filter_map(|&(term, _)| m.heap.callable(term)).map(Functor::name));

        let mut pending: Vec<(Cell, Atom, usize)> = body.map(|body| (body, site.module, 0)).into_iter().collect();
        while let Some((closure, module, extra)) = pending.pop() {
            let (closure, module) = m.heap.strip_module(closure, module);
            let Some(own) = m.heap.callable(closure) else { continue };
            let functor = Functor::new(own.name(), own.arity() + extra);
            // The loader takes these itself.
            let is_loaders = head.is_none() && m.heap.shape(closure).is_some_and(|(name, _)| name == "module");
            let Some(pred) = m.checked_pred(module, functor).ok().filter(|_| !is_loaders) else { continue };
            // A grammar rule's goals are made anew, and only their names are in the text.
            let mut spans = read.spans.iter().filter(|&&(_, at)| head.is_none() || at != site.at);
            let namesake =
                spans.clone().find(|&&(term, _)| m.heap.callable(term).is_some_and(|other| other.name() == own.name()));
            let at = spans.find(|&&(term, _)| term == closure).or(namesake).map_or(site.at, |&(_, at)| at);
            self.calls.push(Call { pred, site, at });
            if let Some(error) = absent::in_arithmetic(m, closure).and_then(|lack| lack.tell_once(m)) {
                self.remarks.push(place(m, error, site, at));
            }
            if let Lookup::Defined(definer) = m.lookup(pred) {
                self.note_changes(m, closure, definer);
                let inner = goal_arguments(m, closure, definer, extra);
                pending.extend(inner.into_iter().rev().map(|(goal, extra)| (goal, module, extra)));
            }
        }
    }

    fn note_changes(&mut self, m: &mut Machine, goal: Cell, definer: PredId) {
        let changes =
            matches!(m.heap.shape(goal), Some(("assert" | "asserta" | "assertz" | "retract" | "retractall", 1 | 2)));
        if changes
            && is_supplied(m, definer)
            && let Ok((head, ..)) = m.split_clause(m.heap.arg(goal, 0), atoms::USER)
        {
            self.changed.extend(m.heap.callable(head));
        } else if m.heap.shape(goal) == Some(("current_predicate", 1)) {
            self.changed.extend(indicator(m, m.heap.arg(goal, 0), atoms::USER).map(|(functor, _)| functor));
        }
    }

    /// Warns of each predicate that counts down past its base case.
    fn countdowns(&self, m: &mut Machine) -> Vec<Diagnostic> {
        let last_sites: IndexMap<PredId, Site> = self.heads.iter().copied().collect();
        let mut found = Vec::new();
        for (pred, site) in last_sites {
            if let Some(base) = countdown::past_base_case(m, pred) {
                let message = format!("this clause also matches {base}, so on backtracking the count runs on below it");
                let hint = format!("test that the count is above {base}, or put a cut in the clause for {base}");
                found.push(place(m, Diagnostic::new(Severity::Warning, message).hint(hint), site, site.at));
            }
        }
        found
    }

    /// Warns of each clause that nothing calls and that nearly belongs to the predicate beside it.
    fn strays(&self, m: &Machine) -> Vec<Diagnostic> {
        let called: FxHashSet<Functor> = self.calls.iter().map(|call| m.program[call.pred].functor).collect();
        let mut found = Vec::new();
        for (at, &(pred, site)) in self.heads.iter().enumerate() {
            let (functor, module) = (m.program[pred].functor, m.program[pred].module);
            let is_exported = m.program.db.modules[&module].exports.contains_key(&functor);
            if m.program[pred].clauses.len() != 1 || called.contains(&functor) || is_exported {
                continue;
            }
            let beside =
                |at: usize| self.heads.get(at).filter(|(_, other)| other.file == site.file).map(|&(pred, _)| pred);
            let (before, after) = (beside(at.wrapping_sub(1)), beside(at + 1));
            let is_meant = |&other: &PredId| {
                let theirs = m.program[other].functor;
                let is_established = called.contains(&theirs) || m.program[other].clauses.len() > 1;
                if theirs.name() == functor.name() {
                    // An entry point often stands beside a helper of the same name, but never amid its clauses.
                    before == after
                } else {
                    let is_near = theirs.arity() == functor.arity()
                        && is_slip(m.heap.atoms.text(functor.name()), m.heap.atoms.text(theirs.name()));
                    is_near && is_established && !self.mentioned.contains(&functor.name())
                }
            };
            if let Some(meant) = before.into_iter().chain(after).find(is_meant) {
                let message = format!(
                    "nothing calls {}, and it stands beside {}",
                    m.name_of(functor),
                    m.name_of(m.program[meant].functor)
                );
                let warning = Diagnostic::new(Severity::Warning, message).hint("is this clause's head a slip?");
                found.push(place(m, warning, site, site.at));
            }
        }
        found
    }
}

/// One letter apart. Short names, and names that differ in a digit, differ on purpose.
fn is_slip(name: &str, meant: &str) -> bool {
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    meant.chars().count() > 3 && letters(name) != letters(meant) && strsim::damerau_levenshtein(name, meant) == 1
}

fn is_supplied(m: &Machine, definer: PredId) -> bool {
    matches!(m.program[definer].kind, Kind::Native(_)) || m.program.db.is_library(m.program[definer].module)
}

/// The arguments of a closure that its predicate calls, each with how many more arguments it gets.
fn goal_arguments(m: &Machine, closure: Cell, definer: PredId, extra: usize) -> Vec<(Cell, usize)> {
    let (args, functor) = (m.heap.args(closure), m.program[definer].functor);
    let name = m.heap.atoms.text(functor.name());
    match (name, args) {
        _ if !is_supplied(m, definer) => {}
        ("call", [goal, rest @ ..]) => return vec![(*goal, rest.len() + extra)],
        ("phrase", [body, ..]) => {
            let is_nonterminal =
                m.heap.shape(*body).is_some_and(|(name, _)| name.starts_with(char::is_alphabetic) && name != "call");
            return is_nonterminal.then_some((*body, 2)).into_iter().collect();
        }
        (">>", [parameters, body]) => {
            let parameters =
                m.heap.split(m.heap.follow(*parameters), Functor::SLASH).map_or(*parameters, |(_, list)| list);
            return vec![(*body, extra.saturating_sub(m.heap.skip_list(parameters).0))];
        }
        // Its module is not known yet.
        (":", _) => return Vec::new(),
        _ => {}
    }
    let counts: Vec<Option<usize>> = match m.builtin_index(functor).filter(|_| is_supplied(m, definer)) {
        Some(builtin) => {
            let parameters = m.program.catalogue.builtins[builtin].parameters();
            parameters.map(|parameter| signature::is_goal(parameter).then_some(0)).collect()
        }
        None => {
            let count = |&mark: &Cell| match mark.as_atom() {
                Some(atoms::CARET) => Some(0),
                _ => mark.as_int().and_then(|count| usize::try_from(count).ok()),
            };
            m.program[definer].meta.iter().flatten().map(count).collect()
        }
    };
    args.iter().zip(counts).filter_map(|(&arg, count)| Some((arg, count?))).collect()
}
