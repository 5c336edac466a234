//! Selects the files to grade from a student's timestamped attempts, as Blackboard and Brightspace give them.

use super::limits::MAX_COMBINED_ATTEMPTS;
use super::names::{SubmissionMatcher, parse_file_name};
use super::scan::{Scan, scan_submission_files};
use super::student_files::StudentFiles;
use super::tree::Node;
use crate::model::results::Student;
use crate::model::submission_time::SubmissionTime;
use crate::support::lexer::split_tokens;
use crate::support::text::format_list;
use jiff::civil::DateTime;
use std::collections::{BTreeMap, HashSet};

/// One entry of a download.
pub struct Upload {
    /// The platform's identifier of the student.
    pub owner_key: String,
    pub student: Student,
    /// In the time zone of the download. `None` if its format is unknown.
    pub time: Option<DateTime>,
    /// Empty for a receipt.
    pub nodes: Vec<Node>,
}

/// The files of each student who has any of `uploads`.
pub fn merge_uploads(uploads: Vec<Upload>, matcher: &SubmissionMatcher) -> Vec<StudentFiles> {
    let mut students = BTreeMap::new();
    for Upload { owner_key, student, time, nodes } in uploads {
        let (_, attempts) = students.entry(owner_key).or_insert((student, BTreeMap::<_, Vec<Node>>::new()));
        attempts.entry(time).or_default().extend(nodes);
    }
    students.into_values().map(|(student, attempts)| select_attempts(student, attempts, matcher)).collect()
}

/// Whether `scan` has every required file, and names no source that is only in `earlier_attempts`.
fn is_self_contained(scan: &Scan, earlier_attempts: &[Vec<Node>], matcher: &SubmissionMatcher) -> bool {
    let Some(selection) = scan.selection.as_ref().filter(|selection| selection.has_all_required_files) else {
        return false;
    };
    let earlier_sources = earlier_attempts.iter().flatten().filter(|node| matcher.is_source(node.get_name()));
    let mut absent_stems: HashSet<_> =
        earlier_sources.map(|node| parse_file_name(node.get_name()).0).collect();
    scan.nodes.iter().for_each(|node| _ = absent_stems.remove(parse_file_name(node.get_name()).0));
    let mut tokens = selection.submission.sources.iter().flat_map(|source| split_tokens(&source.text));
    !tokens.any(|(_, token)| absent_stems.contains(token))
}

/// Takes the latest attempt, and earlier ones for as long as files are absent.
fn select_attempts(
    student: Student,
    attempts: BTreeMap<Option<DateTime>, Vec<Node>>,
    matcher: &SubmissionMatcher,
) -> StudentFiles {
    let (times, mut attempts): (Vec<_>, Vec<_>) = attempts.into_iter().unzip();
    for (nodes, index) in attempts.iter_mut().zip(0..) {
        nodes.iter_mut().for_each(|node| node.upload_order = index);
    }
    let mut files = StudentFiles::new(student, attempts.pop().unwrap_or_default());
    let mut last_index = attempts.len();
    if !attempts.is_empty() {
        let mut scan = scan_submission_files(files.nodes.clone(), matcher);
        while times.len() - attempts.len() < MAX_COMBINED_ATTEMPTS
            && !is_self_contained(&scan, &attempts, matcher)
            && let Some(earlier_nodes) = attempts.pop()
        {
            files.nodes.extend(earlier_nodes);
            scan = scan_submission_files(files.nodes.clone(), matcher);
        }
        if let Some(selection) = scan.selection {
            // A later attempt that adds no source, such as a report, does not make the code late.
            last_index = selection.last_upload_order as usize;
            let graded_times = format_list(times[attempts.len()..=last_index].iter().flatten(), 3);
            files.warnings.push(format!("of {} attempts, graded the files of {graded_times}", times.len()));
        }
    }
    files.student.submitted_at = times[last_index].map(SubmissionTime::Local);
    files
}
