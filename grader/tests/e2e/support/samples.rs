//! Sample submissions, cases and settings.

use super::{Files, read_files};
use std::path::{Path, PathBuf};

pub const CORRECT_SAMPLE: &str = "number-maze/right-array-deque";
pub const WRONG_SAMPLE: &str = "number-maze/only-right-and-down";
pub const BLANK_SAMPLE: &str = "number-maze/blank-starter";
pub const UNCOMPILABLE_SAMPLE: &str = "number-maze/does-not-compile";
pub const PYTHON_SAMPLE: &str = "number-maze/python-right-deque";
pub const SAFE_HOUSE_SAMPLE: &str = "safe-house/right-heap-larac";

pub const JAVA_FILE: &str = "NumberMaze.java";
pub const PYTHON_FILE: &str = "number_maze.py";
pub const CPP_FILE: &str = "number_maze.cpp";
pub const RUST_FILE: &str = "number_maze.rs";

/// Python source that does not compile.
pub const SYNTAX_ERROR: &str = "def solve_maze(maze) syntax error\n";

// Each maze is named for a shortest path through it.
pub const MAZE_DR: &str = "2\n1 1\n1 0\n";
pub const MAZE_RD: &str = "2\n1 1\n0 0\n";
pub const MAZE_DURD: &str = "3\n2 0 0\n2 0 1\n1 0 2\n";

/// Settings that make `--all` fast for the maze. Top-level keys go before this text, tables after it.
pub const FEW_CASES_SETTINGS: &str = "[cases]
edge-cases = 20
random-mazes = 10
up-or-left = 10
shortest-among-many = 16
no-path = 6
long-paths = 3
large-mazes = 1
";

/// Settings with the minimum number of cases. Top-level keys go before this text.
pub const MIN_CASES_SETTINGS: &str = "[cases]
edge-cases = 2
random-mazes = 1
up-or-left = 1
shortest-among-many = 1
no-path = 1
long-paths = 1
large-mazes = 1
";

pub fn get_testdata_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata").join(path)
}

/// Loads the sources of `testdata/submissions/{name}`, including those inherited from its `base`.
pub fn load_sample(name: &str) -> Files {
    let directory = get_testdata_path("submissions").join(name);
    let mut files = read_files(&directory);
    let expectation: toml::Table = toml::from_slice(&files.remove("expect.toml").unwrap()).unwrap();
    let base = expectation.get("base").map(|base| directory.join("..").join(base.as_str().unwrap()));
    let mut inherited = base.map(|base| read_files(&base)).unwrap_or_default();
    inherited.remove("expect.toml");
    inherited.into_iter().chain(files).collect()
}

/// Loads the [`JAVA_FILE`] of the sample `name`.
pub fn load_maze_source(name: &str) -> String {
    String::from_utf8(load_sample(name).remove(JAVA_FILE).unwrap()).unwrap()
}

/// A [`JAVA_FILE`] in which `body`, the body of `solveMaze`, starts on line 2.
pub fn create_java_source(body: &str) -> String {
    format!("public class NumberMaze {{ public static String solveMaze(int[][] m) {{\n{body} }} }}\n")
}
