//! One stream: its device, its encoding and its position.

use crate::term::Atom;
use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    /// Each byte is a character.
    Octets,
    Text(&'static Encoding),
}

impl Charset {
    pub const UTF_8: Charset = Charset::Text(&encoding_rs::UTF_8_INIT);

    /// `None` if it lacks one of the characters.
    fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Charset::Octets => text.chars().map(|c| u8::try_from(c).ok()).collect(),
            Charset::Text(encoding) if encoding == UTF_16LE => {
                Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
            }
            Charset::Text(encoding) if encoding == UTF_16BE => {
                Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
            }
            Charset::Text(encoding) => {
                let (bytes, _, lacks_some) = encoding.encode(text);
                (!lacks_some).then_some(bytes)
            }
        }
    }
}

/// Text that has been decoded and not yet taken.
pub struct Input {
    source: Box<dyn Read + Send>,
    decoder: Option<Decoder>,
    text: String,
    at: usize,
    /// `text` is all that there is, and is kept for seeking.
    is_whole: bool,
    /// Some bytes have not fitted the encoding.
    has_misfit: bool,
    is_misfit_told: bool,
}

impl Input {
    pub fn new(source: Box<dyn Read + Send>, charset: Charset) -> Input {
        let decoder = if let Charset::Text(encoding) = charset { Some(encoding.new_decoder()) } else { None };
        Input { source, decoder, text: String::new(), at: 0, is_whole: false, has_misfit: false, is_misfit_told: false }
    }

    pub fn from_text(text: String) -> Input {
        Input { text, is_whole: true, ..Input::new(Box::new(io::empty()), Charset::Octets) }
    }

    pub fn buffered(&self) -> &str {
        &self.text[self.at..]
    }

    /// Reads once more, and says whether anything came. It asks for as much again as it holds, so that a reader
    /// which rescans the buffer stays linear.
    pub fn fill(&mut self) -> io::Result<bool> {
        if self.is_whole {
            return Ok(false);
        }
        self.text.drain(..std::mem::take(&mut self.at));
        let mut bytes = vec![0; self.text.len().max(8192)];
        let (count, held) = (self.source.read(&mut bytes)?, self.text.len());
        match &mut self.decoder {
            Some(decoder) => {
                self.text.reserve(decoder.max_utf8_buffer_length(count).unwrap_or(0));
                self.has_misfit |= decoder.decode_to_string(&bytes[..count], &mut self.text, count == 0).2;
                // A terminal or a growing file may go on after its end.
                if count == 0 {
                    *decoder = decoder.encoding().new_decoder_without_bom_handling();
                }
            }
            None => self.text.extend(bytes[..count].iter().map(|&byte| byte as char)),
        }
        Ok(count > 0 || self.text.len() > held)
    }

    /// The name of the encoding, the first time that it is asked for after bytes that did not fit it.
    pub fn take_misfit(&mut self) -> Option<&'static str> {
        let decoder = self.decoder.as_ref().filter(|_| self.has_misfit)?;
        (!std::mem::replace(&mut self.is_misfit_told, true)).then(|| decoder.encoding().name())
    }

    pub fn peek(&mut self) -> io::Result<Option<char>> {
        while self.buffered().is_empty() && self.fill()? {}
        Ok(self.buffered().chars().next())
    }
}

enum Device {
    Input(Input),
    Output(Box<dyn Write + Send>),
    Memory(String),
}

#[derive(Clone, Copy)]
pub struct Position {
    pub chars: usize,
    pub line: usize,
    pub column: usize,
    pub bytes: usize,
}

impl Position {
    pub const START: Position = Position { chars: 0, line: 1, column: 0, bytes: 0 };

    pub fn advance(&mut self, text: &str, charset: Charset) {
        for c in text.chars() {
            self.chars += 1;
            self.bytes += if charset == Charset::UTF_8 { c.len_utf8() } else { 1 };
            match c {
                '\n' => (self.line, self.column) = (self.line + 1, 0),
                '\r' => self.column = 0,
                '\t' => self.column = (self.column | 7) + 1,
                '\x08' => self.column = self.column.saturating_sub(1),
                _ => self.column += 1,
            }
        }
    }
}

/// When what has been written is sent on, at the latest.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffering {
    Full,
    Line,
    None,
}

pub struct Stream {
    device: Device,
    pub mode: &'static str,
    pub charset: Charset,
    pub is_binary: bool,
    pub aliases: Vec<Atom>,
    /// With a second handle on it, for seeking.
    pub file: Option<(PathBuf, File)>,
    pub eof_action: &'static str,
    pub is_past_end: bool,
    pub buffering: Buffering,
    pub position: Position,
}

impl Stream {
    fn new(device: Device, mode: &'static str) -> Stream {
        let (charset, position) = (Charset::UTF_8, Position::START);
        Stream {
            device,
            mode,
            charset,
            is_binary: false,
            aliases: Vec::new(),
            file: None,
            eof_action: "eof_code",
            is_past_end: false,
            buffering: Buffering::Full,
            position,
        }
    }

    pub fn reading(input: Input) -> Stream {
        Stream::new(Device::Input(input), "read")
    }

    pub fn writing(sink: Box<dyn Write + Send>) -> Stream {
        Stream::new(Device::Output(sink), "write")
    }

    pub fn in_memory() -> Stream {
        Stream::new(Device::Memory(String::new()), "write")
    }

    pub fn input(&mut self) -> Option<&mut Input> {
        if let Device::Input(input) = &mut self.device { Some(input) } else { None }
    }

    pub fn is_input(&self) -> bool {
        matches!(self.device, Device::Input(_))
    }

    /// The text that it holds in memory, read ahead or written.
    pub fn held(&self) -> &str {
        match &self.device {
            Device::Input(input) => &input.text,
            Device::Memory(text) => text,
            Device::Output(_) => "",
        }
    }

    /// Empties a stream that writes to memory.
    pub fn take_written(&mut self) -> String {
        if let Device::Memory(text) = &mut self.device { std::mem::take(text) } else { String::new() }
    }

    /// Takes this many bytes of the buffered input.
    pub fn consume(&mut self, bytes: usize) {
        if let Device::Input(input) = &mut self.device {
            self.position.advance(&input.buffered()[..bytes], self.charset);
            input.at += bytes;
        }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.position.advance(text, self.charset);
        match &mut self.device {
            Device::Memory(held) => held.push_str(text),
            Device::Output(sink) => {
                let unfit = || io::Error::other("the stream's encoding lacks a character of the text");
                sink.write_all(&self.charset.encode(text).ok_or_else(unfit)?)?
            }
            Device::Input(_) => {}
        }
        let is_due = self.buffering == Buffering::None || self.buffering == Buffering::Line && text.contains('\n');
        if is_due { self.flush() } else { Ok(()) }
    }

    /// Says false if it has read ahead in the old charset, and cannot go back.
    pub fn set_charset(&mut self, charset: Charset) -> io::Result<bool> {
        match &mut self.device {
            _ if charset == self.charset => {}
            Device::Input(_) if self.file.is_some() => {
                self.charset = charset;
                return self.seek(self.position);
            }
            Device::Input(input) if !input.buffered().is_empty() => return Ok(false),
            Device::Input(input) => {
                *input = Input::new(std::mem::replace(&mut input.source, Box::new(io::empty())), charset)
            }
            _ => {}
        }
        self.charset = charset;
        Ok(true)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Device::Output(sink) = &mut self.device { sink.flush() } else { Ok(()) }
    }

    /// Its size in bytes, if it is a file or a string.
    pub fn size(&mut self) -> io::Result<Option<usize>> {
        self.flush()?;
        match &self.file {
            Some((_, file)) => Ok(usize::try_from(file.metadata()?.len()).ok()),
            None => Ok(self.input().filter(|input| input.is_whole).map(|input| input.text.len())),
        }
    }

    /// Says whether the stream is one that can be repositioned.
    pub fn seek(&mut self, position: Position) -> io::Result<bool> {
        self.flush()?;
        if let Some(input) = self.input().filter(|input| input.is_whole) {
            input.at = input.text.floor_char_boundary(position.bytes);
            (self.position, self.is_past_end) = (position, false);
            return Ok(true);
        }
        let Some((_, file)) = &mut self.file else { return Ok(false) };
        file.seek(SeekFrom::Start(position.bytes as u64))?;
        if let Device::Input(input) = &mut self.device {
            *input = Input::new(Box::new(file.try_clone()?), self.charset);
        }
        (self.position, self.is_past_end) = (position, false);
        Ok(true)
    }
}
