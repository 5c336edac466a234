//! One student's files, before any is read.

use super::archive_format::parse_archive_name;
use super::moodle::parse_moodle_name;
use super::tree::Node;
use crate::model::results::Student;

pub struct StudentFiles {
    pub student: Student,
    pub nodes: Vec<Node>,
    pub warnings: Vec<String>,
}

impl StudentFiles {
    pub fn new(student: Student, nodes: Vec<Node>) -> Self {
        Self { student, nodes, warnings: Vec::new() }
    }

    /// Parses `text`, a time in the platform's file `file_name`. An invalid time is left unset, with a warning.
    pub fn set_submission_time(&mut self, text: &str, file_name: &str) {
        match text.parse() {
            Ok(time) => self.student.submitted_at = Some(time),
            Err(error) => {
                self.warnings.push(format!("the submission time in {file_name} is invalid: {error}"))
            }
        }
    }
}

/// The owner of the directory or archive called `name`.
pub fn identify_student(name: &str) -> Student {
    if let Some(moodle_name) = parse_moodle_name(name) {
        return moodle_name.student;
    }
    let id = parse_archive_name(name).map_or(name, |(stem, _)| stem);
    Student { id: id.to_owned(), directory: name.to_owned(), ..Student::default() }
}
