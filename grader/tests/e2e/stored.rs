//! Files stored by earlier releases load without data loss. The fixtures are never regenerated.

use crate::support::*;

#[test]
fn results_cases_and_settings_of_schema_1_load_without_loss() {
    let (workspace, stored) = (TestWorkspace::new(), read_files(&get_testdata_path("stored/schema-1")));
    workspace.write_file("grader-report/results.json", &stored["results.json"]);
    let mut expected = workspace.read_results().json;
    expected["schema"] = 2.into();
    workspace.run_grader("report").assert_output_contains("No mark changed");
    assert_contains(&workspace.read_results().json, &expected);

    // `report` has written the cases that are embedded in the results.
    assert_eq!(read_files(&workspace.resolve_path("grader-report/cases")).len(), 4);
    for name in read_files(&workspace.resolve_path("grader-report/cases")).keys() {
        workspace.run_grader(&format!("show grader-report/cases/{name}"));
    }

    workspace.write_file("grader.toml", &stored["grader.toml"]);
    workspace.write_file("desert.dat", "sde");
    workspace.run_grader("solve desert.dat").assert_output_contains("distance 5");
}

/// Student 102 has a download that scored 100, a late resubmission that scored 0, and an ungraded newer download.
#[test]
fn attempts_the_seed_and_the_late_rule_of_schema_1_are_migrated() {
    let (workspace, stored) = (TestWorkspace::new(), get_testdata_path("stored/schema-1-attempts"));
    workspace.write_files("grader-report", &read_files(&stored.join("output")));
    workspace.run_grader("report").assert_output_contains("No mark changed");
    let results = workspace.read_results();
    assert_eq!((&results.json["class_seed"], &results.json["late_percent"]), (&1.into(), &10.0.into()));
    let row = results.get_row("resubmitted_102");
    assert_eq!(row["has_newer_download"], true);
    row.assert_key_omitted("doubts");

    workspace.run_grader("attempts 102").assert_output_contains("late, counts");
    workspace.run_grader("attempts 102 --use 1").assert_output_contains("0.0 → 90.0");
    workspace.write_file("grader.toml", std::fs::read(stored.join("grader.toml")).unwrap());
    workspace.write_file("class/punctual_101_9001_number_maze.py", SYNTAX_ERROR);
    workspace.run_grader("--all class");
    let results = workspace.read_results();
    let row = results.get_row("resubmitted_102");
    assert_eq!((&row["language"], &row["score"]), (&"python".into(), &100.0.into()));
    assert!(results.json["runs"].as_array().unwrap().iter().all(|run| run["seed"] == 1));
}

/// Asserts that `actual` has every value of `expected`, at the same path.
#[track_caller]
fn assert_contains(actual: &Json, expected: &Json) {
    match expected {
        Json::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_contains(&actual[key.as_str()], field))
        }
        Json::Array(items) => {
            assert_eq!(actual.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(index, item)| assert_contains(&actual[index], item));
        }
        Json::Scalar(_) => assert_eq!(actual, expected),
    }
}
