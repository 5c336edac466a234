//! The results of a build.

use crate::assignment::{Case, ClassReferences, SharedCase};
use crate::sandbox::{ProcessSpec, Sandbox};
use std::time::Duration;

/// A longer request needs [`JvmProfile::Throughput`].
const MAX_FAST_STARTUP_REQUEST_BYTES: usize = 1 << 18;
const LARGE_CASE_THRESHOLD: Duration = Duration::from_secs(1);

/// Whether a worker is tuned for startup time or for throughput.
#[derive(Clone, Copy)]
pub enum JvmProfile {
    FastStartup,
    Throughput,
}

impl JvmProfile {
    pub fn from_cases<'a>(mut cases: impl Iterator<Item = &'a SharedCase>) -> Self {
        if cases.any(|case| case.get_request().len() > MAX_FAST_STARTUP_REQUEST_BYTES) {
            Self::Throughput
        } else {
            Self::FastStartup
        }
    }
}

/// Maps the failure locations that a worker reports to the submitted files.
pub(super) trait LocationResolver: Send + Sync {
    /// The frames of `raw_stack` that are in the student's files, as `path:line` or `path:line in function`.
    fn resolve_frames(&self, raw_stack: &str, sandbox: &Sandbox) -> Vec<String>;
}

/// A submission that is ready to run.
#[derive(Default)]
pub struct BuildArtifact {
    /// Indexed by [`JvmProfile`].
    pub(super) worker_specs: [ProcessSpec; 2],
    /// Sent to each worker as it starts.
    pub program: Vec<u8>,
    /// Only then may a worker report an error of the course.
    pub has_adapter: bool,
    pub time_factor: f64,
    /// The part of a time limit above [`LARGE_CASE_THRESHOLD`] is added again, multiplied by this.
    pub(super) large_case_extra_factor: f64,
    pub heap_bytes: u64,
    /// The memory that the language's runtime itself may use.
    pub idle_bytes: u64,
    /// Describes the repairs that the sources needed.
    pub notes: Vec<String>,
    pub class_references: ClassReferences,
    pub(super) location_resolver: Option<Box<dyn LocationResolver>>,
    /// Deleted when the artifact is dropped.
    pub(super) _build_directory: Option<tempfile::TempDir>,
}

impl BuildArtifact {
    /// The CPU time limit of this code for `case`.
    pub fn get_time_limit(&self, case: &dyn Case) -> Duration {
        let base_limit = case.get_time_limit();
        let extra_time =
            base_limit.saturating_sub(LARGE_CASE_THRESHOLD).mul_f64(self.large_case_extra_factor);
        (base_limit + extra_time).mul_f64(self.time_factor)
    }

    pub fn get_worker_spec(&self, profile: JvmProfile) -> &ProcessSpec {
        &self.worker_specs[profile as usize]
    }

    /// The student's own frames in the `raw_stack` that a worker reported, innermost first.
    pub fn resolve_frames(&self, raw_stack: &str, sandbox: &Sandbox) -> Vec<String> {
        match &self.location_resolver {
            Some(resolver) => resolver.resolve_frames(raw_stack, sandbox),
            None => raw_stack.lines().map(str::to_owned).collect(),
        }
    }
}

pub enum BuildError {
    CompileError(String),
    InternalError(anyhow::Error),
}

/// Follows a compile error that the submission causes in one of the course's files.
pub(super) const COURSE_CALL_HINT: &str =
    "\nhint: the course's own code uses yours here; keep the names and signatures that the handout gives";

impl BuildError {
    /// `listing` describes an error in the course's own files that does not depend on the submission.
    pub(super) fn from_course_error(listing: &str) -> Self {
        Self::InternalError(anyhow::anyhow!(
            "the course's own files have an error; correct it and grade again\n{listing}"
        ))
    }
}

impl<E: Into<anyhow::Error>> From<E> for BuildError {
    fn from(error: E) -> Self {
        Self::InternalError(error.into())
    }
}
