//! Opens the results of an earlier grading.

use crate::model::results::{Results, SuiteKind};
use crate::report;
use crate::store::{OutputDirectory, has_results};
use anyhow::{Result, ensure};
use std::path::Path;

pub const DEFAULT_OUTPUT_DIRECTORY: &str = "grader-report";

/// A locked output directory and its results.
pub struct StoredResults {
    pub directory: OutputDirectory,
    pub results: Results,
}

impl StoredResults {
    /// `path` is an output directory, or a file in it. Fails if it has no results.
    pub fn open(path: &Path) -> Result<Self> {
        let root = path.parent().filter(|_| path.is_file()).unwrap_or(path);
        ensure!(
            has_results(root),
            "there are no results in {}; run `grader --all` first, or name its output directory with --results",
            root.display()
        );
        let directory = OutputDirectory::open_locked(root)?;
        let results = directory.load_results()?;
        tracing::debug!(?root, row_count = results.submissions.len(), "opened stored results");
        Ok(Self { directory, results })
    }

    /// Opens or creates the output directory for a run of `suite_kind`. Fails if a report would overwrite a
    /// file that the grader did not write.
    pub fn open_for_run(root: &Path, suite_kind: SuiteKind) -> Result<Self> {
        let (directory, results) = OutputDirectory::open_for_run(root, suite_kind)?;
        report::ensure_reports_writable(&directory)?;
        Ok(Self { directory, results })
    }

    /// Opens the results that an export reads, and returns its destination. For grading, `--out` is the output
    /// directory, so without `results_path` a `destination` that has results is taken as that.
    pub fn open_for_export<'a>(
        results_path: Option<&Path>,
        destination: Option<&'a Path>,
    ) -> Result<(Self, Option<&'a Path>)> {
        match (results_path, destination) {
            (None, Some(path)) if has_results(path) => Ok((Self::open(path)?, None)),
            _ => Ok((Self::open(results_path.unwrap_or(Path::new(DEFAULT_OUTPUT_DIRECTORY)))?, destination)),
        }
    }
}
