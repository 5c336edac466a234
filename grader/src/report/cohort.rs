//! Groups submissions for the class reports.

use crate::model::results::{CheckResult, Results, Submission};
use std::collections::{BTreeMap, HashSet};

/// Returns the distinct names of `checks`, in order of first appearance.
pub fn list_check_names<'a>(checks: impl Iterator<Item = &'a CheckResult>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    checks.map(|check| check.name.as_str()).filter(|name| seen.insert(*name)).collect()
}

/// Submissions whose scores are comparable.
pub struct Cohort<'a> {
    pub assignment: &'a str,
    pub is_partial: bool,
    pub rows: Vec<&'a Submission>,
}

impl<'a> Cohort<'a> {
    /// Cohorts with full results come first.
    pub fn list_cohorts(results: &'a Results) -> Vec<Self> {
        let mut cohorts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in &results.submissions {
            cohorts.entry((results.is_partial(row), row.assignment.as_str())).or_default().push(row);
        }
        cohorts
            .into_iter()
            .map(|((is_partial, assignment), rows)| Self { assignment, is_partial, rows })
            .collect()
    }

    pub fn format_title(&self) -> String {
        format!("{}{}", self.assignment, if self.is_partial { " (partial scores)" } else { "" })
    }
}
