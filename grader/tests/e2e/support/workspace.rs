//! The temporary directory in which a test runs the grader.

use super::{CommandOutput, FEW_CASES_SETTINGS, Files, Results, load_sample};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const GRADER_BINARY: &str = env!("CARGO_BIN_EXE_grader");

/// The student id when `.` is graded, so the snapshots contain it.
const WORKING_DIRECTORY_NAME: &str = "desk";

/// Grades `class/` on the case of [`TestWorkspace::with_single_case`].
pub const SINGLE_CASE_ARGUMENTS: &str = "--class class --cases case.dat";

/// A temporary working directory for the grader. All `path` parameters are relative to it.
pub struct TestWorkspace {
    root: TempDir,
}

impl TestWorkspace {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("e2e-").tempdir().unwrap();
        for directory in [WORKING_DIRECTORY_NAME, "tmp"] {
            fs::create_dir(root.path().join(directory)).unwrap();
        }
        Self { root }
    }

    /// Writes [`FEW_CASES_SETTINGS`] to `grader.toml`, and each `(id, sample)` of `students` to `class/{id}`.
    pub fn with_class(students: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        workspace.write_file("grader.toml", FEW_CASES_SETTINGS);
        for (id, sample) in students {
            workspace.write_files(&format!("class/{id}"), &load_sample(sample));
        }
        workspace
    }

    /// Writes `case` to the file that [`SINGLE_CASE_ARGUMENTS`] names.
    pub fn with_single_case(case: &str) -> Self {
        let workspace = Self::new();
        workspace.write_file("case.dat", case);
        workspace
    }

    /// The parent of the working directory and of the grader's `TMPDIR`.
    pub fn get_root(&self) -> &Path {
        self.root.path()
    }

    pub fn resolve_path(&self, path: &str) -> PathBuf {
        self.get_root().join(WORKING_DIRECTORY_NAME).join(path)
    }

    pub fn write_file(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.resolve_path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn write_files(&self, directory: &str, files: &Files) {
        files.iter().for_each(|(path, bytes)| self.write_file(&format!("{directory}/{path}"), bytes));
    }

    /// Writes each `(path, content)` of `files` under `class/{id}`.
    pub fn write_submission(&self, id: &str, files: &[(&str, impl AsRef<[u8]>)]) {
        files.iter().for_each(|(path, content)| self.write_file(&format!("class/{id}/{path}"), content));
    }

    #[track_caller]
    pub fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.resolve_path(path)).unwrap()
    }

    /// A `grader` command. `arguments` is split at whitespace.
    pub fn create_command(&self, arguments: &str) -> Command {
        self.create_program_command(Path::new(GRADER_BINARY), arguments)
    }

    pub fn create_program_command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.resolve_path(""));
        command.env("TMPDIR", self.get_root().join("tmp"));
        // All tests share one driver cache, separate from the user's.
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("e2e-cache"));
        for variable in ["GRADER_SANDBOX_WITHOUT", "GITHUB_STEP_SUMMARY", "GITHUB_ACTIONS", "CLICOLOR_FORCE"]
        {
            command.env_remove(variable);
        }
        command
    }

    /// Runs `grader` without checking its exit code.
    pub fn try_run_grader(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture(self.create_command(arguments))
    }

    /// Like [`Self::try_run_grader`], with `directory` as the working directory.
    pub fn try_run_grader_in(&self, directory: &str, arguments: &str) -> CommandOutput {
        let mut command = self.create_command(arguments);
        command.current_dir(self.resolve_path(directory));
        CommandOutput::capture(command)
    }

    /// Runs `grader`, and asserts that its exit code is 0.
    #[track_caller]
    pub fn run_grader(&self, arguments: &str) -> CommandOutput {
        self.try_run_grader(arguments).assert_exit_code(0)
    }

    /// Runs `grader` with an invalid `JAVA_HOME`, which is fast and leaves Java submissions `not-graded`.
    pub fn run_without_java(&self, arguments: &str) -> CommandOutput {
        let mut command = self.create_command(arguments);
        command.env("JAVA_HOME", self.resolve_path("no-jdk"));
        CommandOutput::capture(command)
    }

    /// Runs `grader` with no compiler or interpreter on `PATH`.
    pub fn run_without_toolchains(&self, arguments: &str) -> CommandOutput {
        let mut command = self.create_command(arguments);
        command.env("PATH", self.resolve_path("no-tools")).env_remove("JAVA_HOME");
        CommandOutput::capture(command)
    }

    /// Deletes the output directory and runs `grader` without a JDK, so only intake processes Java sources.
    #[track_caller]
    pub fn run_intake(&self, arguments: &str) -> Results {
        let _ = fs::remove_dir_all(self.resolve_path("grader-report"));
        self.run_without_java(arguments).assert_exit_code(3);
        self.read_results()
    }

    /// Reads the results in the default output directory.
    #[track_caller]
    pub fn read_results(&self) -> Results {
        self.read_results_in("grader-report")
    }

    #[track_caller]
    pub fn read_results_in(&self, output_directory: &str) -> Results {
        Results::read_from(&self.resolve_path(output_directory))
    }
}
