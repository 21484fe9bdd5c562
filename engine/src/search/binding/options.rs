//! The values of options that the library has checked, in the types of a search.

use std::time::Duration;

use crate::builtins::arguments;
use crate::io::clock::Instant;
use crate::machine::Machine;
use crate::search::allowance::Allowance;
use crate::search::number::Number;
use crate::term::{self, Cell, Result};

pub struct Options<'a> {
    m: &'a Machine,
    values: arguments::Options,
}

impl<'a> Options<'a> {
    pub fn read(m: &'a Machine, list: Cell) -> Result<Options<'a>> {
        Ok(Options { m, values: arguments::Options::read(&m.heap, list)? })
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn atom(&self, name: &str) -> Option<&'a str> {
        self.m.heap.atom_text(self.value(name)?)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.atom(name).map(|text| text == "true")
    }

    /// `None` also for `inf`, which sets no limit.
    pub fn number(&self, name: &str) -> Option<Number> {
        match self.m.heap.as_number(self.value(name)?)? {
            term::Number::Int(value) => Some(Number::Int(value)),
            other => Some(other.to_f64()).filter(|value| !value.is_nan()).map(Number::Float),
        }
    }

    /// A count that is too large is as good as the largest.
    pub fn count(&self, name: &str) -> Option<u64> {
        self.number(name).map(|count| count.to_f64() as u64)
    }

    pub fn depth(&self, name: &str) -> Option<u32> {
        self.count(name).map(|count| u32::try_from(count).unwrap_or(u32::MAX))
    }

    /// The search's time starts now.
    pub fn allowance(&self) -> Allowance {
        let time = self.number("time_limit").and_then(|seconds| Duration::try_from_secs_f64(seconds.to_f64()).ok());
        Allowance {
            max_nodes: self.count("max_nodes"),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
        }
    }

    fn value(&self, name: &str) -> Option<Cell> {
        self.values.value(&self.m.heap, name)
    }
}
