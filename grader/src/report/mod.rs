//! The reports, each of which is rendered from `results.json` alone.

pub mod attempts;
mod badge;
pub mod changes;
mod chart;
mod cohort;
mod figure;
mod junit;
pub mod markdown;
mod page;
mod progress;
mod pseudonym;
mod scoreboard;
mod scores;
mod similarity;
mod staff;
mod statistics;
pub mod student;
pub mod terminal;
pub mod views;

use crate::assignment::Registry;
use crate::model::results::{FailureRecord, Grade, Results, SavedCase, Submission};
use crate::store::{OutputDirectory, RESULTS_FILE_NAME};
use crate::support::console::{ConsoleBuffer, TextStyle};
use anyhow::Result;
pub use progress::record_snapshots;
use rayon::prelude::*;
pub use scores::check_scores_unedited;
use std::collections::HashSet;
use std::path::Path;

type RenderFn = fn(&Results) -> Result<Vec<u8>>;

const STAFF_PAGE: &str = "index.html";

/// The class-wide reports. Those in `public/` use pseudonyms unless `public_names` is set.
const CLASS_REPORTS: [(&str, RenderFn); 6] = [
    (scores::FILE_NAME, scores::render_csv),
    (STAFF_PAGE, staff::render_page),
    ("junit.xml", junit::render_junit),
    ("summary.md", markdown::render_summary),
    ("public/index.html", scoreboard::render_page),
    ("public/badge.svg", badge::render_badge),
];

/// Returns an error if a class report would overwrite a file that the grader did not write.
pub fn ensure_reports_writable(output_directory: &OutputDirectory) -> Result<()> {
    CLASS_REPORTS.iter().try_for_each(|(name, _)| output_directory.ensure_writable(name))
}

/// Saves `results` and all its reports, and removes those of earlier runs that no longer apply.
pub fn write_reports(
    output_directory: &OutputDirectory,
    results: &Results,
    registry: &Registry,
) -> Result<()> {
    output_directory.save_results(results)?;
    let mut current_paths: HashSet<String> = CLASS_REPORTS.iter().map(|(name, _)| (*name).into()).collect();
    for submission in &results.submissions {
        current_paths.insert(student::get_page_path(submission));
        for case in submission.grade.iter_failures().flat_map(|failure| failure.iter_saved_cases()) {
            if let (true, Some(text)) = (current_paths.insert(case.get_path()), &case.input) {
                output_directory.write_report(&case.get_path(), text.as_bytes())?;
            }
        }
    }
    // A large case is stored only as its file, which must be kept in case its attempt is restored.
    let other_grades =
        (results.iter_all_rows().flat_map(|row| &row.earlier_attempts).map(|attempt| &attempt.grade))
            .chain(results.withdrawn.iter().map(|row| &row.grade));
    let other_cases = other_grades.flat_map(Grade::iter_failures).flat_map(FailureRecord::iter_saved_cases);
    current_paths.extend(other_cases.filter(|case| case.input.is_none()).map(SavedCase::get_path));
    CLASS_REPORTS
        .par_iter()
        .try_for_each(|(name, render)| output_directory.write_report(name, &render(results)?))?;
    let write_page = |row| {
        output_directory
            .write_report(&student::get_page_path(row), &student::render_page(results, row, registry)?)
    };
    results.submissions.par_iter().try_for_each(write_page)?;
    let student_page_count = results.submissions.len();
    tracing::debug!(directory = %output_directory.get_root().display(), student_page_count, "wrote reports");
    output_directory.remove_stale_reports(&current_paths)
}

/// Calls [`write_reports`] if the scores, the late rule or the reported timings of `results` differ from `stored`. Returns the changes.
pub fn write_reports_if_changed(
    directory: &OutputDirectory,
    stored: &Results,
    results: &Results,
    registry: &Registry,
) -> Result<Vec<String>> {
    let score_changes = changes::list_changes(stored, results);
    let get_timing = |row: &Submission| (row.lateness, row.state.reported_timing);
    let has_same_timings =
        stored.submissions.iter().map(get_timing).eq(results.submissions.iter().map(get_timing));
    if !score_changes.is_empty() || stored.late_rule != results.late_rule || !has_same_timings {
        write_reports(directory, results, registry)?;
    }
    Ok(score_changes)
}

/// Writes the report paths of `single_submission`, or of the class if it is `None`.
pub fn write_report_paths(buffer: &mut ConsoleBuffer, root: &Path, single_submission: Option<&Submission>) {
    let mut push_path = |label: &str, name: &str| {
        buffer.push_line(TextStyle::Plain, format!("{label}: {}", root.join(name).display()))
    };
    push_path("Results", RESULTS_FILE_NAME);
    match single_submission {
        Some(submission) => push_path("Report", &student::get_page_path(submission)),
        None => {
            push_path("Staff page", STAFF_PAGE);
            push_path("Students' pages", student::DIRECTORY_NAME);
            push_path("Scoreboard, safe to publish", "public");
        }
    }
}
