//! What each external language defines: its commands, and the interpretation of its compile errors.

use super::build_directory::BuildDirectory;
use super::command::Command;
use super::diagnosis::CompileError;
use super::glue::Glue;
use super::repairs::Repairs;
use super::tools::Tools;
use crate::sandbox::Sandbox;
use anyhow::Result;
use std::path::PathBuf;

/// How one submission is built and run.
#[derive(Default)]
pub struct BuildPlan {
    /// Alternatives, tried in order until one succeeds.
    pub compile_commands: Vec<Command>,
    pub run_command: Command,
    /// The directories of the tool cache that the commands read.
    pub driver_directories: Vec<PathBuf>,
    pub glue: Option<Glue>,
    /// Prints the function, file and line of each address that is appended to it.
    pub symbolizer_command: Option<Command>,
    /// The memory that the runtime needs in addition to the student's limit.
    pub overhead_bytes: u64,
}

pub trait Recipe: Send + Sync {
    fn create_plan(
        &self,
        build_directory: &BuildDirectory,
        tools: &Tools,
        sandbox: &Sandbox,
    ) -> Result<BuildPlan>;

    /// Fails if `compiler_output`, from a failed compilation, shows that the code needs a newer toolchain.
    fn check_required_version(
        &self,
        _compiler_output: &str,
        _build_directory: &BuildDirectory,
    ) -> Result<()> {
        Ok(())
    }

    /// Removes from the build files what needs an absent package and caused `errors`. Returns whether it did.
    fn repair_sources(
        &self,
        _build_directory: &BuildDirectory,
        _glue: &Glue,
        _errors: &[CompileError],
        _repairs: &mut Repairs,
    ) -> Result<bool> {
        Ok(false)
    }

    /// The compiler version that the code needs, if the installed one's age explains `errors`.
    fn find_required_compiler(
        &self,
        _build_directory: &BuildDirectory,
        _tools: &Tools,
        _errors: &[CompileError],
    ) -> Option<String> {
        None
    }

    /// Of several failed compilations, the one with the lowest rank is reported.
    fn rank_errors(&self, errors: &[CompileError]) -> usize {
        errors.len()
    }
}
