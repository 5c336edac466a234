//! `grader clone`.

use super::exit::ExitStatus;
use crate::pipeline::clone::{CloneOutcome, clone_repositories};
use crate::support::console::print_stdout;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct CloneArgs {
    /// A CSV file with the columns `id` and `repository`
    #[arg(value_name = "ROSTER")]
    roster_file: PathBuf,
    /// A new directory, for one clone for each student
    #[arg(long = "out", value_name = "DIR", default_value = "clones")]
    destination: PathBuf,
    /// The server of each repository that is given as owner/name
    #[arg(long, value_name = "URL", default_value = "https://github.com")]
    base_url: String,
}

pub fn run_command(args: &CloneArgs) -> Result<ExitStatus> {
    let CloneOutcome { cloned_count, failures } =
        clone_repositories(&args.roster_file, &args.base_url, &args.destination)?;
    failures.iter().for_each(|failure| tracing::warn!("cannot clone {failure}"));
    ensure!(
        cloned_count > 0,
        "no repository of {} could be cloned; check git's credentials",
        args.roster_file.display()
    );
    print_stdout(&format!(
        "Cloned {cloned_count} of {} into {}.",
        cloned_count + failures.len(),
        args.destination.display()
    ));
    Ok(if failures.is_empty() { ExitStatus::Success } else { ExitStatus::NotGraded })
}
