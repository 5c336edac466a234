//! Runs the checks that share one worker.

use super::explain::{Explainer, FailedCase, ShrinkMode};
use super::failure_budget::{BatchBudget, CheckBudget, spread_evenly};
use super::{Grader, pattern};
use crate::assignment::SharedCase;
use crate::build::{BuildArtifact, JvmProfile};
use crate::model::results::{CheckResult, Verdict};
use crate::run::{CaseOutcome, OutputCaptureMode, Runner, TimeoutPolicy, WorkerKilled};
use crate::suite::{Check, NamedCase};
use anyhow::Result;
use std::time::Duration;

/// Each has a different verdict.
const MAX_KEPT_FAILURES: usize = 3;
const MAX_RETRIES: usize = 2;

pub struct BatchResult {
    /// Not yet scored.
    pub checks: Vec<CheckResult>,
    pub cpu_time: Duration,
}

/// The outcomes of one check so far.
#[derive(Default)]
struct CheckProgress {
    result: CheckResult,
    passed: Vec<SharedCase>,
    failed: Vec<SharedCase>,
    examples: Vec<FailedCase>,
    fails_only_control_cases: bool,
}

/// A check that is running, with the cases that its budget has deferred.
struct ActiveCheck<'a> {
    check: &'a Check,
    progress: CheckProgress,
    budget: CheckBudget,
    timeout_policy: TimeoutPolicy,
    deferred_cases: &'a [NamedCase],
}

/// A runner, with the last case that it ran and its total CPU time.
struct BatchRunner<'a> {
    runner: Runner<'a>,
    previous: Option<SharedCase>,
    cpu_time: Duration,
}

/// A batch whose worker is killed from outside restarts from its first case, so that static state is reproduced.
pub fn run_batch(
    grader: &Grader,
    artifact: &BuildArtifact,
    checks: &[&Check],
    on_check_done: &dyn Fn(),
) -> Result<BatchResult> {
    let mut result = run_batch_once(grader, artifact, checks, on_check_done);
    for _ in 0..MAX_RETRIES {
        if result.as_ref().is_err_and(|error| error.is::<WorkerKilled>()) {
            tracing::debug!("a worker was killed from outside; restarting its batch");
            result = run_batch_once(grader, artifact, checks, &|| ());
        }
    }
    result
}

fn run_batch_once(
    grader: &Grader,
    artifact: &BuildArtifact,
    checks: &[&Check],
    on_check_done: &dyn Fn(),
) -> Result<BatchResult> {
    let cases = checks.iter().flat_map(|check| grader.suite.cases(check));
    let jvm_profile = JvmProfile::from_cases(cases.map(|named| &named.case));
    let runner = Runner::new(grader.sandbox, artifact, jvm_profile, OutputCaptureMode::Excerpt);
    let mut batch_runner = BatchRunner { runner, previous: None, cpu_time: Duration::ZERO };
    // Advisory checks run last, so that the state they leave cannot affect a scored case.
    let (scored_checks, advisory_checks): (Vec<&Check>, Vec<&Check>) =
        checks.iter().partition(|check| check.is_scored());
    let mut active_checks = Vec::new();
    for checks in [scored_checks, advisory_checks] {
        let mut started_checks = Vec::new();
        for check in checks {
            started_checks.push(batch_runner.start_check(check, grader.suite.cases(check))?);
            on_check_done();
        }
        batch_runner.run_deferred_cases(&mut started_checks)?;
        active_checks.extend(started_checks);
    }
    let (checks, check_progress): (Vec<_>, Vec<_>) =
        active_checks.into_iter().map(|active| (active.check, active.finish_progress())).unzip();
    let mut explainer = Explainer::new(batch_runner.runner.with_new_worker());
    drop(batch_runner.runner);

    let mut results = Vec::new();
    for (check, progress) in checks.iter().zip(&check_progress) {
        let mut result = progress.result.clone();
        let shrink_mode = match result.passed {
            _ if !(check.is_scored() && grader.should_shrink) => ShrinkMode::None,
            0 => ShrinkMode::Shrink,
            _ => ShrinkMode::ShrinkAndConfirm,
        };
        result.failures = explainer.explain_failures(&progress.examples, shrink_mode)?;
        if check.is_scored() && result.failures.iter().all(|failure| failure.after.is_none()) {
            result.remark = find_remark(progress, &check_progress);
        }
        results.push(result);
    }
    Ok(BatchResult { checks: results, cpu_time: batch_runner.cpu_time })
}

fn find_remark(progress: &CheckProgress, all: &[CheckProgress]) -> Option<String> {
    if progress.fails_only_control_cases {
        let kind_name = progress.failed.first()?.get_kind_name();
        return Some(format!(
            "saying that there is no path earns credit only when a like {kind_name} that has one is passed too"
        ));
    }
    let level = all.iter().filter(|other| other.result.group == progress.result.group);
    let in_check = || {
        pattern::find_pattern(&progress.failed, progress.passed.iter())
            .map(|found| format!("in this check, {found}"))
    };
    pattern::find_pattern(&progress.failed, level.flat_map(|other| &other.passed)).or_else(in_check)
}

impl ActiveCheck<'_> {
    /// Counts the cases that did not run as skipped.
    fn finish_progress(self) -> CheckProgress {
        let (check, mut progress) = (self.check, self.progress);
        let result = &mut progress.result;
        let skipped_count = result.cases - result.verdicts.values().sum::<usize>();
        result.verdicts.extend((skipped_count > 0).then_some((Verdict::Skipped, skipped_count)));
        (result.name, result.title, result.group) =
            (check.name.clone(), check.title.clone(), check.spec.group.clone());
        result.passed = result.verdicts.get(&Verdict::Accepted).copied().unwrap_or(0);
        result.near_limit &= check.is_scored();
        progress
    }
}

impl BatchRunner<'_> {
    /// Runs `cases` in order while the check's own budget lasts.
    fn start_check<'a>(&mut self, check: &'a Check, cases: &'a [NamedCase]) -> Result<ActiveCheck<'a>> {
        let mut active = ActiveCheck {
            check,
            progress: CheckProgress::default(),
            budget: CheckBudget::new(&check.spec, cases.len()),
            timeout_policy: if check.is_scored() { TimeoutPolicy::Doubled } else { TimeoutPolicy::Reduced },
            deferred_cases: cases,
        };
        active.progress.result.cases = cases.len();
        while active.budget.has_time()
            && let Some(named) = active.deferred_cases.split_off_first()
        {
            self.run_case_with_control(named, &mut active)?;
        }
        Ok(active)
    }

    /// Runs the deferred cases of scored checks, as far as the batch's budget allows.
    fn run_deferred_cases(&mut self, checks: &mut [ActiveCheck]) -> Result<()> {
        let scored_checks = checks.iter().enumerate().filter(|(_, active)| active.check.is_scored());
        let deferred_cases: Vec<_> = scored_checks
            .flat_map(|(index, active)| active.deferred_cases.iter().map(move |named| (index, named)))
            .collect();
        let case_count = checks.iter().map(|active| active.progress.result.cases).sum();
        let mut budget = BatchBudget::new(case_count, deferred_cases.len());
        for (index, named) in spread_evenly(deferred_cases) {
            if budget.allows_case(&checks[index].budget) {
                budget.record_case(self.run_case_with_control(named, &mut checks[index])?);
            }
        }
        Ok(())
    }

    /// Runs a case and then, if it passed, its control case. Returns the time penalty.
    fn run_case_with_control(&mut self, named: &NamedCase, active: &mut ActiveCheck) -> Result<Duration> {
        let progress = &mut active.progress;
        self.runner.timeout_policy = active.timeout_policy;
        let mut outcome = self.run_case(&named.case, &named.name, false, progress)?;
        if let (None, Some(control_case)) = (&outcome.error, named.case.get_control_case()) {
            outcome = self.run_case(&control_case, &format!("{}-twin", named.name), true, progress)?;
            if outcome.error.is_some() {
                progress.passed.pop();
            }
        }
        active.timeout_policy = self.runner.timeout_policy;
        active.budget.record_case(outcome.error.is_none(), outcome.time_penalty, named.case.get_time_limit());
        *progress.result.verdicts.entry(outcome.get_verdict()).or_default() += 1;
        Ok(outcome.time_penalty)
    }

    fn run_case(
        &mut self,
        case: &SharedCase,
        name: &str,
        is_control_case: bool,
        progress: &mut CheckProgress,
    ) -> Result<CaseOutcome> {
        let outcome = self.runner.run_case_without_stack(case.as_ref())?;
        let previous = self.previous.replace(case.clone());
        self.cpu_time += outcome.cpu_time;
        progress.result.near_limit |= outcome.near_limit;
        let Some(error) = &outcome.error else {
            progress.passed.push(case.clone());
            return Ok(outcome);
        };
        progress.fails_only_control_cases =
            is_control_case && (progress.fails_only_control_cases || progress.failed.is_empty());
        progress.failed.push(case.clone());
        let is_new_kind = progress.examples.iter().all(|example| example.error.verdict != error.verdict);
        if is_new_kind && progress.examples.len() < MAX_KEPT_FAILURES {
            let (name, case, error) = (name.to_owned(), case.clone(), error.clone());
            let outcome = self.runner.resolve_stack(outcome.clone());
            progress.examples.push(FailedCase { name, case, error, outcome, previous });
        }
        Ok(outcome)
    }
}
