//! Reading terms and characters, from streams and from text.

mod terms;

use super::answers::give;
use super::arguments::Options;
use super::streams::{BinaryInput, Source, io_error, stream_term};
use super::{no_effect, text};
use crate::io::clock::Instant;
use crate::io::{Diagnostic, Position, Severity, Streams};
use crate::machine::Machine;
use crate::syntax::{Quotes, clause_end};
use crate::term::fault::permission_error;
use crate::term::{Cell, Result, atoms};
use terms::{read, read_text, spell};

builtins! {
    /// Reads a term and its full stop. At the end of the input, Term is `end_of_file`.
    "read(-Term) is semidet" det(m, term: Cell) { read(m, Source::current(m), term, &Options::default()) }
    "read(+Stream, -Term) is semidet" det(m, from: Source, term: Cell) { read(m, from, term, &Options::default()) }
    /// As `read`, with the options `variable_names(Bindings)`, `variables(Vars)`, `singletons(Bindings)`,
    /// `term_position(Position)`, `double_quotes(Kind)`, `back_quotes(Kind)`, `module(Module)` for its operators, and
    /// `syntax_errors(Action)`: `error`, `fail` with a message, `quiet`, or `dec10` for a message and the next term.
    "read_term(-Term, +Options) is semidet" det(m, term: Cell, options: Options) {
        read(m, Source::current(m), term, &options)
    }
    "read_term(+Stream, -Term, +Options) is semidet" det(m, from: Source, term: Cell, options: Options) {
        read(m, from, term, &options)
    }
    /// Text spells Term. It is read if it is given, and otherwise written as by `writeq/1`.
    ///
    /// ?- term_to_atom(Term, 'p(a, 1)').
    /// Term = p(a, 1).
    "term_to_atom(?Term, ?Text) is semidet" det(m, term: Cell, spelt: Cell) {
        spell(m, term, spelt, Quotes::Atom, &Options::default())
    }
    "term_string(?Term, ?Text) is semidet" det(m, term: Cell, spelt: Cell) {
        spell(m, term, spelt, Quotes::String, &Options::default())
    }
    "term_string(?Term, ?Text, +Options) is semidet" det(m, term: Cell, spelt: Cell, options: Options) {
        spell(m, term, spelt, Quotes::String, &options)
    }
    /// Reads Term from Text. Bindings has `Name = Var` for each of its variables.
    "atom_to_term(+Text, -Term, -Bindings) is semidet" prolog(
        "atom_to_term(Text, Term, Bindings) :- read_term_from_atom(Text, Term, [variable_names(Bindings)])."
    )
    /// Reads Term from Text, with the options of `read_term/2`.
    "read_term_from_atom(+Text, -Term, +Options) is semidet" det(m, spelt: String, term: Cell, options: Options) {
        read_text(m, &spelt, term, &options)
    }

    /// Takes the next character, or `end_of_file`.
    "get_char(-Char) is semidet" det(m, c: Cell) { next(m, Source::current(m), Take::Char, c) }
    "get_char(+Stream, -Char) is semidet" det(m, from: Source, c: Cell) { next(m, from, Take::Char, c) }
    /// Takes the code of the next character, or -1.
    "get_code(-Code) is semidet" det(m, code: Cell) { next(m, Source::current(m), Take::Code, code) }
    "get_code(+Stream, -Code) is semidet" det(m, from: Source, code: Cell) { next(m, from, Take::Code, code) }
    /// Takes the next byte of a binary stream, or -1.
    "get_byte(-Byte) is semidet" prolog("get_byte(Byte) :- current_input(Stream), get_byte(Stream, Byte).")
    "get_byte(+Stream, -Byte) is semidet" det(m, from: BinaryInput, byte: Cell) { next(m, from.0, Take::Code, byte) }
    /// Looks at what `get_char`, `get_code` or `get_byte` would take.
    "peek_char(-Char) is semidet" det(m, c: Cell) { peek(m, Source::current(m), Take::Char, c) }
    "peek_char(+Stream, -Char) is semidet" det(m, from: Source, c: Cell) { peek(m, from, Take::Char, c) }
    "peek_code(-Code) is semidet" det(m, code: Cell) { peek(m, Source::current(m), Take::Code, code) }
    "peek_code(+Stream, -Code) is semidet" det(m, from: Source, code: Cell) { peek(m, from, Take::Code, code) }
    "peek_byte(-Byte) is semidet" prolog("peek_byte(Byte) :- current_input(Stream), peek_byte(Stream, Byte).")
    "peek_byte(+Stream, -Byte) is semidet" det(m, from: BinaryInput, byte: Cell) { peek(m, from.0, Take::Code, byte) }
    /// Code is that of the next key pressed, or -1. From a pipe, it takes the first character of a line that is no space.
    "get_single_char(-Code) is semidet" det(m, code: Cell) {
        // The clock stops while the debugger waits for a person.
        let paused = (m.world.debugger.is_debugging && m.world.console.read_key.is_some()).then(Instant::now);
        m.world.streams.flush_user_output();
        let key = match &mut m.world.console.read_key {
            Some(read_key) => read_key(),
            None => {
                let (line, end) = take_until(m, Source(Streams::USER_INPUT), usize::MAX, |c| c == '\n')?;
                line.trim_start().chars().next().or(end)
            }
        };
        if let Some(since) = paused {
            m.postpone_deadlines(since.elapsed());
        }
        m.poll()?;
        Ok(m.heap.unify(code, code_cell(key)))
    }
    /// The input has no more characters.
    "at_end_of_stream is semidet" det(m) { Ok(Source::current(m).peek(m)?.is_none()) }
    "at_end_of_stream(+Stream) is semidet" det(m, from: Source) { Ok(from.peek(m)?.is_none()) }
    /// Reads Length characters, or with Length unbound all that are left.
    "read_string(+Stream, ?Length, -String) is semidet" det(m, from: Source, length: Option<usize>, string: Cell) {
        let (taken, _) = take_until(m, from, length.unwrap_or(usize::MAX), |_| false)?;
        Ok((length.is_some() || give(m, 1, &[Cell::size(taken.chars().count())]))
            && text::unify(m, string, Quotes::String, &taken)?)
    }
    /// Reads up to one of Separators, whose code is End, or up to the end, where it is -1. Padding is taken off both ends.
    "read_string(+Stream, +Separators, +Padding, -End, -String) is semidet"
    det(m, from: Source, separators: String, padding: String, end: Cell, string: Cell) {
        let (taken, separator) = take_until(m, from, usize::MAX, |c| separators.contains(c))?;
        Ok(m.heap.unify(end, code_cell(separator))
            && text::unify(m, string, Quotes::String, taken.trim_matches(|c| padding.contains(c)))?)
    }
    /// String has the next Length characters of Stream, or all that are left, and they stay to be read.
    "peek_string(+Stream, +Length, -String) is det" det(m, from: Source, length: usize, string: Cell) {
        while from.buffered(m).chars().take(length).count() < length && from.fill(m)? {}
        let ahead: String = from.buffered(m).chars().take(length).collect();
        text::unify(m, string, Quotes::String, &ahead)
    }
    /// tamm writes no prompt before it reads, so one that is not empty only gives a warning.
    "prompt(-Old, +New) is det" prolog("prompt('', New) :- prompt1(New).")
    "prompt1(+Prompt) is det" det(m, prompt: String) {
        if !prompt.is_empty() {
            no_effect::warn(m, "setting a prompt", Some("write it before you read"));
        }
        Ok(true)
    }
    /// Characters are never converted, so each converts to itself.
    "char_conversion(+From, +To) is det" det(m, from: char, to: char) {
        if from == to { Ok(true) } else { Err(permission_error("modify", "char_conversion", m.argument(0))) }
    }
    "current_char_conversion(?From, ?To) is nondet" prolog("current_char_conversion(Char, Char) :- char_type(Char, to_upper(_)).")
}

enum Take {
    Char,
    Code,
}

fn code_cell(c: Option<char>) -> Cell {
    Cell::int(c.map_or(-1, |c| c as i64))
}

impl Source {
    fn current(m: &Machine) -> Source {
        Source(m.world.streams.input)
    }

    fn buffered(self, m: &mut Machine) -> &str {
        m.world.streams.open[&self.0].input().map_or("", |input| input.buffered())
    }

    /// Waits for more, and says whether any came.
    fn fill(self, m: &mut Machine) -> Result<bool> {
        m.world.streams.flush_user_output();
        let held = self.buffered(m).len();
        m.reserve(held)?;
        let outcome = m.world.streams.change(self.0, |stream| stream.input().map_or(Ok(false), |input| input.fill()));
        m.poll()?;
        self.warn_if_garbled(m);
        match outcome {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => Ok(true),
            _ => outcome.map_err(|error| io_error(m, "read", self.0, error)),
        }
    }

    fn warn_if_garbled(self, m: &mut Machine) {
        let Some(encoding) = m.world.streams.open[&self.0].input().and_then(|input| input.take_misfit()) else {
            return;
        };
        let warning =
            Diagnostic::new(Severity::Warning, format!("the text is not {encoding} here, and is read as \u{fffd}"));
        let warning =
            warning.hint(format!("save it as {encoding}, or give open/4 its encoding, as in encoding(iso_latin_1)"));
        let text = self.buffered(m).to_owned();
        let (at, position) =
            (text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), m.world.streams.open[&self.0].position);
        m.world.report(self.place(m, warning, (&text, position), at));
    }

    /// Places a diagnostic at an offset of a text that starts at this position of the stream.
    fn place(self, m: &Machine, diagnostic: Diagnostic, (text, start): (&str, Position), at: usize) -> Diagnostic {
        let name = match &m.world.streams.open[&self.0].file {
            Some((path, _)) => &path.to_string_lossy(),
            None if self.0 == Streams::USER_INPUT => "user_input",
            None => "stream",
        };
        diagnostic.at(name, text, at, start.line + text[..at].matches('\n').count())
    }

    fn peek(self, m: &mut Machine) -> Result<Option<char>> {
        while self.buffered(m).is_empty() && self.fill(m)? {}
        Ok(self.buffered(m).chars().next())
    }

    /// Notes that the end has been read, which a stream may allow only once.
    fn pass_end(self, m: &mut Machine) -> Result<()> {
        let stream = &mut m.world.streams.open[&self.0];
        if std::mem::replace(&mut stream.is_past_end, stream.eof_action != "reset") && stream.eof_action == "error" {
            return Err(permission_error("input", "past_end_of_stream", stream_term(m, self.0)));
        }
        Ok(())
    }

    fn consume(self, m: &mut Machine, bytes: usize) -> String {
        let taken = self.buffered(m)[..bytes].to_owned();
        m.world.streams.open[&self.0].consume(bytes);
        taken
    }
}

fn unify_character(m: &mut Machine, found: Option<char>, take: Take, output: Cell) -> bool {
    let value = match take {
        Take::Char => found.map_or(atoms::END_OF_FILE.into(), |c| m.heap.char_atom(c)),
        Take::Code => code_cell(found),
    };
    m.heap.unify(output, value)
}

fn peek(m: &mut Machine, from: Source, take: Take, output: Cell) -> Result<bool> {
    let found = from.peek(m)?;
    Ok(unify_character(m, found, take, output))
}

fn next(m: &mut Machine, from: Source, take: Take, output: Cell) -> Result<bool> {
    let found = from.peek(m)?;
    match found {
        Some(c) => m.world.streams.open[&from.0].consume(c.len_utf8()),
        None => from.pass_end(m)?,
    }
    Ok(unify_character(m, found, take, output))
}

/// Takes at most so many characters, or up to and with a separator, which is returned apart.
fn take_until(
    m: &mut Machine,
    from: Source,
    mut most: usize,
    is_separator: impl Fn(char) -> bool,
) -> Result<(String, Option<char>)> {
    let mut taken = String::new();
    while most > 0 && from.peek(m)?.is_some() {
        let (mut bytes, mut separator) = (0, None);
        for c in from.buffered(m).chars().take(most) {
            (bytes, most) = (bytes + c.len_utf8(), most - 1);
            if is_separator(c) {
                separator = Some(c);
                break;
            }
        }
        taken += &from.consume(m, bytes);
        if separator.is_some() {
            taken.pop();
            return Ok((taken, separator));
        }
        m.reserve(taken.len())?;
    }
    Ok((taken, None))
}

pub fn take_rest(m: &mut Machine, from: Source) -> Result<String> {
    Ok(take_until(m, from, usize::MAX, |_| false)?.0)
}

/// The text up to the next full stop or else the end; `None` if there is none left.
pub fn take_clause(m: &mut Machine, stream: usize) -> Result<Option<String>> {
    let from = Source(stream);
    let length = loop {
        let text = from.buffered(m);
        // A dot at the very end may yet turn out to be part of a symbol or a number.
        match clause_end(text, false).filter(|&end| end < text.len()) {
            Some(end) => break end,
            None if !from.fill(m)? => break from.buffered(m).len(),
            None => {}
        }
    };
    Ok((length > 0).then(|| from.consume(m, length)))
}

/// The next clause of `user_input`. The rest of its line goes with it if blank, so a program reads on from the next.
pub fn take_query(m: &mut Machine) -> Result<Option<String>> {
    let (query, from) = (take_clause(m, Streams::USER_INPUT)?, Source(Streams::USER_INPUT));
    let blank = from.buffered(m).split_inclusive('\n').next().filter(|rest| rest.trim().is_empty()).map_or(0, str::len);
    from.consume(m, blank);
    Ok(query)
}
