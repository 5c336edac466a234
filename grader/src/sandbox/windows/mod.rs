//! Process control on Windows, which has no sandbox.

mod job;
mod pipes;

use super::{Layer, ProcessSpec, ResourceUsage, Sandbox};
use job::Job;
use pipes::NamedPipe;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

pub(super) const SYSTEM_READABLE: &[&str] = &[];

/// Runtimes and linkers find their libraries through these.
const INHERITED: &[&str] = &[
    "SystemRoot",
    "SystemDrive",
    "PATH",
    "TEMP",
    "TMP",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "LIB",
];

pub(super) fn probe(_: &dyn Fn(Layer) -> bool) -> Vec<Layer> {
    Vec::new()
}

pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn is_mounted_noexec(_: &Path) -> bool {
    false
}

/// An exit code does not tell who ended a process.
pub fn is_killed_externally(_: ExitStatus) -> bool {
    false
}

fn check_status(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` is what a call has just returned, and nothing else owns it.
unsafe fn wrap_handle(handle: RawHandle) -> io::Result<OwnedHandle> {
    check_status((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and ours alone.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Removes the scratch directory when its stdin is closed, which happens however the grader exits.
pub(super) struct TempDirectoryReaper(Child);

impl TempDirectoryReaper {
    pub fn spawn(directory: &Path, _: &Sandbox) -> io::Result<Self> {
        let mut shell = Command::new("cmd.exe");
        shell
            .raw_arg(r#"/d /s /c "set /p line= & rmdir /s /q "%GRADER_SCRATCH%"""#)
            .env("GRADER_SCRATCH", directory);
        // With a console of its own, it outlives a Ctrl-C in the grader's.
        shell.creation_flags(CREATE_NO_WINDOW);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for TempDirectoryReaper {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// A running process, with its channel and output pipes. Dropping it terminates its job object.
pub struct Process {
    child: Child,
    job: Job,
    requests: Sender<Vec<u8>>,
    answers: Receiver<Vec<u8>>,
    channel: [NamedPipe; 2],
    output: File,
}

impl Process {
    pub(super) fn start(mut command: Command, _: &ProcessSpec, _: &Sandbox) -> io::Result<Self> {
        let (requests, to_send) = mpsc::channel::<Vec<u8>>();
        let (arrived, answers) = mpsc::sync_channel(1);
        let send = move |mut pipe: File| _ = to_send.iter().try_for_each(|bytes| pipe.write_all(&bytes));
        let receive = move |mut pipe: File| {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut buffer)
                && arrived.send(buffer[..count].to_vec()).is_ok()
            {}
        };
        let channel = [NamedPipe::new(send)?, NamedPipe::new(receive)?];
        let (output, child_output) = pipes::create_output_pipe()?;
        command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("GRADER_REQUESTS", &channel[0].name).env("GRADER_ANSWERS", &channel[1].name);
        let mut child = command.stdout(child_output.try_clone()?).stderr(child_output).spawn()?;
        let job = Job::from_child(&child).inspect_err(|_| _ = child.kill())?;
        Ok(Self { child, job, requests, answers, channel, output })
    }

    /// Queues `pending_request`, waits at most `timeout` for response bytes, and appends them to `received`.
    /// Returns false at EOF.
    pub fn poll_pipes(
        &mut self,
        pending_request: &mut &[u8],
        received: &mut Vec<u8>,
        on_output: &mut impl FnMut(&[u8]),
        timeout: Duration,
    ) -> io::Result<bool> {
        if !pending_request.is_empty() {
            // A process that has stopped reading shows it by not answering.
            let _ = self.requests.send(std::mem::take(pending_request).to_vec());
        }
        let chunk = self.answers.recv_timeout(timeout);
        // Output is written before its answer and read after it, so none is left for the next case.
        self.read_output(on_output);
        match chunk {
            Ok(bytes) => received.extend(bytes),
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
            Err(RecvTimeoutError::Timeout) if self.has_exited() => {
                self.channel.iter().for_each(NamedPipe::cancel_connection)
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(true)
    }

    /// Reads the available output, without blocking.
    pub fn read_output(&mut self, on_output: &mut impl FnMut(&[u8])) {
        on_output(&pipes::read_available(&self.output).unwrap_or_default());
    }

    /// The total over all threads, in steps of about 16 ms.
    pub fn get_cpu_time(&self) -> Option<Duration> {
        self.job.get_cpu_time()
    }

    pub fn get_resource_usage(&self) -> ResourceUsage {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and `counters` has that size.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size) };
        ResourceUsage {
            resident_bytes: counters.WorkingSetSize as u64,
            peak_resident_bytes: counters.PeakWorkingSetSize as u64,
            ..ResourceUsage::default()
        }
    }

    /// Windows does not report this, so only the CPU clock shows that a process is active.
    pub fn is_runnable(&self) -> bool {
        false
    }

    /// Windows has no signals.
    pub fn send_stack_signal(&mut self) -> bool {
        false
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Terminates the job object, and returns the exit status.
    pub fn stop(&mut self) -> io::Result<ExitStatus> {
        self.job.end();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
