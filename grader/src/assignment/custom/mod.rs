//! Assignments that a course defines in a directory, with `assignment.toml` and `rules.star`.

mod arguments;
mod case;
mod case_file;
mod checks;
mod directory;
mod manifest;
mod rules;
mod solved_case;
mod stored_answer;
mod suite;
mod suite_cache;
mod view;

pub use case_file::find_assignment_name;
pub use checks::list_check_names;
pub use directory::{
    DEFINITION_ENTRY_NAMES, MANIFEST_FILE_NAME, RULES_FILE_NAME, SAMPLES_DIRECTORY_NAME,
    is_assignment_directory,
};

use super::typed_case::TypedCase;
use super::{
    Assignment, CheckSpec, DerivedCases, GenerateRequest, Interface, SharedCase, Solution, SolveOptions,
    SuiteRequest,
};
use crate::model::results::AssignmentDefinition;
use crate::model::settings::Settings;
use anyhow::{Context, Result, bail, ensure};
use case::CustomCase;
use directory::{AssignmentDirectory, HANDOUT_FILE_NAME};
use generators::Seed;
use generators::dat::DatError;
use generators::derive::{CheckKind, Effort, Recipe};
use manifest::Manifest;
use rules::{Rules, RulesSource};
use solved_case::SolvedCase;
use solver::space::Limits;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The family of plain outputs of `generate_case`. The other families are the derived checks.
const RANDOM_FAMILY: &str = "random";

pub struct CustomAssignment {
    rules: Arc<Rules>,
    interface: Interface,
    checks: Vec<CheckSpec>,
    definition: AssignmentDefinition,
    directory: AssignmentDirectory,
}

impl CustomAssignment {
    /// `reserved_names` are the names of the built-in assignments.
    pub fn load(path: &Path, reserved_names: &[&str]) -> Result<Self> {
        let directory = AssignmentDirectory::read(path)?;
        let definition = AssignmentDefinition {
            hash: directory.compute_hash()?,
            manifest: directory.read_text(MANIFEST_FILE_NAME)?,
            rules: directory.read_text(RULES_FILE_NAME)?,
        };
        let mut assignment = Self::compile(definition, directory, reserved_names)?;
        assignment.attach_course_files()?;
        Ok(assignment)
    }

    /// The assignment without the files that only its directory has.
    pub fn restore(definition: &AssignmentDefinition) -> Result<Self> {
        Self::compile(
            definition.clone(),
            AssignmentDirectory { path: PathBuf::new(), files: BTreeMap::new() },
            &[],
        )
    }

    fn compile(
        definition: AssignmentDefinition,
        directory: AssignmentDirectory,
        reserved_names: &[&str],
    ) -> Result<Self> {
        let format_path = |name| directory.path.join(name).display().to_string();
        let manifest = Manifest::parse(&definition.manifest, reserved_names)
            .with_context(|| format_path(MANIFEST_FILE_NAME))?;
        let interface = Interface::from_function(
            manifest.function.clone(),
            manifest.file_stem.clone(),
            manifest.class_name.clone(),
        );
        let checks = checks::list_checks(manifest.large_size.is_some());
        let source = RulesSource { path: format_path(RULES_FILE_NAME), text: definition.rules.clone() };
        Ok(Self { rules: Arc::new(Rules::load(manifest, source)?), interface, checks, definition, directory })
    }

    fn attach_course_files(&mut self) -> Result<()> {
        let (directory, mut course_files) = (&self.directory, self.directory.collect_course_files()?);
        for (language, names) in &self.rules.manifest.submitted_files {
            course_files.entry(language.clone()).or_default().submitted_files.clone_from(names);
        }
        for (language, files) in &course_files {
            ensure!(
                files.adapter.is_some() != files.submitted_files.is_empty(),
                "{}: `files.{language}` lists the files that students hand in, and a file in adapter/{language} calls \
                 them; define both or neither",
                directory.path.join(MANIFEST_FILE_NAME).display()
            );
        }
        self.interface.course_files = course_files;
        if directory.files.contains_key(HANDOUT_FILE_NAME) {
            self.interface.handout = Some(directory.read_text(HANDOUT_FILE_NAME)?);
        }
        Ok(())
    }

    pub fn get_definition(&self) -> &AssignmentDefinition {
        &self.definition
    }

    pub fn get_directory(&self) -> &AssignmentDirectory {
        &self.directory
    }

    fn read_case(&self, dat: &[u8]) -> Result<CustomCase, DatError> {
        let arguments = case_file::parse_case_file(dat, &self.rules.manifest)?;
        let solve_case = || -> Result<SolvedCase> {
            let prepared = self
                .rules
                .prepare_case(&arguments)?
                .context("is_valid_case in rules.star rejects this case")?;
            Ok(SolvedCase::solve(&self.rules, prepared, None, Limits::default())?)
        };
        solve_case().map(CustomCase::from).map_err(|error| DatError { line: None, cause: error.to_string() })
    }

    fn select_recipe(
        &self,
        GenerateRequest { family, seed, index, size, .. }: &GenerateRequest,
    ) -> Result<Recipe> {
        let Manifest { sizes, large_size, .. } = &self.rules.manifest;
        if family == RANDOM_FAMILY {
            let size = size.unwrap_or(sizes.start() + index % sizes.clone().count());
            ensure!(
                sizes.contains(&size) || Some(size) == *large_size,
                "--size {size} is neither in `sizes` nor `large_size`"
            );
            return Ok(Recipe::from_seed(*seed, RANDOM_FAMILY, *index, size));
        }
        ensure!(size.is_none(), "--size applies only to the family {RANDOM_FAMILY}");
        let suite = self.derive_suite(*seed, Effort::Full)?;
        let Some(check) = suite.checks.iter().find(|check| check.kind.get_name() == family) else {
            bail!("the rules cannot fill {family}; `grader audit` gives the reason")
        };
        let case_count = check.cases.len();
        let case = check
            .cases
            .get(*index)
            .with_context(|| format!("{family} has {case_count} cases; pass --count {case_count}"))?;
        Ok(case.recipe.clone())
    }
}

impl Assignment for CustomAssignment {
    fn get_name(&self) -> &str {
        &self.rules.manifest.name
    }

    fn get_interface(&self) -> &Interface {
        &self.interface
    }

    fn list_checks(&self) -> &[CheckSpec] {
        &self.checks
    }

    fn generate_case(&self, check: &str, _: Seed, _: usize, _: &Settings) -> (String, SharedCase) {
        unreachable!("`Suite::derive_cases` fills the check {check} before it runs")
    }

    fn derive_cases(&self, request: &SuiteRequest) -> Result<Option<DerivedCases>> {
        self.build_cases(request).map(Some)
    }

    fn as_custom(&self) -> Option<&CustomAssignment> {
        Some(self)
    }

    /// A custom assignment is in the registry only if it is selected, so every file is meant for it.
    fn matches_case_file(&self, _: &[u8]) -> bool {
        true
    }

    fn read_cases(&self, dat: &[u8], _: &Settings) -> Result<Vec<SharedCase>, DatError> {
        Ok(vec![self.read_case(dat)?.into_shared()])
    }

    fn solve_case_file(&self, dat: &[u8], options: &SolveOptions, _: &Settings) -> Result<Solution> {
        options.ensure_no_map_overrides()?;
        ensure!(
            options.route.as_deref().is_none_or(|route| route == "shortest"),
            "only a map accepts --route"
        );
        let case = self.read_case(dat)?;
        let json =
            stored_answer::convert_reference_answer(&case.solved.create_reference_answer()?, usize::MAX);
        let summary = match case.solved.optimum {
            Some(_) => format!("cost {}: {}", json["cost"], json["path"]),
            None => "no path".into(),
        };
        Ok(Solution { drawing: format!("{}\n\n{summary}", case.render_text()).trim_start().into(), json })
    }

    fn list_families(&self) -> Vec<(&str, RangeInclusive<usize>)> {
        let Manifest { sizes, large_size, .. } = &self.rules.manifest;
        let mut families = vec![(RANDOM_FAMILY, *sizes.start()..=large_size.unwrap_or(*sizes.end()))];
        families.extend(CheckKind::ALL.into_iter().filter_map(|kind| match kind {
            CheckKind::LargeCases => large_size.map(|size| (kind.get_name(), size..=size)),
            _ => Some((kind.get_name(), sizes.clone())),
        }));
        families
    }

    fn is_default_family(&self, family: &str) -> bool {
        family == RANDOM_FAMILY
    }

    fn generate_case_file(&self, request: &GenerateRequest, _: &Settings) -> Result<Vec<u8>> {
        ensure!(!request.is_java_serialized, "--format java applies only to the number maze");
        let case = self.rules.generate_from_recipe(&self.select_recipe(request)?)?;
        Ok(case_file::format_case_file(&case.arguments, &self.rules.manifest).into_bytes())
    }

    fn list_fixtures(&self) -> Vec<GenerateRequest> {
        let index = self.rules.manifest.sizes.clone().count() / 4;
        vec![GenerateRequest {
            family: RANDOM_FAMILY.into(),
            seed: Seed(0),
            index,
            size: None,
            is_java_serialized: false,
        }]
    }
}
