//! `grader merge`.

use super::exit::ExitStatus;
use super::summary::print_summary;
use crate::config::Config;
use crate::pipeline::merge::merge_shards;
use crate::pipeline::stored_results::DEFAULT_OUTPUT_DIRECTORY;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct MergeArgs {
    /// The output directories of all the shards
    #[arg(value_name = "DIR", required = true)]
    shard_directories: Vec<PathBuf>,
    /// The output directory, for the joined results and reports
    #[arg(long = "out", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
}

pub fn run_command(args: &MergeArgs) -> Result<ExitStatus> {
    let outcome = merge_shards(&args.shard_directories, &args.output_directory, &Config::load(None, None)?)?;
    print_summary(&outcome, None);
    Ok(if outcome.has_ungraded_submission { ExitStatus::NotGraded } else { ExitStatus::Success })
}
