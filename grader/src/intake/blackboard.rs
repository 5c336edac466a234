//! Reads Blackboard's download: `<assignment>_<username>_attempt_<time>_<file name>`, and a receipt for each attempt.

use super::budget::Budget;
use super::top_level::{find_most_common, restore_upload_name};
use super::tree::Node;
use super::uploads::Upload;
use crate::model::results::Student;
use crate::support::text::pattern;
use jiff::civil::DateTime;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pattern!(ENTRY_NAME, r"(?s)^(.+?_.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(.+))$");
// Only the first line is matched, because the student's own text follows.
pattern!(RECEIPT_OWNER, r"\A[^:\n]+: *(.*?) *\(([^()\n]+)\) *\r?(?:\n|\z)");

struct BlackboardName<'a> {
    /// `<assignment>_<username>`. Both may contain underscores.
    owner: &'a str,
    time: &'a str,
    /// `None` for a receipt.
    file_name: Option<&'a str>,
}

fn parse_blackboard_name(name: &str) -> Option<BlackboardName<'_>> {
    let captures = ENTRY_NAME.captures(name)?;
    let get_group = |index| captures.get(index).map(|group| group.as_str());
    Some(BlackboardName { owner: get_group(1)?, time: get_group(2)?, file_name: get_group(3) })
}

pub fn is_blackboard_name(name: &str) -> bool {
    ENTRY_NAME.is_match(name)
}

/// The full name and the username in `receipt`, if the username is the end of `owner`.
fn read_receipt(receipt: &Node, owner: &str) -> Option<(String, String)> {
    let bytes = Budget::new().read_source(receipt).ok()?;
    let text = generators::encoding::decode_text(&bytes);
    let (_, [name, username]) = RECEIPT_OWNER.captures(&text)?.extract();
    owner.ends_with(&format!("_{username}")).then(|| (name.to_owned(), username.to_owned()))
}

/// Removes from `entries` those with Blackboard's names.
pub fn take_uploads(entries: &mut BTreeMap<&str, Vec<Node>>) -> Vec<Upload> {
    let uploads: Vec<_> = (entries.extract_if(.., |name, _| is_blackboard_name(name)))
        .filter_map(|(name, nodes)| Some((parse_blackboard_name(name)?, nodes)))
        .collect();
    let receipts: HashMap<_, _> = (uploads.iter().filter(|(name, _)| name.file_name.is_none()))
        .filter_map(|(name, nodes)| Some((name.owner, read_receipt(&nodes[0], name.owner)?)))
        .collect();
    // With no receipt, the assignment's title is the longest prefix that most owners share.
    let owners: BTreeSet<&str> = uploads.iter().map(|(name, _)| name.owner).collect();
    let prefixes =
        owners.iter().flat_map(|owner| owner.match_indices('_').map(|(index, _)| &owner[..=index]));
    let title_prefix = find_most_common(prefixes).unwrap_or_default();
    let create_upload = |(name, nodes): (BlackboardName, Vec<Node>)| {
        let (full_name, username) = receipts.get(name.owner).cloned().unzip();
        let id = username.unwrap_or(name.owner.strip_prefix(title_prefix).unwrap_or(name.owner).to_owned());
        Upload {
            owner_key: name.owner.to_owned(),
            student: Student { directory: id.clone(), id, name: full_name, ..Student::default() },
            time: DateTime::strptime("%Y-%m-%d-%H-%M-%S", name.time).ok(),
            nodes: name.file_name.map_or(Vec::new(), |file_name| restore_upload_name(nodes, file_name, 0)),
        }
    };
    uploads.into_iter().map(create_upload).collect()
}
