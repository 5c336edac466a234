//! Caches grades by a hash of all their inputs. Each is saved immediately, so an interrupted run resumes.

use super::output_directory::{LOCK_FILE_NAME, OutputDirectory};
use super::paths::STATE_DIRECTORY;
use crate::assignment::SubmissionSources;
use crate::model::results::{Grade, Run, Status};
use crate::support::files::hash_own_binary;
use crate::support::json::parse_json;
use crate::support::text::compute_hash_hex;
use anyhow::{Context, Result};
use std::fs;

pub struct Cache<'a> {
    directory: &'a OutputDirectory,
    run: &'a Run,
    key_prefix: String,
}

impl<'a> Cache<'a> {
    /// If `is_inside_submission`, `directory` could have been submitted with forged entries,
    /// so the key includes the modification time of its lock file.
    pub fn new(directory: &'a OutputDirectory, run: &'a Run, is_inside_submission: bool) -> Result<Self> {
        let binary_hash = hash_own_binary().context("cannot read the grader's own binary")?;
        let lock_time = is_inside_submission.then(|| {
            fs::metadata(directory.get_root().join(STATE_DIRECTORY).join(LOCK_FILE_NAME))
                .and_then(|lock| lock.modified())
                .ok()
        });
        let settings = serde_json::to_string(&run.settings.without_late_rule())?;
        let key_prefix = format!(
            "{binary_hash} {lock_time:?} {:?} {} {:?} {:?} {:?} {settings}",
            run.suite,
            run.seed,
            run.selection,
            run.sandbox,
            run.get_definition_hash()
        );
        Ok(Self { directory, run, key_prefix })
    }

    fn get_entry_name(&self, sources: &SubmissionSources, source_hash: &str) -> String {
        let (assignment, language) = (sources.assignment.get_name(), &sources.language.name);
        let key = format!(
            "{} {assignment} {language} {:?} {source_hash}",
            self.key_prefix,
            self.run.toolchains.get(language)
        );
        format!("{STATE_DIRECTORY}/cache/{}.json", compute_hash_hex(key.as_bytes()))
    }

    /// Returns `None` also if the entry is corrupt or one of its large case files is missing.
    pub fn get_grade(&self, sources: &SubmissionSources, source_hash: &str) -> Option<Grade> {
        let grade: Grade = parse_json(
            &fs::read(self.directory.get_root().join(self.get_entry_name(sources, source_hash))).ok()?,
        )
        .ok()?;
        let mut saved_cases = grade.iter_failures().flat_map(|failure| failure.iter_saved_cases());
        saved_cases
            .all(|case| case.input.is_some() || self.directory.get_root().join(case.get_path()).exists())
            .then(|| grade.clone())
    }

    /// Also moves the grade's large cases into their files.
    pub fn save_grade(
        &self,
        sources: &SubmissionSources,
        source_hash: &str,
        grade: &mut Grade,
    ) -> Result<()> {
        self.directory.save_large_cases(grade)?;
        let status = grade.packaging.as_ref().map_or(grade.status, |packaging| packaging.repaired_status);
        if status == Status::NotGraded {
            return Ok(());
        }
        self.directory.replace_file(
            &self.get_entry_name(sources, source_hash),
            &serde_json::to_vec(grade)?,
            false,
        )
    }
}

impl OutputDirectory {
    pub fn save_large_cases(&self, grade: &mut Grade) -> Result<()> {
        for failure in grade.checks.iter_mut().flat_map(|check| &mut check.failures) {
            for case in std::iter::once(&mut failure.saved).chain(&mut failure.after) {
                if let Some(text) = case.large_input.take() {
                    self.write_report(&case.get_path(), text.as_bytes())?;
                }
            }
        }
        Ok(())
    }
}
