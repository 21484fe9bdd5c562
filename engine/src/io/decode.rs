//! The bytes of a source file to text.

use super::{Diagnostic, Severity};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub struct Decoded {
    /// With `\n` for every kind of line end.
    pub text: String,
    pub misfit: Option<Misfit>,
}

/// The file is not what it was taken for.
pub struct Misfit {
    /// The legacy encoding that fits it best, or else the one that it names.
    pub encoding: &'static Encoding,
    pub is_guessed: bool,
    /// Where in the text the first byte is that did not fit.
    pub at: usize,
}

impl Misfit {
    /// For the file of this name, which has been decoded to this text.
    pub fn warning(&self, name: &str, text: &str) -> Diagnostic {
        let encoding = self.encoding.name();
        let message = if self.is_guessed {
            format!("the file is not UTF-8 here; all of it was read as {encoding}")
        } else {
            format!("the file says that it is {encoding}, but it is not here, and is read as \u{fffd}")
        };
        let line = text[..self.at].matches('\n').count() + 1;
        Diagnostic::new(Severity::Warning, message).at(name, text, self.at, line)
    }
}

/// Takes SWI-Prolog's names and those of the web.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    match name {
        "utf8" | "text" | "default" => Some(UTF_8),
        "iso_latin_1" | "octet" => Some(WINDOWS_1252),
        "unicode_le" | "utf16le" => Some(UTF_16LE),
        "unicode_be" | "utf16be" => Some(UTF_16BE),
        _ => Encoding::for_label_no_replacement(name.replace('_', "-").as_bytes()),
    }
}

/// Fails with what the file is, if it is no Prolog text.
pub fn source_text(bytes: &[u8]) -> Result<Decoded, &'static str> {
    let (marked, utf8) = (Encoding::for_bom(bytes).map(|(encoding, _)| encoding), str::from_utf8(bytes));
    let known = marked.or_else(|| declared(bytes)).or(utf8.is_ok().then_some(UTF_8));
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, _, is_garbled) = encoding.decode(bytes);
    let head: Vec<char> = text.chars().take(4096).collect();
    let odd =
        head.iter().filter(|c| c.is_ascii_control() && !c.is_whitespace() && !matches!(c, '\x1a' | '\x1b')).count();
    if odd > 2 && odd * 100 > head.len() || text.starts_with("%PDF-") {
        return Err("a binary file (or UTF-16 without a byte-order mark)");
    } else if text.starts_with("{\\rtf") {
        return Err("a rich-text document");
    } else if is_perl(&text) {
        return Err("a Perl script");
    }
    let text = unix_lines(&text);
    let guess = utf8.err().filter(|_| known.is_none()).map(|error| {
        let before = unix_lines(&encoding.decode(&bytes[..error.valid_up_to()]).0);
        Misfit { encoding, is_guessed: true, at: text.floor_char_boundary(before.len()) }
    });
    let garbled = is_garbled.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let misfit = guess.or(garbled.map(|at| Misfit { encoding, is_guessed: false, at }));
    Ok(Decoded { text, misfit })
}

pub fn unix_lines(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// What a `:- encoding(Name).` directive says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut directives = bytes[..bytes.len().min(1 << 16)].split(|&byte| matches!(byte, b'\n' | b'\r'));
    let name =
        directives.find_map(|line| line.trim_ascii().strip_prefix(b":-")?.trim_ascii().strip_prefix(b"encoding("))?;
    let name = str::from_utf8(name.split(|&byte| byte == b')').next()?).ok()?;
    encoding_named(name.trim().trim_matches(['\'', '"'])).filter(|encoding| encoding.is_ascii_compatible())
}

fn is_perl(text: &str) -> bool {
    let mut lines = text.lines().take(30).map(str::trim);
    text.lines().next().is_some_and(|first| first.starts_with("#!") && first.contains("perl"))
        || lines.any(|line| {
            matches!(line, "use strict;" | "use warnings;") || line.starts_with("my $") && line.ends_with(';')
        })
}
