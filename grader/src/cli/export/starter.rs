//! `grader export starter`.

use crate::cli::common_args::{ConfigArgs, format_assignment_help};
use crate::cli::exit::ExitStatus;
use crate::model::language::Language;
use crate::platforms::Binary;
use crate::platforms::kit::StarterKit;
use crate::support::console::print_stdout;
use crate::support::text::format_list;
use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct StarterArgs {
    #[arg(long, value_name = "NAME", help = format_assignment_help("The kit's assignment", "`assignment` in grader.toml"))]
    assignment: Option<String>,
    /// The language of the blank sources
    #[arg(long, value_name = "NAME", default_value = "java", value_parser = create_language_parser())]
    language: String,
    /// A grader binary to include; repeat it for each operating system [default: this one]
    #[arg(long = "binary", value_name = "FILE")]
    binary_files: Vec<PathBuf>,
    /// A new zip if it ends in .zip, else a new directory
    #[arg(long = "out", value_name = "PATH", default_value = "starter.zip")]
    destination: PathBuf,
    #[command(flatten)]
    config: ConfigArgs,
}

/// Accepts the names of the built-in languages.
pub fn create_language_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(Language::list_built_in().into_iter().map(|language| language.name))
}

pub fn run_command(args: &StarterArgs) -> Result<ExitStatus> {
    let config = args.config.load_config(args.assignment.as_deref())?;
    let assignment = (config.find_selected_assignment()?)
        .with_context(|| format!("select the kit with --assignment: {}", config.registry.format_names()))?;
    let mut binaries =
        args.binary_files.iter().map(|path| Binary::read_file(Some(path))).collect::<Result<Vec<_>>>()?;
    if binaries.is_empty() {
        binaries.push(Binary::read_file(None)?);
    }
    let language = &args.language;
    let kit = StarterKit {
        assignment: assignment.clone(),
        language,
        binaries: &binaries,
        settings: &config.settings,
    };
    kit.write_package(&args.destination)?;

    let systems: Vec<_> = binaries.iter().map(|binary| &binary.system).collect();
    let missing_systems: Vec<_> = ["windows", "macos", "linux"]
        .into_iter()
        .filter(|name| !systems.iter().any(|system| system.starts_with(name)))
        .collect();
    if !missing_systems.is_empty() {
        tracing::warn!(
            "students on {} have no grader in this kit; --binary adds one",
            missing_systems.join(" or ")
        );
    }
    print_stdout(&format!(
        "Wrote {}: {} in {language}, with the grader for {}.",
        args.destination.display(),
        assignment.get_name(),
        format_list(systems, 9)
    ));
    Ok(ExitStatus::Success)
}
