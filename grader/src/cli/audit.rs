//! `grader audit`.

use super::common_args::{AssignmentConfigArgs, ExecutionArgs};
use super::coverage::write_coverage;
use super::exit::ExitStatus;
use super::progress::TerminalProgress;
use super::status_label::format_status_label;
use crate::assignment::custom::is_assignment_directory;
use crate::pipeline::audit::{AuditOutcome, AuditRequest, SampleResult, run_audit};
use crate::support::console::{ConsoleBuffer, TextStyle, print_stdout};
use crate::support::table::{Alignment, Table};
use crate::support::text::{format_score, pluralize};
use anyhow::Result;
use generators::derive::DerivedSuite;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct AuditArgs {
    /// Every directory in and under these that has an expect.toml is a sample. A custom assignment's directory selects that assignment
    #[arg(value_name = "DIR", required = true)]
    directories: Vec<PathBuf>,
    /// The number of consecutive seeds to run
    #[arg(long = "seeds", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seed_count: u64,
    /// The first seed [default: `seed` in grader.toml, else 1]
    #[arg(long = "seed", value_name = "N")]
    first_seed: Option<u64>,
    /// Also write the first seed's results and reports to this directory
    #[arg(long = "out", value_name = "DIR")]
    output_directory: Option<PathBuf>,
    #[command(flatten)]
    execution: ExecutionArgs,
    #[command(flatten)]
    config: AssignmentConfigArgs,
}

pub fn run_command(args: &AuditArgs) -> Result<ExitStatus> {
    let request = AuditRequest {
        directories: &args.directories,
        first_seed: args.first_seed,
        seed_count: args.seed_count,
        output_directory: args.output_directory.as_deref(),
        execution: args.execution.to_options(),
    };
    let assignment_directory = args.directories.iter().find(|directory| is_assignment_directory(directory));
    let assignment_override =
        args.config.assignment.as_deref().or(assignment_directory.and_then(|path| path.to_str()));
    let config = args.config.file.load_config(assignment_override)?;
    let AuditOutcome { sample_count, failure_count } =
        run_audit(&request, config, &TerminalProgress::new(), print_seed_table)?;
    let seed_count = args.seed_count as usize;
    print_stdout(&format!(
        "{} on {}: {} as expected, {failure_count} not",
        pluralize(sample_count, "sample"),
        pluralize(seed_count, "seed"),
        sample_count * seed_count - failure_count
    ));
    Ok(ExitStatus::from_condition(failure_count == 0))
}

fn print_seed_table(seed: u64, derived_suite: Option<&DerivedSuite>, results: &[SampleResult]) {
    let mut table =
        Table::new([Alignment::Left, Alignment::Left, Alignment::Right, Alignment::Left]).with_indent(2);
    for result in results {
        let (style, label) = format_status_label(result.violations.is_empty(), result.assignment_name);
        let score = result.score.map_or("-".into(), format_score);
        table.push_row(style, [&label, result.sample_name, &score, &result.violations.join("; ")]);
    }
    let mut buffer = ConsoleBuffer::default();
    buffer.push_line(TextStyle::Bold, format!("seed {seed}"));
    if let Some(suite) = derived_suite {
        write_coverage(&mut buffer, suite);
    }
    table.write_to(&mut buffer);
    buffer.print();
}
