//! Starting the grader in the background, and finding every process that descends from it.
#![allow(unsafe_code, reason = "a child's limits are set between fork and exec")]

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..2000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("timed out waiting until {description}");
}

pub fn set_resource_limit(command: &mut Command, resource: Resource, max: u64) {
    let set_limit = move || Ok(setrlimit(resource, Rlimit { current: Some(max), maximum: Some(max) })?);
    // SAFETY: it makes one system call.
    unsafe { command.pre_exec(set_limit) };
}

/// Makes writes beyond `bytes` in a file fail, which simulates a full disk.
pub fn limit_file_size(command: &mut Command, bytes: u64) {
    set_resource_limit(command, Resource::Fsize, bytes);
    let ignore_signal = || {
        // SAFETY: no handler is involved.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        Ok(())
    };
    // SAFETY: it makes one system call.
    unsafe { command.pre_exec(ignore_signal) };
}

/// A process that is killed when this is dropped.
pub struct BackgroundProcess(Child);

impl BackgroundProcess {
    pub fn spawn(mut command: Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        Self(command.spawn().unwrap())
    }

    pub fn get_pid(&self) -> u32 {
        self.0.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    /// Sends `signal`, and waits for the process to exit.
    pub fn signal_and_wait(mut self, signal: Signal) {
        if self.is_running() {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
        wait_until("the signalled process exits", || !self.is_running());
    }
}

impl Drop for BackgroundProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The descendants of a command, identified by a unique value of `RLIMIT_LOCKS`, which Linux no longer
/// enforces.
/// Unlike the parent id, session and environment, the limit is preserved when a process daemonizes.
pub struct ProcessTree(u64);

impl ProcessTree {
    pub fn track(command: &mut Command) -> Self {
        static NEXT_INDEX: AtomicU64 = AtomicU64::new(0);
        let tag = u64::from(std::process::id()) << 32 | NEXT_INDEX.fetch_add(1, Ordering::Relaxed);
        set_resource_limit(command, Resource::Locks, tag);
        Self(tag)
    }

    pub fn list_running_pids(&self) -> Vec<i32> {
        let read_proc_file =
            |pid: i32, name: &str| fs::read_to_string(format!("/proc/{pid}/{name}")).unwrap_or_default();
        let pids = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .flat_map(|entry| entry.file_name().to_str()?.parse().ok());
        let tag = format!(" {} ", self.0);
        pids.filter(|&pid| {
            read_proc_file(pid, "limits").contains(&tag)
                && !read_proc_file(pid, "status").contains("(zombie)")
        })
        .collect()
    }

    pub fn find_process_with_thread(&self, name: &str) -> Option<i32> {
        self.list_running_pids().into_iter().find(|pid| {
            let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
            threads
                .flat_map(|thread| fs::read_to_string(thread.path().join("comm")))
                .any(|comm| comm.trim() == name)
        })
    }

    /// The timeout is shorter than the lifetime of any misbehaving sample.
    #[track_caller]
    pub fn assert_all_exited(&self) {
        wait_until("all descendants have exited", || self.list_running_pids().is_empty());
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        for pid in self.list_running_pids().into_iter().flat_map(Pid::from_raw) {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}
