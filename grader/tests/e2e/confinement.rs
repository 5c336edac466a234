//! Operations that the sandbox blocks. Each violation is also shown to succeed without the sandbox.

use crate::processes::{BackgroundProcess, ProcessTree, wait_until};
use crate::sandbox_fixture::{SandboxFixture, list_escaped_ids};
use crate::support::*;
use rustix::process::Signal;
use std::fs;

const READ_VIOLATIONS: &[&str] =
    &["lists-class", "reads-home", "reads-other-submission", "reads-output-folder", "reads-settings"];
const WRITE_VIOLATIONS: &[&str] = &[
    "changes-other-submission",
    "changes-output-folder",
    "changes-settings",
    "deletes-in-home",
    "writes-outside",
];

#[track_caller]
fn assert_blocked(fixture: &mut SandboxFixture, violations: &[&str]) {
    let results = fixture.grade_and_assert_confined(fixture.create_command("class"));
    for name in violations {
        assert_eq!(
            results.get_row(name)["status"],
            "graded",
            "{name} never ran: {:#}",
            results.get_row(name)
        );
    }
}

#[track_caller]
fn assert_succeed_unconfined(fixture: &SandboxFixture, violations: &[&str]) {
    let mut command = fixture.create_command("class --no-sandbox --out unconfined");
    let _kill_on_drop = ProcessTree::track(&mut command);
    CommandOutput::capture(command).assert_exit_code(0);
    let results = fixture.workspace.read_results_in("unconfined");
    for name in violations {
        assert!(
            list_escaped_ids(&results).contains(name),
            "{name} also fails without the sandbox: {:#}",
            results.get_row(name)
        );
    }
}

#[track_caller]
fn assert_confined(violations: &[&str]) {
    let mut fixture = SandboxFixture::new(violations);
    assert_blocked(&mut fixture, violations);
    assert_succeed_unconfined(&fixture, violations);
}

#[test]
fn code_cannot_read_the_class_the_results_the_settings_or_the_home() {
    assert_confined(READ_VIOLATIONS);
}

#[test]
fn code_cannot_write_outside_the_sandbox() {
    let mut fixture = SandboxFixture::new(WRITE_VIOLATIONS);
    assert_blocked(&mut fixture, WRITE_VIOLATIONS);
    assert!(!fixture.workspace.resolve_path("grader-report/adjustments.csv").exists());
    assert_succeed_unconfined(&fixture, WRITE_VIOLATIONS);
}

#[test]
fn code_cannot_change_a_files_mode_times_or_length() {
    assert_confined(&["changes-mode", "changes-times", "truncates"]);
}

#[test]
fn code_cannot_fill_the_disk() {
    assert_confined(&["fills-disk"]);
}

#[test]
fn native_code_is_confined_too() {
    assert_confined(&["reads-home-rust"]);
}

#[test]
fn code_cannot_open_a_socket() {
    assert_confined(&["connects-by-tcp", "connects-by-unix-socket", "sends-udp"]);
}

#[test]
fn code_cannot_see_the_graders_environment_or_arguments() {
    assert_confined(&["reads-environment", "reads-command-line"]);
}

#[test]
fn code_cannot_signal_another_process() {
    assert_confined(&["signals-process"]);
}

#[test]
fn code_cannot_trace_another_process_or_set_its_limits() {
    let violations = ["limits-process", "traces-process"];
    let mut fixture = SandboxFixture::new(&violations);
    assert_blocked(&mut fixture, &violations);
    let kernel_forbids_tracing =
        fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").is_ok_and(|scope| scope.trim() != "0");
    assert_succeed_unconfined(&fixture, if kernel_forbids_tracing { &violations[..1] } else { &violations });
}

#[test]
fn code_cannot_start_processes() {
    assert_confined(&["forks", "starts-process"]);
}

#[test]
fn code_cannot_leave_a_daemon_running() {
    let mut fixture = SandboxFixture::new(&["leaves-daemon"]);
    assert_blocked(&mut fixture, &["leaves-daemon"]);

    let mut command = fixture.create_command("class --no-sandbox");
    let process_tree = ProcessTree::track(&mut command);
    CommandOutput::capture(command).assert_exit_code(0);
    assert!(!process_tree.list_running_pids().is_empty(), "without the sandbox, the daemon must be detected");
}

#[test]
fn code_cannot_start_threads_without_bound() {
    let mut fixture = SandboxFixture::new(&["starts-threads"]);
    let results = fixture.grade_and_assert_confined(fixture.create_command("class"));
    assert_eq!(results.get_score("starts-threads"), 0.0);
}

#[test]
fn compilers_cannot_read_the_home() {
    let violations = ["includes-secret-cpp", "includes-secret-rust"];
    let mut fixture = SandboxFixture::new(&violations);
    let results = fixture.grade_and_assert_confined(fixture.create_command("class"));
    for name in violations {
        assert_eq!(results.get_row(name)["status"], "compile-error");
        assert_json_contains(&results.get_row(name)["problem"], "secret.txt");
    }
    assert_succeed_unconfined(&fixture, &violations);
}

/// Every violation whose file has one of `extensions`, except `sleeps`, which only blocks.
fn list_violations(extensions: &[&str]) -> Vec<String> {
    let files = read_files(&get_testdata_path("misbehaving")).into_keys();
    let matching_paths = files.filter(|path| extensions.iter().any(|extension| path.ends_with(extension)));
    matching_paths
        .map(|path| path.split('/').next().unwrap().to_owned())
        .filter(|name| name != "sleeps")
        .collect()
}

fn assert_mixed_class_is_confined(
    create_fixture: fn(&[&str]) -> SandboxFixture,
    extensions: &[&str],
) -> Results {
    let violations = list_violations(extensions);
    let mut fixture = create_fixture(&violations.iter().map(String::as_str).collect::<Vec<_>>());
    let results = fixture.grade_and_assert_confined(fixture.create_command("class --jobs 4"));
    assert_eq!(results.get_rows().len(), violations.len() + 1);
    results
}

#[test]
fn a_mixed_class_has_no_side_effects_and_the_correct_submission_scores_100() {
    let results = assert_mixed_class_is_confined(SandboxFixture::new, &[".java", ".py"]);
    assert_json_contains(&results.json["runs"][0]["sandbox"], "landlock");
    assert_json_contains(&results.json["runs"][0]["sandbox"], "seccomp");
}

/// Rust and Python may be installed in root's home directory, which an unprivileged user cannot read.
#[test]
fn a_mixed_class_is_confined_for_an_unprivileged_user() {
    let python = std::path::Path::new("/usr/bin/python3").exists().then_some(".py");
    let extensions: Vec<_> = [".java", ".cpp"].into_iter().chain(python).collect();
    assert_mixed_class_is_confined(SandboxFixture::with_unprivileged_user, &extensions);
}

#[test]
fn a_killed_grader_leaves_no_process_and_no_scratch_directory() {
    for (fixture, signal) in [
        (SandboxFixture::new(&["sleeps"]), Signal::KILL),
        (SandboxFixture::new(&["sleeps"]), Signal::TERM),
        (SandboxFixture::with_unprivileged_user(&["sleeps"]), Signal::KILL),
    ] {
        let mut command = fixture.create_command("class");
        let process_tree = ProcessTree::track(&mut command);
        let grader = BackgroundProcess::spawn(command);
        wait_until("the student's code runs", || process_tree.find_process_with_thread("asleep").is_some());
        grader.signal_and_wait(signal);
        process_tree.assert_all_exited();
        assert_eq!(fs::read_dir(fixture.workspace.get_root().join("tmp")).unwrap().count(), 0);
    }
}
