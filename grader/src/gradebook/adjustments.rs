//! Computes final scores from raw scores: the late rule, then the rows of `adjustments.csv` in order.

use super::late::{Extension, determine_lateness};
use super::number::parse_value;
use super::sheet::{Row, Sheet};
use crate::model::deadline::{LateRule, Lateness};
use crate::model::results::{Results, Submission, round_score};
use crate::model::student_index::StudentIndex;
use crate::support::files::{WriteOptions, write_atomically};
use crate::support::text::{format_list, format_score, pluralize};
use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::ZonedDateTime;
use std::path::Path;

pub const FILE_NAME: &str = "adjustments.csv";
const COLUMNS: [&str; 4] = ["student", "action", "value", "reason"];
const ACTIONS: [&str; 6] = ["set", "add", "percent", "excused", "extend", "waive"];

#[derive(Clone, Copy)]
enum Action {
    Set(f64),
    Add(f64),
    /// The percentage of the score that is kept.
    Percent(f64),
    Excused,
    Extend(Extension),
    Waive,
}

impl Action {
    fn needs_score(self) -> bool {
        matches!(self, Self::Add(_) | Self::Percent(_))
    }

    /// `None` unless this is an extension.
    fn resolve_extended_due(self, rule: &LateRule) -> Result<Option<ZonedDateTime>> {
        let Self::Extend(extension) = self else { return Ok(None) };
        let deadline =
            rule.deadline.as_ref().context("`extend` needs [deadline] in the settings; `waive` does not")?;
        extension.resolve_due_date(deadline).map(Some)
    }
}

struct Adjustment {
    location: String,
    student: String,
    /// Empty to match any assignment.
    assignment: String,
    action: Action,
    reason: String,
}

/// The adjustments that match one submission.
#[derive(Clone, Default)]
struct MatchedAdjustments<'a> {
    rows: Vec<&'a Adjustment>,
    /// From the last `extend` row.
    extended_due: Option<ZonedDateTime>,
}

#[derive(Default)]
pub struct Adjustments(Vec<Adjustment>);

/// Creates `adjustments.csv` in `directory` with only its header, unless it exists. The grader never rewrites it.
pub fn create_template_file(directory: &Path) {
    let (path, header) = (directory.join(FILE_NAME), COLUMNS.join(",") + "\n");
    let options = WriteOptions { is_create_new: true, ..WriteOptions::default() };
    // The results are complete without this file, so a failure does not fail the run.
    if path.symlink_metadata().is_err()
        && let Err(error) = write_atomically(&path, header.as_bytes(), options)
    {
        tracing::warn!("cannot create {}: {}", path.display(), error.source);
    }
}

impl Adjustments {
    pub fn load_from_directory(directory: &Path) -> Result<Self> {
        let path = directory.join(FILE_NAME);
        if std::fs::metadata(&path).map_or(!path.exists(), |file| file.len() == 0) {
            return Ok(Self::default());
        }
        let is_header = |row: &Row| COLUMNS[..3].iter().all(|title| row.find_column(&[title]).is_some());
        let sheet = Sheet::read_file(&path, &format!("the columns {}", COLUMNS.join(", ")), is_header)?;
        let [student, action, value, reason] = COLUMNS.map(|title| sheet.header.find_column(&[title]));
        let assignment = sheet.header.find_column(&["assignment"]);
        // A second stray quote closes the first, which makes the rows between them one valid cell.
        let is_adjustment = |line: &str| {
            let mut cells = line.split(char::from(sheet.delimiter)).skip(action.unwrap_or(0));
            cells.next().is_some_and(|cell| ACTIONS.contains(&cell.trim().to_lowercase().as_str()))
        };
        sheet.check_continuation_lines(is_adjustment)?;
        let parse_row = |row: &Row| {
            let (location, value, reason) =
                (sheet.format_location(row), row.get_cell(value), row.get_cell(reason));
            sheet.check_width(row)?;
            let is_split = sheet.delimiter == b',' && value.parse::<i32>().is_ok() && reason.len() < 3;
            ensure!(
                !is_split || reason.parse::<u8>().is_err(),
                "{location}: is the value {value},{reason}? Write {value}.{reason}, or give the reason in words"
            );
            let action = parse_action(row.get_cell(action), value).context(location.clone())?;
            let reason = if reason.is_empty() && matches!(action, Action::Excused | Action::Waive) {
                value
            } else {
                reason
            };
            let [student, assignment] = [student, assignment].map(|column| row.get_id(column).to_owned());
            Ok(Adjustment { location, student, assignment, action, reason: reason.into() })
        };
        let rows = sheet
            .rows
            .iter()
            .filter(|row| !row.get_cell(0).starts_with('#') || !row.get_cell(action).is_empty());
        rows.map(parse_row).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Computes every `final_score`. Returns a message for each row that could not be applied.
    pub fn compute_final_scores(&self, results: &mut Results) -> Vec<String> {
        self.apply_with_groups(results, &[])
    }

    /// Computes every `final_score`, where the last `group_indices.len()` submissions were added from a gradebook.
    /// `group_indices` has, for each of them, the index of the submission whose adjustments it shares, if any.
    pub fn apply_with_groups(&self, results: &mut Results, group_indices: &[Option<usize>]) -> Vec<String> {
        let (matched_adjustments, mut problems) = self.match_submissions(results, group_indices);
        for (row, matched) in results.submissions.iter_mut().zip(matched_adjustments) {
            (row.final_score, row.lateness, row.excused, row.adjustments) =
                (row.grade.score, None, false, Vec::new());
            if let Err(error) = apply_late_rule(row, &results.late_rule, &matched) {
                problems.push(format!("cannot determine the lateness of {}: {error:#}", row.student.id));
            }
            for adjustment in matched.rows {
                apply_action(row, adjustment.action, &adjustment.reason);
            }
        }
        tracing::debug!(row_count = self.0.len(), rejected_count = problems.len(), "applied adjustments");
        problems
    }

    /// Returns the adjustments of each submission, and a message for each row that cannot be applied.
    fn match_submissions(
        &self,
        results: &Results,
        group_indices: &[Option<usize>],
    ) -> (Vec<MatchedAdjustments<'_>>, Vec<String>) {
        let rows = &results.submissions;
        let graded_count = rows.len() - group_indices.len();
        let mut matched_adjustments = vec![MatchedAdjustments::default(); rows.len()];
        let graded_students =
            StudentIndex::from_students(rows[..graded_count].iter().map(|row| &row.student));
        let added_students = StudentIndex::from_students(rows[graded_count..].iter().map(|row| &row.student));
        let mut problems = Vec::new();
        for adjustment @ Adjustment { location, student, assignment, action, .. } in &self.0 {
            let extended_due = match action.resolve_extended_due(&results.late_rule) {
                Ok(extended_due) => extended_due,
                Err(error) => {
                    problems.push(format!("{location}: {error:#}"));
                    continue;
                }
            };
            let candidates = graded_students
                .find(student)
                .iter()
                .copied()
                .chain(added_students.find(student).iter().map(|index| graded_count + index));
            let matches: Vec<usize> = candidates
                .filter(|&index| assignment.is_empty() || rows[index].assignment == *assignment)
                .collect();
            let problem = match matches[..] {
                [] => "is no student in the results".to_owned(),
                [index] if action.needs_score() && !matched_adjustments[index].has_score(&rows[index]) => {
                    "has no mark to change; use `set`".to_owned()
                }
                [index] => {
                    let members =
                        (graded_count..).zip(group_indices).filter(|(_, group)| **group == Some(index));
                    for index in members.map(|(member, _)| member).chain([index]) {
                        let matched = &mut matched_adjustments[index];
                        matched.rows.push(adjustment);
                        matched.extended_due = extended_due.clone().or(matched.extended_due.take());
                    }
                    continue;
                }
                [first, second] if rows[first].assignment != rows[second].assignment => {
                    "has two assignments; say which in a column `assignment`".to_owned()
                }
                _ => format!(
                    "could be {}",
                    format_list(matches.iter().map(|&index| &rows[index].student.id), 5)
                ),
            };
            problems.push(format!("{location}: {student:?} {problem}"));
        }
        (matched_adjustments, problems)
    }
}

impl MatchedAdjustments<'_> {
    /// Whether `submission` has a final score after `rows`.
    fn has_score(&self, submission: &Submission) -> bool {
        self.rows.iter().fold(submission.grade.score.is_some(), |has_score, row| match row.action {
            Action::Set(_) => true,
            Action::Excused => false,
            _ => has_score,
        })
    }
}

/// Sets the `lateness` of `submission`, and deducts the penalty from its `final_score`.
fn apply_late_rule(submission: &mut Submission, rule: &LateRule, matched: &MatchedAdjustments) -> Result<()> {
    let Some(score) = submission.grade.score.filter(|_| *rule != LateRule::default()) else { return Ok(()) };
    let has_action = |is_match: fn(Action) -> bool| matched.rows.iter().any(|row| is_match(row.action));
    let lateness = if has_action(|action| matches!(action, Action::Waive)) {
        Lateness::Waived
    } else {
        determine_lateness(rule, submission, matched.extended_due.as_ref())?
    };
    let can_change_score = rule.has_penalty()
        && score > 0.0
        && !has_action(|action| matches!(action, Action::Set(_) | Action::Excused));
    submission.lateness = (can_change_score || !matches!(lateness, Lateness::Unknown(_))).then_some(lateness);
    if let Lateness::Late { days } = lateness
        && rule.has_penalty()
    {
        let kept_percent = round_score(100.0 - rule.compute_penalty_percent(days.unwrap_or(1)));
        let duration = days.map(|days| pluralize(days as usize, "day") + " ").unwrap_or_default();
        apply_action(submission, Action::Percent(kept_percent), &format!("handed in {duration}late"));
    }
    Ok(())
}

fn parse_action(action: &str, value: &str) -> Result<Action> {
    let parse_amount = |text: &str| {
        parse_value(text).ok_or_else(|| anyhow!("`{action}` needs a number as its value, not {value:?}"))
    };
    Ok(match action.to_lowercase().as_str() {
        "set" if parse_amount(value)? < 0.0 => {
            bail!("a mark cannot be set to {value}; `add` takes points off")
        }
        "set" => Action::Set(parse_amount(value)?),
        "add" => Action::Add(parse_amount(value)?),
        "percent" => {
            let percent = parse_amount(value.trim_end_matches('%'))?;
            ensure!(
                (percent == 0.0 || percent > 1.0) && !value.starts_with('+'),
                "`percent` is how much of the mark is kept: 90 takes off a tenth; {value:?} is unclear"
            );
            Action::Percent(percent)
        }
        "excused" => Action::Excused,
        "extend" => Action::Extend(value.parse()?),
        "waive" => Action::Waive,
        _ => bail!("the action {action:?} is not one of {}", ACTIONS.join(", ")),
    })
}

fn apply_action(submission: &mut Submission, action: Action, reason: &str) {
    let old_score = submission.final_score;
    // An excused member stays excused when their group's score changes.
    if old_score.is_none() && action.needs_score() {
        return;
    }
    let (score, description) = match action {
        Action::Set(score) => (Some(score), format!("set to {}", format_score(score))),
        Action::Add(points) => (old_score.map(|score| score + points), format!("{points:+} points")),
        Action::Percent(percent) => {
            (old_score.map(|score| score * percent / 100.0), format!("{percent}% kept"))
        }
        Action::Excused => (None, "excused".into()),
        Action::Extend(_) => (old_score, "deadline extended".into()),
        Action::Waive => (old_score, "lateness waived".into()),
    };
    submission.final_score = score.map(|score| round_score(score.max(0.0)));
    submission.excused = score.is_none() && (submission.excused || matches!(action, Action::Excused));
    submission.adjustments.push(if reason.is_empty() {
        description
    } else {
        format!("{description}: {reason}")
    });
}
