//! The one path from changed results to final scores and reports: the late rule, `adjustments.csv`, then the writes.

use super::stored_results::StoredResults;
use super::trust::ensure_late_rule_trusted;
use crate::config::Config;
use crate::gradebook::adjustments::Adjustments;
use crate::gradebook::late::update_late_rule;
use crate::model::results::Results;
use crate::report::{self, changes};
use crate::store::OutputDirectory;
use crate::support::text::pluralize;
use anyhow::Result;

/// When [`ResultsUpdate::commit`] writes the results and reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitMode {
    Always,
    /// Only if a final score or the late rule changed.
    IfChanged,
    /// As `IfChanged`, for a caller that has validated the adjustments against more students than the results have.
    IfChangedWithoutWarnings,
}

/// The results of an output directory while a command modifies them.
pub struct ResultsUpdate {
    pub directory: OutputDirectory,
    /// As they were when the update began.
    pub previous_results: Results,
    pub results: Results,
    pub adjustments: Adjustments,
}

impl ResultsUpdate {
    /// Loads `adjustments.csv` at once, so that an invalid file fails the command before any grading.
    pub fn begin(StoredResults { directory, results }: StoredResults) -> Result<Self> {
        let adjustments = Adjustments::load_from_directory(directory.get_root())?;
        Ok(Self { directory, previous_results: results.clone(), results, adjustments })
    }

    /// As [`begin`](Self::begin), for a command that grades nothing and takes the late rule from `config`.
    pub fn begin_with_late_rule(stored: StoredResults, config: &Config) -> Result<Self> {
        ensure_late_rule_trusted(config, &stored.results)?;
        let mut update = Self::begin(stored)?;
        update_late_rule(&mut update.results.late_rule, &config.settings);
        Ok(update)
    }

    /// Takes the scoreboard's settings from `config`. `should_show_names` overrides `scoreboard.names`.
    pub fn apply_scoreboard_settings(&mut self, config: &Config, should_show_names: bool) {
        let scoreboard = &config.settings.scoreboard;
        self.results.public_names = should_show_names || scoreboard.names;
        self.results.rank_by_time = scoreboard.rank_by_time;
        if let Some(key) = &scoreboard.key {
            self.results.pseudonym_key.clone_from(key);
        }
    }

    /// Adds the current scores to the scoreboard's history.
    pub fn record_score_history(&mut self) {
        report::record_snapshots(&mut self.results, jiff::Timestamp::now());
    }

    /// Computes the final scores, warns of each adjustment that cannot be applied, and writes the reports.
    pub fn commit(&mut self, config: &Config, mode: CommitMode) -> Result<()> {
        let warnings = self.adjustments.compute_final_scores(&mut self.results);
        if mode != CommitMode::IfChangedWithoutWarnings {
            warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            let unknown_count =
                self.results.submissions.iter().filter(|row| row.is_lateness_unknown()).count();
            if unknown_count > 0 {
                tracing::warn!(
                    "the lateness of {} is unknown, so no penalty applies yet; `grader gradebook` reads it from a \
                     Moodle worksheet, or lists what to supply",
                    pluralize(unknown_count, "submission")
                );
            }
        }
        tracing::debug!(?mode, late_rule = ?self.results.late_rule, "applied the adjustments");
        let Self { directory, previous_results, results, .. } = self;
        match mode {
            CommitMode::Always => report::write_reports(directory, results, &config.registry),
            _ => report::write_reports_if_changed(directory, previous_results, results, &config.registry)
                .map(drop),
        }
    }

    /// Returns a line for each student whose final score or sources differ from `previous_results`.
    pub fn list_changes(&self) -> Vec<String> {
        changes::list_changes(&self.previous_results, &self.results)
    }
}
