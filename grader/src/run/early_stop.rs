//! Derives reduced limits for a submission that has exceeded a full one, from the cases that it has answered.
//! Code that never exceeds a full limit is never given a reduced one.

use super::stack::split_frame;
use crate::protocol::{Writer, tag};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// The step budget, as a multiple of the most steps that an answered case of at most the same size took.
const STEP_MARGIN: f64 = 16.0;
/// The lower bound of a step budget, and its increase per unit of case size.
const MIN_STEP_BUDGET: f64 = 20_000.0;
const MIN_STEPS_PER_ITEM: f64 = 1000.0;
/// Step counts are extrapolated to a larger size with this exponent.
const GROWTH_EXPONENT: i32 = 3;
/// The reduced CPU limit, as a multiple of the largest fraction of its limit that an answered case used.
const CPU_MARGIN: f64 = 32.0;
const MIN_CPU_FRACTION: f64 = 0.1;
const MIN_CPU_SAMPLE_COUNT: usize = 20;
const MAX_SUSPECT_FUNCTIONS: usize = 256;

#[derive(Clone, Default)]
pub struct EarlyStopPolicy {
    has_exceeded_limit: bool,
    /// The functions that were running when a full limit was exceeded.
    suspect_functions: BTreeSet<String>,
    /// The largest step count of an answered case, by case size. 0 where the worker counts no steps.
    max_steps_by_size: BTreeMap<usize, u64>,
    max_cpu_fraction: f64,
    answer_count: usize,
}

impl EarlyStopPolicy {
    /// `cpu_fraction` is the case's CPU time divided by its limit.
    pub fn record_answer(&mut self, case_size: usize, step_count: u64, cpu_fraction: f64) {
        let max_steps = self.max_steps_by_size.entry(case_size).or_default();
        *max_steps = step_count.max(*max_steps);
        self.max_cpu_fraction = self.max_cpu_fraction.max(cpu_fraction);
        self.answer_count += 1;
    }

    pub fn record_exceeded_limit(&mut self, raw_stack: &str) {
        self.has_exceeded_limit = true;
        let functions = raw_stack.lines().filter_map(|frame| split_frame(frame).1);
        let free_count = MAX_SUSPECT_FUNCTIONS.saturating_sub(self.suspect_functions.len());
        self.suspect_functions.extend(functions.take(free_count).map(str::to_owned));
    }

    /// Depends only on step counts, and so is the same on every machine.
    fn compute_step_budget(&self, case_size: usize, time_factor: f64) -> f64 {
        let size = case_size as f64;
        let min_budget = MIN_STEP_BUDGET + MIN_STEPS_PER_ITEM * size;
        let nearest =
            self.max_steps_by_size.range(case_size..).next().or(self.max_steps_by_size.last_key_value());
        let expected_steps = nearest.map_or(0.0, |(&nearest_size, _)| {
            let max_steps = self.max_steps_by_size.range(..=nearest_size).map(|(_, &steps)| steps).max();
            let size_ratio = (size / nearest_size.max(1) as f64).max(1.0);
            max_steps.unwrap_or(0) as f64 * size_ratio.powi(GROWTH_EXPONENT)
        });
        // A `time_factor` below 1 describes a fast machine, on which code takes no fewer steps.
        min_budget.max(STEP_MARGIN * expected_steps) * time_factor.max(1.0)
    }

    /// The frame that sets the step budget of the next case. `None` until a full limit has been exceeded.
    pub fn create_budget_request(&self, case_size: usize, time_factor: f64) -> Option<Vec<u8>> {
        if self.suspect_functions.is_empty() {
            return None;
        }
        // Before the first answer, a callee of a suspect function may be a precomputation of any length.
        let matches_innermost_only = self.answer_count == 0;
        let mut request = Writer::new(tag::STEP_BUDGET);
        request
            .write_f64(self.compute_step_budget(case_size, time_factor))
            .write_i32(matches_innermost_only.into());
        request.write_length(self.suspect_functions.len());
        self.suspect_functions.iter().for_each(|name| _ = request.write_bytes(name));
        Some(request.finish())
    }

    /// The CPU time after which a worker that counts no steps is stopped, if that is below `time_limit`.
    pub fn compute_reduced_timeout(&self, case_size: usize, time_limit: Duration) -> Option<Duration> {
        let fraction = MIN_CPU_FRACTION.max(CPU_MARGIN * self.max_cpu_fraction);
        let is_calibrated = self.answer_count >= MIN_CPU_SAMPLE_COUNT
            && self.max_steps_by_size.range(case_size..).next().is_some();
        (self.has_exceeded_limit && is_calibrated && fraction < 1.0).then(|| time_limit.mul_f64(fraction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(1);

    fn create_calibrated_policy() -> EarlyStopPolicy {
        let mut policy = EarlyStopPolicy::default();
        (0..MIN_CPU_SAMPLE_COUNT).for_each(|_| policy.record_answer(10, 1_000_000, 0.001));
        policy
    }

    #[test]
    fn limits_are_reduced_only_after_a_full_limit_was_exceeded() {
        let mut policy = create_calibrated_policy();
        assert_eq!(
            (policy.create_budget_request(10, 1.0), policy.compute_reduced_timeout(10, LIMIT)),
            (None, None)
        );
        policy.record_exceeded_limit("A.java:3 in A.search");
        assert!(policy.create_budget_request(10, 1.0).is_some());
        assert_eq!(policy.compute_reduced_timeout(10, LIMIT), Some(LIMIT / 10));
    }

    #[test]
    fn the_cpu_limit_is_not_reduced_for_a_larger_case_or_for_slow_code() {
        let mut policy = create_calibrated_policy();
        policy.record_exceeded_limit("");
        assert_eq!(policy.compute_reduced_timeout(11, LIMIT), None);
        policy.record_answer(10, 0, 0.05);
        assert_eq!(policy.compute_reduced_timeout(10, LIMIT), None);
    }

    #[test]
    fn the_step_budget_grows_with_answered_steps_case_size_and_time_factor() {
        let policy = create_calibrated_policy();
        let budgets = [(5, 1.0), (10, 0.5), (20, 1.0), (10, 3.0)]
            .map(|(size, time_factor)| policy.compute_step_budget(size, time_factor));
        assert_eq!(budgets, [1.0, 1.0, 8.0, 3.0].map(|ratio| ratio * STEP_MARGIN * 1e6));
    }
}
