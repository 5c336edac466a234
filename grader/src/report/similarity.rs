//! Groups the submissions that are identical apart from comments, spacing and names. For staff's reports only.

use crate::model::results::Submission;
use std::collections::HashMap;

pub const HEADING: &str = "Identical apart from comments, spacing and names";

/// The groups of `rows` with one fingerprint, in order of their first row.
pub fn list_identical_groups<'a>(rows: &[&'a Submission]) -> Vec<Vec<&'a Submission>> {
    let (mut groups, mut group_indices) = (Vec::<Vec<&Submission>>::new(), HashMap::new());
    for &row in rows {
        let Some(fingerprint) = &row.state.fingerprint else { continue };
        let index = *group_indices.entry((&row.assignment, fingerprint)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(row);
    }
    // The members of a Gradescope team have a row each, but one submission.
    let is_same_upload = |first: &Submission, other: &Submission| {
        first.student.directory == other.student.directory
            && !first.state.resubmitted
            && !other.state.resubmitted
    };
    groups.retain(|group| group[1..].iter().any(|other| !is_same_upload(group[0], other)));
    groups
}
