//! Reads one student's files, and records the read errors.

use super::assignment_files::remove_assignment_files;
use super::budget::Budget;
use super::data_files::add_data_files;
use super::names::SubmissionMatcher;
use super::read_error::ReadError;
use super::record::IntakeRecord;
use super::selection::{Selection, select_sources};
use super::source_text::{Conversion, decode_source};
use super::student_files::StudentFiles;
use super::tree::Node;
use super::versions::DecodedFile;
use crate::support::text::format_list;
use std::collections::BTreeMap;

/// The result of [`scan_submission_files`].
pub struct Scan {
    pub selection: Option<Selection>,
    /// Every file, with archives expanded.
    pub nodes: Vec<Node>,
    conversions: Vec<Conversion>,
    unreadable_paths: BTreeMap<ReadError, Vec<String>>,
    budget: Budget,
}

fn format_read_error((error, paths): (&ReadError, &Vec<String>)) -> String {
    format!("{} could not be read: {error}", format_list(paths, 2))
}

impl Scan {
    /// A message for each distinct read error, with the paths that it affects.
    pub fn describe_read_errors(&self) -> Vec<String> {
        self.unreadable_paths.iter().map(format_read_error).collect()
    }

    /// The message of the first read error that the operating system reported.
    pub fn describe_os_error(&self) -> Option<String> {
        self.unreadable_paths.iter().find(|(error, _)| error.is_os_error).map(format_read_error)
    }

    /// Adds the data files to the selected sources. Returns a note if any was omitted without a read error.
    fn read_data_files(&mut self) -> Option<String> {
        let submission = &mut self.selection.as_mut()?.submission;
        let mut omitted_paths = Vec::new();
        for (path, error) in add_data_files(submission, &self.nodes, &mut self.budget, &mut self.conversions)
        {
            // javac reads no data file, so a missing one cannot cause a compile error.
            if submission.language.is_java() {
                omitted_paths.push(path);
            } else {
                self.unreadable_paths.entry(error).or_default().push(path);
            }
        }
        (!omitted_paths.is_empty()).then(|| {
            format!("left out {}: only small text files are data files", format_list(omitted_paths, 3))
        })
    }
}

/// Expands the archives in `nodes`, decodes the sources, and selects those to grade.
pub fn scan_submission_files(nodes: Vec<Node>, matcher: &SubmissionMatcher) -> Scan {
    let mut budget = Budget::new();
    let mut nodes = budget.expand_archives(nodes, matcher);
    remove_assignment_files(&mut nodes, matcher);
    nodes.retain(|node| !node.is_directory());
    let mut candidates: Vec<&Node> = nodes
        .iter()
        .filter(|node| matcher.is_source(node.get_name()) || node.get_read_error().is_some())
        .collect();
    // The required files come first, so that other files cannot exhaust the budget before them.
    candidates.sort_by_cached_key(|node| !matcher.is_required(node.get_name()));
    let (mut files, mut conversions) = (Vec::new(), Vec::new());
    let mut unreadable_paths: BTreeMap<ReadError, Vec<String>> = BTreeMap::new();
    for node in candidates {
        match budget.read_source(node) {
            // A failed upload leaves an empty file.
            Ok(bytes) if bytes.is_empty() && matcher.is_required(node.get_name()) => {
                unreadable_paths.entry(ReadError::new("it is empty")).or_default().push(node.format_path());
            }
            Ok(bytes) => {
                let decoded = decode_source(&node.format_path(), &bytes);
                conversions.extend(decoded.conversion);
                files.push(DecodedFile { node: node.clone(), text: decoded.text });
            }
            Err(error) => unreadable_paths.entry(error).or_default().push(node.format_path()),
        }
    }
    Scan { selection: select_sources(&files, matcher), nodes, conversions, unreadable_paths, budget }
}

pub fn read_submission(files: StudentFiles, matcher: &SubmissionMatcher) -> IntakeRecord {
    let StudentFiles { student, nodes, mut warnings } = files;
    let mut scan = scan_submission_files(nodes, matcher);
    let omission_note = scan.read_data_files();
    let (read_errors, os_error) = (scan.describe_read_errors(), scan.describe_os_error());
    let Scan { selection, nodes, conversions, .. } = scan;
    tracing::debug!(
        student = student.id,
        file_count = nodes.len(),
        read_error_count = read_errors.len(),
        main_source = selection.as_ref().map(|selection| &selection.submission.sources[0].path),
        "read a submission"
    );
    let mut notes: Vec<_> = conversions.iter().map(Conversion::format_note).chain(omission_note).collect();
    let (assignment, submission_sources) = match selection {
        Some(Selection { submission, messages, .. }) => {
            notes.extend(messages.notes);
            warnings.extend(messages.warnings);
            (submission.assignment.clone(), Ok(submission))
        }
        None if nodes.is_empty() => (matcher.assignments[0].clone(), Err("nothing was handed in".to_owned())),
        None => {
            let paths = format_list(nodes.iter().map(Node::format_path), 5);
            (matcher.assignments[0].clone(), Err(format!("nothing to grade; found {paths}")))
        }
    };
    let guesses = conversions.into_iter().filter(|conversion| conversion.guessed_encoding.is_some());
    IntakeRecord {
        notes,
        warnings,
        read_errors,
        os_error,
        guessed_encoding_paths: Some(guesses.map(|conversion| conversion.path).collect()),
        ..IntakeRecord::new(student, assignment, submission_sources)
    }
}
