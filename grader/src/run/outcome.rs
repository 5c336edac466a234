//! The result of running one case.

use super::stack::split_frame;
use crate::assignment::CaseError;
use crate::model::results::Verdict;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct CaseOutcome {
    /// `None` if the answer was accepted.
    pub error: Option<CaseError>,
    pub answer: Option<Vec<u8>>,
    /// The call stack as the worker reported it. `Runner::resolve_stack` derives `stack` from it.
    pub(super) raw_stack: String,
    /// The student's own frames, innermost first.
    pub stack: Vec<String>,
    /// Kept only for a failure, or under `OutputCaptureMode::Full`.
    pub output: String,
    pub cpu_time: Duration,
    /// Taken from the check's failure time budget. It follows from the kind of failure and never from a
    /// measurement, so that load cannot change a score.
    pub time_penalty: Duration,
    pub near_limit: bool,
}

impl CaseOutcome {
    pub(super) fn from_failure(verdict: Verdict, message: impl Into<String>, time_penalty: Duration) -> Self {
        Self { error: Some(CaseError::new(verdict, message)), time_penalty, ..Self::default() }
    }

    /// The `file:line` of the innermost frame.
    pub fn get_location(&self) -> Option<&str> {
        self.stack.first().map(|frame| split_frame(frame).0)
    }

    pub fn get_verdict(&self) -> Verdict {
        self.error.as_ref().map_or(Verdict::Accepted, |error| error.verdict)
    }

    /// Whether the code was stopped at a limit, so that its location is one sample of a loop.
    pub fn is_limit_exceeded(&self) -> bool {
        self.is_timeout() || self.get_verdict() == Verdict::MemoryLimit
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.error.as_ref().is_some_and(CaseError::is_timeout)
    }
}
