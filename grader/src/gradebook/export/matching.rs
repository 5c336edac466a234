//! Matches a worksheet's rows to submissions. An ambiguous match is an error.

use super::canvas_groups::CanvasGroups;
use super::worksheet::Worksheet;
use crate::gradebook::sheet::Row;
use crate::model::results::{Status, Student, Submission};
use crate::model::student_index::{LabelIndex, get_moodle_name, get_platform_id, normalize_label};
use crate::support::text::format_list;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;

/// The submission that a row matched, by its index in the results.
pub struct RowMatch {
    pub index: usize,
    pub kind: MatchKind,
}

/// In order of precedence: a student's own submission counts before their group's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatchKind {
    Id,
    Name,
    Group,
}

/// A submission that could match a row. The least takes precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_missing: bool,
    kind: MatchKind,
    index: usize,
}

/// What Moodle removes from a file name.
const REMOVED_CHARACTERS: [char; 10] = ['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'];

/// Normalizes `name` to what remains of it in a directory name.
fn normalize_name(name: &str) -> String {
    normalize_label(&name.replace('_', " ").replace(REMOVED_CHARACTERS, ""))
}

/// The name of `group` as Moodle writes it in a download: escaped for HTML, then made safe for a file name.
fn rewrite_group_name(group: &str) -> String {
    let escaped = group.replace('&', "amp;").replace('<', "lt;").replace('>', "gt;").replace('_', " ");
    normalize_label(&escaped.replace(REMOVED_CHARACTERS, "").replace(['*', '?'], "_"))
}

/// The words of `name`, reduced to their ASCII letters where they have any, which no encoding changes.
fn split_words(name: &str) -> BTreeSet<String> {
    let reduce_word = |word: &str| {
        let ascii = word.replace(|character: char| !character.is_ascii_alphabetic(), "");
        if ascii.is_empty() { word.replace(|character: char| !character.is_alphabetic(), "") } else { ascii }
    };
    normalize_name(name).split([' ', ',', '-']).map(reduce_word).filter(|word| !word.is_empty()).collect()
}

struct RowIndex<'a> {
    worksheet: &'a Worksheet,
    canvas_groups: &'a CanvasGroups,
    rows: Vec<&'a Row>,
    platform_ids: LabelIndex,
    other_ids: LabelIndex,
    names: LabelIndex,
    rewritten_groups: LabelIndex,
    groups: LabelIndex,
    cells: LabelIndex,
}

impl<'a> RowIndex<'a> {
    fn new(worksheet: &'a Worksheet, canvas_groups: &'a CanvasGroups) -> Self {
        let rows: Vec<&Row> = worksheet.iter_student_rows().collect();
        let build_index = |get_labels: &dyn Fn(&Row) -> Vec<String>| {
            rows.iter()
                .zip(0..)
                .flat_map(|(row, index)| get_labels(row).into_iter().map(move |label| (label, index)))
                .collect()
        };
        Self {
            platform_ids: build_index(&|row| {
                vec![
                    normalize_label(&worksheet.parse_student(row).id),
                    normalize_label(&worksheet.parse_student(row).directory),
                ]
            }),
            other_ids: build_index(&|row| {
                worksheet.parse_student(row).aliases.iter().map(|id| normalize_label(id)).collect()
            }),
            names: build_index(&|row| {
                worksheet.list_download_names(row).iter().map(|name| normalize_name(name)).collect()
            }),
            rewritten_groups: build_index(&|row| {
                vec![rewrite_group_name(row.get_cell(worksheet.group_column))]
            }),
            groups: build_index(&|row| vec![normalize_name(row.get_cell(worksheet.group_column))]),
            cells: build_index(&|row| {
                row.cells.iter().flat_map(|cell| [normalize_name(cell), rewrite_group_name(cell)]).collect()
            }),
            worksheet,
            canvas_groups,
            rows,
        }
    }

    /// The rows of the group that `student` is named after, if there is one.
    fn find_members(&self, student: &Student, name: &str) -> Result<&[usize]> {
        let moodle_name = get_moodle_name(student).unwrap_or_default();
        let candidates = [
            self.rewritten_groups.get(&normalize_label(moodle_name)),
            self.groups.get(&normalize_name(moodle_name)),
            self.groups.get(name),
        ];
        let members = candidates.into_iter().find(|members| !members.is_empty()).unwrap_or_default();
        let groups: BTreeSet<_> =
            members.iter().map(|&index| self.rows[index].get_cell(self.worksheet.group_column)).collect();
        ensure!(
            groups.len() < 2,
            "{} could be any of the groups {}; rename one in Moodle, and download the submissions and the sheet again",
            student.id,
            format_list(groups.iter().map(|group| format!("{group:?}")), 5)
        );
        Ok(members)
    }

    /// Whether the Moodle directory of `student`, which has the number of row `index`, is that participant's.
    /// Groups are numbered independently, so the name must agree too.
    fn is_participant(&self, student: &Student, moodle_name: &str, index: usize) -> Result<bool> {
        let row = self.rows[index];
        let participant = self.worksheet.parse_student(row);
        let row_words = split_words(participant.name.as_deref().unwrap_or_default());
        let words = split_words(&format!("{moodle_name} {}", student.name.as_deref().unwrap_or_default()));
        let rows_with_name = self.cells.get(&normalize_label(moodle_name));
        if self.worksheet.group_column.is_some() {
            let has_no_group = row.get_cell(self.worksheet.group_column).is_empty();
            return Ok(if row_words.is_empty() { has_no_group } else { row_words.is_subset(&words) });
        }
        let is_anonymous = words.is_subset(&split_words(&participant.directory));
        let shares_word = row_words.is_empty() || is_anonymous || !row_words.is_disjoint(&words);
        ensure!(
            rows_with_name.contains(&index) || rows_with_name.is_empty() && shares_word,
            "{} has the number of {}, but another name; if it is a group, name the column of groups with --group-column; \
             if the student was renamed, download the submissions again",
            student.id,
            self.worksheet.describe_row(row)
        );
        Ok(true)
    }

    fn find_student_rows(&self, student: &Student) -> Result<(MatchKind, Vec<usize>)> {
        if let Some(member_ids) = self.canvas_groups.find_member_ids(student) {
            let member_rows = member_ids.iter().flat_map(|id| self.platform_ids.get(id));
            return Ok((MatchKind::Group, member_rows.copied().collect()));
        }
        let name = normalize_name(student.name.as_ref().unwrap_or(&student.id));
        let platform_id = get_platform_id(student);
        let members = self.find_members(student, &name)?;
        if !members.is_empty() {
            return Ok((MatchKind::Group, members.to_vec()));
        }
        let mut row_indices =
            platform_id.map_or(Vec::new(), |platform_id| self.platform_ids.get(platform_id).to_vec());
        if let (Some(moodle_name), Some(&index)) = (get_moodle_name(student), row_indices.first())
            && !self.is_participant(student, moodle_name, index)?
        {
            row_indices.clear();
        }
        if row_indices.is_empty() {
            let labels = [&student.id]
                .into_iter()
                .chain(&student.aliases)
                .filter(|label| Some(label.as_str()) != platform_id);
            for label in labels.map(|label| normalize_label(label)) {
                row_indices.extend(self.other_ids.get(&label));
                row_indices.extend(self.platform_ids.get(&label).iter().filter(|_| platform_id.is_none()));
            }
            row_indices.sort_unstable();
            row_indices.dedup();
        }
        let is_by_name = row_indices.is_empty() && platform_id.is_none();
        if is_by_name {
            row_indices = self.names.get(&name).to_vec();
        }
        let candidates = row_indices.iter().map(|&index| self.worksheet.describe_row(self.rows[index]));
        ensure!(
            row_indices.len() < 2,
            "{} could be {}; give ids with --roster",
            student.id,
            format_list(candidates, 5)
        );
        Ok((if is_by_name { MatchKind::Name } else { MatchKind::Id }, row_indices))
    }
}

/// For each student row of `worksheet`, the matching submission of `assignment`, if any.
pub fn match_rows(
    worksheet: &Worksheet,
    canvas_groups: &CanvasGroups,
    submissions: &[Submission],
    assignment: &str,
) -> Result<Vec<Option<RowMatch>>> {
    let row_index = RowIndex::new(worksheet, canvas_groups);
    let mut candidates = vec![Vec::new(); row_index.rows.len()];
    for (index, submission) in submissions.iter().enumerate().filter(|(_, row)| row.assignment == assignment)
    {
        let (kind, rows) = row_index.find_student_rows(&submission.student)?;
        let is_missing = submission.grade.status == Status::Missing;
        rows.into_iter().for_each(|row| candidates[row].push(Candidate { is_missing, kind, index }));
    }
    let select_match = |(row, mut candidates): (&&Row, Vec<Candidate>)| {
        candidates.sort_unstable();
        match candidates[..] {
            [] => Ok(None),
            [first, second, ..] if first.kind == second.kind && !second.is_missing => bail!(
                "{}: both {} and {} are {}; grade the class without one of them, into a new directory",
                worksheet.sheet.format_location(row),
                submissions[first.index].student.id,
                submissions[second.index].student.id,
                worksheet.describe_row(row)
            ),
            [Candidate { kind, index, .. }, ..] => Ok(Some(RowMatch { index, kind })),
        }
    };
    row_index.rows.iter().zip(candidates).map(select_match).collect()
}
