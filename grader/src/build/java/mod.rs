//! Java: compiled in memory, and sent to each worker as bytes, so that no class is written to disk.

mod absent_packages;
mod class_files;
mod compiler;
mod course;
mod diagnosis;
mod entry_point;
mod instrumentation;
mod jdk;
mod newer_features;
mod output_files;
mod packaging;
mod runtime;
mod units;

pub use packaging::{PackagingRepair, repair_packaging};
pub use units::list_supplied_classes;

use super::artifact::{BuildArtifact, BuildError, COURSE_CALL_HINT, JvmProfile};
use super::signature::list_signature_variables;
use super::toolchain::{BuildContext, Toolchain};
use crate::assignment::SubmissionSources;
use crate::model::java_outline::get_simple_name;
use crate::model::settings::Settings;
use crate::protocol::Writer;
use crate::sandbox::{ProcessSpec, Sandbox};
use absent_packages::{find_absent_packages, remove_dependent_code};
use anyhow::{Result, anyhow, ensure};
use compiler::{CompilationUnit, Compiler, CompilerOutput};
use course::CourseJars;
use diagnosis::{TargetRelease, diagnose_errors, format_listing};
use jdk::{Jdk, find_jdk};
use runtime::JavaRuntime;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use units::UnitSet;

/// Each round may uncover errors that earlier ones hid.
const MAX_REPAIR_ROUNDS: usize = 8;

pub struct JavaToolchain {
    jdk: Jdk,
    release: TargetRelease,
    runtime: OnceLock<Result<JavaRuntime>>,
    /// For every assignment without jars.
    default_class_path: Arc<ClassPath>,
    /// By the name of the assignment.
    course_class_paths: Mutex<BTreeMap<String, Arc<ClassPath>>>,
}

/// A set of jars, and the compiler process that has them on its class path.
#[derive(Default)]
struct ClassPath {
    jars: CourseJars,
    compiler: Compiler,
}

impl ClassPath {
    fn add_to_spec(&self, mut spec: ProcessSpec) -> Result<ProcessSpec> {
        spec.environment.push(("GRADER_JARS".into(), std::env::join_paths(&self.jars.paths)?));
        spec.readable_paths.extend(self.jars.paths.iter().cloned());
        Ok(spec)
    }
}

impl JavaToolchain {
    pub fn new(settings: &Settings) -> Result<Self> {
        let jdk = find_jdk()?;
        let number = settings.java.release.unwrap_or(jdk.feature_release);
        ensure!(
            number <= jdk.feature_release,
            "the course uses Java {number}, but this is {}; set JAVA_HOME to a newer one",
            jdk.version
        );
        let release = TargetRelease { number, is_pinned: settings.java.release.is_some() };
        Ok(Self {
            jdk,
            release,
            runtime: OnceLock::new(),
            default_class_path: Arc::default(),
            course_class_paths: Mutex::default(),
        })
    }

    fn get_runtime(&self, sandbox: &Sandbox) -> Result<&JavaRuntime> {
        let runtime = self.runtime.get_or_init(|| JavaRuntime::new(&self.jdk, sandbox));
        runtime.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn get_class_path(&self, submission: &SubmissionSources, sandbox: &Sandbox) -> Result<Arc<ClassPath>> {
        let mut class_paths = self.course_class_paths.lock().unwrap_or_else(PoisonError::into_inner);
        let name = submission.assignment.get_name();
        if !class_paths.contains_key(name) {
            let jars = CourseJars::from_course_files(submission.get_course_files(), sandbox)?;
            let class_path = if jars.paths.is_empty() {
                self.default_class_path.clone()
            } else {
                Arc::new(ClassPath { jars, compiler: Compiler::default() })
            };
            class_paths.insert(name.into(), class_path);
        }
        Ok(class_paths[name].clone())
    }

    /// Repairs `units`, which are those of `submission`, until they compile.
    fn compile_with_repairs(
        &self,
        units: &mut UnitSet,
        submission: &SubmissionSources,
        compile: &impl Fn(&[CompilationUnit]) -> Result<CompilerOutput>,
    ) -> Result<Vec<(String, Vec<u8>)>, BuildError> {
        let interface = submission.assignment.get_interface();
        let submitted_units = units.units.clone();
        let mut error_rounds = Vec::new();
        loop {
            let CompilerOutput { errors, classes } = compile(&units.units)?;
            if errors.is_empty() {
                return Ok(classes);
            }
            error_rounds.push(errors);
            let errors = &error_rounds[error_rounds.len() - 1];
            let absent_packages = find_absent_packages(error_rounds.iter().flatten());
            let is_repaired = error_rounds.len() <= MAX_REPAIR_ROUNDS
                && (units.repair_errors(errors) || {
                    let notes = remove_dependent_code(
                        &mut units.units,
                        errors,
                        &absent_packages,
                        &interface.functions,
                    );
                    units.notes.extend_from_slice(&notes);
                    !notes.is_empty()
                });
            if !is_repaired {
                let course_units = &submitted_units[..units.course_unit_count];
                let required_classes = interface.list_required_stems(&submission.language);
                if let Some(error) =
                    course::find_independent_error(course_units, &required_classes, errors, compile)?
                {
                    return Err(BuildError::from_course_error(&format_listing(
                        course_units,
                        std::slice::from_ref(error),
                    )));
                }
                if errors.iter().all(|error| error.unit_index < course_units.len()) {
                    return Err(BuildError::CompileError(
                        format_listing(course_units, errors) + COURSE_CALL_HINT,
                    ));
                }
                return Err(diagnose_errors(&submitted_units, &error_rounds, self.release, compile)?);
            }
        }
    }
}

impl Toolchain for JavaToolchain {
    fn get_version(&self) -> &str {
        &self.jdk.version
    }

    fn get_readable_paths(&self) -> &[PathBuf] {
        &self.jdk.readable_paths
    }

    fn warm_caches(&self, sandbox: &Sandbox) -> Result<()> {
        self.get_runtime(sandbox)?.archive_compiler(sandbox)
    }

    fn build_submission(
        &self,
        submission: &SubmissionSources,
        context: &BuildContext,
    ) -> Result<BuildArtifact, BuildError> {
        let interface = submission.assignment.get_interface();
        let class_path = self.get_class_path(submission, context.sandbox)?;
        let mut units = UnitSet::from_submission(submission, &class_path.jars.classes)
            .map_err(BuildError::CompileError)?;
        let runtime = self.get_runtime(context.sandbox)?;
        let spec = class_path.add_to_spec(runtime.create_compiler_spec(
            Some(self.release.number).filter(|&number| number != self.jdk.feature_release),
        ))?;
        let temporary_compiler = Compiler::default();
        let compiler = if context.should_reuse_compiler { &class_path.compiler } else { &temporary_compiler };
        let compile = |units: &[CompilationUnit]| compiler.compile_units(context.sandbox, &spec, units);
        let classes = self.compile_with_repairs(&mut units, submission, &compile)?;
        if let Some((name, _)) = classes.iter().find(|(name, _)| class_path.jars.classes.contains(name)) {
            return Err(BuildError::CompileError(format!(
                "the course's jar already has the class {name}; remove or rename yours"
            )));
        }
        let mut environment = list_signature_variables(interface, &submission.language.name);
        if let Some(function) = &interface.function {
            let unit = &units.units[units.main_unit_index];
            let method = entry_point::find_entry_point(function, &units.main_class, unit, &classes)?;
            environment.push(("GRADER_JAVA_METHOD".into(), method.into()));
        }
        // Compiled separately, so that errors and the import policy concern only the student's own text.
        let redirected_output =
            output_files::redirect_writes(&units.units).map(|units| compile(&units)).transpose()?;
        let worker_classes = redirected_output
            .as_ref()
            .filter(|output| output.errors.is_empty())
            .map_or(&classes, |output| &output.classes);

        let has_adapter = submission.get_course_files().adapter.is_some();
        let course_classes = course::list_course_classes(&units.units[..units.course_unit_count]);
        if has_adapter {
            environment.push(("GRADER_COURSE_CLASSES".into(), course_classes.join(" ").into()));
        }
        let mut program = Writer::new(0);
        program.write_bytes(&units.main_class).write_length(worker_classes.len());
        for (name, bytes) in worker_classes {
            let records_entry =
                has_adapter && !course_classes.iter().any(|class| name.split('$').next() == Some(class));
            program.write_bytes(name).write_bytes(instrumentation::instrument_class(bytes, records_entry)?);
        }
        let is_grader_source = |name: &str| {
            let outer_class = get_simple_name(name).split('$').next().unwrap_or_default();
            units
                .units
                .iter()
                .any(|unit| unit.is_grader_source && unit.path.strip_suffix(".java") == Some(outer_class))
        };
        let data_directory = course::create_data_directory(submission.get_course_files(), context.sandbox)?;
        let create_worker_spec = |profile| {
            class_path.add_to_spec(ProcessSpec {
                environment: environment.clone(),
                working_directory: data_directory.as_ref().map(|directory| directory.path().into()),
                ..runtime.create_worker_spec(&interface.java_driver, profile, context.limits)
            })
        };
        Ok(BuildArtifact {
            worker_specs: [
                create_worker_spec(JvmProfile::FastStartup)?,
                create_worker_spec(JvmProfile::Throughput)?,
            ],
            _build_directory: data_directory,
            program: program.into_body(),
            has_adapter,
            idle_bytes: 128 << 20,
            // The conventional hash of a row and a column, 31 × row + column, collides on a large board.
            large_case_extra_factor: 1.0,
            class_references: class_files::list_class_references(
                classes.iter().filter(|(name, _)| !is_grader_source(name)),
            )?,
            notes: units.notes,
            ..BuildArtifact::default()
        })
    }
}
