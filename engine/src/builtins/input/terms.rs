//! Reading a term by the options of `read_term/2`.

use super::take_clause;
use crate::builtins::arguments::{Argument, Options};
use crate::builtins::output::text_by_options;
use crate::builtins::streams::{Source, position_term};
use crate::builtins::text;
use crate::io::Position;
use crate::load::{source_module, syntax_diagnostic};
use crate::machine::Machine;
use crate::syntax::{Quotes, Read, ReadOptions, SyntaxError, WriteOptions, read_term};
use crate::term::fault::error;
use crate::term::{Cell, Fault, Result, atoms};

const ON_ERROR: [&str; 4] = ["error", "fail", "quiet", "dec10"];
const READ_OPTIONS: [&str; 13] = [
    "variable_names",
    "variables",
    "singletons",
    "term_position",
    "double_quotes",
    "back_quotes",
    "module",
    "syntax_errors",
    "character_escapes(true)",
    "cycles(false)",
    "dotlists(false)",
    "var_prefix(false)",
    // `term_string/3` takes one list for both directions.
    "quoted",
];

pub fn read(m: &mut Machine, from: Source, output: Cell, options: &Options) -> Result<bool> {
    let on_error = options.choice(m, "syntax_errors", &ON_ERROR)?.unwrap_or("error");
    loop {
        let start = m.world.streams.open[&from.0].position;
        let clause = take_clause(m, from.0)?;
        if clause.is_none() {
            from.pass_end(m)?;
        }
        let text = clause.unwrap_or_default();
        match (parse(m, &text, false, options)?, on_error) {
            (Ok(read), _) => {
                let (mut position, charset) = (start, m.world.streams.open[&from.0].charset);
                position.advance(&text[..read.as_ref().map_or(text.len(), |read| read.start)], charset);
                return deliver(m, read, position, output, options);
            }
            (Err(fault), "error") => return Err(syntax_error(&fault, &text)),
            (Err(_), "quiet") => return Ok(false),
            (Err(fault), _) => m.world.report(from.place(m, syntax_diagnostic(&fault), (&text, start), fault.at)),
        }
        if on_error == "fail" {
            return Ok(false);
        }
        m.count_inference()?;
    }
}

pub fn read_text(m: &mut Machine, text: &str, output: Cell, options: &Options) -> Result<bool> {
    let on_error = options.choice(m, "syntax_errors", &ON_ERROR)?.unwrap_or("error");
    match (parse(m, text, true, options)?, on_error) {
        (Ok(read), _) => return deliver(m, read, Position::START, output, options),
        (Err(fault), "error") => return Err(syntax_error(&fault, text)),
        (Err(_), "quiet") => {}
        (Err(fault), _) => {
            let line = text[..fault.at].matches('\n').count() + 1;
            m.world.report(syntax_diagnostic(&fault).at("text", text, fault.at, line));
        }
    }
    Ok(false)
}

fn syntax_error(fault: &SyntaxError, text: &str) -> Box<Fault> {
    let near: String = text[fault.at..].chars().take_while(|&c| c != '\n').take(20).collect();
    let place = if near.is_empty() { "at the end".into() } else { format!("at `{near}`") };
    error("syntax_error", vec![fault.problem.name().into()]).because(format!("{} {place}", fault.problem.message()))
}

type Parsed<'a> = std::result::Result<Option<Read<'a>>, SyntaxError>;

fn parse<'a>(m: &mut Machine, text: &'a str, open_ended: bool, options: &Options) -> Result<Parsed<'a>> {
    options.warn_of_others(m, "read_term/2", &READ_OPTIONS);
    let [double, back] = ["double_quotes", "back_quotes"].map(|name| {
        options.choice(m, name, &["codes", "chars", "atom", "string"]).map(|kind| kind.and_then(Quotes::named))
    });
    let style = ReadOptions {
        double_quotes: double?.unwrap_or(m.world.flags.double_quotes),
        back_quotes: back?.or(m.world.flags.back_quotes),
        open_ended,
        ..ReadOptions::default()
    };
    m.reserve_cells(text.len())?;
    let module = options.get(m, "module")?.unwrap_or(source_module(m));
    let read = read_term(&mut m.heap, m.program.db.ops(module), style, text, &mut 0);
    m.heed_updates();
    Ok(read)
}

/// Unifies the output with the term, and the options with what they ask for.
fn deliver(m: &mut Machine, read: Option<Read>, start: Position, output: Cell, options: &Options) -> Result<bool> {
    let (term, variables) = read.map_or((atoms::END_OF_FILE.into(), Vec::new()), |read| (read.term, read.variables));
    for name in ["variable_names", "singletons", "variables", "term_position"] {
        let Some(wanted) = options.get::<Cell>(m, name)? else { continue };
        let named = variables.iter().filter(|variable| name != "singletons" || variable.uses == 1);
        let found = match name {
            "term_position" => position_term(m, start),
            "variables" => m.heap.list(&m.heap.variables(term)),
            _ => m.heap.list_of(named, |heap, variable| {
                let pair = [heap.atom(variable.name), variable.cell];
                heap.compound(atoms::EQUALS, &pair)
            }),
        };
        if !m.heap.unify(wanted, found) {
            return Ok(false);
        }
    }
    Ok(m.heap.unify(output, term))
}

pub fn spell(m: &mut Machine, term: Cell, spelt: Cell, kind: Quotes, options: &Options) -> Result<bool> {
    if spelt.is_var() {
        let written = text_by_options(m, term, options, WriteOptions::quoted())?;
        return text::unify(m, spelt, kind, &written);
    }
    let given = String::checked(m, spelt)?;
    read_text(m, &given, term, options)
}
