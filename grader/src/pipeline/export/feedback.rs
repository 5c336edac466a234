//! Writes each student's report into one archive, in the layout that Moodle or Canvas imports.

use crate::config::Config;
use crate::gradebook::export::find_participant_ids;
use crate::model::results::{Results, Student, Submission};
use crate::model::student_index::{get_moodle_name, get_platform_id};
use crate::pipeline::results_update::{CommitMode, ResultsUpdate};
use crate::pipeline::stored_results::StoredResults;
use crate::report::{self, student};
use crate::support::text::{format_list, pattern, sanitize_file_name};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;

const ARCHIVE_NAME: &str = "feedback.zip";

pattern!(PARTICIPANT_ID, r"(?i)^(?:participant )?([0-9]+)$");

pub struct FeedbackOutcome {
    pub archive_path: PathBuf,
    pub page_count: usize,
}

/// `sheet_path` is Moodle's grading worksheet.
pub fn export_feedback(
    output_directory: &Path,
    sheet_path: Option<&Path>,
    config: &Config,
) -> Result<FeedbackOutcome> {
    let stored = StoredResults::open(output_directory)?;
    report::check_scores_unedited(&stored.directory, &stored.results)?;
    let mut update = ResultsUpdate::begin_with_late_rule(stored, config)?;
    update.commit(config, CommitMode::IfChanged)?;
    let ResultsUpdate { directory, results, .. } = update;
    let participant_ids = match sheet_path {
        Some(path) => find_participant_ids(path, &results)?,
        None => parse_participant_ids(&results),
    };
    let page_paths = list_page_paths(&results, &participant_ids);
    directory.write_report(ARCHIVE_NAME, &build_archive(&results, &page_paths, config)?)?;
    if results.submissions.iter().any(|row| results.is_partial(row)) {
        tracing::warn!("some of these pages have partial scores; `grader --all` runs every check");
    }
    Ok(FeedbackOutcome {
        archive_path: directory.get_root().join(ARCHIVE_NAME),
        page_count: results.submissions.len(),
    })
}

fn is_moodle_class(results: &Results) -> bool {
    results.submissions.iter().any(|row| get_moodle_name(&row.student).is_some())
}

/// The participant numbers that were given as `--id` in a Moodle class, by index in `results`.
fn parse_participant_ids(results: &Results) -> BTreeMap<usize, String> {
    if !is_moodle_class(results) {
        return BTreeMap::new();
    }
    let used_ids: HashSet<_> =
        results.submissions.iter().filter_map(|row| get_platform_id(&row.student)).collect();
    let parse_id = |(index, row): (usize, &Submission)| {
        let (_, [id]) = PARTICIPANT_ID.captures(&row.student.id)?.extract();
        (row.state.resubmitted && !used_ids.contains(id)).then(|| (index, id.to_owned()))
    };
    results.submissions.iter().enumerate().filter_map(parse_id).collect()
}

/// Canvas takes the first two numbers between underscores as the ids of the user and of one of their attachments.
fn format_canvas_path(student: &Student, page_name: &str) -> Option<String> {
    let (owner, user_id) = student.directory.rsplit_once('_')?;
    let owner = if owner == "anon" { owner } else { "feedback" };
    Some(format!("{owner}_{user_id}_{}_{page_name}", student.canvas_attachment_id?))
}

/// The path in the archive of each submission's page. Warns of those that the class's platform will skip.
fn list_page_paths(results: &Results, participant_ids: &BTreeMap<usize, String>) -> Vec<String> {
    let mut ids_by_directory: HashMap<&str, HashSet<&str>> = HashMap::new();
    for Student { id, directory, .. } in results.submissions.iter().map(|row| &row.student) {
        ids_by_directory.entry(directory).or_default().insert(id);
    }
    let (mut paths, mut skipped_ids) = (Vec::new(), Vec::new());
    for (index, Submission { student, assignment, .. }) in results.submissions.iter().enumerate() {
        let page_name = format!("feedback-{}.html", sanitize_file_name(assignment));
        // Moodle identifies a student by the directory name in the download. Two students never share one here.
        let is_usable = ids_by_directory[student.directory.as_str()].len() == 1
            && is_single_path_component(&student.directory);
        let directory = if is_usable { student.directory.clone() } else { sanitize_file_name(&student.id) };
        paths.push(if is_usable && get_moodle_name(student).is_some() {
            format!("{directory}/{page_name}")
        } else if let Some(participant_id) = participant_ids.get(&index) {
            format!("Participant_{}_assignsubmission_file_/{page_name}", sanitize_file_name(participant_id))
        } else if let Some(path) = format_canvas_path(student, &page_name).filter(|_| is_usable) {
            path
        } else {
            skipped_ids.push(&student.id);
            format!("{directory}/{page_name}")
        });
    }
    if !skipped_ids.is_empty() && skipped_ids.len() < paths.len() {
        let advice = if is_moodle_class(results) {
            "their participant numbers are unknown; unless the assignment is for groups, --sheet WORKSHEET supplies them"
        } else {
            "they have no file in the download, so attach each page by hand"
        };
        tracing::warn!("the platform will skip the pages of {}: {advice}", format_list(skipped_ids, 8));
    }
    paths
}

fn build_archive(results: &Results, page_paths: &[String], config: &Config) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (row, path) in results.submissions.iter().zip(page_paths) {
        archive.start_file(path.as_str(), SimpleFileOptions::default())?;
        archive.write_all(&student::render_page(results, row, &config.registry)?)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn is_single_path_component(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\'))
}
