//! Legacy encodings, data files, and the choice between languages.

use crate::support::*;
use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

const PYTHON_SOLVER: &str = "def solve_maze(maze):\n    for _ in maze:\n        return 'DR'\n";

/// Grades `class/` on [`MAZE_DR`].
fn grade_class(workspace: &TestWorkspace) -> Results {
    workspace.write_file("case.dat", MAZE_DR);
    workspace.try_run_grader("class --cases case.dat");
    workspace.read_results()
}

fn create_java_solver(statements: &str) -> String {
    create_java_source(&format!("{statements}\nreturn \"DR\";"))
}

fn write_encoded(workspace: &TestWorkspace, path: &str, encoding: &'static Encoding, text: &str) {
    workspace.write_file(&format!("class/{path}"), encoding.encode(text).0);
}

#[test]
fn legacy_encoded_sources_get_their_scores() {
    let workspace = TestWorkspace::new();
    for (encoding, codec, first, second, literal) in [
        (SHIFT_JIS, "cp932", "結果", "経路", "結果の表"),
        (GBK, "gbk", "结果", "路径", "没有找到路径"),
        (WINDOWS_1252, "latin-1", "größe", "grüße", "déjà"),
        (WINDOWS_1251, "cp1251", "путь", "суть", "нет пути"),
    ] {
        let java = format!("int {first} = 1, {second} = 2; String text = \"{literal}\";");
        write_encoded(
            &workspace,
            &format!("java-{codec}/NumberMaze.java"),
            encoding,
            &create_java_solver(&java),
        );
        let python = format!(
            "#!/usr/bin/python\n# -*- coding: {codec} -*-\n{first}, {second} = 'D', 'R'\n\
             assert [ord(c) for c in '{literal}'] == {:?}\ndef solve_maze(maze): return {first} + {second}\n",
            literal.chars().map(u32::from).collect::<Vec<_>>()
        );
        write_encoded(&workspace, &format!("python-{codec}/number_maze.py"), encoding, &python);
    }
    workspace.write_file("class/python-mbcs/number_maze.py", format!("# coding=mbcs\n{PYTHON_SOLVER}"));
    workspace.write_file(
        "class/python-utf16/number_maze.py",
        encode_utf16(&format!("# coding: utf-16\n{PYTHON_SOLVER}")),
    );
    if cfg!(unix) {
        let cpp = "#include <string>\n#include <vector>\n// 結果の表\n\
                   std::string solve_maze(const std::vector<std::vector<int>>&) { return \"DR\"; }\n";
        write_encoded(&workspace, "cpp/number_maze.cpp", SHIFT_JIS, cpp);
        // Too few characters to detect the encoding, and the last has the trail byte 0x5C.
        let ambiguous = cpp.replace("結果の表", "課題の表");
        write_encoded(&workspace, "cpp-ambiguous/number_maze.cpp", SHIFT_JIS, &ambiguous);
    }
    let results = grade_class(&workspace);
    assert_all_scores_full(&results);
}

#[test]
fn only_a_compile_error_that_the_encoding_could_explain_is_not_graded() {
    let workspace = TestWorkspace::new();
    // One Latin-1 byte makes the UTF-8 identifier decode wrongly.
    let mixed = [b"// caf\xe9\n", create_java_solver("int größe = 1;").as_bytes()].concat();
    workspace.write_file("class/wrong-guess/NumberMaze.java", mixed);
    let invalid = create_java_solver("String text = \"déjà\";\nint count = 1 // größe");
    write_encoded(&workspace, "syntax-error/NumberMaze.java", WINDOWS_1252, &invalid);
    let results = grade_class(&workspace);
    assert_eq!(results.get_row("wrong-guess")["status"], "not-graded");
    assert_json_contains(&results.get_row("wrong-guess")["problem"], "save the file as UTF-8");
    assert_eq!(results.get_row("syntax-error")["status"], "compile-error");
}

#[test]
fn current_sources_take_precedence_over_a_backup_in_another_language() {
    let workspace = TestWorkspace::new();
    let create_current = || create_file_map("number_maze.py", PYTHON_SOLVER);
    let delegating = merge_files([
        create_file_map("number_maze.py", "from search import solve_maze\n"),
        create_file_map("search.py", PYTHON_SOLVER),
    ]);
    let submissions = [
        merge_files([create_current(), prefix_paths("old/", load_sample(WRONG_SAMPLE))]),
        merge_files([
            create_current(),
            create_file_map("NumberMaze copy.java", load_maze_source(WRONG_SAMPLE)),
        ]),
        prefix_paths(
            "lab copy/",
            merge_files([
                create_current(),
                create_file_map("backup.zip", create_zip(&load_sample(WRONG_SAMPLE))),
            ]),
        ),
        merge_files([delegating, prefix_paths("old/", load_sample(WRONG_SAMPLE))]),
        merge_files([prefix_paths("draft/", create_current()), load_sample(BLANK_SAMPLE)]),
    ];
    for (index, files) in submissions.iter().enumerate() {
        workspace.write_files(&format!("class/{index}"), files);
    }
    let results = grade_class(&workspace);
    assert_eq!(
        results.get_rows().iter().map(|row| row["language"].clone()).collect::<Vec<_>>(),
        ["python"; 5]
    );
}

/// The path and name of each source that is stored for `path`, and its row of the results.
fn gather_sources(workspace: &TestWorkspace, path: &str) -> (Vec<String>, Json) {
    let _ = std::fs::remove_dir_all(workspace.resolve_path("grader-report"));
    workspace.write_file("case.dat", MAZE_DR);
    workspace.run_grader(&format!("{path} --cases case.dat"));
    let row = workspace.read_results().get_rows()[0].clone();
    let source_hash = row["source_hash"].as_str().unwrap();
    let stored = read_files(&workspace.resolve_path("grader-report"));
    let (_, json) = stored.iter().find(|(name, _)| name.contains(source_hash)).unwrap();
    let sources = Json::parse(str::from_utf8(json).unwrap());
    let describe_source = |source: &Json| {
        format!("{} as {}", source["path"].as_str().unwrap(), source["name"].as_str().unwrap())
    };
    (sources.as_array().unwrap().iter().map(describe_source).collect(), row)
}

#[test]
fn referenced_text_files_are_stored_after_the_helpers() {
    let workspace = TestWorkspace::new();
    let mentions =
        "# notes.txt is unused\nopen('data\\\\Index.txt'); open(\"grader.toml\"); 'large.txt', 'image.png'\n";
    let files = merge_files([
        create_file_map("number_maze.py", format!("{mentions}{PYTHON_SOLVER}")),
        create_file_map("helper.py", "open('my moves.def')"),
        create_file_map("data/index.txt", "maze.txt\r\nindex.txt\r\n"),
        create_file_map("large.txt", " ".repeat((1 << 20) + 1)),
        create_file_map("image.png", "PNG\0"),
    ]);
    workspace.write_files("submission", &files);
    for name in ["data/maze.txt", "my moves.def", "notes.txt", "grader.toml"] {
        workspace.write_file(&format!("submission/{name}"), "# text");
    }
    let (sources, row) = gather_sources(&workspace, "submission");
    let expected = [
        "number_maze.py as number_maze.py",
        "helper.py as helper.py",
        "data/index.txt as Index.txt",
        "my moves.def as my moves.def",
        "data/maze.txt as maze.txt",
    ];
    assert_eq!(sources, expected);
    assert_json_contains(&row["doubts"], "large.txt could not be read: a data file is at most 1 MiB");
    assert_json_contains(&row["doubts"], "image.png could not be read: a data file must be text");
    assert_eq!(gather_sources(&workspace, "submission/number_maze.py").0[2..], [expected[3]]);

    workspace.write_file("canvas/one_101_9001_number_maze.py", format!("open('maze.txt')\n{PYTHON_SOLVER}"));
    workspace.write_file("canvas/one_101_9002_maze.txt", "first");
    workspace.write_file("canvas/one_101_9003_maze-1.txt", "second");
    assert_eq!(
        gather_sources(&workspace, "canvas").0[1..],
        ["maze-1.txt as maze.txt", "maze.txt as maze.txt"]
    );
}
