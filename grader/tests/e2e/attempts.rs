//! `--id`, `grader attempts`, and recovery of attempts after `results.json` is lost.

use crate::support::*;
use std::fs;

const RESULTS_PATH: &str = "grader-report/results.json";

/// A graded Canvas class in which 101 has 100 and 102 has 0, with a correct solver in `mailed/`.
fn grade_class() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", format!("late_percent = 10\n{MIN_CASES_SETTINGS}"));
    workspace.write_files("class", &prefix_paths("correct_101_9001_", load_sample(PYTHON_SAMPLE)));
    workspace.write_file("class/invalid_102_9002_number_maze.py", SYNTAX_ERROR);
    workspace.write_files("mailed", &load_sample(PYTHON_SAMPLE));
    workspace.run_grader("--all class");
    workspace
}

#[track_caller]
fn get_final_score(workspace: &TestWorkspace, id: &str) -> f64 {
    workspace.read_results().get_row(id)["final_score"].as_f64().unwrap()
}

#[test]
fn a_withdrawal_restores_the_score_and_lateness_survives_a_regrade_and_can_be_undone() {
    let workspace = grade_class();
    let page = workspace.read_file("grader-report/students/correct_101-number-maze.html");
    workspace.write_file("other/number_maze.py", SYNTAX_ERROR);
    workspace.run_grader("--all other --id 101 --late");
    workspace.run_grader("attempts 101").assert_output_contains("late, counts");
    workspace
        .run_grader("attempts 101 --withdraw 2")
        .assert_output_contains("0.0 → 100.0")
        .assert_output_contains("late, withdrawn");
    assert_eq!(workspace.read_file("grader-report/students/correct_101-number-maze.html"), page);
    workspace.run_grader("--all class");
    assert_eq!(get_final_score(&workspace, "correct_101"), 100.0);
    workspace.run_grader("attempts 101 --restore 2").assert_output_contains("100.0 → 0.0");
    assert_eq!(workspace.read_results().get_row("correct_101")["late"], true);
    for (arguments, message) in [
        ("101 --use 3", "no attempt 3"),
        ("101 --restore 1", "not withdrawn"),
        ("101 --use 1 --withdraw 2", "cannot be used with"),
        ("corect", "near matches: correct_101"),
    ] {
        workspace
            .try_run_grader(&format!("attempts {arguments}"))
            .assert_exit_code(2)
            .assert_output_contains(message);
    }
}

#[test]
fn lateness_belongs_to_an_attempt_and_a_chosen_attempt_survives_a_changed_download() {
    let workspace = grade_class();
    workspace.run_grader("--all mailed --id 102 --late");
    workspace.run_grader("--all mailed --id 102");
    assert_eq!(get_final_score(&workspace, "invalid_102"), 90.0);
    workspace
        .write_file("mailed/number_maze.py", workspace.read_file("mailed/number_maze.py") + "# punctual\n");
    workspace.run_grader("--all mailed --id 102");
    assert_eq!(get_final_score(&workspace, "invalid_102"), 100.0);

    workspace.run_grader("attempts 102 --use 1").assert_output_contains("100.0 → 0.0");
    workspace.write_files("class", &prefix_paths("invalid_102_9002_", load_sample(PYTHON_SAMPLE)));
    workspace.write_file(
        "class/invalid_102_9002_number_maze.py",
        workspace.read_file("mailed/number_maze.py") + "# revised\n",
    );
    workspace.run_grader("--all class --seed 5");
    let results = workspace.read_results();
    let row = results.get_row("invalid_102");
    assert_eq!((&row["score"], &row["has_newer_download"]), (&0.0.into(), &true.into()));
    assert_eq!(row["run"], results.get_row("correct_101")["run"]);
    workspace.run_grader("attempts 102 --use 4").assert_output_contains("0.0 → 100.0");
    workspace.read_results().get_row("invalid_102").assert_key_omitted("has_newer_download");
}

#[test]
fn an_unknown_id_needs_new_and_a_student_added_by_mistake_can_be_removed() {
    let workspace = grade_class();
    let before = workspace.read_file(RESULTS_PATH);
    for id in ["1020", "120", "invalid_12", "INVALD"] {
        workspace
            .try_run_grader(&format!("--all mailed --id {id}"))
            .assert_exit_code(2)
            .assert_output_contains("invalid_102")
            .assert_output_contains("--new");
    }
    workspace
        .try_run_grader("--all mailed --id 102 --new")
        .assert_exit_code(2)
        .assert_output_contains("omit --new");
    assert_eq!(workspace.read_file(RESULTS_PATH), before);

    workspace.run_grader("--all mailed --id 1020 --new").assert_output_contains("1020: new, 100.0");
    workspace.run_grader("attempts 1020 --withdraw 1").assert_output_contains("1020: gone");
    workspace.run_grader("--all class");
    workspace.run_grader("export feedback").assert_output_contains("2 pages");
    assert!(!workspace.read_file("grader-report/scores.csv").contains("1020"));
    assert_eq!(read_files(&workspace.resolve_path("grader-report/students")).len(), 2);
    workspace.run_grader("attempts 1020 --restore 1").assert_output_contains("1020: new, 100.0");

    workspace.run_grader("attempts 102 --withdraw 1");
    workspace.run_grader("--all class");
    assert_eq!(workspace.read_results().list_ids(), ["1020", "correct_101"]);
}

#[test]
fn a_deleted_or_corrupt_results_file_is_restored() {
    let workspace = grade_class();
    workspace.run_grader("--all mailed --id 102 --late");
    let expected = workspace.read_file(RESULTS_PATH);
    for corrupt_text in [&expected[..500], "", "{}", "{\"schema\": 2}"] {
        workspace.write_file(RESULTS_PATH, corrupt_text);
        workspace.run_grader("report").assert_output_contains("restored");
        assert_eq!(workspace.read_file(RESULTS_PATH), expected);
    }
    fs::remove_file(workspace.resolve_path(RESULTS_PATH)).unwrap();
    workspace.run_grader("--all class").assert_output_contains("restored");
    // A grading appends to `score_history`, which is the last key.
    let actual = workspace.read_file(RESULTS_PATH);
    assert_eq!(actual.split("score_history").next(), expected.split("score_history").next());
    workspace.write_file(RESULTS_PATH, "{\"schema\": 3}");
    workspace.try_run_grader("report").assert_exit_code(2).assert_output_contains("newer grader");
}

#[test]
fn truncated_sources_are_restored_or_rejected_with_recovery_steps() {
    let workspace = grade_class();
    workspace
        .write_file("mailed/number_maze.py", workspace.read_file("mailed/number_maze.py") + "# only copy\n");
    workspace.run_grader("--all mailed --id 102");
    let sources = read_files(&workspace.resolve_path("grader-report/.grader/sources"));
    for (name, bytes) in &sources {
        workspace.write_file(&format!("grader-report/.grader/sources/{name}"), &bytes[..20]);
    }
    workspace
        .try_run_grader("export sources")
        .assert_exit_code(2)
        .assert_output_contains("grade the same files again");
    workspace
        .try_run_grader("--all class")
        .assert_exit_code(2)
        .assert_output_contains("attempt 2 of invalid_102")
        .assert_output_contains("--id");
    workspace.run_grader("--all mailed --id 102");
    workspace.run_grader("--all class");
    assert!(read_files(&workspace.resolve_path("grader-report/.grader/sources")) == sources);
}

#[test]
fn a_late_percent_set_after_grading_is_applied_and_stored() {
    let workspace = grade_class();
    workspace.run_grader("--all mailed --id 102 --late");
    workspace.write_file("sheet.csv", "Student,ID,Maze (55)\nPoints Possible,,100\nA,101,\nB,102,\n");
    for (command, percent) in [("report", 20), ("gradebook sheet.csv", 30), ("export feedback", 40)] {
        workspace.write_file("grader.toml", format!("late_percent = {percent}\n{MIN_CASES_SETTINGS}"));
        workspace.run_grader(command);
        assert_eq!(get_final_score(&workspace, "invalid_102"), f64::from(100 - percent));
    }
    workspace.run_grader("--all mailed --id 102");
    fs::remove_file(workspace.resolve_path("grader.toml")).unwrap();
    for command in ["report", "export feedback", "gradebook sheet.csv"] {
        workspace.run_grader(command).assert_output_contains("stored value, 40");
    }
    assert!(workspace.read_file("sheet-filled.csv").ends_with("A,101,100.00\nB,102,60.00\n"));

    workspace.write_file("mailed/grader.toml", "late_percent = 0");
    workspace
        .try_run_grader_in("mailed", "report ../grader-report")
        .assert_exit_code(2)
        .assert_output_contains("--config");
    workspace.run_grader("report --config mailed/grader.toml").assert_output_contains("60.0 → 100.0");
}
