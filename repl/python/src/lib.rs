//! `tamm._native`: the part of the Python package that is in Rust.

mod callbacks;
mod errors;
mod goal;
mod prolog;
mod query;
mod run;
mod shutdown;
mod streams;
mod values;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::io::Write;

    #[pymodule_export]
    use crate::{prolog::Prolog, query::Query, values::write_term};

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::streams::sys(module.py())?;
        let at_exit = wrap_pyfunction!(crate::shutdown::send_threads_out, module)?;
        module.py().import("atexit")?.call_method1("register", (at_exit,))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the `tamm` command, and returns its exit status. It may end the process.
    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> i32 {
        let status = py.detach(|| tamm_cli::run(words));
        // Python ends the process, and knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        status
    }
}
