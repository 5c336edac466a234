//! `grader generate`.

use super::common_args::{ConfigArgs, format_assignment_help};
use super::exit::ExitStatus;
use crate::config::Config;
use crate::pipeline::generate::{CaseSelection, GenerateOutcome, generate_case_files};
use crate::support::console::print_stdout;
use crate::support::text::{pluralize, quote_shell_word};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const FIXTURES_DIRECTORY: &str = "testdata/fixtures";

#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateArgs {
    /// Only compare with the existing files
    #[arg(long = "verify")]
    is_verify_only: bool,
    /// The directory of the files [default: testdata/fixtures]
    #[arg(long = "out", value_name = "DIR")]
    output_directory: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[group(multiple = true, requires = "output_directory")]
struct SelectionArgs {
    /// The seed of the cases [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "NAME", help = format_assignment_help("The assignment", "that of grader.toml, else of the family, else the first"))]
    assignment: Option<String>,
    /// The kind of case [default: every family that has the size]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// The side length of each case, or the `size` of a custom assignment [default: the family's default range]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The number of files [default: 20]
    #[arg(long = "count", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    file_count: Option<u32>,
    /// `java` is a serialised int[][] [default: text]
    #[arg(long, value_parser = ["text", "java"])]
    format: Option<String>,
}

impl SelectionArgs {
    fn to_selection(&self) -> CaseSelection<'_> {
        CaseSelection {
            seed: self.seed,
            family: self.family.as_deref(),
            size: self.size,
            file_count: self.file_count.map(|count| count as usize),
            is_java_format: self.format.as_deref() == Some("java"),
        }
    }
}

pub fn run_command(args: &GenerateArgs) -> Result<ExitStatus> {
    let is_custom =
        args.config.find_settings_file().is_some_and(|file| file.find_assignment_directory().is_some());
    ensure!(
        !is_custom || args.output_directory.is_some(),
        "name the directory for the assignment's cases with --out"
    );
    let directory = args.output_directory.as_deref().unwrap_or(Path::new(FIXTURES_DIRECTORY));
    let selection =
        (is_custom || args.selection != SelectionArgs::default()).then(|| args.selection.to_selection());
    // The fixtures never depend on a course's settings.
    let config = match selection {
        Some(_) => args.config.load_config(args.selection.assignment.as_deref())?,
        None => Config::load(None, None)?,
    };
    let GenerateOutcome { file_count, differences } =
        generate_case_files(directory, selection.as_ref(), args.is_verify_only, &config)?;
    let files = pluralize(file_count, "file");
    print_stdout(&match (args.is_verify_only, differences.is_empty()) {
        (true, true) => format!("{files} in {} are as generated.", directory.display()),
        (true, false) => differences.join("\n"),
        (false, _) => format!(
            "Wrote {files} to {}. To grade on them:\n  grader --all --cases {}{}",
            directory.display(),
            quote_shell_word(directory),
            config.format_assignment_option()
        ),
    });
    Ok(ExitStatus::from_condition(!args.is_verify_only || differences.is_empty()))
}
