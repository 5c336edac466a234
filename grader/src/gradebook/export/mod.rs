//! Fills in the sheet that Moodle, Canvas, Blackboard or Brightspace exported.

mod canvas_groups;
mod grade_column;
mod matching;
mod worksheet;

pub use worksheet::Columns;

use super::adjustments::Adjustments;
use super::sheet::Row;
use super::{late, worksheet_timing};

use crate::model::results::{Grade, Results, Status, Student, Submission};
use crate::support::text::format_list;
use anyhow::{Result, bail, ensure};
use canvas_groups::CanvasGroups;
use matching::{MatchKind, RowMatch};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use worksheet::{Lms, Worksheet};

/// Why a student's cell was not filled, or needs review.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FillWarning {
    NotGraded,
    NoScore,
    OnlyInSheet,
    OnlyInResults,
    Locked,
    Kept,
    Excused,
    Capped,
    ByName,
}

impl FillWarning {
    pub fn get_heading(self) -> &'static str {
        match self {
            Self::NotGraded => "Left blank, since they could not be graded",
            Self::NoScore => "Left blank, since they have no score",
            Self::OnlyInSheet => "Only in the sheet",
            Self::OnlyInResults => "Only in the results",
            Self::Locked => {
                "Not filled, since Moodle has locked or overridden the grade; release it there and download the sheet again"
            }
            Self::Kept => "Already filled with another mark, and kept; --overwrite replaces these",
            Self::Excused => "Excused, which this sheet cannot say; exclude them in the platform's gradebook",
            Self::Capped => "Lowered to the maximum, above which Moodle takes no mark",
            Self::ByName => "Matched by name, having no id of the sheet's",
        }
    }
}

pub struct FilledSheet {
    pub bytes: Vec<u8>,
    /// Such as `"Grade", out of 20`.
    pub column_description: String,
    pub filled_count: usize,
    pub warnings: BTreeMap<FillWarning, Vec<String>>,
}

pub struct FillRequest<'a> {
    pub sheet_path: &'a Path,
    pub columns: &'a Columns,
    /// Canvas's export of a group set.
    pub groups_path: Option<&'a Path>,
    pub assignment: Option<&'a str>,
    pub overwrite: bool,
    pub should_assume_on_time: bool,
}

/// Also stores in `results` the timing that the sheet reports.
pub fn fill_sheet(
    request: &FillRequest,
    results: &mut Results,
    adjustments: &Adjustments,
) -> Result<FilledSheet> {
    let worksheet = Worksheet::read_file(request.sheet_path, request.columns)?;
    let assignment = select_assignment(results, request.assignment)?;
    ensure!(
        request.groups_path.is_none() || worksheet.lms == Lms::Canvas,
        "--groups needs a Canvas sheet, but {} is from {:?}",
        request.sheet_path.display(),
        worksheet.lms
    );
    let canvas_groups = request.groups_path.map(CanvasGroups::read_file).transpose()?.unwrap_or_default();
    let row_matches = matching::match_rows(&worksheet, &canvas_groups, &results.submissions, &assignment)?;
    let matched_submissions: Vec<&Submission> =
        row_matches.iter().flatten().map(|row_match| &results.submissions[row_match.index]).collect();
    ensure!(
        !matched_submissions.is_empty(),
        "no student of the results ({}) is in {}; is it this assignment's sheet? --roster maps directories to ids",
        format_list(results.submissions.iter().map(|row| &row.student.id), 3),
        request.sheet_path.display()
    );
    check_comparable(results, &matched_submissions)?;

    let matched_indices: HashSet<usize> =
        row_matches.iter().flatten().map(|row_match| row_match.index).collect();
    let mut warnings: BTreeMap<FillWarning, Vec<String>> = BTreeMap::new();
    for (index, row) in results.submissions.iter().enumerate() {
        if row.assignment == assignment && !matched_indices.contains(&index) {
            warnings.entry(FillWarning::OnlyInResults).or_default().push(row.student.id.clone());
        }
    }
    let (submission_indices, group_indices) =
        add_student_rows(&worksheet, &row_matches, results, &assignment)?;
    let indexed_rows = worksheet.iter_student_rows().zip(&submission_indices);
    worksheet_timing::record_timings(&worksheet.sheet, indexed_rows, &group_indices, results);
    if request.should_assume_on_time {
        results
            .submissions
            .iter_mut()
            .filter(|row| row.assignment == assignment)
            .for_each(late::assume_on_time);
    }
    let problems = adjustments.apply_with_groups(results, &group_indices);
    ensure!(
        problems.is_empty(),
        "some adjustments cannot be applied, so marks would be wrong:\n{}",
        problems.join("\n")
    );
    late::ensure_lateness_known(submission_indices.iter().map(|&index| &results.submissions[index]))?;

    let mut cells: Vec<(&Row, String)> = Vec::new();
    for ((row, row_match), index) in worksheet.iter_student_rows().zip(&row_matches).zip(submission_indices) {
        let mut add_warning = |warning, detail: &str| {
            warnings.entry(warning).or_default().push(worksheet.describe_row(row) + detail)
        };
        let submission = &results.submissions[index];
        if row_match.as_ref().is_some_and(|row_match| row_match.kind == MatchKind::Name) {
            add_warning(FillWarning::ByName, "");
        }
        match format_cell(&worksheet, submission) {
            Err(_) if row_match.is_none() && !submission.excused => add_warning(FillWarning::OnlyInSheet, ""),
            Err(reason) => add_warning(reason, ""),
            Ok((text, _)) if worksheet.is_locked(row) => {
                add_warning(FillWarning::Locked, &format!(": the grader gives {text}"))
            }
            Ok((text, warning)) => {
                match worksheet.get_conflicting_score(row, &text).filter(|_| !request.overwrite) {
                    Some(old) => {
                        add_warning(FillWarning::Kept, &format!(": {old}, where the grader gives {text}"))
                    }
                    None => {
                        warning.into_iter().for_each(|warning| add_warning(warning, ""));
                        cells.push((row, text));
                    }
                }
            }
        }
    }
    results.submissions.truncate(results.submissions.len() - group_indices.len());
    tracing::debug!(lms = ?worksheet.lms, grade_column = worksheet.grade_column, filled_count = cells.len(), "filled the worksheet");
    Ok(FilledSheet {
        bytes: worksheet
            .sheet
            .with_cells(worksheet.grade_column, cells.iter().map(|(row, text)| (*row, text.as_str()))),
        column_description: format!(
            "{:?}, out of {}",
            worksheet.sheet.header.get_cell(worksheet.grade_column),
            worksheet.max_score
        ),
        filled_count: cells.len(),
        warnings,
    })
}

/// The participant id in the Moodle worksheet `sheet_path` of each submission that has one, by its index in `results`.
pub fn find_participant_ids(sheet_path: &Path, results: &Results) -> Result<BTreeMap<usize, String>> {
    let worksheet = Worksheet::read_file(sheet_path, &Columns::default())?;
    ensure!(
        worksheet.lms == Lms::Moodle,
        "--sheet {} is not a Moodle grading worksheet",
        sheet_path.display()
    );
    let mut participant_ids = BTreeMap::new();
    // In a group assignment, Moodle reads the number in a feedback file's name as a group's.
    if worksheet.group_column.is_some() {
        return Ok(participant_ids);
    }
    for assignment in results.submissions.iter().map(|row| &row.assignment).collect::<HashSet<_>>() {
        let row_matches =
            matching::match_rows(&worksheet, &CanvasGroups::default(), &results.submissions, assignment)?;
        for (row, row_match) in worksheet.iter_student_rows().zip(row_matches) {
            participant_ids
                .extend(row_match.map(|row_match| (row_match.index, worksheet.parse_student(row).id)));
        }
    }
    Ok(participant_ids)
}

/// An adjustment may be for one member of a group, or for a student with no submission, so each gets a row.
/// Returns the index in `results` of each student row of `worksheet`, and the group's index for each added row.
fn add_student_rows(
    worksheet: &Worksheet,
    row_matches: &[Option<RowMatch>],
    results: &mut Results,
    assignment: &str,
) -> Result<(Vec<usize>, Vec<Option<usize>>)> {
    let missing_submission = Submission::new(
        Student::default(),
        assignment,
        Grade::without_checks(Status::Missing, None, String::new()),
    );
    let (mut submission_indices, mut group_indices) = (Vec::new(), Vec::new());
    for (row, row_match) in worksheet.iter_student_rows().zip(row_matches) {
        if let Some(own_match) = row_match.as_ref().filter(|row_match| row_match.kind != MatchKind::Group) {
            submission_indices.push(own_match.index);
            continue;
        }
        let group = row_match.as_ref().map(|group| group.index);
        let template = group.map_or(&missing_submission, |index| &results.submissions[index]).clone();
        submission_indices.push(results.submissions.len());
        group_indices.push(group);
        results.submissions.push(Submission {
            student: worksheet.parse_student(row).with_timing_of(&template.student),
            ..template
        });
    }
    Ok((submission_indices, group_indices))
}

/// The cell text for `submission`, or why there is none. A score is never negative, so never starts a formula.
fn format_cell(
    worksheet: &Worksheet,
    submission: &Submission,
) -> Result<(String, Option<FillWarning>), FillWarning> {
    let Some(score) = submission.final_score else {
        return match (submission.excused, worksheet.lms, submission.grade.status) {
            (true, Lms::Canvas, _) => Ok(("EX".into(), None)),
            (true, _, _) => Err(FillWarning::Excused),
            (_, _, Status::NotGraded) => Err(FillWarning::NotGraded),
            _ => Err(FillWarning::NoScore),
        };
    };
    let scaled = score * worksheet.max_score / submission.grade.max_score;
    let is_capped = worksheet.lms == Lms::Moodle && score > submission.grade.max_score;
    Ok((
        worksheet.format_number(if is_capped { worksheet.max_score } else { scaled }),
        is_capped.then_some(FillWarning::Capped),
    ))
}

fn select_assignment(results: &Results, explicit_name: Option<&str>) -> Result<String> {
    let mut names: Vec<&str> = results.submissions.iter().map(|row| row.assignment.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    match (explicit_name, &names[..]) {
        (Some(name), _) if names.contains(&name) => Ok(name.into()),
        (None, &[name]) => Ok(name.into()),
        (_, []) => bail!("the results hold no students"),
        _ => bail!("the results hold {}; choose with --assignment", names.join(" and ")),
    }
}

fn check_comparable(results: &Results, rows: &[&Submission]) -> Result<()> {
    let iter_shards = || results.runs.iter().filter_map(|run| run.shard.as_ref());
    if let Some(shard) = iter_shards().find(|shard| iter_shards().count() < shard.count as usize) {
        bail!(
            "the results are partial: shard {}/{} of a class; `grader merge` joins the shards",
            shard.number,
            shard.count
        );
    }
    let iter_rows = || rows.iter().filter(|row| row.grade.status != Status::Missing);
    let partial: Vec<_> =
        iter_rows().filter(|row| results.is_partial(row)).map(|row| &row.student.id).collect();
    ensure!(
        partial.is_empty(),
        "the results of {} are partial; grade them with --all, and without --check or --cases",
        format_list(&partial, 5)
    );
    let is_untrusted = |row: &&&Submission| results.get_run(row).is_some_and(|run| run.untrusted_settings);
    let untrusted: Vec<_> = iter_rows().filter(is_untrusted).map(|row| &row.student.id).collect();
    ensure!(
        untrusted.is_empty(),
        "the settings that graded {} are inside the submission; grade it again from the course's directory, \
         or name the course's settings with --config",
        format_list(&untrusted, 5)
    );
    let mut runs = iter_rows().filter_map(|row| Some((&row.student.id, results.get_run(row)?)));
    let Some((first_id, first)) = runs.next() else { return Ok(()) };
    match runs.find_map(|(id, run)| Some((id, run.find_difference(first)?))) {
        Some((id, difference)) => bail!(
            "{first_id} and {id} were graded with different {difference}; grade the whole class again, so that all have the same settings"
        ),
        None => Ok(()),
    }
}
