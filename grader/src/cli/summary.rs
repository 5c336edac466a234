//! Prints the outcome of a grading or a merge.

use crate::model::results::SuiteKind;
use crate::pipeline::grading::GradingOutcome;
use crate::report::{self, changes, terminal};
use crate::support::console::{ConsoleBuffer, TextStyle};
use std::path::Path;

/// `baseline_file` is the file that `outcome.changes` is relative to, if it is not the last run.
pub fn print_summary(outcome: &GradingOutcome, baseline_file: Option<&Path>) {
    let mut buffer = ConsoleBuffer::default();
    let single_submission = outcome.rows.first().zip(outcome.submission_path.as_deref());
    match single_submission {
        Some((row, path)) => terminal::write_submission(
            &mut buffer,
            row,
            &outcome.output_directory,
            path,
            &outcome.assignment_option,
        ),
        None => terminal::write_class(&mut buffer, &outcome.rows.iter().collect::<Vec<_>>()),
    }
    if let Some(lines) = &outcome.changes {
        let baseline_name = baseline_file.map_or("the last run".into(), Path::to_string_lossy);
        changes::write_changes(&mut buffer, &baseline_name, lines);
    }
    report::write_report_paths(&mut buffer, &outcome.output_directory, single_submission.map(|(row, _)| row));
    match outcome.suite_kind {
        SuiteKind::All => {}
        SuiteKind::Quick => buffer.push_line(
            TextStyle::Warning,
            "This score is partial: only the quick checks ran. `grader --all` runs every check.",
        ),
        _ => buffer.push_line(
            TextStyle::Warning,
            "This score is partial: it covers only the chosen checks or cases.",
        ),
    }
    if let Some((row, _)) = single_submission {
        if row.grade.max_score == 0.0 {
            buffer.push_line(TextStyle::Warning, "Only advisory checks ran, so no points were at stake.");
        }
        terminal::write_score(&mut buffer, row);
    }
    buffer.print();
}
