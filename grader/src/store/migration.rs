//! Converts `results.json` of schema 1 to the current schema.

use crate::model::results::{AttemptState, MAX_SCORE, Results, SCHEMA, Submission, SuiteKind};
use crate::model::student_index::is_from_canvas;
use crate::support::json::parse_json;
use anyhow::Result;
use serde_json::{Value, json};

/// Schema 1 held these two states only as text in `doubts`.
const UNREAD_MARKER: &str = " could not be read: ";
const NEWER_DOWNLOAD_WARNING: &str =
    "the resubmission counts, but the class holds a version that was never graded; --id makes that one count";

pub fn migrate_schema_1(text: &str) -> Result<Results> {
    let mut document: Value = parse_json(text.as_bytes())?;
    for row in list_items(&mut document, "submissions") {
        for attempt in list_items(row, "earlier_attempts").filter_map(Value::as_object_mut) {
            attempt.extend([("max_score".into(), json!(MAX_SCORE)), ("checks".into(), json!([]))]);
        }
    }
    let mut results: Results = serde_json::from_value(document)?;
    results.schema = SCHEMA;
    results.submissions.iter_mut().for_each(migrate_row);

    // The run that graded most of the download holds the class's seed and late rule.
    let class_run = results.runs.iter().max_by_key(|run| {
        let rows = || results.submissions.iter().filter(|row| row.run == run.id);
        (rows().filter(|row| !row.state.resubmitted).count(), rows().count())
    });
    results.late_rule.late_percent = class_run.and_then(|run| run.settings.late_percent).unwrap_or(0.0);
    results.class_seed = class_run.filter(|run| run.suite == SuiteKind::All).map(|run| run.seed);
    Ok(results)
}

fn list_items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn migrate_row(row: &mut Submission) {
    let warnings = &mut row.grade.warnings;
    row.has_newer_download = warnings.extract_if(.., |warning| warning == NEWER_DOWNLOAD_WARNING).count() > 0;
    row.state.unread = warnings.iter().filter(|warning| warning.contains(UNREAD_MARKER)).cloned().collect();
    let number = row.earlier_attempts.len() + 1;
    (row.state.number, row.state.sequence) = (number, number);

    // Schema 1 has one late flag for each student, and only a Canvas download can have set it.
    let is_canvas = is_from_canvas(&row.student);
    for (attempt, number) in row.earlier_attempts.iter_mut().zip(1..) {
        let resubmitted = row.state.resubmitted && number > 1;
        attempt.state = AttemptState { number, sequence: number, resubmitted, ..AttemptState::default() };
        attempt.late = row.student.late && (resubmitted || is_canvas);
    }
}
