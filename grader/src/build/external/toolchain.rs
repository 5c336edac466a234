//! Builds a submission by running the commands of its language's [`Recipe`].

use super::build_directory::BuildDirectory;
use super::command::Command;
use super::course_errors::{create_blank_submission, find_independent_error};
use super::diagnosis::{CompileErrors, parse_errors, parse_repair_notes};
use super::locator::Locator;
use super::recipe::Recipe;
use super::repairs::Repairs;
use super::tools::{Tools, run_compiler};
use crate::assignment::SubmissionSources;
use crate::build::artifact::{BuildArtifact, BuildError, COURSE_CALL_HINT};
use crate::build::signature::list_signature_variables;
use crate::build::toolchain::{BuildContext, Toolchain};
use crate::sandbox::{ProcessSpec, make_executable};
use anyhow::{Context, Result, anyhow};
use std::path::PathBuf;

/// The memory that a runtime uses before any case.
const IDLE_BYTES: u64 = 32 << 20;

/// The most times that one submission is edited and compiled again.
const MAX_REPAIR_COUNT: usize = 24;

pub struct ExternalToolchain {
    pub(super) tools: Tools,
    pub(super) recipe: Box<dyn Recipe>,
}

impl Toolchain for ExternalToolchain {
    fn get_version(&self) -> &str {
        &self.tools.version
    }

    fn get_readable_paths(&self) -> &[PathBuf] {
        &self.tools.readable_paths
    }

    fn build_submission(
        &self,
        submission: &SubmissionSources,
        context: &BuildContext,
    ) -> Result<BuildArtifact, BuildError> {
        let errors = match self.compile_submission(submission, context)? {
            Ok(artifact) => return Ok(artifact),
            Err(errors) => errors,
        };
        if errors.entries.iter().all(|error| !error.is_in_course_file) {
            return Err(BuildError::CompileError(errors.listing));
        }
        let blank_result = self.compile_submission(&create_blank_submission(submission), context)?;
        let blank_errors = blank_result.err().map(|errors| errors.entries).unwrap_or_default();
        Err(match find_independent_error(submission, &errors.entries, &blank_errors) {
            Some(error) => BuildError::from_course_error(&error.format_entry()),
            None => BuildError::CompileError(errors.listing + COURSE_CALL_HINT),
        })
    }
}

impl ExternalToolchain {
    fn compile_submission(
        &self,
        submission: &SubmissionSources,
        context: &BuildContext,
    ) -> Result<Result<BuildArtifact, CompileErrors>> {
        let BuildContext { sandbox, limits, .. } = *context;
        let build_directory = BuildDirectory::from_submission(submission, sandbox)
            .context("cannot write the sources to the build directory")?;
        let plan = self.recipe.create_plan(&build_directory, &self.tools, sandbox)?;
        let create_spec = |command: &Command| {
            let mut spec = self.tools.create_compiler_spec(command.clone(), build_directory.get_path());
            spec.readable_paths.extend(plan.driver_directories.iter().cloned());
            spec.environment.extend([
                ("GRADER_ASSIGNMENT".into(), submission.assignment.get_name().into()),
                ("GRADER_STACK_BYTES".into(), (limits.stack_mib << 20).to_string().into()),
            ]);
            spec.environment.extend(list_signature_variables(
                submission.assignment.get_interface(),
                &submission.language.name,
            ));
            spec
        };

        let (mut notes, mut best_errors) = (Vec::new(), None::<CompileErrors>);
        let (mut repairs, mut repair_count, mut toolchain_error) = (Repairs::default(), 0, None);
        let mut commands = plan.compile_commands.iter().peekable();
        while let Some(command) = commands.peek() {
            let output = run_compiler(sandbox, &create_spec(command), &build_directory.files)?;
            tracing::debug!(?command, is_success = output.is_success, repair_count, "ran the compiler");
            if output.is_success {
                (notes, best_errors) = (parse_repair_notes(&output.text, &build_directory.files), None);
                break;
            }
            self.recipe.check_required_version(&output.text, &build_directory)?;
            let errors = parse_errors(&output.text, &build_directory.files, plan.glue.as_ref())?;
            if repair_count < MAX_REPAIR_COUNT
                && errors.entries.iter().all(|error| !error.is_in_course_file)
                && let Some(glue) = &plan.glue
                && self.recipe.repair_sources(&build_directory, glue, &errors.entries, &mut repairs)?
            {
                repair_count += 1;
                continue;
            }
            if let Some(required) =
                self.recipe.find_required_compiler(&build_directory, &self.tools, &errors.entries)
            {
                toolchain_error = Some(anyhow!(
                    "this code needs {required}, and the compiler here is {}; put the required compiler on PATH and grade again\n{}",
                    self.tools.version,
                    errors.listing
                ));
            }
            best_errors = best_errors
                .into_iter()
                .chain([errors])
                .min_by_key(|errors| self.recipe.rank_errors(&errors.entries));
            commands.next();
        }
        if let Some(mut errors) = best_errors {
            errors.listing += &repairs.format_hints();
            return toolchain_error.map_or(Ok(Err(errors)), Err);
        }
        notes.extend(repairs.into_notes());

        // A sandboxed linker cannot change a file's mode.
        if let Some(program) = plan
            .run_command
            .first()
            .map(PathBuf::from)
            .filter(|path| path.starts_with(build_directory.get_path()))
        {
            make_executable(&program)
                .with_context(|| format!("the compiler did not create {}", program.display()))?;
        }
        let memory_limit = ((limits.memory_mib + limits.stack_mib) << 20) + IDLE_BYTES + plan.overhead_bytes;
        let worker_spec = ProcessSpec { is_compiler: false, memory_limit, ..create_spec(&plan.run_command) };
        let symbolizer = plan
            .symbolizer_command
            .as_ref()
            .map(|command| ProcessSpec { is_compiler: false, ..create_spec(command) });
        Ok(Ok(BuildArtifact {
            worker_specs: [worker_spec.clone(), worker_spec],
            idle_bytes: IDLE_BYTES + plan.overhead_bytes / 4,
            notes,
            has_adapter: build_directory.files.has_adapter(),
            location_resolver: Some(Box::new(Locator::new(
                build_directory.files,
                build_directory.temp_directory.path(),
                symbolizer,
            ))),
            _build_directory: Some(build_directory.temp_directory),
            ..BuildArtifact::default()
        }))
    }
}
