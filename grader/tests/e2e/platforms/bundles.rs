//! Each bundle, extracted into a temporary root directory and run by its own script.

use super::STAFF_SEED;
use crate::support::*;
use std::process::Command;

/// A workspace whose `source` directory contains the extracted bundle for `platform`.
fn extract_bundle(platform: &str, settings: &str, options: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_file("own/one.dat", "3\n2 1 2\n1 1 1\n1 1 0\n");
    workspace.write_file("grader.toml", format!("seed = {STAFF_SEED}\n{FEW_CASES_SETTINGS}{settings}"));
    let export = format!("export {platform} --assignment number-maze {options}");
    // The export rejects a binary that needs a newer glibc, so such a binary is copied in afterwards.
    let is_too_new = workspace.try_run_grader(&export).stderr.contains("would not start");
    if is_too_new {
        compile_glibc_stub(&workspace, "2.35");
        workspace.run_grader(&format!("{export} --binary needs-2.35"));
    }
    CommandOutput::capture(
        workspace.create_program_command("unzip".as_ref(), &format!("-q {platform}.zip -d source")),
    )
    .assert_exit_code(0);
    if is_too_new {
        assert!(
            Command::new("cp")
                .arg(GRADER_BINARY)
                .arg(workspace.resolve_path("source/marker/grader"))
                .status()
                .unwrap()
                .success()
        );
    }
    workspace
}

/// Compiles `needs-VERSION`, a program that requires exactly glibc `version`.
pub fn compile_glibc_stub(workspace: &TestWorkspace, version: &str) {
    workspace.write_file("library.cpp", r#"extern "C" void f() {}"#);
    workspace.write_file("program.cpp", r#"extern "C" void f(); extern "C" void _start() { f(); }"#);
    workspace.write_file("versions", format!("GLIBC_{version} {{ global: f; }};"));
    for arguments in [
        "-shared -nostdlib -Wl,--version-script=versions library.cpp -o library.so".to_owned(),
        format!("-nostdlib program.cpp library.so -o needs-{version}"),
    ] {
        CommandOutput::capture(workspace.create_program_command("g++".as_ref(), &arguments))
            .assert_exit_code(0);
    }
}

fn run_gradescope_script(workspace: &TestWorkspace, script: &str, disabled_layers: &str) -> CommandOutput {
    let mut command = workspace.create_program_command(&workspace.resolve_path("source").join(script), "");
    command.env("AUTOGRADER_ROOT", workspace.resolve_path("")).env("GRADER_SANDBOX_WITHOUT", disabled_layers);
    CommandOutput::capture(command).assert_exit_code(0).assert_output_lacks(STAFF_SEED)
}

fn grade_on_gradescope(workspace: &TestWorkspace, submission: &Files, disabled_layers: &str) -> Json {
    let _ = std::fs::remove_dir_all(workspace.resolve_path("submission"));
    workspace.write_files("submission", submission);
    run_gradescope_script(workspace, "run_autograder", disabled_layers);
    let text = workspace.read_file("results/results.json");
    assert!(!text.contains(STAFF_SEED));
    Json::parse(&text)
}

/// Ed puts the bundle and the submission in one directory.
fn grade_on_ed(workspace: &TestWorkspace, disabled_layers: &str) -> Vec<Json> {
    let mut command = workspace.create_program_command("sh".as_ref(), "mark");
    command.current_dir(workspace.resolve_path("source")).env("GRADER_SANDBOX_WITHOUT", disabled_layers);
    let output_text =
        CommandOutput::capture(command).assert_exit_code(0).assert_output_lacks(STAFF_SEED).stdout;
    Json::parse(&output_text)["testcases"].as_array().unwrap().clone()
}

fn filter_by_visibility<'a>(result: &'a Json, visibility: &str) -> Vec<&'a Json> {
    result["tests"].as_array().unwrap().iter().filter(|test| test["visibility"] == visibility).collect()
}

fn sum_field<'a>(tests: impl IntoIterator<Item = &'a Json>, key: &str) -> f64 {
    (tests.into_iter().map(|test| test[key].as_f64().unwrap()).sum::<f64>() * 100.0).round() / 100.0
}

#[test]
fn gradescope_gives_the_score_of_a_full_run_and_shows_only_the_quick_checks() {
    let workspace =
        extract_bundle("gradescope", "[[extra_cases]]\nname = 'own'\nfolder = 'own'\npoints = 25\n", "");
    let mut submission = load_sample(WRONG_SAMPLE);
    submission.extend(create_file_map("grader.toml", "[points]\ncompiles = 1000"));
    let result = grade_on_gradescope(&workspace, &submission, "");
    workspace.run_grader("--all submission");
    let expected_score = workspace.read_results().get_score("submission");
    assert!(0.0 < expected_score && expected_score < 100.0);
    assert_eq!(result["score"], expected_score);

    let (visible_tests, deferred_tests) =
        (filter_by_visibility(&result, "visible"), filter_by_visibility(&result, "after_published"));
    let scored_tests = deferred_tests.iter().copied().filter(|test| test.get_optional("max_score").is_some());
    assert_eq!(
        ["score", "max_score"].map(|key| sum_field(scored_tests.clone(), key)),
        [expected_score, 100.0]
    );
    visible_tests.iter().for_each(|test| test.assert_key_omitted("max_score"));
    assert!(deferred_tests.iter().any(|test| test["name"] == "own"));
    assert!(
        visible_tests.iter().any(|test| test["output"].as_str().unwrap().contains("smallest failing maze"))
    );
    assert!(
        visible_tests
            .iter()
            .chain(&deferred_tests)
            .chain([&&result])
            .all(|part| part["output_format"] == "text")
    );

    let settings = workspace.read_file("source/marker/grader.toml");
    workspace.write_file("source/marker/grader.toml", settings.replace(STAFF_SEED, "5"));
    let other = grade_on_gradescope(&workspace, &submission, "");
    assert_eq!(
        (filter_by_visibility(&other, "visible"), &other["output"]),
        (visible_tests, &result["output"])
    );
    assert_ne!(filter_by_visibility(&other, "after_published"), deferred_tests);
}

#[test]
fn only_a_compile_error_is_reported_as_zero() {
    let workspace = extract_bundle("gradescope", "", "");
    let get_summary = |submission: &Files| grade_on_gradescope(&workspace, submission, "")["output"].clone();
    assert_json_contains(&get_summary(&load_sample(UNCOMPILABLE_SAMPLE)), "scores 0");
    assert_json_contains(&get_summary(&create_file_map("essay.pdf", "")), "has no mark");
    workspace.write_file("source/marker/grader.toml", format!("seed = {STAFF_SEED}\n[java]\nrelease = 99"));
    assert_json_contains(&get_summary(&load_sample(CORRECT_SAMPLE)), "not your score");
    for broken in ["", "#!/bin/sh\necho '{'; kill -s KILL $$"] {
        workspace.write_file("source/marker/grader", broken);
        assert_json_contains(&get_summary(&load_sample(CORRECT_SAMPLE)), "not your score");
    }
}

#[test]
fn setup_fails_if_the_bundle_cannot_grade() {
    let workspace = extract_bundle("gradescope", "", "");
    run_gradescope_script(&workspace, "setup.sh", "").assert_output_contains("The grader works here");
    workspace.write_file("source/marker/grader.toml", "[java]\nrelease = 99");
    let mut command = workspace.create_program_command(&workspace.resolve_path("source/setup.sh"), "");
    command.env("AUTOGRADER_ROOT", workspace.resolve_path(""));
    CommandOutput::capture(command).assert_exit_code(1).assert_output_contains("Java 99");
}

#[test]
fn the_seed_and_the_results_are_unreadable_with_or_without_landlock() {
    let workspace = extract_bundle("gradescope", "", "");
    let template = String::from_utf8(
        read_files(&get_testdata_path("misbehaving/reads-home")).remove("NumberMaze.java").unwrap(),
    )
    .unwrap();
    let is_root = rustix::process::geteuid().is_root();
    for (disabled_layers, target) in [
        ("", "source/marker/grader.toml"),
        ("landlock", "source/marker/grader.toml"),
        ("landlock", "results/results.json"),
    ] {
        let source =
            template.replace("@DESK@/home/secret.txt", workspace.resolve_path(target).to_str().unwrap());
        let result =
            grade_on_gradescope(&workspace, &create_file_map("NumberMaze.java", source), disabled_layers);
        assert_json_contains(
            &result,
            if disabled_layers.is_empty() || is_root {
                "AccessDeniedException"
            } else {
                "needs Landlock or root"
            },
        );
        assert!(!result.to_string().contains(crate::sandbox_fixture::ESCAPED));
    }
}

#[test]
fn ed_scales_the_score_and_keeps_the_full_suite_private() {
    let workspace = extract_bundle("ed", "", "--points 30");
    workspace.write_files("source", &load_sample(CORRECT_SAMPLE));
    let testcases = grade_on_ed(&workspace, "");
    assert!(testcases.iter().all(|test| test["ok"] == true && test["passed"] == true));
    let (private, public): (Vec<_>, Vec<_>) =
        testcases.iter().partition(|test| test["private"] == true && test["hidden"] == true);
    assert!(!public.is_empty());
    assert_eq!([sum_field(private, "score"), sum_field(public, "score")], [30.0, 0.0]);

    workspace.write_files("source", &load_sample(UNCOMPILABLE_SAMPLE));
    assert!(
        matches!(&grade_on_ed(&workspace, "")[..], [test] if test["ok"] == true && test["passed"] == false)
    );
    workspace.write_file("source/marker/grader", "");
    assert!(matches!(&grade_on_ed(&workspace, "")[..], [test] if test["ok"] == false));
}

#[test]
fn a_custom_language_is_bundled_with_its_driver() {
    let mut course = read_files(&get_testdata_path("languages/perl"));
    let settings = String::from_utf8(course.remove("grader.toml").unwrap()).unwrap();
    let driver = get_testdata_path("languages/perl/driver.pl");
    let workspace = extract_bundle(
        "ed",
        &settings.replace("driver.pl", driver.to_str().unwrap()),
        "--config grader.toml",
    );
    assert!(!workspace.read_file("source/marker/grader.toml").contains("testdata"));
    workspace.write_file("source/number_maze.pl", &course["right-queue/number_maze.pl"]);
    assert_eq!(sum_field(&grade_on_ed(&workspace, ""), "score"), 100.0);
}

#[test]
fn unconfined_grading_requires_allow_unconfined() {
    for (options, score) in [("", 0.0), ("--allow-unconfined", 100.0)] {
        let workspace = extract_bundle("ed", "", options);
        workspace.write_files("source", &load_sample(CORRECT_SAMPLE));
        let testcases = grade_on_ed(&workspace, "landlock,other-user");
        assert_eq!((sum_field(&testcases, "score"), testcases[0]["ok"] == true), (score, score > 0.0));
    }
}

#[test]
fn a_binary_that_needs_a_newer_glibc_is_rejected() {
    let workspace = TestWorkspace::new();
    for version in ["2.36", "2.100", "ABI_DT_RELR"] {
        compile_glibc_stub(&workspace, version);
        let output = workspace
            .try_run_grader(&format!("export gradescope --binary needs-{version}"))
            .assert_exit_code(2);
        output
            .assert_output_contains(&format!("needs GLIBC_{version}"))
            .assert_output_contains("+crt-static");
        assert!(!workspace.resolve_path("gradescope.zip").exists());
    }
    for version in ["2.35", "2.4"] {
        compile_glibc_stub(&workspace, version);
        workspace.run_grader(&format!("export ed --binary needs-{version} --out {version}"));
        assert_eq!(
            read_files(&workspace.resolve_path(version))["marker/grader"],
            std::fs::read(workspace.resolve_path(&format!("needs-{version}"))).unwrap()
        );
    }
}
