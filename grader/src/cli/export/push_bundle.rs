//! `grader export github` and `grader export classroom50`.

use crate::cli::common_args::{ConfigArgs, format_assignment_help};
use crate::cli::exit::ExitStatus;
use crate::model::language::Language;
use crate::platforms::Binary;
use crate::platforms::push_bundle::{PushBundle, PushPlatform};
use crate::support::console::print_stdout;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct PushBundleArgs {
    #[arg(long, value_name = "NAME", help = format_assignment_help("The assignment to grade", "`assignment` in grader.toml"))]
    assignment: Option<String>,
    /// A grader binary for x86-64 Linux with glibc 2.35 or older, or a static one [default: this one]
    #[arg(long = "binary", value_name = "FILE")]
    binary_file: Option<PathBuf>,
    /// A new zip if it ends in .zip, else a new directory [default: github or classroom50]
    #[arg(long = "out", value_name = "PATH")]
    destination: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigArgs,
}

pub fn run_command(platform: PushPlatform, args: &PushBundleArgs) -> Result<ExitStatus> {
    let (default_destination, instruction) = match platform {
        PushPlatform::Github => {
            ("github", "Commit its .github directory to the students' template repository.")
        }
        PushPlatform::Classroom50 => (
            "classroom50",
            "Commit its files to CLASSROOM/autograders/ASSIGNMENT/ in the classroom50 repository.",
        ),
    };
    let destination = args.destination.clone().unwrap_or(default_destination.into());
    let config = args.config.load_config(args.assignment.as_deref())?;
    let assignment = (config.find_selected_assignment()?).with_context(|| {
        format!("select the assignment with --assignment: {}", config.registry.format_names())
    })?;
    let bundle = PushBundle {
        platform,
        binary: Binary::read_file(args.binary_file.as_deref())?,
        settings: &config.settings,
        assignment_name: assignment.get_name(),
        custom_assignment: config.registry.get_custom(),
    };
    bundle.write_package(&destination)?;
    if Language::list_all(&config.settings).len() > Language::list_built_in().len() {
        tracing::warn!("custom languages are omitted, so work in one has no score on push");
    }
    print_stdout(&format!("Wrote {}. It runs the public cases, and holds no secret.", destination.display()));
    print_stdout(instruction);
    Ok(ExitStatus::Success)
}
