//! A worker process, and the optional parts of the protocol that its driver supports.

use crate::protocol::{Frame, MalformedFrame, Reader, Writer, feature, tag};
use crate::sandbox::channel::{Channel, ExchangeResult};
use std::io;
use std::time::Duration;

/// For a frame that runs no student code.
const CONTROL_TIMEOUT: Duration = Duration::from_secs(5);
/// Longer call stacks are truncated.
pub const MAX_RAW_STACK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum AbortCause {
    Interrupt,
    StepLimit,
    /// The step budget ran out in a deep recursion.
    RecursionLimit,
}

/// The body of an [`tag::ABORTED`] frame.
pub struct AbortReport {
    pub raw_stack: String,
    pub cause: AbortCause,
    pub is_worker_reusable: bool,
}

impl AbortReport {
    pub fn decode_body(body: &[u8]) -> Result<Self, MalformedFrame> {
        let mut reader = Reader(body);
        let raw_stack = reader.read_text()?;
        let cause = match reader.read_i32()? {
            0 => AbortCause::Interrupt,
            1 => AbortCause::StepLimit,
            2 => AbortCause::RecursionLimit,
            _ => return Err(MalformedFrame),
        };
        Ok(Self { raw_stack, cause, is_worker_reusable: reader.read_i32()? == 1 })
    }
}

pub struct Worker {
    pub channel: Channel,
    features: i32,
    /// Whether a case was aborted, which may have left static state half updated.
    pub has_aborted_case: bool,
}

impl Worker {
    pub fn new(channel: Channel, hello_body: &[u8]) -> Self {
        Self { channel, features: Reader(hello_body).read_i32().unwrap_or(0), has_aborted_case: false }
    }

    pub fn counts_steps(&self) -> bool {
        self.features & feature::STEP_COUNTER != 0
    }

    /// Sends `budget_request`, if any, and then `request`.
    pub fn exchange_case(
        &mut self,
        budget_request: Option<Vec<u8>>,
        request: &[u8],
        timeout: Duration,
    ) -> io::Result<ExchangeResult> {
        if let Some(budget_request) = budget_request {
            match self.channel.exchange(&budget_request, CONTROL_TIMEOUT)? {
                ExchangeResult::Reply(Frame { tag: tag::READY, .. }) => {}
                failure => return Ok(failure),
            }
        }
        self.channel.exchange(request, timeout)
    }

    /// Removes the step count from the end of an answer's `body`. Returns 0 if there is none.
    pub fn take_step_count(&self, body: &mut Vec<u8>) -> u64 {
        let start = body.len().checked_sub(size_of::<f64>()).filter(|_| self.counts_steps());
        start.and_then(|start| Reader(&body.split_off(start)).read_f64().ok()).unwrap_or(0.0) as u64
    }

    /// Returns the report of a case that ended with `result` at a limit, and interrupts the case if it still runs.
    pub fn collect_abort_report(&mut self, result: &ExchangeResult) -> io::Result<Option<AbortReport>> {
        use ExchangeResult::{CpuTimeout, IdleTimeout, OutOfMemory, Reply};
        Ok(match result {
            Reply(Frame { tag: tag::ABORTED, body }) if self.counts_steps() => {
                AbortReport::decode_body(body).ok().filter(|report| report.cause != AbortCause::Interrupt)
            }
            CpuTimeout | IdleTimeout | OutOfMemory if self.counts_steps() => {
                let reply = self.channel.interrupt_with_frame(&Writer::new(tag::INTERRUPT).finish())?;
                let reply = reply.filter(|frame| frame.tag == tag::ABORTED);
                reply.and_then(|frame| AbortReport::decode_body(&frame.body).ok()).map(|report| AbortReport {
                    // With any other cause, the worker has not read the interrupt frame.
                    is_worker_reusable: report.is_worker_reusable && report.cause == AbortCause::Interrupt,
                    ..report
                })
            }
            CpuTimeout | IdleTimeout | OutOfMemory if self.features & feature::STACK_SIGNAL != 0 => {
                let text = self.channel.interrupt_with_signal(MAX_RAW_STACK_BYTES)?;
                let raw_stack = String::from_utf8_lossy(&text).into_owned();
                Some(AbortReport { raw_stack, cause: AbortCause::Interrupt, is_worker_reusable: false })
            }
            _ => None,
        })
    }
}
