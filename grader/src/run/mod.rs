//! Runs cases on a built submission, in a long-lived worker that is restarted when it dies.

mod early_stop;
mod failure;
mod outcome;
mod stack;
mod timeout;
mod worker;

pub use failure::WorkerKilled;
pub use outcome::CaseOutcome;
pub use timeout::TimeoutPolicy;

use crate::assignment::Case;
use crate::build::{BuildArtifact, JvmProfile};
use crate::model::results::Verdict;
use crate::protocol::{Frame, Writer, tag};
use crate::sandbox::Sandbox;
use crate::sandbox::channel::{Channel, ExchangeResult};
use anyhow::{Result, bail};
use early_stop::EarlyStopPolicy;
use failure::FailureContext;
use std::time::Duration;
use worker::Worker;

const DRIVER_START_TIMEOUT: Duration = Duration::from_secs(20);
/// For the student's static initialisers and top-level code.
const LOAD_TIMEOUT: Duration = Duration::from_secs(3);
/// After this many failures that recur in a new worker, aborts are taken to leave no harmful state.
const MAX_ABORT_STATE_RETRIES: usize = 2;

/// How much of a case's output is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputCaptureMode {
    Excerpt,
    Full,
}

impl OutputCaptureMode {
    /// The bytes kept of each end. Drivers forward twice this, and then only the last lines.
    fn get_kept_bytes(self) -> usize {
        match self {
            Self::Excerpt => 1 << 10,
            Self::Full => 4 << 20,
        }
    }
}

pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    artifact: &'a BuildArtifact,
    jvm_profile: JvmProfile,
    capture_mode: OutputCaptureMode,
    worker: Option<Worker>,
    early_stop: EarlyStopPolicy,
    remaining_abort_state_retries: usize,
    /// Code that cannot be loaded fails every case with this outcome.
    load_failure: Option<CaseOutcome>,
    pub timeout_policy: TimeoutPolicy,
}

impl<'a> Runner<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        artifact: &'a BuildArtifact,
        jvm_profile: JvmProfile,
        capture_mode: OutputCaptureMode,
    ) -> Self {
        let timeout_policy = TimeoutPolicy::Standard;
        Self {
            sandbox,
            artifact,
            jvm_profile,
            capture_mode,
            worker: None,
            early_stop: EarlyStopPolicy::default(),
            remaining_abort_state_retries: MAX_ABORT_STATE_RETRIES,
            load_failure: None,
            timeout_policy,
        }
    }

    /// A runner of the same code, whose worker has no state from earlier cases.
    pub fn with_new_worker(&self) -> Self {
        Self {
            load_failure: self.load_failure.clone(),
            early_stop: self.early_stop.clone(),
            ..Self::new(self.sandbox, self.artifact, self.jvm_profile, self.capture_mode)
        }
    }

    pub fn has_load_failure(&self) -> bool {
        self.load_failure.is_some()
    }

    /// Runs and judges `case`. An `Err` is an internal error, never the student's.
    pub fn run_case(&mut self, case: &dyn Case) -> Result<CaseOutcome> {
        let outcome = self.run_case_without_stack(case)?;
        Ok(self.resolve_stack(outcome))
    }

    /// Sets the `stack` of `outcome`. For compiled code this starts a process.
    pub fn resolve_stack(&self, outcome: CaseOutcome) -> CaseOutcome {
        CaseOutcome {
            stack: stack::resolve_frames(&outcome.raw_stack, self.artifact, self.sandbox),
            ..outcome
        }
    }

    /// As [`Self::run_case`], without [`Self::resolve_stack`].
    pub fn run_case_without_stack(&mut self, case: &dyn Case) -> Result<CaseOutcome> {
        let is_worker_reused = self.worker.is_some();
        let follows_abort = self.worker.as_ref().is_some_and(|worker| worker.has_aborted_case);
        let mut outcome = self.run_case_once(case)?;
        // An abort may have skipped the code that resets a static field. A new JVM may need more than a reduced limit.
        if follows_abort
            && self.timeout_policy != TimeoutPolicy::Reduced
            && outcome.error.is_some()
            && outcome.time_penalty.is_zero()
            && self.remaining_abort_state_retries > 0
        {
            self.worker = None;
            outcome = self.run_case_once(case)?;
            self.remaining_abort_state_retries -= usize::from(outcome.error.is_some());
        }
        // Which case exhausts memory that earlier ones leaked depends on timing, so it is retried in a new worker.
        if is_worker_reused && outcome.get_verdict() == Verdict::MemoryLimit {
            self.worker = None;
            outcome = self.run_case_once(case)?;
        }
        // A near miss may be a pause of the garbage collector or of the machine. If the retry is too slow as well,
        // it is interrupted at the limit, which yields its call stack.
        if outcome.near_limit && outcome.is_timeout() {
            let timeout_policy = self.timeout_policy;
            if timeout_policy == TimeoutPolicy::Doubled {
                self.timeout_policy = TimeoutPolicy::Standard;
            }
            outcome = CaseOutcome { near_limit: true, ..self.run_case_once(case)? };
            self.timeout_policy = timeout_policy;
        }
        if self.timeout_policy == TimeoutPolicy::Doubled && outcome.is_timeout() {
            self.timeout_policy = TimeoutPolicy::Standard;
        }
        Ok(outcome)
    }

    fn run_case_once(&mut self, case: &dyn Case) -> Result<CaseOutcome> {
        if self.worker.is_none() && self.load_failure.is_none() {
            self.start_worker().or_else(|_| self.start_worker())?;
        }
        let artifact = self.artifact;
        let Some(mut worker) = self.worker.take() else {
            return Ok(self.load_failure.clone().unwrap_or_default());
        };
        let (full_limit, case_size) = (artifact.get_time_limit(case), case.get_size());
        let time_limit = self.timeout_policy.scale_limit(full_limit);
        let (budget_request, reduced_timeout) = match worker.counts_steps() {
            true => (self.early_stop.create_budget_request(case_size, artifact.time_factor), None),
            false => (None, self.early_stop.compute_reduced_timeout(case_size, full_limit)),
        };
        let reduced_timeout = reduced_timeout.filter(|&timeout| timeout < time_limit);
        let timeout = reduced_timeout.unwrap_or(self.timeout_policy.get_kill_timeout(time_limit));
        let mut result = worker.exchange_case(budget_request, case.get_request(), timeout)?;
        self.check_course_error(&result)?;
        let cpu_time = worker.channel.cpu_time;
        if let ExchangeResult::Reply(Frame { tag: tag::ANSWER, body }) = &mut result {
            let step_count = worker.take_step_count(body);
            self.early_stop.record_answer(case_size, step_count, cpu_time.div_duration_f64(full_limit));
        }
        let has_returned =
            matches!(result, ExchangeResult::Reply(Frame { tag: tag::ANSWER | tag::EXCEPTION, .. }));
        let is_stack_overflow =
            matches!(result, ExchangeResult::Reply(Frame { tag: tag::STACK_OVERFLOW, .. }));
        let is_step_limit = matches!(result, ExchangeResult::Reply(Frame { tag: tag::ABORTED, .. }));
        let abort_report = worker.collect_abort_report(&result)?;
        let is_near_memory_limit =
            worker.channel.resident_bytes > artifact.heap_bytes / 2 + artifact.idle_bytes;
        // Memory that an aborted case touched stays resident, and would be charged to later cases.
        let is_abort_recoverable = abort_report.as_ref().is_some_and(|report| report.is_worker_reusable)
            && worker.channel.resident_bytes <= artifact.heap_bytes / 2;
        let context = FailureContext {
            artifact,
            worker: &worker.channel,
            time_limit,
            is_timeout_reduced: reduced_timeout.is_some(),
            max_penalty: case.get_time_limit(),
        };
        let mut outcome = match result {
            _ if has_returned && cpu_time > time_limit => context.classify_cpu_timeout(),
            ExchangeResult::Reply(Frame { tag: tag::ANSWER, body }) => {
                CaseOutcome { error: case.judge_answer(&body)?, answer: Some(body), ..CaseOutcome::default() }
            }
            failure => context.classify_worker_failure(failure, abort_report)?,
        };
        if is_stack_overflow || (outcome.is_limit_exceeded() && !has_returned && !is_step_limit) {
            self.early_stop.record_exceeded_limit(&outcome.raw_stack);
        }
        if let Some(error) = outcome.error.as_mut().filter(|error| error.verdict == Verdict::TimeLimit) {
            error.message.extend(case.get_timeout_hint().map(|hint| format!("; {hint}")));
        }
        outcome.near_limit = match outcome.error {
            Some(_) => has_returned && outcome.is_timeout(),
            None => cpu_time > time_limit / 2 || is_near_memory_limit,
        };
        if outcome.error.is_some() || self.capture_mode == OutputCaptureMode::Full {
            outcome.output = worker.channel.captured_output.to_text();
        }
        outcome.cpu_time = cpu_time;
        worker.has_aborted_case |= is_abort_recoverable;
        self.worker = (has_returned || is_abort_recoverable).then_some(worker);
        Ok(outcome)
    }

    /// Returns an error if `result` reports an exception of the course's adapter.
    fn check_course_error(&self, result: &ExchangeResult) -> Result<()> {
        if let ExchangeResult::Reply(Frame { tag: tag::COURSE_ERROR, body }) = result
            && self.artifact.has_adapter
        {
            let (message, raw_stack) = failure::decode_error_body(body);
            let frames = stack::resolve_frames(&raw_stack, self.artifact, self.sandbox).join("\n");
            bail!("the course's adapter failed; correct it and grade again\n{message}\n{frames}");
        }
        Ok(())
    }

    fn start_worker(&mut self) -> Result<()> {
        let (sandbox, artifact, kept_bytes) =
            (self.sandbox, self.artifact, self.capture_mode.get_kept_bytes());
        let mut channel = Channel::open(sandbox, artifact.get_worker_spec(self.jvm_profile), kept_bytes)?;
        let ExchangeResult::Reply(Frame { tag: tag::HELLO, body }) =
            channel.exchange(&[], DRIVER_START_TIMEOUT)?
        else {
            bail!("the driver did not start\n{}", channel.captured_output.to_text());
        };
        let mut worker = Worker::new(channel, &body);
        let request =
            Writer::new(tag::START).write_length(2 * kept_bytes).write_bytes(&artifact.program).finish();
        let time_limit = LOAD_TIMEOUT.mul_f64(artifact.time_factor);
        match worker.channel.exchange(&request, time_limit)? {
            ExchangeResult::Reply(Frame { tag: tag::READY, .. }) => self.worker = Some(worker),
            failure => {
                self.check_course_error(&failure)?;
                let abort_report = worker.collect_abort_report(&failure)?;
                let context = FailureContext {
                    artifact,
                    worker: &worker.channel,
                    time_limit,
                    is_timeout_reduced: false,
                    max_penalty: Duration::ZERO,
                };
                let outcome = context.classify_worker_failure(failure, abort_report)?;
                let prefix = "while your code was being loaded, before any case: ";
                let error = outcome.error.map(|error| error.with_prefix(prefix));
                self.load_failure =
                    Some(CaseOutcome { error, output: worker.channel.captured_output.to_text(), ..outcome });
            }
        }
        Ok(())
    }
}
