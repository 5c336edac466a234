//! Identifies the columns and student rows of a sheet from a learning management system.

use super::grade_column::{
    find_blackboard_column, find_brightspace_column, find_canvas_column, has_blackboard_column, is_points_row,
};
use crate::gradebook::number::{is_ambiguous, parse_number, parse_value};
use crate::gradebook::sheet::{Row, Sheet};
use crate::model::results::{Student, round_score};
use crate::model::student_index::normalize_label;
use crate::support::text::{format_list, pattern};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;

// "Participant 12" in any language, or a number that a spreadsheet has given decimals.
pattern!(PLATFORM_ID, r"^[^0-9]*([0-9]+)(?:[.,]0+)?$");

const OTHER_ID_TITLES: [&str; 9] = [
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Email address",
    "ID number",
    "Username",
    "Student ID",
    "OrgDefinedId",
    "Email",
];

/// What a grade cell holds when it has no mark. The words are Blackboard's.
const EMPTY_GRADES: [&str; 5] = ["", "-", "Needs Grading", "Needs Marking", "In Progress"];

/// Moodle's "No", as `normalize_label` returns it, in its most used languages.
const NEGATIVES: [&str; 16] = [
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "nei",
    "ei",
    "nie",
    "ne",
    "nem",
    "hayır",
    "нет",
    "ні",
    "いいえ",
    "否",
];

/// The user's overrides of the default column titles and of the sheet's maximum.
#[derive(Default)]
pub struct Columns {
    pub column: Option<String>,
    pub id_column: Option<String>,
    pub group_column: Option<String>,
    pub max_column: Option<String>,
    pub max: Option<f64>,
}

/// A learning management system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

impl Lms {
    /// `None` for Moodle, whose titles may be in any language, and for a row that is no header.
    fn from_header(row: &Row) -> Option<Self> {
        let has_column = |titles: &[&str]| row.find_column(titles).is_some();
        match () {
            () if has_column(&["ID"]) && has_column(&["Student"]) => Some(Self::Canvas),
            () if has_column(&["End-of-Line Indicator"]) => Some(Self::Brightspace),
            () if has_column(&["Username"]) && has_blackboard_column(row) => Some(Self::Blackboard),
            () => (has_column(&["ID"]) && has_column(&["LastName"])).then_some(Self::Canvas),
        }
    }

    /// Whether the id column holds the platform's own numbers, and not usernames.
    fn has_numeric_ids(self) -> bool {
        matches!(self, Self::Moodle | Self::Canvas)
    }
}

pub struct Worksheet {
    pub sheet: Sheet,
    pub lms: Lms,
    pub grade_column: usize,
    pub max_score: f64,
    pub group_column: Option<usize>,
    id_column: usize,
    name_column: Option<usize>,
    /// The first and the last name, if `name_column` is `None`.
    name_part_columns: [Option<usize>; 2],
    other_id_columns: Vec<usize>,
    /// The columns that may be Moodle's `Grade can be changed`.
    editable_columns: Vec<usize>,
    has_decimal_commas: bool,
}

/// In any language, the column after `grade_column` then lists the scale's items, one on each line.
fn has_scale(sheet: &Sheet, grade_column: usize) -> bool {
    let items = sheet.rows.first().map_or("", |row| row.get_cell(grade_column + 1));
    sheet.header.find_column(&["Scale"]).is_some()
        || sheet.header.find_column(&["Grade"]).is_none()
            && items.contains('\n')
            && sheet.rows.iter().all(|row| row.get_cell(grade_column + 1) == items)
}

impl Worksheet {
    pub fn read_file(path: &Path, columns: &Columns) -> Result<Self> {
        let titles = [&columns.id_column, &columns.column].into_iter().flatten().map(String::as_str);
        let titles: Vec<&str> = titles.chain(["Identifier"]).collect();
        let expected_header = "the columns of Moodle (Identifier, Grade), of Canvas (Student, ID), of Blackboard \
                      (Username, and a grade column) or of Brightspace (End-of-Line Indicator); \
                      if Moodle's are in another language, name them with --column and --max-column";
        let sheet = Sheet::read_file(path, expected_header, |row| {
            row.cells.len() > 1 && (Lms::from_header(row).is_some() || row.find_column(&titles).is_some())
        })?;
        Self::from_sheet(sheet, columns).with_context(|| path.display().to_string())
    }

    fn from_sheet(sheet: Sheet, columns: &Columns) -> Result<Self> {
        let header = &sheet.header;
        let find_column = |explicit_title: &Option<String>, default_titles: &[&str]| match explicit_title {
            Some(title) => header.find_column(&[title]).map(Some).with_context(|| {
                format!("there is no column {title:?}; there are {}", format_list(&header.cells, 30))
            }),
            None => Ok(header.find_column(default_titles)),
        };
        let lms = Lms::from_header(header).unwrap_or(Lms::Moodle);
        let id_titles =
            if lms.has_numeric_ids() { ["Identifier", "ID"] } else { ["Username", "OrgDefinedId"] };
        let id_column = find_column(&columns.id_column, &id_titles)?.unwrap_or(0);
        let (grade_column, maxima) = match lms {
            Lms::Canvas => find_canvas_column(&sheet, columns.column.as_deref())?,
            Lms::Blackboard => find_blackboard_column(&sheet, columns.column.as_deref())?,
            Lms::Brightspace => find_brightspace_column(&sheet, columns.column.as_deref())?,
            Lms::Moodle => {
                let grade_column = find_column(&columns.column, &["Grade"])?
                    .context("there is no column Grade; name it with --column")?;
                let max_column = find_column(&columns.max_column, &["Maximum Grade"])?;
                ensure!(
                    grade_column != id_column && Some(grade_column) != max_column,
                    "{:?} is no column for marks",
                    header.get_cell(grade_column)
                );
                ensure!(
                    !has_scale(&sheet, grade_column),
                    "the assignment is graded on a scale, and Moodle discards a number in such a sheet; \
                 set its grade type to Point and download the worksheet again, or enter the grades from scores.csv"
                );
                let max_cells = sheet.rows.iter().map(|row| row.get_cell(max_column));
                (grade_column, max_cells.filter(|cell| !cell.is_empty()).collect())
            }
        };
        let stated = maxima.first().and_then(|first| parse_value(first));
        // Moodle never groups thousands, and can write three decimals.
        let stated = stated.filter(|_| lms == Lms::Moodle || !is_ambiguous(maxima[0]));
        let stated = stated.filter(|&first| maxima.iter().all(|other| parse_value(other) == Some(first)));
        let max_score = columns.max.or(stated).filter(|value| value.is_finite() && *value > 0.0);
        let mut numbers =
            maxima.iter().copied().chain(sheet.rows.iter().map(|row| row.get_cell(grade_column)));
        let has_decimal_commas =
            numbers.any(|cell| parse_number(cell).is_some_and(|number| number.has_decimal_comma));
        let worksheet = Self {
            max_score: max_score.with_context(|| {
                let actual: BTreeSet<_> = maxima.iter().map(|cell| format!("{cell:?}")).collect();
                let actual = if actual.is_empty() { "not stated".into() } else { format_list(actual, 4) };
                format!(
                    "the maximum must be one unambiguous number above 0, but is {actual}; give it with --max"
                )
            })?,
            group_column: find_column(&columns.group_column, &["Group"])?.filter(|_| lms.has_numeric_ids()),
            name_part_columns: ["First Name", "Last Name"]
                .map(|title| header.find_column(&[title]).filter(|_| !lms.has_numeric_ids())),
            name_column: header.find_column(&["Full name", "Student"]),
            other_id_columns: OTHER_ID_TITLES
                .iter()
                .filter_map(|title| header.find_column(&[title]))
                .collect(),
            editable_columns: match header.find_column(&["Grade can be changed"]) {
                Some(column) => vec![column],
                // In any language it follows the maximum, and the workflow state if there is one.
                None if lms == Lms::Moodle && header.find_column(&["Grade"]).is_none() => {
                    vec![grade_column + 2, grade_column + 3]
                }
                None => Vec::new(),
            },
            lms,
            grade_column,
            id_column,
            has_decimal_commas,
            sheet,
        };
        worksheet.iter_student_rows().try_for_each(|row| worksheet.sheet.check_width(row))?;
        Ok(worksheet)
    }

    /// The rows of students, without Canvas's test student and points row.
    pub fn iter_student_rows(&self) -> impl Iterator<Item = &Row> {
        let is_test_student = |row: &Row| {
            self.lms == Lms::Canvas
                && ["Student, Test", "Test Student"].contains(&row.get_cell(self.name_column))
        };
        self.sheet.rows.iter().filter(move |row| {
            !row.get_cell(self.id_column).is_empty() && !is_points_row(row) && !is_test_student(row)
        })
    }

    fn get_id<'a>(&self, row: &'a Row, column: usize) -> &'a str {
        let id = row.get_id(Some(column));
        // Brightspace writes `#` before each id.
        id.strip_prefix('#').filter(|_| self.lms == Lms::Brightspace).unwrap_or(id)
    }

    fn get_name(&self, row: &Row) -> Option<String> {
        let columns = [self.name_column].into_iter().chain(self.name_part_columns).flatten();
        columns.map(|column| row.get_cell(column).to_owned()).reduce(|first, last| format!("{first} {last}"))
    }

    /// The student in `row`, with the platform's number or username as `id` and the course's ids as `aliases`.
    pub fn parse_student(&self, row: &Row) -> Student {
        let label = self.get_id(row, self.id_column);
        let number = PLATFORM_ID.captures(label).filter(|_| self.lms.has_numeric_ids());
        let aliases = self.other_id_columns.iter().map(|&column| self.get_id(row, column).to_owned());
        Student {
            id: number.map_or(label.to_owned(), |parts| parts[1].to_owned()),
            name: self.get_name(row),
            directory: label.to_owned(),
            aliases: aliases.filter(|alias| !alias.is_empty()).collect(),
            ..Student::default()
        }
    }

    /// The names under which a download may list the student in `row`.
    pub fn list_download_names(&self, row: &Row) -> Vec<String> {
        let Student { name: Some(name), aliases, .. } = self.parse_student(row) else { return Vec::new() };
        if self.lms != Lms::Brightspace {
            return vec![name];
        }
        // Each site chooses the order of the names, and whether an id precedes them.
        let [first, last] = self.name_part_columns.map(|column| row.get_cell(column));
        let mut names = vec![name, format!("{last} {first}"), format!("{last}, {first}")];
        let prefixes = aliases.iter().flat_map(|id| [format!("{id} "), format!("{id} - ")]);
        let prefixed_names: Vec<_> =
            prefixes.flat_map(|prefix| names.iter().map(move |name| format!("{prefix}{name}"))).collect();
        names.extend(prefixed_names);
        names
    }

    /// Whether Moodle's import skips `row`.
    pub fn is_locked(&self, row: &Row) -> bool {
        self.editable_columns
            .iter()
            .any(|&column| NEGATIVES.contains(&normalize_label(row.get_cell(column)).as_str()))
    }

    pub fn describe_row(&self, row: &Row) -> String {
        match (self.get_name(row).unwrap_or_default().as_str(), self.get_id(row, self.id_column)) {
            ("", id) => id.to_owned(),
            (name, id) => format!("{name} ({id})"),
        }
    }

    pub fn format_number(&self, value: f64) -> String {
        format!("{:.2}", round_score(value)).replace('.', if self.has_decimal_commas { "," } else { "." })
    }

    /// The grade cell of `row`, unless it is empty or equal to `new`.
    pub fn get_conflicting_score<'a>(&self, row: &'a Row, new: &str) -> Option<&'a str> {
        let old = row.get_cell(self.grade_column);
        let is_same = old == new || parse_value(old).is_some_and(|old| Some(old) == parse_value(new));
        (!is_same && !EMPTY_GRADES.contains(&old)).then_some(old)
    }
}
