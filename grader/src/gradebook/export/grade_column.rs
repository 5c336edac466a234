//! Finds the column to fill in a gradebook that has one for each assignment.

use crate::gradebook::sheet::{Row, Sheet};
use crate::model::student_index::normalize_label;
use crate::support::text::{format_list, pattern};
use anyhow::{Result, bail, ensure};
use regex::Regex;

// Totals and other calculated columns match none of these.
pattern!(CANVAS_TITLE, r"(?s)^(?<name>.*?)\s*\((?<id>[0-9]+)\)$");
pattern!(
    BLACKBOARD_TITLE,
    r"(?s)^(?<name>.*?)\s*\[[^\[\]:]+:\s*(?<max>[0-9][0-9.,]*)\s*(?<display>[^\[\]]*)\]\s*\|(?<id>[0-9]+)$"
);
pattern!(
    BRIGHTSPACE_TITLE,
    r"(?is)^(?<name>.*?) Points Grade(?:\s*<Numeric MaxPoints:(?<max>[0-9.,]+).*>)?$"
);

pub fn is_points_row(row: &Row) -> bool {
    row.cells.iter().any(|cell| normalize_label(cell) == "points possible")
}

pub fn has_blackboard_column(header: &Row) -> bool {
    header.cells.iter().any(|cell| BLACKBOARD_TITLE.is_match(cell.trim()))
}

/// A column's index, and each statement of its maximum.
pub type GradeColumn<'a> = (usize, Vec<&'a str>);

pub fn find_canvas_column<'a>(sheet: &'a Sheet, explicit_title: Option<&str>) -> Result<GradeColumn<'a>> {
    let (column, _) = select_column(sheet, &CANVAS_TITLE, "Lab (1234)", explicit_title)?;
    Ok((column, sheet.rows.iter().filter(|row| is_points_row(row)).map(|row| row.get_cell(column)).collect()))
}

pub fn find_blackboard_column<'a>(sheet: &'a Sheet, explicit_title: Option<&str>) -> Result<GradeColumn<'a>> {
    let example = "Lab [Total Pts: 100 Score] |1234";
    let grade_column = select_column(sheet, &BLACKBOARD_TITLE, example, explicit_title)?;
    let title = sheet.header.get_cell(grade_column.0);
    ensure!(
        BLACKBOARD_TITLE
            .captures(title)
            .is_some_and(|parts| matches!(normalize_label(&parts["display"]).as_str(), "" | "score")),
        "the column {title:?} does not hold points; set its primary display to Score, and download the sheet again in English"
    );
    Ok(grade_column)
}

pub fn find_brightspace_column<'a>(
    sheet: &'a Sheet,
    explicit_title: Option<&str>,
) -> Result<GradeColumn<'a>> {
    select_column(sheet, &BRIGHTSPACE_TITLE, "Lab Points Grade <Numeric MaxPoints:100>", explicit_title)
}

/// The only column that matches `title_pattern` and, by its whole title, name or id, `explicit_title`.
fn select_column<'a>(
    sheet: &'a Sheet,
    title_pattern: &Regex,
    example_title: &str,
    explicit_title: Option<&str>,
) -> Result<GradeColumn<'a>> {
    let points_rows: Vec<_> = sheet.rows.iter().filter(|row| is_points_row(row)).collect();
    let assignments: Vec<_> = (0..sheet.header.cells.len())
        .filter(|&column| !points_rows.iter().any(|row| row.get_cell(column).contains("read only")))
        .filter_map(|column| Some((column, title_pattern.captures(sheet.header.get_cell(column))?)))
        .collect();
    let is_chosen = |parts: &regex::Captures| {
        let mut labels = [parts.get(0), parts.name("name"), parts.name("id")].into_iter().flatten();
        explicit_title
            .is_none_or(|title| labels.any(|label| normalize_label(label.as_str()) == normalize_label(title)))
    };
    let format_titles = || format_list(assignments.iter().map(|(_, parts)| format!("{:?}", &parts[0])), 50);
    match assignments.iter().filter(|(_, parts)| is_chosen(parts)).collect::<Vec<_>>()[..] {
        [(column, parts)] => Ok((*column, parts.name("max").map(|max| max.as_str()).into_iter().collect())),
        _ if assignments.is_empty() => {
            bail!("no column is an assignment's, with a title such as {example_title:?}")
        }
        [] => bail!(
            "--column {:?} is none of its assignments: {}",
            explicit_title.unwrap_or_default(),
            format_titles()
        ),
        _ => bail!("choose one of its assignments with --column: {}", format_titles()),
    }
}
