//! What intake knows about one submission, and its effect on the result row.

use super::fingerprint::compute_fingerprint;
use super::source_text::{find_suspect_source, parse_guessed_encoding_paths};
use crate::assignment::{SharedAssignment, SubmissionSources};
use crate::model::results::{AttemptState, Grade, Status, Student, Submission};

/// One student's submission, before grading.
#[derive(Clone)]
pub struct IntakeRecord {
    pub student: Student,
    pub assignment: SharedAssignment,
    /// The error describes what was found instead of sources.
    pub submission_sources: Result<SubmissionSources, String>,
    pub source_hash: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A message for each cause of unreadable sources or archives.
    pub read_errors: Vec<String>,
    /// The message of the first read error that the operating system reported.
    pub os_error: Option<String>,
    /// The sources whose encoding was guessed. `None` in a record loaded from `results.json`, which stores only `notes`.
    pub guessed_encoding_paths: Option<Vec<String>>,
    pub is_resubmission: bool,
}

impl IntakeRecord {
    pub fn new(
        student: Student,
        assignment: SharedAssignment,
        submission_sources: Result<SubmissionSources, String>,
    ) -> Self {
        let source_hash =
            submission_sources.as_ref().map(SubmissionSources::compute_hash).unwrap_or_default();
        Self {
            student,
            assignment,
            submission_sources,
            source_hash,
            notes: Vec::new(),
            warnings: Vec::new(),
            read_errors: Vec::new(),
            os_error: None,
            guessed_encoding_paths: None,
            is_resubmission: false,
        }
    }

    /// Why intake, and not the student, may be the cause of `grade`.
    fn find_intake_failure(&self, grade: &Grade) -> Option<String> {
        let problem = grade.problem.as_deref().unwrap_or_default();
        let has_absent_files =
            grade.packaging.as_ref().is_some_and(|packaging| !packaging.absent_files.is_empty());
        match grade.status {
            Status::Graded if has_absent_files && !self.read_errors.is_empty() => {
                Some("required files are absent, and may be among those that could not be read".into())
            }
            Status::Missing => self.os_error.clone(),
            Status::CompileError if !self.read_errors.is_empty() => {
                Some(format!("it does not compile without the files that could not be read\n{problem}"))
            }
            Status::CompileError => {
                let guessed_paths = self
                    .guessed_encoding_paths
                    .clone()
                    .unwrap_or_else(|| parse_guessed_encoding_paths(&self.notes));
                let source = find_suspect_source(
                    &self.submission_sources.as_ref().ok()?.sources,
                    &guessed_paths,
                    problem,
                )?;
                Some(format!(
                    "it does not compile, and the guessed encoding of {} may be the cause; \
                     save the file as UTF-8 and grade it again\n{problem}",
                    source.path
                ))
            }
            _ => None,
        }
    }

    /// The result row of the run `run_id`: `grade`, with this record's notes and warnings.
    pub fn create_result_row(&self, run_id: usize, mut grade: Grade) -> Submission {
        if let Some(problem) = self.find_intake_failure(&grade) {
            grade = Grade::without_checks(Status::NotGraded, grade.language.as_deref(), problem);
        }
        grade.notes.retain(|note| !self.notes.contains(note));
        grade.notes.splice(0..0, self.notes.iter().cloned());
        grade.warnings.extend(self.warnings.iter().chain(&self.read_errors).cloned());
        Submission {
            student: self.student.clone(),
            assignment: self.assignment.get_name().into(),
            run: run_id,
            source_hash: self.source_hash.clone(),
            final_score: grade.score,
            grade,
            lateness: None,
            excused: false,
            adjustments: Vec::new(),
            state: AttemptState {
                number: 1,
                sequence: 1,
                resubmitted: self.is_resubmission,
                unread: self.read_errors.clone(),
                fingerprint: self.submission_sources.as_ref().ok().and_then(compute_fingerprint),
                ..AttemptState::default()
            },
            has_newer_download: false,
            earlier_attempts: Vec::new(),
        }
    }
}
