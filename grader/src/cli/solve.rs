//! `grader solve`.

use super::common_args::AssignmentConfigArgs;
use super::exit::ExitStatus;
use super::variation::VariationArgs;
use crate::support::console::print_stdout;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct SolveArgs {
    /// A .dat file
    #[arg(value_name = "FILE")]
    case_file: PathBuf,
    /// The route to find on a map [default: shortest]
    #[arg(long, value_parser = ["bfs", "dfs", "shortest", "fastest", "safest", "larac"])]
    route: Option<String>,
    /// Print {"cost": …, "path": …}
    #[arg(long = "json")]
    should_print_json: bool,
    #[command(flatten)]
    variation: VariationArgs,
    #[command(flatten)]
    config: AssignmentConfigArgs,
}

pub fn run_command(args: &SolveArgs) -> Result<ExitStatus> {
    let config = args.config.load_config()?;
    let (assignment, bytes) = config.registry.open_case_file(&args.case_file)?;
    let options = args.variation.to_solve_options(args.route.clone());
    let solution = assignment
        .solve_case_file(&bytes, &options, &config.settings)
        .with_context(|| args.case_file.display().to_string())?;
    print_stdout(&if args.should_print_json { solution.json.to_string() } else { solution.drawing });
    Ok(ExitStatus::Success)
}
