//! Loading files, and the directives that steer it.

use super::arguments::{Name, Options};
use super::no_effect;
use super::streams::Source;
use crate::io::decode::encoding_named;
use crate::load::modules::{self, members};
use crate::load::{self, Consult, Reload, open_source, open_text};
use crate::machine::{Flow, Machine};
use crate::term::fault::{domain_error, existence_error, permission_error};
use crate::term::{Atom, Cell, Functor, Result, Tag, atoms};

const LOAD_OPTIONS: [&str; 11] = [
    "if",
    "module",
    "imports",
    "stream",
    "scope_settings",
    "silent",
    "autoload(false)",
    "encoding(utf8)",
    "must_be_module(false)",
    "optimise(true)",
    "reexport(false)",
];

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
    "$reexport(+Module, +File)" control(m, module: Atom, spec: Cell) {
        if let Some(flow) = by_alias(m, spec, |m, path| m.heap.term("$reexport", &[module.into(), path])) {
            return Ok(flow);
        }
        let file = open_source(m, spec, Reload::Never, None)?.0;
        let Some(from) = m.world.sources.file(file).module else { return Ok(Flow::Succeed) };
        for functor in m.program.db.modules[&from].exports.keys().copied().collect::<Vec<_>>() {
            if m.program.db.find(module, functor).is_some_and(|pred| m.program.db.definer(pred) != pred) {
                modules::export(m, module, functor);
            }
        }
        Ok(Flow::Succeed)
    }
    /// As `consult/1`, with the options `if(true|changed|not_loaded|exists)`, `imports(Imports)`, `module(Into)`,
    /// `stream(Stream)`, which gives the text for a file of that name, and `scope_settings(false)`, which lets the
    /// `double_quotes` of a file that is no module outlast it. `Alias(Name)` is a file in a folder that
    /// `user:file_search_path/2` gives.
    "load_files(:Files, +Options) is det" control(m, files: Cell, list: Cell) {
        let (spec, module) = m.heap.strip_module(files, m.module);
        if spec.is(Tag::List) || spec == Cell::NIL {
            let files = m.heap.items(spec)?;
            return Ok(load_each(m, files.into_iter().map(|file| (file, module)).collect(), list));
        }
        let options = Options::read(&m.heap, list)?;
        options.warn_of_others(m, "load_files/2", &LOAD_OPTIONS);
        let condition = options.choice(m, "if", &["true", "changed", "not_loaded", "exists"])?.unwrap_or("true");
        let module = options.get::<Atom>(m, "module")?.unwrap_or(module);
        let imports = options.get(m, "imports")?.unwrap_or_else(|| m.heap.atom("all"));
        let again = |m: &mut Machine, path| {
            let file = m.heap.qualify(path, module);
            m.heap.term("load_files", &[file, list])
        };
        if let Some(from) = options.get::<Source>(m, "stream")? {
            let name = super::text::atomic(m, spec)?.ok_or_else(|| domain_error("source_sink", spec))?.into_owned();
            let text = super::input::take_rest(m, from)?;
            let file = open_text(m, &name, &text);
            return Ok(Flow::task(Consult::new(m, file, module, imports)));
        } else if let Some(flow) = by_alias(m, spec, again) {
            return Ok(flow);
        } else if condition == "exists" && !load::exists(m, spec) {
            return Ok(Flow::Succeed);
        } else if m.heap.atom_text(spec) == Some("user") {
            let count = m.world.sources.files.iter().filter(|file| file.name.starts_with("user://")).count();
            let file = open_text(m, &format!("user://{}", count + 1), "");
            return Ok(Flow::task(Consult::new(m, file, module, imports).typed(read_from_user)));
        }
        let reload = match condition {
            "true" => Reload::Always,
            "not_loaded" => Reload::Never,
            _ => Reload::IfChanged,
        };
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
        if let Some(flow) = by_alias(m, spec, |m, path| m.heap.term("include", &[path])) {
            return Ok(flow);
        }
        let (file, is_fresh) = open_source(m, spec, Reload::Always, None)?;
        if !is_fresh {
            return Err(permission_error("include", "source_sink", spec).because("it is being loaded already"));
        }
        let owner = m.world.sources.owner().unwrap_or(file);
        m.world.sources.files[file as usize].included_by = Some(owner);
        Ok(Flow::task(Consult::included(m, file, m.module, owner)))
    }
    /// There is a file or a library that `consult/1` would load for File.
    "exists_source(+File) is semidet" control(m, spec: Cell) {
        if is_aliased(m, spec) {
            let path = m.heap.var();
            return Ok(Flow::Call(m.heap.term("$aliased_source", &[spec, path])));
        }
        Ok(load::exists(m, spec).into())
    }
    /// Removes the clauses that File has loaded.
    "unload_file(+File) is det" control(m, spec: Cell) {
        match by_alias(m, spec, |m, path| m.heap.term("unload_file", &[path])) {
            Some(flow) => Ok(flow),
            None => load::unload(m, spec).map(|()| Flow::Succeed),
        }
    }
    "$missing_source(+File)" det(m, spec: Cell) {
        open_source(m, spec, Reload::Never, None).map(|_| false).map_err(|fault| match m.heap.shape(spec) {
            Some(("library", 1)) => fault,
            _ => existence_error("source_sink", spec),
        })
    }
    /// Loads again the files that have changed since they were loaded.
    "make is det" control(m) {
        let changed: Vec<_> = m.world.sources.files.iter().filter(|file| file.has_changed()).filter_map(|file| {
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
                (Some("singleton" | "discontiguous"), None) => no_effect::warn(m, "style_check/1 outside a file", None),
                // tamm makes none of the other checks, so they are off already.
                (Some(other), _) if is_on => no_effect::warn(m, &format!("style_check(+{other})"), None),
                _ => {}
            }
        }
        Ok(true)
    }
}

/// Whether it is `Alias(Name)`, for which the program may have folders. A library that tamm has comes first.
pub fn is_aliased(m: &mut Machine, spec: Cell) -> bool {
    if !matches!(m.heap.shape(spec), Some((_, 1))) || load::exists(m, spec) {
        return false;
    }
    [("file_search_path", 2), ("library_directory", 1)].into_iter().any(|(name, arity)| {
        let hook = Functor::new(m.heap.atoms.intern(name), arity);
        m.program.db.find(atoms::USER, hook).is_some_and(|hook| m.program[hook].clauses.len() > 0)
    })
}

/// For `Alias(Name)`: finds the file's path, and then calls the goal that `again` makes for that.
fn by_alias(m: &mut Machine, spec: Cell, again: impl FnOnce(&mut Machine, Cell) -> Cell) -> Option<Flow> {
    let path = is_aliased(m, spec).then(|| m.heap.var())?;
    let found = [m.heap.term("$aliased_source", &[spec, path]), again(m, path)];
    let branches = [m.heap.compound(atoms::ARROW, &found), m.heap.term("$missing_source", &[spec])];
    Some(Flow::Call(m.heap.compound(atoms::SEMICOLON, &branches)))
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
