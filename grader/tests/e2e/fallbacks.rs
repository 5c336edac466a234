//! Machines that lack a layer of the sandbox.

use crate::sandbox_fixture::SandboxFixture;
use crate::support::*;

const DISABLED_LAYERS_VARIABLE: &str = "GRADER_SANDBOX_WITHOUT";
const LAYERS: [(&str, &str); 2] = [("landlock", "Landlock"), ("seccomp", "seccomp")];

fn run_without_layers(
    layer: &str,
    workspace: &TestWorkspace,
    directory: &str,
    arguments: &str,
) -> CommandOutput {
    let mut command = workspace.create_command(arguments);
    command.current_dir(workspace.resolve_path(directory)).env(DISABLED_LAYERS_VARIABLE, layer);
    CommandOutput::capture(command)
}

#[test]
fn untrusted_code_is_rejected_with_the_missing_layer() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.write_file("class/s1/expect.toml", "score = 100");
    workspace.write_file("s1.zip", create_zip(&load_sample(CORRECT_SAMPLE)));
    for (layer, name) in LAYERS {
        for (directory, arguments) in
            [("", "class"), ("", "class/s1"), ("", "s1.zip"), ("class", ""), ("", "audit class")]
        {
            run_without_layers(layer, &workspace, directory, arguments)
                .assert_exit_code(2)
                .assert_output_contains(name)
                .assert_output_contains("--no-sandbox");
            assert!(!workspace.resolve_path(directory).join("grader-report").exists());
        }
    }
}

#[test]
fn the_current_directory_is_graded_with_a_notice_and_the_layers_are_recorded() {
    for (layer, name) in LAYERS {
        let workspace = TestWorkspace::new();
        workspace.write_files(".", &load_sample(CORRECT_SAMPLE));
        let run = run_without_layers(layer, &workspace, "", "")
            .assert_exit_code(0)
            .assert_output_contains(name)
            .assert_output_contains("without a full sandbox");
        assert_eq!(run.get_last_line(), "Your score: 100.0 out of 100.0");
        assert!(!workspace.read_results().json["runs"][0]["sandbox"].to_string().contains(layer));
    }
}

#[test]
fn doctor_names_the_layer_that_is_missing() {
    let workspace = TestWorkspace::new();
    // Without toolchains, `doctor` compiles no canary.
    let run_doctor = |layer: &str| {
        let mut command = workspace.create_command("doctor");
        command.env("PATH", "").env_remove("JAVA_HOME").env("GRADER_SANDBOX_WITHOUT", layer);
        CommandOutput::capture(command)
    };
    run_doctor("")
        .assert_exit_code(0)
        .assert_output_contains("✓ landlock")
        .assert_output_contains("✓ seccomp")
        .assert_output_contains("a class can be graded here");
    for (layer, name) in LAYERS {
        run_doctor(layer)
            .assert_exit_code(0)
            .assert_output_contains(&format!("✗ {layer}"))
            .assert_output_contains(name);
    }
}

#[test]
fn no_sandbox_grades_a_class_anyway_and_records_no_layer() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    run_without_layers("landlock,seccomp", &workspace, "", "class --no-sandbox").assert_exit_code(0);
    let results = workspace.read_results();
    assert_eq!(results.get_score("s1"), 100.0);
    assert_eq!(results.json["runs"][0]["sandbox"], serde_json::json!([]));
}

#[test]
fn the_layer_that_remains_still_confines() {
    for (layer, violation) in [("landlock", "connects-by-tcp"), ("seccomp", "reads-home")] {
        let fixture = SandboxFixture::new(&[violation]);
        let mut command = fixture.create_command("");
        command
            .current_dir(fixture.workspace.resolve_path("class").join(violation))
            .env(DISABLED_LAYERS_VARIABLE, layer);
        CommandOutput::capture(command)
            .assert_exit_code(0)
            .assert_output_contains("your code threw")
            .assert_output_lacks(crate::sandbox_fixture::ESCAPED);
    }
}
