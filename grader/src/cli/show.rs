//! `grader show`.

use super::common_args::{AssignmentConfigArgs, SubmissionArgs};
use super::exit::ExitStatus;
use super::variation::VariationArgs;
use crate::pipeline::case_runner::write_viewer_page;
use crate::support::console::print_stdout;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct ShowArgs {
    /// A .dat file
    #[arg(value_name = "CASE")]
    case_file: PathBuf,
    #[command(flatten)]
    variation: VariationArgs,
    #[command(flatten)]
    submission: SubmissionArgs,
    #[command(flatten)]
    config: AssignmentConfigArgs,
}

pub fn run_command(args: &ShowArgs) -> Result<ExitStatus> {
    let (options, config) = (args.variation.to_solve_options(None), args.config.load_config()?);
    let outcome = write_viewer_page(&args.case_file, &options, &args.submission.to_request(), config)?;
    print_stdout(&outcome.page_path.display().to_string());
    Ok(outcome.failure.as_ref().map_or(ExitStatus::Success, ExitStatus::from_run_failure))
}
