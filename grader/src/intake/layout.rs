//! Detects whether a listing is one submission, a class, or a platform's download.

use super::archive_format::is_archive_name;
use super::budget::Budget;
use super::names::{SubmissionMatcher, is_backup_name};
use super::scan::scan_submission_files;
use super::top_level::{group_by_entry, is_document, strip_entry_directory};
use super::tree::Node;
use super::{blackboard, brightspace, canvas, gradescope, moodle};
use crate::support::text::pattern;

pattern!(VERSION_NAME, r"(?i)(?:^|[^a-z])(?:v[0-9]|version|attempt|try[0-9 _-])");
pattern!(
    PROJECT_FILE,
    r"^(?:(?:pom|build)\.xml|(?:build|settings)\.gradle.*|.*\.iml|CMakeLists\.txt|(?:Cargo|pyproject)\.toml)$"
);

const MAX_WRAPPER_LEVELS: usize = 4;
/// This many entries with sources are treated as students, and not as one student's versions.
pub const CLASS_SIZE_THRESHOLD: usize = 3;

/// The structure of a directory or an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    SingleSubmission,
    Class,
    Moodle,
    Canvas,
    Gradescope,
    Blackboard,
    Brightspace,
}

impl Layout {
    pub fn get_description(self) -> &'static str {
        match self {
            Self::SingleSubmission => "one submission",
            Self::Class => "a class",
            Self::Moodle => "a Moodle download",
            Self::Canvas => "a Canvas download",
            Self::Gradescope => "a Gradescope export",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
        }
    }
}

/// Whether `node` is a required file at the top level or in the top-level source tree.
fn is_root_source(node: &Node, matcher: &SubmissionMatcher) -> bool {
    let directories = &node.path[..node.path.len() - 1];
    let is_in_source_tree = directories.first().is_some_and(|first| first == "src")
        || directories.iter().all(|name| matcher.is_source_directory(name));
    is_in_source_tree && !node.is_directory() && matcher.is_required(node.get_name())
}

fn has_root_sources(nodes: &[Node], matcher: &SubmissionMatcher) -> bool {
    nodes.iter().any(|node| is_root_source(node, matcher))
}

/// Counts the entries that contain sources and have no backup or version name, up to [`CLASS_SIZE_THRESHOLD`].
fn count_student_entries(nodes: &[Node], matcher: &SubmissionMatcher) -> usize {
    // Beside a required file, another that defines the same function is that student's experiment.
    let accepts_renamed_files = !has_root_sources(nodes, matcher);
    let is_student_entry = |(name, nodes): &(&str, Vec<Node>)| {
        !(is_backup_name(name) || VERSION_NAME.is_match(name) || has_root_sources(nodes, matcher))
            && scan_submission_files(nodes.clone(), matcher)
                .selection
                .is_some_and(|selection| accepts_renamed_files || !selection.is_found_by_function)
    };
    group_by_entry(nodes).into_iter().filter(is_student_entry).take(CLASS_SIZE_THRESHOLD).count()
}

/// Whether `nodes` are a class, even if a starter or a reference solution is among the entries.
fn is_class_directory(nodes: &[Node], matcher: &SubmissionMatcher) -> bool {
    let list_root_sources = || nodes.iter().filter(|node| is_root_source(node, matcher)).cloned().collect();
    // `java` and `main` are source directories, but also possible names of a submission.
    let has_ambiguous_directory =
        |node: &Node| ["java", "main"].contains(&node.path[0].to_lowercase().as_str());
    match count_student_entries(nodes, matcher) {
        0 => false,
        CLASS_SIZE_THRESHOLD => true,
        _ if nodes.iter().filter(|node| is_root_source(node, matcher)).all(has_ambiguous_directory)
            && has_root_sources(nodes, matcher) =>
        {
            true
        }
        1 => false,
        _ => scan_submission_files(list_root_sources(), matcher)
            .selection
            .is_some_and(|selection| selection.is_starter),
    }
}

/// Whether `nodes` are an IDE project whose sources are in one module or package directory.
fn is_project(nodes: &[Node], matcher: &SubmissionMatcher) -> bool {
    nodes.iter().any(|node| node.is_top_level_file() && PROJECT_FILE.is_match(node.get_name()))
        && count_student_entries(nodes, matcher) == 1
}

/// Whether `nodes` are only sources and documents, and one entry defines the required function under another name.
fn is_renamed_submission(nodes: &[Node], matcher: &SubmissionMatcher) -> bool {
    let is_own_file = |node: &Node| {
        matcher.is_source_directory(&node.path[0])
            || node.is_top_level_file() && matcher.is_source(node.get_name())
            || is_document(node, matcher)
    };
    nodes.iter().all(is_own_file)
        && count_student_entries(nodes, matcher) == 1
        && scan_submission_files(nodes.to_vec(), matcher)
            .selection
            .is_some_and(|selection| selection.is_found_by_function)
}

/// The platform whose naming most entries follow.
fn detect_platform(nodes: &[Node], matcher: &SubmissionMatcher) -> Option<Layout> {
    let entries = group_by_entry(nodes);
    let select_names = |predicate: fn(&str) -> bool| -> Vec<&str> {
        entries.keys().copied().filter(|name| predicate(name)).collect()
    };
    let submission_entries = entries.iter().filter(|(_, nodes)| !is_document(&nodes[0], matcher));
    let submission_names: Vec<&str> = submission_entries.map(|(name, _)| *name).collect();
    // A student's dated backup has the form of an upload, so a platform's names must outnumber the other entries.
    let is_majority = |names: &[&str]| {
        names.len() > submission_names.iter().filter(|name| names.binary_search(name).is_err()).count()
    };
    let is_source_or_archive = |name: &&str| matcher.is_source(name) || is_archive_name(name);
    let mut canvas_names = select_names(canvas::is_canvas_name);
    if !canvas_names.iter().any(is_source_or_archive) || canvas::is_false_positive(&canvas_names) {
        canvas_names.clear();
    }
    // A name may fit several platforms, since it ends in whatever the student called the file. The last wins a tie.
    let candidates = [
        (Layout::Canvas, canvas_names),
        (Layout::Blackboard, select_names(blackboard::is_blackboard_name)),
        (Layout::Moodle, select_names(moodle::is_moodle_name)),
        (Layout::Brightspace, select_names(brightspace::is_brightspace_name)),
    ];
    let best =
        candidates.into_iter().filter(|(_, names)| is_majority(names)).max_by_key(|(_, names)| names.len());
    best.map(|(layout, _)| layout)
        .or_else(|| gradescope::is_export(nodes, &submission_names).then_some(Layout::Gradescope))
}

/// The contents of the only directory or archive in `nodes`, if every other entry is a document.
fn unwrap_single_entry(nodes: &[Node], matcher: &SubmissionMatcher) -> Option<Vec<Node>> {
    let mut entries = group_by_entry(nodes).into_values().filter(|nodes| !is_document(&nodes[0], matcher));
    let single_entry = entries.next().filter(|_| entries.next().is_none())?;
    match &single_entry[0] {
        file if file.is_top_level_file() && file.is_archive() => {
            Budget::new().open_archive(file).ok().map(strip_entry_directory)
        }
        file if file.is_top_level_file() => None,
        _ => Some(strip_entry_directory(single_entry)),
    }
}

/// `nodes`, then the contents of each nested wrapper directory or archive.
fn list_levels(nodes: Vec<Node>, matcher: &SubmissionMatcher) -> Vec<Vec<Node>> {
    std::iter::successors(Some(nodes), |level| unwrap_single_entry(level, matcher))
        .take(MAX_WRAPPER_LEVELS)
        .collect()
}

/// The platform's download that `nodes` are or wrap.
pub fn find_download(nodes: Vec<Node>, matcher: &SubmissionMatcher) -> Option<(Layout, Vec<Node>)> {
    list_levels(nodes, matcher).into_iter().find_map(|level| Some((detect_platform(&level, matcher)?, level)))
}

/// The layout, and the level of `nodes` to which it applies. `forced_layout` is `SingleSubmission` or `Class`.
pub fn detect_layout(
    nodes: Vec<Node>,
    is_archive: bool,
    forced_layout: Option<Layout>,
    matcher: &SubmissionMatcher,
) -> (Layout, Vec<Node>) {
    if forced_layout == Some(Layout::SingleSubmission) {
        return (Layout::SingleSubmission, nodes);
    }
    if let Some(download) = find_download(nodes.clone(), matcher) {
        return download;
    }
    let mut levels = list_levels(nodes, matcher);
    if forced_layout.is_none()
        && let Some(depth) = levels.iter().position(|level| is_class_directory(level, matcher))
    {
        return (Layout::Class, levels.swap_remove(depth));
    }
    // Zipping a directory adds a wrapper level, so every level of an archive is a candidate.
    let is_submission_root = |level: &Vec<Node>| {
        has_root_sources(level, matcher)
            || is_project(level, matcher)
            || is_renamed_submission(level, matcher)
    };
    let candidate_levels = if is_archive { &levels[..] } else { &levels[..1] };
    match candidate_levels.iter().position(is_submission_root) {
        Some(_) if forced_layout.is_none() => (Layout::SingleSubmission, levels.swap_remove(0)),
        Some(depth) => (Layout::Class, levels.swap_remove(depth.saturating_sub(1))),
        None => (Layout::Class, levels.swap_remove(candidate_levels.len() - 1)),
    }
}
