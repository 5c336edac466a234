//! The arguments that several commands share.

use crate::assignment::Registry;
use crate::config::{Config, SettingsFile};
use crate::pipeline::case_runner::SubmissionRequest;
use crate::pipeline::execution::ExecutionOptions;
use crate::pipeline::stored_results::DEFAULT_OUTPUT_DIRECTORY;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The built-in assignments, for help texts.
pub fn format_assignment_names() -> String {
    Registry::with_built_ins().iter().map(|assignment| assignment.get_name()).collect::<Vec<_>>().join(" or ")
}

/// The help text of an `--assignment` option.
pub fn format_assignment_help(purpose: &str, default: &str) -> String {
    format!(
        "{purpose}: {}, or the directory of a custom assignment [default: {default}]",
        format_assignment_names()
    )
}

#[derive(clap::Args)]
pub struct ConfigArgs {
    /// The settings file [default: grader.toml in the current directory, if it exists]
    #[arg(long = "config", value_name = "FILE")]
    settings_file: Option<PathBuf>,
}

impl ConfigArgs {
    pub fn load_config(&self, assignment_override: Option<&str>) -> Result<Config> {
        Config::load(self.find_settings_file(), assignment_override)
    }

    pub fn load_report_config(&self) -> Result<Config> {
        Config::load_for_reports(self.find_settings_file())
    }

    pub fn find_settings_file(&self) -> Option<SettingsFile> {
        let explicit_file = self.settings_file.clone().map(SettingsFile::from_explicit_path);
        explicit_file.or_else(SettingsFile::find_in_current_directory)
    }
}

/// The settings of a command that recognises a built-in assignment by its files.
#[derive(clap::Args)]
pub struct AssignmentConfigArgs {
    /// The directory of a custom assignment [default: `assignment` in grader.toml]
    #[arg(long, value_name = "DIR")]
    pub assignment: Option<String>,
    #[command(flatten)]
    pub file: ConfigArgs,
}

impl AssignmentConfigArgs {
    pub fn load_config(&self) -> Result<Config> {
        self.file.load_config(self.assignment.as_deref())
    }
}

#[derive(clap::Args)]
pub struct ExecutionArgs {
    /// The number of concurrent workers [default: one for each core]
    #[arg(long = "jobs", short = 'j', value_name = "N")]
    job_count: Option<NonZeroUsize>,
    /// Run students' code with your own privileges. Only for code that you trust, or a disposable machine
    #[arg(long = "no-sandbox")]
    is_sandbox_disabled: bool,
}

impl ExecutionArgs {
    pub fn to_options(&self) -> ExecutionOptions {
        ExecutionOptions { job_count: self.job_count, is_sandbox_disabled: self.is_sandbox_disabled }
    }
}

/// Selects the submission that `replay` or `show` runs.
#[derive(clap::Args)]
pub struct SubmissionArgs {
    /// One submission: a file, a directory or a zip [default: the current directory]
    #[arg(value_name = "PATH")]
    path: Option<PathBuf>,
    /// Take PATH as one submission, whatever its layout
    #[arg(long = "one")]
    is_single_submission: bool,
    /// Run the sources that the output directory stores for this student
    #[arg(long = "id", value_name = "ID", conflicts_with_all = ["path", "is_single_submission"])]
    student_id: Option<String>,
    /// The output directory
    #[arg(long = "out", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
    #[command(flatten)]
    execution: ExecutionArgs,
}

impl SubmissionArgs {
    pub fn to_request(&self) -> SubmissionRequest<'_> {
        SubmissionRequest {
            path: self.path.as_deref(),
            is_single_submission: self.is_single_submission,
            student_id: self.student_id.as_deref(),
            output_directory: &self.output_directory,
            execution: self.execution.to_options(),
        }
    }
}
