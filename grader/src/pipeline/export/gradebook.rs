//! Writes a copy of a platform's sheet with the final scores.

use crate::config::Config;
use crate::gradebook::export::{self, FillRequest, FilledSheet};
use crate::pipeline::results_update::{CommitMode, ResultsUpdate};
use crate::pipeline::stored_results::StoredResults;
use crate::report;
use crate::support::files::is_path_within;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub struct GradebookOutcome {
    pub destination: PathBuf,
    pub sheet: FilledSheet,
    /// The final scores that changed since the reports were last written.
    pub changes: Vec<String>,
}

/// `destination` is a file or a directory, and defaults to the sheet's directory.
pub fn export_gradebook(
    request: &FillRequest,
    results_path: Option<&Path>,
    destination: Option<&Path>,
    config: &Config,
) -> Result<GradebookOutcome> {
    let (stored, destination) = StoredResults::open_for_export(results_path, destination)?;
    let file_name = format!("{}-filled.csv", request.sheet_path.file_stem().unwrap_or_default().display());
    let destination = match destination {
        Some(directory) if directory.is_dir() => directory.join(file_name),
        Some(file) => file.into(),
        None => request.sheet_path.with_file_name(file_name),
    };
    ensure!(
        !is_path_within(&destination, request.sheet_path),
        "--out is the sheet itself, which is never overwritten"
    );
    report::check_scores_unedited(&stored.directory, &stored.results)?;
    let mut update = ResultsUpdate::begin_with_late_rule(stored, config)?;
    let sheet = export::fill_sheet(request, &mut update.results, &update.adjustments)?;
    update.directory.write_exports(&destination, &[(destination.clone(), sheet.bytes.clone())].into())?;
    // The reports must show the exported scores.
    update.commit(config, CommitMode::IfChangedWithoutWarnings)?;
    Ok(GradebookOutcome { destination, sheet, changes: update.list_changes() })
}
