//! No result is lost when a run is killed or a write fails.

use crate::processes::{BackgroundProcess, ProcessTree, limit_file_size, wait_until};
use crate::sandbox_fixture::SandboxFixture;
use crate::support::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use std::time::Instant;

const CLASS: [(&str, &str); 4] = [
    ("s1", CORRECT_SAMPLE),
    ("s2", WRONG_SAMPLE),
    ("s3", UNCOMPILABLE_SAMPLE),
    ("s4", "number-maze/right-dijkstra"),
];

#[test]
fn a_run_killed_20_times_and_resumed_equals_an_uninterrupted_one() {
    let workspace = TestWorkspace::with_class(&CLASS);
    let start_time = Instant::now();
    workspace.run_grader("--all class --out unbroken");
    let full_run_duration = start_time.elapsed();

    // The maximum delay grows with each round, so the signal arrives in every stage of a run.
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for round in 1..=20 {
        let grader = BackgroundProcess::spawn(workspace.create_command("--all class"));
        std::thread::sleep(full_run_duration.mul_f64(random.random_range(0.0..0.04) * f64::from(round)));
        grader.signal_and_wait(Signal::KILL);
        if workspace.resolve_path("grader-report/results.json").exists() {
            assert_eq!(
                workspace.read_results().summarize_grades(),
                workspace.read_results_in("unbroken").summarize_grades()
            );
        }
    }
    workspace.run_grader("--all class");
    assert_eq!(
        workspace.read_results().summarize_grades(),
        workspace.read_results_in("unbroken").summarize_grades()
    );
    assert_eq!(
        read_files(&workspace.resolve_path("grader-report/cases")),
        read_files(&workspace.resolve_path("unbroken/cases"))
    );
}

#[test]
fn a_killed_run_resumes_after_the_completed_submissions() {
    let fixture = SandboxFixture::new(&["sleeps"]);
    let mut command = fixture.create_command("class --jobs 1");
    let process_tree = ProcessTree::track(&mut command);
    let grader = BackgroundProcess::spawn(command);
    wait_until("the second submission runs", || process_tree.find_process_with_thread("asleep").is_some());
    grader.signal_and_wait(Signal::KILL);

    fixture.workspace.write_files("class/sleeps", &load_sample(BLANK_SAMPLE));
    CommandOutput::capture(fixture.create_command("class --jobs 1"))
        .assert_exit_code(0)
        .assert_output_contains("1 submission unchanged");
}

#[test]
fn a_failed_write_keeps_the_old_results_and_the_same_command_resumes() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("--all class");
    let before = workspace.read_file("grader-report/results.json");
    for id in 0..30 {
        workspace.write_file(&format!("class/{id}/{}.pdf", "essay".repeat(40)), "%PDF");
    }
    workspace.write_files("class/s2", &load_sample("number-maze/right-dijkstra"));

    // The limit fits one cached grade, but not the class's `results.json`.
    let mut command = workspace.create_command("--all class");
    limit_file_size(&mut command, 12 << 10);
    CommandOutput::capture(command)
        .assert_exit_code(4)
        .assert_output_contains("results.json")
        .assert_output_contains("same command");
    assert_eq!(workspace.read_file("grader-report/results.json"), before);

    workspace.run_grader("--all class").assert_output_contains("2 submissions unchanged");
    assert_eq!(workspace.read_results().get_rows().len(), 32);
    assert_eq!(workspace.read_results().get_score("s2"), 100.0);
}

#[test]
fn the_output_directory_lock_is_exclusive_and_released_on_kill() {
    let fixture = SandboxFixture::new(&["sleeps"]);
    let mut command = fixture.create_command("class/sleeps");
    let process_tree = ProcessTree::track(&mut command);
    let first = BackgroundProcess::spawn(command);
    wait_until("the first run is grading", || process_tree.find_process_with_thread("asleep").is_some());
    CommandOutput::capture(fixture.create_command("class/right"))
        .assert_exit_code(2)
        .assert_output_contains("another run")
        .assert_output_contains("--out");
    first.signal_and_wait(Signal::KILL);
    CommandOutput::capture(fixture.create_command("class/right")).assert_exit_code(0);
}
