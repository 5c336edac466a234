//! Matches graded submissions to students, and records them as attempts.

use super::history::{Change, History};
use super::load_submission_sources;
use crate::assignment::Registry;
use crate::intake::IntakeRecord;
use crate::model::results::{Attempt, Results, Status, Student, Submission, SuiteKind};
use crate::model::settings::Settings;
use crate::model::student_index::{
    LabelIndex, StudentIndex, describe_near_matches, get_platform_id, normalize_label,
};
use crate::support::text::format_list;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet, HashSet, btree_map};
use std::path::Path;

/// How the student of a single submission was named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdSource {
    Path,
    /// `--id`, which may be any label of the student.
    Option,
    /// `--id` with `--new`.
    NewStudent,
}

fn has_download_attempt(row: &Submission) -> bool {
    !row.state.resubmitted || row.earlier_attempts.iter().any(|attempt| !attempt.state.resubmitted)
}

/// Makes `record`, a single submission, the latest attempt of the matching student in `results`, if any.
pub fn match_single_submission(
    record: &mut IntakeRecord,
    id_source: IdSource,
    results: &Results,
) -> Result<()> {
    let (id, has_id) = (record.student.id.clone(), id_source != IdSource::Path);
    let iter_students = || results.submissions.iter().map(|row| &row.student);
    let student_index = StudentIndex::from_students(iter_students());
    let rows = student_index.find(&id).iter().map(|&index| &results.submissions[index]);
    let rows: Vec<&Submission> = rows.filter(|row| has_id || row.student.id == id).collect();
    let ids: BTreeSet<_> = rows.iter().map(|row| &row.student.id).collect();
    ensure!(ids.len() < 2, "--id {id} could be {}; give one of those", format_list(ids, 5));
    let own_row = rows.iter().find(|row| row.assignment == record.assignment.get_name());
    if let Some(known_row) = own_row.or(rows.first()) {
        ensure!(
            id_source != IdSource::NewStudent || !has_download_attempt(known_row),
            "--id {id} is {}, who is in the class; omit --new, or give the new student another id",
            known_row.student.id
        );
        // Grading the same sources again clears neither their late flag nor their submission time.
        let attempts = own_row.map_or(Vec::new(), |&row| History::from(row.clone()).attempts);
        let same_sources =
            attempts.iter().filter(|old| old.source_hash == record.source_hash && !old.state.withdrawn);
        let previous = same_sources.max_by_key(|old| old.state.sequence);
        record.student = known_row.student.with_timing_of(&record.student);
        if let (Some(previous), false, None) = (previous, record.student.late, record.student.submitted_at) {
            record.student.late = previous.late;
            record.student.submitted_at = previous.submitted_at;
        }
    } else if id_source == IdSource::Option && !results.submissions.is_empty() {
        ensure!(
            !results.submissions.iter().any(has_download_attempt),
            "--id {id} matches no student in the class{}; to add a student, pass --new",
            describe_near_matches(&id, iter_students())
        );
        tracing::warn!("nobody in these results is known as {id}, so this adds a student");
    }
    // Regrading the download's sources without --id is not a resubmission.
    let is_in_class = results.submissions.len() > rows.len();
    record.is_resubmission = has_id
        || is_in_class
            && own_row.is_none_or(|row| row.state.resubmitted || row.source_hash != record.source_hash);
    Ok(())
}

/// Aligns the ids in `records` and `results`, so that a student keeps one row with or without the roster,
/// after a rename, or after an early `--id`.
pub fn reconcile_student_ids(records: &mut [IntakeRecord], results: &mut Results) {
    let iter_students = || records.iter().map(|record| &record.student).zip(0..);
    let student_index = StudentIndex::from_students(iter_students().map(|(student, _)| student));
    let indices_by_directory: LabelIndex =
        iter_students().map(|(student, index)| (&student.directory, index)).collect();
    let indices_by_platform_id: LabelIndex =
        iter_students().filter_map(|(student, index)| Some((get_platform_id(student)?, index))).collect();
    for row in results.submissions.iter_mut().chain(&mut results.withdrawn) {
        let stored_student = &mut row.student;
        let is_same_student = |index: &usize| {
            let current_student = &records[*index].student;
            let shares_alias =
                current_student.aliases.iter().any(|alias| stored_student.aliases.contains(alias));
            shares_alias
                || current_student.aliases.contains(&stored_student.id)
                || stored_student.aliases.contains(&current_student.id)
        };
        let mut matches: BTreeSet<usize> = indices_by_directory
            .get(&stored_student.directory)
            .iter()
            .copied()
            .filter(is_same_student)
            .collect();
        let mut fallback_matches = get_platform_id(stored_student)
            .map_or(&[][..], |platform_id| indices_by_platform_id.get(platform_id));
        if row.state.resubmitted && fallback_matches.is_empty() {
            fallback_matches = student_index.find(&stored_student.id);
        }
        if matches.is_empty() {
            matches.extend(
                fallback_matches
                    .iter()
                    .filter(|&&index| records[index].assignment.get_name() == row.assignment),
            );
        }
        let (Some(&index), 1) = (matches.first(), matches.len()) else { continue };
        let current_student = &mut records[index].student;
        if stored_student
            .aliases
            .iter()
            .any(|alias| normalize_label(alias) == normalize_label(&current_student.id))
            && !current_student.aliases.contains(&stored_student.id)
        {
            let canvas_attachment_id = current_student.canvas_attachment_id;
            *current_student =
                Student { canvas_attachment_id, ..stored_student.with_timing_of(current_student) };
        } else {
            *stored_student = current_student.with_timing_of(stored_student);
        }
    }
}

/// The resubmissions and chosen attempts that a class run must grade besides `download`.
pub fn load_pinned_records(
    download: &[IntakeRecord],
    results: &Results,
    root: &Path,
    settings: &Settings,
    registry: &Registry,
) -> Result<Vec<IntakeRecord>> {
    let assignments: BTreeSet<&str> = download.iter().map(|record| record.assignment.get_name()).collect();
    let versions: HashSet<_> = download
        .iter()
        .map(|record| ((&*record.student.id, record.assignment.get_name()), &record.source_hash))
        .collect();
    let needs_regrade = |row: &&Submission| {
        row.state.is_pinned()
            && row.grade.status != Status::Missing
            && assignments.contains(row.assignment.as_str())
            && (row.state.resubmitted || !versions.contains(&(row.get_key(), &row.source_hash)))
    };
    let load_row = |row: &Submission| {
        load_record(row, root, settings, registry).with_context(|| {
            format!(
                "cannot regrade attempt {} of {} (`grader attempts` can withdraw it)",
                row.state.number, row.student.id
            )
        })
    };
    results.submissions.iter().filter(needs_regrade).map(load_row).collect()
}

fn load_record(
    row: &Submission,
    root: &Path,
    settings: &Settings,
    registry: &Registry,
) -> Result<IntakeRecord> {
    let submission_sources = load_submission_sources(root, row, settings, registry)?;
    let unread = row.state.unread.clone();
    Ok(IntakeRecord {
        is_resubmission: row.state.resubmitted,
        notes: row.grade.notes.clone(),
        warnings: row.grade.warnings.iter().filter(|warning| !unread.contains(warning)).cloned().collect(),
        read_errors: unread,
        ..IntakeRecord::new(
            row.student.clone(),
            submission_sources.assignment.clone(),
            Ok(submission_sources),
        )
    })
}

/// Adds `rows` to `results`, each as an attempt of its student.
pub fn record_attempts(results: &mut Results, rows: Vec<Submission>) {
    let mut stored = std::mem::take(&mut results.submissions);
    stored.append(&mut results.withdrawn);
    // Where a rename has made two rows one student's, the resubmission is their later attempt.
    stored.sort_by_key(|row| {
        (!row.state.withdrawn, row.state.is_pinned(), row.grade.status != Status::Missing)
    });
    let mut rows_by_key = BTreeMap::new();
    for row in stored.into_iter().chain(rows) {
        match rows_by_key.entry((row.student.id.clone(), row.assignment.clone())) {
            btree_map::Entry::Vacant(slot) => _ = slot.insert(row),
            btree_map::Entry::Occupied(slot) => {
                let (key, old) = slot.remove_entry();
                let mut history = History::from(old);
                history.merge_history(row.into());
                rows_by_key.insert(key, history.into_submission());
            }
        }
    }
    (results.withdrawn, results.submissions) = rows_by_key.into_values().partition(|row| row.state.withdrawn);
    remove_unused_data(results);
}

/// Drops the runs that nothing refers to, and the checks of superseded partial attempts, of which a student makes hundreds.
fn remove_unused_data(results: &mut Results) {
    let is_partial = |attempt: &&mut Attempt| {
        results.runs.iter().any(|run| run.id == attempt.run && run.suite != SuiteKind::All)
    };
    let attempts = results.submissions.iter_mut().flat_map(|row| &mut row.earlier_attempts);
    attempts.filter(is_partial).for_each(|attempt| attempt.grade.checks.clear());
    let used_runs: HashSet<usize> = results
        .iter_all_rows()
        .flat_map(|row| row.earlier_attempts.iter().map(|attempt| attempt.run).chain([row.run]))
        .collect();
    results.runs.retain(|run| used_runs.contains(&run.id) || run.shard.is_some());
}

/// The row of the student identified by `label`, even if every attempt of theirs is withdrawn.
pub fn find_submission<'a>(
    results: &'a Results,
    label: &str,
    assignment: Option<&str>,
) -> Result<&'a Submission> {
    let rows: Vec<&Submission> =
        results.iter_all_rows().filter(|row| assignment.is_none_or(|name| row.assignment == name)).collect();
    let iter_students = || rows.iter().map(|row| &row.student);
    match *StudentIndex::from_students(iter_students()).find(label) {
        [] => bail!(
            "{label} matches no student in the results{}",
            describe_near_matches(label, iter_students())
        ),
        [index] => Ok(rows[index]),
        [first, second] if rows[first].student.id == rows[second].student.id => {
            bail!("{label} has two assignments; choose one with --assignment")
        }
        ref indices => {
            bail!("{label} could be {}", format_list(indices.iter().map(|&index| &rows[index].student.id), 5))
        }
    }
}

/// Applies `change` to `row` in `results`, and returns the new row.
pub fn change_attempt(results: &mut Results, row: Submission, change: Change) -> Result<Submission> {
    let mut history = History::from(row);
    history.apply_change(change)?;
    let row = history.into_submission();
    // A withdrawn attempt is in no report, and a snapshot does not record which attempt it scored.
    if matches!(change, Change::Withdraw(_)) {
        results.score_history.remove_student(&row.assignment, &row.student.id);
    }
    for rows in [&mut results.submissions, &mut results.withdrawn] {
        rows.retain(|other| other.get_key() != row.get_key());
    }
    record_attempts(results, vec![row.clone()]);
    Ok(row)
}
