//! The derived seed of a class, and settings files inside a submission.

use crate::support::*;
use std::fs;

fn create_class() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", MIN_CASES_SETTINGS);
    for id in ["s1", "s2", "s3"] {
        workspace.write_file(&format!("class/{id}/number_maze.py"), format!("{SYNTAX_ERROR}# {id}"));
    }
    workspace
}

/// The seed on which every row in `directory` was graded.
#[track_caller]
fn get_seed(workspace: &TestWorkspace, directory: &str) -> u64 {
    let results = workspace.read_results_in(directory);
    let runs = results.json["runs"].as_array().unwrap();
    let is_used = |run: &&Json| results.get_rows().iter().any(|row| row["run"] == run["id"]);
    let mut seeds: Vec<u64> = runs.iter().filter(is_used).map(|run| run["seed"].as_u64().unwrap()).collect();
    seeds.dedup();
    assert_eq!(seeds.len(), 1);
    seeds[0]
}

#[test]
fn a_class_gets_a_derived_seed_that_its_output_directory_keeps() {
    let workspace = create_class();
    workspace.run_grader("--all class/s1 --out whole");
    assert_eq!(get_seed(&workspace, "whole"), 1);
    workspace.run_grader("--all class --out whole");
    let seed = get_seed(&workspace, "whole");
    assert_ne!(seed, 1);
    let grade_shards = |prefix: &str, options: &str| {
        for number in 1..=2 {
            workspace.run_grader(&format!("--all class --shard {number}/2 --out {prefix}{number} {options}"));
        }
        workspace.try_run_grader(&format!("merge {prefix}1 {prefix}2 --out merged"))
    };
    grade_shards("first", "").assert_exit_code(0);
    workspace.run_grader("--all class/s1 --id s2 --out merged");
    assert_eq!(get_seed(&workspace, "merged"), seed);

    workspace.write_file("class/s4/number_maze.py", SYNTAX_ERROR);
    fs::remove_file(workspace.resolve_path("whole/results.json")).unwrap();
    workspace.run_grader("--all class --out whole");
    assert_eq!(get_seed(&workspace, "whole"), seed);
    workspace.run_grader("class --out whole");
    assert_eq!(get_seed(&workspace, "whole/partial"), 1);
    grade_shards("second", "").assert_exit_code(2).assert_output_contains("class_seed");
    assert_ne!(workspace.read_results_in("second1").json["class_seed"], seed);
    grade_shards("third", &format!("--seed {seed}")).assert_exit_code(0);
    assert_eq!(get_seed(&workspace, "merged"), seed);
}

#[test]
fn scores_from_untrusted_settings_are_never_exported_to_a_gradebook() {
    let workspace = create_class();
    workspace.run_grader("--all class");
    workspace.write_file(
        "sheet.csv",
        "Student,ID,SIS Login ID,Maze (55)\nPoints Possible,,,100\nA,1,s1,\nB,2,s2,\n",
    );
    workspace.write_files("s1/src", &load_sample(PYTHON_SAMPLE));
    workspace.write_file(
        "s1/grader.toml",
        format!("submissions = 'src'\n{MIN_CASES_SETTINGS}[points]\nno-path = 0\n"),
    );
    let run_in_submission =
        |arguments: &str| workspace.try_run_grader_in("s1", &format!("--all {arguments}"));
    let before = workspace.read_file("grader-report/results.json");
    for arguments in [".", "--id s1", "src --id s1", "src/number_maze.py --id s1"] {
        run_in_submission(&format!("{arguments} --out ../grader-report"))
            .assert_exit_code(2)
            .assert_output_contains("--config");
        assert_eq!(workspace.read_file("grader-report/results.json"), before);
        run_in_submission(&format!("{arguments} --out ../lone")).assert_exit_code(0);
        workspace
            .try_run_grader("gradebook sheet.csv --results lone")
            .assert_exit_code(2)
            .assert_output_contains("lie in the submission");
    }
    run_in_submission(". --id s1 --check no-path --out ../ignored")
        .assert_exit_code(0)
        .assert_output_contains("ignores it");
    assert_eq!(workspace.read_results_in("ignored").get_score("s1"), 100.0);
    run_in_submission(". --id s1 --config ../grader.toml --out ../grader-report").assert_exit_code(0);
    workspace.run_grader("gradebook sheet.csv");
    assert!(workspace.read_file("sheet-filled.csv").ends_with("s1,100.00\nB,2,s2,0.00\n"));

    // A student who renames their directory has two rows, which are no class.
    workspace.write_files("renamed", &read_files(&workspace.resolve_path("s1")));
    workspace.try_run_grader_in("renamed", "--all . --out ../lone").assert_exit_code(0);
}
