//! A cached grade is reused if and only if its inputs are unchanged.

use crate::support::*;
use std::fs;

const CACHE_HIT_MESSAGE: &str = "from the cache";

#[test]
fn only_changed_submissions_are_regraded() {
    let workspace = TestWorkspace::with_class(&[
        ("s1", CORRECT_SAMPLE),
        ("s2", BLANK_SAMPLE),
        ("s3", "number-maze/right-node-objects"),
    ]);
    workspace.run_grader("class").assert_output_lacks(CACHE_HIT_MESSAGE);
    let first = workspace.read_results();
    workspace.run_grader("class").assert_output_contains("3 submissions unchanged");
    assert_eq!(workspace.read_results().json, first.json);

    workspace.write_files("class/s2", &load_sample("number-maze/right-dijkstra"));
    workspace.write_file("class/s3/Node.java", "a helper counts too");
    workspace.run_grader("class").assert_output_contains("1 submission unchanged");
    assert_eq!(["s1", "s2", "s3"].map(|id| workspace.read_results().get_score(id)), [100.0, 100.0, 0.0]);
}

#[test]
fn a_changed_seed_suite_or_setting_invalidates_the_cache() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("class --check no-path");
    for change in ["--seed 2", "--check long-paths", "--no-cache", "--no-sandbox"] {
        workspace
            .run_grader(&format!("class --check no-path {change}"))
            .assert_output_lacks(CACHE_HIT_MESSAGE);
    }
    workspace.run_grader("class --check no-path --jobs 3").assert_output_contains(CACHE_HIT_MESSAGE);
    workspace.write_file("grader.toml", format!("{FEW_CASES_SETTINGS}[limits]\ntime_factor = 2"));
    workspace.run_grader("class --check no-path").assert_output_lacks(CACHE_HIT_MESSAGE);
}

#[test]
fn a_changed_case_file_invalidates_the_cache() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.write_file("cases/a.dat", MAZE_DR);
    workspace.run_grader("class --cases cases");
    workspace.run_grader("class --cases cases").assert_output_contains(CACHE_HIT_MESSAGE);
    workspace.write_file("cases/a.dat", "2\n1 2\n1 0\n");
    workspace.run_grader("class --cases cases").assert_output_lacks(CACHE_HIT_MESSAGE);
}

#[cfg(target_os = "linux")]
#[test]
fn a_changed_grader_binary_invalidates_the_cache() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("class --check no-path");
    let mut rebuild = workspace.create_program_command("sh".as_ref(), "");
    rebuild.args(["-c", r#"cp "$0" rebuilt && echo >> rebuilt"#, GRADER_BINARY]);
    CommandOutput::capture(rebuild).assert_exit_code(0);
    CommandOutput::capture(
        workspace.create_program_command(&workspace.resolve_path("rebuilt"), "class --check no-path"),
    )
    .assert_exit_code(0)
    .assert_output_lacks(CACHE_HIT_MESSAGE);
}

#[test]
fn a_corrupt_entry_is_a_cache_miss() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("class --check no-path");
    for entry in fs::read_dir(workspace.resolve_path("grader-report/.grader/cache")).unwrap() {
        fs::write(entry.unwrap().path(), "{\"status\": \"gra").unwrap();
    }
    workspace.run_grader("class --check no-path").assert_output_lacks(CACHE_HIT_MESSAGE);
    assert_eq!(workspace.read_results().get_score("s1"), 100.0);
}

#[test]
fn a_cache_included_in_a_submission_is_ignored() {
    let workspace = TestWorkspace::new();
    workspace.write_files("at-home", &load_sample(CORRECT_SAMPLE));
    let run_in_directory =
        |directory: &str| workspace.try_run_grader_in(directory, "--check no-path").assert_exit_code(0);
    run_in_directory("at-home");
    workspace.write_files("handed-in", &read_files(&workspace.resolve_path("at-home")));
    run_in_directory("handed-in").assert_output_lacks(CACHE_HIT_MESSAGE);
    run_in_directory("at-home").assert_output_contains(CACHE_HIT_MESSAGE);
}
