//! Prolog flags.

mod tables;

use super::answers::one_of;
use super::arguments::{Argument, Name, Options, one_name};
use super::no_effect;
use crate::advice::show;
use crate::machine::{Declared, Machine, Unknown};
use crate::syntax::{Quotes, ReadOptions, parse_number, read_term};
use crate::term::fault::{domain_error, instantiation_error, permission_error, type_error};
use crate::term::{Cell, OccursCheck, Result, atoms};
use tables::{DEFAULTS, FIXED, INEFFECTIVE, INEFFECTIVE_WITHOUT_VALUE};

const QUOTES: [&str; 4] = ["string", "codes", "chars", "atom"];
const OCCURS_CHECKS: [(&str, OccursCheck); 3] =
    [("false", OccursCheck::Off), ("true", OccursCheck::Fails), ("error", OccursCheck::Raises)];

builtins! {
    /// Sets a flag. `double_quotes` and `back_quotes` are `string`, `codes`, `chars` or `atom`, until the end of the
    /// file; `unknown` is `error`, `warning` or `fail`; `occurs_check` is `false`, `true` or `error`;
    /// `determinism_error` is `error`, `warning` or `silent`; `answer_write_options` and `print_write_options` are
    /// options of `write_term/2`; `verbose` is `normal` or `silent`; `slides` is as the option `--slides`. Any other
    /// flag of SWI-Prolog's warns if it asks for what tamm does not do. A new name makes a flag of the program's own.
    "set_prolog_flag(+Flag, +Value) is det" det(m, flag: Name, value: Cell) {
        let declared = m.world.flags.declared(&flag.0);
        set(m, flag.0, value, declared)
    }
    /// Makes a flag of the program's own. The options are `type(boolean|atom|integer|float|term)`,
    /// `access(read_only|read_write)`, and `keep(true)`, with which one that exists keeps its value.
    "create_prolog_flag(+Flag, +Value, +Options) is det" det(m, flag: Name, value: Cell, options: Options) {
        options.warn_of_others(m, "create_prolog_flag/3", &["type", "access", "keep"]);
        let kind = options.choice(m, "type", &["boolean", "atom", "integer", "float", "term"])?;
        let is_read_only = options.choice(m, "access", &["read_only", "read_write"])? == Some("read_only");
        let is_kept = options.has(m, "keep")? && flag_value(m, &flag.0).is_some();
        let declared = Declared { kind: kind.unwrap_or("term"), is_read_only };
        if !is_kept {
            set(m, flag.0.clone(), value, Some(declared))?;
        }
        if m.world.flags.declared(&flag.0).is_none_or(|earlier| !earlier.is_read_only) {
            m.world.flags.declare(&flag.0, declared);
        }
        Ok(true)
    }
    /// Flag has this Value. `argv` has the arguments of the command line.
    "current_prolog_flag(?Flag, ?Value) is nondet" control(m, flag: Option<Name>, value: Cell) {
        if let Some(Name(name)) = flag {
            let Some(own) = flag_value(m, &name) else { return Ok(false.into()) };
            return Ok((is_same(m, own, value) || m.heap.unify(value, own)).into());
        }
        let held = ["double_quotes", "back_quotes", "unknown", "occurs_check", "slides", "stack_limit"];
        let known = FIXED.iter().chain(DEFAULTS).chain(INEFFECTIVE).map(|&(name, _)| name).chain(held);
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

/// `on` and `off` stand for `true` and `false`.
fn is_same(m: &Machine, own: Cell, given: Cell) -> bool {
    own == given
        || matches!(m.heap.atom_text(own).zip(m.heap.atom_text(given)), Some(("true", "on") | ("false", "off")))
}

/// The value that a flag of SWI-Prolog's starts with, as text.
fn initial(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|&&(own, _)| own == name).map(|&(_, text)| text)
}

/// `declared` is there for a flag that the program creates or has created.
fn set(m: &mut Machine, name: String, value: Cell, declared: Option<Declared>) -> Result<bool> {
    if value.is_var() {
        return Err(instantiation_error());
    }
    let given = m.argument(0);
    let wrong = |m: &mut Machine| domain_error("flag_value", m.heap.compound(atoms::PLUS, &[given, value]));
    match (name.as_str(), m.heap.atom_text(value)) {
        ("double_quotes", text) => {
            m.world.flags.double_quotes = text.and_then(Quotes::named).ok_or_else(|| wrong(m))?
        }
        ("back_quotes", text) => {
            m.world.flags.back_quotes = Some(text.and_then(Quotes::named).ok_or_else(|| wrong(m))?)
        }
        ("unknown", text) => m.world.flags.unknown = text.and_then(Unknown::named).ok_or_else(|| wrong(m))?,
        ("slides", _) => m.world.flags.slides = bool::checked(m, value)?,
        ("occurs_check", _) => set_occurs_check(m, value)?,
        (name, _)
            if initial(FIXED, name).is_some() || m.world.flags.declared(name).is_some_and(|own| own.is_read_only) =>
        {
            if !flag_value(m, name).is_some_and(|own| is_same(m, own, value)) {
                return Err(permission_error("modify", "flag", given));
            }
        }
        _ => {
            let value = checked_value(m, &name, value, declared.map(|own| own.kind))?;
            if declared.is_none() {
                warn_if_ineffective(m, &name, value);
            }
            let record = m.heap.record(value);
            m.reserve(record.bytes() + name.len())?;
            m.world.flags.set(name, record);
        }
    }
    Ok(true)
}

fn set_occurs_check(m: &mut Machine, value: Cell) -> Result<()> {
    let mut settings = OCCURS_CHECKS.into_iter();
    let found = settings.find(|(name, _)| {
        let own = m.heap.atom(name);
        is_same(m, own, value)
    });
    m.heap.occurs_check = found.ok_or_else(|| domain_error("occurs_check", value))?.1;
    if m.heap.occurs_check != OccursCheck::Off {
        m.program.expect_occurs_check();
    }
    Ok(())
}

/// The value as it is to be stored.
fn checked_value(m: &mut Machine, name: &str, value: Cell, kind: Option<&str>) -> Result<Cell> {
    let default = initial(DEFAULTS, name).or(initial(INEFFECTIVE, name));
    // SWI-Prolog's `autoload` also takes `explicit` and `user`.
    let is_boolean = matches!(default, Some("true" | "false")) && name != "autoload";
    match (name, if is_boolean { Some("boolean") } else { kind }) {
        (_, Some("boolean")) => return Ok(if bool::checked(m, value)? { atoms::TRUE } else { atoms::FALSE }.into()),
        (_, Some("atom")) if value.as_atom().is_none() => return Err(type_error("atom", value)),
        (_, Some("integer")) if !m.heap.is_integer(value) => return Err(type_error("integer", value)),
        (_, Some("float")) => _ = f64::checked(m, value)?,
        ("determinism_error", _) => _ = one_name(m, value, "determinism_error", &["error", "warning", "silent"])?,
        ("print_write_options", _) => _ = Options::checked(m, value)?,
        ("answer_write_options", _) => {
            let heeded = ["max_depth", "quoted", "portray", "spacing", "numbervars", "ignore_ops", "attributes"];
            Options::checked(m, value)?.warn_of_others(m, "answer_write_options", &heeded);
        }
        _ => {}
    }
    Ok(value)
}

fn warn_if_ineffective(m: &mut Machine, name: &str, value: Cell) {
    let is_ineffective = match initial(INEFFECTIVE, name) {
        Some(actual) => show(m, value) != actual,
        // The debugger keeps this one true to itself.
        None if name == "debug" => {
            !m.program.db.is_library(m.module) && (value == Cell::TRUE) != m.world.debugger.is_on
        }
        None => INEFFECTIVE_WITHOUT_VALUE.split(' ').any(|own| own == name),
    };
    let hint = match name {
        "stack_limit" | "table_space" => Some("tamm has one limit for all its memory, which --memory-limit sets"),
        "debug" => Some("debug/0 and nodebug/0 turn the debugger on and off"),
        "encoding" => Some("open/4 takes an encoding, and a source file names its own with `:- encoding(Name).`"),
        "toplevel_print_options" => Some("it is now called answer_write_options"),
        _ => None,
    };
    if is_ineffective {
        no_effect::warn(m, &format!("setting the flag {name}"), hint);
    }
}

pub fn flag_value(m: &mut Machine, name: &str) -> Option<Cell> {
    let quotes = |quotes: Quotes| QUOTES.into_iter().find(|&kind| Quotes::named(kind) == Some(quotes));
    let text = match name {
        "double_quotes" => quotes(m.world.flags.double_quotes)?,
        "back_quotes" => quotes(m.world.flags.back_quotes.unwrap_or(Quotes::Codes))?,
        "unknown" => m.world.flags.unknown.name(),
        "occurs_check" => OCCURS_CHECKS.into_iter().find(|&(_, setting)| setting == m.heap.occurs_check)?.0,
        "slides" => return Some(if m.world.flags.slides { atoms::TRUE } else { atoms::FALSE }.into()),
        "stack_limit" => return Some(m.heap.integer(i64::try_from(m.limits.memory).unwrap_or(i64::MAX))),
        _ if let Some(record) = m.world.flags.values().get(name) => return Some(m.heap.load(record)),
        _ => [FIXED, DEFAULTS, INEFFECTIVE].into_iter().find_map(|table| initial(table, name))?,
    };
    if text.starts_with('[') {
        let options = ReadOptions { open_ended: true, ..ReadOptions::default() };
        return Some(read_term(&mut m.heap, m.program.db.ops(atoms::SYSTEM), options, text, &mut 0).ok()??.term);
    }
    Some(match parse_number(text) {
        Some(number) => m.heap.number(&number),
        None => m.heap.atom(text),
    })
}
