//! Lists one input path, which is a directory, an archive or a source file, and groups its files by student.

use super::assignment_files::remove_assignment_files;
use super::class::split_class;
use super::layout::{Layout, detect_layout};
use super::moodle::is_moodle_name;
use super::names::{SubmissionMatcher, parse_file_name};
use super::student_files::{StudentFiles, identify_student};
use super::tree::{Node, list_archive, list_directory};
use anyhow::{Result, ensure};
use std::path::Path;

/// The layout of `path`, and the files of each student in it. `output_directory` is skipped.
pub fn list_student_files(
    path: &Path,
    forced_layout: Option<Layout>,
    output_directory: Option<&Path>,
    matcher: &SubmissionMatcher,
) -> Result<(Layout, Vec<StudentFiles>)> {
    ensure!(path.try_exists()?, "the path does not exist");
    let path = dunce::canonicalize(path)?;
    let root = Node::from_path(&path);
    let mut nodes = match root.get_archive_format() {
        _ if path.is_dir() => list_directory(&path, output_directory)?,
        Some(format) => list_archive(&path, format)?,
        None => vec![root.clone()],
    };
    remove_assignment_files(&mut nodes, matcher);
    let is_single_file = !path.is_dir() && !root.is_archive();
    let forced_layout = forced_layout
        .or((!is_single_file && is_moodle_name(root.get_name())).then_some(Layout::SingleSubmission));
    let (layout, mut nodes) = detect_layout(nodes, root.is_archive(), forced_layout, matcher);
    let mut student = identify_student(root.get_name());
    match layout {
        Layout::SingleSubmission | Layout::Class if is_single_file => {
            let is_project_root =
                |directory: &&Path| !matcher.is_source_directory(Node::from_path(directory).get_name());
            let project_root = path.ancestors().skip(1).find(is_project_root).unwrap_or(&path);
            if matcher.is_required(root.get_name()) {
                student = identify_student(Node::from_path(project_root).get_name());
            }
            let mut file = Node::from_path_under(project_root, &path);
            file.is_explicit = true;
            nodes = list_helper_files(&file, project_root, matcher);
            nodes.push(file);
        }
        Layout::SingleSubmission => {}
        _ => return Ok((layout, split_class(layout, nodes, matcher))),
    }
    Ok((Layout::SingleSubmission, vec![StudentFiles::new(student, nodes)]))
}

/// The sources and data files in `project_root` and its source directories on which `file` may depend.
fn list_helper_files(file: &Node, project_root: &Path, matcher: &SubmissionMatcher) -> Vec<Node> {
    let extension = parse_file_name(file.get_name()).1;
    let language = matcher.languages.iter().find(|language| language.extensions.contains(&extension));
    let Some(language) = language else { return Vec::new() };
    let is_included = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || matcher.is_source_directory(&name)
            || entry.file_type().is_file() && !name.starts_with('.')
    };
    let entries =
        walkdir::WalkDir::new(project_root).sort_by_file_name().into_iter().filter_entry(is_included);
    let to_node = |entry: walkdir::DirEntry| Node::from_path_under(project_root, entry.path());
    let is_data_candidate = |node: &Node| {
        !node.is_archive() && node.get_read_error().is_none() && !matcher.is_source(node.get_name())
    };
    let is_helper = |node: &Node| {
        node.path != file.path
            && (language.extensions.contains(&parse_file_name(node.get_name()).1) || is_data_candidate(node))
    };
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(to_node).filter(is_helper).collect()
}
