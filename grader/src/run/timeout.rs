//! Selects the CPU timeout of a case. `Channel::check_resource_limits` enforces it.

use std::time::Duration;

/// Scales a case's time limit.
#[derive(Clone, Copy, PartialEq)]
pub enum TimeoutPolicy {
    /// For advisory cases, which are tiny, and on which correct code may never terminate.
    Reduced,
    Standard,
    /// The standard limit, but the worker may run for twice as long, to detect a near miss.
    Doubled,
    /// For the canary's allocation, which tests memory and not speed.
    Extended,
}

impl TimeoutPolicy {
    /// The CPU time above which a case gets the verdict `time-limit`.
    pub fn scale_limit(self, limit: Duration) -> Duration {
        match self {
            Self::Reduced => limit / 5,
            Self::Standard | Self::Doubled => limit,
            Self::Extended => limit * 100,
        }
    }

    /// The CPU time after which the worker is killed, given the result of [`scale_limit`](Self::scale_limit).
    pub fn get_kill_timeout(self, scaled_limit: Duration) -> Duration {
        if self == Self::Doubled { 2 * scaled_limit } else { scaled_limit }
    }
}
