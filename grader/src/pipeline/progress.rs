//! Progress events.

/// Receives the progress of each pass over a set of submissions, from any thread.
pub trait ProgressListener: Sync {
    /// A pass begins. `submission_count` excludes cached grades.
    fn report_start(&self, submission_count: usize);

    /// A further `fraction`, from 0 to 1, of one submission has been graded.
    fn report_progress(&self, fraction: f64);

    /// A submission has its grade, which makes `graded_count` of `submission_count`.
    fn report_graded(&self, graded_count: usize, submission_count: usize);

    /// The pass has ended, even if it failed.
    fn report_finish(&self);
}
