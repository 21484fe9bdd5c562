//! What the reader says about a broken clause, and where it goes on.

use super::{Fixity, Kind, Lexer, Problem, Reader, SyntaxError, habits};
use crate::syntax::chars::{is_layout, is_name_part, starts_name};

const COMMENTS: &str = "a comment starts with `%`, or stands between `/*` and `*/`";

impl Reader<'_, '_> {
    /// Slides have `...` on a line of its own, which would take the next clause down with it.
    pub(super) fn refuse_ellipsis(&mut self) -> Result<(), SyntaxError> {
        let Kind::Name(name) = self.token.kind else { return Ok(()) };
        if !self.options.lenient || !name.starts_with(['.', '…']) || !name.chars().all(|c| matches!(c, '.' | '…')) {
            return Ok(());
        }
        let rest_of_line = self.lexer.text[self.token.end..].lines().next().unwrap_or("").trim_start();
        let goes_on =
            matches!(self.lexer.clone().next().map(|next| next.kind), Ok(Kind::Name(":-" | "-->") | Kind::FullStop));
        if goes_on || !(rest_of_line.is_empty() || rest_of_line.starts_with('%')) {
            return Ok(());
        }
        self.resume_at = Some(self.token.end);
        Err(Problem::Ellipsis
            .at(self.token.start)
            .hinting("it stands for clauses that were left out: write them, or remove it"))
    }

    pub(super) fn missing_term(&self) -> SyntaxError {
        let before = self.lexer.text[..self.previous_end].chars().next_back();
        match (&self.token.kind, before) {
            (Kind::EndOfText, _) => {
                Problem::MissingFullStop.at(self.previous_end).hinting("the text ends in the middle of it")
            }
            (Kind::Punct(',' | ')' | ']' | '}') | Kind::FullStop, Some(extra @ (',' | ';'))) => {
                Problem::TermExpected.at(self.token.start).hinting(format!("remove the `{extra}` before it"))
            }
            (Kind::Punct('|'), Some('|')) => SyntaxError {
                hint: habits::operator("||").map(String::from),
                ..Problem::TermExpected.at(self.token.start)
            },
            _ => Problem::TermExpected.at(self.token.start),
        }
    }

    /// Explains why the current token cannot follow a finished term, inside the given open bracket if any.
    pub(super) fn unexpected(&mut self, bracket: Option<(char, char, usize)>) -> SyntaxError {
        let (text, start) = (self.lexer.text, self.token.start);
        let (before, gap) = (&text[..self.previous_end], &text[self.previous_end..start]);
        let (at_infix, habit, joined) = (self.at_infix(), self.habit(), self.joined_operators());
        let problem = if at_infix { Problem::OperatorClash } else { Problem::OperatorExpected };
        match (&self.token.kind, bracket) {
            (Kind::FullStop | Kind::EndOfText, Some((opening, closing, at))) => {
                Problem::Unclosed(opening).at(at).hinting(format!("add `{closing}` before the clause ends"))
            }
            (&Kind::Punct(found @ (')' | ']' | '}')), Some((opening, closing, _))) => {
                Problem::Unclosed(opening).at(start).hinting(format!("`{closing}` must come before this `{found}`"))
            }
            (&Kind::Punct(found @ (')' | ']' | '}')), None) => Problem::Unopened(found).at(start),
            (Kind::EndOfText, None) => Problem::MissingFullStop.at(self.previous_end).hinting("add a full stop"),
            (Kind::Name(":-"), None) => self.second_neck(),
            _ if let Some(hint) = habit => problem.at(start).hinting(hint),
            _ if let Some(hint) = joined => problem.at(start).hinting(hint),
            _ if gap.is_empty() && before.ends_with('\'') && text[start..].starts_with(is_name_part) => {
                problem.at(start - 1).hinting("this quote ends the text; a quote inside quotes is written twice")
            }
            _ if at_infix => problem.at(start).hinting("add parentheses to show which operator comes first"),
            (Kind::Name("."), _) if is_extension(&text[self.token.end..]) => {
                problem.at(start).hinting("put a file's name in quotes, as in consult('family.pl'), or leave out `.pl`")
            }
            (Kind::Name("."), _) => problem.at(start).hinting("a full stop needs a space or a new line after it"),
            (Kind::Punct('('), _) if start == self.previous_end => {
                problem.at(start).hinting("the name before `(` must start with a lower-case letter")
            }
            (_, None) if text[..start].ends_with('\n') => {
                self.resume_at = Some(start);
                let hint = match is_remainder(gap) {
                    true => "`%` starts a comment; the remainder is written `mod`",
                    false if is_unindented_body(before) => "is a comma or a full stop missing here?",
                    false => "is a full stop missing here?",
                };
                problem.at(before.len()).hinting(hint)
            }
            _ if gap.contains('\n') => problem.at(before.len()).hinting("is a comma or a full stop missing here?"),
            _ if before.ends_with(is_name_part) && text[start..].starts_with(is_name_part) => {
                problem.at(start).hinting("is a comma missing before this? Text with spaces goes in quotes")
            }
            _ => problem.at(start).hinting("is a comma missing before this?"),
        }
    }

    /// A hint on the current token, or on the `if` before it.
    fn habit(&self) -> Option<&'static str> {
        let (text, token) = (self.lexer.text, &self.token);
        let word = if text[token.start..].starts_with("!=") { "!=" } else { &text[token.start..token.end] };
        let previous = text[..self.previous_end].rsplit(|c| !is_name_part(c)).next();
        let comment = habits::starts_comment(word).then_some(COMMENTS);
        habits::operator(word).or(previous.filter(|&word| word == "if").and_then(habits::operator)).or(comment)
    }

    /// A hint on a token such as `=-`, which is an infix and a prefix operator run together.
    fn joined_operators(&mut self) -> Option<String> {
        let Kind::Name(word) = self.token.kind else { return None };
        let (front, back) = ["-", "+", "\\+"].into_iter().find_map(|back| {
            let front = word.strip_suffix(back)?;
            self.ops.get(self.heap.atoms.intern(front), Fixity::Infix).map(|_| (front, back))
        })?;
        Some(format!("put a space between `{front}` and `{back}`"))
    }

    /// A rule has begun inside another, which most often ends in a comma.
    fn second_neck(&mut self) -> SyntaxError {
        let (text, neck) = (self.lexer.text, self.token.start);
        let line = text[..neck].rfind('\n').map_or(0, |at| at + 1);
        let mut lexer = Lexer::new(&text[..line], self.start.min(line), self.options.lenient);
        let tokens = std::iter::from_fn(|| lexer.next().ok().filter(|token| token.kind != Kind::EndOfText));
        match tokens.last().filter(|last| matches!(last.kind, Kind::Punct(',') | Kind::Name(";"))) {
            Some(last) => {
                self.resume_at = Some(line);
                let hint = format!(
                    "a new rule starts after this `{}`; should it be a full stop?",
                    &text[last.start..last.end]
                );
                Problem::OperatorClash.at(last.start).hinting(hint)
            }
            None => Problem::OperatorClash.at(neck).hinting("does the clause before this one end in a full stop?"),
        }
    }

    /// Moves to the next clause, and returns the error to report for the one that began at `start`.
    pub(super) fn recover(&mut self, error: SyntaxError, start: usize) -> SyntaxError {
        let text = self.lexer.text;
        if self.options.lenient && habits::starts_comment(&text[self.start..]) {
            // Only this line is lost, whatever quotes and full stops it has.
            self.lexer.at = text[self.start..].find('\n').map_or(text.len(), |length| self.start + length);
            return Problem::OperatorExpected.at(self.start).hinting(COMMENTS);
        }
        let long_quote = self.lexer.long_quote.filter(|_| self.options.lenient);
        self.lexer = Lexer::new(text, start, self.options.lenient);
        self.lexer.skip_clause();
        let is_accidental = |&quote: &usize| {
            !text[quote..].lines().next().is_some_and(|line| line.ends_with(['\\']) || line.ends_with("\\c"))
        };
        let skipped_quote = self.lexer.long_quote.filter(|_| self.options.lenient);
        if let Some(quote) = long_quote.or(skipped_quote).filter(is_accidental) {
            // The quote has swallowed the clauses after it, so the layout must tell where this one ends.
            let mut lines = text[quote..].match_indices('\n').map(|(at, _)| quote + at + 1);
            let ends_clause = |&at: &usize| {
                text[..at].trim_end_matches(is_layout).ends_with('.') || text[at..].starts_with(starts_name)
            };
            self.lexer.at = lines.find(ends_clause).unwrap_or(text.len());
            if long_quote.is_some() {
                return Problem::UnclosedQuote
                    .at(quote)
                    .hinting("close it on this line; a quote inside quotes is written twice");
            }
        }
        if let Some(at) = self.resume_at.filter(|_| self.options.lenient) {
            self.lexer.at = at;
        }
        self.unclosed_in_head().filter(|unclosed| unclosed.at <= self.token.start).unwrap_or(error)
    }

    /// A bracket that is open at the first `:-` and never closes. The reader meets that only at the end of the rule.
    fn unclosed_in_head(&self) -> Option<SyntaxError> {
        let mut lexer = Lexer::new(self.lexer.text, self.start, self.options.lenient);
        let (mut open, mut previous_end, mut in_head) = (Vec::new(), self.start, None);
        loop {
            let token = lexer.next().ok()?;
            match token.kind {
                Kind::Punct(bracket @ ('(' | '[' | '{')) => open.push((bracket, token.start)),
                Kind::Punct(')' | ']' | '}') => _ = open.pop()?,
                Kind::Name(neck @ (":-" | "-->")) if in_head.is_none() => {
                    in_head = Some((*open.last()?, neck, previous_end))
                }
                Kind::FullStop | Kind::EndOfText => break,
                _ => {}
            }
            previous_end = token.end;
        }
        let (bracket, neck, at) = in_head.filter(|(bracket, ..)| open.contains(bracket) && bracket.1 > self.start)?;
        let closing = match bracket.0 {
            '(' => ')',
            '[' => ']',
            _ => '}',
        };
        Some(Problem::Unclosed(bracket.0).at(at).hinting(format!("add `{closing}` before the `{neck}`")))
    }
}

fn is_extension(text: &str) -> bool {
    text.split(|c| !is_name_part(c)).next() == Some("pl")
}

/// Such as ` % 2.` or ` % N, write(Y).` after `Y is X`.
fn is_remainder(comment: &str) -> bool {
    let Some(rest) = comment.trim().strip_prefix('%').map(str::trim_start) else { return false };
    let after = rest.trim_start_matches(is_name_part);
    let is_operand = after.len() < rest.len() && !rest.starts_with(starts_name);
    is_operand && after.trim_start().starts_with(['.', ',', ')', '=']) && rest.ends_with(['.', ','])
}

/// Whether the last line is a goal that starts at the margin, as in text copied from slides.
fn is_unindented_body(text: &str) -> bool {
    let (earlier, line) = text.rsplit_once('\n').unwrap_or_default();
    line.starts_with(is_name_part) && [":-", ","].iter().any(|end| earlier.trim_end().ends_with(end))
}
