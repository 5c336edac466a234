//! `index.html`: the whole class, for staff. It shows the seed.

use super::cohort::{Cohort, list_check_names};
use super::page::{PageAssets, TABLE_ASSETS};
use super::statistics::ScoreDistribution;
use super::{pseudonym, similarity, student, terminal};
use crate::model::results::{CheckResult, Grade, Results, Run, Status, Submission, SuiteKind};
use crate::support::text::{format_score, pluralize, truncate_chars};
use anyhow::Result;
use askama::Template;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_COMMON_FAILURES: usize = 10;

#[derive(Template)]
#[template(path = "report/staff.html")]
struct Page<'a> {
    assets: &'static PageAssets,
    results: &'a Results,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    cohort: Cohort<'a>,
    distribution: Option<ScoreDistribution>,
    /// What differs between the runs that graded this cohort, if anything.
    run_difference: Option<&'static str>,
    flagged_rows: Vec<(&'a Submission, Vec<String>)>,
    common_failures: Vec<CommonFailure<'a>>,
    identical_groups: Vec<Vec<&'a Submission>>,
    /// The names of the scored checks.
    checks: Vec<&'a str>,
}

/// A check and verdict that cost points, with the first submission that had it.
struct CommonFailure<'a> {
    name: String,
    count: usize,
    example: &'a Submission,
    message: String,
}

pub fn render_page(results: &Results) -> Result<Vec<u8>> {
    let sections =
        Cohort::list_cohorts(results).into_iter().map(|cohort| build_section(results, cohort)).collect();
    Ok(Page { assets: &TABLE_ASSETS, results, sections }.render()?.into_bytes())
}

fn build_section<'a>(results: &'a Results, cohort: Cohort<'a>) -> Section<'a> {
    let rows = &cohort.rows;
    let runs: Vec<&Run> =
        results.runs.iter().filter(|run| rows.iter().any(|row| row.run == run.id)).collect();
    let mut flagged_rows: Vec<_> = rows
        .iter()
        .map(|&row| (row, row.list_review_flags()))
        .filter(|(_, flags)| !flags.is_empty())
        .collect();
    // Rows without a final score come first.
    flagged_rows.sort_by_key(|(row, _)| row.final_score.is_some() || row.excused);
    Section {
        distribution: ScoreDistribution::from_submissions(rows),
        run_difference: runs.iter().find_map(|run| run.find_difference(runs[0])),
        flagged_rows,
        common_failures: list_common_failures(rows),
        identical_groups: similarity::list_identical_groups(rows),
        checks: list_check_names(
            rows.iter().flat_map(|row| &row.grade.checks).filter(|check| !check.is_advisory()),
        ),
        cohort,
    }
}

/// The name and message of each failure in the first failing level. Later failures often result from those.
fn list_first_level_failures(grade: &Grade) -> Vec<(String, String)> {
    if grade.status == Status::CompileError {
        return vec![(grade.status.to_string(), grade.problem.clone().unwrap_or_default())];
    }
    let level = grade.find_first_failing_check().map(|first| &first.group);
    let failed_checks =
        grade.checks.iter().filter(|check| check.loses_points() && Some(&check.group) == level);
    let get_message = |check: &CheckResult| {
        check.failures.first().map(terminal::format_failure_message).or(check.remark.clone())
    };
    failed_checks
        .map(|check| (terminal::format_failure_name(check), get_message(check).unwrap_or_default()))
        .collect()
}

fn list_common_failures<'a>(rows: &[&'a Submission]) -> Vec<CommonFailure<'a>> {
    let mut common_failures = BTreeMap::new();
    for &example in rows {
        for (name, message) in list_first_level_failures(&example.grade) {
            let message = truncate_chars(message.lines().next().unwrap_or_default(), 140);
            common_failures
                .entry(name.clone())
                .or_insert(CommonFailure { name, count: 0, example, message })
                .count += 1;
        }
    }
    let mut common_failures: Vec<_> = common_failures.into_values().collect();
    common_failures.sort_by_key(|failure| Reverse(failure.count));
    common_failures.truncate(MAX_COMMON_FAILURES);
    common_failures
}

impl Section<'_> {
    fn has_packaging_faults(&self) -> bool {
        self.cohort.rows.iter().any(|row| row.grade.packaging.is_some())
    }

    /// A student's row of the grid, with `None` for a check that they did not run.
    fn list_check_cells<'r>(&self, row: &'r Submission) -> Vec<Option<&'r CheckResult>> {
        self.checks.iter().map(|name| row.grade.checks.iter().find(|check| check.name == *name)).collect()
    }
}

fn compute_percentage(check: &CheckResult) -> f64 {
    (100.0 * check.score / check.max_score).round()
}

/// A submission's flags, adjustments, earlier attempts and intake notes.
fn list_row_notes(row: &Submission) -> Vec<String> {
    let flags = [(row.is_late(), "late"), (row.state.resubmitted, "resubmitted")];
    let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.to_owned());
    let earlier = row
        .list_reported_attempts()
        .into_iter()
        .map(|attempt| format!("earlier: {}", student::format_attempt_score(attempt)));
    flags
        .chain(row.adjustments.iter().cloned())
        .chain(earlier)
        .chain(row.grade.packaging.iter().flat_map(|packaging| packaging.faults.clone()))
        .chain(row.grade.notes.iter().cloned())
        .collect()
}

fn get_suite_name(run: &Run) -> &'static str {
    match run.suite {
        SuiteKind::All => "every check",
        SuiteKind::Quick => "quick checks",
        SuiteKind::Checks => "chosen checks",
        SuiteKind::Cases => "given cases",
    }
}
