//! Determines lateness under the late rule of an output directory, which settings can change after grading.

use crate::model::deadline::{Deadline, LateRule, Lateness, MissingInput};
use crate::model::results::Submission;
use crate::model::settings::Settings;
use crate::model::student_index::is_from_canvas;
use crate::model::submission_time::SubmissionTime;
use crate::support::text::format_list;
use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use jiff::{RoundMode, SignedDuration, Span, Timestamp, Unit, ZonedDateTime, ZonedDateTimeDifference};
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

/// Stores the late settings of `settings` in `rule`. A setting that is absent keeps its stored value.
pub fn update_late_rule(rule: &mut LateRule, settings: &Settings) {
    match settings.late_percent {
        Some(percent) => rule.late_percent = percent,
        None if rule.late_percent > 0.0 => tracing::warn!(
            "late_percent is not set here, so the stored value, {}, applies; `late_percent = 0` removes it",
            rule.late_percent
        ),
        None => {}
    }
    match (&settings.deadline, &rule.deadline) {
        (Some(deadline), _) => rule.deadline = Some(deadline.clone()),
        (None, Some(stored)) => tracing::warn!(
            "[deadline] is not set here, so the stored one, {} in {}, applies",
            stored.due,
            stored.time_zone
        ),
        (None, None) => {}
    }
}

/// The value of an `extend` adjustment.
#[derive(Clone, Copy)]
pub enum Extension {
    UntilTime(SubmissionTime),
    /// At the deadline's time of day.
    UntilDate(Date),
    Duration(Span),
}

impl FromStr for Extension {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_date = || Date::strptime("%F", text).ok().map(Self::UntilDate);
        let parse_duration =
            || text.parse().ok().filter(|span: &Span| span.is_positive()).map(Self::Duration);
        text.parse().ok().map(Self::UntilTime).or_else(parse_date).or_else(parse_duration).with_context(
            || {
                format!(
                    "`extend` needs a value such as \"2 days\", 2027-03-14 or 2027-03-14 17:00, not {text:?}"
                )
            },
        )
    }
}

impl Extension {
    pub fn resolve_due_date(self, deadline: &Deadline) -> Result<ZonedDateTime> {
        let class_due = deadline.resolve_due_date(deadline.due)?;
        let extended_due = match self {
            Self::UntilTime(time) => deadline.resolve_due_date(time)?,
            Self::UntilDate(date) => {
                deadline.resolve_due_date(SubmissionTime::Local(date.to_datetime(class_due.time())))?
            }
            Self::Duration(span) => class_due.checked_add(span)?,
        };
        ensure!(
            extended_due >= class_due,
            "{} is before the deadline, {}",
            extended_due.datetime(),
            class_due.datetime()
        );
        Ok(extended_due)
    }
}

/// The due date of `row` before any `extend` adjustment: the later of `deadline.due` and the platform's extension.
pub fn resolve_platform_due_date(deadline: &Deadline, row: &Submission) -> Result<ZonedDateTime> {
    let class_due = deadline.resolve_due_date(deadline.due)?;
    let Some(extended_due) = row.state.reported_timing.extended_due else { return Ok(class_due) };
    Ok(class_due.max(deadline.resolve_due_date(extended_due)?))
}

/// The number of started calendar days from `due` to `submitted_at`; 0 within the grace period.
/// Seconds are ignored, so a deadline of 23:59 includes 23:59:59.
fn count_days_late(due: &ZonedDateTime, submitted_at: Timestamp, grace_minutes: u32) -> Result<u32> {
    let whole_minutes = (submitted_at.as_second() - due.timestamp().as_second()).div_euclid(60);
    if whole_minutes <= i64::from(grace_minutes) {
        return Ok(0);
    }
    let end = due.checked_add(SignedDuration::from_mins(whole_minutes))?;
    let difference = ZonedDateTimeDifference::new(&end).smallest(Unit::Day).mode(RoundMode::Ceil);
    Ok(due.until(difference)?.get_days().unsigned_abs())
}

/// The lateness of the attempt that counts in `row`. `extended_due` comes from an `extend` adjustment.
pub fn determine_lateness(
    rule: &LateRule,
    row: &Submission,
    extended_due: Option<&ZonedDateTime>,
) -> Result<Lateness> {
    let reported = &row.state.reported_timing;
    let submitted_at = row.student.submitted_at.or(reported.submitted_at);
    let is_flagged = row.student.late || reported.seconds_late.is_some_and(|seconds| seconds > 0);
    // Canvas flags every late upload, and staff flag a resubmission with --late unless there is a deadline.
    let is_flag_reliable = reported.seconds_late.is_some()
        || if row.state.resubmitted {
            rule.deadline.is_none() && submitted_at.is_none()
        } else {
            is_from_canvas(&row.student)
        };
    let Some(deadline) = &rule.deadline else {
        return Ok(match (is_flagged, is_flag_reliable, submitted_at) {
            (true, ..) => Lateness::Late { days: None },
            (false, true, _) => Lateness::OnTime,
            (false, false, Some(_)) => Lateness::Unknown(MissingInput::Deadline),
            (false, false, None) => Lateness::Unknown(MissingInput::SubmissionTime),
        });
    };
    let platform_due = resolve_platform_due_date(deadline, row)?;
    let timestamp = match (submitted_at, reported.seconds_late) {
        (Some(time), _) => time.to_timestamp(platform_due.time_zone())?,
        (None, Some(seconds @ 1..)) => {
            platform_due.timestamp().checked_add(SignedDuration::from_secs(seconds.into()))?
        }
        _ if is_flagged => {
            let needs_time = extended_due.is_some()
                || deadline.grace_minutes > 0
                || rule.compute_penalty_percent(1) != rule.compute_penalty_percent(u32::MAX);
            return Ok(match needs_time {
                true => Lateness::Unknown(MissingInput::LateSubmissionTime),
                false => Lateness::Late { days: None },
            });
        }
        _ if is_flag_reliable => return Ok(Lateness::OnTime),
        _ => return Ok(Lateness::Unknown(MissingInput::SubmissionTime)),
    };
    let due = extended_due.map_or(&platform_due, |extended_due| extended_due.max(&platform_due));
    Ok(match count_days_late(due, timestamp, deadline.grace_minutes)? {
        0 => Lateness::OnTime,
        day_count => Lateness::Late { days: Some(day_count) },
    })
}

/// Records the attempt that counts in `row` as on time, unless it has a time, a late flag or a reported status.
pub fn assume_on_time(row: &mut Submission) {
    if !row.student.late && row.student.submitted_at.is_none() {
        row.state.reported_timing.seconds_late.get_or_insert(0);
    }
}

/// Fails, naming the input to supply, if the final score of any of `rows` depends on unknown lateness.
pub fn ensure_lateness_known<'a>(rows: impl Iterator<Item = &'a Submission>) -> Result<()> {
    let mut ids_by_input: BTreeMap<MissingInput, BTreeSet<&str>> = BTreeMap::new();
    for row in rows {
        if let Some(Lateness::Unknown(input)) = row.lateness {
            ids_by_input.entry(input).or_default().insert(&row.student.id);
        }
    }
    const TIME_SOURCES: &str = "grade the class with a --roster that has the column `submitted_at`, or one \
                                student with --id and --submitted-at";
    let format_line = |(input, ids): (&MissingInput, &BTreeSet<&str>)| {
        let remedy = match input {
            MissingInput::Deadline => {
                "there are submission times but no deadline; add [deadline] to the settings".into()
            }
            MissingInput::SubmissionTime => format!(
                "no submission time; set [deadline] and {TIME_SOURCES}. If none of them is late, pass --assume-on-time"
            ),
            MissingInput::LateSubmissionTime => format!("late, with no submission time; {TIME_SOURCES}"),
        };
        format!("  {}: {remedy}\n", format_list(ids, 10))
    };
    ensure!(
        ids_by_input.is_empty(),
        "a late penalty is set, but lateness cannot be determined:\n{}A `waive` row in adjustments.csv exempts one student.",
        ids_by_input.iter().map(format_line).collect::<String>()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_deadline(due: &str) -> Deadline {
        toml::from_str(&format!("due = {due}\ntime_zone = 'America/Toronto'")).unwrap()
    }

    #[test]
    fn days_are_calendar_days_in_the_time_zone_of_the_deadline() {
        // Toronto skips 02:00 to 03:00 on 2027-03-14, and repeats 01:00 to 02:00 on 2027-11-07.
        for (due, submitted_at, grace_minutes, expected_days) in [
            ("'2027-03-13 23:59'", "2027-03-13 23:59:59", 0, 0),
            ("'2027-03-13 23:59'", "2027-03-14 00:00", 0, 1),
            ("'2027-03-13 23:59'", "2027-03-14T04:59:00Z", 0, 0),
            ("'2027-03-13 23:59'", "2027-03-14 00:14", 15, 0),
            ("'2027-03-13 23:59'", "2027-03-14 00:15", 15, 1),
            ("2027-03-13T23:59:00", "2027-03-14 23:59:30", 0, 1),
            ("2027-03-13T23:59:00", "2027-03-15 00:30", 0, 2),
            ("2027-03-14T04:59:00Z", "2027-03-15 00:30", 0, 2),
            ("'2027-11-06 23:59'", "2027-11-07 23:30", 0, 1),
            ("'2027-11-07 01:30'", "2027-11-07T01:20:00-05:00", 0, 0),
            ("2027-11-07T01:00:00-05:00", "2027-11-07 01:45", 0, 0),
            ("'2027-03-14 01:30'", "2027-03-14 03:15", 60, 0),
        ] {
            let deadline = create_deadline(due);
            let due = deadline.resolve_due_date(deadline.due).unwrap();
            let time: SubmissionTime = submitted_at.parse().unwrap();
            let actual = count_days_late(&due, time.to_timestamp(due.time_zone()).unwrap(), grace_minutes);
            assert_eq!(actual.unwrap(), expected_days, "{due} to {submitted_at}");
        }
    }

    #[test]
    fn an_extension_is_a_duration_a_date_or_a_time() {
        let deadline = create_deadline("'2027-03-13 23:59'");
        let resolve_value = |text: &str| {
            Some(text.parse::<Extension>().ok()?.resolve_due_date(&deadline).ok()?.datetime().to_string())
        };
        for (text, expected) in [
            ("2 days", Some("2027-03-15T23:59:00")),
            ("48 hours", Some("2027-03-16T00:59:00")),
            ("2027-03-20", Some("2027-03-20T23:59:00")),
            ("2027-03-20 17:00", Some("2027-03-20T17:00:00")),
            ("2026-03-20", None),
            ("3/4/2027", None),
            ("2", None),
            ("-2 days", None),
        ] {
            assert_eq!(resolve_value(text).as_deref(), expected, "{text}");
        }
    }
}
