//! Opening, closing and choosing streams.

use super::answers::{give, one_of};
use super::arguments::{Argument, Options, one_name};
use super::files::{file_error, permitted_path};
use super::no_effect;
use super::reflection::described;
use crate::io::decode::{encoding_named, source_text};
use crate::io::{Access, Buffering, Charset, Input, Position, Stream, portable_path};
use crate::machine::{Flow, Machine};
use crate::term::fault::{domain_error, error, existence_error, permission_error, uninstantiation_error};
use crate::term::{Atom, Cell, Fault, Functor, Result, atoms};
use std::fs::OpenOptions;
use std::io::{self, BufWriter, Read};

builtins! {
    /// Opens File to `read`, `write`, `append` or `update`. The options are `alias(Name)`, `type(text|binary)`,
    /// `encoding(Name)`, `bom(true)`, `buffer(full|line|false)` and `eof_action(eof_code|error|reset)`.
    "open(+File, +Mode, -Stream) is det" det(m) { open(m, &Options::default()) }
    "open(+File, +Mode, -Stream, +Options) is det" det(m, _file: Cell, _mode: Cell, _stream: Cell, options: Options) {
        open(m, &options)
    }
    /// Stream reads Text.
    "open_string(+Text, -Stream) is det" det(m, text: String) {
        Ok(give_stream(m, Stream::reading(Input::from_text(text)), 1))
    }
    /// Stream discards what is written to it.
    "open_null_stream(-Stream) is det" det(m) { Ok(give_stream(m, Stream::writing(Box::new(io::sink())), 0)) }
    /// Closes Stream. The standard streams stay open.
    "close(+Stream) is det" det(m, stream: Any) {
        let outcome = m.world.streams.open[&stream.0].flush();
        m.world.streams.remove(stream.0);
        outcome.map(|()| true).map_err(|error| io_error(m, "write", stream.0, error))
    }
    "close(+Stream, +Options) is det" control(m, stream: Cell, options: Options) {
        options.warn_of_others(m, "close/2", &["force"]);
        let (goal, catcher) = (m.heap.term("close", &[stream]), m.heap.skeleton(Functor::ERROR));
        let is_forced = options.has(m, "force")?;
        Ok(if is_forced { Flow::Catch { goal, catcher, recovery: Cell::TRUE } } else { Flow::Call(goal) })
    }
    /// Stream is where input comes from, or output goes, when no stream is named.
    "current_input(?Stream) is semidet" det(m, stream: Cell) { is_current(m, stream, m.world.streams.input) }
    "current_output(?Stream) is semidet" det(m, stream: Cell) { is_current(m, stream, m.world.streams.output) }
    /// Makes Stream the current input, or output.
    "set_input(+Stream) is det" det(m, stream: Source) {
        m.world.streams.input = stream.0;
        Ok(true)
    }
    "set_output(+Stream) is det" det(m, stream: Output) {
        m.world.streams.output = stream.0;
        Ok(true)
    }
    "$guess_encoding(+Stream)" det(m, stream: Source) {
        guess_encoding(m, stream.0).map(|()| true).map_err(|error| io_error(m, "read", stream.0, error))
    }
    /// Term is an open stream or its alias.
    "is_stream(@Term) is semidet" det(m, term: Cell) { Ok(Any::checked(m, term).is_ok()) }
    /// Gives Stream an `alias`, a `type`, an `encoding`, a `buffer` or an `eof_action`, as `open/4` does, or a
    /// `line_position(Column)`.
    "set_stream(+Stream, +Property) is det" det(m, stream: Any, property: Cell) {
        let list = m.heap.list(&[property]);
        let options = Options::checked(m, list)?;
        let heeded = [
            "alias", "type", "encoding", "buffer", "eof_action", "line_position", "newline(posix)",
            "record_position(true)",
        ];
        options.warn_of_others(m, "set_stream/2", &heeded);
        let ((alias, eof_action), buffering) = (settings(m, &options)?, buffering(m, &options)?);
        let (kind, column) = (options.choice(m, "type", &["text", "binary"])?, options.get(m, "line_position")?);
        let implied = kind.map(|kind| if kind == "binary" { Charset::Octets } else { Charset::UTF_8 });
        if let Some(charset) = named_charset(m, &options)?.or(implied) {
            let is_set = m.world.streams.change(stream.0, |own| own.set_charset(charset));
            if !is_set.map_err(|error| io_error(m, "seek", stream.0, error))? {
                no_effect::warn(m, "changing the encoding of a stream that has read ahead", None);
            }
        }
        m.world.streams.open.values_mut().for_each(|other| other.aliases.retain(|&own| Some(own) != alias));
        let stream = &mut m.world.streams.open[&stream.0];
        stream.aliases.extend(alias);
        stream.is_binary = kind.map_or(stream.is_binary, |kind| kind == "binary");
        stream.buffering = buffering.unwrap_or(stream.buffering);
        stream.position.column = column.map_or(stream.position.column, |column: usize| column.min(u32::MAX as usize));
        stream.eof_action = eof_action.unwrap_or(stream.eof_action);
        Ok(true)
    }
    /// Stream has this Property: `mode(Mode)`, `input`, `output`, `alias(Name)`, `file_name(Path)`, `type(Type)`,
    /// `encoding(Name)`, `position(Position)`, `reposition(Bool)`, `eof_action(Action)` or `end_of_stream(not|at|past)`.
    "stream_property(?Stream, ?Property) is nondet" control(m, stream: Option<Any>, property: Cell) {
        let ids: Vec<usize> =
            stream.map_or_else(|| m.world.streams.open.keys().copied().collect(), |stream| vec![stream.0]);
        let (given, mut found) = (m.argument(0), Vec::new());
        for id in ids {
            let term = if given.is_var() { stream_term(m, id) } else { given };
            found.extend(properties(m, id).into_iter().map(|own| m.heap.compound(atoms::MINUS, &[term, own])));
        }
        let pattern = m.heap.compound(atoms::MINUS, &[given, property]);
        Ok(one_of(m, pattern, found))
    }
    /// Moves a file's stream to a Position that `stream_property/2` gave.
    "set_stream_position(+Stream, +Position) is det" det(m, stream: Any, position: Cell) {
        let counts: Option<Vec<usize>> =
            m.heap.args(position).iter().map(|&count| usize::try_from(m.heap.follow(count).as_int()?).ok()).collect();
        let Some(&[chars, line, column, bytes]) = counts.as_deref() else {
            return Err(domain_error("stream_position", position));
        };
        let moved = m.world.streams.change(stream.0, |own| own.seek(Position { chars, line, column, bytes }));
        moved
            .map_err(|error| io_error(m, "seek", stream.0, error))?
            .then_some(true)
            .ok_or_else(|| permission_error("reposition", "stream", m.argument(0)))
    }
    /// Where Stream is: on which line from 1, at which column from 0, and after how many characters.
    "line_count(+Stream, -Line) is det" det(m, stream: Any) {
        Ok(give(m, 1, &[Cell::size(m.world.streams.open[&stream.0].position.line)]))
    }
    "line_position(+Stream, -Column) is det" det(m, stream: Any) {
        Ok(give(m, 1, &[Cell::size(m.world.streams.open[&stream.0].position.column)]))
    }
    "character_count(+Stream, -Count) is det" det(m, stream: Any) {
        Ok(give(m, 1, &[Cell::size(m.world.streams.open[&stream.0].position.chars)]))
    }
}

/// The number of an open stream of either direction.
struct Any(usize);

#[derive(Clone, Copy)]
pub struct Source(pub usize);

#[derive(Clone, Copy)]
pub struct Output(pub usize);

pub struct BinaryInput(pub Source);

pub struct BinaryOutput(pub Output);

impl Argument for Any {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Any> {
        let id = match cell.as_atom() {
            Some(alias) => m.world.streams.aliased(alias).or_else(|| match m.heap.atoms.text(alias) {
                "current_input" => Some(m.world.streams.input),
                "current_output" => Some(m.world.streams.output),
                _ => None,
            }),
            None if m.heap.functor(cell) == Some(Functor::new(atoms::STREAM, 1)) => {
                m.heap.arg(cell, 0).as_int().and_then(|id| usize::try_from(id).ok())
            }
            None => return Err(domain_error("stream_or_alias", cell)),
        };
        id.filter(|id| m.world.streams.open.contains_key(id)).map(Any).ok_or_else(|| existence_error("stream", cell))
    }
}

fn directed(m: &mut Machine, cell: Cell, direction: &'static str, needs_bytes: bool) -> Result<usize> {
    let is_user = m.heap.atom_text(cell) == Some("user");
    let id = if is_user { usize::from(direction == "output") } else { Any::checked(m, cell)?.0 };
    let stream = &m.world.streams.open[&id];
    if stream.is_input() != (direction == "input") {
        return Err(permission_error(direction, "stream", cell));
    } else if needs_bytes && stream.charset != Charset::Octets {
        return Err(permission_error(direction, "text_stream", cell));
    }
    Ok(id)
}

impl Argument for Source {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Source> {
        directed(m, cell, "input", false).map(Source)
    }
}

impl Argument for Output {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Output> {
        directed(m, cell, "output", false).map(Output)
    }
}

impl Argument for BinaryInput {
    fn checked(m: &mut Machine, cell: Cell) -> Result<BinaryInput> {
        directed(m, cell, "input", true).map(Source).map(BinaryInput)
    }
}

impl Argument for BinaryOutput {
    fn checked(m: &mut Machine, cell: Cell) -> Result<BinaryOutput> {
        directed(m, cell, "output", true).map(Output).map(BinaryOutput)
    }
}

pub fn stream_term(m: &mut Machine, id: usize) -> Cell {
    m.heap.compound(atoms::STREAM, &[Cell::size(id)])
}

pub fn io_error(m: &mut Machine, action: &'static str, id: usize, cause: io::Error) -> Box<Fault> {
    error("io_error", vec![action.into(), stream_term(m, id).into()]).because(cause)
}

fn give_stream(m: &mut Machine, stream: Stream, position: usize) -> bool {
    m.note_growth(stream.held().len());
    let id = m.world.streams.add(stream);
    let term = stream_term(m, id);
    give(m, position, &[term])
}

fn is_current(m: &mut Machine, output: Cell, id: usize) -> Result<bool> {
    if !output.is_var() {
        return Any::checked(m, output).map(|given| given.0 == id).map_err(|_| domain_error("stream", output));
    }
    let term = stream_term(m, id);
    Ok(m.heap.unify(output, term))
}

/// The alias and the action at the end of the file.
fn settings(m: &mut Machine, options: &Options) -> Result<(Option<Atom>, Option<&'static str>)> {
    let alias = options.get(m, "alias")?.map(|alias| m.heap.atoms.pin(alias));
    Ok((alias, options.choice(m, "eof_action", &["eof_code", "error", "reset"])?))
}

fn buffering(m: &mut Machine, options: &Options) -> Result<Option<Buffering>> {
    Ok(options.choice(m, "buffer", &["full", "line", "false"])?.map(|name| match name {
        "full" => Buffering::Full,
        "line" => Buffering::Line,
        _ => Buffering::None,
    }))
}

fn named_charset(m: &mut Machine, options: &Options) -> Result<Option<Charset>> {
    let Some(name) = options.get::<Cell>(m, "encoding")? else { return Ok(None) };
    match m.heap.atom_text(name) {
        Some("octet") => Ok(Some(Charset::Octets)),
        text => Ok(Some(Charset::Text(text.and_then(encoding_named).ok_or_else(|| domain_error("encoding", name))?))),
    }
}

/// Has a file that is not Unicode read in the encoding that fits it best, as a source file is.
fn guess_encoding(m: &mut Machine, id: usize) -> io::Result<()> {
    const SAMPLE_BYTES: u64 = 1 << 20;
    // A pipe could not be read a second time.
    let Some((path, _)) = m.world.streams.open[&id].file.as_ref().filter(|(path, _)| path.is_file()) else {
        return Ok(());
    };
    let mut sample = Vec::new();
    if std::fs::File::open(path)?.take(SAMPLE_BYTES).read_to_end(&mut sample)? as u64 == SAMPLE_BYTES {
        // The sample must not end inside a character.
        sample.truncate(sample.iter().rposition(u8::is_ascii).unwrap_or(0));
    }
    let Ok(decoded) = source_text(&sample) else { return Ok(()) };
    let Some(misfit) = decoded.misfit.filter(|misfit| misfit.is_guessed) else { return Ok(()) };
    let warning = misfit.warning(&path.to_string_lossy(), &decoded.text);
    m.world.report(warning.hint("save it as UTF-8, or give its encoding, as in encoding(windows_1257)"));
    m.world.streams.change(id, |stream| stream.set_charset(Charset::Text(misfit.encoding))).map(drop)
}

pub fn position_term(m: &mut Machine, Position { chars, line, column, bytes }: Position) -> Cell {
    m.heap.term("$stream_position", &[chars, line, column, bytes].map(Cell::size))
}

fn open(m: &mut Machine, options: &Options) -> Result<bool> {
    let (spec, mode) = (m.argument(0), one_name(m, m.argument(1), "io_mode", &["read", "write", "append", "update"])?);
    if !m.argument(2).is_var() && m.argument(2).as_atom().is_none() {
        return Err(uninstantiation_error(m.argument(2)));
    }
    let (alias, eof_action) = settings(m, options)?;
    // As in the Edinburgh tradition, an atom in place of the stream is its alias.
    let named = m.argument(2).as_atom().map(|name| m.heap.atoms.pin(name));
    if let Some(taken) = alias.or(named).filter(|&alias| m.world.streams.aliased(alias).is_some()) {
        return Err(permission_error("open", "source_sink", m.heap.term("alias", &[taken.into()])));
    }
    let is_binary = options.choice(m, "type", &["text", "binary"])? == Some("binary");
    let charset = named_charset(m, options)?.unwrap_or(if is_binary { Charset::Octets } else { Charset::UTF_8 });
    let (buffering, wants_mark) = (buffering(m, options)?, options.has(m, "bom")?);
    // Text that is read always loses its byte-order mark.
    let mark = if mode == "read" && charset != Charset::Octets { "bom(true)" } else { "bom" };
    let heeded =
        ["alias", "type", "encoding", "buffer", "eof_action", "reposition", mark, "lock(none)", "newline(posix)"];
    options.warn_of_others(m, "open/4", &heeded);
    let (path, reads) =
        (permitted_path(m, spec, if mode == "read" { Access::Read } else { Access::Write })?, mode == "read");
    let opened = OpenOptions::new()
        .read(reads)
        .write(!reads)
        .create(!reads)
        .truncate(mode == "write")
        .append(mode == "append")
        .open(&path);
    let (handle, file) = opened
        .and_then(|file| Ok((file.try_clone()?, file)))
        .map_err(|cause| file_error("open", "source_sink", spec, cause))?;
    let mut stream = if reads {
        Stream::reading(Input::new(Box::new(file), charset))
    } else {
        Stream::writing(Box::new(BufWriter::new(file)))
    };
    (stream.mode, stream.charset, stream.is_binary, stream.file) = (mode, charset, is_binary, Some((path, handle)));
    stream.aliases.extend(alias.into_iter().chain(named));
    stream.eof_action = eof_action.unwrap_or(stream.eof_action);
    stream.buffering = buffering.unwrap_or(stream.buffering);
    if wants_mark && mode == "write" && matches!(charset, Charset::Text(encoding) if encoding.name().starts_with("UTF"))
    {
        stream.write("\u{feff}").map_err(|cause| file_error("open", "source_sink", spec, cause))?;
        (stream.position.chars, stream.position.column) = (0, 0);
    }
    Ok(give_stream(m, stream, 2) || named.is_some())
}

fn properties(m: &mut Machine, id: usize) -> Vec<Cell> {
    // Only a file can be looked into without waiting.
    let is_file = m.world.streams.open[&id].file.is_some();
    let end = m.world.streams.change(id, |stream| {
        let is_past_end = stream.is_past_end;
        stream.input().map(|input| match is_past_end {
            true => "past",
            false if is_file && matches!(input.peek(), Ok(None)) => "at",
            false => "not",
        })
    });
    let stream = &m.world.streams.open[&id];
    let path = stream.file.as_ref().map(|(path, _)| portable_path(&std::path::absolute(path).unwrap_or(path.clone())));
    let encoding = match stream.charset {
        Charset::Octets => "octet".into(),
        Charset::Text(encoding) => encoding.name().to_lowercase().replace("utf-", "utf"),
    };
    let names = [
        ("mode", Some(stream.mode)),
        ("file_name", path.as_deref()),
        ("type", Some(if stream.is_binary { "binary" } else { "text" })),
        ("encoding", Some(&encoding)),
        ("reposition", Some(if is_file { "true" } else { "false" })),
        ("eof_action", Some(stream.eof_action)),
        ("end_of_stream", end),
    ];
    let (position, direction) = (stream.position, if stream.is_input() { "input" } else { "output" });
    let mut values: Vec<(&str, Option<Cell>)> =
        stream.aliases.iter().map(|&alias| ("alias", Some(alias.into()))).collect();
    values.extend(names.map(|(name, value)| (name, value.map(|value| m.heap.atom(value)))));
    values.push(("position", Some(position_term(m, position))));
    let mut found = described(m, &values);
    found.push(m.heap.atom(direction));
    found
}
