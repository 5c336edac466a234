//! `grader export sources`.

use crate::cli::exit::ExitStatus;
use crate::config::Config;
use crate::pipeline::export::sources::export_sources;
use crate::support::console::print_stdout;
use crate::support::text::pluralize;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct SourcesArgs {
    /// The output directory of `grader --all` [default: grader-report]
    #[arg(long = "results", value_name = "DIR")]
    results_path: Option<PathBuf>,
    /// The parent of the students' directories [default: sources, in the output directory]
    #[arg(long = "out", value_name = "DIR")]
    destination: Option<PathBuf>,
}

pub fn run_command(args: &SourcesArgs) -> Result<ExitStatus> {
    let config = Config::load(None, None)?;
    let outcome = export_sources(args.results_path.as_deref(), args.destination.as_deref(), &config)?;
    let students = pluralize(outcome.student_count, "student");
    print_stdout(&format!("Wrote the sources of {students} to {}", outcome.destination.display()));
    Ok(ExitStatus::Success)
}
