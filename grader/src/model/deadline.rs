//! The late rule, and the lateness of an attempt under it.

use crate::model::submission_time::SubmissionTime;
use anyhow::{Context, Result};
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// The `[deadline]` table of the settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadline {
    #[serde(deserialize_with = "deserialize_due")]
    pub due: SubmissionTime,
    /// An IANA time zone name.
    pub time_zone: String,
    #[serde(default)]
    pub grace_minutes: u32,
    #[serde(default)]
    pub percent_per_day: f64,
    /// Caps the sum of `late_percent` and the daily penalties.
    #[serde(default = "get_default_max_percent")]
    pub max_percent: f64,
}

fn get_default_max_percent() -> f64 {
    100.0
}

/// Accepts a string, or a TOML date-time.
fn deserialize_due<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SubmissionTime, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(datetime) => datetime.to_string(),
        other => other.to_string(),
    };
    text.parse().map_err(D::Error::custom)
}

impl Deadline {
    pub fn load_time_zone(&self) -> Result<TimeZone> {
        TimeZone::get(&self.time_zone).ok().with_context(|| {
            format!(
                "`deadline.time_zone` is {:?}, but must be an IANA name such as \"America/Toronto\" or \"UTC\"",
                self.time_zone
            )
        })
    }

    /// Resolves the due date `due`. A local time that daylight saving repeats or skips resolves to the later instant.
    pub fn resolve_due_date(&self, due: SubmissionTime) -> Result<ZonedDateTime> {
        let time_zone = self.load_time_zone()?;
        let timestamp = match due {
            SubmissionTime::Instant(timestamp) => timestamp,
            SubmissionTime::Local(local_time) => time_zone.to_ambiguous_timestamp(local_time).later()?,
        };
        Ok(timestamp.to_zoned_datetime(time_zone))
    }
}

/// The late settings that an output directory stores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LateRule {
    /// The percentage of its score that a late attempt loses, however late it is.
    #[serde(default)]
    pub late_percent: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
}

impl LateRule {
    /// The percentage of its score that an attempt loses for being `day_count` days late.
    pub fn compute_penalty_percent(&self, day_count: u32) -> f64 {
        self.deadline.as_ref().map_or(self.late_percent, |deadline| {
            (self.late_percent + deadline.percent_per_day * f64::from(day_count)).min(deadline.max_percent)
        })
    }

    pub fn has_penalty(&self) -> bool {
        self.compute_penalty_percent(1) > 0.0
    }
}

/// What a gradebook's sheet, or `--assume-on-time`, states about an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportedTiming {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<SubmissionTime>,
    /// Relative to the student's due date on the platform; 0 if on time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_late: Option<u32>,
    /// The student's own due date on the platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extended_due: Option<SubmissionTime>,
}

impl ReportedTiming {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lateness {
    OnTime,
    Waived,
    /// `days` counts started calendar days. It is `None` if the penalty does not depend on it and it is unknown.
    Late {
        days: Option<u32>,
    },
    Unknown(MissingInput),
}

/// The input without which lateness cannot be determined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MissingInput {
    /// The attempt has a submission time, but no deadline is set.
    Deadline,
    /// The attempt has neither a submission time nor a late flag.
    SubmissionTime,
    /// The attempt is flagged late, and the penalty depends on its submission time.
    LateSubmissionTime,
}
