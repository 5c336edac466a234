//! Terminal output of results, and the formatting that other reports share with it.

use super::similarity;
use super::statistics::ScoreDistribution;
use crate::model::results::{
    CheckResult, FailureRecord, Grade, PackagingResult, Status, Submission, Verdict,
};
use crate::run::CaseOutcome;
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::table::Alignment::{Left, Right};
use crate::support::table::Table;
use crate::support::text::{format_list, format_score, pluralize, quote_shell_word, truncate_chars};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// Later failures often result from the first ones, and would scroll them out of view.
pub const MAX_DETAILED_CHECKS: usize = 3;
const MAX_OUTPUT_LINES: usize = 6;

/// Writes one submission in the format of the course's `ComputeScores`. `output_directory` holds its saved cases.
pub fn write_submission(
    buffer: &mut ConsoleBuffer,
    submission: &Submission,
    output_directory: &Path,
    submission_path: &Path,
    assignment_option: &str,
) {
    let grade = &submission.grade;
    for message in iter_messages(grade) {
        buffer.push_line(TextStyle::Warning, format!("note: {message}"));
    }
    if let Some(text) = &grade.problem {
        write_problem(buffer, grade.status, text);
    }
    let mut shown_files = HashSet::new();
    let mut detailed_count = 0;
    let headlines = build_headline_table(&grade.checks);
    for (check, (style, headline)) in grade.checks.iter().zip(headlines.format_rows()) {
        buffer.push_line(TextStyle::Plain, format!("Test case name: {}", check.name));
        buffer.push_line(style, headline);
        if let Some(first) = check.failures.first() {
            let is_detailed = !check.is_advisory()
                && detailed_count < MAX_DETAILED_CHECKS
                && shown_files.insert(&first.saved.file);
            detailed_count += usize::from(is_detailed);
            if is_detailed {
                write_failure(buffer, first, "smallest failing", MAX_OUTPUT_LINES);
            } else {
                buffer.push_line(
                    TextStyle::Plain,
                    format!("    {}: {}", first.label, truncate_chars(&format_failure_message(first), 300)),
                );
            }
        }
        if let Some(remark) = &check.remark {
            buffer.push_line(TextStyle::Plain, format!("    {remark}"));
        }
        if let Some(first) = check.failures.first() {
            buffer.push_line(
                TextStyle::Dim,
                format!(
                    "    run it again: {}{assignment_option}",
                    format_replay_command(first, output_directory, submission_path)
                ),
            );
        }
    }
    buffer.push_blank_line();
    if let Some(first) = grade.find_first_failing_check().filter(|check| !check.group.is_empty()) {
        buffer.push_line(
            TextStyle::Bold,
            format!(
                "Start with {}: it is the earliest that fails, and later levels may rest on it.",
                first.group
            ),
        );
    }
}

/// The packaging faults, notes, warnings and import findings that are shown to the student.
pub fn iter_messages(grade: &Grade) -> impl Iterator<Item = String> {
    let packaging_notes = grade.get_applied_packaging().into_iter().flat_map(PackagingResult::list_notes);
    packaging_notes.chain(grade.notes.iter().chain(&grade.warnings).chain(&grade.findings).cloned())
}

/// Writes the reason why no case ran.
pub fn write_problem(buffer: &mut ConsoleBuffer, status: Status, text: &str) {
    buffer.push_line(TextStyle::Error, format!("{}:", get_problem_heading(status)));
    buffer.push_block("  ", text);
}

pub fn get_problem_heading(status: Status) -> &'static str {
    match status {
        Status::CompileError => "Your code does not compile",
        _ => "This could not be graded, which is not a score of 0",
    }
}

/// "8.0 of 10.0", or "advisory".
pub fn format_points(check: &CheckResult) -> String {
    if check.is_advisory() { "advisory".into() } else { format_score_fraction(check.score, check.max_score) }
}

pub fn format_score_fraction(score: f64, max_score: f64) -> String {
    format!("{} of {}", format_score(score), format_score(max_score))
}

/// "212/300", or an empty string for a check with no cases.
pub fn format_pass_count(check: &CheckResult) -> String {
    if check.cases > 0 { format!("{}/{}", check.passed, check.cases) } else { String::new() }
}

/// The style of a check's result, and a symbol that conveys it without colour.
pub fn get_status_symbol(check: &CheckResult) -> (TextStyle, char) {
    match (check.has_failures(), check.is_advisory()) {
        (false, _) => (TextStyle::Success, '✓'),
        (true, false) => (TextStyle::Error, '✗'),
        (true, true) => (TextStyle::Warning, '!'),
    }
}

/// One row per check: its title, pass count, points and failed verdicts.
fn build_headline_table(checks: &[CheckResult]) -> Table<4> {
    let mut table = Table::new([Left, Right, Left, Left]).with_indent(2);
    for check in checks {
        let (style, symbol) = get_status_symbol(check);
        let title = format!("{symbol} {}", check.title);
        let verdicts = if check.passed < check.cases {
            format!("({})", check.format_failed_verdicts())
        } else {
            String::new()
        };
        table.push_row(style, [&title, &format_pass_count(check), &format_points(check), &verdicts]);
    }
    table
}

/// The failure message, prefixed with its source location if it has one.
pub fn format_failure_message(failure: &FailureRecord) -> String {
    prefix_location(failure.location.as_deref(), &failure.message)
}

fn prefix_location(location: Option<&str>, message: &str) -> String {
    location.map_or(message.into(), |location| format!("{location}: {message}"))
}

/// The style, symbol and message of the verdict on one case.
pub fn format_verdict(outcome: &CaseOutcome) -> (TextStyle, char, String) {
    match &outcome.error {
        None => (TextStyle::Success, '✓', Verdict::Accepted.to_string()),
        Some(error) => (
            TextStyle::Error,
            '✗',
            format!("{}: {}", error.verdict, prefix_location(outcome.get_location(), &error.message)),
        ),
    }
}

pub fn write_failure(
    buffer: &mut ConsoleBuffer,
    failure: &FailureRecord,
    heading: &str,
    max_output_lines: usize,
) {
    buffer.push_line(TextStyle::Plain, format!("    {heading} {}:", failure.label));
    buffer.push_block("      ", &failure.picture);
    buffer.push_line(TextStyle::Bold, format!("    {}", format_failure_message(failure)));
    write_call_stack(buffer, &failure.stack);
    write_captured_output(buffer, &failure.output, max_output_lines);
}

/// One line per frame. Empty for a single frame, which is the location that precedes the message.
pub fn format_call_stack(stack: &[String]) -> String {
    match stack {
        [innermost, callers @ ..] if !callers.is_empty() => {
            format!("at {innermost}\ncalled from {}", callers.join("\ncalled from "))
        }
        _ => String::new(),
    }
}

pub fn write_call_stack(buffer: &mut ConsoleBuffer, stack: &[String]) {
    format_call_stack(stack)
        .lines()
        .for_each(|line| buffer.push_line(TextStyle::Plain, format!("      {line}")));
}

pub fn write_captured_output(buffer: &mut ConsoleBuffer, output: &str, max_lines: usize) {
    let lines: Vec<&str> = output.lines().collect();
    if !lines.is_empty() {
        buffer.push_line(TextStyle::Plain, "    your code printed:");
    }
    let is_truncated = lines.len() > max_lines;
    for (index, line) in lines.iter().enumerate() {
        match index {
            _ if !is_truncated => buffer.push_line(TextStyle::Dim, format!("    | {line}")),
            _ if index == max_lines / 2 => buffer.push_line(TextStyle::Dim, "    | …"),
            _ if index < max_lines / 2 || index >= lines.len() - max_lines / 2 => {
                buffer.push_line(TextStyle::Dim, format!("    | {}", truncate_chars(line, 160)))
            }
            _ => {}
        }
    }
}

fn format_replay_command(failure: &FailureRecord, output_directory: &Path, submission_path: &Path) -> String {
    let mut command =
        format!("grader replay {}", quote_shell_word(&output_directory.join(failure.saved.get_path())));
    if submission_path != Path::new(".") {
        command += &format!(" {}", quote_shell_word(submission_path));
    }
    if let Some(preceding_case) = &failure.after {
        command +=
            &format!(" --after {}", quote_shell_word(&output_directory.join(preceding_case.get_path())));
    }
    command
}

/// Writes the final score lines of a single submission.
pub fn write_score(buffer: &mut ConsoleBuffer, submission: &Submission) {
    let Some(score) = submission.grade.score else {
        return buffer.push_line(TextStyle::Bold, format!("No score: {}", submission.grade.status));
    };
    if let Some(packaging) = submission.grade.get_applied_packaging() {
        buffer.push_line(TextStyle::Plain, format!("Repaired copy: {}", format_packaging_penalty(packaging)));
    }
    if !submission.adjustments.is_empty() {
        buffer.push_line(
            TextStyle::Plain,
            format!("Final mark: {} ({})", format_final_score(submission), submission.adjustments.join("; ")),
        );
    }
    buffer.push_line(
        TextStyle::Bold,
        format!("Your score: {} out of {}", format_score(score), format_score(submission.grade.max_score)),
    );
}

/// Such as "90.0, less 20% for packaging".
pub fn format_packaging_penalty(packaging: &PackagingResult) -> String {
    format!("{}, less {}% for packaging", packaging.format_repaired_result(), packaging.percent.0)
}

/// The result of the repaired copy, or an empty string if there is no packaging fault.
pub fn format_repaired_result(submission: &Submission) -> String {
    submission.grade.packaging.as_ref().map(PackagingResult::format_repaired_result).unwrap_or_default()
}

/// The final score, or the status if there is none.
pub fn format_final_score(submission: &Submission) -> String {
    match submission.final_score {
        Some(final_score) => format_score(final_score),
        None if submission.excused => "excused".into(),
        None => submission.grade.status.to_string(),
    }
}

/// Such as "no-path: exception".
pub fn format_failure_name(check: &CheckResult) -> String {
    let verdict = check.failures.first().map_or("forfeit".into(), |failure| failure.verdict.to_string());
    format!("{}: {verdict}", check.name)
}

/// The first failing check and its verdict, or the status if no check ran.
pub fn format_first_failure(submission: &Submission) -> String {
    match submission.grade.status {
        Status::Graded => {
            submission.grade.find_first_failing_check().map(format_failure_name).unwrap_or_default()
        }
        status => status.to_string(),
    }
}

/// The `final` column appears only if a submission has adjustments, and `repaired` only if one has a packaging fault.
fn build_class_table(submissions: &[&Submission]) -> Table<6> {
    let is_adjusted = submissions.iter().any(|submission| !submission.adjustments.is_empty());
    let mut table = Table::new([Left, Left, Right, Right, Right, Left]);
    let is_repaired = submissions.iter().any(|submission| submission.grade.packaging.is_some());
    let repaired_heading = if is_repaired { "repaired" } else { "" };
    let final_heading = if is_adjusted { "final" } else { "" };
    table.push_row(
        TextStyle::Bold,
        ["submission", "assignment", "score", final_heading, repaired_heading, "first fault"],
    );
    for submission in submissions {
        let Submission { student, assignment, grade, .. } = submission;
        let score = grade.score.map_or("-".into(), format_score);
        let final_score = if is_adjusted { format_final_score(submission) } else { String::new() };
        let style = if grade.score.is_some() { TextStyle::Plain } else { TextStyle::Warning };
        table.push_row(
            style,
            [
                &student.id,
                assignment,
                &score,
                &final_score,
                &format_repaired_result(submission),
                &format_first_failure(submission),
            ],
        );
    }
    table
}

/// Writes the class table, the review flags and the summary line.
pub fn write_class(buffer: &mut ConsoleBuffer, submissions: &[&Submission]) {
    build_class_table(submissions).write_to(buffer);
    buffer.push_blank_line();

    let mut ids_by_flag: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let is_reviewable = |grade: &Grade| grade.status != Status::CompileError || grade.packaging.is_some();
    for submission in submissions.iter().filter(|submission| is_reviewable(&submission.grade)) {
        submission
            .list_review_flags()
            .into_iter()
            .for_each(|flag| ids_by_flag.entry(flag).or_default().push(&submission.student.id));
    }
    if !ids_by_flag.is_empty() {
        buffer.push_line(TextStyle::Bold, "Worth a look:");
        for (flag, ids) in ids_by_flag {
            buffer.push_line(TextStyle::Warning, format!("  {}: {flag}", format_list(ids, 8)));
        }
        buffer.push_blank_line();
    }
    let identical_groups = similarity::list_identical_groups(submissions);
    if !identical_groups.is_empty() {
        buffer.push_line(TextStyle::Bold, format!("{}:", similarity::HEADING));
        for group in identical_groups {
            let ids = format_list(group.iter().map(|row| &row.student.id), 8);
            buffer.push_line(TextStyle::Warning, format!("  {ids}"));
        }
        buffer.push_blank_line();
    }
    buffer.push_line(TextStyle::Plain, format_class_summary(submissions));
}

/// Such as "30 submissions: 28 graded, 2 missing; mean score 81.5".
pub fn format_class_summary(submissions: &[&Submission]) -> String {
    let statuses = [Status::Graded, Status::CompileError, Status::Missing, Status::NotGraded];
    let counts = statuses.map(|status| {
        (submissions.iter().filter(|submission| submission.grade.status == status).count(), status)
    });
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, status)| format!("{count} {status}"))
        .collect();
    let mean = ScoreDistribution::from_submissions(submissions)
        .map(|distribution| format!("; mean score {}", format_score(distribution.compute_mean())));
    format!(
        "{}: {}{}",
        pluralize(submissions.len(), "submission"),
        counts.join(", "),
        mean.unwrap_or_default()
    )
}
