//! `.dat` files: `solve`, `generate` and `--cases`.

use crate::support::*;
use std::fs;

fn solve_for_cost(workspace: &TestWorkspace, file: &str) -> Json {
    Json::parse(&workspace.run_grader(&format!("solve {file} --json")).stdout)["cost"].clone()
}

#[test]
fn a_maze_is_parsed_in_every_text_format() {
    let workspace = TestWorkspace::new();
    for text in [
        "3\n2 1 2\n1 1 1\n1 1 0\n",
        "\u{feff}3\r\n2 1 2\r\n1 1 1\r\n1 1 0",
        "# a comment\n3\n\n2\t1\t2\n\n1,1,1\n1, 1, 0\n",
        "3\n2\n1\n2\n1\n1\n1\n1\n1\n0\n",
        "2 1 2\n1 1 1\n1 1 X\n",
    ] {
        workspace.write_file("maze.dat", text);
        assert_eq!(solve_for_cost(&workspace, "maze.dat"), 2, "{text:?}");
    }
}

#[test]
fn a_maze_with_no_path_has_a_null_cost() {
    let workspace = TestWorkspace::new();
    workspace.write_file("maze.dat", "2\n5 1\n1 0\n");
    assert!(solve_for_cost(&workspace, "maze.dat").is_null());
}

#[test]
fn a_malformed_file_gets_its_name_line_and_cause() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.write_file("cases/good.dat", MAZE_DR);
    workspace.write_file("cases/bad.dat", "# by hand\n3\n2 1 2\n1 one 1\n1 1 0\n");
    for arguments in ["solve cases/bad.dat", "--all class --cases cases"] {
        workspace
            .try_run_grader(arguments)
            .assert_exit_code(2)
            .assert_output_contains("bad.dat: line 4: \"one\"");
    }
}

#[test]
fn the_committed_fixtures_are_reproduced_byte_for_byte() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("generate");
    assert!(
        read_files(&workspace.resolve_path("testdata/fixtures"))
            == read_files(&get_testdata_path("fixtures"))
    );
}

#[test]
fn verify_reports_changed_and_missing_fixtures_and_modifies_nothing() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("generate --out made");
    workspace.run_grader("generate --out made --verify");
    workspace.write_file("made/number-maze/tiny-1.dat", "1\n7\n");
    fs::remove_file(workspace.resolve_path("made/number-maze/snake-4.dat")).unwrap();
    let before = read_files(&workspace.resolve_path("made"));
    workspace
        .try_run_grader("generate --out made --verify")
        .assert_exit_code(1)
        .assert_output_contains("tiny-1.dat")
        .assert_output_contains("snake-4.dat");
    assert!(read_files(&workspace.resolve_path("made")) == before);
}

#[test]
fn the_java_format_holds_the_same_mazes_as_text() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("generate --family up-and-left --count 3 --seed 7 --out text");
    workspace.run_grader("generate --family up-and-left --count 3 --seed 7 --out java --format java");
    for name in (0..3).map(|index| format!("up-and-left-{index}.dat")) {
        assert!(fs::read(workspace.resolve_path("java").join(&name)).unwrap().starts_with(&[0xac, 0xed]));
        assert_eq!(
            workspace.run_grader(&format!("solve java/{name}")).stdout,
            workspace.run_grader(&format!("solve text/{name}")).stdout
        );
    }
}

#[test]
fn generate_prints_the_command_that_grades_on_its_files() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", BLANK_SAMPLE)]);
    let generated = workspace.run_grader("generate --family up-and-left --count 12 --out mine");
    let arguments = generated.get_last_line().trim().strip_prefix("grader ").unwrap();
    workspace.run_grader(&format!("{arguments} class")).assert_output_contains("partial");
    let results = workspace.read_results();
    assert_eq!(results.get_score("s1"), 100.0);
    assert_json_contains(&summarize_grade(results.get_row("s2")).into(), "missed-path:12");
}

#[test]
fn custom_cases_are_never_written_to_the_fixtures_directory() {
    let workspace = TestWorkspace::new();
    workspace.try_run_grader("generate --seed 5").assert_exit_code(2).assert_output_contains("--out");
    assert!(!workspace.resolve_path("testdata").exists());
}

#[test]
fn generate_keeps_a_file_that_it_did_not_write() {
    let workspace = TestWorkspace::new();
    workspace.write_file("mine/snake-0.dat", "by hand");
    workspace
        .try_run_grader("generate --family snake --out mine")
        .assert_exit_code(2)
        .assert_output_contains("snake-0.dat");
    assert_eq!(workspace.read_file("mine/snake-0.dat"), "by hand");
}

#[test]
fn a_saved_failing_case_fails_again() {
    let workspace = TestWorkspace::with_class(&[("s2", WRONG_SAMPLE)]);
    workspace.run_grader("class --check up-or-left");
    workspace.run_grader("class --cases grader-report/cases --out again");
    let results = workspace.read_results_in("again");
    let case_files_check = results.get_row("s2")["checks"].as_array().unwrap().last().unwrap();
    assert_ne!(case_files_check["cases"], 0);
    assert_eq!(case_files_check["passed"], 0);
}
