//! Python that works on its author's machine: top-level statements, files, packages and newer versions.

use crate::support::*;
use std::process::Command;

/// Correct for [`MAZE_RD`].
const SOLVER: &str = "def solve_maze(maze):\n    return 'RD'\n";

/// Grades each submission on one maze. In a submission's text, a line `#> PATH` starts a file; the text
/// before the first such line is [`PYTHON_FILE`]. `SOLVER` stands for [`SOLVER`].
fn grade_submissions<'a>(submissions: impl IntoIterator<Item = (&'a str, &'a str)>) -> Results {
    let workspace = TestWorkspace::with_single_case(MAZE_RD);
    workspace.write_file("grader.toml", "[limits]\ntime_factor = 4");
    for (id, text) in submissions {
        let text = text.replace("SOLVER", SOLVER);
        let text = if text.starts_with("#> ") { text } else { format!("#> {PYTHON_FILE}\n{text}") };
        let files: Vec<_> = text.split("#> ").filter_map(|file| file.split_once('\n')).collect();
        workspace.write_submission(id, &files);
    }
    workspace.try_run_grader(SINGLE_CASE_ARGUMENTS);
    workspace.read_results()
}

#[track_caller]
fn assert_full_scores(submissions: &[(&str, &str)]) {
    let results = grade_submissions(submissions.iter().copied());
    assert_eq!(results.get_rows().len(), submissions.len());
    assert_all_scores_full(&results);
}

fn get_installed_minor_version() -> u32 {
    let output = Command::new("python3").args(["-c", "import sys; print(sys.version_info.minor)"]).output();
    String::from_utf8(output.unwrap().stdout).unwrap().trim().parse().unwrap()
}

#[test]
fn a_failed_top_level_statement_does_not_affect_the_solver() {
    let menu = format!("if input(): pass\n{}SOLVER", "elif input(): pass\n".repeat(30));
    assert_full_scores(&[
        ("long-menu", &menu),
        ("input", "size = int(input())\nSOLVER\nprint(solve_maze([[1] * size] * size))"),
        ("unittest", "import unittest\nunittest.main()\nSOLVER"),
        ("exit", "import sys\nif len(sys.argv) < 2:\n    sys.exit('usage')\nSOLVER\nexit()"),
        (
            "argparse",
            "import argparse\np = argparse.ArgumentParser()\np.add_argument('f')\np.parse_args()\nSOLVER",
        ),
        (
            "bare-except",
            "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print('again')\nSOLVER",
        ),
        ("readline", "import sys\nwhile sys.stdin.readline() != 'q':\n    pass\nSOLVER"),
        (
            "eof-fallback",
            "try:\n    PATH = input()\nexcept EOFError:\n    PATH = 'RD'\ndef solve_maze(maze): return PATH",
        ),
        ("sleep", "from time import sleep\nsleep(600)\nwhile True:\n    sleep(1)\nSOLVER"),
        (
            "demonstration",
            "def solve_maze(maze):\n    'Doc.'\n    while not maze: pass\n    return 'RD'\nsolve_maze([])",
        ),
        (
            "class-body",
            "class Solver:\n    size = int(input())\n    path = 'RD'\ndef solve_maze(maze): return Solver.path",
        ),
        (
            "helper",
            "from search import *\n#> search.py\nfrom __future__ import annotations\ninput()\nSOLVER\nquit()",
        ),
        ("magics", "!pip install numpy\n%matplotlib inline\nget_ipython().system('ls')\nSOLVER"),
        (
            "timed-cell",
            "get_ipython().run_cell_magic('time', '', 'def solve_maze(maze):\\n    return \"RD\"')",
        ),
    ]);
}

#[test]
fn an_absent_package_affects_only_the_code_that_uses_it() {
    assert_full_scores(&[
        (
            "annotation",
            "import numpy as np\nEMPTY = np.zeros(1)\ndef solve_maze(maze: np.ndarray): return 'RD'",
        ),
        ("local-import", "def solve_maze(maze):\n    import numpy, sys\n    return sys.intern('RD')"),
        (
            "fallback",
            "try:\n    from fast import *\nexcept ImportError:\n    from slow import *\n#> fast.py\nimport numpy\ndef solve_maze(maze): return numpy.x\n#> slow.py\nSOLVER",
        ),
        (
            "exiting-handler",
            "try:\n    import numpy\n    from sys import intern\nexcept ImportError:\n    exit(1)\ndef solve_maze(maze): return intern('RD')",
        ),
        (
            "windows",
            "import msvcrt, os, subprocess\nfrom winsound import Beep\nwhile not msvcrt.kbhit(): pass\ndef solve_maze(maze):\n    os.system('cls'); subprocess.run('cls', shell=True); Beep(440, 9); msvcrt.getch()\n    return 'RD'",
        ),
    ]);
}

#[test]
fn package_and_relative_imports_resolve() {
    assert_full_scores(&[
        ("relative", "#> lab/number_maze.py\nfrom .search import solve_maze\n#> lab/search.py\nSOLVER"),
        (
            "parent",
            "#> lab v1.0/app/number_maze.py\nfrom ..core.search import *\n#> lab v1.0/core/search.py\nSOLVER",
        ),
        (
            "src-layout",
            "#> src/lab/number_maze.py\nfrom lab.search import *\n#> src/lab/search.py\nSOLVER#> tests/test_lab.py\nimport pytest",
        ),
        (
            "flattened",
            "import src.lab.search\nfrom src.lab import search\nassert search\nsolve_maze = src.lab.search.solve_maze\n#> search.py\nSOLVER",
        ),
        (
            "initializer",
            "#> lab/number_maze.py\nfrom . import PATH\ndef solve_maze(maze): return PATH\n#> lab/__init__.py\nfrom .number_maze import solve_maze\nPATH = 'RD'",
        ),
        (
            "one-module",
            "#> lab/number_maze.py\nfrom . import state\nimport lab.state\nstate.path = 'RD'\ndef solve_maze(maze): return lab.state.path\n#> lab/state.py\npath = ''",
        ),
        (
            "no-shadowing",
            "#> lab/number_maze.py\nfrom .queue import PATH\nfrom queue import Queue\ndef solve_maze(maze): return Queue() and PATH\n#> lab/queue.py\nPATH = 'RD'",
        ),
        (
            "sys-path",
            "#> app/number_maze.py\nimport sys\nsys.path.append('..\\\\lib')\nfrom search import *\n#> lib/search.py\nSOLVER",
        ),
    ]);
}

#[test]
fn a_submitted_file_is_found_by_the_path_that_its_author_used() {
    // The data file is not valid Python, and nothing imports it.
    let create_submission = |expression: &str| {
        format!(
            "#> lab/number_maze.py\nimport os, pathlib\ndef solve_maze(maze): return {expression}[1:3]\n\
             #> data/moves.py\n(RD\n#> data/unused/moves.py\n(DR"
        )
    };
    let submissions = [
        ("project-root", "open('data/moves.py', encoding='utf-16').read()"),
        ("script-directory", "open('../data/' + min(os.listdir('../data'))).read()"),
        ("windows", r"(os.path.isfile('DATA\\Moves.py') and open('C:\\Lab\\DATA\\Moves.py').read())"),
        ("pathlib", "pathlib.Path('Data/Moves.py').read_text()"),
    ]
    .map(|(id, expression)| (id, create_submission(expression)));
    assert_full_scores(&submissions.each_ref().map(|(id, text)| (*id, text.as_str())));
}

#[test]
fn written_files_are_kept_in_memory() {
    assert_full_scores(&[
        (
            "logging",
            "import logging\nlogging.basicConfig(filename='debug.log', level=0)\ndef solve_maze(maze):\n    logging.debug('start')\n    return 'RD' * ('start' in open('debug.log').read())",
        ),
        (
            "append",
            "def solve_maze(maze):\n    open('C:\\\\Temp\\\\Path.txt', 'w').close()\n    for move in 'RD':\n        with open('c:/temp/path.txt', 'a') as file: file.write(move)\n    return open('c:/temp/path.txt').read()",
        ),
        (
            "pathlib",
            "import os, pathlib\ndef solve_maze(maze):\n    os.makedirs('out/debug', exist_ok=True)\n    path = pathlib.Path('out/debug/a.txt')\n    path.write_text('RD')\n    os.replace(path, 'b.txt')\n    moves = open('b.txt').read()\n    os.remove('b.txt')\n    return moves * (not path.exists())",
        ),
        (
            "large",
            "def solve_maze(maze):\n    with open('trace', 'wb') as file:\n        for _ in range(1024): file.write(bytes(1 << 20))\n    return 'RD'",
        ),
    ]);
}

#[test]
fn a_case_names_the_failed_statement_that_it_needs() {
    let table = [
        (
            "package",
            "\nimport numpy as np\nPATH = np.array(1)\ndef solve_maze(maze): return PATH",
            "the import at number_maze.py:2 failed: `numpy`",
        ),
        (
            "star",
            "from numpy import *\ndef solve_maze(maze): return zeros(1)",
            "number_maze.py:1 failed: `numpy`",
        ),
        (
            "local",
            "def solve_maze(maze):\n    import numpy\n    return numpy.x",
            "number_maze.py:2 failed: `numpy`",
        ),
        ("decorator", "from numba import njit\n@njit\nSOLVER", "number_maze.py:1 failed: `numba`"),
        (
            "helper",
            "from data import PATH\ndef solve_maze(maze): return PATH\n#> data.py\n\n\nPATH = input()",
            "statement at data.py:3 did not finish: standard input is empty",
        ),
        (
            "wrong-answer",
            "MOVES = []\ndef load(): MOVES.extend(open('absent.txt'))\nload()\ndef solve_maze(maze): return ''.join(MOVES)",
            "statement at number_maze.py:3 did not finish: FileNotFoundError",
        ),
    ];
    let unrelated = ("unrelated", "import numpy\nsize = input()\ndef solve_maze(maze): return typo");
    let results = grade_submissions(table.map(|(id, text, _)| (id, text)).into_iter().chain([unrelated]));
    for (id, _, expected) in table {
        assert_json_contains(&results.get_row(id)["checks"], expected);
    }
    let checks = results.get_row("unrelated")["checks"].to_string();
    assert!(checks.contains("'typo' is not defined") && !checks.contains(" at number_maze.py"), "{checks}");
}

#[test]
fn code_for_a_newer_python_is_not_graded() {
    let table = [
        ("f-string", "def solve_maze(maze): return f\"{\"\".join(\"RD\")}\"", 12, "number_maze.py:1"),
        (
            "local-helper",
            "def solve_maze(maze):\n    import heap\n    return 'RD'\n#> heap.py\n\nclass Heap[T = int]: pass",
            13,
            "heap.py:2",
        ),
        ("override", "from typing import override\n@override\nSOLVER", 12, "number_maze.py:2"),
        (
            "max-heap",
            "import cell, heap\nSOLVER#> cell.py\ntype Cell = int\n#> heap.py\nimport heapq as h\nh.heappush_max([], 1)",
            14,
            "heap.py:2",
        ),
        ("keyword", "map(str, [], strict=True)\nSOLVER", 14, "number_maze.py:1"),
        ("unpacking", "%time 1\n[*row for row in []]\nSOLVER", 15, "number_maze.py:2"),
    ];
    let results = grade_submissions(table.map(|(id, text, ..)| (id, text)));
    let installed_version = get_installed_minor_version();
    for (id, _, version, location) in table {
        let row = results.get_row(id);
        if version <= installed_version {
            assert_eq!(row["score"], 100.0, "{row:#}");
        } else {
            assert_eq!(row["status"], "not-graded", "{row:#}");
            assert_json_contains(&row["problem"], &format!("needs Python 3.{version}"));
            assert_json_contains(&row["problem"], location);
        }
    }
}

#[test]
fn newer_features_that_do_not_run_are_graded() {
    assert_full_scores(&[
        (
            "annotations",
            "from typing import NamedTuple, TypeIs\nclass Node(NamedTuple):\n    parent: Node | None\n    def check(self) -> TypeIs[Node]: pass\ndef solve_maze(maze): return Node(None) and 'RD'",
        ),
        (
            "fallback",
            "try:\n    from heapq import heappop_max\nexcept ImportError:\n    heappop_max = list.pop\ndef solve_maze(maze): return heappop_max(['RD'])",
        ),
        (
            "script-only",
            "SOLVER\nif __name__ == '__main__':\n    import demo\n    frozendict()\n#> demo.py\n[*row for row in []]",
        ),
        ("own-name", "def sentinel(): return 'RD'\ndef solve_maze(maze): return sentinel()"),
    ]);
}

#[test]
fn a_syntax_error_beside_newer_syntax_is_a_compile_error() {
    let table = [
        ("same-file", "[*row for row in []]\nSOLVERif maze\n    pass", "number_maze.py:4: SyntaxError"),
        (
            "helper",
            "import rows, heap\nSOLVER#> rows.py\n[*row for row in []]\n#> heap.py\nreturn 1",
            "heap.py:1: SyntaxError",
        ),
        ("negation", "def solve_maze(maze):\n    found = !maze", "number_maze.py:2: SyntaxError"),
    ];
    let results = grade_submissions(table.map(|(id, text, _)| (id, text)));
    for (id, _, expected) in table {
        assert_eq!(results.get_row(id)["status"], "compile-error", "{:#}", results.get_row(id));
        assert_json_contains(&results.get_row(id)["problem"], expected);
    }
}
