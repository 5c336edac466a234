//! Finds a language's programs, and runs them in the sandbox.

use super::build_directory::BuildFiles;
use super::command::{Command, command};
use crate::sandbox::channel::Channel;
use crate::sandbox::{Layer, ProcessSpec, Sandbox};
use crate::support::text::{pattern, truncate_chars};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const COMPILER_MEMORY_BYTES: u64 = 2 << 30;
/// The sandbox limits a compiler's CPU time. This wall-clock timeout stops one that is blocked.
const COMPILER_TIMEOUT: Duration = Duration::from_secs(300);
const MAX_OUTPUT_BYTES: usize = 128 << 10;

pattern!(
    RESOURCE_ERROR,
    r"(?i)no space left|disk quota|file too large|limit exceeded|out of memory|memory exhausted|cannot allocate memory|memory allocation of|MemoryError|internal compiler error|signal terminated|terminated with signal|resource temporarily unavailable|too many open files|input/output error"
);
pattern!(VERSION, r"\b(\d+)\.(\d+)\.\d+");

/// A language's main program, as found on this machine.
#[derive(Default)]
pub struct Tools {
    pub program: PathBuf,
    pub version: String,
    pub readable_paths: Vec<PathBuf>,
    pub environment: Vec<(String, OsString)>,
}

impl Tools {
    /// The first program on `PATH` with one of `names` that is at least `min_version` and works in the sandbox.
    ///
    /// `resolve_tools` finds the program behind a version manager's shim, which could not run in the sandbox.
    pub fn from_search_path(
        sandbox: &Sandbox,
        names: &[&str],
        min_version: (u32, u32),
        resolve_tools: impl Fn(&Path) -> Result<Self>,
    ) -> Result<Self> {
        let check_candidate = |candidate: &Path| {
            let tools = resolve_tools(candidate)?;
            let directory = sandbox.create_scratch_directory()?;
            let output = run_tool(
                sandbox,
                &tools.create_compiler_spec(command![&tools.program, "--version"], directory.path()),
            )?;
            let version = output.text.lines().next().unwrap_or_default().to_owned();
            ensure!(output.is_success, "{version}");
            ensure!(parse_version(&version) >= Some(min_version), "{version} is too old");
            Ok(Self { version, ..tools })
        };
        let user_clause = if sandbox.has_layer(Layer::OtherUser) {
            " by the user account that runs student code"
        } else {
            ""
        };
        let mut first_error = None;
        for candidate in names.iter().flat_map(|name| which::which_all_global(name).into_iter().flatten()) {
            match check_candidate(&candidate)
                .with_context(|| format!("{} cannot be used{user_clause}", candidate.display()))
            {
                Ok(tools) => return Ok(tools),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| anyhow!("{} was not found", names[0])))
    }

    pub fn create_compiler_spec(&self, command: Command, directory: &Path) -> ProcessSpec {
        let program_directory = self.program.parent().map(Path::to_owned);
        let path =
            std::env::join_paths(program_directory.into_iter().chain(["/usr/bin".into(), "/bin".into()]));
        let mut environment =
            vec![("PATH".into(), path.unwrap_or_default()), ("TMPDIR".into(), directory.into())];
        environment.extend(self.environment.iter().cloned());
        ProcessSpec {
            command,
            environment,
            readable_paths: self.readable_paths.clone(),
            working_directory: Some(directory.into()),
            is_compiler: true,
            memory_limit: COMPILER_MEMORY_BYTES,
        }
    }
}

/// The major and minor version in the output of `--version`.
pub fn parse_version(text: &str) -> Option<(u32, u32)> {
    VERSION.captures(text).and_then(|captures| captures[1].parse().ok().zip(captures[2].parse().ok()))
}

/// `prefix` itself must not become readable, since it may be or contain a home directory.
pub fn list_existing_subdirectories(prefix: &Path, names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| prefix.join(name)).filter(|path| path.exists()).collect()
}

pub struct ToolOutput {
    pub is_success: bool,
    pub text: String,
}

/// Runs a tool until it exits. Termination by a resource limit or a signal is an internal error.
pub fn run_tool(sandbox: &Sandbox, spec: &ProcessSpec) -> Result<ToolOutput> {
    run_compiler(sandbox, spec, &BuildFiles(Vec::new()))
}

/// As [`run_tool`], for a tool that quotes `files`: a phrase that occurs in them does not indicate a resource error.
pub fn run_compiler(sandbox: &Sandbox, spec: &ProcessSpec, files: &BuildFiles) -> Result<ToolOutput> {
    let mut channel = Channel::open(sandbox, spec, MAX_OUTPUT_BYTES)?;
    let status = channel
        .wait_for_exit(COMPILER_TIMEOUT)?
        .with_context(|| format!("the compiler did not finish in {} s", COMPILER_TIMEOUT.as_secs()))?;
    let text = channel.captured_output.to_text();
    let is_quoted = |phrase: &str| {
        files.0.iter().any(|file| file.path.contains(phrase) || file.source.text.contains(phrase))
    };
    let phrases: BTreeSet<_> = RESOURCE_ERROR.find_iter(&text).map(|phrase| phrase.as_str()).collect();
    ensure!(
        status.success() || status.code().is_some() && phrases.into_iter().all(is_quoted),
        "the compiler ran out of time, memory or disk space, or crashed ({status})\n{}",
        truncate_chars(&text, 600)
    );
    Ok(ToolOutput { is_success: status.success(), text })
}
