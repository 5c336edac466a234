//! Custom assignments in each language: the generic drivers, the starters, adapters and support files.

use crate::support::*;
use std::path::Path;
use std::process::Command;

fn load_assignment_files(path: &str) -> Files {
    read_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata/assignments").join(path))
}

/// Has the files of the assignment `name` in `lab`, and its submissions in `class`.
fn create_workspace(name: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    for (path, contents) in load_assignment_files(name) {
        let target =
            path.strip_prefix("submissions/").map_or(format!("lab/{path}"), |path| format!("class/{path}"));
        workspace.write_file(&target, contents);
    }
    workspace
}

fn grade_submissions(workspace: &TestWorkspace, selection: &str) -> Results {
    let _ = std::fs::remove_dir_all(workspace.resolve_path("grader-report"));
    workspace.try_run_grader(&format!("--assignment lab --cases lab/cases {selection}"));
    workspace.read_results()
}

/// Copies the file `source` to `target`, with `replacement` in place of `pattern`.
fn write_edited_file(
    workspace: &TestWorkspace,
    source: &str,
    target: &str,
    pattern: &str,
    replacement: &str,
) {
    let text = workspace.read_file(source);
    assert!(text.contains(pattern), "{source} lacks {pattern:?}");
    workspace.write_file(target, text.replace(pattern, replacement));
}

#[track_caller]
fn assert_full_scores(results: &Results, ids: &[&str]) {
    for id in ids {
        assert!(results.get_row(id)["score"] == 100.0, "{:#}", results.get_row(id));
    }
}

#[track_caller]
fn assert_outcome(results: &Results, id: &str, expected_status: &str, expected_text: &str) {
    let row = results.get_row(id);
    assert!(row["status"] == expected_status && row.to_string().contains(expected_text), "{row:#}");
}

/// Edits the course's `file`, asserts that the right submission `id` is then not graded, and restores the file.
#[track_caller]
fn assert_course_error(workspace: &TestWorkspace, id: &str, file: &str, pattern: &str, replacement: &str) {
    let original_text = workspace.read_file(file);
    write_edited_file(workspace, file, file, pattern, replacement);
    assert_outcome(&grade_submissions(workspace, &format!("class/{id}")), id, "not-graded", "the course's");
    workspace.write_file(file, original_text);
}

#[test]
fn every_parameter_type_is_decoded_in_each_style() {
    let workspace = create_workspace("all-types");
    assert_all_scores_full(&grade_submissions(&workspace, "--class class"));
}

#[test]
fn a_wrong_signature_shows_the_declaration() {
    let workspace = create_workspace("all-types");
    let edits = [
        (
            "java-arrays/AllTypes.java",
            "int[][] cells)",
            "int[][] cells, int extra)",
            "compile-error",
            "Result findPath(int count",
        ),
        (
            "java-lists/AllTypes.java",
            "List<List<String>>",
            "List<List<StringBuilder>>",
            "graded",
            "Result findPath(int count",
        ),
        ("python-lists/all_types.py", ", length * step_cost]", "]", "graded", "def find_path(count: int"),
        (
            "cpp-references/all_types.cpp",
            "& cells)",
            "& cells, int extra)",
            "compile-error",
            "find_path(int count",
        ),
        (
            "rust-slices/all_types.rs",
            "&[Cell])",
            "&[Cell], extra: i32)",
            "compile-error",
            "fn find_path(count: i32",
        ),
    ];
    for (path, pattern, replacement, ..) in edits {
        write_edited_file(
            &workspace,
            &format!("class/{path}"),
            &format!("wrong/{path}"),
            pattern,
            replacement,
        );
    }
    let results = grade_submissions(&workspace, "--class wrong");
    for (path, _, _, status, declaration) in edits {
        assert_outcome(&results, path.split('/').next().unwrap(), status, declaration);
    }
}

#[test]
fn a_generated_starter_compiles_and_is_recognised_as_blank() {
    let workspace = create_workspace("all-types");
    workspace.write_file("lab/handout.md", "# Handout\n");
    workspace.write_file("lab/support/python/data/words.txt", "word\n");
    let starters = [
        ("java", "AllTypes.java"),
        ("python", "all_types.py"),
        ("cpp", "all_types.cpp"),
        ("rust", "all_types.rs"),
    ];
    for (language, file_name) in starters {
        workspace.run_grader(&format!("export starter --assignment lab --language {language} --out kit"));
        assert_eq!(workspace.read_file("kit/handout.md"), "# Handout\n");
        assert_eq!(workspace.resolve_path("kit/data/words.txt").exists(), language == "python");
        let text = workspace.read_file(&format!("kit/{file_name}"));
        workspace.write_file(&format!("blank/{language}/{file_name}"), &text);
        workspace.write_file(&format!("blank/mixed/blank/{file_name}"), &text);
        std::fs::remove_dir_all(workspace.resolve_path("kit")).unwrap();
    }
    workspace
        .write_file("blank/mixed/old/AllTypes.java", workspace.read_file("class/java-arrays/AllTypes.java"));
    let results = grade_submissions(&workspace, "--class blank");
    for (language, _) in starters {
        assert_outcome(&results, language, "graded", "you returned no path");
    }
    assert_full_scores(&results, &["mixed"]);
}

#[test]
fn a_python_adapter_sets_module_globals() {
    let workspace = create_workspace("degrees");
    let source = "class/right/degrees.py";
    workspace.write_file("class/own-copies/degrees.py", workspace.read_file(source));
    workspace.write_submission("own-copies", &[("util.py", "QueueFrontier = None\n")]);
    write_edited_file(&workspace, source, "class/renamed/degrees.py", "shortest_path", "search");
    let results = grade_submissions(&workspace, "--class class");
    assert_full_scores(&results, &["right", "own-copies"]);
    assert_outcome(&results, "renamed", "compile-error", "`shortest_path`");
    let (adapter, support) = ("lab/adapter/python/degrees.py", "lab/support/python/util.py");
    assert_course_error(&workspace, "right", adapter, "enumerate", "enumrate");
    assert_course_error(&workspace, "right", adapter, "def connect_people", "def connect");
    assert_course_error(&workspace, "right", support, "deque.popleft", "deque.pop_left");
}

#[test]
fn an_exception_in_a_python_adapter_is_attributed_to_its_cause() {
    let workspace = create_workspace("degrees");
    let (adapter, source) = ("lab/adapter/python/degrees.py", workspace.read_file("class/right/degrees.py"));
    let student_errors = [
        ("wrong-result", "def shortest_path(source, target):\n    return 1", "its result: TypeError"),
        ("wrong-parameters", "def shortest_path(source):\n    pass", "its result: TypeError"),
        ("wrong-global", "movies = None", "its result: AttributeError"),
        ("raises", "def shortest_path(source, target):\n    open('absent.txt')", "raised FileNotFoundError"),
    ];
    for (id, code, _) in student_errors {
        workspace.write_file(&format!("wrong/{id}/degrees.py"), format!("{source}\n{code}\n"));
    }
    let results = grade_submissions(&workspace, "--class wrong");
    for (id, _, expected_text) in student_errors {
        assert_outcome(&results, id, "graded", expected_text);
    }
    assert_course_error(&workspace, "right", adapter, ".strip()", ".trim()");
    assert_course_error(
        &workspace,
        "right",
        adapter,
        "    return None",
        "    open('absent.txt')\n    return None",
    );
    workspace.write_file(adapter, workspace.read_file(adapter) + "\nFILE = open('absent.txt')\n");
    assert_course_error(&workspace, "right", adapter, "open(\"data/prefix.txt\")", "FILE");
}

#[test]
fn a_java_adapter_uses_course_classes_and_a_jar() {
    let workspace = create_workspace("puzzle");
    let mut javac = Command::new("javac");
    javac.args(["-d", "classes", "lab/jar-source/Queue.java"]).current_dir(workspace.resolve_path(""));
    CommandOutput::capture(javac).assert_exit_code(0);
    workspace.write_file(
        "lab/support/java/course.jar",
        create_zip(&read_files(&workspace.resolve_path("classes"))),
    );
    let source = "class/right/Solver.java";
    workspace.write_file("class/own-copies/Solver.java", workspace.read_file(source));
    let copies = [
        ("Board.java", "public class Board {}"),
        ("Puzzle.java", "public class Puzzle {}"),
        ("course/Queue.java", "package course; public class Queue {}"),
    ];
    workspace.write_submission("own-copies", &copies);
    write_edited_file(&workspace, source, "class/renamed/Solver.java", "solution()", "getPath()");
    let stub = "public class Solver { Solver(Board board) {} int moves() { return 0; } Iterable<Board> solution() { return null; } }";
    workspace.write_submission("null-result", &[("Solver.java", stub)]);
    let results = grade_submissions(&workspace, "--class class");
    assert_full_scores(&results, &["right", "own-copies"]);
    assert_outcome(&results, "renamed", "compile-error", "solution()");
    assert_outcome(&results, "null-result", "graded", "its result: java.lang.NullPointerException");
    let adapter = "lab/adapter/java/Puzzle.java";
    assert_course_error(&workspace, "right", adapter, "Board(tiles)", "Board(new int[][] {tiles[9]})");
    assert_course_error(&workspace, "right", adapter, "import java.util.*;", "");
}

#[test]
fn a_java_adapter_calls_an_instance_method() {
    let workspace = create_workspace("coding-site");
    // The rules and the cases are those of the wall maze.
    let mut shared_files = load_assignment_files("wall-maze");
    shared_files.retain(|path, _| path == "rules.star" || path.starts_with("cases/"));
    workspace.write_files("lab", &shared_files);
    write_edited_file(&workspace, "class/right/Solution.java", "class/zero/Solution.java", "? -1", "? 0");
    let results = grade_submissions(&workspace, "--class class");
    assert_full_scores(&results, &["right"]);
    assert_outcome(&results, "zero", "graded", "there is no path, so the answer is -1");
}

#[test]
fn cpp_and_rust_adapters_pass_the_course_types() {
    let workspace = create_workspace("wall-maze");
    workspace.write_submission("cpp-right", &[("grid.h", "#error the student's copy\n")]);
    workspace.write_submission("rust-right", &[("grid.rs", "compile_error!(\"the student's copy\");\n")]);
    write_edited_file(
        &workspace,
        "class/cpp-right/maze.cpp",
        "class/cpp-renamed/maze.cpp",
        "solveMaze",
        "solve",
    );
    write_edited_file(
        &workspace,
        "class/rust-right/maze.rs",
        "class/rust-renamed/maze.rs",
        "solve_maze",
        "solve",
    );
    let results = grade_submissions(&workspace, "--class class");
    assert_full_scores(&results, &["cpp-right", "rust-right"]);
    assert_outcome(&results, "cpp-renamed", "compile-error", "solveMaze");
    assert_outcome(&results, "rust-renamed", "compile-error", "solve_maze");
    assert_course_error(&workspace, "rust-right", "lab/support/rust/grid.rs", "Vec<bool>", "Vector<bool>");
}
