//! Helpers that the test modules share.

mod command_output;
mod files;
mod json;
mod results;
mod samples;
mod workspace;

pub use command_output::*;
pub use files::*;
pub use json::*;
pub use results::*;
pub use samples::*;
pub use workspace::*;
