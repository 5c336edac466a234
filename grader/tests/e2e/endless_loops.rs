//! Code that never returns is stopped early, costs what an exception costs, and is located.

use crate::support::*;

const MAZE_DDRR: &str = "3\n1 1 1\n1 1 1\n1 1 0\n";

/// Writes `small_count` 2 × 2 mazes, which run first, and `large_count` 3 × 3 mazes.
fn write_cases(workspace: &TestWorkspace, small_count: usize, large_count: usize) {
    (0..small_count).for_each(|index| workspace.write_file(&format!("cases/a-{index}.dat"), MAZE_DR));
    (0..large_count).for_each(|index| workspace.write_file(&format!("cases/b-{index}.dat"), MAZE_DDRR));
}

fn get_given_cases_check<'a>(results: &'a Results, id: &str) -> &'a Json {
    let checks = results.get_row(id)["checks"].as_array().expect("a graded row has checks");
    checks.iter().find(|check| check["cases"] != 0).expect("the given cases were run")
}

fn get_verdict_count(results: &Results, id: &str, verdict: &str) -> u64 {
    get_given_cases_check(results, id)["verdicts"].get_optional(verdict).and_then(Json::as_u64).unwrap_or(0)
}

/// A solver whose line 2 is the function `search`, with `BODY`, and whose line 3 calls it.
const SOLVER_TEMPLATES: [(&str, &str); 4] = [
    (
        "NumberMaze.java",
        "class NumberMaze {\nstatic void search(int n) throws Exception { BODY }\n\
         static String solveMaze(int[][] maze) throws Exception { search(maze.length); return \"\"; } }\n",
    ),
    ("number_maze.py", "def search(n):\n    BODY\ndef solve_maze(maze): search(len(maze))\n"),
    (
        "number_maze.cpp",
        "#include <bits/stdc++.h>\nvoid search(volatile int n) { BODY }\n\
         std::string solve_maze(const std::vector<std::vector<int>>& maze) { search(maze.size()); return \"\"; }\n",
    ),
    (
        "number_maze.rs",
        "use std::hint::black_box;\nfn search(n: usize) { BODY }\n\
         fn solve_maze(maze: &[Vec<u32>]) -> String { search(maze.len()); String::new() }\n",
    ),
];

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "addresses are symbolized on Linux only")]
fn every_limit_and_exception_reports_the_call_stack_in_every_language() {
    let faults = [
        (
            "loop",
            "time-limit",
            ["while (n > 0) {}", "while n: n += 1", "while (n > 0) {}", "while black_box(n) > 0 {}"],
        ),
        (
            "sleep",
            "time-limit",
            [
                "Thread.sleep(1 << 30);",
                "__import__('time').sleep(1e6)",
                "std::this_thread::sleep_for(std::chrono::hours(n));",
                "std::thread::sleep(std::time::Duration::from_secs(1 << n << 20));",
            ],
        ),
        (
            "memory",
            "memory-limit",
            [
                "long[] queue = new long[n << 28];",
                "queue = [0] * (n << 40)",
                "static std::vector<char> queue(size_t(n) << 40);",
                "black_box(vec![1u8; n << 40]);",
            ],
        ),
        (
            "throw",
            "exception",
            ["throw new Exception();", "raise KeyError", "if (n) throw 1;", "assert!(black_box(n) == 0);"],
        ),
    ];
    let workspace = TestWorkspace::new();
    write_cases(&workspace, 1, 0);
    workspace.write_file("grader.toml", "[limits]\ntime_factor = 0.5");
    let mut expected_failures = Vec::new();
    for (fault, verdict, bodies) in faults {
        for (index, ((file, template), body)) in SOLVER_TEMPLATES.into_iter().zip(bodies).enumerate() {
            workspace.write_file(&format!("class/{fault}-{index}/{file}"), template.replace("BODY", body));
            expected_failures.push((format!("{fault}-{index}"), file, verdict));
        }
    }
    workspace.run_grader("class --cases cases");
    let results = workspace.read_results();
    for (id, file, verdict) in expected_failures {
        let failure = &get_given_cases_check(&results, &id)["failures"][0];
        assert_eq!(failure["verdict"], verdict, "{id}");
        assert_eq!(failure["location"], format!("{file}:2"), "{id}");
        let frames: Vec<_> = failure["stack"].as_array().unwrap().iter().filter_map(Json::as_str).collect();
        assert_eq!(frames.len(), 2, "{id}: {frames:?}");
        assert!(
            frames[0].contains("search") && frames[1].starts_with(&format!("{file}:3 in ")),
            "{frames:?}"
        );
    }
}

#[test]
fn the_terminal_and_the_page_show_the_call_stack_of_an_output_limit() {
    let workspace = TestWorkspace::new();
    write_cases(&workspace, 1, 0);
    let (file, template) = SOLVER_TEMPLATES[0];
    let source = template.replace("BODY", "while (n > 0) System.out.println(\"again\");");
    workspace.write_file(&format!("solver/{file}"), source);
    let expected = "called from NumberMaze.java:3 in NumberMaze.solveMaze";
    for arguments in ["--cases ../cases --out ../output", "replay ../cases/a-0.dat"] {
        workspace
            .try_run_grader_in("solver", arguments)
            .assert_output_contains("NumberMaze.java:2: your code was still printing")
            .assert_output_contains(expected);
    }
    let files = read_files(&workspace.resolve_path("output"));
    let mut pages = files.iter().filter(|(path, _)| path.ends_with(".html"));
    assert!(pages.any(|(_, page)| String::from_utf8_lossy(page).contains(expected)));
}

#[test]
fn a_rare_fault_costs_the_same_whether_it_throws_or_hangs() {
    let workspace = TestWorkspace::new();
    // The first 40 failures use up the check's own budget, and are 5% of the cases.
    write_cases(&workspace, 42, 800);
    let faults = [
        ("throws", "throw new IllegalStateException();", "exception"),
        ("loops", "while (true) {}", "time-limit"),
        ("catches", "while (true) try { while (true) {} } catch (Throwable error) {}", "time-limit"),
        (
            "returns-in-finally",
            "try { synchronized (maze) { while (true) {} } } finally { return \"DR\"; }",
            "time-limit",
        ),
        (
            "prepends",
            "for (var path = new java.util.ArrayList<int[][]>(); ; ) path.add(0, maze);",
            "time-limit",
        ),
        ("recurses", "return solveMaze(maze);", "exception"),
    ];
    for (id, fault, _) in faults {
        // The static field is reset only by a call that returns.
        let source = format!(
            "class NumberMaze {{ static boolean isBusy; static String solveMaze(int[][] maze) {{
                if (maze.length == 2) {{ isBusy = {}; {fault} }}
                return isBusy ? \"U\" : \"DDRR\"; }} }}",
            id != "throws"
        );
        workspace.write_file(&format!("class/{id}/NumberMaze.java"), source);
    }
    workspace.run_grader("class --cases cases");
    let results = workspace.read_results();
    for (id, _, verdict) in faults {
        let counts = [verdict, "accepted"].map(|verdict| get_verdict_count(&results, id, verdict));
        assert_eq!(counts, [42, 800], "{id}");
        assert_eq!(results.get_score(id), results.get_score("throws"), "{id}");
    }
}

#[test]
fn a_solver_that_always_hangs_has_most_cases_skipped() {
    let workspace = TestWorkspace::with_class(&[("hangs", "number-maze/endless-loop")]);
    write_cases(&workspace, 400, 0);
    workspace.run_grader("class --cases cases");
    assert!(get_verdict_count(&workspace.read_results(), "hangs", "skipped") > 340);
}

#[test]
fn precomputation_and_every_kind_of_instruction_pass_after_a_confirmed_hang() {
    let workspace = TestWorkspace::new();
    write_cases(&workspace, 3, 3);
    let template = r#"import java.util.*;
        class NumberMaze {
            static class Table { static final long SUM = computeSum(); }
            static long cachedSum;
            static long computeSum() { long sum = 0; for (int i = 0; i < 3_000_000; i++) sum += i % 3; return sum; }
            static String solveMaze(int[][] maze) {
                while (maze.length == 2) {}
                PRECOMPUTATION
                List<String> moves = new ArrayList<>();
                int wide = 0;
                do {
                    switch (wide / 1000) { case 0, 1 -> moves.add(0, "R"); case 2 -> moves.add(0, "D"); default -> {} }
                    switch (wide) { case -70000: continue; case 3000: moves.add(0, "D"); }
                } while ((wide += 1000) < 4000);
                var path = new StringBuilder(moves.contains("D") && moves.indexOf("R") == 2 ? "" : "U");
                moves.forEach(move -> path.insert(path.length(), move));
                return cachedSum == 3_000_000L ? path.toString() : "U";
            }
        }"#;
    let precomputations = [
        ("initializer", "cachedSum = Table.SUM;"),
        ("first-call", "if (cachedSum == 0) cachedSum = computeSum();"),
    ];
    for (id, precomputation) in precomputations {
        workspace.write_file(
            &format!("class/{id}/NumberMaze.java"),
            template.replace("PRECOMPUTATION", precomputation),
        );
    }
    workspace.run_grader("class --cases cases");
    let results = workspace.read_results();
    assert_eq!(precomputations.map(|(id, _)| get_verdict_count(&results, id, "accepted")), [3, 3]);
}
