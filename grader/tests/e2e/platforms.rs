//! Artifacts that run outside this repository: the starter kit, platform bundles and shell completions.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod bundles;
mod kit;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod push;

use crate::support::*;

const STAFF_SEED: &str = "918273645";

#[test]
fn each_shell_gets_completions_of_commands_and_options() {
    let workspace = TestWorkspace::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        workspace
            .run_grader(&format!("completions {shell}"))
            .assert_output_contains("gradescope")
            .assert_output_contains("no-sandbox");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command() {
    let workspace = TestWorkspace::new();
    workspace.write_file("complete.bash", workspace.run_grader("completions bash").stdout);
    let mut bash = workspace.create_program_command("bash".as_ref(), "-c");
    bash.arg(
        "source complete.bash; COMP_WORDS=(grader export sta); COMP_CWORD=2; _grader grader sta export; echo $COMPREPLY",
    );
    assert_eq!(CommandOutput::capture(bash).assert_exit_code(0).get_last_line(), "starter");
}
