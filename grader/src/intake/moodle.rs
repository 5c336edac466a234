//! Parses Moodle's entry names: `<name>_<participant id>_assignsubmission_<plugin>[_<file name>]`.

use crate::model::results::Student;
use crate::support::text::pattern;

pattern!(ENTRY_NAME, r"(?s)^(.*?)_assignsubmission_[a-z]+_?(.*)$");
pattern!(OWNER, r"(?s)^(.*)_([0-9]+)$");

pub struct MoodleName<'a> {
    pub student: Student,
    /// As the student uploaded it. Empty for a directory that holds all the student's files.
    pub file_name: &'a str,
}

/// Parses the name of a top-level entry of a Moodle download.
pub fn parse_moodle_name(entry_name: &str) -> Option<MoodleName<'_>> {
    let (_, [owner, file_name]) = ENTRY_NAME.captures(entry_name)?.extract();
    let (name, participant_id) =
        OWNER.captures(owner).map(|captures| (captures[1].to_owned(), captures[2].to_owned())).unzip();
    let student = Student {
        id: owner.to_owned(),
        name,
        directory: entry_name[..entry_name.len() - file_name.len()].to_owned(),
        aliases: participant_id.into_iter().collect(),
        ..Student::default()
    };
    Some(MoodleName { student, file_name })
}

pub fn is_moodle_name(entry_name: &str) -> bool {
    ENTRY_NAME.is_match(entry_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_splits_into_owner_participant_id_and_file_name() {
        let directory = "Group A_2_708_assignsubmission_file_";
        for expected_file_name in ["", "lab_1_assignsubmission_file_a.zip"] {
            let entry_name = format!("{directory}{expected_file_name}");
            let MoodleName { student, file_name } = parse_moodle_name(&entry_name).unwrap();
            assert_eq!((student.id.as_str(), student.name.as_deref()), ("Group A_2_708", Some("Group A_2")));
            assert_eq!(student.aliases, ["708"]);
            assert_eq!((student.directory.as_str(), file_name), (directory, expected_file_name));
        }
        assert!(parse_moodle_name("one_4101_900101_a.zip").is_none());
    }
}
