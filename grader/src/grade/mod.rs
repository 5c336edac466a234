//! Grades submissions in parallel: builds each, runs its batches, and computes its score.

mod batch;
pub mod canary;
mod explain;
mod failure_budget;
pub mod packaging;
mod pattern;
mod score;

use crate::assignment::SubmissionSources;
use crate::build::java::{PackagingRepair, repair_packaging};
use crate::build::{BuildArtifact, BuildError, Builder};
use crate::model::results::{CheckResult, Grade, Status};
use crate::model::settings::Settings;
use crate::sandbox::Sandbox;
use crate::suite::{Check, Suite};
use anyhow::Result;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub struct Grader<'a> {
    pub settings: &'a Settings,
    pub sandbox: &'a Sandbox,
    pub builder: &'a Builder<'a>,
    pub suite: &'a Suite<'a>,
    pub jobs: usize,
    /// Whether failing cases are shrunk. No mark depends on it.
    pub should_shrink: bool,
}

/// Receives progress events, from any thread.
pub trait Listener: Sync {
    /// `fraction`, from 0 to 1, of one submission has been graded.
    fn report_progress(&self, fraction: f64);

    /// The submission at `index` has been graded. An error stops the run.
    fn report_grade(&self, index: usize, grade: Grade) -> Result<()>;
}

/// A submission whose batches are running.
struct ActiveSubmission<'a> {
    artifact: BuildArtifact,
    checks: Vec<(&'a Check, f64)>,
    repair: Option<&'a PackagingRepair>,
    batch_results: Mutex<Vec<Result<batch::BatchResult>>>,
}

impl Grader<'_> {
    pub fn grade_submissions(
        &self,
        submissions: &[&SubmissionSources],
        listener: &dyn Listener,
    ) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        let failure = OnceLock::new();
        let repairs: Vec<_> = submissions.iter().map(|_| OnceLock::new()).collect();
        let report = |index, grade| {
            if let Err(error) = listener.report_grade(index, grade) {
                let _ = failure.set(error);
            }
        };
        // Tasks only spawn and never join, so no thread steals other work while it watches a worker.
        pool.in_place_scope(|scope| {
            let mut prepared = BTreeSet::new();
            for (index, &submission) in submissions.iter().enumerate() {
                let (report, failure, repair) = (&report, &failure, &repairs[index]);
                scope.spawn(move |scope| {
                    if failure.get().is_none() {
                        let repair = repair.get_or_init(|| repair_packaging(submission)).as_ref();
                        self.start_submission(scope, submission, repair, listener, move |grade| {
                            report(index, grade)
                        });
                    }
                });
                // Cases are generated while the first submission that needs them compiles.
                if prepared.insert((submission.assignment.get_name(), submission.language.is_java())) {
                    for (check, _) in self.list_checks(submission) {
                        scope.spawn(move |_| _ = self.suite.cases(check));
                    }
                    let toolchain = self.builder.get_toolchain(&submission.language);
                    scope.spawn(move |_| _ = toolchain.and_then(|tools| tools.warm_caches(self.sandbox)));
                }
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    fn list_checks(&self, submission: &SubmissionSources) -> Vec<(&Check, f64)> {
        self.suite.checks_for(submission.assignment.as_ref(), submission.language.is_java())
    }

    fn start_submission<'s>(
        &'s self,
        scope: &rayon::Scope<'s>,
        submission: &'s SubmissionSources,
        repair: Option<&'s PackagingRepair>,
        listener: &'s dyn Listener,
        on_grade: impl Fn(Grade) + Copy + Send + 's,
    ) {
        let language = Some(submission.language.name.as_str());
        let on_grade = move |grade| on_grade(self.finalize_grade(grade, submission, repair));
        let without_checks = |status, problem| {
            listener.report_progress(1.0);
            on_grade(Grade::without_checks(status, language, problem));
        };
        let checks = self.list_checks(submission);
        if checks.iter().all(|(check, _)| check.spec.is_compilation_check && self.suite.has_given_cases) {
            return without_checks(
                Status::NotGraded,
                format!("none of the chosen checks or cases is for {}", submission.assignment.get_name()),
            );
        }
        let artifact = match self
            .builder
            .build_submission(repair.map_or(submission, |repair| &repair.submission))
        {
            Ok(artifact) => artifact,
            Err(BuildError::CompileError(problem)) => return without_checks(Status::CompileError, problem),
            Err(BuildError::InternalError(error)) => {
                return without_checks(Status::NotGraded, format!("{error:#}"));
            }
        };
        tracing::debug!(
            language,
            check_count = checks.len(),
            source = submission.sources[0].path,
            "built a submission"
        );
        let batches: BTreeSet<usize> = checks.iter().map(|(check, _)| check.spec.batch_index).collect();
        let batch_count = batches.len();
        let active =
            Arc::new(ActiveSubmission { artifact, checks, repair, batch_results: Mutex::new(Vec::new()) });
        for number in batches {
            let active = Arc::clone(&active);
            scope.spawn(move |_| {
                let checks: Vec<&Check> = active
                    .checks
                    .iter()
                    .map(|(check, _)| *check)
                    .filter(|check| check.spec.batch_index == number)
                    .collect();
                let on_check_done = || listener.report_progress(1.0 / active.checks.len() as f64);
                let result = batch::run_batch(self, &active.artifact, &checks, &on_check_done);
                let mut batch_results = active.batch_results.lock().unwrap_or_else(PoisonError::into_inner);
                batch_results.push(result);
                if batch_results.len() == batch_count {
                    on_grade(match batch_results.drain(..).collect() {
                        Ok(batches) => self.compute_grade(submission, &active, batches),
                        Err(error) => {
                            Grade::without_checks(Status::NotGraded, language, format!("{error:#}"))
                        }
                    });
                }
            });
        }
    }

    /// Confirms `grade` with the canary, and applies the penalty if it is the grade of `repair`.
    fn finalize_grade(
        &self,
        grade: Grade,
        submission: &SubmissionSources,
        repair: Option<&PackagingRepair>,
    ) -> Grade {
        let confirm_grade = |grade| canary::confirm_grade(grade, self.builder, &submission.language);
        let grade = confirm_grade(grade);
        let Some(repair) = repair else { return grade };
        let is_ungraded = grade.status == Status::NotGraded;
        let grade = packaging::apply_penalty(grade, repair, self.settings.packaging_percent);
        // A total penalty turns `not-graded` into a compile error, which needs a working toolchain like any other.
        if is_ungraded { confirm_grade(grade) } else { grade }
    }

    fn compute_grade(
        &self,
        submission: &SubmissionSources,
        active: &ActiveSubmission,
        batches: Vec<batch::BatchResult>,
    ) -> Grade {
        let solving_seconds = batches.iter().map(|batch| batch.cpu_time.as_secs_f64()).sum::<f64>();
        let mut checks: Vec<CheckResult> = batches.into_iter().flat_map(|batch| batch.checks).collect();
        checks.sort_by_key(|result| active.checks.iter().position(|(check, _)| check.name == result.name));
        let import_policy =
            submission.assignment.apply_import_policy(&active.artifact.class_references, self.settings);
        let points = active.checks.iter().map(|(_, points)| *points);
        let mut zeroed_checks = Vec::from_iter(import_policy.zeroed_checks);
        zeroed_checks.extend(active.repair.into_iter().flat_map(packaging::list_zeroed_checks));
        let (score, max_score) =
            score::award_points(&mut checks, points, self.settings.credit, &zeroed_checks);
        Grade {
            status: Status::Graded,
            language: Some(submission.language.name.clone()),
            score: Some(score),
            max_score,
            problem: None,
            notes: active.artifact.notes.clone(),
            warnings: Vec::new(),
            findings: import_policy.findings,
            packaging: None,
            solving_seconds: (solving_seconds * 1000.0).round() / 1000.0,
            checks,
        }
    }
}
