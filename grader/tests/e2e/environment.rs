//! An environment failure is repaired, retried or `not-graded`. It is never scored or cached.

use crate::processes::{BackgroundProcess, ProcessTree, set_resource_limit, wait_until};
use crate::support::*;
use rustix::process::{Pid, Resource, Signal, kill_process};
use std::fs;
use std::os::unix::fs::PermissionsExt;

const JAVA_SOURCE: &str = r#"class NumberMaze { static String solveMaze(int[][] maze) { return "DR"; } }"#;
const PYTHON_SOURCE: &str = "def solve_maze(maze): return 'DR'";

fn create_class(id: &str, file_name: &str, source: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_single_case(MAZE_DR);
    workspace.write_submission(id, &[(file_name, source)]);
    workspace
}

#[test]
fn a_colon_in_the_temporary_or_cache_directory_does_not_stop_java() {
    let workspace = create_class("java", JAVA_FILE, JAVA_SOURCE);
    fs::create_dir(workspace.resolve_path("a:b")).unwrap();
    let mut command = workspace.create_command(SINGLE_CASE_ARGUMENTS);
    command
        .env("TMPDIR", workspace.resolve_path("a:b"))
        .env("XDG_CACHE_HOME", workspace.resolve_path("a:b/cache"));
    CommandOutput::capture(command).assert_exit_code(0);
    assert_eq!(workspace.read_results().get_score("java"), 100.0);
}

#[test]
fn a_corrupt_driver_cache_is_rebuilt() {
    let workspace = create_class("python", PYTHON_FILE, PYTHON_SOURCE);
    let grade_class = || {
        let mut command = workspace.create_command(&format!("{SINGLE_CASE_ARGUMENTS} --no-cache"));
        command.env("XDG_CACHE_HOME", workspace.resolve_path("cache"));
        CommandOutput::capture(command).assert_exit_code(0);
        assert_eq!(workspace.read_results().get_score("python"), 100.0);
    };
    grade_class();
    let find_file = |name: &str| {
        let path = read_files(&workspace.resolve_path("cache"))
            .into_keys()
            .find(|path| path.ends_with(name))
            .unwrap();
        workspace.resolve_path("cache").join(path)
    };
    fs::write(find_file("function.py"), "").unwrap();
    grade_class();
    fs::remove_file(find_file("wire.py")).unwrap();
    grade_class();
}

#[test]
fn a_compiler_that_rejects_everything_gives_no_compile_error() {
    let workspace =
        create_class("rust", RUST_FILE, "fn solve_maze(_: &[Vec<u32>]) -> String { \"DR\".into() }");
    let script = format!(
        r#"#!/bin/sh
case "$*" in
    *sysroot*) echo '{}' ;;
    *--version*) echo 'rustc 1.90.0' ;;
    *host.rs*) : > libpathgrader.rlib ;;
    *) echo 'src/number_maze.rs:1:1: error: the standard library is missing'; exit 1 ;;
esac"#,
        workspace.resolve_path("toolchain").display()
    );
    workspace.write_file("toolchain/bin/rustc", script);
    fs::set_permissions(workspace.resolve_path("toolchain/bin/rustc"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let run_with_toolchain = |arguments| {
        let mut command = workspace.create_command(arguments);
        command
            .env("PATH", workspace.resolve_path("toolchain/bin"))
            .env("XDG_CACHE_HOME", workspace.resolve_path("cache"));
        CommandOutput::capture(command)
    };
    run_with_toolchain(SINGLE_CASE_ARGUMENTS)
        .assert_exit_code(3)
        .assert_output_contains("a known-good rust program fails");
    assert_eq!(workspace.read_results().get_row("rust")["status"], "not-graded");
    run_with_toolchain("doctor")
        .assert_output_contains("✗ rust")
        .assert_output_contains("the standard library is missing");
}

#[test]
fn an_inherited_memory_limit_is_not_scored_or_cached() {
    let source = "def solve_maze(maze): return 'DR' if bytes(300 << 20) else ''";
    let workspace = create_class("python", PYTHON_FILE, source);
    let mut command = workspace.create_command(&format!("{SINGLE_CASE_ARGUMENTS} --jobs 1"));
    set_resource_limit(&mut command, Resource::Data, 300 << 20);
    CommandOutput::capture(command).assert_exit_code(3).assert_output_contains("ulimit");
    workspace.run_grader(SINGLE_CASE_ARGUMENTS);
    assert_eq!(workspace.read_results().get_score("python"), 100.0);
}

#[test]
fn doctor_runs_a_program_in_each_language() {
    TestWorkspace::new()
        .run_grader("doctor")
        .assert_output_contains("✓ java")
        .assert_output_contains("✓ python")
        .assert_output_contains("✓ cpp")
        .assert_output_contains("✓ rust");
}

/// Sends `signal` to the first `count` workers as they solve the case, and returns the row of the results.
fn grade_with_signals(signal: Signal, count: usize) -> Json {
    let source = r#"class NumberMaze { static String solveMaze(int[][] maze) throws Exception {
        Thread thread = new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(900_000_000), "solving");
        thread.start(); thread.join(); return "DR"; } }"#;
    let workspace = create_class("java", JAVA_FILE, source);
    let mut command = workspace.create_command(SINGLE_CASE_ARGUMENTS);
    let process_tree = ProcessTree::track(&mut command);
    let mut grader = BackgroundProcess::spawn(command);
    let mut signalled = Vec::new();
    wait_until("the grader exits", || {
        if let Some(pid) = process_tree.find_process_with_thread("solving")
            && signalled.len() < count
            && !signalled.contains(&pid)
        {
            kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
            signalled.push(pid);
        }
        !grader.is_running()
    });
    assert_eq!(signalled.len(), count);
    workspace.read_results().get_row("java").clone()
}

#[test]
fn a_worker_that_is_killed_or_stopped_from_outside_is_retried() {
    for signal in [Signal::KILL, Signal::TERM, Signal::STOP] {
        assert_eq!(grade_with_signals(signal, 1)["score"], 100.0, "{signal:?}");
    }
}

#[test]
fn a_worker_that_is_killed_on_every_try_is_not_graded() {
    assert_eq!(grade_with_signals(Signal::KILL, 3)["status"], "not-graded");
}
