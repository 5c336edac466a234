//! `grader report`.

use super::common_args::ConfigArgs;
use super::exit::ExitStatus;
use crate::pipeline::revision::{ReportOutcome, ReportRequest, rewrite_reports};
use crate::pipeline::stored_results::DEFAULT_OUTPUT_DIRECTORY;
use crate::report::{self, changes, terminal};
use crate::support::console::{ConsoleBuffer, TextStyle};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct ReportArgs {
    /// The same as --out
    #[arg(value_name = "DIR", conflicts_with = "output_directory")]
    positional_directory: Option<PathBuf>,
    /// The output directory of the grading
    #[arg(long = "out", alias = "results", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
    /// List the final scores that differ from these earlier results
    #[arg(long = "baseline", value_name = "OLD.json")]
    baseline_file: Option<PathBuf>,
    /// Show names on the scoreboard, not pseudonyms
    #[arg(long = "names")]
    should_show_names: bool,
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(args: &ReportArgs) -> Result<ExitStatus> {
    let request = ReportRequest {
        output_directory: args.positional_directory.as_ref().unwrap_or(&args.output_directory),
        baseline_file: args.baseline_file.as_deref(),
        should_show_names: args.should_show_names,
    };
    let ReportOutcome { output_directory, results, changes } =
        rewrite_reports(&request, &args.config.load_report_config()?)?;

    let mut buffer = ConsoleBuffer::default();
    terminal::write_class(&mut buffer, &results.submissions.iter().collect::<Vec<_>>());
    let baseline_name = request.baseline_file.map_or("the last reports".into(), Path::to_string_lossy);
    changes::write_changes(&mut buffer, &baseline_name, &changes);
    report::write_report_paths(&mut buffer, &output_directory, None);
    if results.submissions.iter().any(|row| results.is_partial(row)) {
        buffer
            .push_line(TextStyle::Warning, "There are partial scores here. `grader --all` runs every check.");
    }
    buffer.print();
    Ok(ExitStatus::Success)
}
