//! The output of a grading.

use crate::model::results::{Submission, SuiteKind};
use std::path::PathBuf;

pub struct GradingOutcome {
    /// `partial/` in the requested directory, if the run is partial and that has full results.
    pub output_directory: PathBuf,
    pub suite_kind: SuiteKind,
    /// The rows of the students that this run graded, with their final scores.
    pub rows: Vec<Submission>,
    /// The graded path, if it was a single submission.
    pub submission_path: Option<PathBuf>,
    /// A line for each student who differs from the baseline, or else from the class's previous results.
    /// `None` if there is neither.
    pub changes: Option<Vec<String>>,
    /// Whether an attempt that counts is `not-graded`.
    pub has_ungraded_submission: bool,
    /// What a printed command must append to find a custom assignment.
    pub assignment_option: String,
}

impl GradingOutcome {
    /// Whether every student who is not excused has a final score of at least `min_score`.
    pub fn meets_min_score(&self, min_score: f64) -> bool {
        self.rows.iter().all(|row| row.excused || row.final_score.is_some_and(|score| score >= min_score))
    }
}
