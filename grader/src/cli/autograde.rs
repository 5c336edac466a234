//! `grader autograde`, which a bundle's script runs.

use super::exit::ExitStatus;
use super::progress::TerminalProgress;
use crate::config::{Config, SettingsFile};
use crate::model::results::MAX_SCORE;
use crate::pipeline::autograde::{AutogradeRequest, autograde_submission};
use crate::platforms::Platform;
use crate::platforms::reply::Reply;
use crate::support::console::print_stderr;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct AutogradeArgs {
    /// The platform whose format is printed
    platform: Platform,
    /// One submission
    path: PathBuf,
    /// The settings file. No other grader.toml is read
    #[arg(long = "config", value_name = "FILE")]
    settings_file: Option<PathBuf>,
    #[command(flatten)]
    scoring: ScoringArgs,
}

impl clap::ValueEnum for Platform {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.get_name().into())
    }
}

/// The arguments that a bundle forwards to `grader autograde`.
#[derive(clap::Args)]
pub struct ScoringArgs {
    /// What a full score is worth on the platform
    #[arg(long = "points", value_name = "N", default_value_t = MAX_SCORE, value_parser = parse_points)]
    pub max_points: f64,
    /// Grade even where students' code could read the seed and forge its result
    #[arg(long = "allow-unconfined")]
    is_unconfined_allowed: bool,
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (1.0..=10_000.0).contains(points))
        .ok_or("expected a number from 1 to 10000")
}

impl ScoringArgs {
    pub fn format_arguments(&self) -> String {
        format!(
            "--points {}{}",
            self.max_points,
            if self.is_unconfined_allowed { " --allow-unconfined" } else { "" }
        )
    }
}

/// Prints a valid result even if grading fails.
pub fn run_command(args: &AutogradeArgs) -> Result<ExitStatus> {
    let request = AutogradeRequest {
        submission_path: &args.path,
        max_points: args.scoring.max_points,
        is_unconfined_allowed: args.scoring.is_unconfined_allowed,
    };
    let reply = Config::load(args.settings_file.clone().map(SettingsFile::from_explicit_path), None)
        .and_then(|config| autograde_submission(&request, &config, &TerminalProgress::new()))
        .unwrap_or_else(|error| {
            // An error in the settings may quote the seed, so only the log has it.
            print_stderr(&format!("error: {error:#}"));
            Reply::from_internal_error(
                "Autograder configuration error. Course staff: see the autograder log.",
            )
        });
    writeln!(std::io::stdout(), "{:#}", args.platform.render_reply(&reply))?;
    Ok(if reply.is_internal_error { ExitStatus::NotGraded } else { ExitStatus::Success })
}
