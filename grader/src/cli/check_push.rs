//! `grader check-push`, which the GitHub workflow and the Classroom 50 autograder run.

use super::common_args::{ExecutionArgs, format_assignment_help};
use super::exit::ExitStatus;
use super::progress::TerminalProgress;
use crate::config::{Config, SettingsFile};
use crate::model::results::Status;
use crate::pipeline::push_check::{PushOutcome, grade_checkout};
use crate::platforms::{annotations, classroom50};
use crate::report::markdown;
use crate::support::console::print_stdout;
use crate::support::files::{WriteOptions, write_atomically};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct CheckPushArgs {
    #[arg(long, value_name = "NAME", help = format_assignment_help("Look for only this assignment", "detected from the file names"))]
    assignment: Option<String>,
    /// The settings file. No other grader.toml is read
    #[arg(long = "config", value_name = "FILE")]
    settings_file: Option<PathBuf>,
    /// Append the result to this file, as Markdown
    #[arg(long = "summary", value_name = "FILE")]
    summary_file: Option<PathBuf>,
    /// Write the score fields of Classroom 50's result.json to this file, if there is a score
    #[arg(long = "scores", value_name = "FILE")]
    scores_file: Option<PathBuf>,
    /// Exit with 1 unless the score is at least this
    #[arg(long, value_name = "N")]
    min_score: Option<f64>,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run_command(args: &CheckPushArgs) -> Result<ExitStatus> {
    let settings_file = args.settings_file.clone().map(SettingsFile::from_explicit_path);
    let config = Config::load(settings_file, args.assignment.as_deref())?;
    let PushOutcome { grade, sources } =
        grade_checkout(&config, args.execution.to_options(), &TerminalProgress::new())?;
    // `print_stdout` would escape the workflow commands.
    std::io::stdout().write_all(annotations::render_annotations(&grade, &sources).as_bytes())?;
    print_stdout(&markdown::format_push_title(&grade));
    if let Some(path) = &args.summary_file {
        let file = File::options().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(markdown::render_push_summary(&grade).as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if let (Some(path), Some(scores)) = (&args.scores_file, classroom50::render_scores(&grade)) {
        write_atomically(path, scores.to_string().as_bytes(), WriteOptions::default())?;
    }
    Ok(match grade.status {
        Status::NotGraded => ExitStatus::NotGraded,
        _ => {
            ExitStatus::from_condition(args.min_score.is_none_or(|min_score| grade.score >= Some(min_score)))
        }
    })
}
