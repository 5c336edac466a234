//! Reads late flags from the `scores.csv` that Classroom 50 writes beside its clones.
//!
//! Its `datetime` is a commit date, which a student can set, so it is never used as a submission time.

use super::budget::Budget;
use super::student_files::StudentFiles;
use super::top_level::{find_most_common, split_at_hyphens};
use super::tree::Node;
use std::collections::HashMap;

const SCORES_FILE_NAME: &str = "scores.csv";

/// The late flag of each lower-case username's first row, which is their latest submission.
/// `None` if `text` is another kind of sheet.
fn parse_scores(text: &str, delimiter: u8) -> Option<HashMap<String, bool>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let find_column = |record: &csv::StringRecord, title: &str| {
        record.iter().position(|cell| cell.replace(' ', "_").eq_ignore_ascii_case(title))
    };
    let header = records.find(|record| find_column(record, "submission_tag").is_some())?;
    let [username_column, late_column] = ["username", "late"].map(|title| find_column(&header, title));
    let mut rows = HashMap::new();
    for record in records {
        let get_cell =
            |column: Option<usize>| column.and_then(|column| record.get(column)).unwrap_or_default();
        rows.entry(get_cell(username_column).to_lowercase())
            .or_insert(get_cell(late_column).eq_ignore_ascii_case("true"));
    }
    Some(rows)
}

/// Sets `late` of each of `students` whose clone has a row in the top-level `scores.csv` of `nodes`.
pub fn apply_scores_file(nodes: &[Node], students: &mut [StudentFiles]) {
    let Some(file) = nodes.iter().find(|node| node.path == [SCORES_FILE_NAME]) else { return };
    let bytes = Budget::new().read_large_file(file).unwrap_or_else(|error| {
        tracing::warn!("cannot read {SCORES_FILE_NAME}, so no late flag is known: {error}");
        Vec::new()
    });
    let text = generators::encoding::decode_text(&bytes);
    let Some(rows) = b",;\t".iter().find_map(|&delimiter| parse_scores(&text, delimiter)) else { return };
    // One login may end in another, so all must follow the same `<classroom>-<assignment>-`.
    let clone_names: Vec<String> = students.iter().map(|files| files.student.id.to_lowercase()).collect();
    let prefixes = clone_names
        .iter()
        .filter_map(|name| split_at_hyphens(name).find(|(_, login)| rows.contains_key(*login)));
    let Some(prefix) = find_most_common(prefixes.map(|(prefix, _)| prefix)) else { return };
    for (files, clone_name) in students.iter_mut().zip(&clone_names) {
        files.student.late = clone_name.strip_prefix(prefix).and_then(|login| rows.get(login)) == Some(&true);
    }
}
