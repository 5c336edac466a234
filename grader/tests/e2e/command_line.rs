//! What every command shares: `--verbose`, and the exit codes of errors.

use crate::support::*;

#[test]
fn verbose_logs_each_step_to_stderr_and_no_secret() {
    let workspace = TestWorkspace::with_class(&[("s1", PYTHON_SAMPLE)]);
    let (seed, key) = ("918273645", "a-secret-scoreboard-key");
    workspace
        .write_file("grader.toml", format!("seed = {seed}\nscoreboard.key = '{key}'\n{MIN_CASES_SETTINGS}"));
    let output =
        workspace.run_grader("--all class --verbose").assert_output_lacks(seed).assert_output_lacks(key);
    assert!(output.stderr.contains("grader::pipeline") && !output.stdout.contains("grader::"));

    let quiet_output = workspace.run_grader("report").assert_output_lacks("grader::");
    for arguments in ["report --verbose", "--verbose report"] {
        let output = workspace.run_grader(arguments).assert_output_contains("opened stored results");
        assert_eq!(output.stdout, quiet_output.stdout);
    }
    for arguments in ["export --verbose sources", "export feedback --verbose"] {
        workspace.run_grader(arguments).assert_output_contains("opened stored results");
    }
}

#[test]
fn a_missing_or_wrong_kind_input_path_exits_with_2() {
    let workspace = TestWorkspace::with_class(&[("s1", PYTHON_SAMPLE)]);
    workspace.write_file("file", "");
    for (arguments, path) in [
        ("class --config absent.toml", "absent.toml"),
        ("class --config class", "class"),
        ("class --config file/grader.toml", "file/grader.toml"),
        ("class --out file", "file"),
        ("class --roster absent.csv", "absent.csv"),
        ("solve class", "class"),
        ("audit absent", "absent"),
    ] {
        workspace.try_run_grader(arguments).assert_exit_code(2).assert_output_contains(path);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_exits_with_4_and_leaves_no_partial_file() {
    for arguments in ["init output/grader.toml", "generate --count 1 --size 20 --out output"] {
        let workspace = TestWorkspace::new();
        let mut command = workspace.create_command(arguments);
        crate::processes::limit_file_size(&mut command, 100);
        CommandOutput::capture(command).assert_exit_code(4).assert_output_contains("failed to write output/");
        assert!(read_files(&workspace.resolve_path("output")).is_empty());
    }
}
