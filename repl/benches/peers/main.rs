//! Times `tamm` beside `swipl -O` and GNU Prolog's native code, where those are installed.
//!
//! `cargo bench --bench peers` runs everything; `cargo bench --bench peers -- classics loading` runs those parts.

mod growth;
mod measure;
mod programs;

use std::error::Error;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn(&Path) -> Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("classics", programs::classics),
    ("workloads", |scratch| programs::folder("workloads", scratch)),
    ("students", |scratch| programs::folder("students", scratch)),
    ("tabling", |scratch| programs::folder("tabling", scratch)),
    ("clpfd", |scratch| programs::folder("clpfd", scratch).and_then(|()| growth::constraints(scratch))),
    ("start", growth::start),
    ("loading", growth::loading),
    ("growth", growth::tenfold),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let scratch = tempfile::tempdir()?;
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            part(scratch.path())?;
        }
    }
    Ok(())
}
