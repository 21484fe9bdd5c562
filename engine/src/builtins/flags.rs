//! Prolog flags.

use super::answers::one_of;
use super::arguments::{Argument, Name};
use crate::machine::{Machine, Unknown};
use crate::syntax::{Quotes, parse_number};
use crate::term::fault::{domain_error, instantiation_error, permission_error};
use crate::term::{Cell, Result, atoms};

/// The flags that describe the system, which no program can change.
const FIXED: &[(&str, &str)] = &[
    ("bounded", "false"),
    ("max_integer", "9223372036854775807"),
    ("min_integer", "-9223372036854775808"),
    ("max_tagged_integer", "1152921504606846975"),
    ("min_tagged_integer", "-1152921504606846976"),
    ("max_arity", "unbounded"),
    ("max_procedure_arity", "1024"),
    ("integer_rounding_function", "toward_zero"),
    ("char_conversion", "false"),
    ("occurs_check", "false"),
    ("prefer_rationals", "false"),
    ("iso", "false"),
    ("dialect", "swi"),
    ("version", "90004"),
    (if cfg!(windows) { "windows" } else { "unix" }, "true"),
    ("tamm_version", env!("CARGO_PKG_VERSION")),
];

/// What the others are until they are set.
const DEFAULTS: &[(&str, &str)] = &[("argv", "[]"), ("debug", "false"), ("encoding", "utf8"), ("optimise", "true")];

const QUOTES: [&str; 4] = ["string", "codes", "chars", "atom"];

builtins! {
    /// Sets a flag. `double_quotes` is `string`, `codes`, `chars` or `atom`, until the end of the file; `unknown` is
    /// `error`, `warning` or `fail`; `slides` is as the option `--slides`. A flag that tamm does not know is only stored.
    "set_prolog_flag(+Flag, +Value) is det" det(m, flag: Name, value: Cell) {
        let (name, given) = (flag.0.as_str(), m.argument(0));
        if value.is_var() {
            return Err(instantiation_error());
        }
        let wrong = |m: &mut Machine| domain_error("flag_value", m.heap.compound(atoms::PLUS, &[given, value]));
        match (name, m.heap.atom_text(value)) {
            ("double_quotes", text) => {
                m.world.flags.double_quotes = text.and_then(Quotes::named).ok_or_else(|| wrong(m))?
            }
            ("unknown", text) => m.world.flags.unknown = text.and_then(Unknown::named).ok_or_else(|| wrong(m))?,
            ("slides", _) => m.world.flags.slides = bool::checked(m, value)?,
            _ if FIXED.iter().any(|&(own, _)| own == name) => {
                return (flag_value(m, name) == Some(value))
                    .then_some(true)
                    .ok_or_else(|| permission_error("modify", "flag", given));
            }
            _ => store(m, flag.0, value)?,
        }
        Ok(true)
    }
    /// Makes a flag of the program's own. With `keep(true)`, one that exists keeps its value.
    "create_prolog_flag(+Flag, +Value, +Options) is det" prolog(
        "create_prolog_flag(Flag, Value, Options) :-
             ( memberchk(keep(true), Options), current_prolog_flag(Flag, _) -> true ; set_prolog_flag(Flag, Value) )."
    )
    /// Flag has this Value. `argv` has the arguments of the command line.
    "current_prolog_flag(?Flag, ?Value) is nondet" control(m, flag: Option<Name>, value: Cell) {
        if let Some(Name(name)) = flag {
            return Ok(flag_value(m, &name).is_some_and(|own| m.heap.unify(value, own)).into());
        }
        let known = FIXED.iter().chain(DEFAULTS).map(|&(name, _)| name).chain([
            "double_quotes",
            "unknown",
            "slides",
            "stack_limit",
        ]);
        let names: indexmap::IndexSet<String> =
            known.map(String::from).chain(m.world.flags.values().keys().cloned()).collect();
        let pairs = names.iter().filter_map(|name| {
            let pair = [m.heap.atom(name), flag_value(m, name)?];
            Some(m.heap.compound(atoms::MINUS, &pair))
        });
        let (pairs, flag) = (pairs.collect(), m.argument(0));
        let pattern = m.heap.compound(atoms::MINUS, &[flag, value]);
        Ok(one_of(m, pattern, pairs))
    }
}

fn store(m: &mut Machine, name: String, value: Cell) -> Result<()> {
    let record = m.heap.record(value);
    m.reserve(record.bytes() + name.len())?;
    m.world.flags.set(name, record);
    Ok(())
}

fn flag_value(m: &mut Machine, name: &str) -> Option<Cell> {
    let text = match name {
        "double_quotes" => QUOTES.into_iter().find(|&kind| Quotes::named(kind) == Some(m.world.flags.double_quotes))?,
        "unknown" => m.world.flags.unknown.name(),
        "slides" => {
            if m.world.flags.slides {
                "true"
            } else {
                "false"
            }
        }
        "stack_limit" => return Some(m.heap.integer(i64::try_from(m.limits.memory).unwrap_or(i64::MAX))),
        _ if let Some(record) = m.world.flags.values().get(name) => return Some(m.heap.load(record)),
        _ => FIXED.iter().chain(DEFAULTS).find(|&&(own, _)| own == name)?.1,
    };
    Some(match parse_number(text) {
        Some(number) => m.heap.number(&number),
        None if text == "[]" => Cell::NIL,
        None => m.heap.atom(text),
    })
}
