//! Syntax errors, with the words that explain them.

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub problem: Problem,
    /// A byte offset into the text.
    pub at: usize,
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    OperatorExpected,
    OperatorClash,
    TermExpected,
    MissingFullStop,
    Unclosed(char),
    Unopened(char),
    UnclosedQuote,
    UnclosedComment,
    BadEscape,
    BadNumber,
    BadCharacter,
    AfterListTail,
    Ellipsis,
}

impl Problem {
    pub fn at(self, at: usize) -> SyntaxError {
        SyntaxError { problem: self, at, hint: None }
    }

    /// The argument of `syntax_error/1`.
    pub fn name(self) -> &'static str {
        match self {
            Problem::OperatorExpected | Problem::Ellipsis => "operator_expected",
            Problem::OperatorClash => "operator_clash",
            Problem::TermExpected | Problem::Unclosed(_) | Problem::Unopened(_) => "cannot_start_term",
            Problem::MissingFullStop => "end_of_file",
            Problem::UnclosedQuote => "end_of_file_in_quoted",
            Problem::UnclosedComment => "end_of_file_in_block_comment",
            Problem::BadEscape => "undefined_char_escape",
            Problem::BadNumber => "illegal_number",
            Problem::BadCharacter => "illegal_character",
            Problem::AfterListTail => "list_rest",
        }
    }

    pub fn message(self) -> String {
        match self {
            Problem::OperatorExpected => "operator expected".into(),
            Problem::OperatorClash => "operator priority clash".into(),
            Problem::TermExpected => "a term is missing here".into(),
            Problem::MissingFullStop => "the clause does not end".into(),
            Problem::Unclosed(bracket) => format!("`{bracket}` is not closed"),
            Problem::Unopened(bracket) => format!("`{bracket}` closes nothing"),
            Problem::UnclosedQuote => "the quote is not closed".into(),
            Problem::UnclosedComment => "the comment is not closed".into(),
            Problem::BadEscape => "unknown escape sequence".into(),
            Problem::BadNumber => "illegal number".into(),
            Problem::Ellipsis => "`...` is not a clause".into(),
            Problem::BadCharacter => "illegal character".into(),
            Problem::AfterListTail => "only one term may follow `|` in a list".into(),
        }
    }
}

impl SyntaxError {
    pub fn hinting(mut self, hint: impl Into<String>) -> SyntaxError {
        self.hint = Some(hint.into());
        self
    }
}
