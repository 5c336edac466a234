//! The input of a grading.

use crate::intake::Layout;
use crate::model::submission_time::SubmissionTime;
use crate::pipeline::execution::ExecutionOptions;
use crate::store::attempts::IdSource;
use crate::suite::Scope;
use std::path::PathBuf;

#[derive(Default)]
pub struct GradingRequest {
    /// If empty, the `submissions` setting, else the current directory.
    pub paths: Vec<PathBuf>,
    /// Overrides the detection of each path's layout.
    pub layout: Option<Layout>,
    pub output_directory: PathBuf,
    pub scope: Scope,
    /// Overrides the `seed` setting.
    pub seed: Option<u64>,
    pub attempt: Option<AttemptRequest>,
    pub roster_file: Option<PathBuf>,
    /// The 1-based shard number, and the shard count.
    pub shard: Option<(u32, u32)>,
    /// The results to compare with, instead of the stored ones.
    pub baseline_file: Option<PathBuf>,
    pub should_ignore_cache: bool,
    /// Whether the scoreboard shows names instead of pseudonyms.
    pub should_show_names: bool,
    pub execution: ExecutionOptions,
}

/// Records the only submission as the attempt that counts for a student of the class.
pub struct AttemptRequest {
    pub student_id: String,
    pub is_late: bool,
    pub submitted_at: Option<SubmissionTime>,
    pub is_new_student: bool,
}

impl GradingRequest {
    pub fn get_id_source(&self) -> IdSource {
        match &self.attempt {
            None => IdSource::Path,
            Some(attempt) if attempt.is_new_student => IdSource::NewStudent,
            Some(_) => IdSource::Option,
        }
    }
}
