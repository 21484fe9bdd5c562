//! The bytes of a source file to text, however it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub struct Decoded {
    /// With `\n` for every kind of line end.
    pub text: String,
    /// The legacy encoding, if it had to be guessed.
    pub guessed: Option<&'static str>,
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
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes));
    let known = marked.or_else(|| declared(bytes)).or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    if known.is_none()
        && let Some(text) = mostly_utf8(bytes)
    {
        return Ok(Decoded { text: unix_lines(&text), guessed: Some("UTF-8, with its other bytes as windows-1252") });
    }
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let text = encoding.decode(bytes).0;
    let head: Vec<char> = text.chars().take(4096).collect();
    let odd =
        head.iter().filter(|c| c.is_ascii_control() && !c.is_whitespace() && !matches!(c, '\x1a' | '\x1b')).count();
    if odd > 2 && odd * 100 > head.len() || text.starts_with("%PDF-") {
        return Err("a binary file");
    } else if text.starts_with("{\\rtf") {
        return Err("a rich-text document");
    } else if is_perl(&text) {
        return Err("a Perl script");
    }
    Ok(Decoded { text: unix_lines(&text), guessed: known.is_none().then(|| encoding.name()) })
}

pub fn unix_lines(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// The text of a UTF-8 file into which some legacy text has been pasted.
fn mostly_utf8(bytes: &[u8]) -> Option<String> {
    let letters: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let strays: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let parts = bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), WINDOWS_1252.decode(chunk.invalid()).0]);
    (letters >= strays && !bytes.contains(&0)).then(|| parts.collect())
}

/// Program text is mostly ASCII, so in UTF-16 every other byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(512)];
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let looks = |parity: usize| zeros(parity) * 5 > head.len() && zeros(1 - parity) == 0;
    looks(1).then_some(UTF_16LE).or(looks(0).then_some(UTF_16BE))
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
