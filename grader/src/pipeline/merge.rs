//! Joins the shards of a class.

use super::grading::GradingOutcome;
use super::results_update::{CommitMode, ResultsUpdate};
use super::stored_results::StoredResults;
use crate::config::Config;
use crate::gradebook::adjustments::{self, Adjustments};
use crate::model::results::{Status, SuiteKind};
use crate::store::shards;
use crate::support::files::is_path_within;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub fn merge_shards(
    shard_directories: &[PathBuf],
    output_directory: &Path,
    config: &Config,
) -> Result<GradingOutcome> {
    let parts = shards::read_all_shards(shard_directories)?;
    parts.iter().try_for_each(|part| validate_shard_directory(&part.root, output_directory))?;
    let suite_kind = parts[0].run.suite;
    tracing::debug!(shard_count = parts.len(), ?suite_kind, "merging shards");
    let mut update = ResultsUpdate::begin(StoredResults::open_for_run(output_directory, suite_kind)?)?;
    shards::merge_shards(&parts, &mut update.results)?;
    parts.iter().try_for_each(|part| part.copy_files(&update.directory))?;
    update.record_score_history();
    update.commit(config, CommitMode::Always)?;
    if suite_kind == SuiteKind::All {
        adjustments::create_template_file(update.directory.get_root());
    }
    let mut shard_rows = parts.iter().flat_map(|part| &part.rows);
    Ok(GradingOutcome {
        output_directory: update.directory.get_root().into(),
        suite_kind,
        rows: update.results.submissions,
        submission_path: None,
        changes: None,
        assignment_option: String::new(),
        has_ungraded_submission: shard_rows.any(|row| row.grade.status == Status::NotGraded),
    })
}

fn validate_shard_directory(shard_directory: &Path, output_directory: &Path) -> Result<()> {
    ensure!(
        !(is_path_within(shard_directory, output_directory)
            && is_path_within(output_directory, shard_directory)),
        "{} is one of the parts; choose another directory with --out",
        shard_directory.display()
    );
    ensure!(
        Adjustments::load_from_directory(shard_directory)?.is_empty(),
        "{} holds adjustments, which belong to the whole class; move that file to {}",
        shard_directory.display(),
        output_directory.display()
    );
    Ok(())
}
