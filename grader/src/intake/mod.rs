//! Finds the submissions in directories, archives and platforms' downloads. It never modifies its inputs.

mod archive_format;
mod assignment_files;
mod blackboard;
mod brightspace;
mod budget;
mod canvas;
mod class;
mod classroom50;
mod data_files;
mod definitions;
mod entry_names;
mod fingerprint;
mod gradescope;
mod input_path;
mod layout;
mod limits;
mod moodle;
mod names;
mod notebook;
mod read_error;
mod record;
mod renamed_files;
mod scan;
mod selection;
mod sequential_archive;
mod source_text;
mod student_files;
mod top_level;
mod tree;
mod uploads;
mod versions;

pub use layout::Layout;
pub use names::SubmissionMatcher;
pub use record::IntakeRecord;

use crate::support::text::format_list;
use anyhow::{Context, Result, bail, ensure};
use input_path::list_student_files;
use scan::{read_submission, scan_submission_files};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use student_files::{StudentFiles, identify_student};
use tree::{Node, list_directory};

pub struct Intake {
    pub records: Vec<IntakeRecord>,
    /// The detected layout of each input path.
    pub layouts: Vec<(PathBuf, Layout)>,
}

impl Intake {
    pub fn is_one_submission(&self) -> bool {
        matches!(self.layouts[..], [(_, Layout::SingleSubmission)])
    }
}

/// The error for input paths that are readable and contain no gradable submission.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoSubmissionError(String);

/// Reads every submission in `paths`, skipping `output_directory`. Fails unless at least one is gradable.
pub fn read_submissions(
    paths: &[PathBuf],
    forced_layout: Option<Layout>,
    output_directory: Option<&Path>,
    matcher: &SubmissionMatcher,
) -> Result<Intake> {
    let output_directory = output_directory.and_then(|directory| dunce::canonicalize(directory).ok());
    let (mut records, mut layouts) = (Vec::new(), Vec::new());
    for path in paths {
        let (layout, students) =
            list_student_files(path, forced_layout, output_directory.as_deref(), matcher).with_context(
                || format!("looked in {} for {}", path.display(), matcher.format_required_files()),
            )?;
        tracing::debug!(?path, ?layout, student_count = students.len(), "detected the layout");
        layouts.push((path.clone(), layout));
        records.extend(students.into_iter().map(|files| read_submission(files, matcher)));
    }
    let mut assignment_counts = BTreeMap::new();
    for assignment in
        records.iter().flat_map(|record| &record.submission_sources).map(|submission| &submission.assignment)
    {
        assignment_counts.entry(assignment.get_name()).or_insert((0, assignment.clone())).0 += 1;
    }
    let Some((_, default_assignment)) = assignment_counts.into_values().max_by_key(|(count, _)| *count)
    else {
        return Err(NoSubmissionError(describe_contents(paths, output_directory.as_deref(), matcher)?).into());
    };
    for record in records.iter_mut().filter(|record| record.submission_sources.is_err()) {
        record.assignment = default_assignment.clone();
    }
    deduplicate_student_ids(&mut records);
    Ok(Intake { records, layouts })
}

/// Describes the files in `paths`, which contain no sources. Fails if an I/O error may have hidden the sources.
fn describe_contents(
    paths: &[PathBuf],
    output_directory: Option<&Path>,
    matcher: &SubmissionMatcher,
) -> Result<String> {
    let locations = format_list(paths.iter().map(|path| path.display()), 3);
    let (mut read_errors, mut file_paths) = (Vec::new(), Vec::new());
    for path in paths {
        for files in list_student_files(path, Some(Layout::SingleSubmission), output_directory, matcher)?.1 {
            let scan = scan_submission_files(files.nodes, matcher);
            if let Some(os_error) = scan.describe_os_error() {
                bail!("in {locations}, {os_error}");
            }
            read_errors.extend(scan.describe_read_errors());
            file_paths.extend(
                scan.nodes.iter().filter(|node| node.get_read_error().is_none()).map(Node::format_path),
            );
        }
    }
    let contents = format_list(read_errors.iter().chain(&file_paths), 5);
    let contents = if contents.is_empty() { "nothing" } else { &contents };
    Ok(format!(
        "nothing to grade in {locations}: looked for {}, and found {contents}",
        matcher.format_required_files()
    ))
}

/// Reads `directory` as one submission, taking the files that it lacks from `base_directory`.
pub fn read_sample(
    directory: &Path,
    base_directory: Option<&Path>,
    matcher: &SubmissionMatcher,
) -> Result<IntakeRecord> {
    let mut nodes = list_directory(directory, None)?;
    let base_nodes = base_directory.map(|base| list_directory(base, None)).transpose()?.unwrap_or_default();
    let overridden_paths: HashSet<Vec<String>> = nodes.iter().map(|node| node.path.clone()).collect();
    nodes.extend(base_nodes.into_iter().filter(|node| !overridden_paths.contains(&node.path)));
    let student = identify_student(Node::from_path(&dunce::canonicalize(directory)?).get_name());
    let record = read_submission(StudentFiles::new(student, nodes), matcher);
    ensure!(
        record.submission_sources.is_ok(),
        "nothing to grade in {}: looked for {}",
        directory.display(),
        matcher.format_required_files()
    );
    Ok(record)
}

/// Appends ` (2)`, ` (3)` and so on to a student id that an earlier record of the same assignment has.
pub fn deduplicate_student_ids(records: &mut [IntakeRecord]) {
    let mut used_ids: HashSet<String> = records.iter().map(|record| record.student.id.clone()).collect();
    let mut seen_keys = HashSet::new();
    for record in records {
        let id = record.student.id.clone();
        if !seen_keys.insert((id.clone(), record.assignment.get_name())) {
            record.student.id = (2..)
                .map(|number| format!("{id} ({number})"))
                .find(|candidate| used_ids.insert(candidate.clone()))
                .unwrap_or_default();
            record.warnings.push(format!("another submission is also called {id}"));
        }
    }
}
