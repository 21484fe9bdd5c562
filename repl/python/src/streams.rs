//! Prolog's standard streams as Python's, whatever those are at the moment.

use crate::run::Run;
use pyo3::exceptions::PyEOFError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};

const MOST_UNSENT_BYTES: usize = 1 << 16;

/// Output waits here, since taking the interpreter lock for each write would be slow.
#[derive(Default)]
pub struct Unsent {
    /// In order, each with the name of its stream in `sys`.
    pieces: RefCell<Vec<(&'static str, Vec<u8>)>>,
    bytes: Cell<usize>,
}

impl Unsent {
    fn add(&self, stream: &'static str, bytes: &[u8]) {
        self.bytes.set(self.bytes.get() + bytes.len());
        let mut pieces = self.pieces.borrow_mut();
        match pieces.last_mut() {
            Some((last, piece)) if *last == stream => piece.extend(bytes),
            _ => pieces.push((stream, bytes.into())),
        }
    }

    pub fn is_full(&self) -> bool {
        self.bytes.get() > MOST_UNSENT_BYTES
    }

    pub fn send(&self, py: Python, flushes: bool) -> PyResult<()> {
        self.bytes.set(0);
        let pieces = self.pieces.take();
        pieces.iter().try_for_each(|(stream, bytes)| write(py, stream, &String::from_utf8_lossy(bytes), flushes))
    }
}

/// It is kept, since nothing can be imported by the time that Python's exit cuts the last queries.
pub fn sys(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static SYS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(SYS.get_or_try_init(py, || py.import("sys").map(Bound::unbind))?.bind(py))
}

pub fn write(py: Python, name: &str, text: &str, flushes: bool) -> PyResult<()> {
    let stream = sys(py)?.getattr(name)?;
    // A program without a console has None.
    if !stream.is_none() {
        stream.call_method1("write", (text,))?;
    }
    if flushes && stream.hasattr("flush")? {
        stream.call_method0("flush")?;
    }
    Ok(())
}

/// Writes to the stream of this name in `sys`.
pub struct Output(pub &'static str);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Run::current().inspect(|run| run.unsent.add(self.0, bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads with `input()`, which a notebook answers too.
#[derive(Default)]
pub struct Input(io::Cursor<String>);

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            let line = Run::in_python(|py, _| match py.import("builtins")?.call_method0("input") {
                Err(end) if end.is_instance_of::<PyEOFError>(py) => Ok(String::new()),
                line => Ok(line?.extract::<String>()? + "\n"),
            });
            self.0 = io::Cursor::new(line.map_err(io::Error::other)?);
        }
        self.0.read(bytes)
    }
}
