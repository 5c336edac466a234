//! Reads and writes `results.json`, and the backup from which it is restored.

use super::migration::migrate_schema_1;
use super::output_directory::OutputDirectory;
use super::paths::STATE_DIRECTORY;
use crate::model::results::{Results, SCHEMA, SuiteKind};
use crate::support::json::parse_json;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub const RESULTS_FILE_NAME: &str = "results.json";

fn get_backup_name() -> String {
    format!("{STATE_DIRECTORY}/results-backup.json")
}

/// Whether `root` is an output directory with results, or with their backup.
pub fn has_results(root: &Path) -> bool {
    root.join(RESULTS_FILE_NAME).is_file() || root.join(get_backup_name()).is_file()
}

#[derive(Debug, thiserror::Error)]
#[error("a newer grader wrote it (schema {0}); upgrade this one")]
struct NewerSchema(u32);

impl OutputDirectory {
    /// Opens the output directory for a run of `kind`: `partial/` if the run is partial and `root` has full results.
    pub fn open_for_run(root: &Path, kind: SuiteKind) -> Result<(Self, Results)> {
        let directory = Self::open_locked(root)?;
        let results = directory.load_results()?;
        if kind != SuiteKind::All && results.submissions.iter().any(|row| !results.is_partial(row)) {
            let (partial_directory, partial_results) = Self::open_for_run(&root.join("partial"), kind)?;
            return Ok((partial_directory, Results { class_seed: results.class_seed, ..partial_results }));
        }
        Ok((directory, results))
    }

    /// The results of earlier runs, if any. A deleted or corrupt `results.json` is restored from its backup.
    pub fn load_results(&self) -> Result<Results> {
        if !has_results(self.get_root()) && !self.get_root().join(RESULTS_FILE_NAME).exists() {
            if self.lock_journal().has_name("scores.csv") {
                tracing::warn!(
                    "{RESULTS_FILE_NAME} is missing and has no backup; give each resubmission again with --id"
                );
            }
            return Ok(Results::empty());
        }
        let backup_path = self.get_root().join(get_backup_name());
        let error = match read_results(self.get_root()) {
            Err(error) if backup_path.is_file() && !error.is::<NewerSchema>() => error,
            outcome => return outcome,
        };
        let results =
            read_results(&backup_path).with_context(|| format!("{error:#}; its backup is unusable too"))?;
        let path = self.get_root().join(RESULTS_FILE_NAME);
        if path.exists() {
            let corrupt_bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            self.save_edited_copy(RESULTS_FILE_NAME, &corrupt_bytes)?;
        }
        self.save_results(&results)?;
        tracing::warn!("{} was missing or corrupt, and is restored from its backup", path.display());
        Ok(results)
    }

    pub fn save_results(&self, results: &Results) -> Result<()> {
        let bytes = serde_json::to_vec_pretty(results)?;
        tracing::debug!(
            submission_count = results.submissions.len(),
            byte_count = bytes.len(),
            "saving results"
        );
        self.replace_file(RESULTS_FILE_NAME, &bytes, true)?;
        self.replace_file(&get_backup_name(), &bytes, true)
    }
}

/// Reads a `results.json` of any supported schema. `path` is the file or its directory.
pub fn read_results(path: &Path) -> Result<Results> {
    #[derive(serde::Deserialize)]
    struct Version {
        schema: u32,
    }
    let file: PathBuf = if path.is_file() { path.into() } else { path.join(RESULTS_FILE_NAME) };
    let read_file = || {
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("there is no such file; `grader --all` writes it")
            }
            other => other?,
        };
        let text = generators::encoding::decode_text(&bytes);
        let Version { schema } = serde_json::from_str(&text).context("these are not the grader's results")?;
        ensure!(schema <= SCHEMA, NewerSchema(schema));
        tracing::debug!(path = %file.display(), schema, "reading results");
        if schema == SCHEMA { Ok(parse_json(text.as_bytes())?) } else { migrate_schema_1(&text) }
    };
    read_file().with_context(|| format!("cannot read {}", file.display()))
}
