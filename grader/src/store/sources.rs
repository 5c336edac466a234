//! The graded sources, stored by their hash for regrades, appeals and exports.

use super::output_directory::OutputDirectory;
use super::paths::{STATE_DIRECTORY, resolve_contained_path};
use crate::assignment::{Registry, SubmissionSources};
use crate::model::language::Language;
use crate::model::results::Submission;
use crate::model::settings::Settings;
use crate::model::source::Source;
use crate::support::text::compute_hash_hex;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

impl OutputDirectory {
    /// Stores `sources` under `hash`, replacing a corrupt copy. Set `should_fsync` if no other copy exists.
    pub fn save_sources(&self, hash: &str, sources: &[Source], should_fsync: bool) -> Result<()> {
        let (name, bytes) = (get_sources_name(hash), serde_json::to_vec(sources)?);
        let is_intact = fs::read(self.get_root().join(&name)).is_ok_and(|stored| stored == bytes);
        if is_intact { Ok(()) } else { self.replace_file(&name, &bytes, should_fsync) }
    }
}

fn get_sources_name(hash: &str) -> String {
    format!("{STATE_DIRECTORY}/sources/{hash}.json")
}

pub fn read_sources(root: &Path, hash: &str) -> Result<Vec<Source>> {
    let path = resolve_contained_path(root, &get_sources_name(hash))?;
    let read_file = || {
        let bytes = fs::read(&path)?;
        ensure!(compute_hash_hex(&bytes) == hash, "the file is truncated or corrupt");
        Ok(serde_json::from_slice(&bytes)?)
    };
    read_file().with_context(|| {
        format!(
            "cannot read the stored sources {}; to restore them, grade the same files again \
             (the download, or the resubmission with --id)",
            path.display()
        )
    })
}

/// Loads the sources of `row`'s current attempt from the output directory `root`.
pub fn load_submission_sources(
    root: &Path,
    row: &Submission,
    settings: &Settings,
    registry: &Registry,
) -> Result<SubmissionSources> {
    let assignment = registry.find_assignment(&row.assignment)?.clone();
    let sources = read_sources(root, &row.source_hash)?;
    // An attempt migrated from schema 1 records no language.
    let extension = sources.first().and_then(|source| source.name.rsplit('.').next()).unwrap_or_default();
    let is_match = |language: &Language| match &row.grade.language {
        Some(name) => language.name == *name,
        None => language.extensions.iter().any(|known| known == extension),
    };
    let language = Language::list_all(settings).into_iter().find(is_match).with_context(|| {
        let name = row.grade.language.as_deref().unwrap_or(extension);
        format!(
            "the language {name:?} is not in these settings; pass the settings that define it with --config"
        )
    })?;
    Ok(SubmissionSources { assignment, language, sources })
}
