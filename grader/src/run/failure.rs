//! Gives a verdict, a message and a time penalty to an exchange that produced no answer.

use super::outcome::CaseOutcome;
use super::worker::{AbortCause, AbortReport, MAX_RAW_STACK_BYTES};
use crate::build::BuildArtifact;
use crate::model::results::Verdict;
use crate::protocol::{Frame, Reader, tag};
use crate::sandbox::channel::{Channel, ExchangeResult};
use crate::support::text::{format_score, truncate_chars};
use std::process::ExitStatus;
use std::time::Duration;

const MEMORY_HINT: &str = "look for a collection that keeps growing, or a whole path stored for every cell";
const LOOP_HINT: &str = "look for a loop that never ends, or work that is done over and over";
const PRINT_HINT: &str = "look for a print in a loop that never ends";
const RECURSION_HINT: &str = "the recursion never ends, or goes too deep";

/// A worker was killed or suspended by a signal that its own code did not cause.
#[derive(Debug, thiserror::Error)]
#[error(
    "the worker was killed or stopped by another process, or by the system for lack of memory; grade again"
)]
pub struct WorkerKilled;

/// The state of a worker after an exchange.
pub struct FailureContext<'a> {
    pub artifact: &'a BuildArtifact,
    pub worker: &'a Channel,
    pub time_limit: Duration,
    /// Whether the worker was stopped before `time_limit`, because it had exceeded a limit before.
    pub is_timeout_reduced: bool,
    /// The time penalty of a timeout. Other failures cost a fraction of it.
    pub max_penalty: Duration,
}

impl FailureContext<'_> {
    pub fn classify_worker_failure(
        &self,
        result: ExchangeResult,
        abort_report: Option<AbortReport>,
    ) -> Result<CaseOutcome, WorkerKilled> {
        let Some(report) = abort_report else { return self.classify_result(result) };
        let outcome = match result {
            ExchangeResult::Reply(_) => self.classify_step_limit(report.cause),
            _ => self.classify_result(result)?,
        };
        Ok(CaseOutcome { raw_stack: truncate_chars(&report.raw_stack, MAX_RAW_STACK_BYTES), ..outcome })
    }

    fn classify_result(&self, result: ExchangeResult) -> Result<CaseOutcome, WorkerKilled> {
        let crash = |message: &str| CaseOutcome::from_failure(Verdict::Crash, message, self.max_penalty / 10);
        Ok(match result {
            ExchangeResult::Reply(
                frame @ Frame {
                    tag: tag::EXCEPTION | tag::STACK_OVERFLOW | tag::CRASH | tag::OUT_OF_MEMORY,
                    ..
                },
            ) => self.decode_error_frame(&frame),
            ExchangeResult::OutOfMemory => self.create_memory_failure(),
            ExchangeResult::CpuTimeout => self.classify_cpu_timeout(),
            ExchangeResult::IdleTimeout => {
                let message = "your code sleeps or waits, and gave no answer";
                CaseOutcome::from_failure(Verdict::TimeLimit, message, self.max_penalty)
            }
            ExchangeResult::Killed => return Err(WorkerKilled),
            ExchangeResult::Exited(status) => crash(&describe_exit(status)),
            ExchangeResult::TooManyThreads => crash("your code started hundreds of threads"),
            ExchangeResult::Reply(_) | ExchangeResult::ProtocolError => {
                crash("your code wrote to the channel that carries its answers")
            }
        })
    }

    fn create_memory_failure(&self) -> CaseOutcome {
        let heap_mib = self.artifact.heap_bytes >> 20;
        let message = format!("your code used up its {heap_mib} MiB of memory; {MEMORY_HINT}");
        CaseOutcome::from_failure(Verdict::MemoryLimit, message, self.max_penalty)
    }

    fn classify_step_limit(&self, cause: AbortCause) -> CaseOutcome {
        let summary = "your code took far more steps than this case needs, and was stopped";
        let (verdict, hint) = match cause {
            AbortCause::RecursionLimit => (Verdict::Exception, RECURSION_HINT),
            _ if self.worker.captured_output.is_full() => (Verdict::OutputLimit, PRINT_HINT),
            _ => (Verdict::TimeLimit, LOOP_HINT),
        };
        CaseOutcome::from_failure(verdict, format!("{summary}; {hint}"), self.max_penalty)
    }

    fn decode_error_frame(&self, frame: &Frame) -> CaseOutcome {
        let (message, raw_stack) = decode_error_body(&frame.body);
        let outcome = match frame.tag {
            // Native code restarts in a few milliseconds, so its other cases keep their credit.
            tag::CRASH => CaseOutcome::from_failure(Verdict::Crash, message, self.max_penalty / 200),
            tag::OUT_OF_MEMORY => self.create_memory_failure(),
            tag::EXCEPTION => CaseOutcome::from_failure(Verdict::Exception, message, Duration::ZERO),
            _ => {
                let message = format!("{message}: {RECURSION_HINT}");
                CaseOutcome::from_failure(Verdict::Exception, message, self.max_penalty)
            }
        };
        CaseOutcome { raw_stack, ..outcome }
    }

    pub fn classify_cpu_timeout(&self) -> CaseOutcome {
        let heap_mib = self.artifact.heap_bytes >> 20;
        let seconds = format_score(self.time_limit.as_secs_f64());
        // Filling the heap takes longer than a small case may run.
        let (verdict, message) = if self.worker.resident_bytes > self.artifact.heap_bytes * 3 / 4 {
            let message =
                format!("your code had used most of its {heap_mib} MiB of memory when its time ran out");
            (Verdict::MemoryLimit, format!("{message}; {MEMORY_HINT}"))
        } else if self.worker.captured_output.is_full() {
            (
                Verdict::OutputLimit,
                format!("your code was still printing when its time ran out; {PRINT_HINT}"),
            )
        } else if self.is_timeout_reduced {
            let message = "your code took far longer than on the cases that it answered, and was stopped";
            (Verdict::TimeLimit, format!("{message}; {LOOP_HINT}"))
        } else {
            (Verdict::TimeLimit, format!("no answer within {seconds} s of CPU time; {LOOP_HINT}"))
        };
        CaseOutcome::from_failure(verdict, message, self.max_penalty)
    }
}

/// Returns the message and the raw call stack.
pub fn decode_error_body(body: &[u8]) -> (String, String) {
    let mut reader = Reader(body);
    [400, MAX_RAW_STACK_BYTES]
        .map(|max_chars| truncate_chars(&reader.read_text().unwrap_or_default(), max_chars))
        .into()
}

fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => {
            format!("your code ended the program (exit code {code}) instead of returning an answer")
        }
        None => format!(
            "your program crashed ({status}); look for an index out of range, a failed assertion or endless recursion"
        ),
    }
}
