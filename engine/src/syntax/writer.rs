//! Terms to text. A stack of pending pieces stands in for recursion.

use super::chars::{is_name_part, is_symbol, starts_name};
use super::ops::{Fixity, Op, Ops};
use crate::term::big::least_digits;
use crate::term::{Atom, Cell, Functor, Heap, Number, Result, Tag, View, atoms};
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// So many take less than a millisecond to work out.
const BRIEF_DIGITS: usize = 10_000;

#[derive(Clone)]
pub struct WriteOptions {
    pub quoted: bool,
    pub ignore_ops: bool,
    pub number_vars: bool,
    /// A space after each comma.
    pub spaced: bool,
    /// Zero for no limit.
    pub max_depth: usize,
    /// An integer of more digits is written as its size, since working them out takes long.
    pub max_digits: usize,
    pub priority: u16,
    /// An operator that stands alone gets parentheses, as it does beside another operator.
    pub is_operand: bool,
    pub names: FxHashMap<Cell, String>,
}

impl WriteOptions {
    pub fn plain() -> WriteOptions {
        let names = FxHashMap::default();
        WriteOptions {
            quoted: false,
            ignore_ops: false,
            number_vars: true,
            spaced: false,
            max_depth: 0,
            max_digits: usize::MAX,
            priority: 1200,
            is_operand: false,
            names,
        }
    }

    /// For a message or a label.
    pub fn brief() -> WriteOptions {
        WriteOptions { max_digits: BRIEF_DIGITS, ..WriteOptions::quoted() }
    }

    pub fn quoted() -> WriteOptions {
        WriteOptions { quoted: true, ..WriteOptions::plain() }
    }

    /// The name of the `number`th variable: A to Z, then A1 and on.
    pub fn variable_name(number: u64) -> String {
        let letter = (b'A' + (number % 26) as u8) as char;
        if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
    }
}

/// Appends a term to `out`. `check` sees the length now and then, and may stop a term that unfolds without end.
pub fn write_term(
    heap: &mut Heap,
    ops: &Ops,
    options: &WriteOptions,
    mut term: Cell,
    out: &mut String,
    check: &dyn Fn(usize) -> Result<()>,
) -> Result<()> {
    let mut cycle_names = FxHashMap::default();
    if options.max_depth == 0
        && let (finite, cycles) = heap.break_cycles(term)
        && !cycles.is_empty()
    {
        cycle_names.extend(cycles.iter().enumerate().map(|(at, &(var, _))| (var, at + 1)));
        let equations = heap.list_of(cycles, |heap, (var, value)| heap.compound(atoms::EQUALS, &[var, value]));
        term = heap.term("@", &[finite, equations]);
    }
    let mut writer = Writer {
        heap,
        ops,
        options,
        cycle_names,
        start: out.len(),
        out,
        pending: Vec::new(),
        after_prefix: None,
        check,
        stopped: Ok(()),
    };
    writer.term(term, options.priority, options.is_operand, 1);
    let mut checked_at = writer.out.len();
    while let Some(piece) = writer.pending.pop().filter(|_| writer.stopped.is_ok()) {
        writer.piece(piece);
        if writer.out.len() > checked_at + 256 {
            checked_at = writer.out.len();
            check(checked_at)?;
        }
    }
    writer.stopped
}

enum Piece {
    Operand { term: Cell, most: u16, depth: usize },
    Argument { term: Cell, depth: usize },
    ListRest { rest: Cell, depth: usize },
    Operator(Atom),
    Comma,
    Close(char),
}

struct Writer<'a> {
    heap: &'a Heap,
    ops: &'a Ops,
    options: &'a WriteOptions,
    cycle_names: FxHashMap<Cell, usize>,
    out: &'a mut String,
    start: usize,
    pending: Vec<Piece>,
    /// The prefix operator that was the last thing written.
    after_prefix: Option<Atom>,
    check: &'a dyn Fn(usize) -> Result<()>,
    /// What `check` said in the middle of a huge integer.
    stopped: Result<()>,
}

impl Writer<'_> {
    /// Writes a space if a token that starts with `next` would otherwise run into the one before.
    fn separate(&mut self, next: char) {
        let Some(last) = self.out[self.start..].chars().next_back() else { return };
        let after_prefix = self.after_prefix.take();
        if is_name_part(last) && is_name_part(next)
            || is_symbol(last) && is_symbol(next)
            || matches!(next, '\'' | '"') && (last == next || last.is_ascii_digit())
            || after_prefix.is_some() && matches!(next, '(' | '{')
            || after_prefix == Some(atoms::MINUS) && next.is_ascii_digit()
        {
            self.out.push(' ');
        }
    }

    fn token(&mut self, text: &str) {
        if let Some(first) = text.chars().next() {
            self.separate(first);
            self.out.push_str(text);
        }
    }

    fn atom(&mut self, atom: Atom) {
        let text = self.heap.atoms.text(atom);
        if self.options.quoted && atom != atoms::NIL && needs_quotes(text) {
            self.separate('\'');
            quote(text, '\'', self.out);
        } else {
            self.token(text);
        }
    }

    fn open(&mut self, opening: &str, closing: char) {
        self.token(opening);
        self.after_prefix = None;
        self.pending.push(Piece::Close(closing));
    }

    fn is_too_deep(&self, depth: usize) -> bool {
        self.options.max_depth != 0 && depth > self.options.max_depth
    }

    fn piece(&mut self, piece: Piece) {
        match piece {
            Piece::Operand { term, most, depth } => self.term(term, most, true, depth),
            Piece::Argument { term, depth } => self.term(term, 999, false, depth),
            Piece::Close(closing) => self.out.push(closing),
            Piece::Comma | Piece::Operator(atoms::COMMA) => {
                self.out.push_str(if self.options.spaced { ", " } else { "," })
            }
            Piece::Operator(atoms::BAR) => self.out.push('|'),
            Piece::Operator(name) => {
                let start = self.out.len();
                self.atom(name);
                // A space on one side of a word calls for one on the other.
                let has_operand = matches!(self.pending.last(), Some(Piece::Operand { .. }));
                if has_operand && self.out[start..].starts_with(' ') && self.ops.get(name, Fixity::Infix).is_some() {
                    self.out.push(' ');
                }
            }
            Piece::ListRest { rest, .. } if rest == Cell::NIL => {}
            Piece::ListRest { depth, .. } if self.is_too_deep(depth + 1) => self.out.push_str("|..."),
            Piece::ListRest { rest, depth } if rest.is(Tag::List) => {
                self.piece(Piece::Comma);
                self.elements(rest, depth, depth);
            }
            Piece::ListRest { rest, depth } => {
                self.out.push('|');
                self.term(rest, 999, false, depth);
            }
        }
    }

    fn elements(&mut self, list: Cell, depth: usize, head_depth: usize) {
        self.pending.push(Piece::ListRest { rest: self.heap.arg(list, 1), depth: depth + 1 });
        self.pending.push(Piece::Argument { term: self.heap.arg(list, 0), depth: head_depth });
    }

    fn term(&mut self, term: Cell, most: u16, is_operand: bool, depth: usize) {
        let term = self.heap.follow(term);
        if self.is_too_deep(depth) {
            return self.token("...");
        }
        match self.heap.view(term) {
            View::Var => match (self.options.names.get(&term), self.cycle_names.get(&term)) {
                (Some(name), _) => self.token(name),
                (_, Some(number)) => self.token(&format!("S_{number}")),
                _ => self.token(&format!("_{}", term.index())),
            },
            View::Number(number) => {
                self.separate(if number.is_negative() { '-' } else { '0' });
                match &number {
                    Number::Big(value) if least_digits(value) > self.options.max_digits => {
                        let sign = if number.is_negative() { "-" } else { "" };
                        _ = write!(self.out, "{sign}<an integer of about {} digits>", least_digits(value));
                    }
                    Number::Big(_) => match number.text(&|| (self.check)(self.out.len())) {
                        Ok(digits) => self.out.push_str(&digits),
                        Err(fault) => self.stopped = Err(fault),
                    },
                    _ => _ = write!(self.out, "{number}"),
                }
            }
            View::String(text) if self.options.quoted => {
                self.separate('"');
                quote(text, '"', self.out);
            }
            View::String(text) => self.token(text),
            View::Atom(atom) => {
                if is_operand && self.ops.is_op(atom) {
                    self.open("(", ')');
                }
                self.atom(atom);
            }
            View::Compound(Functor::LIST) => {
                self.open("[", ']');
                self.elements(term, depth, depth + 1);
            }
            View::Compound(functor) => self.compound(term, functor, most, depth + 1),
        }
    }

    fn compound(&mut self, term: Cell, functor: Functor, most: u16, depth: usize) {
        let (name, args) = (functor.name(), self.heap.args(term));
        if self.options.number_vars && name == atoms::VAR && args.len() == 1 {
            let label = self.heap.follow(args[0]);
            if let Some(number) = label.as_int().and_then(|number| u64::try_from(number).ok()) {
                return self.token(&WriteOptions::variable_name(number));
            } else if let Some(text) = self.heap.atom_text(label)
                && text.starts_with(super::chars::starts_variable)
                && text.chars().all(is_name_part)
            {
                return self.token(text);
            }
        }
        let op = match args.len() {
            _ if self.options.ignore_ops => None,
            1 if name == atoms::CURLY => {
                self.open("{", '}');
                return self.pending.push(match self.heap.follow(args[0]).is_compound() {
                    true => Piece::Operand { term: args[0], most: 1200, depth },
                    false => Piece::Argument { term: args[0], depth },
                });
            }
            1 => self.ops.get(name, Fixity::Prefix).or_else(|| self.ops.get(name, Fixity::Postfix)),
            2 => self.ops.get(name, Fixity::Infix),
            _ => None,
        };
        if let Some(op) = op {
            return self.operation(name, op, args, most, depth);
        }
        self.atom(name);
        self.open("(", ')');
        for (at, &term) in args.iter().enumerate().rev() {
            self.pending.push(Piece::Argument { term, depth });
            self.pending.extend((at > 0).then_some(Piece::Comma));
        }
    }

    fn operation(&mut self, name: Atom, op: Op, args: &[Cell], most: u16, depth: usize) {
        if op.priority > most {
            self.open("(", ')');
        }
        if op.fixity() != Fixity::Postfix {
            self.pending.push(Piece::Operand { term: args[args.len() - 1], most: op.right(), depth });
        }
        if op.fixity() == Fixity::Prefix {
            self.atom(name);
            self.after_prefix = Some(name);
        } else {
            self.pending.extend([Piece::Operator(name), Piece::Operand { term: args[0], most: op.left(), depth }]);
        }
    }
}

pub(super) fn needs_quotes(text: &str) -> bool {
    let is_word = text.starts_with(starts_name) && text.chars().all(is_name_part);
    let is_symbols = !matches!(text, "" | ".") && !text.starts_with("/*") && text.chars().all(is_symbol);
    !(is_word || is_symbols || matches!(text, "!" | ";" | "{}"))
}

/// An atom's text, in quotes if it needs them.
pub fn quote_atom(text: &str) -> String {
    let mut out = String::new();
    if needs_quotes(text) {
        quote(text, '\'', &mut out)
    } else {
        out.push_str(text)
    }
    out
}

fn quote(text: &str, mark: char, out: &mut String) {
    out.push(mark);
    for c in text.chars() {
        match "\x07\x08\t\n\x0b\x0c\r".find(c) {
            Some(at) => out.extend(['\\', b"abtnvfr"[at] as char]),
            None if c == mark || c == '\\' => out.extend(['\\', c]),
            None if c.is_control() || c != ' ' && c.is_whitespace() => _ = write!(out, "\\x{:X}\\", c as u32),
            None => out.push(c),
        }
    }
    out.push(mark);
}
