//! Loading files, and the directives that steer it.

use super::arguments::{Name, Options};
use crate::io::decode::encoding_named;
use crate::load::modules::{self, members};
use crate::load::{Consult, Reload, open_source, open_text};
use crate::machine::{Flow, Machine};
use crate::term::fault::{domain_error, permission_error};
use crate::term::{Atom, Cell, Result, Tag, atoms};

builtins! {
    /// Loads a file, or a list of them; `.pl` may be left out. Loading one again replaces what it defined.
    /// `[file]` is short for `consult(file)`, and the file `user` is standard input.
    "consult(:Files) is det" prolog("consult(Files) :- load_files(Files, []).")
    "[|](:File, +Files) is det" prolog("[Module:File|Files] :- consult(Module:[File|Files]).")
    /// Loads files or `library(Name)` unless they are loaded already, and imports what they export. Imports is a list of
    /// indicators, each perhaps `as Name`, or `except(List)`.
    "use_module(:Files) is det" prolog("use_module(Files) :- load_files(Files, [if(not_loaded)]).")
    "use_module(:File, +Imports) is det" prolog("use_module(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports)]).")
    "ensure_loaded(:Files) is det" prolog("ensure_loaded(Files) :- use_module(Files).")
    "autoload(:Files) is det" prolog("autoload(Files) :- use_module(Files).")
    "autoload(:File, +Imports) is det" prolog("autoload(File, Imports) :- use_module(File, Imports).")
    /// Loads modules, and exports what they export.
    "reexport(:Files) is det" prolog("reexport(Files) :- reexport(Files, all).")
    "reexport(:File, +Imports) is det" prolog(
        "reexport(Module:Files, Imports) :-
             use_module(Module:Files, Imports),
             forall(( is_list(Files) -> member(File, Files) ; File = Files ), '$reexport'(Module, File))."
    )
    "$reexport(+Module, +File)" det(m, module: Atom, spec: Cell) {
        let file = open_source(m, spec, Reload::Never, None)?.0;
        let Some(from) = m.world.sources.file(file).module else { return Ok(true) };
        for functor in m.program.db.modules[&from].exports.keys().copied().collect::<Vec<_>>() {
            if m.program.db.find(module, functor).is_some_and(|pred| m.program.db.definer(pred) != pred) {
                modules::export(m, module, functor);
            }
        }
        Ok(true)
    }
    /// As `consult/1`, with the options `if(not_loaded)`, `imports(Imports)`, and `scope_settings(false)`, which lets
    /// the `double_quotes` of a file that is no module outlast it.
    "load_files(:Files, +Options) is det" control(m, files: Cell, options: Options) {
        let (spec, module) = m.heap.strip_module(files, m.module);
        if spec.is(Tag::List) || spec == Cell::NIL {
            let (files, options) = (m.heap.items(spec)?, m.argument(1));
            return Ok(load_each(m, files.into_iter().map(|file| (file, module)).collect(), options));
        }
        let is_conditional =
            options.choice(m, "if", &["true", "changed", "not_loaded"])?.is_some_and(|when| when != "true");
        let imports = options.get(m, "imports")?.unwrap_or_else(|| m.heap.atom("all"));
        if m.heap.atom_text(spec) == Some("user") {
            let count = m.world.sources.files.iter().filter(|file| file.name.starts_with("user://")).count();
            let file = open_text(m, &format!("user://{}", count + 1), "");
            return Ok(Flow::task(Consult::new(m, file, module, imports).typed(read_from_user)));
        }
        let reload = if is_conditional { Reload::Never } else { Reload::Always };
        let (file, is_fresh) = open_source(m, spec, reload, Some(module))?;
        if is_fresh {
            let is_scoped = options.get(m, "scope_settings")?.unwrap_or(true);
            return Ok(Flow::task(Consult::new(m, file, module, imports).scoped(is_scoped)));
        } else if let Some(exporter) = m.world.sources.file(file).module {
            modules::import_exports(m, exporter, module, imports)?;
        }
        Ok(Flow::Succeed)
    }
    "$autoload(+Library)" prolog("'$autoload'(Library) :- use_module(library(Library), []).")
    "$consult_text(+File)" control(m, file: usize) {
        if !(1..m.world.sources.files.len()).contains(&file) || m.world.sources.files[file].is_library {
            return Ok(Flow::Fail);
        }
        let imports = m.heap.atom("all");
        Ok(Flow::task(Consult::new(m, file as u32, atoms::USER, imports)))
    }
    /// Loads the text of File as if it stood here.
    "include(+File) is det" control(m, spec: Cell) {
        let (file, is_fresh) = open_source(m, spec, Reload::Always, None)?;
        if !is_fresh {
            return Err(permission_error("include", "source_sink", spec).because("it is being loaded already"));
        }
        let owner = m.world.sources.owner().unwrap_or(file);
        m.world.sources.files[file as usize].included_by = Some(owner);
        Ok(Flow::task(Consult::included(m, file, m.module, owner)))
    }
    /// Loads again the files that have changed since they were loaded.
    "make is det" control(m) {
        let has_changed = |path: &std::path::Path, then| path.metadata().is_ok_and(|now| now.modified().ok() != then);
        let changed: Vec<_> = m.world.sources.files.iter().filter_map(|file| {
            file.path.as_ref().filter(|path| has_changed(path, file.modified))?;
            let loaded = file.included_by.map_or(file, |owner| m.world.sources.file(owner));
            Some((loaded.path.as_ref()?.to_string_lossy().into_owned(), loaded.importer?))
        }).collect();
        let files = changed.iter().map(|(path, module)| (m.heap.atom(path), *module)).collect();
        Ok(load_each(m, files, Cell::NIL))
    }
    /// Runs Goal after its file has loaded. When is `after_load`, `now`, or `main`, which makes it the goal that the
    /// command line runs before it halts.
    "initialization(:Goal) is det" prolog("initialization(Goal) :- initialization(Goal, after_load).")
    "initialization(:Goal, +When) is det" control(m, goal: Cell, when: Cell) {
        let when =
            super::arguments::one_name(m, when, "initialization_type", &["after_load", "now", "main", "program"])?;
        let goal = m.heap.qualify(goal, m.module);
        let record = m.heap.record(goal);
        match (when, m.world.sources.loading.last_mut()) {
            ("main", _) => m.world.flags.set("main_goal".into(), record),
            ("now", _) | (_, None) => return Ok(Flow::Call(m.heap.term("once", &[goal]))),
            (_, Some(loading)) => loading.initializations.push_back((record, loading.at, loading.line)),
        }
        Ok(Flow::Succeed)
    }
    /// As a directive, names the encoding of its file.
    "encoding(+Name) is det" det(m, name: Name) {
        encoding_named(&name.0).map(|_| true).ok_or_else(|| domain_error("encoding", m.argument(0)))
    }
    /// `-singleton` and `-discontiguous` turn a warning off for the rest of the file, and `+` turns it on again.
    "style_check(+Change) is det" det(m, changes: Cell) {
        for (change, _) in members(m, changes, m.module)? {
            let Some((sign @ ("+" | "-"), 1)) = m.heap.shape(change) else {
                return Err(domain_error("style_check", change));
            };
            let (is_on, style) = (sign == "+", m.heap.arg(change, 0));
            match (m.heap.atom_text(style), m.world.sources.loading.last_mut()) {
                (Some("singleton"), Some(loading)) => loading.checks_singletons = is_on,
                (Some("discontiguous"), Some(loading)) => loading.checks_discontiguous = is_on,
                _ => {}
            }
        }
        Ok(true)
    }
}

fn load_each(m: &mut Machine, files: Vec<(Cell, Atom)>, options: Cell) -> Flow {
    let mut goal = Cell::TRUE;
    for (file, module) in files.into_iter().rev() {
        let file = m.heap.qualify(file, module);
        let load = m.heap.term("load_files", &[file, options]);
        goal = m.heap.compound(atoms::COMMA, &[load, goal]);
    }
    Flow::Call(m.heap.qualify(goal, atoms::SYSTEM))
}

/// Takes clauses from standard input, up to its end or `end_of_file`; from a terminal, one at a time.
fn read_from_user(m: &mut Machine) -> Result<(String, bool)> {
    let mut text = String::new();
    while let Some(clause) = super::input::take_clause(m, crate::io::Streams::USER_INPUT)? {
        if clause.trim() == "end_of_file." {
            break;
        }
        text += &clause;
        m.reserve(text.len())?;
        // A terminal reports its end only once.
        let has_ended = crate::syntax::clause_end(&clause, false).is_none();
        if has_ended || m.world.console.read_key.is_some() {
            return Ok((text, has_ended));
        }
    }
    Ok((text, true))
}
