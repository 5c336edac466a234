//! Running a command, and assertions on its output.

use std::process::Command;
use std::time::Duration;

const COMMAND_TIMEOUT: Duration = Duration::from_secs(600);

/// The exit code and output of a finished command. Assertions return `self` for chaining.
pub struct CommandOutput {
    exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    pub fn capture(command: Command) -> Self {
        let output = assert_cmd::Command::from_std(command).timeout(COMMAND_TIMEOUT).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { exit_code: output.status.code(), stdout, stderr }
    }

    /// `stderr` (progress) followed by `stdout` (results).
    pub fn get_combined_output(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }

    pub fn get_last_line(&self) -> &str {
        self.stdout.lines().last().unwrap_or_default()
    }

    #[track_caller]
    pub fn assert_exit_code(self, expected: i32) -> Self {
        assert_eq!(self.exit_code, Some(expected), "output:\n{}", self.get_combined_output());
        self
    }

    #[track_caller]
    pub fn assert_output_contains(self, text: &str) -> Self {
        let output = self.get_combined_output();
        assert!(output.contains(text), "expected {text:?} in the output:\n{output}");
        self
    }

    #[track_caller]
    pub fn assert_output_lacks(self, text: &str) -> Self {
        let output = self.get_combined_output();
        assert!(!output.contains(text), "unexpected {text:?} in the output:\n{output}");
        self
    }
}
