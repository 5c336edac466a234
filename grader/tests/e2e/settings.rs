//! `grader.toml`.

use crate::support::*;

#[test]
fn a_misspelt_key_is_an_error_that_names_it() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    for (text, key) in [
        ("sead = 1", "sead"),
        ("[limits]\nmemory_mb = 256", "memory_mb"),
        ("[points]\nno-paths = 5", "no-paths"),
        ("[cases]\nlarge-maze = 1", "large-maze"),
        ("[languages.pyhton]\ntime_factor = 2", "pyhton"),
    ] {
        workspace.write_file("grader.toml", text);
        workspace
            .try_run_grader("--all class")
            .assert_exit_code(2)
            .assert_output_contains("grader.toml")
            .assert_output_contains(key);
    }
}

#[test]
fn all_or_nothing_gives_a_failing_check_no_credit() {
    let workspace = TestWorkspace::with_class(&[("s2", WRONG_SAMPLE)]);
    workspace.run_grader("class --check edge-cases,random-mazes,up-or-left --out usual");
    workspace.write_file("grader.toml", format!("credit = 'all-or-nothing'\n{FEW_CASES_SETTINGS}"));
    workspace.run_grader("class --check edge-cases,random-mazes,up-or-left");
    let results = workspace.read_results();
    for check in results.get_row("s2")["checks"].as_array().unwrap() {
        assert_eq!(check["score"] == 0.0, check["passed"] != check["cases"], "{}", check["name"]);
    }
    assert!(results.get_score("s2") < workspace.read_results_in("usual").get_score("s2"));
}

#[test]
fn the_secret_seed_is_used_for_scores_and_never_for_quick_runs() {
    let workspace = TestWorkspace::with_class(&[("s2", WRONG_SAMPLE)]);
    workspace.write_file("grader.toml", format!("seed = 918273645\n{FEW_CASES_SETTINGS}"));
    workspace.run_grader("class/s2 --out quick");
    assert!(!workspace.read_file("quick/results.json").contains("918273645"));
    workspace.run_grader("--all class/s2").assert_output_lacks("918273645");
    assert_eq!(workspace.read_results().json["runs"][0]["seed"], 918_273_645);
}

/// The language's command only creates a marker file, which shows whether it was run.
#[cfg(unix)]
#[test]
fn a_grader_toml_inside_a_submission_cannot_name_a_command() {
    let workspace = TestWorkspace::new();
    let marker_path = workspace.resolve_path("trace");
    let command = format!("['/bin/sh', '-c', ': > {}']", marker_path.display());
    let settings = format!("[languages.own]\nextensions = ['own']\ncompile = {command}\nrun = {command}\n");
    workspace.write_file("class/s1/number_maze.own", "code");
    workspace.write_file("class/s1/grader.toml", &settings);
    for (directory, arguments) in [
        ("class/s1", ""),
        ("class/s1", "--config grader.toml"),
        ("class/s1", ".."),
        ("", "class"),
        ("", "class/s1"),
        ("", "class --config class/s1/grader.toml"),
    ] {
        workspace
            .try_run_grader_in(directory, &format!("--no-sandbox {arguments}"))
            .assert_exit_code(2)
            .assert_output_contains("nothing to grade");
        assert!(!marker_path.exists(), "`grader {arguments}` in {directory:?} ran it");
    }

    workspace.write_file("staff.toml", &settings);
    let run = workspace.try_run_grader("--no-sandbox class --config staff.toml");
    assert!(marker_path.exists(), "trusted settings must run the command:\n{}", run.get_combined_output());
}

#[test]
fn a_class_run_ignores_the_points_in_a_students_grader_toml() {
    let workspace = TestWorkspace::with_class(&[("s1", BLANK_SAMPLE), ("s2", BLANK_SAMPLE)]);
    workspace.write_file("class/s2/grader.toml", "[points]\ncompiles = 1000");
    workspace.run_grader("class");
    let results = workspace.read_results();
    assert_eq!(summarize_grade(results.get_row("s1")), summarize_grade(results.get_row("s2")));
}

#[test]
fn init_writes_fresh_secrets_and_never_overwrites() {
    let workspace = TestWorkspace::new();
    workspace.run_grader("init");
    workspace.run_grader("init other.toml");
    let [first, other] =
        ["grader.toml", "other.toml"].map(|name| workspace.read_file(name).parse::<toml::Table>().unwrap());
    assert_ne!(first["seed"], other["seed"]);
    assert_ne!(first["scoreboard"]["key"], other["scoreboard"]["key"]);
    let before = workspace.read_file("grader.toml");
    workspace.try_run_grader("init").assert_exit_code(2).assert_output_contains("already exists");
    assert_eq!(workspace.read_file("grader.toml"), before);
}

#[test]
fn init_with_an_assignment_writes_only_its_settings() {
    let workspace = TestWorkspace::new();
    let maze_parts = ["number-maze", "#no-path"];
    let house_parts = ["safe-house", "#l4-routes", "#[tiles.desert]", "#imports"];
    for (name, own_parts, other_parts) in
        [("number-maze", &maze_parts[..], &house_parts[..]), ("safe-house", &house_parts, &maze_parts)]
    {
        workspace.run_grader(&format!("init {name}.toml --assignment {name}"));
        let text = workspace.read_file(&format!("{name}.toml"));
        assert_eq!(text.parse::<toml::Table>().unwrap()["assignment"].as_str(), Some(name));
        assert!(own_parts.iter().all(|part| text.contains(part)), "{text}");
        assert!(!other_parts.iter().any(|part| text.contains(part)), "{text}");
    }
    workspace
        .try_run_grader("init --assignment absent")
        .assert_exit_code(2)
        .assert_output_contains("safe-house");
    assert!(!workspace.resolve_path("grader.toml").exists());
}

#[test]
fn the_init_template_is_valid_and_lists_every_setting() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.run_grader("init all.toml");
    let text = regex::Regex::new(r"(?m)^#(\S)")
        .unwrap()
        .replace_all(&workspace.read_file("all.toml"), "$1")
        .into_owned();
    workspace.write_file("all.toml", &text);
    workspace.write_file("course-cases/a.dat", MAZE_DR);
    workspace.run_without_java("--all class --config all.toml").assert_exit_code(3);
    let results = workspace.read_results();
    let recorded = &results.json["runs"][0]["settings"];
    let template_settings: toml::Table = text.parse().unwrap();
    assert!(recorded.as_object().unwrap().keys().all(|key| template_settings.contains_key(key)));
    assert_eq!((&recorded["points"]["no-path"], &recorded["cases"]["no-path"]), (&10.0.into(), &300.into()));
}

#[test]
fn a_class_is_never_graded_with_partially_applied_settings() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", WRONG_SAMPLE)]);
    workspace.write_file("grader.toml", "submissions = 'class'\n[limits]\nmemory_mib = 600\n");
    workspace.try_run_grader("").assert_exit_code(2).assert_output_contains("--config grader.toml");
    workspace.run_grader("class");
    assert_eq!(workspace.read_results().json["runs"][0]["settings"]["limits"]["memory_mib"], 600);
}

#[test]
fn a_bundle_never_contains_partially_applied_settings() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", "[limits]\nmemory_mib = 600\n");
    for platform in ["gradescope", "ed"] {
        workspace
            .try_run_grader(&format!("export {platform} --out bundle"))
            .assert_exit_code(2)
            .assert_output_contains("--config grader.toml");
        assert!(!workspace.resolve_path("bundle").exists());
    }
}

#[test]
fn an_instructors_maps_count_in_every_language() {
    let workspace = TestWorkspace::with_class(&[
        ("classes", "safe-house/right-heap-larac"),
        ("plain", "safe-house/python-right-larac"),
    ]);
    workspace.write_file("grader.toml", "[[extra_cases]]\nname = 'own'\nfolder = 'maps'\npoints = 5\n");
    workspace.write_file("maps/ring.dat", "spp\ndmd\nppe\n");
    workspace.run_grader("--all class --check own");
    let results = workspace.read_results();
    let passed = ["classes", "plain"]
        .map(|id| (results.get_score(id), results.get_row(id)["checks"][0]["passed"].as_u64()));
    assert_eq!(passed, [(100.0, Some(8)), (100.0, Some(6))]);
}
