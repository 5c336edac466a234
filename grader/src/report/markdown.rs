//! `summary.md`, for the page of a CI run.

use super::cohort::Cohort;
use super::terminal;
use crate::model::results::{Grade, Results, Submission};
use crate::support::text::{escape_control_chars, format_score, truncate_chars};
use anyhow::Result;

/// GitHub rejects a summary larger than 1 MiB. The margin is for lines that the CI step adds.
const MAX_SUMMARY_BYTES: usize = 1_000_000;
const MAX_TEXT_CHARS: usize = 600;

pub fn render_summary(results: &Results) -> Result<Vec<u8>> {
    let lines = match &results.submissions[..] {
        [row] => format_submission(row, results.is_partial(row)),
        _ => Cohort::list_cohorts(results).iter().flat_map(format_cohort).collect(),
    };
    Ok(join_lines(lines, "The rest does not fit here; `scores.csv` has every row.").into_bytes())
}

pub fn format_push_title(grade: &Grade) -> String {
    format!("Public cases: {}", format_grade_score(grade))
}

/// The summary of a grading on push.
pub fn render_push_summary(grade: &Grade) -> String {
    let mut lines = vec![
        format!("## {}", format_push_title(grade)),
        "\nThe course's own grading uses other cases, so its score can differ.".into(),
    ];
    lines.extend(format_grade_details(grade));
    join_lines(lines, "The rest does not fit here; run `grader --all` on your machine.")
}

/// Replaces the lines past `MAX_SUMMARY_BYTES` with `truncation_note`.
fn join_lines(lines: Vec<String>, truncation_note: &str) -> String {
    let mut text = String::new();
    for line in lines {
        if text.len() + line.len() > MAX_SUMMARY_BYTES {
            text.extend(["\n", truncation_note, "\n"]);
            break;
        }
        text.extend([&line, "\n"]);
    }
    text
}

/// Escapes and truncates untrusted `text` for use anywhere but at the start of a line.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in escape_control_chars(&truncate_chars(text, MAX_TEXT_CHARS)).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if "\\`*_[]#!|~:$".contains(c) => escaped.extend(['\\', c]),
            // GitHub makes links of mentions and addresses even when they are escaped.
            '@' => escaped += "@&#8203;",
            _ => escaped.push(c),
        }
    }
    // A colon before a space starts no link or emoji, and reads better bare.
    escaped.replace("www.", "www\\.").replace("\\: ", ": ")
}

fn format_table_row(cells: &[&str]) -> String {
    format!("| {} |", cells.iter().map(|cell| escape_markdown(cell)).collect::<Vec<_>>().join(" | "))
}

/// An indented block has no fence that its text could close.
fn format_code_block(text: &str) -> impl Iterator<Item = String> {
    std::iter::once(String::new())
        .chain(text.lines().map(|line| format!("    {}", escape_control_chars(line))))
}

fn format_cohort(cohort: &Cohort) -> Vec<String> {
    let mut lines = vec![
        format!(
            "## {}\n\n{}\n",
            escape_markdown(&cohort.format_title()),
            terminal::format_class_summary(&cohort.rows)
        ),
        "| Submission | Score | Final mark | First fault |\n|---|--:|--:|---|".into(),
    ];
    lines.extend(cohort.rows.iter().map(|row| {
        let id = format!("{}{}", row.student.id, if row.is_late() { " (late)" } else { "" });
        let score = row.grade.score.map_or("none".into(), format_score);
        format_table_row(&[
            &id,
            &score,
            &terminal::format_final_score(row),
            &terminal::format_first_failure(row),
        ])
    }));
    lines.push(String::new());
    lines
}

fn format_grade_score(grade: &Grade) -> String {
    grade.score.map_or("no score".into(), |score| terminal::format_score_fraction(score, grade.max_score))
}

fn format_submission(row: &Submission, is_partial: bool) -> Vec<String> {
    let score = format_grade_score(&row.grade);
    let mut lines = vec![format!(
        "## {}, {}: {score}",
        escape_markdown(&row.student.id),
        escape_markdown(&row.assignment)
    )];
    lines.extend(is_partial.then(|| "\nThis score is **partial**: only some checks ran.".into()));
    lines.extend(
        (!row.adjustments.is_empty()).then(|| format!("\nFinal mark: {}", terminal::format_final_score(row))),
    );
    lines.extend(format_grade_details(&row.grade));
    lines
}

fn format_grade_details(grade: &Grade) -> Vec<String> {
    let mut lines: Vec<String> = terminal::iter_messages(grade)
        .map(|remark| format!("\nNote: {}", escape_markdown(&remark)))
        .collect();
    if let Some(problem) = &grade.problem {
        lines.push(format!("\n{}:", terminal::get_problem_heading(grade.status)));
        lines.extend(format_code_block(problem));
        return lines;
    }
    lines.push("\n| | Check | Passed | Points |\n|---|---|--:|--:|".into());
    lines.extend(grade.checks.iter().map(|check| {
        let symbol = terminal::get_status_symbol(check).1.to_string();
        format_table_row(&[
            &symbol,
            &check.name,
            &terminal::format_pass_count(check),
            &terminal::format_points(check),
        ])
    }));
    for check in grade.checks.iter().filter(|check| check.has_failures()) {
        lines.push(format!("\n### {}", escape_markdown(&check.name)));
        if let Some(first) = check.failures.first() {
            lines.push(format!(
                "\nOn this {}: {}",
                escape_markdown(&first.label),
                escape_markdown(&terminal::format_failure_message(first))
            ));
            lines.extend(format_code_block(&first.picture));
        }
        lines.extend(check.remark.iter().map(|remark| format!("\nNote: {}", escape_markdown(remark))));
    }
    lines
}
