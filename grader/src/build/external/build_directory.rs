//! Copies one submission to a scratch directory, and maps the paths there back to the submitted files.

use crate::assignment::{CourseFile, SharedAssignment, SubmissionSources};
use crate::build::write_file;
use crate::model::source::Source;
use crate::sandbox::Sandbox;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};
use tempfile::TempDir;

/// The adapter is renamed, since a required file may have its name.
const ADAPTER_STEM: &str = "pathgrader_adapter";

/// A source, and its path in the build directory.
pub struct BuildFile {
    pub path: String,
    pub source: Source,
    /// Whether it is the course's adapter or one of its support sources.
    pub is_course_file: bool,
}

/// The file that defines the assignment's functions first: the adapter, or else the required file.
pub struct BuildFiles(pub Vec<BuildFile>);

impl BuildFiles {
    pub fn get_main_file(&self) -> &BuildFile {
        &self.0[0]
    }

    pub fn has_adapter(&self) -> bool {
        self.get_main_file().is_course_file
    }

    /// The files that the student had to hand in.
    pub fn iter_required_files(&self) -> impl Iterator<Item = &BuildFile> {
        self.0
            .iter()
            .filter(|file| !file.source.provides.is_empty() && get_file_name(&file.path) == file.source.name)
    }

    /// The source that `path`, from a tool's output, refers to.
    pub fn find_source(&self, path: &str) -> Option<&Source> {
        self.find_index(path).map(|index| &self.0[index].source)
    }

    /// The index of the file that `path`, from a tool's output, refers to.
    pub fn find_index(&self, path: &str) -> Option<usize> {
        let mut components = Vec::new();
        for component in path.split(['/', '\\']).filter(|component| *component != ".") {
            if component == ".." { _ = components.pop() } else { components.push(component) }
        }
        let path = components.join("/");
        let matches = (0..self.0.len()).filter(|&index| Path::new(&path).ends_with(&self.0[index].path));
        matches.max_by_key(|&index| self.0[index].path.len())
    }
}

pub struct BuildDirectory {
    pub temp_directory: TempDir,
    pub files: BuildFiles,
    pub assignment: SharedAssignment,
}

impl BuildDirectory {
    /// Preserves the submitted directories under `src`, so that imports and includes resolve.
    pub fn from_submission(submission: &SubmissionSources, sandbox: &Sandbox) -> Result<Self> {
        let (mut files, mut used_paths) = (Vec::new(), HashSet::new());
        let sources =
            || submission.sources.iter().filter(|source| !is_copy_of_course_file(source, submission));
        // Other files may refer to a source by its expected name or by its submitted name.
        let expected_names = sources().map(|source| (source, source.name.as_str()));
        let submitted_names = sources().map(|source| (source, get_file_name(&source.path)));
        for (source, name) in expected_names.chain(submitted_names) {
            let directories =
                source.path.rsplit_once('/').into_iter().flat_map(|(directories, _)| directories.split('/'));
            let components: Vec<_> =
                ["src"].into_iter().chain(directories).chain([name]).map(sanitize_path_component).collect();
            let path = components.join("/");
            if used_paths.insert(path.clone()) {
                files.push(BuildFile { path, source: source.clone(), is_course_file: false });
            }
        }
        let main_path = &files.first().context("the submission has no sources")?.path;
        let main_directory = main_path[..main_path.len() - get_file_name(main_path).len()].to_owned();
        let data_files = add_course_sources(&mut files, submission, &main_directory);
        let build_directory = Self {
            temp_directory: sandbox.create_scratch_directory()?,
            files: BuildFiles(files),
            assignment: submission.assignment.clone(),
        };
        for file in &build_directory.files.0 {
            build_directory.write_file(&file.path, &file.source.text)?;
        }
        // The working directory is the root, or in Python `main_directory`.
        for file in data_files {
            for directory in ["", &main_directory] {
                build_directory.write_file(&format!("{directory}{}", file.path), &file.contents)?;
            }
        }
        Ok(build_directory)
    }

    pub fn get_path(&self) -> &Path {
        self.temp_directory.path()
    }

    /// The current text of the file at `path`, with every edit made for the compiler.
    pub fn read_text(&self, path: &str) -> io::Result<String> {
        fs::read_to_string(self.get_path().join(path))
    }

    pub fn write_file(&self, path: &str, contents: impl AsRef<[u8]>) -> io::Result<()> {
        write_file(&self.get_path().join(path), contents.as_ref())
    }
}

/// Whether `source` is a helper or a data file that could be taken for one of the course's files.
fn is_copy_of_course_file(source: &Source, submission: &SubmissionSources) -> bool {
    let course_files = submission.get_course_files();
    let is_copy = |file: &CourseFile| {
        // Unrelated packages and modules share these names. In Python a package hides the module of its name.
        let package_path = file.path.strip_suffix(".py").map(|stem| format!("{stem}/__init__.py"));
        let has_same_name = !["__init__.py", "mod.rs"].contains(&source.name.as_str())
            && source.name.eq_ignore_ascii_case(file.get_file_name());
        has_same_name
            || package_path.iter().chain([&file.path]).any(|path| Path::new(&source.path).ends_with(path))
    };
    source.provides.is_empty() && course_files.support_files.iter().chain(&course_files.adapter).any(is_copy)
}

/// Adds the course's sources to `files`, in `main_directory`. Returns its other support files.
fn add_course_sources<'a>(
    files: &mut Vec<BuildFile>,
    submission: &'a SubmissionSources,
    main_directory: &str,
) -> Vec<&'a CourseFile> {
    let course_files = submission.get_course_files();
    let create_build_file = |file: &CourseFile, relative_path: &str, display_path: String| BuildFile {
        path: format!("{main_directory}{relative_path}"),
        source: Source {
            path: display_path,
            name: file.get_file_name().into(),
            text: file.to_text(),
            provides: Vec::new(),
        },
        is_course_file: true,
    };
    let get_extension = |file: &CourseFile| file.path.rsplit('.').next().unwrap_or_default().to_owned();
    let (sources, data_files): (Vec<_>, Vec<_>) = course_files
        .support_files
        .iter()
        .partition(|file| submission.language.extensions.contains(&get_extension(file)));
    for source in sources {
        let file = create_build_file(source, &source.path, source.get_support_display_path());
        // Only a required file can still have this path.
        if files.iter().all(|other| other.path != file.path) {
            files.push(file);
        }
    }
    if let Some((adapter, display_path)) =
        course_files.adapter.as_ref().zip(course_files.get_adapter_display_path())
    {
        let file =
            create_build_file(adapter, &format!("{ADAPTER_STEM}.{}", get_extension(adapter)), display_path);
        files.retain(|other| other.path != file.path);
        files.insert(0, file);
    }
    data_files
}

pub fn get_file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Replaces a `component` that could leave its directory, or that tools would print escaped, with its hash.
fn sanitize_path_component(component: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || r#"\:"*?<>|"#.contains(c);
    if component.trim_matches('.').is_empty() || component.contains(is_forbidden) || component.len() > 200 {
        let extension =
            component.rsplit('.').next().filter(|suffix| suffix.chars().all(char::is_alphanumeric));
        return format!(
            "{}.{:.8}",
            &crate::support::text::compute_hash_hex(component.as_bytes())[..10],
            extension.unwrap_or_default()
        );
    }
    component.to_owned()
}
