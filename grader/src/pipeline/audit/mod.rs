//! Verifies that the suite passes correct samples and fails incorrect ones.

mod expectation;

use super::engine::Engine;
use super::execution::ExecutionOptions;
use super::progress::ProgressListener;
use super::trust::restrict_untrusted_config;
use crate::assignment::SubmissionSources;
use crate::config::Config;
use crate::config::file::read_toml_text;
use crate::intake::{self, IntakeRecord, SubmissionMatcher};
use crate::model::results::{Grade, Run};
use crate::model::settings::PUBLIC_SEED;
use crate::report;
use crate::store::{OutputDirectory, attempts};
use crate::suite::Scope;
use crate::support::text::format_list;
use anyhow::{Context, Result, ensure};
use expectation::Expectation;
use generators::derive::{DerivedSuite, Effort};
use std::path::{Path, PathBuf};

const EXPECTATION_FILE_NAME: &str = "expect.toml";

pub struct AuditRequest<'a> {
    /// Every directory in and under these that has an `expect.toml` is a sample.
    pub directories: &'a [PathBuf],
    /// Overrides the `seed` setting.
    pub first_seed: Option<u64>,
    pub seed_count: u64,
    /// Receives the results and reports of the first seed.
    pub output_directory: Option<&'a Path>,
    pub execution: ExecutionOptions,
}

/// The result of one sample on one seed.
pub struct SampleResult<'a> {
    pub assignment_name: &'a str,
    pub sample_name: &'a str,
    pub score: Option<f64>,
    pub violations: Vec<String>,
}

pub struct AuditOutcome {
    pub sample_count: usize,
    /// The number of pairs of a sample and a seed that have a violation.
    pub failure_count: usize,
}

struct Sample {
    record: IntakeRecord,
    expectation: Expectation,
}

/// Calls `on_seed` with each seed, its suite if that is derived, and its results as soon as they are complete.
pub fn run_audit(
    request: &AuditRequest,
    config: Config,
    listener: &dyn ProgressListener,
    on_seed: impl Fn(u64, Option<&DerivedSuite>, &[SampleResult]),
) -> Result<AuditOutcome> {
    let config = restrict_untrusted_config(config);
    let samples = read_samples(request.directories, &config)?;
    let submissions: Vec<&SubmissionSources> =
        samples.iter().flat_map(|sample| &sample.record.submission_sources).collect();
    let sandbox = request.execution.select_sandbox(false)?;
    let mut engine = Engine::new(&config, &sandbox, request.execution.get_job_count(), listener);
    let first_seed = request.first_seed.or(config.settings.seed).unwrap_or(PUBLIC_SEED);
    let mut failure_count = 0;
    for offset in 0..request.seed_count {
        let seed = first_seed.wrapping_add(offset);
        let output_directory = request.output_directory.filter(|_| offset == 0);
        engine.should_shrink = output_directory.is_some();
        let suite = engine.plan_suite(&Scope { all: true, ..Scope::default() }, seed)?;
        let custom = config.registry.get_custom();
        let derived_suite = engine
            .run_in_pool(|| custom.map(|custom| custom.derive_suite(suite.seed, Effort::Full)).transpose())?;
        let grades = engine.grade_submissions(&suite, &submissions, &|_, _| Ok(()))?;
        let sample_results: Vec<_> =
            samples.iter().zip(&grades).map(|(sample, grade)| sample.evaluate_grade(grade)).collect();
        failure_count += sample_results.iter().filter(|result| !result.violations.is_empty()).count();
        on_seed(seed, derived_suite.as_ref(), &sample_results);
        if let Some(root) = output_directory {
            save_grades(
                root,
                engine.describe_run(&suite, &submissions, &[root])?,
                &samples,
                grades,
                &config,
            )?;
        }
    }
    Ok(AuditOutcome { sample_count: samples.len(), failure_count })
}

impl Sample {
    fn load(directory: &Path, matcher: &SubmissionMatcher) -> Result<Self> {
        let expectation: Expectation =
            toml::from_str(&read_toml_text(&directory.join(EXPECTATION_FILE_NAME))?)?;
        let base_directory = expectation.base_directory.as_ref().map(|base| directory.join("..").join(base));
        Ok(Self { record: intake::read_sample(directory, base_directory.as_deref(), matcher)?, expectation })
    }

    fn evaluate_grade(&self, grade: &Grade) -> SampleResult<'_> {
        SampleResult {
            assignment_name: self.record.assignment.get_name(),
            sample_name: &self.record.student.id,
            score: grade.score,
            violations: self.expectation.list_violations(grade),
        }
    }
}

fn read_samples(directories: &[PathBuf], config: &Config) -> Result<Vec<Sample>> {
    let matcher = SubmissionMatcher::new(config.get_assignment_name(), &config.settings, &config.registry)?;
    let mut samples = Vec::new();
    for entry in directories.iter().flat_map(|directory| walkdir::WalkDir::new(directory).sort_by_file_name())
    {
        let path = entry?.into_path();
        if let Some(directory) = path.parent().filter(|_| path.ends_with(EXPECTATION_FILE_NAME)) {
            samples.push(Sample::load(directory, &matcher).with_context(|| path.display().to_string())?);
        }
    }
    ensure!(
        !samples.is_empty() || config.registry.get_custom().is_some(),
        "looked for {EXPECTATION_FILE_NAME} in and under {}, and found none",
        format_list(directories.iter().map(|directory| directory.display()), 3)
    );
    Ok(samples)
}

fn save_grades(root: &Path, run: Run, samples: &[Sample], grades: Vec<Grade>, config: &Config) -> Result<()> {
    let directory = OutputDirectory::open_locked(root)?;
    let mut results = directory.load_results()?;
    let run_id = results.add_run(run);
    let mut rows = Vec::new();
    for (sample, mut grade) in samples.iter().zip(grades) {
        directory.save_large_cases(&mut grade)?;
        rows.push(sample.record.create_result_row(run_id, grade));
    }
    attempts::record_attempts(&mut results, rows);
    report::write_reports(&directory, &results, &config.registry)
}
