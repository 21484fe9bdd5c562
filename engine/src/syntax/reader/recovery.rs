//! What the reader says about a broken clause, and where it goes on.

use super::{Kind, Lexer, Problem, Reader, SyntaxError};
use crate::syntax::chars::{is_layout, starts_name};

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
            _ => Problem::TermExpected.at(self.token.start),
        }
    }

    /// Explains why the current token cannot follow a finished term, inside the given open bracket if any.
    pub(super) fn unexpected(&mut self, bracket: Option<(char, char, usize)>) -> SyntaxError {
        let (text, start) = (self.lexer.text, self.token.start);
        let before = &text[..self.previous_end];
        let at_infix = self.at_infix();
        match (&self.token.kind, bracket) {
            (Kind::FullStop | Kind::EndOfText, Some((opening, closing, at))) => {
                Problem::Unclosed(opening).at(at).hinting(format!("add `{closing}` before the clause ends"))
            }
            (&Kind::Punct(found @ (')' | ']' | '}')), Some((opening, closing, _))) => {
                Problem::Unclosed(opening).at(start).hinting(format!("`{closing}` must come before this `{found}`"))
            }
            (&Kind::Punct(found @ (')' | ']' | '}')), None) => Problem::Unopened(found).at(start),
            (Kind::EndOfText, None) => Problem::MissingFullStop.at(self.previous_end).hinting("add a full stop"),
            (Kind::Name(":-"), None) => {
                Problem::OperatorClash.at(start).hinting("does the clause before this one end in a full stop?")
            }
            _ if at_infix => {
                Problem::OperatorClash.at(start).hinting("add parentheses to show which operator comes first")
            }
            (Kind::Name("<="), _) => Problem::OperatorExpected.at(start).hinting("less than or equal is written `=<`"),
            (Kind::Name("!"), _) if text[start..].starts_with("!=") => {
                Problem::OperatorExpected.at(start).hinting("not equal is written `\\=`, or `=\\=` for numbers")
            }
            (Kind::Name("."), _) => {
                Problem::OperatorExpected.at(start).hinting("a full stop needs a space or a new line after it")
            }
            (Kind::Punct('('), _) if start == self.previous_end => {
                Problem::OperatorExpected.at(start).hinting("the name before `(` must start with a lower-case letter")
            }
            (_, None) if text[..start].ends_with('\n') => {
                self.resume_at = Some(start);
                Problem::OperatorExpected.at(before.len()).hinting("is a full stop missing here?")
            }
            _ if text[before.len()..start].contains('\n') => {
                Problem::OperatorExpected.at(before.len()).hinting("is a comma or a full stop missing here?")
            }
            _ => Problem::OperatorExpected.at(start).hinting("is a comma missing before this?"),
        }
    }

    /// Moves to the next clause, and returns the error to report for the one that began at `start`.
    pub(super) fn recover(&mut self, error: SyntaxError, start: usize) -> SyntaxError {
        let text = self.lexer.text;
        let long_quote = self.lexer.long_quote.filter(|_| self.options.lenient);
        self.lexer = Lexer::new(text, start, self.options.lenient);
        self.lexer.skip_clause();
        if let Some(quote) = long_quote.filter(|&quote| {
            !text[quote..].lines().next().is_some_and(|line| line.ends_with(['\\']) || line.ends_with("\\c"))
        }) {
            // The quote has swallowed the clauses after it, so the layout must tell where this one ends.
            let mut lines = text[quote..].match_indices('\n').map(|(at, _)| quote + at + 1);
            let ends_clause = |&at: &usize| {
                text[..at].trim_end_matches(is_layout).ends_with('.') || text[at..].starts_with(starts_name)
            };
            self.lexer.at = lines.find(ends_clause).unwrap_or(text.len());
            return Problem::UnclosedQuote
                .at(quote)
                .hinting("close it on this line; a quote inside quotes is written twice");
        }
        if let Some(at) = self.resume_at.filter(|_| self.options.lenient) {
            self.lexer.at = at;
        }
        error
    }
}
