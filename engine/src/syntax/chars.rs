//! Character classes. Letters of every script make names.

#[inline]
pub fn is_layout(c: char) -> bool {
    // The invisible ones come with text pasted from slides and web pages.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[inline]
pub fn is_name_part(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

#[inline]
pub fn starts_variable(c: char) -> bool {
    c == '_' || c.is_uppercase() && is_name_part(c)
}

#[inline]
pub fn starts_name(c: char) -> bool {
    c.is_ascii_lowercase() || !c.is_ascii() && unicode_ident::is_xid_start(c) && !c.is_uppercase()
}

#[inline]
pub fn is_symbol(c: char) -> bool {
    if c.is_ascii() {
        matches!(
            c,
            '+' | '-' | '*' | '/' | '\\' | '^' | '<' | '>' | '=' | '~' | ':' | '.' | '?' | '@' | '#' | '&' | '$'
        )
    } else {
        !(is_name_part(c) || is_layout(c) || c.is_control() || is_curly_single(c) || is_curly_double(c))
    }
}

pub fn is_curly_single(c: char) -> bool {
    matches!(c, '‘' | '’' | '‚')
}

pub fn is_curly_double(c: char) -> bool {
    matches!(c, '“' | '”' | '„')
}
