//! The error for a bug that is detected at run time.

/// A condition that the grader itself should have guaranteed does not hold. It is never the user's mistake.
#[derive(Debug, thiserror::Error)]
#[error("internal error, which is a bug in grader: {0}")]
pub struct InvariantError(pub &'static str);
