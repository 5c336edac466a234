//! The sources that are graded for one student.

use super::{CourseFiles, SharedAssignment};
use crate::model::language::Language;
use crate::model::source::{Source, hash_sources};

/// `sources` holds the required files in the assignment's order, then helpers by relevance, then data files.
#[derive(Clone)]
pub struct SubmissionSources {
    pub assignment: SharedAssignment,
    pub language: Language,
    pub sources: Vec<Source>,
}

impl SubmissionSources {
    pub fn get_course_files(&self) -> &CourseFiles {
        self.assignment.get_interface().get_course_files(&self.language.name)
    }

    pub fn compute_hash(&self) -> String {
        hash_sources(&self.sources)
    }
}
