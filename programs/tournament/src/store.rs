//! A league's game files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::files::write_whole;
use crate::fingerprint::Fingerprint;
use crate::record::{FORMAT, Record};

#[derive(Serialize, Deserialize)]
struct GameFile {
    #[serde(flatten)]
    record: Record,
    round: u32,
    fingerprint: String,
}

/// The one member that every format has.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

pub struct Side<'a> {
    /// Names the file.
    pub key: &'a str,
    /// The name inside the file begins with it. The rest may be Moodle's, or tell namesakes apart.
    pub student: &'a str,
}

/// The place of one game.
pub struct Slot<'a> {
    pub white: Side<'a>,
    pub black: Side<'a>,
    pub round: u32,
    /// Of both players' files, the settings, the seed and the opening.
    pub fingerprint: u64,
}

pub enum Found {
    Game(Box<Record>),
    Nothing,
    /// The game was played with other files, settings or seed.
    Outdated,
    /// A later version wrote it, in this format.
    Newer(u64),
    Damaged(String),
}

impl Slot<'_> {
    /// The names are only a reading aid. The hash keeps the files apart, also where a file system ignores case.
    pub fn path(&self, folder: &Path) -> PathBuf {
        let plain = |name: &str| -> String {
            name.chars().take(24).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
        };
        let (white, black) = (self.white.key, self.black.key);
        let hash = Fingerprint::default().with(white).with(black).number() >> 16;
        folder.join(format!("{}-{}-{}-{hash:012x}.json", plain(white), plain(black), self.round))
    }

    fn fingerprint(&self) -> String {
        format!("{:016x}", self.fingerprint)
    }

    fn is_for(&self, GameFile { record, round, .. }: &GameFile) -> bool {
        record.white.starts_with(self.white.student)
            && record.black.starts_with(self.black.student)
            && *round == self.round
    }

    pub fn read(&self, folder: &Path) -> Found {
        let file = match fs::read(self.path(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Found::Nothing,
            Err(error) => return Found::Damaged(error.to_string()),
            Ok(bytes) => match serde_json::from_slice(&bytes) {
                Ok(Version { format }) if format > u64::from(FORMAT) => return Found::Newer(format),
                _ => serde_json::from_slice::<GameFile>(&bytes).map_err(|error| error.to_string()),
            },
        };
        match file.and_then(|file| file.record.check().map(|()| file)) {
            Err(damage) => Found::Damaged(damage),
            Ok(file) if !self.is_for(&file) => Found::Damaged("it holds another game".into()),
            Ok(file) if file.fingerprint != self.fingerprint() => Found::Outdated,
            Ok(file) => Found::Game(Box::new(file.record)),
        }
    }

    pub fn write(&self, folder: &Path, record: Record) -> Result<(), Error> {
        let file = GameFile { record, round: self.round, fingerprint: self.fingerprint() };
        write_whole(&self.path(folder), |out| {
            serde_json::to_writer(&mut *out, &file)?;
            writeln!(out)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STORED_GAME as STORED;

    const fn side(name: &str) -> Side<'_> {
        Side { key: name, student: name }
    }

    const SLOT: Slot = Slot { white: side("anu"), black: side("jüri"), round: 1, fingerprint: 0xabc };

    fn read(text: &str) -> Found {
        let folder = tempfile::tempdir().unwrap();
        fs::write(SLOT.path(folder.path()), text).unwrap();
        SLOT.read(folder.path())
    }

    #[test]
    fn a_file_of_format_1_is_read_and_written_as_stored() {
        let Found::Game(record) = read(STORED) else { panic!("the stored game was refused") };
        let folder = tempfile::tempdir().unwrap();
        SLOT.write(folder.path(), *record).unwrap();
        let written = fs::read_to_string(folder.path().join("anu-j_ri-1-c6569abc4c1e.json")).unwrap();
        assert_eq!(written.trim_end(), STORED.trim_end());
    }

    #[test]
    fn damage_is_told_from_age() {
        assert!(matches!(read(&STORED.replace("0abc", "0abd")), Found::Outdated));
        assert!(matches!(read("{\"format\":2}"), Found::Newer(2)));
        assert!(matches!(read(&STORED[..90]), Found::Damaged(_)));
        for (good, bad) in
            [("\"format\":1", "\"format\":0"), ("\"turns\":3", "\"turns\":4"), ("c3-d4", "c3-{"), ("anu", "ann")]
        {
            assert!(matches!(read(&STORED.replace(good, bad)), Found::Damaged(_)), "{bad}");
        }
    }

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let path = Slot { white: side("../../x"), black: side("C:\\y"), ..SLOT }.path(Path::new("games"));
        assert_eq!(path.parent(), Some(Path::new("games")));
    }
}
