//! `expect.toml`: the grade that a sample submission must get.

use crate::model::results::{Grade, Status, Verdict};
use crate::suite::names_check;
use crate::support::text::{format_list, format_score};
use serde::Deserialize;
use std::path::PathBuf;

/// A sample with no `score` is incorrect, and must lose points.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    #[serde(default, rename = "about")]
    _description: String,
    /// A sibling directory that supplies the files that the sample lacks.
    #[serde(rename = "base")]
    pub base_directory: Option<PathBuf>,
    status: Option<Status>,
    score: Option<f64>,
    /// The exact score of the repaired copy, before the packaging penalty.
    repaired_score: Option<f64>,
    #[serde(rename = "at_most")]
    max_score: Option<f64>,
    /// Checks or levels that must each lose points.
    #[serde(default, rename = "fails")]
    required_failures: Vec<String>,
    /// If given, the only other checks or levels that may lose points.
    #[serde(rename = "may_fail")]
    allowed_failures: Option<Vec<String>>,
    /// One of these must occur in the checks of `required_failures`.
    #[serde(default)]
    verdicts: Vec<Verdict>,
}

fn matches_any_prefix(prefixes: &[String], check_name: &str) -> bool {
    prefixes.iter().any(|prefix| names_check(prefix, check_name))
}

impl Expectation {
    /// Returns a message for each condition that `grade` violates.
    pub fn list_violations(&self, grade: &Grade) -> Vec<String> {
        if grade.status != self.status.unwrap_or(Status::Graded) {
            return vec![format!("is {}: {}", grade.status, grade.problem.as_deref().unwrap_or_default())];
        }
        let mut violations = Vec::new();
        let score = grade.score.unwrap_or(0.0);
        let is_in_range = self.score.map_or(score < grade.max_score, |expected| score == expected)
            && self.max_score.is_none_or(|max_score| score <= max_score);
        if !is_in_range {
            violations.push(format!("scores {}", format_score(score)));
        }
        if self.repaired_score.is_some() && self.repaired_score != grade.get_repaired_score() {
            violations.push(grade.packaging.as_ref().map_or("has no packaging fault".into(), |packaging| {
                format!("its repaired copy gets {}", packaging.format_repaired_result())
            }));
        }
        let mut failed_checks: Vec<_> = grade.checks.iter().filter(|check| check.loses_points()).collect();
        for prefix in &self.required_failures {
            if !failed_checks.iter().any(|check| names_check(prefix, &check.name)) {
                violations.push(format!("loses nothing in {prefix}"));
            }
        }
        let is_required = |check_name: &str| matches_any_prefix(&self.required_failures, check_name);
        if let Some(allowed_failures) = &self.allowed_failures {
            let unexpected_checks = (failed_checks.iter()).filter(|check| {
                !is_required(&check.name) && !matches_any_prefix(allowed_failures, &check.name)
            });
            violations.extend(unexpected_checks.map(|check| format!("also loses points in {}", check.name)));
        }
        failed_checks.retain(|check| self.required_failures.is_empty() || is_required(&check.name));
        let has_verdict = |verdict| failed_checks.iter().any(|check| check.verdicts.contains_key(verdict));
        if !self.verdicts.is_empty() && !self.verdicts.iter().any(has_verdict) {
            violations.push(format!(
                "gets no {}, but {}",
                format_list(&self.verdicts, 9),
                format_list(failed_checks.iter().map(|check| check.format_failed_verdicts()), 3)
            ));
        }
        violations
    }
}
