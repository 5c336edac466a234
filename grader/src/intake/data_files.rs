//! Adds to a submission's sources the small text files that they mention by name.

use super::budget::Budget;
use super::gradescope;
use super::limits::MAX_DATA_FILES;
use super::names::{count_backup_components, parse_file_name};
use super::read_error::ReadError;
use super::source_text::{Conversion, decode_source};
use super::tree::Node;
use crate::assignment::SubmissionSources;
use crate::model::source::Source;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Never given to student code, in any directory.
const STAFF_FILES: [&str; 5] = [
    crate::model::settings::SETTINGS_FILE_NAME,
    "adjustments.csv",
    "roster.csv",
    "scores.csv",
    gradescope::METADATA_FILE_NAME,
];
/// What delimits a file name in a string literal, an include directive or a list of names.
const NAME_DELIMITERS: [char; 8] = ['"', '\'', '`', '<', '>', '/', '\\', '\n'];

/// `nodes` that could be data files, by the lower-case name that a source would use.
fn index_candidates<'a>(submission: &SubmissionSources, nodes: &'a [Node]) -> HashMap<String, Vec<&'a Node>> {
    let mut candidates: HashMap<String, Vec<&Node>> = HashMap::new();
    for node in nodes.iter().filter(|node| node.get_read_error().is_none()) {
        let name = node.get_name().to_lowercase();
        let (stem, extension) = parse_file_name(&name);
        if STAFF_FILES.contains(&name.as_str()) || submission.language.extensions.contains(&extension) {
            continue;
        }
        // Canvas adds a suffix to a file that is uploaded again.
        let original_name = format!("{stem}.{extension}");
        if node.is_top_level_file() && node.upload_order > 0 && original_name != name {
            candidates.entry(original_name).or_default().push(node);
        }
        candidates.entry(name).or_default().push(node);
    }
    candidates
}

fn read_data_file(
    node: &Node,
    name: &str,
    budget: &mut Budget,
) -> Result<(Source, Option<Conversion>), ReadError> {
    let path = node.format_path();
    let decoded = decode_source(&path, &budget.read_data_file(node)?);
    if decoded.text.contains('\0') {
        return Err(ReadError::new("a data file must be text"));
    }
    Ok((Source { path, name: name.to_owned(), text: decoded.text, provides: Vec::new() }, decoded.conversion))
}

/// Appends the mentioned `nodes` to `submission`, transitively. Returns the path and error of each unreadable one.
pub fn add_data_files(
    submission: &mut SubmissionSources,
    nodes: &[Node],
    budget: &mut Budget,
    conversions: &mut Vec<Conversion>,
) -> Vec<(String, ReadError)> {
    let mut candidates = index_candidates(submission, nodes);
    let max_source_count = submission.sources.len() + MAX_DATA_FILES;
    let mut failures = Vec::new();
    let mut index = 0;
    while let Some(source) = submission.sources.get(index).filter(|_| !candidates.is_empty()) {
        let take_mentioned = |name: &str| Some((name.to_owned(), candidates.remove(&name.to_lowercase())?));
        let mentions: Vec<_> = source.text.split(NAME_DELIMITERS).filter_map(take_mentioned).collect();
        for (name, mut versions) in mentions {
            versions.sort_by_cached_key(|node| {
                (Reverse(node.upload_order), count_backup_components(&node.path), node.path.len())
            });
            for node in versions {
                let result = if submission.sources.len() < max_source_count {
                    read_data_file(node, &name, budget)
                } else {
                    Err(ReadError::new(format!("a submission has at most {MAX_DATA_FILES} data files")))
                };
                match result {
                    Ok((data_file, conversion)) => {
                        submission.sources.push(data_file);
                        conversions.extend(conversion.filter(|conversion| !conversions.contains(conversion)));
                    }
                    Err(error) => failures.push((node.format_path(), error)),
                }
            }
        }
        index += 1;
    }
    failures
}
