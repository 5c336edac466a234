//! Reads lateness, submission times and extensions from Moodle's grading worksheet, in English.

use super::late::resolve_platform_due_date;
use super::sheet::{Row, Sheet};
use crate::model::deadline::{Deadline, ReportedTiming};
use crate::model::results::{Attempt, Results, Status, Submission};
use crate::model::submission_time::SubmissionTime;
use crate::support::text::{format_list, pattern};
use jiff::civil::DateTime;

pattern!(SUBMITTED_STATUS, r"^(?:Submitted|Draft|Reopened)\b");
pattern!(LATE_STATUS, r"((?:[0-9]{1,3} (?:year|day|hour|min|sec)s? +)+)late\b");
pattern!(DURATION_PART, r"([0-9]+) ([a-z]+?)s? ");
pattern!(EXTENSION_STATUS, r"Extension granted until: (.*?)(?: -|$)");

/// Moodle's British and American formats, and the same with a 24-hour clock.
const TIME_FORMATS: [&str; 4] =
    ["%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M", "%A, %B %d, %Y, %H:%M"];
const SECONDS_PER_HOUR: u32 = 3600;

fn parse_time(text: &str) -> Option<SubmissionTime> {
    let local_time = TIME_FORMATS.iter().find_map(|format| DateTime::strptime(format, text).ok());
    local_time.map(SubmissionTime::Local).or_else(|| text.parse().ok())
}

/// `None` unless `status` is that of a submission, in English. Moodle truncates the duration to two units.
fn parse_seconds_late(status: &str) -> Option<u32> {
    SUBMITTED_STATUS.find(status)?;
    let Some(late) = LATE_STATUS.captures(status) else { return (!status.contains(" late")).then_some(0) };
    DURATION_PART.captures_iter(&late[1]).try_fold(0_u32, |total, part| {
        let unit_seconds = match &part[2] {
            "year" => 365 * 24 * SECONDS_PER_HOUR,
            "day" => 24 * SECONDS_PER_HOUR,
            "hour" => SECONDS_PER_HOUR,
            "min" => 60,
            _ => 1,
        };
        total.checked_add(part[1].parse::<u32>().ok()?.checked_mul(unit_seconds)?)
    })
}

fn parse_timing(status: &str, last_modified: &str, due_date: &str) -> ReportedTiming {
    let due_text = EXTENSION_STATUS.captures(status).and_then(|parts| parts.get(1));
    let due_text = due_text.map_or(due_date, |text| text.as_str());
    let extended_due = parse_time(due_text);
    // If the student's due date is unreadable, only the status accounts for it.
    let is_due_known = extended_due.is_some() || matches!(due_text, "" | "-");
    let seconds_late = parse_seconds_late(status);
    let submitted_at = parse_time(last_modified).filter(|_| is_due_known && seconds_late.is_some());
    ReportedTiming { submitted_at, seconds_late, extended_due }
}

/// Whether the attempt that counts in `row` has the sources of the latest upload, which the worksheet describes.
fn is_latest_upload(row: &Submission) -> bool {
    let is_upload = |other: &&Attempt| !other.state.resubmitted && other.grade.status != Status::Missing;
    let mut uploads = row.earlier_attempts.iter().filter(is_upload);
    if row.state.resubmitted {
        return uploads
            .next_back()
            .is_some_and(|latest| !latest.state.withdrawn && latest.source_hash == row.source_hash);
    }
    !uploads.any(|other| other.state.number > row.state.number && (row.state.chosen || other.state.withdrawn))
}

/// Whether the status and the submission time of `row` imply a due date other than that of `deadline`.
fn contradicts_deadline(row: &Submission, deadline: &Deadline) -> bool {
    let ReportedTiming { submitted_at: Some(time), seconds_late: Some(reported_seconds @ 1..), .. } =
        row.state.reported_timing
    else {
        return false;
    };
    resolve_platform_due_date(deadline, row).is_ok_and(|due| {
        time.to_timestamp(due.time_zone()).is_ok_and(|timestamp| {
            let difference =
                timestamp.as_second() - due.timestamp().as_second() - i64::from(reported_seconds);
            !(-60..i64::from(SECONDS_PER_HOUR)).contains(&difference)
        })
    })
}

/// Stores the timing of each of `rows` in the submission with the paired index. The last `group_indices.len()`
/// submissions were added from `sheet`, each with the index of its group's submission, if any.
pub fn record_timings<'a>(
    sheet: &Sheet,
    rows: impl Iterator<Item = (&'a Row, &'a usize)>,
    group_indices: &[Option<usize>],
    results: &mut Results,
) {
    let columns =
        ["Status", "Last modified (submission)", "Due date"].map(|title| sheet.header.find_column(&[title]));
    if columns[0].is_none() {
        return;
    }
    let graded_count = results.submissions.len() - group_indices.len();
    let mut member_timings = Vec::new();
    for (row, &index) in rows {
        let [status, last_modified, due_date] =
            columns.map(|column| row.get_cell(column).split_whitespace().collect::<Vec<_>>().join(" "));
        let timing = parse_timing(&status, &last_modified, &due_date);
        let submission = &mut results.submissions[index];
        if timing.seconds_late.is_some() && is_latest_upload(submission) {
            submission.state.reported_timing = timing;
        } else {
            submission.state.reported_timing.extended_due = timing.extended_due;
        }
        let group_index = index.checked_sub(graded_count).and_then(|offset| group_indices[offset]);
        member_timings.extend(group_index.map(|group_index| (group_index, submission.state.reported_timing)));
    }
    // A group's own row takes the timing of a member without an extension, if there is one.
    member_timings.sort_by_key(|(_, timing)| timing.extended_due.is_none());
    for (group_index, timing) in member_timings {
        results.submissions[group_index].state.reported_timing = timing;
    }
    let Some(deadline) = &results.late_rule.deadline else { return };
    let contradicting_rows =
        results.submissions[..graded_count].iter().filter(|row| contradicts_deadline(row, deadline));
    let ids = format_list(contradicting_rows.map(|row| &row.student.id), 5);
    if !ids.is_empty() {
        tracing::warn!(
            "the worksheet's status of {ids} implies another due date than `deadline.due`, which applies; \
             its times are read in {}, which must be the time zone of your Moodle profile",
            deadline.time_zone
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_gives_seconds_late_only_if_it_is_understood() {
        for (status, expected) in [
            ("Submitted for grading - -", Some(0)),
            ("Submitted for grading - 3 days 2 hours late - Graded", Some(74 * 3600)),
            ("Draft (not submitted) - 1 min 5 secs late", Some(65)),
            ("Submitted for grading - 1 day late", Some(24 * 3600)),
            ("Submitted for grading - a while late", None),
            ("Submitted for grading - 999 years late", None),
            ("No submission - Assignment is overdue by: 2 days", None),
            ("Zur Bewertung abgegeben - 3 Tage 2 Stunden zu spät", None),
        ] {
            assert_eq!(parse_seconds_late(status), expected, "{status}");
        }
    }

    #[test]
    fn every_time_format_gives_the_same_timing() {
        let expected_time = "2027-03-05 21:05".parse().ok();
        for text in [
            "Friday, 5 March 2027, 9:05 PM",
            "Friday, March 5, 2027, 9:05 PM",
            "Friday, 05 March 2027, 21:05",
            "2027-03-05 21:05",
        ] {
            let timing = parse_timing(&format!("Submitted - Extension granted until: {text} -"), text, "");
            assert_eq!((timing.submitted_at, timing.extended_due), (expected_time, expected_time), "{text}");
        }
    }
}
