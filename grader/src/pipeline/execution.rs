//! Selects the sandbox and the number of workers.

use crate::intake::{Intake, Layout};
use crate::sandbox::Sandbox;
use crate::support::files::{has_extension, is_path_within};
use anyhow::{Result, bail};
use std::num::NonZeroUsize;
use std::path::Path;

const MAX_JOB_COUNT: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct ExecutionOptions {
    /// Defaults to the number of cores.
    pub job_count: Option<NonZeroUsize>,
    pub is_sandbox_disabled: bool,
}

impl ExecutionOptions {
    pub fn get_job_count(self) -> usize {
        let job_count = self.job_count.or_else(|| std::thread::available_parallelism().ok());
        job_count.map_or(1, usize::from).min(MAX_JOB_COUNT)
    }

    /// Fails if a sandbox layer is missing, unless `is_own_code`: see [`is_own_code`].
    pub fn select_sandbox(self, is_own_code: bool) -> Result<Sandbox> {
        if self.is_sandbox_disabled {
            return Ok(Sandbox::disabled());
        }
        let sandbox = Sandbox::probe();
        match sandbox.describe_missing_layers() {
            None => {}
            Some(reason) if is_own_code => {
                tracing::warn!("{reason}, so the code in this directory runs without a full sandbox")
            }
            Some(reason) => bail!(
                "{reason}, so other people's code cannot be confined; grade on a current Linux, or pass --no-sandbox if you trust it"
            ),
        }
        Ok(sandbox)
    }
}

/// Whether the only submission is the current directory, or a source file in it.
pub fn is_own_code(intake: &Intake) -> bool {
    let is_current_directory =
        |path: &Path| is_path_within(path, Path::new(".")) && is_path_within(Path::new("."), path);
    let is_local_source = |path: &Path| {
        path.is_file()
            && !has_extension(path, "zip")
            && dunce::canonicalize(path).is_ok_and(|file| file.parent().is_some_and(is_current_directory))
    };
    matches!(&intake.layouts[..], [(path, Layout::SingleSubmission)] if is_current_directory(path) || is_local_source(path))
}
