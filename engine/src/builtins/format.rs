//! `format/1,2,3`.

mod columns;
mod numbers;

use super::arguments::{Argument, Options};
use super::output::{append_term, canonical, has_portray, is_print_special, text_by_options};
use super::sinks::Destination;
use super::streams::{Output, stream_term};
use super::text;
use crate::machine::{Flow, Machine};
use crate::syntax::WriteOptions;
use crate::term::fault::{error, existence_error, instantiation_error};
use crate::term::{Cell, Fault, Number, Result, atoms};
use columns::Columns;

builtins! {
    /// Writes Format, with each directive replaced: `~w` writes the next argument, `~q` quotes it, `~p` prints it, `~k`
    /// writes it canonically, `~W` takes it and its options, `~a` takes a constant, `~s` any text, `~c` a code, `~d` an
    /// integer (`~2d` with decimals, `~D` with commas, `~I` with underscores), `~16r` one in a radix, `~2f`, `~e` and
    /// `~g` a float, `~@` a goal to call, and `~i` skips it. `~n` is a new line, `~N` one unless at the start of a
    /// line, and `~~` a tilde. `~20|` ends a column at position 20 and `~20+` one of width 20, padded at each `~t`.
    /// Output is a stream, `atom(A)`, `string(S)`, `codes(Codes)` or `chars(Chars)`.
    ///
    /// ?- format(atom(A), "~w~t~6|~2f", [pi, 3.14159]).
    /// A = 'pi    3.14'.
    "format(+Format) is det" control(m, template: String) { format(m, None, &template, Cell::NIL) }
    "format(+Format, :Arguments) is det" control(m, template: String, arguments: Cell) {
        format(m, None, &template, arguments)
    }
    "format(+Output, +Format, :Arguments) is det" control(m, output: Cell, template: String, arguments: Cell) {
        format(m, Some(output), &template, arguments)
    }
}

fn format(m: &mut Machine, output: Option<Cell>, template: &str, arguments: Cell) -> Result<Flow> {
    let destination =
        output.map_or(Ok(Destination::Stream(Output::current(m))), |output| Destination::checked(m, output))?;
    let (plain, module) = m.heap.strip_module(arguments, m.module);
    let (mut all, module) = m.heap.items(plain).map_or((vec![arguments], m.module), |items| (items, module));
    let mut formatter = Formatter { columns: Columns::new(destination.column(m)), arguments: &all, next: 0 };
    match formatter.run(m, template) {
        Ok(None) => destination.send(m, &formatter.columns.text).map(Flow::from),
        Ok(Some(at)) => {
            // The goal's output takes its place as an argument, and formatting starts again.
            let (position, captured, so_far) = (formatter.next - 1, m.heap.var(), formatter.columns.text);
            let mut goal = std::mem::replace(&mut all[position], captured);
            if template[at..].starts_with('p') {
                goal = m.heap.term("print", &[goal]);
            } else if template[at..].starts_with('W') {
                let options = (position + 1 < all.len()).then(|| all.remove(position + 1));
                goal = m.heap.term("write_term", &[goal, options.ok_or_else(|| format_error("not enough arguments"))?]);
            }
            let (sink, template) = (
                m.heap.term("string", &[captured]),
                m.heap.string(&format!("{}w{}", &template[..at], &template[at + 1..])),
            );
            let (arguments, so_far) = (m.heap.list(&all), m.heap.string(&so_far));
            let again = [output.as_slice(), &[template, arguments]].concat();
            let goals = [m.heap.term("with_output_to", &[sink, goal]), m.heap.term("format", &again)];
            let attempt = m.heap.compound(atoms::ARROW, &goals);
            // If the goal fails, so does this, after the text before it.
            let mut otherwise = atoms::FAIL.into();
            if let Destination::Stream(Output(id)) = destination {
                let stream = stream_term(m, id);
                let write = m.heap.term("write", &[stream, so_far]);
                otherwise = m.heap.compound(atoms::COMMA, &[write, otherwise]);
            }
            let either = m.heap.compound(atoms::SEMICOLON, &[attempt, otherwise]);
            Ok(Flow::Call(m.heap.qualify(either, module)))
        }
        Err(fault) => {
            if let Destination::Stream(output) = destination {
                output.write(m, &formatter.columns.text)?;
            }
            Err(fault)
        }
    }
}

fn format_error(problem: &'static str) -> Box<Fault> {
    error("format", vec![problem.into()])
}

fn wrong_type(m: &mut Machine, directive: char, argument: Cell) -> Box<Fault> {
    if argument.is_var() {
        return instantiation_error();
    }
    error("format_argument_type", vec![m.heap.char_atom(directive).into(), argument.into()])
}

/// Only a limit is an error here; the caller complains of the rest.
fn integer_value(m: &mut Machine, expression: Cell) -> Result<Option<dashu_int::IBig>> {
    match m.evaluate(expression) {
        Err(fault) if matches!(*fault, Fault::Abort(_) | Fault::Ball(_)) => Err(fault),
        value => Ok(value.ok().and_then(Number::into_integer)),
    }
}

struct Formatter<'a> {
    columns: Columns,
    arguments: &'a [Cell],
    next: usize,
}

impl Formatter<'_> {
    fn argument(&mut self) -> Result<Cell> {
        self.next += 1;
        self.arguments.get(self.next - 1).copied().ok_or_else(|| format_error("not enough arguments"))
    }

    /// Stops at a directive that must call a goal, with its offset.
    fn run(&mut self, m: &mut Machine, template: &str) -> Result<Option<usize>> {
        let mut rest = template;
        while let Some((literal, after)) = rest.split_once('~') {
            self.columns.text += literal;
            let (count, after) = self.count(m, after)?;
            let after = after.strip_prefix(':').unwrap_or(after);
            let directive = after.chars().next().ok_or_else(|| format_error("truncated format specification"))?;
            if directive == '@' || directive == 'p' && is_print_special(m) || directive == 'W' && has_portray(m) {
                return self.argument().map(|_| Some(template.len() - after.len()));
            }
            m.reserve_cells(count.unwrap_or(0) / 2 + self.columns.text.len() / 8)?;
            self.directive(m, directive, count)?;
            rest = &after[directive.len_utf8()..];
        }
        self.columns.text += rest;
        if self.next < self.arguments.len() { Err(format_error("too many arguments")) } else { Ok(None) }
    }

    /// The number between the tilde and the directive, and the text after it.
    fn count<'t>(&mut self, m: &mut Machine, text: &'t str) -> Result<(Option<usize>, &'t str)> {
        let mut chars = text.chars();
        match chars.next() {
            Some('*') => {
                let argument = self.argument()?;
                let count =
                    usize::checked(m, argument).map_err(|_| format_error("no or negative integer for `*' argument"))?;
                Ok((Some(count), chars.as_str()))
            }
            Some('`') => Ok((chars.next().map(|c| c as usize), chars.as_str())),
            _ => {
                let (digits, after) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
                Ok(((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)), after))
            }
        }
    }

    fn directive(&mut self, m: &mut Machine, directive: char, count: Option<usize>) -> Result<()> {
        let columns = &mut self.columns;
        match directive {
            '~' => columns.text.push('~'),
            'n' => columns.text += &"\n".repeat(count.unwrap_or(1)),
            'N' => columns.text += if columns.column() > 0 { "\n" } else { "" },
            't' => columns.allow_fill(count.and_then(|code| char::from_u32(code.try_into().ok()?)).unwrap_or(' ')),
            '|' => columns.stop_at(count.unwrap_or(columns.column())),
            '+' => columns.stop_after(count.unwrap_or(8)),
            'a' | 'c' | 'd' | 'D' | 'e' | 'f' | 'g' | 'i' | 'I' | 'k' | 'p' | 'q' | 'r' | 'R' | 's' | 'w' | 'W' => {
                let argument = self.argument()?;
                return self.convert(m, directive, count, argument);
            }
            _ => return Err(existence_error("format_character", m.heap.char_atom(directive))),
        }
        Ok(())
    }

    fn convert(&mut self, m: &mut Machine, directive: char, count: Option<usize>, argument: Cell) -> Result<()> {
        let converted = match directive {
            'w' => return append_term(m, argument, &WriteOptions::plain(), &mut self.columns.text),
            'p' | 'q' => return append_term(m, argument, &WriteOptions::quoted(), &mut self.columns.text),
            'k' => return append_term(m, argument, &canonical(m, argument), &mut self.columns.text),
            'i' => return Ok(()),
            'W' => {
                let options = Options::checked(m, self.argument()?)?;
                Some(text_by_options(
                    m,
                    argument,
                    &options,
                    WriteOptions { number_vars: false, ..WriteOptions::plain() },
                )?)
            }
            'a' => text::atomic(m, argument)?.map(String::from),
            's' => text::any(m, argument).ok().map(String::from),
            'c' => argument
                .as_int()
                .and(text::character(&m.heap, argument))
                .map(|c| c.to_string().repeat(count.unwrap_or(1))),
            'e' | 'f' | 'g' => Some(numbers::real(&m.evaluate(argument)?, directive, count.unwrap_or(6), m)?),
            _ => match (integer_value(m, argument)?, directive) {
                (None, _) => None,
                (Some(value), 'd') => Some(numbers::decimal(&value, count.unwrap_or(0), None, m)?),
                (Some(value), 'D') => Some(numbers::decimal(&value, count.unwrap_or(0), Some((',', 3)), m)?),
                (Some(value), 'I') => Some(numbers::decimal(&value, 0, Some(('_', count.unwrap_or(3).max(1))), m)?),
                (Some(value), _) => Some(numbers::in_radix(&value, count.unwrap_or(8), directive == 'R', m)?),
            },
        };
        self.columns.text += &converted.ok_or_else(|| wrong_type(m, directive, argument))?;
        Ok(())
    }
}
