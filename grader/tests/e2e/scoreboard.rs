//! The scoreboard's history across runs.

use crate::support::*;

const PAGE_PATH: &str = "grader-report/public/index.html";

#[test]
fn the_history_follows_each_full_run_and_names_nobody() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", format!("[scoreboard]\nrank_by_time = true\n{MIN_CASES_SETTINGS}"));
    workspace.write_submission("login-improves", &[(PYTHON_FILE, SYNTAX_ERROR)]);
    workspace.write_submission("login-stalls", &[(PYTHON_FILE, SYNTAX_ERROR)]);
    workspace.write_submission("login-missing", &[("notes.txt", "")]);
    workspace.write_files("class/login-ungraded", &load_sample(CORRECT_SAMPLE));
    workspace.run_without_java("--all --class class").assert_exit_code(3);
    let page = workspace.read_file(PAGE_PATH);
    assert!(page.contains("Updated ") && !page.contains("over time"), "{page}");

    workspace.write_files("class/login-improves", &load_sample(PYTHON_SAMPLE));
    workspace.run_without_java("--all --class class").assert_exit_code(3);
    workspace.run_without_java("--class class");
    workspace.run_grader("report");
    let results = workspace.read_results();
    assert_eq!(results.json["score_history"]["number-maze"].as_array().unwrap().len(), 2);
    let page = workspace.read_file(PAGE_PATH);
    for expected in [
        "Mean from 0 to 50",
        r#"aria-label="from 0 to 100"><path d="M0 100h0L1000 0"/>"#,
        r#"aria-label="from 0 to 0""#,
        "1 with nothing to grade",
        "1 not graded yet",
        "full scores by solving time",
    ] {
        assert!(page.contains(expected), "expected {expected:?} in {page}");
    }
    assert!(!page.contains("login-"));

    workspace.run_grader("attempts login-improves --withdraw 2");
    assert!(!workspace.read_file(PAGE_PATH).contains("to 100"));
}
