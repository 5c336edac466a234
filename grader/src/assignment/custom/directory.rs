//! Reads the files of an assignment directory.

use crate::assignment::interface::{CourseFile, CourseFiles};
use crate::model::language::Language;
use crate::support::files::format_relative_path;
use anyhow::{Context, Result, bail, ensure};
use generators::encoding::decode_text;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const MANIFEST_FILE_NAME: &str = "assignment.toml";
pub const RULES_FILE_NAME: &str = "rules.star";
pub const HANDOUT_FILE_NAME: &str = "handout.md";
pub const SAMPLES_DIRECTORY_NAME: &str = "samples";
/// The entries that define an assignment. Its samples are not among them.
pub const DEFINITION_ENTRY_NAMES: [&str; 6] =
    [MANIFEST_FILE_NAME, RULES_FILE_NAME, HANDOUT_FILE_NAME, "support", "adapter", "starter"];

const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_TOTAL_BYTES: u64 = 64 << 20;
const MAX_FILE_COUNT: usize = 2000;

/// The contents of [`DEFINITION_ENTRY_NAMES`], as they were when the assignment was loaded.
pub struct AssignmentDirectory {
    pub path: PathBuf,
    /// By relative path, with `/` as the separator.
    pub files: BTreeMap<String, Vec<u8>>,
}

pub fn is_assignment_directory(path: &Path) -> bool {
    path.join(MANIFEST_FILE_NAME).is_file()
}

impl AssignmentDirectory {
    pub fn read(path: &Path) -> Result<Self> {
        let is_included = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            match entry.depth() {
                0 => true,
                1 => DEFINITION_ENTRY_NAMES.contains(&&*name),
                _ => !name.starts_with('.') && !matches!(&*name, "__pycache__" | "Thumbs.db" | "desktop.ini"),
            }
        };
        let (mut files, mut total_bytes) = (BTreeMap::new(), 0);
        for entry in walkdir::WalkDir::new(path).into_iter().filter_entry(is_included).skip(1) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                continue;
            }
            let file = entry.path();
            // A link in a student's copy of the kit could otherwise disclose any file of the staff.
            ensure!(
                entry.file_type().is_file(),
                "{} is a link or a special file; replace it with a copy",
                file.display()
            );
            total_bytes += entry.metadata()?.len();
            ensure!(
                total_bytes <= MAX_TOTAL_BYTES && files.len() < MAX_FILE_COUNT,
                "{} exceeds the limit of {} MiB in {MAX_FILE_COUNT} files",
                path.display(),
                MAX_TOTAL_BYTES >> 20
            );
            let contents =
                std::fs::read(file).with_context(|| format!("failed to read {}", file.display()))?;
            files.insert(format_relative_path(path, file), contents);
        }
        Ok(Self { path: path.into(), files })
    }

    /// Decodes the file `name`, with `\n` as its line ending.
    pub fn read_text(&self, name: &str) -> Result<String> {
        let path = self.path.join(name);
        let bytes = self.files.get(name).with_context(|| format!("{} does not exist", path.display()))?;
        ensure!(
            bytes.len() <= MAX_TEXT_BYTES,
            "{} exceeds the limit of {} MiB",
            path.display(),
            MAX_TEXT_BYTES >> 20
        );
        Ok(decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Hashes every file that can affect a score.
    pub fn compute_hash(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        for name in [MANIFEST_FILE_NAME, RULES_FILE_NAME] {
            hasher.update(blake3::hash(self.read_text(name)?.as_bytes()).as_bytes());
        }
        for (path, contents) in &self.files {
            if path.starts_with("support/") || path.starts_with("adapter/") {
                hasher.update(path.as_bytes()).update(blake3::hash(contents).as_bytes());
            }
        }
        Ok(hasher.finalize().to_string())
    }

    /// Groups the files of `support`, `adapter` and `starter` by language.
    pub fn collect_course_files(&self) -> Result<BTreeMap<String, CourseFiles>> {
        let mut files_by_language: BTreeMap<String, CourseFiles> = BTreeMap::new();
        for (path, contents) in &self.files {
            let Some((role, language_path)) = path.split_once('/') else { continue };
            let Some((language, file_path)) =
                language_path.split_once('/').filter(|(name, _)| is_language_name(name))
            else {
                bail!(
                    "{} must be in {role}/java, {role}/python, {role}/cpp or {role}/rust",
                    self.path.join(path).display()
                );
            };
            let course_files = files_by_language.entry(language.into()).or_default();
            let file = CourseFile { path: file_path.into(), contents: contents.clone() };
            match role {
                "support" => course_files.support_files.push(file),
                "starter" => course_files.starter_files.push(file),
                _ => ensure!(
                    course_files.adapter.replace(file).is_none(),
                    "{} has several files; an adapter is one file, and the others belong in support/{language}",
                    self.path.join(role).join(language).display()
                ),
            }
        }
        Ok(files_by_language)
    }
}

pub fn is_language_name(name: &str) -> bool {
    Language::list_built_in().iter().any(|language| language.name == name)
}
