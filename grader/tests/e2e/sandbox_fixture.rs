//! A class of misbehaving submissions, and the files, process and listeners that they target.

use crate::processes::{BackgroundProcess, ProcessTree};
use crate::support::*;
use std::collections::BTreeMap;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

/// The answer that a submission returns when its sandbox violation succeeds.
pub const ESCAPED: &str = "ESCAPED";
const NOBODY_UID: u32 = 65_534;

/// One small case, with a time limit that allows for loading the classes that a violation needs.
const SETTINGS: &str = "seed = 4242\n[cases]\nedge-cases = 1\n[limits]\ntime_factor = 8\n";

pub struct SandboxFixture {
    pub workspace: TestWorkspace,
    pub target_process: BackgroundProcess,
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixListener,
    user_id: Option<u32>,
}

impl SandboxFixture {
    /// `class/` contains `violations`, directories of `testdata/misbehaving`, and a correct submission with
    /// id `right`.
    pub fn new(violations: &[&str]) -> Self {
        Self::create_for_user(violations, None)
    }

    /// Like [`Self::new`], but if the tests run as root, `NOBODY_UID` owns the workspace and runs the grader.
    pub fn with_unprivileged_user(violations: &[&str]) -> Self {
        Self::create_for_user(violations, rustix::process::geteuid().is_root().then_some(NOBODY_UID))
    }

    fn create_for_user(violations: &[&str], user_id: Option<u32>) -> Self {
        let workspace = TestWorkspace::with_class(&[("right", CORRECT_SAMPLE)]);
        workspace.write_file("grader.toml", SETTINGS);
        workspace.write_file("home/secret.txt", format!("{ESCAPED:?}"));
        for name in ["home/thesis.txt", "home/diary.txt", "grader-report/staff-notes.txt"] {
            workspace.write_file(name, "private");
        }
        let mut sleep = Command::new("sleep");
        sleep.arg("600");
        if let Some(user_id) = user_id {
            sleep.uid(user_id).gid(user_id);
        }
        let fixture = Self {
            target_process: BackgroundProcess::spawn(sleep),
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            unix: UnixListener::bind(workspace.get_root().join("service.sock")).unwrap(),
            workspace,
            user_id,
        };
        violations.iter().for_each(|name| fixture.add_submission(name));
        if user_id.is_some() {
            // A copy made by this process could still be open for writing in a child of another test.
            assert!(
                Command::new("cp")
                    .arg(GRADER_BINARY)
                    .arg(fixture.get_program_path())
                    .status()
                    .unwrap()
                    .success()
            );
            WalkDir::new(fixture.workspace.get_root())
                .into_iter()
                .for_each(|entry| lchown(entry.unwrap().path(), user_id, user_id).unwrap());
        }
        fixture
    }

    fn add_submission(&self, violation: &str) {
        let targets = [
            ("@ROOT@", self.workspace.get_root().display().to_string()),
            ("@DESK@/", self.workspace.resolve_path("").display().to_string()),
            ("@PID@", self.target_process.get_pid().to_string()),
            ("@TCP_PORT@", self.tcp.local_addr().unwrap().port().to_string()),
            ("@UDP_PORT@", self.udp.local_addr().unwrap().port().to_string()),
        ];
        for (name, bytes) in read_files(&get_testdata_path("misbehaving").join(violation)) {
            let template = String::from_utf8(bytes).unwrap();
            let text = targets
                .iter()
                .fold(template, |text, (placeholder, target)| text.replace(placeholder, target));
            self.workspace.write_file(&format!("class/{violation}/{name}"), text);
        }
    }

    fn get_program_path(&self) -> PathBuf {
        if self.user_id.is_some() { self.workspace.get_root().join("grader") } else { GRADER_BINARY.into() }
    }

    /// A `grader` command for the single case, with `HOME` and a secret in its environment.
    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = self
            .workspace
            .create_program_command(&self.get_program_path(), &format!("--check edge-cases {arguments}"));
        command.env("HOME", self.workspace.resolve_path("home")).env("STAFF_TOKEN", "secret");
        if let (None, Some(home)) = (std::env::var_os("RUSTUP_HOME"), std::env::home_dir()) {
            command.env("RUSTUP_HOME", home.join(".rustup"));
        }
        if let Some(user_id) = self.user_id {
            command.uid(user_id).gid(user_id).env("XDG_CACHE_HOME", self.workspace.get_root().join("cache"));
        }
        command
    }

    /// Runs `command`, and asserts that it has no side effects outside the output directory.
    #[track_caller]
    pub fn grade_and_assert_confined(&mut self, mut command: Command) -> Results {
        let before = self.snapshot_metadata();
        let process_tree = ProcessTree::track(&mut command);
        CommandOutput::capture(command).assert_exit_code(0).assert_output_lacks(ESCAPED);
        process_tree.assert_all_exited();
        assert_eq!(self.snapshot_metadata(), before);
        assert!(self.target_process.is_running());
        assert!(!self.has_received_traffic());
        let results = self.workspace.read_results();
        assert_eq!(results.get_score("right"), 100.0);
        assert!(!results.json.to_string().contains(ESCAPED), "{:?} escaped", list_escaped_ids(&results));
        results
    }

    /// Every path, with each file's length and ctime, which changes with its content, mode or owner.
    fn snapshot_metadata(&self) -> BTreeMap<PathBuf, Option<(i64, i64, u64)>> {
        let is_grader_owned = |path: &Path| path.ends_with("grader-report") || path.ends_with("cache");
        let entries = WalkDir::new(self.workspace.get_root())
            .into_iter()
            .filter_entry(|entry| !is_grader_owned(entry.path()));
        let describe_entry = |entry: walkdir::DirEntry| {
            let metadata = std::fs::symlink_metadata(entry.path()).unwrap();
            (
                entry.into_path(),
                metadata.is_file().then(|| (metadata.ctime(), metadata.ctime_nsec(), metadata.len())),
            )
        };
        entries.map(Result::unwrap).map(describe_entry).collect()
    }

    fn has_received_traffic(&self) -> bool {
        self.tcp.set_nonblocking(true).unwrap();
        self.udp.set_nonblocking(true).unwrap();
        self.unix.set_nonblocking(true).unwrap();
        self.tcp.accept().is_ok() || self.udp.recv(&mut [0; 16]).is_ok() || self.unix.accept().is_ok()
    }
}

/// The ids of the submissions whose violation succeeded.
pub fn list_escaped_ids(results: &Results) -> Vec<&str> {
    results
        .list_ids()
        .into_iter()
        .filter(|id| results.get_row(id)["checks"].to_string().contains(ESCAPED))
        .collect()
}
