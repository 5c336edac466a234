//! Each command's work, without clap or a terminal: a `Config` and a request in, an outcome value out.
//!
//! Progress goes to a [`progress::ProgressListener`], and notices go to `tracing`.

pub mod audit;
pub mod autograde;
pub mod case_runner;
pub mod clone;
pub mod engine;
pub mod error;
pub mod execution;
pub mod export;
pub mod generate;
pub mod grading;
pub mod merge;
pub mod progress;
pub mod push_check;
pub mod results_update;
pub mod revision;
pub mod stored_results;
pub mod trust;
