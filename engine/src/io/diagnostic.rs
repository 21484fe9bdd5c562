//! Errors and warnings as values, and their text.

use std::fmt;

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Severity {
    /// A remark, such as the output of `time/1`.
    Note,
    /// The program may not mean what its author thinks.
    Warning,
    /// A clause was not loaded, or a goal raised an error.
    Error,
}

/// A message about a program, with its place in the source.
///
/// `{}` shows the place, the message, the source line with a caret, and the hints. `{:#}` adds terminal colours.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    place: Option<Box<Place>>,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    /// The line, or the part of a long one around the column.
    excerpt: String,
    caret: usize,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity, message: message.into(), place: None, notes: Vec::new() }
    }

    /// Places it at a byte offset of `text`, which is on the given line.
    pub(crate) fn at(mut self, file: &str, text: &str, offset: usize, line: usize) -> Diagnostic {
        const CONTEXT: usize = 100;
        let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let column = text[start..offset].chars().count();
        let skipped = column.saturating_sub(CONTEXT);
        let shown = text[start..].chars().take_while(|&c| c != '\n').skip(skipped).take(2 * CONTEXT);
        let excerpt = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        self.place =
            Some(Box::new(Place { file: file.into(), line, column: column + 1, excerpt, caret: column - skipped }));
        self
    }

    pub(crate) fn hint(mut self, hint: impl fmt::Display) -> Diagnostic {
        self.notes.push(format!("hint: {hint}"));
        self
    }

    /// How grave it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, without the place and the hints.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, as it was named when it was loaded.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.file.as_str())
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (label, colour) = match self.severity {
            Severity::Note => return write!(f, "% {}", self.message.trim_start_matches("% ")),
            Severity::Warning => ("warning", "\x1b[1;33m"),
            Severity::Error => ("error", "\x1b[1;31m"),
        };
        let [colour, bold, faint, plain] =
            if f.alternate() { [colour, "\x1b[1m", "\x1b[2m", "\x1b[0m"] } else { [""; 4] };
        if let Some(place) = &self.place {
            write!(f, "{bold}{}:{}:{}:{plain} ", place.file, place.line, place.column)?;
        }
        write!(f, "{colour}{label}:{plain} {}", self.message)?;
        if let Some(Place { line, excerpt, caret, .. }) = self.place.as_deref() {
            write!(f, "\n{faint}{line:5} |{plain} {}", excerpt.trim_end())?;
            write!(
                f,
                "\n{faint}{:width$} |{plain} {:caret$}{colour}^{plain}",
                "",
                "",
                width = line.to_string().len().max(5)
            )?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n  {note}"))
    }
}
