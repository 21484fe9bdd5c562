//! Files and folders, as far as the host has granted them.

use super::answers::give;
use super::arguments::{Argument, Options};
use super::text;
use crate::io::{Access, portable_path};
use crate::load::find_file;
use crate::machine::Machine;
use crate::syntax::Quotes;
use crate::term::fault::{domain_error, existence_error, permission_error};
use crate::term::{Cell, Fault, Result};
use std::path::{Component, Path, PathBuf, is_separator};
use std::{fs, io};

builtins! {
    /// There is such a file, or folder, and the program may read it.
    "exists_file(+Path) is semidet" det(m, path: String) {
        Ok(m.world.permissions.allows(Path::new(&path), Access::Read) && Path::new(&path).is_file())
    }
    "exists_directory(+Path) is semidet" det(m, path: String) {
        Ok(m.world.permissions.allows(Path::new(&path), Access::Read) && Path::new(&path).is_dir())
    }
    /// Removes a file.
    "delete_file(+Path) is det" det(m) {
        on_file(m, "delete", Access::Write, |path| fs::remove_file(path)).map(|()| true)
    }
    /// Gives a file another name.
    "rename_file(+Old, +New) is det" det(m, _old: Cell, new: Cell) {
        let new = permitted_path(m, new, Access::Write)?;
        on_file(m, "rename", Access::Write, |old| fs::rename(old, new)).map(|()| true)
    }
    /// Makes a folder, or removes an empty one.
    "make_directory(+Path) is det" det(m) {
        on_file(m, "create", Access::Write, |path| fs::create_dir(path)).map(|()| true)
    }
    "delete_directory(+Path) is det" det(m) {
        on_file(m, "delete", Access::Write, |path| fs::remove_dir(path)).map(|()| true)
    }
    /// The file has Size bytes.
    "size_file(+Path, -Size) is det" det(m) {
        let size = on_file(m, "size", Access::Read, Path::metadata)?.len();
        Ok(give(m, 1, &[Cell::int(size as i64)]))
    }
    /// Names has what is in the folder, with `.` and `..`.
    "directory_files(+Path, -Names) is det" det(m) {
        let mut names: Vec<String> = on_file(m, "read", Access::Read, |path| {
            path.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        })?;
        names.extend([".".into(), "..".into()]);
        names.sort();
        let list = m.heap.list_of(names, |heap, name| heap.atom(&name));
        Ok(give(m, 1, &[list]))
    }
    /// Absolute is the full path of Name. With `file_type(prolog)` or `file_type(source)` it is the file that `consult/1`
    /// would load. With those or `access(exist)` or `access(read)` it must exist; then `file_errors(fail)` fails in place
    /// of an error.
    "absolute_file_name(+Name, -Absolute) is det" det(m) { absolute(m, &Options::default()) }
    "absolute_file_name(+Name, -Absolute, +Options) is semidet" det(m, _name: Cell, _absolute: Cell, options: Options) {
        let fails = options.choice(m, "file_errors", &["fail", "error"])? == Some("fail");
        absolute(m, &options).or_else(|fault| if fails { Ok(false) } else { Err(fault) })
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
        let (stem, ending) =
            (String::checked(m, base)?, format!(".{}", String::checked(m, extension)?.trim_start_matches('.')));
        let whole = if ending == "." || stem.ends_with(&ending) { stem } else { stem + &ending };
        text::unify(m, m.argument(2), Quotes::Atom, &whole)
    }
    /// Old is the working folder, and New becomes it. Only an engine that is granted all files may use this.
    "working_directory(-Old, +New) is det" det(m, old: Cell, new: Cell) {
        if !m.world.permissions.all_files {
            return Err(permission_error("access", "directory", "."));
        }
        let current = std::env::current_dir().map_err(|cause| file_error("access", "directory", old, cause))?.join("");
        if !unify_path(m, old, current)? {
            return Ok(false);
        }
        let new = m.heap.follow(new);
        std::env::set_current_dir(String::checked(m, new)?)
            .map(|()| true)
            .map_err(|cause| file_error("access", "directory", new, cause))
    }
}

pub fn permitted_path(m: &mut Machine, spec: Cell, access: Access) -> Result<PathBuf> {
    let path = PathBuf::from(String::checked(m, spec).map_err(|_| domain_error("source_sink", spec))?);
    if !m.world.permissions.allows(&path, access) {
        return Err(permission_error("open", "source_sink", spec).because("the host has not granted this file"));
    }
    Ok(path)
}

pub fn file_error(action: &'static str, kind: &'static str, spec: Cell, cause: io::Error) -> Box<Fault> {
    match cause.kind() {
        io::ErrorKind::NotFound => existence_error(kind, spec),
        _ => permission_error(action, kind, spec).because(cause),
    }
}

/// Works on the path in the first argument.
fn on_file<T>(
    m: &mut Machine,
    action: &'static str,
    access: Access,
    work: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<T> {
    let spec = m.argument(0);
    work(&permitted_path(m, spec, access)?).map_err(|cause| file_error(action, "file", spec, cause))
}

fn unify_path(m: &mut Machine, output: Cell, path: impl AsRef<Path>) -> Result<bool> {
    text::unify(m, output, Quotes::Atom, &portable_path(path.as_ref()))
}

fn absolute(m: &mut Machine, options: &Options) -> Result<bool> {
    let spec = m.argument(0);
    let mut is = |option: &str, names: [&str; 2]| {
        Ok::<_, Box<Fault>>(options.get::<String>(m, option)?.is_some_and(|own| names.contains(&own.as_str())))
    };
    let (is_source, must_exist) = (is("file_type", ["prolog", "source"])?, is("access", ["exist", "read"])?);
    let path = if is_source { find_file(m, spec)? } else { permitted_path(m, spec, Access::Consult)? };
    let resolved = if is_source || must_exist { path.canonicalize() } else { std::path::absolute(&path) };
    let mut whole = PathBuf::new();
    for part in resolved.map_err(|cause| file_error("open", "source_sink", spec, cause))?.components() {
        if part != Component::ParentDir || !whole.pop() {
            whole.push(part);
        }
    }
    unify_path(m, m.argument(1), whole)
}
