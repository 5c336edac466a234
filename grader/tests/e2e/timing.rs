//! Scores depend only on verdicts, not on a case's duration or on when a thread exits.

use crate::support::*;

const FAILING_SOLVER_TEMPLATE: &str = "import time
def solve_maze(maze):
    if len(maze) == 2:
        start = time.process_time()
        while time.process_time() - start < SECONDS: pass
        FAILURE
    return 'DDRR'
";

fn write_cases(workspace: &TestWorkspace, small_count: usize, large_count: usize) {
    (0..small_count).for_each(|index| workspace.write_file(&format!("cases/small-{index}.dat"), MAZE_DR));
    (0..large_count).for_each(|index| {
        workspace.write_file(&format!("cases/large-{index}.dat"), "3\n1 1 1\n1 1 1\n1 1 0\n")
    });
}

#[test]
fn a_slow_failure_scores_the_same_as_a_fast_one() {
    let workspace = TestWorkspace::new();
    // The 41 failures would exhaust the check's 10 s budget if each consumed its 0.25 s limit.
    write_cases(&workspace, 41, 9);
    workspace.write_file("grader.toml", "[limits]\ntime_factor = 0.25");
    for (id, seconds, failure) in [
        ("fast", "0", "return 'U'"),
        ("slow", "0.07", "return 'U'"),
        ("slow-exception", "0.07", "raise KeyError"),
    ] {
        let source = FAILING_SOLVER_TEMPLATE.replace("SECONDS", seconds).replace("FAILURE", failure);
        workspace.write_file(&format!("class/{id}/number_maze.py"), source);
    }
    workspace.run_grader("class --cases cases");
    assert_eq!(
        ["fast", "slow", "slow-exception"].map(|id| workspace.read_results().get_score(id)),
        [26.2; 3]
    );
}

#[test]
fn large_thread_stacks_and_leaks_between_cases_do_not_affect_the_score() {
    let workspace = TestWorkspace::new();
    write_cases(&workspace, 30, 0);
    workspace.write_file(
        "class/java-thread/NumberMaze.java",
        r#"class NumberMaze { static String path; static String solveMaze(int[][] maze) throws Exception {
            Thread thread = new Thread(null, () -> path = "DR", "search", 1 << 30);
            thread.start(); thread.join(); return path; } }"#,
    );
    workspace.write_file(
        "class/python-thread/number_maze.py",
        "import threading
def solve_maze(maze):
    path = []
    threading.stack_size(512 << 20)
    thread = threading.Thread(target=path.extend, args=['DR'])
    thread.start(); thread.join()
    return ''.join(path)",
    );
    workspace.write_file(
        "class/rust-thread/number_maze.rs",
        r#"fn solve_maze(_: &[Vec<u32>]) -> String {
            std::thread::Builder::new().stack_size(1 << 30).spawn(|| "DR".into()).unwrap().join().unwrap() }"#,
    );
    workspace.write_file(
        "class/python-leak/number_maze.py",
        "leaked = []\ndef solve_maze(maze):\n    leaked.append(b'x' * (30 << 20))\n    return 'DR'",
    );
    workspace.run_grader("class --cases cases");
    let results = workspace.read_results();
    assert_eq!(results.list_ids().iter().map(|id| results.get_score(id)).collect::<Vec<_>>(), [100.0; 4]);
}

#[test]
fn extra_cases_count_where_the_points_table_scores_their_check() {
    let workspace = TestWorkspace::new();
    workspace.write_files("class/python", &load_sample("safe-house/python-right-larac"));
    workspace.write_file("maps/unreachable.dat", "check l4-unreachable\nsme\n");
    let table = "[[extra_cases]]\nname = 'course-maps'\nfolder = 'maps'\npoints = 10\n";
    workspace.write_file("grader.toml", table);
    workspace
        .try_run_grader("class --check course-maps")
        .assert_exit_code(2)
        .assert_output_contains("there is no check");
    workspace.write_file("grader.toml", format!("{table}[points]\nl4-unreachable = 1\n"));
    workspace.run_grader("class --check course-maps");
    assert_eq!(workspace.read_results().get_row("python")["checks"][0]["cases"], 1);
}
