//! Tables of whole programs, each with its speed against `swipl -O`.

use crate::Result;
use crate::measure::{Run, best_of, is_installed, megabytes, ratio, seconds, shown};
use std::path::{Path, PathBuf};

/// Where Debian's `gprolog-doc` puts the classic benchmarks. `GPROLOG_EXAMPLES` names another folder.
const EXAMPLES: &str = "/usr/share/doc/gprolog-doc/examples/ExamplesPl";

/// With the rounds that take SWI-Prolog most of a second.
const CLASSICS: [(&str, u32); 17] = [
    ("boyer", 12),
    ("browse", 10),
    ("cal", 40),
    ("chat_parser", 50),
    ("crypt", 2000),
    ("ham", 12),
    ("meta_qsort", 2000),
    ("nand", 300),
    ("nrev", 7),
    ("poly_10", 120),
    ("qsort", 10000),
    ("queens", 14),
    ("queensn", 3),
    ("query", 3000),
    ("sendmore", 120),
    ("tak", 80),
    ("zebra", 300),
];

/// GNU Prolog scans every fact in the first, and has no big integers for the second.
const NOT_FOR_GPLC: [&str; 2] = ["fact_lookup", "bignum"];

pub fn classics(scratch: &Path) -> Result<()> {
    let folder = std::env::var_os("GPROLOG_EXAMPLES").map_or(EXAMPLES.into(), PathBuf::from);
    if !folder.is_dir() {
        println!("skipped: install gprolog-doc, or set GPROLOG_EXAMPLES");
        return Ok(());
    }
    let read = |&(name, rounds): &(&str, u32)| {
        let text = String::from_utf8_lossy(&std::fs::read(folder.join(format!("{name}.pl")))?).into_owned();
        Ok((name.to_owned(), with_driver(name, &text, rounds)))
    };
    table(&CLASSICS.iter().map(read).collect::<Result<Vec<_>>>()?, scratch)
}

fn with_driver(name: &str, text: &str, rounds: u32) -> String {
    let mut text = text.replace(":- include(common).", "");
    if matches!(name, "nrev" | "chat_parser") {
        // Each system must run the program's own predicates, not its built-ins of these names.
        text = text.replace("my_append(", "append(").replace("append(", "my_append(").replace("string(", "my_string(");
    }
    let quiet = if name == "query" { "fail" } else { "false" };
    let last = if name == "nrev" { quiet } else { "true" };
    format!(
        "{text}\nget_cpu_time(0).\n\
         main :- between(1, {rounds}, _), once(benchmark({quiet})), fail.\n\
         main :- once(benchmark({last})).\n"
    )
}

/// The programs in a folder beside this benchmark.
pub fn folder(name: &str, scratch: &Path) -> Result<()> {
    let mut programs = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(name).read_dir()? {
        let path = entry?.path();
        if path.is_file() {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            programs.push((name, std::fs::read_to_string(&path)?));
        }
    }
    programs.sort();
    table(&programs, scratch)
}

fn table(programs: &[(String, String)], scratch: &Path) -> Result<()> {
    let row = |name: &str, time: &str, speeds: [String; 3], memory: [&str; 2]| {
        let ([ours, threaded, theirs], [memory, their_memory]) = (speeds, memory);
        println!("{name:14}{time:>8}{ours:>8}{threaded:>10}{theirs:>8}{memory:>9}{their_memory:>10}");
    };
    row("program", "tamm s", ["tamm", "threaded", "gplc"].map(String::from), ["tamm MB", "swipl MB"]);
    let (file, mut all_speeds) = (scratch.join("program.pl"), Vec::new());
    for (name, text) in programs {
        std::fs::write(&file, text)?;
        let theirs = for_gplc(name, text).filter(|_| is_installed("gplc"));
        let compiled = theirs.map(|text| Run::gplc(&text, scratch)).transpose()?;
        let (tamm, threaded) = (Run::tamm("main", Some(&file)), Run::threaded_tamm("main", Some(&file)));
        let [tamm, threaded, swipl, gplc] =
            best_of(3, [Some(tamm), Some(threaded), Run::swipl("main", Some(&file)), compiled])?;
        let mut outputs = [&tamm, &threaded, &swipl].into_iter().flatten().map(|cost| unnumbered(&cost.output));
        let first = outputs.next();
        if outputs.any(|output| Some(output) != first) {
            return Err(format!("{name}: the outputs differ").into());
        }
        let speeds = [&tamm, &threaded, &gplc].map(|cost| ratio(&swipl, cost));
        row(name, &seconds(&tamm), speeds.map(|speed| shown(speed, 2)), [&megabytes(&tamm), &megabytes(&swipl)]);
        all_speeds.push(speeds);
    }
    let mean = |column: usize| geometric_mean(all_speeds.iter().filter_map(|speeds| speeds[column]).collect());
    row("geometric mean", "", [0, 1, 2].map(|column| shown(mean(column), 2)), ["", ""]);
    Ok(())
}

/// GNU Prolog's constraints have another interface, so those programs have translations.
fn for_gplc(name: &str, text: &str) -> Option<String> {
    if text.contains("library(clpfd)") {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/clpfd/gprolog");
        return std::fs::read_to_string(folder.join(format!("{name}.pl"))).ok();
    }
    let is_portable = ![":- module(", ":- table "].iter().any(|directive| text.contains(directive));
    (is_portable && !NOT_FOR_GPLC.contains(&name)).then(|| text.into())
}

/// Each system numbers its variables in its own way.
fn unnumbered(output: &str) -> Vec<&str> {
    output.split('_').map(|part| part.trim_start_matches(|c: char| c == 'G' || c.is_ascii_digit())).collect()
}

fn geometric_mean(values: Vec<f64>) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}
