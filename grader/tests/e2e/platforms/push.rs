//! The scripts of the on-push bundles and of the staff workflow, run against local git repositories.

use super::STAFF_SEED;
use super::bundles::compile_glibc_stub;
use crate::custom_assignments::write_lab;
use crate::support::*;
use std::fs;
use std::os::unix::fs::symlink;

const SCOREBOARD_KEY: &str = "a-secret-scoreboard-key";
const STAFF_WORKFLOW: &str = include_str!("../../../../ci/templates/github-scoreboard.yml");
const RAISING_SOURCE: &str = "def solve_maze(maze):\n    raise ValueError('100%\\n::notice::text')\n";

fn create_staff_settings() -> String {
    format!("seed = {STAFF_SEED}\n[scoreboard]\nkey = '{SCOREBOARD_KEY}'\n{MIN_CASES_SETTINGS}")
}

/// Runs `script` in `directory` as a runner does, with `server/` as the git server.
fn run_script(workspace: &TestWorkspace, directory: &str, script: &str) -> CommandOutput {
    fs::create_dir_all(workspace.resolve_path(directory)).unwrap();
    let mut command = workspace.create_program_command("bash".as_ref(), "-e -c");
    command.arg(script).current_dir(workspace.resolve_path(directory)).envs([
        ("GITHUB_SERVER_URL", format!("file://{}", workspace.resolve_path("server").display())),
        ("GITHUB_REPOSITORY", "course/staff".into()),
        ("GITHUB_STEP_SUMMARY", workspace.resolve_path("summary.md").display().to_string()),
        ("JAVA_HOME", workspace.resolve_path("no-jdk").display().to_string()),
        ("CLASS_REPOSITORY", String::new()),
        ("GIT_CONFIG_GLOBAL", "/dev/null".into()),
    ]);
    CommandOutput::capture(command)
}

/// The `run` script of the step called `step_name`.
fn find_step_script(workflow: &str, step_name: &str) -> String {
    let document: serde_norway::Value = serde_norway::from_str(workflow).unwrap();
    let mut steps =
        document["jobs"].as_mapping().unwrap().values().flat_map(|job| job["steps"].as_sequence().unwrap());
    steps.find(|step| step["name"].as_str() == Some(step_name)).unwrap()["run"].as_str().unwrap().into()
}

fn commit_files(workspace: &TestWorkspace, repository: &str, files: &Files) {
    let directory = format!("server/{repository}");
    workspace.write_files(&directory, files);
    let script =
        "git init -q -b main; git add -A; git -c user.name=test -c user.email=test@invalid commit -qm work";
    run_script(workspace, &directory, script).assert_exit_code(0);
}

/// Exports to `bundle/`, asserts that it holds no secret, and links the real binary at `binary_path` in it.
fn export_bundle(workspace: &TestWorkspace, arguments: &str, binary_path: &str) {
    compile_glibc_stub(workspace, "2.35");
    workspace.run_grader(&format!("export {arguments} --binary needs-2.35 --out bundle"));
    for (path, bytes) in read_files(&workspace.resolve_path("bundle")) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains(STAFF_SEED) && !text.contains(SCOREBOARD_KEY), "{path}");
    }
    let binary_path = workspace.resolve_path("bundle").join(binary_path);
    fs::remove_file(&binary_path).unwrap();
    symlink(GRADER_BINARY, binary_path).unwrap();
}

/// Commits `files` to the exported bundle's repository, and runs its workflow on a new clone.
fn push_and_grade(workspace: &TestWorkspace, files: &Files) -> CommandOutput {
    run_script(
        workspace,
        "",
        "mkdir -p server/student; cp -a bundle/. server/student; rm -rf checkout summary.md",
    )
    .assert_exit_code(0);
    commit_files(workspace, "student", files);
    run_script(workspace, "", "git clone -q server/student checkout").assert_exit_code(0);
    let workflow = workspace.read_file("checkout/.github/workflows/grade.yml");
    run_script(workspace, "checkout", &find_step_script(&workflow, "Grade"))
}

#[test]
fn the_github_workflow_annotates_failures_and_summarizes_the_score() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", create_staff_settings());
    export_bundle(&workspace, "github --assignment number-maze", ".github/grader/grader");
    let source_path = format!("src/{PYTHON_FILE}");
    for (source, expected_text) in [
        (SYNTAX_ERROR, "::error title=compile-error,file=src/number_maze.py,line=1::"),
        (RAISING_SOURCE, ",file=src/number_maze.py,line=2::"),
    ] {
        let output = push_and_grade(&workspace, &create_file_map(&source_path, source))
            .assert_exit_code(1)
            .assert_output_contains(expected_text);
        assert!(!output.get_combined_output().lines().any(|line| line.trim_start().starts_with("::notice")));
    }
    assert!(workspace.read_file("summary.md").contains("Public cases: 10.0 of 100.0"));
    push_and_grade(&workspace, &prefix_paths("src/", load_sample(PYTHON_SAMPLE)))
        .assert_exit_code(0)
        .assert_output_lacks("::error");
}

#[test]
fn a_custom_assignment_is_graded_on_push() {
    let workspace = TestWorkspace::new();
    write_lab(&workspace, "lab");
    export_bundle(&workspace, "github --assignment lab", ".github/grader/grader");
    push_and_grade(&workspace, &read_files(&workspace.resolve_path("lab/samples/right"))).assert_exit_code(0);
}

#[test]
fn the_classroom50_autograder_writes_a_result_only_for_a_score() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", create_staff_settings());
    export_bundle(&workspace, "classroom50 --assignment number-maze", "grader");
    let script = "CLASSROOM=course ASSIGNMENT=maze SUBMISSION_TAG=submit/1 COMMIT_URL=commit RELEASE_URL=release \
                  python3 ../bundle/autograder.py";
    workspace.write_file("partial/number_maze.py", RAISING_SOURCE);
    run_script(&workspace, "partial", script).assert_exit_code(0);
    let result = Json::parse(&workspace.read_file("partial/result.json"));
    for (key, expected) in [("schema", "classroom50/result/v1"), ("assignment", "maze"), ("review", "commit")]
    {
        assert_eq!(result[key], expected);
    }
    for (key, expected) in [("score", 10), ("max-score", 100)] {
        let sum: u64 =
            result["tests"].as_array().unwrap().iter().map(|test| test[key].as_u64().unwrap()).sum();
        assert_eq!((result[key].as_u64(), sum), (Some(expected), expected));
    }

    workspace.write_files("ungraded", &load_sample(CORRECT_SAMPLE));
    workspace.write_file("ungraded/result.json", "{}");
    run_script(&workspace, "ungraded", script).assert_exit_code(3);
    assert!(!workspace.resolve_path("ungraded/result.json").exists());
    assert!(workspace.read_file("ungraded/release-body.md").contains("no score"));
}

#[test]
fn the_staff_workflow_keeps_its_history_and_publishes_what_is_graded() {
    let workspace = TestWorkspace::new();
    let roster = "\u{feff}ID;Repository\r\n1;course/steady\r\n2;course/improving\r\n3;course/java\r\n4;course/absent\r\n";
    let staff_files =
        [create_file_map("grader.toml", create_staff_settings()), create_file_map("roster.csv", roster)];
    commit_files(&workspace, "course/staff", &merge_files(staff_files));
    commit_files(&workspace, "course/steady", &create_file_map(PYTHON_FILE, RAISING_SOURCE));
    commit_files(&workspace, "course/improving", &create_file_map(PYTHON_FILE, SYNTAX_ERROR));
    commit_files(&workspace, "course/java", &load_sample(CORRECT_SAMPLE));
    let run_workflow = |runner: &str| {
        let setup =
            format!("mkdir bin; ln -s '{GRADER_BINARY}' bin/grader; git clone -q ../server/course/staff");
        run_script(&workspace, runner, &setup).assert_exit_code(0);
        let run_step = |directory: &str, name| {
            run_script(&workspace, directory, &find_step_script(STAFF_WORKFLOW, name)).assert_exit_code(0)
        };
        run_step(runner, "Restore the output directory");
        run_step(runner, "Clone the students' repositories").assert_output_contains("cannot clone 4");
        let output = run_step(runner, "Grade");
        run_script(&workspace, runner, "mkdir store; mv report.tar.gz store").assert_exit_code(0);
        run_step(&format!("{runner}/store"), "Store the output directory");
        output
    };
    run_workflow("first");
    commit_files(&workspace, "course/improving", &load_sample(PYTHON_SAMPLE));
    run_workflow("second").assert_output_contains("1 submission unchanged").assert_output_lacks("edited");
    let results = workspace.read_results_in("second/report");
    assert_eq!(results.json["class_seed"].as_u64(), STAFF_SEED.parse().ok());
    assert_eq!(results.list_ids(), ["1", "2", "3", "4"]);
    let page = workspace.read_file("second/report/public/index.html");
    assert!(page.contains("from 0 to 100") && page.contains("1 not graded yet"), "{page}");
}

#[test]
fn a_roster_that_cannot_name_each_clone_is_refused() {
    let workspace = TestWorkspace::new();
    for (rows, expected) in
        [("../up,a/b\n", "line 2"), ("s1,a/b\nS1,a/c\n", "line 3"), ("s1,\n", "no repository")]
    {
        workspace.write_file("roster.csv", format!("id,repository\n{rows}"));
        workspace
            .try_run_grader("clone roster.csv --base-url server")
            .assert_exit_code(2)
            .assert_output_contains(expected);
    }
}
