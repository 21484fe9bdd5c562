//! Players' names and messages, made fit for where they are shown.

/// Without the control characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// A cell that a spreadsheet does not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = if one_line(text).trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", one_line(text))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
