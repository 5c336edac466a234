//! Process control on Linux and macOS.

pub(super) use super::system::{SYSTEM_READABLE, is_mounted_noexec, probe};
use super::{Layer, ProcessSpec, ResourceUsage, Sandbox, system};
use command_fds::{CommandFdExt, FdMapping};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Starts a shell, in its own process group, that runs `script` when its stdin is closed.
/// The kernel closes it however the grader exits.
fn spawn_exit_handler(script: &str, argument: &Path) -> io::Result<Child> {
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", &format!("read _; {script}"), "sh"])
        .arg(argument)
        .env_clear()
        .env("PATH", "/bin:/usr/bin");
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn()
}

/// Removes the scratch directory after the grader has exited.
pub(super) struct TempDirectoryReaper(Child);

impl TempDirectoryReaper {
    pub fn spawn(directory: &Path, sandbox: &Sandbox) -> io::Result<Self> {
        // Other users must traverse it to reach their own directories, but need not list it.
        fs::set_permissions(
            directory,
            Permissions::from_mode(if sandbox.has_layer(Layer::OtherUser) { 0o711 } else { 0o700 }),
        )?;
        spawn_exit_handler(r#"rm -rf -- "$1""#, directory).map(Self)
    }
}

impl Drop for TempDirectoryReaper {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// Whether a process ended by a signal that no fault in its code raises. SIGXCPU comes from an inherited `ulimit -t`.
pub fn is_killed_externally(status: ExitStatus) -> bool {
    use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXCPU};
    matches!(status.signal(), Some(SIGKILL | SIGTERM | SIGHUP | SIGINT | SIGQUIT | SIGXCPU))
}

/// A running process, with its channel and output pipes. Dropping it kills its process group.
pub struct Process {
    child: Child,
    /// Leads the process group, and kills it if the grader dies.
    watchdog: Option<Child>,
    requests: PipeWriter,
    answers: PipeReader,
    output: Option<PipeReader>,
    buffer: Vec<u8>,
}

impl Process {
    pub(super) fn start(mut command: Command, spec: &ProcessSpec, sandbox: &Sandbox) -> io::Result<Self> {
        let (child_requests, requests) = io::pipe()?;
        let (answers, child_answers) = io::pipe()?;
        let (output, child_output) = io::pipe()?;
        for parent_end in [requests.as_fd(), answers.as_fd(), output.as_fd()] {
            rustix::io::ioctl_fionbio(parent_end, true)?;
        }
        let channel: [OwnedFd; 2] = [child_requests.into(), child_answers.into()];
        system::confine(&mut command, spec, sandbox, &channel)?;
        command.env("GRADER_REQUESTS", "/dev/fd/3").env("GRADER_ANSWERS", "/dev/fd/4");
        command.stdout(child_output.try_clone()?).stderr(child_output);
        let mappings = (3..).zip(channel).map(|(child_fd, parent_fd)| FdMapping { parent_fd, child_fd });
        command.fd_mappings(mappings.collect()).map_err(io::Error::other)?;

        let mut watchdog = spawn_exit_handler("kill -s KILL 0", Path::new(""))?;
        match command.process_group(watchdog.id() as i32).spawn() {
            Ok(child) => {
                let buffer = vec![0; 1 << 16];
                Ok(Self { child, watchdog: Some(watchdog), requests, answers, output: Some(output), buffer })
            }
            Err(error) => watchdog.wait().and(Err(error)),
        }
    }

    /// Writes `pending_request` without blocking, polls the pipes for at most `timeout`, and appends response
    /// bytes to `received`. Returns false at EOF.
    pub fn poll_pipes(
        &mut self,
        pending_request: &mut &[u8],
        received: &mut Vec<u8>,
        on_output: &mut impl FnMut(&[u8]),
        timeout: Duration,
    ) -> io::Result<bool> {
        if !pending_request.is_empty() {
            match self.requests.write(pending_request) {
                Ok(count) => *pending_request = &pending_request[count..],
                Err(error) if error.kind() == ErrorKind::BrokenPipe => *pending_request = &[],
                Err(error) if is_transient(&error) => {}
                Err(error) => return Err(error),
            }
        }
        let mut watched = [
            PollFd::new(&self.answers, PollFlags::IN),
            PollFd::new(self.output.as_ref().unwrap_or(&self.answers), PollFlags::IN),
            PollFd::new(&self.requests, PollFlags::OUT),
        ];
        let watched = &mut watched[..if pending_request.is_empty() { 2 } else { 3 }];
        match poll(watched, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        // Output is written before its answer and polled after it, so none is left for the next case.
        let [answered, has_output] = [0, 1].map(|index| !watched[index].revents().is_empty());
        if has_output {
            self.read_output(on_output);
        }
        if answered {
            match self.answers.read(&mut self.buffer) {
                Ok(0) => return Ok(false),
                Ok(count) => received.extend_from_slice(&self.buffer[..count]),
                Err(error) if is_transient(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    /// Reads at most one buffer of output, without blocking.
    pub fn read_output(&mut self, on_output: &mut impl FnMut(&[u8])) {
        match self.output.as_mut().map(|output| output.read(&mut self.buffer)) {
            Some(Ok(0)) => self.output = None,
            Some(Ok(count)) => on_output(&self.buffer[..count]),
            _ => {}
        }
    }

    /// The total over all threads.
    pub fn get_cpu_time(&self) -> Option<Duration> {
        system::get_cpu_time(self.child.id())
    }

    pub fn get_resource_usage(&self) -> ResourceUsage {
        system::get_resource_usage(self.child.id())
    }

    /// Whether a thread is running, or waiting only for a core or a disk.
    pub fn is_runnable(&self) -> bool {
        system::is_runnable(self.child.id())
    }

    /// Sends SIGUSR1. Returns whether it was sent.
    pub fn send_stack_signal(&mut self) -> bool {
        // The id of a process that has been waited for may belong to another.
        !self.has_exited() && kill_process(Pid::from_child(&self.child), Signal::USR1).is_ok()
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Kills the process group, and returns the exit status.
    pub fn stop(&mut self) -> io::Result<ExitStatus> {
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = kill_process_group(Pid::from_child(&watchdog), Signal::KILL);
            let _ = self.child.kill();
            let _ = watchdog.wait();
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
