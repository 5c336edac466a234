//! The table that `grader attempts` prints.

use super::student;
use crate::model::results::Submission;
use crate::store::history::History;
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::table::Alignment::{Left, Right};
use crate::support::table::Table;
use crate::support::text::truncate_chars;

pub fn write_attempts(buffer: &mut ConsoleBuffer, row: &Submission) {
    buffer.push_line(TextStyle::Bold, format!("Attempts of {} at {}:", row.student.id, row.assignment));
    let mut table = Table::new([Right, Right, Left, Left, Left]).with_indent(2);
    for attempt in History::from(row.clone()).attempts {
        let state = &attempt.state;
        let is_current = state.number == row.state.number && !state.withdrawn;
        let flags = [(attempt.late, "late"), (state.withdrawn, "withdrawn"), (is_current, "counts")];
        let time = attempt.submitted_at.or(state.reported_timing.submitted_at).map(|time| time.to_string());
        let flags = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag));
        let flags: Vec<&str> = time.as_deref().into_iter().chain(flags).collect();
        table.push_row(
            if is_current { TextStyle::Bold } else { TextStyle::Plain },
            [
                &state.number.to_string(),
                &student::format_attempt_score(&attempt),
                if state.resubmitted { "resubmission" } else { "download" },
                &truncate_chars(&attempt.source_hash, 8),
                &flags.join(", "),
            ],
        );
    }
    table.write_to(buffer);
    if row.state.withdrawn {
        buffer.push_line(TextStyle::Warning, "Every attempt is withdrawn, so this student is in no report.");
    }
}
