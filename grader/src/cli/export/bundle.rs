//! `grader export gradescope` and `grader export ed`.

use super::starter::create_language_parser;
use crate::cli::autograde::ScoringArgs;
use crate::cli::common_args::{ConfigArgs, format_assignment_help};
use crate::cli::exit::ExitStatus;
use crate::pipeline::export::bundle::{BundleRequest, export_bundle};
use crate::platforms::Platform;
use crate::support::console::print_stdout;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[group(skip)]
pub struct BundleArgs {
    #[arg(long, value_name = "NAME", help = format_assignment_help("Accept only this assignment", "`assignment` in grader.toml, else any"))]
    assignment: Option<String>,
    /// A language whose toolchain Gradescope's setup installs and tests; may be repeated
    #[arg(long = "language", value_name = "NAME", default_value = "java", value_parser = create_language_parser())]
    languages: Vec<String>,
    /// A grader binary for x86-64 Linux with glibc 2.35 or older, or a static one [default: this one]
    #[arg(long = "binary", value_name = "FILE")]
    binary_file: Option<PathBuf>,
    /// A new zip if it ends in .zip, else a new directory [default: gradescope.zip or ed.zip]
    #[arg(long = "out", value_name = "PATH")]
    destination: Option<PathBuf>,
    /// The platform's time limit for one submission
    #[arg(long = "minutes", value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout_minutes: u64,
    #[command(flatten)]
    scoring: ScoringArgs,
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(platform: Platform, args: &BundleArgs) -> Result<ExitStatus> {
    let destination =
        args.destination.clone().unwrap_or_else(|| format!("{}.zip", platform.get_name()).into());
    let request = BundleRequest {
        platform,
        destination: &destination,
        binary_file: args.binary_file.as_deref(),
        languages: &args.languages,
        autograde_arguments: args.scoring.format_arguments(),
        timeout: Duration::from_mins(args.timeout_minutes),
    };
    export_bundle(request, &args.config.load_config(args.assignment.as_deref())?)?;
    print_stdout(&format!(
        "Wrote {}. It holds the course's seed, so it is for staff only.",
        destination.display()
    ));
    print_stdout(&match platform {
        Platform::Gradescope => format!(
            "Upload it as an autograder worth {} points. It installs the tools for {}.",
            args.scoring.max_points,
            args.languages.join(", ")
        ),
        Platform::Ed => {
            "Put its files in the challenge's testbed, and make `sh mark` the marking command.".into()
        }
    });
    Ok(ExitStatus::Success)
}
