//! Writing terms and characters.

use super::arguments::{Argument, Name, Options};
use super::sinks::{Capture, Redirection};
use super::streams::{BinaryOutput, Output, stream_term};
use super::{no_effect, terms, text};
use crate::advice::explain;
use crate::io::{Diagnostic, Severity};
use crate::load::source_module;
use crate::machine::{Flow, Machine};
use crate::syntax::chars::is_symbol;
use crate::syntax::{Quotes, WriteOptions, write_term};
use crate::term::fault::{domain_error, resource_error, type_error};
use crate::term::{Cell, Functor, Number, Result, atoms};

const WRITE_OPTIONS: [&str; 21] = [
    "quoted",
    "ignore_ops",
    "numbervars",
    "max_depth",
    "priority",
    "spacing",
    "variable_names",
    "portray",
    "module",
    "fullstop",
    "nl",
    "cycles",
    "attributes(ignore)",
    "blobs(default)",
    "brace_terms(false)",
    "character_escapes(true)",
    "dotlists(false)",
    "no_lists(false)",
    "partial(false)",
    "portrayed(false)",
    "quote_non_ascii(false)",
];

builtins! {
    /// Writes Term, with operators and without quotes.
    "write(@Term) is det" det(m, term: Cell) { write(m, Output::current(m), term, &WriteOptions::plain(), "") }
    "write(+Stream, @Term) is det" det(m, to: Output, term: Cell) { write(m, to, term, &WriteOptions::plain(), "") }
    /// Writes Term and a new line.
    "writeln(@Term) is det" det(m, term: Cell) { write(m, Output::current(m), term, &WriteOptions::plain(), "\n") }
    "writeln(+Stream, @Term) is det" det(m, to: Output, term: Cell) { write(m, to, term, &WriteOptions::plain(), "\n") }
    /// Writes Term with the quotes that `read/1` needs.
    "writeq(@Term) is det" det(m, term: Cell) { write(m, Output::current(m), term, &WriteOptions::quoted(), "") }
    "writeq(+Stream, @Term) is det" det(m, to: Output, term: Cell) { write(m, to, term, &WriteOptions::quoted(), "") }
    /// Writes Term by the flag `print_write_options`: at first as `writeq`, but the program's `portray/1` gets the
    /// first chance to write Term and each of its parts.
    "print(@Term) is det" det(m, term: Cell) {
        if !is_print_special(m) {
            return write(m, Output::current(m), term, &WriteOptions::quoted(), "");
        }
        let flag = super::flags::flag_value(m, "print_write_options").unwrap_or(Cell::NIL);
        write_by_options(m, Output::current(m), term, flag)
    }
    "print(+Stream, @Term) is det" prolog("print(Stream, Term) :- format(Stream, '~@', [print(Term)]).")
    /// Writes Term quoted, without operators, and with letters for its variables.
    "write_canonical(@Term) is det" det(m, term: Cell) { write(m, Output::current(m), term, &canonical(m, term), "") }
    "write_canonical(+Stream, @Term) is det" det(m, to: Output, term: Cell) {
        write(m, to, term, &canonical(m, term), "")
    }
    /// Writes Term. The options are `quoted(Bool)`, `ignore_ops(Bool)`, `numbervars(Bool)`, `max_depth(N)`,
    /// `priority(N)`, `spacing(next_argument)`, `variable_names(Bindings)`, `portray(Bool)`, `module(Module)` for its
    /// operators, `fullstop(Bool)` and `nl(Bool)`.
    "write_term(@Term, +Options) is det" det(m, term: Cell, options: Cell) {
        write_by_options(m, Output::current(m), term, options)
    }
    "write_term(+Stream, @Term, +Options) is det" det(m, to: Output, term: Cell, options: Cell) {
        write_by_options(m, to, term, options)
    }
    "$write_portrayed(+Stream, @Term, +Options)" prolog(
        "'$write_portrayed'(Stream, Term, Options) :-
             '$portray_parts'(Term, Rest, Texts),
             ( memberchk(variable_names(Names), Options) -> append(Texts, Names, All) ; All = Texts ),
             append([numbervars(true)|Options], [portray(false), variable_names(All)], Plain),
             write_term(Stream, Rest, Plain)."
    )
    "$portray_answer(+Values, -Shown, -Texts)" prolog(
        "'$portray_answer'(Values, Shown, Texts) :-
             catch(( maplist('$portray_parts', Values, Shown, Lists), append(Lists, Texts) ), Ball,
                   ( print_message(warning, Ball), Shown = Values, Texts = [] ))."
    )
    // Rest has a variable for each part that portray/1 writes, and Texts has `Text = Variable` for each.
    "$portray_parts(@Term, -Rest, -Texts)" prolog(
        "'$portray_parts'(Term, Rest, Texts) :-
             ( acyclic_term(Term) -> mapsubterms('$portrayed'(Texts), Term, Rest) ; Rest = Term ),
             once(length(Texts, _)).
         '$portrayed'(Texts, Part, Stand) :-
             with_output_to(atom(Text), user:portray(Part)), memberchk(Text = Stand, Texts)."
    )
    /// Starts a new line.
    "nl is det" det(m) { Output::current(m).write(m, "\n") }
    "nl(+Stream) is det" det(m, to: Output) { to.write(m, "\n") }
    /// Writes as many spaces as the expression Count comes to.
    "tab(+Count) is det" det(m, count: Cell) { tab(m, Output::current(m), count) }
    "tab(+Stream, +Count) is det" det(m, to: Output, count: Cell) { tab(m, to, count) }
    /// Writes one character.
    "put_char(+Char) is det" det(m, c: char) { Output::current(m).write(m, c.encode_utf8(&mut [0; 4])) }
    "put_char(+Stream, +Char) is det" det(m, to: Output, c: char) { to.write(m, c.encode_utf8(&mut [0; 4])) }
    "put_code(+Code) is det" det(m, c: char) { Output::current(m).write(m, c.encode_utf8(&mut [0; 4])) }
    "put_code(+Stream, +Code) is det" det(m, to: Output, c: char) { to.write(m, c.encode_utf8(&mut [0; 4])) }
    /// Writes one byte to a binary stream.
    "put_byte(+Byte) is det" prolog("put_byte(Byte) :- current_output(Stream), put_byte(Stream, Byte).")
    "put_byte(+Stream, +Byte) is det" det(m, to: BinaryOutput, byte: Cell) {
        let byte = byte.as_int().and_then(|byte| u8::try_from(byte).ok()).ok_or_else(|| type_error("byte", byte))?;
        to.0.write(m, char::from(byte).encode_utf8(&mut [0; 4]))
    }
    /// Sends on what has been written.
    "flush_output is det" det(m) { Output::current(m).flush(m) }
    "flush_output(+Stream) is det" det(m, to: Output) { to.flush(m) }
    /// Calls Goal once, and gives what it writes as `atom(A)`, `string(S)`, `codes(Codes)` or `chars(Chars)`.
    ///
    /// ?- with_output_to(atom(A), write(1 + 2)).
    /// A = '1+2'.
    "with_output_to(+Output, :Goal) is semidet" control(m, _output: Capture) { Ok(Flow::task(Redirection::default())) }

    /// Text explains an error term in words.
    "message_to_string(+Error, -Text) is det" det(m, ball: Cell, output: Cell) {
        let explanation = explain(m, ball, false);
        text::unify(m, output, Quotes::String, explanation.message())
    }
    /// Text explains Ball, which is the exception that was caught last, with its file, line and callers.
    "exception_to_string(+Ball, -Text) is det" det(m, ball: Cell, output: Cell) {
        let explanation = explain(m, ball, true).to_string();
        text::unify(m, output, Quotes::String, &explanation)
    }
    "$print_message(+Level, +Text)" det(m, level: Name, message: String) {
        let diagnostic = match level.0.as_str() {
            "error" => Diagnostic::new(Severity::Error, message),
            "warning" => Diagnostic::new(Severity::Warning, message),
            _ => Diagnostic::new(Severity::Note, message),
        };
        m.world.report(if m.world.sources.loading.is_empty() { diagnostic } else { m.place_here(diagnostic) });
        Ok(true)
    }
}

/// Appends a term's text, within the limits: shared parts can make a small term a huge text.
pub fn append_term(m: &mut Machine, term: Cell, options: &WriteOptions, text: &mut String) -> Result<()> {
    let module = if m.program.db.is_library(m.module) { source_module(m) } else { m.module };
    let (room, counts) = (if term.is_compound() { m.memory_left() / 2 } else { usize::MAX }, m.counts());
    let check = |length: usize| if length > room { Err(resource_error("memory")) } else { m.limits.check(counts) };
    let start = text.len();
    let outcome = write_term(&mut m.heap, m.program.db.ops(module), options, term, text, &check);
    m.heap.charge(text.len() - start);
    outcome.or_else(|fault| m.reserve(2 * text.len()).and(m.poll()).and(Err(fault)))
}

fn write(m: &mut Machine, to: Output, term: Cell, options: &WriteOptions, ending: &str) -> Result<bool> {
    let mut text = String::new();
    append_term(m, term, options, &mut text)?;
    to.write(m, &(text + ending))
}

pub fn has_portray(m: &mut Machine) -> bool {
    let hook = Functor::new(m.heap.atoms.intern("portray"), 1);
    m.program.db.find(atoms::USER, hook).is_some_and(|hook| m.program[m.program.db.definer(hook)].clauses.len() > 0)
}

/// Whether `print/1` may differ from `writeq/1`.
pub fn is_print_special(m: &mut Machine) -> bool {
    has_portray(m) || m.world.flags.values().contains_key("print_write_options")
}

fn write_by_options(m: &mut Machine, to: Output, term: Cell, list: Cell) -> Result<bool> {
    let options = Options::checked(m, list)?;
    if options.has(m, "portray")? && has_portray(m) {
        let stream = stream_term(m, to.0);
        let goal = m.heap.term("$write_portrayed", &[stream, term, list]);
        return Ok(m.finish_with(goal));
    }
    let text = text_by_options(m, term, &options, WriteOptions { number_vars: false, ..WriteOptions::plain() })?;
    to.write(m, &text)
}

pub fn canonical(m: &Machine, term: Cell) -> WriteOptions {
    let (counts, mut letters) = (terms::occurrences(&m.heap, term), (0..).map(WriteOptions::variable_name));
    let name = |var: Cell| (var, (counts[&var] > 1).then(|| letters.next()).flatten().unwrap_or("_".into()));
    let names = m.heap.variables(term).into_iter().map(name).collect();
    WriteOptions { ignore_ops: true, number_vars: false, names, ..WriteOptions::quoted() }
}

/// A term's text by the options of `write_term/2`, which change those given.
pub fn text_by_options(m: &mut Machine, term: Cell, options: &Options, mut style: WriteOptions) -> Result<String> {
    options.warn_of_others(m, "write_term/2", &WRITE_OPTIONS);
    if options.has(m, "portray")? && has_portray(m) {
        no_effect::warn(m, "the option portray(true) of term_string/3", Some("use ~p in format/3"));
    }
    for (name, setting) in
        [("quoted", &mut style.quoted), ("ignore_ops", &mut style.ignore_ops), ("numbervars", &mut style.number_vars)]
    {
        *setting = options.get(m, name)?.unwrap_or(*setting);
    }
    style.number_vars |= options.has(m, "portray")?;
    style.spaced = options.choice(m, "spacing", &["standard", "next_argument"])? == Some("next_argument");
    style.max_depth = options.get(m, "max_depth")?.unwrap_or(0);
    style.priority = options.get::<usize>(m, "priority")?.map_or(1200, |priority| priority.min(1200) as u16);
    for binding in options.get::<Vec<Cell>>(m, "variable_names")?.unwrap_or_default() {
        let (name, var) =
            m.heap.split(binding, Functor::EQUALS).ok_or_else(|| domain_error("variable_assignment", binding))?;
        style.names.entry(var).or_insert(m.heap.atom_text(name).ok_or_else(|| type_error("atom", name))?.into());
    }
    let (mut text, has_newline) = (String::new(), options.has(m, "nl")?);
    let caller = m.module;
    m.module = options.get(m, "module")?.unwrap_or(caller);
    let written = append_term(m, term, &style, &mut text);
    m.module = caller;
    written?;
    if options.has(m, "fullstop")? {
        text += if text.ends_with(is_symbol) { " ." } else { "." };
        text += if has_newline { "" } else { " " };
    }
    Ok(text + if has_newline { "\n" } else { "" })
}

fn tab(m: &mut Machine, to: Output, count: Cell) -> Result<bool> {
    let Number::Int(count) = m.evaluate(count)? else { return Err(type_error("integer", count)) };
    let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
    m.reserve_cells(count / 8)?;
    to.write(m, &" ".repeat(count))
}
