//! Student output cannot forge protocol frames, terminal control codes or CI log commands.

use crate::processes::BackgroundProcess;
use crate::sandbox_fixture::SandboxFixture;
use crate::support::*;
use std::process::Command;

#[track_caller]
fn assert_output_escaped(run: &CommandOutput) {
    let output_text = run.get_combined_output();
    assert!(!output_text.contains(|c: char| c.is_control() && c != '\n'), "{output_text:?}");
    // GitHub's runner trims a line before it looks for a command.
    assert!(!output_text.lines().any(|line| line.trim_start().starts_with("::")), "{output_text}");
}

#[test]
fn forged_frames_pass_no_case_and_affect_no_other_submission() {
    let violations = ["forges-answers", "forges-driver-failure", "forges-huge-frame"];
    let mut fixture = SandboxFixture::new(&violations);
    fixture.workspace.write_file("grader.toml", "[cases]\nedge-cases = 1\nup-or-left = 2");
    let results = fixture.grade_and_assert_confined(fixture.create_command("class --check up-or-left"));
    for name in violations {
        let check = &results.get_row(name)["checks"][1];
        assert_eq!(check["passed"], 0, "{check:#}");
        assert_eq!(results.get_row(name)["status"], "graded");
    }
}

#[test]
fn printed_control_codes_log_commands_and_scores_are_only_quoted() {
    let fixture = SandboxFixture::new(&["prints-control-codes"]);
    let run = CommandOutput::capture(fixture.create_command("class/prints-control-codes"))
        .assert_exit_code(0)
        .assert_output_contains("forged");
    assert_output_escaped(&run);
    let scores: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("Your score")).collect();
    assert_eq!(scores, ["Your score: 0.0 out of 100.0"]);
}

#[test]
fn control_codes_and_log_commands_in_names_never_reach_the_terminal() {
    let workspace = TestWorkspace::with_class(&[
        ("s1\u{1b}[2J", CORRECT_SAMPLE),
        ("::error::s2", CORRECT_SAMPLE),
        ("s3\n::error::s3", UNCOMPILABLE_SAMPLE),
    ]);
    workspace.write_file("class/::warning::s4/\u{1b}]0;title\u{7}\n::error::essay.pdf", "%PDF");
    assert_output_escaped(&workspace.run_grader("class"));
    assert_eq!(workspace.read_results().get_rows().len(), 4);

    workspace.write_files("class/\n::error::s5\u{9b}", &load_sample(CORRECT_SAMPLE));
    assert_output_escaped(&workspace.run_grader("class").assert_output_contains("Changed"));
}

#[test]
fn control_codes_and_log_commands_in_a_compile_error_never_reach_the_terminal() {
    let workspace = TestWorkspace::new();
    workspace.write_file("NumberMaze.java", "public class NumberMaze {\n::error::forged \u{1b}[2J\n}\n");
    assert_output_escaped(&workspace.run_grader("").assert_output_contains("forged"));
}

#[test]
fn excessive_output_is_truncated_to_its_head_and_tail() {
    let mut fixture = SandboxFixture::new(&["floods-output"]);
    let results = fixture.grade_and_assert_confined(fixture.create_command("class"));
    let output = results.get_row("floods-output")["checks"][0]["failures"][0]["output"].as_str().unwrap();
    assert!(output.starts_with("first words") && output.trim_end().ends_with("last words"), "{output}");
    assert!(output.len() < 1 << 16);
}

#[test]
fn four_busy_loops_change_no_score() {
    let workspace = TestWorkspace::with_class(&[
        ("s1", "number-maze/right-string-keys"),
        ("s2", WRONG_SAMPLE),
        ("s3", "number-maze/endless-loop"),
    ]);
    workspace.write_file("grader.toml", "[cases]\nno-path = 3");
    workspace.run_grader("class --check no-path --out idle");

    let start_busy_loop = || {
        let mut shell = Command::new("sh");
        shell.args(["-c", "i=0; while [ $i -lt 100000000 ]; do i=$((i + 1)); done"]);
        BackgroundProcess::spawn(shell)
    };
    let mut loops = [start_busy_loop(), start_busy_loop(), start_busy_loop(), start_busy_loop()];
    workspace.run_grader("class --check no-path --out busy");
    assert!(loops.iter_mut().all(BackgroundProcess::is_running));
    assert_eq!(
        workspace.read_results_in("idle").summarize_grades(),
        workspace.read_results_in("busy").summarize_grades()
    );
    assert_json_contains(
        &summarize_grade(workspace.read_results_in("busy").get_row("s3")).into(),
        "time-limit",
    );
}
