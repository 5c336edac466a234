//! Queries on `results.json`.

use super::Json;
use std::collections::BTreeMap;
use std::path::Path;

pub struct Results {
    pub json: Json,
}

impl Results {
    #[track_caller]
    pub fn read_from(output_directory: &Path) -> Self {
        Self { json: Json::parse(&std::fs::read_to_string(output_directory.join("results.json")).unwrap()) }
    }

    pub fn get_rows(&self) -> &[Json] {
        self.json["submissions"].as_array().unwrap()
    }

    pub fn list_ids(&self) -> Vec<&str> {
        self.get_rows().iter().map(|row| row["id"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn get_row(&self, id: &str) -> &Json {
        let Some(row) = self.get_rows().iter().find(|row| row["id"] == id) else {
            panic!("no row with id {id:?} in {:?}", self.list_ids())
        };
        row
    }

    #[track_caller]
    pub fn get_score(&self, id: &str) -> f64 {
        let row = self.get_row(id);
        let Some(score) = row["score"].as_f64() else { panic!("no score in {row:#}") };
        score
    }

    /// [`summarize_grade`] of each row, by id.
    pub fn summarize_grades(&self) -> BTreeMap<&str, String> {
        self.list_ids().into_iter().zip(self.get_rows().iter().map(summarize_grade)).collect()
    }
}

/// The deterministic fields of `row`: its status and score, and the score and verdicts of each check.
pub fn summarize_grade(row: &Json) -> String {
    let format_check = |check: &Json| format!("; {} {} {}", check["name"], check["score"], check["verdicts"]);
    let checks: String = row["checks"].as_array().unwrap().iter().map(format_check).collect();
    format!("{} {}{checks}", row["status"], row["score"]).replace('"', "")
}

#[track_caller]
pub fn assert_all_scores_full(results: &Results) {
    let failed_rows: Vec<_> =
        results.get_rows().iter().filter(|row| row["score"] != 100.0).cloned().collect();
    assert!(failed_rows.is_empty(), "scores other than 100: {:#}", Json::Array(failed_rows));
}
