//! Splits a class into its students' files.

use super::canvas::CanvasNameParser;
use super::layout::{CLASS_SIZE_THRESHOLD, Layout, find_download};
use super::moodle::{is_moodle_name, parse_moodle_name};
use super::names::SubmissionMatcher;
use super::student_files::{StudentFiles, identify_student};
use super::top_level::{
    group_by_entry, is_document, is_staff_file, restore_upload_name, split_at_hyphens, strip_entry_directory,
};
use super::tree::Node;
use super::uploads::merge_uploads;
use super::{blackboard, brightspace, classroom50, gradescope};
use crate::model::results::Student;
use std::collections::{BTreeMap, HashMap};

pub fn split_class(layout: Layout, mut nodes: Vec<Node>, matcher: &SubmissionMatcher) -> Vec<StudentFiles> {
    // The timestamps in a download are the time of the download.
    nodes.iter_mut().for_each(|node| node.modified_time = 0);
    let mut entries = group_by_entry(&nodes);
    let mut students = match layout {
        Layout::Gradescope => gradescope::take_submissions(&nodes, &mut entries),
        Layout::Blackboard => merge_uploads(blackboard::take_uploads(&mut entries), matcher),
        Layout::Brightspace => merge_uploads(brightspace::take_uploads(&mut entries), matcher),
        _ => Vec::new(),
    };
    let canvas_parser = CanvasNameParser::new(entries.keys().copied());
    let parse_upload = |name| canvas_parser.parse_canvas_name(name).filter(|_| layout == Layout::Canvas);
    entries.retain(|name, nodes| {
        !is_staff_file(&nodes[0], matcher) || is_moodle_name(name) || parse_upload(name).is_some()
    });
    let prefixes = ClassroomPrefixes::new(entries.keys().copied());
    let mut sections =
        if layout == Layout::Class { find_sections(&entries, matcher) } else { BTreeMap::new() };
    let submission_entry_count = entries.values().filter(|nodes| !is_document(&nodes[0], matcher)).count();
    // One student's files may resemble a download, so sections must be the majority. A large one breaks a tie.
    let has_large_section = sections.values().any(|section| section.len() >= CLASS_SIZE_THRESHOLD);
    let has_sections = sections.len() * 2 + usize::from(has_large_section) > submission_entry_count;
    let mut section_students = Vec::new();
    // Entries are merged only if a platform's names give them the same student id.
    let mut students_by_id: BTreeMap<String, StudentFiles> = BTreeMap::new();
    for (name, nodes) in entries {
        let (student, nodes) = if let Some(upload) = parse_upload(name) {
            (
                upload.to_student(),
                restore_upload_name(nodes, upload.file_name, upload.attachment_id.parse().unwrap_or(0)),
            )
        } else if let Some(moodle_name) = parse_moodle_name(name) {
            (moodle_name.student, restore_upload_name(nodes, moodle_name.file_name, 0))
        } else {
            match sections.remove(name) {
                Some(section) if has_sections => section_students.extend(section),
                section => {
                    let mut files =
                        StudentFiles::new(prefixes.create_student(name), strip_entry_directory(nodes));
                    files.warnings.extend(section.map(|section| {
                        format!(
                            "it was graded as one submission, but resembles a download of {} students; \
                             if it is one, give it as a PATH of its own",
                            section.len()
                        )
                    }));
                    students.push(files);
                }
            }
            continue;
        };
        let (is_late, attachment_id) = (student.late, student.canvas_attachment_id);
        let files =
            students_by_id.entry(student.id.clone()).or_insert(StudentFiles::new(student, Vec::new()));
        files.student.late |= is_late;
        files.student.canvas_attachment_id = files.student.canvas_attachment_id.max(attachment_id);
        files.nodes.extend(nodes);
    }
    if layout == Layout::Class {
        classroom50::apply_scores_file(&nodes, &mut students);
    }
    students.extend(students_by_id.into_values().chain(section_students));
    students
}

/// The students of each entry that has the form of a platform's download with several students.
fn find_sections<'a>(
    entries: &BTreeMap<&'a str, Vec<Node>>,
    matcher: &SubmissionMatcher,
) -> BTreeMap<&'a str, Vec<StudentFiles>> {
    let split_section = |(name, nodes): (&&'a str, &Vec<Node>)| {
        let (layout, nodes) = find_download(nodes.clone(), matcher)?;
        Some((*name, split_class(layout, nodes, matcher))).filter(|(_, students)| students.len() > 1)
    };
    entries.iter().filter(|(name, _)| !is_moodle_name(name)).filter_map(split_section).collect()
}

/// How many entries start with each `<assignment>-`, which a git classroom puts before every login.
struct ClassroomPrefixes<'a> {
    counts: HashMap<&'a str, usize>,
    entry_count: usize,
}

impl<'a> ClassroomPrefixes<'a> {
    fn new(names: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut prefixes = Self { counts: HashMap::new(), entry_count: names.len() };
        names
            .flat_map(split_at_hyphens)
            .for_each(|(prefix, _)| *prefixes.counts.entry(prefix).or_default() += 1);
        prefixes
    }

    /// The owner of the entry `name`, with each possible login as an alias.
    fn create_student(&self, name: &str) -> Student {
        let student = identify_student(name);
        let is_common =
            |prefix: &str| self.counts.get(prefix).is_some_and(|&count| count > 1.max(self.entry_count / 2));
        // An alias of only digits would be mistaken for a platform's id.
        let logins = split_at_hyphens(&student.id)
            .filter(|(prefix, login)| is_common(prefix) && login.contains(char::is_alphabetic));
        Student { aliases: logins.map(|(_, login)| login.to_owned()).collect(), ..student }
    }
}
