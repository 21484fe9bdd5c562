//! The values of the Prolog flags.

use crate::syntax::Quotes;
use crate::term::{Cell, Record, Store};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// What a flag costs beside its name and value.
const OVERHEAD: usize = 64;

#[derive(Clone, Default)]
pub struct Flags {
    pub double_quotes: Quotes,
    pub back_quotes: Option<Quotes>,
    pub unknown: Unknown,
    pub slides: bool,
    /// The others that have been set, by name.
    values: IndexMap<String, Record>,
    declared: FxHashMap<String, Declared>,
    /// The settings that have been warned of.
    ineffective: FxHashSet<String>,
    bytes: usize,
}

/// What `create_prolog_flag/3` has said of a flag.
#[derive(Clone, Copy)]
pub struct Declared {
    pub kind: &'static str,
    pub is_read_only: bool,
}

impl Flags {
    pub fn values(&self) -> &IndexMap<String, Record> {
        &self.values
    }

    pub fn declared(&self, name: &str) -> Option<Declared> {
        self.declared.get(name).copied()
    }

    pub fn declare(&mut self, name: &str, declared: Declared) {
        if self.declared.insert(name.into(), declared).is_none() {
            self.bytes += name.len() + OVERHEAD;
        }
    }

    /// Says whether this setting is new.
    pub fn note_ineffective(&mut self, setting: &str) -> bool {
        let is_new = self.ineffective.insert(setting.into());
        self.bytes += if is_new { setting.len() + OVERHEAD } else { 0 };
        is_new
    }

    pub fn set(&mut self, name: String, value: Record) {
        let overhead = name.len() + OVERHEAD;
        self.bytes += overhead + value.bytes();
        self.bytes -= self.values.insert(name, value).map_or(0, |old| overhead + old.bytes());
    }
}

impl Store for Flags {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.values.values().for_each(|record| visit(record.cells()));
        true
    }
}

/// What a call to an unknown predicate does.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Unknown {
    #[default]
    Error,
    Warning,
    Fail,
}

impl Unknown {
    pub fn name(self) -> &'static str {
        ["error", "warning", "fail"][self as usize]
    }

    pub fn named(name: &str) -> Option<Unknown> {
        [Unknown::Error, Unknown::Warning, Unknown::Fail].into_iter().find(|action| action.name() == name)
    }
}
