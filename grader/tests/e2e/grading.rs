//! `grader` and `grader --all`: scores, and exit codes.

use crate::support::*;

#[test]
fn a_single_correct_file_scores_100_on_at_least_3000_cases() {
    let workspace = TestWorkspace::new();
    workspace.write_files(".", &load_sample(CORRECT_SAMPLE));
    let run = workspace.run_grader("--all").assert_output_lacks("partial");
    assert_eq!(run.get_last_line(), "Your score: 100.0 out of 100.0");
    let results = workspace.read_results();
    let checks = results.get_rows()[0]["checks"].as_array().unwrap();
    assert!(checks.iter().map(|check| check["passed"].as_u64().unwrap()).sum::<u64>() >= 3000);
}

#[test]
fn the_quick_suite_reports_that_its_score_is_partial() {
    let workspace = TestWorkspace::new();
    workspace.write_files(".", &load_sample(CORRECT_SAMPLE));
    let run = workspace
        .run_grader("NumberMaze.java")
        .assert_output_contains("partial")
        .assert_output_contains("grader --all");
    assert_eq!(run.get_last_line(), "Your score: 100.0 out of 100.0");
}

#[test]
fn a_blank_starter_earns_only_the_points_for_compiling() {
    let workspace = TestWorkspace::with_class(&[("s1", BLANK_SAMPLE)]);
    workspace.run_grader("--all class --check compiles,no-path");
    let results = workspace.read_results();
    let checks = &results.get_row("s1")["checks"];
    assert_eq!(checks[0]["score"], checks[0]["max_score"]);
    assert_eq!(checks[1]["score"], 0.0);
}

#[test]
fn the_number_of_jobs_changes_no_score_even_with_static_state() {
    let workspace = TestWorkspace::with_class(&[
        ("s1", CORRECT_SAMPLE),
        ("s2", WRONG_SAMPLE),
        ("s3", "number-maze/stale-static-state"),
        ("s4", "number-maze/crashes-on-no-path"),
        ("s5", "number-maze/depth-first"),
    ]);
    workspace.run_grader("--all class --jobs 1 --out one");
    workspace.run_grader("--all class --jobs 8 --out eight");
    assert_eq!(
        workspace.read_results_in("one").summarize_grades(),
        workspace.read_results_in("eight").summarize_grades()
    );
}

#[test]
fn scores_csv_has_a_row_for_each_student_and_a_column_for_each_check() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", UNCOMPILABLE_SAMPLE)]);
    workspace.write_file("class/s3/essay.pdf", "%PDF");
    workspace.run_grader("--all class");
    let mut sheet = csv::Reader::from_path(workspace.resolve_path("grader-report/scores.csv")).unwrap();
    let header = sheet.headers().unwrap().clone();
    let rows: Vec<_> = sheet.records().map(Result::unwrap).collect();
    let parse_column = |title: &str| -> Vec<Option<f64>> {
        let index = header.iter().position(|cell| cell == title).unwrap();
        rows.iter().map(|row| row[index].parse().ok()).collect()
    };
    assert_eq!(parse_column("score"), [Some(100.0), Some(0.0), None]);
    for check in workspace.read_results().get_row("s1")["checks"].as_array().unwrap() {
        assert_eq!(parse_column(check["name"].as_str().unwrap())[0], check["max_score"].as_f64());
    }
}

#[test]
fn min_score_exits_with_1_only_below_the_threshold() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", WRONG_SAMPLE)]);
    workspace.run_grader("class");
    let min_score = workspace.read_results().get_score("s2");
    workspace.run_grader(&format!("class --min-score {min_score}"));
    workspace.try_run_grader(&format!("class --min-score {}", min_score + 0.01)).assert_exit_code(1);
}

#[test]
fn without_a_jdk_java_is_not_graded_and_gets_no_zero() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace
        .run_without_toolchains("--all class")
        .assert_exit_code(3)
        .assert_output_contains("install a JDK");
    let results = workspace.read_results();
    assert_eq!(results.get_row("s1")["status"], "not-graded");
    assert!(results.get_row("s1")["score"].is_null());

    workspace.run_grader("--all class");
    assert_eq!(workspace.read_results().get_score("s1"), 100.0);
}

#[test]
fn a_nonexistent_path_reports_the_expected_files() {
    let workspace = TestWorkspace::new();
    workspace
        .try_run_grader("--all nowhere")
        .assert_exit_code(2)
        .assert_output_contains("nowhere")
        .assert_output_contains("does not exist")
        .assert_output_contains("NumberMaze.java");
    assert!(!workspace.resolve_path("grader-report").exists());
}

#[test]
fn a_directory_without_sources_reports_the_expected_and_actual_files() {
    let workspace = TestWorkspace::new();
    workspace
        .try_run_grader("--all")
        .assert_exit_code(2)
        .assert_output_contains("nothing to grade")
        .assert_output_contains("NumberMaze.java");
    workspace.write_file("essay.pdf", "%PDF");
    workspace
        .try_run_grader("--all")
        .assert_exit_code(2)
        .assert_output_contains("NumberMaze.java")
        .assert_output_contains("essay.pdf");
}

#[test]
fn an_unknown_check_is_rejected_with_the_known_ones() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace
        .try_run_grader("class --check nopath")
        .assert_exit_code(2)
        .assert_output_contains("nopath")
        .assert_output_contains("no-path");
}
