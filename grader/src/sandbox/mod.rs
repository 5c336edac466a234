//! Starts, limits and communicates with processes. No other module is specific to an operating system.
#![allow(unsafe_code, reason = "confining and timing a process takes system calls")]

mod capture;
pub mod channel;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
use macos as system;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
use unix as launcher;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
use windows as launcher;

pub use launcher::{Process, is_killed_externally, make_executable};

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{fmt, io};
use tempfile::TempDir;

/// Names layers to treat as absent, so that each fallback can be tested on a machine that has them all.
const DISABLED_LAYERS_VARIABLE: &str = "GRADER_SANDBOX_WITHOUT";

/// A means of confinement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Layer {
    /// Limits which files can be read and written.
    Landlock,
    /// Limits which system calls can be made.
    Seccomp,
    /// Limits memory and file sizes.
    ResourceLimits,
    /// Gives up every capability of root.
    NoCapabilities,
    /// Without Landlock, root protects its files by running each job as another user.
    OtherUser,
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["landlock", "seccomp", "resource-limits", "no-capabilities", "other-user"][*self as usize],
        )
    }
}

/// A command, and the resources that it may access.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct ProcessSpec {
    /// The program, by its full path, and its arguments.
    pub command: Vec<OsString>,
    /// The whole environment, apart from the locale and the channel variables.
    pub environment: Vec<(String, OsString)>,
    /// Paths that it may read and execute, besides the system libraries.
    pub readable_paths: Vec<PathBuf>,
    /// From [`Sandbox::create_scratch_directory`]. The process may read it.
    pub working_directory: Option<PathBuf>,
    /// A compiler may also write in `working_directory`, and start processes.
    pub is_compiler: bool,
    /// In bytes.
    pub memory_limit: u64,
}

/// A sample of a running process. Fields are zero where the system does not report them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResourceUsage {
    pub resident_bytes: u64,
    pub peak_resident_bytes: u64,
    pub thread_count: u64,
    /// Stopped by a signal.
    pub is_suspended: bool,
}

/// The layers in use, and the scratch space of the processes that they confine.
pub struct Sandbox {
    layers: Vec<Layer>,
    scratch: OnceLock<io::Result<(TempDir, launcher::TempDirectoryReaper)>>,
}

impl Sandbox {
    /// Enables every layer that is available on this machine.
    pub fn probe() -> Self {
        let without = std::env::var(DISABLED_LAYERS_VARIABLE).unwrap_or_default();
        let allowed = |layer: Layer| !without.split(',').any(|name| name == layer.to_string());
        Self { layers: launcher::probe(&allowed), scratch: OnceLock::new() }
    }

    /// Time limits and clean-up only.
    pub fn disabled() -> Self {
        Self { layers: Vec::new(), scratch: OnceLock::new() }
    }

    pub fn list_layer_names(&self) -> Vec<String> {
        self.layers.iter().map(Layer::to_string).collect()
    }

    pub fn has_layer(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    /// Why student code is not fully confined, if it is not.
    pub fn describe_missing_layers(&self) -> Option<String> {
        if !cfg!(target_os = "linux") {
            return Some(format!("there is no sandbox for {}", std::env::consts::OS));
        }
        let needs = [(Layer::Landlock, "Landlock (Linux 5.13 or later)"), (Layer::Seccomp, "seccomp")];
        let absent: Vec<_> =
            needs.iter().filter(|(layer, _)| !self.has_layer(*layer)).map(|(_, name)| *name).collect();
        (!absent.is_empty()).then(|| format!("this kernel does not offer {}", absent.join(" or ")))
    }

    /// The directory, among `readable` and the system directories, through which confined code could read `path`.
    pub fn find_readable_ancestor(&self, readable: &[PathBuf], path: &Path) -> Option<PathBuf> {
        let path = path.ancestors().find_map(|known| dunce::canonicalize(known).ok())?;
        let system = launcher::SYSTEM_READABLE.iter().map(PathBuf::from);
        let mut directories = system
            .chain(readable.iter().cloned())
            .filter_map(|directory| dunce::canonicalize(directory).ok());
        directories.find(|directory| self.has_layer(Layer::Landlock) && path.starts_with(directory))
    }

    /// Creates a private directory, which is removed even if the grader is killed.
    pub fn create_scratch_directory(&self) -> io::Result<TempDir> {
        let root = self.scratch.get_or_init(|| {
            let root = tempfile::Builder::new().prefix("grader-").tempdir_in(select_temp_directory())?;
            let reaper = launcher::TempDirectoryReaper::spawn(root.path(), self)?;
            Ok((root, reaper))
        });
        let (root, _) = root
            .as_ref()
            .map_err(|error| io::Error::other(format!("cannot create a temporary directory: {error}")))?;
        tempfile::Builder::new().prefix("job-").tempdir_in(root.path())
    }

    pub fn spawn_process(&self, spec: &ProcessSpec) -> io::Result<Process> {
        let (program, arguments) =
            spec.command.split_first().ok_or(io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).env_clear().env("LC_ALL", "C.UTF-8").envs(spec.environment.iter().cloned());
        command.stdin(Stdio::null()).current_dir(spec.working_directory.as_deref().unwrap_or(Path::new("/")));
        Process::start(command, spec, self).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start {}: {error}", program.display()))
        })
    }
}

/// Whether programs can run from `directory`, and its path can be written in a class path or in source code.
pub fn is_usable_for_programs(directory: &Path) -> bool {
    let path = dunce::canonicalize(directory).unwrap_or_else(|_| directory.into());
    let is_plain = |path: &Path| path.to_str().is_some() && std::env::join_paths([path]).is_ok();
    is_plain(directory) && is_plain(&path) && !launcher::is_mounted_noexec(&path)
}

/// The system's temporary directory or, if programs cannot run from it, the first alternative from which they can.
fn select_temp_directory() -> PathBuf {
    let default = std::env::temp_dir();
    let alternatives = ["/tmp", "/var/tmp"].map(PathBuf::from).into_iter().chain(dirs::cache_dir());
    let mut candidates = [default.clone()].into_iter().chain(alternatives.filter(|path| path.is_dir()));
    candidates.find(|path| is_usable_for_programs(path)).unwrap_or(default)
}

/// Runs a toolchain outside the sandbox, where no student code is involved, and returns its output.
pub fn run_unsandboxed_query(program: &Path, arguments: &[&str]) -> io::Result<String> {
    // Version managers read files in the working directory, which may be a student's.
    let working_directory = dirs::home_dir().filter(|home| home.is_dir()).unwrap_or_else(|| "/".into());
    let output =
        Command::new(program).args(arguments).current_dir(working_directory).stdin(Stdio::null()).output()?;
    let on_output = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    let on_output = String::from_utf8_lossy(&on_output).trim().to_owned();
    if output.status.success() { Ok(on_output) } else { Err(io::Error::other(on_output)) }
}
