//! The Prolog libraries of tamm, embedded as text, with the index that autoloads them.
//!
//! This crate is a part of `tamm`, which depends on its exact version. Its functions are no stable interface.
//!
//! ```
//! assert_eq!(tamm_stdlib::autoload("append", 3), Some("lists"));
//! assert!(tamm_stdlib::source("lists").is_some());
//! ```

mod header;

pub use header::exports;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The text of a library such as `"lists"` or `"dcg/basics"`.
pub fn source(library: &str) -> Option<&'static str> {
    LIBRARIES.binary_search_by_key(&library, |&(name, _)| name).ok().map(|found| LIBRARIES[found].1)
}

/// Whether a library such as `"search/common"` only serves the one that names its folder.
pub fn is_internal(library: &str) -> bool {
    let owner = library.split_once('/').and_then(|(folder, _)| source(folder));
    owner.is_some_and(|owner| !owner.contains(":- reexport(")) && !header::AUTOLOADED_PARTS.contains(&library)
}

/// The name under which programs import a library's predicates: `"clpfd"` for its part `"clpfd/sets"`.
pub fn public_name(library: &str) -> &str {
    let folder = library.split_once('/').map(|(folder, _)| folder);
    folder.filter(|folder| source(folder).is_some()).unwrap_or(library)
}

/// The library that supplies a predicate to programs that have not imported it.
pub fn autoload(name: &str, arity: usize) -> Option<&'static str> {
    let found = AUTOLOAD.binary_search_by_key(&(name, arity), |&(name, arity, _)| (name, arity));
    found.ok().map(|found| AUTOLOAD[found].2)
}

/// The name and text of every library, in order of name.
pub fn libraries() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIBRARIES.iter().copied()
}

/// The name and arity of every predicate that [`autoload`] knows, in order.
pub fn autoloadable() -> impl Iterator<Item = (&'static str, usize)> {
    AUTOLOAD.iter().map(|&(name, arity, _)| (name, arity))
}
