//! Reads the CSV file that Canvas exports for a group set.

use crate::gradebook::sheet::Sheet;
use crate::model::results::Student;
use crate::model::student_index::{get_platform_id, normalize_label};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::Path;

const COLUMNS: [&str; 2] = ["canvas_user_id", "group_name"];

#[derive(Default)]
pub struct CanvasGroups {
    group_names_by_user_id: HashMap<String, String>,
    user_ids_by_group_name: HashMap<String, Vec<String>>,
}

/// The characters of a group's name that every version of Canvas keeps in a file name.
fn reduce_group_name(name: &str) -> String {
    name.to_lowercase().replace(|character: char| !character.is_ascii_alphanumeric(), "")
}

impl CanvasGroups {
    pub fn read_file(path: &Path) -> Result<Self> {
        let expected_header = "the columns canvas_user_id and group_name, as Canvas exports a group set";
        let sheet = Sheet::read_file(path, expected_header, |row| {
            COLUMNS.iter().all(|title| row.find_column(&[title]).is_some())
        })?;
        let [user_column, group_column] = COLUMNS.map(|title| sheet.header.find_column(&[title]));
        let mut groups = Self::default();
        for row in &sheet.rows {
            sheet.check_width(row)?;
            let (user_id, group_name) =
                (row.get_id(user_column), normalize_label(row.get_cell(group_column)));
            if group_name.is_empty() {
                continue;
            }
            let location = sheet.format_location(row);
            ensure!(
                user_id.parse::<u64>().is_ok(),
                "{location}: canvas_user_id must be a number, not {user_id:?}"
            );
            match groups.group_names_by_user_id.insert(user_id.into(), group_name.clone()) {
                Some(other) => {
                    ensure!(
                        other == group_name,
                        "{location}: user {user_id} is in both {other:?} and {group_name:?}"
                    )
                }
                None => groups.user_ids_by_group_name.entry(group_name).or_default().push(user_id.into()),
            }
        }
        Ok(groups)
    }

    /// The user ids of the group that submitted as `student`. Canvas names a group's files for the group and one
    /// member's id, so both must agree: an individual's work, or another group set, matches no group.
    pub fn find_member_ids(&self, student: &Student) -> Option<&[String]> {
        let user_id = get_platform_id(student)?;
        let group_name = self.group_names_by_user_id.get(user_id)?;
        let owner = student.directory.strip_suffix(user_id)?;
        let member_ids = self.user_ids_by_group_name.get(group_name)?;
        (reduce_group_name(owner) == reduce_group_name(group_name)).then_some(member_ids)
    }
}
