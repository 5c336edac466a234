//! The `Assignment` trait and its implementations, each of which defines its checks, cases, judging and drawing.

mod case;
mod check_spec;
pub mod custom;
pub mod function;
mod interface;
mod judge;
mod maze;
mod registry;
mod requests;
mod safe_house;
mod submission;
mod typed_case;
pub mod view;

pub use case::{Case, CaseError, SharedCase};
pub use check_spec::CheckSpec;
pub use interface::{ClassReferences, CourseFile, CourseFiles, ImportPolicyResult, Interface};
pub use registry::Registry;
pub use requests::{DerivedCases, GenerateRequest, Solution, SolveOptions, SuiteRequest};
pub use submission::SubmissionSources;

use crate::model::settings::Settings;
use anyhow::Result;
use generators::Seed;
use generators::dat::DatError;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub type SharedAssignment = Arc<dyn Assignment>;

pub trait Assignment: Send + Sync {
    fn get_name(&self) -> &str;

    fn get_interface(&self) -> &Interface;

    /// In the order in which they run and are reported.
    fn list_checks(&self) -> &[CheckSpec];

    /// Returns the name and the case at `index` of `check`. Deterministic in its arguments.
    fn generate_case(
        &self,
        check: &str,
        seed: Seed,
        index: usize,
        settings: &Settings,
    ) -> (String, SharedCase);

    /// For an assignment whose cases are searched for together, the result replaces [`Self::generate_case`].
    fn derive_cases(&self, _request: &SuiteRequest) -> Result<Option<DerivedCases>> {
        Ok(None)
    }

    /// `None` for a built-in assignment.
    fn as_custom(&self) -> Option<&custom::CustomAssignment> {
        None
    }

    /// Whether a `.dat` file is meant for this assignment, well-formed or not.
    fn matches_case_file(&self, dat: &[u8]) -> bool;

    /// Parses a `.dat` file into at least one case.
    fn read_cases(&self, dat: &[u8], settings: &Settings) -> Result<Vec<SharedCase>, DatError>;

    /// The cases that `grader show` draws for a `.dat` file, starting with the one that the file names.
    fn list_viewer_cases(
        &self,
        dat: &[u8],
        options: &SolveOptions,
        settings: &Settings,
    ) -> Result<Vec<SharedCase>> {
        options.ensure_no_map_overrides()?;
        Ok(self.read_cases(dat, settings)?)
    }

    /// The reference answer to a `.dat` file.
    fn solve_case_file(&self, dat: &[u8], options: &SolveOptions, settings: &Settings) -> Result<Solution>;

    /// The families that `grader generate` offers, with the sizes that each allows.
    fn list_families(&self) -> Vec<(&str, RangeInclusive<usize>)>;

    /// Whether `grader generate` uses `family` when none is named.
    fn is_default_family(&self, _family: &str) -> bool {
        true
    }

    /// Generates the `.dat` file that `request` describes.
    fn generate_case_file(&self, request: &GenerateRequest, settings: &Settings) -> Result<Vec<u8>>;

    /// The `.dat` fixtures that are committed to the repository.
    fn list_fixtures(&self) -> Vec<GenerateRequest>;

    /// The top-level keys of `grader.toml` that this assignment reads from `Settings::assignment_tables`.
    fn list_settings_keys(&self) -> &[&str] {
        &[]
    }

    /// This assignment's paragraphs of the `grader init` template. One that starts with a header of the
    /// common template, such as `[java]`, is appended to that table.
    fn get_settings_template(&self) -> &str {
        ""
    }

    /// Checks the settings that only this assignment understands.
    fn validate_settings(&self, _settings: &Settings) -> Result<()> {
        Ok(())
    }

    /// Checks the classes that the compiled code references against the course's import policy.
    fn apply_import_policy(&self, _references: &ClassReferences, _settings: &Settings) -> ImportPolicyResult {
        ImportPolicyResult::default()
    }
}
