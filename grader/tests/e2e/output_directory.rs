//! Runs merge into the output directory, and never modify untracked files.

use crate::support::*;

#[test]
fn an_untracked_file_with_a_report_name_is_never_overwritten() {
    for name in ["results.json", "scores.csv"] {
        let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
        workspace.write_file(&format!("mine/{name}"), "{\"mine\": true}");
        workspace.try_run_grader("--all class --out mine").assert_exit_code(2).assert_output_contains(name);
        assert_eq!(workspace.read_file(&format!("mine/{name}")), "{\"mine\": true}");
    }
}

#[test]
fn stale_cases_are_removed_but_untracked_and_edited_files_are_preserved() {
    let workspace = TestWorkspace::with_class(&[("s2", WRONG_SAMPLE)]);
    workspace.run_grader("--all class");
    let edited = read_files(&workspace.resolve_path("grader-report/cases")).into_keys().next().unwrap();
    let user_files =
        ["notes.txt", "cases/maze-0000000000.dat", "students/mine.html", &format!("cases/{edited}")];
    user_files.iter().for_each(|name| workspace.write_file(&format!("grader-report/{name}"), "mine"));
    workspace.write_file("grader-report/scores.csv", "an evening of edits");

    workspace.write_files("class/s2", &load_sample(CORRECT_SAMPLE));
    workspace.run_grader("--all class").assert_output_contains("scores.csv");
    let files = read_files(&workspace.resolve_path("grader-report"));
    user_files.iter().for_each(|name| assert_eq!(files[*name], b"mine"));
    assert_eq!(files.keys().filter(|name| name.starts_with("cases/")).count(), 2);
    assert!(files.values().any(|bytes| bytes == b"an evening of edits"));
}

#[cfg(unix)]
#[test]
fn a_symlink_in_the_output_directory_is_not_followed() {
    let workspace = TestWorkspace::with_class(&[("s2", WRONG_SAMPLE)]);
    workspace.write_file("elsewhere/keep.txt", "mine");
    workspace.write_file("grader-report/notes.txt", "");
    std::os::unix::fs::symlink(
        workspace.resolve_path("elsewhere"),
        workspace.resolve_path("grader-report/cases"),
    )
    .unwrap();
    workspace.try_run_grader("class --check up-or-left").assert_exit_code(2).assert_output_contains("cases");
    assert_eq!(read_files(&workspace.resolve_path("elsewhere")), create_file_map("keep.txt", "mine"));
}

#[test]
fn a_late_submission_adds_to_the_class_and_prints_what_changed() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", UNCOMPILABLE_SAMPLE)]);
    workspace.run_grader("--all class");
    let before = workspace.read_results();
    workspace.write_files("late/s3", &load_sample("number-maze/right-dijkstra"));
    workspace.run_grader("--all late/s3").assert_output_contains("s3: new, 100.0");
    let after = workspace.read_results();
    assert_eq!(after.list_ids(), ["s1", "s2", "s3"]);
    assert_eq!(after.get_rows()[..2], *before.get_rows());
    assert_eq!(workspace.read_file("grader-report/scores.csv").lines().count(), 4);
}

#[test]
fn a_quick_or_partial_run_never_replaces_a_full_result() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("--all class");
    let read_full_results =
        || ["results.json", "scores.csv"].map(|name| workspace.read_file(&format!("grader-report/{name}")));
    let before = read_full_results();
    workspace.write_files("class/s1", &load_sample(UNCOMPILABLE_SAMPLE));
    workspace.write_file("cases/a.dat", MAZE_DR);
    for arguments in ["class", "class/s1 --id s1", "--all class --check no-path", "--all class --cases cases"]
    {
        workspace.run_grader(arguments).assert_output_contains("partial");
        assert_eq!(read_full_results(), before, "{arguments}");
    }
}

#[test]
fn a_run_that_cannot_grade_keeps_the_earlier_score() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("--all class");
    workspace.run_without_java("--all class").assert_exit_code(3);
    assert_eq!(workspace.read_results().get_score("s1"), 100.0);
}
