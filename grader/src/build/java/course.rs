//! The course's own Java files: its adapter, and its support sources, jars and data.

use super::compiler::{CompilationUnit, CompileError, CompilerOutput};
use crate::assignment::{CourseFile, CourseFiles};
use crate::build::tool_cache;
use crate::model::java_outline::JavaOutline;
use crate::sandbox::Sandbox;
use crate::support::text::{compute_hash_hex, pattern};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use tempfile::TempDir;

pattern!(WORD, r"\w+");

#[derive(Default)]
pub struct CourseJars {
    pub paths: Vec<PathBuf>,
    /// The full names of their classes.
    pub classes: HashSet<String>,
}

impl CourseJars {
    /// Copies the jars of `course_files` to the tool cache.
    pub fn from_course_files(course_files: &CourseFiles, sandbox: &Sandbox) -> Result<Self> {
        const FILE_NAME: &str = "course.jar";
        let mut jars = Self::default();
        for jar in course_files.support_files.iter().filter(|file| file.path.ends_with(".jar")) {
            let archive = zip::ZipArchive::new(Cursor::new(&jar.contents))
                .with_context(|| format!("the course's {} is not a valid jar", jar.path))?;
            for name in archive.file_names() {
                jars.classes.extend(name?.strip_suffix(".class").map(|name| name.replace('/', ".")));
            }
            let key = compute_hash_hex(&jar.contents);
            let directory = tool_cache::get_or_create_entry(sandbox, "jar", &key, |scratch_directory| {
                fs::write(scratch_directory.join(FILE_NAME), &jar.contents)?;
                Ok(vec![FILE_NAME.into()])
            })?;
            jars.paths.push(directory.join(FILE_NAME));
        }
        Ok(jars)
    }
}

/// A working directory with the data files of `course_files`. `None` if there are none.
pub fn create_data_directory(course_files: &CourseFiles, sandbox: &Sandbox) -> Result<Option<TempDir>> {
    let is_data = |file: &&CourseFile| !file.path.ends_with(".java") && !file.path.ends_with(".jar");
    let data_files: Vec<_> = course_files.support_files.iter().filter(is_data).collect();
    if data_files.is_empty() {
        return Ok(None);
    }
    let directory = sandbox.create_scratch_directory()?;
    for file in data_files {
        crate::build::write_file(&directory.path().join(&file.path), &file.contents)?;
    }
    Ok(Some(directory))
}

/// The adapter, if any, and then the support sources. One with no package is put in `default_package`.
pub fn list_course_units(course_files: &CourseFiles, default_package: Option<&str>) -> Vec<CompilationUnit> {
    let adapter = course_files.get_adapter_display_path().zip(course_files.adapter.as_ref());
    let support_sources = course_files.support_files.iter().filter(|file| file.path.ends_with(".java"));
    let files =
        adapter.into_iter().chain(support_sources.map(|file| (file.get_support_display_path(), file)));
    let create_unit = |(path, file): (String, &CourseFile)| {
        let mut text = file.to_text();
        if let Some(package) = default_package.filter(|_| JavaOutline::parse(&text).package.is_none()) {
            text.insert_str(0, &format!("package {package}; "));
        }
        CompilationUnit { path, text, is_root: true, is_grader_source: true, provided_classes: Vec::new() }
    };
    files.map(create_unit).collect()
}

/// The full names of the top-level classes of `course_units`.
pub fn list_course_classes(course_units: &[CompilationUnit]) -> Vec<String> {
    let list_classes = |unit: &CompilationUnit| {
        let outline = JavaOutline::parse(&unit.text);
        outline.types.iter().map(|name| outline.qualify_name(name)).collect::<Vec<_>>()
    };
    course_units.iter().flat_map(list_classes).collect()
}

/// The first of `errors` that also occurs when `course_units` are compiled alone, and that names none of the
/// `required_classes`. `course_units` are the first units of the compilation that `errors` are from.
pub fn find_independent_error<'a>(
    course_units: &[CompilationUnit],
    required_classes: &[&str],
    errors: &'a [CompileError],
    compile: &impl Fn(&[CompilationUnit]) -> Result<CompilerOutput>,
) -> Result<Option<&'a CompileError>> {
    if errors.iter().all(|error| error.unit_index >= course_units.len()) {
        return Ok(None);
    }
    let own_errors = compile(course_units)?.errors;
    let names_required_class = |error: &CompileError| {
        // The location of an unresolved package is the import of the class that it should hold.
        let line = course_units[error.unit_index].text.lines().nth(error.line.saturating_sub(1));
        let text = line.filter(|_| error.code.contains("doesnt.exist")).unwrap_or(&error.message);
        WORD.find_iter(text).any(|word| required_classes.contains(&word.as_str()))
    };
    let get_key = |error: &'_ CompileError| (error.unit_index, error.position, error.message.clone());
    Ok(errors.iter().find(|error| {
        own_errors.iter().any(|other| get_key(other) == get_key(error)) && !names_required_class(error)
    }))
}
