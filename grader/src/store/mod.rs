//! The output directory: results are never lost, and no file that the grader did not write is overwritten.

pub mod attempts;
mod cache;
mod exports;
pub mod history;
mod journal;
mod migration;
mod output_directory;
mod paths;
mod results_file;
pub mod seed;
pub mod shards;
mod sources;

pub use cache::Cache;
pub use output_directory::OutputDirectory;
pub use paths::resolve_contained_path;
pub use results_file::{RESULTS_FILE_NAME, has_results, read_results};
pub use sources::{load_submission_sources, read_sources};
