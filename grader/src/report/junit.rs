//! `junit.xml`: a suite for each submission, and a test for each check.

use super::terminal;
use crate::model::results::{CheckResult, Results, Status, Submission};
use crate::support::text::{escape_control_chars, escape_multiline, format_score};
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::time::Duration;

pub fn render_junit(results: &Results) -> Result<Vec<u8>> {
    let mut report = Report::new("grader");
    report.add_test_suites(
        results.submissions.iter().map(|row| build_test_suite(row, results.is_partial(row))),
    );
    let mut bytes = Vec::new();
    report.serialize(&mut bytes)?;
    Ok(bytes)
}

fn build_test_suite(row: &Submission, is_partial: bool) -> TestSuite {
    let grade = &row.grade;
    let name = escape_control_chars(&format!(
        "{} ({}{})",
        row.student.id,
        row.assignment,
        if is_partial { ", partial" } else { "" }
    ));
    let mut suite = TestSuite::new(&name);
    suite.set_time(Duration::try_from_secs_f64(grade.solving_seconds).unwrap_or_default());
    suite.add_property(("status", grade.status.to_string().as_str()));
    for (property, value) in
        [("score", grade.score), ("final_score", row.final_score), ("max_score", Some(grade.max_score))]
    {
        suite.add_properties(value.map(|value| quick_junit::Property::new(property, format_score(value))));
    }
    let mut add_test = |test: &str, status| {
        let mut case = TestCase::new(escape_control_chars(test), status);
        case.set_classname(&name);
        suite.add_test_case(case);
    };
    if let Some(problem) = &grade.problem {
        let kind = if grade.status == Status::CompileError {
            NonSuccessKind::Failure
        } else {
            NonSuccessKind::Error
        };
        let mut status = TestCaseStatus::non_success(kind);
        status.set_type(grade.status.to_string()).set_message(terminal::get_problem_heading(grade.status));
        status.set_description(escape_multiline(problem));
        add_test("submission", status);
    }
    grade.checks.iter().for_each(|check| add_test(&check.name, get_test_status(check)));
    suite
}

/// An advisory check has no points, so its failure is reported as skipped and does not fail a CI build.
fn get_test_status(check: &CheckResult) -> TestCaseStatus {
    let mut status = match (check.has_failures(), check.is_advisory()) {
        (false, _) => return TestCaseStatus::success(),
        (true, true) => TestCaseStatus::skipped(),
        (true, false) => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let mut lines = Vec::new();
    if let Some(first) = check.failures.first() {
        status.set_type(first.verdict.to_string());
        lines.extend([
            format!("{}, saved as {}:", first.label, first.saved.get_path()),
            first.picture.clone(),
            terminal::format_failure_message(first),
        ]);
    }
    lines.extend(check.remark.clone());
    status.set_message(format!(
        "{} passed: {}",
        terminal::format_pass_count(check),
        terminal::format_points(check)
    ));
    status.set_description(escape_multiline(&lines.join("\n")));
    status
}
