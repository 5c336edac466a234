//! Assignments that a directory defines, through every command.

use crate::support::*;

/// The rules have few distinct cases, so that they are derived quickly. Every case has a path.
const MANIFEST: &str = "name = 'stairs'\nfunction = 'climb'\nreturns = ['moves']\nsizes = [0, 12]\n[parameters]\nheight = 'int'\n";
const RULES: &str = "\
def generate_case(random, size):
    return {'height': random.randint(0, 3 * size)}
def is_valid_case(case):
    return case.height >= 0
def get_start(case):
    return 0
def is_goal(case, state):
    return state == case.height
def list_moves(case, state):
    return [(label, state + rise, 1) for label, rise in [('S', 1), ('L', 3)] if state + rise <= case.height]
";
const CORRECT_SOURCE: &str = "def climb(height):\n    return 'L' * (height // 3) + 'S' * (height % 3)\n";
const WRONG_SOURCE: &str = "def climb(height):\n    return 'S' * height\n";

pub fn write_lab(workspace: &TestWorkspace, directory: &str) {
    workspace.write_file(&format!("{directory}/assignment.toml"), MANIFEST);
    workspace.write_file(&format!("{directory}/rules.star"), RULES);
    workspace.write_file(&format!("{directory}/samples/right/stairs.py"), CORRECT_SOURCE);
    workspace.write_file(&format!("{directory}/samples/right/expect.toml"), "score = 100");
}

fn create_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    write_lab(&workspace, "lab");
    workspace.write_submission("correct", &[("stairs.py", CORRECT_SOURCE)]);
    workspace.write_submission("wrong", &[("stairs.py", WRONG_SOURCE)]);
    workspace
}

/// The arguments of the first command in `output` that starts with `prefix`.
#[track_caller]
fn find_printed_command<'a>(output: &'a CommandOutput, prefix: &str) -> &'a str {
    let start = output.stdout.find(&format!("grader {prefix}")).unwrap();
    output.stdout[start + "grader ".len()..].lines().next().unwrap()
}

#[test]
fn a_failure_is_shrunk_and_its_printed_command_replays_it() {
    let workspace = create_workspace();
    let output = workspace.run_grader("class/wrong --assignment lab").assert_output_contains("height = 3\n");
    workspace.run_grader(find_printed_command(&output, "replay")).assert_output_contains("not-minimal");
}

#[test]
fn results_carry_the_assignment_and_an_edit_invalidates_them() {
    let workspace = create_workspace();
    workspace.run_grader("init --assignment lab");
    let settings = workspace.read_file("grader.toml").replace("#compiles = 10", "compiles = 0");
    workspace.write_file("grader.toml", format!("{settings}\nrandom-cases = 2\n"));
    workspace.run_grader("--all class");
    let results = workspace.read_results();
    assert_eq!(results.get_score("correct"), 100.0);
    assert!(results.get_score("wrong") < 60.0);
    let summary = summarize_grade(results.get_row("correct"));
    assert!(
        summary.contains("compiles 0.0") && summary.contains("{accepted:2}") && !summary.contains("no-path"),
        "{summary}"
    );

    workspace.run_grader("--all class").assert_output_contains("2 submissions unchanged");
    workspace.write_file("lab/rules.star", RULES.replace("('L', 3)", "('L', 4)"));
    workspace.run_grader("--all class/correct --id correct").assert_output_lacks("unchanged");
    assert!(workspace.read_results().get_score("correct") < 100.0);
    assert!(workspace.read_file("grader-report/index.html").contains("versions of the assignment"));

    let page_path = "grader-report/students/wrong-stairs.html";
    let page = workspace.read_file(page_path);
    std::fs::remove_dir_all(workspace.resolve_path("lab")).unwrap();
    std::fs::remove_file(workspace.resolve_path(page_path)).unwrap();
    for command in ["report", "export feedback", "export sources", "attempts correct --use 1"] {
        workspace.run_grader(command);
    }
    assert!(page.contains("no move leaves it"));
    assert_eq!(workspace.read_file(page_path), page);
}

#[test]
fn shards_merge_only_under_the_same_rules() {
    let workspace = create_workspace();
    workspace.run_grader("class --assignment lab --shard 1/2 --out first");
    workspace.run_grader("class --assignment lab --shard 2/2 --out second");
    workspace.run_grader("merge first second");
    assert_eq!(workspace.read_results().get_score("correct"), 100.0);
    workspace.write_file("lab/rules.star", RULES.replace("3 * size", "size"));
    workspace.run_grader("class --assignment lab --shard 2/2 --out edited");
    workspace
        .try_run_grader("merge first edited")
        .assert_exit_code(2)
        .assert_output_contains("versions of the assignment");
}

#[test]
fn case_files_are_generated_verified_solved_and_validated() {
    let workspace = create_workspace();
    let output = workspace.run_grader("generate --assignment lab --out cases --count 6");
    workspace.run_grader("generate --assignment lab --out cases --count 6 --verify");
    workspace
        .run_grader(&format!("{} class/correct --min-score 100", find_printed_command(&output, "--all")));
    workspace
        .try_run_grader("solve cases/random-0.dat")
        .assert_exit_code(2)
        .assert_output_contains("--assignment");

    workspace.write_file("typed.dat", encode_utf16("# Typed by hand\r\nheight = 6\r\n"));
    assert_eq!(
        workspace.run_grader("solve typed.dat --assignment lab --json").get_last_line(),
        r#"{"cost":2,"path":"LL"}"#
    );
    workspace.run_grader("show typed.dat class/wrong --assignment lab");
    assert!(workspace.read_file("grader-report/views/typed.html").contains("no move leaves it"));
    workspace.write_file("typed.dat", "height = -1");
    workspace
        .try_run_grader("solve typed.dat --assignment lab")
        .assert_exit_code(2)
        .assert_output_contains("is_valid_case");
}

#[test]
fn a_kit_grades_itself_but_never_a_class() {
    let workspace = create_workspace();
    workspace.run_grader("export starter --assignment lab --language python --out class/kit");
    assert!(!workspace.resolve_path("class/kit/assignment/samples").exists());
    workspace.write_file("class/kit/stairs.py", WRONG_SOURCE);
    workspace.write_file("class/kit/assignment/rules.star", RULES.replace("('L', 3)", "('L', 1)"));
    workspace.try_run_grader_in("class/kit", "--min-score 100").assert_exit_code(0);

    for arguments in
        ["--all ..", "--all . --id kit", "--all ../wrong ../correct", "--all .. --assignment assignment"]
    {
        workspace.try_run_grader_in("class/kit", arguments).assert_exit_code(2);
    }
    workspace.run_grader("class --assignment lab");
    let results = workspace.read_results();
    assert_eq!(results.get_score("kit"), results.get_score("wrong"));
    assert!(results.get_score("kit") < 100.0);
}

#[test]
fn an_assignment_directory_is_never_a_submission() {
    let workspace = create_workspace();
    write_lab(&workspace, "class/lab");
    write_lab(&workspace, "class/wrong/copy");
    workspace.run_grader("class --assignment class/lab");
    let results = workspace.read_results();
    assert_eq!(results.list_ids(), ["correct", "wrong"]);
    results.get_row("wrong").assert_key_omitted("doubts");
    workspace
        .try_run_grader("lab --assignment lab")
        .assert_exit_code(2)
        .assert_output_contains("nothing to grade");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bundle_carries_the_assignment() {
    let workspace = create_workspace();
    workspace.run_grader("export ed --assignment lab --out bundle");
    std::fs::remove_dir_all(workspace.resolve_path("lab")).unwrap();
    workspace
        .run_grader(
            "autograde gradescope class/correct --config bundle/marker/grader.toml --allow-unconfined",
        )
        .assert_output_contains("\"score\": 100");
}

#[test]
fn an_audit_reports_fault_models_and_unfilled_checks() {
    create_workspace()
        .run_grader("audit lab")
        .assert_output_contains("no-path is left out: every generated case has a path")
        .assert_output_contains("move L never taken")
        .assert_output_contains("If it is not,\n  make generate_case")
        .assert_output_contains("1 as expected, 0 not");
}

#[test]
fn each_example_is_written_whole_and_generates_cases() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let workspace = TestWorkspace::new();
    for name in ["jump-maze", "octile-grid", "road-graph", "word-ladder", "sliding-puzzle"] {
        workspace.run_grader(&format!("new {name} --from {name}"));
        assert_eq!(read_files(&workspace.resolve_path(name)), read_files(&examples.join(name)));
        workspace.run_grader(&format!("generate --assignment {name} --out {name}-cases --count 10"));
    }
    workspace.try_run_grader("new jump-maze").assert_exit_code(2).assert_output_contains("already exists");
}

#[test]
fn one_edited_line_adds_diagonal_jumps() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("new lab");
    let add_diagonal = |text: &str| text.replace(r#"("R", 0, 1)]"#, r#"("R", 0, 1), ("C", 1, 1)]"#);
    workspace.write_file("lab/rules.star", add_diagonal(&workspace.read_file("lab/rules.star")));
    let source = workspace.read_file("lab/samples/right-breadth-first/jump_maze.py");
    workspace.write_submission("diagonal", &[("jump_maze.py", add_diagonal(&source))]);
    workspace.write_submission("straight", &[("jump_maze.py", source)]);
    workspace.run_grader("class --assignment lab");
    let results = workspace.read_results();
    assert_eq!(results.get_score("diagonal"), 100.0);
    assert!(results.get_score("straight") < 80.0);
}
