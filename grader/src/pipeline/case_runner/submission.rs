//! Finds the one submission that `replay` or `show` runs, and runs cases on it.

use crate::assignment::{SharedCase, SubmissionSources};
use crate::build::java::repair_packaging;
use crate::build::{BuildError, Builder, JvmProfile};
use crate::config::Config;
use crate::grade::packaging::format_problem;
use crate::intake::{self, Intake, Layout, SubmissionMatcher};
use crate::model::results::Status;
use crate::model::student_index::StudentIndex;
use crate::pipeline::engine::ensure_paths_private;
use crate::pipeline::execution::{ExecutionOptions, is_own_code};
use crate::pipeline::trust::restrict_submitted_settings;
use crate::run::{CaseOutcome, OutputCaptureMode, Runner};
use crate::store;
use crate::support::text::format_list;
use anyhow::{Context, Result, ensure};
use std::path::Path;

pub struct SubmissionRequest<'a> {
    /// Defaults to the current directory.
    pub path: Option<&'a Path>,
    /// Takes `path` as one submission, whatever layout is detected.
    pub is_single_submission: bool,
    /// Selects the sources that `output_directory` stores for this student, instead of `path`.
    pub student_id: Option<&'a str>,
    pub output_directory: &'a Path,
    pub execution: ExecutionOptions,
}

pub struct ResolvedSubmission {
    sources: SubmissionSources,
    is_own_code: bool,
}

/// Why no case has an outcome: a compile error, or a failure of the grader or a toolchain.
pub struct RunFailure {
    pub status: Status,
    pub message: String,
}

impl From<anyhow::Error> for RunFailure {
    fn from(error: anyhow::Error) -> Self {
        Self { status: Status::NotGraded, message: format!("{error:#}") }
    }
}

impl ResolvedSubmission {
    /// False if `case` belongs to a Java-only check and the submission is in another language.
    pub fn can_run_case(&self, case: &SharedCase) -> bool {
        let mut checks = self.sources.assignment.list_checks().iter();
        self.sources.language.is_java()
            || !checks.any(|check| check.name == case.get_check_name() && check.is_java_only)
    }
}

impl SubmissionRequest<'_> {
    /// Whether the user specified a submission.
    pub fn is_explicit(&self) -> bool {
        self.path.is_some() || self.student_id.is_some() || self.is_single_submission
    }

    fn get_path(&self) -> &Path {
        self.path.unwrap_or(Path::new("."))
    }

    /// Restricts the settings of `config` if their file is inside the submission.
    pub fn resolve_submission(
        &self,
        assignment_name: &str,
        config: &mut Config,
    ) -> Result<ResolvedSubmission> {
        if let Some(student_id) = self.student_id {
            let sources = self.load_stored_sources(student_id, assignment_name, config)?;
            return Ok(ResolvedSubmission { sources, is_own_code: false });
        }
        let mut intake = self.read_intake(assignment_name, config)?;
        if let Some(settings) = restrict_submitted_settings(config, &intake) {
            config.settings = settings;
            intake = self.read_intake(assignment_name, config)?;
        }
        let is_own_code = is_own_code(&intake);
        let sources = intake.records.into_iter().find_map(|record| record.submission_sources.ok());
        let sources =
            sources.with_context(|| format!("there is nothing to run in {}", self.get_path().display()))?;
        Ok(ResolvedSubmission { sources, is_own_code })
    }

    fn read_intake(&self, assignment_name: &str, config: &Config) -> Result<Intake> {
        let matcher = SubmissionMatcher::new(Some(assignment_name), &config.settings, &config.registry)?;
        let layout = self.is_single_submission.then_some(Layout::SingleSubmission);
        let intake = intake::read_submissions(
            &[self.get_path().into()],
            layout,
            Some(self.output_directory),
            &matcher,
        )?;
        let runnable_count = intake.records.iter().flat_map(|record| &record.submission_sources).count();
        ensure!(
            intake.is_one_submission() || self.path.is_some() && runnable_count == 1,
            "{} looks like {}; name one submission's directory, or a graded student with --id, or add --one",
            self.get_path().display(),
            intake.layouts[0].1.get_description()
        );
        Ok(intake)
    }

    fn load_stored_sources(
        &self,
        student_id: &str,
        assignment_name: &str,
        config: &Config,
    ) -> Result<SubmissionSources> {
        let results = store::read_results(self.output_directory)?;
        let rows: Vec<_> =
            results.submissions.iter().filter(|row| row.assignment == assignment_name).collect();
        let student_index = StudentIndex::from_students(rows.iter().map(|row| &row.student));
        let matching_rows: Vec<_> = student_index.find(student_id).iter().map(|&index| rows[index]).collect();
        ensure!(
            matching_rows.len() < 2,
            "--id {student_id} could be {}",
            format_list(matching_rows.iter().map(|row| &row.student.id), 5)
        );
        let row =
            matching_rows.first().filter(|row| row.grade.status != Status::Missing).with_context(|| {
                format!(
                    "{} holds no {assignment_name} code with the id {student_id:?}; scores.csv lists the ids",
                    self.output_directory.display()
                )
            })?;
        store::load_submission_sources(self.output_directory, row, &config.settings, &config.registry)
    }

    /// Runs each of `cases` in a new worker, after `preceding_case`. A case that cannot be run yields `None`.
    pub fn run_cases(
        &self,
        submission: &ResolvedSubmission,
        cases: &[SharedCase],
        preceding_case: Option<&SharedCase>,
        config: &Config,
    ) -> Result<Result<Vec<Option<CaseOutcome>>, RunFailure>> {
        let sandbox = self.execution.select_sandbox(submission.is_own_code)?;
        let builder = Builder::new(&config.settings, &sandbox);
        let home_directory = dirs::home_dir();
        let private_paths = [
            Some(self.get_path()),
            Some(self.output_directory),
            config.get_file_path(),
            config.get_assignment_directory(),
            home_directory.as_deref(),
        ];
        let private_paths: Vec<&Path> = private_paths.into_iter().flatten().collect();
        ensure_paths_private(&builder, &submission.sources.language, &private_paths)?;

        tracing::debug!(
            language = submission.sources.language.name,
            case_count = cases.len(),
            "running cases"
        );
        let (repair, percent) = (repair_packaging(&submission.sources), config.settings.packaging_percent);
        let sources = repair.as_ref().map_or(&submission.sources, |repair| &repair.submission);
        let artifact = match builder.build_submission(sources) {
            Ok(artifact) => artifact,
            Err(BuildError::CompileError(errors)) => {
                let message =
                    repair.map(|repair| format_problem(&repair, percent, Some(&errors))).unwrap_or(errors);
                return Ok(Err(RunFailure { status: Status::CompileError, message }));
            }
            Err(BuildError::InternalError(error)) => return Ok(Err(error.into())),
        };
        if let Some(repair) = &repair {
            tracing::warn!("running a repaired copy");
            format_problem(repair, percent, None).lines().for_each(|line| tracing::warn!("{line}"));
        }
        let profile = JvmProfile::from_cases(cases.iter().chain(preceding_case));
        let run_case = |case: &SharedCase| {
            let mut runner = Runner::new(&sandbox, &artifact, profile, OutputCaptureMode::Full);
            if let Some(preceding_case) = preceding_case {
                runner.run_case(preceding_case.as_ref())?;
            }
            Ok(runner.run_case(case.as_ref())?)
        };
        Ok(cases
            .iter()
            .map(|case| submission.can_run_case(case).then(|| run_case(case)).transpose())
            .collect())
    }
}
