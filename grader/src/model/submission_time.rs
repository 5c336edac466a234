//! When a submission reached the platform.

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A time that a platform's server or the staff recorded. A time that a student can set, such as a commit date or
/// a file's modification time, is never stored as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum SubmissionTime {
    Instant(Timestamp),
    /// Has no UTC offset, and is interpreted in the deadline's time zone.
    Local(DateTime),
}

impl SubmissionTime {
    /// A local time that daylight saving repeats or skips resolves to the earlier instant, which favours the student.
    pub fn to_timestamp(self, time_zone: &TimeZone) -> Result<Timestamp> {
        match self {
            Self::Instant(timestamp) => Ok(timestamp),
            Self::Local(local_time) => Ok(time_zone.to_ambiguous_timestamp(local_time).earlier()?),
        }
    }
}

/// Parses ISO 8601, with or without a UTC offset. The time of day is required.
impl FromStr for SubmissionTime {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_pieces = || {
            let pieces = Pieces::parse(text).ok()?;
            let local_time = pieces.date().to_datetime(pieces.time()?);
            match (pieces.to_numeric_offset(), pieces.time_zone_annotation()) {
                (Some(offset), _) => offset.to_timestamp(local_time).ok().map(Self::Instant),
                (None, None) => Some(Self::Local(local_time)),
                (None, Some(_)) => None,
            }
        };
        parse_pieces().with_context(|| {
            format!(
                "expected a date and time such as 2027-03-14 23:59 or 2027-03-14T23:59:00-04:00, not {text:?}"
            )
        })
    }
}

impl fmt::Display for SubmissionTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Instant(timestamp) => timestamp.fmt(f),
            Self::Local(local_time) => local_time.fmt(f),
        }
    }
}

impl TryFrom<String> for SubmissionTime {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<SubmissionTime> for String {
    fn from(time: SubmissionTime) -> Self {
        time.to_string()
    }
}
