//! The names of files: taking them apart, and making them whole.

use super::answers::one_of;
use super::arguments::{Argument, Options};
use super::files::{MODES, file_error, is_accessible, permitted_path};
use super::loading::is_aliased;
use super::text;
use crate::io::{Access, portable_path};
use crate::load::find_file;
use crate::machine::{Flow, Machine};
use crate::syntax::Quotes;
use crate::term::fault::{existence_error, permission_error};
use crate::term::{Cell, Result};
use std::path::{Component, Path, PathBuf, is_separator};

builtins! {
    /// Absolute is the full path of Name. The options are `extensions(List)`, to try in turn; `relative_to(Path)`;
    /// `access(Mode)`, as for `access_file/2`; `file_type(directory)`, or `file_type(prolog)` for the file that
    /// `consult/1` would load; `expand(true)`, as by `expand_file_name/2`; `solutions(all)`; and `file_errors(fail)`,
    /// to fail in place of an error. With options, a directive looks beside its file first, and Name may be
    /// `Alias(Name)`, as for `load_files/2`.
    "absolute_file_name(+Name, -Absolute) is det" det(m, spec: Cell, output: Cell) {
        let path = permitted_path(m, spec, Access::Consult)?;
        let whole = std::path::absolute(path).map_err(|cause| file_error("open", "source_sink", spec, cause))?;
        unify_path(m, output, without_dots(&whole))
    }
    "absolute_file_name(+Name, -Absolute, +Options) is nondet" control(m, spec: Cell, output: Cell, options: Options) {
        let heeded = ["extensions", "relative_to", "access", "file_type", "expand", "solutions", "file_errors"];
        options.warn_of_others(m, "absolute_file_name/3", &heeded);
        if options.has(m, "expand")? || is_aliased(m, spec) {
            return Ok(Flow::Call(m.heap.term("$absolute_among", &[spec, output, m.argument(2)])));
        }
        let fails = options.choice(m, "file_errors", &["fail", "error"])? == Some("fail");
        let wants_all = options.choice(m, "solutions", &["first", "all"])? == Some("all");
        let search = Search::new(m, &options)?;
        let mut found = search.run(m, spec).or_else(|fault| if fails { Ok(Vec::new()) } else { Err(fault) })?;
        found.truncate(if wants_all { usize::MAX } else { 1 });
        if let [only] = &found[..] {
            return unify_path(m, output, only).map(Flow::from);
        }
        let names = found.iter().map(|path| m.heap.atom(&portable_path(path))).collect();
        Ok(one_of(m, output, names))
    }
    /// Path starts at the root.
    "is_absolute_file_name(+Path) is semidet" det(m, path: Cell) {
        Ok(String::checked(m, path).is_ok_and(|path| Path::new(&path).has_root()))
    }
    /// The last part of Path, or all but that.
    "file_base_name(+Path, -Name) is det" det(m, path: String, name: Cell) {
        unify_path(m, name, Path::new(&path).file_name().unwrap_or_default())
    }
    "file_directory_name(+Path, -Folder) is det" det(m, path: String, folder: Cell) {
        let path = Path::new(&path);
        unify_path(
            m,
            folder,
            Some(path.parent().unwrap_or(path))
                .filter(|parent| !parent.as_os_str().is_empty())
                .unwrap_or(Path::new(".")),
        )
    }
    /// Path is Name inside Folder.
    "directory_file_path(+Folder, +Name, -Path) is det" det(m, folder: String, name: String, path: Cell) {
        unify_path(m, path, Path::new(&folder).join(name))
    }
    /// Path is Base, a dot and Extension.
    "file_name_extension(?Base, ?Extension, ?Path) is semidet"
    det(m, base: Cell, extension: Cell, path: Option<String>) {
        if let Some(path) = path {
            let (stem, ending) =
                path.rsplit_once('.').filter(|(_, ending)| !ending.contains(is_separator)).unwrap_or((&path, ""));
            return Ok(text::unify(m, base, Quotes::Atom, stem)? && text::unify(m, extension, Quotes::Atom, ending)?);
        }
        let whole = with_extension(&String::checked(m, base)?, &String::checked(m, extension)?);
        text::unify(m, m.argument(2), Quotes::Atom, &whole)
    }
}

pub fn unify_path(m: &mut Machine, output: Cell, path: impl AsRef<Path>) -> Result<bool> {
    text::unify(m, output, Quotes::Atom, &portable_path(path.as_ref()))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !whole.pop() {
            whole.push(part);
        }
    }
    whole
}

/// What `absolute_file_name/3` is asked for.
struct Search {
    folders: Vec<PathBuf>,
    extensions: Vec<String>,
    access: &'static str,
    wants_folder: bool,
    /// The loader's own search comes first.
    asks_loader: bool,
}

impl Search {
    fn new(m: &mut Machine, options: &Options) -> Result<Search> {
        let kind = options.get::<String>(m, "file_type")?.unwrap_or_default();
        if !matches!(kind.as_str(), "" | "txt" | "regular" | "directory" | "prolog" | "source") {
            super::no_effect::warn(m, &format!("the option file_type({kind}) of absolute_file_name/3"), None);
        }
        let is_source = matches!(kind.as_str(), "prolog" | "source");
        let (given, base) = (options.get::<Vec<Cell>>(m, "extensions")?, options.get::<String>(m, "relative_to")?);
        let asks_loader = is_source && given.is_none() && base.is_none();
        let mut extensions = Vec::new();
        for extension in given.into_iter().flatten() {
            extensions.push(String::checked(m, extension)?);
        }
        if extensions.is_empty() {
            extensions.extend(is_source.then(|| "pl".into()).into_iter().chain([String::new()]));
        }
        let folders = match base.map(PathBuf::from) {
            Some(file) if is_accessible(m, &file, "exist") && file.is_file() => vec![file.join("..")],
            Some(folder) => vec![folder],
            None => {
                let sources = &m.world.sources;
                let beside = sources.loading.last().and_then(|here| sources.file(here.file).path.as_ref()?.parent());
                beside.into_iter().chain([Path::new("")]).map(PathBuf::from).collect()
            }
        };
        let access = options.choice(m, "access", MODES)?.unwrap_or("none");
        Ok(Search { folders, extensions, access, wants_folder: kind == "directory", asks_loader })
    }

    /// At least one path, or an error.
    fn run(&self, m: &mut Machine, spec: Cell) -> Result<Vec<PathBuf>> {
        let must_exist = matches!(self.access, "read" | "exist");
        if self.asks_loader {
            match find_file(m, spec).map(|path| path.canonicalize()) {
                Ok(Ok(path)) if must_exist || is_accessible(m, &path, self.access) => return Ok(vec![path]),
                Err(fault) if must_exist => return Err(fault),
                _ => {}
            }
        }
        let name = String::checked(m, spec).map_err(|_| existence_error("source_sink", spec))?;
        let mut paths = indexmap::IndexSet::new();
        for folder in &self.folders {
            let named = self.extensions.iter().map(|extension| folder.join(with_extension(&name, extension)));
            paths.extend(named.filter_map(|path| std::path::absolute(path).ok()).map(|path| without_dots(&path)));
        }
        paths.retain(|path| m.world.permissions.allows(path, Access::Consult));
        if paths.is_empty() && !name.is_empty() {
            return Err(permission_error("open", "source_sink", spec).because("the host has not granted this file"));
        }
        paths.retain(|path| match self.access {
            _ if self.wants_folder && !path.is_dir() => false,
            "read" | "exist" => path.exists(),
            mode => is_accessible(m, path, mode),
        });
        if paths.is_empty() { Err(existence_error("source_sink", spec)) } else { Ok(paths.into_iter().collect()) }
    }
}

fn with_extension(stem: &str, extension: &str) -> String {
    let ending = format!(".{}", extension.trim_start_matches('.'));
    if ending == "." || stem.ends_with(&ending) { stem.into() } else { format!("{stem}{ending}") }
}
