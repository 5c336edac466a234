//! Revises stored results without running code.

use super::results_update::{CommitMode, ResultsUpdate};
use super::stored_results::StoredResults;
use crate::config::Config;
use crate::model::results::{Results, Submission};
use crate::report::{self, changes};
use crate::store::history::Change;
use crate::store::{self, attempts};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct ReportRequest<'a> {
    pub output_directory: &'a Path,
    /// The results to compare with, instead of the stored ones.
    pub baseline_file: Option<&'a Path>,
    pub should_show_names: bool,
}

pub struct ReportOutcome {
    pub output_directory: PathBuf,
    pub results: Results,
    pub changes: Vec<String>,
}

/// Rewrites every report, with the current late rule and adjustments.
pub fn rewrite_reports(request: &ReportRequest, config: &Config) -> Result<ReportOutcome> {
    let baseline = request.baseline_file.map(store::read_results).transpose()?;
    let stored = StoredResults::open(request.output_directory)?;
    report::ensure_reports_writable(&stored.directory)?;
    let mut update = ResultsUpdate::begin_with_late_rule(stored, config)?;
    update.apply_scoreboard_settings(config, request.should_show_names);
    update.commit(config, CommitMode::Always)?;
    Ok(ReportOutcome {
        output_directory: update.directory.get_root().into(),
        changes: changes::list_changes(
            baseline.as_ref().unwrap_or(&update.previous_results),
            &update.results,
        ),
        results: update.results,
    })
}

/// Applies `change` to the attempts of `row`, and rewrites the reports. Returns the new row and the score changes.
pub fn revise_attempts(
    stored: StoredResults,
    row: Submission,
    change: Change,
    config: &Config,
) -> Result<(Submission, Vec<String>)> {
    report::ensure_reports_writable(&stored.directory)?;
    let mut update = ResultsUpdate::begin_with_late_rule(stored, config)?;
    let row = attempts::change_attempt(&mut update.results, row, change)?;
    update.record_score_history();
    update.commit(config, CommitMode::Always)?;
    Ok((row, update.list_changes()))
}
