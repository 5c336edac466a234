//! A student's own page. It holds nothing about anyone else, nor the seed or the settings.

use super::figure::{Figure, build_bounded_view};
use super::page::{BASE_ASSETS, PageAssets, VIEWER_ASSETS};
use super::{pseudonym, terminal};
use crate::assignment::Registry;
use crate::model::results::{
    Attempt, CheckResult, FailureRecord, Results, Run, SavedCase, Status, Submission,
};
use crate::support::console::TextStyle;
use crate::support::text::{format_score, sanitize_file_name};
use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const DIRECTORY_NAME: &str = "students";

/// The path of a student's page, relative to the output directory.
pub fn get_page_path(submission: &Submission) -> String {
    format!(
        "{DIRECTORY_NAME}/{}-{}.html",
        sanitize_file_name(&submission.student.id),
        sanitize_file_name(&submission.assignment)
    )
}

#[derive(Template)]
#[template(path = "report/student.html")]
struct Page<'a> {
    assets: &'static PageAssets,
    row: &'a Submission,
    is_partial: bool,
    pseudonym: Option<String>,
    failed_checks: Vec<FailedCheckView<'a>>,
}

/// A failing check.
struct FailedCheckView<'a> {
    check: &'a CheckResult,
    starts_open: bool,
    examples: Vec<(&'a FailureRecord, Figure<'a>)>,
}

pub fn render_page(results: &Results, row: &Submission, registry: &Registry) -> Result<Vec<u8>> {
    let run = results.get_run(row);
    // Scored checks come before advisory ones.
    let mut failing: Vec<_> = row.grade.checks.iter().filter(|check| check.has_failures()).collect();
    failing.sort_by_key(|check| check.is_advisory());
    let mut failed_checks = Vec::new();
    for (index, check) in failing.into_iter().enumerate() {
        let examples = check
            .failures
            .iter()
            .map(|failure| (failure, build_figure(row, failure, run, registry)))
            .collect();
        failed_checks.push(FailedCheckView {
            check,
            starts_open: index < terminal::MAX_DETAILED_CHECKS,
            examples,
        });
    }
    let has_view =
        failed_checks.iter().flat_map(|failed| &failed.examples).any(|(_, figure)| figure.view.is_some());
    let has_pseudonym = !results.public_names && row.grade.score.is_some();
    let page = Page {
        assets: if has_view { &VIEWER_ASSETS } else { &BASE_ASSETS },
        row,
        is_partial: results.is_partial(row),
        pseudonym: has_pseudonym
            .then(|| pseudonym::generate_pseudonym(&results.pseudonym_key, &row.student.id)),
        failed_checks,
    };
    Ok(page.render()?.into_bytes())
}

fn build_figure<'a>(
    row: &Submission,
    failure: &'a FailureRecord,
    run: Option<&Run>,
    registry: &Registry,
) -> Figure<'a> {
    let build_view = || {
        let dat = failure.saved.input.as_ref()?.as_bytes();
        let cases = registry
            .find_recorded_assignment(&row.assignment, run)
            .ok()?
            .read_cases(dat, &run?.settings)
            .ok()?;
        build_bounded_view(cases.first()?.as_ref(), &failure.answer)
    };
    Figure::new(build_view(), &failure.picture, Some(&failure.output))
}

impl Page<'_> {
    fn get_display_name(&self) -> &str {
        self.row.student.name.as_ref().unwrap_or(&self.row.student.id)
    }

    /// Omits the reasons, which are internal to staff and may name other students.
    fn format_adjustments(&self) -> String {
        let actions = self.row.adjustments.iter().filter_map(|text| text.split(": ").next());
        actions.collect::<Vec<_>>().join(", then ")
    }

    /// For an internal error, only the first line: the rest describes the grading machine.
    fn get_visible_problem(&self) -> Option<&str> {
        let problem = self.row.grade.problem.as_deref()?;
        if self.row.grade.status == Status::NotGraded { problem.lines().next() } else { Some(problem) }
    }

    fn iter_levels(&self) -> impl Iterator<Item = &[CheckResult]> {
        self.row.grade.checks.chunk_by(|previous, next| previous.group == next.group)
    }

    fn is_first_failing(&self, level: &[CheckResult]) -> bool {
        self.row.grade.find_first_failing_check().is_some_and(|first| first.group == level[0].group)
    }
}

/// The status symbol of the level's worst check.
fn get_level_symbol(level: &[CheckResult]) -> (TextStyle, char) {
    let worst = level.iter().max_by_key(|check| (check.loses_points(), check.has_failures()));
    terminal::get_status_symbol(worst.unwrap_or(&level[0]))
}

fn format_level_points(checks: &[CheckResult]) -> String {
    let sum_values = |get_value: fn(&CheckResult) -> f64| checks.iter().map(get_value).sum();
    terminal::format_score_fraction(sum_values(|check| check.score), sum_values(|check| check.max_score))
}

/// The case file as a `data:` URL, or `None` if it is too large to be stored inline.
fn build_download_url(case: &SavedCase) -> Option<String> {
    Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(case.input.as_ref()?)))
}

/// The score of `attempt`, or its status if it has none.
pub fn format_attempt_score(attempt: &Attempt) -> String {
    attempt.grade.score.map_or(attempt.grade.status.to_string(), format_score)
}
