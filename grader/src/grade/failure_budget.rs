//! Decides which cases are skipped after failures that carry a time penalty. Only verdicts are used, never measurements.
//!
//! A check runs in order while its [`CheckBudget`] lasts, and defers its other cases. The deferred cases of all checks
//! then run in an evenly spread order, until the [`BatchBudget`] shows that the fault is not a rare one.

use crate::assignment::CheckSpec;
use std::time::Duration;

/// A solver that fails on at most this fraction of a batch's cases is meant to lose no other case.
const RARE_FAULT_FRACTION: f64 = 0.05;
/// The same as a count, for a batch with few cases.
const MIN_RARE_FAULT_COUNT: f64 = 10.0;
/// Failures that are allowed above the expected number, for sampling error.
const SAMPLING_TOLERANCE: f64 = 6.0;
/// A case without a penalty adds its time limit, divided by this, to its check's budget.
const REFUND_DIVISOR: u32 = 10;
/// With 3 failures in a row per point, the chance to skip passes that are worth 2 points is about e⁻⁶.
const SAMPLES_PER_POINT: f64 = 3.0;
const MIN_SAMPLE_COUNT: usize = 4;

pub struct CheckBudget {
    available_time: Duration,
    used_time: Duration,
    /// The penalised failures after which a check that has passed nothing is abandoned.
    remaining_samples: usize,
    has_passed_case: bool,
}

impl CheckBudget {
    pub fn new(spec: &CheckSpec, case_count: usize) -> Self {
        let sample_count = ((SAMPLES_PER_POINT * spec.points).ceil() as usize).min(case_count / 3);
        Self {
            available_time: spec.failure_time_budget,
            used_time: Duration::ZERO,
            remaining_samples: sample_count.max(MIN_SAMPLE_COUNT),
            has_passed_case: false,
        }
    }

    pub fn record_case(&mut self, is_passed: bool, time_penalty: Duration, time_limit: Duration) {
        self.has_passed_case |= is_passed;
        if time_penalty.is_zero() {
            self.available_time += time_limit / REFUND_DIVISOR;
        } else {
            self.used_time += time_penalty;
            self.remaining_samples = self.remaining_samples.saturating_sub(1);
        }
    }

    pub fn has_time(&self) -> bool {
        self.used_time.is_zero() || self.used_time < self.available_time
    }

    fn is_abandoned(&self) -> bool {
        !self.has_passed_case && self.remaining_samples == 0
    }
}

pub struct BatchBudget {
    /// Twice the failure rate among the deferred cases that a rare fault can have.
    allowed_failure_rate: f64,
    remaining_failures: f64,
}

impl BatchBudget {
    pub fn new(case_count: usize, deferred_count: usize) -> Self {
        let rare_fault_count = (RARE_FAULT_FRACTION * case_count as f64).max(MIN_RARE_FAULT_COUNT);
        Self {
            allowed_failure_rate: 2.0 * rare_fault_count / deferred_count.max(1) as f64,
            remaining_failures: SAMPLING_TOLERANCE,
        }
    }

    /// Whether a deferred case of the check with `check_budget` runs.
    pub fn allows_case(&self, check_budget: &CheckBudget) -> bool {
        check_budget.has_time() || (self.remaining_failures > 0.0 && !check_budget.is_abandoned())
    }

    pub fn record_case(&mut self, time_penalty: Duration) {
        self.remaining_failures += self.allowed_failure_rate - f64::from(!time_penalty.is_zero());
    }
}

/// Reorders `items` so that every prefix samples the original order evenly (Fibonacci hashing).
pub fn spread_evenly<T>(items: Vec<T>) -> Vec<T> {
    let mut indexed: Vec<_> = (1u64..).zip(items).collect();
    indexed.sort_by_key(|(index, _)| index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    indexed.into_iter().map(|(_, item)| item).collect()
}
