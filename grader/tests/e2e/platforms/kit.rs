//! The starter kit, used as a student would. Nothing here needs a sandbox, so it runs on every system.

use super::STAFF_SEED;
use crate::support::*;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::Path;

fn run_in_kit(workspace: &TestWorkspace, program: impl AsRef<Path>, arguments: &str) -> CommandOutput {
    let mut command = workspace.create_program_command(program.as_ref(), arguments);
    command.current_dir(workspace.resolve_path("kit"));
    CommandOutput::capture(command)
}

fn get_binary_path() -> String {
    format!("bin/{OS}-{ARCH}/grader{EXE_SUFFIX}")
}

#[test]
fn compute_scores_grades_the_blank_and_then_the_students_work() {
    let workspace = TestWorkspace::with_class(&[]);
    workspace.run_grader("export starter --assignment number-maze --out kit");
    run_in_kit(&workspace, "javac", "ComputeScores.java").assert_exit_code(0);
    let blank = run_in_kit(&workspace, "java", "ComputeScores")
        .assert_exit_code(0)
        .assert_output_contains("Test case name: large-mazes");
    assert_eq!(blank.get_last_line(), "Your score: 10.0 out of 100.0");

    workspace.write_files("kit", &load_sample(CORRECT_SAMPLE));
    assert_eq!(
        run_in_kit(&workspace, "java", "ComputeScores").assert_exit_code(0).get_last_line(),
        "Your score: 100.0 out of 100.0"
    );
    run_in_kit(&workspace, "java", "ComputeScores --cases cases --min-score 100").assert_exit_code(0);
    run_in_kit(&workspace, "java", "ComputeScores --no-such-option").assert_exit_code(2);
}

#[test]
fn every_blank_compiles_and_earns_nothing_else() {
    for (assignment, compile_points) in [("number-maze", 10.0), ("safe-house", 0.0)] {
        for language in
            ["java", "python", "cpp", "rust"].into_iter().filter(|&name| cfg!(unix) || name != "cpp")
        {
            let workspace = TestWorkspace::new();
            workspace.run_grader(&format!(
                "export starter --assignment {assignment} --language {language} --out kit"
            ));
            workspace.write_file("kit/grader.toml", FEW_CASES_SETTINGS);
            run_in_kit(
                &workspace,
                workspace.resolve_path("kit").join(get_binary_path()),
                if compile_points > 0.0 { "--all" } else { "" },
            )
            .assert_exit_code(0);
            let results = workspace.read_results_in("kit/grader-report");
            let row = results.get_row("kit");
            let actual = ["assignment", "language", "status"].map(|key| row[key].as_str().unwrap());
            assert_eq!(
                (actual, results.get_score("kit")),
                ([assignment, language, "graded"], compile_points)
            );
        }
    }
}

#[test]
fn the_safe_house_compiles_with_plain_javac() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("export starter --assignment safe-house --out kit");
    let sources: Vec<_> = read_files(&workspace.resolve_path("kit"))
        .into_keys()
        .filter(|name| name.ends_with(".java"))
        .collect();
    assert!(sources.iter().all(|name| !name.contains("GraderTile")));
    run_in_kit(&workspace, "javac", &format!("-d classes {}", sources.join(" "))).assert_exit_code(0);
}

#[test]
fn the_submission_file_list_has_every_editable_class() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("export starter --assignment safe-house --out kit");
    let readme = workspace.read_file("kit/README.md");
    let listed_paths = readme.lines().filter_map(|line| line.strip_prefix("- `")?.strip_suffix('`'));
    let source_paths: Vec<_> = listed_paths.filter(|path| path.ends_with(".java")).collect();
    assert_eq!(source_paths.len(), 14);
    for path in source_paths {
        let text = workspace.read_file(&format!("kit/{path}"));
        let text = text.replace("public int nodeID;", "public int nodeID, addedField;");
        let text = text
            .replace("public class Graph {", "public class Graph { int get(Tile t) { return t.addedField; }");
        workspace.write_file(&format!("submission/{path}"), text);
    }
    assert!(workspace.read_file("submission/finalproject/Graph.java").contains("addedField"));
    workspace.run_grader("submission --check l0");
    assert_eq!(workspace.read_results().get_row("submission")["status"], "graded");
}

#[test]
fn the_zip_has_the_courses_points_and_none_of_its_secrets() {
    let workspace = TestWorkspace::new();
    workspace.write_file("private/unseen.dat", "1\n0\n");
    workspace.write_file(
        "grader.toml",
        format!(
            "seed = {STAFF_SEED}\nassignment = 'number-maze'\n[points]\nno-path = 33\n\
             [scoreboard]\nkey = 'unseen-unseen-unseen'\n[[extra_cases]]\nname = 'unseen'\nfolder = 'private'\npoints = 5\n"
        ),
    );
    workspace.run_grader("export starter");
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(workspace.resolve_path("starter.zip")).unwrap()).unwrap();
    assert_eq!(
        zip.by_name(&format!("number-maze/{}", get_binary_path())).unwrap().unix_mode().unwrap() & 0o777,
        0o755
    );
    zip.extract(workspace.resolve_path("")).unwrap();
    let mut course = read_files(&workspace.resolve_path("number-maze"));
    let settings = String::from_utf8(course.remove("grader.toml").unwrap()).unwrap();
    assert!(
        settings.contains("no-path = 33") && !settings.contains(STAFF_SEED) && !settings.contains("unseen")
    );

    workspace.write_file("empty.toml", "");
    workspace.run_grader("export starter --assignment number-maze --config empty.toml --out usual");
    assert!(course == read_files(&workspace.resolve_path("usual")), "the secrets changed the kit");
}

#[test]
fn a_bad_request_names_its_cause_and_writes_nothing() {
    let workspace = TestWorkspace::new();
    workspace.write_file("mine/notes.txt", "mine");
    workspace.write_file("mine.zip", "mine");
    let before = read_files(&workspace.resolve_path(""));
    workspace.try_run_grader("export starter").assert_exit_code(2).assert_output_contains("--assignment");
    for (arguments, cause) in [
        ("--language cobol", "python"),
        ("--binary mine.zip", "not a program"),
        ("--binary absent", "absent"),
        ("--out mine", "already there"),
        ("--out mine.zip", "already there"),
    ] {
        workspace
            .try_run_grader(&format!("export starter --assignment number-maze {arguments}"))
            .assert_exit_code(2)
            .assert_output_contains(cause);
    }
    let mut duplicate_binary_command = workspace.create_command("export starter --assignment number-maze");
    duplicate_binary_command.args(["--binary", GRADER_BINARY, "--binary", GRADER_BINARY]);
    CommandOutput::capture(duplicate_binary_command).assert_exit_code(2).assert_output_contains("both for");
    assert_eq!(read_files(&workspace.resolve_path("")), before);
}
