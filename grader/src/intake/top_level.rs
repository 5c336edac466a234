//! Groups and classifies the top-level entries of a listing.

use super::budget::Budget;
use super::names::SubmissionMatcher;
use super::tree::Node;
use crate::support::text::pattern;
use std::collections::BTreeMap;

pattern!(
    TEXT_OR_SHEET_NAME,
    r"(?i)^readme\b|\.(?:txt|text|md|markdown|rst|tex|log|out|dat|[ct]sv|xlsx?|ods|jsonl?|ya?ml|toml|ini|cfg|conf|properties|xml|iml|gradle|lock|html?|sh|bat|ps1)$"
);

/// Whether `node` is a top-level text file or sheet, which has no owner unless a platform names one.
pub fn is_staff_file(node: &Node, matcher: &SubmissionMatcher) -> bool {
    let name = node.get_name();
    let is_text = TEXT_OR_SHEET_NAME.is_match(name) || !name.contains('.') && node.get_read_error().is_none();
    node.is_top_level_file() && is_text && !node.is_archive() && !matcher.is_source(name)
}

/// Whether `node` is a top-level file that cannot contain sources.
pub fn is_document(node: &Node, matcher: &SubmissionMatcher) -> bool {
    is_staff_file(node, matcher)
        || node.is_top_level_file()
            && (!node.is_archive() || Budget::new().is_library(node, matcher))
            && !matcher.is_source(node.get_name())
            && node.get_read_error().is_none()
}

/// `nodes` by the first component of their paths.
pub fn group_by_entry(nodes: &[Node]) -> BTreeMap<&str, Vec<Node>> {
    let mut entries: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
    for node in nodes {
        entries.entry(&node.path[0]).or_default().push(node.clone());
    }
    entries
}

/// Removes the entry's directory from the paths of its `nodes`. An entry that is a file is unchanged.
pub fn strip_entry_directory(mut nodes: Vec<Node>) -> Vec<Node> {
    nodes.retain(|node| node.path.len() > 1 || node.is_top_level_file());
    nodes.iter_mut().filter(|node| node.path.len() > 1).for_each(|node| _ = node.path.remove(0));
    nodes
}

/// Renames the entry of `nodes` to the `name` that the student uploaded. An empty `name` strips its directory.
pub fn restore_upload_name(mut nodes: Vec<Node>, name: &str, upload_order: u64) -> Vec<Node> {
    if name.is_empty() {
        return strip_entry_directory(nodes);
    }
    nodes.iter_mut().for_each(|node| (node.path[0], node.upload_order) = (name.into(), upload_order));
    nodes
}

/// Each split of `name` after a hyphen, shortest prefix first.
pub fn split_at_hyphens(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.match_indices('-').map(|(index, _)| name.split_at(index + 1))
}

/// The most frequent of `prefixes`. The longest breaks a tie.
pub fn find_most_common<'a>(prefixes: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    prefixes.for_each(|prefix| *counts.entry(prefix).or_default() += 1);
    counts.into_iter().max_by_key(|&(prefix, count)| (count, prefix.len())).map(|(prefix, _)| prefix)
}
