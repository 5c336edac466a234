//! Snapshots of the terminal output.

use crate::support::*;

fn assert_output_snapshot(name: &str, run: CommandOutput) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, run.get_combined_output());
    });
}

fn run_quick_suite(name: &str) -> CommandOutput {
    let workspace = TestWorkspace::new();
    workspace.write_files(".", &load_sample(name));
    workspace.run_grader("")
}

#[test]
fn a_correct_submission_prints_every_check_as_passed() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    assert_output_snapshot("right", workspace.run_grader("--all class/s1"));
}

#[test]
fn a_wrong_submission_prints_its_smallest_failing_maze() {
    assert_output_snapshot("wrong", run_quick_suite(WRONG_SAMPLE));
}

#[test]
fn a_compile_error_shows_the_students_own_file_and_line() {
    assert_output_snapshot(
        "compile-error",
        run_quick_suite(UNCOMPILABLE_SAMPLE).assert_output_contains("NumberMaze.java:23"),
    );
}

#[test]
fn a_changed_signature_prints_the_expected_signature() {
    assert_output_snapshot("changed-signature", run_quick_suite("number-maze/changed-signature"));
}

#[test]
fn a_class_is_printed_as_a_table() {
    let workspace = TestWorkspace::with_class(&[
        ("s1", CORRECT_SAMPLE),
        ("s2", WRONG_SAMPLE),
        ("s3", UNCOMPILABLE_SAMPLE),
        ("s4", BLANK_SAMPLE),
    ]);
    workspace.write_file("class/s5/essay.pdf", "%PDF");
    assert_output_snapshot("class", workspace.run_grader("--all class --seed 1"));
}

#[test]
fn solve_draws_the_route() {
    let workspace = TestWorkspace::new();
    workspace.write_file("maze.dat", "3\n2 1 2\n1 1 1\n1 1 0\n");
    assert_output_snapshot("solve", workspace.run_grader("solve maze.dat"));
}

#[test]
fn replay_draws_the_case_and_gives_the_verdict() {
    let workspace = TestWorkspace::new();
    workspace.write_files(".", &load_sample(WRONG_SAMPLE));
    workspace.write_file("maze.dat", MAZE_DURD);
    assert_output_snapshot("replay", workspace.run_grader("replay maze.dat"));
}
