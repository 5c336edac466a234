//! Selects the checks of a run, weights them, and generates their cases.

use crate::assignment::{Assignment, CheckSpec, Registry, SharedAssignment, SharedCase, SuiteRequest};
use crate::model::results::{MAX_SCORE, SuiteKind};
use crate::model::settings::Settings;
use crate::support::files::has_extension;
use anyhow::{Context, Result, ensure};
use generators::Seed;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// The checks and cases that the user selected.
#[derive(Default)]
pub struct Scope {
    pub all: bool,
    /// Names of checks, or their first words.
    pub checks: Vec<String>,
    /// Files to use in place of the generated cases.
    pub case_files: Option<PathBuf>,
}

impl Scope {
    pub fn kind(&self) -> SuiteKind {
        match self {
            Self { case_files: Some(_), .. } => SuiteKind::Cases,
            Self { checks, .. } if !checks.is_empty() => SuiteKind::Checks,
            Self { all: true, .. } => SuiteKind::All,
            _ => SuiteKind::Quick,
        }
    }
}

#[derive(Clone)]
pub struct NamedCase {
    pub name: String,
    pub case: SharedCase,
}

pub struct Check {
    pub name: String,
    pub title: String,
    /// With the settings applied.
    pub spec: CheckSpec,
    assignment: SharedAssignment,
    /// For a check that has one form for Java's classes and another for plain functions.
    required_is_java: Option<bool>,
    cases: OnceLock<Vec<NamedCase>>,
}

/// Whether `word` is a check's name, or its first words.
pub fn names_check(word: &str, check: &str) -> bool {
    check
        .strip_prefix(word)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('-') || word.ends_with('-'))
}

/// The checks of every assignment. Cases are generated on first use, and shared by all submissions.
pub struct Suite<'a> {
    checks: Vec<Check>,
    pub kind: SuiteKind,
    pub seed: Seed,
    settings: &'a Settings,
    pub has_given_cases: bool,
    /// A hash of the selected checks and case files; `None` for the default suite of its kind.
    pub selection: Option<String>,
}

type FileCases = Vec<(SharedAssignment, NamedCase)>;

impl<'a> Suite<'a> {
    pub fn plan(scope: &Scope, seed: Seed, settings: &'a Settings, registry: &Registry) -> Result<Self> {
        let mut selection = blake3::Hasher::new();
        let given = scope
            .case_files
            .as_deref()
            .map(|path| read_case_files(path, settings, registry, &mut selection))
            .transpose()?;
        let mut checks = Vec::new();
        for assignment in registry.iter().rev() {
            for spec in assignment.list_checks() {
                let points = get_points(spec, settings);
                let case_count = get_case_count(spec, scope.kind(), settings);
                let spec = CheckSpec { points, case_count, ..spec.clone() };
                let check = Check {
                    name: spec.name.clone(),
                    title: spec.title.clone(),
                    spec: spec.clone(),
                    assignment: assignment.clone(),
                    required_is_java: None,
                    cases: OnceLock::new(),
                };
                checks.push(match &given {
                    Some(given) => check.with_cases(given, |case| case.get_check_name() == spec.name),
                    None => check,
                });
            }
        }
        if given.is_none() && scope.kind() != SuiteKind::Quick {
            for extra in &settings.extra_cases {
                let cases = read_case_files(&extra.directory, settings, registry, &mut selection)?;
                let forms = |assignment| {
                    [true, false]
                        .map(|is_java| build_extra_check(assignment, extra, &cases, is_java, settings))
                };
                checks.extend(registry.iter().rev().flat_map(forms));
            }
        }
        checks.retain(|check| check.spec.case_count > 0 || check.spec.is_compilation_check);
        for word in &scope.checks {
            selection.update(word.as_bytes()).update(b"\n");
            let names = || checks.iter().map(|check| check.name.as_str()).collect::<Vec<_>>();
            ensure!(
                names().iter().any(|name| names_check(word, name)),
                "there is no check {word:?}; there are {}",
                names().join(", ")
            );
        }
        checks.retain(|check| {
            scope.checks.is_empty() || scope.checks.iter().any(|word| names_check(word, &check.name))
        });
        let selection = (selection.count() > 0).then(|| selection.finalize().to_hex().to_string());
        Ok(Self { checks, kind: scope.kind(), seed, settings, has_given_cases: given.is_some(), selection })
    }

    /// Fills the checks of `assignment` if it derives its cases. Call it before [`Self::checks_for`].
    pub fn derive_cases(&self, assignment: &dyn Assignment) -> Result<()> {
        let is_pending = |check: &&Check| {
            check.assignment.get_name() == assignment.get_name() && check.cases.get().is_none()
        };
        let pending_checks: Vec<_> = self.checks.iter().filter(is_pending).collect();
        if pending_checks.is_empty() {
            return Ok(());
        }
        let is_quick = self.kind == SuiteKind::Quick;
        let request = SuiteRequest { seed: self.seed, is_quick, case_counts: &self.settings.cases };
        let Some(mut derived) = assignment.derive_cases(&request)? else { return Ok(()) };
        for check in pending_checks {
            let cases = derived.remove(&check.name).into_iter().flatten();
            let _ =
                check.cases.set(sort_by_size(cases.map(|(name, case)| NamedCase { name, case }).collect()));
        }
        Ok(())
    }

    /// The checks that apply to a submission, each with its points, which add up to `MAX_SCORE`.
    pub fn checks_for(&self, assignment: &dyn Assignment, is_java: bool) -> Vec<(&Check, f64)> {
        let is_applicable = |check: &&Check| {
            check.assignment.get_name() == assignment.get_name()
                && check.required_is_java != Some(!is_java)
                && (check.spec.is_compilation_check || !check.cases.get().is_some_and(Vec::is_empty))
        };
        let all: Vec<&Check> = self.checks.iter().filter(is_applicable).collect();
        let usable: Vec<&Check> =
            all.iter().copied().filter(|check| is_java || !check.spec.is_java_only).collect();
        let level_total = |checks: &[&Check], group: &str| -> f64 {
            checks.iter().filter(|check| check.spec.group == *group).map(|check| check.spec.points).sum()
        };
        let divide = |part: f64, whole: f64| if part > 0.0 { part / whole } else { 0.0 };
        // A level keeps its weight when some of its checks do not apply.
        let compute_weight = |check: &Check| {
            divide(check.spec.points, level_total(&usable, &check.spec.group))
                * level_total(&all, &check.spec.group)
        };
        let total: f64 = usable.iter().map(|check| compute_weight(check)).sum();
        usable.iter().map(|&check| (check, divide(compute_weight(check), total) * MAX_SCORE)).collect()
    }

    /// A check's cases, from small to large.
    pub fn cases<'c>(&self, check: &'c Check) -> &'c [NamedCase] {
        check.cases.get_or_init(|| {
            let make = |index| check.assignment.generate_case(&check.name, self.seed, index, self.settings);
            sort_by_size(
                (0..check.spec.case_count).map(make).map(|(name, case)| NamedCase { name, case }).collect(),
            )
        })
    }
}

impl Check {
    pub fn is_scored(&self) -> bool {
        self.spec.points > 0.0
    }

    fn with_cases(self, files: &FileCases, is_included: impl Fn(&SharedCase) -> bool) -> Self {
        let own = files.iter().filter(|(assignment, named)| {
            assignment.get_name() == self.assignment.get_name() && is_included(&named.case)
        });
        let cases = sort_by_size(own.map(|(_, named)| named.clone()).collect());
        Self { spec: CheckSpec { case_count: cases.len(), ..self.spec }, cases: cases.into(), ..self }
    }
}

/// Generates every case of `assignment` as a run does, and returns their number. Used by the benchmark.
pub fn make_suite(assignment: &str, seed: u64) -> Result<usize> {
    let (settings, registry) = (Settings::default(), Registry::with_built_ins());
    let suite = Suite::plan(&Scope { all: true, ..Scope::default() }, Seed(seed), &settings, &registry)?;
    let checks = suite.checks_for(registry.find_assignment(assignment)?.as_ref(), true);
    Ok(checks.par_iter().with_max_len(1).map(|(check, _)| suite.cases(check).len()).sum())
}

fn get_points(spec: &CheckSpec, settings: &Settings) -> f64 {
    settings.points.get(&spec.name).copied().unwrap_or(spec.points)
}

fn get_case_count(spec: &CheckSpec, kind: SuiteKind, settings: &Settings) -> usize {
    let full_count = settings.cases.get(&spec.name).copied().unwrap_or(spec.case_count);
    if kind == SuiteKind::Quick { spec.quick_case_count.min(full_count) } else { full_count }
}

fn sort_by_size(mut cases: Vec<NamedCase>) -> Vec<NamedCase> {
    cases.sort_by_key(|named| named.case.get_size());
    cases
}

/// An `[[extra_cases]]` entry as one check, for Java or for the other languages. It omits the cases of advisory
/// checks, and those that the language cannot run.
fn build_extra_check(
    assignment: &SharedAssignment,
    extra: &crate::model::settings::ExtraCases,
    files: &FileCases,
    is_java: bool,
    settings: &Settings,
) -> Check {
    let find_check =
        |case: &SharedCase| assignment.list_checks().iter().find(|spec| spec.name == case.get_check_name());
    let spec = CheckSpec {
        points: extra.points,

        batch_index: usize::MAX,
        failure_time_budget: Duration::from_secs(10),
        ..CheckSpec::default()
    };
    let check = Check {
        name: extra.name.clone(),
        title: extra.name.replace('-', " "),
        spec: spec.clone(),
        assignment: assignment.clone(),
        required_is_java: Some(is_java),
        cases: OnceLock::new(),
    };
    check.with_cases(files, |case| {
        find_check(case)
            .is_some_and(|spec| get_points(spec, settings) > 0.0 && (is_java || !spec.is_java_only))
    })
}

/// The cases of a `.dat` file, or of all such files in and under a directory.
fn read_case_files(
    path: &Path,
    settings: &Settings,
    registry: &Registry,
    hasher: &mut blake3::Hasher,
) -> Result<FileCases> {
    let mut files = Vec::new();
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry))
    {
        let file =
            entry.with_context(|| format!("cannot look for .dat files in {}", path.display()))?.into_path();
        if file.is_file() && (file == path || has_extension(&file, "dat")) {
            files.push(file);
        }
    }
    ensure!(!files.is_empty(), "{} holds no .dat files", path.display());
    let read: Vec<_> = files.par_iter().map(|file| registry.read_cases(file, settings)).collect();
    let mut cases = Vec::new();
    for (file, read) in files.iter().zip(read) {
        let (assignment, in_file) = read?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        for case in in_file {
            hasher
                .update(name.as_bytes())
                .update(case.get_check_name().as_bytes())
                .update(case.get_request());
            cases.push((assignment.clone(), NamedCase { name: name.clone(), case }));
        }
    }
    Ok(cases)
}
