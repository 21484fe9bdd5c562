//! Paths as Prolog programs see them.

use std::path::Path;

/// As in SWI-Prolog, the separator is `/` on every system, so that a program can join paths as text.
pub fn portable_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { from_windows(&text) } else { text.into_owned() }
}

/// Behind the `\\?\` of a resolved path, `/` would separate nothing. `std` puts that back for a long path.
fn from_windows(path: &str) -> String {
    let plain = match path.strip_prefix(r"\\?\") {
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => &format!(r"\\{share}"),
        Some(rest) if rest.get(1..2) == Some(":") => rest,
        _ => path,
    };
    plain.replace('\\', "/")
}

#[test]
fn a_windows_path_loses_its_prefix_and_its_backslashes() {
    assert_eq!(from_windows(r"\\?\C:\töö\a.pl"), "C:/töö/a.pl");
    assert_eq!(from_windows(r"\\?\UNC\server\home\a.pl"), "//server/home/a.pl");
    assert_eq!(from_windows(r"..\sub/a.pl"), "../sub/a.pl");
}
