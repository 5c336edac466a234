//! `grader audit`.

use crate::support::*;

#[test]
fn true_expectations_pass_on_each_seed() {
    let workspace = TestWorkspace::with_class(&[
        ("right", CORRECT_SAMPLE),
        ("wrong", WRONG_SAMPLE),
        ("broken", UNCOMPILABLE_SAMPLE),
    ]);
    workspace.write_file("class/right/expect.toml", "score = 100");
    workspace.write_file("class/wrong/expect.toml", "fails = ['up-or-left']\nverdicts = ['missed-path']");
    workspace.write_file("class/broken/expect.toml", "status = 'compile-error'");
    workspace.run_grader("audit class --seeds 2").assert_output_contains("6 as expected, 0 not");
}

#[test]
fn each_kind_of_false_expectation_fails() {
    let workspace = TestWorkspace::with_class(&[]);
    let false_expectations = [
        (WRONG_SAMPLE, "score = 100"),
        (CORRECT_SAMPLE, ""),
        (WRONG_SAMPLE, "at_most = 1"),
        (WRONG_SAMPLE, "fails = ['compiles']"),
        (WRONG_SAMPLE, "fails = ['up-or-left']\nverdicts = ['time-limit']"),
        (WRONG_SAMPLE, "may_fail = []"),
        (UNCOMPILABLE_SAMPLE, ""),
    ];
    for (index, (name, expectation)) in false_expectations.iter().enumerate() {
        workspace.write_files(&format!("samples/{index}"), &load_sample(name));
        workspace.write_file(&format!("samples/{index}/expect.toml"), expectation);
    }
    workspace
        .try_run_grader("audit samples")
        .assert_exit_code(1)
        .assert_output_contains("0 as expected, 7 not");
}

#[test]
fn a_misspelt_expectation_is_an_error() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.write_file("class/s1/expect.toml", "scroe = 100");
    workspace
        .try_run_grader("audit class")
        .assert_exit_code(2)
        .assert_output_contains("expect.toml")
        .assert_output_contains("scroe");
}

#[test]
fn a_directory_with_no_samples_does_not_pass() {
    TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)])
        .try_run_grader("audit class")
        .assert_exit_code(2)
        .assert_output_contains("expect.toml");
}
