//! Python, C++, Rust and custom languages: typical student code, and each failure mode.

use crate::support::*;

/// Grades `class`, a list of ids and files, on [`MAZE_RD`].
fn grade_submissions(class: &[(&str, &[(&str, &str)])]) -> Results {
    let workspace = TestWorkspace::with_single_case(MAZE_RD);
    workspace.write_file("grader.toml", "[limits]\ntime_factor = 4\nmemory_mib = 128");
    class.iter().for_each(|(id, files)| workspace.write_submission(id, files));
    workspace.run_grader(SINGLE_CASE_ARGUMENTS);
    workspace.read_results()
}

#[track_caller]
fn get_first_failure<'a>(results: &'a Results, id: &str) -> &'a Json {
    let checks = results.get_row(id)["checks"].as_array().unwrap();
    let first_failure = checks.iter().find_map(|check| check["failures"].as_array().unwrap().first());
    first_failure.unwrap_or_else(|| panic!("no failure in {:#}", results.get_row(id)))
}

/// Each row of `table` is a function body, starting on line 2, and its expected verdict, message and line.
#[track_caller]
fn assert_failures(name: &str, template: &str, table: &[(&str, &str, &str, Option<u32>)]) {
    let sources: Vec<_> = table.iter().map(|row| template.replace("BODY", row.0)).collect();
    let files: Vec<_> = sources.iter().map(|text| [(name, text.as_str())]).collect();
    let ids: Vec<_> = (0..table.len()).map(|id| id.to_string()).collect();
    let results = grade_submissions(
        &ids.iter().zip(&files).map(|(id, files)| (&id[..], &files[..])).collect::<Vec<_>>(),
    );
    for (id, (body, verdict, expected_text, line)) in ids.iter().zip(table) {
        let failure = get_first_failure(&results, id);
        assert_eq!(failure["verdict"], *verdict, "{body}: {failure:#}");
        assert_json_contains(failure, expected_text);
        if let Some(line) = line {
            assert_eq!(failure["location"], format!("{name}:{line}"), "{body}");
        }
    }
}

#[test]
fn python_failures_get_their_verdicts_and_lines() {
    assert_failures(
        PYTHON_FILE,
        "def solve_maze(maze):\n    BODY\n",
        &[
            ("return maze[9]", "exception", "IndexError", Some(2)),
            ("return solve_maze(maze)", "exception", "recursion never ends", Some(2)),
            ("return input()", "exception", "the input is in the arguments", Some(2)),
            ("return ['R', 'D']", "exception", "(list), not a string", None),
            ("pass", "wrong-answer", "not a string", None),
            ("print('bye', end=''); exit()", "crash", "bye", None),
            ("return bytes(1 << 30)", "memory-limit", "128 MiB", None),
            ("for _ in range(10**9): print('again')", "output-limit", "again", None),
            ("[print(n) for n in range(9999)]; return 'R'", "invalid-path", "9997\\n9998", None),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn cpp_failures_get_their_verdicts_and_lines() {
    let infinite_recursion = "static volatile bool on = true; return on ? solve_maze(maze) + \"R\" : \"\";";
    assert_failures(
        CPP_FILE,
        "std::string solve_maze(const std::vector<std::vector<int>>& maze) {\n    BODY\n}\n",
        &[
            ("return std::to_string(maze.at(9).size());", "exception", "std::out_of_range", Some(2)),
            ("return std::to_string(maze[0][2]);", "crash", "out of range", Some(2)),
            ("return std::to_string(*(volatile int*)nullptr);", "crash", "bad pointer", Some(2)),
            (infinite_recursion, "exception", "recursion never ends", None),
            ("printf(\"bye\"); exit(3);", "crash", "bye", None),
            ("return std::string(1 << 30, 'R');", "memory-limit", "128 MiB", None),
            (
                "static volatile char big[1 << 30]; for (auto& byte : big) byte = 1; return \"RD\";",
                "memory-limit",
                "128 MiB",
                None,
            ),
            (
                "for (int n = 0; n < 9999; n++) std::cout << n << '\\n'; return \"R\";",
                "invalid-path",
                "9998",
                None,
            ),
        ],
    );
}

#[cfg(unix)]
#[test]
fn rust_failures_get_their_verdicts_and_lines() {
    assert_failures(
        RUST_FILE,
        "pub fn solve_maze(maze: &[Vec<u32>]) -> String {\n    BODY\n}\n",
        &[
            ("maze[9].len().to_string()", "exception", "index out of bounds", Some(2)),
            ("solve_maze(std::hint::black_box(maze)) + \"R\"", "exception", "recursion never ends", None),
            ("println!(\"bye\"); std::process::exit(3)", "crash", "exit code 3", None),
            ("\"R\".repeat(1 << 30)", "memory-limit", "128 MiB", None),
            ("(0..9999).for_each(|n| println!(\"{n}\")); \"R\".into()", "invalid-path", "9997\\n9998", None),
        ],
    );
}

#[test]
fn typical_student_python_scores_100() {
    let recursive =
        "def walk(n):\n    return walk(n - 1) if n else 'RD'\ndef solve_maze(maze):\n    return walk(50_000)";
    let results = grade_submissions(&[
        ("recursive", &[(PYTHON_FILE, recursive)]),
        (
            "helper",
            &[
                (PYTHON_FILE, "from wire import *"),
                ("wire.py", "solve_maze = lambda maze: 'RD'"),
                ("x.py", "("),
            ],
        ),
        (
            "plots",
            &[(PYTHON_FILE, "import sys, no_such.plots as plt\ndef solve_maze(m): return sys.intern('RD')")],
        ),
        ("renamed", &[("my lab/NumberMaze (1).py", "def solve_maze(maze, debug=False): return 'RD'")]),
    ]);
    assert_all_scores_full(&results);
    assert_json_contains(
        &results.get_row("plots")["notes"],
        "number_maze.py:1: the import of no_such.plots was left out",
    );
}

#[cfg(unix)]
#[test]
fn typical_student_cpp_scores_100() {
    let create_solver = |before: &str, answer: &str| {
        format!(
            "#include <string>\n#include <vector>\nusing namespace std;\n{before}\n\
             string solve_maze(vector<vector<int>> maze) {{ return {answer}; }}\nint main() {{}}"
        )
    };
    let moves = "#include <string>\nstd::string moves() { return \"RD\"; }";
    assert_all_scores_full(&grade_submissions(&[
        (
            "everything",
            &[(CPP_FILE, &create_solver("#include <bits/stdc++.h>", "(stringstream() << \"RD\").str()"))],
        ),
        ("own-names", &[(CPP_FILE, &create_solver("string queue = \"R\", map = \"D\";", "queue + map"))]),
        (
            "helpers",
            &[
                ("src/number_maze.cpp", &create_solver("#include \"moves.h\"", "moves()")),
                ("include/moves.h", "std::string moves();"),
                ("src/moves.cpp", moves),
                ("tests.cpp", "#include <gtest/gtest.h>"),
            ],
        ),
        ("no-header", &[(CPP_FILE, &create_solver("string moves();", "moves()")), ("more.cpp", moves)]),
    ]));
}

#[test]
fn typical_student_rust_scores_100() {
    let root = "#![deny(warnings)]\nmod moves;\nconst RIGHT: &str = \"R\";\nfn main() { let unused = 1; }\n\
                fn solve_maze(maze: &Vec<Vec<u32>>) -> String { moves::all(maze[1][1] - 1) }";
    let moves = "pub fn all(_: u32) -> String { crate::RIGHT.to_owned() + \"D\" }";
    assert_all_scores_full(&grade_submissions(&[(
        "modules",
        &[("src/number_maze.rs", root), ("src/moves.rs", moves)],
    )]));
}

#[cfg(target_os = "linux")]
#[test]
fn hash_tables_have_the_same_order_in_every_run() {
    let python = "def solve_maze(maze): return f'R{hash(\"key\")}'";
    let rust = "use std::hash::*;\n\
                pub fn solve_maze(_: &[Vec<u32>]) -> String { RandomState::new().hash_one(1).to_string() }";
    let (python, rust): (&[_], &[_]) = (&[(PYTHON_FILE, python)], &[(RUST_FILE, rust)]);
    let results = grade_submissions(&[("a", python), ("b", python), ("c", rust), ("d", rust)]);
    let [a, b, c, d] =
        ["a", "b", "c", "d"].map(|id| get_first_failure(&results, id)["answer"].as_str().unwrap());
    assert_eq!((a, c), (b, d));
}

#[cfg(unix)]
#[test]
fn compile_errors_name_the_students_file_and_line() {
    let signature = "hint: the signature must stay";
    let table: [(_, &[_], _, _); 9] = [
        (
            "a",
            &[(PYTHON_FILE, "def solve_maze(maze):\n    return (]")],
            "number_maze.py:2: SyntaxError",
            "return (]",
        ),
        (
            "b",
            &[(PYTHON_FILE, "\ndef solve_maze(maze, n): pass")],
            "number_maze.py:2: there is no",
            signature,
        ),
        ("c", &[(PYTHON_FILE, "from aid import *"), ("aid.py", "\n\nif")], "aid.py:3: SyntaxError", "if"),
        ("d", &[("lab/number_maze-1.cpp", "\nint x = y;")], "lab/number_maze-1.cpp:2: ", "int x = y;"),
        (
            "e",
            &[(CPP_FILE, "\nint solve_maze(int n) { return n; }")],
            "number_maze.cpp:2: there is no",
            signature,
        ),
        ("f", &[(CPP_FILE, "\nvoid open() {")], "number_maze.cpp:2: ", "}"),
        ("g", &[(RUST_FILE, "\nconst X: u32 = Y;")], "number_maze.rs:2: cannot find", "const X"),
        ("h", &[(RUST_FILE, "\npub fn solve_maze(n: u32) {}")], "number_maze.rs:2: there is no", signature),
        ("i", &[(RUST_FILE, "\npub fn solve_maze() {")], "number_maze.rs:2: ", "unclosed"),
    ];
    let results = grade_submissions(&table.map(|(id, files, ..)| (id, files)));
    for (id, _, expected_prefix, expected_text) in table {
        let problem = results.get_row(id)["problem"].as_str().unwrap();
        assert_eq!(results.get_row(id)["status"], "compile-error", "{problem}");
        assert!(problem.starts_with(expected_prefix) && problem.contains(expected_text), "{id}: {problem}");
    }
}

#[cfg(unix)]
#[test]
fn a_safe_house_function_that_is_absent_fails_only_its_own_cases() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", "[cases]\nl1-bfs = 5\nl1-dfs = 5");
    for (id, name, source) in [
        ("python-right-larac", "safe_house.py", "def bfs("),
        ("cpp-right-exact", "safe_house.cpp", "> bfs("),
        ("rust-right-exact", "safe_house.rs", "fn bfs("),
    ] {
        workspace.write_files(&format!("class/{id}"), &load_sample(&format!("safe-house/{id}")));
        let path = format!("class/{id}/{name}");
        workspace.write_file(
            &path,
            workspace.read_file(&path).replace(source, &source.replace("bfs", "breadth_first")),
        );
    }
    workspace.run_grader("class --check l1");
    let results = workspace.read_results();
    for id in results.list_ids() {
        assert_eq!(results.get_score(id), 50.0, "{id}");
        let message = get_first_failure(&results, id)["message"].as_str().unwrap();
        assert!(message.starts_with("there is no function") && message.contains("bfs"), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_compiler_write_error_is_not_graded_and_is_retried() {
    let workspace = TestWorkspace::with_class(&[
        ("cpp", "number-maze/cpp-right-queue"),
        ("rust", "number-maze/rust-right-vecdeque"),
    ]);
    let mut command = workspace.create_command("class --check no-path");
    crate::processes::limit_file_size(&mut command, 12 << 10);
    // The HTML reports also exceed the limit, but `results.json` is written first.
    CommandOutput::capture(command).assert_exit_code(4).assert_output_contains("failed to write");
    assert!(workspace.read_results().get_rows().iter().all(|row| row["status"] == "not-graded"));
    workspace.run_grader("class --check no-path");
    assert_all_scores_full(&workspace.read_results());
}

#[test]
fn a_missing_toolchain_gives_a_null_score_and_an_installation_hint() {
    let workspace = TestWorkspace::with_class(&[
        ("in-java", CORRECT_SAMPLE),
        ("python", "number-maze/python-right-deque"),
        ("cpp", "number-maze/cpp-right-queue"),
        ("rust", "number-maze/rust-right-vecdeque"),
    ]);
    let run_and_assert_hints = |arguments| {
        workspace
            .run_without_toolchains(arguments)
            .assert_output_contains("install a JDK")
            .assert_output_contains("install Python")
            .assert_output_contains("install g++")
            .assert_output_contains("install Rust")
    };
    run_and_assert_hints("doctor").assert_exit_code(0);
    run_and_assert_hints("class").assert_exit_code(3);
    assert!(
        workspace
            .read_results()
            .get_rows()
            .iter()
            .all(|row| row["status"] == "not-graded" && row["score"].is_null())
    );
}

#[test]
fn with_no_jdk_rust_is_still_graded() {
    let workspace = TestWorkspace::with_class(&[
        ("in-java", CORRECT_SAMPLE),
        ("rust", "number-maze/rust-right-vecdeque"),
    ]);
    workspace.run_without_java("--all class").assert_exit_code(3).assert_output_contains("install a JDK");
    assert_eq!(workspace.read_results().get_score("rust"), 100.0);
}

#[cfg(unix)]
#[test]
fn a_course_adds_perl_as_the_manual_shows() {
    let workspace = TestWorkspace::new();
    let perl = read_files(&get_testdata_path("languages/perl"));
    workspace.write_files("course", &perl);
    workspace.write_file("class/right/number_maze.pl", &perl["right-queue/number_maze.pl"]);
    workspace.write_file("class/dies/number_maze.pl", "sub solve_maze {\n    die 'lost';\n}");
    workspace.write_file("class/broken/number_maze.pl", "sub solve_maze {");
    workspace.run_grader("class --config course/grader.toml");
    let results = workspace.read_results();
    assert_eq!(results.get_score("right"), 100.0);
    assert_eq!(get_first_failure(&results, "dies")["location"], "number_maze.pl:2");
    assert_eq!(results.get_row("broken")["status"], "compile-error");

    workspace.write_file("course/driver.pl", "exit 1;");
    workspace
        .try_run_grader("class/right --config course/grader.toml")
        .assert_exit_code(3)
        .assert_output_contains("the driver did not start");

    let manual = std::fs::read_to_string(get_testdata_path("../docs/guides/add-a-language.md")).unwrap();
    assert!(
        ["driver.pl", "grader.toml"]
            .iter()
            .all(|name| manual.contains(str::from_utf8(&perl[*name]).unwrap()))
    );
}
