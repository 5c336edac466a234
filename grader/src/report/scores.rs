//! `scores.csv`: a row for each student, and a column for each check.

use super::cohort::list_check_names;
use crate::gradebook::number::parse_value;
use crate::gradebook::sheet::{Row, Sheet, escape_csv_formula};
use crate::model::results::Results;
use crate::store::OutputDirectory;
use crate::support::text::format_score;
use anyhow::{Result, bail};
use std::collections::BTreeSet;

pub const FILE_NAME: &str = "scores.csv";

pub fn render_csv(results: &Results) -> Result<Vec<u8>> {
    let checks = list_check_names(results.submissions.iter().flat_map(|row| &row.grade.checks));
    // The byte-order mark tells spreadsheets that names are UTF-8.
    let mut sheet = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let fixed_columns = [
        "id",
        "name",
        "assignment",
        "language",
        "status",
        "partial",
        "late",
        "score",
        "final_score",
        "max_score",
        "adjustments",
    ];
    // It is the last column, so that its presence changes no other column's index.
    let repaired_column =
        results.submissions.iter().any(|row| row.grade.packaging.is_some()).then_some("repaired_score");
    let titles = fixed_columns.iter().chain(&checks).chain(&repaired_column);
    sheet.write_record(titles.map(|title| escape_csv_formula(title)))?;
    for row in &results.submissions {
        let (student, grade) = (&row.student, &row.grade);
        let format_flag = |is_set| if is_set { "yes" } else { "" }.to_owned();
        let format_number = |value: Option<f64>| value.map(format_score).unwrap_or_default();
        let cells = [
            escape_csv_formula(&student.id),
            escape_csv_formula(student.name.as_deref().unwrap_or_default()),
            escape_csv_formula(&row.assignment),
            escape_csv_formula(grade.language.as_deref().unwrap_or_default()),
            grade.status.to_string(),
            format_flag(results.is_partial(row)),
            format_flag(row.is_late()),
            format_number(grade.score),
            format_number(row.final_score),
            format_score(grade.max_score),
            escape_csv_formula(&row.adjustments.join("; ")),
        ];
        let check_scores = checks.iter().map(|name| {
            format_number(grade.checks.iter().find(|check| check.name == *name).map(|check| check.score))
        });
        let repaired_score = repaired_column.map(|_| format_number(grade.get_repaired_score()));
        sheet.write_record(cells.into_iter().chain(check_scores).chain(repaired_score))?;
    }
    Ok(sheet.into_inner()?)
}

/// Fails if `scores.csv` has values that differ from `results`. Sorting it or saving it in another format is no edit.
pub fn check_scores_unedited(directory: &OutputDirectory, results: &Results) -> Result<()> {
    if !directory.is_edited(FILE_NAME) {
        return Ok(());
    }
    let path = directory.get_root().join(FILE_NAME);
    let is_header = |row: &Row| row.find_column(&["final_score"]).is_some();
    let expected = Sheet::parse_bytes(&path, render_csv(results)?, "", is_header)?;
    let expected_rows: BTreeSet<_> = expected.rows.iter().map(normalize_cells).collect();
    let location = match Sheet::read_file(&path, "", is_header) {
        Ok(actual) => match actual.rows.iter().find(|row| !expected_rows.contains(&normalize_cells(row))) {
            Some(row) => actual.format_location(row),
            None if actual.rows.len() == expected.rows.len() => return Ok(()),
            None => path.display().to_string(),
        },
        Err(_) => path.display().to_string(),
    };
    bail!(
        "{location} has been edited, but marks are never read from that file; put the changes in adjustments.csv, \
         then run `grader report`, which rewrites {FILE_NAME} and saves the edited copy"
    )
}

/// The cells of `row` without the differences that saving in a spreadsheet causes.
fn normalize_cells(row: &Row) -> Vec<String> {
    let normalize = |cell: &String| {
        let text = cell.trim().trim_start_matches('\'');
        parse_value(text).map_or_else(|| text.to_owned(), |value| value.to_string())
    };
    let length = row.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |index| index + 1);
    row.cells[..length].iter().map(normalize).collect()
}
