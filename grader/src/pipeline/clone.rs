//! Clones the repositories of a roster into a class directory.

use crate::gradebook::roster::{Repository, read_repositories};
use crate::support::files::WriteError;
use crate::support::text::pattern;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

pattern!(OWNER_AND_NAME, r"^[\w-][\w.-]*/[\w.-]+$");

/// Symbolic links are checked out as plain files, and a transfer that stalls for a minute fails.
const GIT_SETTINGS: [&str; 3] = ["core.symlinks=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=60"];

pub struct CloneOutcome {
    pub cloned_count: usize,
    /// A message for each repository that could not be cloned.
    pub failures: Vec<String>,
}

/// `base_url` is prepended to each repository of the form `owner/name`. `destination` must be absent or empty.
pub fn clone_repositories(roster_file: &Path, base_url: &str, destination: &Path) -> Result<CloneOutcome> {
    let repositories = read_repositories(roster_file)?;
    ensure!(
        !destination.exists() || fs::read_dir(destination).is_ok_and(|mut entries| entries.next().is_none()),
        "{} already exists, so it is not overwritten; remove it, or choose another --out",
        destination.display()
    );
    fs::create_dir_all(destination).map_err(|source| WriteError { path: destination.into(), source })?;
    let outcomes: Vec<Option<String>> = repositories
        .par_iter()
        .map(|repository| clone_repository(repository, base_url, destination))
        .collect::<Result<_>>()?;
    let failures: Vec<String> = outcomes.into_iter().flatten().collect();
    Ok(CloneOutcome { cloned_count: repositories.len() - failures.len(), failures })
}

/// Returns a message if git fails, and an error if it cannot be started.
fn clone_repository(repository: &Repository, base_url: &str, destination: &Path) -> Result<Option<String>> {
    let Repository { directory_name, address } = repository;
    let url = match OWNER_AND_NAME.is_match(address) {
        true => format!("{}/{address}", base_url.trim_end_matches('/')),
        false => address.clone(),
    };
    let output = Command::new("git")
        .args(GIT_SETTINGS.iter().flat_map(|setting| ["-c", setting]))
        .args(["clone", "--quiet", "--depth=1", "--", &url])
        .arg(destination.join(directory_name))
        .env("GIT_TERMINAL_PROMPT", "0")
        .stdin(Stdio::null())
        .output()
        .context("cannot run git; is it installed?")?;
    let message = String::from_utf8_lossy(&output.stderr);
    Ok((!output.status.success())
        .then(|| format!("{directory_name}: {}", message.lines().next().unwrap_or("git failed"))))
}
