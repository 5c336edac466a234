//! `grader export feedback`.

use crate::cli::common_args::ConfigArgs;
use crate::cli::exit::ExitStatus;
use crate::pipeline::export::feedback::export_feedback;
use crate::pipeline::stored_results::DEFAULT_OUTPUT_DIRECTORY;
use crate::support::console::print_stdout;
use crate::support::text::pluralize;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct FeedbackArgs {
    /// The output directory of the grading, which receives feedback.zip
    #[arg(long = "out", alias = "results", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
    /// Moodle's grading worksheet, which gives the participant numbers of students added with --id
    #[arg(long = "sheet", value_name = "FILE")]
    sheet_path: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(args: &FeedbackArgs) -> Result<ExitStatus> {
    let outcome = export_feedback(
        &args.output_directory,
        args.sheet_path.as_deref(),
        &args.config.load_report_config()?,
    )?;
    print_stdout(&format!(
        "Wrote {} to {}.",
        pluralize(outcome.page_count, "page"),
        outcome.archive_path.display()
    ));
    Ok(ExitStatus::Success)
}
