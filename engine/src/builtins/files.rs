//! Files and folders, as far as the host has granted them.

use super::answers::give;
use super::arguments::{Argument, one_name};
use super::paths::unify_path;
use super::streams::{Output, Source, io_error};
use crate::io::{Access, Position, Stream};
use crate::machine::Machine;
use crate::term::fault::{domain_error, existence_error, permission_error};
use crate::term::{Cell, Fault, Result};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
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
    /// The file was last changed at this Time, as `get_time/1` counts it.
    "time_file(+Path, -Time) is det" det(m) {
        let changed = on_file(m, "time", Access::Read, |path| path.metadata()?.modified())?;
        let seconds = changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let time = m.heap.float(seconds);
        Ok(give(m, 1, &[time]))
    }
    /// The program may use Path in this Mode: `read`, `write`, `append`, `execute`, `search`, `exist` or `none`. For
    /// `write` and `append` the file need not exist yet.
    "access_file(+Path, +Mode) is semidet" det(m, path: String, mode: Cell) {
        Ok(is_accessible(m, Path::new(&path), one_name(m, mode, "io_mode", MODES)?))
    }
    /// The two paths are the same, or lead to one file by way of `..` and symbolic links.
    "same_file(+Path1, +Path2) is semidet" det(m, first: String, second: String) {
        let real = |path: &str| fs::canonicalize(path).ok().filter(|_| is_accessible(m, Path::new(path), "exist"));
        Ok(first == second || real(&first).is_some_and(|own| Some(own) == real(&second)))
    }
    "$is_link(+Path)" det(m, path: String) {
        Ok(m.world.permissions.allows(Path::new(&path), Access::Read) && Path::new(&path).is_symlink())
    }
    "$temporary_folder(-Folder)" det(m, output: Cell) {
        let folder = temporary_folder(m)?;
        unify_path(m, output, folder)
    }
    /// Moves the stream of a file or a string by Offset bytes from `bof`, `current` or `eof`, to Place from its start.
    "seek(+Stream, +Offset, +From, -Place) is det" det(m, stream: Cell, offset: i64, from: Cell) {
        let id = match Source::checked(m, stream) {
            Ok(source) => source.0,
            Err(_) => Output::checked(m, stream)?.0,
        };
        let from = one_name(m, from, "seek_method", &["bof", "current", "eof"])?;
        let place = seek(m, id, offset, from)?;
        Ok(give(m, 3, &[Cell::size(place)]))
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

pub const MODES: &[&str] = &["read", "write", "append", "execute", "search", "exist", "none"];

/// Whether both the host and the system allow one of the `MODES`.
pub fn is_accessible(m: &Machine, path: &Path, mode: &str) -> bool {
    let writes = matches!(mode, "write" | "append");
    if mode == "none" {
        return true;
    } else if !m.world.permissions.allows(path, if writes { Access::Write } else { Access::Read }) {
        return false;
    }
    let Ok(found) = path.metadata() else {
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.metadata().ok());
        return writes && folder.is_some_and(|folder| folder.is_dir() && is_writable_folder(&folder));
    };
    match mode {
        "exist" => true,
        "execute" | "search" => is_executable(&found),
        _ if found.is_dir() && writes => is_writable_folder(&found),
        _ if found.is_dir() => path.read_dir().is_ok(),
        // Opening a pipe would wait for its other end.
        _ => !found.is_file() || fs::OpenOptions::new().read(!writes).append(writes).open(path).is_ok(),
    }
}

/// On Windows the read-only mark of a folder does not guard what is in it.
fn is_writable_folder(folder: &fs::Metadata) -> bool {
    cfg!(windows) || !folder.permissions().readonly()
}

#[cfg(unix)]
fn is_executable(file: &fs::Metadata) -> bool {
    const EXECUTE_BITS: u32 = 0o111;
    std::os::unix::fs::MetadataExt::mode(file) & EXECUTE_BITS != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    true
}

fn temporary_folder(m: &mut Machine) -> Result<PathBuf> {
    if let Some(folder) = &m.world.temporary_folder {
        return Ok(folder.path().into());
    }
    let refusal = permission_error("create", "directory", "temporary");
    // On WebAssembly, even asking for the system's folder panics.
    if cfg!(target_family = "wasm") || !m.world.permissions.allows(&std::env::temp_dir(), Access::Write) {
        return Err(refusal.because("the host has not granted the folder for temporary files"));
    }
    let folder = tempfile::TempDir::with_prefix("tamm_").map_err(|cause| refusal.because(cause))?;
    Ok(m.world.temporary_folder.insert(folder).path().into())
}

fn seek(m: &mut Machine, id: usize, offset: i64, from: &str) -> Result<usize> {
    let size = m.world.streams.change(id, Stream::size).map_err(|cause| io_error(m, "seek", id, cause))?;
    let size = size.ok_or_else(|| permission_error("reposition", "stream", m.argument(0)))?;
    let stream = &m.world.streams.open[&id];
    let start = match from {
        "bof" => 0,
        "current" if stream.mode != "append" => stream.position.bytes,
        _ => size,
    };
    // A file may be left past its end, and a string may not.
    let last = if stream.file.is_some() { usize::try_from(Cell::MAX_INT).unwrap_or(usize::MAX) } else { size };
    let place = isize::try_from(offset).ok().and_then(|offset| start.checked_add_signed(offset));
    let place = place.filter(|&place| place <= last).ok_or_else(|| domain_error("position", m.argument(1)))?;
    let position = match place {
        0 => Position::START,
        _ if place == stream.position.bytes => stream.position,
        _ => Position { chars: place, bytes: place, ..stream.position },
    };
    m.world.streams.change(id, |stream| stream.seek(position)).map_err(|cause| io_error(m, "seek", id, cause))?;
    Ok(place)
}
