//! `grader attempts`.

use super::common_args::ConfigArgs;
use super::exit::ExitStatus;
use crate::config::resolve_assignment_name;
use crate::pipeline::revision::revise_attempts;
use crate::pipeline::stored_results::{DEFAULT_OUTPUT_DIRECTORY, StoredResults};
use crate::report::{self, changes};
use crate::store::attempts::find_submission;
use crate::store::history::Change;
use crate::support::console::ConsoleBuffer;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct AttemptsArgs {
    /// Any id or name of the student
    #[arg(value_name = "ID")]
    student_id: String,
    /// Make attempt N the one that counts
    #[arg(long = "use", value_name = "N", group = "change")]
    attempt_to_use: Option<usize>,
    /// Withdraw attempt N, so that the previous one counts
    #[arg(long = "withdraw", value_name = "N", group = "change")]
    attempt_to_withdraw: Option<usize>,
    /// Undo the withdrawal of attempt N
    #[arg(long = "restore", value_name = "N", group = "change")]
    attempt_to_restore: Option<usize>,
    /// The assignment's name or directory, if the student has several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// The output directory of the grading
    #[arg(long = "out", alias = "results", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(args: &AttemptsArgs) -> Result<ExitStatus> {
    let stored = StoredResults::open(&args.output_directory)?;
    let assignment_name = args.assignment.as_deref().map(resolve_assignment_name).transpose()?;
    let mut row = find_submission(&stored.results, &args.student_id, assignment_name.as_deref())?.clone();
    let change = (args.attempt_to_use.map(Change::Choose))
        .or(args.attempt_to_withdraw.map(Change::Withdraw))
        .or(args.attempt_to_restore.map(Change::Restore));
    let mut buffer = ConsoleBuffer::default();
    if let Some(change) = change {
        let score_changes;
        (row, score_changes) = revise_attempts(stored, row, change, &args.config.load_report_config()?)?;
        changes::write_changes(&mut buffer, "the last reports", &score_changes);
    }
    report::attempts::write_attempts(&mut buffer, &row);
    buffer.print();
    Ok(ExitStatus::Success)
}
