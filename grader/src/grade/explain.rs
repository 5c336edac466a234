//! Shrinks a failing case by running the student's code again, and records it.

use crate::assignment::{Case, CaseError, SharedCase};
use crate::model::results::{FailureRecord, SavedCase};
use crate::run::{CaseOutcome, Runner};
use crate::support::text::compute_hash_hex;
use anyhow::Result;
use serde_json::Value;
use std::time::Duration;

/// For one failure.
const MAX_SHRINK_RUNS: usize = 1500;
/// Per batch. A rerun costs its CPU time or its time penalty, whichever is greater.
const SHRINK_TIME_BUDGET: Duration = Duration::from_secs(3);
/// A failure that costs more is one of efficiency, which a smaller case would not show.
const MAX_RERUN_TIME: Duration = Duration::from_millis(400);
/// Longer inputs are kept out of `results.json`.
const MAX_INLINE_INPUT_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub struct FailedCase {
    pub name: String,
    pub case: SharedCase,
    pub error: CaseError,
    pub outcome: CaseOutcome,
    /// The case that the worker ran just before.
    pub previous: Option<SharedCase>,
}

/// How a check's first failure is reduced.
#[derive(Clone, Copy, PartialEq)]
pub enum ShrinkMode {
    None,
    /// Used when no case passed. Skips the rerun in a new process once one failure has been reproduced in isolation.
    Shrink,
    ShrinkAndConfirm,
}

pub struct Explainer<'a> {
    runner: Runner<'a>,
    remaining_time: Duration,
    last_failed_in_isolation: bool,
}

impl<'a> Explainer<'a> {
    pub fn new(runner: Runner<'a>) -> Self {
        Self { runner, remaining_time: SHRINK_TIME_BUDGET, last_failed_in_isolation: false }
    }

    /// The records of a check's failures, the first of them shrunk.
    pub fn explain_failures(
        &mut self,
        examples: &[FailedCase],
        shrink_mode: ShrinkMode,
    ) -> Result<Vec<FailureRecord>> {
        let Some((first, others)) = examples.split_first() else { return Ok(Vec::new()) };
        let is_within_budget =
            first.outcome.time_penalty.max(first.outcome.cpu_time) <= MAX_RERUN_TIME.min(self.remaining_time);
        let mut failures = vec![match shrink_mode != ShrinkMode::None
            && is_within_budget
            && !self.runner.has_load_failure()
        {
            true => self.find_reproducible_failure(first, shrink_mode)?,
            false => first.to_record(),
        }];
        let small_others =
            others.iter().filter(|other| other.case.get_request().len() < 2 * MAX_INLINE_INPUT_BYTES);
        failures.extend(small_others.map(FailedCase::to_record));
        Ok(failures)
    }

    fn find_reproducible_failure(
        &mut self,
        original: &FailedCase,
        shrink_mode: ShrinkMode,
    ) -> Result<FailureRecord> {
        let shrunk = self.shrink_failure(original)?;
        if shrink_mode == ShrinkMode::Shrink && self.last_failed_in_isolation {
            return Ok(shrunk.as_ref().unwrap_or(original).to_record());
        }
        // The reported case must also fail in a new process, as it must under `grader replay`.
        for candidate in shrunk.iter().chain([original]) {
            self.last_failed_in_isolation = self.run_in_new_worker(None, candidate)?.is_some();
            if self.last_failed_in_isolation {
                return Ok(candidate.to_record());
            }
        }
        for earlier in [&original.case].into_iter().chain(&original.previous) {
            if let Some(again) = self.run_in_new_worker(Some(earlier), original)? {
                let mut failure = again.to_record();
                failure.message += ". This case passes when it runs alone and fails after another: \
                                    something, such as a static field, keeps its value from one call to the next";
                return Ok(FailureRecord { after: Some(save_case(earlier.as_ref())), ..failure });
            }
        }
        let mut failure = original.to_record();
        failure.message += ". This case passes when it runs alone, so the failure depends on earlier cases \
                            (a static field that keeps its value?) or on chance";
        Ok(failure)
    }

    fn shrink_failure(&mut self, original: &FailedCase) -> Result<Option<FailedCase>> {
        let mut smallest: Option<FailedCase> = None;
        let mut runs = 0..MAX_SHRINK_RUNS;
        'smaller: loop {
            let case = smallest.as_ref().unwrap_or(original).case.clone();
            for (candidate, _) in case.generate_shrink_candidates().zip(&mut runs) {
                if self.remaining_time.is_zero() {
                    break;
                }
                if let Some(failed) = self.reproduce_failure(candidate, original)? {
                    smallest = Some(FailedCase { name: format!("{}-shrunk", original.name), ..failed });
                    continue 'smaller;
                }
            }
            return Ok(smallest);
        }
    }

    fn run_in_new_worker(
        &mut self,
        earlier: Option<&SharedCase>,
        failed: &FailedCase,
    ) -> Result<Option<FailedCase>> {
        self.runner = self.runner.with_new_worker();
        if let Some(earlier) = earlier {
            self.run_case(earlier)?;
        }
        let outcome = self.run_case(&failed.case)?;
        Ok(outcome.error.clone().map(|error| FailedCase { error, outcome, ..failed.clone() }))
    }

    /// The same verdict at the same location counts as the same failure. At a limit, the location is arbitrary.
    fn reproduce_failure(&mut self, case: SharedCase, original: &FailedCase) -> Result<Option<FailedCase>> {
        let outcome = self.run_case(&case)?;
        let error = outcome.error.clone().filter(|error| {
            error.verdict == original.error.verdict
                && (outcome.is_limit_exceeded() || outcome.get_location() == original.outcome.get_location())
        });
        Ok(error.map(|error| FailedCase { case, error, outcome, ..original.clone() }))
    }

    fn run_case(&mut self, case: &SharedCase) -> Result<CaseOutcome> {
        let outcome = self.runner.run_case(case.as_ref())?;
        self.remaining_time = self.remaining_time.saturating_sub(outcome.time_penalty.max(outcome.cpu_time));
        Ok(outcome)
    }
}

impl FailedCase {
    fn to_record(&self) -> FailureRecord {
        build_failure_record(&self.name, self.case.as_ref(), &self.error, &self.outcome)
    }
}

pub fn build_failure_record(
    name: &str,
    case: &dyn Case,
    error: &CaseError,
    outcome: &CaseOutcome,
) -> FailureRecord {
    FailureRecord {
        case: name.to_owned(),
        verdict: error.verdict,
        message: error.message.clone(),
        label: case.format_label(),
        picture: case.render_text(),
        saved: save_case(case),
        answer: outcome.answer.as_ref().map_or(Value::Null, |answer| case.decode_answer(answer)),
        expected: case.get_expected_answer(),
        output: outcome.output.clone(),
        location: outcome.get_location().map(str::to_owned),
        stack: outcome.stack.clone(),
        after: None,
    }
}

/// The file is named by its content, so that a class shares one file per case.
fn save_case(case: &dyn Case) -> SavedCase {
    let text = case.to_dat();
    let file = format!(
        "{}-{}.dat",
        case.get_kind_name().replace(' ', "-"),
        &compute_hash_hex(text.as_bytes())[..10]
    );
    match text.len() {
        ..=MAX_INLINE_INPUT_BYTES => SavedCase { file, input: Some(text), large_input: None },
        _ => SavedCase { file, input: None, large_input: Some(text) },
    }
}
