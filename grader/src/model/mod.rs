//! Plain data that every later layer shares.

pub mod deadline;
pub mod java_outline;
pub mod language;
pub mod results;
pub mod score_history;
pub mod settings;
pub mod source;
pub mod student_index;
pub mod submission_time;
