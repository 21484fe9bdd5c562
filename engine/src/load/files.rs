//! Finding and reading source files.

use super::clauses::Definitions;
use crate::advice::absent;
use crate::db::SourceFile;
use crate::io::{Access, decode};
use crate::machine::Machine;
use crate::term::fault::{domain_error, existence_error, permission_error};
use crate::term::{Atom, Cell, Functor, Result, View};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Reload {
    Always,
    IfChanged,
    /// A library is never read twice, whatever this says.
    Never,
}

/// A name, or names joined by `/`.
fn path_text(m: &Machine, spec: Cell) -> Result<String> {
    let (mut parts, mut rest) = (Vec::new(), spec);
    while let Some((folder, name)) = m.heap.split(rest, Functor::SLASH).filter(|_| parts.len() < 256) {
        parts.push(name);
        rest = folder;
    }
    let text = |part: Cell| match m.heap.view(part) {
        View::Atom(name) => Ok(m.heap.atoms.text(name).to_owned()),
        View::String(text) => Ok(text.to_owned()),
        View::Number(number) => Ok(number.to_string()),
        _ => Err(domain_error("source_sink", part)),
    };
    Ok(std::iter::once(rest).chain(parts.into_iter().rev()).map(text).collect::<Result<Vec<_>>>()?.join("/"))
}

/// Looks beside the file being loaded, in the working folder, and in the granted folders; with `.pl` and then without.
pub fn find_file(m: &Machine, spec: Cell) -> Result<PathBuf> {
    let name = path_text(m, spec)?;
    let home = name
        .strip_prefix("~/")
        .filter(|_| m.world.permissions.environment)
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let name = home.map_or(name, |path| path.to_string_lossy().into_owned());
    let loading = m
        .world
        .sources
        .loading
        .last()
        .map(|loading| m.world.sources.file(loading.file))
        .filter(|file| file.path.is_some());
    let folders = loading.and_then(|file| Path::new(&file.name).parent()).into_iter().chain([Path::new("")]);
    let inside = |folder: &Path| [folder.join(format!("{name}.pl")), folder.join(&name)];
    let granted = m.world.permissions.folders().flat_map(inside).filter(|path| path.is_file());
    let candidates: Vec<PathBuf> = folders.flat_map(inside).chain(granted).collect();
    let allowed: Vec<&PathBuf> =
        candidates.iter().filter(|path| m.world.permissions.allows(path, Access::Consult)).collect();
    match allowed.iter().find(|path| path.exists() && !path.is_dir()) {
        Some(&path) => Ok(path.clone()),
        None if allowed.is_empty() => {
            Err(permission_error("open", "source_sink", spec).because("the host has not granted this file"))
        }
        None if allowed.iter().any(|path| path.is_dir()) => {
            Err(permission_error("load", "source_sink", spec).because("it is a folder"))
        }
        None => Err(existence_error("source_sink", spec)),
    }
}

/// A file that is no module belongs to the module that first loaded it, which would lose its clauses to another.
fn check_importer(m: &Machine, spec: Cell, file: &SourceFile, importer: Atom) -> Result<()> {
    let Some(owner) = file.importer.filter(|&owner| owner != importer && file.module.is_none()) else { return Ok(()) };
    let reason = format!(
        "it is no module, and module {} has loaded it; make it a module, or include/1 it",
        m.heap.atoms.text(owner)
    );
    Err(permission_error("load", "source", spec).because(reason))
}

/// The file's number, and whether its text has just been read and is to be loaded. `importer` is the module that
/// consults it, if one does.
pub fn open_source(m: &mut Machine, spec: Cell, reload: Reload, importer: Option<Atom>) -> Result<(u32, bool)> {
    if m.heap.shape(spec) == Some(("library", 1)) {
        let name = path_text(m, m.heap.arg(spec, 0))?;
        return open_library(m, name, spec);
    } else if let Some(name) = library_beside(m, spec) {
        return open_library(m, name, spec);
    }
    let path = find_file(m, spec)?;
    let real = path.canonicalize().unwrap_or_else(|_| path.clone());
    let known = m.world.sources.files.iter().position(|file| file.path.as_ref() == Some(&real)).map(|file| file as u32);
    if let Some((file, importer)) = known.zip(importer) {
        check_importer(m, spec, m.world.sources.file(file), importer)?;
    }
    let is_current = |file: &SourceFile| match reload {
        Reload::Always => false,
        Reload::IfChanged => !file.is_unloaded && !file.has_changed(),
        Reload::Never => !file.is_unloaded,
    };
    let is_loading = |file: u32| m.world.sources.loading.iter().any(|loading| loading.file == file);
    if let Some(file) = known.filter(|&file| is_current(m.world.sources.file(file)) || is_loading(file)) {
        return Ok((file, false));
    }
    let unreadable = |reason: String| permission_error("load", "source_sink", spec).because(reason);
    let metadata = path.metadata().map_err(|error| unreadable(error.to_string()))?;
    m.reserve(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    let mut bytes = Vec::new();
    let source = std::fs::File::open(&path).map(|file| std::io::Read::take(file, m.memory_left() as u64));
    source
        .and_then(|mut source| std::io::Read::read_to_end(&mut source, &mut bytes))
        .map_err(|error| unreadable(error.to_string()))?;
    let decoded = decode::source_text(&bytes).map_err(|kind| unreadable(format!("it is {kind}, not Prolog text")))?;
    let name =
        known.map_or_else(|| path.to_string_lossy().into_owned(), |file| m.world.sources.file(file).name.clone());
    if let Some(misfit) = &decoded.misfit {
        let warning = misfit.warning(&name, &decoded.text);
        m.world.report(warning.hint("save it as UTF-8, or name its encoding with `:- encoding(Name).`"));
    }
    let source = SourceFile {
        name,
        path: Some(real),
        modified: metadata.modified().ok(),
        text: decoded.text.into(),
        ..SourceFile::default()
    };
    Ok((register(m, known, source), true))
}

/// Whether there is such a library or file.
pub fn exists(m: &Machine, spec: Cell) -> bool {
    match m.heap.shape(spec) {
        Some(("library", 1)) => {
            path_text(m, m.heap.arg(spec, 0)).is_ok_and(|name| m.world.sources.library_source(&name).is_some())
        }
        _ => find_file(m, spec).is_ok(),
    }
}

/// Removes what a file has defined, with the files that it includes. One that is not loaded is left alone.
pub fn unload(m: &mut Machine, spec: Cell) -> Result<()> {
    let name = path_text(m, spec)?;
    let real = find_file(m, spec).ok().and_then(|path| path.canonicalize().ok());
    // It may have been deleted since.
    let is_meant = |file: &SourceFile| match &real {
        Some(real) => file.path.as_ref() == Some(real),
        None => {
            file.name == name || file.name == format!("{name}.pl") || file.path.as_deref() == Some(Path::new(&name))
        }
    };
    let files = 1..m.world.sources.files.len() as u32;
    let is_programs = |&file: &u32| !m.world.sources.file(file).is_library && is_meant(m.world.sources.file(file));
    let Some(owner) = files.clone().find(is_programs) else { return Ok(()) };
    for file in files {
        if file == owner || m.world.sources.file(file).included_by == Some(owner) {
            Definitions::new(owner).forget_earlier_load(m, file);
            let source = &mut m.world.sources.files[file as usize];
            (source.is_unloaded, source.importer) = (true, None);
        }
    }
    Ok(())
}

/// Takes text that the host or the keyboard supplied. A name that is used again replaces its earlier text.
pub fn open_text(m: &mut Machine, name: &str, text: &str) -> u32 {
    let known = (1..m.world.sources.files.len() as u32).find(|&file| {
        let file = m.world.sources.file(file);
        file.path.is_none() && !file.is_library && file.name == name
    });
    register(m, known, SourceFile { name: name.into(), text: decode::unix_lines(text).into(), ..SourceFile::default() })
}

/// The library of this name in the folder of the library that is being loaded.
fn library_beside(m: &Machine, spec: Cell) -> Option<String> {
    let loading = m.world.sources.loading.last()?.file;
    let (own, _) = m.world.sources.loaded_libraries.iter().find(|&(_, &file)| file == loading)?;
    let name = format!("{}/{}", own.rsplit_once('/')?.0, path_text(m, spec).ok()?);
    m.world.sources.library_source(&name).is_some().then_some(name)
}

fn open_library(m: &mut Machine, name: String, spec: Cell) -> Result<(u32, bool)> {
    // SWI-Prolog finds it under both names.
    let name = if name == "clp/clpfd" { "clpfd".into() } else { name };
    if let Some(&file) = m.world.sources.loaded_libraries.get(&name) {
        return Ok((file, false));
    }
    let missing = || match absent::of_library(&name) {
        Some(lack) => existence_error("source_sink", spec).because(lack),
        None => existence_error("source_sink", spec),
    };
    let text = m.world.sources.library_source(&name).ok_or_else(missing)?.into();
    let (shown, is_bundled) = (format!("library({name})"), !m.world.sources.is_hosts_library(&name));
    let source = SourceFile { name: shown, text, is_library: true, is_bundled, ..SourceFile::default() };
    let file = register(m, None, source);
    m.world.sources.loaded_libraries.insert(name, file);
    Ok((file, true))
}

fn register(m: &mut Machine, known: Option<u32>, source: SourceFile) -> u32 {
    m.note_growth(size_of::<SourceFile>() + source.text.len());
    m.world.sources.register(known, source)
}
