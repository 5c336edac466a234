//! What a submission must provide, and what it may import.

use super::function::Function;
use crate::model::java_outline::get_simple_name;
use crate::model::language::Language;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The files, classes and functions that a submission must provide.
#[derive(Default)]
pub struct Interface {
    /// Languages with plain functions use one file of this name.
    pub file_stem: String,
    /// The full names of the Java classes. One with no package here may be in any package.
    pub classes: Vec<String>,
    /// Classes of the starter that cannot be compiled here, and are not needed.
    pub ignored_classes: Vec<String>,
    /// The names of stand-in classes that extend a student's class, and that the driver can do without.
    pub optional_stand_ins: Vec<String>,
    /// By Java file name, the name prefixes of the checks that score 0 if that file is absent.
    pub checks_by_file: BTreeMap<String, Vec<String>>,
    /// The methods and constructors that a blank starter leaves empty.
    pub functions: Vec<String>,
    /// The functions that the file `file_stem` defines, in the languages other than Java.
    pub plain_functions: Vec<String>,
    /// The class in `drivers/java` that calls them.
    pub java_driver: String,
    /// The function that the generic drivers call.
    pub function: Option<Function>,
    /// By language name.
    pub course_files: BTreeMap<String, CourseFiles>,
    /// The Markdown text that the kit includes as `handout.md`.
    pub handout: Option<String>,
}

impl Interface {
    /// `function` is defined in the file `file_stem`, or in Java in the class `class_name`: by the student, or by
    /// the adapter.
    pub fn from_function(function: Function, file_stem: String, class_name: String) -> Self {
        Self {
            file_stem,
            classes: vec![class_name],
            functions: vec![function.get_java_name()],
            plain_functions: vec![function.name.clone()],
            java_driver: "FunctionDriver".into(),
            function: Some(function),
            ..Self::default()
        }
    }

    pub fn get_course_files(&self, language: &str) -> &CourseFiles {
        static NO_FILES: LazyLock<CourseFiles> = LazyLock::new(CourseFiles::default);
        self.course_files.get(language).unwrap_or(&NO_FILES)
    }

    /// The stems of the files that a submission in `language` must have.
    pub fn list_required_stems(&self, language: &Language) -> Vec<&str> {
        let submitted_files = self.get_course_files(&language.name).list_required_files(language);
        if !submitted_files.is_empty() {
            submitted_files.into_iter().map(|(stem, _)| stem).collect()
        } else if language.is_java() {
            self.classes.iter().map(|class| get_simple_name(class)).collect()
        } else {
            vec![&self.file_stem]
        }
    }

    /// `language`, with the extension of the first required file as its main one. That may be a header's.
    pub fn specialize_language(&self, language: &Language) -> Language {
        let submitted_files = self.get_course_files(&language.name).list_required_files(language);
        let mut language = language.clone();
        if let Some((_, main_extension)) = submitted_files.first() {
            language.extensions.sort_by_key(|extension| extension != main_extension);
        }
        language
    }
}

/// The course's own files for one language.
#[derive(Clone, Debug, Default)]
pub struct CourseFiles {
    /// Sources, jars and data files, available to every submission.
    pub support_files: Vec<CourseFile>,
    /// Defines the declared function by calling the student's code.
    pub adapter: Option<CourseFile>,
    /// With an adapter, the names of the files that students hand in, such as `Solver.java`.
    pub submitted_files: Vec<String>,
    /// From `starter/LANGUAGE/`. If there are any, the kit has them instead of a generated starter.
    pub starter_files: Vec<CourseFile>,
}

impl CourseFiles {
    /// The stem and extension of each of `submitted_files` that is a source. Headers count only if there is no other.
    fn list_required_files(&self, language: &Language) -> Vec<(&str, &str)> {
        let names = self.submitted_files.iter().filter(|_| self.adapter.is_some());
        let mut files: Vec<_> = names.filter_map(|path| path.rsplit('/').next()?.rsplit_once('.')).collect();
        files.retain(|(_, extension)| language.extensions.iter().any(|known| known == extension));
        if files.iter().any(|(_, extension)| language.is_main_extension(extension)) {
            files.retain(|(_, extension)| language.is_main_extension(extension));
        }
        files
    }

    /// The adapter's path in messages.
    pub fn get_adapter_display_path(&self) -> Option<String> {
        self.adapter.as_ref().map(|adapter| format!("adapter/{}", adapter.path))
    }
}

#[derive(Clone, Debug)]
pub struct CourseFile {
    /// Relative to the language's directory, with `/` as the separator.
    pub path: String,
    pub contents: Vec<u8>,
}

impl CourseFile {
    pub fn get_file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// A support file's path in messages.
    pub fn get_support_display_path(&self) -> String {
        format!("support/{}", self.path)
    }

    /// Decoded as UTF-8, unless a byte order mark names another encoding.
    pub fn to_text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.contents).0.into_owned()
    }
}

/// For each class that a student wrote, the classes that its code refers to.
pub type ClassReferences = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct ImportPolicyResult {
    pub findings: Vec<String>,
    /// The name prefix of the checks that score 0, and the reason.
    pub zeroed_checks: Option<(String, String)>,
}
