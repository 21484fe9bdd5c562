//! What predicates, modules and files there are.

use super::answers::one_of;
use super::arguments::Argument;
use crate::code::PredId;
use crate::db::Kind;
use crate::io::portable_path;
use crate::machine::{Flow, Hook, Lookup, Machine};
use crate::syntax::signature;
use crate::term::fault::type_error;
use crate::term::{Atom, Cell, Functor, atoms};

builtins! {
    /// The module has a predicate `Name/Arity` or `Name//Arity`, of its own or imported. Libraries that have not been
    /// used do not count.
    "current_predicate(:Indicator) is nondet" control(m, spec: Cell) {
        let (module, spec) = split_module(m, spec);
        if spec.is_var() {
            let general = m.heap.skeleton(Functor::SLASH);
            m.heap.bind(spec, general);
        }
        let nonterminal = m.heap.split(spec, Functor::new(atoms::INT_DIVIDE, 2));
        let parts = m.heap.split(m.heap.follow(spec), Functor::SLASH).or(nonterminal);
        let (name, arity) = parts.ok_or_else(|| type_error("predicate_indicator", spec))?;
        let (module, name) = m.heap.split(name, Functor::COLON).unwrap_or((module, name));
        if !(name.is_var() || name.as_atom().is_some()) || !(arity.is_var() || m.heap.is_integer(arity)) {
            return Err(type_error("predicate_indicator", spec));
        } else if nonterminal.is_some() {
            return Ok(Flow::Call(m.heap.term("$current_nonterminal", &[module, name, arity])));
        }
        let wanted = (
            Option::<Atom>::checked(m, module)?,
            Option::<Atom>::checked(m, name)?,
            Option::<usize>::checked(m, arity)?,
        );
        if let (Some(module), Some(name), Some(arity @ ..=crate::code::MAX_ARITY)) = wanted {
            let functor = Functor::new(name, arity);
            let is_defined = m
                .program
                .db
                .find(module, functor)
                .is_some_and(|pred| m.program[m.program.db.definer(pred)].is_defined());
            return Ok((is_defined || m.builtin_index(functor).is_some()).into());
        }
        let describe = |m: &mut Machine, functor: Functor| m.heap.indicator(functor);
        let pattern = m.heap.compound(atoms::SLASH, &[name, arity]);
        Ok(each_predicate(m, module, wanted.1, pattern, describe))
    }
    "$current_nonterminal(?Module, ?Name, ?Written)" prolog(
        "'$current_nonterminal'(Module, Name, Written) :-
             ( var(Written) -> true ; Arity is Written + 2 ),
             current_predicate(Module:Name/Arity), Arity >= 2, Written is Arity - 2."
    )
    /// Head is the most general goal of a predicate with this Name.
    "current_predicate(?Name, :Head) is nondet" prolog(
        "current_predicate(Name, Module:Head) :-
             (   nonvar(Head) -> functor(Head, Name, Arity), current_predicate(Module:Name/Arity)
             ;   current_predicate(Module:Name/Arity), functor(Head, Name, Arity)
             )."
    )
    /// The predicate of Head has this Property: `defined`, `visible`, `dynamic`, `static`, `built_in`, `foreign`,
    /// `interpreted`, `exported`, `discontiguous`, `multifile`, `tabled`, `det`, `transparent`, `ssu`,
    /// `imported_from(Module)`, `meta_predicate(Head)`, `file(Path)`, `line_count(Line)`, `number_of_clauses(Count)` or
    /// `number_of_rules(Count)`.
    "predicate_property(:Head, ?Property) is nondet" control(m, spec: Cell, property: Cell) {
        let (module, head) = split_module(m, spec);
        let (Some(context), false) = (module.as_atom(), head.is_var()) else {
            let (name, spec) = (m.heap.var(), m.heap.compound(atoms::COLON, &[module, head]));
            let goals =
                [m.heap.term("current_predicate", &[name, spec]), m.heap.term("predicate_property", &[spec, property])];
            return Ok(Flow::Call(m.heap.compound(atoms::COMMA, &goals)));
        };
        let Some(functor) = m.heap.callable(head).filter(|functor| functor.arity() <= crate::code::MAX_ARITY) else {
            return Ok(Flow::Fail);
        };
        let own = m.pred(context, functor);
        // Looking is no call, so it must not link a module to a predicate of `user`.
        let pred =
            m.program.inherited(context, functor).filter(|_| m.program[own].kind == Kind::Undefined).unwrap_or(own);
        match m.lookup(pred) {
            Lookup::Defined(definer) => {
                let properties = properties(m, definer, context);
                Ok(one_of(m, property, properties))
            }
            Lookup::InLibrary(library) => {
                let library = m.heap.atom(&library);
                let goals = [
                    Hook::Autoload.goal(&mut m.heap, &[library]),
                    m.heap.term("predicate_property", &[spec, property]),
                ];
                Ok(Flow::Call(m.heap.compound(atoms::COMMA, &goals)))
            }
            Lookup::Unknown => Ok(Flow::Fail),
        }
    }
    /// Module exists.
    "current_module(?Module) is nondet" control(m, module: Cell) {
        let all = m.program.db.modules.keys().map(|&name| name.into()).collect();
        Ok(one_of(m, module, all))
    }
    /// Module has this Property: `class(user|library|system)`, `file(Path)` or `exports(Indicators)`.
    "module_property(?Module, ?Property) is nondet" control(m, module: Cell, property: Cell) {
        let mut found = Vec::new();
        for name in m
            .program
            .db
            .modules
            .keys()
            .copied()
            .filter(|&name| module.is_var() || module == name.into())
            .collect::<Vec<_>>()
        {
            let own = &m.program.db.modules[&name];
            let class = if name == atoms::SYSTEM {
                "system"
            } else if own.is_library {
                "library"
            } else {
                "user"
            };
            let (file, exports): (u32, Vec<Functor>) = (own.file, own.exports.keys().copied().collect());
            let values = [
                ("class", Some(m.heap.atom(class))),
                ("file", file_name(m, file)),
                ("exports", Some(m.heap.list_of(exports, |heap, functor| heap.indicator(functor)))),
            ];
            for property in described(m, &values) {
                found.push(m.heap.compound(atoms::MINUS, &[name.into(), property]));
            }
        }
        let pattern = m.heap.compound(atoms::MINUS, &[module, property]);
        Ok(one_of(m, pattern, found))
    }
    /// Module is the one that this goal is called in.
    "context_module(-Module) is det" det(m, module: Cell) { Ok(m.heap.unify(module, m.module.into())) }
    /// File is the path of a file that has been loaded.
    "source_file(?File) is nondet" control(m, file: Cell) {
        let files = (1..m.world.sources.files.len() as u32)
            .filter(|&file| !m.world.sources.file(file).is_library && !m.world.sources.file(file).is_unloaded)
            .collect::<Vec<_>>();
        let names = files.into_iter().filter_map(|file| file_name(m, file)).collect();
        Ok(one_of(m, file, names))
    }
    /// File defines the predicate of Head.
    "source_file(:Head, ?File) is nondet" prolog("source_file(Head, File) :- predicate_property(Head, file(File)).")
    /// While a file loads, Key is `module`, `file`, `source` or `directory`, with that file's Value.
    "prolog_load_context(?Key, ?Value) is nondet" control(m, key: Cell, value: Cell) {
        let Some((file, module)) = m.world.sources.loading.last().map(|loading| (loading.file, loading.module)) else {
            return Ok(Flow::Fail);
        };
        let folder = m.world.sources.file(file).path.as_ref().and_then(|path| path.parent()).map(portable_path);
        let (path, folder) = (file_name(m, file), folder.map(|folder| m.heap.atom(&folder)));
        let values = [("module", Some(module.into())), ("file", path), ("source", path), ("directory", folder)];
        let pairs = values.into_iter().filter_map(|(key, value)| {
            let pair = [m.heap.atom(key), value?];
            Some(m.heap.compound(atoms::MINUS, &pair))
        });
        let (pairs, pattern) = (pairs.collect(), m.heap.compound(atoms::MINUS, &[key, value]));
        Ok(one_of(m, pattern, pairs))
    }
}

/// As `strip_module`, but the module may be unbound.
fn split_module(m: &Machine, spec: Cell) -> (Cell, Cell) {
    let (plain, module) = m.heap.strip_module(spec, m.module);
    m.heap.split(plain, Functor::COLON).unwrap_or((module.into(), plain))
}

/// Unifies the module and the pattern with each predicate that the program has defined or imported.
fn each_predicate(
    m: &mut Machine,
    module: Cell,
    name: Option<Atom>,
    pattern: Cell,
    describe: fn(&mut Machine, Functor) -> Cell,
) -> Flow {
    let is_listed = |&pred: &PredId| {
        let (own, definer) = (&m.program[pred], &m.program[m.program.db.definer(pred)]);
        let is_built_in = matches!(definer.kind, Kind::Native(_)) || definer.module == atoms::SYSTEM;
        (module.is_var() || module == own.module.into())
            && name.is_none_or(|name| name == own.functor.name())
            && definer.is_defined()
            && !is_built_in
    };
    m.heap.charge(m.program.db.ids().len());
    let preds: Vec<PredId> = m.program.db.ids().filter(is_listed).collect();
    let pair = |pred: PredId| {
        let parts = [m.program[pred].module.into(), describe(m, m.program[pred].functor)];
        m.heap.compound(atoms::COLON, &parts)
    };
    let (found, pattern) = (preds.into_iter().map(pair).collect(), m.heap.compound(atoms::COLON, &[module, pattern]));
    one_of(m, pattern, found)
}

fn file_name(m: &mut Machine, file: u32) -> Option<Cell> {
    let source = m.world.sources.files.get(file as usize).filter(|_| file != 0)?;
    let name = source.path.as_deref().map_or_else(|| source.name.clone(), portable_path);
    Some(m.heap.atom(&name))
}

/// `name(Value)` for each name that has a value.
pub fn described(m: &mut Machine, values: &[(&str, Option<Cell>)]) -> Vec<Cell> {
    values.iter().filter_map(|&(name, value)| Some(m.heap.term(name, &[value?]))).collect()
}

fn properties(m: &mut Machine, pred: PredId, context: Atom) -> Vec<Cell> {
    let own = &m.program[pred];
    let (functor, file, is_dynamic) = (own.functor, own.file, own.kind == Kind::Dynamic);
    let is_foreign = matches!(own.kind, Kind::Native(_) | Kind::Host(_));
    let is_built_in = matches!(own.kind, Kind::Native(_)) || own.module == atoms::SYSTEM;
    let module = if is_built_in { atoms::SYSTEM } else { own.module };
    let flags = [
        ("interpreted", !is_foreign),
        ("visible", true),
        ("built_in", is_built_in),
        ("system", is_built_in),
        ("foreign", is_foreign),
        ("dynamic", is_dynamic),
        ("static", !is_dynamic),
        ("exported", m.program.db.modules[&module].exports.contains_key(&functor)),
        ("discontiguous", own.is_discontiguous),
        ("multifile", own.is_multifile),
        ("tabled", own.tabling.is_some()),
        ("det", own.is_det),
        ("transparent", own.is_transparent),
        ("ssu", own.closing_clause.is_some()),
        ("defined", true),
    ];
    let line = own.clauses.iter().next().map(|(_, clause)| clause.source.line).filter(|&line| line > 0);
    let added = usize::from(own.closing_clause.is_some_and(|(slot, order)| own.clauses.holds(slot, order)));
    let [clauses, rules] =
        [own.clauses.len(), own.clauses.rules()].map(|count| (!is_foreign).then_some(Cell::size(count - added)));
    let marks: Option<Vec<Cell>> = match m.builtin_index(functor).filter(|_| is_built_in) {
        Some(index) => goal_marks(m, index),
        None => own.meta.as_deref().map(Vec::from),
    };
    let meta = marks.filter(|marks| !marks.is_empty()).map(|marks| m.heap.compound(functor.name(), &marks));
    let values = [
        ("imported_from", (module != context).then_some(module.into())),
        ("meta_predicate", meta),
        ("file", file_name(m, file)),
        ("line_count", line.map(|line| Cell::int(line.into()))),
        ("number_of_clauses", clauses),
        ("number_of_rules", rules),
    ];
    let mut found: Vec<Cell> =
        flags.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| m.heap.atom(name)).collect();
    found.extend(described(m, &values));
    found
}

/// What `meta_predicate/1` would say of a built-in, if an argument needs the caller's module.
fn goal_marks(m: &mut Machine, index: usize) -> Option<Vec<Cell>> {
    let builtin = m.program.catalogue.builtins[index];
    let mark = |parameter: &str| match parameter {
        ":Goal" if builtin.name == "call" => Cell::size(builtin.arity - 1),
        _ if signature::is_goal(parameter) => Cell::int(0),
        ":Body" => m.heap.atom("//"),
        _ if parameter.starts_with([':', '+', '-']) => m.heap.atom(&parameter[..1]),
        _ => m.heap.atom("?"),
    };
    builtin.parameters().any(|parameter| parameter.starts_with(':')).then(|| builtin.parameters().map(mark).collect())
}
