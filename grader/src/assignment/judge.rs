//! The result of judging an answer.
//!
//! The rules are in each implementation of `TypedCase::judge_answer`. `function/judge.rs` judges a declared
//! function,
//! `safe_house/map_judge.rs` routes and traversals, and `safe_house/{tiles,graph,queue}.rs` the Java classes.

use super::case::CaseError;
use crate::model::results::Verdict;
use crate::protocol::MalformedFrame;

/// Why an answer is not accepted.
pub enum JudgeError {
    /// The student's answer is wrong.
    Rejected(CaseError),
    /// The reference solver is wrong, so the submission is `not-graded`.
    Internal(anyhow::Error),
}

impl From<MalformedFrame> for JudgeError {
    fn from(error: MalformedFrame) -> Self {
        Self::Rejected(error.into())
    }
}

pub type JudgeResult<T = ()> = Result<T, JudgeError>;

pub fn reject_answer<T>(verdict: Verdict, message: impl Into<String>) -> JudgeResult<T> {
    Err(JudgeError::Rejected(CaseError::new(verdict, message)))
}
