//! Tokens to terms: an operator-precedence parser that keeps its own stack, so nesting has no limit.

use super::lexer::{Kind, Lexer, Token};
use super::ops::{Fixity, Op, Ops};
use super::writer::needs_quotes;
use super::{Problem, SyntaxError};
use crate::term::{Atom, Cell, Heap, Pending, atoms};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What double or back quotes stand for.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Quotes {
    #[default]
    String,
    Codes,
    Chars,
    Atom,
}

impl Quotes {
    pub fn named(name: &str) -> Option<Quotes> {
        [("string", Quotes::String), ("codes", Quotes::Codes), ("chars", Quotes::Chars), ("atom", Quotes::Atom)]
            .into_iter()
            .find_map(|(known, quotes)| (known == name).then_some(quotes))
    }

    pub fn build(self, heap: &mut Heap, text: &str) -> Cell {
        match self {
            Quotes::String => heap.string(text),
            Quotes::Codes => heap.codes(text),
            Quotes::Chars => heap.chars(text),
            Quotes::Atom => heap.atom(text),
        }
    }
}

/// Slide notation, accepted only where the standard reading is an error.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Notation {
    SpaceBeforeBracket,
    PrefixNot,
    CurlyQuotes,
}

#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    pub double_quotes: Quotes,
    /// Codes, unless it is given.
    pub back_quotes: Option<Quotes>,
    /// For text that a person wrote: accepts slide notation, and guesses where a broken clause ends.
    pub lenient: bool,
    /// The end of the text may stand for the full stop.
    pub open_ended: bool,
    /// Fills `Read::spans`.
    pub spans: bool,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub cell: Cell,
    pub uses: usize,
    pub at: usize,
}

pub struct Read<'a> {
    pub term: Cell,
    pub start: usize,
    pub variables: Vec<Variable<'a>>,
    pub notation: Option<(Notation, usize)>,
    /// Each name that was read, as an atom or with its arguments, and its offset.
    pub spans: Vec<(Cell, usize)>,
}

/// Reads the term at `*at` and moves past it, also after an error. `None` is the end of the text.
pub fn read_term<'a>(
    heap: &mut Heap,
    ops: &Ops,
    options: ReadOptions,
    text: &'a str,
    at: &mut usize,
) -> Result<Option<Read<'a>>, SyntaxError> {
    let token = Token { kind: Kind::EndOfText, start: *at, end: *at };
    let mut reader = Reader {
        heap,
        ops,
        options,
        lexer: Lexer::new(text, *at, options.lenient),
        token,
        start: *at,
        previous_end: *at,
        open: Pending::new(),
        items: Pending::new(),
        variables: IndexMap::default(),
        notation: None,
        spans: Vec::new(),
        resume_at: None,
    };
    let start = *at;
    let outcome = reader.clause().map_err(|error| reader.recover(error, start));
    *at = reader.lexer.at;
    outcome
}

/// A construct that waits for the term being read.
enum Open {
    Prefix(Atom, Op),
    Infix(Atom, Op, Cell),
    /// The arguments so far start at this index of `items`.
    Arguments(Atom, usize),
    List(usize),
    ListTail(usize),
    Parentheses,
    Braces,
}

/// Where a term stands.
#[derive(Clone, Copy)]
struct Place {
    most: u16,
    /// Among arguments a comma separates; in a list a bar does too.
    comma_ends: bool,
    bar_ends: bool,
}

const ANYWHERE: Place = Place { most: 1200, comma_ends: false, bar_ends: false };
const ARGUMENT: Place = Place { comma_ends: true, ..ANYWHERE };
const ELEMENT: Place = Place { bar_ends: true, ..ARGUMENT };

enum Step {
    Term(Cell, u16),
    /// With the offset of its opening token, and the place of the term inside.
    Enter(Open, usize, Place),
}

struct Reader<'a, 'h> {
    heap: &'h mut Heap,
    ops: &'h Ops,
    options: ReadOptions,
    lexer: Lexer<'a>,
    token: Token<'a>,
    /// Where the clause's first token is.
    start: usize,
    previous_end: usize,
    open: Pending<(Open, usize, Place)>,
    items: Pending<Cell>,
    variables: IndexMap<&'a str, Variable<'a>, FxBuildHasher>,
    notation: Option<(Notation, usize)>,
    spans: Vec<(Cell, usize)>,
    /// Where the next clause seems to start, after one that lacks its full stop.
    resume_at: Option<usize>,
}

type Parsed<T> = Result<T, SyntaxError>;

impl<'a> Reader<'a, '_> {
    #[inline(always)]
    fn advance(&mut self) -> Parsed<Token<'a>> {
        self.previous_end = self.token.end;
        let next = self.lexer.next()?;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn accept(&mut self, punct: char) -> Parsed<bool> {
        let found = matches!(self.token.kind, Kind::Punct(c) if c == punct);
        if found {
            // Quicker than `advance`, which copies out the old token.
            (self.previous_end, self.token) = (self.token.end, self.lexer.next()?);
        }
        Ok(found)
    }

    fn clause(&mut self) -> Parsed<Option<Read<'a>>> {
        self.advance()?;
        self.start = self.token.start;
        if self.token.kind == Kind::EndOfText {
            return Ok(None);
        }
        self.refuse_ellipsis()?;
        let term = self.term()?;
        if self.token.kind != Kind::FullStop && !(self.token.kind == Kind::EndOfText && self.options.open_ended) {
            return Err(self.unexpected(None));
        }
        let notation = self.notation.or(self.lexer.curly_quote.map(|at| (Notation::CurlyQuotes, at)));
        let variables = std::mem::take(&mut self.variables).into_values().collect();
        Ok(Some(Read { term, start: self.start, variables, notation, spans: std::mem::take(&mut self.spans) }))
    }

    fn term(&mut self) -> Parsed<Cell> {
        let mut place = ANYWHERE;
        let mut step = self.operand(place)?;
        loop {
            step = match step {
                Step::Enter(open, at, inner) => {
                    self.open.push((open, at, place));
                    place = inner;
                    self.operand(place)?
                }
                Step::Term(term, priority) => match self.operator(term, priority, place)? {
                    Some(step) => step,
                    None => {
                        let Some((open, at, outer)) = self.open.pop() else { return Ok(term) };
                        place = outer;
                        self.close(open, at, term)?
                    }
                },
            }
        }
    }

    fn operand(&mut self, place: Place) -> Parsed<Step> {
        if matches!(self.token.kind, Kind::FullStop | Kind::EndOfText | Kind::Punct(')' | ']' | '}' | ',' | '|')) {
            return Err(self.missing_term());
        }
        let Token { kind, start, end } = self.advance()?;
        let term = match kind {
            Kind::Number(value) => self.heap.number(&value),
            Kind::Var("_") => self.heap.var(),
            Kind::Var(name) => {
                let fresh = || Variable { name, cell: self.heap.var(), uses: 0, at: start };
                let variable = self.variables.entry(name).or_insert_with(fresh);
                variable.uses += 1;
                variable.cell
            }
            Kind::String(text) => self.options.double_quotes.build(self.heap, &text),
            Kind::BackQuoted(text) => self.options.back_quotes.unwrap_or(Quotes::Codes).build(self.heap, &text),
            Kind::Punct('[') if self.accept(']')? => return self.after_name(atoms::NIL, start, false, place),
            Kind::Punct('{') if self.accept('}')? => return self.after_name(atoms::CURLY, start, false, place),
            Kind::Punct('[') => return Ok(Step::Enter(Open::List(self.items.len()), start, ELEMENT)),
            Kind::Punct('{') => return Ok(Step::Enter(Open::Braces, start, ANYWHERE)),
            Kind::Name(name) => match &self.token.kind {
                Kind::Number(value) if name == "-" && self.token.start == end => {
                    let term = self.heap.number(&value.clone().negated());
                    self.advance()?;
                    term
                }
                _ => {
                    let name = self.heap.atoms.intern(name);
                    return self.after_name(name, start, true, place);
                }
            },
            Kind::QuotedName(name) => {
                let (may_be_operator, name) = (may_be_operator(&name), self.heap.atoms.intern(&name));
                return self.after_name(name, start, may_be_operator, place);
            }
            _ => return Ok(Step::Enter(Open::Parentheses, start, ANYWHERE)),
        };
        Ok(Step::Term(term, 0))
    }

    /// A name starts a compound term, is a prefix operator, or stands alone.
    fn after_name(&mut self, name: Atom, start: usize, may_be_operator: bool, place: Place) -> Parsed<Step> {
        let at_bracket = matches!(self.token.kind, Kind::Punct('('));
        if at_bracket && self.token.start == self.previous_end {
            return self.arguments(name, start);
        } else if matches!(self.token.kind, Kind::Punct(',' | ')' | ']')) {
            return Ok(self.named(name.into(), start, 0));
        }
        let mut prefix = self.ops.get(name, Fixity::Prefix).filter(|_| may_be_operator);
        if self.options.lenient && prefix.is_none() {
            if name == atoms::NOT && self.starts_operand() && !self.at_infix() && !(at_bracket && place.most < 900) {
                let notation = if at_bracket { Notation::SpaceBeforeBracket } else { Notation::PrefixNot };
                self.notation.get_or_insert((notation, start));
                prefix = Op::new(900, "fy");
            } else if at_bracket {
                self.notation.get_or_insert((Notation::SpaceBeforeBracket, start));
                return self.arguments(name, start);
            }
        }
        match prefix {
            Some(op) if self.starts_operand() => match op.priority <= place.most {
                true => Ok(Step::Enter(Open::Prefix(name, op), start, Place { most: op.right(), ..place })),
                false => Err(Problem::OperatorClash.at(start).hinting("put this term in parentheses")),
            },
            _ => Ok(self.named(name.into(), start, 0)),
        }
    }

    fn named(&mut self, term: Cell, at: usize, priority: u16) -> Step {
        if self.options.spans {
            self.spans.push((term, at));
        }
        Step::Term(term, priority)
    }

    fn arguments(&mut self, name: Atom, start: usize) -> Parsed<Step> {
        self.advance()?;
        if self.accept(')')? {
            let term = self.heap.compound(name, &[]);
            return Ok(self.named(term, start, 0));
        }
        Ok(Step::Enter(Open::Arguments(name, self.items.len()), start, ARGUMENT))
    }

    fn at_infix(&mut self) -> bool {
        self.operator_name().is_some_and(|name| self.ops.get(name, Fixity::Infix).is_some())
    }

    /// The current token, if it is a name that may be an operator's.
    #[inline]
    fn operator_name(&mut self) -> Option<Atom> {
        match &self.token.kind {
            Kind::Name(name) => Some(self.heap.atoms.intern(name)),
            Kind::QuotedName(name) if may_be_operator(name) => Some(self.heap.atoms.intern(name)),
            _ => None,
        }
    }

    /// Whether the token after a prefix operator is its operand, and not an infix operator that makes it an atom.
    fn starts_operand(&mut self) -> bool {
        let ends_term =
            |kind: &Kind| matches!(kind, Kind::FullStop | Kind::EndOfText | Kind::Punct(')' | ']' | '}' | ',' | '|'));
        match self.operator_name() {
            Some(name) if self.ops.get(name, Fixity::Infix).is_some() => {
                self.ops.get(name, Fixity::Prefix).is_some()
                    || self.lexer.text[self.token.end..].starts_with('(')
                    || self.lexer.clone().next().is_ok_and(|next| ends_term(&next.kind))
            }
            _ => !ends_term(&self.token.kind),
        }
    }

    /// Goes on from a finished operand with an infix or postfix operator, if one fits.
    fn operator(&mut self, left: Cell, priority: u16, place: Place) -> Parsed<Option<Step>> {
        let name = match &self.token.kind {
            Kind::Punct(',') if !place.comma_ends => atoms::COMMA,
            Kind::Punct('|') if !place.bar_ends => atoms::BAR,
            Kind::Name(name) => self.heap.atoms.intern(name),
            Kind::QuotedName(name) if may_be_operator(name) => self.heap.atoms.intern(name),
            _ => return Ok(None),
        };
        let fitting =
            |fixity| self.ops.get(name, fixity).filter(|op| op.priority <= place.most && priority <= op.left());
        let (infix, postfix) = (fitting(Fixity::Infix), fitting(Fixity::Postfix));
        if infix.or(postfix).is_none() {
            return Ok(None);
        }
        let at = self.advance()?.start;
        Ok(match (infix, postfix) {
            (Some(op), _) if postfix.is_none() || self.starts_operand() => {
                Some(Step::Enter(Open::Infix(name, op, left), at, Place { most: op.right(), ..place }))
            }
            _ => postfix.map(|op| Step::Term(self.heap.compound(name, &[left]), op.priority)),
        })
    }

    /// Hands a finished term to the construct that waited for it.
    fn close(&mut self, open: Open, at: usize, term: Cell) -> Parsed<Step> {
        let (whole, priority) = match open {
            Open::Prefix(name, op) => (self.heap.compound(name, &[term]), op.priority),
            Open::Infix(name, op, left) => (self.heap.compound(name, &[left, term]), op.priority),
            Open::Parentheses => return self.expect('(', ')', at).map(|()| Step::Term(term, 0)),
            Open::Braces => (self.heap.compound(atoms::CURLY, &[term]), self.expect('{', '}', at).map(|()| 0)?),
            Open::Arguments(name, first) => {
                self.items.push(term);
                if self.accept(',')? {
                    return Ok(Step::Enter(open, at, ARGUMENT));
                }
                self.expect('(', ')', at + self.lexer.text[at..].find('(').unwrap_or(0))?;
                let whole = self.heap.compound(name, &self.items[first..]);
                self.items.truncate(first);
                (whole, 0)
            }
            Open::List(first) => {
                self.items.push(term);
                if self.accept(',')? {
                    return Ok(Step::Enter(open, at, ELEMENT));
                } else if self.accept('|')? {
                    return Ok(Step::Enter(Open::ListTail(first), at, ELEMENT));
                }
                self.expect('[', ']', at)?;
                (self.heap.list_onto(self.items.drain(first..), Cell::NIL), 0)
            }
            Open::ListTail(_) if matches!(self.token.kind, Kind::Punct(',' | '|')) => {
                return Err(Problem::AfterListTail.at(self.token.start));
            }
            Open::ListTail(first) => {
                self.expect('[', ']', at)?;
                (self.heap.list_onto(self.items.drain(first..), term), 0)
            }
        };
        Ok(self.named(whole, at, priority))
    }

    fn expect(&mut self, opening: char, closing: char, at: usize) -> Parsed<()> {
        if self.accept(closing)? { Ok(()) } else { Err(self.unexpected(Some((opening, closing, at)))) }
    }
}

/// Quotes make a plain atom of an operator, unless its name cannot be written without them.
fn may_be_operator(quoted_name: &str) -> bool {
    needs_quotes(quoted_name) && !matches!(quoted_name, "," | "|")
}

mod habits;
mod recovery;
