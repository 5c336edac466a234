//! `--roster`: maps submissions to the course's student ids, and lists their repositories.

use super::sheet::{Row, Sheet};
use crate::intake::{IntakeRecord, deduplicate_student_ids};
use crate::model::results::Student;
use crate::model::student_index::{StudentIndex, normalize_label};
use crate::model::submission_time::SubmissionTime;
use crate::support::text::format_list;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::path::Path;

const DIRECTORY_TITLES: &[&str] = &["folder", "folder name", "submission", "login", "github username"];
const ID_TITLES: &[&str] = &["id", "student id", "identifier", "student"];
const REPOSITORY_TITLES: &[&str] = &["repository", "repository url", "repo"];

pub struct Repository {
    /// One path component, by which `apply_roster` finds the student.
    pub directory_name: String,
    /// A git URL, or `owner/name`.
    pub address: String,
}

/// Reads a roster that has an id column and one of `required_titles`. `expected` describes those columns.
fn read_roster(path: &Path, expected: &str, required_titles: &[&str]) -> Result<Sheet> {
    let is_header =
        |row: &Row| row.find_column(required_titles).is_some() && row.find_column(ID_TITLES).is_some();
    let sheet = Sheet::read_file(path, expected, is_header)?;
    sheet.check_continuation_lines(|line| {
        line.split(char::from(sheet.delimiter)).count() >= sheet.header.cells.len()
    })?;
    sheet.rows.iter().try_for_each(|row| sheet.check_width(row))?;
    Ok(sheet)
}

/// The repositories of the roster at `path`. A row without one is skipped.
pub fn read_repositories(path: &Path) -> Result<Vec<Repository>> {
    let sheet = read_roster(path, "the columns `id` and `repository`", REPOSITORY_TITLES)?;
    let [directory_column, id_column, repository_column] =
        [DIRECTORY_TITLES, ID_TITLES, REPOSITORY_TITLES].map(|titles| sheet.header.find_column(titles));
    let (mut repositories, mut used_names) = (Vec::new(), HashSet::new());
    for row in sheet.rows.iter().filter(|row| !row.get_cell(repository_column).is_empty()) {
        let label = row.get_id(directory_column).trim_end_matches(['/', '\\']);
        let (name, location) =
            (if label.is_empty() { row.get_id(id_column) } else { label }, sheet.format_location(row));
        ensure!(
            name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\', ':']),
            "{location}: {name:?} cannot name a directory; give another name in the column `folder`"
        );
        ensure!(used_names.insert(normalize_label(name)), "{location}: an earlier line also has {name:?}");
        repositories.push(Repository {
            directory_name: name.into(),
            address: row.get_cell(repository_column).into(),
        });
    }
    ensure!(!repositories.is_empty(), "{} lists no repository", path.display());
    Ok(repositories)
}

/// In a whole class, a listed student with no submission becomes a `missing` row.
pub fn apply_roster(path: &Path, records: &mut Vec<IntakeRecord>, is_whole_class: bool) -> Result<()> {
    let sheet =
        read_roster(path, "the columns `folder` and `id`", &[DIRECTORY_TITLES, REPOSITORY_TITLES].concat())?;
    let [directory_column, id_column, name_column] =
        [DIRECTORY_TITLES, ID_TITLES, &["name", "full name"]].map(|titles| sheet.header.find_column(titles));
    let time_column = sheet.header.find_column(&["submitted at", "submission time"]);
    let student_index = StudentIndex::from_students(records.iter().map(|record| &record.student));
    let mut roster_lines = vec![None; records.len()];
    let mut unmatched_students = Vec::new();
    for row in &sheet.rows {
        let (label, id, location) = (
            row.get_id(directory_column).trim_end_matches(['/', '\\']),
            row.get_id(id_column),
            sheet.format_location(row),
        );
        ensure!(!id.is_empty(), "{location}: {label:?} has no id");
        ensure!(
            !format!("{label}{id}{}", row.get_cell(name_column)).contains(char::REPLACEMENT_CHARACTER),
            "{location}: a character is corrupt; retype it, and save the file as CSV UTF-8"
        );
        let name = Some(row.get_cell(name_column).to_owned()).filter(|name| !name.is_empty());
        let time_text = Some(row.get_cell(time_column)).filter(|text| !text.is_empty());
        let submitted_at: Option<SubmissionTime> =
            time_text.map(str::parse).transpose().context(location.clone())?;
        match *student_index.find(if label.is_empty() { id } else { label }) {
            [] => unmatched_students.push(Student {
                id: id.into(),
                name,
                directory: label.into(),
                ..Student::default()
            }),
            [index] => {
                let student = &mut records[index].student;
                let first_line = *roster_lines[index].get_or_insert(row.line);
                ensure!(
                    first_line == row.line || student.id == id,
                    "{location}: line {first_line} gives {label:?} another id"
                );
                if student.id != id {
                    student.aliases.push(std::mem::replace(&mut student.id, id.into()));
                }
                student.name = name.or(student.name.take());
                student.submitted_at = submitted_at.or(student.submitted_at);
            }
            ref indices => {
                bail!(
                    "{location}: {label:?} could be {}",
                    format_list(indices.iter().map(|&index| &records[index].student.id), 5)
                )
            }
        }
    }
    for (record, _) in records.iter_mut().zip(roster_lines).filter(|(_, line)| line.is_none()) {
        record.warnings.push("not on the roster".into());
    }
    let mut ids: HashSet<String> = records.iter().map(|record| record.student.id.clone()).collect();
    for student in
        unmatched_students.into_iter().filter(|student| is_whole_class && ids.insert(student.id.clone()))
    {
        let sources = Err("on the roster, but nothing was handed in".into());
        records.push(IntakeRecord::new(student, records[0].assignment.clone(), sources));
    }
    deduplicate_student_ids(records);
    tracing::debug!(path = %path.display(), row_count = sheet.rows.len(), "applied the roster");
    Ok(())
}
