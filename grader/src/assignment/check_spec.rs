//! The definition of a check.

use std::time::Duration;

/// A check, before settings are applied.
#[derive(Clone, Default)]
pub struct CheckSpec {
    /// Unique within its assignment.
    pub name: String,
    pub title: String,
    /// The level; empty where the assignment has none.
    pub group: String,
    /// 0 makes it advisory.
    pub points: f64,
    /// 0 for a check whose cases only come from files, or that has none.
    pub case_count: usize,
    pub quick_case_count: usize,
    /// Checks with the same number share a worker.
    pub batch_index: usize,
    /// Once the time penalties of its failures exceed this, its remaining cases are deferred, and may be skipped.
    pub failure_time_budget: Duration,
    /// Whether it tests the Java classes themselves, and so does not apply to other languages.
    pub is_java_only: bool,
    /// Whether any submission that compiles passes it.
    pub is_compilation_check: bool,
}
