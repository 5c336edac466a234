//! Keeps the files of a custom assignment, such as its samples or its copy in a kit, out of every submission.

use super::names::SubmissionMatcher;
use super::tree::Node;
use crate::assignment::custom::{
    DEFINITION_ENTRY_NAMES, MANIFEST_FILE_NAME, RULES_FILE_NAME, SAMPLES_DIRECTORY_NAME,
};
use std::collections::{BTreeSet, HashSet};

/// Removes the entries of each assignment directory in `nodes`, and the directory too unless it has other code.
pub fn remove_assignment_files(nodes: &mut Vec<Node>, matcher: &SubmissionMatcher) {
    let list_parents = |name: &str| -> BTreeSet<Vec<String>> {
        let files = nodes.iter().filter(|node| node.get_name() == name);
        files.map(|node| node.path[..node.path.len() - 1].to_vec()).collect()
    };
    let directories = &list_parents(MANIFEST_FILE_NAME) & &list_parents(RULES_FILE_NAME);
    if directories.is_empty() {
        return;
    }
    let list_ancestors = |node: &Node| -> Vec<usize> {
        (0..=node.path.len()).filter(|&depth| directories.contains(&node.path[..depth])).collect()
    };
    let is_own_entry =
        |name: &String| name == SAMPLES_DIRECTORY_NAME || DEFINITION_ENTRY_NAMES.contains(&name.as_str());
    nodes.retain(|node| {
        !list_ancestors(node).iter().any(|&depth| node.path.get(depth).is_some_and(is_own_entry))
    });

    let code_nodes = nodes.iter().filter(|node| matcher.is_source(node.get_name()) || node.is_archive());
    let directories_with_code: HashSet<Vec<String>> = code_nodes
        .flat_map(|node| list_ancestors(node).into_iter().map(|depth| node.path[..depth].to_vec()))
        .collect();
    nodes.retain(|node| {
        list_ancestors(node)
            .iter()
            .all(|&depth| depth == 0 || directories_with_code.contains(&node.path[..depth]))
    });
}
