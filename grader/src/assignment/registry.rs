//! The assignments that a run can grade.

use super::custom::{CustomAssignment, find_assignment_name};
use super::maze::NumberMaze;
use super::safe_house::SafeHouse;
use super::{SharedAssignment, SharedCase};
use crate::model::results::Run;
use crate::model::settings::Settings;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

const MAX_DAT_BYTES: u64 = 256 << 20;

/// Never empty. Earlier assignments take precedence where a file or a submission fits several.
/// A custom assignment is present only if it is selected, and is then the first.
#[derive(Clone)]
pub struct Registry {
    assignments: Vec<SharedAssignment>,
    /// The custom assignments that were restored from results, by their hash.
    recorded_assignments: Arc<Mutex<HashMap<String, SharedAssignment>>>,
}

impl Registry {
    pub fn with_built_ins() -> Self {
        Self {
            assignments: vec![Arc::new(NumberMaze::new()), Arc::new(SafeHouse::new())],
            recorded_assignments: Arc::default(),
        }
    }

    /// The built-in assignments, after the one that `directory` defines.
    pub fn with_directory(directory: &Path) -> Result<Self> {
        let mut registry = Self::with_built_ins();
        let built_in_names: Vec<_> = registry.iter().map(|assignment| assignment.get_name()).collect();
        let assignment = CustomAssignment::load(directory, &built_in_names)?;
        registry.assignments.insert(0, Arc::new(assignment));
        Ok(registry)
    }

    pub fn get_custom(&self) -> Option<&CustomAssignment> {
        self.get_default().as_custom()
    }

    /// The assignment `name` as it was in `run`. A custom one is restored without its course files, so it can
    /// draw cases but not build submissions.
    pub fn find_recorded_assignment(&self, name: &str, run: Option<&Run>) -> Result<SharedAssignment> {
        let Some(definition) = run.and_then(|run| run.definition.as_ref()) else {
            return self.find_assignment(name).cloned();
        };
        let mut assignments = self.recorded_assignments.lock().unwrap_or_else(PoisonError::into_inner);
        if !assignments.contains_key(&definition.hash) {
            assignments.insert(definition.hash.clone(), Arc::new(CustomAssignment::restore(definition)?));
        }
        Ok(assignments[&definition.hash].clone())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, SharedAssignment> {
        self.assignments.iter()
    }

    /// The assignment of a `.dat` file that matches no assignment, and of `generate` when none is named.
    pub fn get_default(&self) -> &SharedAssignment {
        &self.assignments[0]
    }

    pub fn format_names(&self) -> String {
        self.iter().map(|assignment| assignment.get_name()).collect::<Vec<_>>().join(", ")
    }

    pub fn find_assignment(&self, name: &str) -> Result<&SharedAssignment> {
        let assignment = self.iter().find(|assignment| assignment.get_name() == name);
        assignment.with_context(|| {
            format!(
                "unknown assignment {name:?}; expected one of: {}, or a directory with an assignment.toml",
                self.format_names()
            )
        })
    }

    /// The bytes of a `.dat` file, and the assignment that they belong to.
    pub fn open_case_file(&self, path: &Path) -> Result<(&SharedAssignment, Vec<u8>)> {
        let read_file = || {
            ensure!(
                std::fs::metadata(path)?.len() <= MAX_DAT_BYTES,
                "the file exceeds the .dat size limit of {} MiB",
                MAX_DAT_BYTES >> 20
            );
            Ok(std::fs::read(path)?)
        };
        let bytes = read_file().with_context(|| format!("failed to read case file {}", path.display()))?;
        if let (None, Some(name)) = (self.get_custom(), find_assignment_name(&bytes)) {
            bail!(
                "{} is a case of the custom assignment {name}; name its directory with --assignment",
                path.display()
            );
        }
        let assignment =
            self.iter().find(|assignment| assignment.matches_case_file(&bytes)).unwrap_or(self.get_default());
        Ok((assignment, bytes))
    }

    /// The cases in a `.dat` file.
    pub fn read_cases(
        &self,
        path: &Path,
        settings: &Settings,
    ) -> Result<(&SharedAssignment, Vec<SharedCase>)> {
        let (assignment, bytes) = self.open_case_file(path)?;
        Ok((assignment, assignment.read_cases(&bytes, settings).with_context(|| path.display().to_string())?))
    }
}
