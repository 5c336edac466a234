//! Reads Gradescope's export: numbered directories, and a metadata file that lists the submitters of each.

use super::budget::Budget;
use super::student_files::StudentFiles;
use super::top_level::strip_entry_directory;
use super::tree::Node;
use crate::model::results::Student;
use crate::support::text::pattern;
use serde::Deserialize;
use std::collections::BTreeMap;

pub const METADATA_FILE_NAME: &str = "submission_metadata.yml";

pattern!(SPACED_OFFSET, r" (Z|[-+][0-9:]+)$");
pattern!(SUBMISSION_DIRECTORY, r"^submission_[0-9]+$");

#[derive(Deserialize)]
struct SubmissionMetadata {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at", default)]
    created_at: serde_norway::Value,
}

impl SubmissionMetadata {
    /// `:created_at` in ISO 8601. Ruby writes a space before the offset, and may nest the time under `utc`.
    fn format_time(&self) -> Option<String> {
        let text = self.created_at.get("utc").unwrap_or(&self.created_at).as_str()?;
        Some(SPACED_OFFSET.replace(text, "$1").into_owned())
    }
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

impl Submitter {
    fn to_student(&self, directory: &str) -> Student {
        let ids = [&self.sid, &self.email].into_iter().flatten().map(|id| id.trim().to_owned());
        let mut ids = ids.filter(|id| !id.is_empty());
        let id = ids.next().unwrap_or(directory.to_owned());
        Student {
            id,
            name: self.name.clone(),
            directory: directory.to_owned(),
            aliases: ids.collect(),
            ..Student::default()
        }
    }
}

fn read_metadata(nodes: &[Node]) -> anyhow::Result<BTreeMap<String, SubmissionMetadata>> {
    let Some(metadata) = nodes.iter().find(|node| node.path == [METADATA_FILE_NAME]) else {
        return Ok(BTreeMap::new());
    };
    Ok(serde_norway::from_str(&generators::encoding::decode_text(&Budget::new().read_large_file(metadata)?))?)
}

/// Whether `nodes` include the metadata file, and at least half of `names` are an export's directories.
pub fn is_export(nodes: &[Node], names: &[&str]) -> bool {
    if !nodes.iter().any(|node| node.path == [METADATA_FILE_NAME]) {
        return false;
    }
    let records = read_metadata(nodes).unwrap_or_default();
    let is_exported = |name: &str| SUBMISSION_DIRECTORY.is_match(name) || records.contains_key(name);
    names.iter().filter(|name| is_exported(name)).count() * 2 >= names.len().max(1)
}

/// Removes from `entries` those that the metadata lists. The rest are graded under their directory names.
pub fn take_submissions(nodes: &[Node], entries: &mut BTreeMap<&str, Vec<Node>>) -> Vec<StudentFiles> {
    let records = read_metadata(nodes).unwrap_or_else(|error| {
        tracing::warn!(
            "cannot read {METADATA_FILE_NAME}, so directory names are used as student ids: {error:#}"
        );
        BTreeMap::new()
    });
    let mut records: Vec<_> =
        records.into_iter().filter(|(_, record)| !record.submitters.is_empty()).collect();
    // Submission numbers increase with time, so each student's latest directory comes first.
    records.sort_by_key(|(directory, _)| (entries.contains_key(directory.as_str()), directory.len()));
    let mut students: BTreeMap<_, StudentFiles> = BTreeMap::new();
    for (directory, record) in records.iter().rev() {
        let nodes = strip_entry_directory(entries.remove(directory.as_str()).unwrap_or_default());
        for student in record.submitters.iter().map(|submitter| submitter.to_student(directory)) {
            students
                .entry((student.id.clone(), student.name.clone(), student.aliases.clone()))
                .and_modify(|latest| {
                    latest.warnings.push(format!(
                        "graded {}, not {directory}: it was handed in later",
                        latest.student.directory
                    ));
                })
                .or_insert_with(|| {
                    let mut files = StudentFiles::new(student, nodes.clone());
                    if let Some(time) = record.format_time() {
                        files.set_submission_time(&time, METADATA_FILE_NAME);
                    }
                    files
                });
        }
    }
    students.into_values().collect()
}
