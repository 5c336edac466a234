//! The starter kit: blank sources, sample cases, a README and the grader's binaries.

use super::binary::Binary;
use super::package::{Package, fill_template, is_zip};
use super::portable;
use crate::assignment::{GenerateRequest, SharedAssignment};
use crate::model::java_outline::JavaOutline;
use crate::model::settings::{PUBLIC_SEED, Settings};
use crate::support::embedded::{STARTERS, list_embedded_files};
use anyhow::{Result, bail, ensure};
use generators::Seed;
use include_dir::{Dir, include_dir};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

static STUBS: Dir = include_dir!("$CARGO_MANIFEST_DIR/drivers/java/stand-ins");
const README: &str = include_str!("../../starters/README.md");
const README_FOR_JAVA: &str = include_str!("../../starters/README-java.md");
const COMPUTE_SCORES: &str = include_str!("../../starters/ComputeScores.java");

pub struct StarterKit<'a> {
    pub assignment: SharedAssignment,
    pub language: &'a str,
    pub binaries: &'a [Binary],
    pub settings: &'a Settings,
}

fn format_bullet_list(names: impl Iterator<Item = String>) -> String {
    names.map(|name| format!("- `{name}`")).collect::<Vec<_>>().join("\n")
}

fn get_class_path(class: &str) -> String {
    format!("{}.java", class.replace('.', "/"))
}

impl StarterKit<'_> {
    pub fn write_package(&self, output_path: &Path) -> Result<()> {
        let mut package = Package::default();
        let sources =
            list_embedded_files(&STARTERS, &format!("{}/{}", self.assignment.get_name(), self.language));
        ensure!(
            !sources.is_empty(),
            "there is no starter for {} in {}",
            self.assignment.get_name(),
            self.language
        );
        sources.iter().for_each(|(name, text)| package.add_file(name, *text));
        let mut submission_paths: BTreeSet<String> = sources.into_keys().collect();
        if self.language == "java" {
            // Students may edit a required class that the kit supplies as a stub, such as `Tile`.
            let classes = &self.assignment.get_interface().classes;
            submission_paths.extend(classes.iter().map(|class| get_class_path(class)));
        }
        let values = [
            ("@ASSIGNMENT@", self.assignment.get_name()),
            ("@SOURCES@", &format_bullet_list(submission_paths.into_iter())),
            ("@PROGRAMS@", &format_bullet_list(self.add_binaries(&mut package)?.into_keys())),
            ("@CASE@", &self.add_cases(&mut package)?),
        ];
        let mut readme = fill_template(README, &values);
        if self.language == "java" {
            package.add_file("ComputeScores.java", COMPUTE_SCORES);
            self.add_stubs(&mut package);
            readme += README_FOR_JAVA;
        }
        package.add_file("README.md", readme);
        portable::add_student_settings(&mut package, self.settings)?;
        // A zip unpacks into one directory.
        if is_zip(output_path) { package.with_parent_directory(self.assignment.get_name()) } else { package }
            .write_to_path(output_path)
    }

    /// With the stubs, plain `javac` and an IDE compile the kit.
    fn add_stubs(&self, package: &mut Package) {
        let stubs = list_embedded_files(&STUBS, self.assignment.get_name());
        for (name, text) in stubs.into_iter().filter(|(name, _)| !name.starts_with("Grader")) {
            let class = JavaOutline::parse(text).qualify_name(name.trim_end_matches(".java"));
            package.add_file(get_class_path(&class), text);
        }
    }

    /// Returns the source path of each binary, by its name in the kit.
    fn add_binaries(&self, package: &mut Package) -> Result<BTreeMap<String, &Path>> {
        let mut source_paths = BTreeMap::new();
        for binary in self.binaries {
            let name = format!("bin/{}/{}", binary.system, binary.get_file_name());
            package.add_executable(&name, binary.bytes.clone());
            if let Some(other) = source_paths.insert(name, binary.path.as_path()) {
                bail!(
                    "{} and {} are both for {}; give one",
                    other.display(),
                    binary.path.display(),
                    binary.system
                );
            }
        }
        Ok(source_paths)
    }

    /// Adds one case of each fixture family. Returns the file name of the first.
    fn add_cases(&self, package: &mut Package) -> Result<String> {
        let mut families = HashSet::new();
        let mut first_name = None;
        for request in self
            .assignment
            .list_fixtures()
            .into_iter()
            .filter(|request| families.insert(request.family.clone()))
        {
            let name = format!("cases/{}.dat", request.family);
            let request = GenerateRequest { seed: Seed(PUBLIC_SEED), is_java_serialized: false, ..request };
            package.add_file(&name, self.assignment.generate_case_file(&request, self.settings)?);
            first_name.get_or_insert(name);
        }
        Ok(first_name.unwrap_or_default())
    }
}
