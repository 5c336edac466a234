//! The score changes between two sets of results.

use super::terminal::format_final_score;
use crate::model::results::{Results, Submission};
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::text::{format_list, format_score};
use std::collections::BTreeMap;

/// Returns a line for each student who was added or removed, or whose final score or source hash changed.
pub fn list_changes(old: &Results, new: &Results) -> Vec<String> {
    let mut old_rows: BTreeMap<_, &Submission> =
        old.submissions.iter().map(|row| (row.get_key(), row)).collect();
    let mut lines = Vec::new();
    for new_row in &new.submissions {
        let id = &new_row.student.id;
        match old_rows.remove(&new_row.get_key()) {
            None => lines.push(format!("{id}: new, {}", format_final_score(new_row))),
            Some(old_row)
                if format_final_score(old_row) != format_final_score(new_row)
                    || old_row.source_hash != new_row.source_hash =>
            {
                lines.push(format!(
                    "{id}: {} → {} ({})",
                    format_final_score(old_row),
                    format_final_score(new_row),
                    format_list(list_causes(old_row, new_row), 4)
                ));
            }
            Some(_) => {}
        }
    }
    lines.extend(
        old_rows
            .values()
            .map(|old_row| format!("{}: gone, was {}", old_row.student.id, format_final_score(old_row))),
    );
    lines
}

fn list_causes(old_row: &Submission, new_row: &Submission) -> Vec<String> {
    let mut causes =
        vec![if old_row.source_hash == new_row.source_hash { "same code" } else { "new code" }.to_owned()];
    if old_row.adjustments != new_row.adjustments {
        causes.push("other adjustments".into());
    }
    let get_percent = |row: &Submission| row.grade.packaging.as_ref().map(|packaging| packaging.percent);
    if get_percent(old_row) != get_percent(new_row) {
        causes.push("other packaging penalty".into());
    }
    for check in &new_row.grade.checks {
        let old_check = old_row
            .grade
            .checks
            .iter()
            .find(|old_check| old_check.name == check.name && old_check.score != check.score);
        causes.extend(old_check.map(|old_check| {
            format!("{} {} → {}", check.name, format_score(old_check.score), format_score(check.score))
        }));
    }
    causes
}

pub fn write_changes(buffer: &mut ConsoleBuffer, since: &str, lines: &[String]) {
    buffer.push_line(
        TextStyle::Bold,
        if lines.is_empty() {
            format!("No mark changed since {since}.")
        } else {
            format!("Changed since {since}:")
        },
    );
    lines.iter().for_each(|line| buffer.push_line(TextStyle::Plain, format!("  {line}")));
}
