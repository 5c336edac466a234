//! The type-erased case that the pipeline runs.

use super::view::GridView;
use crate::model::results::Verdict;
use crate::protocol::MalformedFrame;
use anyhow::Result;
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;

pub type SharedCase = Arc<dyn Case>;

/// One input, with the reference data that is needed to judge any answer to it.
pub trait Case: Send + Sync {
    /// The request frame that is sent to a worker.
    fn get_request(&self) -> &[u8];

    /// The CPU time limit before the language's multiplier is applied.
    fn get_time_limit(&self) -> Duration;

    /// Case-specific advice that is appended to the default timeout message.
    fn get_timeout_hint(&self) -> Option<String>;

    /// Orders cases from small to large.
    fn get_size(&self) -> usize;

    /// The check that the case counts towards when it is read from a file.
    fn get_check_name(&self) -> &str;

    /// Returns `None` if `answer` is accepted, and `Err` only if the reference solver is wrong.
    fn judge_answer(&self, answer: &[u8]) -> Result<Option<CaseError>>;

    /// If an empty implementation would pass this case, a similar case that must also pass.
    fn get_control_case(&self) -> Option<SharedCase>;

    /// Strictly simpler cases that are valid for the same check, largest reduction first.
    fn generate_shrink_candidates(&self) -> Box<dyn Iterator<Item = SharedCase> + '_>;

    /// Properties that may separate failures from passes. Each completes "every maze you failed ...".
    fn list_properties(&self) -> &[&'static str];

    /// Such as "maze".
    fn get_kind_name(&self) -> &str;

    /// Such as "4 × 4".
    fn format_dimensions(&self) -> String;

    /// Such as "maze (4 × 4)".
    fn format_label(&self) -> String {
        format!("{} ({})", self.get_kind_name(), self.format_dimensions())
    }

    /// A text rendering; empty if the case is too large to read.
    fn render_text(&self) -> String;

    fn to_dat(&self) -> String;

    /// Converts an answer frame's body to the value stored in `results.json`.
    fn decode_answer(&self, answer: &[u8]) -> Value;

    /// The reference answer as stored in `results.json`.
    fn get_expected_answer(&self) -> Value;

    /// The viewer data for `answer`, which is null or from [`Self::decode_answer`]. `None` if there is no grid.
    fn build_view(&self, _answer: &Value) -> Option<GridView> {
        None
    }
}

/// The verdict of a failed case, with a message for the student.
#[derive(Clone, Debug)]
pub struct CaseError {
    pub verdict: Verdict,
    pub message: String,
}

impl CaseError {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }

    pub fn with_prefix(self, prefix: &str) -> Self {
        Self::new(self.verdict, format!("{prefix}{}", self.message))
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::OutputLimit)
    }
}

impl From<MalformedFrame> for CaseError {
    fn from(error: MalformedFrame) -> Self {
        Self::new(Verdict::Crash, error.to_string())
    }
}
