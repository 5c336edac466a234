//! Exchanges one request and one reply at a time with a process, under limits that load does not affect.

use super::capture::OutputCapture;
use crate::protocol::Frame;
use crate::sandbox::{Process, ProcessSpec, Sandbox, is_killed_externally};
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Code that sleeps or blocks uses no CPU time; it may idle for its time limit plus this.
const IDLE_GRACE: Duration = Duration::from_secs(1);
/// Most cases are shorter than the resolution of the CPU clock, so it is read at most this often.
const CLOCK_READ_INTERVAL: Duration = Duration::from_millis(1);
/// How long a process may take to exit after its channel has closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// How long an interrupted process may take to reply, in wall-clock time and in CPU time.
const INTERRUPT_TIMEOUT: Duration = Duration::from_secs(3);
const INTERRUPT_CPU_TIMEOUT: Duration = Duration::from_millis(500);
/// How much an interrupted process may grow before it replies.
const INTERRUPT_MEMORY_BYTES: u64 = 64 << 20;
const MAX_THREADS: u64 = 256;

/// After any result but `Reply`, the channel is unusable, unless the process replies to an interrupt.
pub enum ExchangeResult {
    Reply(Frame),
    Exited(ExitStatus),
    /// Ended or suspended by a signal from outside.
    Killed,
    ProtocolError,
    CpuTimeout,
    IdleTimeout,
    OutOfMemory,
    TooManyThreads,
}

pub struct Channel {
    process: Process,
    memory_limit: u64,
    received: Vec<u8>,
    last_limit_check: Instant,
    last_clock_read: Instant,
    total_cpu_time: Duration,
    /// The output of the last exchange.
    pub captured_output: OutputCapture,
    /// The CPU time of the last exchange.
    pub cpu_time: Duration,
    /// At the last call of `check_resource_limits`.
    pub resident_bytes: u64,
}

impl Channel {
    pub fn open(sandbox: &Sandbox, spec: &ProcessSpec, keep_output: usize) -> io::Result<Self> {
        Ok(Self {
            process: sandbox.spawn_process(spec)?,
            memory_limit: spec.memory_limit,
            received: Vec::new(),
            last_limit_check: Instant::now(),
            last_clock_read: Instant::now(),
            total_cpu_time: Duration::ZERO,
            captured_output: OutputCapture::new(keep_output),
            cpu_time: Duration::ZERO,
            resident_bytes: 0,
        })
    }

    /// Sends `request`, which may be empty, and waits for a frame until the process has used `limit` of CPU time.
    pub fn exchange(&mut self, request: &[u8], limit: Duration) -> io::Result<ExchangeResult> {
        self.captured_output.clear();
        let started = self.total_cpu_time;
        let mut pending_request = request;
        let mut idle_time = Duration::ZERO;
        let start_time = Instant::now();
        let exchange_result = loop {
            let on_output = &mut |bytes: &[u8]| self.captured_output.push(bytes);
            let open = self.process.poll_pipes(
                &mut pending_request,
                &mut self.received,
                on_output,
                POLL_INTERVAL,
            )?;
            let reply = Frame::take_from(&mut self.received);
            // A long case is also checked as it ends, so that its peak memory counts however the polls fall.
            let is_long_case_ending = matches!(reply, Ok(Some(_))) && start_time.elapsed() >= POLL_INTERVAL;
            if (is_long_case_ending || self.last_limit_check.elapsed() >= POLL_INTERVAL)
                && let Some(violation) =
                    self.check_resource_limits(started + limit, &mut idle_time, limit + IDLE_GRACE)
            {
                break violation;
            }
            match reply {
                Ok(Some(frame)) if pending_request.is_empty() => break ExchangeResult::Reply(frame),
                Ok(None) if open => {}
                Ok(None) => break self.classify_closed_channel()?,
                _ => break ExchangeResult::ProtocolError,
            }
        };
        if self.last_clock_read.elapsed() >= CLOCK_READ_INTERVAL {
            self.read_clock();
        }
        self.cpu_time = self.total_cpu_time.saturating_sub(started);
        Ok(exchange_result)
    }

    /// Sends `request` to a process whose exchange exceeded a limit, and returns its reply.
    pub fn interrupt_with_frame(&mut self, request: &[u8]) -> io::Result<Option<Frame>> {
        let mut reply = Ok(None);
        self.read_after_interrupt(request, |received| {
            reply = Frame::take_from(received);
            reply != Ok(None)
        })?;
        Ok(reply.unwrap_or_default())
    }

    /// Signals a process whose exchange exceeded a limit, and returns at most `max_bytes` of what it then writes.
    pub fn interrupt_with_signal(&mut self, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.received.clear();
        if self.process.send_stack_signal() {
            self.read_after_interrupt(&[], |received| received.len() >= max_bytes)?;
        }
        self.received.truncate(max_bytes);
        Ok(std::mem::take(&mut self.received))
    }

    /// Reads until `is_complete`, EOF or an interrupt limit. The CPU time is charged to no exchange.
    fn read_after_interrupt(
        &mut self,
        mut request: &[u8],
        mut is_complete: impl FnMut(&mut Vec<u8>) -> bool,
    ) -> io::Result<()> {
        let (start_time, cpu_deadline) = (Instant::now(), self.total_cpu_time + INTERRUPT_CPU_TIMEOUT);
        let max_resident_bytes = self.memory_limit.max(self.resident_bytes) + INTERRUPT_MEMORY_BYTES;
        loop {
            let on_output = &mut |bytes: &[u8]| self.captured_output.push(bytes);
            let is_open =
                self.process.poll_pipes(&mut request, &mut self.received, on_output, POLL_INTERVAL)?;
            self.read_clock();
            if is_complete(&mut self.received)
                || !is_open
                || start_time.elapsed() > INTERRUPT_TIMEOUT
                || self.total_cpu_time > cpu_deadline
                || self.process.get_resource_usage().resident_bytes > max_resident_bytes
            {
                return Ok(());
            }
        }
    }

    /// Waits for the exit status, since the one after our own `stop` would look like a kill from outside.
    fn classify_closed_channel(&mut self) -> io::Result<ExchangeResult> {
        self.read_clock();
        Ok(match self.wait_for_exit(EXIT_TIMEOUT)? {
            Some(status) if is_killed_externally(status) => ExchangeResult::Killed,
            Some(status) => ExchangeResult::Exited(status),
            None => ExchangeResult::ProtocolError,
        })
    }

    /// Waits for a process that does not use the protocol. Returns `None` if it runs past `timeout`.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while !self.process.has_exited() {
            if started.elapsed() > timeout {
                return Ok(None);
            }
            if !self.process.poll_pipes(
                &mut &[][..],
                &mut Vec::new(),
                &mut |bytes| self.captured_output.push(bytes),
                POLL_INTERVAL,
            )? {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self.stop().map(Some)
    }

    fn stop(&mut self) -> io::Result<ExitStatus> {
        self.read_clock();
        let status = self.process.stop();
        self.process.read_output(&mut |bytes| self.captured_output.push(bytes));
        status
    }

    fn read_clock(&mut self) {
        self.last_clock_read = Instant::now();
        self.total_cpu_time = self.process.get_cpu_time().unwrap_or(self.total_cpu_time);
    }

    /// Decides whether the process has timed out or exceeded another limit. `idle_time` grows by `POLL_INTERVAL`
    /// per call, not by wall-clock time, so suspending the grader cannot cause an idle timeout.
    fn check_resource_limits(
        &mut self,
        deadline: Duration,
        idle_time: &mut Duration,
        idle_limit: Duration,
    ) -> Option<ExchangeResult> {
        self.last_limit_check = Instant::now();
        let before = self.total_cpu_time;
        self.read_clock();
        if self.total_cpu_time.saturating_sub(before) < POLL_INTERVAL / 10 && !self.process.is_runnable() {
            *idle_time += POLL_INTERVAL;
        }
        let usage = self.process.get_resource_usage();
        self.resident_bytes = usage.resident_bytes;
        match () {
            () if usage.thread_count > MAX_THREADS => Some(ExchangeResult::TooManyThreads),
            () if usage.peak_resident_bytes > self.memory_limit => Some(ExchangeResult::OutOfMemory),
            () if self.total_cpu_time > deadline => Some(ExchangeResult::CpuTimeout),
            () if *idle_time > idle_limit && usage.is_suspended => Some(ExchangeResult::Killed),
            () if *idle_time > idle_limit => Some(ExchangeResult::IdleTimeout),
            () => None,
        }
    }
}
