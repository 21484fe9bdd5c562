//! The names in Moodle's download of an assignment.

const MARK: &str = "_assignsubmission_";

/// `Mari Tamm_101_assignsubmission_file_` is a folder, and with `kabe.pl` after it a single file.
#[derive(Debug, PartialEq)]
pub struct MoodleName<'a> {
    pub student: &'a str,
    pub id: &'a str,
    /// Otherwise it is online text or a comment.
    pub is_upload: bool,
    /// The name under which a single file was handed in.
    pub file: &'a str,
}

impl MoodleName<'_> {
    pub fn parse(name: &str) -> Option<MoodleName<'_>> {
        let (owner, rest) = name.split_once(MARK)?;
        let (student, id) = owner.rsplit_once('_')?;
        let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
        let is_number = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(MoodleName { student, id, is_upload: kind.starts_with("file"), file })
    }
}

/// What comes before the name of each file that a student has handed in.
pub fn upload_prefix(student: &str, id: &str) -> String {
    format!("{student}_{id}{MARK}file_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_folders_and_single_files() {
        for (name, student, is_upload, file) in [
            ("Õie Näidis_7_assignsubmission_file_", "Õie Näidis", true, ""),
            ("Õie Näidis_7_assignsubmission_file", "Õie Näidis", true, ""),
            ("A_B_7_assignsubmission_file_my_kabe_2.pl", "A_B", true, "my_kabe_2.pl"),
            ("A_7_assignsubmission_onlinetext_onlinetext.html", "A", false, "onlinetext.html"),
        ] {
            assert_eq!(MoodleName::parse(name), Some(MoodleName { student, id: "7", is_upload, file }));
        }
        assert_eq!(MoodleName::parse("mari_7.pl"), None);
        assert_eq!(MoodleName::parse("mari_tamm_assignsubmission_file_"), None);
    }
}
